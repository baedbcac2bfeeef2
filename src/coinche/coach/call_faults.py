"""What was wrong with a call of Coinche: mostly the chance of a contract, as that player could have judged it."""

from __future__ import annotations

from coinche.bots.conventions import custom
from coinche.coach.explanations import Explanation
from coinche.coach.forecasts import Forecasts
from coinche.game.actions import Action, Bid, Call
from coinche.game.contract import Contract
from coinche.game.view import View

_SAMPLES = 64
_UNLIKELY, _LIKELY = 50, 60


def call_fault(view: View, said: Action, better: Action, seed: int) -> Explanation | None:
    forecasts, standing = Forecasts(view, _SAMPLES, seed), view.contract

    def explain(code: str, contract: Contract, likely: bool) -> Explanation | None:
        percent = forecasts.of(contract).percent
        telling = percent >= _LIKELY if likely else percent < _UNLIKELY
        return Explanation.of(code, bid=contract.bid, percent=percent) if telling else None

    found = None
    if isinstance(said, Bid):
        found = explain("overbid", Contract(view.seat, said), likely=False) or _false_opening(view, said)
    elif standing and said is Call.COINCHE:
        found = explain("rash_coinche", standing, likely=True)
    elif standing and said is Call.SURCOINCHE:
        found = explain("overbid", standing, likely=False)
    if found:
        return found
    if standing and better is Call.COINCHE:
        return explain("missed_coinche", standing, likely=False)
    if standing and better is Call.SURCOINCHE:
        return explain("missed_bid", standing, likely=True)
    if isinstance(better, Bid) and not (isinstance(said, Bid) and said.height >= better.height):
        return explain("missed_bid", Contract(view.seat, better), likely=True)
    return None


def _false_opening(view: View, bid: Bid) -> Explanation | None:
    said = custom.read(view.auction().act(view.seat, bid).calls, view.rules)[-1]
    shown = custom.holdings(said, ()) if said.kind == "opening" else []
    lied = shown and not any(set(cards) <= set(view.hand) for cards in shown)
    return Explanation.of("false_opening", bid=bid) if lied else None
