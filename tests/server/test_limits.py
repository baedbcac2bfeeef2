import re
from dataclasses import fields
from pathlib import Path

import pytest

from coinche.protocol.errors import TooMany
from coinche.server.runtime.addresses import check_public_url
from coinche.server.runtime.limits import Limits, Rate, network_of
from coinche.server.runtime.middleware import nests_deeper
from coinche.tables.views.fields import TableView

DOCS = Path(__file__).parents[2] / "docs"


def test_the_manual_lists_every_limit_with_its_default():
    rows = re.findall(r"^\| `([A-Z_]+)` \| ([0-9,]+) \|", (DOCS / "hosting.md").read_text("utf-8"), re.MULTILINE)
    listed = {name.lower(): int(value.replace(",", "")) for name, value in rows}
    assert listed == {field.name: field.default for field in fields(Limits)}


def test_the_manual_names_every_field_of_a_view():
    manual = (DOCS / "http.md").read_text("utf-8")
    assert [name for name in TableView.__annotations__ if f"`{name}`" not in manual] == []


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("SOCKET", "1", "There is no limit"),
        *(("SOCKETS", bad, "whole number above 0") for bad in ("0", "-1", "1.5", "")),
    ],
)
def test_a_bad_limit_is_named(name, value, cause):
    with pytest.raises(ValueError, match=cause):
        Limits.from_environment({f"COINCHE_LIMIT_{name}": value})


def test_a_rate_allows_a_burst_and_is_earned_back(monkeypatch):
    now = [0.0]
    monkeypatch.setattr("coinche.server.runtime.limits.time", type("Clock", (), {"monotonic": lambda: now[0]}))
    rate = Rate("chat_too_fast", 3, 60)
    for name in "aaab":
        rate.take(name)
    with pytest.raises(TooMany, match="wait 20 s"):
        rate.take("a")
    now[0] = 20
    rate.take("a")
    with pytest.raises(TooMany):
        rate.take("a")


def test_an_ipv6_subscriber_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::ffff:2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == network_of("192.0.2.1") != network_of("192.0.2.2")


def test_brackets_in_text_are_not_nesting():
    assert not nests_deeper(rb'{"a": ["[[[\"[[["], "b": []}', 2)
    assert nests_deeper(rb'{"a\\": [[]]}', 2)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [(" HTTPS://Coinche.example:443/", "https://coinche.example"), ("http://[::1]:8080", "http://[::1]:8080")],
)
def test_a_public_url_is_spelt_as_an_origin(typed, origin):
    assert check_public_url(typed) == origin


@pytest.mark.parametrize("typed", ["a.example", "ftp://a", "https://a/b", "https://a:b", "https://u@a", "https://a#b"])
def test_a_public_url_is_only_a_scheme_and_a_host(typed):
    with pytest.raises(ValueError, match="a scheme and a host"):
        check_public_url(typed)
