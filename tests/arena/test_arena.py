import pickle
from types import SimpleNamespace

import pytest

from coinche import Rules
from coinche.arena.duel import Duel, play_deals
from coinche.arena.duplicate import Pair, play_out, summarise
from coinche.arena.standings import Outcome, Side, Standings
from coinche.bots import create
from tests.arena.outsiders import Costly, Meek


def standings(first, second, deals=4, **options):
    names = tuple(name if name.islower() else f"tests.arena.outsiders:{name}" for name in (first, second))
    result = Standings()
    for outcome in play_deals(Duel(names, Rules(**options)), range(1, deals + 1)):
        result = result.after(outcome)
    return result


def test_it_agrees_with_plain_duplicate_play():
    duel, club = Duel(("club", "tests.arena.outsiders:Meek"), Rules(coinche="in-turn")), create("club")
    deals = map(duel.deal, range(1, 7))
    plain = summarise(Pair(play_out(d, club, Meek()).result, play_out(d, Meek(), club).result) for d in deals)
    ours = standings("club", "Meek", 6, coinche="in-turn")
    assert (ours.margin, ours.error) == (plain.margin, pytest.approx(plain.error))
    assert [(side.taken, side.made) for side in ours.sides] == list(zip(plain.taken, plain.made, strict=True))
    assert ours.margin > 0


def test_a_litige_is_not_made_and_what_it_holds_counts_for_neither():
    duel, club = Duel(("club", "beginner"), Rules.preset("belote")), create("club")

    def results(number):
        beginner = SimpleNamespace(
            choose=lambda view: create("beginner", duel.bot_seed(number, view.seat)).choose(view)
        )
        return [play_out(duel.deal(number), *sides).result for sides in ((club, beginner), (beginner, club))]

    number = next(number for number in range(1000) if any(result.held for result in results(number)))
    (outcome,), (one, other) = play_deals(duel, [number]), results(number)
    assert sum(side.litiges for side in outcome.sides) == bool(one.held) + bool(other.held)
    assert sum(side.made for side in outcome.sides) == one.made + other.made < 2
    assert 2 * outcome.margin == one.scores["NS"] - one.scores["EW"] + other.scores["EW"] - other.scores["NS"]


def test_a_task_and_its_outcomes_can_be_sent_to_another_machine():
    play, duel = pickle.loads(pickle.dumps((play_deals, Duel(("club", "beginner"), Rules.preset("sa-ta"), 3))))
    together = pickle.loads(pickle.dumps(play(duel, [1, 2, 3])))
    assert [outcome.margin for outcome in together] == [play(duel, [n])[0].margin for n in (1, 2, 3)]


def test_runs_from_neighbouring_seeds_share_no_deal_or_bot_seed():
    duels = [Duel(("club", "club"), Rules(), seed) for seed in (0, 1)]
    assert len({duel.deal(number).hands["S"] for duel in duels for number in range(1, 9)}) == 16
    assert len({duel.bot_seed(number, seat) for duel in duels for number in (1, 2) for seat in "SENW"}) == 16


def test_no_bot_serves_two_seats_or_two_deals():
    assert standings("OneHand", "club").deals == 4


def test_coinches_and_surcoinches_are_offered_off_turn_and_counted():
    bold, heckler = standings("Reckless", "Heckler").sides
    assert bold._replace(seconds=0) == Side(taken=8, made=0, surcoinches=8, surcoinches_won=0)
    assert heckler._replace(seconds=0) == Side(coinches=8, coinches_won=8)


def test_nothing_is_offered_off_turn_where_the_rules_forbid_it():
    assert standings("Reckless", "Heckler", coinche="in-turn").sides[1].coinches == 0


def test_time_goes_to_the_side_that_spent_it_but_not_a_first_calls(monkeypatch):
    monkeypatch.setattr("time.process_time", lambda: Costly.clock)
    assert [side.seconds for side in standings("Meek", "Costly", 3).sides] == [0, 6 * 2]


@pytest.mark.parametrize(
    ("margins", "interval"),
    [
        ([], None),
        ([5], None),
        ([0, 20], (-117.06, 137.06)),
        ([0, 20] * 5, (2.46, 17.54)),
        ([0, 20] * 500, (9.38, 10.62)),
    ],
    ids=["none", "one", "two", "ten", "many"],
)
def test_the_interval_is_students(margins, interval):
    result = Standings()
    for margin in margins:
        result = result.after(Outcome(margin, (Side(), Side())))
    assert result.interval == (interval and pytest.approx(interval, abs=0.01))
