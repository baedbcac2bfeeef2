"""A tap does what the finger meant, and so does Back."""

import time

from playwright.sync_api import expect

from coinche import Rules
from coinche.tables import events
from tests.browser.laying import SOUTH_TAKES, Laid
from tests.browser.visitor import MENU, button, hand, tap
from tests.browser.wiretap import actions_sent
from tests.serving import wait_until

ALONE = {"S": "Ana"}
NINES = {
    "S": "9H 9S 9D 9C JH AH AS 7C",
    "E": "10H 8H KS QS 7S 7D 8D AC",
    "N": "7H KH 8S AD 10D KD 8C QC",
    "W": "QH JS 10S QD JD 10C KC JC",
}
# It records whether each button could be hit at the moment when it appeared or changed.
WATCH_COINCHE = """() => {
  window.hittable = [];
  new MutationObserver(() => {
    const button = document.querySelector("[data-action=coinche]");
    const bid = document.querySelector(".contract .call")?.textContent;
    if (button && hittable.at(-1)?.[0] !== bid) hittable.push([bid, getComputedStyle(button).pointerEvents]);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
WATCH_CARDS = """() => {
  window.tapped = [];
  const note = (button) => button && tapped.push(button.dataset.card);
  addEventListener("click", ({ target }) => note(target.closest("[data-card]")), true);
}"""


def overlap(a, b):
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in (("x", "width"), ("y", "height")))


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_take_back_keeps_its_place_when_coinche_or_declare_appears(visit, server):
    visitor = visit()
    for actions, costly in (("S:pass E:80S N:pass W:pass", "coinche"), (SOUTH_TAKES, "declare")):
        page = visitor.open(Laid(server, actions, NINES, Rules.preset("annonces"), ALONE)["S"])
        take_back = button(page, "Take back my last action")
        places = {}
        for width, height in ((640, 280), (360, 560)):
            page.set_viewport_size({"width": width, "height": height})
            places[width, height] = take_back.bounding_box()
            assert not overlap(places[width, height], page.locator(f"[data-action={costly}]").bounding_box())
        take_back.click()
        expect(take_back).to_be_disabled()
        for (width, height), place in places.items():
            page.set_viewport_size({"width": width, "height": height})
            assert take_back.bounding_box() == place


def test_a_coinche_cannot_be_tapped_before_its_bid_has_been_seen(visit, server):
    table = Laid(server, "S:pass")
    page = visit().open(table["S"])
    page.evaluate(WATCH_COINCHE)
    table.do("E:80S")
    page.wait_for_selector("[data-action=coinche]:not(.settling)")
    table.do("N:pass W:120C")
    expect(page.locator(".contract")).to_contain_text("120")
    assert page.evaluate("hittable") == [["80", "none"], ["120", "none"]]
    page.click("[data-action=coinche]")
    expect(page.locator(".contract .contract-label > *")).to_have_text(["120", "by \u2068Dara\u2069", "coinched"])


def test_the_second_half_of_a_double_tap_does_not_play_the_card_behind_a_dialog(visit, server):
    visitor = visit(has_touch=True)
    sent, page = actions_sent(visitor.page), visitor.open(Laid(server, SOUTH_TAKES)["S"])
    device = page.context.new_cdp_session(page)
    x, y = middle(page.locator("[data-card='7C']").bounding_box())

    def touch(second):
        # The times are given, so that a busy machine cannot make two taps of a double tap.
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": start + second})

    page.click(".contract")
    page.evaluate(WATCH_CARDS)
    start = page.evaluate("Date.now()") / 1000
    touch(0)
    expect(page.locator("dialog")).to_have_count(0)
    touch(0.2)
    wait_until(lambda: page.evaluate("tapped") == ["7C"])
    page.click(".contract")
    page.mouse.click(x, y)
    expect(page.locator("dialog")).to_have_count(0)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    tap(page, "JH")
    expect(page.locator("[data-card]")).to_have_count(7)
    assert [request["action"] for request in sent] == ["JH"]
    assert page.evaluate("tapped") == ["7C", "7C", "JH"]


def test_a_chat_message_is_clear_of_the_hand_and_takes_the_tap(visit, server):
    table = Laid(server, SOUTH_TAKES)
    page = visit(size=(360, 560)).open(table["S"])
    table["E"].page("/chat", {"text": "Quelle donne, mes amis ! " * 6})
    message = page.locator(".toast").bounding_box()
    assert not overlap(message, page.locator(".hand-area").bounding_box())
    page.locator(".toast").click()
    assert page.locator(".toast").count() == 0 and len(hand(page)) == 8


def test_a_chat_message_is_clear_of_the_banner_and_the_banner_of_the_seats(visit, server):
    away = events.Presence(at=time.time(), seat="W", present=False)
    table = Laid(server, f"{SOUTH_TAKES} 7C AC 8C JC KS 8S", more=[away])
    page = visit(size=(800, 540), locale="fr").open(table["S"])
    banner = page.locator(".banner")
    assert not overlap(banner.bounding_box(), page.locator(".seat-right").bounding_box())
    page.set_viewport_size({"width": 360, "height": 560})
    table["E"].page("/chat", {"text": "Dara, tu es là ?"})
    wait_until(lambda: not overlap(page.locator(".toast").bounding_box(), banner.bounding_box()))


def test_a_card_asks_before_it_gives_up_a_declaration(visit, server):
    table = Laid(server, SOUTH_TAKES, NINES, Rules.preset("annonces"))
    visitor = visit()
    sent, page = actions_sent(visitor.page), visitor.open(table["S"])
    for _ in range(3):
        tap(page, "JH")
    expect(page.locator(".card-question")).to_contain_text("Carré (150)")
    assert not overlap(page.locator(".card-question").bounding_box(), page.locator(".actions").bounding_box())
    button(page, "Declare and play").click()
    expect(page.locator("[data-card]")).to_have_count(7)
    assert [request["action"] for request in sent] == ["declare", "JH"]

    visitor.open(Laid(server, SOUTH_TAKES, NINES, Rules.preset("annonces"))["S"])
    tap(page, "AS")
    button(page, "Play without declaring").click()
    expect(page.locator("[data-card]")).to_have_count(7)
    assert [request["action"] for request in sent] == ["declare", "JH", "AS"]


def test_back_closes_a_dialog_and_otherwise_leaves_the_page(visit, server):
    visitor = visit()
    page, dialog = visitor.home(), visitor.page.locator("dialog")
    visitor.open(Laid(server)["S"])
    table, home = page.url, f"{visitor.origin}/"
    page.click(MENU)
    button(page, "Players").click()
    page.go_back()
    expect(dialog).to_have_count(0)
    assert page.url == table
    # Neither a link in a dialog, nor dialogs closed by hand, nor a reload leaves a Back that does nothing.
    page.click(MENU)
    page.get_by_role("link", name="Home").click()
    expect(page).to_have_url(home)
    page.go_back()
    expect(page).to_have_url(table)
    page.reload()
    for _ in range(2):
        page.click(".contract")
        button(page, "Close").click()
    page.evaluate("history.back()")
    expect(page).to_have_url(home)


def test_back_from_a_dialog_keeps_the_reviews_place(visit, server):
    visitor = visit()
    page, review = visitor.page, f"{visitor.origin}/review/{Laid(server, f'{SOUTH_TAKES} ...').id}-1"
    page.goto(review)
    expect(page).to_have_url(f"{review}#summary")
    page.goto(f"{review}#1.0")
    page.click("[data-open=retry]")
    button(page, "Close").click()
    page.click("[data-go=last]")
    page.click("[data-open=share]")
    expect(page).to_have_url(f"{review}#1.36")
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    expect(page).to_have_url(f"{review}#1.36")
    expect(page.locator(".board-points")).to_be_visible()
    page.go_back()
    expect(page).to_have_url(f"{review}#summary")


# The review writes its address 200 ms after a step. This makes that write come just as Back is pressed.
WRITE_ADDRESS_ON_BACK = """() => {
  const wait = setTimeout;
  setTimeout = (work, ms) => {
    if (ms !== 200) return wait(work, ms);
    window.held = true;
    addEventListener("popstate", work, { once: true });
  };
}"""


def test_back_just_after_a_step_of_the_review_is_not_undone(visit, server):
    visitor = visit()
    page, review = visitor.page, f"{visitor.origin}/review/{Laid(server, f'{SOUTH_TAKES} ...').id}-1"
    page.goto(review)
    expect(page).to_have_url(f"{review}#summary")
    page.goto(f"{review}#1.00")  # The page tidies this address, which shows when its first write is over.
    expect(page).to_have_url(f"{review}#1.0")
    page.evaluate(WRITE_ADDRESS_ON_BACK)
    page.click("[data-go=last]")
    page.wait_for_function("() => window.held")
    page.go_back()
    expect(page.locator("[data-go=last]")).to_have_count(0)
    expect(page).to_have_url(f"{review}#summary")
