"""A rated match, from the table to the leaderboard."""

from playwright.sync_api import expect

from tests.browser.visitor import MENU, button, choose
from tests.serving import play


def test_a_match_moves_a_rating_which_is_listed_only_on_request(visit, server):
    visitor = visit()
    player = visitor.become("<b>Zoé</b>")
    host = server.open_table(bots=dict.fromkeys("ENW", "beginner"), rules={"deals": 2})
    south = host.join("S", player=player.token)
    won = play({"S": south}, lambda view: view["winner"])["winner"] == "NS"
    page = visitor.open(south)
    rating = player.request("GET", f"/api/players/{player.id}").json()["ratings"]["coinche"]["rating"]
    change = f"+{rating - 1500}" if won else f"−{1500 - rating}"
    page.click(".result footer .primary")
    expect(page.locator(".rating-change")).to_have_text(f"Your rating{rating}?provisional{change}")

    page.click("[data-action=rematch]")
    page.wait_for_selector(".felt[data-phase=auction]")
    page.click(MENU)
    button(page, "Abandon the match").click()
    expect(page.locator(".confirming")).to_contain_text("counts as a loss")
    page.click(".confirming .danger")
    expect(page.locator(".rating-change")).to_have_text("Not rated: the match was broken off.")
    page.click("[data-action=rematch]")
    choose(page)
    button(page, "Take back my last action").click()
    expect(page.locator(".toast")).to_contain_text("a win does not count for your rating")

    page.goto(f"{visitor.origin}/leaderboard")
    mine = page.locator("[data-leader][aria-current]")
    expect(page.locator(".leaders .anchor")).to_have_count(3)
    expect(mine).to_have_count(0)
    page.get_by_label("Show me on the leaderboard").check()
    expect(mine).to_contain_text(f"<b>Zoé</b>1 rated match{rating}?provisional")
    page.goto(f"{visitor.origin}/me")
    expect(page.locator("[data-rating=coinche]")).to_contain_text(str(rating))
    with page.expect_response("**/page/me/ratings"):
        page.get_by_label("Show me on the leaderboard").uncheck()
    page.get_by_role("link", name="Leaderboard").click()
    expect(page.locator(".leaders .anchor")).to_have_count(3)
    expect(mine).to_have_count(0)
