"""A player's history and figures, and whose actions count towards them."""

import asyncio
from functools import partial

from coinche import Deal, Rules
from coinche.access.tokens import new_id
from coinche.game.seats import Seat
from coinche.progress import figures, history, noting
from coinche.store.queries.progress import Noted
from coinche.tables.commands import playing, seating
from coinche.tables.events import Acted, StandIn
from coinche.tables.formats import Lesson
from tests.progress.matches import ANA, keep, noted, seat, table_of, with_store
from tests.tables.bench import ABSENCE, HOST, Bench

BEA = "b" * 24
DEALS = "SELECT deal, places FROM own_deals ORDER BY deal"


def figures_of(database, player=ANA, game="coinche"):
    return with_store(database, partial(figures.of_player, player_id=player, game=game))


def places_of(bench, place="S"):
    return " ".join(str(n) for n, move in enumerate(bench.table.deal.actions) if move.seat == place)


def scripted(calls, **rules):
    """Ana is South and Bea North. The calls begin at South's first turn, and the deal is then played out."""
    bench = seat(seat(Bench("EW", [], {"target": 1, **rules}, id=new_id()), "S", ANA), "N", BEA, "Bea")
    while bench.table.turn != "S":
        bench.act(bench.table.turn, "pass")
    for call in calls.split():
        turn = bench.table.turn
        takes = [each for each in bench.table.legal(turn) if each.startswith("take")]
        bench.act(turn, takes[0] if call == "take" else call)
    return bench.finish_match()


def test_contracts_coinches_and_partners_are_counted_for_each_game(database):
    benches = [
        scripted("80H pass pass pass"),
        scripted("80H pass 90H pass pass pass"),
        scripted("capotS"),
        scripted("80H 160S pass pass coinche pass pass"),
        scripted("take", game="belote"),
        scripted("pass pass pass pass take", game="belote"),
        table_of().finish_match(),
    ]
    noted(database, *benches, known=(ANA, BEA))
    database.query(f"UPDATE players SET name = 'Béatrice' WHERE id = '{BEA}'")
    made = [int(bench.table.deal.result.made) for bench in benches]
    won = [int(bench.table.standing.winner == "NS") for bench in benches]
    bea, belote = figures_of(database, BEA), figures_of(database, game="belote")
    assert bea["contracts"] == [{"rung": "90", "tried": 1, "won": made[1]}] and bea["coinches"]["tried"] == 0
    assert belote["contracts"] == [
        {"rung": "first", "tried": 1, "won": made[4]},
        {"rung": "second", "tried": 1, "won": made[5]},
    ]
    ana = figures_of(database)
    assert ana["contracts"][-1] == {"rung": "capot", "tried": 1, "won": made[2]}
    assert ana["coinches"] == {"tried": 1, "won": 1 - made[3]}
    assert ana["partners"] == [
        {"name": "Béatrice", "bot": None, "tried": 4, "won": sum(won[:4])},
        {"name": None, "bot": "beginner", "tried": 1, "won": won[6]},
    ]


def test_what_a_stand_in_plays_is_not_the_players(sqlite):
    bench = table_of().play(lambda table: table.deal.play and len(table.deal.play.tricks) == 2)
    before = places_of(bench)
    bench.commit([StandIn(at=bench.now, seat=Seat.S, active=True)])
    noted(sqlite, bench.finish_match())
    assert sqlite.query(DEALS)[-1][1] == before != places_of(bench)


def test_deals_from_before_they_sat_down_are_not_theirs(sqlite):
    bench = Bench("SN", rules={"deals": 3}, host="N").finish_deal().play(lambda table: table.phase == "play")
    joined_in = bench.table.deal_number
    bench.do(HOST, seating.free, Seat.S)
    noted(sqlite, seat(bench, "S", ANA, key="a newcomer's own key").finish_match())
    assert [deal for deal, _ in sqlite.query(DEALS)] == [*range(joined_in + 1, bench.table.deal_number + 1)] != []


def test_a_match_claimed_later_counts_through_a_swap_and_a_return_to_the_seat(sqlite):
    bench = Bench("E", rules={"deals": 2}, host="E", start="host")
    bench.do(HOST, seating.swap, Seat.E, Seat.S)
    bench.do(HOST, seating.start, ABSENCE)
    bench.finish_deal().do("S", seating.leave, "a ticket")
    bench.do(HOST, seating.reclaim, "a ticket", "another key")
    noted(sqlite, bench.finish_match())
    assert sqlite.query(DEALS) == []
    sqlite.query(
        f"INSERT INTO played (log_id, number, seat, player_id, ended_at) VALUES ('{'0' * 24}', 1, 'S', '{ANA}', 1)"
    )
    with_store(sqlite, noting.note_ended_matches)
    assert len(deals := sqlite.query(DEALS)) == bench.table.deal_number and deals[-1][1] == places_of(bench)


