"""Which columns of a list hold names: by their headings, or else by what is in them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from coinche.concours.lists.rows import MOST_COLUMNS, Row
from coinche.records.text import fold

Holds = Literal["team", "player", "surname", "first_name", "other"]
Columns = dict[int, Holds]

_HEADER_WITHIN = 20
_WORDS: dict[Holds, str] = {
    "other": "n no nr num numero number id dossard rang rank table tel telephone phone portable mobile gsm mail email "
    "courriel adresse address ville city town commune club paye paid regle reglement paiement payment prix montant "
    "tarif mise fee amount date horodateur timestamp remarque note commentaire comment observation repas point total "
    "شماره ردیف رتبه تلفن موبایل همراه ایمیل مبلغ ورودی پرداخت امتیاز",
    "first_name": "prenom first firstname forename given خانوادگی",
    "team": "equipe team doublette paire pair تیم",
    "surname": "nom name surname lastname نام اسم",
    "player": "joueur joueuse player j participant partenaire partner equipier coequipier capitaine captain "
    "responsable بازیکن یار",
}
"""A heading holds the first of these for which it has a word. In Persian, it is the surname that has a word more."""
_MEANING = {word: holds for holds, words in _WORDS.items() for word in fold(words).split()}
_JOINING = set(fold("de du des d l la of the and et e s a b er eme last family famille full complet و اول دوم").split())
_ARTICLES = ("le", "la", "les", "l", "the")
_NO_NAME = re.compile(
    r"[\W\d_]*(?:(?:euros?|eur|e|h|t|z|am|pm|تومان)[\W\d_]*){0,2}|\S+@\S+\.\w+"
    r"|oui|non|yes|no|x|ok|vrai|faux|true|false|(?:non |pas )?(?:paye|regle)e?|(?:un)?paid"
    r"|cheque|especes?|cash|cb|بله|خیر"
)


@lru_cache(4096)
def could_be_name(cell: str) -> bool:
    """Not a number, a phone number, a fee, a date, an address for mail, or a tick."""
    return not _NO_NAME.fullmatch(fold(cell))


def heading(cell: str) -> Holds | None:
    """What a column with this heading holds. “Joueur 1” is a heading, but “Équipe 1” and “Les Joueurs” are teams."""
    text = re.sub(r"\(.*\)", "", fold(cell.replace("_", " ")))
    words = re.findall(r"[^\W\d]+", text)
    meant = {_MEANING.get(word) or _MEANING.get(word.removesuffix("s")) for word in words if word not in _JOINING}
    if not meant or None in meant or words[0] in _ARTICLES:
        return None
    if meant == {"team"} and re.search(r"\d|\s[abdels]$", text):
        return None
    if {"nom", "prenom"} <= {word.removesuffix("s") for word in words} or "و" in words:
        return "player"
    return next(holds for holds in _WORDS if holds in meant)


def named_columns(row: Row) -> Columns:
    """The columns of names that a row announces, if it is a header."""
    known = {at: holds for at, cell in enumerate(row.cells) if (holds := heading(cell))}
    if len(known) < min(2, len(row.filled)) and heading(row.filled[0]) not in ("team", "surname"):
        return {}
    named: Columns = {at: holds for at, holds in known.items() if holds != "other"}
    if sorted(named.values()) == ["player", "player", "surname"]:
        return {at: "team" if holds == "surname" else holds for at, holds in named.items()}
    return named


def find_header(rows: Sequence[Row]) -> Row | None:
    # Far down a list, a lone word such as “Doublette” is a team's name.
    early = [*rows[:3], *(row for row in rows[3:_HEADER_WITHIN] if len(row.filled) > 1)]
    headers = [row for row in early if named_columns(row)]
    header = max(headers, key=lambda row: len(named_columns(row)), default=None)
    above = next((row for row in headers if header and row.number == header.number - 1), None)
    if header and above and len(above.filled) > 1:
        # A header on two rows has “Équipe” in the upper one, beside “Joueur 1” over “Nom” and “Prénom”.
        return Row(header.number, [header.cell(at) or above.cell(at) for at in range(MOST_COLUMNS)])
    return header


def wordy_columns(rows: Sequence[Row]) -> list[int]:
    """Those in which a good part of the rows have something like a name."""
    counts = [sum(could_be_name(cell) for row in rows if (cell := row.cell(at))) for at in range(MOST_COLUMNS)]
    return [at for at, count in enumerate(counts) if 2 * count > max(counts)]


def guessed(columns: Sequence[int], melee: bool) -> Columns:
    """With no header, three columns are a team and its players, and four are two players' surnames and first names."""
    layout: tuple[Holds, ...]
    if melee or len(columns) == 4:
        layout = ("surname", "first_name") * (1 if melee else 2)
    else:
        layout = ("player", "player") if len(columns) == 2 else ("team",)
    return dict(zip(columns, layout, strict=False))


def people(row: Row, columns: Columns) -> list[str]:
    """A surname and a first name side by side, in either order, are one person."""
    persons: list[dict[Holds, str]] = []
    for at, holds in sorted(columns.items()):
        if holds == "team":
            continue
        if not persons or holds == "player" or holds in persons[-1]:
            persons.append({})
        persons[-1][holds] = row.cell(at)
    return [name for person in persons if (name := " ".join(filter(None, person.values())))]
