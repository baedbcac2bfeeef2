from contextlib import ExitStack
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.browser.laying import SOUTH_TAKES, Laid
from tests.browser.visitor import hand, tap
from tests.faults.test_nginx import nginx
from tests.forking import ForkedServer
from tests.serving import wait_until


def test_a_page_whose_node_is_killed_goes_on_at_another_by_itself(visit, on_postgres, tmp_path):
    with ExitStack() as stack:
        first, second = (stack.enter_context(ForkedServer(tmp_path, database=on_postgres)) for _ in range(2))
        port = stack.enter_context(nginx(tmp_path, first.port, second.port))
        table = Laid(second, SOUTH_TAKES)
        # So that the socket is sure to be at the first.
        second.kill()
        visitor = visit(SimpleNamespace(port=port), ignore_https_errors=True)
        visitor.origin = f"https://127.0.0.1:{port}"
        visitor.foresee_outage()
        visitor.foresee("502", "SSL certificate")
        page = visitor.open(table["S"])
        tap(page, "JH")
        wait_until(lambda: on_postgres.query('SELECT 1 FROM events WHERE body LIKE \'%"action":"JH"%\''))
        second.start()
        first.kill()
        table.do("E:10H N:7H W:7S")
        expect(page.locator(".playable[aria-disabled=false]")).to_have_count(7)
        tap(page, "9H")
        table["E"].view_when(lambda view: view["trick"]["cards"] == ["9H"])
        assert "JH" not in hand(page)
        page.close()
