"""Whole deals and matches against the bots, by clicks and by keys."""

import pytest
from playwright.sync_api import expect

from coinche import Rules
from coinche.game.rules import PRESETS
from coinche.records.record import read_record
from tests.browser.laying import Laid
from tests.browser.visitor import CHOICE, DESKTOP, button, hand, play_until, table_id
from tests.serving import Client, play


def shown_totals(page):
    return {team: int(page.inner_text(f"[data-total={team}]")) for team in ("NS", "EW")}


def test_a_short_match_on_a_phone_then_its_record_and_a_rematch(visit, server):
    visitor = visit(has_touch=True, is_mobile=True)
    page = visitor.start_match(target=250)
    play_until(page, "[data-action=finish]")
    page.click("[data-action=finish]")

    final = Client(server, table_id(page)).view()
    expect(page.locator("#match-title")).to_contain_text("You won" if final["winner"] == "NS" else "You lost")
    expect(page.locator(".match")).to_contain_text(f"match their proof: {final['deal']} of {final['deal']}")
    expect(page.locator(".chart polyline")).to_have_count(2)
    page.wait_for_selector("[data-action=rematch]:enabled")
    with page.expect_download() as download:
        button(page, "Download the record").click()
    assert read_record(download.value.path().read_bytes()).replay().totals == shown_totals(page) == final["totals"]

    page.click("[data-action=rematch]")
    page.wait_for_selector(CHOICE)
    assert shown_totals(page) == {"NS": 0, "EW": 0}
    held = hand(page)
    expect(visitor.home("tables").locator(".my-matches li")).to_have_count(2)
    button(page, "Close").click()
    page.get_by_role("link", name="Resume").click()
    page.wait_for_selector(CHOICE)
    assert hand(page) == held


def finish_unseen(page, server):
    """Plays the rest of the deal over HTTP and comes back, which spares the page drawing every card."""
    url, table = page.url, table_id(page)
    token = page.evaluate("(id) => JSON.parse(localStorage['coinche.tables'])[id].token", table)
    page.goto("about:blank")
    play({"S": Client(server, table, token)}, until=lambda view: view["result"])
    page.goto(url)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_deal_under_each_preset_ends_in_a_sum_that_adds_up(visit, server, size, preset):
    page = visit().home("rules")
    page.locator(".presets label").nth([*PRESETS].index(preset)).click()
    page.click("[data-do=done]")
    page.click(".play")
    # What a preset asks of the player, it asks by the end of the first trick.
    play_until(page, size(".result, .felt:has(.last-trick) .playable[aria-disabled=false]", ".result"))
    if not page.locator(".result").count():
        finish_unseen(page, server)
    page.wait_for_selector(".result")

    view = Client(server, table_id(page)).view()
    assert view["rules"] == Rules.preset(preset).options()
    assert shown_totals(page) == view["result"]["scores"]
    expect(page.locator(".working")).to_be_hidden()
    page.click(".show-working summary")
    expect(page.locator(".sum")).to_have_count(2)
    for sum_table, total in zip(page.locator(".sum").all(), ("counts", "scores"), strict=True):
        for column, team in ((2, "NS"), (3, "EW")):
            lines = sum_table.locator(f"tbody tr:not([class]) td:nth-child({column})").all_inner_texts()
            written = int(sum_table.locator(f".total td:nth-child({column})").inner_text())
            assert sum(int(line or 0) for line in lines) == written == view["result"][total][team]


def tab_to(page, selector):
    for _ in range(30):
        if page.locator(f"{selector}:focus").count():
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def test_a_deal_by_keyboard_alone_is_narrated(visit, server):
    table = Laid(server, names={"S": "Ana"})
    page = visit(size=DESKTOP).open(table["S"])
    page.wait_for_selector(".pad :focus")
    for key in ("[data-height=capot]", "[data-strain=H]", "[data-action=bid]"):
        tab_to(page, key)
        page.keyboard.press("Enter")

    for left in range(8, 0, -1):
        page.wait_for_selector(".playable[aria-disabled=false]:focus")
        if left == 8:
            page.keyboard.press("End")
            page.keyboard.press("ArrowLeft")
            chosen = hand(page)[-2]
            expect(page.locator(f"[data-card='{chosen}']")).to_be_focused()
        page.keyboard.press("Enter")
        expect(page.locator("[data-card]")).to_have_count(left - 1)
        assert chosen not in hand(page)

    page.wait_for_selector("[data-action=ready]:focus")
    expect(page.get_by_role("log")).to_contain_text("Trick to")
    tab_to(page, ".score")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog", name="Score sheet")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".score")).to_be_focused()
    tab_to(page, "[data-action=ready]")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("Deal 2, dealt by")
