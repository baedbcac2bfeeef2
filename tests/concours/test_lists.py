"""Lists of teams as people paste and save them, and the workbooks that go out."""

import io
import json
import zipfile

import pytest
from openpyxl import Workbook, load_workbook

from coinche.concours.lists.reading import read_list
from coinche.concours.lists.rows import MOST_ROWS, BadList
from coinche.concours.lists.workbook import write_workbook
from tests.concours.hall import done, open_concours, refusal
from tests.serving import new_key

PAIRS = ["Léa Durand / Noël Petit", "Zoé Roux / Éric Blanc"]
TEAMS = ["Les As", "Cœur d’Atout"]
LISTS = {
    "Les As\n\n Cœur d’Atout \n": TEAMS,
    "Samedi à la salle\n1. Les As\n2) Cœur d’Atout": TEAMS,
    "Inscrits :\n- Les As (06 12 34 56 78)\n• Cœur d’Atout - 10 € - payé": TEAMS,
    "1\tLes As\t0612345678\t10,50 €\n2\tCœur d’Atout\t\toui": TEAMS,
    "Concours de belote, 2026;;\n;;\nN°;Nom de l’équipe;Tél.\n1;Les As;06\n;;\n2;Cœur d’Atout;\nTotal;;2": TEAMS,
    'sep=,\nTeam name,Player 1,Player 2\n"Les As",A,B\nCœur d’Atout,C,D': TEAMS,
    "Nom;Joueur 1;Joueur 2;Régime\nLes As;A;B;sans sel\nCœur d’Atout;C;D;": TEAMS,
    "Équipe;Nom;Prénom\nLes As;A;B\nLes As;C;D\nCœur d’Atout;E;F\n;G;H": TEAMS,
    "Équipe;Joueur 1;Joueur 2;Tél joueur 1\n1;Léa Durand;Noël Petit;06\n2;Zoé Roux;Éric Blanc;07": PAIRS,
    "Prénom;Nom;Prénom;Nom;Club\nLéa;Durand;Noël;Petit;Lyon\nZoé;Roux;Éric;Blanc;Lyon": PAIRS,
    "Équipe;Joueur 1;;Joueur 2\n;Prénom;Nom;Prénom;Nom\n1;Léa;Durand;Noël;Petit\n2;Zoé;Roux;Éric;Blanc": PAIRS,
    "Léa,Durand,Noël,Petit\nZoé,Roux,Éric,Blanc": PAIRS,
    "Léa Durand, Noël Petit\nZoé Roux, Éric Blanc": PAIRS,
    "Équipe 1\nÉquipe B\nLes Joueurs\n4 As\nPaire": ["Équipe 1", "Équipe B", "Les Joueurs", "4 As", "Paire"],
    "Team\nLes As\nTeam\nDoublette": ["Les As", "Doublette"],
    "Les As 0612345678\nCœur d’Atout 07.11.22.33.44 10€": TEAMS,
    '"Les As\nB\n"Oui" Chef': ['"Les As', "B", '"Oui" Chef'],
    "Équipe;Payé\n007;oui\n=1+1;non": ["007", "=1+1"],
    "ردیف\tنام تیم\tتلفن\n۱\tشیرها\t۰۹۱۲\n۲\tآس‌ها\t۰۹۱۳": ["شیرها", "آس‌ها"],
}


def taken(data, **options):
    return [line.name for line in read_list(data, **options).lines if line.taken]


