import asyncio

import pytest

from coinche.store.appends import Append
from tests.serving import wait_until

LISTENING = "SELECT 1 FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"


@pytest.fixture
def database(on_postgres):
    return on_postgres


def test_a_node_hears_of_the_others_appends_and_not_its_own(open_store, database, run):
    async def scenario(one, other):
        heard = asyncio.Queue()
        one.listen(heard.put_nowait)
        wait_until(lambda: database.query(LISTENING))
        await one.append(Append("own", 0, ("e",), 0))
        names = [f"{n:064}" for n in range(300)]
        await asyncio.gather(*(other.append(Append(name, 0, ("e", "f"), 0)) for name in names))
        versions = {}
        while len(versions) < len(names):
            versions |= await asyncio.wait_for(heard.get(), 20)
        assert versions == dict.fromkeys(names, 2) == await one.versions([*names, "none"])

    run(scenario(open_store(), open_store()))


def test_a_node_sends_no_notices_while_it_is_alone(open_store, database, run):
    async def scenario(one, newcomer):
        heard = asyncio.Queue()
        one.listen(heard.put_nowait)
        newcomer.listen(heard.put_nowait)
        wait_until(lambda: len(database.query(LISTENING)) == 2)
        await one.report_visitors({})
        await one.append(Append("unheard", 0, ("e",), 0))
        await newcomer.report_visitors({})
        await newcomer.append(Append("hello", 0, ("e",), 0))
        assert await asyncio.wait_for(heard.get(), 20) == {"hello": 1}
        await one.append(Append("reply", 0, ("e",), 0))
        assert await asyncio.wait_for(heard.get(), 20) == {"reply": 1}

    run(scenario(open_store(), open_store()))


def test_visitors_are_known_to_the_others_while_their_node_lives(open_store, database, run):
    one, other, third = open_store(), open_store(), open_store()
    run(one.report_visitors({"ana": True, "bo": False, "cy": False}))
    run(third.report_visitors({"bo": True}))
    assert run(other.visitors_elsewhere(["ana", "bo", "cy", "di"])) == {"ana": True, "bo": True, "cy": False}
    assert run(one.visitors_elsewhere(["ana", "bo"])) == {"bo": True}
    run(one.report_visitors({"cy": True}))
    assert run(third.visitors_elsewhere(["ana", "cy"])) == {"cy": True}
    database.query("UPDATE nodes SET alive_until = 0")
    assert run(other.visitors_elsewhere(["cy"])) == {}
    # A node's first report deletes the dead nodes. One that was only slow then reports all its visitors again.
    run(other.report_visitors({}))
    assert database.query("SELECT count(*) FROM visitors") == [(0,)]
    run(one.report_visitors({"cy": True}))
    assert run(other.visitors_elsewhere(["cy"])) == {"cy": True}
