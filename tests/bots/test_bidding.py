import pytest

from coinche import Rules
from coinche.arena.duplicate import deals
from coinche.bots import create
from coinche.bots.club.bidding import choose_call
from coinche.bots.conventions import custom
from coinche.game.actions import Bid
from coinche.game.agreements import Agreement, Agreements
from tests.bots.positions import choice, decision, position

SOLID = "JH 9H AH 10H 7H AS 10S AD"
SUPPORT = "8H 7H AS 8S AD 8D 8C 7C"
NOTHING = "pass_nothing_to_add"
FREE = Agreements(NS=Agreement(raises="free"))


@pytest.mark.parametrize(
    ("hand", "call"),
    [
        ("JH 10H 8H 7H AS 8S 8D 7C", "80H"),
        ("9H AH 10H 7H AS 8S 8D 7C", "80H"),
        ("JH 9H 8H 7H AS 8S 8D 7C", "90H"),
        ("JH 9H AH 7H AS 10S 8D 7C", "100H"),
        ("AH 10H 8H 7H AS 10S 8D 7C", "pass"),
        ("JH 8H QS 8S 9D 8D KC 7C", "pass"),
    ],
)
def test_an_opening_shows_the_trump_honours(hand, call):
    assert choice(hand) == call


@pytest.mark.parametrize(
    ("hand", "call"),
    [
        ("JH 7H QS 8S KD 8D 8C 7C", "100H"),
        ("9H 7H QS 8S KD 8D 8C 7C", "90H"),
        ("8H 7H AS 8S AD 8D 8C 7C", "100H"),
        ("JH 7H AS 8S KD 8D 8C 7C", "110H"),
        ("AH 7H QS 8S KD 8D 8C 7C", "pass"),
    ],
)
def test_a_raise_adds_the_jack_the_nine_and_plain_aces(hand, call):
    assert choice(hand, "N:80H W:pass", dealer="E") == call


def test_a_raise_is_added_to_partners_bid_not_the_opponents():
    assert choice("JH 7H AS 8S KD 8D 8C 7C", "N:80H W:90C", dealer="E") == "110H"
    assert choice("8H 7H AS 8S KD 8D 8C 7C", "N:80H W:90C", dealer="E") == "pass"


def test_no_card_is_counted_twice():
    hand = "8H 7H AS 8S AD 8D 8C 7C"
    assert choice(hand, "N:80H W:pass S:100H E:pass N:110H W:pass", dealer="E") == "pass"
    assert choice(hand, "N:80H W:pass S:100H E:pass N:110C W:pass", dealer="E") == "pass"
    assert choice("JH 10H 8H 7H AS 8S 8D 7C", "S:80H E:pass N:100H W:pass") == "pass"


@pytest.mark.parametrize(
    ("hand", "theirs", "call"),
    [
        ("JH 10H 8H 7H KS 8S AD 7C", "80C", "90H"),
        ("JH 9H 8H 7H AS 8S 8D 7C", "80C", "100H"),
        ("JH 9H AH 7H AS 8S 8D 7C", "80C", "100H"),
        ("JH KH QH AS 10S AD QD 7C", "90C", "100H"),
        ("JH 9H 10H 8H 7H AS 10S 7C", "100C", "120H"),
        ("AH 10H 8H 7H AS 10S 8D 7C", "80C", "pass"),
    ],
)
def test_an_overcall_is_one_step_for_the_jack_or_the_nine_and_two_for_both(hand, theirs, call):
    assert choice(hand, f"W:{theirs}", dealer="N") == call


def test_a_new_suit_at_110_or_more_has_its_jack():
    assert choice("9H AH KH QH 7H AS 10S 7D", "W:100C", dealer="N") == "pass"
    assert choice("JH AH KH QH 7H AS 10S 7D", "W:100C", dealer="N") == "110H"
    assert choice("9H 9S 9D 9C AH 7H AS 8D", preset="annonces") == "80H"


def test_the_owed_raise_comes_before_a_suit_of_its_own():
    view = position("JS 9S AS 10S 7S AD 8D 7H", "N:80H W:pass", dealer="E").view("S")
    assert create("club").decide(view) == custom.owed(view)
    assert custom.owed(view).action == "100H"


def test_an_overcall_up_to_100_is_owed_a_raise_and_a_higher_one_gets_it_only_from_a_good_hand():
    assert choice(SUPPORT, "E:90C N:100H W:pass", dealer="S") == "120H"
    assert choice(SUPPORT, "E:100C N:110H W:pass", dealer="S") == "pass"
    assert choice("9H AH 10H 8H 7H AS 8D 7C", "E:100C N:110H W:pass", dealer="S") == "130H"
    assert choice(SUPPORT, "E:80C N:110H W:pass", dealer="S") == "pass"


