"""Prometheus metrics, on a port of their own. No label holds anything that a client chose."""

from __future__ import annotations

import time

from fastapi import FastAPI
from prometheus_client import CollectorRegistry, Gauge, Histogram, ProcessCollector, start_http_server
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coinche.server.context import Site

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


def serve_metrics(app: FastAPI, host: str, port: int) -> None:
    site: Site = app.state.site
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    gauges = {
        "tables_in_memory": ("Tables in memory", lambda: len(site.hub)),
        "tables_live": ("Tables with a socket, or a bot or a clock to run", lambda: site.hub.live),
        "sockets": ("Open sockets", lambda: len(site.guards.sockets)),
        "thinking": ("Experts' turns and hints, under way or waiting", lambda: site.hub.thinkers.table_pool.busy),
        "lag_seconds": ("How late the event loop and the commits have steadily been", lambda: site.capacity.lag),
    }
    for name, (meaning, read) in gauges.items():
        Gauge(f"coinche_{name}", meaning, registry=registry).set_function(read)
    requests = Histogram(
        "coinche_request_seconds", "Time to answer", ("route", "status"), registry=registry, buckets=_BUCKETS
    )
    app.add_middleware(_Timed, requests=requests)
    site.action_timers.append(lambda status, seconds: requests.labels("act", status).observe(seconds))
    try:
        start_http_server(port, host, registry)
    except OSError as error:
        raise ValueError(
            f"Cannot serve metrics on port {port}: {error.strerror}. Give another --metrics-port"
        ) from error


class _Timed:
    def __init__(self, app: ASGIApp, requests: Histogram) -> None:
        self._app, self._requests = app, requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = time.monotonic()

        async def noting(message: Message) -> None:
            if message["type"] == "http.response.start":
                route = getattr(scope.get("route"), "name", "none")
                self._requests.labels(route, message["status"]).observe(time.monotonic() - start)
            await send(message)

        await self._app(scope, receive, noting)
