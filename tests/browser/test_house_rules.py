"""Choosing, naming, exporting and importing house rules on the home page."""

from playwright.sync_api import expect

from coinche import Rules
from coinche.records.rules_file import read_rules
from tests.browser.laying import Laid
from tests.browser.visitor import INVITE, PHONE, button, table_id
from tests.serving import Client


def import_file(page, name, content):
    page.set_input_files(".house-rules [type=file]", {"name": name, "mimeType": "text/plain", "buffer": content})


def test_rules_are_changed_named_kept_exported_and_played_elsewhere(visit, server):
    ours = Rules.preset("contree", target=1200)
    page = visit().home("rules")
    page.locator(".presets label", has_text="Contrée").click()
    page.fill("[data-option=target] input", "۱۲۰۰")
    expect(page.locator(".differences dd")).to_have_text("\u202d1200\u202c")
    page.get_by_label("Name these rules").fill("Chez Mamie")
    button(page, "Keep").click()
    page.reload()
    expect(page.locator(".terms")).to_contain_text("Chez Mamie")
    page.click(".terms")
    with page.expect_download() as download:
        button(page, "Export").click()
    exported = download.value.path().read_bytes()
    assert download.value.suggested_filename == "Chez Mamie.toml" and read_rules(exported) == ours

    other = visit().home("rules")
    import_file(other, "Chez Mamie.toml", exported.decode().replace("\n", "\r\n").encode("utf-16"))
    expect(other.locator(".terms")).to_contain_text("Chez Mamie")
    other.click("[data-do=done]")
    other.click(".play")
    other.wait_for_selector(".felt")
    assert Client(server, table_id(other)).view()["rules"] == ours.options()


def test_a_bad_file_or_number_names_its_cause_and_changes_nothing(visit):
    visitor = visit()
    visitor.foresee("status of 422")
    page = visitor.home("rules")
    import_file(page, "ours.toml", b"undertrmp = false")
    expect(page.locator(".error[role=alert]")).to_contain_text("undertrump")
    page.fill("[data-option=target] input", "lots")
    expect(page.locator("[data-option=target] .error")).to_contain_text("it stays 2000")
    expect(page.locator(".terms")).to_contain_text("Rules: Standard ·")


def shown(page):
    return page.locator("[data-option]:visible").evaluate_all("(all) => all.map((each) => each.dataset.option)")


def choose_game(page, game):
    """By the switch behind the form, which is then opened again."""
    page.keyboard.press("Escape")
    page.click(f"[data-game={game}]")
    page.click(".terms")


def test_each_game_has_its_own_form_and_is_remembered(visit, server):
    visitor = visit()
    page = visitor.home("rules")
    page.fill("[data-option=target] input", "1500")
    assert shown(page) == ["deals", "target", "scoring", "announcements", "coinche", "undertrump"]
    choose_game(page, "belote")
    expect(page.locator("[data-summary]")).to_contain_text("To 1000")
    page.get_by_label("After so many deals").check()
    expect(page.locator("[data-summary]")).to_have_text("Classic Belote, changed · House rules, 12 deals.")
    page.locator("summary", has_text="The deal").click()
    assert shown(page) == ["deals", "announcements", "litige", "rounding", "undertrump", "shuffle", "packets", "redeal"]
    expect(page.locator("[data-option=packets] label")).to_have_text(["3 then 2", "2 then 3"])

    page.get_by_role("searchbox").fill("FIVE round")
    expect(page.locator(".found")).to_contain_text("No effect under the rules chosen: “Rounding a five”")
    page.get_by_role("searchbox").fill("rounding")
    page.get_by_label("Do you round").check()
    expect(page.locator("[data-option=round_five]")).to_be_visible()

    page.reload()
    choose_game(page, "coinche")
    expect(page.locator("[data-option=target] input")).to_have_value("1500")
    page.keyboard.press("Escape")
    page.click("[data-game=belote]")
    page.click(INVITE)
    page.wait_for_selector(".lobby")
    assert Client(server, table_id(page)).view()["rules"] == Rules.preset("belote", deals=12, rounding=True).options()
    in_force = page.locator("[aria-labelledby=rules]")
    expect(in_force).to_contain_text("12 deals")
    assert [word for word in ("auction", "Points to win", "oinche") if word in in_force.text_content()] == []
    Laid(server, names={"S": "Odile"}, rules=Rules.preset("contree"), started=False, listed=True)
    expect(visitor.home("tables").locator(".my-matches")).to_contain_text("Classic Belote, changed")
    expect(visitor.home("public").locator("dialog li", has_text="Odile")).to_contain_text("Coinche · Contrée")


def test_the_sample_deal_stays_in_sight_and_follows_the_latest_rules(visit):
    visitor = visit()
    visitor.foresee("net::ERR_")
    page, late = visitor.home("rules"), []
    scores = page.locator(".sample-score")
    expect(scores).to_have_text(["410", "100"])
    page.route("**/rules/sample", lambda route: late.append(route), times=1)
    with page.expect_request("**/rules/sample"):
        page.get_by_label("Bid only").check()
    page.get_by_label("Points only").check()
    expect(scores).to_have_text(["300", "100"])
    with page.expect_event("requestfinished"):
        late[0].continue_()
    page.locator("summary", has_text="Scoring").click()
    assert scores.all_text_contents() == ["300", "100"]

    page.route("**/rules/sample", lambda route: route.abort(), times=1)
    page.get_by_label("Times 3").check()
    expect(scores).to_have_count(0)
    expect(scores).to_have_text(["230", "100"])
    box = page.locator(".sample-deal").bounding_box()
    assert 0 <= box["y"] - page.locator("dialog > .scroller").bounding_box()["y"] < 5 and box["height"] < PHONE[1] / 8
