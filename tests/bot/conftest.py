import asyncio
import logging
import os
import secrets
import shutil

import pytest
from sqlalchemy import make_url

from dreadpost.store.database import open_engine, run_once
from dreadpost.store.migrate import migrate
from dreadpost.store.urls import async_url
from tests.bot.server import Server

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "empty.db"
    asyncio.run(migrate(async_url(f"sqlite:///{path}")))
    return path


@pytest.fixture
def sqlite_url(empty_database, tmp_path):
    return f"sqlite:///{shutil.copy(empty_database, tmp_path / 'dreadpost.db')}"


@pytest.fixture
async def postgres_url():
    """A new database with no tables. `make test-postgres` provides the server."""
    if not POSTGRES:
        pytest.skip("TEST_POSTGRES_URL is not set")
    name = f"dreadpost_{secrets.token_hex(6)}"
    await _administer(f"CREATE DATABASE {name}")
    yield make_url(POSTGRES).set(database=name).render_as_string(hide_password=False)
    await _administer(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database_url(request):
    """PostgreSQL where there is one."""
    return request.getfixturevalue("postgres_url" if POSTGRES else "sqlite_url")


async def _administer(sql):
    await run_once(open_engine(async_url(POSTGRES), isolation_level="AUTOCOMMIT"), lambda db: db.exec_driver_sql(sql))


@pytest.fixture
def daily_poll(monkeypatch):
    """For tests that let weeks pass, whose time would go on 48 safety polls a day."""
    monkeypatch.setattr("dreadpost.engine.clock.POLL", 86400)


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
