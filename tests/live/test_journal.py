import asyncio
import json

import pytest

from coinche.game.seats import Seat
from coinche.live import history, journal
from coinche.live.hub import Hub
from coinche.store.store import Store
from coinche.tables.commands import playing, seating, transfers
from coinche.tables.errors import NotFound
from coinche.tables.events import after, read_event
from coinche.tables.views.history import History
from tests.browser.laying import LITIGE
from tests.tables.bench import ABSENCE, HOST, SPECTATOR, Bench
from tests.tables.test_belote import laid


@pytest.fixture
def run():
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture
def store(tmp_path, run):
    store = Store(f"sqlite:///{tmp_path}/a.db")
    yield store
    run(store.close())


async def save(store, bench):
    appends, bench.appends = bench.appends, []
    await asyncio.gather(*map(store.append, appends))


def everything_happens(bench):
    """Yields after each of a table's many kinds of change."""
    yield bench.do(HOST, seating.swap, Seat.E, Seat.W)
    yield bench.do("S", playing.configure, {"listed": True}, "club")
    yield bench.do("S", playing.agree, {"signals": "indirect"})
    yield bench.do("S", seating.start, ABSENCE)
    yield bench.do("W", playing.say, "سلام <b> 🂡", None)
    yield bench.do("S", transfers.offer_transfer, "CDFHJKMNP")
    yield bench.do(SPECTATOR, transfers.take_transfer, "CDFHJKMNP", "another key")
    yield bench.play(lambda table: table.turn == "W").tick()
    yield bench.leave("W")
    yield bench.finish_deal()
    yield bench.do("W", seating.come_back)
    yield bench.do(HOST, seating.free, Seat.N)
    yield bench.join("N", entropy="mine")
    while not bench.table.standing.winner:
        yield [bench.step() for _ in range(7) if not bench.table.standing.winner]
    for seat in bench.table.people:
        yield bench.do(seat, playing.ask_rematch, 1, seat * 3)
    yield bench.do("N", seating.free, Seat.N)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"announcements": True, "two_stage": True, "shuffle": "optional"},
        {"game": "belote", "shuffle": "never", "deals": 3},
    ],
)
def test_a_snapshot_and_a_replay_give_the_same_table(store, run, rules):
    bench = Bench("SE", rules={**rules, "target": 900}, start="host", clock=30)
    for _ in everything_happens(bench):
        run(save(store, bench))
        assert run(journal.load(store, bench.table.id)) == bench.table
    opened, *events = map(read_event, run(store.events_after(bench.table.id, 0)))
    assert after(opened.table(), events) == bench.table
    assert len({event.type for event in events}) == 13


def test_held_points_are_kept_and_so_is_their_arrival(store, run):
    bench = laid(LITIGE)
    for _ in range(2):
        run(save(store, bench))
        assert run(journal.load(store, bench.table.id)) == bench.table
        assert bench.table.standing.held + sum(bench.table.released.values()) == 91
        won = bench.table.released
        bench.finish_deal()
    assert won


def test_loading_never_needs_a_long_replay(store, run):
    bench = Bench().play(lambda table: table.current.number == 2)
    run(save(store, bench))
    assert run(store.load(bench.table.id)).events == []
    for _ in range(450):
        bench.do("S", playing.say, "Again", None)
    run(save(store, bench))
    assert len(run(store.load(bench.table.id)).events) < 200


def test_a_table_is_listed_only_by_choice_and_while_someone_is_there():
    assert Bench().appends[-1].listing is None
    bench = Bench("S", bots="E", listed=True)
    listing = json.loads(bench.appends[-1].listing)
    assert (listing["seats"]["S"]["name"], listing["seats"]["N"], listing["started"]) == ("Player S", None, False)
    bench.leave("S")
    assert bench.appends[-1].listing is None


def published(store, run, bench, match=None):
    """How many deals show their hands in the record and on the scoreboard, how many secrets, and if the view does."""
    run(save(store, bench))
    hub, shown = Hub(store, 60, 60), History(bench.table, match)
    deals = run(history.record(hub, shown))["deals"]
    board = [entry["open"] for entry in run(history.scoreboard(hub, shown, 1)) if entry["open"]]
    assert [deal["proof"]["secret"] for deal in deals] == [entry["proof"].secret for entry in board]
    return len(deals), sum(bool(deal["proof"]["secret"]) for deal in deals), bool(bench.view()["hands"])


def test_a_shuffled_deal_is_open_as_soon_as_it_is_over(store, run):
    bench = Bench()
    assert published(store, run, bench) == (0, 0, False)
    assert published(store, run, bench.finish_deal()) == (1, 1, True)
    assert published(store, run, bench.play(lambda table: table.turn)) == (1, 1, False)


@pytest.mark.parametrize("shuffle", ["optional", "never"])
def test_hands_wait_for_the_next_deal_and_secrets_for_the_end(store, run, shuffle):
    bench = Bench(rules={"shuffle": shuffle, "target": 900})
    assert published(store, run, bench.finish_deal()) == (0, 0, False)
    assert published(store, run, bench.play(lambda table: table.turn)) == (0, 0, False)
    assert published(store, run, bench.finish_deal()) == (1, 0, False)
    deals = bench.finish_match().table.current.number
    assert published(store, run, bench) == (deals, deals, True)
    for seat in "SENW":
        bench.do(seat, playing.ask_rematch, 1, None)
    assert published(store, run, bench.finish_deal()) == (0, 0, False)
    assert published(store, run, bench, match=1) == (deals, deals, False)
    with pytest.raises(NotFound):
        published(store, run, bench, match=3)


@pytest.mark.parametrize("shuffle", ["always", "never"])
def test_the_deal_just_ended_reads_the_same_from_memory_as_from_the_store(store, run, shuffle):
    bench = Bench(rules={"shuffle": shuffle})
    run(save(store, bench.finish_deal()))
    hub, shown = Hub(store, 60, 60), History(bench.table)
    [line] = run(history.scoreboard(hub, shown, 1))
    assert [line] == run(history.scoreboard(hub, shown, 0))
    assert bool(line["open"]) == (shuffle == "always")


def test_a_history_ignores_what_was_stored_after_its_table(store, run):
    bench = Bench()
    earlier = bench.table
    run(save(store, bench.finish_deal()))
    assert run(history.record(Hub(store, 60, 60), History(earlier)))["deals"] == []
