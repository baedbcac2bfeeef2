"""A player with no sign-up: through cleared storage, a second device, signing out and a recovery link."""

from playwright.sync_api import expect

from tests.browser.laying import SOUTH_TAKES, Laid
from tests.browser.visitor import INSECURE_HOST, button, hand, table_id
from tests.scoring import Scorer
from tests.serving import BOTS

TAKEN_IN = "() => Object.values(JSON.parse(localStorage['coinche.offered'] ?? '{}')).filter((o) => o.taken).length"


def open_me(visitor):
    visitor.page.goto(f"{visitor.origin}/me")
    return visitor.page


def say_it_is_me(page):
    button(page, "Yes, that is me").click()
    expect(page.locator(".toast")).to_have_text("This device has your matches and seats.")


def test_seats_and_sheets_outlive_storage_and_follow_the_player_from_device_to_device(visit, server):
    table, sheet, ended = Laid(server, SOUTH_TAKES), Scorer.open(server), server.open_table(bots=BOTS).sit("S")
    ended.page("/abandon", {"match": 1})
    phone, laptop, spare = (visit(host=INSECURE_HOST, settings={"name": name}) for name in ("Odile", "Laptop", ""))
    phone.foresee("status of 401")

    # The phone comes with what an earlier release left in its storage, and then Safari clears that.
    page = phone.home()
    tables = {each.id: {"token": each.token, "visited": 1} for each in (table["E"], ended)}
    held = {"coinche.tables": tables, "coinche.sheets": {sheet.id: {"token": sheet.token, "visited": 1}}}
    page.evaluate("(held) => Object.entries(held).map(([k, v]) => (localStorage[k] = JSON.stringify(v)))", held)
    page.reload()
    page.wait_for_function(f"() => ({TAKEN_IN})() === 3")
    page.evaluate("localStorage.clear()")
    page.goto(f"{phone.origin}/t/{table.id}")
    page.wait_for_selector("[data-card]")
    assert sorted(hand(page)) == sorted(table["E"].view()["hand"])
    page.goto(f"{phone.origin}/sheet/{sheet.id}")
    page.wait_for_selector("[data-takers=NS]")
    button(open_me(phone), "Owl").click()
    expect(page.locator(".my-name [data-face=owl]")).to_be_visible()

    # The laptop has a match of its own by the time that it gets the code.
    own = table_id(laptop.start_match())
    button(page, "Add a device").click()
    open_me(laptop).get_by_label("Already play on another device?").fill(page.inner_text(".code").lower())
    laptop.page.keyboard.press("Enter")
    expect(laptop.page.locator("dialog")).to_contain_text("will join theirs")
    say_it_is_me(laptop.page)
    expect(laptop.page.get_by_label("Your name")).to_have_value("Odile")
    expect(page.locator(".devices li")).to_have_count(2)
    page.goto(f"{phone.origin}/t/{own}")
    page.wait_for_selector("[data-card]")
    expect(page.locator("[data-seat=S] [data-face=owl]")).to_be_visible()

    # The phone is lost with that table open.
    for _ in range(2):
        laptop.page.click("[data-here=false] button:last-child")
    expect(page.locator("[data-card]")).to_have_count(0)
    assert table["E"].request("GET").status_code == 401

    button(laptop.page, "Get my recovery link").click()
    spare.page.goto(laptop.page.get_by_label("Link", exact=True).input_value())
    say_it_is_me(spare.page)
    assert spare.page.url == f"{spare.origin}/me"
    spare.page.goto(f"{spare.origin}/t/{table.id}")
    spare.page.wait_for_selector("[data-card]")
    expect(spare.home("sheets").locator(f"dialog a[href='/sheet/{sheet.id}']")).to_be_visible()
    spare.home("tables")
    for name in (own, table.id, ended.id):
        expect(spare.page.locator(f"dialog a[href='/t/{name}']")).to_be_visible()


def test_a_page_opens_while_the_player_cannot_be_looked_up_and_learns_of_them_later(visit):
    visitor = visit()
    visitor.become("Odile")
    visitor.foresee("status of 503")
    visitor.page.route("**/page/me", lambda route: route.fulfill(status=503, json={}))
    page = open_me(visitor)
    expect(page.get_by_label("Your name")).to_have_value("")
    page.unroute("**/page/me")
    expect(page.get_by_label("Your name")).to_have_value("Odile")
