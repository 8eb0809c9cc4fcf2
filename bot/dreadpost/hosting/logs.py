"""Sets up a log that is safe to paste into a bug report."""

import logging
import re
import sqlite3
import traceback
from typing import Any

import discord

from dreadpost.store.games import Damaged

# The addresses of webhooks and interactions end in their tokens.
_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[^\s/?'\"]+")


class RedactingFormatter(logging.Formatter):
    """Logs only an exception's type and place, since its message can quote a secret or a post."""

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if record.name == "asyncio":
            # Its later lines quote the task, with its exception.
            message = message.partition("\n")[0]
        shown = logging.makeLogRecord(vars(record) | {"msg": message, "args": None, "exc_text": None})
        return _TOKEN.sub(r"\1…", super().format(shown))

    def formatException(self, exc_info: Any) -> str:
        chain: list[BaseException] = []
        error = exc_info[1]
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        return "\nwhich led to\n".join(
            f"Traceback:\n{''.join(traceback.format_tb(each.__traceback__))}{type(each).__name__}{_cause(each)}"
            for each in reversed(chain)
        )


def _cause(error: BaseException) -> str:
    if isinstance(error, discord.HTTPException):
        return f": status {error.status}, code {error.code}"
    if isinstance(error, sqlite3.Error):
        return f": {getattr(error, 'sqlite_errorname', '')}"
    if isinstance(error, OSError) and error.strerror:
        return f": {error.strerror}"
    if isinstance(error, Damaged):
        return f": game {error.game_id}"
    return f": SQLSTATE {state}" if (state := getattr(error, "sqlstate", None)) else ""


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
