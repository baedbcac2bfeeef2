"""The rules page and the guided first deal."""

import re

import pytest
from playwright.sync_api import expect

from coinche.game.rules import OPTIONS, Rules
from tests.browser.visitor import CHOICE, button, choose, table_id
from tests.serving import Client

LONGEST = (
    "sa-ta,announcements:true,announce_beaten:false,belote_forfeit:true,shuffle:never,ranked_suits:true,coinche:open,"
    "capot_coinche:total,must_outscore:true,coinched_takes_all:true,unbid_capot:both,coinche_doubles:cards,"
    "no_trumps_carres:aces-tens,swept_announcements:lost,win_needs_trick:true,belote_doubled:true,belote_counts:false"
)
LONGEST_BELOTE = (
    "belote-annonces,no_trumps:true,all_trumps:true,jack_forced:true,announce_beaten:false,belote_forfeit:true,"
    "shuffle:never,no_trumps_carres:aces-tens,rounding:true,win_needs_trick:true,tie:last-deal"
)


def taught(visitor, rules):
    visitor.page.goto(f"{visitor.origin}/rules?of={rules}")
    visitor.page.wait_for_selector(".examples")
    return visitor.page.inner_text("article")


def test_the_page_teaches_no_option_that_is_off(visit):
    visitor = visit()
    optional = ("belote", "no trumps", "all trumps", "générale", "carré", "announcement")
    plain, full = taught(visitor, "contree").lower(), taught(visitor, LONGEST).lower()
    assert [word for word in optional if word in plain or word not in full] == []
    expect(visitor.page.locator("[data-order=AT] b")).to_have_text(["14", "9", "6", "5", "3", "1", "0", "0"])
    taught(visitor, "standard")
    expect(visitor.page.locator(".examples > div").nth(1).locator(".total").last).to_contain_text("240")


def test_the_reader_turns_from_one_game_to_the_other_and_back(visit):
    visitor = visit().keep("rules", {"current": {"name": "", "preset": "belote", "options": {"deals": 12}}})
    page = visitor.page
    assert "auction" in taught(visitor, "standard,target:1234")
    page.click("[data-game=belote]")
    page.wait_for_url("**of=belote,deals:12")
    expect(page.locator("article")).to_contain_text("The match lasts 12 deals")
    assert not re.search(r"auction|coinche|\bbid", page.inner_text("article"), re.IGNORECASE)
    expect(page.locator(".examples h3").nth(2)).to_have_text("A take, with 81 in tricks · Litige")
    expect(page.locator("[name=of] option")).to_have_count(3)
    page.click("[data-game=coinche]")
    expect(page.locator("article")).to_contain_text("reaches 1234")
    assert page.evaluate("JSON.parse(localStorage['coinche.rules']).current.preset") == "belote"


@pytest.mark.parametrize("locale", ["en", "fr", "fa"])
def test_the_longest_rules_print_on_two_sides_of_a4(visit, locale):
    visitor = visit(locale=locale)
    for rules in (LONGEST, LONGEST_BELOTE):
        taught(visitor, rules)
        assert len(re.findall(rb"/Type\s*/Page\b", visitor.page.pdf(prefer_css_page_size=True))) == 2, rules


def test_a_comparison_shows_only_differences_and_a_bad_link_says_why(visit):
    visitor = visit()
    visitor.foresee("status of 422")
    page = visitor.page
    taught(visitor, "standard,target:1000,generale_points:600")
    page.select_option("[name=vs]", "contree")
    page.wait_for_url("**vs=contree")
    page.reload()
    labels = [OPTIONS[name].label for name in ("coinche", "max_bid", "belote", "target")]
    expect(page.locator(".compared tbody th")).to_have_text(labels)
    page.goto(f"{visitor.origin}/rules?of=standard,max_bid:85")
    expect(page.locator("article")).to_contain_text("a multiple of 10")


def follow(page, until, bids=True):
    """Reads and plays until it has read one of these steps. It gives each step's text, and how many duties it saw."""
    texts, duties = {}, 0
    while not until & set(texts):
        page.wait_for_selector(f"{CHOICE}, [data-step]")
        if (step := page.query_selector("[data-step]")) is not None:
            name = step.get_attribute("data-step")
            assert name not in texts
            texts[name] = page.inner_text("dialog").lower()
            step.click()
        elif not bids and (passing := page.query_selector("[data-action=pass]")):
            passing.click()
            passing.wait_for_element_state("hidden")
        else:
            duties += page.locator(".banner").count()
            choose(page)
    return texts, duties


def first_to_say(word, texts):
    return next(step for step, text in texts.items() if re.search(word, text))


def match_offered(page, server, cards):
    """Takes up the offer of a match, and gives its rules."""
    lesson = table_id(page)
    page.click("[data-do=match]")
    page.wait_for_url(lambda url: lesson not in url)
    page.wait_for_selector(f"[data-card] >> nth={cards - 1}")
    match = Client(server, table_id(page)).view()
    assert match["page"]["format"] == "match"
    return match["rules"]


@pytest.mark.parametrize(("preset", "bids"), [("annonces", True), ("contree", False)])
def test_the_first_deal_explains_each_step_whatever_the_newcomer_does(visit, server, preset, bids):
    page = visit().keep("rules", {"current": {"name": "", "preset": preset, "options": {}}}).home("learn")
    page.click("[data-do=lesson]")
    texts, duties = follow(page, {"score", "passed"}, bids)
    steps = list(texts)
    assert steps[:7] == ["welcome", "tricks", "trumps", "aim", "cards", "auction", "hand"]
    assert [first_to_say(word, texts) for word in ("trick", "trump")] == ["tricks", "trumps"]
    assert ({"declare", "belote"} <= set(steps)) == bids
    assert steps[-1] == "passed" or ({"play", "trick", "last"} <= set(steps) and duties == 8)
    expect(page.locator(".result")).to_be_visible()
    assert match_offered(page, server, cards=8) == Rules.preset(preset).options()


def test_the_first_deal_of_belote_lets_a_newcomer_who_passed_go_back_and_take(visit, server):
    page = visit().home()
    page.click("[data-game=belote]")
    page.click("[data-open=learn]")
    page.click("[data-do=lesson]")
    before, _ = follow(page, {"second"}, bids=False)
    assert list(before) == ["welcome", "tricks", "trumps", "aim", "cards", "turned", "take", "hand", "second"]
    words = ("trick", "trump", r"\btak", "turned")
    assert [first_to_say(word, before) for word in words] == ["tricks", "trumps", "aim", "turned"]

    page.reload()
    button(page, "Take back my last action").click()
    page.click("[data-action=takeH]")
    after, duties = follow(page, {"score"})
    assert (list(after), duties) == (["rest S takeH", "play", "belote", "trick", "last", "score"], 8)
    assert not re.search(r"auction|coinche|\bbid", " ".join((before | after).values()))
    expect(page.locator(".result .margin")).to_contain_text("for the takers")
    expect(page.locator("[data-do=match]")).to_have_text("Play a match of Belote")
    assert match_offered(page, server, cards=5) == Rules.preset("belote").options()
