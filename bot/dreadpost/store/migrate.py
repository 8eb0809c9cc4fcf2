"""Brings the tables up to date at start-up."""

import logging
from pathlib import Path

from sqlalchemy import URL, Connection

from dreadpost.store import copies, postgres, revisions
from dreadpost.store.database import run_once, writing_engine
from dreadpost.store.urls import Unusable

log = logging.getLogger(__name__)


async def migrate(url: URL, backups: Path | None = None) -> None:
    """Upgrades the tables in one transaction, after saving a copy in `backups`."""
    # With foreign keys on, rebuilding a table in SQLite would delete its children's rows.
    await run_once(writing_engine(url, foreign_keys=False), lambda connection: upgrade(connection, backups))


def upgrade(connection: Connection, backups: Path | None = None) -> None:
    shared = connection.dialect.name == "postgresql"
    if shared:
        postgres.lock_tables(connection)
    old = revisions.of(connection)
    if old == revisions.HEAD:
        return
    revisions.require_known(old, "The database")
    if shared and postgres.claimed(connection):
        raise Unusable("This release changes the tables, and an older one is still running. Stop every process first.")
    if old and backups:
        # One name for each version, or a migration that fails at every restart would fill the disk.
        kept = backups / f"{copies.name_prefix(connection.engine.url)}-before-migration-from-{old}.db"
        copies.save(connection, kept)
        log.info("Upgrading the tables from version %s. A copy from before is in %s", old, kept)
    try:
        revisions.upgrade(connection, revisions.HEAD)
        if not shared and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise ValueError("it left rows that belong to no game")
    except Exception as error:
        raise Unusable(
            f"The tables could not be upgraded ({getattr(error, 'orig', error)}). "
            "The data is as it was, and the release that you ran before still works on it."
        ) from error
