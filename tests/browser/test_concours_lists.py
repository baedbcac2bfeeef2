"""A list of teams goes in at the desk, and paper and spreadsheets come out."""

import re

from openpyxl import load_workbook
from playwright.sync_api import expect

from tests.concours.hall import done, open_concours

LONG = "Marie-Françoise Lefèvre et Jean-Noël de la Rochefoucauld"
SAVED = f"Concours;;\r\nN°;Équipe;Tél.\r\n1;=1+1;06\r\n2;007;06\r\n;;\r\n3;Léon;07\r\n4;LEON;07\r\n5;{LONG};07\r\n"


def test_from_a_list_to_paper(visit, server):
    organiser, _ = open_concours(server, name="Fête: 1/2", rules={"deals": 12})
    visitor = visit(locale="fr")
    page, enter = visitor.page, visitor.page.locator("[data-do=enter-list]")
    page.goto(f"{visitor.origin}/concours/{organiser.id}/desk#link={organiser.token}")
    page.click("[data-do=import-list]")
    page.set_input_files("[name=list]", {"name": "a.csv", "mimeType": "text/csv", "buffer": SAVED.encode("cp1252")})
    expect(page.locator("[data-line='1']")).to_contain_text("un titre")
    expect(page.locator("[data-line='7']")).to_contain_text("LEON (2)")
    expect(page.locator(".list-lines li").first).to_contain_text("40 caractères")
    expect(enter).to_be_disabled()
    page.fill("[data-line='8'] [type=text]", "Lefèvre")
    # The server enters the list, but its first answer is lost.
    page.route("**/list", lambda route: (route.fetch(), route.fulfill(body="")), times=1)
    enter.click()
    page.wait_for_selector("dialog", state="detached")
    names = ["=1+1", "007", "Léon", "LEON (2)", "Lefèvre"]
    assert [team["name"] for team in organiser.view()["teams"]] == names

    page.click("[data-do=import-list]")
    page.fill("textarea", "1. Léon\n2. Lefèvre\n3. Les As")
    page.click("[data-do=read-list]")
    expect(page.locator("dialog")).to_contain_text("2 noms sont déjà inscrits")
    expect(enter).to_have_text("Inscrire 1 équipe")
    page.keyboard.press("Escape")

    done(organiser.draw())
    done(organiser.put(1, 1, [900, 900]))
    page.click("[href$='/print']")
    page.get_by_label("Feuilles de marque").check()
    expect(page.locator(".blank-sheet")).to_have_count(2)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == 1

    def saved(kind):
        with page.expect_download() as download:
            page.click(f"[data-export={kind}]")
        return download.value

    csv = saved("standings")
    text = csv.path().read_text("utf-8")
    assert csv.suggested_filename == "Fête  1 2 - Classement.csv"
    assert text.startswith('\ufeff"Rang";') and text.count(";0,5;900;900;") == 2 and ';"\u200e=1+1";' in text
    with saved("excel").path().open("rb") as file:
        book = load_workbook(file)
    assert sorted(cell.value for cell in book["Classement"]["C"][1:]) == sorted(names)
    assert [cell.value for cell in book["Résultats"]["E"]] == ["Marque N–S", 900, None, organiser.hall()["bye_points"]]
