"""What the coach says: a code with parameters, so that it can be translated.

The player may be a bot or somebody else, so no sentence says "you".
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from string import Formatter
from typing import Any

from coinche.game.refusals import Param, sentence
from coinche.game.view import View

EXPLANATIONS: Mapping[str, str] = {
    # What a player could prove against a card.
    "shown_out": "{seat} had shown out of {suit} and could trump {card}",
    "nothing_to_draw": "{them} had no trump left, so {card} drew none of theirs and spent a trump for nothing",
    "gave_points": "{them} were sure of this trick, and {card} gave them {points} more in trick points than {better}",
    "missed_points": "{us} were sure of this trick, "
    "and {better} would have added {points} more in trick points than {card}",
    "missed_trick": "{better} was sure to win this trick, which {card} left to {them}",
    "wasted_trump": "{seat} was sure of this trick, and {card} could have won a later one",
    "overpaid": "{better} was enough for this trick, and would have kept {card} for a later one",
    "threw_master": "{card} was the best card left in {suit}, and went on a trick that it could not win",
    "took_generale": "{seat} had to win every trick, and {card} took this one away",
    "undeclared": "This hand held {points} in announcements, and playing a card gave them up",
    "rebelote_kept": "Keeping the rebelote back gave up its 20 points",
    "rebelote_said": "This side was likely to lose outright, and the belote's 20 points then go to the other",
    # What a card leads to and the better one does not. A code ends in `_itself` where the card lost is the one played.
    "card_trumped_by": "In {often} of {total} deals, {card} lets {seat} trump {target}",
    "card_trumped_by_itself": "In {often} of {total} deals, {seat} trumps {card} when it could have been saved",
    "card_trumped": "In {often} of {total} deals, {card} lets {them} trump {target}",
    "card_trumped_itself": "In {often} of {total} deals, {them} trump {card} when it could have been saved",
    "card_beaten": "In {often} of {total} deals, {card} lets {them} catch {target} with a higher card",
    "card_beaten_itself": "In {often} of {total} deals, {card} falls to a higher card when it could have been saved",
    "card_lost": "In {often} of {total} deals, {card} ends up giving {target} to {them}",
    "card_lost_itself": "In {often} of {total} deals, {card} goes to {them} when it could have been saved",
    "wins_no_trick": "In {often} of {total} deals, {card} costs {us} the trick that {target} would have won",
    "wins_no_trick_itself": "In {often} of {total} deals, "
    "{card} wins nothing here when it would have won a later trick",
    "spent_early": "In {often} of {total} deals, "
    "{card} is spent on a trick that {us} would win anyway, and so misses a later one",
    "trick_lost": "In {often} of {total} deals, {card} gives {them} this trick, which {us} would win after {better}",
    "trick_fed": "In {often} of {total} deals, "
    "{card} does harm by giving {them} {points} more in trick points than {better}",
    "trick_starved": "In {often} of {total} deals, "
    "{card} misses the chance to bring {better} home on this trick, and {them} get it later",
    "card_escapes": "In {often} of {total} deals, {card} lets {them} save {target}, which could have been caught",
    "set_up": "In {often} of {total} deals, {card} lets {them} win a trick with {target}",
    "ruff_given": "In {often} of {total} deals, {card} lets {them} win an extra trick by trumping",
    "ruff_missed": "In {often} of {total} deals, {card} costs {us} a trick that they could have won by trumping",
    "trump_trick_given": "In {often} of {total} deals, {card} lets {them} win an extra trick with their trumps",
    "trump_trick_lost": "In {often} of {total} deals, "
    "{card} costs {us} a trick that one of their trumps would have won",
    "suit_trick_given": "In {often} of {total} deals, {card} lets {them} win an extra trick in {suit}",
    "suit_trick_lost": "In {often} of {total} deals, {card} costs {us} a trick in {suit}",
    "last_trick": "In {often} of {total} deals, {card} gives {them} the last trick and its 10 points",
    # What is at stake, and luck.
    "contract_chance": "The contract swings about {points} points of score: "
    "it is made about {percent} times in 100 after {card}, and {other} after {better}",
    "said_chance": "The contract swings about {points} points of score: "
    "it is made about {percent} times in 100 as played, and {other} otherwise",
    "capot_chance": "A capot swings about {points} points of score: "
    "the takers make one about {percent} times in 100 after {card}, and {other} after {better}",
    "luck": "On what could be known, "
    "{better} does better in about {percent} deals of 100, and worse in {other}. Here it happened to do better",
    "luck_slight": "On what could be known, {better} does better in about {percent} of 100 deals, "
    "and gains too little on average to fault this card",
    # How the auction ends after a call.
    "losing_contract": "In {often} of {total} deals, this choice ends in a contract that costs its own side points",
    "gets_coinched": "In {often} of {total} deals, this choice ends in a losing contract that is coinched as well",
    "sold_out": "In {often} of {total} deals, "
    "this choice lets the other side play, when this one had a winning contract",
    "thrown_in": "In {often} of {total} deals, everyone then passes, when this side had a winning contract",
    "stopped_short": "In {often} of {total} deals, "
    "this side then stops below a higher contract that would have scored more",
    "wrong_strain": "In {often} of {total} deals, "
    "this side then plays with the wrong trumps, and misses a better contract",
    "no_sacrifice": "In {often} of {total} deals, "
    "the other side then scores more than it would have cost to outbid them",
    "let_off": "In {often} of {total} deals, this choice spares the other side a contract that they would have lost",
    "woke_them": "In {often} of {total} deals, this choice hands the other side a deal that would have been passed out",
    "undoubled": "In {often} of {total} deals, "
    "this side wins the deal, and this choice leaves the stakes lower than they could have been",
    "doubled": "In {often} of {total} deals, this choice ends in a coinche of a contract that the other side wins",
    "unpushed": "In {often} of {total} deals, "
    "this choice lets the other side play low, when they could have been pushed into a losing contract",
    "pushed_up": "In {often} of {total} deals, "
    "this choice pushes the other side into a higher contract, which they win",
    # A bid's chance.
    "overbid": "With this hand and this auction, {bid} is made only about {percent} times in 100",
    "missed_bid": "With this hand and this auction, {bid} is made about {percent} times in 100",
    "rash_coinche": "With this hand and this auction, the other side makes {bid} about {percent} times in 100",
    "missed_coinche": "With this hand and this auction, the other side makes {bid} only about {percent} times in 100",
    "missed_surcoinche": "With this hand and this auction, "
    "{bid} is made about {percent} times in 100, in spite of the coinche",
    # A take's trumps and its chance.
    "missed_jack_and_nine": "With the turned card, this hand has the jack and the nine of {suit}: "
    "that take is made about {percent} times in 100",
    "missed_length": "With the turned card, this hand has {count} trumps in {suit}: "
    "that take is made about {percent} times in 100",
    "missed_jack": "With the turned card, this hand has the jack of {suit}: "
    "that take is made about {percent} times in 100",
    "missed_belote": "With the turned card, this hand has the belote in {suit}: "
    "that take is made about {percent} times in 100",
    "took_without_masters": "With the turned card, this hand has neither the jack nor the nine of {suit}: "
    "that take is made only about {percent} times in 100",
    "took_without_jack": "With the turned card, this hand has no jack of {suit}: "
    "that take is made only about {percent} times in 100",
    "took_short": "With the turned card, this hand has fewer than three trumps in {suit}: "
    "that take is made only about {percent} times in 100",
    "missed_take": "With this hand and the turned card, a take in {suit} is made about {percent} times in 100",
    "rash_take": "With this hand and the turned card, a take in {suit} is made only about {percent} times in 100",
    "left_the_jack": "Passing offered the turned jack of {suit} to the next player",
    "wrong_trumps": "A take in {suit} is made about {percent} times in 100, and this one {other}",
    "took_too_soon": "The second round was worth waiting for: "
    "a take in {suit} is made about {percent} times in 100, and this one {other}",
    "took_over_partner": "Partner's take in {suit} is made about {percent} times in 100, and this one {other}",
    # The conventions.
    "honours_hidden": "These trumps are shown by {bid}, and a lower bid tells partner of less",
    "raise_withheld": "This hand owed its partner a raise to {bid}",
    "false_jack_or_nine": "{bid} shows the jack or the nine of {suit}, and this hand has neither",
    "false_jack_and_nine": "{bid} shows the jack and the nine of {suit}, and this hand does not have both",
    "false_top_three": "{bid} shows the jack, nine and ace of {suit}, and this hand does not have all three",
    "false_jump": "{bid} shows the jack of {suit}, which this hand lacks",
    "false_raise": "{bid} shows {points} points of support in the jack, the nine and aces, and this hand has {held}",
    "false_call": "{card} calls for {suit} and promises {target}, which this hand lacks",
    "false_denial": "{card} tells partner that this hand lacks {target}, which it holds",
    "false_third_trump": "Played first from the belote, {card} shows a third trump, which this hand lacks",
    "false_no_third_trump": "Played first from the belote, {card} denies a third trump, which this hand holds",
    "call_ignored": "{seat} had called for {suit} with {card}, and this lead does not answer",
    # The principles.
    "principle_draw_trumps": "Draw trumps before they can ruff",
    "principle_count_the_suit": "Count the suit: whoever has run out will trump it",
    "principle_cash_in_time": "Bring a good card home while there is time",
    "principle_spare_high_cards": "Keep points out of a trick that the other side may win",
    "principle_load_the_trick": "Put points on a trick that the side is winning",
    "principle_win_cheaply": "Win a trick as cheaply as possible",
    "principle_take_the_trick": "Take a trick that will not come back",
    "principle_keep_the_lead": "Do not give up the lead too soon",
    "principle_keep_winners": "Keep a card that will win a trick later",
    "principle_keep_trumps": "Save trumps for the tricks that need them",
    "principle_play_for_ruffs": "Make small trumps count by ruffing",
    "principle_trump_control": "Keep control of the trumps",
    "principle_leave_the_suit": "Leave a fragile suit for the other side to lead",
    "principle_keep_the_guard": "Keep the cards that guard a suit",
    "principle_catch_high_cards": "Play to catch the other side's aces and tens",
    "principle_timing": "Set up tricks before the other side sets up its own",
    "principle_last_trick": "Plan for the last trick",
    "principle_contract_first": "Play for the contract before the points",
    "principle_play_for_capot": "When a capot is in sight, every trick counts",
    "principle_count_announcements": "Belotes and announcements are points too",
    "principle_bid_what_makes": "Play only a contract that is likely to be made",
    "principle_bid_a_good_hand": "A good hand should speak up",
    "principle_best_trumps": "Play in the side's best trumps",
    "principle_coinche_on_tricks": "Coinche on sure tricks, not on hope",
    "principle_raise_the_stakes": "Raise the stakes when the odds are good",
    "principle_defend": "Know when to leave the other side alone",
    "principle_compete": "Do not let the other side play cheaply",
    "principle_take_a_good_hand": "Take with good trumps, before someone else does",
    "principle_take_on_trumps": "A take needs high trumps, or many",
    # The words for parameters. A card's article depends on its rank in French.
    "side_takers": "the takers",
    "side_defenders": "the defenders",
    "the_card": "the {spelt}",
    "the_queen": "the {spelt}",
    "the_ace": "the {spelt}",
}
_SIDES = ("us", "them")


@dataclass(frozen=True, slots=True)
class Explanation:
    """`str()` gives it in English."""

    code: str
    params: dict[str, Param]

    @classmethod
    def of(cls, code: str, **params: Param) -> Explanation:
        return cls(code, {name: value if isinstance(value, int) else str(value) for name, value in params.items()})

    @classmethod
    def drawing_on(cls, code: str, known: Mapping[str, Any]) -> Explanation:
        """With only those of the known parameters that its sentence uses."""
        names = (name for _, name, _, _ in Formatter().parse(EXPLANATIONS[code]) if name)
        return cls.of(code, **{name: known[name] for name in names})

    def __str__(self) -> str:
        spelt = {name: EXPLANATIONS[f"side_{self.params[name]}"] for name in _SIDES if name in self.params}
        text = sentence(EXPLANATIONS[self.code], self.params | spelt)
        return text[0].upper() + text[1:]


def sides(view: View) -> tuple[str, str]:
    """The parameters `us` and `them`: the player's side and the other."""
    assert view.contract is not None
    return ("takers", "defenders") if view.contract.takers is view.seat.team else ("defenders", "takers")


def percent(chance: float) -> int:
    """A chance in 100, by fives except near the ends. A few deals can tell no more, and prove nothing certain."""
    return min(99, 5 * round(20 * chance) if 0.05 <= chance <= 0.95 else round(100 * chance))


def odds(chance: float) -> dict[str, int]:
    """A chance as so many deals of ten, which is as near as a few can tell. A rare thing is one deal of more."""
    if chance >= 0.075:
        return {"often": round(10 * chance), "total": 10}
    return {"often": 1, "total": 20 if chance >= 0.035 else 50 if chance >= 0.015 else 100}
