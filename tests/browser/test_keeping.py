"""How a browser keeps the game, and how a new version takes over. `tests/webdriver` plays whole matches on a site."""

import shutil

import pytest
from playwright.sync_api import expect

from coinche.offline.version import PACKAGE
from tests.browser.test_sheet import SAVE, begin
from tests.browser.visitor import ENGINE_MS, INSECURE_HOST, choose, hand
from tests.scoring import Scorer
from tests.serving import Server, wait_until
from tests.static_host import StaticHost, edition

READY = "[data-offline=ready]"
UPDATE = "[data-do=update]"
SETTINGS = ".home-tools button"
OPT_IN = "[data-do=opt-in]"
KEPT = "async () => [(await caches.keys()).length, (await navigator.serviceWorker.getRegistrations()).length]"
# A page that has lost its server starts the engine. With this worker, that costs nothing.
IDLE_WORKER = "Worker = class { constructor(_, { type }) {} postMessage() {} terminate() {} }"
FULL_WHILE_THE_SNAPSHOT_STAYS = """{ const { put } = Cache.prototype, remove = IDBObjectStore.prototype.delete;
  Cache.prototype.put = () => Promise.reject(new DOMException("", "QuotaExceededError"));
  IDBObjectStore.prototype.delete = function (key) { Cache.prototype.put = put; return remove.call(this, key) };
}"""
HOLD_DOWNLOADS = """() => void navigator.locks.request("coinche / versions", () => {
  document.body.dataset.held = "";
  return new Promise((release) => (window.release = release));
})"""
# A download holds this lock until it has ended, one way or the other.
DOWNLOADS_END = "navigator.locks.request('coinche / versions', () => {})"
HOLD_CLAIMS = """() => {
  const { postMessage } = ServiceWorker.prototype, released = new Promise((release) => (window.release = release));
  ServiceWorker.prototype.postMessage = function (...claim) {
    document.body.dataset.held = "";
    released.then(() => postMessage.apply(this, claim));
  };
}"""
DATABASES = "async () => (await indexedDB.databases()).map(({ name }) => name)"


@pytest.fixture
def host(tmp_path):
    with StaticHost(tmp_path / "host") as running:
        yield running


@pytest.fixture
def idle(packed_engine):
    """An engine that never starts, for the tests that play no card."""
    return {"engine/setup.json": packed_engine["engine/setup.json"], "engine/large.bin": bytes(10**6), "worker.js": b""}


def kept(page, address):
    page.goto(address)
    page.wait_for_selector(READY)
    return page


def expect_edition(page, name):
    expect(page.locator(f"html[data-edition={name}] #app > *").first).to_be_attached()


def test_a_half_published_version_is_never_used_and_a_whole_one_takes_over_every_tab(host, visit, idle):
    host.publish("/", edition(idle, "first"))
    visitor = visit(host)
    visitor.foresee_outage()
    page, other = (kept(tab, host.url) for tab in (visitor.page, visitor.new_tab()))

    second = edition(idle, "second")
    (script,) = (name for name in second if name.endswith("app.js"))
    host.publish("/", second | {script: second[script][:-100]})
    with page.expect_request_finished(lambda request: "app.js?" in request.url):
        page.reload()
    page.evaluate(DOWNLOADS_END)
    host.stop()
    expect_edition(kept(page, host.url), "first")
    assert not page.locator(UPDATE).count()

    # This page may not have asked for the listing yet, and must not begin a download as it is left.
    page.goto("about:blank")
    # The browser's HTTP cache still holds the short script.
    (host.folder / script).write_bytes(second[script])
    host.start()
    page.goto(host.url)
    other.wait_for_selector(UPDATE)
    host.stop()
    expect_edition(kept(page, host.url), "first")
    page.click(UPDATE)
    for tab in (page, other):
        expect_edition(tab, "second")
    assert sum(path.endswith("large.bin") for path in host.asked) == 1


