"""What friends do on one Wi-Fi, in Firefox and in WebKit, which is Safari's engine. `tests/browser` has Chromium."""

from tests.serving import Client, play

PASS = "[data-action=pass]:enabled"
PLAYABLE = ".playable[aria-disabled=false]"
FAULTY_SCRIPT = b"""
Promise.reject("broken");
console.error("loud");
document.body.setAttribute("style", "color: red");
document.body.appendChild(new Image()).src = "/gone";
misspelt();"""


def watch(page, server):
    """A spectator of the table that the page is at."""
    page.wait_for("[data-phase]")
    return Client(server, page.driver.current_url.rpartition("/t/")[2])


def expect_sitter(page, seat, name):
    # The page sets a name between marks that keep its direction from affecting the text around it.
    page.expect(f"[data-chair={seat}] strong", f"\u2068{name}\u2069")


def call(page, table):
    """Opens the auction if nobody has, so that the deal is played. Otherwise passes."""
    page.wait_for(PASS)
    # Each turn gets a new pad, so the mark goes when the page has moved on, even if the bots answer at once.
    page.run("document.querySelector('.pad').dataset.used = true")
    for key in [PASS] if table.view()["contract"] else ["[data-height='80']", "[data-strain=H]", "[data-action=bid]"]:
        page.tap(key)
    page.expect_none("[data-used]")


def play_a_card(page):
    card = page.wait_for(PLAYABLE, "dataset")["card"]
    page.tap(f"[data-card='{card}']")
    page.wait_until(
        lambda: page.read(".card-question") or not page.read(f"[data-card='{card}']"), f"{card} to be played"
    )
    if page.read(".card-question"):
        page.tap(".card-question .primary")
    page.expect_none(f"[data-card='{card}']")


def test_a_whole_deal_is_played_by_tapping(page, server):
    page.open("/")
    page.tap(".play")
    table = watch(page, server)
    while page.wait_for(f"{PASS}, {PLAYABLE}") and page.read(PASS):
        call(page, table)
    for left in range(8, 0, -1):
        assert len(page.read("[data-card]")) == left
        play_a_card(page)

    page.wait_for(".result")
    scores = table.view()["result"]["scores"]
    for team in ("NS", "EW"):
        page.expect(f"[data-total={team}]", str(scores[team]))
    # The page checks the deal's proof with no help from `crypto.subtle`, which plain HTTP lacks.
    page.wait_for("[data-verdict=fair]")


def test_a_friend_is_joined_by_their_code(page, server):
    host = server.open_table(start="host").sit("S", "Ana")
    page.open("/")
    page.type(".join input", host.view()["page"]["code"].lower())
    page.tap(".join button")
    expect_sitter(page, "S", "Ana")
    page.type(".name-field input", "Bruno")
    page.tap("[data-chair=N] .face")
    assert host.view_when(lambda view: view["seats"]["N"])["seats"]["N"]["name"] == "Bruno"

    people = {"S": host, "E": host.join("E"), "W": host.join("W")}
    assert host.request("POST", "/start").status_code == 200
    play(people, until=lambda view: view["turn"] == "N", choose=lambda view: "pass")
    call(page, host)
    assert {"seat": "N", "action": "80H"}.items() <= host.view()["calls"][-1].items()


def test_a_friend_is_invited(page, server):
    page.open("/")
    page.tap("[data-way=friends]")
    table = watch(page, server)
    page.type(".name-field input", "Ana")
    page.tap("[data-chair=S] .face")
    expect_sitter(page, "S", "Ana")
    # The field goes a moment later, and moves all that is below it.
    page.expect_none(".name-field")
    assert page.wait_for(".inviting input", "value") == f"{page.origin}/t/{table.id}"
    # Plain HTTP has no clipboard object, so this takes the older command.
    page.tap(".inviting input + button")
    page.expect(".toast", "The link is copied.")
    table.join("N", "Bruno")
    expect_sitter(page, "N", "Bruno")
    page.tap("[data-action=start]")
    page.wait_for("[data-card]")


def enter(page, takers, level, points, *picks):
    page.tap(f"[data-takers={takers}]")
    page.tap(f"[data-pick='{level}']")
    page.type(f"[name=points-{takers}]", points)
    for pick in picks:
        page.tap(f"[data-pick={pick}]")
    page.wait_for("dialog .working")
    page.tap("[data-do=save]")


def test_a_score_sheet_is_kept_and_corrected(page):
    page.open("/")
    page.tap("a[href='/sheet']")
    page.type("[name=NS]", "Aces")
    page.tap("[type=submit]")
    enter(page, "NS", 90, "105")
    page.expect(".standing strong", "200", "60")
    enter(page, "EW", 100, "60", "coinche")
    page.expect(".standing strong", "560", "60")
    page.tap(".ledger button")
    page.tap("[data-pick='100']")
    page.tap("[data-do=save]")
    page.expect(".standing strong", "570", "60")
    page.driver.refresh()
    page.expect(".standing strong", "570", "60")
    assert "Aces" in page.wait_for("[data-team=NS]")


def test_whatever_goes_wrong_in_a_page_is_reported(page):
    page.open("/")
    page.proxy.files["/faulty.js"] = ("text/javascript", FAULTY_SCRIPT)
    page.run("document.head.appendChild(document.createElement('script')).src = '/faulty.js'")
    page.wait_until(lambda: len(page.troubles()) >= 5, "five troubles")
    troubles = " ".join(page.leave())
    for trouble in ("misspelt", "Unhandled: broken", "Logged: loud", "Policy: style-src", "Not loaded", "gone: 404"):
        assert trouble in troubles


def test_the_browser_reaches_nothing_but_through_the_proxy(page, server):
    # The server does answer at this address, so a browser that went round the proxy would show its home page.
    page.driver.get(server.url)
    assert "403" in page.wait_for("body")
    assert f"{server.url}/" in page.proxy.refused
