"""Whoever shares a deal sees how their friends did on it."""

from dataclasses import replace

from tests.browser.laying import SOUTH_TAKES, Laid
from tests.forking import ForkedServer
from tests.serving import Client, new_key, new_player, plain_choice, play

NOTHING = {"yours": False, "unfinished": None, "original": None, "friends": []}


def test_the_sharer_sees_each_friends_first_attempt_and_a_friend_sees_them_after_playing(database, tmp_path):
    with ForkedServer(tmp_path, database=database) as server:
        ana, bruno, chloe, dara, eve = (new_player(server, name) for name in ("Ana", "<b>", "Chloé", "Dara", "Eve"))
        table = Laid(server, f"{SOUTH_TAKES} ...")
        sharing = f"/page/reviews/{table.id}-1/deals/1/share"
        link, again, other = (ana.request("POST", sharing, {"seat": seat}).json()["id"] for seat in "SSE")
        assert link == again != other

        def sit(player):
            opened = player.request("POST", f"/page/shares/{link}/play", {"level": "beginner", "pace": "instant"})
            host = Client(server, **opened.json())
            return replace(host, **host.request("POST", "/seats/S", {"key": new_key(), "player": player.token}).json())

        def finish(south, choose=plain_choice):
            return play({"S": south}, lambda view: view["phase"] == "over", choose)["result"]

        def seen_by(player):
            return player.request("GET", f"/page/shares/{link}/results").json()

        def friends(player):
            return [(each["name"], each["you"], each["result"]) for each in seen_by(player)["friends"]]

        original = table.spectator.view()["result"]
        assert seen_by(ana) == NOTHING | {"yours": True, "original": original}
        first = finish(sit(bruno))
        assert finish(sit(bruno), lambda view: "capotS" if "capotS" in view["legal"] else plain_choice(view)) != first
        waiting, _ = sit(chloe), sit(ana)
        assert sit(dara).page("/abandon", {"match": 1}).status_code == 200
        assert seen_by(eve) == server.http.get(f"/page/shares/{link}/results").json() == NOTHING
        assert seen_by(chloe) == NOTHING | {"unfinished": waiting.id}
        assert friends(ana) == [("<b>", False, first), ("Chloé", False, None), ("Dara", False, None)]
        assert friends(dara)[0] == ("Dara", True, None)
        hers = finish(waiting)
        assert friends(chloe)[:2] == [("Chloé", True, hers), ("<b>", False, first)]
        listed = ana.request("GET", "/page/shares").json()
        assert [(each["id"], each["friends"]) for each in listed] == [(other, 0), (link, 3)]
        assert listed[0]["original"] == original and bruno.request("GET", "/page/shares").json() == []
        database.query(f"UPDATE players SET banned_at = 1 WHERE id = '{bruno.id}'")
        assert [name for name, *_ in friends(ana)] == ["Chloé", "Dara"]