def workbook(**tabs):
    book = Workbook()
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def zipped(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize("text", LISTS, ids=range(len(LISTS)))
def test_lists_as_people_write_them(text):
    assert taken(text.encode()) == taken(text.replace("\n", "\r\n").encode("utf-16")) == LISTS[text]


def test_a_french_excel_s_csv():
    assert taken("Équipe;Payé\r\nLes As;10 €\r\nCœur d’Atout;10 €\r\n".encode("cp1252")) == TEAMS


def test_in_a_melee_each_person_is_an_entry():
    assert taken(b"Nom;Prenom;Tel\nRoux;Zoe;06\nBlanc;Eric;07", melee=True) == ["Roux Zoe", "Blanc Eric"]
    assert taken(b"Roux;Zoe\nBlanc;Eric", melee=True) == ["Roux Zoe", "Blanc Eric"]
    assert taken(b"Equipe;Joueur 1;Joueur 2\nAs;Zoe;Eric", melee=True) == ["Zoe", "Eric"]


def test_each_doubtful_line_is_named():
    text = "Fête\nJoueur 1;Joueur 2;Tél\nA;B;06\nC;;07\n;;08\n\nD;F;09\nG;H;06\nI;J;06\n\nApporter les tapis"
    assert [(line.number, line.doubt, line.taken) for line in read_list(text.encode()).lines if line.doubt] == [
        (1, "title", False),
        (4, "one_player", True),
        (5, "no_name", False),
        (11, "note", False),
    ]


def test_the_organiser_picks_a_workbook_s_sheet_and_columns():
    rows = [["Concours"], [], [None, "Équipe", "Joueur 1", "Joueur 2"], [1, "Les As", "A", "B"], [2, 1664, "C", "D"]]
    data = workbook(Lots=[["Jambon"]], Inscrits=rows)
    assert (read_list(data).tabs, taken(data)) == (["Sheet", "Lots", "Inscrits"], ["Les As", "1664"])
    assert (taken(data, chosen=[2, 3]), taken(data, tab=1)) == (["A / B", "C / D"], ["Jambon"])


UNREAD = {
    "list_old_excel": [b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)],
    "list_open_document": [zipped({"mimetype": "", "content.xml": ""})],
    "list_unpacks_too_large": [zipped({"xl/sharedStrings.xml": bytes(5 * 2**20)})],
    "list_unreadable": [workbook()[:900], zipped({"word/document.xml": ""}), b"%PDF-1.7\n", b"\x89PNG\0\0\1\2\3"],
    "list_too_many_lines": [b"A\n" * (MOST_ROWS + 1)],
    "list_empty": [b"", b" \n;;\n", workbook()],
}


@pytest.mark.parametrize("code", UNREAD)
def test_what_cannot_be_read_says_why(code):
    for data in UNREAD[code]:
        with pytest.raises(BadList) as refused:
            read_list(data)
        assert refused.value.code == code


def test_a_list_is_entered_once_and_whole(server):
    organiser, teams = open_concours(server, 1)

    def read(holder):
        headers = {"Coinche-Page": "1", "Authorization": f"Bearer {holder.token}"}
        return server.http.post(f"/page/concours/lists?id={holder.id}", content=b"team 1\nAs\nAS", headers=headers)

    assert [line["doubt"] for line in done(read(organiser))["lines"]] == ["entered", None, None]
    faulty = done(organiser.post("/list/check", names=["W" * 41, "team 1"]))["names"]
    assert (faulty[0]["reason"], faulty[1]) == ("name_too_long", "team 1 (2)")
    key, body = new_key(), {"names": ["As", "AS"]}
    body["seal"] = done(organiser.post("/list/check", **body))["seal"]
    assert refusal(read(teams[1])) == refusal(teams[1].post("/list", **body)) == (403, "organiser_only")
    assert done(organiser.post("/list", key, **body)) == done(organiser.post("/list", key, **body))
    assert refusal(organiser.post("/list", new_key(), **body)) == (409, "entries_changed")
    assert {line["doubt"] for line in done(read(organiser))["lines"]} == {"entered"}

    crowd = ["Same"] * 510
    check = done(organiser.post("/list/check", names=crowd))
    assert (check["room"], check["names"][-1]) == (509, "Same (510)")
    assert refusal(organiser.post("/list", names=crowd, seal=check["seal"])) == (409, "too_many_teams")
    file = organiser.read("/file").content
    copy = done(server.http.post("/page/concours/files", content=file, headers={"Coinche-Page": "1"}))
    names = [team["name"] for team in done(server.http.get(f"/api/concours/{copy['id']}"))["teams"]]
    assert names == ["Team 1", "As", "AS (2)"]


def test_in_a_workbook_names_stay_text():
    names = ["=1+1", "007", "1/2", "#N/A", "VRAI", "آس‌ها"]
    rows = [["Équipe", "Victoires"], *([name, 2.5] for name in names)]
    data = write_workbook(json.dumps({"tabs": [{"title": "Classement", "rows": rows}]}).encode())
    cells = [*load_workbook(io.BytesIO(data))["Classement"].iter_rows(2)]
    assert [(name.value, name.data_type, wins.value) for name, wins in cells] == [(name, "s", 2.5) for name in names]
    with pytest.raises(BadList, match="malformed"):
        write_workbook(b'{"tabs": [{"title": "a/b", "rows": [[1]]}]}')


def test_a_list_that_goes_on_past_what_is_read_says_so():
    wide, long = ["Les As", *[""] * 39, "Capot"], [["Les As"], *[[]] * 19_999, ["Capot"]]
    for data in (";".join(wide).encode(), b"Les As" + b"\n" * 20_000 + b"Capot", workbook(A=[wide]), workbook(A=long)):
        assert read_list(data).cut and taken(data) == ["Les As"]
    assert not read_list(b"Les As" + b";" * 50 + b"\n" * 30_000).cut and not read_list(workbook(A=[["Les As"]])).cut
