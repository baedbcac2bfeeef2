"""How the game's own values are written in events and snapshots."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from coinche.game.agreements import USUAL, Agreements
from coinche.game.deal import Deal
from coinche.game.rules import Rules
from coinche.records.agreements import read_agreements, write_agreements

WrittenDeal = dict[str, Any]


def _read_rules(value: Any) -> Rules:
    return value if isinstance(value, Rules) else Rules(**value)


def write_deal(deal: Deal) -> WrittenDeal:
    return {
        "rules": deal.rules.options(),
        "dealer": deal.dealer,
        "hands": {seat: " ".join(hand) for seat, hand in deal.hands.items()},
        "actions": " ".join(map(repr, deal.actions)),
    } | ({"stock": " ".join(deal.stock)} if deal.stock else {})


def read_deal(value: Deal | WrittenDeal) -> Deal:
    if isinstance(value, Deal):
        return value
    deal = Deal.new(Rules(**value["rules"]), value["dealer"], value["hands"], stock=value.get("stock"))
    for move in value["actions"].split():
        deal = deal.act(*move.split(":"))
    return deal


def with_agreements(deal: WrittenDeal, written: object) -> WrittenDeal:
    """The deal with its partner cards, as `write_agreements` gives them. A review or a share needs nothing else."""
    return {**deal, "agreements": written} if written else deal


def agreements_of(deal: WrittenDeal) -> Agreements:
    return read_agreements(deal["agreements"]) if "agreements" in deal else USUAL


def _read_agreements(value: object) -> Agreements:
    return value if isinstance(value, Agreements) else read_agreements(value)


StoredAgreements = Annotated[Agreements, PlainValidator(_read_agreements), PlainSerializer(write_agreements)]
StoredRules = Annotated[Rules, PlainValidator(_read_rules), PlainSerializer(Rules.options)]
StoredDeal = Annotated[Deal, PlainValidator(read_deal), PlainSerializer(write_deal)]
