"""What is written to a socket, and when. The test is the transport and the clock."""

import asyncio
import gc
import json
import weakref
from contextlib import asynccontextmanager
from itertools import pairwise
from types import SimpleNamespace

import pytest
from starlette.websockets import WebSocketDisconnect
from websockets.client import ClientProtocol
from websockets.protocol import State
from websockets.uri import parse_uri

from coinche.game.rules import Rules
from coinche.game.seats import SEATS
from coinche.live.hub import Hub
from coinche.protocol.errors import Busy
from coinche.server.conversation import Conversation
from coinche.server.runtime.channel import QUIET_SECONDS, Channel, Rounds
from coinche.server.runtime.limits import Guards, Limits
from coinche.server.wire import ViewWriter
from coinche.store.store import Store
from coinche.tables.commands import seating
from coinche.tables.errors import NotFound
from coinche.tables.state import Settings
from tests.live.test_hub import join, until


class Transport:
    """It keeps each write as the messages that a client's parser finds in it."""

    def __init__(self):
        self.parser, self.writes = ClientProtocol(parse_uri("ws://localhost"), state=State.OPEN, max_size=None), []

    def is_closing(self):
        return False

    def write(self, frames):
        self.parser.receive_data(frames)
        self.writes.append([json.loads(frame.data) for frame in self.parser.events_received()])


@asynccontextmanager
async def on_turn(folder):
    """The socket of the first to speak, once it has been sent its view."""
    hub = Hub(Store(f"sqlite:///{folder}/a.db"), 60, 60)
    site = SimpleNamespace(hub=hub, views=ViewWriter(60), guards=Guards(Limits()), action_timers=[])
    async with hub.running():
        room = await hub.room((await hub.open(Rules(), Settings(), {}))[0])
        for seat in SEATS:
            await room.do(None, join(seat))
        token = seating.joined_token(room.table, room.table.turn, f"the key of seat {room.table.turn}")
        channel = Channel(transport := Transport())
        task = asyncio.create_task(Conversation(site, room, channel, token, "patches").carry_on())
        await until(lambda: transport.writes)
        transport.writes.clear()
        action = json.dumps({"action": "pass", "version": room.table.version, "key": "k" * 16}).encode()
        yield SimpleNamespace(site=site, room=room, channel=channel, writes=transport.writes, task=task, action=action)


def wait(channel, seconds):
    for _ in range(seconds):
        channel.count_second()


def test_a_patch_and_its_answer_share_a_write_and_put_off_the_heartbeat(tmp_path):
    async def scenario():
        async with on_turn(tmp_path) as at:
            wait(at.channel, QUIET_SECONDS - 1)
            at.channel.deliver(at.action)
            await until(lambda: at.writes)
            wait(at.channel, QUIET_SECONDS - 1)
            assert [[[*message] for message in write] for write in at.writes] == [
                [["version", "changed"], ["key", "version"]]
            ]
            wait(at.channel, QUIET_SECONDS + 1)
            assert at.writes[1:] == [[{"heartbeat": at.room.table.version}]] * 2

    asyncio.run(scenario())


def test_an_action_that_waits_for_the_database_does_not_silence_its_socket(tmp_path):
    async def scenario():
        async with on_turn(tmp_path) as at:
            store, reached, answering = at.site.hub.store, asyncio.Event(), asyncio.Event()

            async def slowly(append, commit=store.append):
                reached.set()
                await answering.wait()
                await commit(append)

            store.append, version = slowly, at.room.table.version
            at.channel.deliver(at.action)
            await reached.wait()
            for beats in (0, 1, 1, 2):
                wait(at.channel, 1)
                assert at.writes == [[{"heartbeat": version}]] * beats
            answering.set()
            await until(lambda: at.writes[-1] == [{"key": "k" * 16, "version": version + 1}])

    asyncio.run(scenario())


@pytest.mark.parametrize("turn", [0.1, 0.22, 0.38, 0.6])
def test_a_late_loop_keeps_heartbeats_within_a_pages_patience_and_allows_the_client_longer(turn):
    async def scenario():
        times, beats, channel = [0], [0], Channel(Transport())
        rounds = Rounds(10, lambda: times[-1])
        channel.on_quiet = lambda: (beats.append(times[-1]), channel.send(b"{}"))
        rounds.add(channel, pytest.fail)
        for _ in range(90):
            times.append(times[-1] + turn)
            rounds._take_turn()
        assert len(beats) > 2 and all(3 <= later - earlier < 7 for earlier, later in pairwise(beats))

    asyncio.run(scenario())


def test_a_heartbeat_tells_of_a_version_that_another_node_wrote_and_this_one_lacks(tmp_path):
    async def scenario():
        async with on_turn(tmp_path) as at:
            at.room.announce(ahead := at.room.table.version + 3)
            wait(at.channel, QUIET_SECONDS)
            assert at.writes == [[{"heartbeat": ahead}]]

    asyncio.run(scenario())


@pytest.mark.parametrize(("part", "flag", "refusal"), [("hub", "cut_off", Busy), ("room", "pruned", NotFound)])
def test_a_node_that_has_lost_its_database_or_the_table_ends_the_socket(tmp_path, part, flag, refusal):
    async def scenario():
        async with on_turn(tmp_path) as at:
            at.site.hub = SimpleNamespace(cut_off=False)
            setattr(at.site.hub if part == "hub" else at.room, flag, True)
            wait(at.channel, QUIET_SECONDS)
            with pytest.raises(refusal):
                await at.task
            assert at.writes == []

    asyncio.run(scenario())


def test_a_socket_that_has_ended_is_in_no_reference_cycle(tmp_path):
    async def scenario():
        async with on_turn(tmp_path) as at:
            transport = weakref.ref(at.channel._transport)
            for message in (at.action, at.action.replace(b"kkkk", b"llll"), b"nonsense"):
                at.channel.deliver(message)
            at.channel.disconnect()
            await asyncio.wait([at.task])
            assert isinstance(at.task.exception(), WebSocketDisconnect) and len(at.writes) == 3
        del at
        await asyncio.sleep(0)
        return transport

    gc.disable()
    try:
        assert asyncio.run(scenario())() is None
    finally:
        gc.enable()
