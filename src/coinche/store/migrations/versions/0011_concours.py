"""A log may now be a concours.

No table changes. The revision makes an older release refuse the database, since it could not serve those logs.
"""

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    pass
