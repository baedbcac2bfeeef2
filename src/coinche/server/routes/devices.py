"""Private routes about a player's devices."""

from __future__ import annotations

from fastapi import APIRouter, Response
from pydantic import BaseModel
from typing_extensions import TypedDict

from coinche.access import codes
from coinche.players import identity, linking
from coinche.protocol.bodies import HexId, Key, Secret
from coinche.server.context import Address, TheSite
from coinche.server.cookies import Me, MeChanging, MeIfAny, drop_token
from coinche.server.errors import ERROR_RESPONSES
from coinche.server.routes.me import Profile, describe
from coinche.store.queries import devices
from coinche.store.queries.devices import LinkKind

router = APIRouter(prefix="/page/me", responses=ERROR_RESPONSES)


class DeviceLine(TypedDict):
    id: str
    label: str | None
    seen_at: float
    here: bool


class Devices(TypedDict):
    devices: list[DeviceLine]
    recovery_made_at: float | None


class DeviceCode(TypedDict):
    code: str
    life: float


class NewRecovery(BaseModel):
    key: Key


class Presented(BaseModel):
    kind: LinkKind
    secret: Secret


class LinkOwner(TypedDict):
    id: str
    name: str | None
    face: str | None
    merges: bool
    """Whether this device has a player who has no other, and whose matches would so go with it."""


@router.get("/devices")
async def list_devices(site: TheSite, player: Me) -> Devices:
    return {
        "devices": [
            {"id": each.id, "label": each.label, "seen_at": each.seen_at, "here": each.id == player.device}
            for each in await site.hub.store.read(devices.of_player, player.id)
        ],
        "recovery_made_at": await site.hub.store.read(devices.recovery_made_at, player.id),
    }


@router.post("/devices/{device}/sign-out")
async def sign_out(response: Response, site: TheSite, player: Me, device: HexId) -> None:
    """No rate applies, or a thief could use it up to stay signed in."""
    await linking.sign_out(site.hub, player, device)
    if device == player.device:
        drop_token(response, player.secret)


@router.post("/code")
async def offer_code(site: TheSite, player: MeChanging) -> DeviceCode:
    return {"code": await linking.new_code(site.hub.store, player), "life": codes.DEVICE_CODE_LIFE}


@router.post("/recovery")
async def make_recovery(site: TheSite, player: MeChanging, body: NewRecovery) -> str:
    return await linking.new_recovery(site.hub.store, player, body.key)


@router.post("/link/look")
async def look_up_link(site: TheSite, address: Address, player: MeIfAny, body: Presented) -> LinkOwner:
    """Whose code or recovery link this is, without using it."""
    with site.guards.wrong_codes.unless_right(address):
        owner = await linking.owner_of(site.hub.store, linking.read_link(body.kind, body.secret), player)
    merges = player is not None and len(await site.hub.store.read(devices.of_player, player.id)) == 1
    return {"id": owner.id, "name": owner.name, "face": owner.face, "merges": merges}


@router.post("/link")
async def follow_link(site: TheSite, address: Address, player: MeChanging, body: Presented) -> Profile:
    """The device keeps its cookie, so a lost answer loses nothing."""
    link = linking.read_link(body.kind, body.secret)
    with site.guards.wrong_codes.unless_right(address):
        await linking.follow(site.hub, player, link, site.guards.limits.devices_per_player)
    return await describe(site, await identity.require(site.hub.store, player.secret))
