"""One harness of random play, with the same invariants under any rules."""

import pickle
import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from coinche import Deal, IllegalAction, Rules
from coinche.game.actions import ACTIONS, Bid
from coinche.game.cards import PACK
from coinche.game.dealing import cards_when_calling
from coinche.game.rules import OPTIONS
from coinche.game.scoring import total
from coinche.game.seats import SEATS

any_rules = st.builds(Rules, **{name: st.sampled_from(option.allows) for name, option in OPTIONS.items()})
# Far above what the chooser below needs, so only a deal that never ends can reach it.
MOST_ACTIONS = 400


def first_deal(rules, chance):
    """Half of the deals come from a pack that is nearly in order, which is rich in runs, belotes and sweeps."""
    if chance.random() < 0.5:
        return Deal.new(rules, chance.choice(SEATS), seed=chance.getrandbits(32))
    pack = list(PACK)
    for _ in range(chance.randrange(12)):
        pack.insert(chance.randrange(32), pack.pop(chance.randrange(32)))
    return from_pack(rules, chance.choice(SEATS), pack)


def from_pack(rules, dealer, pack):
    """The pack is each hand in turn, and then any stock."""
    size = 5 if rules.game == "belote" else 8
    hands = {seat: pack[size * n : size * (n + 1)] for n, seat in enumerate(SEATS)}
    return Deal.new(rules, dealer, hands, stock=pack[4 * size :])


def pack_of(deal):
    return [card for cards in (*deal.hands.values(), deal.stock) for card in cards]


def choose(deal, chance):
    """Any seat's action, with bids rare and mostly low so that auctions of all kinds come up."""
    moves = [(seat, action) for seat in SEATS for action in deal.legal(seat)]
    bids = [move for move in moves if isinstance(move[1], Bid)]
    if bids and (chance.random() < 0.35 or bids == moves):
        return chance.choice(bids[:12] if chance.random() < 0.8 else bids[-12:])
    others = [move for move in moves if not isinstance(move[1], Bid)]
    return chance.choices(others, [1 if "coinche" in action else 6 for _, action in others])[0]


def replayed(deal, pack, rules=None):
    again = from_pack(rules or deal.rules, deal.dealer, pack)
    for seat, action in deal.actions:
        again = again.act(seat, action)
    return again


def check_legal_is_what_act_takes(deal, seat, actions):
    legal = deal.legal(seat)
    assert len(set(legal)) == len(legal)
    for action in actions:
        try:
            deal.act(seat, action)
        except IllegalAction:
            assert action not in legal
        else:
            assert action in legal


def with_unseen_cards_moved(deal, seat, chance):
    """The same actions from other hands, or None if the table could tell the two deals apart."""
    seen = {action.partition("/")[0] for _, action in deal.actions} | {*deal.view(seat).hand, deal.turned}
    pack = pack_of(deal)
    places = [n for n, card in enumerate(pack) if card not in seen]
    if len(places) < 2:
        return None
    moved = chance.sample(places, chance.choice([2, len(places)]))
    cards = [pack[n] for n in moved]
    for n, card in zip(moved, cards[1:] + cards[:1], strict=True):
        pack[n] = card
    try:
        other = replayed(deal, pack)
    except IllegalAction:
        return None
    return other if said_aloud(other) == said_aloud(deal) else None


def said_aloud(deal):
    """What the rules make public about cards still in hand, taken from the play and not from a view."""
    play = deal.play
    if play is None:
        return None
    heard = [(said.seat, said.kind, said.points) for said in play.announcements.declared]
    return play.belotes, heard, play.announcements.scoring(play.ranking.trumps, deal.rules) if play.tricks else ()


def check_the_score(deal):
    result, tricks = deal.result, deal.view("S").tricks
    if result.made is None:
        assert [action for _, action in deal.actions] == ["pass"] * (8 if deal.stock else 4)
        assert result.scores == {"NS": 0, "EW": 0}
        return
    assert sorted(card for trick in tricks for card in trick.cards) == sorted(PACK)
    assert sum(total(line for line in result.count if line.code in ("cards", "last_trick")).values()) == 162
    assert bool(result.held) == (result.verdict == "litige") == (result.winner is None)
    assert result.held or result.scores[result.winner] > 0
    assert min(result.scores.values()) >= 0
    assert not deal.rules.rounding or all(points % 10 == 0 for points in result.scores.values())


def test_a_deal_under_any_rules(size):
    runs = settings(max_examples=size(160, 400), derandomize=True, database=None, deadline=None)
    runs(given(any_rules, st.integers(0, 2**32))(check_a_deal))()


def check_a_deal(rules, seed):
    chance = random.Random(seed)
    deal, compared = first_deal(rules, chance), 0
    assert len(deal.view("S").hand) == cards_when_calling(rules)
    check_legal_is_what_act_takes(deal, deal.turn, ACTIONS)
    while deal.turn:
        assert deal.result is None
        assert len(deal.actions) < MOST_ACTIONS
        seat = chance.choice([deal.turn, *SEATS])
        hand = deal.view(seat).hand
        calls = ["pass", "coinche", "surcoinche", "declare", *chance.sample(list(ACTIONS), 4)]
        check_legal_is_what_act_takes(deal, seat, [*calls, *hand, *(f"{card}/silent" for card in hand)])
        if (not compared or chance.random() < 0.25) and (other := with_unseen_cards_moved(deal, seat, chance)):
            assert pickle.dumps(other.view(seat)) == pickle.dumps(deal.view(seat))
            assert pickle.dumps(other.public_view()) == pickle.dumps(deal.public_view())
            compared += 1
        deal = deal.act(*choose(deal, chance))
    assert compared
    assert not any(deal.legal(seat) for seat in SEATS)
    check_the_score(deal)
    again = replayed(deal, pack_of(deal))
    assert (again, again.result) == (deal, deal.result)
    assert deal.rewound(3).actions == deal.actions[:3]
    ignored = {name: chance.choice(o.allows) for name, o in OPTIONS.items() if rules.game not in o.games}
    assert replayed(deal, pack_of(deal), replace(rules, **ignored)).result == deal.result
