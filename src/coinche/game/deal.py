"""One deal, from the first call to its score."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from coinche.game.actions import Action, Move, parse_action
from coinche.game.calling import Calling, begin_calling
from coinche.game.cards import Card, in_pack_order
from coinche.game.contract import Contract
from coinche.game.dealing import Cards, Dealt, Hands, Pile, check_cards, deal_cards, next_dealer
from coinche.game.draws import Draws
from coinche.game.play import Play
from coinche.game.refusals import IllegalAction
from coinche.game.rules import Rules, check_rules
from coinche.game.scoring import Result, score
from coinche.game.seats import SEATS, TEAMS, Seat, Team
from coinche.game.view import Declaration, PublicView, View


@dataclass(frozen=True, repr=False)
class Deal:
    """A deal is immutable: `act` returns the next one. It knows every hand, so give a player only `view(seat)`."""

    rules: Rules
    dealer: Seat
    _dealt: Dealt
    calling: Calling
    play: Play | None = None

    @classmethod
    def new(
        cls,
        rules: Rules,
        dealer: str = "W",
        hands: Mapping[Any, Cards] | None = None,
        seed: int | str | None = None,
        *,
        stock: Cards | None = None,
    ) -> Deal:
        """A deal of the given `hands`, with Belote's `stock`; or one shuffled from `seed`."""
        check_rules(rules)
        seat = Seat(dealer)
        if hands is not None and seed is None:
            listed, undealt = check_cards(rules, hands, stock)
        elif seed is None or hands is not None:
            raise ValueError("Give either hands or a seed")
        elif stock is not None:
            raise ValueError("A seed deals the stock too: give a stock only with hands")
        else:
            listed, undealt = deal_cards(rules, seat, Draws.from_seed(seed))
        turned = undealt[0] if undealt else None
        return cls(rules, seat, Dealt.of(rules, seat, listed, undealt), begin_calling(rules, seat, turned))

    @property
    def hands(self) -> Hands:
        """The cards as dealt: five each in Belote. In a deal in two stages, the last two are the late ones."""
        return dict(self._dealt.listed)

    @property
    def stock(self) -> tuple[Card, ...]:
        """The twelve cards of Belote that are not in `hands`, the turned one first. Coinche has none."""
        return self._dealt.stock if self.rules.turns_a_card else ()

    @property
    def turned(self) -> Card | None:
        return self._dealt.stock[0] if self.rules.turns_a_card else None

    @property
    def whole_hands(self) -> Hands:
        """`hands`, with each seat's share of Belote's stock once the trumps are settled."""
        return self._with_late_cards(self.calling) if self.play else self.hands

    @property
    def next_dealer(self) -> Seat:
        """Who deals after this deal, which must be over."""
        return next_dealer(self.rules, self.dealer, passed_out=self.contract is None)

    @property
    def turn(self) -> Seat | None:
        return self.play.turn if self.play else self.calling.turn

    @property
    def contract(self) -> Contract | None:
        """The contract being played or, during the calls, the bid that stands."""
        return self.calling.contract

    @property
    def calls(self) -> tuple[Move, ...]:
        """The actions that came before the play."""
        return self.calling.calls

    @property
    def actions(self) -> tuple[Move, ...]:
        return self.calling.calls + self.play.moves if self.play else self.calling.calls

    @cached_property
    def result(self) -> Result | None:
        if self.turn is not None:
            return None
        if self.play is None:
            return Result()
        return score(self.rules, self.play.contract, {team: self.play.tally(team) for team in TEAMS})

    def legal(self, seat: str) -> tuple[Action, ...]:
        return (self.play or self.calling).legal(Seat(seat))

    def speakers(self) -> tuple[Seat, ...]:
        """The order in which to ask programs: whoever may speak out of turn has the chance, then the seat on turn."""
        if (turn := self.turn) is None:
            return ()
        return (turn,) if self.play else (*(seat for seat in turn.round[1:] if self.legal(seat)), turn)

    def act(self, seat: str, action: str) -> Deal:
        player, parsed = Seat(seat), parse_action(action, self.rules.max_bid)
        if self.turn is None:
            raise IllegalAction("deal_over")
        if self.play:
            return Deal(self.rules, self.dealer, self._dealt, self.calling, self.play.act(player, parsed))
        calling, play = self.calling.act(player, parsed), None
        if calling.turn is None and calling.contract:
            play = Play.begin(self.rules, calling.contract, self.dealer, self._with_late_cards(calling))
        return Deal(self.rules, self.dealer, self._dealt, calling, play)

    def rewound(self, kept: int = 0) -> Deal:
        """This deal as it stood after its first `kept` actions."""
        deal = Deal(self.rules, self.dealer, self._dealt, begin_calling(self.rules, self.dealer, self.turned))
        for move in self.actions[:kept]:
            deal = deal.act(*move)
        return deal

    def view(self, seat: str, totals: Mapping[Team, int] | None = None, held: int = 0) -> View:
        player = Seat(seat)
        return View(
            **self._public(),
            seat=player,
            hand=self.hand_of(player),
            legal=self.legal(player),
            totals=dict(totals or dict.fromkeys(TEAMS, 0)),
            held=held,
        )

    def public_view(self) -> PublicView:
        return PublicView(**self._public())

    def piles(self) -> list[Pile]:
        """The cards as they lie when the deal is over: each side's tricks, or the hands thrown in."""
        if self.play:
            tricks = self.play.tricks
            return [[trick.cards for trick in tricks if trick.winner and trick.winner.team is team] for team in TEAMS]
        piles: list[Pile] = [[self.hand_of(seat)] for seat in SEATS]
        if self._dealt.stock:
            piles.append([self._dealt.stock])
        return piles

    def hand_of(self, seat: Seat) -> tuple[Card, ...]:
        """The cards in this seat's hand now."""
        return self.play.hands[seat] if self.play else in_pack_order(self._dealt.early[seat])

    def _with_late_cards(self, calling: Calling) -> Hands:
        if not self._dealt.stock:
            return dict(self._dealt.early)
        late = calling.late_cards(self._dealt.stock, self.dealer)
        return {seat: early + late[seat] for seat, early in self._dealt.early.items()}

    def _public(self) -> dict[str, Any]:
        play, turn = self.play, self.turn
        declared = play.announcements.declared if play else ()
        return {
            "rules": self.rules,
            "dealer": self.dealer,
            "phase": "over" if turn is None else "play" if play else "auction",
            "turn": turn,
            "calls": self.calling.calls,
            "contract": self.contract,
            "actions": self.actions,
            "tricks": play.tricks if play else (),
            "trick": play.trick if play and turn else None,
            "belotes": play.belotes if play else (),
            "declarations": tuple(Declaration(said.seat, said.kind, said.points) for said in declared),
            "shown": play.shown if play else (),
            "result": self.result,
            "turned": self.turned,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "auction" in state:
            # Release 0.1.0 pickled the hands as a tuple in seat order, and the calling as `auction`.
            hands = dict(zip(SEATS, state["_dealt"], strict=True))
            state.update(_dealt=Dealt.of(state["rules"], state["dealer"], hands), calling=state.pop("auction"))
        vars(self).update(state)

    def __hash__(self) -> int:
        return hash((self.dealer, *self._dealt.listed.values(), self.stock, self.actions))

    def __repr__(self) -> str:
        hands = " / ".join(f"{seat}: {' '.join(hand)}" for seat, hand in self.hands.items())
        if self.stock:
            hands += f" / stock: {' '.join(self.stock)}"
        return f"<Deal by {self.dealer} / {hands} / {' '.join(map(repr, self.actions)) or 'no action'}>"