def test_a_download_that_is_cut_short_or_refused_says_so_and_is_taken_up_again(host, visit, idle):
    def cut_short(request):
        if "large.bin" in request.path:
            request.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Length: 1000000\r\n\r\n" + bytes(1000))
        elif "icon-512" in request.path:
            request.send_error(503)
        return "large.bin" in request.path or "icon-512" in request.path

    host.publish("/", edition(idle, "first"))
    host.trouble = cut_short
    visitor = visit(host)
    visitor.foresee("net::ERR_", "503")
    visitor.home().wait_for_selector("[data-offline=failed]")
    host.trouble, host.asked = None, []
    visitor.page.click("[data-do=retry]")
    visitor.page.wait_for_selector(READY)
    fetched = {path.rpartition("/")[2] for path in host.asked} - {"service-worker.js"}
    assert fetched == {"offline.json", "large.bin", "icon-512.png"}


def test_sites_of_one_origin_keep_apart_and_each_can_be_installed(host, visit, idle):
    visitor = visit(host)
    visitor.foresee_outage()
    page = visitor.page
    for path, name in (("/", "outer"), ("/club/", "inner")):
        host.publish(path, edition(idle, name))
        expect_edition(kept(page, host.url + path), name)
    host.publish("/", edition(idle, "newer"))
    page.goto(host.url)
    page.click(UPDATE)
    expect_edition(page, "newer")

    host.stop()
    for path, name in (("/index.html?from=home", "newer"), ("/club/", "inner")):
        expect_edition(kept(page, host.url + path), name)
    found = visitor.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in found} <= {"in-incognito"}


def test_a_site_whose_cache_was_emptied_is_kept_again_at_the_cost_of_its_snapshot(host, visit, idle):
    host.publish("/", edition(idle, "first"))
    visitor = visit(host)
    visitor.foresee_outage()
    page = kept(visitor.page, host.url)
    page.evaluate("async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)))")
    page.add_init_script(FULL_WHILE_THE_SNAPSHOT_STAYS)
    kept(page, host.url)
    host.stop()
    expect_edition(kept(page, host.url), "first")


def test_with_no_service_worker_a_site_plays_while_online_and_says_so(host, visit, idle, packed_engine, size):
    """In the short form the engine only says that it is ready. `test_engine.py` starts it with no service worker."""
    ready = idle | {"worker.js": b'postMessage({ state: { phase: "ready" } })'}
    host.publish("/", edition(size(ready, packed_engine), "first"))
    page = visit(host, host=INSECURE_HOST).home()
    expect(page.locator("[data-offline=unavailable]")).to_contain_text("only with a network", timeout=ENGINE_MS)
    if size(False, True):
        page.click(".play")
        choose(page)
        assert len(hand(page)) == 8


def opt_in(visitor):
    visitor.foresee_outage()
    visitor.home().click(SETTINGS)
    visitor.page.check(OPT_IN)
    visitor.page.wait_for_selector(READY, timeout=ENGINE_MS)
    return visitor.page


def test_someone_who_only_plays_online_gets_no_engine_and_no_service_worker(visit):
    visitor, asked = visit(), []
    visitor.context.on("request", lambda request: asked.append(request.url))
    choose(page := visitor.start_match())
    visitor.home().click(SETTINGS)
    expect(page.locator(OPT_IN)).not_to_be_checked()
    assert page.evaluate(KEPT) == [0, 0]
    assert [url for url in asked if any(word in url for word in ("engine", "worker", "offline.json"))] == []


def held_opt_in(visitor, hold):
    """The switch is on, and what it starts waits for `release()`."""
    visitor.foresee_outage()
    visitor.context.add_init_script(IDLE_WORKER)
    (page := visitor.home()).click(SETTINGS)
    page.evaluate(hold)
    page.check(OPT_IN)
    page.wait_for_selector("[data-held]")
    return page


def test_a_change_of_mind_while_another_tab_downloads_leaves_no_service_worker(visit):
    page = held_opt_in(visit(), HOLD_DOWNLOADS)
    page.evaluate("navigator.serviceWorker.register = async () => console.error('It was registered'); 0")
    page.uncheck(OPT_IN)
    page.evaluate("release()")
    page.evaluate(DOWNLOADS_END)
    assert page.evaluate(KEPT) == [0, 0]


