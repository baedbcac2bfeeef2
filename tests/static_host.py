"""A web host that knows nothing of Coinche, and the sites that tests put on it."""

import os
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from filelock import FileLock

from coinche.offline import version
from coinche.offline.site import site_files, write_site


def engine_files(tmp_path_factory):
    """The engine, packed once for all of pytest's processes."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "engine"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            files = version.engine_files()
            folder.mkdir()
            for name, content in files.items():
                (folder / name.removeprefix("engine/")).write_bytes(content)
    return {f"engine/{name}": content for name, content in version.read_files(folder).items()}


def edition(engine, name, script=b""):
    """A site's files. Its page runs this script first, and has the name in `data-edition`."""
    contents = version.page_files() | engine
    mark = f'document.documentElement.dataset.edition = "{name}";\n'.encode()
    return site_files(contents | {"app.js": mark + script + contents["app.js"]})


class StaticHost:
    """It can be stopped and started on one port. Like GitHub Pages, it lets a browser keep any file for ten minutes."""

    def __init__(self, folder, port=0):
        self.folder, self.port = folder, port
        self.asked = []
        self.trouble = None
        """If set, it is given each request's handler first, and returns whether it has dealt with the request."""
        self._server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def publish(self, path, files):
        write_site(self.folder / path.strip("/"), files)

    def start(self):
        if not self._server:
            self.stopped = threading.Event()
            self._server = _Server(("127.0.0.1", self.port), partial(_Handler, self))
            self.port = self._server.server_port
            threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self.stopped.set()
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class _Server(ThreadingHTTPServer):
    request_queue_size = 64


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host, self.stopped = host, host.stopped
        super().__init__(*arguments, directory=host.folder)

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass

    def parse_request(self):
        # A browser may have opened this connection in advance, before the host stopped.
        if not super().parse_request() or self.stopped.is_set():
            return False
        self.host.asked.append(self.path.partition("?")[0])
        return not (self.host.trouble and self.host.trouble(self))

    def send_response(self, code, message=None):
        super().send_response(code, message)
        # A 502 is a proxy's own answer, which it does not let anyone keep.
        if code != 502:
            self.send_header("Cache-Control", "max-age=600")
