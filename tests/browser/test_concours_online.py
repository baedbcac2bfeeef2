"""An online concours, as its organiser and its players see it."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, INSECURE_HOST, MENU, table_id
from tests.concours.hall import done, open_online
from tests.serving import Client, new_key, play, wait_until


def kept(page, name):
    return page.evaluate(f"JSON.parse(localStorage['coinche.{name}'])")


def play_out(server, *pages):
    """Plays the table that these pages have gone to, with the seats that they were given."""
    clients = []
    for page in pages:
        page.wait_for_selector("[data-card]")
        clients.append(Client(server, table_id(page), kept(page, "tables")[table_id(page)]["token"]))
    assert len({client.id for client in clients}) == 1
    play({client.view()["seat"]: client for client in clients}, lambda view: view["phase"] == "over")
    return clients[0].id


def test_two_people_and_bots_go_from_entry_to_podium_in_duplicate(own_server, visit):
    desk = visit(own_server, size=DESKTOP).home()
    first, second = visit(own_server, host=INSECURE_HOST), visit(own_server, host=INSECURE_HOST)
    desk.click("[href='/concours']")
    desk.fill("[name=name]", "Le mardi")
    desk.get_by_role("radio", name="Online").check()
    desk.fill("[name=start]", "2100-01-05T20:30")
    desk.get_by_role("checkbox", name="Duplicate").check()
    desk.click(".format-details summary")
    for name in ("Public", "Every week"):
        desk.get_by_role("checkbox", name=name).check()
    desk.get_by_role("radio", name="Instant").check()
    for name, value in {"rounds": "2", "deals": "1", "pause": "0"}.items():
        desk.fill(f"[name={name}]", value)
    desk.click("[type=submit]")
    for count in (1, 2, 3):
        desk.click("[data-bot=beginner]")
        expect(desk.locator(".entrants li")).to_have_count(count)

    ana, bruno = first.home("concours"), second.page
    ana.get_by_role("link", name="Open Le mardi").click()
    ana.fill("[name=player]", "Ana")
    ana.fill("[name=entry]", "Les As")
    ana.keyboard.press("Enter")
    bruno.goto(ana.input_value(".partner-link input"))
    with ana.expect_download() as saved:
        ana.click("[data-do=calendar]")
    assert "SUMMARY:Le mardi" in saved.value.path().read_text()
    bruno.fill("[name=player]", "Bruno")
    bruno.click("[data-do=join]")
    expect(bruno.locator(".team-page")).to_contain_text(re.compile("complete: .Ana. and .Bruno"))
    expect(bruno.locator(".where")).to_contain_text("away for 10 minutes forfeits")

    desk.click("[data-do=draw]")
    # A dialog adds an entry to the history.
    bruno.click(MENU)
    table = play_out(own_server, ana, bruno)
    for page in (ana, bruno):
        page.wait_for_url(lambda url: table not in url)
    play_out(own_server, ana, bruno)
    bruno.go_back()
    bruno.wait_for_selector(".team-page")
    ana.click("[data-go=out]")
    expect(ana.locator(".own-rank")).to_contain_text("Your final rank")
    expect(ana.locator(".where")).to_contain_text("duplicate points")
    expect(desk.locator(".podium li").first).to_be_visible()
    desk.click("[data-part=trail]")
    expect(desk.locator(".trail")).to_contain_text("Round 2, table 2 finished")

    ana.click("[data-go=deals]")
    expect(ana.locator(".deal-tables li")).to_have_count(2)
    expect(ana.locator(".commitment")).to_contain_text("secret matches")
    lefts = ana.locator(".hands .chip").evaluate_all("(chips) => chips.map((chip) => chip.offsetLeft)")
    assert len(lefts) == 32 and len(set(lefts)) == 8
    ana.click(".deal-tables .own a")
    expect(ana.locator(".page-header a").first).to_have_attribute("href", re.compile("/deals"))
    bruno.goto(f"{second.origin}/progress")
    bruno.click(".entered-concours a")
    bruno.click("[data-go=next-week]")
    expect(bruno.locator(".next-draw")).to_contain_text("Jan 12, 2100")
    expect(bruno.locator(".season tbody tr")).to_have_count(2)


def test_a_latecomer_is_seated_and_a_forfeit_is_called_one(visit, server):
    visitor, (organiser, teams) = visit(), open_online(server, 2, deals=12)
    page = visitor.page
    page.goto(f"{visitor.origin}/concours/{organiser.id}/team#link={teams[1].token}")
    page.fill("[name=player]", "Chloé")
    table = done(organiser.draw())["rounds"][0]["tables"][0]["id"]
    page.click("[data-do=join]")
    page.wait_for_selector("[data-card]")
    # The cards may show before the server has noted that the page is there.
    wait_until(lambda: "Chloé" not in done(organiser.read("/attendance"))["away"][table])
    attendance = done(organiser.read("/attendance"))
    assert attendance["players"] == {"1": ["Chloé"]} and teams[1].read("/attendance").status_code == 403
    page.go_back()
    page.wait_for_selector(".team-page")
    page.go_forward()
    page.wait_for_selector("[data-card]")
    assert len(attendance["away"][table]) == 3
    done(organiser.put(1, 1, [1240, 704]))
    expect(page.locator("#abandoned-title")).to_have_text("The organiser has ended this table")
    theirs = "EW" if organiser.view()["rounds"][0]["tables"][0]["teams"][0] == 1 else "NS"
    done(organiser.in_round(1, "/tables/1/result", result=theirs, was=[1240, 704]))
    expect(page.locator("#abandoned-title")).to_have_text("Won by forfeit")

    visitor.home()
    done(organiser.post("/plan", name="Hasty", plan={"online": {"patience": 0.1}}))
    done(organiser.draw())
    missed = wait_until(lambda: (table := organiser.hall()["rounds"][1]["tables"][0])["forfeit"] and table, every=0.1)
    page.goto(f"{visitor.origin}/t/{missed['id']}")
    expect(page.locator("#abandoned-title")).to_have_text("Both sides forfeit")
    page.click("[data-go=out]")
    expect(page.locator(".own-result li b")).to_have_text(["Forfeit", "Forfeit"])


def test_the_home_page_calls_a_player_to_a_table_that_shows_the_time_left(visit, server):
    visitor, (organiser, _) = visit(), open_online(server, 1, deals=12, plan={"minutes": 30})
    done(organiser.request("POST", "/teams", {"name": "A", "key": new_key(), "player": visitor.become("Ana").token}))
    page = visitor.page
    page.clock.install()
    with page.expect_response("**/concours-call"):
        visitor.home()
    table = done(organiser.draw())["rounds"][0]["tables"][0]["id"]
    page.clock.run_for(5000)
    page.click("[data-go=called]")
    page.wait_for_selector("[data-card]")
    assert table_id(page) == table
    expect(page.locator(".score .time-left")).to_have_text(re.compile(r"(29|30):\d\d"))
