"""Who wins, loses or is spared by each way in which a match can go. South is the host, and the target is 10,000."""

from dataclasses import replace

import pytest

from coinche.game.seats import Seat
from coinche.live import journal
from coinche.tables.commands import devices, hints, playing, seating, take_backs
from coinche.tables.events import Adopted, Erased, Merged, StandIn
from coinche.tables.formats import Lesson, QuickMatch
from tests.tables.bench import ABSENCE, HOST, SPECTATOR, Bench, key_of

TARGET = 10_000


@pytest.fixture(autouse=True)
def quick_substitutes(monkeypatch):
    monkeypatch.setattr("coinche.tables.timing.DEFAULT_LEVEL", "beginner")


class Story(Bench):
    """Each person is the player named after their seat, unless `players` says otherwise."""

    def __init__(self, people, players=None, rules=None, **options):
        self.players = players or {}
        super().__init__(people, rules=rules or {"target": TARGET}, hints=True, **options)

    def join(self, seat, who=SPECTATOR):
        player = self.players.get(seat, seat)
        device = player and devices.Device(seat, player, None, "secret")
        self.do(who, seating.join, Seat(seat), None, key_of(seat), None, device=device)

    def tell(self, steps):
        """Each step is a method's name and its arguments. Returns every outcome that was stored, by seat."""
        for name, *arguments in map(str.split, steps.split(",")):
            self.now += 1
            getattr(self, name)(*arguments)
        rows = [row for append in self.appends for row in append.decided]
        assert len({(row.number, row.seat) for row in rows}) == len(rows), "a match was judged twice"
        return " ".join(f"{row.seat}:{row.outcome}" for row in sorted(rows, key=lambda row: (row.number, row.seat)))

    def score(self, ns, ew):
        """As if five deals had led to these totals."""
        standing = self.table.standing._replace(NS=int(ns), EW=int(ew), played=5)
        self.table = replace(self.table, standing=standing, current=replace(self.table.current, number=6))

    def win(self, team):
        self.score(*((TARGET, 0) if team == "NS" else (0, TARGET)))
        self.finish_match()

    def deals(self, count):
        for _ in range(int(count)):
            self.finish_deal()
        self.play(lambda table: table.turn)

    def hint(self, seat):
        self.play(lambda table: table.turn == seat).do(seat, hints.note_hint, self.table.version)

    def undo(self, seat):
        self.play(lambda table: take_backs.withdrawable(table, Seat(seat)) is not None)
        self.do(seat, take_backs.take_back, self.table.version)

    def level(self, level):
        self.do(HOST, playing.configure, {}, level)

    def remove(self, seat):
        self.do(HOST, seating.free, Seat(seat))
        self.do(HOST, seating.seat_bot, Seat(seat), "beginner", ABSENCE)

    def quit(self, seat):
        self.do(seat, seating.leave, f"ticket {seat}")

    def reclaim(self, seat):
        self.do(SPECTATOR, seating.reclaim, f"ticket {seat}", "a new key")

    def adopt(self, seat):
        self.commit([Adopted(at=self.now, seat=seat, player=seat)])

    def replaced(self, seat):
        self.commit([StandIn(at=self.now, seat=seat, active=True)])

    def back(self, *seats):
        for seat in seats:
            self.do(seat, seating.come_back)

    def pause(self, seconds):
        self.now += int(seconds)

    def end(self, seat):
        self.do(HOST if seat == "host" else seat, playing.abandon, self.table.match, ABSENCE)

    def rematch(self, *seats):
        for seat in seats:
            self.do(seat, playing.ask_rematch, self.table.match, None)

    def at_the_last_trick(self):
        self.play(lambda table: table.deal.play and len(table.view_of(Seat.S).hand) == 1)


ALONE = {
    "win NS": "won",
    "win EW": "lost",
    "hint S, win NS": "helped",
    "score 0 4000, undo S, win EW": "helped",
    "score 0 5000, hint S, win EW": "lost",
    "score 5000 0, undo S, win EW": "lost",
    "score 0 5000, hint S, win NS": "helped",
    "level club, win NS": "changed",
    "level beginner, win NS": "won",
    "score 0 5000, level club, win EW": "lost",
    "score 0 5000, remove E, win NS": "changed",
    "score 0 4000, end S": "unfinished",
    "score 5000 0, end S": "unfinished",
    "score 0 5000, end S": "forfeited",
    "score 0 5000, leave S, end host": "forfeited",
    "score 0 5000, quit S, reclaim S, win NS": "forfeited",
    "hint S, score 0 5000, end S": "helped",
    "score 0 5000, leave S, pause 99999, back S, win NS": "won",
    "replaced S, deals 2, back S, win NS": "stood_in",
    "replaced S, deals 2, back S, win EW": "lost",
    "hint S, win NS, rematch S, win NS": "helped S:won",
}


@pytest.mark.parametrize(("steps", "outcome"), ALONE.items())
def test_alone_with_bots(steps, outcome):
    assert Story("S").tell(steps) == f"S:{outcome}"


