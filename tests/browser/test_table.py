"""One choice at a time, on cards laid out for it."""

import pytest
from playwright.sync_api import expect

from coinche import Rules
from tests.browser.laying import SOUTH_TAKES, Laid
from tests.browser.scenes import PLAYED, READY
from tests.browser.visitor import MENU, STRIP, button, hand, tap
from tests.browser.wiretap import Wiretap, actions_sent
from tests.serving import wait_until


def on_table(page):
    return page.locator(".centre [role=img]")


def test_a_bid_takes_two_taps_and_a_confirmation_and_can_go_higher(visit, server):
    table = Laid(server)
    page = visit().open(table["S"])
    expect(page.locator("[data-action=bid]")).to_be_disabled()
    button(page, "Higher bids").click()
    page.click("[data-height='150']")
    page.click("[data-strain=H]")
    assert table["S"].view()["calls"] == []
    page.click("[data-action=bid]")
    expect(page.locator("[data-seat=S] .bubble")).to_contain_text("150")
    expect(page.locator(".contract")).to_contain_text("by you")
    assert table["S"].view()["calls"] == [{"seat": "S", "action": "150H"}]


def test_a_coinche_out_of_turn(visit, server):
    table = Laid(server, "S:80H")
    page = visit().open(table["W"])
    page.click("[data-action=coinche]")
    expect(page.locator("[data-seat=W] .bubble")).to_have_text("Coinche!")
    assert table["W"].view()["contract"]["coinched"]


def test_whoever_loses_a_race_is_told_who_spoke_first(visit, server):
    table, visitor = Laid(server, "S:80H"), visit()
    Wiretap(visitor.page, lambda pass_on: (table.do("W:coinche"), pass_on()))
    page = visitor.open(table["E"])
    page.click("[data-action=pass]")
    expect(page.locator(".toast.alarming")).to_have_text("Too late: \u2068Dara\u2069 spoke first (Coinche).")


@pytest.mark.parametrize(("locale", "why"), [("en-GB", "You must follow hearts"), ("fr-CA", "cœur"), ("fa-IR", "دل")])
def test_an_illegal_card_is_dimmed_and_says_why(visit, server, locale, why):
    table, visitor = Laid(server, f"{SOUTH_TAKES} S:JH"), visit(locale=locale)
    sent, page = actions_sent(visitor.page), visitor.open(table["E"])
    expect(page.locator(".barred")).to_have_count(6)
    tap(page, "AC")
    expect(page.locator(".hint")).to_contain_text(why)
    assert sent == [] and "AC" in hand(page)


def test_a_card_in_a_sentence_has_its_article(visit, server):
    page = visit().open(Laid(server, f"{SOUTH_TAKES} S:QH")["E"])
    tap(page, "8H")
    expect(page.locator(".hint")).to_contain_text("You must beat the queen of hearts")


def test_a_double_tap_plays_once(visit, server):
    # South wins this trick and leads to the next, with another card under the finger.
    table = Laid(server, "S:80H E:pass N:pass W:pass S:7C E:AC N:8C W:JC E:KS N:8S W:7S")
    visitor, held = visit(hurried=False), []
    wiretap, page = Wiretap(visitor.page, held.append), visitor.open(table["S"])
    page.dblclick("[data-card=AS]", position=STRIP)
    tap(page, "10S")
    # Playwright runs a route's handler only during one of its own calls.
    wait_until(lambda: page.evaluate("true") and held)
    held[0]()
    expect(page.locator(".playable[aria-disabled=false]")).to_have_count(6)
    assert [request["action"] for request in wiretap.actions] == ["AS"]


