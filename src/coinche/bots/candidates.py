"""The calls that the stronger bots weigh: only those that a partner who keeps the custom will understand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from coinche.bots import takes, valuation
from coinche.bots.conventions import custom
from coinche.bots.reasons import Decision, because
from coinche.game.actions import CAPOT, GENERALE, MIN_BID, Bid, Call, Move
from coinche.game.cards import TRICK_POINTS, Strain
from coinche.game.view import View

# A call is not worth simulating if the club player's count of the hand falls outside these limits.
_SHORT_OF_OPENING = 20
_SHORT_OF_OVERCALL = 30
_SHORT_OF_JUMP = 20
_TRUMPS_TO_JUMP = 3
_SWEEP_ALONE = 135
_SWEEP_AFTER = 110
_SWEEP_TOGETHER = 185
_LEAST_DEFENCE = 70
"""A coinche is considered when the hand's defence, plus half of the bid's height, reaches this."""
_TRUMPS_TO_STRETCH = 2
_LONG_SHOT = 30
_LEAST_TO_TAKE = 78


def candidates(view: View) -> list[Decision]:
    """The legal calls that are worth simulating, with the pass first."""
    wishes = _takes(view) if view.turned else _wishes(view)
    legal = {wish.action: wish for wish in reversed(list(wishes)) if wish and wish.action in view.legal}
    return list(reversed(legal.values()))


def _takes(view: View) -> Iterator[Decision | None]:
    """A take promises no card, so any that is not hopeless may be tried."""
    taking, rules = view.taking(), view.rules
    # When the other side is a deal away from the match, it may be worth keeping the trumps from them.
    desperate = not rules.deals and view.totals[view.seat.team.other] + view.held + TRICK_POINTS >= rules.target
    least = _LEAST_TO_TAKE - _LONG_SHOT * desperate
    yield because(Call.PASS, "sampled_pass")
    for bid in takes.open_to(taking):
        if takes.worth((*view.hand, taking.turned), bid.strain, rules) >= least or Call.PASS not in view.legal:
            yield because(bid, "sampled_take")


def _wishes(view: View) -> Iterator[Decision | None]:
    contract = view.contract
    yield custom.passing(contract, view.seat, view.hand, custom.read(view.calls, view.rules))
    if contract:
        yield because(Call.SURCOINCHE, "surcoinche", bid=contract.bid)
        defence = valuation.defence(view.hand, contract.bid.strain) + contract.bid.height / 2
        if defence + _desperation(view) >= _LEAST_DEFENCE:
            yield because(Call.COINCHE, "coinche", bid=contract.bid)
        if contract.coinched:
            return
    messages = custom.read(view.calls, view.rules)
    for strain in dict.fromkeys(bid.strain for bid in view.legal if isinstance(bid, Bid)):
        said = [message for message in messages if message.bid.strain is strain]
        ours = [message for message in said if message.seat.team is view.seat.team]
        if ours:
            yield from _going_on(view, ours, messages)
        elif not said:
            yield from _openings(view, strain)
        height = ours[-1].bid.height if ours else 0
        alone = valuation.attack(view.hand, strain) >= _SWEEP_ALONE
        if (
            alone
            or height >= _SWEEP_AFTER
            or (ours and valuation.attack(view.hand, strain) + height >= _SWEEP_TOGETHER)
        ):
            yield because(Bid.of(CAPOT, strain), "sampled_sweep")
        if alone:
            yield because(Bid.of(GENERALE, strain), "sampled_sweep")


def _desperation(view: View) -> int:
    """When the other side's contract would win the match, there is nothing to lose by a long shot."""
    contract, them = view.contract, view.seat.team.other
    if contract is None or contract.takers is not them or view.rules.deals:
        return 0
    stake = min(contract.bid.height, view.rules.capot_points)
    return _LONG_SHOT * (view.totals[them] + 2 * stake >= view.rules.target)


