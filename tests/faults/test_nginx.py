"""Behind a real nginx with TLS, configured as the manual says."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
from websockets.sync.client import connect

from tests.serving import (
    BOTS,
    Server,
    close_code,
    error_of,
    free_port,
    limits,
    must_act,
    plain_choice,
    play,
    receive,
    wait_until,
)

MANUAL = Path(__file__).parents[2] / "docs/hosting.md"


@contextmanager
def nginx(folder, *upstreams):
    """Runs nginx and yields its port. Only the manual's ports and the folder of its certificate are changed."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "This test needs nginx, on PATH or in /usr/sbin"
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -keyout privkey.pem -out fullchain.pem"
    names = "-subj /CN=coinche.example -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"{certify} {names}".split(), cwd=folder, check=True, capture_output=True)
    port = free_port()
    (site,) = re.findall(r"```nginx\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    (node,) = re.findall(r"server 127.0.0.1:8162.*", site)
    nodes = "".join(node.replace("8162", str(upstream)) for upstream in upstreams)
    changes = {
        node: nodes,
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/coinche": str(folder),
    }
    for printed, used in changes.items():
        assert printed in site
        site = site.replace(printed, used)
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    main = f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main}\nhttp {{ access_log off; {scratch}\n{site}}}\n")
    process = subprocess.Popen([program, "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"])

    def listening():
        assert process.poll() is None
        with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
            return True

    try:
        wait_until(listening)
        yield port
    finally:
        process.kill()
        process.wait()


class Proxied(Server):
    """The proxy, as one device sees it."""

    def __init__(self, port, certificate, address):
        self.port, self.address = port, address
        self.tls = ssl.create_default_context(cafile=certificate)
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        self.http = httpx.Client(base_url=self.url, transport=transport, timeout=20, trust_env=False)

    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}"

    def connect(self, table_id, **options):
        url, source = f"wss://127.0.0.1:{self.port}/api/tables/{table_id}/live", (self.address, 0)
        return connect(url, ssl=self.tls, proxy=None, max_queue=None, source_address=source, **options)


def test_a_match_is_played_through_nginx_and_limits_see_each_device(tmp_path, new_server):
    with ExitStack() as stack:
        server = stack.enter_context(new_server(env=limits(new_tables_per_hour=1, sockets_per_address=1)))
        port = stack.enter_context(nginx(tmp_path, server.port))
        ana, bob = (Proxied(port, tmp_path / "fullchain.pem", address) for address in ("127.0.0.2", "127.0.0.3"))
        for device in (ana, bob):
            stack.callback(device.http.close)

        south = ana.open_table(bots=BOTS, rules={"target": 100_000}).join("S")
        live = stack.enter_context(south.socket(origin=ana.url))
        assert receive(live)["seat"] == "S"
        view = play({"S": south}, lambda view: view["deal"] == 3 and view["turn"] == "S")
        assert receive(live, lambda pushed: pushed["version"] == view["version"]) == view
        assert len(south.request("GET", "/record").json()["deals"]) == 2
        assert f"wss://127.0.0.1:{port}" in south.request("GET").headers["Content-Security-Policy"]

        assert error_of(ana.http.post("/api/tables", headers={"X-Forwarded-For": "192.0.2.1"})) == (429, "too_many")
        assert close_code(stack.enter_context(ana.connect(south.id))) == 4429

        alone = bob.open_table(bots=BOTS).join("S")
        follower = stack.enter_context(alone.follow(origin=bob.url))
        while (view := follower.view_when(must_act))["turn"]:
            assert "version" in follower.act(plain_choice(view))
        assert view == alone.view()
