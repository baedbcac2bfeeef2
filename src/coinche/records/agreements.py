"""The partner cards that a deal was played under, as a record writes them."""

from __future__ import annotations

from dataclasses import asdict

from coinche.game.agreements import CHOICES, Agreement, Agreements
from coinche.game.refusals import excerpt
from coinche.records.document import as_text, fields
from coinche.records.errors import BadShape, at
from coinche.records.text import fold

_SIDES = tuple(side.lower() for side in Agreements._fields)


def write_agreements(agreements: Agreements) -> dict[str, dict[str, str]]:
    """A side that plays the usual card is left out."""
    return {side: asdict(card) for side, card in agreements._asdict().items() if card != Agreement()}


def read_agreements(value: object) -> Agreements:
    """Whatever is left out is the usual."""
    sides = fields(value, required=(), optional=_SIDES)
    return Agreements(*(_read_card(sides.get(side, {})) for side in _SIDES))


def _read_card(value: object) -> Agreement:
    card = {}
    for name, typed in fields(value, required=(), optional=tuple(CHOICES)).items():
        with at(name, field=name):
            card[name] = fold(as_text(typed)[:100])
            if card[name] not in CHOICES[name]:
                raise BadShape("not_a_choice", text=excerpt(typed), choices=", ".join(CHOICES[name]))
    return Agreement(**card)  # type: ignore[arg-type]
