"""Like play meets like replies, from real experts."""

import asyncio
import os
import signal
from dataclasses import replace
from functools import partial

from coinche.bots import create
from coinche.daily import deals
from coinche.game.seats import Seat
from coinche.game.standing import Standing
from coinche.live.hub import Hub
from coinche.store.store import Store
from coinche.tables.commands import devices, playing
from coinche.tables.state import Settings
from tests.daily.attempts import SECRET, token_for_south
from tests.serving import new_key
from tests.tables.bench import Bench

FORMAT = deals.format_of(0, "coinche", SECRET)


async def first_tricks(hub, chat=0):
    """The actions of the first deal up to its third trick, with a club player in South."""
    bots, south = dict.fromkeys(Seat.S.round[1:], deals.LEVEL), {Seat.S: devices.awaited("ana", None)}
    room = await hub.room((await hub.open(deals.RULES["coinche"], Settings("instant"), bots, FORMAT, people=south))[0])
    token = await token_for_south(room)
    for _ in range(chat):
        await room.do(token, partial(playing.say, text="Hello", phrase=None))
    while len((table := room.table).deal.public_view().tricks) < 2 or table.turn is not Seat.S:
        if table.turn is Seat.S:
            await room.act(token, create("club").choose(table.view_of(Seat.S)), table.version, new_key(), None)
        await asyncio.sleep(0.005)
    return table.deal, table.current.reasons


def test_the_experts_reply_alike_from_cold_under_load_and_after_losing_a_worker(tmp_path, monkeypatch):
    monkeypatch.setattr("coinche.live.thinkers._FAILURE_PAUSE", 0)
    monkeypatch.setattr("coinche.live.thinkers.usable_cores", lambda: 1)

    async def scenario():
        hub = Hub(Store(f"sqlite:///{tmp_path}/a.db"), 60, 60)
        pool = hub.thinkers.table_pool
        async with hub.running():
            from_cold = await first_tricks(hub)
            # At this length of queue, any other table's expert would give way to the club player.
            pool.busy += 100
            os.kill(worker := await pool.run(os.getpid), signal.SIGSTOP)
            asyncio.get_running_loop().call_later(0.3, os.kill, worker, signal.SIGKILL)
            assert await first_tricks(hub, chat=3) == from_cold
            deal, reasons = from_cold
            place = max(reasons)
            view = deal.rewound(place).view(deal.actions[place].seat)
            at_full_effort = await pool.run(partial(create("expert", FORMAT.seed).decide, view))
            assert (at_full_effort.action, at_full_effort.reason.params) == (
                deal.actions[place].action,
                reasons[place].params,
            )

    asyncio.run(asyncio.wait_for(scenario(), 300))


def test_a_bot_is_told_nothing_of_the_earlier_deals():
    table = Bench("S", format=FORMAT).table
    assert replace(table, standing=Standing(900, 20, left_by_NS=81)).view_of(Seat.E) == table.view_of(Seat.E)
