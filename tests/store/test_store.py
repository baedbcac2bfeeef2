import asyncio
import sqlite3
import threading
from collections import Counter

import pytest
from sqlalchemy import event

from coinche.store.appends import Alias, Append, Archived, EndedMatch
from coinche.store.logs import Conflict, Unavailable


async def together(store, appends):
    return await asyncio.gather(*map(store.append, appends), return_exceptions=True)


def test_a_log_is_read_back_from_its_last_snapshot(store, open_store, run):
    run(store.append(Append("a", 0, ("one",), 0, snapshot="at 1")))
    run(store.append(Append("a", 1, ("two", "three"), 0, snapshot="at 3")))
    run(store.append(Append("a", 3, ("four", "cinq ♥"), 0)))
    other = open_store()
    assert run(other.load("a")) == ("at 3", ["four", "cinq ♥"])
    assert run(other.events_after("a", 1)) == ["two", "three", "four", "cinq ♥"]
    assert run(other.load("b")) == (None, [])


@pytest.mark.parametrize("after", [0, 1, 3])
def test_an_append_at_another_version_writes_nothing(store, open_store, run, after):
    run(store.append(Append("a", 0, ("one", "two"), 0, snapshot="kept")))
    with pytest.raises(Conflict):
        run(open_store().append(Append("a", after, ("late",), 0, deadline=1, snapshot="lost", alias=Alias("x", 9))))
    assert run(store.load("a")) == ("kept", [])
    assert run(store.due(2)) == []
    assert run(store.log_with_alias("x", 0)) is None


@pytest.mark.parametrize("after", [0, 1])
def test_many_appends_take_no_more_statements_than_one(store, run, after):
    def statements_for(logs):
        for version in range(after + 1):
            sent.clear()
            assert set(run(together(store, [Append(log, version, (log,), 0, snapshot="s") for log in logs]))) == {None}
        return len([statement for statement in sent if "pg_notify" not in statement])

    def trace(driver, *_):
        if isinstance(driver, sqlite3.Connection):
            driver.set_trace_callback(sent.append)

    sent = []
    listeners = {"before_cursor_execute": lambda *arguments: sent.append(arguments[2]), "checkout": trace}
    for name, listener in listeners.items():
        event.listen(store._engine, name, listener)
    assert statements_for([f"log {n}" for n in range(50)]) == statements_for(["alone"]) > 0
    assert run(store.events_after("log 49", after)) == ["log 49"]


def test_a_commit_that_fails_late_leaves_nothing(store, run):
    twice = (Archived(1, 1, "one"), Archived(1, 1, "again"))
    appends = [Append("a", 0, ("e",), 0), Append("b", 0, ("e",), 0, archived=twice)]
    assert [type(outcome) for outcome in run(together(store, appends))] == [Unavailable, Unavailable]
    assert run(together(store, [Append(log, 0, ("e",), 0) for log in "ab"])) == [None, None]


def test_a_conflict_fails_no_other_append_of_its_commit(store, run):
    appends = [("a", 0, "opens"), ("a", 0, "opens again"), ("a", 1, "wins"), ("a", 1, "loses"), ("b", 0, "apart")]
    outcomes = run(together(store, [Append(log, after, (body,), 0) for log, after, body in appends]))
    assert [type(outcome) for outcome in outcomes] == [type(None), Conflict, type(None), Conflict, type(None)]
    assert run(store.events_after("a", 0)) == ["opens", "wins"]


def test_each_append_of_one_commit_is_judged_alone(store, run):
    run(together(store, [Append(log, 0, ("first",), 0, key="used") for log in "abcd"]))
    appends = [
        Append("a", 1, ("two", "three"), 0, key="new", deadline=5.5, snapshot="at 3"),
        Append("b", 2, ("too early",), 0, deadline=1, snapshot="lost"),
        Append("c", 1, ("repeated",), 0, key="used", archived=(Archived(1, 1, "lost"),)),
        Append("d", 1, ("named",), 0, alias=Alias("x", 9)),
        Append("e", 0, ("same name",), 0, alias=Alias("x", 9)),
        Append("f", 1, ("never opened",), 0),
    ]
    assert [outcome is None for outcome in run(together(store, appends))] == [True, False, False, True, False, False]
    assert [run(store.load(log)) for log in "abcdef"] == [
        ("at 3", []),
        *[(None, ["first"])] * 2,
        (None, ["first", "named"]),
        *[(None, [])] * 2,
    ]
    assert (run(store.due(5.5)), run(store.due(5.6)), run(store.archived("c", 1))) == ([], ["a"], [])
    assert (run(store.event_with_key("a", "new")), run(store.log_with_alias("x", 0))) == ("two", "d")


def test_text_is_stored_as_it_is_whatever_it_looks_like(store, run):
    texts = ("null", "1e3", "007", '{"a": [1, "\\u0000\\ud800"]}', "'); --:rows %s ?", "\\n\n\t", "🂡 سلام", " ")
    run(store.append(Append("1e3", 0, texts, 0)))
    run(store.append(Append("1e3", len(texts), texts, 1, key="007", listing=texts[3])))
    assert run(store.events_after("1e3", 0)) == [*texts, *texts]
    assert (run(store.event_with_key("1e3", "007")), run(store.listings(0, 9))) == ("null", [texts[3]])


