"""What went wrong with a call: how the auction ends after it, beside how it ends after the better one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from coinche.bots.expert.appraisal import Appraisal
from coinche.coach.evidence import Case, Evidence, Mechanism
from coinche.game.actions import Action
from coinche.game.contract import Contract
from coinche.game.seats import Team

MISSED = tuple(map(Mechanism, ("sold_out", "thrown_in", "stopped_short", "wrong_strain")))
"""The ways to miss a contract that would have paid."""


class Ending(NamedTuple):
    contract: Contract | None
    value: float
    """The caller's side's score, less the other's."""


def call_evidence(appraisal: Appraisal, us: Team, said: Action, better: Action) -> Evidence:
    both = appraisal.only([said, better])
    assert both.contracts is not None
    cases = []
    for chance, contracts, values in zip(both.weights / both.weights.sum(), both.contracts, both.values, strict=True):
        worse, other = map(Ending, contracts, values.tolist())
        if other.value > worse.value:
            found = {Mechanism(code): 1.0 for code in differences(us, worse, other)}
            cases.append(Case(float(chance), other.value - worse.value, found))
    return Evidence(cases)


def differences(us: Team, worse: Ending, better: Ending) -> Iterator[str]:
    reached, missed = worse.contract, better.contract
    ours, ours_instead = (each is not None and each.takers is us for each in (reached, missed))
    if reached and ours and worse.value < 0:
        yield "losing_contract"
        if reached.coinched and not (missed and ours_instead and missed.coinched):
            yield "gets_coinched"
    if missed and ours_instead and not ours:
        if better.value > 0:
            yield "sold_out" if reached else "thrown_in"
        elif reached:
            yield "no_sacrifice"
    if missed and not ours_instead and better.value > 0 and (ours or not reached):
        yield "let_off"
    if reached and not ours and not missed:
        yield "woke_them"
    if reached and missed and ours == ours_instead:
        yield from _same_takers(ours, reached, missed, worse.value > 0, better.value > 0)


def _same_takers(ours: bool, reached: Contract, missed: Contract, wins: bool, wins_instead: bool) -> Iterator[str]:
    doublings = reached.coinched + reached.surcoinched - missed.coinched - missed.surcoinched
    higher = reached.bid.height - missed.bid.height
    if ours and wins_instead and reached.bid.strain is not missed.bid.strain:
        yield "wrong_strain"
    elif ours and wins_instead and higher < 0:
        yield "stopped_short"
    elif doublings < 0 and wins_instead:
        yield "undoubled"
    elif doublings > 0 and not wins and not ours:
        yield "doubled"
    elif not ours and higher < 0 and wins_instead:
        yield "unpushed"
    elif not ours and higher > 0 and not wins:
        yield "pushed_up"
