"""The adapter to the hardest bot of belote-cli. Our engine deals and keeps the score, since its verdict ignores belote.

Its own game shows each bot its partner's hand. Here its state is built from one seat's view, unless it is to `peek`.
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator

from belote import ai, deck, game

from coinche import Deal, Rules
from coinche.arena.duplicate import Pair, Player, deals
from coinche.game.actions import TAKE, Action, Bid, Call
from coinche.game.cards import PACK, SUITS, Card, Strain
from coinche.game.seats import SEATS, Seat, Team
from coinche.game.tricks import Trick
from coinche.game.view import View

RULES = Rules.preset("belote")
_SEATS = dict(zip(SEATS, game.Seat, strict=True))
_SUITS = dict(zip(map(Strain, SUITS), deck.CARD_SUITS, strict=True))
_CARDS = {card: deck.Card(_SUITS[Strain(card.suit)], deck.Rank(card.rank)) for card in PACK}
_ACTIONS: dict[object, Action] = {
    None: Call.PASS,
    **{theirs: Bid.of(TAKE, strain) for strain, theirs in _SUITS.items()},
    **{theirs: card for card, theirs in _CARDS.items()},
}


class Hard:
    """Its bot for one seat of one deal."""

    def __init__(self, seat: Seat, seed: int) -> None:
        self._bot = ai.AIPlayer(_SEATS[seat], ai.Difficulty.HARD, random.Random(f"{seed} {seat}"))
        # The preset has neither no trumps nor all trumps, so it goes straight to its choice of a suit.
        self._bot._special_bid = lambda hand, state: None

    def choose(self, view: View, partners: Iterable[Card] = ()) -> Action:
        state = _state(view, partners)
        if view.phase == "auction":
            return _ACTIONS[self._bot.decide_bid(state)]
        if {_ACTIONS[card] for card in game.legal_cards(state, state.turn)} != set(view.legal):
            raise RuntimeError(f"belote-cli allows other cards than {view.legal} after {view.actions}")
        self._bot.update_memory(state)
        return _ACTIONS[self._bot.decide_card(state)]


def _state(view: View, partners: Iterable[Card]) -> game.GameState:
    """Its state of the game, in which every hand that the seat has not been shown is empty."""
    assert view.turned is not None
    shown = {view.seat: view.hand, view.seat.partner: partners}
    hands = tuple(tuple(_CARDS[card] for card in shown.get(seat, ())) for seat in SEATS)
    table = {"hands": hands, "dealer": _SEATS[view.dealer], "turn": _SEATS[view.seat]}
    if view.contract is None or view.trick is None:
        rounds, place = divmod(len(view.calls), 4)
        turned = _CARDS[view.turned]
        return game.GameState(
            **table, phase=game.Phase.BIDDING, up_card=turned, bidding_round=rounds + 1, bidder_index=place
        )
    return game.GameState(
        **table,
        phase=game.Phase.PLAYING,
        trump=_SUITS[view.contract.bid.strain],
        contract=deck.Contract.NORMAL,
        taker=_SEATS[view.contract.taker],
        leader=_SEATS[view.trick.leader],
        current_trick=_trick(view.trick),
        completed_tricks=tuple(map(_trick, view.tricks)),
    )


def _trick(trick: Trick) -> tuple[game.TrickCard, ...]:
    return tuple(game.TrickCard(_SEATS[seat], _CARDS[card]) for seat, card in trick.plays)


def _play_out(deal: Deal, ours: Player, team: Team, seed: int, peek: bool) -> Deal:
    theirs = {seat: Hard(seat, seed) for seat in SEATS if seat.team is not team}
    while (seat := deal.turn) is not None:
        view, partners = deal.view(seat), deal.hand_of(seat.partner) if peek else ()
        deal = deal.act(seat, str(theirs[seat].choose(view, partners) if seat in theirs else ours.choose(view)))
    return deal


def play_pairs(ours: Player, seeds: range, peek: bool = False) -> Iterator[Pair]:
    for seed, deal in zip(seeds, deals(RULES, seeds), strict=True):
        one, other = (_play_out(deal, ours, team, seed, peek).result for team in Team)
        assert one is not None and other is not None
        yield Pair(one, other)
