"""The versions of the tables."""

from sqlalchemy import Connection, inspect, text

from dreadpost.store.urls import Unusable

# Known here so that an ordinary start need not import Alembic. A test holds it to the migrations.
HEAD = "0003"
SCRIPTS = "dreadpost_migrations:."


def of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return found


def require_known(revision: str | None, subject: str) -> None:
    """Revisions are numbered in order, so any past the head is from the future."""
    if revision and revision > HEAD:
        raise Unusable(
            f"{subject} is from a newer release of Dreadpost (its tables are version {revision}, and this release "
            f"knows up to {HEAD}). Nothing was changed. Upgrade Dreadpost, or restore a backup from before the upgrade."
        )


def upgrade(connection: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", SCRIPTS)
    command.upgrade(config, revision)
