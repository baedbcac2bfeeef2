"""A static site after one visit, with its host stopped, in Chromium and in Firefox."""

import json
from collections import Counter
from pathlib import Path

import pytest

from tests.cli.running import coinche_here
from tests.static_host import StaticHost, edition
from tests.webdriver.offline import Player, in_chromium, in_firefox

PATH = "/club/cards/"
WATCHER = Path(__file__).with_name("watcher.js").read_bytes()
READY = "[data-offline=ready]"
OVER = ".result.match"
# Someone else has led, and it is the player's turn.
MID_TRICK = "body:has(.thrown):not(:has(.centre .winning)) .playable[aria-disabled=false]"


@pytest.fixture(scope="module", params=[in_chromium, in_firefox], ids=["chromium", "firefox"])
def visited(request, packed_engine, tmp_path_factory):
    with StaticHost(tmp_path_factory.mktemp("host")) as host:
        host.publish(PATH, edition(packed_engine, "first", WATCHER))
        with request.param(host, tmp_path_factory.mktemp("browser")) as driver:
            player = Player(driver, host.url + PATH)
            player.go_home()
            player.wait_for(READY)
            host.stop()
            yield player, host, [*host.asked]


@pytest.fixture
def player(visited):
    yield (player := visited[0])
    visited[1].stop()
    troubles = player.troubles()
    player.run("sessionStorage.clear()")
    assert troubles == []


def on_show(player):
    return player.read("[data-card]"), player.read(".thrown", "innerHTML"), player.read("[data-total]")


def finish_and_replay(player, tmp_path):
    """Plays to the end, and checks that CPython finds the same scores in the record as the page shows."""
    player.play_until(OVER)
    totals = {team: int(player.wait_for(f"[data-total={team}]")) for team in ("NS", "EW")}
    (record := tmp_path / "match.json").write_text(player.download(f"{OVER} footer .icon-button"), "utf-8")
    status, said, warnings = coinche_here("replay", record, "--json")
    replayed = json.loads(said)
    assert (status, warnings, replayed["totals"]) == (0, "", totals) and replayed["winner"]
    # This deals the hands again, from the secrets that the browser's Python shuffled with.
    assert coinche_here("verify", record)[0] == 0
    return json.loads(record.read_bytes())


def test_one_visit_downloads_each_file_of_the_engine_once_and_nothing_outside_the_site(visited, packed_engine):
    asked = visited[2]
    fetched = Counter(path[path.index("engine/") :] for path in asked if "engine/" in path)
    # The page also reads the small setup by itself, so as to show before the rest has come.
    assert {**fetched, "engine/setup.json": 1} == dict.fromkeys(packed_engine, 1)
    assert [path for path in asked if not path.startswith(PATH)] == []


def play_into_a_trick(player, preset, target):
    # A player who leads every trick of a short match is never in the middle of one.
    while not player.read(MID_TRICK):
        player.start_match(preset, target)
        player.play_until(f"{MID_TRICK}, {OVER}")
    hand, trick, _ = shown = on_show(player)
    assert hand and trick
    return shown


def test_a_whole_match_of_coinche_goes_through_a_reload_in_mid_trick(player, tmp_path, size):
    before = play_into_a_trick(player, "standard", size(150, 1000))
    player.reload()
    player.wait_until(lambda: on_show(player) == before, "the same cards")
    assert "stock" not in finish_and_replay(player, tmp_path)["deals"][0]


def test_a_new_version_waits_for_a_match_of_belote_to_end_and_then_opens_it(visited, player, packed_engine, tmp_path):
    host = visited[1]
    before = play_into_a_trick(player, "belote", 50)
    table = player.run("return location.href")
    host.publish(PATH, edition(packed_engine, "second", WATCHER))
    host.asked.clear()
    host.start()
    player.go_home()
    player.wait_for("[data-do=update]")
    host.stop()
    assert [Path(path).name for path in host.asked if "engine/" in path or "app.js" in path] == ["app.js"]

    # The browser would put a waiting service worker in charge now that no tab is left.
    player.driver.get("about:blank")
    player.driver.get(table)
    player.wait_until(lambda: on_show(player) == before, "the same cards")
    player.expect_edition("first")
    record = finish_and_replay(player, tmp_path)
    assert "stock" in record["deals"][0]

    assert player.troubles() == []
    player.driver.get(table)
    player.expect_edition("second")
    # On a slow machine the old page is drawn meanwhile, and may miss the pictures that are being deleted.
    assert [trouble for trouble in player.troubles() if not trouble.startswith("Not loaded")] == []
    player.run("sessionStorage.removeItem('troubles')")
    assert finish_and_replay(player, tmp_path) == record
    assert len(player.run("return caches.keys()")) == 1
