import pytest

from dreadpost.store.urls import async_url
from tests.bot.hosting.hosts import dreadpost


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("dreadpost:hunter2", "cannot be read"),
        ("postgresql://dreadpost:hunter2", "cannot be read"),
        ("postgresql://dreadpost:hunter2@127.0.0.1:port/games", "cannot be read"),
        ("postgresql://dreadpost:p@hunter2@127.0.0.1:{port}/games", "%40"),
        ("mysql://dreadpost:hunter2@127.0.0.1:{port}/games", "neither SQLite nor PostgreSQL"),
        ("sqlite://", "names no file"),
        ("sqlite://games.db", "names no file"),
        ("postgresql://dreadpost:hunter2@127.0.0.1:{port}/games", "PostgreSQL at 127.0.0.1"),
        ("postgres://dreadpost:hunter2@127.0.0.1:{port}/games?sslmode=require", "PostgreSQL at 127.0.0.1"),
        ("postgresql://dreadpost:hunter2@127.0.0.1:{port}/games?colour=red", "colour"),
    ],
)
async def test_a_bad_database_url_is_explained_without_its_password(url, words, closed_port):
    status, said = await dreadpost("backup", "out.db", DATABASE_URL=url.format(port=closed_port))
    assert status == 1 and words in said and "DATABASE_URL" in said and "hunter2" not in said


async def test_a_wrong_password_is_explained_without_being_shown(postgres_url):
    url = async_url(postgres_url).set(username="nobody", password="hunter2").render_as_string(hide_password=False)
    status, said = await dreadpost("backup", "out.db", DATABASE_URL=url)
    assert status == 1 and "nobody" in said and "hunter2" not in said


@pytest.mark.parametrize(
    ("env", "words"),
    [
        ({"STATUS_PORT": "http"}, "STATUS_PORT: Input should be a valid integer"),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1, 2"}, "SHARD_IDS must be from 0 to 1"),
        ({"SHARD_IDS": "first"}, "SHARD_IDS: Input should be a valid integer"),
        ({}, "STATUS_PORT is not set"),
    ],
)
async def test_a_bad_setting_is_named(env, words):
    status, said = await dreadpost("health", **env)
    assert status == 1 and words in said


async def test_a_bot_that_is_not_running_is_not_healthy(closed_port):
    status, said = await dreadpost("health", STATUS_PORT=closed_port)
    assert status == 1 and "does not answer" in said
