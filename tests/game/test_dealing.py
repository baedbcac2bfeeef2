from collections import Counter

import pytest

from coinche import Deal, Match, Rules
from coinche.game.cards import PACK
from coinche.game.dealing import deal_cards, draw_dealer
from coinche.game.draws import Draws
from coinche.game.proof import commit_to, draws_from
from coinche.game.seats import Seat
from tests.game.table import after, finished


def test_a_seed_gives_the_same_hands_in_every_release():
    assert {seat: " ".join(hand) for seat, hand in Deal.new(Rules(), dealer="W", seed=7).hands.items()} == {
        "S": "AC 9C QS 8D JC QD QH JH",
        "E": "AH 8H 7S KS 9D 8S 9S 9H",
        "N": "10C AS AD 7D 8C JS 10S QC",
        "W": "7H KC KD 10D 10H KH JD 7C",
    }


def test_a_proof_gives_the_same_draws_in_every_release():
    assert commit_to("00" * 32) == "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"
    draws = draws_from("00" * 32, {Seat.E: "luck"})
    drawn = bytes(draws.below(256) for _ in range(40))
    assert drawn.hex() == "232cd30582e36aeca70f9bc3b2953c29668f19c08cb1d77092765c326688954df6a68bd142c97207"


class Unshuffled(Draws):
    def shuffled(self, items):
        return list(items)


@pytest.mark.parametrize(
    ("options", "places"),
    [
        ({}, [0, 1, 2, 12, 13, 20, 21, 22]),
        ({"packets": "3-3-2"}, [0, 1, 2, 12, 13, 14, 24, 25]),
        ({"packets": "2-3-3"}, [0, 1, 8, 9, 10, 20, 21, 22]),
        ({"packets": "4-4"}, [0, 1, 2, 3, 16, 17, 18, 19]),
        ({"packets": "4-4", "two_stage": True}, [0, 1, 2, 12, 13, 14, 24, 25]),
    ],
)
def test_the_first_packet_goes_to_the_seat_after_the_dealer(options, places):
    hand = deal_cards(Rules(**options), Seat.E, Unshuffled(b"key"))[0][Seat.N]
    cut = PACK.index(hand[0])
    assert [(PACK.index(card) - cut) % 32 for card in hand] == places
    assert 3 <= cut <= 29


def pack_of(deal):
    """The pack after the cut, for a deal in packets of 4 or in two stages."""
    packets = [(0, 3), (3, 6), (6, 8)] if deal.rules.two_stage else [(0, 4), (4, 8)]
    return [card for start, end in packets for seat in deal.dealer.next.round for card in deal.hands[seat][start:end]]


def uncut(pack):
    return [pack[-cut:] + pack[:-cut] for cut in range(3, 30)]


def in_fours(pack):
    return [set(pack[start : start + 4]) for start in range(0, 32, 4)]


@pytest.mark.parametrize(
    ("shuffle", "choice", "kept"),
    [("never", None, True), ("optional", False, True), ("optional", None, False), ("always", None, False)],
)
@pytest.mark.parametrize("seed", range(3))
def test_an_unshuffled_pack_is_one_sides_tricks_on_the_others(shuffle, choice, kept, seed):
    match = finished(Match.new(Rules(shuffle=shuffle, packets="4-4")).next_deal(seed=seed))
    tricks = match.view("S").tricks
    ns, ew = ([set(trick.cards) for trick in tricks if trick.winner in team] for team in ("NS", "EW"))
    packs = uncut(pack_of(match.next_deal(seed=seed, shuffle=choice).deal))
    assert any(in_fours(pack) in (ns + ew, ew + ns) for pack in packs) == kept


def test_the_cards_of_a_gathered_trick_fall_in_any_order():
    match = finished(Match.new(Rules(shuffle="never", packets="4-4")).next_deal(seed=1))
    trick = set(match.view("S").tricks[0].cards)
    packs = (pack for seed in range(200) for pack in uncut(pack_of(match.next_deal(seed=seed).deal)))
    assert len({tuple(pack[:4]) for pack in packs if set(pack[:4]) == trick}) == 24


@pytest.mark.parametrize("two_stage", [False, True])
def test_after_four_passes_the_pack_is_the_hands_and_the_undealt_cards(two_stage):
    match = Match.new(Rules(shuffle="never", packets="4-4", two_stage=two_stage)).next_deal(seed=1, dealer="W")
    match = after(match, "S:pass E:pass N:pass W:pass")
    holders = {card: seat for seat in "SENW" for card in match.view(seat).hand}
    pack = [holders.get(card, "undealt") for card in pack_of(match.next_deal(seed=1).deal)]
    assert sum(pack[place] != pack[place - 1] for place in range(32)) == 4 + two_stage


def is_uniform(counts, cells, freedom=None, scale=1):
    """Pearson's test at the 0.1% level, with Wilson and Hilferty's approximation of the critical value."""
    freedom = freedom or len(cells) - 1
    assert set(counts) <= set(cells)
    expected = counts.total() / len(cells)
    statistic = scale * sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    return statistic < freedom * (1 - 2 / (9 * freedom) + 3.09 * (2 / (9 * freedom)) ** 0.5) ** 3


class SwapsAnywhere(Draws):
    """The usual mistake: each card is swapped with any other."""

    def shuffled(self, items):
        order = list(items)
        for place in range(len(order)):
            other = self.below(len(order))
            order[place], order[other] = order[other], order[place]
        return order


class KeepsEveryByte(Draws):
    """The other usual mistake: a remainder, with no rejection."""

    def below(self, bound):
        return super().below(256) % bound


class FavoursLow(Draws):
    def below(self, bound):
        return super().below(bound + 1) % bound


@pytest.mark.parametrize(("kind", "fair"), [(Draws, True), (SwapsAnywhere, False)])
def test_each_card_is_as_likely_in_each_place(kind, fair):
    counts = Counter(cell for seed in range(3000) for cell in enumerate(kind.from_seed(seed).shuffled(PACK)))
    # Every row and every column has a fixed sum, which stretches the statistic by 32/31.
    assert is_uniform(counts, [(place, card) for place in range(32) for card in PACK], 31 * 31, 31 / 32) == fair


@pytest.mark.parametrize(("kind", "fair"), [(Draws, True), (KeepsEveryByte, False)])
def test_a_draw_has_no_bias_from_its_remainder(kind, fair):
    draws = kind.from_seed(1)
    assert is_uniform(Counter(draws.below(27) for _ in range(50_000)), range(27)) == fair


@pytest.mark.parametrize(("kind", "fair"), [(Draws, True), (FavoursLow, False)])
def test_every_cut_that_leaves_three_cards_is_as_likely(kind, fair):
    cutting = type("Cutting", (Unshuffled, kind), {})
    rules = Rules()
    counts = Counter(
        PACK.index(deal_cards(rules, Seat.W, cutting.from_seed(seed))[0][Seat.S][0]) for seed in range(3000)
    )
    assert is_uniform(counts, range(3, 30)) == fair


@pytest.mark.parametrize(("kind", "fair"), [(Draws, True), (FavoursLow, False)])
def test_every_seat_is_as_likely_to_deal_first(kind, fair):
    assert is_uniform(Counter(draw_dealer(kind.from_seed(seed)) for seed in range(2000)), "SENW") == fair


def test_a_match_draws_its_first_dealer():
    assert {Match.new(Rules()).next_deal(seed=seed).deal.dealer for seed in range(30)} == set("SENW")
