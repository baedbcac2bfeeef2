import pytest

from tests.releases.kept import changes

OLD = {"seats": [{"name": "Ana", "ready": True}], "winner": None}


def test_a_field_may_be_added_at_any_depth():
    assert changes(OLD, {"seats": [{"name": "Ana", "ready": True, "rating": 3}], "winner": None, "held": 0}) == []


@pytest.mark.parametrize(
    ("new", "line"),
    [
        ({"seats": OLD["seats"]}, "/winner is gone"),
        (OLD | {"seats": [{"name": "Eve", "ready": True}]}, "/seats/0/name was 'Ana', and is 'Eve'"),
        (OLD | {"seats": [{"name": "Ana", "ready": 1}]}, "/seats/0/ready was True, and is 1"),
        (OLD | {"seats": [*OLD["seats"], None]}, "/seats was [{"),
        (OLD | {"winner": {}}, "/winner was None, and is {}"),
    ],
)
def test_nothing_may_be_removed_or_changed(new, line):
    (found,) = changes(OLD, new)
    assert found.startswith(line)
