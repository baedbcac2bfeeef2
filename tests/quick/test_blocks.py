from tests.quick.waiters import Waiter, four_at_a_table, merge, ok, seated
from tests.serving import Client, error_of, new_key, new_player

TICKET = {"ticket": "a ticket of 16 letters"}


def block(player, table, seat, version=None):
    version = version or Client(player.server, table).view()["version"]
    return player.request("POST", f"/page/me/company/{table}/block", {"seat": seat, "version": version})


def blocked_by(player):
    return ok(player.request("GET", "/page/me/blocks"))


def test_two_who_met_in_the_queue_never_do_again_until_the_block_is_undone(site):
    table, players = four_at_a_table(site)
    ana, bob, *others = players
    seat = bob.at(table).view()["seat"]
    ok(bob.at(table).request("DELETE", f"/seats/{seat}"))
    for player in (ana, *others):
        ok(player.at(table).page("/leave", TICKET))
    ok(block(ana, table, seat))
    (made,) = blocked_by(ana)
    company = ana.request("GET", f"/page/me/company/{table}")
    assert {"seat": seat, "name": "B", "block": made["id"]} in ok(company) and bob.id not in f"{company.text}{made}"
    assert blocked_by(bob) == []
    assert not any(each["block"] for each in ok(bob.request("GET", f"/page/me/company/{table}")))

    waiters = [Waiter(site, player=player).enter() for player in players]
    assert [waiter.table() for waiter in waiters * 2] == [None] * 8
    ok(bob.request("DELETE", f"/page/me/blocks/{made['id']}"))
    assert blocked_by(ana) == [made]
    ok(ana.request("DELETE", f"/page/me/blocks/{made['id']}"))
    assert len(set(seated(waiters))) == 1


def test_neither_can_see_or_join_the_others_public_table_or_invitation(site):
    ana, bob = new_player(site, "Ana"), new_player(site, "Bob")
    met = site.open_table(bots={"N": "beginner", "W": "beginner"})
    met.join("S", player=ana.token)
    leaver = met.join("E", player=bob.token)
    assert error_of(block(new_player(site), met.id, "E")) == (409, "illegal")
    assert error_of(block(ana, met.id, "E", version=1)) == (409, "stale")
    ok(block(ana, met.id, "E"))
    ok(leaver.page("/leave", TICKET))
    assert error_of(met.spectator().page("/reclaim", {**TICKET, "key": new_key()})) == (403, "forbidden")

    for first, second in ((ana, bob), (bob, ana)):
        host = site.open_table()
        host.join("S", player=first.token)
        ok(host.page("/settings", {"listed": True}))
        assert (is_listed(host, first), is_listed(host, second)) == (True, False)
        refused = host.spectator().request("POST", "/seats/E", {"key": new_key(), "player": second.token})
        assert error_of(refused) == (403, "forbidden") and "block" not in refused.text
        ok(host.page("/settings", {"listed": False}))
        code = Waiter(site, player=first).enter(invites=True).report()["code"]
        assert error_of(Waiter(site, player=second).post("accept", code=code)) == (404, "not_found")


def test_a_merge_keeps_blocks_of_others_and_leaves_none_of_oneself(site):
    table, (ana, bob, eve, _) = four_at_a_table(site)
    for other in (bob, eve):
        ok(block(ana, table, other.at(table).view()["seat"]))
    merge(ana, bob)
    assert [each["name"] for each in blocked_by(bob)] == ["C"]
    assert len(ok(bob.request("GET", "/page/me/data"))["blocks"]) == 1


def is_listed(host, player):
    headers = {"Coinche-Page": "1", "Cookie": f"coinche_player_1={player.token}"}
    return host.id in [table["id"] for table in ok(host.server.http.get("/page/tables", headers=headers))]
