"""What the pages ask about the rules: a file of them, a guided deal under them, and what a call shows."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import BaseModel, Field

from coinche.bots.conventions.meanings import Meaning, meaning
from coinche.game.actions import Move, parse_action
from coinche.game.agreements import Agreements
from coinche.game.calling import begin_calling
from coinche.game.cards import PACK, Card
from coinche.game.options import Value
from coinche.game.refusals import IllegalAction
from coinche.game.seats import Seat
from coinche.protocol.errors import Invalid
from coinche.records.record import MAX_ACTIONS
from coinche.records.rules_file import read_settings, rules_from
from coinche.records.text import BadFile
from coinche.tables.state import Pace
from coinche.tables.views.fields import UnusualCards


class NewLesson(BaseModel):
    rules: dict[str, Any] = {}
    pace: Pace = "normal"


class CallsSoFar(BaseModel):
    rules: dict[str, Any] = {}
    agreements: UnusualCards = {}
    turned: str | None = Field(None, pattern=f"^({'|'.join(PACK)})$")
    calls: list[Annotated[str, Field(pattern=r"^[SENW]:\w{1,12}$")]] = Field(min_length=1, max_length=MAX_ACTIONS)
    """As a record spells them, so that the longest auction fits in a request."""

    def meaning_of_last(self) -> Meaning:
        rules = rules_from(self.rules)
        if rules.turns_a_card != (self.turned is not None):
            raise Invalid("bad_request", problem="turned: a card in Belote, and none in Coinche")
        moves = [Move(Seat(call[0]), parse_action(call[2:], rules.max_bid)) for call in self.calls]
        calling = before = begin_calling(rules, moves[0].seat.previous, Card(self.turned) if self.turned else None)
        for move in moves:
            if calling.turn is None:
                raise IllegalAction("auction_over")
            before, calling = calling, calling.act(*move)
        return meaning(before, moves[-1], Agreements(**self.agreements))


def rules_in_file(content: bytes) -> dict[str, Value]:
    # An empty file would put the standard rules in place of the player's own, so the page says so instead.
    if not (settings := read_settings(content)):
        raise BadFile("no_rules")
    return rules_from(settings).options()
