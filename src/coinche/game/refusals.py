"""Why something is refused: a code with parameters, so that it can be translated, and its English sentence."""

from __future__ import annotations

import reprlib
from collections.abc import Mapping
from functools import partial
from typing import Any, ClassVar

from coinche.game.cards import SUIT_NAMES
from coinche.game.seats import SEAT_NAMES

Param = str | int

_SPELT_OUT = {"suit": SUIT_NAMES, "seat": SEAT_NAMES}


def sentence(template: str, params: Mapping[str, Param]) -> str:
    """Fill an English template, with the parameters `suit` and `seat` spelt out."""
    return template.format_map({name: _SPELT_OUT.get(name, {}).get(str(v), v) for name, v in params.items()})


def excerpt(value: object) -> str:
    """Someone's input, short and on one line, fit to quote in a message."""
    try:
        text = value if isinstance(value, str) else reprlib.repr(value)
    except ValueError:  # An integer with more digits than Python will print.
        text = "…"
    text = "".join(char if char.isprintable() else "?" for char in text[:41])
    return text if len(text) <= 40 else text[:39] + "…"


class Refusal(ValueError):
    """Each kind of refusal is a subclass that lists its codes in `MESSAGES`."""

    MESSAGES: ClassVar[Mapping[str, str]]

    def __init__(self, code: str, /, **params: Param) -> None:
        super().__init__(sentence(self.MESSAGES[code], params))
        self.code = code
        self.params = params

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), self.code, **self.params), ()


class IllegalAction(Refusal):
    """An action that the rules forbid now, or that is no action at all."""

    MESSAGES: ClassVar[Mapping[str, str]] = {
        "no_such_action": "“{text}” is not an action: use pass, a bid such as 90H, coinche, surcoinche, "
        "declare or a card such as JH",
        "deal_over": "The deal is over",
        "not_your_turn": "It is {seat}'s turn",
        "auction_not_over": "No card is played and nothing is declared until the auction is over",
        "auction_over": "The auction is over",
        "bid_in_tens": "Bids go up in tens, from 80",
        "bid_too_low": "You must bid higher than {bid}",
        "bid_too_high": "The highest number you may bid is {max_bid}",
        "no_trumps_not_played": "No trumps is not played under these rules",
        "all_trumps_not_played": "All trumps is not played under these rules",
        "generale_not_played": "The générale is not played under these rules",
        "bids_closed": "No bid may follow a coinche: pass or surcoinche",
        "nothing_to_coinche": "There is no bid to coinche",
        "coinche_own_side": "You may not coinche your own side's bid",
        "already_coinched": "The bid is already coinched",
        "capot_not_coinched": "A capot or générale cannot be coinched under these rules",
        "coinche_on_turn": "Under these rules you must wait for your turn to coinche or surcoinche",
        "nothing_to_surcoinche": "Only a coinched bid can be surcoinched",
        "surcoinche_takers_only": "Only the coinched side may surcoinche",
        "already_surcoinched": "The bid is already surcoinched",
        "already_answered": "You have already answered the coinche",
        "take_not_played": "Nobody takes in Coinche: bid a number, or pass",
        "bid_not_played": "Belote has no bids and no coinche: take, or pass",
        "take_turned_suit": "In the first round the only suit that you may take is the turned one, {suit}",
        "take_other_suit": "In the second round you may not take the turned suit, {suit}",
        "take_too_low": "Only a higher take may follow: a suit, then no trumps, then all trumps",
        "jack_forced": "Under these rules the first to speak must take a turned jack",
        "trumps_not_settled": "No card is played and nothing is declared until the trumps are settled",
        "trumps_settled": "The trumps are settled",
        "card_not_held": "You do not hold {card}",
        "must_follow": "You must follow {suit}",
        "must_raise": "You must beat {card}, the highest trump in the trick",
        "must_trump": "You must play a trump: you cannot follow and an opponent is winning",
        "must_overtrump": "You must overtrump {card}",
        "must_undertrump": "You must play a trump, even one too low to win",
        "silent_not_played": "The rebelote cannot be kept back under these rules",
        "silent_not_rebelote": "Only the second card of a belote can be played silent",
        "announcements_not_played": "Announcements are not played under these rules",
        "declare_first_trick": "You may declare only in the first trick",
        "already_declared": "You have already declared",
        "nothing_to_declare": "You hold no run or carré to declare",
        "declare_beaten": "You may not declare: a better combination has been declared",
        "no_deal": "No deal has begun",
        "deal_unfinished": "The last deal is not over",
        "match_over": "The match is over",
        "wrong_dealer": "It is {seat}'s deal",
        "must_shuffle": "The pack must be shuffled for this deal",
        "must_not_shuffle": "Under these rules the pack is shuffled only before the first deal",
    }
