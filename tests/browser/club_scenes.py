"""The pages of players and of concours at their most crowded, for the tests that look at them all."""

from tests.browser.laying import Laid
from tests.browser.scenes import LONG_NAMES, REVIEWED
from tests.concours.hall import done, enter_bots, open_concours, open_online
from tests.daily.attempts import lay_attempt, today
from tests.progress.matches import with_a_puzzle
from tests.serving import new_player, wait_until


def my_game(visitor):
    """A player's figures and puzzles."""
    page, database, player = visitor.page, visitor.server.database, visitor.become(LONG_NAMES["S"])
    puzzle = with_a_puzzle(database, player.id)
    columns = "log_id, number, deal, seat, player_id, game, ended_at, places, took, coinched, made, bidding, tries"
    for deal in range(2, 14):
        values = f"log_id, 1, {deal}, 'S', player_id, 'coinche', 1, '', 'generale', true, true, {deal}, 1"
        database.query(f"INSERT INTO own_deals ({columns}) SELECT {values} FROM puzzles WHERE id = '{puzzle}'")
    page.goto(f"{visitor.origin}/progress")
    page.wait_for_selector(".loss-charts svg")
    yield "my game"
    page.click(".due-puzzles a")
    page.click("[data-choice='10S']")
    page.click("[data-do=answer]")
    page.wait_for_selector("[data-go=next]")
    yield "missed puzzle"


def of_the_day(visitor):
    """Results at the deals of the day and at a shared deal."""
    page, database, player = visitor.page, visitor.server.database, visitor.become(LONG_NAMES["S"])
    lay_attempt(database.url, new_player(visitor.server).id, south="club")
    lay_attempt(database.url, player.id, "belote", today() - 1, played=1)
    lay_attempt(database.url, player.id)
    table = Laid(visitor.server, REVIEWED)
    share = player.request("POST", f"/page/reviews/{table.id}-1/deals/1/share", {"seat": "S"}).json()["id"]
    page.goto(f"{visitor.origin}/daily")
    page.wait_for_selector(".score-spread")
    page.wait_for_selector("#my-shares")
    yield "deals of the day"
    page.click(f"[href='/deal/{share}']")
    page.wait_for_selector(".friends-results")
    yield "friends' results"


def organising(visitor):
    page = visitor.page
    page.goto(f"{visitor.origin}/concours")
    page.click(".format-details summary")
    yield "new concours"
    organiser, _ = open_concours(visitor.server, teams=1, name=LONG_NAMES["W"])
    for name in LONG_NAMES.values():
        organiser.enter(name)
    organiser.draw()
    organiser.put(1, 1, [2010, 1240])
    organiser.in_round(1, "/clock", seconds=3600)
    page.goto(f"{visitor.origin}/concours/{organiser.id}/desk#link={organiser.token}")
    page.click("[data-table='1']")
    yield "desk"


def at_a_concours(visitor):
    """A concours as its teams see it."""
    page, (organiser, _) = visitor.page, open_concours(visitor.server, teams=7)
    entered = [done(organiser.enter(name)) for name in (LONG_NAMES["N"], LONG_NAMES["W"], LONG_NAMES["S"])]
    done(organiser.draw())
    done(organiser.post("/entries", open=True))
    page.goto(f"{visitor.origin}/concours/{organiser.id}")
    page.wait_for_selector(".concours-draw")
    yield "concours"
    page.goto(f"{visitor.origin}/concours/{organiser.id}/team#link={entered[1]['token']}")
    page.wait_for_selector(".totals-form")
    yield "team's page"
    organiser, _ = open_online(visitor.server, plan={"rounds": 1}, duplicate=True, starts_at=4_102_444_800)
    page.goto(f"{visitor.origin}/concours/{organiser.id}")
    page.wait_for_selector("[name=player]")
    yield "online entry"
    enter_bots(organiser, "beginner", "beginner")
    done(organiser.draw())
    wait_until(lambda: organiser.view()["over"], every=0.1)
    page.goto(f"{visitor.origin}/concours/{organiser.id}/deals")
    page.wait_for_selector(".deal-tables")
    yield "duplicate's deals"


def lists_and_paper(visitor):
    page, (organiser, _) = visitor.page, open_concours(visitor.server, teams=2, name=LONG_NAMES["W"])
    organiser.draw()
    page.goto(f"{visitor.origin}/concours/{organiser.id}/desk#link={organiser.token}")
    page.click("[data-part=entries]")
    page.click("[data-do=import-list]")
    page.fill("textarea", f"Concours\n1;Team 1;06\n2;{'W' * 50};06\n3;As;06\n4;As;06")
    page.click("[data-do=read-list]")
    page.wait_for_selector(".list-lines .error")
    yield "list of teams"
    page.goto(f"{visitor.origin}/concours/{organiser.id}/print")
    page.wait_for_selector(".pinned")
    yield "printing"
