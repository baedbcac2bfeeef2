"""The review, trying again, shared deals, hints, take-back and advice, as a player uses them."""

import json
import re

from playwright.sync_api import expect

from tests.browser.laying import CLASSIC_BELOTE, FIVES, HANDS, LITIGE, SOUTH_TAKES, Laid
from tests.browser.scenes import REVIEWED
from tests.browser.visitor import COACH_MS, DESKTOP, button, choose, hand, play_until, tap
from tests.records.samples import proven


def at_step(page, step):
    expect(page.locator(".deal-review")).to_have_attribute("data-step", str(step))


def test_from_a_table_through_the_review_to_another_try(server, visit):
    page = visit(size=DESKTOP).open(Laid(server, REVIEWED, names={"S": "Ana"})["S"])
    page.click(".review-link")
    page.wait_for_selector("[data-judged=true]", timeout=COACH_MS)
    expect(page.locator(".story p")).to_have_text(
        [re.compile(start) for start in ("^You took at 80 hearts", "^With all hands open", r"^You made \d")]
    )
    expect(page.locator(".remark")).to_contain_text(re.compile(r"Your worst moment.*Better.*\d+ points on average"))
    page.click("[data-go=first]")
    expect(page.locator("[data-held]")).to_have_count(32)
    page.locator(".moves button").nth(2).click()
    page.locator(".spoken button").first.click()
    expect(page.locator(".remark [data-meaning=opening]")).to_be_visible()
    page.locator(".moves button:has(.remarked)").first.click()
    expect(page.locator(".remark")).to_contain_text(re.compile("Nina.*raise to 90 hearts"))
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    at_step(page, 5)
    page.click("[data-go=hands]")
    expect(page.locator("[data-held]")).to_have_count(7)
    page.click("[data-go=hands]")
    page.click("[data-seat=W] .plate")
    seen = set()
    while (step := page.get_attribute(".deal-review", "data-step")) not in seen:
        seen.add(step)
        page.keyboard.press("m")
        expect(page.locator(".remark h2")).to_have_text(re.compile("^You.*(Mistake|Inaccuracy)$"))
    expect(page.locator("[data-go=fault]")).to_have_text("Your next mistake")
    expect(page.locator(".held .better")).to_have_count(1)
    assert "±" not in page.inner_text(".remark")
    page.click(".fold summary")
    assert "±" in page.inner_text(".remark")
    page.keyboard.press("End")
    expect(page.locator(".remark")).to_have_attribute("data-verdict", "forced")
    page.locator(".prospects input").fill("25")
    at_step(page, 29)
    page.click("[data-open=retry]")
    page.click("dialog .primary")
    page.wait_for_selector(".felt")
    assert len(hand(page)) == 2
    play_until(page, ".comparison")
    expect(page.locator(".comparison tr").last).to_have_text(re.compile("The first time.*24030"))
    expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "given")
    page.get_by_text("Back to the review").click()
    at_step(page, 29)


def test_what_a_bot_did_in_my_seat_is_not_mine(server, visit):
    table = Laid(server, "*S:80H E:pass N:pass W:pass *...")
    page = visit(size=DESKTOP).open(table["S"])
    page.goto(f"{server.url}/review/{table.id}-1#1")
    page.wait_for_selector("[data-judged=true]", timeout=COACH_MS)
    expect(page.locator(".story p").first).to_contain_text("A bot took at 80 hearts")
    expect(page.locator(".story p").last).to_have_text("A bot played this deal in your seat.")
    expect(page.locator(".remark")).to_have_count(0)
    expect(page.locator(".tally tbody td:first-of-type")).to_have_text(["0"] * 3)
    page.click("[data-go=first]")
    expect(page.locator("[data-go=fault]")).to_have_text("No mistake")
    expect(page.locator(".moves .who", has_text="You")).to_have_count(0)
    page.locator(".moves button:has(.us):has(.mistake)", has_text="Bot").first.click()
    expect(page.locator(".remark")).to_contain_text(re.compile("^Bot.*A bot did this in your seat"))
    page.get_by_role("combobox").select_option("0")
    expect(page.locator("[data-player=S]")).to_contain_text(re.compile("is not counted.*Nothing to fault"))
    expect(page.locator(".ways a").last).to_contain_text(re.compile("by .?a bot"))


