import asyncio
import itertools
import json
import shutil
import time
from contextlib import ExitStack
from dataclasses import fields
from types import SimpleNamespace

import pytest

from coinche.access.tokens import digest
from coinche.game.seats import Seat
from coinche.live import journal
from coinche.live.hub import Hub
from coinche.players import erasure, identity
from coinche.records.fairness import replay_with_warnings
from coinche.records.record import read_record
from coinche.store.store import Store
from coinche.tables import events
from coinche.tables.commands import playing, seating
from coinche.tables.commands.devices import Device
from coinche.tables.sitters import Person
from tests.databases import SqliteDatabase, write_whole
from tests.forking import ForkedServer
from tests.players.browsing import Browser, abandon
from tests.serving import Client, Player, close_code, error_of, new_key, new_player, play, receive, wait_until
from tests.tables.bench import HOST, SPECTATOR, Bench

NAME, OLD_NAME, LINE = "Zéphyrine", "زفیرین", 'Meet me at 12 "rue" Quincampoix'
ROBOTS = {"E": "beginner", "W": "beginner"}


def found_in(database, *texts):
    """Which of these the database holds, as they are or as JSON may escape them. For SQLite, its files are searched."""
    stored = database.contents()
    forms = {text: (text, json.dumps(text)[1:-1], json.dumps(text)[1:-1].replace("\\", "\\\\")) for text in texts}
    return [text for text in texts if any(form.encode() in stored for form in forms[text])]


def mentions(database, player):
    bodies = "SELECT body FROM events UNION ALL SELECT body FROM snapshots"
    return database.query(f"SELECT body FROM ({bodies}) AS stored WHERE body LIKE '%{player}%'")


def erase(player):
    return player.request("DELETE", f"/api/players/{player.id}")


def test_the_name_and_the_chat_go_from_every_table_and_the_others_lose_nothing(database, tmp_path):
    with ExitStack() as stack:
        server = stack.enter_context(ForkedServer(tmp_path, database=database))
        shared = database.name == "postgresql"
        other_node = stack.enter_context(ForkedServer(tmp_path, database=database)) if shared else server
        gone, friend = new_player(server, NAME), new_player(server, "Basile")

        host = server.open_table(bots=ROBOTS, rules={"deals": 2})
        people = {"S": host.join("S", NAME, player=gone.token), "N": host.join("N", "Basile", player=friend.token)}
        for person, text in zip(people.values(), (LINE, "See you there"), strict=True):
            assert person.page("/chat", {"text": text}).status_code == 200
        play(people, lambda view: view["phase"] == "over")
        record = host.request("GET", "/record").json()
        profile = friend.request("GET", f"/api/players/{friend.id}").json()
        for person in people.values():
            assert person.page("/rematch", {"match": 1}).status_code == 200

        lobby = server.open_table()
        lobby.page("/settings", {"listed": True})
        lobby.join("S", OLD_NAME, player=gone.token), lobby.join("E", "Basile")
        alone = server.open_table(bots=ROBOTS | {"N": "beginner"}, pace="slow")
        ticket = new_key()
        alone.join("S", NAME, player=gone.token).page("/leave", {"ticket": ticket})
        for name in ("Passing fancy", NAME):
            assert gone.request("POST", "/page/me/profile", {"name": name}).status_code == 200
        texts = [NAME, OLD_NAME, "Quincampoix", "Passing fancy"]
        assert found_in(database, *texts) == texts

        watcher = Client(other_node, host.id, people["N"].token)
        with watcher.socket() as theirs, people["S"].socket() as own:
            assert receive(theirs)["seats"]["S"]["name"] == NAME and receive(own)
            assert erase(gone).json() == {"done": True}
            view = receive(theirs, lambda view: view["seats"]["S"]["bot"])
            assert close_code(own) == 4401
        assert [line["text"] for line in view["page"]["chat"]] == ["See you there"]
        assert [(each["seat"], each["name"]) for each in view["notices"]] == [("S", None), ("N", "Basile"), ("S", None)]
        assert found_in(database, *texts) == []
        assert mentions(database, gone.id) == []

        assert [table["seats"]["S"] for table in other_node.http.get("/page/tables").json()] == [None]
        assert error_of(alone.spectator().page("/reclaim", {"ticket": ticket, "key": new_key()}))[0] == 404
        after = host.request("GET", "/record?match=1")
        del record["players"]["S"]
        assert after.json() == record and replay_with_warnings(read_record(after.content))
        assert friend.request("GET", f"/api/players/{friend.id}").json() == profile and profile["ratings"]
        assert database.query("SELECT player_id FROM played") == [(friend.id,)]
        play({"N": people["N"]}, lambda view: view["deal"] == 2)
        assert found_in(database, *texts) == []


