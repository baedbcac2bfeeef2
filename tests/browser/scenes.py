"""The pages and dialogs of a table, a review and a sheet at their most crowded, for the tests that look at them all."""

import time

from coinche import Rules
from coinche.tables import events
from tests.browser.laying import CLASSIC_BELOTE, FIVES, FOUR_PASSES, HANDS, LITIGE, SOUTH_TAKES, Laid
from tests.browser.visitor import COACH_MS, MENU, play_until, tap
from tests.scoring import Scorer, penalty, took
from tests.serving import new_player

LONG_NAMES = {
    "S": "Marie-Antoinette de la Tour",
    "E": "Jean-Baptiste Poquelin",
    "N": "محمدرضا شجریان‌پور",
    "W": "W" * 40,
}
EVERYTHING = Rules.preset(
    "sa-ta", announcements=True, belote_forfeit=True, shuffle="optional", capot_coinche="bid", target=10_000
)
RUNS = {
    "S": "JH AH KH QH 7S 8S 9S 7C",
    "E": "7H 8H 9H 10H JS QS KS AS",
    "N": "7D 8D 9D QD KD AD 8C 9C",
    "W": "10S 10D JD 10C JC QC KC AC",
}
BELOTE = {**RUNS, "S": "JH 9H KH QH AH 10H 9S 7C", "E": "7H 8H 7S 8S JS QS KS AS"}
GENERALE = "S:generaleH E:coinche S:surcoinche"
FIRST_TRICK = f"{GENERALE} S:declare S:JH E:declare E:7H N:declare N:7D W:declare"
READY = "S:ready E:ready N:ready W:ready"
PLAYED = "80H pass pass pass ..."
# Whatever the cards, PLAYED stays short of this target and DECISIVE passes it.
TO_500 = Rules(generale=True, capot_coinche="bid", target=500)
DECISIVE = "generaleH coinche surcoinche ..."


# A review takes seconds and is then cached, so every test that needs one uses this deal.
REVIEWED = f"{SOUTH_TAKES} ..."


def _crowded(server, actions="", **options):
    return Laid(server, actions, **{"hands": RUNS, "rules": EVERYTHING, "names": LONG_NAMES, **options})


def in_play(visitor):
    """Yields each scene's name while the page shows it. None of them may scroll."""
    server, page, now = visitor.server, visitor.page, time.time()
    visitor.open(_crowded(server, "S:100NT E:110D N:pass W:120AT", clock=600)["S"])
    page.click("[data-height='140']")
    page.click("[data-strain=H]")
    yield "auction"
    visitor.open(_crowded(server, "S:100NT E:110D N:pass W:120AT", names={"S": "Ana"})["S"])
    page.click("[data-height=generale]")
    page.click("[data-strain=NT]")
    yield "auction alone"
    away = events.Presence(at=now, seat="W", present=False)
    visitor.open(_crowded(server, "S:100NT E:110D N:capotAT", more=[away])["S"])
    page.wait_for_selector(".banner")
    yield "away in the auction"
    visitor.open(_crowded(server, "S:capotNT E:pass N:generaleH W:coinche", clock=600)["S"])
    yield "coinched"
    visitor.open(_crowded(server, GENERALE)["S"])
    yield "declare"
    visitor.open(_crowded(server, GENERALE, names={"S": "Ana"})["S"])
    yield "alone"
    tap(page, "JH")
    page.wait_for_selector(".undeclared")
    yield "undeclared"
    visitor.open(Laid(server, f"{SOUTH_TAKES} 7C AC 8C JC KS 8S 7S AS", names={"S": "Ana"})["S"])
    page.wait_for_selector(".play-out")
    yield "play out"
    visitor.open(_crowded(server, FIRST_TRICK, clock=600)["W"])
    tap(page, "10S")
    page.wait_for_selector("[data-card='10S']", state="detached")
    page.wait_for_selector(".last-trick")
    yield "shown"
    for seat in "SW":
        visitor.open(_crowded(server, f"{FIRST_TRICK} W:10S S:KH E:9H N:8D")[seat])
        yield f"shown to {seat}"
    table = _crowded(server, f"{GENERALE} S:KH E:7H N:7D W:10S", hands=BELOTE)
    visitor.open(table["S"])
    tap(page, "QH")
    page.wait_for_selector(".rebelote")
    yield "rebelote"
    visitor.open(_crowded(server, FIRST_TRICK, more=[away])["S"])
    page.wait_for_selector(".banner")
    yield "away"
    table = _crowded(server, FIRST_TRICK, clock=600)
    visitor.open(table.spectator)
    table["E"].page("/chat", {"text": "Quelle donne, mes amis ! " * 6})
    page.wait_for_selector(".toast")
    yield "spectator"
    table = _crowded(server, "generaleH coinche surcoinche ... " + READY, hands=None)
    visitor.open(table[_next_dealer(table)])
    page.wait_for_selector("[data-verdict]")
    yield "shuffle"
    visitor.open(_crowded(server, f"{PLAYED} {READY} {DECISIVE}", hands=None, rules=TO_500)["S"])
    page.wait_for_selector("[data-verdict]")
    yield "result"
    page.click(".show-working summary")
    yield "working"
    page.click("[data-action=finish]")
    page.wait_for_selector("[data-action=rematch]:enabled")
    yield "match"
    visitor.open(_crowded(server, f"{PLAYED} {READY}", hands=None, more=[events.Abandoned(at=now)])["S"])
    yield "abandoned"


