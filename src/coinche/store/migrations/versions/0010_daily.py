"""The deals of the day, and results on shared deals."""

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    pass
