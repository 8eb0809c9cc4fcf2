"""Restores a backup, and keeps what it replaces."""

import asyncio
import logging
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, delete, func, select

from dreadpost.hosting.locks import exclusive_lock
from dreadpost.hosting.reseeding import RESTORED
from dreadpost.store import copies, memos, postgres, revisions
from dreadpost.store.database import open_engine, run_once
from dreadpost.store.files import scratch_file, whole_file
from dreadpost.store.migrate import migrate, upgrade
from dreadpost.store.schema import game, memo
from dreadpost.store.urls import Unusable, file_of, url_of

log = logging.getLogger(__name__)

STOP_FIRST = "Stop the bot, run this again, and then start it. Nothing was changed."


def restore(url: URL, source: Path, folder: Path, *, replacing: bool = True) -> Path | None:
    """Returns where the data that it replaced has been kept, if there was any."""
    kept = folder / f"{copies.name_prefix(url)}-before-restore-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.db"
    if file := file_of(url):
        with exclusive_lock(file, STOP_FIRST), whole_file(file) as fresh:
            _fetch(source, fresh, replacing)
            _set_aside(file, kept)
    else:
        with scratch_file(folder) as fresh:
            _fetch(source, fresh, replacing)
            asyncio.run(migrate(url_of(fresh)))
            asyncio.run(run_once(open_engine(url), lambda connection: _load(connection, fresh, kept, replacing)))
    return kept if kept.exists() else None


def _fetch(source: Path, fresh: Path, replacing: bool) -> None:
    try:
        with closing(sqlite3.connect(source)) as backup:
            if (verdict := backup.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(" ".join(verdict.split()))
            backup.execute("SELECT seed FROM game LIMIT 1")
            (revision,) = backup.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    except sqlite3.DatabaseError as error:
        raise Unusable(f"{source} is damaged, or is no Dreadpost backup ({error}). Nothing was changed.") from None
    revisions.require_known(revision, str(source))
    copies.copy_file(source, fresh)
    with copies.opened(fresh) as copy:
        # Discord has the commands of whichever release ran last.
        copy.execute(delete(memo).where(memo.c.name == "commands"))
        if replacing:
            memos.remember(copy, RESTORED, "")


def _set_aside(file: Path, kept: Path) -> None:
    """Byte for byte, since a database that needs restoring may be past reading."""
    if file.exists():
        # Closing the last connection folds the write-ahead log into the file, if it still can be.
        with closing(sqlite3.connect(file)) as old:
            try:
                old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.DatabaseError as error:
                log.warning("The old database is damaged (%s)", error)
    for suffix in ("", "-wal"):
        if (part := Path(f"{file}{suffix}")).exists():
            with whole_file(Path(f"{kept}{suffix}")) as copy:
                shutil.copyfile(part, copy)
    # The old log must never be applied to the new file.
    for suffix in ("-wal", "-shm"):
        Path(f"{file}{suffix}").unlink(missing_ok=True)


def _load(connection: Connection, fresh: Path, kept: Path, replacing: bool) -> None:
    """In one transaction, so a failure leaves PostgreSQL as it was."""
    postgres.lock_tables(connection)
    if postgres.claimed(connection):
        raise Unusable(f"Dreadpost is running on this database. {STOP_FIRST}")
    had_tables = revisions.of(connection) is not None
    upgrade(connection)
    if not replacing and connection.scalar(select(func.count()).select_from(game)):
        raise Unusable("PostgreSQL holds games already. To replace them, use dreadpost restore. Nothing was changed.")
    if had_tables:
        copies.save(connection, kept)
    with copies.opened(fresh) as copy:
        copies.copy_rows(copy, connection)
