"""The score of a deal, from its contract and each side's totals. It needs no cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from coinche.game.actions import CAPOT, GENERALE, MIN_BID
from coinche.game.cards import LAST_TRICK, TRICK_POINTS
from coinche.game.contract import Contract
from coinche.game.rules import Rules
from coinche.game.seats import TEAMS, Team

BELOTE = 20
CAPOT_STAKE = 250


class Tally(NamedTuple):
    """What one side took."""

    trick_points: int
    """The points of its tricks, out of 162. They include the 10 for the last trick."""
    swept: bool = False
    """Whether this side won all eight tricks."""
    alone: bool = False
    """Whether the taker won all eight tricks without partner taking one."""
    announcements: int = 0
    belote: int = 0
    last_trick: bool = False
    """Whether this side is known to have won the last trick, so that the working can show those 10 apart."""


class Line(NamedTuple):
    """One line of the working: what it is for, and what each side gets."""

    code: str
    NS: int
    EW: int

    @classmethod
    def of(cls, code: str, points: Mapping[Team, int]) -> Line:
        return cls(code, points.get(Team.NS, 0), points.get(Team.EW, 0))


def total(lines: Iterable[Line]) -> dict[Team, int]:
    lines = tuple(lines)
    return {Team.NS: sum(line.NS for line in lines), Team.EW: sum(line.EW for line in lines)}


@dataclass(frozen=True, slots=True)
class Result:
    """A deal's score with its working. The defaults are a passed-out deal's."""

    contract: Contract | None = None
    verdict: str = "passed_out"
    """`passed_out`, `made`, or why the contract failed: `short`, `outscored`, `no_trick` or `trick_lost`."""
    needed: int | None = None
    """The count that a numeric bid had to reach."""
    factor: int = 1
    count: tuple[Line, ...] = ()
    """The lines that add up to what each side counted towards the contract."""
    marks: tuple[Line, ...] = ()
    """The lines that add up to `scores`."""

    @property
    def made(self) -> bool | None:
        return self.verdict == "made" if self.contract else None

    @property
    def winner(self) -> Team | None:
        if self.contract is None:
            return None
        return self.contract.takers if self.made else self.contract.takers.other

    @property
    def scores(self) -> dict[Team, int]:
        return total(self.marks)


def needed(rules: Rules, height: int) -> int:
    """The count that makes a numeric bid."""
    extra = rules.extra_two == "always" or (rules.extra_two == "at-80" and height == MIN_BID)
    return height + 2 * extra


def score(rules: Rules, contract: Contract, tallies: Mapping[Team, Tally]) -> Result:
    sums = _Sum(rules, contract, tallies)
    count = _worth_showing(sums.count())
    verdict = sums.verdict(total(count))
    return Result(
        contract=contract,
        verdict=verdict,
        needed=needed(rules, sums.height) if sums.numeric else None,
        factor=sums.factor,
        count=count,
        marks=_worth_showing(sums.marks(made=verdict == "made")),
    )


def _worth_showing(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(line for line in lines if line.NS or line.EW)


class _Sum:
    def __init__(self, rules: Rules, contract: Contract, tallies: Mapping[Team, Tally]) -> None:
        self.rules, self.contract, self.tallies = rules, contract, tallies
        self.takers, self.height = contract.takers, contract.bid.height
        self.numeric = self.height < CAPOT
        self.pack, self.sweep = (160, 250) if rules.rounding else (162, 252)
        self.factor = rules.surcoinche_factor if contract.surcoinched else 2 if contract.coinched else 1
        self.announcements = {team: tallies[team].announcements for team in TEAMS}
        self.belotes = {team: tallies[team].belote for team in TEAMS}

    def counted_sweep(self, team: Team) -> bool:
        if not self.tallies[team].swept:
            return False
        if team is self.takers:
            return not self.numeric or self.rules.unbid_capot != "none"
        return self.rules.unbid_capot == "both"

    def count(self) -> Iterator[Line]:
        last = {team: LAST_TRICK * self.tallies[team].last_trick for team in TEAMS}
        yield Line.of("cards", {team: self.tallies[team].trick_points - last[team] for team in TEAMS})
        yield Line.of("last_trick", last)
        yield Line.of("sweep_bonus", {team: self.sweep - TRICK_POINTS for team in TEAMS if self.counted_sweep(team)})
        yield Line.of("announcements", self.announcements)
        yield Line.of("belote", self.belotes)

    def verdict(self, count: Mapping[Team, int]) -> str:
        takers, defenders = self.takers, self.takers.other
        if not self.numeric:
            tally = self.tallies[takers]
            return "made" if (tally.alone if self.height == GENERALE else tally.swept) else "trick_lost"
        if self.tallies[defenders].swept:
            return "no_trick"
        if count[takers] < needed(self.rules, self.height):
            return "short"
        if self.rules.must_outscore and count[takers] <= count[defenders]:
            return "outscored"
        return "made"

    def marks(self, made: bool) -> Iterator[Line]:
        rules = self.rules
        winner = self.takers if made else self.takers.other
        outright = not made or (self.contract.coinched and rules.coinched_takes_all)
        play = () if rules.scoring == "bid" else tuple(self.outright(winner) if outright else self.shared())
        yield from play
        stake = self.stake()
        yield Line.of("stake", {winner: stake})
        if self.doubles_total():
            yield Line.of("total_doubled", {winner: (total(play)[winner] + stake) * (self.factor - 1)})
        else:
            yield Line.of("stake_doubled", {winner: stake * (self.factor - 1)})
        if rules.scoring == "bid":
            return
        if outright and rules.belote_forfeit:
            yield Line.of("belote", {winner: self.belotes[winner]})
            yield Line.of("belote_forfeited", {winner: self.belotes[winner.other]})
        else:
            yield Line.of("belote", self.belotes)

    def shared(self) -> Iterator[Line]:
        if self.height != GENERALE:
            if swept := {team: self.sweep for team in TEAMS if self.counted_sweep(team)}:
                yield Line.of("sweep", swept)
            elif self.rules.rounding:
                yield Line.of("tricks_rounded", {t: (self.tallies[t].trick_points + 5) // 10 * 10 for t in TEAMS})
            else:
                yield Line.of("tricks", {team: self.tallies[team].trick_points for team in TEAMS})
        yield Line.of("announcements", self.announcements)

    def outright(self, winner: Team) -> Iterator[Line]:
        if self.height != GENERALE:
            if self.counted_sweep(winner):
                yield Line.of("sweep", {winner: self.sweep})
            elif self.height == CAPOT and self.rules.failed_capot == 500:
                yield Line.of("failed_capot", {winner: self.sweep})
            else:
                yield Line.of("pack", {winner: self.pack})
        yield Line.of("announcements", {winner: self.announcements[winner]})
        yield Line.of("announcements_forfeited", {winner: self.announcements[winner.other]})

    def stake(self) -> int:
        if self.numeric:
            return 0 if self.rules.scoring == "points" else self.height
        return self.rules.generale_points if self.height == GENERALE else CAPOT_STAKE

    def doubles_total(self) -> bool:
        if self.rules.scoring == "bid":
            return False
        if not self.numeric:
            return self.rules.capot_coinche == "total"
        return self.rules.scoring == "points" or self.rules.coinche_doubles == "total"
