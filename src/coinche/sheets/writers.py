"""A player's right to write on a sheet. The writers' token is not stored, so each device gets its own."""

from __future__ import annotations

from contextlib import suppress

from coinche.access.tokens import derive_token, digest
from coinche.sheets import keeping
from coinche.sheets.errors import NoSuchSheet, NotAWriter
from coinche.store.queries import holdings
from coinche.store.queries.players import Player
from coinche.store.store import Store


async def proof_of(store: Store, token: str) -> str:
    """The digest of the writers' token that this one is, or stands for."""
    return await store.read(holdings.writers_token, digest(token)) or digest(token)


async def take_in(store: Store, player: Player, name: str, token: str) -> bool:
    """Make the sheet the player's too, if the token writes on it."""
    with suppress(NoSuchSheet, NotAWriter):
        sheet = await keeping.load(store, name)
        keeping.require_writer(sheet, await proof_of(store, token))
        await store.write(holdings.keep_sheet, player.id, keeping.log_id(name), sheet.link.at)
        return True
    return False


async def device_token(store: Store, player: Player, name: str) -> str | None:
    """This device's token for a sheet of its player's. It is the same each time, and ends if they sign it out.

    There is none once the link by which the player got the sheet has been withdrawn.
    """
    kept_at = await store.read(holdings.sheet_kept_at, player.id, keeping.log_id(name))
    if kept_at is None:
        return None
    link = (await keeping.load(store, name)).link
    if kept_at < link.at:
        return None
    token = derive_token(player.secret, "sheet", link.token)
    await store.write(holdings.add_sheet_token, digest(token), player.device, link.token)
    return token


async def latest(store: Store, player: Player, limit: int | None) -> dict[str, float]:
    """The player's sheets, with when the link to each was made."""
    kept = await store.read(holdings.latest_sheets, player.id, limit)
    return {log_id.partition(":")[2]: at for log_id, at in kept}
