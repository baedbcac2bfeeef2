"""Keeping score with real cards."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, INSECURE_HOST, button
from tests.scoring import Scorer, penalty, took

SAVE = "[data-do=save]"


def begin(page, takers, height, points, *picks):
    page.click(f"[data-takers={takers}]")
    page.click(f"[data-pick='{height}']")
    page.keyboard.insert_text(points)
    for pick in picks:
        page.click(f"[data-pick={pick}]")


def expect_totals(page, ns, ew):
    expect(page.locator(".standing strong")).to_have_text([str(ns), str(ew)])


def opened(visitor, scorer):
    visitor.page.goto(visitor.origin + scorer.link)
    return visitor.page


def test_a_match_is_scored_followed_and_corrected_over_plain_http(visit):
    ana, follower = visit(host=INSECURE_HOST), visit(host=INSECURE_HOST).page
    ana.foresee("status of 422")
    page = ana.keep("rules", {"current": {"name": "", "preset": "standard", "options": {"target": 600}}}).home()
    page.click("text=Keep score")
    page.fill("[name=NS]", "Aces")
    page.fill("[name=E]", "Eve")
    button(page, "Start the sheet").click()
    begin(page, "NS", 100, "170", "coinche", "belote-NS-20")
    expect(page.locator(".saving .error")).to_contain_text("from 0 to 162")
    expect(page.locator(SAVE)).to_be_disabled()
    expect(page.locator("[data-pick^=belote-EW], [data-pick=NT], [name^=announcements]")).to_have_count(0)
    page.fill("[name=points-EW]", "۷۰")
    expect(page.locator("dialog .verdict")).to_have_text("The takers needed 100 and counted 112.")
    page.click(SAVE)
    expect_totals(page, 310, 70)
    expect(page.locator(".next-deal h2")).to_contain_text("Eve")
    expect(page.locator("[data-team=NS]")).to_contain_text("Needs 290")
    button(page, "Share the sheet").click()
    expect(page.locator(".qr path")).not_to_have_attribute("d", "")
    follower.goto(page.locator("dialog input[type=text]").input_value())
    page.keyboard.press("Escape")
    page.click("[data-do=pass]")
    begin(page, "NS", 80, "162")
    expect(page.locator(SAVE)).to_be_disabled()
    page.click("[data-pick=yes]")
    page.click(SAVE)
    expect_totals(follower, 640, 70)
    expect(follower.locator(".winner")).to_contain_text("Aces")
    button(page, "Deal 3").click()
    page.click("[data-pick=no]")
    page.click(SAVE)
    expect_totals(follower, 550, 70)
    expect(follower.locator("[data-takers], .winner")).to_have_count(0)
    button(page, "Deal 1").click()
    button(page, "Remove this deal").click()
    page.click("dialog .danger")
    expect_totals(page, 240, 0)
    expect(ana.home("sheets").locator(".my-matches")).to_contain_text("240")
    button(page, "Remove from the list").click()
    page.click(".my-matches .danger")
    expect(page.locator("dialog, [data-open=sheets]")).to_have_count(0)


def test_a_concours_of_twelve_deals_of_belote_with_a_litige_and_a_penalty(visit, server):
    scorer, visitor = Scorer.open(server, rules={"preset": "belote", "deals": 12, "redeal": "same"}), visit()
    visitor.foresee_outage()
    page = opened(visitor, scorer)
    heading, rows = page.locator(".next-deal h2"), page.locator(".ledger tbody tr")

    def take(takers, points, *picks):
        page.click(f"[data-takers={takers}]")
        page.keyboard.insert_text(points)
        for pick in picks:
            page.click(f"[data-pick={pick}]")
        page.click(SAVE)

    take("NS", "71", "H", "belote-NS-20")
    expect(page.locator(".held-now")).to_contain_text("71")
    page.click("[data-do=pass]")
    expect(rows).to_have_count(2)
    expect(heading).to_have_text("Deal 2 of 12: \u2068East\u2069 deals")
    expect(page.locator("main")).not_to_contain_text(re.compile("Needs|1000"))
    visitor.context.set_offline(True)
    page.click("[data-do=penalty]")
    page.click("[data-pick=EW]")
    page.fill("[name=points]", "5001")
    expect(page.locator(".saving .error")).to_contain_text("from 0 to 5000")
    page.fill("[name=points]", "162")
    page.fill("[name=reason]", "<i>Renonce</i>")
    page.click(SAVE)
    expect(heading).to_contain_text("Deal 3 of 12: \u2068North")
    visitor.context.set_offline(False)
    page.reload()
    expect(rows.nth(2)).to_contain_text("<i>Renonce</i>")
    expect(rows.nth(2).locator(".figure").first.locator("> *")).to_have_text(["162", "+71", "253"])
    button(page, "Deal 2").last.click()
    page.fill("[name=points]", "90")
    page.click(SAVE)
    take("EW", "", "capot-EW")
    expect_totals(page, 181, 343)
    for entry in (*[took(team, "take", 100) for team in ("NS", "EW")] * 4, penalty("NS", 0, as_deal=False)):
        scorer.add(entry)
    page.click("[data-do=names]")
    page.click("[data-do=direction]")
    page.click(SAVE)
    expect(rows).to_have_count(13)
    expect(heading).to_contain_text("Deal 12 of 12: \u2068East")
    take("EW", "60")
    expect_totals(page, 991, 991)
    expect(heading).to_contain_text("Level after 12 deals")
    take("NS", "82")
    expect(page.locator(".winner")).to_contain_text("N–S")


def test_the_home_page_sends_what_a_sheet_left_unsent_though_its_list_is_closed(visit, server):
    scorer, visitor = Scorer.open(server), visit()
    visitor.foresee_outage()
    page = opened(visitor, scorer)
    begin(page, "NS", 90, "105")
    page.wait_for_selector("dialog .working")
    page.route("**/page/sheets/**", lambda route: route.abort())
    page.click(SAVE)
    visitor.home()
    with page.expect_response("**/page/sheets/**") as sent:
        page.unroute_all(behavior="ignoreErrors")
    assert sent.value.json()["totals"] == {"NS": 200, "EW": 60}


def test_the_home_page_catches_up_when_the_back_button_brings_it_out_of_memory(visit, server):
    scorer, visitor = Scorer.open(server), visit()
    opened(visitor, scorer).wait_for_selector("[data-takers]")
    page = visitor.home("sheets")
    page.wait_for_selector(".my-matches strong")
    scorer.add(took("NS", "90", 105))
    # Playwright's Chromium keeps no page in memory, so the event is made by hand.
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(page.locator(".my-matches strong")).to_contain_text("N–S\u2069 200")


def test_a_high_coinched_bid_with_three_belotes_takes_six_taps(visit, server):
    scorer = Scorer.open(server, rules={"preset": "sa-ta"})
    page = opened(visit(), scorer)
    begin(page, "NS", 200, "150", "AT", "coinche", "belote-NS-60")
    page.click(SAVE)
    expect(page.locator(".ledger .made")).to_be_visible()
    entry = scorer.sheet()["lines"][0]["entry"]
    assert (entry["bid"], entry["coinched"], entry["belotes"]) == ("200AT", True, {"NS": 60})


def test_someone_who_enters_a_deal_second_sees_both_entries(visit, server):
    scorer, visitor = Scorer.open(server), visit()
    visitor.foresee("status of 409")
    page = opened(visitor, scorer)
    begin(page, "NS", 90, "115")
    assert scorer.token not in page.url
    scorer.add(took("NS", "90", 105))
    expect_totals(page, 200, 60)
    page.click(SAVE)
    expect(page.locator(".refused p")).to_contain_text(["already entered deal 1", "105", "115"])
    page.click("[data-do=replace]")
    expect_totals(page, 210, 50)
    assert len(scorer.sheet()["lines"]) == 1


def test_entries_made_without_a_connection_arrive_once(visit, server):
    scorer, visitor = Scorer.open(server), visit()
    visitor.foresee_outage()
    page = opened(visitor, scorer)
    page.wait_for_selector("[data-takers]")
    visitor.context.set_offline(True)
    begin(page, "EW", 90, "105")
    page.click(SAVE)
    page.click("[data-do=pass]")
    expect(page.locator(".unsent")).to_have_count(2)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/lines", lose_the_answer)
    visitor.context.set_offline(False)
    page.reload()
    expect_totals(page, 60, 200)
    expect(page.locator(".unsent")).to_have_count(1)
    page.unroute_all(behavior="ignoreErrors")
    expect(page.locator(".unsent")).to_have_count(0)
    assert [line["entry"]["takers"] for line in scorer.sheet()["lines"]] == ["EW", None]


def test_offline_a_correction_is_reopened_as_it_waits_and_a_typo_keeps_its_place(visit, server):
    scorer, visitor = Scorer.open(server, rules={"preset": "federation"}), visit()
    scorer.add(took("NS", "100", 110))
    visitor.foresee_outage()
    visitor.foresee("status of 422")
    page = opened(visitor, scorer)
    page.wait_for_selector("[data-takers]")
    visitor.context.set_offline(True)
    button(page, "Deal 1").click()
    page.fill("[name=points-NS]", "70")
    page.click(SAVE)
    button(page, "Deal 1").click()
    expect(page.locator("[name=points-NS]")).to_have_value("70")
    page.click("[data-pick=coinche]")
    page.click(SAVE)
    for takers, points in (("NS", "190"), ("EW", "100")):
        begin(page, takers, 80, points)
        page.click(SAVE)
    expect(page.locator(".ledger .unsent")).to_contain_text(["70 card", "190 card", "100 card"])
    with page.expect_download() as export:
        page.click("[data-do=csv]")
    assert export.value.path().read_text("utf-8").count("Not sent yet") == 3
    expect(page.locator(".toast")).to_contain_text("not sent yet")
    visitor.context.set_offline(False)
    expect_totals(page, 0, 520)
    page.click("[data-do=mend]")
    expect(page.locator("dialog h2")).to_have_text("Deal 2")
    page.fill("[name=points-NS]", "90")
    page.click(SAVE)
    expect(page.locator(".unsent")).to_have_count(0)
    assert [line["entry"]["points"] for line in scorer.sheet()["lines"]] == [{"NS": 70}, {"NS": 90}, {"EW": 100}]


def test_a_rematch_takes_along_the_followers_and_the_other_writer(visit, server):
    scorer = Scorer.open(server, rules={"target": 500})
    scorer.add({"takers": "EW", "bid": "capot", "swept": "EW"})
    ana, bea, follower = opened(visit(), scorer), opened(visit(), scorer), visit()
    follower.page.goto(f"{follower.origin}/sheet/{scorer.id}")
    for page in (bea, follower.page):
        page.wait_for_selector(".winner")
    ana.click("[data-do=rematch]")
    begin(bea, "NS", 90, "105")
    bea.click(SAVE)
    for page in (ana, follower.page):
        expect_totals(page, 200, 60)
    expect(follower.page.locator("[data-takers]")).to_have_count(0)
    follower.page.click("[data-do=previous]")
    expect_totals(follower.page, 0, 500)
    expect(follower.page.locator("[data-do=next-match]")).to_have_attribute(
        "href", f"/sheet/{scorer.sheet()['rematch']}"
    )


def test_rules_are_chosen_before_the_start_and_changed_after_it(visit):
    visitor = visit(size=(360, 560))
    page = visitor.page
    page.goto(f"{visitor.origin}/sheet")
    page.fill("[name=NS]", "Aces")
    assert page.locator("[data-do=rules]").bounding_box()["y"] < button(page, "Start the sheet").bounding_box()["y"]
    page.click("[data-do=rules]")
    page.get_by_label("No trumps, all trumps", exact=True).check()
    page.click("[data-do=done]")
    button(page, "Start the sheet").click()
    begin(page, "NS", 90, "105", "NT")
    page.click(SAVE)
    begin(page, "NS", 100, "70", "coinche")
    page.click(SAVE)
    expect(page.locator(".ledger .figure b")).to_have_count(4)
    page.click("[data-do=rules]")
    page.get_by_label("Federation", exact=True).check()
    expect(page.locator(".left-out")).to_contain_text("Deal 1: No trumps is not played")
    expect(page.locator(".saving b")).to_have_text(["0", "520"])
    page.click(SAVE)
    expect_totals(page, 0, 520)
    expect(page.locator(".ledger tbody tr").first).to_contain_text("Outside these rules")
    button(page, "Deal 1").click()
    page.click(SAVE)
    expect(page.locator(".ledger .figure b")).to_have_count(4)
    expect(page.locator("[data-team=NS]")).to_contain_text("Aces")
    assert page.evaluate("JSON.parse(localStorage['coinche.rules']).current.preset") == "sa-ta"


# Safari's keyboard leaves the page its size, and shrinks and moves only the visual viewport.
RAISE_KEYBOARD = """([offsetTop, height]) => {
  Object.defineProperties(visualViewport, {
    offsetTop: { value: offsetTop, configurable: true },
    height: { value: height, configurable: true },
  });
  visualViewport.dispatchEvent(new Event("resize"));
}"""


def test_save_stays_above_the_keyboard_and_a_closed_form_can_be_resumed(visit, server):
    page = opened(visit(size=(360, 560)), Scorer.open(server))

    def expect_in_sight(field, top, height):
        page.focus(field)
        page.evaluate(RAISE_KEYBOARD, [top, height])
        for box in (page.locator(field).bounding_box(), page.locator(SAVE).bounding_box()):
            assert top <= box["y"] <= top + height - box["height"], (field, box)

    page.click("[data-do=names]")
    page.fill("[name=EW]", "Kings")
    expect_in_sight("[name=EW]", 0, 270)
    page.click(SAVE)
    begin(page, "NS", 90, "105")
    expect_in_sight("[name=points-NS]", 120, 270)
    page.set_viewport_size({"width": 640, "height": 280})
    expect_in_sight("[name=points-NS]", 0, 120)
    page.keyboard.press("Escape")
    page.reload()
    page.click("[data-do=resume]")
    page.click(SAVE)
    expect_totals(page, 200, 60)
    expect(page.locator("[data-team=EW]")).to_contain_text("Kings")
    expect(page.locator(".unsaved")).to_have_count(0)


def test_back_closes_a_form_keeps_what_was_typed_and_never_shows_the_writers_link(visit, server):
    scorer, visitor = Scorer.open(server), visit()
    page, dialog, address = visitor.home(), visitor.page.locator("dialog"), f"{visitor.origin}/sheet/{scorer.id}"
    opened(visitor, scorer)
    begin(page, "NS", 90, "105")
    page.go_back()
    expect(dialog).to_have_count(0)
    page.click("[data-do=resume]")
    expect(page.locator("[name=points-NS]")).to_have_value("105")
    # The writer's link is taken out of the address while the form is open.
    page.evaluate("(link) => history.replaceState(history.state, '', link)", scorer.link)
    expect(page).to_have_url(address)
    page.go_back()
    expect(dialog).to_have_count(0)
    assert page.url == address
    page.click("[data-do=resume]")
    page.click(SAVE)
    expect_totals(page, 200, 60)
    page.evaluate("history.back()")
    expect(page).to_have_url(f"{visitor.origin}/")


def test_the_export_keeps_names_as_text(visit, server):
    names = {"S": "007", "E": "mars 2020", "N": 'Zoé; "la reine"', "W": "VRAI", "NS": "=1+1", "EW": "@مریم"}
    scorer = Scorer.open(server, names=names)
    for entry in (took("NS", "90", 105), took("EW", "100", 60, coinched=True), {}, {}):
        scorer.add(entry)
    page = opened(visit(size=DESKTOP, locale="fr"), scorer)
    expect(page.locator(".ledger thead .figure").first).to_have_css("width", "96px")
    with page.expect_download() as export:
        page.click("[data-do=csv]")
    text = export.value.path().read_bytes().decode()
    assert text.startswith("\ufeff") and text.count("\r\n") == text.count("\n") == 5
    _, *rows = csv.reader(text[1:].splitlines(), delimiter=";")
    assert [row[1] for row in rows] == ["\u200e007", "\u200emars 2020", 'Zoé; "la reine"', "\u200eVRAI"]
    assert rows[0][2:4] + rows[0][6:8] == ["\u200e=1+1", "90", "105", "57"]
    assert rows[1][2] == "\u200e@مریم" and rows[1][-4:] == ["360", "0", "560", "60"]
