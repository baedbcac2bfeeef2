"""What one seat may know of a deal."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from coinche.game.actions import Action, Move
from coinche.game.agreements import USUAL, Agreements
from coinche.game.announcements import Combination
from coinche.game.auction import Auction
from coinche.game.calling import Calling, begin_calling
from coinche.game.cards import Card
from coinche.game.contract import Contract
from coinche.game.play import Belote
from coinche.game.rules import Rules
from coinche.game.scoring import Result
from coinche.game.seats import Seat, Team
from coinche.game.taking import Taking
from coinche.game.tricks import Trick


class Declaration(NamedTuple):
    """A combination as the table hears it: without its cards."""

    seat: Seat
    kind: str
    points: int


@dataclass(frozen=True, slots=True)
class PublicView:
    """What everyone at the table has seen and heard."""

    rules: Rules
    dealer: Seat
    phase: str
    """`auction`, which is also Belote's take, then `play` or `over`."""
    turn: Seat | None
    calls: tuple[Move, ...]
    contract: Contract | None
    """The contract being played or, during the calls, the bid that stands."""
    actions: tuple[Move, ...]
    """The calls, then the play."""
    tricks: tuple[Trick, ...]
    """The finished tricks."""
    trick: Trick | None
    """The trick under way, which may have no card yet."""
    belotes: tuple[Belote, ...]
    declarations: tuple[Declaration, ...]
    shown: tuple[Combination, ...]
    """The combinations that score, once the first trick is over."""
    result: Result | None
    turned: Card | None
    """The turned card of Belote. Once the trumps are settled, it is known to have gone to the taker."""
    agreements: Agreements = field(default=USUAL, kw_only=True)

    def under(self, agreements: Agreements) -> Self:
        """This view at a table whose sides have shown these partner cards."""
        return self if agreements == self.agreements else replace(self, agreements=agreements)

    def calling(self) -> Calling:
        calling = begin_calling(self.rules, self.dealer, self.turned)
        for move in self.calls:
            calling = calling.act(*move)
        return calling

    def auction(self) -> Auction:
        """The calls of a deal of Coinche."""
        auction = self.calling()
        assert isinstance(auction, Auction)
        return auction

    def taking(self) -> Taking:
        """The calls of a deal of Belote."""
        taking = self.calling()
        assert isinstance(taking, Taking)
        return taking


@dataclass(frozen=True, slots=True)
class View(PublicView):
    """The public view, and one seat's own cards."""

    seat: Seat
    hand: tuple[Card, ...]
    legal: tuple[Action, ...]
    totals: Mapping[Team, int]
    """The match's totals, which are zeros for a deal on its own."""
    held: int
    """The points that the match's litiges hold for the next deal that has a winner."""
