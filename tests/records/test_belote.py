import json

import pytest

from coinche import Rules
from coinche.records.errors import FailedCheck, UnreadableRecord
from coinche.records.fairness import verify
from coinche.records.record import read_record
from tests.records.samples import SAVINGS, belote, proven, read, saved
from tests.records.test_record import french

CLEAN = read(belote())
DEAL = belote()["deals"][0]
PLAY = DEAL["actions"].removeprefix("S:takeH")


def test_a_record_keeps_the_stock_and_replays_a_litige():
    assert CLEAN.to_json()["deals"] == [DEAL]
    match = CLEAN.replay()
    assert (match.totals, match.held) == ({"NS": 0, "EW": 81}, 81)


@pytest.mark.parametrize("saving", SAVINGS)
def test_however_it_is_saved(saving):
    assert read_record(SAVINGS[saving](saved(belote()).decode())) == CLEAN


def test_in_french_letters():
    assert read(json.loads(french(json.dumps(belote())).replace("takeH", "prend C"))) == CLEAN


@pytest.mark.parametrize(
    "take", ["take ♥", "takes hearts", "prend cœur", "je prends à coeur", "Prise ♥", "je prends", "take", "برداشت دل"]
)
def test_however_the_take_is_typed(take):
    assert read(belote(actions=f"S:{take}{PLAY}")) == CLEAN


@pytest.mark.parametrize(("typed", "take"), [("takeS", "takeS"), ("prend P", "takeS"), ("prend sans atout", "takeNT")])
def test_a_take_in_another_strain(typed, take):
    assert read(belote(actions=f"S:{typed}")).deals[0].actions == (("S", take),)


STOCK = DEAL["stock"].split()
SOUTHS = DEAL["hands"]["S"].split()[0]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (belote(stock=None), "Deal 1: “stock” is missing"),
        (belote(stock=STOCK[1:]), "Deal 1, stock: Expected 12 cards in Belote, not 11"),
        (belote(stock=[SOUTHS, *STOCK[1:]]), f"Deal 1, stock: {SOUTHS} is in the stock, and is also dealt to South"),
        (belote(stock=[STOCK[1], *STOCK[1:]]), f"Deal 1, stock: {STOCK[1]} is given twice"),
        (belote(hands=DEAL["hands"] | {"E": "7H 8H"}), "Deal 1, hands, East: Expected 5 cards in Belote, not 2"),
        (belote() | {"rules": {}}, "Deal 1: Five cards a hand and a stock are a deal of Belote, but the record's"),
    ],
    ids=range(6),
)
def test_what_is_wrong_with_the_cards_is_named(document, message):
    with pytest.raises(UnreadableRecord) as raised:
        read(document)
    assert str(raised.value).startswith(message)


@pytest.mark.parametrize(
    "options", [{"shuffle": "optional"}, {"shuffle": "never", "redeal": "same", "two_stage": True}]
)
def test_the_proof_covers_the_order_of_the_stock(options):
    written = proven(Rules.preset("belote", target=100_000, **options), deals=6).to_json()
    verify(read(written))
    *stock, one, other = written["deals"][1]["stock"].split()
    written["deals"][1]["stock"] = [*stock, other, one]
    with pytest.raises(FailedCheck, match=f"Deal 2: The proof makes {one} card 11 of the stock, not {other}"):
        verify(read(written))
