"""Nobody is left without a seat, or with a match that they cannot end."""

from playwright.sync_api import expect

from tests.browser.laying import SOUTH_TAKES, Laid
from tests.browser.visitor import INVITE, MENU, button, hand, open_players, table_id
from tests.serving import Client


def test_a_guest_follows_a_pasted_link_and_gets_her_chair_though_the_answers_are_lost(visit, server):
    host, guest = visit(), visit()
    mamie = {"name": "Chez Mamie", "preset": "standard", "options": {"target": 500}}
    host.keep("rules", {"current": mamie, "saved": [mamie]}).home().click(INVITE)
    link = host.page.get_by_label("Link", exact=True).input_value()
    page = guest.home()
    page.get_by_label("Got a code?").click()
    page.keyboard.insert_text(link)
    page.keyboard.press("Enter")
    expect(page.locator("[aria-labelledby=rules]")).to_contain_text("Chez Mamie")
    expect(page.locator("[aria-labelledby=rules]")).to_contain_text("House rules, to 500.")

    guest.foresee_outage()
    page.route("**/seats/*", lambda route: (route.fetch(), route.abort()))
    page.get_by_label("Your name").fill("Zoé")
    page.click("[data-chair=E] .face")
    expect(page.locator(".toast")).to_contain_text("will finish by itself")
    expect(page.locator("[data-chair=N] .face")).to_be_disabled()
    page.goto("about:blank")
    page.unroute_all(behavior="ignoreErrors")
    page.goto(link)
    expect(page.locator("[data-chair=E]")).to_contain_text("You")
    assert [seat for seat, sitter in Client(server, table_id(page)).view()["seats"].items() if sitter] == ["E"]


def test_a_leaver_takes_the_seat_back_and_the_host_abandons_the_match(visit, server):
    table = Laid(server, SOUTH_TAKES, names={"S": "Ana", "E": "Bruno"})
    guest = visit()
    guest.foresee("status of 401")
    page, host = guest.open(table["E"]), visit().open(table["S"])
    held = hand(page)
    open_players(page)
    for _ in range(2):
        button(page, "Leave").click()
    expect(page.locator("[data-card]")).to_have_count(0)
    page.reload()
    button(page, "Take my seat back").click()
    expect(page.locator("[data-card]")).to_have_count(8)
    assert hand(page) == held and table["E"].request("GET").status_code == 401

    host.click(MENU)
    for _ in range(2):
        button(host, "Abandon the match").click()
    expect(page.locator(".result h2")).to_have_text("Match abandoned")
    for each in (host, page):
        button(each, "New match").click()
    expect(page.locator("[data-card]")).to_have_count(8)
    expect(guest.home("tables").locator(".my-matches li").last).to_contain_text("Abandoned at 0 to 0")


def test_a_match_with_bots_offers_nothing_for_company_and_can_be_removed(visit, server):
    table, visitor = Laid(server, names={"S": "Ana"}), visit()
    page = visitor.open(table["S"])
    page.click(MENU)
    expect(page.get_by_label("Hints", exact=True)).to_be_visible()
    for label in ("Time for a turn", "Public table", "No chat during a deal"):
        expect(page.get_by_text(label)).to_have_count(0)
    button(visitor.home("tables"), "Remove from the list").click()
    button(page, "Abandon").click()
    expect(page.locator("dialog, .awaiting, [data-open=tables]")).to_have_count(0)
    assert table.spectator.view_when(lambda view: view["phase"] == "over")["winner"] is None