@pytest.mark.parametrize("hold", [HOLD_DOWNLOADS, HOLD_CLAIMS], ids=["another tab downloads", "the worker starts"])
def test_two_changes_of_mind_are_followed(visit, hold):
    page = held_opt_in(visit(), hold)
    page.uncheck(OPT_IN)
    page.check(OPT_IN)
    page.evaluate("release()")
    # The engine is started too, so that its slow first start is not left for the train.
    page.wait_for_selector(f"{READY}[data-engine=starting]", timeout=ENGINE_MS)
    assert page.evaluate(KEPT) == [1, 1]


def test_a_service_worker_that_never_answers_is_given_up_and_can_be_tried_again(visit):
    (visitor := visit()).page.clock.install()
    page = held_opt_in(visitor, HOLD_CLAIMS)
    page.clock.fast_forward(30_000)
    page.wait_for_selector("[data-offline=failed]")
    page.evaluate("release()")
    page.click("[data-do=retry]")
    page.wait_for_selector(READY, timeout=ENGINE_MS)


def test_a_sheet_does_not_wait_for_the_engine(server, visit):
    (visitor := visit()).context.add_init_script(IDLE_WORKER)
    page = opt_in(visitor)
    page.goto(visitor.origin + Scorer.open(server).link)
    page.wait_for_selector("[data-takers]")
    visitor.context.set_offline(True)
    begin(page, "NS", 80, "90")
    expect(page.locator(".saving")).to_contain_text("scored later")
    page.click(SAVE)
    expect(page.locator(".waiting-note")).to_contain_text("1 change is kept")
    assert "coinche-unsent" in page.evaluate(DATABASES)
    visitor.home().click(SETTINGS)
    page.click(OPT_IN)
    wait_until(lambda: "coinche-unsent" not in page.evaluate(DATABASES))


def newer_server(folder, port):
    # Bytecode that another process is writing may be gone by the time that it is copied.
    shutil.copytree(PACKAGE, package := folder / "newer/coinche", ignore=shutil.ignore_patterns("*.pyc.*"))
    with (package / "server/static/app.js").open("a") as script:
        script.write('document.documentElement.dataset.edition = "newer";')
    # With the expert as its default, this copy would compile a solver of its own.
    with (package / "bots/__init__.py").open("a") as levels:
        levels.write('DEFAULT_LEVEL = "club"\n')
    server = Server(folder, env={"PYTHONPATH": str(package.parent)})
    server.port = port
    return server


def test_a_kept_page_opens_with_its_server_lost_and_updates_when_it_meets_another_build(own_server, visit, tmp_path):
    visitor = visit(own_server)
    visitor.foresee("502", "503")
    visitor.context.add_init_script(IDLE_WORKER)
    page = opt_in(visitor)
    old, answers = page.get_attribute("html", "data-build"), set()
    own_server.stop()
    with StaticHost(tmp_path, own_server.port) as proxy:
        refusing, hanging = lambda request: request.send_error(502) or True, lambda request: request.stopped.wait()
        for proxy.trouble, path in ((refusing, "/concours/any/desk"), (refusing, "/"), (hanging, "/")):
            assert "default-src 'none'" in page.goto(own_server.url + path).headers["content-security-policy"]
            page.wait_for_selector(".play" if path == "/" else ".notice-page")
        page.goto("about:blank")

    with newer_server(tmp_path, own_server.port) as newer:
        page.on("response", lambda answer: answers.add((answer.request.headers.get("coinche-build"), answer.status)))
        page.goto(newer.url, wait_until="commit")
        page.wait_for_selector("html[data-edition=newer] .home", timeout=ENGINE_MS)
        assert {status for build, status in answers if build == old} == {503}
        new = page.get_attribute("html", "data-build")
        wait_until(lambda: page.evaluate(KEPT) == [1, 1] and (new, 200) in answers)
        page.goto("about:blank")

    # This server has no version to keep, so the player chooses between playing online and their kept copy.
    own_server.arguments = ("--offline", "off")
    page.goto(own_server.start().url)
    page.click(UPDATE)
    page.wait_for_selector("html[data-site=served] [data-way=friends]")
    wait_until(lambda: page.evaluate(KEPT) == [0, 0])
