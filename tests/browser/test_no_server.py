"""What a player sees of a site that has no server, and of a served one while the network is away."""

from playwright.sync_api import expect

from tests.browser.pressing import press_everything
from tests.browser.test_looks import misfits, serious_findings
from tests.browser.test_sheet import SAVE, begin, expect_totals
from tests.browser.visitor import CHOICE, INSECURE_HOST, LANDSCAPE, MENU, PHONE, button, choose, play_until, table_id
from tests.concours.hall import open_concours
from tests.scoring import Scorer
from tests.serving import wait_until
from tests.static_host import StaticHost, edition

# Packing the engine and starting Python for the first time are slow on a busy machine.
ENGINE_MS = 180_000
ONE_DEAL = {"current": {"name": "", "preset": "standard", "options": {"deals": 1}}}
SETTINGS = ".home-tools button"
# The server carries out the first of each of these requests, and the page never hears of it.
LOSE_FIRST_ANSWERS = """{ const send = fetch; fetch = async (path, how) => {
  const answer = await send(path, how);
  if (how?.method !== "POST" || !/(offline-matches|sheets|lines)$/.test(path) || sessionStorage[path]) return answer;
  sessionStorage[path] = "lost";
  throw new TypeError("Failed to fetch");
} }"""
FORGET_JOINING = """() => {
  localStorage["coinche.joined"] = JSON.stringify({ ...JSON.parse(localStorage["coinche.joined"]), matches: {} });
}"""


def finish_match(page):
    play_until(page, "[data-action=finish]")
    page.click("[data-action=finish]")
    page.wait_for_selector(".match footer:not([inert])")


def abandon_match(page):
    page.click(MENU)
    button(page, "Abandon the match").click()
    page.click("dialog .danger")


def enter(page, takers, height, points):
    begin(page, takers, height, points)
    expect(page.locator(".saving b")).to_have_count(2)
    page.click(SAVE)


def test_nothing_on_a_static_site_is_dead(tmp_path, packed_engine, visit, size):
    with StaticHost(tmp_path) as host:
        host.publish("/club/cards/", edition(packed_engine, "first"))
        ana = visit(host).keep("rules", ONE_DEAL)
        ana.origin += "/club/cards/"
        ana.foresee_outage()
        host.trouble = lambda request: request.path.endswith(".bin")
        page, pressed, links = ana.home(), [], set()

        def tour():
            page.wait_for_selector("main:not(.notice-page)")
            found = press_everything(page, pressed, but=size([".option *", ".option-groups *"], []))
            assert found["dead"] == []
            pressed.extend(found["pressed"])
            links.update(found["links"])

        expect(page.locator(".offline-status")).to_contain_text("The download failed")
        host.trouble = None
        button(page, "Try again").click()
        page.click(".play")
        page.wait_for_selector(CHOICE, timeout=ENGINE_MS)
        tour()
        page.reload()
        size(abandon_match, finish_match)(page)
        expect(page.locator(".joining-note")).to_contain_text("Reviews need a server")
        tour()
        page.go_back()
        expect(page.locator(".offline-status")).to_have_text("Ready to play with no network")
        assert not [*misfits(page, (LANDSCAPE, PHONE), may_scroll=True), *serious_findings(page)]
        page.click("text=Keep score")
        tour()
        button(page, "Start the sheet").click()
        enter(page, "NS", 80, "90")
        expect_totals(page, 170, 70)
        tour()
        ana.home()
        tour()
        page.click("[data-open=learn]")
        page.click("text=The rules >> visible=true >> nth=-1")
        page.wait_for_selector("[data-do=lesson]")
        tour()
        page.click("[data-do=lesson]")
        page.wait_for_selector("[data-step]")
        # A single deal has no target to reach.
        expect(page.locator(".score .side")).to_have_count(2)
        for name in ("Menu", "Settings", "Remove from the list", "Share"):
            assert any(name in each for each in pressed), name
        # Every link is to a file that exists, or to a page that this tour has been on.
        routes = {link.partition("page=")[2].split("&")[0].split("/")[0] for link in links}
        assert routes == {"", "t", "sheet", "rules"}
        assert all(link.startswith(ana.origin) and page.request.get(link).ok for link in links)
        assert all(path.startswith("/club/cards/") for path in host.asked)

        page.goto(f"{ana.origin}?page=me")
        expect(page.locator(".notice-page")).to_contain_text("This page needs a server")
        ana.home().click(SETTINGS)
        button(page, "Erase all my data").click()
        page.click("dialog .danger")
        expect(page.locator(".toast")).to_have_text("Your data has been erased.")
        expect(page.locator("[data-open=tables]")).to_contain_text("None on this device yet")