def at_belote(visitor):
    """The same for a table of Belote."""
    server, page = visitor.server, visitor.page
    rules = Rules.preset("belote", no_trumps=True, all_trumps=True, deals=12)

    def show(seat, actions, **options):
        visitor.open(_crowded(server, actions, **{"hands": FIVES, "rules": rules, **options})[seat])

    show("W", "S:pass E:pass N:pass", hints=True, clock=600)
    yield "first round"
    show("W", f"{FOUR_PASSES} S:pass E:pass N:pass", hints=True)
    yield "second round"
    show("W", "S:takeH E:takeNT N:pass", more=[events.StandIn(at=time.time(), seat="E", active=True)])
    yield "taking higher"
    show("S", "S:pass", more=[events.Presence(at=time.time(), seat="E", present=False)])
    page.wait_for_selector(".banner")
    yield "away in the take"
    show("S", "S:pass E:takeH N:pass W:takeAT")
    yield "taken"
    rules = Rules.preset("belote", deals=12)
    show("S", LITIGE)
    page.wait_for_selector("[data-verdict]")
    yield "litige"
    show("S", f"{LITIGE} {READY} pass pass pass pass pass pass pass pass {READY} take", hints=True)
    yield "points held"
    show("S", f"{LITIGE} {READY} take ...")
    page.wait_for_selector(".held-points")
    yield "held points won"


def cut_off(visitor):
    """The bidding pad, with partner away and the server gone."""
    visitor.foresee_outage()
    away = events.Presence(at=time.time(), seat="N", present=False)
    visitor.open(_crowded(visitor.server, "S:100NT E:110D N:120AT W:pass", more=[away])["S"]).wait_for_selector(".pad")
    visitor.server.kill()
    visitor.page.wait_for_selector(".banner.alarming")


def _next_dealer(table):
    return next(seat for seat, person in table.people.items() if "shuffle" in person.view()["legal"])


