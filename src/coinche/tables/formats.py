"""A table's format: where its deals come from, when its match ends, and when its hands open.

Nothing else asks what kind of table it is dealing with, so a new kind is a class here. Formats are stored.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from coinche.access.tokens import digest
from coinche.game.agreements import USUAL, Agreements
from coinche.game.deal import Deal
from coinche.game.rules import Rules
from coinche.game.scoring import Result
from coinche.game.seats import SEATS, TEAMS, Seat
from coinche.game.standing import Standing
from coinche.tables.stored import StoredAgreements, StoredDeal, StoredRules

FormatKind = Literal["match", "retry", "lesson", "daily", "quick", "concours", "duplicate", "offline"]
FILLING_IN = "club"
"""The level that plays for whoever is missing in a concours. With an expert, it would pay to stay away."""
_UNTIL_TOLD = 1e11


@dataclass(frozen=True, slots=True)
class Reservation:
    """Whom a concours keeps a table's seats for."""

    concours: str
    teams: tuple[int, int, int, int]
    """The team of each seat, in the order of `SEATS`."""
    patience: float
    """Seconds for which all of a side's people may be away before it forfeits."""

    def team_in(self, seat: Seat) -> int:
        return self.teams[SEATS.index(seat)]


class Format(ABC):
    """Deals are numbered from 1 within their match."""

    allows_rematch: ClassVar[bool]
    is_fixed: ClassVar[bool] = False
    """Whether it must be played as it was opened: by the same people and bots, under the same terms, with no help."""
    is_rated: ClassVar[bool] = False
    allows_take_backs: ClassVar[bool] = True
    keeps_seats: ClassVar[bool] = True
    """Whether someone who has left their seat to a bot may take it back."""
    seats_strangers: ClassVar[bool] = False
    plays_unwatched: ClassVar[bool] = False
    """Whether four bots play on with nobody looking."""
    substitute_level: ClassVar[str | None] = None
    """The level of any bot that replaces a person, if that must be the same at every table."""
    tells_of_skill: ClassVar[bool] = True
    """Whether it goes into a player's history and figures. It does not if they are guided, or may know the cards."""

    @abstractmethod
    def given_deal(self, number: int) -> Deal | None:
        """This deal's chosen hands, with any actions already made. None if the table shuffles, and proves it fair."""

    @abstractmethod
    def standing_after(self, rules: Rules, standing: Standing, result: Result) -> Standing:
        """The totals, and any winner, once a deal with this result is added."""

    @abstractmethod
    def is_over(self, standing: Standing, deals: int) -> bool:
        """Whether the match ends here, after this many finished deals."""

    @abstractmethod
    def holds_back(self, rules: Rules) -> bool:
        """Whether a finished deal's hands stay hidden until the next deal is over, and its secret until the end."""

    def original(self, number: int) -> Deal | None:
        """The same hands as they were played once before, for the player to compare with."""
        return None

    def first_agreements(self) -> Agreements:
        """The partner cards of sides that have chosen none."""
        return USUAL

    def closed_until(self) -> float:
        """Until this time, others have still to play the same hands, so the table shows nothing to an outsider."""
        return 0

    def bot_seed(self) -> int | None:
        """With a seed, the bots always give the same reply to the same play, however long they must wait to think."""
        return None

    def standing_for_bots(self, standing: Standing) -> Standing:
        """What a bot or a hint is told of the earlier deals."""
        return standing

    def reservation(self) -> Reservation | None:
        return None

    def standing_at_time(self, standing: Standing) -> Standing | None:
        """How the match ends if time has been called. None if it must go on."""
        return standing

    def opened(self) -> StoredFormat | None:
        """The same format once the others have played its hands, if it was waiting to be told so."""
        return None


class Shuffled(Format):
    """Fairly shuffled deals, until a side wins by the rules."""

    is_rated = True

    def given_deal(self, number: int) -> None:
        return None

    def standing_after(self, rules: Rules, standing: Standing, result: Result) -> Standing:
        return standing.after(rules, result)

    def is_over(self, standing: Standing, deals: int) -> bool:
        return standing.winner is not None

    def holds_back(self, rules: Rules) -> bool:
        # An unshuffled pack is the last deal's tricks, so the last deal would give away the next one.
        return rules.shuffle != "always"


@dataclass(frozen=True)
class FullMatch(Shuffled):
    """A match that someone opened, alone or for friends."""

    kind: Literal["match"] = "match"
    allows_rematch = True


@dataclass(frozen=True)
class QuickMatch(Shuffled):
    """A match for people from the queue. Once it is over for one of them, it stays so: they may have another table."""

    kind: Literal["quick"] = "quick"
    allows_rematch = False
    allows_take_backs = False
    keeps_seats = False
    seats_strangers = True


@dataclass(frozen=True)
class PlayedOffline(Shuffled):
    """A match that was played in a browser, and brought here once it had ended. Nobody watched, so it is not rated."""

    kind: Literal["offline"] = "offline"
    allows_rematch = False
    is_fixed = True
    is_rated = False


