"""A concours with real cards, as its organiser runs it."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, INSECURE_HOST
from tests.concours.hall import Holder, done, open_concours

TYPED = ["Les As", "les as", "Dix de der", "Capot", "Atout cœur"]
PASTED = "Marcel et Josette\nLes Valets\nBelote et re"


def tables_out(concours):
    return [table for table in concours.hall()["rounds"][-1]["tables"] if table["state"] != "in"]


def totals(table):
    """Whoever entered earlier wins, and the first of all wins by the most."""
    first, second = table["sides"]
    won = 2500 if [1] in table["sides"] else 1900
    return [won, 1100] if first < second else [1100, won]


def type_results(page, tables):
    """With no pause between one slip and the next."""
    page.focus("[name=table]")
    for table in tables:
        page.keyboard.type("{}\n{}\n{}\n".format(table["number"], *totals(table)))


def draw(page, name):
    page.click("[data-do=draw]")
    expect(page.locator(".next-step h2")).to_have_text(f"{name}: enter the results")


def test_nine_teams_go_from_entry_to_podium(visit, server):
    organiser, phone = visit(size=DESKTOP, host=INSECURE_HOST), visit(host=INSECURE_HOST).page
    desk = organiser.home()
    desk.click("[href='/concours']")
    desk.fill("[name=name]", "Fête du village")
    desk.click(".format-details summary")
    desk.fill("[name=rounds]", "2")
    desk.get_by_role("radio", name="2", exact=True).check()
    desk.click("[type=submit]")

    phone.goto(desk.input_value(".shared-link input"))
    phone.fill("[name=entry]", "Les Mobiles")
    phone.keyboard.press("Enter")
    phone.wait_for_selector(".team-page")
    desk.focus("[name=team]")
    desk.keyboard.type("".join(f"{name}\n" for name in TYPED))
    desk.click("[data-do=import-list]")
    desk.fill("dialog textarea", PASTED)
    desk.get_by_role("button", name="Check the list").click()
    desk.get_by_role("button", name="Enter 3 teams").click()
    expect(desk.locator(".entrants li")).to_have_count(9)
    expect(desk.locator("[data-team='3']")).to_contain_text("les as (2)")
    assert "#" not in desk.url
    concours = Holder(server, desk.url.split("/")[-2])

    draw(desk, "Round 1")
    # Whatever the lot gave, the team with a phone is seated and another sits out.
    (bye,) = concours.hall()["rounds"][0]["byes"]
    desk.click("[data-do=alter]")
    for team in (bye, 8 if bye == 9 else 9):
        desk.click(f"dialog [data-team='{team}']")
    desk.click("dialog .primary")
    desk.wait_for_selector("dialog", state="detached")
    assert concours.hall()["rounds"][0]["byes"] == [8 if bye == 9 else 9]
    (theirs,) = (table for table in tables_out(concours) if [1] in table["sides"])
    phone.reload()
    expect(phone.locator(".where")).to_contain_text(f"Table {theirs['number']}")
    for side, total in zip(("NS", "EW"), totals(theirs), strict=True):
        phone.fill(f"[name={side}]", str(total))
    phone.keyboard.press("Enter")
    type_results(desk, [table for table in tables_out(concours) if table["number"] != theirs["number"]])
    expect(desk.locator("[data-out]")).to_have_text(f"1 table still out: no. {theirs['number']}")
    desk.click("[data-state=sent]")
    desk.click(".table-report button")

    for name in ("Round 2", "Final"):
        draw(desk, name)
        type_results(desk, tables_out(concours))
    expect(desk.locator(".podium [data-rank='1']")).to_contain_text("Les Mobiles")
    expect(desk.locator(".concours-standings tbody tr")).to_have_count(9)
    phone.reload()
    expect(phone.locator(".own-rank strong")).to_have_text("1")


def test_a_steward_is_warned_and_loses_no_result_and_can_be_sent_away(visit, server):
    concours, _ = open_concours(server, teams=4, rules={"deals": 12})
    done(concours.draw())
    organiser, steward = visit(size=DESKTOP), visit()
    desk, page = organiser.page, steward.page
    steward.foresee("401", "409", "net::ERR_")
    desk.goto(f"{organiser.origin}/concours/{concours.id}/desk#link={concours.token}")
    desk.click("[data-part=links]")
    desk.fill("[name=holder]", "Paul")
    desk.keyboard.press("Enter")
    page.goto(desk.input_value(".shared-link input"))

    # Typing on past a warning neither confirms it nor gives that table the next slip.
    page.focus("[name=table]")
    page.keyboard.type("1\n190\n110\n")
    expect(page.locator(".desk-warning")).to_contain_text("only 300")
    page.keyboard.type("2\n1500\n1500\n")
    assert len(tables_out(concours)) == 2
    expect(page.locator("[data-part], [data-do=clock], [data-do=alter]")).to_have_count(0)

    page.route("**/result", lambda route: (route.fetch(), route.abort()))
    page.keyboard.press("Escape")
    with page.expect_event("requestfailed"):
        page.keyboard.type("1 900\n۱۱۰۰\n")
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    page.wait_for_selector("[data-table='1'][data-state=in]")
    page.focus("[name=table]")
    page.keyboard.type("1\n1100\n1900\n")
    page.get_by_role("button", name="Replace it").click()
    page.wait_for_selector(".saved")

    desk.click("[data-link=steward] .confirmable button")
    desk.click("[data-link=steward] .danger")
    desk.click("[data-part=trail]")
    results = ["1100 to 1900, in place of 1900 to 1100", "1900 to 1100"]
    expect(desk.locator(".trail li", has_text="table 1").filter(has_text="Steward")).to_contain_text(results)
    expect(desk.locator(".trail li", has_text="table 1")).to_have_count(2)
    expect(desk.locator(".trail li")).to_contain_text([re.compile("withdrawn: Steward .Paul"), "Round 1 was drawn"])
    expect(page.locator(".notice-page")).to_contain_text("has been withdrawn")


def test_in_a_large_room_a_dispute_comes_first_and_a_warning_outlasts_a_reload(visit, server):
    concours, teams = open_concours(server, teams=22, rules={"deals": 12})
    first, second = done(concours.draw())["rounds"][0]["tables"][10]["teams"]
    for team, report in ((first, [1900, 1100]), (second, [1100, 1900])):
        done(teams[team].in_round(1, "/tables/11/report", report=report))
    organiser = visit(size=DESKTOP)
    organiser.foresee("409", "net::ERR_")
    desk = organiser.page
    desk.goto(f"{organiser.origin}/concours/{concours.id}/desk#link={concours.token}")
    desk.locator(".desk-tables button").first.click()
    expect(desk.locator(".table-report span").last).to_contain_text(f"Team {second}\u2069: 1900")
    desk.fill("[type=search]", "team 22")
    expect(desk.locator(".desk-tables button")).to_have_count(1)

    desk.route("**/result", lambda route: route.abort())
    desk.fill("[name=table]", "2")
    with desk.expect_event("requestfailed"):
        desk.keyboard.type("\n190\n110\n")
    desk.goto("about:blank")
    desk.unroute_all(behavior="ignoreErrors")
    desk.goto(f"{organiser.origin}/concours/{concours.id}/desk")
    expect(desk.locator(".toast")).to_contain_text(re.compile("Table 2 .* only 300"))