def test_the_better_line_is_stepped_through_and_left(server, visit):
    table, visitor = Laid(server, REVIEWED), visit()
    (page := visitor.page).goto(f"{visitor.origin}/review/{table.id}-1?seat=S#1")
    page.click("[data-go=moment]", timeout=COACH_MS)
    better = page.locator(".on-step .held .better").get_attribute("aria-label")
    real, step = page.url, page.get_attribute(".deal-review", "data-step")
    for leave in (page.go_back, button(page, "Back to the real deal").click):
        page.click("[data-go=line]")
        expect(page.locator(".stamp")).to_have_text("Not what happened")
        expect(page.locator(".cross").get_by_role("img", name=better)).to_be_visible()
        page.keyboard.press("ArrowRight")
        expect(page).to_have_url(f"{real}/2")
        leave()
        expect(page.locator(".stamp")).to_have_count(0)
        expect(page).to_have_url(real)
    page.go_forward()
    page.reload()
    page.wait_for_selector(".stamp")
    expect(page.locator(".moves [aria-current=step]")).to_have_text(
        page.locator(".moves button:enabled").nth(1).text_content()
    )
    page.keyboard.press("End")
    expect(page.locator("[data-held]")).to_have_count(0)
    assert f"with {page.inner_text('.board-points .us b')} points in tricks" in page.inner_text(".remark")
    page.keyboard.press("Escape")
    expect(page.locator(".stamp")).to_have_count(0)
    at_step(page, step)


def test_verdicts_show_as_they_come_and_move_nothing(server, visit):
    def only_so_far(route):
        """The server's real answer, as it stood when only the seats in `judged` were done."""
        progress = route.fetch().json()
        if progress["answer"] and judged != "all":
            steps = [step if step["seat"] in judged else None for step in progress["answer"]["steps"]]
            progress = {"state": "working", "fraction": 0.3, "answer": None, "steps": steps}
        route.fulfill(json=progress if progress["answer"] or judged else {**progress, "steps": []})

    table, visitor, judged = Laid(server, REVIEWED), visit(), ""
    (page := visitor.open(table["E"])).route("**/verdicts?first=S", only_so_far)
    # The link was sent by South, and East is reading it.
    page.goto(f"{visitor.origin}/review/{table.id}-1?seat=S#1")
    expect(page.locator(".story")).to_contain_text(re.compile("Us 30.*Ana.* took at 80 hearts"))
    expect(page.locator(".remark")).to_have_count(0)
    judged = "S"
    expect(page.locator(".remark h2")).to_contain_text(re.compile("Ana.*worst moment"), timeout=COACH_MS)
    expect(page.locator(".story .waiting")).to_be_visible()
    before = page.locator(".remark").bounding_box(), page.inner_text(".remark")
    judged = "all"
    page.wait_for_selector("[data-judged=true]", timeout=COACH_MS)
    assert (page.locator(".remark").bounding_box(), page.inner_text(".remark")) == before


def test_an_upload_its_summary_and_a_deal_for_a_friend(server, visit):
    table, visitor = Laid(server, REVIEWED), visit()
    visitor.foresee("422")
    visitor.open(table["S"])
    page = visitor.home("tables")
    expect(page.get_by_role("link", name="Review")).to_have_attribute("href", f"/review/{table.id}-1?seat=S#summary")
    visitor.home("learn")
    record = table.spectator.request("GET", "/record").text
    page.set_input_files("[name=record]", {"name": "a.json", "mimeType": "", "buffer": record[:-9].encode()})
    expect(page.locator(".learn .error")).to_contain_text("Not JSON at line 1")
    page.set_input_files("[name=record]", {"name": "a.json", "mimeType": "", "buffer": record.encode("utf-16")})
    moment = page.locator("[data-player=E] a").first
    moment.wait_for(timeout=COACH_MS)
    cost = re.fullmatch(r"−(\d+) pts", moment.locator(".amount").inner_text())[1]
    moment.click()
    expect(page.locator(".remark")).to_contain_text(re.compile(f"Bruno.*about {cost} points"))
    page.click("[data-go=story]")
    expect(page.locator(".story p")).to_have_count(2)
    page.get_by_label("Dara").first.check()
    expect(page).to_have_url(re.compile(r"\?seat=W#1$"))
    page.reload()
    expect(page.locator(".story p").last).to_contain_text(re.compile("Dara.* made"))
    page.click("[data-seat=N] .plate")
    page.click("[data-open=share]")
    button(page, "Make a link").click()
    friend = visit().page
    friend.goto(page.locator("dialog input[type=text]").input_value())
    button(friend, "Play").click()
    friend.wait_for_selector(".felt")
    assert set(hand(friend)) == set(HANDS["N"].split())


