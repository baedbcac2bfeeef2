"""Getting in, and talking at the table."""

import re

from playwright.sync_api import expect

from tests.browser.laying import SOUTH_TAKES, Laid
from tests.browser.visitor import CHOICE, INSECURE_HOST, INVITE, MENU, button, choose, hand, open_players, table_id
from tests.serving import Client, wait_until

MARKUP = """<img src=x onerror=alert(1)>"' 🃏 سلام"""


def enter_code(visitor, code):
    page = visitor.home()
    page.get_by_label("Got a code?").fill(code)
    button(page, "Join").first.click()
    return page


def invite(host, **options):
    host.keep("rules", {"current": {"name": "", "preset": "standard", "options": options}})
    host.home().click(INVITE)
    host.sit("Ana", "S")
    return host.page


def test_four_friends_play_a_match_and_one_goes_offline_in_mid_trick(visit, server):
    visitors = {seat: visit(host=INSECURE_HOST) for seat in "SENW"}
    pages = {seat: visitor.page for seat, visitor in visitors.items()}
    host = invite(visitors["S"], target=100)
    expect(host.locator(".qr path")).to_have_attribute("d", re.compile("^M"))
    link = host.get_by_label("Link", exact=True).input_value()
    button(host, "Copy").click()
    expect(host.locator(".toast")).to_have_text("The link is copied.")
    enter_code(visitors["E"], host.inner_text(".code").lower())
    for seat in "NW":
        pages[seat].goto(link)
    expect(pages["W"].locator(".seating .differences")).to_contain_text("100")
    for seat, name in (("E", "Bruno"), ("N", "Chloé"), ("W", "Dara")):
        visitors[seat].sit(name, seat)
    button(host, "Start the match").click()

    watcher = Client(server, table_id(host))
    view, dropped = watcher.view_when(lambda view: view["turn"]), False
    while not view["winner"]:
        if not dropped and view["trick"] and len(view["trick"]["cards"]) == 1:
            dropped = True
            miss_a_card(visitors, view["turn"])
        else:
            for seat in view["turn"] or "SENW":
                choose(pages[seat])
        view = watcher.view()

    assert dropped
    for seat, page in pages.items():
        expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "fair")
        page.click("[data-action=finish]")
        expect(page.locator("#match-title")).to_contain_text("won" if seat in view["winner"] else "lost")
        page.click("[data-action=rematch]")
    for seat, page in pages.items():
        expect(page.locator(".seat-bottom")).to_have_attribute("data-seat", seat)


def miss_a_card(visitors, turn):
    """The third player of a trick is offline while the second plays."""
    seat = "SENWS"["SENW".index(turn) + 1]
    absent, present = visitors[seat], visitors[turn].page
    expect(absent.page.locator(".centre [role=img]")).to_have_count(1)
    held = hand(absent.page)
    absent.foresee_outage()
    absent.context.set_offline(True)
    expect(absent.page.locator(".banner")).to_contain_text("No connection")
    choose(present)
    expect(present.locator(f"[data-seat={seat}]")).to_contain_text("Away")
    expect(absent.page.locator(".centre [role=img]")).to_have_count(1)
    absent.context.set_offline(False)
    absent.page.wait_for_selector(CHOICE)
    expect(absent.page.locator(".centre [role=img]")).to_have_count(2)
    expect(absent.page).to_have_title(re.compile("Your turn"))
    expect(present.locator(f"[data-seat={seat}]")).not_to_contain_text("Away")
    assert hand(absent.page) == held


def test_the_host_arranges_the_seats_and_lists_the_table(own_server, visit):
    host, guest = invite(visit(own_server)), visit(own_server)
    expect(host.locator(".inviting")).to_contain_text("coinche serve --host 0.0.0.0")
    host.get_by_label("Public table").click()
    wait_until(lambda: own_server.http.get("/page/tables").json())
    guest.home("public").get_by_role("link", name="Join").click()
    guest.page.click("[data-chair=E] .face")
    expect(guest.page.locator(".name-field .error")).to_contain_text("Type your name")
    guest.sit("Bruno", "E")

    button(host, "Swap with another seat: East").click()
    host.click("[data-chair=N] .face")
    expect(guest.page.locator("[data-chair=N]")).to_contain_text("You")
    button(host, "Seat a bot: West").click()
    expect(guest.page.locator("[data-chair=W]")).to_contain_text("Club")
    button(host, "Free the seat: North").click()
    expect(host.locator("dialog")).to_contain_text("will lose this chair")
    expect(guest.page.locator("[data-chair=N]")).to_contain_text("You")
    button(host, "Free the seat").click()
    expect(guest.page.locator(".toast")).to_contain_text("Your seat was freed")
    guest.sit("Bruno", "E")
    button(host, "Start, with bots in the empty seats").click()
    expect(guest.page.locator("[data-card]")).to_have_count(8)


def test_a_mistyped_code_says_so_and_opens_nothing(visit):
    visitor = visit()
    visitor.foresee("status of 404")
    page = enter_code(visitor, "zzz zzz")
    expect(page.locator(".join [role=alert]")).to_contain_text("code")
    assert page.url == f"{visitor.origin}/" and page.evaluate("localStorage['coinche.tables']") is None


def test_a_seat_moves_to_another_device_once(visit, server):
    table, old, new, late = Laid(server, SOUTH_TAKES), visit(), visit(), visit()
    old.foresee("status of 401")
    late.foresee("status of 404")
    held = hand(old.open(table["E"]))
    open_players(old.page)
    button(old.page, "Move my seat to another device").click()
    expect(old.page.locator("dialog")).to_contain_text("It works once")
    code = old.page.inner_text(".code")
    new.page.goto(old.page.get_by_label("Link", exact=True).input_value())
    new.page.wait_for_selector("[data-card]")
    assert hand(new.page) == held
    expect(old.page.locator("[data-card]")).to_have_count(0)
    assert table["E"].request("GET").status_code == 401
    button(old.page, "Close").click()
    old.page.click(MENU)
    old.page.get_by_role("link", name="Home").click()
    button(old.page, "My tables").click()
    expect(old.page.locator(".match-links a")).to_have_text(["Watch"])
    expect(enter_code(late, code).locator(".join [role=alert]")).to_contain_text("code")


def test_names_and_chat_stay_text_and_can_be_muted_or_silenced(visit, server):
    table = Laid(server, names={"S": "Ana", "E": MARKUP})
    ana, other = visit().open(table["S"]), visit().open(table["E"])
    expect(ana.locator("[data-seat=E] .name")).to_contain_text(MARKUP)
    button(other, "Chat").click()
    other.get_by_label("Your message").fill(MARKUP)
    other.keyboard.press("Enter")
    button(ana, "Chat: new messages").click()
    button(other, "Well played!").click()
    expect(ana.locator(".chat-lines bdi")).to_have_text([MARKUP, "Well played!"])
    expect(ana.locator("img")).to_have_count(0)

    ana.get_by_role("button", name="Mute").click()
    expect(ana.locator(".chat-lines bdi")).to_have_count(0)
    button(ana, "Close").click()
    ana.click(MENU)
    ana.get_by_label("No chat during a deal").click()
    expect(other.locator("dialog footer")).to_have_text("Chat is silenced during a deal.")


def test_a_spectator_sees_the_hands_only_after_the_deal(visit, server):
    table = Laid(server, "S:pass E:pass N:pass")
    page = visit().open(table.spectator)
    expect(page.locator(".watching")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)
    table.do("W:pass")
    button(page, "See the hands").click()
    expect(page.locator(".hands .chip")).to_have_count(32)
