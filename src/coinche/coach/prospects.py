"""Where the real deal would end with all hands open and best play."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from coinche.bots import create
from coinche.bots.card_bits import bits_of
from coinche.bots.extras import extras
from coinche.coach.open_play import best_cards
from coinche.game.actions import Action, Call, Move
from coinche.game.agreements import Agreements
from coinche.game.cards import LAST_TRICK, TRICK_POINTS
from coinche.game.deal import Deal
from coinche.game.dealing import Hands
from coinche.game.scoring import Result, Tally, score
from coinche.game.seats import SEATS, Seat
from coinche.game.view import View
from coinche.solver import solve


@dataclass(frozen=True, slots=True)
class Prospect:
    points: int
    """The takers' trick points, out of 162."""
    made: bool
    litige: bool = False

    @classmethod
    def of(cls, points: int, result: Result) -> Prospect:
        return cls(points, bool(result.made), result.verdict == "litige")

    def to_json(self) -> dict[str, Any]:
        return {"points": self.points, "made": self.made} | ({"litige": True} if self.litige else {})


@dataclass(frozen=True, slots=True)
class Line:
    """The real deal, played on from a better card."""

    moves: tuple[Move, ...]
    tricks: tuple[tuple[Seat, int], ...]
    """The winner and the points of each trick that the moves finish."""
    ends: Prospect
    gain: int
    """What the better card scores over the one played, on this deal. It may be nothing, or less."""

    def to_json(self) -> dict[str, Any]:
        return {
            "moves": [move._asdict() for move in self.moves],
            "tricks": [{"winner": winner, "points": points} for winner, points in self.tricks],
            "ends": self.ends.to_json(),
            "gain": self.gain,
        }


def prospect(deal: Deal) -> Prospect | None:
    if deal.play is None:
        return None
    contract = deal.play.contract
    if deal.result:
        return Prospect.of(deal.play.tally(contract.takers).trick_points, deal.result)
    assert deal.turn is not None
    value = (max if deal.turn.team is contract.takers else min)(solve(deal).values())
    points, swept = min(value, TRICK_POINTS), value > TRICK_POINTS
    belotes, announcements = extras(deal.view(deal.turn), contract, layout_of(deal.whole_hands))
    tallies = {
        contract.takers: Tally(points, swept, swept, announcements[0], belotes[0]),
        contract.takers.other: Tally(TRICK_POINTS - points, points == 0, False, announcements[1], belotes[1]),
    }
    return Prospect.of(points, score(deal.rules, contract, tallies))


def line_from(deal: Deal, agreements: Agreements, better: Action, gain: int) -> Line:
    assert deal.play is not None and deal.turn is not None
    end = deal.act(deal.turn, better)
    while seat := end.turn:
        end = end.act(seat, _best_action(end, end.view(seat).under(agreements)))
    ends, points = prospect(end), deal.play.ranking.points
    assert end.play is not None and ends is not None
    tricks = tuple(
        (trick.winner, sum(points[card] for card in trick.cards) + LAST_TRICK * (trick is end.play.tricks[-1]))
        for trick in end.play.tricks[len(deal.play.tricks) :]
        if trick.winner
    )
    return Line(end.actions[len(deal.actions) :], tricks, ends, gain)


def _best_action(deal: Deal, view: View) -> Action:
    """Of equally good cards, the one that a club player would choose."""
    assert deal.play is not None
    best, usual = best_cards(deal.play), create("club").choose(view)
    return usual if usual and (usual is Call.DECLARE or usual in best) else best[0]


def layout_of(hands: Hands) -> list[int]:
    return [bits_of(hands[seat]) for seat in SEATS]
