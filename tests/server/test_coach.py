import json

import pytest

from coinche import Rules
from coinche.records.record import read_record
from tests.browser.laying import CLASSIC_BELOTE, FIVES, HANDS, LITIGE, SOUTH_TAKES, Laid
from tests.browser.scenes import EVERYTHING, FIRST_TRICK, READY, REVIEWED, RUNS
from tests.serving import coach_says, error_of, new_key, play, play_again


def over(view):
    return view["phase"] == "over"


@pytest.fixture(scope="module")
def table(server):
    return Laid(server, REVIEWED)


@pytest.fixture(scope="module")
def record(table):
    return table.spectator.request("GET", "/record").json()


def upload(server, content):
    return server.http.post("/page/records", content=content)


def test_a_review_and_its_summary(server, table):
    path = f"/page/reviews/{table.id}-1"
    steps = coach_says(lambda: server.http.post(f"{path}/deals/1/verdicts"))["steps"]
    laid = server.http.get(f"{path}/deals/1").json()
    assert [step["action"] for step in steps] == [move["action"] for move in laid["actions"]]
    assert [sum(map(len, position["hands"].values())) for position in laid["positions"]][4:] == [*range(32, -1, -1)]
    assert steps[-1]["judgement"] is None
    assert steps[-1]["prospect"]["points"] == laid["positions"][-1]["points"]["NS"]
    moment = coach_says(lambda: server.http.post(f"{path}/summary"))["players"]["S"]["costliest"][0]
    assert steps[moment["step"]]["judgement"]["cost"] == moment["cost"] > 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_an_upload_in_any_encoding_and_past_the_usual_body_limit(server, record, encoding):
    unfinished = {"dealer": "S", "hands": HANDS, "actions": "E:pass"}
    text = json.dumps({**record, "deals": [*record["deals"], unfinished], "notes": "é" * 70_000}, ensure_ascii=False)
    source = upload(server, text.encode(encoding)).json()["source"]
    contents = server.http.get(f"/page/reviews/{source}").json()
    assert (contents["players"]["N"], len(contents["results"])) == ("Chloé", 1)
    assert error_of(server.http.get(f"/page/reviews/{source}/deals/2")) == (404, "not_found")


def test_a_bad_upload_is_refused_with_its_cause(server, record):
    deal = record["deals"][0]
    for deals, cause in (([], "no finished deal"), ([{**deal, "actions": "E:80H"}], "Deal 1, action 1")):
        answer = upload(server, json.dumps({**record, "deals": deals}))
        assert error_of(answer) == (422, "invalid") and cause in answer.json()["message"]
    for content in (b"", b"\x89PNG\0\0\1", b"[" * 100_000, b'{"format": "\\ud800"}'):
        assert error_of(upload(server, content)) == (422, "invalid")
    source = upload(server, json.dumps({**record, "players": {"S": "\ud800\n<b>"}})).json()["source"]
    assert server.http.get(f"/page/reviews/{source}").json()["players"]["S"].endswith(" <b>")


def test_addresses_that_lead_nowhere(server, table):
    paths = [f"reviews/{table.id}-{rest}" for rest in ("0", "2", "1/deals/0", "1/deals/-1", "9" * 50)]
    for path in (*paths, f"reviews/{'0' * 32}", "reviews/%00", f"shares/{table.id}", f"shares/{'0' * 32}"):
        assert error_of(server.http.get(f"/page/{path}")) == (404, "not_found")


def test_a_retry_starts_from_any_step_and_is_one_deal(server):
    rules = Rules(**EVERYTHING.options() | {"target": 500})
    table = Laid(server, f"{FIRST_TRICK} ...", hands=RUNS, rules=rules)
    path, original = f"/page/reviews/{table.id}-1/deals/1/retry", table.spectator.view()["result"]
    assert error_of(server.http.post(path, json={"seat": "S", "kept": 39})) == (422, "invalid")
    north = play_again(server, path, "N", kept=7)
    view = north.view()
    assert (view["trick"]["cards"], view["turn"], set(view["hand"])) == (["JH", "7H"], "N", set(RUNS["N"].split()))
    assert (view["page"]["original"], view["page"]["may_take_back"]) == (None, False)
    end = play({"N": north}, over)
    assert (end["page"]["original"], end["winner"], end["legal"]) == (original, None, [])
    assert error_of(north.page("/rematch", {"match": 1})) == error_of(north.act("ready")) == (409, "illegal")
    answer = north.request("GET", "/record")
    assert "proof" not in answer.json()["deals"][0]
    assert read_record(answer.content).replay().totals == end["totals"]
    assert len(server.http.get(f"/page/reviews/{north.id}-1").json()["results"]) == 1


def test_a_deal_of_belote_is_laid_out_tried_again_and_shared(server):
    path = f"/page/reviews/{Laid(server, LITIGE, hands=FIVES, rules=CLASSIC_BELOTE).id}-1/deals/1"
    laid = server.http.get(path).json()
    assert (laid["turned"], [len(position["hands"]["S"]) for position in laid["positions"][3:7]]) == (
        "AH",
        [5, 5, 8, 7],
    )
    link = server.http.post(f"{path}/share", json={"seat": "S"}).json()["id"]
    for south in (
        play_again(server, f"{path}/retry", "S", kept=0),
        play_again(server, f"/page/shares/{link}/play", "S"),
    ):
        assert (set(south.view()["hand"]), south.view()["turned"]) == (set(FIVES["S"].split()), "AH")
        assert set(south.act("takeH").json()["hand"]) == set(HANDS["S"].split())


def test_a_hint_on_a_take_is_the_same_wherever_the_stock_lies(server):
    turned, *unseen = FIVES["stock"].split()
    moved = {**FIVES, "E": " ".join(unseen[:5]), "stock": " ".join([turned, FIVES["E"], *unseen[5:]])}
    tables = [Laid(server, hands=hands, rules=CLASSIC_BELOTE, hints=True) for hands in (FIVES, moved)]
    hints = [coach_says(lambda t=t: t["S"].page("/hint", {"version": t["S"].view()["version"]})) for t in tables]
    assert hints[0] == hints[1] and [each["action"] for each in hints[0]["suggestions"]] == ["takeH", "pass"]


def test_advice_on_one_turned_card_is_not_served_for_another(server):
    question = {"hand": "JH 9H AH 7S 7C", "rules": {"game": "belote"}}
    answers = [
        coach_says(lambda card=card: server.http.post("/page/advice", json=question | {"turned": card}))
        for card in ("7H", "7D")
    ]
    assert [(each["turned"], each["advised"]["action"]) for each in answers] == [("7H", "takeH"), ("7D", "pass")]


def test_a_take_back_is_done_once_and_the_record_says_so(server):
    south = Laid(server, SOUTH_TAKES, names={"S": "Ana"})["S"]
    before, key = south.view(), new_key()
    south.act("JH", key=key)
    body = {"version": south.view_when(lambda view: view["last_trick"])["version"], "key": new_key()}
    assert error_of(south.page("/take-back", {**body, "key": key})) == (422, "invalid")
    assert [south.page("/take-back", body).json()["hand"] for _ in range(2)] == [before["hand"]] * 2
    assert south.act("JH", key=key).json()["hand"] == before["hand"]
    play({"S": south}, lambda view: view["result"])
    answer = south.request("GET", "/record")
    [withdrawal] = answer.json()["deals"][0]["withdrawn"]
    assert (withdrawal["after"], withdrawal["actions"].split()[0], len(withdrawal["actions"].split())) == (4, "S:JH", 4)
    assert read_record(answer.content).replay().totals == south.view()["totals"]


def test_a_hint_is_the_same_wherever_the_other_cards_lie(server):
    swapped = {**HANDS, "E": HANDS["W"], "W": HANDS["E"]}
    tables = [Laid(server, SOUTH_TAKES, hands=hands, hints=True) for hands in (HANDS, swapped)]
    hints = [coach_says(lambda t=t: t["S"].page("/hint", {"version": t["S"].view()["version"]})) for t in tables]
    assert hints[0] == hints[1] and len(hints[0]["suggestions"]) == 3
    assert tables[0]["E"].view()["notices"][-1]["kind"] == "hint"


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ({"hand": "JH 9H JH"}, "JH"),
        ({"hand": "V♥ 9♥ A♥"}, "has 3"),
        ({"hand": HANDS["S"], "rules": {"two_stage": True}}, "6 cards"),
        ({"hand": HANDS["S"], "auction": "90S 80D"}, "higher than"),
        ({"hand": "\ud800"}, "not a card"),
        ({"hand": FIVES["S"], "rules": {"game": "belote"}}, "turned card is missing"),
        ({"hand": FIVES["S"], "rules": {"game": "belote"}, "turned": "\ud800"}, "not a card"),
        ({"hand": FIVES["S"], "rules": {"game": "belote"}, "turned": "AH", "place": 5}, "place"),
    ],
)
def test_a_bad_question_is_refused_with_its_cause(server, question, cause):
    answer = server.http.post(
        "/page/advice", content=json.dumps(question), headers={"Content-Type": "application/json"}
    )
    assert answer.is_client_error and cause in answer.json()["message"]


def test_a_deal_in_play_or_held_back_is_closed_to_the_coach(server):
    def statuses(table, number):
        path = f"/page/reviews/{table.id}-1/deals/{number}"
        answers = [server.http.post(f"{path}/{route}", json={"seat": "S", "kept": 0}) for route in ("retry", "share")]
        return {answer.status_code for answer in (server.http.get(path), *answers)}

    never = Rules(shuffle="never")
    for actions, rules in ((SOUTH_TAKES, Rules()), (REVIEWED, never), (f"{REVIEWED} {READY}", never)):
        table = Laid(server, actions, rules=rules)
        assert statuses(table, 1) == {404}
        assert server.http.post(f"/page/reviews/{table.id}-1/deals/1/verdicts").status_code == 404
    table = Laid(server, f"{REVIEWED} {READY} pass pass pass pass", rules=never)
    assert (statuses(table, 1), statuses(table, 2)) == ({200}, {404})
