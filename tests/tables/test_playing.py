import pytest

from coinche.game.proof import commit_to
from coinche.game.seats import Seat
from coinche.tables.callers import identify
from coinche.tables.commands import playing, seating
from coinche.tables.errors import BadToken, Forbidden, NotNow
from coinche.tables.events.talking import KEPT_CHAT
from tests.tables.bench import HOST, SPECTATOR, Bench, key_of


def test_a_rematch_waits_for_everyone_and_keeps_the_seats():
    bench = Bench("SN", rules={"target": 1, "shuffle": "never"})
    token = seating.joined_token(bench.table, Seat.N, key_of("N"))
    with pytest.raises(NotNow):
        bench.do("S", playing.ask_rematch, 1, None)
    bench.finish_match().do("S", playing.ask_rematch, 1, "mine")
    bench.do("S", playing.ask_rematch, 1, "mine")
    with pytest.raises(NotNow, match="already"):
        bench.do("S", playing.ask_rematch, 1, "my other device's")
    assert bench.view()["phase"] == "over"
    bench.do("N", playing.ask_rematch, 1, None)
    view = bench.view(identify(bench.table, token))
    assert (view["seat"], view["match"], view["deal"], view["result"], view["winner"]) == ("N", 2, 1, None, None)
    assert view["totals"] == {"NS": 0, "EW": 0}
    assert (bench.table.current.proof.entropy, bench.table.current.proof.shuffled) == ({"S": "mine"}, True)


def test_a_late_request_for_a_rematch_does_not_ask_for_another():
    bench = Bench("S", rules={"target": 1}).finish_match()
    bench.do("S", playing.ask_rematch, 1, None)
    bench.finish_match().do("S", playing.ask_rematch, 1, None)
    assert (bench.table.match, bench.table.phase) == (2, "over")


def test_someone_who_has_gone_home_does_not_block_a_rematch():
    bench = Bench("SN", rules={"target": 1}).finish_match()
    bench.do("S", playing.ask_rematch, 1, None)
    bench.leave("N")
    assert bench.table.match == 2


def test_each_deal_is_dealt_from_the_secret_promised_and_the_values_sent_since():
    bench = Bench("S", bots="EW")
    promised = bench.view()["commitment"]
    bench.join("N", entropy="first")
    proof = bench.table.current.proof
    assert (commit_to(proof.secret), proof.entropy) == (promised, {"N": "first"})
    promised = bench.finish_deal().view()["commitment"]
    bench.act("S", "ready", entropy="second")
    bench.act("N", "ready")
    proof = bench.table.current.proof
    assert (commit_to(proof.secret), proof.entropy) == (promised, {"S": "second"})


def test_a_value_sent_on_joining_in_mid_deal_outlives_a_plain_ready():
    bench = Bench()
    bench.do(HOST, seating.free, Seat.E)
    bench.join("E", entropy="mine")
    bench.play(lambda table: table.current.number == 2)
    assert bench.table.current.proof.entropy == {"E": "mine"}


def test_only_those_seated_chat_and_only_the_last_lines_are_kept():
    bench = Bench()
    for who, refusal in ((SPECTATOR, BadToken), (HOST, Forbidden)):
        with pytest.raises(refusal):
            bench.do(who, playing.say, "Hello", None)
    for n in range(KEPT_CHAT + 5):
        bench.do("E", playing.say, str(n), None)
    assert [line.text for line in bench.view()["page"]["chat"]] == [str(n) for n in range(5, KEPT_CHAT + 5)]


def test_a_quiet_table_chats_only_between_deals():
    bench = Bench(quiet=True)
    with pytest.raises(Forbidden, match="silenced"):
        bench.do("E", playing.say, None, "hello")
    bench.finish_deal().do("E", playing.say, None, "well_played")
    assert bench.view()["page"]["chat"][0].phrase == "well_played"


def test_only_the_host_changes_the_settings():
    bench = Bench("SE")
    with pytest.raises(Forbidden):
        bench.do("E", playing.configure, {"pace": "fast"}, None)
    bench.do("S", playing.configure, {"pace": "fast"}, "club")
    view = bench.view()
    assert (view["settings"]["pace"], [view["seats"][seat]["bot"] for seat in "ENW"]) == (
        "fast",
        [None, "club", "club"],
    )
