from coinche.bots import create
from coinche.bots.club.losing import loses_outright
from coinche.game.cards import Card
from tests.bots.positions import wild_deals


def test_a_deal_given_up_is_always_lost_outright():
    given_up = 0
    for seed in range(200):
        sides = set()
        for deal in wild_deals(seed, create("beginner")):
            if deal.play and len(deal.play.tricks) >= 1 and len(cards := deal.legal(deal.turn)) == 1:
                sides |= {deal.turn.team} if loses_outright(deal.view(deal.turn), Card(cards[0])) else set()
        result = deal.act(deal.turn, deal.legal(deal.turn)[0]).result
        for team in sides:
            assert result.winner is team.other, deal
            assert not result.made or (result.contract.coinched and deal.rules.coinched_takes_all)
            given_up += 1
    assert given_up > 80
