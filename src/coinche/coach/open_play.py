"""Best play with all hands open. Of equally good cards it picks a natural one, so that two lines differ little."""

from __future__ import annotations

from coinche.game.cards import Card
from coinche.game.play import Play
from coinche.game.tricks import playable
from coinche.solver.batch import play_values


def best_cards(play: Play) -> list[Card]:
    """The cards that do best for the seat on turn, the most natural first."""
    seat, ranking = play.trick.turn, play.ranking
    cards = playable(play.hands[seat], play.trick, ranking, play.rules)
    if len(cards) == 1:
        return [*cards]
    values = play_values(play)
    best = (max if seat.team is play.contract.takers else min)(values.values())
    # A leader plays from the top, and so cashes winners early. The others spend as little as they can.
    return sorted(
        (card for card in cards if values[card] == best),
        key=lambda card: (ranking.points[card], ranking.strength[card]),
        reverse=not play.trick.cards,
    )


def played_out(play: Play, card: Card) -> Play:
    play = play.act(play.trick.turn, card)
    while seat := play.turn:
        play = play.act(seat, best_cards(play)[0])
    return play
