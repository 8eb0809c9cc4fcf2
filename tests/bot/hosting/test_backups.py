import asyncio
import os
import stat
from pathlib import Path

import pytest

from dreadpost.hosting import backups
from dreadpost.store import copies, revisions
from dreadpost.store.migrate import migrate
from dreadpost.store.urls import async_url, file_of
from tests.bot.commands.test_privacy import check_dice
from tests.bot.games.zombie import party
from tests.bot.hosting.hosts import dreadpost
from tests.bot.server import Server
from tests.bot.store.contents import ask


def mode(file):
    return stat.S_IMODE(file.stat().st_mode)


@pytest.fixture
async def saved(database_url, tmp_path):
    """A backup, and a database that has moved on since."""
    await migrate(async_url(database_url))
    await ask(database_url, "INSERT INTO departure VALUES (1, 1, 1)")
    assert (await dreadpost("backup", tmp_path / "saved.db", DATABASE_URL=database_url))[0] == 0
    await ask(database_url, "INSERT INTO departure VALUES (2, 2, 2)")
    return tmp_path / "saved.db"


async def test_a_live_game_is_backed_up_and_plays_on_from_there_once_restored(server, tmp_path):
    url, file = server.database_url, tmp_path / "saved.db"
    _, (ann, _) = await party.open_game(server, "Ann Bob", [("physical", "Horde", 60)])
    assert await dreadpost("backup", file, DATABASE_URL=url) == (0, f"Backed up to {file}.\n")
    earlier = await ask(url)
    await party.act(ann, "Horde")
    later = await ask(url)
    await server.bot.database.close()

    status, said = await dreadpost("restore", file, DATABASE_URL=url)

    (kept,) = (tmp_path / "backups").iterdir()
    assert status == 0 and str(kept) in said
    assert (await ask(url), await ask(f"sqlite:///{kept}")) == (earlier, later)
    assert {mode(each) for each in (file, kept, file_of(async_url(url)) or file)} == {0o600}
    await server.restart()
    assert not (await party.act(ann, "Horde")).private


async def test_a_game_restored_from_before_its_end_gets_a_new_seed_and_all_its_dice_check(server, tmp_path):
    url, file = server.database_url, tmp_path / "saved.db"
    gm, (ann, bob) = await party.open_game(server, "Ann Bob", [("physical", "Horde", 60)])
    await party.act(ann, "Horde")
    await dreadpost("backup", file, DATABASE_URL=url)
    await gm.confirmed("game end")
    await server.bot.database.close()
    await dreadpost("restore", file, DATABASE_URL=url)
    await server.restart()
    seed = (await server.record()).seed
    assert seed.hex() not in server.story() and "restored from a backup" in server.story()
    await server.restart()
    assert (await server.record()).seed == seed
    await party.act(bob, "Horde")
    await gm.confirmed("game end")
    await check_dice(bob, tmp_path)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda data: b"", "no Dreadpost backup"),
        (lambda data: b"name,level\n" * 500, "no Dreadpost backup"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:-4096] + b"\xff" * 4096, "damaged"),
        (lambda data: data.replace(revisions.HEAD.encode(), b"9000"), "newer release"),
    ],
)
async def test_a_file_that_will_not_do_is_refused_and_nothing_changes(saved, database_url, spoil, words):
    before = await ask(database_url)
    saved.write_bytes(spoil(saved.read_bytes()))
    status, said = await dreadpost("restore", saved, DATABASE_URL=database_url)
    assert status == 1 and words in said
    assert await ask(database_url) == before


async def test_a_database_that_is_past_reading_is_still_kept_and_replaced(saved, tmp_path):
    (wreck := tmp_path / "wreck.db").write_bytes(b"rubble" * 1000)
    assert (await dreadpost("restore", saved, DATABASE_URL=f"sqlite:///{wreck}"))[0] == 0
    assert (await ask(f"sqlite:///{wreck}"))["departure"] == [(1, 1, 1)]
    assert [kept.read_bytes() for kept in (tmp_path / "backups").iterdir()] == [b"rubble" * 1000]


async def test_a_backup_replaces_no_file_unasked(saved, database_url):
    assert "exists already" in (await dreadpost("backup", saved, DATABASE_URL=database_url))[1]
    assert len((await ask(f"sqlite:///{saved}"))["departure"]) == 1
    assert (await dreadpost("backup", saved, "--overwrite", DATABASE_URL=database_url))[0] == 0
    assert len((await ask(f"sqlite:///{saved}"))["departure"]) == 2
    assert "itself" in (await dreadpost("backup", saved, "--overwrite", DATABASE_URL=f"sqlite:///{saved}"))[1]


async def test_a_mistyped_database_is_not_backed_up_as_an_empty_one(tmp_path):
    status, said = await dreadpost("backup", "out.db", DATABASE_URL="sqlite:///typo.db")
    assert status == 1 and "no database at" in said and not os.listdir(tmp_path)


async def test_daily_backups_rotate_and_other_copies_expire(saved, database_url, tmp_path):
    url, folder = async_url(database_url), tmp_path / "backups"
    folder.mkdir()
    family = Path(url.database).stem
    old = [f"{family}-daily-2020-01-0{day}.db" for day in (1, 2, 3)]
    staying = [f"{family}-before-restore-new.db", "another-daily-2020-01-01.db", "notes.txt"]
    for name in (*old, *staying, f"{family}-before-restore-old.db"):
        (folder / name).touch()
        if "new" not in name:
            os.utime(folder / name, (0, 0))
    for _ in range(2):
        await asyncio.to_thread(backups.rotate, url, folder, 3)
    *_, today = backups.dailies(url, folder)
    assert set(os.listdir(folder)) == {*old[1:], *staying, today.name}
    assert await ask(f"sqlite:///{today}") == await ask(database_url)


async def test_one_command_carries_games_to_postgresql(sqlite_url, postgres_url, monkeypatch):
    monkeypatch.setattr(copies, "ROWS_AT_ONCE", 3)
    server, file = Server(sqlite_url), file_of(async_url(sqlite_url))
    await server.start()
    try:
        _, (ann,) = await party.open_game(server, "Ann", [("physical", "Horde", 60)])
        await ann.slash("say", text="Ünïcödé 🧟 survives")
        assert (await dreadpost("transfer", file, DATABASE_URL=postgres_url))[0] == 0
        assert await ask(postgres_url) == await ask(sqlite_url)
        assert "holds games already" in (await dreadpost("transfer", file, DATABASE_URL=postgres_url))[1]
        server.database_url = postgres_url
        await server.restart()
        assert not (await party.act(ann, "Horde")).private
    finally:
        await server.stop()
