"""The score of a deal, from its contract and each side's totals. It needs no cards."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from coinche.game.actions import CAPOT, GENERALE, MIN_BID, TAKE
from coinche.game.cards import LAST_TRICK, TRICK_POINTS
from coinche.game.contract import Contract
from coinche.game.rules import Rules
from coinche.game.seats import TEAMS, Team

BELOTE = 20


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
    """`passed_out`, `made`, `litige`, or why it failed: `short`, `outscored`, `no_trick` or `trick_lost`."""
    needed: int | None = None
    """The count that a numeric bid had to reach."""
    factor: int = 1
    count: tuple[Line, ...] = ()
    """The lines that add up to what each side counted towards the contract."""
    marks: tuple[Line, ...] = ()
    """The lines that add up to `scores`."""
    held: int = 0
    """What the takers would have marked but for a litige. The match keeps it for the winner of a later deal."""
    swept: Team | None = None
    """The side that won every trick."""

    @property
    def made(self) -> bool | None:
        return self.verdict == "made" if self.contract else None

    @property
    def winner(self) -> Team | None:
        if self.contract is None or self.verdict == "litige":
            return None
        return self.contract.takers if self.made else self.contract.takers.other

    @property
    def scores(self) -> dict[Team, int]:
        return total(self.marks)


def needed(rules: Rules, height: int) -> int:
    """The count that makes a numeric bid."""
    extra = rules.extra_two == "always" or (rules.extra_two == "at-80" and height == MIN_BID)
    return height + 2 * extra


def pack(rules: Rules) -> int:
    """What all the card points mark."""
    return 160 if rules.rounding else TRICK_POINTS


def score(rules: Rules, contract: Contract, tallies: Mapping[Team, Tally]) -> Result:
    sums = _Sum(rules, contract, tallies)
    count = _worth_showing(sums.count())
    verdict = sums.verdict(total(count))
    return Result(
        contract=contract,
        verdict=verdict,
        needed=needed(rules, sums.height) if MIN_BID <= sums.height < CAPOT else None,
        factor=sums.factor,
        count=count,
        marks=_worth_showing(sums.marks(verdict)),
        held=total(sums.shared())[contract.takers] if verdict == "litige" else 0,
        swept=next((team for team in TEAMS if tallies[team].swept), None),
    )


def _worth_showing(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(line for line in lines if line.NS or line.EW)


class _Sum:
    def __init__(self, rules: Rules, contract: Contract, tallies: Mapping[Team, Tally]) -> None:
        self.rules, self.contract, self.tallies = rules, contract, tallies
        self.takers, self.height = contract.takers, contract.bid.height
        self.needs_every_trick = self.height >= CAPOT
        self.pack, self.sweep = pack(rules), 250 if rules.rounding else 252
        self.factor = rules.surcoinche_factor if contract.surcoinched else 2 if contract.coinched else 1
        self.announcements = {team: tallies[team].announcements for team in TEAMS}
        self.belotes = {team: tallies[team].belote for team in TEAMS}

    def counted_sweep(self, team: Team) -> bool:
        if not self.tallies[team].swept:
            return False
        if team is self.takers:
            return self.needs_every_trick or self.rules.unbid_capot != "none"
        return self.rules.unbid_capot == "both"

    def count(self) -> Iterator[Line]:
        last = {team: LAST_TRICK * self.tallies[team].last_trick for team in TEAMS}
        yield Line.of("cards", {team: self.tallies[team].trick_points - last[team] for team in TEAMS})
        yield Line.of("last_trick", last)
        yield Line.of("sweep_bonus", {team: self.sweep - TRICK_POINTS for team in TEAMS if self.counted_sweep(team)})
        yield from self.announced()
        if self.rules.belote_counts:
            yield Line.of("belote", self.belotes)

    def announced(self) -> Iterator[Line]:
        """Each side's announcements, which it may lose by winning no trick."""
        lost = [team for team in TEAMS if self.tallies[team.other].swept and self.rules.swept_announcements == "lost"]
        yield Line.of("announcements", {team: self.announcements[team] for team in TEAMS if team not in lost})
        yield Line.of("announcements_forfeited", {team.other: self.announcements[team] for team in lost})

    def verdict(self, count: Mapping[Team, int]) -> str:
        takers, defenders = self.takers, self.takers.other
        if self.needs_every_trick:
            tally = self.tallies[takers]
            return "made" if (tally.alone if self.height == GENERALE else tally.swept) else "trick_lost"
        if self.tallies[defenders].swept:
            return "no_trick"
        if self.height == TAKE:
            if count[takers] == count[defenders] and self.rules.litige != "fails":
                return "litige" if self.rules.litige == "held" else "made"
            return "made" if count[takers] > count[defenders] else "outscored"
        if count[takers] < needed(self.rules, self.height):
            return "short"
        if self.rules.must_outscore and count[takers] <= count[defenders]:
            return "outscored"
        return "made"

    def marks(self, verdict: str) -> Iterator[Line]:
        rules, defenders = self.rules, self.takers.other
        if verdict == "litige":
            yield from (Line.of(line.code, {defenders: total([line])[defenders]}) for line in self.shared())
            yield Line.of("belote", self.belotes)
            return
        winner = self.takers if verdict == "made" else defenders
        outright = verdict != "made" or (self.contract.coinched and rules.coinched_takes_all)
        bid_alone = rules.scoring == "bid" and self.height != TAKE
        play = () if bid_alone else tuple(self.outright(winner) if outright else self.shared())
        yield from play
        yield from self.staked(winner, total(play)[winner])
        if not bid_alone or rules.bid_marks_belote:
            yield from self.belote_marks(winner, outright)

    def shared(self) -> Iterator[Line]:
        if self.height != GENERALE:
            if swept := {team: self.sweep for team in TEAMS if self.counted_sweep(team)}:
                yield Line.of("sweep", swept)
            elif self.rules.rounding:
                lift = 5 if self.rules.round_five == "up" else 4
                yield Line.of("tricks_rounded", {t: (self.tallies[t].trick_points + lift) // 10 * 10 for t in TEAMS})
            else:
                yield Line.of("tricks", {team: self.tallies[team].trick_points for team in TEAMS})
        yield from self.announced()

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

    def staked(self, winner: Team, play: int) -> Iterator[Line]:
        """The stake, and what a coinche adds to it or to the winner's marks for the `play`."""
        stake, doubled, more = self.stake(), self.doubled(), self.factor - 1
        yield Line.of("stake", {winner: stake})
        if doubled == "total":
            yield Line.of("total_doubled", {winner: (play + stake) * more})
        elif doubled == "cards":
            yield Line.of("cards_doubled", {winner: play * more})
        else:
            yield Line.of("stake_doubled", {winner: stake * more})

    def stake(self) -> int:
        if self.needs_every_trick:
            return self.rules.generale_points if self.height == GENERALE else self.rules.capot_points
        return 0 if self.height == TAKE or self.rules.scoring == "points" else self.height

    def doubled(self) -> str:
        """What a coinche multiplies: `bid`, `total` or `cards`."""
        if self.rules.scoring == "bid":
            return "bid"
        if self.needs_every_trick:
            return "total" if self.rules.capot_coinche == "total" else "bid"
        return "total" if self.rules.scoring == "points" else self.rules.coinche_doubles

    def belote_marks(self, winner: Team, outright: bool) -> Iterator[Line]:
        forfeited = self.belotes[winner.other] if outright and self.rules.belote_forfeit else 0
        yield Line.of("belote", {**self.belotes, winner.other: self.belotes[winner.other] - forfeited})
        yield Line.of("belote_forfeited", {winner: forfeited})
        if self.rules.belote_doubled:
            yield Line.of("belote_doubled", {winner: (self.belotes[winner] + forfeited) * (self.factor - 1)})
