"""What is doubtful in a record that can be read all the same."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any, ClassVar, NamedTuple

from coinche.game.agreements import CHOICES
from coinche.game.refusals import Param, Refusal, excerpt
from coinche.game.rules import OPTIONS
from coinche.records.spelling import SEATS, meanings
from coinche.records.text import fold

MAX_WARNINGS = 10
_MOST_EXAMINED = 200
"""How many unknown fields are compared with the known ones, which is slow."""


class Doubt(Refusal):
    """The cause of a warning. It is never raised, but is worded and translated as a refusal is."""

    MESSAGES: ClassVar[Mapping[str, str]] = {
        "misspelt_field": "“{text}” is not a field here, and was ignored. Did you mean “{nearest}”?",
        "option_outside_rules": "“{text}” was ignored: it belongs inside “{field}”, at the top of the record",
        "field_outside_deal": "“{text}” was ignored: it belongs inside a deal",
        "field_inside_deal": "“{text}” was ignored: it belongs at the top of the record",
        "choice_outside_side": "“{text}” was ignored: it belongs to a side, inside “{field}”",
        "false_proof": "Its proof is false: nothing shows that these hands were fairly dealt",
        "proof_missing": "It has no proof, though other deals have one",
        "left_unfinished": "It is unfinished, so it is left out",
    }


class RecordWarning(NamedTuple):
    doubt: Doubt
    deal: int | None = None

    def __str__(self) -> str:
        return f"Deal {self.deal}: {self.doubt}" if self.deal else str(self.doubt)

    def coded(self) -> dict[str, Param]:
        """The cause and its place, for a page to word."""
        return {"cause": self.doubt.code, **self.doubt.params, **({"at_deal": self.deal} if self.deal else {})}


_KNOWN = {
    "record": ("format", "rules", "players", "deals"),
    "deal": ("dealer", "hands", "stock", "actions", "agreements", "proof", "withdrawn"),
    "agreements": ("ns", "ew"),
    "card": tuple(CHOICES),
    "proof": ("commitment", "secret", "entropy", "shuffled"),
    "players": tuple(SEATS),
}
_SYNONYMS = meanings(
    {
        "rules": "règles règle règlement variante variant options settings house_rules قوانین",
        "players": "joueurs joueuses noms names بازیکنان",
        "actions": "coups enchères annonces plis jeu cartes moves calls bids auction play plays tricks حرکتها",
        "agreements": "conventions",
        "signals": "appels",
        "raises": "soutiens",
        "ns": "n_s north_south nord_sud",
        "ew": "e_w eo e_o east_west est_ouest",
        "proof": "preuve مدرک",
        "entropy": "entropie values valeurs",
    }
)


def near_misses(document: Mapping[str, Any]) -> tuple[RecordWarning, ...]:
    """The ignored fields of a well-formed record that were probably meant to count, each where it first occurs."""
    unknown: dict[tuple[str, str], tuple[int | None, Mapping[str, Any]]] = {}
    for kind, deal, value in _objects(document):
        for key in value:
            if len(unknown) < _MOST_EXAMINED and _name(key) not in _KNOWN[kind]:
                unknown.setdefault((kind, key), (deal, value))
    found = ((_doubt(kind, key, value), deal) for (kind, key), (deal, value) in unknown.items())
    return tuple(islice((RecordWarning(doubt, deal) for doubt, deal in found if doubt), MAX_WARNINGS))


def _objects(document: Mapping[str, Any]) -> Iterator[tuple[str, int | None, Mapping[str, Any]]]:
    yield "record", None, document
    yield "players", None, _field(document, "players") or {}
    for number, deal in enumerate(_field(document, "deals"), 1):
        yield "deal", number, deal
        yield "proof", number, _field(deal, "proof") or {}
        yield "agreements", number, (sides := _field(deal, "agreements") or {})
        for side in _KNOWN["agreements"]:
            yield "card", number, _field(sides, side) or {}


def _field(value: Mapping[str, Any], name: str) -> Any:
    return next((item for key, item in value.items() if _name(key) == name), None)


def _name(key: str) -> str:
    return fold(key[:100]).replace(" ", "_").replace("-", "_")


def _doubt(kind: str, key: str, value: Mapping[str, Any]) -> Doubt | None:
    name, text = _name(key), excerpt(key)
    if value[key] is None:
        return None
    if _SYNONYMS.get(name) in _KNOWN[kind]:
        return Doubt("misspelt_field", text=text, nearest=_SYNONYMS[name])
    # A deal may well note its own coinche or shuffle, so only a preset is out of place there.
    if (name == "preset" and kind != "players") or (name in OPTIONS and kind == "record"):
        return Doubt("option_outside_rules", text=text, field="rules")
    if kind == "record" and name in _KNOWN["deal"]:
        return Doubt("field_outside_deal", text=text)
    if kind in ("deal", "agreements") and name in CHOICES:
        return Doubt("choice_outside_side", text=text, field="agreements")
    if kind == "deal" and name in ("rules", "players"):
        return Doubt("field_inside_deal", text=text)
    absent = [known for known in _KNOWN[kind] if len(known) > 2 and known not in map(_name, islice(value, 100))]
    spellings = {known: known for known in absent} | {word: to for word, to in _SYNONYMS.items() if to in absent}
    if nearest := get_close_matches(name, spellings, n=1, cutoff=0.75):
        return Doubt("misspelt_field", text=text, nearest=spellings[nearest[0]])
    if kind == "record" and get_close_matches(name, ["preset", *OPTIONS], n=1, cutoff=0.85):
        return Doubt("option_outside_rules", text=text, field="rules")
    return None
