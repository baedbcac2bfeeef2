"""The level that plays with no server. `test_bot.py` has what every level must do."""

import subprocess
import sys
from collections import Counter
from itertools import islice
from random import Random

import numpy as np
import pytest

from coinche import Rules
from coinche.arena.duplicate import deals, play_out
from coinche.bots import create, sight
from coinche.bots.conventions import custom, signals
from coinche.bots.expert import instinct
from coinche.bots.extras import SWEEP, Extras
from coinche.bots.seasoned import glances, layouts, playouts, stakes
from coinche.bots.seasoned.position import column_of, pack_for
from coinche.game.actions import Bid
from coinche.game.cards import Card
from tests.bots.positions import decision, position
from tests.bots.test_lockstep import in_step, plays

SEASONED, CLUB = create("seasoned"), create("club")
NO_EXTRAS = Extras((0, 0), (0, 0))


def as_column(deal):
    pack = pack_for(deal.rules, deal.contract.bid.strain)
    column = column_of(deal.view(deal.turn), pack)
    column[sight.HAND : sight.TABLE : sight.FIELDS] = [pack.bits(deal.play.hands[seat]) for seat in deal.turn.round]
    return pack, column


def views(seeds, rules=None):
    """The views on turn in deals among club players."""
    for played in (play_out(deal, CLUB, CLUB) for deal in deals(rules or Rules(), seeds)):
        deal = played.rewound()
        for move in played.actions:
            yield deal.view(move.seat)
            deal = deal.act(*move)


def test_it_and_its_hints_need_neither_numpy_nor_numba():
    script = """
import sys
sys.modules.update(numpy=None, numba=None)
from coinche import Deal, Rules
from coinche.coach.seasoned_hints import hint
for preset in ("annonces", "belote"):
    deal = Deal.new(Rules.preset(preset), seed=1)
    while deal.turn:
        deal = deal.act(deal.turn, hint(deal.view(deal.turn)).suggestions[0].action)
    print(len(deal.play.tricks))
"""
    assert subprocess.check_output([sys.executable, "-c", script]).split() == [b"8", b"8"]


def test_its_columns_and_instinct_are_exactly_the_experts():
    positions = [deal for each in plays(range(20)) for deal in each[::4]]
    assert len({len(deal.play.ranking.high_suits) for deal in positions}) == 3
    for deal in positions:
        (pack, column), steps = as_column(deal), in_step(deal)
        assert column == steps.rows[:, 0].tolist()
        assert pack.legal(column) == pack.bits(card for card in deal.legal(deal.turn) if isinstance(card, Card))
        scores = glances.instincts(glances.look(column, pack), 2**32 - 1)
        assert list(scores.values()) == instinct.scores(steps)[:, 0].T.tolist()
        for needed in (0, 82, 163):
            many = sight.race(steps.rows, np.array([needed], np.uint32), instinct.translate)
            assert sight.race(column, needed, glances._translate) == np.concatenate(many).tolist()


def test_layouts_fit_what_is_proved_and_lean_as_the_odds_do():
    jack, nine, ace = map(Card, ("JH", "9H", "AH"))
    odds = {"E": {jack: 3, nine: 1}, "N": {jack: 1, nine: 1, ace: 1}, "W": {ace: 1}}
    drawn = Counter(islice(layouts.draw(odds, dict.fromkeys(odds, 1), {jack: 0, nine: 1, ace: 2}, Random(0)), 2000))
    assert set(drawn) == {(1, 2, 4), (2, 1, 4)}
    assert drawn[1, 2, 4] == pytest.approx(1500, abs=60)


def test_the_points_needed_and_the_margins_are_the_engines():
    view = position("JH 9H AH 7H AS 10S 8D 7C", "S:80H E:pass N:pass W:pass").view("S", held=30)
    assert stakes.needed(view.rules, view.contract, NO_EXTRAS) == 82
    assert stakes.needed(view.rules, view.contract, Extras((20, 0), (0, 0))) == 62
    assert [stakes.margin(view, NO_EXTRAS, points) for points in (81, 82, SWEEP)] == [-270, 110, 360]


def test_a_play_out_with_no_choice_left_gives_the_deals_own_margin():
    checked = 0
    for deal in (positions[-5] for positions in plays(range(30)) if positions):
        view = deal.view(deal.turn)
        if deal.contract.bid.height < 1000 and "/" not in str(deal.actions):
            pack, column = as_column(deal)
            card = view.legal[0]
            outcome = playouts._Table(pack).finish(pack.play(column, pack.numbers[card]))
            ended = deal.act(deal.turn, card)
            while ended.turn:
                ended = ended.act(ended.turn, ended.legal(ended.turn)[0])
            scores, ours = ended.result.scores, view.seat.team
            assert (
                stakes.margin(view, stakes.extras_in(view, pack, column), outcome) == scores[ours] - scores[ours.other]
            )
            checked += 1
    assert checked > 8


def test_its_effort_is_bounded_by_a_count(monkeypatch):
    spent, thought = [], glances.instincts
    monkeypatch.setattr(glances, "instincts", lambda *args: spent.append(1) or thought(*args))
    most = 0
    for view in views(range(3)):
        spent.clear()
        SEASONED.choose(view)
        most = max(most, len(spent))
    assert 100 < most < playouts._EFFORT / playouts._THINK + 30


@pytest.mark.parametrize("preset", ["standard", "sa-ta"])
def test_its_bids_say_what_the_custom_does(preset):
    seen = Counter()
    for deal in deals(Rules.preset(preset), range(60)):
        while deal.turn and not deal.play:
            view = deal.view(deal.turn)
            call, reason = SEASONED.decide(view)
            deal = deal.act(view.seat, call)
            assert not reason.code.startswith("sampled")
            seen["differs"] += call is not CLUB.choose(view)
            if (owed := custom.owed(view)) and "capot" not in call and "generale" not in call:
                assert call is owed.action
                seen["owed"] += 1
            if isinstance(call, Bid) and (said := custom.read(deal.calls, deal.rules)[-1]).reads_as:
                assert any(set(shown) <= set(view.hand) for shown in custom.holdings(said, ()))
                seen["new suits"] += 1
    assert min(seen.values()) > 10 and len(seen) == 3


def test_under_a_scoring_that_it_never_learnt_it_calls_as_the_club_player():
    for view in views(range(10), Rules(scoring="bid")):
        assert view.phase == "play" or SEASONED.decide(view) == CLUB.decide(view)


def test_it_gives_true_calls_and_keeps_to_its_partner_card():
    chances = [view for view in views(range(40)) if view.phase == "play" and signals.true_calls(view)]
    called = [SEASONED.choose(view) in signals.true_calls(view) for view in chances]
    assert sum(called) > 0.7 * len(called) > 10
    silent = create("seasoned", signals="none")
    assert not any(silent.decide(view).reason.code.startswith("call_") for view in chances[:12])


def test_it_draws_trumps_and_says_so():
    action, reason = decision("JH 9H AH 7H AS 10S 8D 7C", "S:100H E:pass N:pass W:pass", level="seasoned")
    assert action in ("JH", "9H", "AH") and reason.code == "draw_trumps"