def test_two_taps_can_be_asked_for(visit, server):
    visitor = visit()
    sent, page = actions_sent(visitor.page), visitor.open(Laid(server, SOUTH_TAKES)["S"])
    page.click(MENU)
    page.get_by_label("Two taps to play a card").check()
    button(page, "Close").click()
    tap(page, "AS")
    expect(page.locator(".raised")).to_have_attribute("data-card", "AS")
    tap(page, "JH")
    tap(page, "JH")
    expect(on_table(page)).to_have_count(1)
    assert [request["action"] for request in sent] == ["JH"]


def test_what_is_in_a_dialog_answers_to_clicks_and_its_backdrop_closes_it(visit, server):
    visitor = visit()
    page = visitor.open(Laid(server)["S"])
    button(page, "Rules in force").click()
    page.locator("summary", has_text="The match").click()
    expect(page.locator("details[open]")).to_contain_text("2000")
    page.mouse.click(1, 1)
    expect(page.locator("dialog")).to_have_count(0)
    page.click(MENU)
    page.get_by_label("Four-colour pack").check()
    expect(page.locator("html")).to_have_class("four-colours")
    page.get_by_role("link", name="Home").click()
    expect(page).to_have_url(f"{visitor.origin}/")


def test_a_forced_card_plays_itself(visit, server):
    table = Laid(server, f"{SOUTH_TAKES} S:JH E:8H")
    page = visit(settings={"autoplay": True}).open(table["N"])
    expect(on_table(page)).to_have_count(3)
    assert "7H" not in hand(page)


def test_the_belote_is_heard_and_the_rebelote_can_be_kept_back(visit, server):
    table = Laid(server, f"{SOUTH_TAKES} S:JH E:8H N:7H W:7S", rules=Rules(belote_forfeit=True))
    page = visit().open(table["S"])
    tap(page, "KH")
    expect(page.locator("[data-seat=S] .bubble")).to_have_text("Belote!")
    table.do("E:10H N:8S W:9D E:KS N:9S W:JD S:AS")
    expect(page.locator(".playable[aria-disabled=false]")).to_have_count(5)
    tap(page, "QH")
    button(page, "Say nothing").click()
    assert [said["word"] for said in table["S"].view_when(lambda view: view["turn"] == "E")["belotes"]] == ["belote"]


def test_an_announcement_is_offered_and_heard(visit, server):
    table = Laid(server, SOUTH_TAKES, rules=Rules.preset("annonces"))
    page = visit().open(table["S"])
    expect(page.locator("[data-action=declare]")).to_contain_text("Fifty")
    page.click("[data-action=declare]")
    expect(page.locator("[data-seat=S] .bubble")).to_have_text("Fifty")


def test_the_dealer_may_keep_the_pack(visit, server):
    table = Laid(server, f"{PLAYED} {READY}", hands=None, rules=Rules(shuffle="optional"))
    visitor, dealer = visit(), next(person for person in table.people.values() if person.view()["legal"])
    sent, page = actions_sent(visitor.page), visitor.open(dealer)
    expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "pending")
    button(page, "Don't shuffle").click()
    expect(page.locator("[data-card]")).to_have_count(8)
    assert [request["action"] for request in sent] == ["keep"]


def test_persian_runs_right_to_left_while_the_seats_stay(visit, server):
    page = visit(locale="fa").open(Laid(server)["S"])
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    assert page.locator("[data-seat=W]").bounding_box()["x"] < page.locator("[data-seat=E]").bounding_box()["x"]
    page.click(MENU)
    page.locator("label", has_text="Français").click()
    expect(page.locator("html")).to_have_attribute("dir", "ltr")
    expect(page.locator("[data-card=KH] text").first).to_have_text("R")


@pytest.mark.parametrize(("motion", "moves"), [("reduce", False), ("no-preference", True)])
def test_cards_fly_unless_motion_is_reduced(visit, server, motion, moves):
    page = visit(reduced_motion=motion).open(Laid(server, SOUTH_TAKES)["S"])
    tap(page, "JH")
    assert on_table(page).evaluate("(card) => card.getAnimations({ subtree: true }).length > 0") == moves
