"""Short ways to set up a position for South, and to draw house rules."""

import random

from coinche import Deal, Rules
from coinche.bots import create
from coinche.game.cards import PACK
from coinche.game.rules import OPTIONS


def position(south, actions="", preset="standard", dealer="W", others=None, **options):
    """South holds `south`. The others hold the cards they play or are given, and then the rest of the pack."""
    moves = [move.split(":") for move in actions.split()]
    hands = {seat: (others or {}).get(seat, "").split() for seat in "ENW"} | {"S": south.split()}
    for seat, action in moves:
        if action in PACK and action not in hands[seat]:
            hands[seat].append(action)
    rest = [card for card in PACK if not any(card in hand for hand in hands.values())]
    for card in rest:
        min((hand for hand in hands.values() if len(hand) < 8), key=len).append(card)
    deal = Deal.new(Rules.preset(preset, **options), dealer=dealer, hands=hands)
    for seat, action in moves:
        deal = deal.act(seat, action)
    assert deal.turn == "S"
    return deal


def belote(south, turned, actions="", dealer="W", totals=None, held=0, **options):
    """South's view of a deal of Belote, holding these five cards. The rest of the pack is dealt in its order."""
    rest = [card for card in PACK if card not in (*south.split(), turned)]
    hands = {"S": south, "E": rest[:5], "N": rest[5:10], "W": rest[10:15]}
    deal = Deal.new(Rules.preset("belote", **options), dealer, hands, stock=[turned, *rest[15:]])
    for action in actions.split():
        deal = deal.act(deal.turn, action)
    assert deal.turn == "S"
    return deal.view("S", totals, held)


def decision(*args, level="club", **options):
    return create(level).decide(position(*args, **options).view("S"))


def choice(*args, **options):
    return decision(*args, **options).action


def random_rules(seed):
    draw = random.Random(seed)
    options = {name: draw.choice(option.allows) for name, option in OPTIONS.items()}
    return Rules(**options | {"max_bid": draw.choice([80, 90, 120, 160, 180, 650])})


def wild_deals(seed, bot):
    """Each position of a deal under random rules, where a third of the actions are not the bot's but random."""
    draw = random.Random(seed)
    deal = Deal.new(random_rules(seed), dealer=draw.choice("SENW"), seed=seed)
    while deal.turn:
        yield deal
        wild = draw.random() < 1 / 3
        deal = deal.act(deal.turn, draw.choice(deal.legal(deal.turn)) if wild else bot.choose(deal.view(deal.turn)))


def with_whole_hands(deal, hands):
    """A deal like this one, not yet begun, in which its calls would lead to these hands of eight cards."""
    if not deal.turned:
        return Deal.new(deal.rules, deal.dealer, hands)
    hands = {seat: [card for card in hands[seat] if card != deal.turned] for seat in deal.dealer.next.round}
    stock = [deal.turned, *(card for hand in hands.values() for card in hand[5:])]
    return Deal.new(deal.rules, deal.dealer, {seat: hand[:5] for seat, hand in hands.items()}, stock=stock)
