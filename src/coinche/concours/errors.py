"""What a concours refuses."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

from coinche.game.refusals import Refusal
from coinche.tables.errors import BadToken, Forbidden, NotFound, NotNow, Stale


class BadLink(BadToken):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "bad_link": "This link is unknown in this concours, or has been withdrawn: ask the organiser for another"
    }


class NotAllowed(Forbidden):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "organiser_only": "Only the organiser may do this",
        "teams_only": "This needs a team's link",
        "own_table_only": "Only a team at that table may send its result",
        "entries_closed": "Entries are closed: ask the organiser to enter you",
    }


class Missing(NotFound):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "no_such_concours": "There is no such concours",
        "no_such_team": "This concours has no team {team}",
        "no_such_round": "Round {round} has not been drawn",
        "no_table_in_round": "Round {round} has no table {table}",
        "not_duplicate": "Round {round} was not played in duplicate",
        "no_deal_in_round": "Round {round} has no deal {deal}",
        "no_such_link": "This concours has no such link",
    }


class Outdated(Stale):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "draw_changed": "The draw has changed in the meantime: look at it again",
        "entries_changed": "A team of one of these names has been entered in the meantime: look at the list again",
        "result_changed": "That table's result has been entered or changed in the meantime: look at it again",
    }


class OutOfTurn(NotNow):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "results_missing": "The next round waits for the result of table {table}",
        "too_few_teams": "A round needs at least {count} entries",
        "too_many_teams": "This concours takes at most {limit} entries",
        "too_many_links": "A concours has at most {limit} links",
        "concours_over": "The concours is over",
        "finals_begun": "The finals have begun, so it is too late for that",
        "round_begun": "This round already has a result, so its draw stands",
        "round_passed": "A later round has been drawn, so it is too late for that",
        "format_fixed": "A round has been drawn, so the format cannot change",
        "rounds_drawn": "Round {round} has already been drawn",
        "table_kept": "Table {table} is already kept for team {team}",
        "last_organiser_link": "This is the organiser's only link: make another before you withdraw it",
        "round_sealed": "This duplicate round is still being played, so that must wait until it is over",
        "teams_fixed": "A round has been drawn, so the players stay in their teams",
        "team_full": "This team has all its players",
        "in_other_team": "You are already in team {team} of this concours",
        "concours_full": "This concours has had all the changes that the server can keep",
    }


class Doubt(NotNow):
    """A warning. The same request goes through if it insists."""

    MESSAGES: ClassVar[Mapping[str, str]] = {
        "sum_too_low": "These totals add up to only {sum}, which is unlikely: check them",
        "sum_too_high": "These totals add up to {sum}, which is unlikely: check them",
        "target_not_reached": "Neither side has reached {target}: check the totals",
        "target_far_passed": "A total is far beyond {target}: check it",
        "not_in_tens": "Under these rules, totals end in a zero: check them",
        "together_again": "Numbers {team} and {other} have already been drawn together",
        "bye_again": "Number {team} has already sat out",
    }


class Unfit(Refusal):
    MESSAGES: ClassVar[Mapping[str, str]] = {
        "real_cards_only": "Bots, duplicate and entering without a partner need an online concours",
        "played_online": "Online, results come in by themselves. The organiser can only correct one",
        "needs_start_time": "That needs a concours with a start time",
        "no_such_level": "There is no such level of bot",
        "melee_format": "A mêlée is drawn by lot or by the standings, and has no finals",
        "consolante_alone": "A consolante needs finals",
        "negative_score": "A total is negative only in duplicate",
        "knockout_tie": "A knock-out needs a winner: play another deal",
        "drawn_twice": "Number {team} is in this draw twice",
        "not_in_round": "Number {team} does not play in this round",
        "left_out": "This draw leaves out too many who could play",
        "wrong_sides": "Each side of a table is one team, or two people in a mêlée",
        "other_group": "Numbers {team} and {other} are not in the same pool or knock-out",
        "link_without_team": "A team's link needs a team, and no other link has one",
        "not_a_concours_file": "This file is not an exported concours",
        "newer_concours_file": "This concours was exported by a newer release: upgrade this server",
        "concours_file_cut": "This file is not whole: it should have {count} lines",
        "imported_name_too_long": "On this server, a name has at most {limit} characters",
        "concours_file_damaged": "Line {line} of this file is damaged{detail}",
    }
