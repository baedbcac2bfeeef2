"""Whatever interrupts a player, they come back to the same seat and trick."""

from playwright.sync_api import expect

from tests.browser.laying import SOUTH_TAKES, Laid
from tests.browser.scenes import TO_500
from tests.browser.visitor import CHOICE, MENU, button, hand, tap
from tests.browser.wiretap import Wiretap
from tests.serving import wait_until


def trick(page):
    return page.locator(".centre [role=img]")


def test_a_reload_a_second_tab_and_a_restart_keep_the_seat_and_the_trick(own_server, visit):
    table, visitor = Laid(own_server, f"{SOUTH_TAKES} S:JH"), visit(own_server)
    page = visitor.open(table["E"])
    held = hand(page)
    page.reload()
    tab = visitor.new_tab()
    tab.goto(page.url)
    for each in (page, tab):
        expect(trick(each)).to_have_count(1)
        assert hand(each) == held

    visitor.foresee_outage()
    own_server.kill()
    expect(page.locator(".banner")).to_contain_text("No connection")
    own_server.start()
    expect(page.locator(".banner")).to_have_count(0)
    tap(page, "8H")
    for each in (page, tab):
        expect(trick(each)).to_have_count(2)
        assert hand(each) == [card for card in held if card != "8H"]


def test_a_lost_answer_is_asked_for_again_and_plays_once(visit, server):
    """The socket dies without a sign as the action goes by it, and the answer to the first POST is lost too."""
    table, visitor = Laid(server), visit()
    visitor.foresee_outage()
    wiretap, page = Wiretap(visitor.page, patient=False), visitor.open(table["S"])
    dying = wiretap.sockets
    wiretap.drops = lambda message: wiretap.sockets == dying
    page.route("**/actions", lambda route: (route.fetch(), route.abort()), times=1)
    with page.expect_response("**/actions") as last:
        page.click("[data-action=pass]")
    assert last.value.json()["calls"] == [{"seat": "S", "action": "pass"}]
    assert [last.value.request.post_data_json] == wiretap.actions
    table.do("E:90H")
    expect(page.locator("[data-seat=E] .bubble")).to_contain_text("90")


def test_a_page_acts_on_its_socket_and_is_sent_only_what_changes(visit, server):
    table, visitor = Laid(server, SOUTH_TAKES), visit()
    wiretap, page, heard = Wiretap(visitor.page), visitor.open(table["S"]), []
    wiretap.drops = heard.append
    tap(page, "JH")
    expect(trick(page)).to_have_count(1)
    wait_until(lambda: page.evaluate("true") and wiretap.answers)
    assert wiretap.answers[0] == {"key": wiretap.actions[0]["key"], "version": table["S"].view()["version"]}
    (changed,) = (each["changed"] for each in heard if "changed" in each)
    assert {*changed} == {"version", "turn", "trick", "hand", "legal"}


def test_behind_a_proxy_that_blocks_sockets_the_game_goes_on_with_no_alarm(visit, server):
    table, visitor = Laid(server, SOUTH_TAKES), visit()
    visitor.page.route_web_socket("**/live*", lambda socket: socket.close())
    page = visitor.open(table["S"])
    tap(page, "JH")
    expect(trick(page)).to_have_count(1)
    table.do("E:8H")
    expect(trick(page)).to_have_count(2)
    expect(page.locator(".banner")).to_have_count(0)


def test_a_match_with_no_finished_deal_is_offered_only_to_resume_or_remove(visit, server):
    visitor = visit(locale="fr")
    page = visitor.open(Laid(server, "S:generaleH E:coinche", rules=TO_500)["S"])
    expect(page.locator(".doubling")).to_have_text("coinchée")
    expect(visitor.home("tables").locator(".match-links > *")).to_have_text(["", "Reprendre"])
    expect(visitor.page.locator(".match-links > *").first).to_have_accessible_name("Retirer de la liste")


def test_a_setting_that_did_not_reach_the_server_is_not_shown_as_made_until_it_does(visit, server):
    visitor = visit()
    visitor.foresee_outage()
    page = visitor.open(Laid(server)["S"])
    page.click(MENU)
    for control in (page.get_by_label("Public table"), page.get_by_label("Slow")):
        page.route("**/settings", lambda route: route.abort())
        control.click()
        expect(control).not_to_be_checked()
        page.unroute("**/settings")
        expect(control).to_be_checked()


def test_a_bot_stands_in_for_the_absent_host_until_they_return(own_server, visit):
    table = Laid(own_server, SOUTH_TAKES, names={"S": "Ana", "E": "Bruno"})
    host = visit(own_server)
    host.open(table["S"])
    page = visit(own_server).open(table["E"])
    host.page.goto("about:blank")
    button(page, "Let a bot stand in").click()
    page.wait_for_selector(CHOICE)
    expect(page.locator("[data-seat=S]")).to_contain_text("Bot playing")

    host.page.go_back()
    expect(host.page.locator("[data-card]")).to_have_count(7)
    expect(page.locator("[data-seat=S]")).not_to_contain_text("Bot playing")


def test_whoever_runs_out_of_time_can_take_the_seat_back(visit, server):
    table = Laid(server, SOUTH_TAKES, names={"S": "Ana", "E": "Bruno"}, clock=600)
    page = visit().open(table["S"])
    expect(page.get_by_role("timer")).to_be_visible()
    # So slow a pace that the stand-in cannot finish the match meanwhile.
    table["S"].page("/settings", {"clock": 0.1, "pace": "slow"})
    expect(page.locator(".banner")).to_contain_text("A bot is playing for you")
    table["S"].page("/settings", {"clock": None})
    button(page, "I'm back").click()
    expect(page.locator("[data-seat=S]")).not_to_contain_text("Bot playing")