def test_a_bad_record_is_explained_in_the_readers_language(visit):
    visitor = visit(locale="fr")
    visitor.foresee("422")
    page = visitor.home("learn")
    for deal, words in (
        ({"actions": f"{SOUTH_TAKES} S:JH E:AC"}, "Donne 1, coup 6 (E:AC) : Vous devez fournir à cœur"),
        ({"hands": HANDS | {"W": "JH"}}, "Donne 1, champ « hands », Ouest : Il faut 8 cartes, et non 1"),
        ({"hands": HANDS | {"W": HANDS["S"]}}, "Donne 1 : Ouest reçoit une carte déjà distribuée : valet de cœur"),
    ):
        record = json.dumps({"format": 1, "deals": [{"dealer": "W", "hands": HANDS, **deal}]})
        page.set_input_files("[name=record]", {"name": "a.json", "mimeType": "", "buffer": record.encode()})
        expect(page.locator(".learn .error")).to_contain_text(words[-14:])
        assert " ".join(re.sub("[\u2068\u2069]", "", page.inner_text(".learn .error")).split()).endswith(words)


def test_a_hint_is_taken_and_the_others_are_told(server, visit):
    table = Laid(server, SOUTH_TAKES, hints=True)
    east, south = visit().open(table["E"]), visit().open(table["S"])
    button(south, "Hint").click()
    south.wait_for_selector(".suggestions", timeout=COACH_MS)
    expect(east.locator(".toast")).to_contain_text("asked for a hint")
    assert "±" not in south.inner_text("dialog")
    south.click(".suggestions .primary")
    expect(south.locator("[data-card]")).to_have_count(7)
    expect(button(south, "Take back my last action")).to_have_count(0)


def test_a_deal_with_a_take_back_is_still_fair(visit):
    page = visit().start_match()
    play_until(page, ".felt:has(.last-trick) .playable[aria-disabled=false]")
    before = hand(page)
    tap(page, page.locator(".playable").last.get_attribute("data-card"))
    expect(page.locator("[data-card]")).to_have_count(len(before) - 1)
    page.wait_for_selector(".playable[aria-disabled=false]")
    button(page, "Take back my last action").click()
    expect(page.locator("[data-card]")).to_have_count(len(before))
    assert hand(page) == before
    choose(page)
    play_until(page, "[data-verdict]")
    expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", "fair")


def test_advice_on_a_hand_typed_and_tapped(visit):
    visitor = visit(locale="fr")
    visitor.foresee("422")
    page = visitor.home("learn")
    page.click("a[href='/advice']")
    page.wait_for_selector(".picker")
    assert page.evaluate("new Promise((done) => requestIdleCallback(() => done(scrollY)))") == 0
    for typed, cause in (("VC 9C V♥", "deux fois.*valet de cœur"), ("V♥ 9♥ A♥ R♥ D♥ A♠ dix de pique", "en a 7")):
        page.fill("[name=hand]", typed)
        page.click("[type=submit]")
        expect(page.get_by_role("alert")).to_contain_text(re.compile(cause))
    expect(page.locator(".picker [aria-pressed=true]")).to_have_count(7)
    page.click("[data-pick='7C']")
    page.fill("[name=auction]", "80 pique")
    page.click("[type=submit]")
    expect(page.locator(".offers .best th [role=img]").first).to_have_attribute(
        "aria-label", re.compile("cœur"), timeout=COACH_MS
    )
    expect(page.locator(".answer .verdict")).to_contain_text("80 pique")


def test_a_litige_is_reviewed_from_five_cards_and_tried_again(server, visit):
    table, visitor = Laid(server, LITIGE, hands=FIVES, rules=CLASSIC_BELOTE), visit()
    (page := visitor.page).goto(f"{visitor.origin}/review/{table.id}-1#summary")
    deal = page.locator(".ways a:has(.held-note)")
    expect(deal).to_contain_text(re.compile("Litige.*91 held"))
    deal.click()
    page.wait_for_selector("[data-judged=true]", timeout=COACH_MS)
    expect(page.locator(".story")).to_contain_text(re.compile("91 held.*took in spades.*a litige, with 91 points each"))
    page.click("[data-go=first]")
    expect(page.locator("[data-held]")).to_have_count(20)
    expect(page.locator(".board [data-turned=AH]")).to_be_visible()
    page.locator(".moves button").nth(4).click()
    expect(page.locator("[data-held]")).to_have_count(32)
    expect(page.locator(".board [data-turned]")).to_have_count(0)
    expect(page.locator(".remark .holding .chip")).to_have_count(6)
    page.keyboard.press("End")
    expect(page.locator(".prospects strong")).to_contain_text("litige")
    page.locator(".moves button").first.click()
    expect(page.locator(".remark")).to_contain_text(re.compile("Mistake.*the jack and the nine of hearts"))
    page.click("[data-open=retry]")
    page.click("dialog .primary")
    page.wait_for_selector(".felt")
    assert set(hand(page)) == set(FIVES["S"].split())