def test_only_the_player_may_ask_and_may_ask_again(server):
    creation = {"name": "Again", "key": new_key()}
    gone, other = Player(server, **server.http.post("/api/players", json=creation).json()), new_player(server)
    assert error_of(server.http.delete(f"/api/players/{gone.id}")) == (401, "unauthorized")
    assert error_of(erase(Player(server, gone.id, other.token))) == (403, "forbidden")
    assert [erase(gone).json() for _ in range(2)] == [{"done": True}] * 2
    server.http.post("/api/players", json=creation)
    assert error_of(server.http.get(f"/api/players/{gone.id}")) == (404, "not_found")
    assert error_of(gone.request("GET", "/page/me/data")) == (401, "unauthorized")
    for stranger in (Player(server, gone.id, new_key()), Player(server, other.id, gone.token)):
        assert error_of(erase(stranger)) == (401, "unauthorized")
    assert other.request("GET", "/page/me").json()["id"] == other.id


def test_seats_from_before_the_player_and_from_a_merged_one_are_theirs_too(server):
    names = [f"Name {new_key()}" for _ in range(4)]
    phone, laptop, friend = Browser(server).become(), Browser(server), Browser(server).become()
    tables = [server.open_table(bots=ROBOTS | {"N": "beginner"}, pace="slow") for _ in range(4)]
    seats = [table.join("S", name) for table, name in zip(tables[:2], names, strict=False)]
    seats += [laptop.sit(tables[2], "S", names[2]), phone.sit(tables[3], "S", names[3])]
    for seat, name in zip(seats, names, strict=True):
        assert seat.page("/chat", {"text": f"I am {name}"}).status_code == 200
    abandon(tables[0])
    seats[1].page("/leave", {"ticket": (ticket := new_key())})
    seats[2].page("/leave", {})
    assert phone.take_in(seats[0]) and phone.take_in(seats[1], ticket=ticket)
    ids = [each.get()["id"] for each in (phone, laptop)]
    laptop.join(phone)
    # This seat was handed to a friend, who must keep it.
    code = seats[3].page("/transfer").json()["code"]
    taken = friend.request("POST", "/page/codes", {"code": code, "key": new_key()})
    moved = Client(server, tables[3].id, taken.json()["token"])
    assert friend.take_in(moved) and found_in(server.database, *names) == names

    assert laptop.request("DELETE", f"/api/players/{ids[0]}").json() == {"done": True}
    assert found_in(server.database, *names) == [] and not laptop.cookies and phone.get() is None
    assert [mentions(server.database, player) for player in ids] == [[], []]
    assert friend.at(tables[3]).view()["seat"] == "S"


def test_a_server_that_is_killed_half_way_finishes_unasked(database, tmp_path):
    with ForkedServer(tmp_path, database=database) as server:
        gone = new_player(server, NAME)
        server.open_table().join("S", NAME, player=gone.token)
        with database.full_for("events"):
            assert erase(gone).json() == {"done": False}
            server.kill()
        assert found_in(database, NAME)
        database.query("UPDATE erasures SET asked_at = asked_at - 60")
        server.start()
        wait_until(lambda: database.query("SELECT * FROM sittings") == [])
        assert erase(gone).json() == {"done": True} and not found_in(database, NAME)


def sit(bench, seat, name, player):
    device = player and Device(new_key(), player, None, new_key())
    bench.do(SPECTATOR, seating.join, Seat(seat), name, new_key(), None, device=device)


def eventful_table(player, namesake):
    """They swap seats, leave and come back, beside someone of the same name and after another in the same seat."""
    bench = Bench("", bots="W", rules={"target": 1}, start="host")
    sit(bench, "N", "Earlier", None)
    bench.do("N", playing.say, "Not theirs", None)
    bench.do("N", seating.leave)
    sit(bench, "S", NAME, player)
    bench.do(HOST, seating.swap, Seat.S, Seat.N)
    sit(bench, "S", NAME, namesake)
    sit(bench, "E", "Basile", None)
    bench.do(HOST, seating.start, 60)
    bench.do("N", playing.say, LINE, None)
    bench.do("N", seating.leave, "ticket")
    bench.do(SPECTATOR, seating.reclaim, "ticket", "key")
    for _ in range(60):
        bench.do("N", playing.say, LINE, None)
    bench.do("S", playing.say, "Nor this", None)
    return bench.finish_match()


class Killed(BaseException):
    pass


async def ask(hub, player, token):
    await erasure.ask(hub.store, player, [token])
    return await erasure.hasten(hub, player)


def in_hub(database, work, absence=60):
    async def run():
        hub = Hub(Store(database.url), 60, absence)
        async with hub.running():
            return await work(hub)

    return asyncio.run(run())


@pytest.fixture
def stored(tmp_path):
    """The eventful table in a database, with its two players' ids and tokens."""

    async def fill(hub):
        players = [await identity.create(hub.store, None, new_key()) for _ in range(2)]
        await hub.store.write(write_whole, eventful_table(players[0][0], players[1][0]).appends)
        return players

    database = SqliteDatabase(tmp_path / "coinche.db")
    return database, in_hub(database, fill)


def names_left(database):
    """Who is named at the first deal, in the match's row, and by the events that seated them."""
    (deal,), (seats,) = (database.query(sql)[0] for sql in ("SELECT body FROM archive", "SELECT seats FROM matches"))
    log = [events.read_event(body) for (body,) in database.query("SELECT body FROM events ORDER BY version")]
    return (
        {seat for seat, name in json.loads(deal)["players"].items() if name == NAME},
        {seat for seat, sitter in json.loads(seats).items() if sitter.get("name") == NAME},
        [each.sitter.name for each in log if isinstance(getattr(each, "sitter", None), Person)],
        [each.text for each in log if isinstance(each, events.Said) and each.text],
    )


