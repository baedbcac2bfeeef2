"""The maxim that a mistake goes against. Each is worded under the code `principle_<its name>`."""

from __future__ import annotations

from coinche.coach.evidence import Mechanism
from coinche.game.actions import Action, Bid, Call
from coinche.game.cards import Card
from coinche.game.view import View

_CODES = {
    "count_the_suit": "shown_out",
    "spare_high_cards": "gave_points trick_fed",
    "load_the_trick": "missed_points trick_starved",
    "win_cheaply": "overpaid wasted_trump spent_early",
    "take_the_trick": "missed_trick",
    "keep_winners": "threw_master",
    "keep_trumps": "nothing_to_draw",
    "last_trick": "last_trick",
    "contract_first": "took_generale contract_chance",
    "play_for_capot": "capot_chance",
    "count_announcements": "undeclared rebelote_kept rebelote_said",
    "bid_what_makes": "overbid losing_contract gets_coinched",
    "bid_a_good_hand": "missed_bid sold_out thrown_in stopped_short",
    "best_trumps": "wrong_strain wrong_trumps took_too_soon took_over_partner",
    "coinche_on_tricks": "rash_coinche doubled",
    "raise_the_stakes": "missed_coinche missed_surcoinche undoubled",
    "defend": "let_off woke_them pushed_up",
    "compete": "no_sacrifice unpushed",
    "take_a_good_hand": "missed_jack_and_nine missed_length missed_jack missed_belote missed_take left_the_jack",
    "take_on_trumps": "took_without_masters took_without_jack took_short rash_take",
}
BY_CODE = {code: principle for principle, codes in _CODES.items() for code in codes.split()}
"""The reasons that always teach the same thing."""
OVERREACHING = ("losing_contract", "gets_coinched")
_RUFFS = ("card_trumped", "card_trumped_by", "ruff_given")
_OUR_CARD = ("card_trumped", "card_trumped_by", "card_beaten", "card_lost", "wins_no_trick")


def call_principle(code: str, said: Action, better: Action) -> str | None:
    """What partner does after a pass can be the reason. The lesson is then to speak, never to hold back."""
    if said is Call.PASS and (code in OVERREACHING or BY_CODE.get(code) == "defend"):
        return "bid_a_good_hand" if isinstance(better, Bid) else "raise_the_stakes"
    return BY_CODE.get(code)


def card_principle(view: View, mechanism: Mechanism, card: Card, better: Card) -> str:
    """The same mechanism teaches different things, by what the two cards are."""
    assert view.contract is not None and view.trick is not None
    code, target = mechanism.code, mechanism.target
    trumps, leading = view.rules.ranking(view.contract.bid.strain).trumps, not view.trick.cards
    suit = target.suit if target else mechanism.suit
    if code in _RUFFS and leading and better.suit is trumps:
        return "draw_trumps"
    if code in _OUR_CARD and target is better:
        return "cash_in_time"
    if code in _RUFFS and (target is card or (leading and suit in (None, card.suit))):
        return "count_the_suit"
    if code in _OUR_CARD and target is card:
        return "keep_winners" if code == "wins_no_trick" else "spare_high_cards"
    if code == "trick_lost":
        return "keep_the_lead" if leading else "take_the_trick"
    if code in ("ruff_missed", "trump_trick_lost") and card.suit is trumps is not better.suit:
        return "keep_trumps"
    if code == "ruff_missed":
        return "play_for_ruffs"
    if code.startswith("trump_") or code == "ruff_given" or (trumps and suit is trumps):
        return "trump_control"
    if suit is card.suit is not better.suit:
        return "leave_the_suit" if leading else "keep_the_guard"
    return "catch_high_cards" if code == "card_escapes" else "timing"
