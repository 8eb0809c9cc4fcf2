"""Backups, by hand and daily. Making one blocks, so the bot does it in a thread."""

import asyncio
import glob
import logging
import shutil
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import URL, Connection

from dreadpost.settings import data_folder
from dreadpost.store import copies, revisions
from dreadpost.store.database import open_engine, run_once, scrub
from dreadpost.store.urls import Unusable, file_of
from dreadpost_rules.model import DAY, HOUR

log = logging.getLogger(__name__)

# Copies from before a migration or a restore hold what people have since erased, so they do not stay for ever.
OTHERS_KEPT = 30 * DAY


def folder_for(url: URL, chosen: Path | None) -> Path:
    file = file_of(url)
    return chosen.expanduser() if chosen else (file.parent if file else data_folder()) / "backups"


def back_up(url: URL, target: Path) -> None:
    """Copies the database. It is safe while the bot runs, and holds up no move."""
    if (file := file_of(url)) and not file.is_file():
        raise Unusable(f"There is no database at {file} to back up. Check DATABASE_URL.")

    def save(connection: Connection) -> None:
        if not (revision := revisions.of(connection)):
            raise Unusable("The database is empty, so there is nothing to back up. Check DATABASE_URL.")
        if not file:
            revisions.require_known(revision, "The database")
        copies.save(connection, target)

    asyncio.run(run_once(open_engine(url, isolation_level="AUTOCOMMIT" if file else "REPEATABLE READ"), save))


def dailies(url: URL, folder: Path) -> list[Path]:
    """The daily backups, the oldest first."""
    return sorted(folder.glob(f"{glob.escape(copies.name_prefix(url))}-daily-*.db"))


def rotate(url: URL, folder: Path, most: int) -> None:
    """Makes today's backup if there is none. An old one goes only once a new one is safe."""
    now, family = datetime.now(UTC), copies.name_prefix(url)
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