def test_should_i_take_opens_on_the_last_game(visit):
    visitor = visit(locale="fr").keep("rules", {"current": {"name": "", "preset": "belote", "options": {}}})
    visitor.foresee("422")
    page = visitor.home("learn")
    page.get_by_role("link", name="Dois-je prendre").click()
    for card in ("JS", "9S", "AS", "AH", "7C"):
        page.click(f"[data-pick='{card}']")
    page.click("[type=submit]")
    expect(page.get_by_role("alert")).to_contain_text("Il manque la retourne")
    page.fill("[name=turned]", "huit de carreau")
    expect(page.locator(".picker .face-up")).to_have_attribute("data-pick", "8D")
    page.click("[data-pick='7H']")
    page.get_by_label("Donneur").check()
    page.get_by_label("Second tour").check()
    page.click("[type=submit]")
    expect(page.locator(".offers .best")).to_contain_text(re.compile(r"9\d.%\+\d+ pts$"), timeout=COACH_MS)
    page.click(".fold summary")
    expect(page.locator(".fold li").first).to_contain_text(re.compile(r"± \d+ pt"), use_inner_text=True)
    expect(page.locator(".offers .best [role=img]").first).to_have_attribute("aria-label", re.compile("pique"))
    expect(page.locator(".understood [data-turned='7H']")).to_be_visible()
    expect(page.locator(".heard-calls li")).to_have_count(8)
    page.get_by_label("Coinche").check()
    expect(page.locator("h1")).to_contain_text("annoncer")
    expect(page.locator("[name=turned], .offers, .picker [aria-pressed=true]")).to_have_count(0)
    page.get_by_label("Belote").check()
    expect(page.locator(".picker [aria-pressed=true]")).to_have_count(6)


def test_a_french_c_is_asked_about_and_the_question_is_shown_as_read(visit):
    visitor = visit(locale="fr")
    visitor.foresee("422")
    (page := visitor.page).goto(f"{visitor.origin}/advice")
    page.fill("[name=hand]", "AC 10C 9C 8C 7C, As 7 de")
    page.click("[data-pick='8D']")
    expect(page.locator("[name=hand]")).to_have_value("8♦, AC 10C 9C 8C 7C, As 7 de")
    page.fill("[name=hand]", "8♦, AC 10C 9C 8C 7C, As 7 de pique")
    page.fill("[name=auction]", "Nord 82 pique, je passe")
    page.click("[type=submit]")
    expect(page.get_by_role("alert")).to_contain_text("cœur, ou trèfle")
    expect(page.locator(".understood")).to_have_count(0)
    for meaning, suit in (("clubs", "trèfle"), ("hearts", "cœur")):
        page.click(f"[data-meaning={meaning}]")
        read = page.locator(".understood").get_by_role("img", name=f"de {suit}")
        expect(read).to_have_count(5, timeout=COACH_MS)
    expect(page.locator(".heard-calls li")).to_have_text([re.compile("Nord.*80"), "Ouest Passe", "À vous (Sud)"])
    expect(page.locator(".answer [role=status]")).to_be_in_viewport(ratio=1)
    expect(page.locator("[data-pick='AH']")).to_have_attribute("aria-pressed", "true")


def test_an_uploads_near_miss_and_false_proof_are_warned_of(visit):
    def upload(record):
        page.set_input_files("[name=record]", {"name": "a.json", "mimeType": "", "buffer": json.dumps(record).encode()})

    visitor = visit()
    visitor.foresee("422")
    page, misspelt, forged = visitor.home("learn"), proven().to_json(), proven(deals=2).to_json()
    warnings = page.locator(".record-warnings p")
    misspelt["deals"][1]["action"] = misspelt["deals"][1].pop("actions")
    upload(misspelt)
    expect(page.locator(".learn .error")).to_contain_text(re.compile("Deal 2.*It stops at"))
    expect(warnings).to_have_text(re.compile("Deal 2.*action.*Did you mean.*actions"))
    forged["deals"][0]["proof"]["secret"], forged["deals"][1]["actions"] = "ab" * 32, ""
    upload(forged)
    false_proof = re.compile("Deal 1.*Its proof is false")
    expect(warnings).to_have_text([false_proof, re.compile("Deal 2.*unfinished")])
    page.get_by_role("combobox").select_option("1")
    expect(warnings).to_have_text([false_proof])
