"""What each option says of when it has an effect is true: it changes nothing elsewhere, and something there."""

import random
from dataclasses import replace

import pytest

from coinche import Rules
from coinche.game.actions import CAPOT, GENERALE, TAKE, Bid
from coinche.game.cards import PACK, RANKS, Strain
from coinche.game.contract import Contract
from coinche.game.draws import Draws
from coinche.game.match import following_deal
from coinche.game.rules import OPTIONS
from coinche.game.scoring import Tally, score
from coinche.game.seats import SEATS, Team
from coinche.game.standing import Standing
from tests.game.test_every_option import choose, first_deal, from_pack

# Numbers are drawn from either side of where they begin to matter, and matches are short enough to end.
NUMBERS = {"max_bid": (80, 160, 170, 240, 250, 260), "deals": (0, 0, 1, 5), "target": (1, 200, 600)}
# Dealt in this order, most hands hold a carré.
BY_RANK = sorted(PACK, key=lambda card: RANKS.index(card.rank), reverse=True)
CASES = [(name, case) for name, option in OPTIONS.items() for case in option.when]


def values_of(name):
    return NUMBERS.get(name, OPTIONS[name].allows)


def any_rules(chance):
    return Rules(**{name: chance.choice(values_of(name)) for name in OPTIONS})


def played(rules, seed):
    """All that is dealt, offered, shown and scored in a deal played at random, and the cards of the next."""
    chance = random.Random(seed)
    deal, seen = from_pack(rules, "W", BY_RANK) if seed % 4 == 0 else first_deal(rules, chance), []
    while deal.turn:
        seen.append([deal.legal(seat) for seat in SEATS])
        deal = deal.act(*choose(deal, chance))
    following = following_deal(rules, deal, Draws.from_seed(seed, 1))
    return seen, deal.play and deal.play.shown, outcome(deal.result), following.dealer, following.hands


def counted(rules, seed):
    """The same for a run of deals that are only counted, since random cards seldom give a sweep or a close count."""
    chance, standing, seen = random.Random(seed), Standing(), []
    for _ in range(40):
        result = score(rules, *any_count(rules, chance))
        standing = (Standing() if standing.winner else standing).after(rules, result)
        seen.append((outcome(result), standing))
    return seen


def outcome(result):
    return result.contract, result.verdict, result.marks, result.held


def any_count(rules, chance):
    """A contract of North and South that the rules allow, and what each side took in it."""
    heights = [80, 80, rules.max_bid, rules.max_bid, CAPOT, *[GENERALE] * rules.generale]
    height = TAKE if rules.turns_a_card else chance.choice(heights)
    may_coinche = height != TAKE and (height < CAPOT or rules.capot_coinche != "no")
    doublings = chance.randrange(3) if may_coinche else 0
    contract = Contract(SEATS[0], Bid.of(height, Strain("H")), doublings > 0, doublings > 1)
    points = chance.choice([0, 162, 162, 61, 65, 71, 80, 81, 82, 85, chance.randrange(163)])
    holder = chance.choice({"none": [None], "takers": [None, Team.NS], "both": [None, *Team]}[rules.belote])
    announcer, announced = chance.choice(list(Team)), chance.choice([0, 20, 200, 250]) * rules.announcements
    alone = chance.random() < 0.5
    return contract, {
        team: Tally(taken, taken == 162, taken == 162 and alone, announced * (team is announcer), 20 * (team is holder))
        for team, taken in ((Team.NS, points), (Team.EW, 162 - points))
    }


def with_idle_values_changed(rules, chance):
    options = rules.options()
    return Rules(**{name: chance.choice(OPTIONS[name].same_values(options[name], options)) for name in OPTIONS})


def with_effect(rules):
    options = rules.options()
    return [name for name, option in OPTIONS.items() if option.has_effect(options)]


@pytest.mark.parametrize(("observe", "runs"), [(played, (60, 2000)), (counted, (150, 10_000))])
def test_options_that_are_said_to_have_no_effect_change_nothing(size, observe, runs):
    for seed in range(size(*runs)):
        chance = random.Random(seed)
        rules = any_rules(chance)
        other = with_idle_values_changed(rules, chance)
        # Otherwise an option that the form hides could decide which others it shows.
        assert with_effect(other) == with_effect(rules), (rules, other)
        assert observe(other, seed) == observe(rules, seed), (seed, rules, other)


def rules_only_in(name, case, chance):
    """Any rules in which this is the one case that gives the option an effect."""
    option = OPTIONS[name]
    rest = tuple(other for other in option.when if other is not case)
    while True:
        wanted = {key: chance.choice([each for each in values_of(key) if each in case[key]]) for key in case}
        rules = replace(any_rules(chance), **wanted)
        options = rules.options()
        if option.has_effect(options) and not (rest and replace(option, when=rest).has_effect(options)):
            return rules


IN_THE_CARDS = {
    "no_trumps_carres",
    "announcement_tie",
    "announce_beaten",
    "generale_leads",
    "all_trumps_values",
    "packets",
}


@pytest.mark.parametrize(("name", "case"), CASES, ids=[f"{name} by {' '.join(case)}" for name, case in CASES])
def test_an_option_changes_something_in_each_of_its_cases(name, case):
    observe = played if name in IN_THE_CARDS else counted

    def changes(seed):
        chance = random.Random(seed)
        rules = rules_only_in(name, case, chance)
        other = replace(rules, **{name: chance.choice(values_of(name))})
        return other != rules and observe(other, seed) != observe(rules, seed)

    assert any(map(changes, range(1000)))
