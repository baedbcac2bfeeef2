"""Private routes that belong to no table: what the pages need to start, the rules form, and QR codes."""

from __future__ import annotations

import time
from collections.abc import Mapping
from typing import Any

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from coinche.access.codes import DEVICE_CODE_LENGTH, PARTNER_CODE_LENGTH
from coinche.bots import DEFAULT_LEVEL, LEVELS
from coinche.bots.reasons import REASONS
from coinche.coach.explanations import EXPLANATIONS
from coinche.game.options import Case, Option, Value
from coinche.game.refusals import Refusal
from coinche.game.rules import OPTIONS, PRESETS, Rules
from coinche.lessons.conventions import Conventions, conventions
from coinche.lessons.sample import Sample, sample
from coinche.records.rules_file import read_settings, rules_from, write_rules
from coinche.records.text import BadFile
from coinche.server.context import TheSite, json_response
from coinche.server.errors import ERROR_RESPONSES
from coinche.tables.commands.playing import PHRASES

router = APIRouter(prefix="/page", responses=ERROR_RESPONSES)


class QrText(BaseModel):
    text: str = Field(min_length=1, max_length=700)


class Range(TypedDict):
    min: int
    max: int
    step: int


class AlikeShape(TypedDict):
    values: tuple[Value, ...]
    case: dict[str, list[Value]]


class OptionShape(TypedDict):
    name: str
    group: str
    label: str
    help: str
    allows: tuple[Value, ...] | Range
    when: list[dict[str, list[Value]]]
    """The cases in which it has an effect. Each lists the values that some other options must have."""
    alike: AlikeShape | None


class English(TypedDict):
    """The sentence for each code. The pages hold only the translations."""

    refusals: Mapping[str, str]
    reasons: Mapping[str, str]
    explanations: Mapping[str, str]


class Setup(TypedDict):
    options: list[OptionShape]
    presets: dict[str, dict[str, Value]]
    levels: tuple[str, ...]
    default_level: str
    phrases: tuple[str, ...]
    conventions: Conventions
    network_url: str | None
    name_characters: int
    device_code_length: int
    partner_code_length: int
    chat_characters: int
    body_bytes: int
    record_bytes: int
    now: float
    english: English


@router.get("/setup")
async def setup(site: TheSite) -> Setup:
    # Someone has opened the game, so they will probably play the default bots soon.
    site.hub.thinkers.expect([DEFAULT_LEVEL])
    limits = site.guards.limits
    return {
        "options": [_describe(name, option) for name, option in OPTIONS.items()],
        "presets": {name: Rules.preset(name).options() for name in PRESETS},
        "levels": LEVELS,
        "default_level": DEFAULT_LEVEL,
        "phrases": PHRASES,
        "conventions": conventions(),
        "network_url": site.network_url,
        "name_characters": limits.name_characters,
        "device_code_length": DEVICE_CODE_LENGTH,
        "partner_code_length": PARTNER_CODE_LENGTH,
        "chat_characters": limits.chat_characters,
        "body_bytes": limits.body_bytes,
        "record_bytes": limits.record_bytes,
        "now": time.time(),
        "english": {"refusals": refusal_messages(), "reasons": REASONS, "explanations": EXPLANATIONS},
    }


def refusal_messages(kind: type[Refusal] = Refusal) -> dict[str, str]:
    """The English sentence for every code of this kind of refusal, and of all the kinds derived from it."""
    messages = dict(vars(kind).get("MESSAGES", {}))
    for derived in kind.__subclasses__():
        messages |= refusal_messages(derived)
    return messages


def _describe(name: str, option: Option) -> OptionShape:
    allows = option.allows
    values: tuple[Value, ...] | Range = (
        {"min": allows[0], "max": allows[-1], "step": allows.step} if isinstance(allows, range) else allows
    )
    return {
        "name": name,
        "group": option.group,
        "label": option.label,
        "help": option.help,
        "allows": values,
        "when": [_listed({"game": option.games, **case}) for case in option.when or [{}]],
        "alike": {"values": option.alike.values, "case": _listed(option.alike.case)} if option.alike else None,
    }


def _listed(case: Case) -> dict[str, list[Value]]:
    return {name: list(values) for name, values in case.items()}


@router.post("/rules/read")
async def import_rules(request: Request) -> dict[str, Value]:
    """The body is the file's bytes, in whatever encoding it was saved."""
    # An empty file would put the standard rules in place of the player's own, so the page says so instead.
    if not (settings := read_settings(await request.body())):
        raise BadFile("no_rules")
    return rules_from(settings).options()


@router.post("/rules/write", response_class=PlainTextResponse)
async def export_rules(body: dict[str, Any]) -> str:
    return write_rules(rules_from(body))


@router.post("/rules/sample", response_model=Sample)
async def score_sample(body: dict[str, Any]) -> Response:
    return json_response(sample(rules_from(body)))


@router.post("/qr")
def qr_code(body: QrText) -> list[str]:
    """Rows of 0 and 1, for the page to draw."""
    return ["".join(map(str, row)) for row in segno.make_qr(body.text).matrix]
