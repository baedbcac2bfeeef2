"""Requests and pushes that are repeated, delayed and reordered."""

import random

from coinche.game.seats import Seat
from tests.serving import at_once, error_of, must_act, new_key, plain_choice, receive


def test_old_requests_in_any_order_change_nothing(server, size, seed):
    rng, sent, moves = random.Random(seed), [], []
    host, people = server.seat_four(rules={"target": size(250, 1000)})
    with people["S"].socket() as socket:
        seen = [receive(socket)]
        while not host.view()["winner"]:
            turn = host.view()["turn"]
            views = (people[seat].view() for seat in ([turn] if turn else rng.sample("SENW", 4)))
            view = next(filter(must_act, views))
            seat, request = view["seat"], (plain_choice(view), view["version"], new_key())
            sent.append((seat, request))
            moves += [f"{seat}:{request[0]}"] if turn else []
            batch = [sent[-1], sent[-1], rng.choice(sent)]
            rng.shuffle(batch)
            answers = at_once([lambda who=who, body=body: people[who].act(*body) for who, body in batch])
            assert [answer.status_code for answer in answers] == [200] * 3
            seen += [answer.json() for answer in answers if answer.json()["seat"] == "S"]
            # This is a request that was held up for so long that its sender gave up and acted under another key.
            late_seat, (action, version, _) = rng.choice(sent)
            assert people[late_seat].act(action, version).status_code == 409
        final = people["S"].view()
        while (pushed := receive(socket)) != final:
            seen.append(pushed)
    deals = host.request("GET", "/record").json()["deals"]
    assert " ".join(deal["actions"] for deal in deals).split() == moves

    # Answers and pushes of the same version are equal, so a client need only keep the view with the highest.
    seen, by_version = [*seen, pushed], {}
    rng.shuffle(seen)
    assert all(by_version.setdefault(view["version"], view) == view for view in seen)
    assert len(by_version) < len(seen) and by_version[max(by_version)] == final


def test_a_bid_and_a_coinche_at_once_get_one_order_and_the_loser_is_told(server, size):
    for _ in range(size(8, 50)):
        host, people = server.seat_four()
        first, second, _, fourth = (people[seat] for seat in Seat(host.view()["turn"]).round)
        version = first.act("80H").json()["version"]
        rivals = {"90S": second, "coinche": fourth}
        answers = at_once([lambda a=action, p=person, v=version: p.act(a, v) for action, person in rivals.items()])
        (winner,) = (action for action, answer in zip(rivals, answers, strict=True) if answer.status_code == 200)
        assert [error_of(answer) for answer in answers if answer.status_code != 200] == [(409, "stale")]
        assert [call["action"] for call in host.view()["calls"]] == ["80H", winner]


def test_a_rush_for_one_chair_seats_one_person(server):
    guest, keys = server.open_table().spectator(), [new_key() for _ in range(4)] * 2
    answers = at_once([lambda key=key: guest.request("POST", "/seats/S", {"name": "Ana", "key": key}) for key in keys])
    assert sorted(answer.status_code for answer in answers) == [200] * 2 + [409] * 6
    assert len({answer.json()["token"] for answer in answers if answer.status_code == 200}) == 1
