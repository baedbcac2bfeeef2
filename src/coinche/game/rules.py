"""The house rules. Forms, docs, validation and the command line all derive from this one value."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields

from coinche.game.actions import MAX_BID, MIN_BID
from coinche.game.cards import Ranking, Strain, ranking_for
from coinche.game.options import GAMES, Alike, BadRules, Option, Value, case, choice, number, switch

# The values under which someone scores a belote or a sweep, and those of `scoring` under which the cards are marked.
_SOMEONE = ("takers", "both")
_WITH_POINTS = ("points-and-bid", "points")

_CARDS_MARKED = (case(game="belote"), case(scoring=_WITH_POINTS))
# Where the bid alone is marked, what a sweep counts can still decide a contract: against the defenders' announcements,
# or against a bid that is high enough.
_SWEEP_CAN_BE_OUTSCORED = case(must_outscore=True, announcements=True, swept_announcements="kept")


def _bids_from(lowest: int) -> range:
    return range(lowest, MAX_BID + 1, 10)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    # fmt: off
    game: str = choice("game", "Game", GAMES,
        "Coinche, where an auction settles the contract, or classic Belote, where a player takes on a turned card.")

    shuffle: str = choice("deal", "Shuffling", ("always", "optional", "never"),
        "Whether the pack is shuffled after the first deal, or the dealer chooses. An unshuffled pack is the last "
        "deal's tricks, gathered and cut: suits clump, and a good memory pays.")
    packets: str = choice("deal", "Packets", ("3-2-3", "3-3-2", "2-3-3", "4-4"),
        "How many cards each player gets on each round of the deal. Ignored in a deal in two stages. Belote deals "
        "3 then 2, or 2 then 3 under 2-3-3.",
        when=[case(game="belote"), case(two_stage=False)], alike=Alike(("3-2-3", "3-3-2", "4-4"), case(game="belote")))
    redeal: str = choice("deal", "When everyone passes", ("next", "same"),
        "Whether the deal moves on to the next player, or the same player deals again.")
    two_stage: bool = switch("deal", "Deal in two stages", False,
        "Bid on six cards. The last two are dealt after the auction.", only="coinche")

    coinche: str = choice("auction", "When to coinche", ("any-time", "in-turn", "open"),
        "At any time or only on turn, a coinche ends the bids. When it is open, it is said on turn, the auction goes "
        "on, and any higher bid cancels it.", only="coinche")
    max_bid: int = number("auction", "Highest number", 180, _bids_from(MIN_BID),
        "The highest number that may be bid. A capot outranks every number.", only="coinche")
    capot_coinche: str = choice("auction", "Coinche of a capot", ("no", "bid", "total"),
        "Whether a capot or générale can be coinched, and whether that doubles its stake or the whole score. If it "
        "cannot, a bid at the top level ends the auction.",
        only="coinche", alike=Alike(("bid", "total"), case(scoring="bid")))
    no_trumps: bool = switch("auction", "No trumps", False,
        "Allows a contract with no trump suit. Aces are then worth 19.")
    all_trumps: bool = switch("auction", "All trumps", False,
        "Allows a contract in which every suit ranks as trumps, and the suit led must be beaten if you can.")
    all_trumps_values: str = choice("auction", "Points at all trumps", ("14-9-6-5-3-1", "13-9-6-5-3-2"),
        "The points of the jack, nine, ace, ten, king and queen at all trumps.", when=[case(all_trumps=True)])
    ranked_suits: bool = switch("auction", "Ranked suits", False,
        "The same level in a higher strain also outbids. From the lowest: clubs, diamonds, hearts, spades, no trumps, "
        "all trumps.", only="coinche")
    capot_points: int = number("auction", "Stake of a capot", 250, range(160, 491, 10),
        "What a capot that was bid is worth, to the takers if it is made and to the defenders if not.", only="coinche")
    generale: bool = switch("auction", "Générale", False,
        "Allows a bid above capot: its bidder must win all eight tricks without partner taking one.", only="coinche")
    generale_points: int = number("auction", "Stake of a générale", 1000, range(500, 5001, 10),
        "What a générale is worth, to the takers if it is made and to the defenders if not.",
        only="coinche", when=[case(generale=True)])
    generale_leads: bool = switch("auction", "The générale leads", True,
        "The bidder of a générale leads to the first trick.", only="coinche", when=[case(generale=True)])
    jack_forced: bool = switch("auction", "A turned jack must be taken", False,
        "When the turned card is a jack, the first to speak may not pass.", only="belote")

    undertrump: bool = switch("play", "Must undertrump", True,
        "When an opponent has trumped and you cannot overtrump, you must still play a trump. Otherwise any card "
        "will do.")
    raise_over_partner: bool = switch("play", "Must beat partner's trump", True,
        "When trumps are led you must beat the highest if you can, even partner's. Otherwise any trump will do while "
        "partner is winning.")

    belote: str = choice("belote", "Who scores a belote", ("takers", "both", "none"),
        "The king and queen of trumps in one hand are worth 20, to the takers only, to either side, or to nobody.")
    belote_counts: bool = switch("belote", "A belote helps the contract", True,
        "Its 20 count towards making or beating the contract. Otherwise they are only marked.",
        when=[case(belote=_SOMEONE)])
    belote_doubled: bool = switch("belote", "A coinche doubles a belote", False,
        "A coinche or surcoinche also multiplies any belote that the winner marks.", only="coinche",
        when=[case(belote=_SOMEONE, scoring=_WITH_POINTS), case(belote=_SOMEONE, bid_marks_belote=True)])
    belote_forfeit: bool = switch("belote", "A belote can be lost", False,
        "A side that loses outright gives its belote to the winner. Its holder may keep the rebelote back, and then "
        "nobody scores it.", when=[case(belote=_SOMEONE)])

    announcements: bool = switch("announcements", "Announcements", False,
        "Runs (20, 50, 100) and carrés (100, 150, 200) may be declared in the first trick. Only the side with the "
        "best one scores.")
    no_trumps_carres: str = choice("announcements", "Carrés at no trumps", ("same", "aces-tens"),
        "Carrés keep their usual values at no trumps, or aces are worth 200, tens 150 and the others 100.",
        when=[case(announcements=True, no_trumps=True)])
    swept_announcements: str = choice("announcements", "Announcements without a trick", ("kept", "lost"),
        "A side that wins no trick keeps its announcements, or loses them to the other side.",
        when=[case(announcements=True)])
    announcement_tie: str = choice("announcements", "Equal announcements", ("first", "cancel"),
        "When both sides hold an equal best, the one declared first wins, or neither side scores any.",
        when=[case(announcements=True)])
    announce_beaten: bool = switch("announcements", "Declare when beaten", True,
        "You may declare after a better combination has been declared. Otherwise you keep quiet, and yours still "
        "counts if your side wins.", when=[case(announcements=True)])

    extra_two: str = choice("scoring", "Two more than the bid", ("at-80", "never", "always"),
        "Which bids need 2 points more than their number: 82 for 80, 112 for 110.", only="coinche")
    # Takers who count 82 in tricks alone have already outscored the defenders.
    must_outscore: bool = switch("scoring", "Must outscore the defenders", False,
        "To make a number, the takers must also count more than the defenders.", only="coinche",
        when=[case(belote=_SOMEONE, belote_counts=True), case(announcements=True), case(extra_two="never")])
    litige: str = choice("scoring", "Equal counts", ("held", "fails", "makes"),
        "When both sides count the same, the takers' points are held for the winner of the next deal (a litige), or "
        "the takers fail, or they make it.", only="belote")
    scoring: str = choice("scoring", "What is marked", ("points-and-bid", "bid", "points"),
        "The points taken plus the bid, the bid alone, or the points alone. A capot or générale always has its stake.",
        only="coinche")
    bid_marks_belote: bool = switch("scoring", "A belote is marked with the bid", False,
        "When the bid alone is marked, a belote still adds its 20.",
        only="coinche", when=[case(scoring="bid", belote=_SOMEONE)])
    coinche_doubles: str = choice("scoring", "What a coinche doubles", ("bid", "total", "cards"),
        "The bid alone, the bid and the points together, or the points alone.",
        only="coinche", when=[case(scoring="points-and-bid")])
    coinched_takes_all: bool = switch("scoring", "Coinched winner takes all", False,
        "A coinched contract that is made wins all the points, and the defenders mark nothing.", only="coinche",
        when=[case(scoring=_WITH_POINTS), case(belote="both", belote_forfeit=True, bid_marks_belote=True)])
    surcoinche_factor: int = choice("scoring", "Surcoinche", (4, 3),
        "What a surcoinche multiplies by.", only="coinche")
    unbid_capot: str = choice("scoring", "Capot that was not bid", ("takers", "both", "none"),
        "Who counts 250 for winning every trick when capot was not bid: the takers only, either side, or nobody.",
        when=[*_CARDS_MARKED, case(max_bid=_bids_from(170)), _SWEEP_CAN_BE_OUTSCORED],
        alike=Alike(("takers", "both"), case(game="coinche", scoring="bid")))
    failed_capot: int = choice("scoring", "Failed capot", (500, 410),
        "What the defenders score when a capot fails, if its stake is 250: the stake with 250 more, or with 160.",
        only="coinche", when=[case(scoring=_WITH_POINTS)])
    rounding: bool = switch("scoring", "Round to ten", True,
        "Points are marked to the nearest ten. Whether a contract is made is judged before rounding.",
        when=[*_CARDS_MARKED, case(unbid_capot=_SOMEONE, max_bid=_bids_from(250), extra_two="always"),
              case(unbid_capot=_SOMEONE, **_SWEEP_CAN_BE_OUTSCORED)])
    round_five: str = choice("scoring", "Rounding a five", ("up", "down"),
        "Whether 85 marks 90 or 80.",
        when=[case(rounding=True, game="belote"), case(rounding=True, scoring=_WITH_POINTS)])

    target: int = number("match", "Points to win", 2000, range(1, 100_001),
        "The match ends after the deal in which a side reaches this total. 1000, 1500 and 3000 are usual too.",
        when=[case(deals=0)])
    deals: int = number("match", "Number of deals", 0, range(101),
        "The match ends after this many deals, whatever the totals. A deal that everyone passes is not one of them. "
        "With 0, the match is played to a total.")
    win_needs_trick: bool = switch("match", "Winning needs a trick", False,
        "A side cannot win the match on a deal in which it took no trick.", when=[case(deals=0)])
    tie: str = choice("match", "Equal totals", ("last-deal", "play-on"),
        "If the match would end level, the winner of the last deal wins it, or deals go on until the totals differ.")
    # fmt: on

    def __post_init__(self) -> None:
        for name, option in OPTIONS.items():
            option.check(name, getattr(self, name))

    @classmethod
    def preset(cls, name: str = "standard", /, **options: object) -> Rules:
        """A preset with some options changed. `ValueError` names a bad option and what it allows."""
        if not isinstance(name, str) or name not in PRESETS:
            raise BadRules.unknown("preset", name, PRESETS)
        for option in options:
            if option not in OPTIONS:
                raise BadRules.unknown("option", option, OPTIONS)
        return cls(**{**PRESETS[name], **options})  # type: ignore[arg-type]  # checked as it is built

    def options(self) -> dict[str, Value]:
        """Every option with its value."""
        return {name: getattr(self, name) for name in OPTIONS}

    @property
    def turns_a_card(self) -> bool:
        """Whether the game is classic Belote. The option `belote` is about the king and queen of trumps."""
        return self.game == "belote"

    def ranking(self, strain: Strain) -> Ranking:
        return ranking_for(strain, self.all_trumps_values)

    def __repr__(self) -> str:
        changed = (f"{name}={value!r}" for name, value in self.options().items() if value != OPTIONS[name].default)
        return f"Rules({', '.join(changed)})"


def check_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise ValueError(f'The rules must be a Rules, such as Rules.preset("standard"), not {type(rules).__name__}')


OPTIONS: Mapping[str, Option] = {field.name: field.metadata["option"] for field in fields(Rules)}

_CLUB_RULES: Mapping[str, Value] = {
    "max_bid": 160,
    "coinche": "in-turn",
    "undertrump": False,
    "belote": "both",
    "belote_forfeit": True,
    "extra_two": "never",
    "coinched_takes_all": True,
    "tie": "play-on",
}

_BELOTE_RULES: Mapping[str, Value] = {
    "game": "belote",
    "belote": "both",
    "unbid_capot": "both",
    "rounding": False,
    "target": 1000,
    "tie": "play-on",
}

PRESETS: Mapping[str, Mapping[str, Value]] = {
    "standard": {},
    "annonces": {"announcements": True, "belote": "both", "max_bid": 650, "target": 3000},
    "sa-ta": {"no_trumps": True, "all_trumps": True, "generale": True, "belote": "both", "max_bid": 240},
    "contree": {"coinche": "open", "belote": "none", "max_bid": 160, "target": 1500},
    "federation": {**_CLUB_RULES, "capot_coinche": "total", "coinche_doubles": "total"},
    "tournament": {
        **_CLUB_RULES,
        "capot_coinche": "bid",
        "surcoinche_factor": 3,
        "failed_capot": 410,
        "rounding": False,
    },
    "cannes": {
        **_CLUB_RULES,
        "max_bid": 260,
        "capot_coinche": "bid",
        "capot_points": 270,
        "surcoinche_factor": 3,
        "unbid_capot": "both",
        "failed_capot": 410,
        "round_five": "down",
        "target": 2001,
    },
    "federation-coinche": {
        **_CLUB_RULES,
        "announcements": True,
        "max_bid": 650,
        "belote_forfeit": False,
        "must_outscore": True,
        "capot_coinche": "total",
        "coinche_doubles": "total",
        "swept_announcements": "lost",
        "no_trumps_carres": "aces-tens",
        "win_needs_trick": True,
        "target": 3000,
    },
    "belote": _BELOTE_RULES,
    "belote-annonces": {**_BELOTE_RULES, "announcements": True, "swept_announcements": "lost", "target": 2000},
}