def _openings(view: View, strain: Strain) -> Iterator[Decision | None]:
    hand, rules = view.hand, view.rules
    extras = valuation.belotes(hand, strain, rules) + valuation.announcements(hand, strain, rules)
    expected = valuation.attack(hand, strain) + extras + _desperation(view)
    if strain not in custom.SUIT_STRAINS:
        bid = custom.cheapest(view.legal, strain, MIN_BID)
        masters = sum(card in hand for card in custom.support_values(strain))
        code = "open_no_trumps" if strain is Strain.NO_TRUMPS else "open_all_trumps"
        yield because(bid, code) if bid and masters >= 2 and expected >= bid.height else None
        return
    trumps, messages = valuation.ranks(hand, strain), custom.read(view.calls, rules)
    message = custom.opening(hand, strain, view.seat, messages, rules)
    if message and isinstance(described := message.action, Bid):
        # From 110 up partner will count on the jack, even where that is the smallest step.
        trusted = described.height < custom.JUMP or "J" in trumps
        short = _SHORT_OF_OVERCALL if view.contract else _SHORT_OF_OPENING
        yield message if trusted and len(trumps) >= 2 and expected >= described.height - short else None
    if "J" in trumps and len(trumps) >= _TRUMPS_TO_JUMP and (jump := lowest_jump(view, strain)):
        yield because(jump, "sampled_bid") if expected >= jump.height - _SHORT_OF_JUMP else None


def lowest_jump(view: View, strain: Strain) -> Bid | None:
    """The lowest bid in this new suit that shows its jack and no other card."""
    bids = [bid for bid in view.legal if isinstance(bid, Bid) and bid.strain is strain and bid.height < CAPOT]
    read = (custom.read((*view.calls, Move(view.seat, bid)), view.rules)[-1] for bid in bids[:4])
    return next((said.bid for said in read if said.reads_as == custom.JUMP), None)


def _going_on(view: View, ours: list[custom.Message], messages: Sequence[custom.Message]) -> Iterator[Decision | None]:
    assert view.contract is not None
    last, opener = ours[-1].bid, ours[0].seat is view.seat
    spoken = any(message.seat is view.seat for message in ours)
    free, contested = view.agreements.of(view.seat).raises == "free", view.contract.takers is not view.seat.team
    raised = None
    if not spoken and ours[-1].kind == "opening" and not free:
        raised = custom.support(view.hand, last, custom.counted(view.hand, messages, view.seat), view.rules)
        yield raised
    cheapest = custom.cheapest(view.legal, last.strain, MIN_BID)
    if cheapest is None or (raised and raised.action in view.legal):
        return
    if (free and not spoken) or (opener and not contested):
        # The opener knows from the raise what partner holds, and so chooses the final height.
        for extra in (0, 10, 20):
            bid = custom.cheapest(view.legal, last.strain, cheapest.height + extra)
            yield because(bid, "sampled_bid") if bid else None
    elif contested and (spoken or cheapest is stretched_raise(view)):
        yield because(cheapest, "sampled_bid")


def stretched_raise(view: View) -> Bid | None:
    """The first raise that would outbid the opponents, if it is one step more than custom and the hand has trumps."""
    messages = custom.read(view.calls, view.rules)
    ours = [said for said in messages if said.seat.team is view.seat.team]
    if not ours or messages[-1] is ours[-1] or view.agreements.of(view.seat).raises == "free":
        return None
    last, strain = ours[-1], ours[-1].bid.strain
    if any(said.seat is view.seat and said.bid.strain is strain for said in ours):
        return None
    raised = custom.support(view.hand, last.bid, custom.counted(view.hand, messages, view.seat), view.rules)
    worth = raised.action.height if raised and isinstance(raised.action, Bid) else last.bid.height
    cheapest = custom.cheapest(view.legal, strain, MIN_BID)
    fits = strain not in custom.SUIT_STRAINS or len(valuation.ranks(view.hand, strain)) >= _TRUMPS_TO_STRETCH
    return cheapest if cheapest and cheapest.height == worth + 10 and fits else None
