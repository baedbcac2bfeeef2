import time

from playwright.sync_api import expect

from tests.browser.visitor import INSECURE_HOST, MENU, button, table_id
from tests.quick.waiters import Waiter, ok, seated
from tests.serving import wait_until


def test_two_friends_meet_strangers_allow_chat_and_block_one(visit, server):
    server.database.query("DELETE FROM queue")
    ana, bob = (visit(host=INSECURE_HOST).page for _ in range(2))
    origin = f"http://{INSECURE_HOST}:{server.port}"
    ana.goto(f"{origin}/quick")
    expect(ana.locator(".queue-count")).to_contain_text("Nobody is waiting")
    expect(button(ana, "Find a table")).to_be_in_viewport(ratio=1)
    ana.get_by_label("A friend").check()
    ana.get_by_label("Your name").fill("Ana")
    button(ana, "Invite my partner").click()
    link = ana.get_by_label("Link", exact=True).input_value()

    # Bob has had the same idea, and opens her link in the tab that waits for her.
    bob.goto(f"{origin}/quick")
    bob.get_by_label("A friend").check()
    bob.get_by_label("Your name").fill("Bob")
    button(bob, "Invite my partner").click()
    bob.wait_for_selector(".in-queue")
    bob.goto(link)
    button(bob, "Play together").click()
    expect(ana.locator(".in-queue")).to_contain_text("is your partner")
    button(bob, "Cancel").click()
    expect(ana.locator(".in-queue")).to_contain_text("has left the search")
    bob.goto(link)
    button(bob, "Play together").click()
    expect(ana.locator(".in-queue")).to_contain_text("is your partner")

    bob.goto("about:blank")
    # A lease that merely ran out would end after the moment of leaving.
    ended = f"SELECT 1 FROM queue WHERE id != party AND here_until < {time.time()}"
    wait_until(lambda: server.database.query(ended))
    strangers = [Waiter(server, name).enter() for name in ("Cyril", "Dora")]
    assert [stranger.table() for stranger in strangers] == [None, None]
    bob.go_back()
    (table,) = set(seated(strangers))
    for page in (ana, bob):
        page.wait_for_selector(".felt")
        assert table_id(page) == table

    ana.go_back()
    button(ana, "Back to the table").click()
    ana.click(".tools button:first-child")
    ana.get_by_label("Allow free chat").click()
    expect(bob.locator(".toasts")).to_contain_text("suggests free chat")
    expect(ana.locator("dialog")).to_contain_text("Still to allow it")
    assert not ana.get_by_label("Your message").count()
    for stranger in strangers:
        ok(stranger.player.at(table).page("/allow-chat", {"allowed": True}))
    bob.click(MENU)
    button(bob, "Leave the match").click()
    bob.click(".confirming .danger")
    bob.wait_for_selector(".home")
    ana.get_by_label("Your message").wait_for()

    button(ana, "Block a player").click()
    cyril = ana.locator(".players li", has_text="Cyril")
    button(cyril, "Block").click()
    button(cyril, "Block").click()
    button(cyril, "Unblock").wait_for()
    ana.goto(f"{origin}/me")
    expect(ana.get_by_role("region", name="Blocked players")).to_contain_text("Cyril")
    button(ana, "Unblock").click()
    expect(ana.locator("#blocked")).to_have_count(0)
