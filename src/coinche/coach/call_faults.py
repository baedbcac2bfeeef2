"""What was wrong with a call of Coinche: mostly the chance of a contract, as that player could have judged it."""

from __future__ import annotations

from coinche.coach.call_mechanisms import MISSED
from coinche.coach.evidence import Fault, Mechanism
from coinche.coach.explanations import Explanation
from coinche.coach.forecasts import Forecasts
from coinche.game.actions import Action, Bid, Call
from coinche.game.contract import Contract
from coinche.game.view import View

_SAMPLES = 40
_UNLIKELY, _LIKELY = 50, 60
_GROUNDS = {
    "overbid": (Mechanism("losing_contract"),),
    "rash_coinche": (Mechanism("doubled"),),
    "missed_coinche": (Mechanism("undoubled"), Mechanism("let_off")),
    "missed_surcoinche": (Mechanism("undoubled"),),
    "missed_bid": MISSED,
}


def call_fault(view: View, said: Action, better: Action, seed: int) -> Fault | None:
    forecasts, standing = Forecasts(view, _SAMPLES, seed), view.contract

    def explain(code: str, contract: Contract, likely: bool) -> Fault | None:
        percent = forecasts.of(contract).percent
        telling = percent >= _LIKELY if likely else percent < _UNLIKELY
        return Fault(Explanation.of(code, bid=contract.bid, percent=percent), _GROUNDS[code]) if telling else None

    found = None
    if isinstance(said, Bid):
        found = explain("overbid", Contract(view.seat, said), likely=False)
    elif standing and said is Call.COINCHE:
        found = explain("rash_coinche", standing, likely=True)
    elif standing and said is Call.SURCOINCHE:
        found = explain("overbid", standing, likely=False)
    if found:
        return found
    if standing and better is Call.COINCHE:
        return explain("missed_coinche", standing, likely=False)
    if standing and better is Call.SURCOINCHE:
        return explain("missed_surcoinche", standing, likely=True)
    if isinstance(better, Bid) and not (isinstance(said, Bid) and said.height >= better.height):
        return explain("missed_bid", Contract(view.seat, better), likely=True)
    return None
