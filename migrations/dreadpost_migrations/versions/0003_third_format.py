"""The tables of 0.3.0."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass
