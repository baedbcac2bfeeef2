"""A concours with real cards, on the teams' phones and the hall's screen."""

from playwright.sync_api import expect

from tests.browser.test_sheet import SAVE, begin
from tests.browser.visitor import INSECURE_HOST, button
from tests.concours.hall import done, open_concours
from tests.scoring import Scorer


def wake(*pages):
    """A page asks at once when it comes back into view."""
    for page in pages:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def lose_answers(page, pattern):
    """The server carries out the first request, and the page hears of none."""

    def lose(route):
        route.fetch(url=route.request.url.replace(INSECURE_HOST, "127.0.0.1"))
        route.abort()

    page.route(pattern, lambda route: route.abort())
    page.route(pattern, lose, times=1)


def reopened(visitor, address):
    visitor.page.close()
    visitor.page = visitor.new_tab()
    visitor.page.goto(address, wait_until="commit")
    return visitor.page


def test_a_team_enters_keeps_score_and_agrees_on_a_result(server, visit):
    organiser, teams = open_concours(server, teams=1, rounds=1, rules={"deals": 1})
    ana, bob = visit(host=INSECURE_HOST), visit(host=INSECURE_HOST)
    ana.foresee_outage()
    bob.foresee("status of 409", "status of 401")
    us, them, address = ana.page, bob.page, f"{ana.origin}/concours/{organiser.id}"
    us.goto(address)
    lose_answers(us, "**/teams")
    us.fill("[name=entry]", "Les <b>As")
    with us.expect_event("requestfailed"):
        button(us, "Enter our team").click()
    us = reopened(ana, address)
    expect(us.locator(".where")).to_contain_text("You are entered")
    assert [team["name"] for team in organiser.hall()["teams"]] == ["Team 1", "Les <b>As"]
    done(organiser.draw())
    wake(us)
    expect(us.locator(".own-seat")).to_contain_text("Team 1")
    done(organiser.in_round(1, "/take-back"))
    wake(us)
    expect(us.locator(".where")).to_contain_text("taken the draw back")
    done(organiser.draw())
    done(organiser.in_round(1, "/draw", tables=[[[1], [2]]]))
    done(organiser.in_round(1, "/clock", seconds=0))
    wake(us)
    # A poll may have brought the draw before it was altered, which has another sheet.
    expect(us.locator(".team-page")).to_have_attribute("data-version", str(organiser.hall()["version"]))
    us.click("[data-do=sheet]")
    expect(us.locator(".at-the-table")).to_contain_text("finish the deal in hand")
    begin(us, "EW", 100, "120")
    us.click(SAVE)
    us.click(".at-the-table .primary")
    expect(us.locator("[name=EW]")).to_have_value("220")
    button(us, "Send the result").click()
    expect(us.locator(".reporting")).to_contain_text("must now confirm")
    them.goto(f"{address}/team#link={teams[1].token}")
    expect(them.locator(".totals-sent strong")).to_have_text(["40", "220"])
    them.click("[data-do=dispute]")
    them.click("[data-do=correct]")
    them.fill("[name=NS]", "۵۰")
    them.fill("[name=EW]", "2 200")
    button(them, "Send the result").click()
    expect(them.locator("[data-do=insist]")).to_be_visible()
    them.fill("[name=EW]", "210")
    button(them, "Send the result").click()
    expect(them.locator(".totals-sent")).to_have_count(2)
    wake(us)
    us.click("[data-do=confirm]")
    expect(us.locator(".own-rank")).to_contain_text("1 of 2")
    assert organiser.view()["rounds"][0]["tables"][0]["scores"] == [50, 210]
    us.goto(address)
    expect(us.locator(".podium [data-rank='1']")).to_contain_text("Les <b>As")
    done(organiser.post(f"/links/{done(teams[1].read('/links'))[0]['id']}/withdrawal"))
    wake(them)
    expect(them.locator(".notice-page")).to_contain_text("has been withdrawn")


def test_the_hall_pages_through_every_team_and_outlasts_the_server(own_server, visit):
    organiser, _ = open_concours(own_server, teams=25)
    hall = visit(own_server, host=INSECURE_HOST, size=(1024, 768), hurried=False)
    hall.foresee_outage()
    page = hall.page
    page.clock.install()
    page.goto(f"{hall.origin}/concours/{organiser.id}/hall")
    expect(page.locator(".qr path")).not_to_have_attribute("d", "")
    own_server.kill()
    expect(page.locator(".concours-lost")).to_be_visible()
    own_server.start()
    done(organiser.draw())
    shown = []
    for number in (1, 2, 3):
        expect(page.locator("h1")).to_have_text(f"Round 1 ({number}/3)")
        expect(page.locator(".hall-list tr").last).to_be_in_viewport(ratio=1)
        shown += page.locator(".hall-list .hall-name").all_text_contents()
        page.clock.run_for(8200)
    assert shown == [f"Team {number}" for number in range(1, 26)]
    assert page.locator(".hall-name").last.bounding_box()["height"] > 768 / 16
    page.goto(f"{hall.origin}/concours/{organiser.id}")
    page.fill("[type=search]", "TÉAM 17")
    assert 1 <= page.locator(".concours-draw tbody tr").count() <= 2
    expect(page.locator(".concours-draw")).to_contain_text("Team 17")


def test_pools_are_ranked_apart_on_every_page(server, visit):
    organiser, _ = open_concours(server, 7, "page", plan={"pairing": "pools", "finals": 2})
    for table in range(len(done(organiser.draw())["rounds"][0]["tables"])):
        done(organiser.put(1, table + 1, [2000 + 10 * table, 900]))
    visitor = visit(size=(1280, 720))
    for path, rows in {"": ".concours-standings", "/hall": ".hall-list", "/print": ".pinned"}.items():
        visitor.page.goto(f"{visitor.origin}/concours/{organiser.id}{path}")
        if path == "/print":
            visitor.page.get_by_role("radio", name="Standings").check()
        firsts = visitor.page.locator(f"{rows} tbody tr:has-text('Pool') + tr > :first-child")
        expect(firsts).to_have_text(["1", "1"])


def test_a_sheets_link_is_withdrawn_though_the_answer_is_lost(server, visit):
    scorer, ana, bob = Scorer.open(server), visit(), visit()
    ana.foresee_outage()
    bob.foresee("status of 401")
    for visitor in (ana, bob):
        visitor.page.goto(visitor.origin + scorer.link)
        visitor.page.wait_for_selector("[data-takers]")
    page = ana.page
    button(page, "Share the sheet").click()
    page.get_by_role("radio").last.check()
    lose_answers(page, "**/link")
    button(page, "Withdraw this link").click()
    with page.expect_event("requestfailed"):
        page.click("dialog .danger")
    page = reopened(ana, f"{ana.origin}/sheet/{scorer.id}")
    expect(page.locator(".toast")).to_contain_text("no longer writes")
    expect(bob.page.locator("[data-takers]")).to_have_count(0)
    page.click("[data-do=pass]")
    expect(bob.page.locator(".ledger tbody tr")).to_have_count(1)
