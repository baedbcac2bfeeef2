"""Whatever happens at a table, a patched view equals one made from nothing. There is no server here."""

import json
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from pydantic_core import to_jsonable_python

from coinche.game.refusals import IllegalAction, Refusal
from coinche.game.seats import SEATS
from coinche.live import journal
from coinche.server.wire import ViewWriter, encode
from coinche.tables import timing
from coinche.tables.callers import identify
from coinche.tables.commands import playing, seating, take_backs
from coinche.tables.errors import BadToken
from coinche.tables.formats import QuickMatch
from coinche.tables.views.help import sure_action
from coinche.tables.views.history import History
from coinche.tables.views.table import public_view, table_view
from tests.serving import patched
from tests.tables.bench import ABSENCE, HOST, SPECTATOR, Bench, key_of

TABLES = {
    "four people": {"rules": {"announcements": True, "belote": "both", "belote_forfeit": True}, "start": "host"},
    "alone with bots": {"people": "S", "rules": {"two_stage": True, "all_trumps": True}, "start": "host"},
    "Belote": {
        "people": "SN",
        "rules": {"game": "belote", "shuffle": "optional", "announcements": True},
        "hints": True,
        "clock": 30,
    },
    "strangers": {"format": QuickMatch(), "rules": {"announcements": True}},
}


class Viewer:
    """The far end of one socket."""

    def __init__(self, table, token, form):
        self.token, self.form, self.view = token, form, None
        self.feed = table.writer.feed(table.table, token, form)

    def hear(self, table, whole):
        message, was = json.loads(self.feed.write(table)), self.view
        if was is None or self.form == "views":
            self.view = message
        else:
            self.view = patched(was, message)
            changed = {name: value for name, value in whole.items() if value != was[name]}
            if self.form == "page" and "page" in changed and was["page"].keys() == whole["page"].keys():
                page = {name: value for name, value in changed.pop("page").items() if value != was["page"][name]}
                assert message.pop("page") == page
            if self.form == "page" and was["turn"] and not (whole["turn"] or table.abandoned):
                assert [message.pop("line")] == to_jsonable_python(History(table).scoreboard([table.finished_deal()]))
            assert message == {"version": table.version, "changed": changed}
        assert self.view == whole


