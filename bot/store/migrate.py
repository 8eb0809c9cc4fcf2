"""Brings the tables up to date at start-up."""

from sqlalchemy import URL, Connection, inspect, text

from bot.store.database import writing_engine

# Known here so that an ordinary start need not import Alembic. A test holds it to the migrations.
HEAD = "0001"


async def migrate(url: URL) -> None:
    # With foreign keys on, rebuilding a table in SQLite would delete its children's rows.
    engine = writing_engine(url, foreign_keys=False)
    try:
        async with engine.begin() as connection:
            await connection.run_sync(_upgrade)
    finally:
        await engine.dispose()


def revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return found


def _upgrade(connection: Connection) -> None:
    if revision(connection) == HEAD:
        return
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    command.upgrade(config, "head")
