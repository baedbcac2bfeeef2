"""Several server processes on one PostgreSQL, with nothing to keep a player at one of them."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

import psycopg
import pytest

from benchmarks.postgres import Postgres
from coinche.game.seats import Seat
from coinche.records.fairness import verify
from coinche.records.record import read_record
from tests.databases import PostgresDatabase
from tests.faults.crashing import match_rows, matches_in_play, records_of, rows_due, stored_version
from tests.forking import ForkedServer
from tests.serving import BOTS, Server, at_once, error_of, new_key, play, receive, wait_until


class Anywhere(Server):
    """A balancer that sends each request to a node at random."""

    def __init__(self, nodes):
        self.nodes, self.draw = nodes, random.Random(7)

    @property
    def http(self):
        return self.draw.choice(self.nodes).http

    def connect(self, table_id, **options):
        return self.draw.choice(self.nodes).connect(table_id, **options)


@contextmanager
def started_together(count, folders, url):
    nodes = [ForkedServer(folders.mktemp("node"), database=PostgresDatabase(url)) for _ in range(count)]
    with ExitStack() as stack, ThreadPoolExecutor(count) as pool:
        yield list(pool.map(stack.enter_context, nodes))


@pytest.fixture(scope="module")
def own_postgres():
    """A test here restarts PostgreSQL, which would disturb any other server that used it."""
    with Postgres() as running:
        yield running


@pytest.fixture(scope="module")
def nodes(own_postgres, tmp_path_factory):
    """Four nodes that start together on an empty database, so that they race to create its tables."""
    with started_together(4, tmp_path_factory, own_postgres.create()) as running:
        yield running


def at(node, client):
    return replace(client, server=node)


def events(nodes, table):
    rows = nodes[0].database.query(f"SELECT body FROM events WHERE log_id = '{table.id}' ORDER BY version")
    return [json.loads(body) for (body,) in rows]


def test_four_players_on_four_nodes_play_one_match(nodes):
    host, people = Anywhere(nodes).seat_four(rules={"target": 300})
    with ExitStack() as stack:
        sockets = [
            stack.enter_context(at(node, person).socket()) for node, person in zip(nodes, people.values(), strict=True)
        ]
        seen = [[receive(socket)["version"]] for socket in sockets]
        last = play(people, lambda view: view["winner"])
        for socket, versions, person in zip(sockets, seen, people.values(), strict=True):
            final = receive(socket, lambda view: versions.append(view["version"]) or view["winner"])  # noqa: B023
            assert final == person.view()
            assert versions == list(range(versions[0], last["version"] + 1))
    verify(read_record(host.request("GET", "/record").content))
    assert match_rows(nodes[0].database, host.id) == rows_due(records_of(host)) != []


def test_each_bots_turn_and_each_clock_fires_once_though_every_node_watches(nodes):
    host = nodes[0].open_table(bots=BOTS, rules={"target": 200}, clock=0.3)
    south = host.join("S")
    with ExitStack() as stack:
        sockets = [stack.enter_context(at(node, host).socket()) for node in nodes]
        endings = [receive(socket, lambda view: view["winner"]) for socket in sockets]
    assert all(ending == endings[0] for ending in endings)
    match, log = read_record(south.request("GET", "/record").content).replay(), events(nodes, host)
    acted = [(event["seat"], event["action"]) for event in log if event["type"] == "acted"]
    assert acted == [move for deal in match.deals for move in deal.actions]
    assert [event["active"] for event in log if event["type"] == "stand_in"] == [True]
    assert match_rows(nodes[0].database, host.id) == rows_due(records_of(host)) != []


def test_conflicting_actions_at_two_nodes_get_one_order(nodes, size):
    for _ in range(size(10, 50)):
        host, people = Anywhere(nodes).seat_four()
        first, second, _, fourth = (people[seat] for seat in Seat(host.view()["turn"]).round)
        version, key = host.view()["version"], new_key()
        twice = at_once([partial(at(node, first).act, "80H", version, key) for node in nodes])
        assert [answer.json()["version"] for answer in twice] == [version + 1] * 4
        rivals = {"90S": at(nodes[0], second), "coinche": at(nodes[1], fourth), "100D": at(nodes[2], second)}
        answers = at_once([partial(person.act, action, version + 1) for action, person in rivals.items()])
        (winner,) = (action for action, answer in zip(rivals, answers, strict=True) if answer.status_code == 200)
        assert [error_of(answer) for answer in answers if answer.status_code != 200] == [(409, "stale")] * 2
        assert [event["action"] for event in events(nodes, host) if event["type"] == "acted"] == ["80H", winner]


def test_lost_notices_only_delay_the_pushes(own_postgres, tmp_path_factory):
    database = PostgresDatabase(own_postgres.create())
    # The nodes will call this function, which does nothing, in place of PostgreSQL's own.
    database.query("CREATE FUNCTION public.pg_notify(text, text) RETURNS void LANGUAGE sql AS ''")
    database.query(f"ALTER DATABASE {database.url.split('/')[-1]} SET search_path = public, pg_catalog")
    with (
        started_together(2, tmp_path_factory, database.url) as deaf,
        psycopg.connect(database.url, autocommit=True) as ear,
    ):
        ear.execute("LISTEN coinche")
        host, people = deaf[0].seat_four()
        with at(deaf[1], people["S"]).socket() as socket, at(deaf[1], people["E"]).follow() as follower:
            receive(socket)
            people[host.view()["turn"]].act("80H")
            assert receive(socket)["contract"]["bid"] == "80H"
            assert follower.view_when(lambda view: view["contract"]) == people["E"].view()
            while turn := (view := host.view())["turn"]:
                people[turn].act(people[turn].view()["legal"][0])
            # A page may have seen a version that the node which it asks has not yet heard of.
            assert len(at(deaf[1], host).page(f"/sheet?version={view['version']}", method="GET").json()) == 1
        with matches_in_play(Anywhere(deaf).open_table, database) as matches:
            matches.wait_for_an_action()
        # Notices arrive in order, so any that a node had sent would come before this one.
        database.query("NOTIFY coinche, 'last'")
        assert [notice.payload for notice in ear.notifies(timeout=20, stop_after=1)] == ["last"]


def wait_for_reports(database, table):
    """Waits until each node with a visitor at the table has once more reported who is there."""
    latest = f"SELECT id, alive_until FROM nodes JOIN visitors ON node = id WHERE name LIKE '{table.id}:%'"
    before = set(database.query(latest))
    wait_until(lambda: before.isdisjoint(database.query(latest)), every=0.1)


def test_a_dead_nodes_bots_go_on_and_its_player_is_away_until_they_reconnect(nodes):
    dying, other, third, _ = nodes
    host, people = dying.seat_four()
    with at(other, host).socket() as onlooker, at(other, people["N"]).socket(), people["S"].socket() as socket:
        receive(socket)
        # Both nodes have the table, and neither may take the other's player for absent.
        named = f"SELECT 1 FROM visitors WHERE name LIKE '{host.id}:_%' AND connected"
        wait_until(lambda: len(dying.database.query(named)) == len(["South", "North", "the host"]))
        # A node reads the others' reports after making its own, so by its third it has acted on them twice.
        for _ in range(3):
            wait_for_reports(dying.database, host)
        assert [event for event in events(nodes, host) if event["type"] == "presence"] == []
        bots = dying.open_table(bots={"S": "club", **BOTS}, pace="fast", rules={"target": 100_000})
        dying.kill()
        version = stored_version(dying.database, bots.id)
        wait_until(lambda: stored_version(dying.database, bots.id) > version + 2)
        assert not receive(onlooker, lambda view: view["seats"]["S"]["away_since"])["seats"]["N"]["away_since"]
        with at(third, people["S"]).socket():
            receive(onlooker, lambda view: not view["seats"]["S"]["away_since"])
    dying.start()


def test_nothing_is_lost_as_nodes_are_killed_and_postgres_restarts(nodes, own_postgres, size, seed):
    rng, database = random.Random(seed), nodes[0].database
    with matches_in_play(Anywhere(nodes).open_table, database) as matches:
        for kill in range(size(6, 40)):
            node = rng.choice(nodes)
            if kill % 4 == 3:
                matches.kill_as_a_match_ends(node, rng)
            else:
                matches.kill_at_random(node, rng)
            if kill % 8 == 4:
                own_postgres.stop()
                living = next(each for each in nodes if each is not node)
                assert error_of(living.http.get("/api/health")) == (503, "unavailable")
                own_postgres.start()
            node.start()
            matches.repeat_last_actions()
    assert matches.kills_in_mid_deal > 0 and match_rows(database, matches.short.view["id"])
    listening = "SELECT count(*) FROM pg_stat_activity WHERE query = 'LISTEN coinche'"
    wait_until(lambda: database.query(listening) == [(4,)])
