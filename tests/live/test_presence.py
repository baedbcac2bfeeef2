from coinche.live.presence import Attendance
from coinche.tables.commands import seating
from tests.tables.bench import Bench


def attend():
    bench = Bench("S")
    return bench, Attendance(0, absence=60), bench.table.people["S"].id


def test_a_restart_or_a_request_counts_for_the_length_of_an_absence():
    bench, attendance, person = attend()
    assert attendance.departures(bench.table) == {"S": 60}
    attendance.requested(person, 50)
    assert attendance.departures(bench.table) == {"S": 110}


def test_someone_is_here_until_a_moment_after_their_last_tab_closes():
    bench, attendance, person = attend()
    attendance.connected(person)
    attendance.connected(person)
    attendance.disconnected(person, 100)
    assert attendance.departures(bench.table) == {}
    attendance.disconnected(person, 200)
    assert attendance.departures(bench.table) == {"S": 204}


def test_a_return_is_not_forgotten_while_it_is_being_stored():
    bench, attendance, person = attend()
    bench.leave("S")
    attendance.requested(person, 500)
    assert attendance.departures(bench.table) == {}
    bench.do("S", seating.come_back)
    assert attendance.departures(bench.table) == {"S": 560}
