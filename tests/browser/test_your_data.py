import json

from playwright.sync_api import expect

from tests.browser.visitor import button, table_id
from tests.serving import Client


def test_a_player_takes_their_data_and_is_erased_though_the_answer_is_lost(visit, server):
    visitor = visit(settings={"name": "Odile"})
    visitor.foresee("net::ERR_", "status of 401", "status of 404")
    table = Client(server, table_id(page := visitor.start_match()))
    page.goto(f"{visitor.origin}/me")
    with page.expect_download() as download:
        button(page, "Download my data").click()
    data = json.loads(download.value.path().read_bytes())
    assert (data["players"][0]["name"], data["records"][0]["table"]) == ("Odile", table.id)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/api/players/*", lose_the_answer)
    button(page, "Erase my player").click()
    with page.expect_event("requestfailed"):
        button(page, "Erase everything").click()
    assert table.view()["seats"]["S"]["bot"] and table.id in page.evaluate("JSON.stringify(localStorage)")
    page.close()

    page = visitor.new_tab()
    page.route("**/api/players/*", lambda route: route.abort())
    page.goto(f"{visitor.origin}/me", wait_until="commit")
    expect(page.locator(".notice-page")).to_contain_text("will be erased as soon as it is back")
    page.unroute("**/api/players/*")
    expect(page.locator(".toast")).to_have_text("Your player has been erased.")
    assert page.url == f"{visitor.origin}/"
    kept = page.evaluate("JSON.stringify(localStorage)")
    assert table.id not in kept and data["players"][0]["id"] not in kept and visitor.context.cookies() == []
