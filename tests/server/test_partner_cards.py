"""A partner card, from the table to its record, its review and a deal played again; and what a call shows."""

import json

import pytest

from tests.serving import BOTS, Client, error_of, new_key, play, play_again

INDIRECT = {"NS": {"signals": "indirect", "raises": "custom"}}


def test_a_repeated_change_does_not_undo_partners_later_one(server):
    _, people = server.seat_four()
    headers = {"Coinche-Key": new_key(), "Authorization": f"Bearer {people['S'].token}"}

    def send():
        return server.http.post(f"/page/tables/{people['S'].id}/agreement", json={"raises": "free"}, headers=headers)

    assert send().json()["page"]["agreements"] == {"NS": {"signals": "direct", "raises": "free"}}
    people["N"].page("/agreement", {"signals": "indirect", "raises": "custom"})
    assert send().json()["page"]["agreements"] == people["E"].view()["page"]["agreements"] == INDIRECT
    assert error_of(people["S"].page("/agreement", {"signals": "loud"})) == (422, "invalid")
    assert error_of(people["S"].spectator().page("/agreement", {"signals": "none"})) == (401, "unauthorized")


def test_a_deals_cards_go_wherever_the_deal_goes(server):
    host = server.open_table(bots=BOTS)
    assert error_of(host.page("/seats/S", {"key": new_key(), "agreement": {"raises": 3}})) == (422, "invalid")
    seated = host.page("/seats/S", {"key": new_key(), "agreement": {"signals": "indirect"}})
    south = Client(server, host.id, seated.json()["token"])
    play({"S": south}, until=lambda view: view["result"])
    south.page("/agreement", {"signals": "none"})
    record = south.request("GET", "/record").json()
    assert record["deals"][0]["agreements"] == INDIRECT
    assert south.page("/sheet", method="GET").json()[0]["open"]["agreements"] == INDIRECT
    upload = server.http.post("/page/records", content=json.dumps(record)).json()["source"]
    for deal in (f"/page/reviews/{source}/deals/1" for source in (f"{host.id}-1", upload)):
        assert server.http.get(deal).json()["agreements"] == INDIRECT
        assert play_again(server, f"{deal}/retry", "E", kept=2).view()["page"]["agreements"] == INDIRECT
    share = server.http.post(f"{deal}/share", json={"seat": "S"}).json()["id"]
    assert play_again(server, f"/page/shares/{share}/play", "S").view()["page"]["agreements"] == INDIRECT


def test_a_call_is_read_under_its_sides_card(server):
    def ask(**more):
        return server.http.post("/page/meaning", json={"calls": ["E:90H", "N:pass", "W:110H"], **more}).json()

    two_aces = {"trumps": [], "aces": 2, "jacks": 0}
    assert ask() == {"code": "raise", "params": {"added": 20}, "holdings": [two_aces]}
    assert ask(agreements={"EW": {"raises": "free"}})["code"] == "raise_free"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"calls": []}, "calls"),
        ({"calls": ["pass"]}, "calls"),
        ({"calls": ["S:pass"] * 4001}, "4000"),
        ({"calls": ["S:85H"]}, "tens"),
        ({"calls": ["S:pass", "N:pass"]}, "turn"),
        ({"calls": ["S:capotH", "E:pass"]}, "auction is over"),
        ({"calls": ["S:pass"], "turned": "JH"}, "turned"),
        ({"calls": ["S:pass"], "rules": {"game": "belote"}}, "turned"),
        ({"calls": ["S:pass"], "rules": {"game": "belote"}, "turned": "1H"}, "turned"),
    ],
)
def test_calls_that_could_not_have_been_made_are_refused(server, body, cause):
    answer = server.http.post("/page/meaning", json=body)
    assert error_of(answer)[0] in (409, 422) and cause in answer.json()["message"]
