"""Tables, their finished deals, uploads and shared deals may now hold partner cards.

No table changes. The revision makes an older release refuse the database, since it could not read those logs.
"""

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    pass