def elsewhere(visitor):
    """The same for the dialogs and the other pages, which may scroll downwards."""
    server, page = visitor.server, visitor.page
    rules = Rules.preset("annonces", generale=True)
    table = _crowded(server, f"{PLAYED} {READY} {PLAYED} {READY}", hands=None, rules=rules)
    table["E"].page("/chat", {"text": "Bien joué ! سلام " * 5})
    visitor.open(table[table.spectator.view()["turn"]])
    yield from _dialog(page, "custom", ".decide .icon-button")
    table.do(f"{table.spectator.view()['turn']}:90S")
    visitor.open(table["S"])
    yield from _dialog(page, "scoreboard", ".score", ".scoreboard")
    page.click(".score")
    yield from _dialog(page, "deal", ".scoreboard .button", ".hands")
    yield from _dialog(page, "chat", ".tools button:first-child")
    yield from _dialog(page, "rules", ".tools button:nth-child(2)")
    yield from _dialog(page, "menu", MENU)
    page.click(MENU)
    yield from _dialog(page, "players", ".spread button", ".players")
    visitor.open(_crowded(server, f"S:80H E:90D N:pass W:capotC {FIRST_TRICK} W:10S")["S"])
    page.click(".contract")
    yield from _dialog(page, "calls", ".call-button", ".holdings")
    yield from _dialog(page, "partner card", ".open-card")
    yield from _dialog(page, "last trick", ".last-trick")
    names = {seat: LONG_NAMES[seat] for seat in "SN"}
    table = _crowded(server, names=names, started=False, listed=True, clock=30)
    visitor.open(table["S"])
    yield "host's lobby"
    yield from _dialog(page, "freeing a chair", "[data-chair=N] .chair-tools button:last-child")
    visitor.open(_crowded(server, names=names, started=False, clock=30).spectator)
    yield "guest's lobby"
    visitor.home().wait_for_selector(".awaiting")
    yield "home"
    yield from _dialog(page, "public tables", "[data-open=public]")
    page.click("[data-open=tables]")
    page.locator(".match-links button").first.click()
    page.wait_for_selector("dialog dialog")
    yield "removing a match"
    page.click("dialog dialog header button")
    yield "my tables"
    page.click("dialog header button")
    page.fill(".join input", table["N"].page("/transfer").json()["code"])
    yield from _dialog(page, "changing seats", ".join button")
    yield from _dialog(page, "settings", ".home-tools button")
    page.click("[data-game=belote]")
    page.click(".terms")
    page.locator(".option-groups summary").nth(1).click()
    page.locator("[data-option=deals] input").last.check()
    page.click(".sample-deal[aria-busy=false] summary")
    yield "Belote's rules"
    page.fill("[type=search]", "capot")
    yield "rules searched"
    page.goto(f"{visitor.origin}/me")
    page.wait_for_selector(".devices")
    yield "player"
    yield from _dialog(page, "adding a device", "[data-do=add-device]")
    page.fill(".linking input", new_player(server, LONG_NAMES["W"]).request("POST", "/page/me/code").json()["code"])
    yield from _dialog(page, "is this you", ".linking button")
    page.goto(f"{visitor.origin}/quick")
    page.get_by_role("radio").last.check()
    yield "quick match"
    page.goto(f"{visitor.origin}/leaderboard")
    page.wait_for_selector(".leaders")
    yield "leaderboard"


def coached(visitor):
    """The same for the coach's pages and dialogs."""
    server, page = visitor.server, visitor.page
    table = Laid(server, REVIEWED, names=LONG_NAMES)
    page.goto(f"{visitor.origin}/review/{table.id}-1?seat=S#1")
    page.wait_for_selector("[data-judged=true]", timeout=COACH_MS)
    yield "story"
    page.click("[data-go=line]")
    page.wait_for_selector(".stamp")
    yield "better line"
    page.go_back()
    page.click(".ways-in [data-go=first]")
    page.locator(".moves button").nth(3).click()
    yield "reviewed auction"
    page.locator(".moves button:has(.mistake)").last.click()
    page.click("[data-go=hands]")
    page.click(".fold summary")
    yield "mistake"
    yield from _dialog(page, "retry", "[data-open=retry]")
    page.click("[data-open=share]")
    page.click("dialog .primary")
    link = page.locator("dialog input[type=text]").input_value()
    yield "share"
    page.keyboard.press("Escape")
    page.click("[data-go=last]")
    page.click("[data-open=retry]")
    page.click("dialog .primary")
    play_until(page, ".comparison")
    yield "comparison"
    page.goto(f"{visitor.origin}/review/{table.id}-1#summary")
    page.wait_for_selector(".report")
    yield "summary"
    page.goto(link)
    page.wait_for_selector(".study .panel button")
    yield "shared deal"
    visitor.open(Laid(server, SOUTH_TAKES, names={"S": "Ana"})["S"])
    yield from _dialog(page, "hint", ".aids button", ".suggestions")
    page.goto(f"{visitor.origin}/advice")
    page.fill("[name=hand]", HANDS["S"])
    page.fill("[name=auction]", "80S")
    page.click("[type=submit]")
    page.wait_for_selector(".offers")
    yield "advice"
    page.get_by_role("radio").nth(1).check()
    page.fill("[name=hand]", FIVES["S"])
    page.fill("[name=turned]", "A♦")
    page.fill("[name=auction]", "deux deux deux")
    page.click("[type=submit]")
    page.wait_for_selector(".offers")
    yield "advice on a take"
    table = Laid(server, LITIGE, hands=FIVES, rules=CLASSIC_BELOTE, names=LONG_NAMES)
    page.goto(f"{visitor.origin}/review/{table.id}-1#1.4")
    page.wait_for_selector("[data-judged=true]", timeout=COACH_MS)
    yield "reviewed take"
    page.click("[data-go=story]")
    page.wait_for_selector(".following")
    yield "story with no seat"


def real_cards(visitor):
    """The same for the score sheet, the rules page and the first deal."""
    page = visitor.page
    page.goto(f"{visitor.origin}/sheet")
    page.wait_for_selector(".names")
    yield "new sheet"
    yield from _dialog(page, "new sheet's rules", "[data-do=rules]", ".presets")
    scorer = Scorer.open(visitor.server, rules={**EVERYTHING.options(), "max_bid": 650}, names=LONG_NAMES)
    for entry in (took("NS", "90", 105), {}, took("EW", "120AT", 60, coinched=True, belotes={"EW": 40})):
        scorer.add(entry)
    page.goto(visitor.origin + scorer.link)
    page.click("[data-takers=NS]")
    page.click("[data-pick='100']")
    page.keyboard.insert_text("162")
    page.click("[data-pick=yes]")
    page.wait_for_selector("dialog .working")
    yield "entry"
    scorer.add(took("NS", "100", 150))
    visitor.foresee("status of 409")
    page.click("[data-do=save]")
    page.wait_for_selector(".refused")
    yield "sheet"
    yield from _dialog(page, "correction", ".ledger button", ".working")
    yield from _dialog(page, "sheet's names", "[data-do=names]", ".names")
    page.click("[data-do=rules]")
    page.locator("dialog .choice").nth(1).locator("input").nth(1).check()
    page.wait_for_selector(".left-out")
    yield "sheet's rules"
    page.click("[data-do=save]")
    page.wait_for_selector(".ledger .no-score")
    yield "rescored sheet"
    yield from _dialog(page, "links", ".page-header button", ".shared-link")
    page.click(".page-header a[href^='/rules']")
    page.wait_for_selector(".examples")
    yield "rules page"
    page.select_option("[name=vs]", "tournament")
    page.wait_for_selector(".compared")
    yield "rules compared"
    yield from _belote_sheet(visitor)
    visitor.home()
    yield from _dialog(page, "my sheets", "[data-open=sheets]", "strong")
    page.click("[data-open=learn]")
    yield "ways to learn"
    page.click("[data-do=lesson]")
    page.click("[data-step=welcome]")
    page.click("[data-step=tricks]")
    page.wait_for_selector("[data-step=trumps]")
    yield "example trick"
    page.click("[data-step=trumps]")
    page.click("[data-step=aim]")
    page.wait_for_selector("dialog .orders")
    yield "first deal"
    page.goto(f"{visitor.origin}/rules?of=belote-annonces,no_trumps:true,all_trumps:true,deals:12")
    page.wait_for_selector(".example-take")
    yield "rules of Belote"
    page.click("[data-do=lesson]")
    for step in ("welcome", "tricks", "trumps", "aim", "cards"):
        page.click(f"[data-step={step}]")
    page.wait_for_selector("dialog .example-take")
    yield "turned card explained"


def _belote_sheet(visitor):
    page, rules = visitor.page, {"preset": "belote-annonces", "no_trumps": True, "all_trumps": True, "deals": 12}
    scorer = Scorer.open(visitor.server, rules=rules, names=LONG_NAMES, clockwise=True)
    for entry in (took("NS", "takeH", 81), {}, penalty("EW", reason="W" * 80), took("EW", "takeAT", 81)):
        scorer.add(entry)
    page.goto(visitor.origin + scorer.link)
    page.wait_for_selector(".held-now")
    yield "Belote sheet"
    yield from _dialog(page, "take", ".ledger tr:last-child button", ".working")
    yield from _dialog(page, "penalty", ".ledger tr:nth-child(3) button", ".penalty")


def _dialog(page, name, opener, content=".scroller"):
    page.locator(opener).first.click()
    page.wait_for_selector(f"dialog[open] {content}")
    yield name
    page.keyboard.press("Escape")
    page.wait_for_selector("dialog", state="detached")
