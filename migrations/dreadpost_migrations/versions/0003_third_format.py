"""The tables of 0.3.0."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("departure", sa.Column("removed_at", sa.BigInteger))
    op.execute("UPDATE departure SET removed_at = at")
