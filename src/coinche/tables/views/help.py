"""What a page works out for its player: the points so far, and how to take the rest of the tricks."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping

from coinche.bots.knowledge import Knowledge
from coinche.game.actions import Action, Call, SilentCard
from coinche.game.announcements import Announcements
from coinche.game.cards import PACK, SUITS, TRICK_POINTS, Card, Ranking, Suit
from coinche.game.play import Play
from coinche.game.scoring import BELOTE, Tally, score
from coinche.game.seats import TEAMS, Seat, Team
from coinche.game.tricks import Trick
from coinche.game.view import PublicView, View

_PACK = frozenset(PACK)


def running_count(seen: PublicView) -> dict[Team, int] | None:
    """What each side has counted so far, with its announcements and any belote that counts. None before the play."""
    if not (seen.trick or seen.tricks):
        return None
    return {
        team: tally.trick_points + tally.announcements + (tally.belote if seen.rules.belote_counts else 0)
        for team, tally in _tallies(seen).items()
    }


def may_be_sure(
    hand: Collection[Card], allowed: Iterable[Card], trick: Trick, tricks: Iterable[Trick], ranking: Ranking
) -> bool:
    """False for most hands that have no `sure_action`, at far less cost than working out who may hold what."""
    winners = [card for card in allowed if ranking.beats(card, trick.best)] if trick.best else []
    if trick.best and not winners:
        return False
    unseen = _PACK.difference(hand, trick.cards, *[each.cards for each in tricks])
    # Later keys replace earlier ones, which leaves the strongest unseen card of each suit.
    highest = {card.suit: card for card in sorted(unseen, key=ranking.strength.__getitem__)}
    rests = [[card for card in hand if card is not winner] for winner in winners] or [[*hand]]
    return any(_heads_its_suits(rest, highest, ranking) for rest in rests)


def _heads_its_suits(cards: Collection[Card], highest: Mapping[Suit, Card], ranking: Ranking) -> bool:
    """Whether these cards hold the master of each of their suits, and of the trumps if any is still out."""
    needed = {card.suit for card in cards}
    if cards and ranking.trumps and ranking.trumps in highest:
        needed.add(ranking.trumps)
    strength = ranking.strength
    return needed == {c.suit for c in cards if c.suit not in highest or strength[c] > strength[highest[c.suit]]}


def sure_action(view: View) -> Action | None:
    """The next action of a seat that is certain to win every trick left, however the unseen cards lie and are played.

    Once there is one, there is one at each of that seat's later turns. So a page needs to remember no plan.
    """
    card = _sure_card(view)
    if card is None:
        return None
    if Call.DECLARE in view.legal:
        return Call.DECLARE
    silent = next((each for each in view.legal if isinstance(each, SilentCard) and each.card is card), None)
    return silent if silent and _rebelote_is_a_gift(view) else card


def _sure_card(view: View) -> Card | None:
    trick = view.trick
    if trick is None or view.contract is None or view.turn is not view.seat:
        return None
    ranking = view.rules.ranking(view.contract.bid.strain)
    known = Knowledge.of(view)
    may_hold = {seat: [card for card, seats in known.holders.items() if seat in seats] for seat in known.sizes}
    hand = sorted(view.hand, key=lambda card: (card.suit is not ranking.trumps, -ranking.strength[card]))
    if trick.best is None:
        return hand[0] if _wins_from_the_top(hand, may_hold, known.sizes, ranking) else None
    threats = [card for seat in trick.leader.round[len(trick.cards) + 1 :] for card in may_hold[seat]]
    for card in hand:
        wins = ranking.beats(card, trick.best) and not any(ranking.beats(threat, card) for threat in threats)
        rest = [other for other in hand if other is not card]
        if wins and card in view.legal and _wins_from_the_top(rest, may_hold, known.sizes, ranking):
            return card
    return None


def _wins_from_the_top(
    hand: list[Card], may_hold: Mapping[Seat, Collection[Card]], sizes: Mapping[Seat, int], ranking: Ranking
) -> bool:
    """Whether leading the trumps, then each suit from its best card down, wins every trick.

    Partner is feared like the others, since a trick that partner takes would lose the lead.
    """
    for suit in SUITS:
        ours = [ranking.strength[card] for card in hand if card.suit is suit]
        for seat, cards in may_hold.items():
            theirs = [ranking.strength[card] for card in cards if card.suit is suit]
            # A seat must follow suit, so it can keep its best card back for only as many rounds as it has cards.
            rounds = min(len(theirs), sizes[seat])
            if any(strength < max(theirs) for strength in ours[:rounds]):
                return False
            if suit is ranking.trumps and len(ours) < min(rounds, len(hand)):
                return False
    return True


def _rebelote_is_a_gift(view: View) -> bool:
    """Whether this side loses the deal even with every trick left, so that its belote would go to the other."""
    assert view.contract is not None
    # At all trumps, a belote that nobody has heard yet could still change the outcome.
    if view.rules.ranking(view.contract.bid.strain).trumps is None:
        return False
    us, tallies = view.seat.team, _tallies(view)
    winners = {view.seat, *(trick.winner for trick in view.tricks)}
    tallies[us] = tallies[us]._replace(
        trick_points=TRICK_POINTS - tallies[us.other].trick_points,
        swept=winners <= {view.seat, view.seat.partner},
        alone=winners == {view.contract.taker},
        belote=BELOTE,
    )
    said = score(view.rules, view.contract, tallies).scores
    silent = score(view.rules, view.contract, {**tallies, us: tallies[us]._replace(belote=0)}).scores
    return said[us] - said[us.other] < silent[us] - silent[us.other]


def _tallies(seen: PublicView) -> dict[Team, Tally]:
    """The engine's own tallies, from a play that is given no hand."""
    assert seen.contract is not None
    play = Play(
        seen.rules,
        seen.contract,
        hands={},
        trick=seen.trick or seen.tricks[-1],
        tricks=seen.tricks,
        belotes=seen.belotes,
        announcements=Announcements(seen.shown),
    )
    return {team: play.tally(team) for team in TEAMS}
