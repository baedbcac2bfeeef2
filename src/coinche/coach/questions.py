"""From a typed hand and calls to the view of the seat that asks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from coinche.game.actions import Action, Call, parse_action
from coinche.game.cards import PACK
from coinche.game.deal import Deal
from coinche.game.dealing import CARDS_TO_TAKE, cards_when_calling
from coinche.game.refusals import IllegalAction, Refusal
from coinche.game.rules import Rules
from coinche.game.seats import Seat
from coinche.game.view import View
from coinche.records.calls import PASS_ROUNDS, bid_meant
from coinche.records.questions import Heard, LetterC, Question, read_question
from coinche.records.spelling import BARE_TAKE, BadSpelling, quoted

MAX_CALLS = 100


class BadQuestion(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "wrong_count": "Under these rules a hand has {wanted} cards in the auction, and this one has {count}",
        "too_many_calls": "An auction to ask about has at most {limit} calls",
        "auction_ended": "This auction is over, so there is nothing left to bid",
        "not_askers_turn": "After these calls it is not your turn: give every call, passes too, up to your own",
        "not_five_cards": "In Belote a hand has five cards besides the turned one, and this one has {count}",
        "no_turned_card": "The turned card is missing: in Belote, every take depends on it",
        "one_turned_card": "Only one card is turned, not {count}",
        "turned_card_held": "The turned card, {card}, cannot also be in your hand",
        "turned_in_coinche": "These rules are Coinche's, where no card is turned: choose the rules of Belote",
        "round_in_coinche": "A place and a round are for Belote: in Coinche, give the calls before yours",
        "not_take_or_pass": "“{text}” is not a call of Belote: write pass, or a take, as in West takes spades",
        "take_ended": "After these calls the take is over, so there is nothing left to decide",
        "rounds_mixed": "These passes do not fit two rounds: four players say “une”, and then “deux”",
        "calls_misfit": "These calls cannot come just before that place in that round",
    }


class Turn(NamedTuple):
    """When someone speaks in Belote. What is not given follows from the calls."""

    place: int | None = None
    """From 1 for the first to speak, to 4 for the dealer."""
    round: int | None = None


_ANY_TURN = Turn()


def ask(
    hand: str, auction: str, rules: Rules, letter_c: LetterC = "usual", turned: str = "", when: Turn = _ANY_TURN
) -> View:
    """The view of someone who holds this typed hand and is next to speak. Calls without seats make them South."""
    try:
        question = read_question(hand, auction, cards_when_calling(rules), letter_c, turned)
    except BadSpelling as error:
        if error.code == "not_a_call" and rules.turns_a_card:
            raise BadQuestion("not_take_or_pass", **error.params) from None
        raise
    if len(question.calls) > MAX_CALLS:
        raise BadQuestion("too_many_calls", limit=MAX_CALLS)
    question = _of_belote(question, when) if rules.turns_a_card else _of_coinche(question, when, rules)
    # The first seat that is named tells who spoke first.
    first = next((heard.seat.round[-place % 4] for place, heard in enumerate(question.calls) if heard.seat), None)
    turn = _after(question, rules, first or Seat.S, Seat.S).turn
    assert turn is not None
    if question.asker and turn is not question.asker:
        raise BadQuestion("not_askers_turn")
    if first is None:
        first, turn = Seat.S.round[-Seat.S.round.index(turn)], Seat.S
    return _after(question, rules, first, turn).view(turn)


def _of_coinche(question: Question, when: Turn, rules: Rules) -> Question:
    if question.turned:
        raise BadQuestion("turned_in_coinche")
    if when != _ANY_TURN:
        raise BadQuestion("round_in_coinche")
    if len(question.cards) != (wanted := cards_when_calling(rules)):
        raise BadQuestion("wrong_count", wanted=wanted, count=len(question.cards))
    for word, number in PASS_ROUNDS.items():
        if any(heard.round == number for heard in question.calls):
            raise BadSpelling("not_a_call", text=quoted(word))
    return question


def _of_belote(question: Question, when: Turn) -> Question:
    """The question with every call since the deal, and with a suit for each take."""
    if not question.turned:
        raise BadQuestion("no_turned_card")
    if len(question.turned) > 1:
        raise BadQuestion("one_turned_card", count=len(question.turned))
    if (turned := question.turned[0]) in question.cards:
        raise BadQuestion("turned_card_held", card=turned)
    if len(question.cards) != CARDS_TO_TAKE:
        raise BadQuestion("not_five_cards", count=len(question.cards))
    last = [each._replace(call=each.call + turned.suit) if each.call == BARE_TAKE else each for each in question.calls]
    return question._replace(calls=_from_the_start(last, when))


def _from_the_start(last: Sequence[Heard], when: Turn) -> list[Heard]:
    """These calls, after the fewest passes that put them in the rounds that they name, and the asker at `when`."""
    starts = ([Heard(None, Call.PASS)] * passes + [*last] for passes in range(8))
    fitting = [
        calls for calls in starts if all(each.round in (None, _round_after(calls[:n])) for n, each in enumerate(calls))
    ]
    for calls in fitting:
        if when.place in (None, 1 + len(calls) % 4) and when.round in (None, _round_after(calls)):
            return calls
    raise BadQuestion("calls_misfit" if fitting else "rounds_mixed")


def _round_after(calls: Sequence[Heard]) -> int:
    return 2 if [heard.call for heard in calls[:4]] == [Call.PASS] * 4 else 1


def _after(question: Question, rules: Rules, first: Seat, seat: Seat) -> Deal:
    """A deal after the calls in which `seat` holds the cards. The other cards lie anyhow, and are never shown."""
    known, size = (*question.cards, *question.turned), CARDS_TO_TAKE if rules.turns_a_card else 8
    pack = [*question.cards, *(card for card in PACK if card not in known)]
    hands = {holder: pack[size * n : size * (n + 1)] for n, holder in enumerate(seat.round)}
    deal = Deal.new(rules, first.previous, hands, stock=[*question.turned, *pack[4 * size :]])
    for caller, call, _ in question.calls:
        assert deal.turn is not None
        deal = deal.act(caller or deal.turn, _action(call, rules))
        if deal.play or deal.turn is None:
            raise BadQuestion("take_ended" if rules.turns_a_card else "auction_ended")
    return deal


def _action(call: str, rules: Rules) -> Action:
    # The other game's call is refused for what it is, before its number or its lack of a suit can be.
    if rules.turns_a_card and call[0].isdigit():
        raise IllegalAction("bid_not_played")
    if call == BARE_TAKE:
        raise IllegalAction("take_not_played")
    return parse_action(bid_meant(call, rules), rules.max_bid)
