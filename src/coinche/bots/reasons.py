"""Why a bot acted: a code with parameters, so that it can be translated."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from coinche.game.actions import Action
from coinche.game.refusals import sentence

REASONS: Mapping[str, str] = {
    "pass_weak": "I have no suit good enough to bid",
    "pass_too_high": "I have no bid above {bid} that my hand would justify",
    "pass_nothing_to_add": "I have nothing more to add to our {bid}",
    "pass_no_trump": "With no trump, I need not raise partner's {bid}",
    "pass_counted_on": "Partner's {bid} already counts on my help",
    "pass_high_enough": "I have useful cards, but our {bid} is high enough",
    "pass_withheld": "Custom asks for {bid}, but in the deals that fit the auction it fails too often",
    "pass_coinched": "I am not sure enough of {bid} to surcoinche",
    "pass_coinche_stands": "I let {bid} be played as it is coinched",
    "open_jack_or_nine": "I show the jack or the nine of {suit}",
    "open_jack_and_nine": "I show the jack and the nine of {suit}",
    "open_jack_nine_ace": "I show the jack, nine and ace of {suit}",
    "open_no_trumps": "My aces should win tricks with no trumps to cut them",
    "open_all_trumps": "My jacks should win tricks at all trumps",
    "bid_count": "I expect our side to count about {points}",
    "bid_sacrifice": "This may fail, but it is better than leaving them the contract",
    "raise_trump": "I add {points} to partner's bid for {card}",
    "raise_aces": "I add {points} to partner's bid: 10 for each plain ace",
    "raise_trump_and_aces": "I add {points} to partner's bid for {card} and 10 for each plain ace",
    "raise_jacks": "I add {points} to partner's bid: 10 for each jack",
    "raise_jack_and_nine": "I add {points}: 30 for the jack and nine of trumps, and 10 for any plain ace",
    "raise_to_limit": "My cards for partner are worth more, but no higher number is within reach",
    "bid_capot": "I see no trick for our side to lose",
    "bid_generale": "I expect to win all eight tricks by myself",
    "coinche": "I expect our side to take enough to defeat {bid}",
    "surcoinche": "I expect to make {bid} in spite of the coinche",
    "take_jack_and_nine": "I will have the jack and the nine of {suit}",
    "take_jack": "I will have the jack of {suit}, and enough beside it",
    "take_belote": "I will have the belote in {suit}, and its 20 count towards the take",
    "take_length": "I lack the jack of {suit}, but I will have at least {count} trumps",
    "take_side_cards": "I am short of {suit}, but my other cards make up for it",
    "take_forced": "A jack is turned and I speak first, so I have to take",
    "pass_turned": "Even with {card}, my hand is too weak to take",
    "pass_second_round": "I have no other suit good enough to take",
    "pass_taken": "My hand would not justify a higher take",
    "pass_partner_took": "I leave the take to partner",
    "declare": "An announcement has to be declared to score",
    "only_card": "It was the only card I could play",
    "draw_trumps": "I draw the defenders' trumps with the highest one left",
    "force_trump": "I lead a trump to drive out {card}",
    "trump_to_partner": "I lead a trump for partner, who bid {suit}",
    "trump_to_taker": "I lead a trump for partner, who took {suit}",
    "cash_master": "I cash {card}: no other hand has a higher card of its suit",
    "lead_for_ruff": "I lead {suit}, which partner may be able to trump",
    "lead_to_partner": "I lead {suit}, where partner may hold the best card",
    "lead_least_risk": "I lead {suit}, where I have least to lose",
    "answer_call": "I lead {suit}, which partner called for",
    "return_lead": "I return {suit}, partner's opening lead",
    "call_direct": "I call for {suit} with a low card of it: I hold its master",
    "call_indirect": "I call for {suit} with a low card of the same colour: I hold its master",
    "call_ace": "I call for {suit} with its ace: I hold the ten too",
    "avoid_false_call": "I keep {card}, which partner would misread",
    "show_third_trump": "I play the queen of my belote first, to show a third trump",
    "deny_third_trump": "I play the king of my belote first: I have no third trump",
    "win_trick": "I take the trick",
    "try_trick": "I try for the trick, though {seat} may still beat me",
    "ruff": "I have no {suit}, so I trump",
    "give_points": "Partner should win this trick, so I give it points",
    "leave_to_partner": "Partner is winning, so I keep my better cards",
    "forced_over_partner": "Every card I could play beats partner's",
    "play_low": "I cannot count on this trick, so I play the card I can best spare",
    "play_cheapest": "I play my cheapest card",
    "help_generale": "Partner must win every trick, so I keep out of the way",
    "silent_rebelote": "We are sure to lose, so I keep back a rebelote that would go to the other side",
    "sampled_bid": "In the deals that fit the auction, this bid scored best",
    "sampled_sweep": "In the deals that fit the auction, every trick was ours often enough to bid it",
    "sampled_take": "Over the cards that may follow, this take scored best",
    "sampled_pass": "Over the cards that may follow, passing scored better than taking",
    "sampled_card": "In the deals that fit what I had seen, it scored about {points} more than {card}",
    "sampled_silence": "We will probably lose, so I keep back a rebelote that would go to the other side",
    "sampled_rebelote": "The rebelote is worth saying",
}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a bot chose an action. `str()` gives it as one line of English."""

    code: str
    params: dict[str, str | int]

    def __str__(self) -> str:
        return sentence(REASONS[self.code], self.params)


class Decision(NamedTuple):
    action: Action
    reason: Reason


def because(action: Action, code: str, **params: str | int) -> Decision:
    plain = {name: value if isinstance(value, int) else str(value) for name, value in params.items()}
    return Decision(action, Reason(code, plain))