@pytest.mark.parametrize("level", ["beginner", "club"])
def test_a_pass_with_nothing_to_add_says_so(level):
    assert decision("AH 7H QS 8S KD 8D 8C 7C", "N:80H W:pass", dealer="E", level=level).reason.code == NOTHING


@pytest.mark.parametrize(
    ("hand", "calls", "options", "code"),
    [
        ("AS 8S 7S KD 8D AC 8C 7C", "N:80H W:pass", {}, "pass_no_trump"),
        (SUPPORT, "N:110H W:pass", {}, "pass_counted_on"),
        (SUPPORT, "N:80H W:110C S:pass E:pass N:120H W:pass", {}, "pass_counted_on"),
        (SUPPORT, "N:80H W:pass", {"max_bid": 80}, "pass_high_enough"),
        ("JH 10H 8H 7H AS 8S 8D 7C", "N:pass W:pass S:80H E:pass N:90H W:pass", {}, "pass_high_enough"),
        ("JH 10H 8H 7H KS 8S 8D 7C", "N:pass W:pass S:80H E:pass N:90H W:pass", {}, NOTHING),
        (SUPPORT, "N:80H W:pass S:100H E:pass N:110H W:pass", {}, NOTHING),
    ],
)
def test_a_pass_owns_up_to_cards_that_could_have_raised(hand, calls, options, code):
    assert decision(hand, calls, dealer="E", **options).reason.code == code


def free(*args, **options):
    return create("club").decide(position(*args, **options).view("S").under(FREE))


def test_a_free_raise_is_a_count_and_may_be_pushed_over_the_opponents():
    fit = "AH 10H 8H 7H KS 8S 8D 7C"
    assert choice(fit, "N:90H W:100C", dealer="E") == "pass"
    assert free(fit, "N:90H W:100C", dealer="E").action == "110H"
    assert free("JH 8H 7H AS AD 8D 8C 7C", "N:80H W:pass", dealer="E").reason.code == "bid_count"


def test_a_free_raise_promises_no_card():
    hand, calls = "JH 9H AH 10H 7H AS 7D 7C", "S:100H E:pass N:120H W:pass"
    assert choice(hand, calls) == "capotH"
    assert free(hand, calls).action != "capotH"


def test_it_sacrifices_against_a_safe_contract_and_defends_a_doubtful_one():
    calls = "S:80H E:100C N:pass W:120C"
    assert decision("JH 10H KH 8H 7H AS 8S 8D", calls).reason.code == "bid_sacrifice"
    assert choice("JH 10H KH 8H 7H AS 9C 8C", calls) == "pass"


def test_the_opener_competes_on_the_combined_count():
    assert choice("JH 9H 10H 8H 7H AS 8D 7D", "S:90H E:pass N:110H W:120C") == "130H"


def test_it_shows_a_fine_suit_when_it_has_no_fit():
    assert choice("JS 9S AS 10S 7S AD 8D 7C", "N:80H W:pass", dealer="E") == "100S"


def test_a_raise_stops_at_the_highest_number():
    assert choice("JH 7H AS 8S AD 8D 8C 7C", "N:80H W:pass", dealer="E", max_bid=100) == "100H"


def test_an_opening_stops_at_the_highest_number():
    assert choice("JH 9H AH 7H AS 10S 8D 7C", max_bid=90) == "90H"


def test_ranked_suits_let_the_same_height_outbid():
    hand = "JS 10S 8S 7S AH 8H 8D 7C"
    assert choice(hand, "W:80D", dealer="N", ranked_suits=True) == "80S"
    assert choice(hand, "W:80D", dealer="N") != "80S"


def test_it_bids_on_six_cards_but_never_a_capot():
    assert choice("JH 9H 7H AS 8D 7C 8S 7S", two_stage=True) == "90H"
    assert choice(SOLID, two_stage=True) == "100H"


def test_no_trumps_and_all_trumps():
    assert choice("AS 10S AH 7H AD 8D KC 7C", preset="sa-ta").strain == "NT"
    assert choice("JS 9S JH 7H JD 8D KC 7C", preset="sa-ta").strain == "AT"
    assert choice("AS 8S QH 7H KD 8D 8C 7C", "N:90NT W:pass", "sa-ta", dealer="E") == "100NT"
    assert choice("JS 8S QH 7H AD 8D 8C 7C", "N:90AT W:pass", "sa-ta", dealer="E") == "100AT"


