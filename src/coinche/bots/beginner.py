"""A newcomer: it knows the custom and the order of the cards, but remembers no trick and never coinches."""

from __future__ import annotations

from coinche.bots import takes, valuation
from coinche.bots.bot import Bot
from coinche.bots.conventions import custom
from coinche.bots.reasons import Decision, because
from coinche.game.actions import GENERALE, Action, Bid
from coinche.game.cards import Card, Ranking, Strain
from coinche.game.draws import Draws
from coinche.game.taking import Taking
from coinche.game.view import View


class Beginner(Bot):
    def _call(self, view: View) -> Decision:
        if view.turned:
            return _take(view.hand, view.taking())
        hand, contract, messages = view.hand, view.contract, custom.read(view.calls, view.rules)
        ours = contract is not None and contract.takers is view.seat.team
        has_bid = any(said.seat is view.seat for said in messages)
        if not has_bid and not (contract and contract.coinched):
            if contract and ours:
                wishes = [custom.support(hand, contract.bid, (), view.rules)]
            else:
                lengths = {strain: sum(card.suit == str(strain) for card in hand) for strain in custom.SUIT_STRAINS}
                enough = 3 if view.rules.two_stage or any(card.rank == "A" for card in hand) else 4
                longest = sorted(lengths, key=lengths.__getitem__, reverse=True)
                suits = [strain for strain in longest if lengths[strain] >= enough]
                bids = (custom.opening(hand, strain, view.seat, messages, view.rules) for strain in suits)
                wishes = [bid for bid in bids if bid and _is_modest(bid.action)]
            for wish in wishes:
                if wish and wish.action in view.legal:
                    return wish
        return custom.passing(contract, view.seat, hand, messages)

    def _play(self, view: View) -> Decision:
        assert view.contract is not None and view.trick is not None
        contract, trick, ranking = view.contract, view.trick, view.rules.ranking(view.contract.bid.strain)
        cards = [action for action in view.legal if isinstance(action, Card)]
        if len(cards) == 1:
            return because(cards[0], "only_card")
        # The seed only orders cards that look alike.
        cards = Draws.from_seed(f"beginner {self.seed} {' '.join(view.hand)}").shuffled(cards)
        cards.sort(key=lambda card: (card.suit is ranking.trumps, ranking.strength[card]))
        if contract.bid.height == GENERALE and contract.taker is view.seat.partner:
            return because(cards[0], "help_generale")
        if trick.best is None:
            return _lead(cards, ranking, taking=contract.takers is view.seat.team)
        if trick.winner is view.seat.partner:
            gifts = [card for card in cards if card.suit not in ranking.high_suits and card.rank in ("10", "K", "Q")]
            if gifts and len(trick.cards) == 3:
                return because(gifts[-1], "give_points")
            return because(cards[0], "play_cheapest")
        winners = [card for card in cards if ranking.beats(card, trick.best)]
        if not winners:
            return because(cards[0], "play_low")
        if winners[0].suit is not trick.cards[0].suit:
            return because(winners[0], "ruff", suit=trick.cards[0].suit)
        if len(trick.cards) == 3:
            return because(winners[0], "win_trick")
        return because(winners[-1], "try_trick", seat=view.seat.next)


def _is_modest(bid: Action) -> bool:
    """It does not count its hand, so it keeps to the bids that it could also open."""
    return isinstance(bid, Bid) and bid.height <= custom.TOP_MESSAGE


def _take(hand: tuple[Card, ...], taking: Taking) -> Decision:
    """It looks at its trumps alone, and never takes over another player."""
    six = (*hand, taking.turned)
    liked = [bid for bid in takes.open_to(taking) if _looks_good(six, bid.strain)]
    return takes.take(six, liked[0], taking.rules) if liked and not taking.contract else takes.declining(taking)


def _looks_good(six: tuple[Card, ...], strain: Strain) -> bool:
    if strain not in custom.SUIT_STRAINS:
        return sum(card in six for card in custom.support_values(strain)) >= 3
    trumps = valuation.ranks(six, strain)
    return len(trumps) + ("J" in trumps) + ("9" in trumps) >= 4


def _lead(cards: list[Card], ranking: Ranking, taking: bool) -> Decision:
    """The lead from `cards`, which run from the cheapest to the best."""
    for card in reversed(cards):
        if ranking.strength[card] == 7 and (taking or card.suit is not ranking.trumps):
            return because(card, "cash_master", card=card)
    return because(cards[0], "play_cheapest")
