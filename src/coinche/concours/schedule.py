"""When an online concours next needs the server."""

from __future__ import annotations

from coinche.concours import stages, weekly
from coinche.concours.changes.online import lone_entries
from coinche.concours.state import Concours, Round

AT_ONCE = 0.0


def due_at(concours: Concours) -> float | None:
    """It is stored with each change, so whichever node is alive then does the work."""
    if concours.in_play or unopened(concours) or weekly.is_to_repeat(concours):
        return AT_ONCE
    return concours.draw_at if concours.draw_at is not None and can_draw(concours) else None


def unopened(concours: Concours) -> bool:
    """Whether the last round has been drawn, and has no tables yet."""
    return bool(
        concours.plan.online and concours.rounds and not (last := concours.rounds[-1]).live and last.still_out()
    )


def round_in_play(concours: Concours) -> Round | None:
    """None if the tables in play are those of a draw that was altered or taken back."""
    return next((each for each in concours.rounds[-1:] if each.live and each.live == concours.in_play), None)


def can_draw(concours: Concours) -> bool:
    teams = len(concours.present) - len(lone_entries(concours)) // 2
    if teams < concours.plan.per_table or any(each.still_out() for each in concours.rounds[-1:]):
        return False
    return stages.next_stage(concours) is not None
