"""Backing up and restoring. Everything here blocks, and the bot runs it in a thread."""

import asyncio
import glob
import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection, delete, func, select

from bot.hosting.tenancy import sole_use
from bot.settings import data_folder
from bot.store import copies, postgres, revisions
from bot.store.database import once, open_engine, scrub
from bot.store.files import scratch_file, whole_file
from bot.store.migrate import migrate, upgrade
from bot.store.schema import game, memo
from bot.store.urls import Unusable, file_of, url_of
from rules.model import DAY, HOUR

log = logging.getLogger(__name__)

# Copies from before a migration or a restore hold what people have since erased, so they do not stay for ever.
OTHERS_KEPT = 30 * DAY
STOP_FIRST = "Stop the bot, run this again, and then start it. Nothing was changed."


def folder_for(url: URL, chosen: Path | None) -> Path:
    file = file_of(url)
    return chosen.expanduser() if chosen else (file.parent if file else data_folder()) / "backups"


def back_up(url: URL, target: Path) -> None:
    """Safe while the bot runs, and holds up no move."""
    if (file := file_of(url)) and not file.is_file():
        raise Unusable(f"There is no database at {file} to back up. Check DATABASE_URL.")

    def save(connection: Connection) -> None:
        if not (revision := revisions.of(connection)):
            raise Unusable("The database is empty, so there is nothing to back up. Check DATABASE_URL.")
        if not file:
            revisions.require_known(revision, "The database")
        copies.save(connection, target)

    asyncio.run(once(open_engine(url, isolation_level="AUTOCOMMIT" if file else "REPEATABLE READ"), save))


def restore(url: URL, source: Path, folder: Path, *, replacing: bool = True) -> Path | None:
    """Returns where the data that it replaced has been kept, if there was any."""
    kept = folder / f"{copies.family(url)}-before-restore-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.db"
    if file := file_of(url):
        with sole_use(file, STOP_FIRST), whole_file(file) as fresh:
            _fetch(source, fresh)
            _set_aside(file, kept)
    else:
        with scratch_file(folder) as fresh:
            _fetch(source, fresh)
            asyncio.run(migrate(url_of(fresh)))
            asyncio.run(once(open_engine(url), lambda connection: _load(connection, fresh, kept, replacing)))
    return kept if kept.exists() else None


def dailies(url: URL, folder: Path) -> list[Path]:
    """The oldest first."""
    return sorted(folder.glob(f"{glob.escape(copies.family(url))}-daily-*.db"))


def rotate(url: URL, folder: Path, most: int) -> None:
    """Makes today's backup if there is none. An old one goes only once a new one is safe."""
    now, family = datetime.now(UTC), copies.family(url)
    today = folder / f"{family}-daily-{now:%Y-%m-%d}.db"
    if today.exists():
        return
    back_up(url, today)
    log.info("Backed up to %s", today)
    for old in dailies(url, folder)[:-most]:
        old.unlink()
    for other in folder.glob(f"{glob.escape(family)}-before-*"):
        if now.timestamp() - other.stat().st_mtime > OTHERS_KEPT:
            other.unlink()
    # Left by a process that was killed in the middle of a copy.
    for unfinished in folder.glob("unfinished-*/dreadpost.db"):
        if now.timestamp() - unfinished.stat().st_mtime > DAY:
            shutil.rmtree(unfinished.parent)
    if file := file_of(url):
        scrub(file, rebuilding=False)


async def daily(url: URL, folder: Path, most: int) -> None:
    while True:
        try:
            await asyncio.to_thread(rotate, url, folder, most)
        except Exception:
            log.exception("The daily backup failed, and will be tried again in an hour")
        await asyncio.sleep(HOUR)


@contextmanager
def _reading(source: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        raise Unusable(f"{source} is damaged, or is no Dreadpost backup ({error}). Nothing was changed.") from None


def _fetch(source: Path, fresh: Path) -> None:
    with _reading(source), closing(sqlite3.connect(source)) as backup:
        if (verdict := backup.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(" ".join(verdict.split()))
        backup.execute("SELECT seed FROM game LIMIT 1")
        (revision,) = backup.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    revisions.require_known(revision, str(source))
    copies.copy_file(source, fresh)
    with copies.opened(fresh) as copy:
        # Discord has the commands of whichever release ran last.
        copy.execute(delete(memo).where(memo.c.name == "commands"))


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
