import shutil
from pathlib import Path

import pytest

import coinche
from coinche.coach.edition import edition


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(Path(coinche.__file__).parent, tmp_path / "coinche", ignore=shutil.ignore_patterns("static"))
    return tmp_path / "coinche"


@pytest.mark.parametrize(
    "name",
    ["bots/expert/habits.json", "solver/weights.py", "bots/expert/model.npz", "coach/data/weights", "game/play.py"],
)
def test_any_change_to_the_code_or_its_weights_makes_another_edition(copy, name):
    (copy / name).parent.mkdir(exist_ok=True)
    with (copy / name).open("ab") as file:
        file.write(b" ")
    assert edition(copy) != edition()


def test_the_same_coach_is_the_same_edition_on_every_node(copy):
    (copy / "bots/__pycache__").mkdir(exist_ok=True)
    (copy / "bots/__pycache__/bot.cpython-399.pyc").write_bytes(b"compiled")
    (copy / "server/app.py").write_text("")
    assert edition(copy) == edition()