def test_a_key_finds_the_first_event_in_its_own_log(store, run):
    run(together(store, [Append("a", 0, ("one", "two"), 0, key="k"), Append("b", 0, ("other",), 0)]))
    assert (run(store.event_with_key("a", "k")), run(store.event_with_key("b", "k"))) == ("one", None)


def test_a_key_is_used_once(store, run):
    run(store.append(Append("a", 0, ("one",), 0, key="k")))
    with pytest.raises(Conflict):
        run(store.append(Append("a", 1, ("again",), 0, key="k")))
    run(store.append(Append("a", 1, ("two",), 0)))
    assert run(store.events_after("a", 0)) == ["one", "two"]


def test_two_stores_racing_over_the_same_logs_each_win_some_and_fail_none(open_store, run):
    async def race(stores, version):
        orders = (range(40), range(39, -1, -1))
        batches = ([Append(f"log {n}", version, (f"from {id(order)}",), 0) for n in order] for order in orders)
        return [each for outcomes in await asyncio.gather(*map(together, stores, batches)) for each in outcomes]

    stores = open_store(), open_store()
    for version in range(5):
        assert Counter(map(type, run(race(stores, version)))) == {type(None): 40, Conflict: 40}
    assert len(run(stores[0].events_after("log 7", 0))) == 5


def test_each_append_replaces_the_deadline_and_the_listing(store, run):
    run(together(store, [Append(log, 0, ("e",), at, deadline=at, listing=log) for log, at in (("a", 5), ("b", 7))]))
    assert (run(store.due(6)), run(store.listings(0, 9)), run(store.listings(6, 9))) == (["a"], ["b", "a"], ["b"])
    run(store.append(Append("a", 1, ("e",), 8)))
    assert (run(store.due(99)), run(store.listings(0, 9))) == (["b"], ["b"])


def test_an_alias_has_one_log_until_it_expires(store, run):
    run(store.append(Append("a", 0, ("e",), 0, alias=Alias("x", 10))))
    with pytest.raises(Conflict):
        run(store.append(Append("b", 0, ("e",), 9, alias=Alias("x", 20))))
    assert (run(store.log_with_alias("x", 9)), run(store.log_with_alias("x", 10))) == ("a", None)
    run(store.append(Append("b", 0, ("e",), 10, alias=Alias("x", 20))))
    assert run(store.log_with_alias("x", 11)) == "b"


def test_the_archive_is_read_by_part(store, run):
    archived = (Archived(1, 2, "1.2"), Archived(1, 1, "1.1"), Archived(2, 1, "2.1"))
    run(store.append(Append("a", 0, ("e",), 0, archived=archived)))
    assert (run(store.archived("a", 1)), run(store.archived("a", 1, 2))) == (["1.1", "1.2"], ["1.2"])
    assert (run(store.archived("a", 1))[-1], run(store.archived("a", 3))) == ("1.2", [])


def test_a_locked_database_fails_the_whole_commit_and_then_recovers(store, run, database):
    appends = [Append(log, 0, ("e",), 0) for log in "ab"]
    with database.locked():
        assert [type(outcome) for outcome in run(together(store, appends))] == [Unavailable, Unavailable]
    assert run(together(store, appends)) == [None, None]


def test_a_matchs_row_is_written_with_its_append_or_not_at_all(store, run):
    def ending(after, number):
        row = EndedMatch(number, 1000.5, "match", '{"target": 1}', '{"S": {"name": "œ"}}', 3, 120, 40, "NS")
        return Append("a", after, ("{}",), 1000.5, ended=row)

    first, second = ending(0, 1), ending(1, 2)
    run(store.append(first))
    for refused in (ending(0, 1), ending(5, 2)):
        with pytest.raises(Conflict):
            run(store.append(refused))
    assert run(store.ended_matches("a", 10)) == [first.ended]
    run(store.append(second))
    assert run(store.ended_matches("a", 10)) == [second.ended, first.ended]
    assert (run(store.ended_matches("a", 1)), run(store.ended_matches("b", 1))) == ([second.ended], [])


def test_a_deadline_and_a_listing_that_stay_the_same_are_kept(store, run):
    for version in range(3):
        run(store.append(Append("a", version, ("e",), 7, deadline=5.25, listing="line")))
    assert (run(store.due(6)), run(store.listings(6, 9)), run(store.version("a"))) == (["a"], ["line"], 3)
    assert run(store.version("b")) == 0


@pytest.mark.parametrize("appending", [True, False])
def test_many_writes_that_wait_are_a_backlog_and_a_few_only_once_stuck(store, run, monkeypatch, appending):
    async def backlog_of(count):
        disk = threading.Event()
        writes = [store.write(lambda _: disk.wait())]
        for number in range(count):
            writes.append(store.append(Append(f"{count} {number}", 0, ("e",), 0)) if appending else store.write(id))
        writing = asyncio.gather(*writes)
        await asyncio.sleep(0.02)
        backlog = store.backlog
        disk.set()
        await writing
        return backlog

    monkeypatch.setattr("coinche.store.store._STUCK", 3600)
    assert run(backlog_of(5)) == 0
    assert run(backlog_of(30)) > 0.001
    monkeypatch.setattr("coinche.store.store._STUCK", 0.001)
    assert run(backlog_of(1)) > 0.001
    assert store.backlog == 0
