"""What is doubtful in a record that can be read."""

import pytest

from coinche.records.fairness import replay_with_warnings
from coinche.records.text import is_blank
from coinche.records.warnings import MAX_WARNINGS
from tests.records.samples import document, proven, read


def renamed(value, old, new):
    return {new if key == old else key: item for key, item in value.items()}


DEAL = document()["deals"][0]


@pytest.mark.parametrize(
    ("value", "warning"),
    [
        (document() | {"preset": "contree"}, "“preset” was ignored: it belongs inside “rules”"),
        (document() | {"Max Bid": 160}, "“Max Bid” was ignored: it belongs inside “rules”"),
        (document() | {"actions": "S:pass"}, "“actions” was ignored: it belongs inside a deal"),
        (document(rules={}), "Deal 1: “rules” was ignored: it belongs at the top"),
        (document() | {"players": {"Nrod": "Ana"}}, "Did you mean “nord”?"),
        (renamed(document(), "players", "joueurs"), "Did you mean “players”?"),
        *((renamed(document(), "rules", name), "Did you mean “rules”?") for name in ("regles", "Règles", "rule")),
        *(
            (document() | {"deals": [renamed(DEAL, "actions", name)] * 2}, f"Deal 1: “{name}” is not a field here")
            for name in ("action", "coups", "acitons")
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_near_miss_is_named_once(value, warning):
    (given,) = read(value).warnings
    assert warning in str(given)


def test_notes_of_ones_own_are_no_near_miss():
    value = document(deal=1, note="", score=350, contract="100H", coinche=False, withdrawn=[])
    assert read(value | {"date": "", "title": "", "notes": "", "place": "", "preset": None}).warnings == ()
    assert read(proven().to_json()).warnings == ()


def test_the_warnings_are_bounded():
    assert len(read(document() | {"preset" + " " * n: 1 for n in range(50)}).warnings) == MAX_WARNINGS


def test_a_false_or_removed_proof_is_a_warning_but_one_held_back_is_not():
    def warnings(value):
        return [(each.deal, each.doubt.code) for each in replay_with_warnings(read(value))[1]]

    value = proven(deals=5).to_json()
    assert warnings(value) == warnings(document()) == []
    deals = value["deals"]
    deals[1]["proof"]["secret"], deals[2]["proof"], deals[3]["proof"]["secret"] = "ab" * 32, None, None
    deals[4]["proof"]["shuffled"] = False
    assert warnings(value) == [(2, "false_proof"), (3, "proof_missing"), (5, "false_proof")]


@pytest.mark.parametrize(
    "name", [*"\u3164\u2800\uffa0\u115f\u1160\u034f\ufe0f\u17b4\u180b\u2065\U000e0080\U0001d159", "\u3164 \u200d\u2800"]
)
def test_a_name_that_shows_nothing_is_no_name(name):
    assert is_blank(name) and not is_blank(f"{name}é") and not is_blank("⠁")
    assert read(document() | {"players": {"S": name, "N": "Ana"}}).players == {"N": "Ana"}
