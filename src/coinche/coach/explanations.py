"""Why an action was a mistake: a code with parameters, so that it can be translated."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from coinche.game.refusals import Param, sentence

EXPLANATIONS: Mapping[str, str] = {
    "shown_out": "{seat} had shown out of {suit} and could trump your {card}",
    "draw_trumps": "The defenders could still have trumps, and {better}, which nobody could beat, draws them",
    "nothing_to_draw": "The opponents had no trump left, so {card} drew none of theirs",
    "led_into_master": "{higher} was still out and could take your {card}",
    "underled": "Nobody could beat {better} in {suit}, but {card} could be beaten",
    "master_uncashed": "Nobody could beat {better} in {suit}, and no opponent could trump it",
    "gave_points": "The opponents were sure of this trick, and {card} gave them {points} more than {better}",
    "missed_points": "Your side was sure of this trick, and {better} would have added {points} more than {card}",
    "missed_trick": "{better} was sure to win this trick, which {card} left to the opponents",
    "left_open": "{better} made sure of this trick, and after {card} {seat} could still take it",
    "wasted_trump": "Partner was sure of this trick, so it did not need your trump",
    "overpaid": "{better} was enough for this trick, and would have kept {card} for a later one",
    "threw_master": "Nobody else still had better than {card} in {suit}, and you threw it on a trick it could not win",
    "exposed": "{seat} was still to play and could take your {card}",
    "took_generale": "Partner had to win every trick, and {card} beat partner's card",
    "undeclared": "You held {points} in announcements, and playing a card gave them up",
    "rebelote_kept": "Keeping the rebelote back gave up its 20 points",
    "rebelote_said": "Your side was likely to lose outright, and the belote's 20 points then go to the other",
    "overbid": "With your cards and this auction, {bid} is made only about {percent} times in 100",
    "missed_bid": "With your cards and this auction, {bid} is made about {percent} times in 100",
    "rash_coinche": "With your cards and this auction, they make {bid} about {percent} times in 100",
    "missed_coinche": "With your cards and this auction, they make {bid} only about {percent} times in 100",
    "false_opening": "{bid} tells partner of trumps that you do not hold",
    "missed_jack_and_nine": "You passed, though you would have had the jack and the nine of {suit}: "
    "that take is made about {percent} times in 100",
    "missed_length": "You passed, though you would have had at least {count} trumps in {suit}: "
    "that take is made about {percent} times in 100",
    "missed_jack": "You passed, though you would have had the jack of {suit}: "
    "that take is made about {percent} times in 100",
    "missed_belote": "You passed, though you would have had the belote in {suit}: "
    "that take is made about {percent} times in 100",
    "missed_take": "With your cards and the turned one, a take in {suit} is made about {percent} times in 100",
    "left_the_jack": "Passing offered the turned jack of {suit} to the next player",
    "took_without_masters": "You took with neither the jack nor the nine of {suit}: "
    "that take is made only about {percent} times in 100",
    "took_without_jack": "You took without the jack of {suit}: that take is made only about {percent} times in 100",
    "took_short": "You took without being sure of three trumps in {suit}: "
    "that take is made only about {percent} times in 100",
    "rash_take": "With your cards and the turned one, a take in {suit} is made only about {percent} times in 100",
    "wrong_trumps": "A take in {suit} is made about {percent} times in 100, against {yours} for yours",
    "took_too_soon": "You could have waited for the second round: "
    "a take in {suit} is made about {percent} times in 100, against {yours} for yours",
    "took_over_partner": "Partner's take in {suit} is made about {percent} times in 100, against {yours} for yours",
}


@dataclass(frozen=True, slots=True)
class Explanation:
    """Why an action was a mistake. `str()` gives it as one sentence of English."""

    code: str
    params: dict[str, Param]

    @classmethod
    def of(cls, code: str, **params: Param) -> Explanation:
        return cls(code, {name: value if isinstance(value, int) else str(value) for name, value in params.items()})

    def __str__(self) -> str:
        return sentence(EXPLANATIONS[self.code], self.params)
