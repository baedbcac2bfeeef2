"""Duplicate: its points, its secret, and that nothing shows of a table until the round is over."""

import hashlib
import random
import re
from fractions import Fraction

import pytest

from coinche import Deal, Rules
from coinche.concours import duplicate
from tests.concours.hall import Holder, done, enter_bots, open_concours, refusal, sit
from tests.daily.test_closed_tables import BODY, ROUTES, ask, require_closed
from tests.faults.leaks import CARD
from tests.serving import Client, new_player, play, wait_until

TELLING = re.compile(CARD.pattern + r'|"(scores|result|was|margins|totals|contract|forfeit|secret)":(?!null)')


def test_a_deal_is_worth_its_margin_less_the_mean_of_the_tables_that_played_it():
    margins = {0: [160, 0, 50], 1: [-80, 0], 2: [100, 90]}
    assert duplicate.means(margins) == [60, 30, 50] and duplicate.points(margins) == {0: 70, 1: -170, 2: 100}
    assert [duplicate.shown(Fraction(*each)) for each in ((100, 3), (-6, 2))] == [33.33, -3]


def test_the_luck_of_the_cards_changes_nothing():
    rng = random.Random(1)
    for tables in range(1, 30):
        margins = {table: [rng.randint(-500, 500) for _ in range(rng.randint(1, 12))] for table in range(tables)}
        luck = [rng.randint(-500, 500) for _ in range(12)]
        lucky = {table: [sum(pair) for pair in zip(own, luck, strict=False)] for table, own in margins.items()}
        assert duplicate.points(lucky) == duplicate.points(margins)
        assert sum(duplicate.points(margins).values()) == 0


def told_by_the_concours(server, organiser, player):
    """What every route that reads a concours or a player tells its organiser and one of its other players."""
    for method, route in ROUTES:
        if method == "GET" and re.search("concours|/me\\b|players|history|figures|leaderboard", route):
            values = {"id": player.id if "players" in route else organiser.id, "game": "coinche"}
            path = re.sub(r"\{(\w+)\}", lambda blank, values=values: values.get(blank[1], "1"), route)
            yield (
                route,
                ask(server, method, path, BODY, organiser.token if "/concours/{" in route else None, player.token),
            )


@pytest.mark.parametrize("preset", ["standard", "belote"])
def test_nothing_shows_until_the_round_is_over_and_then_all_can_be_checked(server, preset):
    rules = {"preset": preset, "deals": 2}
    organiser, teams = open_concours(server, 1, rules=rules, rounds=1, online=True, duplicate=True, pace="instant")
    enter_bots(organiser, "beginner", "club", "club", "club", "beginner")
    ana, drawn = new_player(server), done(organiser.draw())["rounds"][0]
    slow = next(table for table in drawn["tables"] if 1 in table["teams"])
    seats = "SN" if slow["teams"][0] == 1 else "EW"
    people = {
        seat: Client(server, slow["id"], done(sit(teams[1], slow, seat, player=player))["token"])
        for seat, player in zip(seats, (ana.token, None), strict=True)
    }
    wait_until(lambda: [each["state"] for each in organiser.hall()["rounds"][0]["tables"]].count("in") == 2, every=0.1)

    other = next(table for table in drawn["tables"] if table is not slow)
    require_closed(server, other["id"], ana)
    assert Client(server, other["id"], teams[1].token).request("GET").status_code == 401
    assert refusal(sit(teams[1], other, "S")) == (403, "other_teams_seat")
    sealed = dict(told_by_the_concours(server, organiser, ana))
    assert [each["id"] for each in sealed.pop("/page/me/places").json()["unfinished"]] == [slow["id"]]
    assert refusal(sealed["/page/concours/{id}/file"]) == (409, "round_sealed")
    assert refusal(sealed["/page/concours/{id}/rounds/{r}/deals/{number}"]) == (409, "round_sealed")
    assert '"finished"' in sealed["/page/concours/{id}/trail"].text
    assert [
        route
        for route, answer in sealed.items()
        if "json" in answer.headers["content-type"] and TELLING.search(answer.text)
    ] == []
    assert {(each["points"], each["wins"]) for each in organiser.view()["standings"]} == {(0, 0)}

    play(people, lambda view: view["phase"] == "over")
    view = wait_until(lambda: (view := organiser.view())["over"] and view, every=0.1)
    secret, tables = view["rounds"][0]["secret"], view["rounds"][0]["tables"]
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == drawn["commitment"] and drawn["secret"] is None
    assert [route for route, answer in sealed.items() if secret in answer.text] == []
    assert sum(bool(TELLING.search(answer.text)) for _, answer in told_by_the_concours(server, organiser, ana)) >= 5
    compared = [done(organiser.holding(None).read(f"/rounds/1/deals/{number}")) for number in (1, 2)]
    margins = []
    for place, table in enumerate(tables):
        visitor = Client(server, table["id"])
        totals, record = visitor.view()["totals"], visitor.request("GET", "/record").json()
        margins.append(totals["NS"] - totals["EW"])
        reviewed = done(server.http.get(f"/page/reviews/{compared[0]['tables'][place]['source']}"))
        assert reviewed["results"] == [deal["tables"][place]["result"] for deal in compared]
        for number, (dealer, deal) in enumerate(zip("WS", record["deals"], strict=True), 1):
            fair = Deal.new(Rules.preset(preset), dealer, seed=f"{secret}:{number}")
            assert deal["hands"] == {seat: " ".join(hand) for seat, hand in fair.hands.items()}
    due = [margin - sum(margins) / 3 for margin in margins]
    assert [table["scores"] for table in tables] == [pytest.approx([each, -each], abs=0.005) for each in due]
    assert [sum(deal["tables"][place]["points"] for deal in compared) for place in range(3)] == pytest.approx(
        due, abs=0.011
    )
    points = {team: score for table in tables for team, score in zip(table["teams"], table["scores"], strict=True)}
    assert {each["team"]: each["points"] for each in view["standings"]} == points
    copy = Holder(server, **done(server.http.post("/page/concours/files", content=organiser.read("/file").content)))
    assert copy.view()["standings"] == view["standings"]


def test_a_passed_out_deal_counts_as_nothing(server):
    organiser, teams = open_concours(server, 2, rules={"deals": 2, "redeal": "same"}, rounds=1, duplicate=True)
    table = done(organiser.draw())["rounds"][0]["tables"][0]
    tokens = {seat: done(sit(teams[table["teams"][seat in "EW"]], table, seat))["token"] for seat in "SENW"}
    people = {seat: Client(server, table["id"], token) for seat, token in tokens.items()}
    assert play(people, lambda view: view["phase"] == "over", lambda view: view["legal"][0])["deal"] == 2
    assert done(organiser.read("/rounds/1/deals/2"))["tables"][0]["result"]["verdict"] == "passed_out"
    assert [(each["points"], each["wins"]) for each in organiser.view()["standings"]] == [(0, 0.5)] * 2


def test_the_organiser_may_give_negative_points_in_duplicate_alone(server):
    (organiser, teams), (plain, _) = (open_concours(server, 2, duplicate=each) for each in (True, False))
    done(organiser.draw()), done(plain.draw())
    assert refusal(teams[1].in_round(1, "/tables/1/sheet")) == (422, "played_online")
    assert done(organiser.put(1, 1, [-40, 40]))["rounds"][0]["tables"][0]["scores"] == [-40, 40]
    done(organiser.in_round(1, "/tables/1/result", result=[25, -25]))
    assert [each["points"] for each in organiser.view()["standings"]] == [25, -25]
    assert refusal(plain.put(1, 1, [-40, 40])) == (422, "negative_score")
