"""Classic Belote at the table."""

from playwright.sync_api import expect

from coinche import Rules
from coinche.records.record import read_record
from tests.browser.laying import CLASSIC_BELOTE, FIVES, FOUR_PASSES, HANDS, LITIGE, Laid
from tests.browser.test_match import shown_totals
from tests.browser.test_taps import middle, overlap
from tests.browser.visitor import MENU, button, hand, play_until, tap
from tests.serving import Client, wait_until

# It notes each animation that is started: on what, and whether a tap goes through it.
WATCH_MOTION = """() => {
  window.moved = [];
  const { animate } = Element.prototype;
  Element.prototype.animate = function (frames, timing) {
    const what = this.dataset.turned ?? this.parentElement.dataset.card ?? this.closest("[data-seat]")?.dataset.seat;
    moved.push([what, frames.every((frame) => frame.pointerEvents === "none")]);
    return animate.call(this, frames, timing);
  };
}"""


def calls_offered(page):
    return page.locator(".take-pad [data-action]").evaluate_all("(all) => all.map((each) => each.dataset.action)")


def test_a_whole_match_with_a_litige(visit, server):
    table = Laid(server, hands=FIVES, rules=Rules.preset("belote", deals=2))
    page = visit(has_touch=True, is_mobile=True).open(table["S"])
    assert set(hand(page)) == set(FIVES["S"].split())
    expect(page.get_by_role("img", name="Turned card: ace of hearts")).to_be_visible()
    expect(page.locator("[data-seat=N] .back")).to_have_count(5)
    expect(page.locator(".score .target")).to_have_text("Deal1 of 2")
    assert calls_offered(page) == ["pass", "takeH"]

    for word in LITIGE.split():
        seat, action = word.split(":")
        if seat != "S":
            table.do(word)
            continue
        if action == "takeS":
            expect(page.locator(".take-pad")).to_contain_text("Second round")
            assert calls_offered(page) == ["takeC", "takeD", "takeS", "pass"]
        if action == "AS":
            expect(page.locator(".went")).to_contain_text("You get the turned card")
            assert set(hand(page)) == set(HANDS["S"].split())
        version = table["S"].view()["version"]
        if action.startswith(("pass", "take")):
            page.click(f"[data-action={action}]")
        else:
            page.wait_for_selector(f".playable[aria-disabled=false][data-card='{action}']")
            tap(page, action)
        wait_until(lambda: table["S"].view()["version"] > version)  # noqa: B023

    expect(page.locator("#result-title")).to_have_text("Litige!")
    expect(page.locator(".two-sides .us .held-points")).to_have_text("91 held")
    assert shown_totals(page) == {"NS": 0, "EW": 91}
    assert "Whoever wins the next deal also gets the 91 held" in page.get_by_role("log").text_content()

    # Bots play the other deal, whose cards are dealt fairly.
    for seat in "ENW":
        assert table[seat].page("/leave", {"ticket": seat * 32}).status_code == 200
    page.click("[data-action=ready]")
    expect(page.locator(".score .target")).to_contain_text("2 of 2")
    expect(page.locator("[data-held]")).to_have_text("91")
    for shown in (".score .target", "[data-held]"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=1)
    play_until(page, ".held-points.arriving")
    expect(page.locator("[data-held]")).to_have_count(0)
    play_until(page, "[data-action=finish]")

    page.click(".score")
    final = Client(server, table.id).view()
    expect(page.locator(".scoreboard .button")).to_have_count(final["deal"])
    for team, column in (("NS", 2), ("EW", 1)):
        *rows, total = page.locator(f".scoreboard td.figure:nth-last-child({column})").all_inner_texts()
        assert sum(int(points or 0) for points in rows) == int(total) == final["totals"][team]
    assert page.locator(".scoreboard .fair").count() == final["deal"] - 1
    with page.expect_download() as download:
        button(page, "Download the record").click()
    assert read_record(download.value.path().read_bytes()).replay().totals == final["totals"]


def test_the_rest_is_dealt_in_sight_and_a_double_tap_makes_one_call(visit, server):
    table = Laid(server, "S:pass E:pass N:pass", FIVES, CLASSIC_BELOTE)
    page = visit(hurried=False).open(table["W"])
    passing, turned = (page.locator(each).bounding_box() for each in ("[data-action=pass]", ".pile"))
    page.mouse.click(*middle(passing))
    expect(page.locator(".take-pad")).to_have_count(0)
    assert page.locator(".pile").bounding_box() == turned
    table.do("S:pass E:pass N:pass")
    expect(page.locator("[data-seat=N] .bubble")).to_have_text("Pass again")
    page.wait_for_selector("[data-action=pass]:enabled:not(.settling)")
    assert not any(overlap(passing, key.bounding_box()) for key in page.locator("[data-action^=take]").all())
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)

    page.evaluate(WATCH_MOTION)
    page.locator("[data-action=takeC]").press("Enter")
    expect(page.locator("[data-card]")).to_have_count(8)
    assert [call["action"] for call in table["W"].view()["calls"]] == [*["pass"] * 7, "takeC"]
    late = ["AH", "QC", "JC", *"SSSEEENNN"]
    assert sorted(page.evaluate("moved")) == sorted([what, True] for what in late)


def test_a_turned_jack_leaves_no_pass_and_a_take_can_be_taken_back(visit, server):
    cards = {**FIVES, "S": FIVES["S"].replace("JH", "AH"), "stock": FIVES["stock"].replace("AH", "JH")}
    table = Laid(server, hands=cards, rules=Rules.preset("belote", jack_forced=True), names={"S": "Ana"})
    page = visit().open(table["S"])
    expect(page.locator(".take-pad")).to_contain_text("you must take")
    assert calls_offered(page) == ["takeH"]
    expect(page.locator("[data-action=takeH]")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("[data-card]")).to_have_count(8)
    button(page, "Take back my last action").click()
    expect(page.locator("[data-card]")).to_have_count(5)
    expect(page.locator("[data-turned=JH]")).to_be_visible()


def test_play_can_be_shown_going_clockwise(visit, server):
    page = visit().open(Laid(server, f"{FOUR_PASSES} S:takeS S:AS E:JS", FIVES, CLASSIC_BELOTE)["S"])
    expect(page.locator(".seat-right")).to_have_attribute("data-seat", "E")
    page.click(MENU)
    page.get_by_label("Play goes clockwise").check()
    expect(page.locator(".seat-left")).to_have_attribute("data-seat", "E")
    expect(page.locator(".cross .at-left")).to_have_attribute("aria-label", "\u2068Bruno\u2069: jack of spades")