@dataclass(frozen=True)
class OneDeal(Format):
    """One deal of chosen hands. It is scored, but nobody wins a match by it."""

    deal: StoredDeal
    allows_rematch = False
    tells_of_skill = False

    def given_deal(self, number: int) -> Deal:
        return self.deal

    def standing_after(self, rules: Rules, standing: Standing, result: Result) -> Standing:
        return standing.after(rules, result)._replace(winner=None)

    def is_over(self, standing: Standing, deals: int) -> bool:
        return deals >= 1

    def holds_back(self, rules: Rules) -> bool:
        return False


@dataclass(frozen=True)
class Retry(OneDeal):
    """A finished deal played again, from its start or from a chosen action. A shared deal is one too."""

    first_time: StoredDeal
    kind: Literal["retry"] = "retry"
    agreements: StoredAgreements = USUAL
    opens_at: float = 0
    """When the table that the deal came from opens."""

    def closed_until(self) -> float:
        return self.opens_at

    def original(self, number: int) -> Deal:
        return self.first_time

    def first_agreements(self) -> Agreements:
        return self.agreements


@dataclass(frozen=True)
class Lesson(OneDeal):
    """A newcomer's guided first deal."""

    kind: Literal["lesson"] = "lesson"


@dataclass(frozen=True)
class Daily(Format):
    """The deals of the day. Many tables play them, and their totals are compared, so nobody wins at one table."""

    deals: tuple[StoredDeal, ...]
    seed: int
    opens_at: float
    kind: Literal["daily"] = "daily"
    allows_rematch = False
    allows_take_backs = False
    is_fixed = True

    def given_deal(self, number: int) -> Deal:
        return self.deals[number - 1]

    def standing_after(self, rules: Rules, standing: Standing, result: Result) -> Standing:
        return standing.after(rules, result)._replace(winner=None)

    def is_over(self, standing: Standing, deals: int) -> bool:
        return deals >= len(self.deals)

    def holds_back(self, rules: Rules) -> bool:
        return False

    def closed_until(self) -> float:
        return self.opens_at

    def bot_seed(self) -> int:
        return self.seed

    def standing_for_bots(self, standing: Standing) -> Standing:
        return Standing()


@dataclass(frozen=True)
class InConcours(Format):
    """One table of a concours's round. The concours calls time, and ends the match if its result is settled."""

    reserved: Reservation
    allows_rematch = False
    allows_take_backs = False
    is_fixed = True
    is_rated = False
    plays_unwatched = True
    substitute_level = FILLING_IN

    def reservation(self) -> Reservation:
        return self.reserved


@dataclass(frozen=True)
class ConcoursMatch(InConcours, Shuffled):
    needs_winner: bool = False
    kind: Literal["concours"] = "concours"

    def standing_at_time(self, standing: Standing) -> Standing | None:
        if standing.NS == standing.EW:
            return None if self.needs_winner else standing
        return standing._replace(winner=max(TEAMS, key=standing.totals.__getitem__))


@dataclass(frozen=True)
class Duplicate(InConcours):
    """Every table of the round plays these deals, and they are compared, so nobody wins at one table."""

    rules: StoredRules
    secret: str
    sealed: bool = True
    kind: Literal["duplicate"] = "duplicate"

    def given_deal(self, number: int) -> Deal:
        return duplicate_deal(self.rules, self.secret, number)

    def standing_after(self, rules: Rules, standing: Standing, result: Result) -> Standing:
        # A passed-out deal counts, or the tables would no longer be playing the same ones.
        counted = standing._replace(played=standing.played + (result.contract is None))
        return counted.after(rules, result)._replace(winner=None)

    def is_over(self, standing: Standing, deals: int) -> bool:
        return standing.is_due(self.rules)

    def holds_back(self, rules: Rules) -> bool:
        return False

    def closed_until(self) -> float:
        return _UNTIL_TOLD if self.sealed else 0

    def opened(self) -> Duplicate | None:
        return replace(self, sealed=False) if self.sealed else None

    def bot_seed(self) -> int:
        return int(digest(self.secret, "bots")[:8], 16)

    def standing_for_bots(self, standing: Standing) -> Standing:
        return Standing()


@lru_cache(maxsize=256)
def duplicate_deal(rules: Rules, secret: str, number: int) -> Deal:
    """`docs/concours.md` promises this, so that anyone can check a round."""
    return Deal.new(rules, Seat.W.round[(number - 1) % len(SEATS)], seed=f"{secret}:{number}")


StoredFormat = Annotated[
    FullMatch | QuickMatch | Retry | Lesson | Daily | ConcoursMatch | Duplicate | PlayedOffline,
    Field(discriminator="kind"),
]
TELLING_KINDS = tuple(each.kind for each in get_args(get_args(StoredFormat)[0]) if each.tells_of_skill)
