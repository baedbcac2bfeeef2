"""Entering the queue, alone or with a friend, and leaving it."""

from __future__ import annotations

import json
import time
from dataclasses import asdict

from coinche.access import codes
from coinche.access.tokens import derive_id, digest
from coinche.game.agreements import Agreement
from coinche.game.rules import Rules
from coinche.live.hub import Hub
from coinche.players.seats import is_playing
from coinche.quick.errors import Impossible, KeptOut
from coinche.ratings.public import strengths
from coinche.store.queries import blocks, quick
from coinche.store.queries.players import Player
from coinche.store.queries.quick import Entry, Member
from coinche.store.store import Store
from coinche.tables.errors import KeyReused, NotFound

LEASE = 5.0
"""Seconds for which a page counts as open after a report. This is for pages that close without saying so."""
_KEPT = 1800.0
"""Seconds for which an entry outlives its lease. A phone hides the page while its owner sends the invitation."""


def partner_code(key: str) -> str:
    return codes.derive_code(key, codes.PARTNER_CODE_LENGTH)


def require_unbanned(player: Player | Member) -> None:
    if player.banned_at is not None:
        raise KeptOut("banned_from_queue")


async def unfinished_table(hub: Hub, player_id: str) -> str | None:
    """The quick match that this player is still seated at."""
    return await _table_in_play(hub, await hub.store.read(quick.entry_of, player_id))


async def _table_in_play(hub: Hub, entry: Entry | None) -> str | None:
    """Once a table is not, it stays so, since a quick match has no rematch and keeps no seat."""
    return entry.log_id if entry and entry.log_id and await is_playing(hub, entry.player_id, entry.log_id) else None


async def invitation(store: Store, player: Player | None, typed: str) -> Member:
    """Whoever invites a partner with this code."""
    inviter = await store.read(quick.inviter, digest(codes.read_code(typed)), time.time() - _KEPT)
    if inviter is None or (player and inviter.entry.player_id in await store.read(blocks.avoided, player.id)):
        raise NotFound("no_such_code")
    if player and player.id == inviter.entry.player_id:
        raise Impossible("own_invitation")
    return inviter


async def enter(
    hub: Hub,
    player: Player,
    key: str,
    preset: str,
    agreement: Agreement | None,
    invites: bool = False,
    inviter: Entry | None = None,
) -> str | None:
    """Take a place, instead of any that the player had on another page. If they have a table, return that instead."""
    require_unbanned(player)
    earlier = await hub.store.read(quick.entry_of, player.id)
    if table_id := await _table_in_play(hub, earlier):
        return table_id
    entry_id, now = derive_id(key), time.time()
    if any(member.entry.player_id != player.id for member in (await hub.store.read(quick.party_of, entry_id))[:1]):
        raise KeyReused("key_reused")
    entry = Entry(
        player.id,
        entry_id,
        preset,
        strength=(await strengths(hub.store, Rules.preset(preset).game, [player.id]))[player.id],
        party=inviter.id if inviter else entry_id,
        code=digest(partner_code(key)) if invites else None,
        since=None if invites else now,
        # Only a report starts the lease, since this request may have arrived after its page had closed.
        here_until=now - LEASE,
        card=json.dumps(asdict(agreement)) if agreement else None,
    )
    try:
        return await hub.store.write(quick.enter, entry, earlier.log_id if earlier else None, now, now - _KEPT)
    except quick.NoInvitation:
        raise Impossible("invitation_taken") from None


async def leave(store: Store, key: str) -> str | None:
    """Returns the player's table, if they were seated first."""
    entry_id = derive_id(key)
    # Anyone may send any key, so one that names no entry must not cost a write.
    return await store.write(quick.leave, entry_id) if await store.read(quick.party_of, entry_id) else None
