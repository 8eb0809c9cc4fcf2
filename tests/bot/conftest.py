import asyncio
import logging
import shutil

import pytest

from bot.store.migrate import migrate
from bot.store.urls import async_url
from tests.bot.server import Server


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "empty.db"
    asyncio.run(migrate(async_url(f"sqlite:///{path}")))
    return path


@pytest.fixture
def database_url(empty_database, tmp_path):
    return f"sqlite:///{shutil.copy(empty_database, tmp_path / 'dreadpost.db')}"


@pytest.fixture
async def server(database_url, monkeypatch, caplog):
    """Fails the test on any logged error. One that expects some looks at `caplog`, and then clears it."""
    server = Server(database_url)
    server.load_dice(monkeypatch)
    await server.start()
    try:
        yield server
    finally:
        await server.stop()
    server.env.raise_errors()
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
