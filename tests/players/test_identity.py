from tests.serving import BOTS, Client, error_of, new_key, new_player


def test_a_repeated_request_makes_one_player(server):
    key = new_key()
    first, again = (server.http.post("/api/players", json={"name": "Odile", "key": key}).json() for _ in range(2))
    assert first == again and set(first) == {"id", "token"}


def test_a_player_reaches_their_seat_with_no_seat_token(server):
    player, host = new_player(server), server.open_table(bots=BOTS)
    host.join("S", player=player.token)
    first, again = (player.request("POST", f"/page/me/seats/{host.id}").json()["token"] for _ in range(2))
    assert first == again and Client(server, host.id, first).view()["seat"] == "S"
    assert error_of(new_player(server).request("POST", f"/page/me/seats/{host.id}")) == (404, "not_found")


def test_a_join_with_an_unknown_player_takes_no_seat(server):
    host = server.open_table()
    answer = host.request("POST", "/seats/S", {"key": new_key(), "player": "nobody"})
    assert error_of(answer) == (401, "unauthorized") and host.view()["seats"]["S"] is None
