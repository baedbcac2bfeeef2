"""Whether the bots keep the table's conventions, in deals among four of a kind. Name the parts to run."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, islice

from benchmarks.parts import Part, run_parts
from coinche import Deal, Rules
from coinche.arena.duplicate import deals, play_out
from coinche.bots import create
from coinche.bots.club import bidding
from coinche.bots.conventions import custom, signals
from coinche.bots.expert.cards import card_of
from coinche.bots.knowledge import plain_losers
from coinche.game.actions import CAPOT, Action, Bid, Call
from coinche.game.view import View

Chance = tuple[str, bool]
"""A chance to keep a convention, and whether it was taken."""
_PRESETS = ("standard", "federation", "tournament")
_RASH = 25
"""How many points short of the club player's bar a rash player coinches."""


def chances(played: Deal) -> Iterator[Chance]:
    deal = played.rewound()
    for seat, action in played.actions:
        view = deal.view(seat)
        yield from _in_the_play(view, action) if deal.play else _in_the_auction(view, action)
        deal = deal.act(seat, action)
    if deal.play and deal.result:
        contract, made = deal.play.contract, bool(deal.result.made)
        if contract.surcoinched:
            yield "surcoinches made", made
        if contract.bid.height >= CAPOT:
            yield "capots made", made
        if deal.play.tally(contract.takers).swept:
            yield "sweeps bid as a capot", contract.bid.height >= CAPOT


def _in_the_auction(view: View, call: Action) -> Iterator[Chance]:
    if owed := custom.owed(view):
        capot = isinstance(call, Bid) and call.height >= CAPOT
        yield "owed raises made", call is owed.action or capot
    if not isinstance(call, Bid) or call.height >= CAPOT:
        return
    said = custom.read(view.auction().act(view.seat, call).calls, view.rules)[-1]
    if said.kind == "raise":
        worth = sum(points for card, points in custom.support_values(call.strain).items() if card in view.hand)
        yield "raises of more than custom", said.added > worth
    if said.reads_as and call.height >= custom.JUMP:
        yield "new suits from 110 up with the jack", "J" + call.strain in view.hand
    if said.reads_as and view.contract and view.contract.bid.height < custom.TOP_MESSAGE:
        yield "new suits over 80 or 90 that jump", said.reads_as == custom.JUMP


def _in_the_play(view: View, action: Action) -> Iterator[Chance]:
    assert view.trick is not None
    card = card_of(action)
    if len(view.legal) == 1:
        return
    if true := signals.true_calls(view):
        yield "true calls given", card in true
    if (given := signals.open_to(view).get(card)) and given.is_call:
        yield "calls that are true", given.is_true(view.hand)
    if not view.trick.cards and (request := signals.asked(view)) and request.is_call and card in plain_losers(view):
        yield "losing plain leads that answer a call", card.suit is request.asks


def report(title: str, played: Iterable[Deal]) -> None:
    tally = Counter(chance for deal in played for chance in chances(deal))
    for name in sorted({name for name, _ in tally}):
        taken, total = tally[name, True], tally[name, True] + tally[name, False]
        print(f"{title}: {name}: {taken} of {total} ({taken / total:.0%})")


def _deals(seeds: Iterable[int]) -> Iterator[Deal]:
    return (deal for seed in seeds for deal in deals(Rules.preset(_PRESETS[seed % len(_PRESETS)]), [seed]))


def club(seeds: range) -> None:
    report("club", (play_out(deal, create("club"), create("club")) for deal in _deals(seeds)))


def seasoned(seeds: range) -> None:
    report("seasoned", (play_out(deal, create("seasoned"), create("seasoned")) for deal in _deals(seeds)))


def expert(seeds: range) -> None:
    report("expert", (play_out(deal, create("expert"), create("expert")) for deal in _deals(seeds)))


def _surcoinched(level: str, first_seed: int) -> Iterator[bool]:
    """Good players seldom coinche a contract that is worth a surcoinche, so here the auction is among rash ones."""
    bot = create(level)
    for deal in _deals(count(first_seed)):
        while deal.turn and not deal.play:
            view = deal.view(deal.turn)
            if Call.SURCOINCHE in view.legal:
                call = str(bot.choose(view))
            elif (call := bidding.choose_call(view.hand, view.auction(), _RASH).action) is not Call.COINCHE:
                call = bidding.choose_call(view.hand, view.auction()).action
            deal = deal.act(deal.turn, call)
        if deal.contract and deal.contract.surcoinched:
            result = play_out(deal, bot, bot).result
            yield bool(result and result.made)


def surcoinches(seeds: range) -> None:
    for level in ("club", "expert"):
        made = sum(islice(_surcoinched(level, seeds.start), len(seeds)))
        print(f"{level}: surcoinches made against rash coinches: {made} of {len(seeds)}")


if __name__ == "__main__":
    run_parts(__doc__, Part(club, 3000), Part(seasoned, 200), Part(expert, 300), Part(surcoinches, 40))
