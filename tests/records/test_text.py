"""Files in each encoding are read to the very names and rules that were saved."""

import gzip
import json
import random

import pytest

from coinche import Rules
from coinche.records.record import read_record
from coinche.records.rules_file import read_rules, write_rules
from coinche.records.text import BadFile, decode
from tests.records.samples import document, proven, saved

WRITTEN = proven().to_json()
LAYOUTS = {"typed": document(), "as a table writes it": WRITTEN, "long": WRITTEN | {"deals": WRITTEN["deals"] * 10}}
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
FRENCH = [["Zoé"], ["Élodie"], ["Ève", "Paul"], ["ANDRÉ"], ["Dédé"], ["É. Dupont"], ["João"], ["Loïc", "L’Ancien"]]
# Windows-1256 has only the Arabic form of the letter yeh.
PERSIAN = [["سارا"], ["پويا"], ["علي\u200cرضا"], ["مريم", "حسين"], ["علي", "رضا", "Ana"], ["Zoé", "نرگس"]]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("encoding", "tables"),
    [
        *((encoding, [["Zoé", "علی\u200cرضا", "\u200fسارا", "李明 🃏"], ["Zoé"]]) for encoding in UNICODE),
        ("cp1252", FRENCH),
        ("cp1256", PERSIAN),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_record_keeps_its_names(layout, encoding, tables):
    for names in tables:
        players = dict(zip("SENW", names, strict=False))
        text = json.dumps(LAYOUTS[layout] | {"players": players}, ensure_ascii=False, indent=2)
        assert read_record(text.replace("\n", "\r\n").encode(encoding)).players == players


@pytest.mark.parametrize(
    ("encoding", "comment"),
    [
        *((encoding, "♠♥♦♣ جمعه\u200cها, à 20 h") for encoding in UNICODE),
        ("cp1252", "À l’amicale, ÉTÉ 2024 – 5 €"),
        ("cp1256", "قوانين خانه ما"),
    ],
)
def test_a_comment_changes_no_rule(encoding, comment):
    rules = Rules(generale=True, target=1000)
    for settings in ("générale = true\ntarget = 1\u00a0000\n", write_rules(rules)):
        assert read_rules(f"# {comment}\n{settings}\x1a".encode(encoding)) == rules


def test_a_file_cannot_name_its_own_encoding():
    text = "# coding: cp1252\n# Zoé\n"
    assert decode(text.encode(), 100) == text


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(saved(document()), mtime=0),
        random.Random(1).randbytes(4096),
        bytes(64),
        saved(document()).decode().encode("utf-16")[:-1],
        b"# a comment\n" * 300 + b"\x00",
    ],
    ids=["compressed", "noise", "zeros", "UTF-16 cut short", "a zero far from the start"],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(BadFile) as raised:
        decode(data, 10_000)
    assert raised.value.code == "file_not_text"
