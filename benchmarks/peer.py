"""The adapter to colver, a Rust engine that plays exactly the `tournament` preset and checks no input."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from time import process_time

import colver

from coinche import Deal, Rules
from coinche.arena.duplicate import Pair, Player, deals
from coinche.game.actions import CAPOT, Action, Bid, Call, SilentCard
from coinche.game.cards import Card, Strain
from coinche.game.seats import Seat, Team

RULES = Rules.preset("tournament")
BIDDERS = ("improved", "heuristic", "improved_v2", "improved_v3", "smart", "maxi")
_SPEC = """
[bid]
strategy = "{bidder}"
[play]
method = "{player}"
time_ms = 0
determinizations = 20
parallel = false
[worlds]
source = "uniform"
"""

# These are listed in colver's order, so that an item's index is colver's number for it.
SEATS = tuple(map(Seat, "NWSE"))
CARDS = tuple(Card(rank + suit) for suit in "SHDC" for rank in ("7", "8", "9", "J", "Q", "K", "10", "A"))
CALLS: tuple[Action, ...] = (
    Call.PASS,
    *(Bid.of(height, Strain(suit)) for height in (*range(80, 161, 10), CAPOT) for suit in "SHDC"),
    Call.COINCHE,
    Call.SURCOINCHE,
)


@dataclass
class Side:
    """Who bids and who plays the cards for one team: a bot of ours, or colver's of that name."""

    bidder: Player | str
    player: Player | str
    seconds: float = 0
    """The processor time that this side has spent choosing."""

    def agent(self, seat: Seat) -> colver.Agent:
        bidder, player = (part if isinstance(part, str) else "heuristic" for part in (self.bidder, self.player))
        return colver.Agent(_SPEC.format(bidder=bidder, player=player), SEATS.index(seat), 0)


def numbered(hands: Mapping[Seat, Iterable[Card]]) -> list[list[int]]:
    return [[CARDS.index(card) for card in hands[seat]] for seat in SEATS]


def play_out(deal: Deal, north_south: Side, east_west: Side) -> Deal:
    """Play a new deal on both engines in step."""
    env = colver.Env.deal_with_hands(SEATS.index(deal.dealer), numbered(deal.hands))
    sides = {seat: north_south if seat.team is Team.NS else east_west for seat in SEATS}
    agents = {seat: side.agent(seat) for seat, side in sides.items()}
    for agent in agents.values():
        agent.init_deal(env)
    while not env.is_terminal():
        seat, bidding = SEATS[env.current_player()], env.phase() == 0
        side, names = sides[seat], CALLS if bidding else CARDS
        if bidding and (deal.play or seat is not deal.turn):
            number = 0  # colver has the coincher's partner pass, where our auction skips that seat
        else:
            chooser, start = side.bidder if bidding else side.player, process_time()
            action = names[agents[seat].action(env)] if isinstance(chooser, str) else chooser.choose(deal.view(seat))
            side.seconds += process_time() - start
            assert action is not None
            # colver has no silent rebelote, so neither side gets one.
            action = action.card if isinstance(action, SilentCard) else action
            deal, number = deal.act(seat, action), names.index(action)
        for agent in agents.values():
            agent.observe(env, number)
        env.step(number)
    result = deal.result
    if result is None or (result.scores[Team.NS], result.scores[Team.EW]) != tuple(env.rewards()):
        raise RuntimeError(f"colver scores {env.rewards()} for {deal}, and we score {result and result.scores}")
    return deal


def play_pairs(first: Side, second: Side, seeds: Iterable[int]) -> Iterable[Pair]:
    for deal in deals(RULES, seeds):
        one, other = play_out(deal, first, second).result, play_out(deal, second, first).result
        assert one is not None and other is not None
        yield Pair(one, other)