def test_a_dead_button_would_be_found(visit):
    page = visit().page
    page.set_content("<button>Idle</button>")
    assert press_everything(page, patience_ms=0)["dead"] == ["nothing happens:  >  > Idle"]


def test_over_plain_http_nothing_is_offered(visit):
    page = visit(host=INSECURE_HOST).home()
    page.click(SETTINGS)
    expect(page.locator("dialog .switch")).not_to_have_count(0)
    expect(page.locator("[data-do=opt-in]")).to_have_count(0)


def test_a_served_site_goes_on_with_no_network_and_catches_up(server, visit):
    ana = visit().keep("rules", ONE_DEAL)
    player = ana.become("Ana")
    ana.foresee_outage()
    ana.context.add_init_script(LOSE_FIRST_ANSWERS)
    organiser, teams = open_concours(server, teams=2)
    organiser.draw()
    meeting = Scorer(server, teams[1].in_round(1, "/tables/1/sheet").json(), teams[1].token)
    page = ana.home()
    page.click(SETTINGS)
    page.click("[data-do=opt-in]")
    page.wait_for_selector("[data-offline=ready]", timeout=ENGINE_MS)
    page.goto(ana.origin + meeting.link)
    page.wait_for_selector("[data-takers]")
    ana.context.set_offline(True)

    # The concours's sheet is summed here, and opens again from its copy.
    begin(page, "NS", 80, "90")
    expect(page.locator(".saving b")).to_have_text(["170", "70"], timeout=ENGINE_MS)
    page.click(SAVE)
    page.reload()
    enter(page, "EW", 100, "60")
    expect_totals(page, 430, 70)
    expect(page.locator(".waiting-note")).to_contain_text("2 changes are in the totals here")

    ana.home("sheets").click("text=New sheet")
    page.fill("[name=NS]", "Aces")
    button(page, "Start the sheet").click()
    enter(page, "EW", 80, "90")
    expect_totals(page, 70, 170)
    begun = Scorer(server, page.url.rpartition("/")[2], "")

    ana.home().click(".play")
    choose(page)
    local = table_id(page)
    finish_match(page)
    expect(page.locator(".joining-note")).to_contain_text("Back online, this match will join")
    expect(page.locator(".review-link")).to_have_count(0)
    totals = page.locator("[data-total]").all_inner_texts()
    other_tab = ana.new_tab()
    other_tab.goto(ana.origin)
    expect(other_tab.locator(".on-its-own")).to_contain_text("The server is out of reach")

    ana.context.set_offline(False)
    expect(other_tab.locator("[data-way=friends]")).to_be_visible()
    expect(page.locator(".joining-note")).to_contain_text("not rated")
    wait_until(lambda: len(meeting.sheet()["lines"]) == 2 and begun.sheet().get("lines"))
    assert meeting.sheet()["totals"] == {"NS": 430, "EW": 70}
    assert (begun.sheet()["totals"], begun.sheet()["names"]) == ({"NS": 70, "EW": 170}, {"NS": "Aces"})
    wait_until(lambda: begun.id in player.request("GET", "/page/me/places").json()["sheets"])
    [line] = player.request("GET", "/page/history").json()["matches"]
    assert [str(total) for total in line["totals"].values()] == totals
    expect(page.locator(".review-link")).to_have_attribute("href", f"/review/{line['table']}-1?seat=S#summary")
    page.close()
    with other_tab.expect_response("**/page/me/places") as places:
        other_tab.reload()
    assert line["table"] in places.value.json()["tables"]
    other_tab.click("[data-open=tables]")
    expect(other_tab.locator(".my-matches > li .match-links")).to_have_count(1)
    expect(other_tab.locator(".my-matches > li")).to_have_count(1)

    # What she has left unsent when she is erased elsewhere does not go to whoever uses this browser next.
    other_tab.goto(f"{ana.origin}/static/licences.txt")
    other_tab.evaluate(FORGET_JOINING)
    assert player.request("DELETE", f"/api/players/{player.id}").is_success
    other_tab.goto(f"{ana.origin}/t/{local}")
    other_tab.click("[data-action=finish]")
    expect(other_tab.locator(".joining-note")).to_contain_text("stay on this device")
