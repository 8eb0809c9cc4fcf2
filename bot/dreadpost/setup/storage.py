"""Checks the database. Nothing here writes or locks, since the bot may be using it."""

import asyncio
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

import click
from sqlalchemy import URL, Connection, NullPool, create_engine, text

from dreadpost.hosting.backups import folder_for
from dreadpost.hosting.trouble import explained, safe_address
from dreadpost.settings import Settings
from dreadpost.setup.findings import Finding
from dreadpost.store import revisions
from dreadpost.store.database import open_engine, run_once
from dreadpost.store.urls import Unusable, file_of


def storage(settings: Settings) -> Iterator[Finding]:
    try:
        with explained(settings) as url:
            file = file_of(url)
            yield Finding("ok", f"Database: {_sqlite(file) if file else _postgres(url)}.")
            if settings.daily_backups:
                _require_writable(folder_for(url, settings.backup_dir), "BACKUP_DIR")
    except click.ClickException as trouble:
        yield Finding("WRONG", f"Database: {trouble.message}")


def _sqlite(file: Path) -> str:
    _require_writable(file.parent, "DATABASE_URL")
    if not file.exists():
        return f"{file} will be made at the first start"
    if not (file.is_file() and os.access(file, os.R_OK | os.W_OK)):
        raise Unusable(f"{file} is not a file that this user can write. Change its owner, or DATABASE_URL.")
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True), poolclass=NullPool
    )
    with engine.connect() as connection:
        if connection.scalar(text("PRAGMA quick_check(1)")) != "ok":
            raise Unusable(f"{file} is damaged. Stop the bot, and put a backup back with `dreadpost restore FILE`.")
        return f"{file} {_tables(connection)}"


def _postgres(url: URL) -> str:
    def look(connection: Connection) -> str:
        may_create = text("SELECT has_schema_privilege(current_schema(), 'CREATE')")
        if revisions.of(connection) != revisions.HEAD and not connection.scalar(may_create):
            raise Unusable("This PostgreSQL user may not create tables. Make it the owner of the database.")
        return _tables(connection)

    return f"{safe_address(url)} {asyncio.run(run_once(open_engine(url), look))}"


def _tables(connection: Connection) -> str:
    revisions.require_known(revision := revisions.of(connection), "It")
    if revision is None:
        return "gets its tables at the first start"
    return "is up to date" if revision == revisions.HEAD else "will be backed up and upgraded at the next start"


def _require_writable(folder: Path, setting: str) -> None:
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        raise Unusable(f"{nearest} is not a folder that this user can write in. Change its owner, or {setting}.")
