"""The partner cards of a record's deal."""

import pytest

from coinche.game.agreements import USUAL, Agreement, Agreements
from coinche.records.errors import UnreadableRecord
from tests.records.samples import document, read


def test_the_usual_cards_are_not_written():
    record = read(document(agreements={"NS": {"signals": "direct"}, "EW": None}))
    assert record.deals[0].agreements == USUAL and record.to_json() == read(document()).to_json()


def test_a_card_is_read_in_any_case_and_written_whole():
    record = read(document(agreements={"ew": {"Signals": " Indirect"}}))
    assert record.deals[0].agreements == Agreements(EW=Agreement("indirect")) and not record.warnings
    assert record.to_json()["deals"][0]["agreements"] == {"EW": {"signals": "indirect", "raises": "custom"}}
    assert read(record.to_json()) == record


@pytest.mark.parametrize(
    ("agreements", "message"),
    [
        ("indirect", "Deal 1, agreements: Expected an object"),
        ({"NS": ["free"]}, "Deal 1, agreements: Expected an object"),
        ({"NS": {"raises": True}}, "raises: Expected a string"),
        ({"NS": {"signals": "loud"}}, "signals: It cannot be “loud”. Choose from: direct, indirect, none"),
    ],
)
def test_a_bad_card_is_refused(agreements, message):
    with pytest.raises(UnreadableRecord, match=message):
        read(document(agreements=agreements))


@pytest.mark.parametrize(
    ("deal", "warning"),
    [
        ({"agreement": {}}, "Did you mean “agreements”?"),
        ({"agreements": {"EO": {}}}, "Did you mean “ew”?"),
        ({"agreements": {"NS": {"signal": "none"}}}, "Did you mean “signals”?"),
        ({"agreements": {"signals": "none"}}, "it belongs to a side, inside “agreements”"),
    ],
)
def test_a_card_that_is_ignored_gets_a_warning(deal, warning):
    (given,) = read(document(**deal)).warnings
    assert warning in str(given)
