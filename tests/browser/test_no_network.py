"""What a player who has opted in sees of a served site while the network is away, and once it is back."""

from playwright.sync_api import expect

from tests.browser.phone import dump
from tests.browser.test_keeping import KEPT, OPT_IN, SETTINGS, opt_in
from tests.browser.test_sheet import SAVE, begin, expect_totals
from tests.browser.test_static_site import ONE_DEAL, enter, finish_match
from tests.browser.visitor import ENGINE_MS, INSECURE_HOST, button, choose, table_id
from tests.concours.hall import open_concours
from tests.scoring import Scorer
from tests.serving import wait_until

# The server carries out the first of each of these requests, and the page never hears of it.
LOSE_FIRST_ANSWERS = """{ const send = fetch; fetch = async (path, how) => {
  const answer = await send(path, how);
  if (how?.method !== "POST" || !/(offline-matches|sheets|lines)$/.test(path) || sessionStorage[path]) return answer;
  sessionStorage[path] = "lost";
  throw new TypeError("Failed to fetch");
} }"""
WAITING_ON_DISK = """() => new Promise((done) => {
  indexedDB.open("coinche-unsent").onsuccess = ({ target: { result: database } }) => {
    database.transaction("copies").objectStore("copies").getAll().onsuccess = ({ target: { result } }) =>
      done(result.flatMap(({ value }) => value.changes ?? []).length);
    database.close();
  };
})"""
FORGET_JOINING = """() => {
  localStorage["coinche.joined"] = JSON.stringify({ ...JSON.parse(localStorage["coinche.joined"]), matches: {} });
}"""


def test_over_plain_http_nothing_is_offered(visit):
    page = visit(host=INSECURE_HOST).home()
    page.click(SETTINGS)
    expect(page.locator("dialog .switch")).not_to_have_count(0)
    expect(page.locator("[data-do=opt-in]")).to_have_count(0)


def test_a_served_site_goes_on_with_no_network_and_catches_up(server, visit):
    ana = visit().keep("rules", ONE_DEAL)
    player = ana.become("Ana")
    ana.context.add_init_script(LOSE_FIRST_ANSWERS)
    organiser, teams = open_concours(server, teams=2)
    organiser.draw()
    meeting = Scorer(server, teams[1].in_round(1, "/tables/1/sheet").json(), teams[1].token)
    page = opt_in(ana)
    page.wait_for_selector("[data-engine=ready]", timeout=ENGINE_MS)
    page.goto(ana.origin + meeting.link)
    page.wait_for_selector("[data-takers]")
    ana.context.set_offline(True)
    on_disk = page.evaluate("({ ...localStorage })")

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
    # A browser that is killed loses its last seconds of localStorage. Here that is all since the network went.
    wait_until(lambda: page.evaluate(WAITING_ON_DISK) == 3)
    page.goto(f"{ana.origin}/static/licences.txt")
    page.evaluate("(earlier) => { localStorage.clear(); Object.assign(localStorage, earlier) }", on_disk)
    page.goto(f"{ana.origin}/sheet/{begun.id}")
    expect_totals(page, 70, 170)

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
    # An answer to the page that is being left could not be read.
    other_tab.goto(f"{ana.origin}/static/licences.txt")
    with other_tab.expect_response("**/page/me/places") as places:
        other_tab.goto(ana.origin)
    assert line["table"] in places.value.json()["tables"]
    other_tab.click("[data-open=tables]")
    expect(other_tab.locator(".my-matches > li .match-links")).to_have_count(1)
    expect(other_tab.locator(".my-matches > li")).to_have_count(1)

    # What she has left unsent when she is erased elsewhere does not go to whoever uses this browser next.
    other_tab.goto(f"{ana.origin}/static/licences.txt")
    other_tab.evaluate(FORGET_JOINING)
    # If the server is slow to say who she is, the page goes ahead as her.
    ana.foresee("401")
    assert player.request("DELETE", f"/api/players/{player.id}").is_success
    other_tab.goto(f"{ana.origin}/t/{local}")
    other_tab.click("[data-action=finish]")
    expect(other_tab.locator(".joining-note")).to_contain_text("stay on this device")

    # Opting out frees the engine's space, and deletes no match.
    other_tab.goto(ana.origin)
    stored = dump(other_tab)
    other_tab.click(SETTINGS)
    other_tab.click(OPT_IN)
    wait_until(lambda: other_tab.evaluate(KEPT) == [0, 0])
    assert dump(other_tab) == stored and stored["stores"]["matches"]["rows"]
