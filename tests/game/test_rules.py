import dataclasses

import pytest

from coinche import Rules

DEFAULTS = {
    "shuffle": "always", "packets": "3-2-3", "two_stage": False,
    "coinche": "any-time", "max_bid": 180, "capot_coinche": "no", "no_trumps": False, "all_trumps": False,
    "all_trumps_values": "14-9-6-5-3-1", "ranked_suits": False,
    "generale": False, "generale_points": 1000, "generale_leads": True,
    "undertrump": True, "raise_over_partner": True, "belote": "takers", "belote_forfeit": False,
    "announcements": False, "announcement_tie": "first", "announce_beaten": True,
    "extra_two": "at-80", "must_outscore": False, "scoring": "points-and-bid", "coinche_doubles": "bid",
    "coinched_takes_all": False, "surcoinche_factor": 4, "unbid_capot": "takers", "failed_capot": 500, "rounding": True,
    "target": 2000, "tie": "last-deal",
    "game": "coinche", "jack_forced": False, "litige": "held", "redeal": "next", "capot_points": 250,
    "belote_counts": True, "belote_doubled": False, "no_trumps_carres": "same", "swept_announcements": "kept",
    "bid_marks_belote": False, "round_five": "up", "deals": 0, "win_needs_trick": False,
}  # fmt: skip
CLUB = {
    "max_bid": 160, "coinche": "in-turn", "undertrump": False, "belote": "both", "belote_forfeit": True,
    "extra_two": "never", "coinched_takes_all": True, "tie": "play-on",
}  # fmt: skip
BELOTE = {
    "game": "belote",
    "belote": "both",
    "unbid_capot": "both",
    "rounding": False,
    "target": 1000,
    "tie": "play-on",
}
PRESETS = {
    "standard": {},
    "annonces": {"announcements": True, "belote": "both", "max_bid": 650, "target": 3000},
    "sa-ta": {"no_trumps": True, "all_trumps": True, "generale": True, "belote": "both", "max_bid": 240},
    "contree": {"coinche": "open", "belote": "none", "max_bid": 160, "target": 1500},
    "federation": CLUB | {"capot_coinche": "total", "coinche_doubles": "total"},
    "tournament": CLUB | {"capot_coinche": "bid", "surcoinche_factor": 3, "failed_capot": 410, "rounding": False},
    "cannes": CLUB | {
        "max_bid": 260, "capot_coinche": "bid", "capot_points": 270, "surcoinche_factor": 3, "unbid_capot": "both",
        "failed_capot": 410, "round_five": "down", "target": 2001,
    },
    "federation-coinche": CLUB | {
        "announcements": True, "max_bid": 650, "belote_forfeit": False, "must_outscore": True, "target": 3000,
        "capot_coinche": "total", "coinche_doubles": "total", "swept_announcements": "lost",
        "no_trumps_carres": "aces-tens", "win_needs_trick": True,
    },
    "belote": BELOTE,
    "belote-annonces": BELOTE | {"announcements": True, "swept_announcements": "lost", "target": 2000},
}  # fmt: skip


@pytest.mark.parametrize("name", PRESETS)
def test_names_defaults_and_presets_are_permanent(name):
    assert Rules.preset(name).options() == DEFAULTS | PRESETS[name]


def test_an_option_overrides_its_preset():
    assert repr(Rules.preset("contree", belote="takers", target=1)) == "Rules(coinche='open', max_bid=160, target=1)"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"undertrumps": True}, "There is no option “undertrumps”. Did you mean undertrump?"),
        ({"zzz": True}, "There is no option “zzz”. The options are: game, shuffle, packets,"),
        ({"belote": "all"}, 'belote cannot be "all": it allows "takers", "both", "none"'),
        ({"rounding": 1}, "rounding cannot be 1: it allows true, false"),
        ({"target": True}, "target cannot be true: it allows a whole number from 1 to 100000"),
        ({"target": 0}, "target cannot be 0"),
        ({"target": 100_001}, "target cannot be 100001"),
        ({"target": 10**5000}, "target cannot be …"),
        ({"max_bid": 185}, "max_bid cannot be 185: it allows a multiple of 10 from 80 to 650"),
        ({"generale_points": 490}, "generale_points cannot be 490: it allows a multiple of 10 from 500 to 5000"),
        ({"tie": ["play-on"]}, "tie cannot be ['play-on']"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_bad_option_is_named_with_what_it_allows(options, message):
    with pytest.raises(ValueError) as raised:
        Rules.preset("standard", **options)
    assert str(raised.value).startswith(message)


def test_a_misspelt_preset_suggests_the_nearest():
    with pytest.raises(ValueError, match="Did you mean federation"):
        Rules.preset("fedration")


def test_rules_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Rules().target = 1
