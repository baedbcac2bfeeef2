"""No bot takes a partner's impossible bid at its word."""

import pytest

from coinche import Deal, Rules
from coinche.bots import LEVELS, create
from tests.bots.positions import choice

SUPPORT = "JH 9H 8H AS AD AC 7C 7D"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("announcements", [False, True])
def test_partners_650_is_not_surcoinched(level, announcements):
    deal = Deal.new(Rules(max_bid=650, announcements=announcements), "W", seed=2).act("S", "650H").act("E", "coinche")
    assert create(level).choose(deal.view("N")) == "pass"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("calls", ["N:300H W:pass", "N:300NT W:pass", "N:300H W:310S"])
def test_an_impossible_bid_is_not_raised(level, calls):
    call = choice(SUPPORT, calls, dealer="E", level=level, max_bid=650, no_trumps=True)
    assert not call[0].isdigit()


def test_club_surcoinches_for_partner_only_what_the_pack_leaves_room_for():
    assert choice(SUPPORT, "N:110H W:coinche", dealer="E") == "surcoinche"
    assert choice(SUPPORT, "N:180H W:coinche", dealer="E") == "pass"
