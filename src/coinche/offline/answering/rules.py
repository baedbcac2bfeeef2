"""The routes of the rules form, the rules page and the meanings of calls. They store nothing."""

from __future__ import annotations

from coinche.lessons.guide import guide
from coinche.lessons.sample import sample
from coinche.offline.answering.routing import Asked, Routes
from coinche.protocol.rules import CallsSoFar, rules_in_file
from coinche.records.rules_file import rules_from, write_rules

route = Routes()


@route("POST", "/page/rules/read")
async def import_rules(asked: Asked) -> object:
    return rules_in_file(asked.content)


@route("POST", "/page/rules/write")
async def export_rules(asked: Asked) -> object:
    return write_rules(rules_from(asked.options())).encode()


@route("POST", "/page/rules/sample")
async def score_sample(asked: Asked) -> object:
    return sample(rules_from(asked.options()))


@route("POST", "/page/rules/guide")
async def rules_guide(asked: Asked) -> object:
    return guide(rules_from(asked.options()))


@route("POST", "/page/meaning")
async def meaning_of_last_call(asked: Asked) -> object:
    return asked.body(CallsSoFar).meaning_of_last()
