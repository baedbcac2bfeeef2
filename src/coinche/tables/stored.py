"""How the game's own values are written in events and snapshots."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from coinche.game.deal import Deal
from coinche.game.rules import Rules

WrittenDeal = dict[str, Any]


def _read_rules(value: Any) -> Rules:
    return value if isinstance(value, Rules) else Rules(**value)


def write_deal(deal: Deal) -> WrittenDeal:
    return {
        "rules": deal.rules.options(),
        "dealer": deal.dealer,
        "hands": {seat: " ".join(hand) for seat, hand in deal.hands.items()},
        "actions": " ".join(map(repr, deal.actions)),
    }


def read_deal(value: Deal | WrittenDeal) -> Deal:
    if isinstance(value, Deal):
        return value
    deal = Deal.new(Rules(**value["rules"]), value["dealer"], value["hands"])
    return _after(deal, (move.split(":") for move in value["actions"].split()))


def rewound(deal: Deal, kept: int) -> Deal:
    """The deal as it stood after its first `kept` actions."""
    return _after(Deal.new(deal.rules, deal.dealer, deal.hands), deal.actions[:kept])


def _after(deal: Deal, moves: Iterable[Sequence[str]]) -> Deal:
    for seat, action in moves:
        deal = deal.act(seat, action)
    return deal


StoredRules = Annotated[Rules, PlainValidator(_read_rules), PlainSerializer(Rules.options)]
StoredDeal = Annotated[Deal, PlainValidator(read_deal), PlainSerializer(write_deal)]
