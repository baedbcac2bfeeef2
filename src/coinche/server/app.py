"""The application, put together."""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from coinche.concours.drawing import Drawer
from coinche.concours.keeping import Keeper
from coinche.concours.running import Runner
from coinche.daily.days import Days
from coinche.live.hub import Hub
from coinche.reviews.cache import Cache
from coinche.reviews.jobs import Coach
from coinche.server.chores import doing_chores
from coinche.server.context import Site
from coinche.server.errors import answer_errors
from coinche.server.offer import Offer
from coinche.server.routes import (
    blocks,
    coach,
    codes,
    concours,
    concours_following,
    concours_lists,
    concours_online,
    concours_page,
    concours_rounds,
    concours_sheets,
    conventions,
    daily,
    devices,
    holdings,
    joining,
    lessons,
    me,
    pages,
    player_data,
    players,
    progress,
    quick,
    ratings,
    reviews,
    setup,
    sheets,
    sockets,
    table_page,
    tables,
)
from coinche.server.runtime.capacity import Capacity, RefusingEarly
from coinche.server.runtime.limits import Guards, Limits
from coinche.server.runtime.middleware import BoundedBodies, ProtectiveHeaders, SameBuild
from coinche.server.wire import ViewWriter
from coinche.store.store import Store

PUBLIC_ROUTERS = (tables.router, players.router, player_data.public_router, concours.router)
# A request is tried against the routes one by one, so the busiest come first.
PRIVATE_ROUTERS = (
    concours_following.router,
    table_page.router,
    setup.router,
    me.router,
    holdings.router,
    quick.router,
    ratings.router,
    concours_lists.router,
    concours_online.router,
    concours_page.router,
    blocks.router,
    coach.router,
    concours_rounds.router,
    concours_sheets.router,
    codes.router,
    conventions.router,
    daily.router,
    devices.router,
    joining.router,
    lessons.router,
    player_data.router,
    progress.router,
    reviews.router,
    sheets.router,
)


def create_app(store: Store, limits: Limits, network_url: str | None, offline: str = "on-demand") -> FastAPI:
    offer = Offer(pages.addresses(), allowed=offline != "off")
    hub = Hub(store, limits.idle_seconds, limits.absence_seconds)
    jobs = Coach(hub.thinkers, Cache(store, limits.cached_reviews), limits.reviews)
    days = Days(hub)
    keeper, drawer = Keeper(store, limits.concours_bytes), Drawer()
    capacity = Capacity(hub, limits)
    runner = Runner(hub, keeper, drawer, capacity.keep_room)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with (
            hub.running(),
            aclosing(jobs),
            aclosing(days.expert),
            aclosing(drawer),
            offer.running(prepare=offline == "prepare"),
            capacity.watching(),
            doing_chores(hub, keeper, runner, limits.background_reviews_per_hour),
        ):
            yield

    # FastAPI's own documentation pages load their scripts from another site.
    app = FastAPI(
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        # Telemetry would export the messages of errors, which could quote a hand.
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    views = ViewWriter(limits.absence_seconds)
    app.state.site = Site(hub, jobs, days, keeper, drawer, runner, Guards(limits), capacity, views, network_url)
    app.state.offer = offer
    answer_errors(app)
    app.add_middleware(BoundedBodies, limits=limits)
    app.add_middleware(RefusingEarly, capacity=capacity)
    app.add_middleware(SameBuild, build=offer.build)
    app.add_middleware(ProtectiveHeaders)
    polled, *private = PRIVATE_ROUTERS
    for router in (polled, sockets.router, *PUBLIC_ROUTERS, *private, pages.router, pages.offline_router):
        # `include_router` would build each route again at its first request, while every table waited.
        app.routes.extend(router.routes)
    app.mount("/static", pages.static_files)
    app.openapi = _public_interface().openapi  # type: ignore[method-assign]
    return app


def _public_interface() -> FastAPI:
    """It serves nothing, and is only there to be described."""
    public = FastAPI(title="Coinche", version=version("coinche"), generate_unique_id_function=lambda route: route.name)
    for router in PUBLIC_ROUTERS:
        public.include_router(router)
    return public
