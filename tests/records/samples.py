"""Records to test with."""

import hashlib
import json
import random

from coinche import Rules
from coinche.game.match import following_deal
from coinche.game.proof import Proof, commit_to, draws_from
from coinche.game.seats import Seat
from coinche.records.record import DealRecord, Record, read_record

HANDS = {
    "S": "JH 9H AH 7H AS 10S 8D 7C",
    "E": "KH 8H KS 7S AD 10D QC 8C",
    "N": "10H QS JS KD QD 7D AC 10C",
    "W": "QH 9S 8S JD 9D KC JC 9C",
}
AUCTION = "S:80C E:pass N:pass W:90D S:100H E:pass N:pass W:pass"
PLAY = (
    "S:JH E:8H N:10H W:QH S:9H E:KH N:7D W:9C S:AS E:7S N:JS W:8S S:10S E:KS N:QS W:9S "
    "S:7C E:8C N:AC W:JC N:10C W:KC S:8D E:QC N:QD W:9D S:7H E:10D S:AH E:AD N:KD W:JD"
)
"""North and South win every trick: 250 and the bid."""


def document(**deal):
    return {
        "format": 1,
        "rules": {"preset": "standard", "target": 1000},
        "players": {"S": "Zoé"},
        "deals": [{"dealer": "W", "hands": dict(HANDS), "actions": f"{AUCTION} {PLAY}", **deal}],
    }


def belote(**deal):
    """South takes the turned suit, and both sides count 81."""
    litige = {
        "dealer": "W",
        "hands": {"S": "8C 10C KS KD 9H", "E": "QH QC AS 9S QD", "N": "AC JC 7C JH 7H", "W": "JS AH 9D 10S AD"},
        "stock": "KH 9C 8D QS 8H 7S 7D 8S 10H JD 10D KC",
        "actions": "S:takeH S:9C E:QC N:7C W:KC W:10D S:KD E:QD N:7D W:9D S:8D E:8H N:10H N:AC W:AH S:10C E:9S "
        "W:10S S:KS E:AS N:8S E:QS N:7H W:JS S:8C N:JC W:AD S:9H E:QH S:KH E:7S N:JH W:JD",
    }
    return document() | {"rules": {"preset": "belote"}, "deals": [litige | deal]}


def saved(value):
    return json.dumps(value, ensure_ascii=False, indent=2).encode()


def read(value):
    return read_record(saved(value))


def proven(rules=None, deals=3):
    """A record as a table keeps it, of random play. Where the dealer may choose, every other pack is kept."""
    rules = rules or Rules(target=100_000)
    chance, last, kept = random.Random(1), None, []
    for number in range(deals):
        secret = hashlib.sha256(b"%d" % number).hexdigest()
        entropy = {Seat.S: f"Value-{number}", Seat.N: "x"}
        shuffled = number == 0 or rules.shuffle == "always" or (rules.shuffle == "optional" and number % 2 == 0)
        last = following_deal(rules, last, draws_from(secret, entropy), shuffle=shuffled)
        while last.turn:
            legal = last.legal(last.turn)
            last = last.act(last.turn, chance.choice(legal if last.play else legal[:2]))
        kept.append(DealRecord.of(last, Proof(commit_to(secret), secret, entropy, shuffled)))
    return Record(rules, {Seat.S: "Zoé"}, tuple(kept))


SAVINGS = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 BE with BOM": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "UTF-16 LE without BOM": lambda text: text.encode("utf-16-le"),
    "UTF-16 BE without BOM": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "cp1252": lambda text: text.encode("cp1252"),
    "Ctrl-Z": lambda text: f"{text}\x1a".encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "Persian digits": lambda text: text.translate(str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")).encode(),
    "Arabic digits": lambda text: text.translate(str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")).encode(),
    "capitals": lambda text: text.upper().replace("ZOÉ", "Zoé").encode(),
    "small letters": lambda text: text.lower().replace("zoé", "Zoé").encode(),
    "pasted from a chat": lambda text: f"```text\n{text}\n```\n".encode(),
}
"""Ways of saving a file that must not change what it says."""
