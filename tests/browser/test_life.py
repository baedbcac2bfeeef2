"""The result's headline, the bots' faces, and the table's motion, sound and vibration."""

import pytest
from playwright.sync_api import expect

from coinche import Rules
from tests.browser.laying import SOUTH_TAKES, Laid
from tests.browser.visitor import MENU, button, tap

ALL_TRUMPS_TO_EAST = {
    "S": "7S 8S 9S 10S JS QS KS AS",
    "E": "7H 8H 9H 10H JH QH KH AH",
    "N": "7D 8D 9D 10D JD QD KD AD",
    "W": "7C 8C 9C 10C JC QC KC AC",
}
# Stops each animation at its start, so that a test can act while cards are in the air.
FREEZE = """{ const animate = Element.prototype.animate; window.flights = [];
  Element.prototype.animate = function (...terms) {
    const flight = animate.apply(this, terms);
    flight.pause();
    flights.push(flight);
    return flight;
  } }"""
# The pause on a finished trick never ends by itself.
ENDLESS_HOLD = "{ const wait = setTimeout; setTimeout = (work, ms) => ms === 700 ? 0 : wait(work, ms) }"
LISTEN = """{ window.felt = { noises: 0, pulses: 0 };
  navigator.vibrate = () => ++felt.pulses;
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (...terms) { felt.noises++; start.apply(this, terms) } }"""


def test_a_result_says_what_happened_to_each_side(visit, server):
    # Under these rules the sum has no line for the capot.
    table = Laid(server, "pass 110H pass pass pass ...", hands=ALL_TRUMPS_TO_EAST, rules=Rules(unbid_capot="none"))
    for client, headline, whose, points in (
        (table["S"], "We were swept", "They", ["0", "+290"]),
        (table["W"], "Capot!", "We", ["+290", "0"]),
        (table.spectator, "Capot for E–W!", "The takers", ["0", "+290"]),
    ):
        page = visit().open(client)
        expect(page.locator("#result-title")).to_have_text(headline)
        expect(page.locator(".margin")).to_have_text(f"{whose} counted 182, and needed 110")
        expect(page.locator("[data-points]")).to_have_text(points)
    button(page, "See the hands").click()
    expect(page.locator("#deal-title")).to_have_text("Capot for E–W!")


def test_bots_have_names_and_faces_and_the_dealer_has_no_letter(visit, server):
    table = Laid(server, names={"S": "Ana"})
    for client in (table["S"], table.spectator):
        page = visit().open(client)
        for seat, name in {"E": "Edgar", "N": "Nina", "W": "Oscar"}.items():
            expect(page.locator(f"[data-seat={seat}] .name")).to_have_text(name)
            expect(page.locator(f"[data-seat={seat}] [data-bot={seat}]")).to_be_visible()
    expect(page.locator("[data-seat=W]").get_by_role("img", name="Dealer")).to_have_text("")


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 32), ("reduce", 0)])
def test_cards_are_dealt_in_motion_unless_it_is_reduced_and_take_no_tap(visit, server, motion, flights):
    visitor = visit(reduced_motion=motion)
    visitor.context.add_init_script(FREEZE)
    page = visitor.open(Laid(server)["S"])
    assert page.evaluate("flights.length") == flights
    assert page.evaluate("flights.every(({ effect }) => getComputedStyle(effect.target).pointerEvents === 'none')")
    page.click("[data-action=pass]")
    expect(page.locator("[data-seat=S] .bubble")).to_have_text("Pass")


def test_the_winner_of_a_trick_may_lead_while_it_is_still_on_show(visit, server):
    table, visitor = Laid(server, f"{SOUTH_TAKES} S:JH E:8H N:7H"), visit(hurried=False)
    visitor.context.add_init_script(ENDLESS_HOLD)
    page = visitor.open(table["S"])
    table.do("W:7S")
    expect(page.locator(".centre .winning")).to_be_visible()
    tap(page, "9H")
    expect(page.locator(".centre .card")).to_have_count(1)
    assert table["S"].view()["trick"]["cards"] == ["9H"]


def test_sound_and_vibration_can_each_be_turned_off(visit, server):
    table, visitor = Laid(server, SOUTH_TAKES), visit(settings={"sound": True}, has_touch=True)
    visitor.context.add_init_script(LISTEN)
    page = visitor.open(table["S"])

    def felt_in_a_trick(lead, others):
        page.evaluate("felt = { noises: 0, pulses: 0 }")
        page.wait_for_selector(".playable[aria-disabled=false]")
        tap(page, lead)
        page.wait_for_selector(f"[data-card='{lead}']", state="detached")
        table.do(others)
        page.wait_for_selector(".playable[aria-disabled=false]")
        return page.evaluate("[felt.noises > 0, felt.pulses]")

    def turn_off(setting):
        page.click(MENU)
        page.get_by_label(setting).click()
        button(page, "Close").click()

    assert felt_in_a_trick("JH", "E:8H N:7H W:7S") == [True, 1]
    turn_off("Vibration")
    assert felt_in_a_trick("9H", "E:10H N:8C W:JC") == [True, 0]
    turn_off("Sound")
    assert felt_in_a_trick("AH", "E:7D N:9C W:9D") == [False, 0]
