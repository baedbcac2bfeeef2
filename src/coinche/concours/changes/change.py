"""What every change to a concours has."""

from __future__ import annotations

from typing import Annotated, ClassVar

from pydantic import Field

from coinche.concours.errors import NotAllowed
from coinche.concours.state import Concours, Link, Role
from coinche.tables.errors import BadToken

Name = Annotated[str, Field(pattern=r"^\P{Cc}*$")]
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class Change:
    ROLES: ClassVar[tuple[Role, ...]] = ("organiser",)
    """Whose links may make it."""

    def permit(self, concours: Concours, by: Link | None) -> None:
        require_role(by, *self.ROLES)

    def check(self, concours: Concours) -> None:
        """Refuse a change that makes no sense now. An imported one is checked too, but a stored one never again."""

    def apply(self, concours: Concours) -> Concours:
        """`concours` already has the version that this change gives it."""
        raise NotImplementedError


def require_role(link: Link | None, *roles: Role) -> Link:
    if link is None:
        raise BadToken("no_token")
    if link.role not in roles:
        raise NotAllowed("teams_only" if roles == ("team",) else "organiser_only")
    return link
