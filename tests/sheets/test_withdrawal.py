"""Withdrawing the link that writes on a sheet."""

from tests.players.browsing import Browser
from tests.scoring import Scorer, took
from tests.serving import at_once, new_key


def writes(sheet, token):
    return Scorer(sheet.server, sheet.id, token).post("heading", {}).status_code == 200


def withdraw(sheet, key=None):
    return sheet.post("link", {"key": key or new_key()})


def test_only_the_new_link_writes_on_the_sheet_and_all_its_rematches(server):
    sheets = [Scorer.open(server, rules={"deals": 1})]
    for _ in range(2):
        sheets[-1].add(took("NS", "80", 100))
        sheets.append(Scorer(server, sheets[-1].post("rematch", {}).json()["rematch"], sheets[0].token))
    assert withdraw(Scorer(server, sheets[1].id, "guess")).status_code == 401
    new = withdraw(sheets[1]).json()["token"]
    assert [(writes(sheet, sheet.token), writes(sheet, new)) for sheet in sheets] == [(False, True)] * 3
    last = Scorer(server, sheets[2].id, new)
    last.add(took("NS", "80", 100))
    later = Scorer(server, last.post("rematch", {}).json()["rematch"], new)
    assert writes(later, new) and not writes(later, sheets[0].token)


def test_a_lost_answer_is_given_again_until_the_next_withdrawal(server):
    sheet, key = Scorer.open(server), new_key()
    new = withdraw(sheet, key).json()["token"]
    assert withdraw(sheet, key).json()["token"] == new and withdraw(sheet).status_code == 401
    newer = withdraw(Scorer(server, sheet.id, new)).json()["token"]
    assert withdraw(sheet, key).status_code == 401 and writes(sheet, newer)


def test_of_two_writers_who_withdraw_at_once_one_succeeds(server):
    sheet = Scorer.open(server)
    answers = at_once([lambda: withdraw(sheet)] * 2)
    assert sorted(answer.status_code for answer in answers) == [200, 401]


def test_a_player_who_had_the_old_link_gets_no_token_for_the_new(server):
    sheet, stays, goes = Scorer.open(server), Browser(server).become(), Browser(server).become()
    for browser in (stays, goes):
        browser.take_in(sheets={sheet.id: sheet.token})
    own, others = (browser.ask(f"/sheets/{sheet.id}") for browser in (stays, goes))
    new = withdraw(Scorer(server, sheet.id, own)).json()["token"]
    assert stays.take_in(sheets={sheet.id: new}) == [sheet.id] and goes.take_in(sheets={sheet.id: others}) == []
    assert goes.ask(f"/sheets/{sheet.id}") is None and not writes(sheet, others)
    assert writes(sheet, Browser(server).join(stays).ask(f"/sheets/{sheet.id}"))
