"""A match: deals in rotation until a side reaches the target, or enough have been played."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from coinche.game.deal import Deal
from coinche.game.dealing import Cards, deal_cards, draw_dealer
from coinche.game.draws import Draws
from coinche.game.refusals import IllegalAction
from coinche.game.rules import Rules, check_rules
from coinche.game.seats import Seat, Team
from coinche.game.standing import Standing
from coinche.game.view import View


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
    dealer = last.next_dealer if last else dealer or draw_dealer(draws)
    hands, stock = deal_cards(rules, dealer, draws, last.piles() if last and not shuffle else None)
    return Deal.new(rules, dealer, hands, stock=stock)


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
    def held(self) -> int:
        """The points that litiges hold for the next deal that has a winner."""
        return self._standing.held

    @property
    def winner(self) -> Team | None:
        return self._standing.winner

    def next_deal(
        self,
        *,
        seed: int | str | None = None,
        hands: Mapping[Any, Cards] | None = None,
        stock: Cards | None = None,
        dealer: str | None = None,
        shuffle: bool | None = None,
    ) -> Match:
        """Deal the given `hands` and `stock`, or from `seed`. One seed serves a match: each deal draws afresh."""
        last = self.deals[-1] if self.deals else None
        if self.winner:
            raise IllegalAction("match_over")
        if self.turn:
            raise IllegalAction("deal_unfinished")
        seat = None if dealer is None else Seat(dealer)
        if last and seat not in (None, last.next_dealer):
            raise IllegalAction("wrong_dealer", seat=last.next_dealer)
        if seed is not None and hands is None and stock is None:
            deal = following_deal(self.rules, last, Draws.from_seed(seed, len(self.deals)), shuffle, seat)
        else:
            deal = Deal.new(self.rules, last.next_dealer if last else seat or Seat.W, hands, seed, stock=stock)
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
        return self.deal.view(seat, self.totals, self.held)

    def __repr__(self) -> str:
        return f"<Match of {len(self.deals)} deals, NS {self._standing.NS} EW {self._standing.EW}>"
