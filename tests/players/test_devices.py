"""Second devices, recovery links and signing out."""

from tests.forking import ForkedServer
from tests.players.browsing import Browser, abandon
from tests.scoring import Scorer
from tests.serving import close_code, limits, new_key, receive, wait_until

BOTS = dict.fromkeys("ENW", "beginner")


def ended_match(browser):
    host = browser.server.open_table(bots=BOTS)
    browser.sit(host, "S")
    abandon(host)
    return host.id


def may_write(sheet, token):
    headers = {"Authorization": f"Bearer {token}"}
    return sheet.server.http.post(f"/page/sheets/{sheet.id}/heading", json={}, headers=headers).status_code == 200


def test_a_code_works_for_one_device_which_may_repeat_it(server):
    first, rivals = Browser(server).become(), [Browser(server).become("Rival") for _ in range(2)]
    replaced, code = first.ask("/code")["code"], first.ask("/code")["code"]
    assert rivals[0].use(replaced).status_code == 404 and first.use(code).status_code == 200
    typed = f"{code[:5]} - {code[5:]}".lower()
    assert [rival.use(typed).status_code for rival in (*rivals, *rivals)] == [200, 404, 200, 404]
    assert rivals[0].get() == first.get() != rivals[1].get()


def test_a_code_expires(server):
    first = Browser(server).become()
    code = first.ask("/code")["code"]
    server.database.query(
        f"UPDATE device_links SET created_at = created_at - 301 WHERE player_id = '{first.get()['id']}'"
    )
    assert Browser(server).become().use(code).json()["reason"] == "no_such_code"


def test_a_device_of_a_player_with_others_leaves_them_everything(server):
    mother, child, host = Browser(server), Browser(server).become("Child"), server.open_table()
    played, tablet = ended_match(mother), Browser(server).join(mother)
    seat = tablet.sit(host, "S")
    link = {"kind": "code", "secret": child.ask("/code")["code"]}
    assert tablet.ask("/link/look", link)["merges"] is False
    assert tablet.ask("/link", link)["name"] == "Child" and tablet.matches() == []
    assert [match["table"] for match in mother.matches()] == [played]
    assert seat.request("GET").status_code == 401 and mother.at(host).view()["seat"] == "S"


def test_two_players_at_one_table_become_one_and_neither_seat_is_lost(server):
    phone, laptop, host = Browser(server), Browser(server), server.open_table()
    seats = phone.sit(host, "S"), laptop.sit(host, "N")
    laptop.join(phone)
    assert [seat.view()["seat"] for seat in (*seats, laptop.at(host))] == ["S", "N", "S"]


def test_signing_a_device_out_ends_every_secret_that_it_was_given(server):
    lost, host, sheet, ticket = Browser(server), server.open_table(), Scorer.open(server), new_key()
    seat, left = lost.sit(host, "S"), lost.sit(server.open_table(bots=BOTS), "S")
    left.page("/leave", {"ticket": ticket})
    lost.take_in(host, sheets={sheet.id: sheet.token})
    kept = Browser(server).join(lost)
    tokens, kept_seat = [each.ask(f"/sheets/{sheet.id}") for each in (lost, kept)], kept.at(host)
    clients, codes = [seat, host, lost.at(host, "host_token")], [lost.ask("/code"), seat.page("/transfer").json()]
    Browser(server).become().sign_out(lost)
    assert may_write(sheet, tokens[0]) and lost.get()
    with seat.socket() as socket:
        receive(socket)
        kept.sign_out(lost)
        assert close_code(socket) == 4401
    assert lost.get() is None and [client.request("GET").status_code for client in clients] == [401] * 3
    assert [may_write(sheet, token) for token in tokens] == [False, True]
    assert lost.become().use(codes[0]["code"]).status_code == 404
    assert lost.request("POST", "/page/codes/look", codes[1]).status_code == 404
    assert left.spectator().page("/reclaim", {"ticket": ticket, "key": new_key()}).status_code == 404
    assert kept_seat.view()["seat"] == "S" and kept.at(host, "host_token").view()["host"]


def test_a_sheet_is_written_on_only_by_those_who_proved_its_token(server):
    sheet, other_sheet, writer, reader = Scorer.open(server), Scorer.open(server), Browser(server), Browser(server)
    assert reader.become().take_in(sheets={sheet.id: other_sheet.token, "0" * 24: sheet.token}) == []
    assert writer.become().take_in(sheets={sheet.id: sheet.token}) == [sheet.id]
    token = writer.ask(f"/sheets/{sheet.id}")
    assert may_write(sheet, token) and not may_write(other_sheet, token) and reader.ask(f"/sheets/{sheet.id}") is None
    assert [*writer.get("/places")["sheets"]] == [sheet.id]
    writer.ask(f"/sheets/{sheet.id}/forget")
    assert writer.get("/places")["sheets"] == {}


def test_on_each_database_players_merge_recover_and_sign_out_through_a_crash(database, tmp_path):
    with ForkedServer(tmp_path, database=database, env=limits(devices_per_player=2)) as server:
        phone, laptop, host, sheet = Browser(server), Browser(server), server.open_table(), Scorer.open(server)
        played = [ended_match(laptop), ended_match(phone)]
        laptop.ask("/profile", {"face": "owl"})
        laptop.take_in(sheets={sheet.id: sheet.token})
        seat, laptops_link = laptop.sit(host, "E"), laptop.ask("/recovery", {"key": new_key()})
        laptop.join(phone)
        assert [match["table"] for match in phone.matches()] == played[::-1] and phone.get()["face"] == "owl"
        assert phone.get("/places") == laptop.get("/places") and [*phone.get("/places")["sheets"]] == [sheet.id]
        assert phone.at(host).view()["seat"] == seat.view()["seat"] == "E"

        new, keys = Browser(server).become(None), [new_key(), new_key()]
        assert new.use(phone.ask("/code")["code"]).json()["reason"] == "too_many_devices"
        old, link, again = (phone.ask("/recovery", {"key": key}) for key in (*keys, keys[1]))
        assert link == again and not phone.get()["at_risk"]
        assert [new.use(each, "recovery").status_code for each in (laptops_link, old, link, link)] == [
            404,
            404,
            200,
            200,
        ]
        assert phone.get() is None and new.get() == laptop.get() and len(new.matches()) == 2

        # The device is signed out, but the server dies before it can tell the table.
        with database.full_for("events"):
            (device,) = (each["id"] for each in new.get("/devices")["devices"] if not each["here"])
            assert new.request("POST", f"/page/me/devices/{device}/sign-out").status_code == 503
            server.kill()
        database.query("UPDATE handovers SET created_at = created_at - 10")
        server.start()
        wait_until(lambda: not database.query("SELECT 1 FROM handovers"))
        assert seat.request("GET").status_code == 401 and new.at(host).view()["seat"] == "E"
