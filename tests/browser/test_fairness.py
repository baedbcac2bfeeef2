"""The page's own check of each deal, over plain HTTP, where a browser offers no cryptography."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from coinche.game.proof import commit_to
from tests.browser.laying import Laid
from tests.browser.visitor import INSECURE_HOST, button

OTHER_SECRET = "ab" * 32


def change_secret(deal):
    deal["proof"].update(secret=OTHER_SECRET, commitment=commit_to(OTHER_SECRET))


def drop_value(deal):
    del deal["proof"]["entropy"]["S"]


def swap_hands(deal):
    deal["dealt"]["E"], deal["dealt"]["W"] = deal["dealt"]["W"], deal["dealt"]["E"]


def test_a_witnessed_deal_is_fair_and_each_kind_of_lie_is_caught(visit, server):
    visitor = visit(host=INSECURE_HOST)
    table = Laid(server, "pass pass pass pass E:ready N:ready W:ready", hands=None)
    page = visitor.open(table["S"])
    assert page.evaluate("[isSecureContext, typeof crypto.subtle]") == [False, "undefined"]
    verdict = page.locator("[data-verdict]")
    expect(verdict).to_have_attribute("data-verdict", "unwitnessed")
    button(page, "Next deal").click()
    expect(page.locator("[data-card]")).to_have_count(8)
    while turn := table["S"].view()["turn"]:
        table.do(f"{turn}:pass")
    expect(verdict).to_have_text("Fair deal: checked by this browser.")

    def lie(route):
        lines = server.http.get(urlsplit(route.request.url).path).json()
        change(lines[-1]["open"])
        route.fulfill(json=lines)

    page.route("**/sheet?*", lie)
    for change, caught in ((change_secret, "wrong_hash"), (drop_value, "wrong_value"), (swap_hands, "wrong_cards")):  # noqa: B007
        page.reload()
        expect(verdict).to_have_attribute("data-verdict", caught)
        expect(verdict).to_contain_text("Check failed")


def test_a_hand_other_than_the_one_dealt_is_caught(visit, server):
    table, visitor = Laid(server, "pass pass pass pass", hands=None), visit()
    (line,) = table.spectator.page("/sheet", method="GET").json()
    seen = {"seat": "S", "auctionHand": " ".join(line["open"]["hands"]["E"])}
    page = visitor.keep(f"witness.{table.id}", {line["serial"]: seen}).open(table["S"])
    expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "wrong_hand")
