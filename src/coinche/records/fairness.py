"""Checking that a record's deals are the ones that their proofs make."""

from __future__ import annotations

import re
from functools import partial
from itertools import count

from coinche.game.deal import Deal
from coinche.game.dealing import EARLY_CARDS
from coinche.game.match import Match, following_deal
from coinche.game.proof import ENTROPY_PATTERN, Proof, commit_to, draws_from
from coinche.game.refusals import IllegalAction
from coinche.game.rules import Rules
from coinche.game.seats import SEAT_NAMES, SEATS
from coinche.records.errors import FailedCheck
from coinche.records.record import DealRecord, Record
from coinche.records.warnings import MAX_WARNINGS, Doubt, RecordWarning

_CHANGED = "the cards, a player's value or the way of dealing was changed"


def verify(record: Record) -> None:
    """Raises `FailedCheck`, naming the deal and the cause, unless every deal was fairly dealt and legally played."""
    if not record.deals:
        raise FailedCheck("The record has no deals, so it proves nothing")
    # A deal's dealing is checked before its play: a changed card would otherwise show as an illegal action.
    record.replay(before_play=partial(_check_dealing, record.rules))


def replay_with_warnings(record: Record) -> tuple[Match, list[RecordWarning]]:
    """The match, and the deals whose proof is false or was removed. A record with no proofs claims nothing."""
    warnings: list[RecordWarning] = []
    numbers, proven = count(1), any(deal.proof for deal in record.deals)

    def check(last: Deal | None, recorded: DealRecord) -> None:
        number = next(numbers)
        if recorded.proof is None:
            warnings.append(RecordWarning(Doubt("proof_missing"), number))
        elif recorded.proof.secret is not None:
            try:
                _check_dealing(record.rules, last, recorded)
            except (FailedCheck, IllegalAction):
                warnings.append(RecordWarning(Doubt("false_proof"), number))

    return record.replay(before_play=check if proven else None), warnings[:MAX_WARNINGS]


def _check_dealing(rules: Rules, last: Deal | None, recorded: DealRecord) -> None:
    proof = recorded.proof
    if proof is None:
        raise FailedCheck("It has no proof")
    fair = following_deal(rules, last, draws_from(_secret(proof), proof.entropy), shuffle=proof.shuffled)
    if fair.dealer is not recorded.dealer:
        drawn, named = SEAT_NAMES[fair.dealer], SEAT_NAMES[recorded.dealer]
        raise FailedCheck(f"The proof draws {drawn} to deal, not {named}: the dealer or a player's value was changed")
    for seat in SEATS:
        given, due = recorded.hands[seat], fair.hands[seat]
        if strays := [card for card in given if card not in due]:
            raise FailedCheck(f"The proof does not deal {strays[0]} to {SEAT_NAMES[seat]}: {_CHANGED}")
        if rules.two_stage and not fair.stock and set(given[EARLY_CARDS:]) != set(late := due[EARLY_CARDS:]):
            raise FailedCheck(f"The proof deals {' and '.join(late)} as {SEAT_NAMES[seat]}'s late cards")
    for place, (listed, drawn_card) in enumerate(zip(recorded.stock, fair.stock, strict=True), 1):
        if listed is not drawn_card:
            raise FailedCheck(f"The proof makes {drawn_card} card {place} of the stock, not {listed}: {_CHANGED}")


def _secret(proof: Proof) -> str:
    """The secret, once it and the players' values are known to be fit to draw from."""
    if proof.secret is None:
        raise FailedCheck("Its secret is still held back: it is revealed when the match ends")
    if not re.fullmatch("[0-9a-f]{64}", proof.secret):
        raise FailedCheck("The secret is not 64 hexadecimal digits")
    if commit_to(proof.secret) != proof.commitment:
        raise FailedCheck("The secret does not match the commitment")
    for seat, value in proof.entropy.items():
        if not re.fullmatch(ENTROPY_PATTERN, value):
            raise FailedCheck(f"{SEAT_NAMES[seat]}'s value is not one that a table accepts")
    return proof.secret
