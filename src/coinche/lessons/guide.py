"""What the engine works out for the rules page: the order of the cards, and four deals scored as examples."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal

from typing_extensions import TypedDict

from coinche.game.actions import MIN_BID
from coinche.game.cards import PACK, TRICK_POINTS, Strain
from coinche.game.options import Value
from coinche.game.rules import Rules
from coinche.game.scoring import BELOTE, needed
from coinche.game.seats import Team
from coinche.sheets.events import Entry
from coinche.tables.views.fields import ResultShape

OrderName = Literal["trumps", "plain", "NT", "AT"]


class CardValue(TypedDict):
    card: str
    points: int


class Example(TypedDict):
    entry: Entry
    result: ResultShape


class Guide(TypedDict):
    rules: dict[str, Value]
    orders: dict[OrderName, list[CardValue]]
    """One suit from its strongest card down, for each way in which these rules can rank a suit."""
    examples: list[Example]


def guide(rules: Rules) -> Guide:
    orders: dict[OrderName, list[CardValue]] = {"trumps": _order(rules, "H", "H"), "plain": _order(rules, "H", "S")}
    if rules.no_trumps:
        orders["NT"] = _order(rules, "NT", "C")
    if rules.all_trumps:
        orders["AT"] = _order(rules, "AT", "D")
    entries = _takes(rules) if rules.turns_a_card else _bids(rules)
    examples: list[Example] = [{"entry": entry, "result": entry.working(rules)} for entry in entries]
    return {"rules": rules.options(), "orders": orders, "examples": examples}


def _order(rules: Rules, strain: str, suit: str) -> list[CardValue]:
    ranking = rules.ranking(Strain(strain))
    cards = sorted((card for card in PACK if card.suit == suit), key=ranking.strength.__getitem__, reverse=True)
    return [{"card": card, "points": ranking.points[card]} for card in cards]


def _bids(rules: Rules) -> Iterator[Entry]:
    """North and South take all four contracts: one made, failed by a point, coinched and made, and a failed capot."""
    takers, height = Team.NS, str(min(100, rules.max_bid))
    belotes = {} if rules.belote == "none" else {takers: BELOTE}
    announcements = {takers.other: 20} if rules.announcements else {}
    yield Entry(takers, height, {takers: 105}, belotes=belotes, announcements=announcements)
    yield Entry(takers, str(MIN_BID), {takers: needed(rules, MIN_BID) - 1})
    yield Entry(takers, height, {takers: 118}, coinched=True)
    yield Entry(takers, "capot", {takers: 148}, belotes=belotes)


def _takes(rules: Rules) -> Iterator[Entry]:
    """North and South take four times: made, failed, level with the defenders, and with every trick."""
    takers, half = Team.NS, TRICK_POINTS // 2
    belotes = {} if rules.belote == "none" else {takers: BELOTE}
    announcements = {takers.other: 20} if rules.announcements else {}
    yield Entry(takers, "take", {takers: 105}, belotes=belotes, announcements=announcements)
    if rules.belote == "both" and rules.belote_counts:
        # More than half the trick points is not always enough.
        yield Entry(takers, "take", {takers: 90}, belotes={takers.other: BELOTE})
    else:
        yield Entry(takers, "take", {takers: half - 1})
    yield Entry(takers, "take", {takers: half})
    yield Entry(takers, "take", {takers: TRICK_POINTS}, swept=takers)
