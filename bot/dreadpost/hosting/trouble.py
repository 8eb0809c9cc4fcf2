"""Turns failures that are the host's to mend into a message with no traceback."""

import sqlite3
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import click
from sqlalchemy import URL
from sqlalchemy.exc import SQLAlchemyError

from dreadpost.settings import Settings
from dreadpost.store.urls import Unusable, async_url, file_of


@contextmanager
def explained(settings: Settings) -> Iterator[URL]:
    """For work on the database, whose address it gives."""
    try:
        url = async_url(settings.database_url)
        yield url
    except Unusable as error:
        raise click.ClickException(str(error)) from None
    except Exception as error:
        if isinstance(error, OSError) and error.filename:
            raise click.ClickException(f"{error.filename} cannot be used: {error.strerror}.") from None
        foreign = type(error).__module__.startswith("asyncpg")
        if not (foreign or isinstance(error, SQLAlchemyError | sqlite3.Error | OSError)):
            raise
        cause = str(getattr(error, "orig", None) or error) or "no answer"
        raise click.ClickException(
            f"The database ({safe_address(url)}) cannot be used: {cause}. Check DATABASE_URL."
        ) from None


def why_unreachable(error: Exception) -> str:
    """For a failure to log in to Discord."""
    if isinstance(error, ssl.CertificateError):
        return (
            f"Discord cannot be reached, because Python does not trust its certificate ({error}). Python probably has "
            "no root certificates. On macOS, open Install Certificates.command in the Python folder in Applications. "
            "On Linux, install ca-certificates. Then start again."
        )
    return f"Discord cannot be reached ({error}). Check the network, and try again."


def safe_address(url: URL) -> str:
    """The database's address, without any password."""
    return str(file_of(url) or f"PostgreSQL at {url.host or 'its local socket'}")
