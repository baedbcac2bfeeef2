"""The partner card, and what a call shows."""

import re

from playwright.sync_api import expect

from tests.browser.laying import Laid
from tests.browser.visitor import MENU


def test_a_call_is_explained_and_a_card_outlives_a_lost_answer_a_reload_and_its_table(visit, server):
    table, visitor = Laid(server, "S:pass E:pass N:90H W:pass S:110H E:120S N:pass W:pass"), visit()
    page = visitor.open(table["S"])
    page.click("[data-height='130']")
    page.locator("[data-seat=S] .spoken-call").press("Enter")
    expect(page.locator(".meaning")).to_have_text("A raise of 20 on partner's bid. It shows:2 plain aces")
    page.get_by_role("button", name=re.compile("Bruno.+120 spades")).click()
    expect(page.locator(".meaning")).to_contain_text("Over 110 hearts, it says what an opening of 80 does")
    page.keyboard.press("Escape")
    expect(page.locator("[data-height='130']")).to_have_attribute("aria-pressed", "true")

    visitor.foresee("net::ERR_")
    page.route("**/agreement", lambda route: (route.fetch(), route.abort()), times=1)
    page.click(".open-card")
    page.get_by_role("radio", name="Free").click()
    # The socket shows the choice before the answer comes, and only the answer has it remembered.
    page.wait_for_function("() => JSON.parse(localStorage['coinche.settings']).partnerCard?.raises")
    expect(page.locator(".too-late")).to_have_text("From the next deal. This one stays on “By custom”.")
    table["N"].page("/agreement", {"signals": "none"})
    page.reload()
    page.click(MENU)
    page.click("[data-open=partner-card]")
    expect(page.locator(".partner-cards .chosen")).to_have_text(["None", "Free"])

    # Only the player's own choice goes to the next table.
    visitor.start_match().click(".open-card")
    expect(page.locator(".partner-cards .chosen")).to_have_text(["Direct", "Free"])
    expect(page.locator(".too-late")).to_have_count(0)
