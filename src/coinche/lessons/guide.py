"""What the engine works out for a newcomer: card orders, worked sums, and the hands of a first deal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from coinche.game.actions import MIN_BID
from coinche.game.cards import PACK, Strain
from coinche.game.deal import Deal
from coinche.game.rules import Rules
from coinche.game.scoring import BELOTE, needed
from coinche.game.seats import Team
from coinche.sheets.events import Entry

# South speaks first. Even the first six cards have a plain bid, a belote, a run, and a short suit to trump.
_FIRST_HANDS = {
    "S": "JH 9H KH QH AS 7D 10S 8C",
    "E": "AH 7H KS 8S AD 10D 9C JC",
    "N": "10H 8H QS 9S KD 8D AC 7C",
    "W": "JS 7S QD JD 9D 10C KC QC",
}


def first_deal(rules: Rules) -> Deal:
    return Deal.new(rules, "W", _FIRST_HANDS)


def guide(rules: Rules) -> dict[str, Any]:
    orders = {"trumps": _order(rules, "H", "H"), "plain": _order(rules, "H", "S")}
    if rules.no_trumps:
        orders["NT"] = _order(rules, "NT", "C")
    if rules.all_trumps:
        orders["AT"] = _order(rules, "AT", "D")
    examples = [{"entry": entry, "result": entry.working(rules)} for entry in _examples(rules)]
    return {"rules": rules.options(), "orders": orders, "examples": examples}


def _order(rules: Rules, strain: str, suit: str) -> list[dict[str, object]]:
    ranking = rules.ranking(Strain(strain))
    cards = sorted((card for card in PACK if card.suit == suit), key=ranking.strength.__getitem__, reverse=True)
    return [{"card": card, "points": ranking.points[card]} for card in cards]


def _examples(rules: Rules) -> Iterator[Entry]:
    """North and South take each: made, failed by a point, coinched and made, and a failed capot."""
    takers, level = Team.NS, str(min(100, rules.max_bid))
    belotes = {} if rules.belote == "none" else {takers: BELOTE}
    announcements = {takers.other: 20} if rules.announcements else {}
    yield Entry(takers, level, {takers: 105}, belotes=belotes, announcements=announcements)
    yield Entry(takers, str(MIN_BID), {takers: needed(rules, MIN_BID) - 1})
    yield Entry(takers, level, {takers: 118}, coinched=True)
    yield Entry(takers, "capot", {takers: 148}, belotes=belotes)
