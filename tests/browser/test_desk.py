"""A concours with real cards, as its organiser runs it."""

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP
from tests.concours.hall import done, open_concours


def tables_out(concours):
    return [table for table in concours.hall()["rounds"][-1]["tables"] if table["state"] != "in"]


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
    expect(page.locator(".notice-page")).to_contain_text("has been withdrawn")
