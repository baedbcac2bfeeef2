"""The coach judges a deal by the partner cards that it was played under, on the server and from a file alike."""

import json

import pytest

from coinche.cli.review import review
from coinche.game.agreements import Agreement, Agreements
from coinche.reviews import sources, tasks
from tests.records.samples import document

FILE = json.dumps(document(actions="S:pass E:pass N:pass W:pass", agreements={"EW": {"raises": "free"}})).encode()


@pytest.mark.parametrize("way", ["server", "command"])
def test_the_judge_is_given_the_deals_cards(way, monkeypatch, tmp_path):
    def judge(*arguments):
        raise LookupError(*arguments)

    monkeypatch.setattr("coinche.coach.review.judge", judge)
    (file := tmp_path / "match.json").write_bytes(FILE)
    with pytest.raises(LookupError) as asked:
        if way == "server":
            tasks.judge_step(sources.read_upload(FILE, 1, 4)["deals"][0], 0, 0)
        else:
            review(file)
    assert Agreements(EW=Agreement(raises="free")) in asked.value.args