def test_two_nodes_note_a_match_once_and_pass_over_what_cannot_count(database):
    sound, damaged, erased = (table_of(player).finish_match() for player in (ANA, ANA, BEA))
    lesson = table_of(format=Lesson(Deal.new(Rules(target=1), seed=1))).play(lambda table: table.phase == "over")
    keep(database, sound, damaged, erased, lesson, known=[ANA])
    database.query(f"UPDATE archive SET body = 'torn' WHERE log_id = '{damaged.table.id}'")
    with_store(database, lambda store: asyncio.gather(*(noting.note_ended_matches(store) for _ in range(2))))
    assert database.query("SELECT log_id FROM own_deals") == [(sound.table.id,)] * sound.table.deal_number
    assert database.query("SELECT log_id FROM played WHERE noted_at IS NULL") == []
    listed = with_store(database, partial(history.page, player_id=ANA, after=None))["matches"]
    assert {line["table"] for line in listed} == {sound.table.id, damaged.table.id}


def test_the_history_pages_through_matches_that_ended_together(database, monkeypatch):
    monkeypatch.setattr(history, "PAGE", 2)
    benches = [table_of(place="E").finish_match(), table_of(game="belote").finish_match(), table_of(), table_of()]
    for bench in benches[2:]:
        bench.now = 5000
        bench.do(HOST, playing.abandon, 1, ABSENCE)
    benches[0].now = 5000
    benches[0].commit([Acted(at=5000, seat=Seat.E, action="ready")])
    benches[0].do(HOST, playing.abandon, 2, ABSENCE)
    keep(database, *benches, table_of(BEA).finish_match(), known=[ANA])
    first = benches[0].table.id
    columns = "log_id, number, seat, player_id, outcome, game, length, bots, change"
    database.query(f"DELETE FROM rating_changes WHERE log_id = '{first}'")
    database.query(
        f"INSERT INTO rating_changes ({columns}) VALUES ('{first}', 1, 'E', '{ANA}', 'forfeited', '', 1, '', -7)"
    )

    async def pages(store):
        found = [await history.page(store, ANA, None)]
        while found[-1]["more"]:
            last = found[-1]["matches"][-1]
            found.append(await history.page(store, ANA, (last["table"], last["match"])))
        return [line for page in found for line in page["matches"]]

    lines = with_store(database, pages)
    by_key = {(line["table"], line["match"]): line for line in lines}
    assert len(lines) == 5 and by_key.keys() == {(first, 2), *((bench.table.id, 1) for bench in benches)}
    assert [line["winner"] for line in lines[:3]] == [None] * 3 and by_key[benches[1].table.id, 1]["game"] == "belote"
    line = by_key[first, 1]
    assert (line["seat"], line["rating_change"], line["forfeited"]) == ("E", -7, True)
    assert (line["names"]["E"], line["names"]["W"]) == ({"name": "Ana", "bot": None}, {"name": None, "bot": "beginner"})


def test_a_match_that_was_left_is_in_the_history_as_forfeited(database):
    cleo = "c" * 24
    bench = seat(seat(Bench("", "EW", {"deals": 2}, id=new_id()), "S", ANA), "N", BEA, "Bea")
    while bench.table.deal_number < 2:
        bench.step()
    bench.do("S", seating.leave)
    bench.do(HOST, seating.free, Seat.S)
    seat(bench, "S", cleo, "Cleo", key="the newcomer's own key").finish_match()
    noted(database, bench, known=(ANA, BEA, cleo))
    database.query(f"UPDATE players SET name = 'Ana' WHERE id = '{ANA}'")
    anas, beas = (with_store(database, partial(history.page, player_id=who, after=None)) for who in (ANA, BEA))
    (anas,), (beas,) = anas["matches"], beas["matches"]
    assert (anas["seat"], anas["forfeited"], beas["forfeited"]) == ("S", True, False)
    assert beas["names"]["S"]["name"] == "Cleo"
    assert with_store(database, lambda store: figures.of_player(store, ANA, "coinche"))["partners"] == []


def test_whoever_left_in_the_first_deal_is_not_given_their_successors_deals(sqlite):
    bench = seat(seat(Bench("", "EW", {"deals": 2}, id=new_id()), "S", ANA), "N", None)
    bench.do("S", seating.leave)
    bench.do(HOST, seating.free, Seat.S)
    noted(sqlite, seat(bench, "S", None, "A guest", key="the newcomer's own key").finish_match())
    assert sqlite.query("SELECT player_id FROM played") == [(ANA,)] and sqlite.query(DEALS) == []


def test_a_trend_is_claimed_only_beyond_the_noise():
    def losses(points):
        blank = Noted(*[None] * len(Noted._fields))
        return figures.losses_in("attack", [blank._replace(ended_at=n, attack=each) for n, each in enumerate(points)])

    noisy = [0, 100] * 10
    assert losses([50] * 10 + [None] * 30 + [0] * 10)["trend"] == "too_soon"
    assert losses([*noisy, *(0.8 * each for each in noisy)])["trend"] == "steady"
    assert losses([*noisy, *[5] * 20])["trend"] == "better" and losses([*[5] * 20, *noisy])["trend"] == "worse"
    assert losses([10] * 5 + [None] + [20] * 6)["spells"] == [
        {"until": 4, "deals": 5, "lost": 10},
        {"until": 11, "deals": 6, "lost": 20},
    ]
    assert [spell["deals"] for spell in losses([1] * 1000)["spells"]] == [100] * 10
