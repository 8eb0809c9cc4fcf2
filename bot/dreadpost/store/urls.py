"""Parses DATABASE_URL. It may hold a password, so no message here quotes it."""

from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

EXAMPLES = "Write it as sqlite:////path/to/dreadpost.db or as postgresql://user:password@host:5432/dreadpost."
OPTIONS = {"ssl", "host", "port", "user", "password", "passfile", "target_session_attrs"}


class Unusable(Exception):
    """A database or a backup cannot be used. The message tells the host why, and what to do."""


def async_url(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise Unusable(f"DATABASE_URL cannot be read. {EXAMPLES}") from None
    if parsed.get_backend_name() == "sqlite":
        if parsed.host or parsed.database in (None, "", ":memory:"):
            raise Unusable(f"DATABASE_URL names no file. {EXAMPLES}")
        return url_of(Path(parsed.database or ""))
    if parsed.get_backend_name() not in ("postgresql", "postgres"):
        raise Unusable(f"DATABASE_URL names neither SQLite nor PostgreSQL. {EXAMPLES}")
    if "@" in f"{parsed.host}{parsed.database}":
        raise Unusable("DATABASE_URL has a second @. In a password, write @ as %40.")
    if not find_spec("asyncpg"):
        raise Unusable('PostgreSQL needs the postgres extra. In the checkout, run: pip install ".[postgres]"')
    # Providers hand out libpq's name for what asyncpg calls ssl.
    query = {"ssl" if name == "sslmode" else name: value for name, value in parsed.query.items()}
    if unknown := query.keys() - OPTIONS:
        raise Unusable(f"DATABASE_URL has an option that cannot be used. Remove {', '.join(sorted(unknown))}.")
    return parsed.set(drivername="postgresql+asyncpg", query=query)


def url_of(file: Path) -> URL:
    """A SQLite file's URL, with its path resolved so that every name for one file has the same lock."""
    return URL.create("sqlite+aiosqlite", database=str(file.expanduser().resolve()))


def file_of(url: URL) -> Path | None:
    """The path of a SQLite database, or None for PostgreSQL."""
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None
