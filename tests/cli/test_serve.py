import re
import signal
import socket
import subprocess
import sys

import pytest

from coinche.server.runtime.addresses import _network_addresses
from tests.serving import BOTS, Server, environment, play, receive, wait_until


class Bare(Server):
    """Given these arguments and no others."""

    def command(self):
        return self.arguments


def refusal(tmp_path, *arguments, **variables):
    command = [sys.executable, "-m", "coinche.cli", *arguments]
    defaults = {"COINCHE_PORT": "0", "COINCHE_DATABASE": f"sqlite:///{tmp_path}/a.db", "BROWSER": "true"}
    done = subprocess.run(command, env=environment(defaults | variables), capture_output=True, timeout=60, check=False)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1), done.stderr
    return done.stderr.decode()


def test_a_restart_returns_the_player_to_the_same_seat_and_trick(tmp_path):
    with Server(tmp_path, "--host", "") as server:
        assert "Only this machine can reach it" in server.welcome and "--host 0.0.0.0" in server.welcome
        south = server.open_table(bots=BOTS).join("S")
        before = play({"S": south}, lambda view: view["turn"] == "S" and view["last_trick"])
        with south.socket() as live:
            receive(live)
            server.process.send_signal(signal.SIGINT)
            server.process.communicate(timeout=20)
        assert (server.process.returncode, server.log.read_text()) == (0, "")
        server.start()
        assert south.view() == before
        assert south.act(before["legal"][0], before["version"]).status_code == 200


def test_with_no_command_it_opens_the_browser_and_keeps_matches_in_the_data_folder(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    home = {"HOME": str(tmp_path / "home"), "XDG_DATA_HOME": str(tmp_path / "home/data")}
    with Bare(tmp_path, env={"BROWSER": str(browser), "COINCHE_PORT": "0", **home}) as server:
        assert wait_until(lambda: opened.exists() and opened.read_text()).strip() == server.url
        assert server.http.get("/api/health").status_code == 200
    assert [path.parent.name for path in (tmp_path / "home").rglob("coinche.db")] == ["coinche"]


def test_variables_stand_for_flags_and_the_network_address_is_printed_and_linked(tmp_path):
    variables = {"COINCHE_HOST": "0.0.0.0", "COINCHE_PORT": "0", "COINCHE_DATABASE": f"sqlite:///{tmp_path}/mine.db"}
    with Bare(tmp_path, "serve", env=variables) as server:
        linked = server.http.get("/page/setup").json()["network_url"]
    assert server.port != 8162 and (tmp_path / "mine.db").exists()
    # A machine with no network has no address to offer.
    assert linked == next((f"http://{address}:{server.port}" for address in _network_addresses()), None)
    assert (f"Friends open {linked} or scan this" in server.welcome) == ("█" in server.welcome) == bool(linked)


def test_a_flag_beats_its_variable_and_a_public_url_is_the_one_linked(tmp_path):
    variables = {"COINCHE_PUBLIC_URL": "https://Coinche.example/", "COINCHE_DATABASE": "nonsense"}
    with Server(tmp_path, env=variables) as server:
        assert "Friends open https://coinche.example or scan this" in server.welcome and "█" in server.welcome
        assert server.http.get("/page/setup").json()["network_url"] == "https://coinche.example"
        with server.open_table().socket(origin="https://coinche.example") as live:
            assert receive(live)["host"]


def test_a_busy_port_says_what_to_do(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        message = refusal(tmp_path, "serve", "--port", str(port))
    assert re.search(rf"Port {port} is busy.*coinche serve --port \d+", message)
    assert not (tmp_path / "a.db").exists()


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["serve"], {"COINCHE_PORT": "70000"}, "COINCHE_PORT"),
        (["serve"], {"COINCHE_OFFLINE": "no"}, "COINCHE_OFFLINE"),
        ([], {"COINCHE_OFFLINE": "no"}, "COINCHE_OFFLINE"),
        ([], {"COINCHE_PORT": "many"}, "COINCHE_PORT must be a number"),
        (["serve", "--database", "sqlite:coinche.db"], {}, "must be a URL"),
        (["serve"], {"COINCHE_LIMIT_SOCKETS": "0"}, "COINCHE_LIMIT_SOCKETS must be"),
    ],
)
def test_a_bad_setting_is_one_line(tmp_path, arguments, variables, cause):
    assert cause in refusal(tmp_path, *arguments, **variables)
