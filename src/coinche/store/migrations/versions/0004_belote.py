"""Logs may now hold Belote, the newer options, and a sheet's penalties and direction of play.

No table changes. The revision makes an older release refuse the database, since it would misread those logs.
"""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass
