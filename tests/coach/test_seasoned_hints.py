import json
from dataclasses import asdict

import pytest
from pydantic import TypeAdapter

from coinche import Deal, Rules
from coinche.bots import create
from coinche.coach.seasoned_hints import hint
from coinche.reviews import answers
from tests.bots.positions import wild_deals


def test_a_hint_is_the_seasoned_players_action_in_the_shape_that_the_page_reads():
    shape, with_figures = TypeAdapter(answers.Hint), 0
    for deal in (deal for seed in range(5) for deal in wild_deals(seed, create("club"))):
        view = deal.view(deal.turn)
        given = hint(view)
        shape.validate_json(json.dumps(asdict(given)))
        first, *others = given.suggestions
        assert (first.action, given.reason) == create("seasoned").decide(view)
        assert {each.action for each in others} <= set(view.legal) - {first.action}
        assert (first.value is None) == (first.error is None) == (not others)
        with_figures += bool(others)
    assert with_figures > 10


def is_settled(deal):
    takers, height = deal.contract.takers, deal.contract.bid.height
    made, beaten = (deal.play.tally(team).trick_points for team in (takers, takers.other))
    return height <= 160 and (made >= height + 2 or beaten > 162 - height)


def test_its_figure_is_the_deals_margin_once_nothing_can_change_that():
    checked = 0
    for seed in range(25):
        deal, figures = Deal.new(Rules(scoring="bid", belote="none"), seed=seed), []
        while deal.turn:
            view = deal.view(deal.turn)
            if len(view.tricks) >= 5 and len(view.legal) > 1 and is_settled(deal):
                figures.append((view.seat.team, hint(view).suggestions))
            deal = deal.act(deal.turn, create("club").choose(view))
        for team, suggestions in figures:
            margin = deal.result.scores[team] - deal.result.scores[team.other]
            assert {(each.value, each.error) for each in suggestions} == {(margin, 0)}
            checked += 1
    assert checked > 5


def test_there_is_none_off_turn():
    with pytest.raises(ValueError, match="seat on turn"):
        hint(Deal.new(Rules(), dealer="W", seed=1).view("N"))
