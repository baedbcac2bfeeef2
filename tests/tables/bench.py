"""A table with no store and no event loop, whose time is whatever the test says."""

from coinche.access.tokens import digest
from coinche.bots import create
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.live import journal
from coinche.tables import timing
from coinche.tables.callers import Caller
from coinche.tables.commands import playing, seating
from coinche.tables.deals import BotReason
from coinche.tables.events import Acted, Opened, Presence, Seated
from coinche.tables.formats import FullMatch
from coinche.tables.sitters import Bot
from coinche.tables.state import Settings
from coinche.tables.views.table import public_view, table_view
from tests.serving import plain_choice

ABSENCE = 60
HOST = Caller(host=True)
SPECTATOR = Caller()


def key_of(seat):
    return f"the key of seat {seat}"


class Bench:
    def __init__(self, people="SENW", bots=None, rules=None, host="S", format=None, id="0" * 24, **settings):
        """Bots take the other seats, unless `bots` says which. `host` is the seat that the host takes."""
        self.now, self.appends, self.table = 1000.0, [], None
        opened = Opened(
            at=self.now,
            id=id,
            rules=Rules.preset(**rules or {}),
            settings=Settings(**settings),
            code=id[-6:],
            code_expires=self.now + 1000,
            host_token=digest("host"),
            secret="5e" * 32,
            format=format or FullMatch(),
        )
        bots = [seat for seat in "SENW" if seat not in people] if bots is None else bots
        self.commit([opened, *(Seated(at=self.now, seat=seat, sitter=Bot("beginner")) for seat in bots)])
        for seat in people:
            self.join(seat, HOST if seat == host else SPECTATOR)

    def commit(self, events):
        if events:
            states, append = journal.prepare(self.table, events, self.now)
            self.table = states[-1]
            self.appends.append(append)

    def caller(self, who):
        return who if isinstance(who, Caller) else Caller(Seat(who), self.table.people[who].host)

    def do(self, who, command, *arguments, **named):
        self.commit(command(self.table, self.caller(who), self.now, *arguments, **named))

    def join(self, seat, who=SPECTATOR, key=None, entropy=None, agreement=None):
        self.do(who, seating.join, Seat(seat), f"Player {seat}", key or key_of(seat), entropy, agreement)

    def act(self, seat, action, version=None, entropy=None):
        self.do(seat, playing.act, action, self.table.version if version is None else version, entropy)

    def leave(self, *seats):
        self.commit([Presence(at=self.now, seat=seat, present=False) for seat in seats])

    def view(self, who=SPECTATOR):
        return table_view(self.table, self.caller(who), public_view(self.table, ABSENCE))

    @property
    def wait(self):
        """Seconds until the table does something by itself."""
        deadline = timing.deadline(self.table)
        return None if deadline is None else round(deadline - self.now, 6)

    def tick(self):
        """Move on to the deadline, and do what is then due."""
        self.now = max(self.now, timing.deadline(self.table))
        if bot := timing.bot_on_turn(self.table):
            decision = create(bot[1]).decide(self.table.view_of(bot[0]))
            reason = BotReason(decision.reason.code, decision.reason.params)
            self.commit([Acted(at=self.now, seat=bot[0], action=str(decision.action), reason=reason)])
        else:
            self.commit(timing.time_up(self.table, self.now))

    def step(self):
        """One action, by a person if one is waited for."""
        table = self.table
        for seat in table.people_playing:
            if table.legal(seat) and table.turn in (None, seat):
                return self.act(seat, plain_choice(self.view(seat)))
        return self.tick()

    def play(self, until):
        for _ in range(5000):
            if until(self.table):
                return self
            self.step()
        raise AssertionError("it never happened")

    def finish_deal(self):
        return self.play(lambda table: table.turn).play(lambda table: not table.turn)

    def finish_match(self):
        return self.play(lambda table: table.standing.winner)