class Watched(Bench):
    def __init__(self, rng, **terms):
        self.rng, self.writer, self.met = rng, ViewWriter(ABSENCE), Counter()
        self.viewers, self.tokens = [], [None, "host"]
        super().__init__(**terms)

    def join(self, seat, who=SPECTATOR):
        key = f"{key_of(seat)}, {len(self.tokens)}"
        super().join(seat, who, key)
        self.tokens.append(seating.joined_token(self.table, seat, key))
        for form in ("page", "patches"):
            self.connect(self.tokens[-1], form)

    def connect(self, token, form):
        self.viewers.append(viewer := Viewer(self, token, form))
        self.publish(self.table, [viewer])

    def commit(self, events):
        for table in journal.prepare(self.table, events, self.now)[0] if events else ():
            self.table = table
            # A room that has fallen far behind another node skips versions.
            if self.rng.random() > 0.03:
                self.publish(table, [*self.viewers])

    def publish(self, table, viewers):
        public, wholes = public_view(table, ABSENCE), {}
        for viewer in viewers:
            try:
                caller = identify(table, viewer.token)
            except BadToken:
                with pytest.raises(BadToken):
                    viewer.feed.write(table)
                self.viewers.remove(viewer)
                self.met["a token ends"] += 1
                continue
            if caller not in wholes:
                wholes[caller] = json.loads(encode(table_view(table, caller, public)))
                assert json.loads(self.writer.write(table, viewer.token)) == wholes[caller]
            self.met["a change of seat"] += bool(viewer.view and viewer.view["seat"] != caller.seat)
            viewer.hear(table, wholes[caller])

    def move(self):
        """Someone does something legal. Few calls are bids, or the auction would seldom end."""
        table, rng = self.table, self.rng
        able = [seat for seat in table.people_playing if table.legal(seat)]
        if able := [seat for seat in able if table.turn in (None, seat) or rng.random() < 0.15]:
            legal = table.legal(seat := rng.choice(able))
            self.met["out of turn"] += table.turn not in (None, seat)
            usual = next((action for action in ("pass", "declare") if action in legal), None)
            self.act(seat, usual if usual and rng.random() < 0.7 else rng.choice(legal[:9]))
        elif timing.deadline(table) is not None:
            self.tick()
        elif table.phase == "over":
            self.do(rng.choice([*table.people]), playing.ask_rematch, table.match, None)
        elif empty := [seat for seat in SEATS if seat not in table.seats]:
            self.join(empty[0], HOST)
        elif table.started:
            self.do(rng.choice([*table.people]), seating.come_back)
        else:
            self.do(HOST, seating.start, ABSENCE)

    def upset(self):
        table, rng = self.table, self.rng
        seat, other = rng.choice([*table.people]), rng.choice(SEATS)
        upsets = {
            "reconnection": lambda: self.connect(rng.choice(self.tokens), rng.choice(["page", "patches", "views"])),
            "departure": lambda: len(self.viewers) > 8 and self.viewers.pop(rng.randrange(len(self.viewers))),
            "take-back": lambda: self.do(seat, take_backs.take_back, table.version),
            "absence": lambda: self.leave(seat),
            "chat": lambda: self.do(seat, playing.say, None, "hello"),
            "free chat": lambda: self.do(seat, playing.allow_chat, True),
            "partner card": lambda: self.do(seat, playing.agree, {"signals": rng.choice(["direct", "indirect"])}),
            "hints": lambda: self.do(HOST, playing.configure, {"hints": rng.random() < 0.7}, None),
            "freed seat": lambda: len(table.people) > 1 and self.do(HOST, seating.free, seat),
            "swap": lambda: self.do(HOST, seating.swap, seat, other),
            "abandon": lambda: rng.random() < 0.1 and self.do(HOST, playing.abandon, table.match, ABSENCE),
        }
        name = rng.choice([*upsets]) if table.started else rng.choice(["swap", "reconnection"])
        with suppress(Refusal):
            upsets[name]()
            self.met[name] += 1


def check_choices(bench):
    """The page's reasons are the refusals that the deal itself gives, and no sure action is passed over."""
    table = bench.table
    if table.phase == "play" and (seat := table.turn) in table.people:
        page, refusals = bench.view(seat)["page"], {}
        for card in table.deal.hand_of(seat):
            try:
                table.deal.act(seat, card)
            except IllegalAction as refusal:
                refusals[card] = {"reason": refusal.code, "params": refusal.params}
        assert page["barred"] == refusals
        assert page["sure_action"] == (sure_action(table.deal.view(seat)) if table.full else None)
        bench.met.update(barred=bool(refusals), sure=bool(page["sure_action"]))
        bench.met.update(belote=bool(table.deal.play.belotes), declared=bool(table.deal.play.announcements.declared))


def test_a_patched_view_equals_the_whole_one(seed, size, monkeypatch):
    rng, met = Random(seed), Counter()
    monkeypatch.setattr("coinche.tables.timing.new_secret", lambda: rng.randbytes(32).hex())
    for terms in [*TABLES.values()] * size(1, 20):
        bench = Watched(rng, **terms)
        for token in (None, "host"):
            bench.connect(token, "patches")
        for _ in range(8):
            bench.upset()
        for _ in range(250):
            bench.now += 1
            with suppress(Refusal):
                bench.upset() if rng.random() < 0.3 else bench.move()
            check_choices(bench)
        met += bench.met + Counter(deals=bench.table.serial)
    assert {"reconnection", "take-back", "a change of seat", "a token ends"} <= met.keys()
    assert {"out of turn", "declared", "belote", "barred", "sure"} <= met.keys()
    assert met["deals"] > 2 * len(TABLES)


def test_what_a_table_shares_is_let_go_with_its_last_socket():
    bench = Watched(Random(0))
    assert bench.writer._followed
    bench.viewers.clear()
    assert not bench.writer._followed