def test_a_death_before_any_write_is_made_good_and_a_namesake_is_spared(stored, tmp_path):
    original, ((player, token), _) = stored
    for writes in itertools.count(1):
        database = SqliteDatabase(shutil.copy(original.path, tmp_path / f"after-{writes}.db"))

        async def die_and_resume(hub, left=writes):
            write, counted = hub.store.write, itertools.count()

            async def mortal(*arguments):
                if next(counted) == left:
                    raise Killed
                return await write(*arguments)

            hub.store.write = mortal
            try:
                return await ask(hub, player, token)
            except Killed:
                assert await ask(hub, player, token)
                return False

        lived = in_hub(database, die_and_resume)
        left = {"S"}, {"S"}, ["Earlier", None, NAME, "Basile", None], ["Not theirs", "Nor this"]
        assert names_left(database) == left and not found_in(database, "Quincampoix")
        if lived:
            break
    assert writes > 5
    opened, *log = (events.read_event(body) for (body,) in database.query("SELECT body FROM events ORDER BY version"))
    assert events.after(opened.table(), log) == in_hub(database, lambda hub: journal.load(hub.store, opened.id))


def test_two_players_of_one_table_are_erased_at_once(stored):
    database, players = stored

    async def both(hub):
        return await asyncio.gather(*(ask(hub, *player) for player in players))

    assert in_hub(database, both) == [True, True] and not found_in(database, NAME)


def test_a_damaged_table_holds_up_no_other_and_is_tried_ever_less_often(stored, monkeypatch):
    database, ((player, token), _) = stored
    damaged = Bench("", bots="", id="1" * 24)
    damaged.now += 1e6
    sit(damaged, "S", "Torn", player)
    in_hub(database, lambda hub: hub.store.write(write_whole, damaged.appends))
    first = f"version = 1 AND log_id = '{damaged.table.id}'"
    ((whole,),) = database.query(f"SELECT body FROM events WHERE {first}")
    database.query(f"UPDATE events SET body = 'torn' WHERE {first}")
    assert in_hub(database, lambda hub: ask(hub, player, token)) is False
    assert not found_in(database, "Quincampoix") and (player, damaged.table.id) in database.query(
        "SELECT player_id, log_id FROM sittings"
    )

    backlog, start, tried = erasure.Backlog(), time.time() + 10, []

    async def resume_at(hub, moments):
        room = hub.room
        for moment in moments:
            hub.room = lambda table_id, moment=moment: tried.append(moment) or room(table_id)
            clock = SimpleNamespace(time=lambda moment=moment: start + moment, monotonic=time.monotonic)
            monkeypatch.setattr(erasure, "time", clock)
            await backlog.resume(hub)

    in_hub(database, lambda hub: resume_at(hub, range(0, 40, 3)))
    assert tried == [0, 3, 9, 18, 36] and found_in(database, "Torn")
    database.query(f"UPDATE events SET body = '{whole}' WHERE {first}")
    in_hub(database, lambda hub: resume_at(hub, [100]))
    assert not found_in(database, "Torn")


def test_a_table_that_was_loaded_only_to_be_cleared_soon_leaves_memory(stored, monkeypatch):
    database, ((player, token), _) = stored
    monkeypatch.setattr("coinche.live.hub._BRIEFLY", 0)
    monkeypatch.setattr("coinche.live.hub._SWEEP", 0.01)

    async def erase_and_wait(hub):
        assert await ask(hub, player, token)
        await asyncio.to_thread(wait_until, lambda: not len(hub))

    in_hub(database, erase_and_wait, absence=0)


def test_after_a_day_nothing_is_left_of_the_request(stored):
    database, ((player, token), _) = stored
    in_hub(database, lambda hub: ask(hub, player, token))
    in_hub(database, erasure.Backlog().resume)
    assert [row[:2] for row in database.query("SELECT * FROM erasures")] == [(player, digest(token))]
    database.query("UPDATE erasures SET asked_at = asked_at - 25 * 3600")
    in_hub(database, erasure.Backlog().resume)
    assert database.query("SELECT * FROM erasures") == []


def test_whatever_could_tell_who_someone_is_has_been_thought_of():
    """A new field of these kinds must be cleared by `anonymous` and by `Erased`, and then listed here."""
    telling = {"name", "face", "player", "text", "phrase", "sitter"}
    kinds = [kind for kind in vars(events).values() if isinstance(kind, type) and issubclass(kind, events.Event)]
    assert {f"{kind.__name__}.{field}" for kind in kinds for field in telling & {*kind.model_fields}} == {
        "Adopted.player",
        "Dismissed.player",
        "FaceChosen.face",
        "Merged.player",
        "Renamed.name",
        "Said.phrase",
        "Said.text",
        "Seated.sitter",
    }
    assert telling & {field.name for field in fields(Person)} == {"name", "face", "player"}
