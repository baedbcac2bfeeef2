"""`coinche` and `coinche serve`."""

import io
import os
import sys
import threading
from typing import Annotated, Literal, cast, get_args

import typer

from coinche.cli.console import write
from coinche.cli.database import DatabaseOption, database_url
from coinche.cli.errors import UNREADABLE, fail

HOST = "127.0.0.1"
PORT = 8162
Offline = Literal["on-demand", "prepare", "off"]


def serve(
    host: Annotated[
        str, typer.Option(envvar="COINCHE_HOST", help="The address to listen on. 0.0.0.0 opens it to your network.")
    ] = HOST,
    port: Annotated[int, typer.Option(envvar="COINCHE_PORT", min=0, max=65535, help="0 takes any free port.")] = PORT,
    database: DatabaseOption = None,
    public_url: Annotated[
        str | None, typer.Option(envvar="COINCHE_PUBLIC_URL", help="The address that players use, behind a proxy.")
    ] = None,
    metrics_port: Annotated[
        int | None,
        typer.Option(envvar="COINCHE_METRICS_PORT", min=1, max=65535, help="Serve Prometheus metrics there."),
    ] = None,
    offline: Annotated[
        Offline,
        typer.Option(
            envvar="COINCHE_OFFLINE",
            help="When to get the engine that lets players go on with no network: when one asks, now, or never.",
        ),
    ] = "on-demand",
) -> None:
    """Serve the game."""
    # An empty host would mean every address, which nobody should get from an unset shell variable.
    _serve(host or HOST, port, database, public_url, offline, open_browser=False, metrics_port=metrics_port)


def play() -> None:
    """Serve the game on this machine, and open it in the browser."""
    port = os.environ.get("COINCHE_PORT") or str(PORT)
    if not (port.isdecimal() and len(port) <= 5 and int(port) <= 65535):
        fail(f"COINCHE_PORT must be a number from 0 to 65535, not “{port}”", UNREADABLE)
    host, database, public_url = (os.environ.get(f"COINCHE_{name}") for name in ("HOST", "DATABASE", "PUBLIC_URL"))
    if (offline := os.environ.get("COINCHE_OFFLINE") or "on-demand") not in get_args(Offline):
        fail(f"COINCHE_OFFLINE must be one of {', '.join(get_args(Offline))}, not “{offline}”", UNREADABLE)
    _serve(host or HOST, int(port), database, public_url, cast(Offline, offline), open_browser=True)


def _serve(
    host: str,
    port: int,
    database: str | None,
    public_url: str | None,
    offline: Offline,
    open_browser: bool,
    metrics_port: int | None = None,
) -> None:
    import webbrowser

    from coinche.server.app import create_app
    from coinche.server.runtime import addresses, running
    from coinche.server.runtime.limits import Limits
    from coinche.store.claim import Claim
    from coinche.store.database import BadDatabase
    from coinche.store.store import Store

    try:
        limits = Limits.from_environment(os.environ)
        public = [addresses.check_public_url(public_url)] if public_url else []
        # The database comes before the port, so that a second server is not told to choose another port.
        claim = Claim(url := database_url(database))
        listener = addresses.listen(host, port)
        local, network = addresses.urls(listener)
        claim.publish(local)
        store = Store(url)
        network = public or network
        app = create_app(store, limits, network[0] if network else None, offline)
        if metrics_port:
            from coinche.server.runtime.metrics import serve_metrics

            serve_metrics(app, host, metrics_port)
    except (ValueError, addresses.CannotListen, BadDatabase) as error:
        fail(str(error), UNREADABLE)

    def announce() -> None:
        write(sys.stdout, _welcome(local, network))
        if open_browser:
            # A text-mode browser would hold up the server until it quit.
            threading.Thread(target=webbrowser.open, args=(local,), daemon=True).start()

    running.run(app, listener, limits, announce)


def _welcome(local: str, network: list[str]) -> str:
    lines = [f"Coinche is at {local}"]
    if network:
        lines += [f"Friends open {network[0]} or scan this:", _qr_code(network[0])]
        lines += [f"If that does not reach you, try {other}" for other in network[1:]]
    else:
        lines += ["Only this machine can reach it. To let friends on your network in: coinche serve --host 0.0.0.0"]
    return "\n".join([*lines, "Ctrl+C stops it. Your matches are kept.\n"])


def _qr_code(url: str) -> str:
    import segno

    drawing = io.StringIO()
    # Half blocks are the most compact, but not every console has them.
    compact = "▀".encode(getattr(sys.stdout, "encoding", None) or "ascii", "ignore") != b""
    segno.make_qr(url).terminal(drawing, compact=compact, border=2)
    return drawing.getvalue().rstrip("\n")
