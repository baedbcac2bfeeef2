"""Tables written straight into a server's database, so that a test can choose the cards."""

import time

from coinche import Rules
from coinche.access import codes, tokens
from coinche.game.seats import SEATS, Seat
from coinche.live import journal
from coinche.store.database import writing
from coinche.tables import events
from coinche.tables.deals import BotReason
from coinche.tables.sitters import Bot, Person
from coinche.tables.state import Settings
from tests.databases import engine_of, write_whole
from tests.serving import Client

NAMES = {"S": "Ana", "E": "Bruno", "N": "Chloé", "W": "Dara"}
HANDS = {
    "S": "JH 9H AH KH QH AS 10S 7C",
    "E": "10H 8H KS QS JS 7D 8D AC",
    "N": "7H 9S 8S AD 10D KD 8C 9C",
    "W": "7S QD JD 9D 10C KC QC JC",
}
FIVES = {
    "S": "JH 9H AS 10S 7C",
    "E": "10H 8H KS QS AC",
    "N": "7H 9S 8S AD 10D",
    "W": "7S QD JD 9D 10C",
    "stock": "AH KH QH JS 7D 8D KD 8C 9C KC QC JC",
}
"""A deal of Belote. If South takes, the whole hands are `HANDS`."""
STANDARD = Rules()
CLASSIC_BELOTE = Rules.preset("belote")
FOUR_PASSES = "S:pass E:pass N:pass W:pass"
LITIGE = (
    f"{FOUR_PASSES} S:takeS S:AS E:JS N:9S W:7S E:8H N:7H W:QC S:KH S:JH E:10H N:8S W:10C N:10D W:JD S:9H E:8D "
    "N:8C W:KC S:7C E:AC E:QS N:9C W:JC S:10S S:QH E:KS N:KD W:9D E:7D N:AD W:QD S:AH"
)
"""With `FIVES`, each side counts 91."""
SOUTH_TAKES = "S:80H E:pass N:pass W:pass"


class Laid:
    """A table, and a client for each person at it: `table["S"]`. South is the host, and West deals."""

    def __init__(self, server, actions="", hands=HANDS, rules=STANDARD, names=NAMES, started=True, more=(), **settings):
        """With no `hands`, the deal is a fair one. Once the match has started, bots fill the seats without a name."""
        now, secrets = time.time(), {seat: tokens.new_token() for seat in names}
        self.id, self.code = tokens.new_id(), codes.new_code(codes.TABLE_CODE_LENGTH)
        self.people = {seat: Client(server, self.id, token) for seat, token in secrets.items()}
        self.spectator = Client(server, self.id)
        opening = [
            events.Opened(
                at=now,
                id=self.id,
                rules=rules,
                settings=Settings(**{"pace": "instant", "start": "host", **settings}),
                code=self.code,
                code_expires=now + 3600,
                host_token=tokens.digest(tokens.new_token()),
                secret="5e" * 32,
            )
        ]
        for seat in SEATS:
            if seat in names:
                token = tokens.digest(secrets[seat])
                person = Person(tokens.new_id(), names[seat], token, token, host=seat == "S")
                opening.append(events.Seated(at=now, seat=seat, sitter=person))
            elif started:
                opening.append(events.Seated(at=now, seat=seat, sitter=Bot("club")))
        if started:
            opening.append(events.Started(at=now))
        if started and hands:
            stock, hands = hands.get("stock", ""), {seat: hands[seat] for seat in SEATS}
            opening.append(
                events.Dealt(at=now, dealer="W", hands=hands, stock=stock, shuffled=True, next_secret="c0" * 32)
            )
        self._appends, self._table = [], None
        self._append(opening)
        for word in actions.split():
            self._act(word, now)
        for event in more:
            self._append([event])
        with writing(engine_of(server.database.url)) as connection:
            write_whole(connection, self._appends)

    def __getitem__(self, seat):
        return self.people[seat]

    def _append(self, happenings):
        states, append = journal.prepare(self._table, happenings, time.time())
        self._appends.append(append)
        self._table = states[-1]

    def _act(self, word, now, reason=None):
        """`SEAT:ACTION`; an action alone, by whoever is on turn; or `...`, which plays the deal out.

        `take` is a take in the turned suit. After a `*`, the word's actions are a bot's.
        """
        if word.startswith("*"):
            word, reason = word[1:], BotReason("sampled_bid", {})
        if word == "take":
            word += self._table.deal.turned.suit
        if word == "...":
            while (seat := self._table.turn) is not None:
                self._act(next(action for action in self._table.legal(seat) if action != "declare"), now, reason)
            return
        seat, _, action = word.rpartition(":")
        seat = Seat(seat) if seat else self._table.turn
        self._append([events.Acted(at=now, seat=seat, action=action, reason=reason)])

    def do(self, actions):
        """Plays `SEAT:ACTION` words over HTTP."""
        for word in actions.split():
            seat, action = word.split(":")
            answer = self[seat].act(action)
            assert answer.status_code == 200, answer.text
