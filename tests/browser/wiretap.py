"""Standing between a page and its table's socket."""

import json

# On a slow machine the page would otherwise turn to HTTP: to fetch its first view, or to send an action again.
_NO_POLLING = "{ const every = setInterval; setInterval = (work, ms) => every(work, ms > 2000 ? 20 * ms : ms) }"
_PATIENCE = "{ const wait = setTimeout; setTimeout = (work, ms) => wait(work, ms > 2000 ? 20 * ms : ms) }"


class Wiretap:
    """Set it before the page loads. Playwright runs its handlers only during one of its own calls.

    `on_action` is given a function that passes the action on, and may call it now, later or never.
    """

    def __init__(self, page, on_action=lambda pass_on: pass_on(), patient=True):
        self.on_action, self.actions, self.answers = on_action, [], []
        self.drops = lambda message: False
        self.sockets = 0
        page.add_init_script(_NO_POLLING + patient * _PATIENCE)
        page.route_web_socket("**/live*", self._connect)

    def _connect(self, page_end):
        server_end = page_end.connect_to_server()
        self.sockets += 1

        def from_page(text):
            if "action" in (message := json.loads(text)):
                self.actions.append(message)
                self.on_action(lambda: server_end.send(text))
            else:
                server_end.send(text)

        def from_server(text):
            if "key" in (message := json.loads(text)):
                self.answers.append(message)
            if not self.drops(message):
                page_end.send(text)

        page_end.on_message(from_page)
        server_end.on_message(from_server)


def actions_sent(page):
    """The actions that the page sends, by either way, each once."""
    assert page.url == "about:blank", "A socket that is open already would go unheard"
    sent = []

    def note(message):
        if "action" in message and message not in sent:
            sent.append(message)

    page.on("request", lambda request: request.url.endswith("/actions") and note(request.post_data_json))
    page.on("websocket", lambda socket: socket.on("framesent", lambda text: note(json.loads(text))))
    return sent
