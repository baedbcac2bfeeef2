"""Attempts at the deals of the day, written straight into a database. Beginners play them, since experts are slow."""

import time
from functools import cache

from pydantic_core import to_json

from coinche.access import codes, tokens
from coinche.bots import create
from coinche.daily import deals
from coinche.game.seats import Seat
from coinche.live import journal
from coinche.store.database import writing
from coinche.store.queries import daily
from coinche.tables import events
from coinche.tables.commands.devices import awaited
from coinche.tables.sitters import Bot
from coinche.tables.state import Settings
from coinche.tables.views.deals import describe_outcome
from tests.databases import engine_of, write_whole

SECRET = "da" * 32


def today():
    return deals.day_at(time.time())


async def token_for_south(room):
    admitted = events.Admitted(at=0, seat=Seat.S, device="phone", token=tokens.digest(token := tokens.new_token()))
    await room.do(None, lambda *_: [admitted])
    return token


@cache
def _actions(game, secret, south):
    """Each deal's actions, with a bot of this level in South."""
    bots, played = {seat: create(south if seat is Seat.S else "beginner") for seat in Seat}, []
    for deal in deals.format_of(0, game, secret).deals:
        while deal.turn:
            deal = deal.act(deal.turn, bots[deal.turn].choose(deal.view(deal.turn)))
        played.append(deal)
    return played


def lay_day(url, game="coinche", day=None):
    """Gives the day its secret, and a club player's results in place of the expert's. Returns the secret."""
    day = today() if day is None else day
    with writing(engine_of(url)) as connection:
        secret = daily.secret_of(connection, day, game, SECRET)
        results = [describe_outcome(deal, number) for number, deal in enumerate(_actions(game, secret, "club"), 1)]
        daily.keep_expert_results(connection, day, game, to_json(results).decode())
    return secret


def lay_attempt(url, player_id, game="coinche", day=None, played=4, south="beginner", late=0, but=0):
    """Returns its table. It was played `late` seconds after midnight, if at all, `but` for so many last actions."""
    day = today() if day is None else day
    secret, now = lay_day(url, game, day), (day + 1) * deals.DAY + late if late else day * deals.DAY
    format, table_id = deals.format_of(day, game, secret), tokens.new_id()
    with writing(engine_of(url)) as connection:
        daily.begin(connection, player_id, day, game, table_id, format.opens_at)
    opened = events.Opened(
        at=now,
        id=table_id,
        rules=deals.RULES[game],
        settings=Settings("instant"),
        code=codes.new_code(codes.TABLE_CODE_LENGTH),
        code_expires=time.time() + 3600,
        host_token=tokens.digest(tokens.new_token()),
        secret=tokens.new_secret(),
        format=format,
    )
    sitters = {seat: awaited(player_id, "Ana") if seat is Seat.S else Bot("beginner") for seat in Seat}
    commits = [[opened, *(events.Seated(at=now, seat=seat, sitter=sitter) for seat, sitter in sitters.items())]]
    for number, deal in enumerate(_actions(game, secret, south)[:played], 1):
        actions = deal.actions[: len(deal.actions) - but * (number == played)]
        commits += [[events.Acted(at=now, seat=Seat.S, action="ready")]] * (number > 1)
        commits += [[events.Acted(at=now, seat=seat, action=str(action)) for seat, action in actions]]
    table, appends = None, []
    for happenings in commits:
        (*_, table), append = journal.prepare(table, happenings, now)
        appends.append(append)
    with writing(engine_of(url)) as connection:
        write_whole(connection, appends)
    return table_id
