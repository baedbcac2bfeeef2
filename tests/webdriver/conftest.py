import pytest

from tests.webdriver.browsers import firefox, webkit
from tests.webdriver.page import Page
from tests.webdriver.proxy import Proxy


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["firefox", "webkit"])
def browser(request, server, tmp_path_factory):
    with Proxy(server) as proxy, request.param(proxy, tmp_path_factory.mktemp("browser")) as driver:
        yield driver, proxy


@pytest.fixture
def page(browser):
    """A first visit. Any error in a page or any failed request fails the test."""
    page = Page(*browser)
    page.arrive()
    yield page
    assert page.leave() == []
