from playwright.sync_api import expect

from tests.progress.matches import with_a_puzzle


def test_from_an_empty_page_to_a_solved_puzzle_and_its_review(visit, server):
    visitor = visit()
    page, player = visitor.page, visitor.become("Ana")
    page.goto(f"{visitor.origin}/progress")
    expect(page.get_by_role("link", name="Play a match")).to_be_visible()
    puzzle = with_a_puzzle(server.database, player.id)
    page.reload()
    expect(page.locator(".past-matches li")).to_contain_text("Player N")
    page.get_by_role("link", name="Solve").click()
    expect(page.locator(".puzzle-hand button:enabled")).to_have_count(3)
    expect(page.locator(".puzzle-known .help")).not_to_contain_text("change")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    visitor.foresee_outage()
    page.route("**/answers", lose_the_answer, times=1)
    page.click("[data-choice='8S']")
    page.click("[data-do=answer]")
    expect(page.locator(".puzzle-solution h2")).to_have_text("Well played!")
    page.reload()
    expect(page.locator("[data-go=next]")).to_have_text("That is all for now")
    assert server.database.query(f"SELECT attempts FROM puzzles WHERE id = '{puzzle}'") == [(1,)]

    # Only the cookie says whose match this was. The coach is kept out of it, to save the time.
    page.route("**/verdicts*", lambda route: route.fulfill(json={"state": "warming", "fraction": 0, "answer": None}))
    page.click("[data-go=review]")
    expect(page.locator(".remark h2 .who")).to_have_text("You")
    expect(page.locator(".remark h2 .chip")).to_have_accessible_name("ten of spades")
    page.get_by_role("link", name="Close the review").click()
    expect(page).to_have_url(f"{visitor.origin}/puzzle/{puzzle}")
