"""Playing the numbered deals of a duel. It knows nothing of processes, so any scheduler can call it. Private."""

from __future__ import annotations

import hashlib
import json
import random
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from coinche.arena import entrants
from coinche.arena.duplicate import Pair, Player
from coinche.arena.entrants import BotFailure
from coinche.arena.standings import Outcome, Side
from coinche.game.actions import Call
from coinche.game.agreements import USUAL, Agreement
from coinche.game.deal import Deal
from coinche.game.refusals import IllegalAction, excerpt
from coinche.game.rules import Rules
from coinche.game.seats import SEATS, Seat, Team
from coinche.records.record import DealRecord, Record

Watcher = Callable[[int, int | None], None]
"""Called just before any of a bot's code runs, with its side (0 or 1) and the deal's number (None while loading)."""

_rehearsed: set[Duel] = set()


class Duel(NamedTuple):
    """Two bots and the terms that they play on. This and a deal's number decide that deal's outcome."""

    bots: tuple[str, str]
    rules: Rules
    seed: int = 0
    recorded: bool = False
    cards: tuple[Agreement, Agreement] = (Agreement(), Agreement())
    """Each bot's partner card. Every view holds both."""

    def deal(self, number: int) -> Deal:
        return Deal.new(self.rules, dealer=SEATS[number % 4], seed=f"arena {self.seed} {number}")

    def bot_seed(self, number: int, purpose: str) -> int:
        """A seed that tells nothing of the cards, and is small enough for any generator."""
        digest = hashlib.sha256(f"arena bot {self.seed} {number} {purpose}".encode()).digest()
        return int.from_bytes(digest[:4]) >> 1


def play_deals(duel: Duel, numbers: Iterable[int], watch: Watcher = lambda side, number: None) -> list[Outcome]:
    """Play each deal twice, or raise `BotFailure`. It reseeds the process's global random generators."""
    for side, name in enumerate(duel.bots):
        watch(side, None)
        with _blaming(name, None):
            entrants.load(name)
    outcomes = []
    for number in numbers:
        if duel not in _rehearsed:
            # A bot's first calls import and compile. One untimed playing keeps that out of its processor time.
            _Table(duel, number, Team.NS, watch).play()
            _rehearsed.add(duel)
        tables = [_Table(duel, number, team, watch) for team in Team]
        one, other = (table.play().result for table in tables)
        assert one is not None and other is not None
        first, second = (tables[0].side(side).plus(tables[1].side(side)) for side in (0, 1))
        records = tuple(table.record() for table in tables) if duel.recorded else ()
        outcomes.append(Outcome(Pair(one, other).margin, (first, second), records))
    return outcomes


class _Table:
    """One playing of one deal, by four bots made for it, so that none has seen another's cards."""

    def __init__(self, duel: Duel, number: int, first: Team, watch: Watcher) -> None:
        self.duel, self.number, self.watch = duel, number, watch
        self.teams = (first, first.other)
        self.agreements = USUAL.changed(first, duel.cards[0]).changed(first.other, duel.cards[1])
        self.deal = duel.deal(number)
        self.seconds = [0.0, 0.0]
        self.players: dict[Seat, Player] = {}

    def play(self) -> Deal:
        _seed_global_generators(self.duel.bot_seed(self.number, "globals"))
        for seat in SEATS:
            with self._running(seat) as name:
                self.players[seat] = player = entrants.load(name)(self.duel.bot_seed(self.number, seat))
                if not callable(getattr(player, "choose", None)):
                    raise TypeError(f"the factory returned a {type(player).__name__}, which has no choose(view)")
        while any(self._ask(seat) for seat in self.deal.speakers()):
            pass
        return self.deal

    def side(self, side: int) -> Side:
        team, contract, result = self.teams[side], self.deal.contract, self.deal.result
        assert result is not None
        if contract is None:
            return Side(seconds=self.seconds[side])
        calls = [call for seat, call in self.deal.calls if seat.team is team]
        took, won = contract.takers is team, result.winner is team
        return Side(
            taken=int(took),
            made=int(took and won),
            litiges=int(took and result.verdict == "litige"),
            coinches=calls.count(Call.COINCHE),
            coinches_won=int(contract.coinched and won and not took),
            surcoinches=calls.count(Call.SURCOINCHE),
            surcoinches_won=int(contract.surcoinched and won and took),
            seconds=self.seconds[side],
        )

    def record(self) -> str:
        names = {seat: self.duel.bots[self.teams.index(seat.team)] for seat in SEATS}
        deal = DealRecord.of(self.deal, agreements=self.agreements)
        return json.dumps(Record(self.duel.rules, names, (deal,)).to_json()) + "\n"

    def _ask(self, seat: Seat) -> bool:
        """Play what this seat chooses. Return False if it stays silent off turn."""
        view = self.deal.view(seat).under(self.agreements)
        on_turn = self.deal.turn is seat
        with self._running(seat) as name:
            action = self.players[seat].choose(view)
        if action is None and not on_turn:
            return False
        if action is None:
            raise BotFailure(name, self.number, f"chose nothing on its turn at {seat}")
        try:
            self.deal = self.deal.act(seat, action)
        except IllegalAction as error:
            hint = "" if on_turn else ". Off turn, return None to stay silent"
            raise BotFailure(name, self.number, f"chose “{excerpt(action)}” at {seat}. {error}{hint}") from error
        return True

    @contextmanager
    def _running(self, seat: Seat) -> Iterator[str]:
        side = self.teams.index(seat.team)
        name = self.duel.bots[side]
        self.watch(side, self.number)
        with _blaming(name, self.number):
            start = time.process_time()
            yield name
            self.seconds[side] += time.process_time() - start


@contextmanager
def _blaming(name: str, number: int | None) -> Iterator[None]:
    try:
        yield
    except BaseException as error:  # This includes `sys.exit()`, and a panic in a Rust extension.
        raise BotFailure(name, number, entrants.describe(error)) from error


def _seed_global_generators(seed: int) -> None:
    """Make repeatable the bots that take no seed and just call `random.choice`."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)
