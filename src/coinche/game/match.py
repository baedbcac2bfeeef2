"""A match: deals in rotation until a side reaches the target."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from coinche.game.deal import Deal
from coinche.game.dealing import deal_hands, draw_dealer
from coinche.game.draws import Draws
from coinche.game.refusals import IllegalAction
from coinche.game.rules import Rules, check_rules
from coinche.game.scoring import Result
from coinche.game.seats import Seat, Team
from coinche.game.view import View


class Standing(NamedTuple):
    """Where a match stands between deals."""

    NS: int = 0
    EW: int = 0
    winner: Team | None = None

    @property
    def totals(self) -> dict[Team, int]:
        return {Team.NS: self.NS, Team.EW: self.EW}

    def after(self, rules: Rules, result: Result) -> Standing:
        scores = result.scores
        ns, ew = self.NS + scores[Team.NS], self.EW + scores[Team.EW]
        if max(ns, ew) < rules.target:
            return Standing(ns, ew)
        if ns == ew:
            return Standing(ns, ew, result.winner if rules.tie == "last-deal" else None)
        return Standing(ns, ew, Team.NS if ns > ew else Team.EW)


def following_deal(
    rules: Rules, last: Deal | None, draws: Draws, shuffle: bool | None = None, dealer: Seat | None = None
) -> Deal:
    """The deal after `last`, or a match's first. `shuffle` is the dealer's choice, where the rules leave one."""
    usual = last is None or rules.shuffle != "never"
    if shuffle is None:
        shuffle = usual
    elif not isinstance(shuffle, bool):
        raise ValueError(f"shuffle is True, False or None, not {type(shuffle).__name__}")
    elif shuffle != usual and (last is None or rules.shuffle != "optional"):
        raise IllegalAction("must_shuffle" if usual else "must_not_shuffle")
    dealer = last.dealer.next if last else dealer or draw_dealer(draws)
    return Deal.new(rules, dealer, deal_hands(rules, dealer, draws, last.piles() if last and not shuffle else None))


@dataclass(frozen=True, repr=False)
class Match:
    """A match is immutable, like a deal: `next_deal` and `act` return the next one."""

    rules: Rules
    deals: tuple[Deal, ...] = ()
    _standing: Standing = Standing()

    @classmethod
    def new(cls, rules: Rules) -> Match:
        check_rules(rules)
        return cls(rules)

    @property
    def deal(self) -> Deal:
        """The latest deal."""
        if not self.deals:
            raise IllegalAction("no_deal")
        return self.deals[-1]

    @property
    def turn(self) -> Seat | None:
        """The seat that must act. It is None between deals, and once the match is over."""
        return self.deal.turn if self.deals else None

    @property
    def totals(self) -> dict[Team, int]:
        return self._standing.totals

    @property
    def winner(self) -> Team | None:
        return self._standing.winner

    def next_deal(
        self,
        *,
        seed: int | str | None = None,
        hands: Mapping[Any, str | Iterable[str]] | None = None,
        dealer: str | None = None,
        shuffle: bool | None = None,
    ) -> Match:
        """Deal the given `hands`, or from `seed`. One seed serves a whole match: each deal draws afresh from it."""
        last = self.deals[-1] if self.deals else None
        if self.winner:
            raise IllegalAction("match_over")
        if self.turn:
            raise IllegalAction("deal_unfinished")
        seat = None if dealer is None else Seat(dealer)
        if last and seat not in (None, last.dealer.next):
            raise IllegalAction("wrong_dealer", seat=last.dealer.next)
        if seed is not None and hands is None:
            deal = following_deal(self.rules, last, Draws.from_seed(seed, len(self.deals)), shuffle, seat)
        else:
            deal = Deal.new(self.rules, last.dealer.next if last else seat or Seat.W, hands, seed)
        return Match(self.rules, (*self.deals, deal), self._standing)

    def legal(self, seat: str) -> tuple[str, ...]:
        player = Seat(seat)
        return self.deal.legal(player) if self.deals else ()

    def act(self, seat: str, action: str) -> Match:
        if self.winner:
            raise IllegalAction("match_over")
        deal = self.deal.act(seat, action)
        standing = self._standing.after(self.rules, deal.result) if deal.result else self._standing
        return Match(self.rules, (*self.deals[:-1], deal), standing)

    def view(self, seat: str) -> View:
        return self.deal.view(seat, self.totals)

    def __repr__(self) -> str:
        return f"<Match of {len(self.deals)} deals, NS {self._standing.NS} EW {self._standing.EW}>"