def test_capot_and_generale_need_a_hand_without_a_loser():
    assert choice(SOLID) == "capotH"
    assert choice(SOLID, generale=True) == "generaleH"
    assert choice(SOLID, "W:pass", dealer="N", generale=True, generale_leads=False) == "capotH"
    assert choice("JH 9H AH 10H 7H AS 10S 7D") == "100H"


def test_a_capot_without_trumps_needs_the_lead_or_every_suit():
    hand = "AS 10S KS QS AH 10H AD 10D"
    assert choice(hand, no_trumps=True) == "capotNT"
    assert choice(hand, "W:pass", dealer="N", no_trumps=True).height <= 180


def test_partners_aces_can_complete_a_capot():
    hand = "JH 9H AH 10H 7H AS 7D 7C"
    assert choice(hand, "S:100H E:pass N:120H W:pass") == "capotH"
    assert choice("JH 10H 8H 7H 7S AD 10D 9C", "S:80H E:pass N:110H W:pass") != "capotH"
    assert choice(hand, "S:100H E:pass N:110H W:pass") != "capotH"


def test_a_big_announcement_is_bid():
    assert choice("JH JS JD JC 9H 7H AS 8D", preset="annonces").height > 250


def test_it_coinches_with_trumps_and_aces():
    assert choice("JH 9H 7H AS 8S AD 8D 7C", "W:110H", dealer="N") == "coinche"
    assert choice("8H 7H AS 8S KD 8D 8C 7C", "W:110H", dealer="N") == "pass"


def test_it_coinches_a_capot_only_with_a_sure_trick():
    assert choice("9H 7H QS 8S KD 8D 8C 7C", "W:capotH", "tournament", dealer="N") == "coinche"
    assert choice("9H AS QS 8S KD 8D 8C 7C", "W:capotH", "tournament", dealer="N") == "pass"


def test_a_high_bid_may_rest_on_announcements():
    hand = "8H 7H AS 8S KD 8D 8C 7C"
    assert choice(hand, "W:220H", "annonces", dealer="N") == "pass"
    assert choice(hand, "W:220H", dealer="N", max_bid=650) == "coinche"


def test_it_surcoinches_only_with_much_to_spare():
    assert choice("JH 9H AH 10H 7H AS AD 7C", "S:100H E:coinche N:pass") == "surcoinche"
    assert choice("JH 10H 8H 7H AS 8S 8D 7C", "S:80H E:coinche N:pass") == "pass"


def test_it_leaves_partners_open_coinche_standing():
    assert choice("JS 9S AS 7S 8H 8D 8C 7C", "E:80H N:coinche W:pass", "contree", dealer="S") == "pass"


def test_a_call_needs_only_a_hand_and_the_calls():
    view = position("JH 7H AS 8S KD 8D 8C 7C", "N:80H W:pass", dealer="E").view("S")
    assert choose_call(view.hand, view.auction()).action == "110H"


@pytest.mark.parametrize("rules", [Rules(), Rules(two_stage=True, ranked_suits=True, coinche="open")], ids=repr)
def test_whole_auctions_keep_the_custom(rules):
    bot, checked = create("club"), 0
    for deal in deals(rules, range(500)):
        heights = {}
        while deal.turn and not deal.play:
            view = deal.view(deal.turn)
            call, hand = bot.choose(view), view.hand
            deal = deal.act(view.seat, call)
            if owed := custom.owed(view):
                assert call == owed.action or call.startswith("capot")
            if not isinstance(call, Bid) or (view.seat, call.strain) in heights or call.height >= rules.max_bid:
                continue
            heights[view.seat, call.strain] = call.height
            jack, nine, ace = (rank + call.strain in hand for rank in ("J", "9", "A"))
            if opened := heights.get((view.seat.partner, call.strain)):
                aces = sum(card.rank == "A" for card in hand) - ace
                raised_before = any(seat is view.seat and strain != call.strain for seat, strain in heights)
                assert call.height - opened - 20 * jack - 10 * nine in (10 * aces, *range(10 * aces * raised_before))
            else:
                reads_as = custom.read(deal.public_view().calls, rules)[-1].reads_as
                assert {80: jack != nine, 90: jack and nine, 100: jack and nine and ace, 110: jack}[reads_as]
                assert jack or call.height < 110
            checked += 1
    assert checked > 700
