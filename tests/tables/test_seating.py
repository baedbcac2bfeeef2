import pytest

from coinche.access.codes import TRANSFER_CODE_LIFE, read_code
from coinche.game.seats import Seat
from coinche.tables.callers import identify
from coinche.tables.commands import seating, transfers
from coinche.tables.errors import BadToken, Forbidden, NotFound, NotNow
from coinche.tables.sitters import Bot
from tests.tables.bench import ABSENCE, HOST, SPECTATOR, Bench, key_of

CODE, KEY = "CDFHJKMNP", "the other device's key"


def token_of(bench, seat):
    return seating.joined_token(bench.table, Seat(seat), key_of(seat))


def test_a_token_follows_its_person_through_a_swap():
    bench = Bench("SE", start="host")
    token = token_of(bench, "E")
    bench.do(HOST, seating.swap, Seat.E, Seat.N)
    assert identify(bench.table, token).seat == "N"
    assert bench.table.seats["E"] == Bot("beginner")
    bench.join("E")
    assert token_of(bench, "E") == token


def test_a_guest_may_only_move_to_an_empty_chair_and_nobody_swaps_in_play():
    bench = Bench("SE", bots="N", start="host")
    for first, second in ("ES", "EN", "SW"):
        with pytest.raises(Forbidden):
            bench.do("E", seating.swap, Seat(first), Seat(second))
    bench.do("E", seating.swap, Seat.E, Seat.W)
    assert set(bench.table.people) == {"S", "W"}
    with pytest.raises(NotNow):
        Bench().do(HOST, seating.swap, Seat.E, Seat.N)


def test_only_the_first_seat_taken_with_the_hosts_token_is_the_hosts():
    bench = Bench("S", bots="")
    bench.join("E", HOST)
    bench.join("N", "S")
    assert [identify(bench.table, token_of(bench, seat)).host for seat in "SEN"] == [True, False, False]


@pytest.mark.parametrize("go", [lambda bench: bench.leave("S"), lambda bench: bench.do("S", seating.free, Seat.S)])
def test_a_guest_can_start_the_match_once_the_host_has_been_gone_a_while(go):
    bench = Bench("SE", bots="N", start="host")
    go(bench)
    bench.now += ABSENCE - 1
    with pytest.raises(Forbidden):
        bench.do("E", seating.seat_bot, Seat.W, "club", ABSENCE)
    bench.now += 1
    with pytest.raises(BadToken):
        bench.do(SPECTATOR, seating.start, ABSENCE)
    with pytest.raises(Forbidden):
        bench.do("E", seating.free, Seat.N)
    for seat in {Seat.S, Seat.W} - set(bench.table.seats):
        bench.do("E", seating.seat_bot, seat, "club", ABSENCE)
    bench.do("E", seating.start, ABSENCE)
    assert bench.table.phase == "auction"


def test_the_deputy_steps_down_when_the_host_returns():
    bench = Bench(start="host")
    bench.leave("S")
    bench.now += ABSENCE
    bench.do("S", seating.come_back)
    with pytest.raises(Forbidden):
        bench.do("E", seating.start, ABSENCE)


def test_the_match_goes_on_when_the_host_leaves():
    bench = Bench("SE", rules={"target": 1})
    bench.do("S", seating.free, Seat.S)
    assert bench.table.seats["S"] == Bot("beginner")
    assert bench.finish_match().view("E")["winner"]


def test_a_transfer_ends_the_old_tokens_and_works_once():
    bench = Bench()
    old = token_of(bench, "S")
    bench.do("S", transfers.offer_transfer, CODE)
    assert identify(bench.table, old).seat == "S"
    bench.do(SPECTATOR, transfers.take_transfer, CODE, KEY)
    token, host_token = transfers.transferred_tokens(bench.table, CODE, KEY)
    assert (identify(bench.table, token), identify(bench.table, host_token)) == (("S", True), HOST)
    for ended in (old, "host"):
        with pytest.raises(BadToken):
            identify(bench.table, ended)
    assert transfers.take_transfer(bench.table, SPECTATOR, bench.now, CODE, KEY) == []
    with pytest.raises(NotFound):
        bench.do(SPECTATOR, transfers.take_transfer, CODE, "someone else's key")


def test_a_guests_transfer_leaves_the_hosts_token_alone():
    bench = Bench()
    bench.do("E", transfers.offer_transfer, CODE)
    bench.do(SPECTATOR, transfers.take_transfer, CODE, KEY)
    assert transfers.transferred_tokens(bench.table, CODE, KEY)[1] is None
    assert identify(bench.table, "host") == HOST


@pytest.mark.parametrize("ending", ["expired", "replaced", "freed"])
def test_a_transfer_code_ends(ending):
    bench = Bench()
    bench.do("E", transfers.offer_transfer, CODE)
    if ending == "expired":
        bench.now += TRANSFER_CODE_LIFE
    elif ending == "replaced":
        bench.do("E", transfers.offer_transfer, "RTVWX3467")
    else:
        bench.do(HOST, seating.free, Seat.E)
        bench.join("E")
    with pytest.raises(NotFound):
        bench.do(SPECTATOR, transfers.take_transfer, CODE, KEY)


def test_a_code_is_read_as_people_type_it():
    assert read_code(" cd-f ۳۴6\n") == "CDF346"
