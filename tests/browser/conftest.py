import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks import chromium
from tests.browser.visitor import INSECURE_HOST, PATIENCE_MS, Visitor
from tests.forking import ForkedServer
from tests.serving import limits

# An address bar that nobody sees costs a second for each context. This list replaces Playwright's, so it repeats some.
UNWANTED = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess,RenderDocument,"
    "AimEnabled,DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,Translate"
)


def launch_options():
    rules = f"--host-resolver-rules=MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    arguments = ["--disable-background-networking", "--no-proxy-server", rules, f"--disable-features={UNWANTED}"]
    # Optimising the engine's WebAssembly is a third of the cost of starting it, and no test plays long enough to gain.
    arguments.append("--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering")
    return {"executable_path": chromium.program(), "args": arguments}


def launch(playwright):
    return playwright.chromium.launch(**launch_options())


# Not for the whole session: Playwright keeps an event loop running, and other folders' tests start their own.
@pytest.fixture(scope="package")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield (browser := launch(playwright))
        browser.close()


@pytest.fixture
def visit(browser, server):
    """Makes visitors, each with a browser context of their own. Any trouble in one of them fails the test."""
    visitors = []

    def visit(at=server, **options):
        visitors.append(Visitor(browser, at, **options))
        return visitors[-1]

    yield visit
    assert not [trouble for visitor in visitors for trouble in visitor.leave()]


@pytest.fixture
def own_server(tmp_path):
    """A server that a test may stop, where a minute's absence lasts a second. Ask for it before `visit`."""
    with ForkedServer(tmp_path, env=limits(absence_seconds=1)) as running:
        yield running
