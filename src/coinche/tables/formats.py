"""A table's format: where its deals come from, when its match ends, and when its hands open.

Nothing else asks what kind of table it is dealing with, so a new kind is a class here. Formats are stored.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from coinche.game.agreements import USUAL, Agreements
from coinche.game.deal import Deal
from coinche.game.rules import Rules
from coinche.game.scoring import Result
from coinche.game.standing import Standing
from coinche.tables.stored import StoredAgreements, StoredDeal

FormatKind = Literal["match", "retry", "lesson", "daily", "quick"]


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


StoredFormat = Annotated[FullMatch | QuickMatch | Retry | Lesson | Daily, Field(discriminator="kind")]
TELLING_KINDS = tuple(each.kind for each in get_args(get_args(StoredFormat)[0]) if each.tells_of_skill)