NS_WIN = "E:lost N:won S:won W:lost"
EW_WIN = "E:won N:lost S:lost W:won"
EAST_QUIT = "E:forfeited N:opponent_left S:opponent_left W:partner_left"
EAST_QUIT_BEHIND = "E:forfeited N:won S:won W:partner_left"
FOUR = {
    "win NS": NS_WIN,
    "hint E, win NS": "E:helped N:helped S:helped W:helped",
    "score 100 0, hint E, win NS": NS_WIN,
    "score 100 0, hint E, win EW": "E:helped N:helped S:helped W:helped",
    "quit E, win NS": EAST_QUIT_BEHIND,
    "quit E, win EW": EAST_QUIT,
    "quit E, hint S, win NS": "E:forfeited N:helped S:helped W:helped",
    "quit E, reclaim E, win EW": EW_WIN,
    "quit E, quit W, win NS": EAST_QUIT_BEHIND,
    "leave E, replaced E, deals 1, win EW": EAST_QUIT,
    "score 0 10000, at_the_last_trick, replaced E, finish_match": EW_WIN,
    "score 0 100, end S": "E:won N:partner_left S:forfeited W:won",
    "end host": "E:opponent_left N:partner_left S:forfeited W:opponent_left",
    "score 0 100, leave E, pause 5, end S": "E:won N:partner_left S:forfeited W:won",
    "leave E, pause 60, end S": EAST_QUIT,
    "leave E, leave S N, pause 60, end W": EAST_QUIT,
    "score 100 0, quit E, quit S, quit N, quit W": EAST_QUIT_BEHIND,
    "leave E, replaced E, quit S, leave N W": EAST_QUIT,
    "quit E, leave S N W, back S N W, win NS": EAST_QUIT,
    "leave E, pause 600, leave S N W": "",
    "leave S E N W, pause 99999, back S E N W, win NS": NS_WIN,
    "leave S E N W, pause 99999, back S, end S": "E:excused N:excused S:unfinished W:excused",
    "remove E, win NS": "E:removed N:changed S:changed W:changed",
    "leave E, replaced E, score 0 100, remove E, win EW": "E:removed N:lost S:lost W:won",
    "score 0 100, remove E, win NS": "E:removed N:changed S:changed W:changed",
    "win NS, leave E, rematch S N W, replaced E, deals 1, back E, win NS": f"{NS_WIN} E:excused N:won S:won W:lost",
}


@pytest.mark.parametrize(("steps", "outcomes"), FOUR.items())
def test_among_four_people(steps, outcomes):
    assert Story("SENW").tell(steps) == outcomes


def test_a_guest_gets_no_row_but_is_company():
    assert Story("SE", {"E": None}).tell("quit S, win NS") == "S:forfeited"
    assert Story("SN", {"N": None}).tell("quit N, win EW") == "S:partner_left"


def test_an_erased_player_is_forgotten_even_after_leaving():
    story = Story("SE")
    person = story.table.people["E"].id
    story.tell("quit E")
    story.commit([Erased(at=story.now, people=(person,), notices=(), leavers=(), host=False)])
    assert story.tell("win NS") == "S:won"


@pytest.mark.parametrize(("steps", "outcome"), {"adopt S, win NS": "S:won", "score 0 0, adopt S, win NS": ""}.items())
def test_a_seat_that_is_adopted_counts_only_in_the_first_deal(steps, outcome):
    assert Story("S", {"S": None}).tell(steps) == outcome


@pytest.mark.parametrize(("heir", "rated"), [("heir", ["S", "heir"]), ("S", ["S"])])
def test_a_merged_players_match_goes_to_the_heir_but_never_twice(heir, rated):
    story = Story("SE")
    story.commit([Merged(at=story.now, former="E", player=heir)])
    story.tell("win NS")
    assert sorted(row.player_id for row in story.appends[-1].decided) == rated


def test_whoever_sits_down_in_mid_match_has_no_part_in_it():
    story = Story("S")
    story.do(HOST, seating.free, Seat.E)
    assert story.tell("join E, win EW") == "S:changed"


def test_only_matches_of_several_deals_are_rated():
    assert Story("S", format=QuickMatch()).tell("win NS") == "S:won"
    assert Story("S", rules={"deals": 1}).tell("finish_match") == "S:one_deal"
    assert Story("S", format=Lesson(Story("S").table.deal)).tell("finish_deal") == ""


def test_the_row_is_in_the_commit_that_ends_the_match_with_the_terms_that_it_began_on():
    story = Story("S", rules={"target": TARGET, "game": "belote"})
    story.tell("score 0 5000, level club, win EW")
    (row,) = story.appends[-1].decided
    assert story.appends[-1].ended and (row.game, row.length, row.bots.count("beginner")) == ("belote", 10, 3)


def test_a_snapshot_keeps_the_stakes():
    story = Story("SEN")
    story.tell("score 100 0, hint E, quit N, deals 1")
    snapshot = next(append.snapshot for append in reversed(story.appends) if append.snapshot)
    assert journal._TABLE.validate_json(snapshot).stakes == story.table.stakes
    assert story.table.stakes.advantages == {"EW": "helped"}
