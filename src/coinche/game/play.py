"""The play of the eight tricks, with the belotes and announcements said along the way."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

from coinche.game.actions import GENERALE, Action, Call, Move, SilentCard
from coinche.game.announcements import Announcements, Combination, carre_points, combinations
from coinche.game.cards import LAST_TRICK, Card, Ranking, in_pack_order
from coinche.game.contract import Contract
from coinche.game.refusals import IllegalAction
from coinche.game.rules import Rules
from coinche.game.scoring import BELOTE, Tally
from coinche.game.seats import Seat, Team
from coinche.game.tricks import Trick, broken_duty, playable

Word = Literal["belote", "rebelote"]


class Belote(NamedTuple):
    """The word that a player said on playing the king or the queen of a belote."""

    seat: Seat
    word: Word
    """`belote` or `rebelote`."""
    card: Card


class Play(NamedTuple):
    rules: Rules
    contract: Contract
    hands: Mapping[Seat, tuple[Card, ...]]
    trick: Trick
    tricks: tuple[Trick, ...] = ()
    moves: tuple[Move, ...] = ()
    belotes: tuple[Belote, ...] = ()
    announcements: Announcements = Announcements()

    @staticmethod
    def leader(rules: Rules, contract: Contract, dealer: Seat) -> Seat:
        return contract.taker if contract.bid.height == GENERALE and rules.generale_leads else dealer.next

    @classmethod
    def begin(cls, rules: Rules, contract: Contract, dealer: Seat, hands: Mapping[Seat, tuple[Card, ...]]) -> Play:
        trick = Trick(cls.leader(rules, contract, dealer))
        return cls(rules, contract, {seat: in_pack_order(hand) for seat, hand in hands.items()}, trick)

    @property
    def ranking(self) -> Ranking:
        return self.rules.ranking(self.contract.bid.strain)

    @property
    def turn(self) -> Seat | None:
        return self.trick.turn if len(self.tricks) < 8 else None

    @property
    def shown(self) -> tuple[Combination, ...]:
        """The combinations that score, laid on the table when the first trick ends."""
        return self.announcements.scoring(self.ranking.trumps, self.rules) if self.tricks else ()

    def combinations_of(self, seat: Seat) -> tuple[Combination, ...]:
        return combinations(seat, self.hands[seat], carre_points(self.rules, self.contract.bid.strain))

    def legal(self, seat: Seat) -> tuple[Action, ...]:
        if seat is not self.turn:
            return ()
        cards = playable(self.hands[seat], self.trick, self.ranking, self.rules)
        actions: tuple[Action, ...] = cards
        if self.belotes and self.rules.belote_forfeit:
            actions += tuple(SilentCard.of(card) for card in cards if self._word_with(seat, card) == "rebelote")
        if not self._against_declaring(seat):
            actions += (Call.DECLARE,)
        return actions

    def act(self, seat: Seat, action: Action) -> Play:
        if not (isinstance(action, Card | SilentCard) or action is Call.DECLARE):
            raise IllegalAction("trumps_settled" if self.rules.turns_a_card else "auction_over")
        if seat is not self.trick.turn:
            raise IllegalAction("not_your_turn", seat=self.trick.turn)
        moves = (*self.moves, Move(seat, action))
        if isinstance(action, Call):
            if code := self._against_declaring(seat):
                raise IllegalAction(code)
            declared = self.announcements.declared + self.combinations_of(seat)
            return self._replace(moves=moves, announcements=self.announcements._replace(declared=declared))
        card = action.card if isinstance(action, SilentCard) else action
        self._check_card(seat, card)
        belotes = self._belotes_after(seat, card, silent=isinstance(action, SilentCard))
        hands = {**self.hands, seat: tuple(held for held in self.hands[seat] if held is not card)}
        trick, tricks = self.trick.add(card, self.ranking), self.tricks
        if len(trick.cards) == 4:
            assert trick.winner is not None
            trick, tricks = Trick(trick.winner), (*tricks, trick)
        return Play(self.rules, self.contract, hands, trick, tricks, moves, belotes, self._announcements_after(seat))

    def tally(self, team: Team) -> Tally:
        """What a side has taken so far."""
        won = [trick for trick in self.tricks if trick.winner and trick.winner.team is team]
        last_trick = len(self.tricks) == 8 and self.tricks[-1] in won
        points = self.ranking.points
        return Tally(
            trick_points=sum(points[card] for trick in won for card in trick.cards) + LAST_TRICK * last_trick,
            swept=len(won) == 8,
            alone=sum(trick.winner is self.contract.taker for trick in won) == 8,
            announcements=sum(shown.points for shown in self.shown if shown.seat.team is team),
            belote=BELOTE * sum(said.word == "rebelote" and said.seat.team is team for said in self.belotes),
            last_trick=last_trick,
        )

    def _check_card(self, seat: Seat, card: Card) -> None:
        if card not in self.hands[seat]:
            raise IllegalAction("card_not_held", card=card)
        allowed = playable(self.hands[seat], self.trick, self.ranking, self.rules)
        if card not in allowed:
            assert self.trick.best is not None
            code = broken_duty(card, allowed, self.trick, self.ranking)
            raise IllegalAction(code, suit=self.trick.cards[0].suit, card=self.trick.best)

    def _word_with(self, seat: Seat, card: Card) -> Word | None:
        if card.rank not in ("K", "Q") or card.suit not in self.ranking.high_suits:
            return None
        if any(said.card.suit is card.suit for said in self.belotes):
            return "rebelote"
        entitled = self.rules.belote == "both" or (self.rules.belote == "takers" and seat.team is self.contract.takers)
        hand = self.hands[seat]
        return "belote" if entitled and "K" + card.suit in hand and "Q" + card.suit in hand else None

    def _belotes_after(self, seat: Seat, card: Card, silent: bool) -> tuple[Belote, ...]:
        word = self._word_with(seat, card)
        if silent and not self.rules.belote_forfeit:
            raise IllegalAction("silent_not_played")
        if silent and word != "rebelote":
            raise IllegalAction("silent_not_rebelote")
        return (*self.belotes, Belote(seat, word, card)) if word and not silent else self.belotes

    def _against_declaring(self, seat: Seat) -> str | None:
        if not self.rules.announcements:
            return "announcements_not_played"
        if self.tricks:
            return "declare_first_trick"
        return self.announcements.against_declaring(seat, self.combinations_of(seat), self.rules)

    def _announcements_after(self, seat: Seat) -> Announcements:
        """The announcements once this seat plays a card. If it was barred from declaring, its own may still score."""
        if self._against_declaring(seat) != "declare_beaten":
            return self.announcements
        return self.announcements._replace(barred=self.announcements.barred + self.combinations_of(seat))
