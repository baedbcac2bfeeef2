"""The browsers' only way to the network."""

import selectors
import socket
import threading
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

WATCHER, BLANK = "/watcher.js", "/blank"


class Proxy(ThreadingHTTPServer):
    """An HTTP proxy that leads to one server and refuses every other address.

    It gives the server a name, since browsers count 127.0.0.1 as secure and a friend's Wi-Fi address is not.
    It also adds the watcher to each page, since WebKit's driver cannot report a page's errors.
    """

    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.upstream = ("127.0.0.1", server.port)
        self.host = f"coinche.test:{server.port}"
        self.files = {
            WATCHER: ("text/javascript", Path(__file__).with_name("watcher.js").read_bytes()),
            BLANK: ("text/html", b'<!doctype html><link rel="icon" href="data:,">'),
        }
        self.refused, self.failed = [], []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def handle(self):
        # A browser that leaves a page drops the connections that it had open.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass

    def _refuse(self):
        self.server.refused.append(self.path)
        self.send_error(HTTPStatus.FORBIDDEN)

    def _answer(self, status, headers, body):
        self.send_response_only(status)
        for name, value in headers:
            if name.lower() not in ("content-length", "transfer-encoding", "connection"):
                self.send_header(name, value)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        self.wfile.write(body)

    def _forward(self):
        if urlsplit(self.path).netloc != self.server.host:
            return self._refuse()
        path = self.path.partition(self.server.host)[2]
        if path in self.server.files:
            kind, body = self.server.files[path]
            return self._answer(HTTPStatus.OK, [("Content-Type", kind)], body)
        # WebKit opens a WebSocket this way, where Firefox sends CONNECT.
        if self.headers["Upgrade"]:
            headers = "".join(f"{name}: {value}\r\n" for name, value in self.headers.items())
            return self._tunnel(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
        # The answer must come uncompressed, so that the watcher can be added to it.
        del self.headers["Accept-Encoding"]
        with closing(HTTPConnection(*self.server.upstream)) as server:
            server.request(self.command, path, self.rfile.read(int(self.headers["Content-Length"] or 0)), self.headers)
            answer = server.getresponse()
            body = answer.read()
        if answer.status >= HTTPStatus.BAD_REQUEST:
            self.server.failed.append(f"{self.command} {path}: {answer.status}")
        if answer.headers.get_content_type() == "text/html":
            body = body.replace(b"<head>", f'<head><script src="{WATCHER}"></script>'.encode())
        return self._answer(answer.status, answer.getheaders(), body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = _forward

    def do_CONNECT(self):
        if self.path != self.server.host:
            return self._refuse()
        self.send_response_only(HTTPStatus.OK)
        self.end_headers()
        return self._tunnel()

    def _tunnel(self, opening=b""):
        with socket.create_connection(self.server.upstream) as server, selectors.DefaultSelector() as ends:
            server.sendall(opening)
            ends.register(server, selectors.EVENT_READ, data=self.connection)
            ends.register(self.connection, selectors.EVENT_READ, data=server)
            while True:
                for end, _ in ends.select():
                    if not (chunk := end.fileobj.recv(65536)):
                        return
                    end.data.sendall(chunk)
