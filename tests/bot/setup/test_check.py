import sqlite3
from contextlib import closing

import discord
import pytest

from dreadpost.interactions.permissions import WANTED, invite_link
from dreadpost.settings import Settings
from dreadpost.setup import servers
from dreadpost.setup.storage import storage


async def check(wire, **env):
    process = await wire.process(arguments=["check"], env=env).spawn()
    status = await process.exited()
    assert "Traceback" not in process.log and wire.token not in process.log
    return status, process.log


def found(url, **settings):
    return [f"{verdict} {words}" for verdict, words in storage(Settings(database_url=url, **settings))]


async def test_a_running_bot_is_checked_without_being_touched(wire):
    guild = wire.guild("Dread", permissions=WANTED)
    table, ann = guild.channel(), guild.member("Ann")
    wire.gateway.message_content = True
    bot = await wire.start()
    await ann.slash(table, "game new", game="zombie")
    await wire.until(lambda: table.pins)
    logins = wire.gateway.identifies

    status, said = await check(wire)

    assert status == 0
    assert "ok     Server 'Dread': games can run in 1 channel." in said
    assert f"ok     Database: {wire.database} is up to date." in said
    assert invite_link(wire.me.id) in said and "note" not in said
    assert {request.method for request in wire.requests if request.process != bot.name} == {"GET"}
    assert wire.gateway.identifies == logins and bot.running


async def test_each_servers_missing_permissions_are_named(wire):
    mute, shy = wire.guild("Mute", permissions=WANTED), wire.guild("Shy")
    shy.permissions &= ~discord.Permissions(manage_threads=True).value
    shy.requires_2fa = True
    mute.everyone = mute.permissions = mute.permissions & ~discord.Permissions(attach_files=True).value
    mute.channel().deny("attach_files")
    shy.channel("open")
    wire.guild("雨", permissions=WANTED)
    shy.channel("staff").deny("view_channel")

    status, said = await check(wire, PYTHONIOENCODING="cp1252")

    assert status == 1 and r"ok     Server '\u96e8'" in said
    assert "WRONG  Server 'Mute': the bot's role lacks Attach Files" in said
    assert "note   Server 'Shy': a missing permission keeps games out of #staff (View Channel)." in said
    assert "games work better with Manage Threads" in said and "'Shy': it requires two-factor" in said
    assert "ok     Server 'Shy': games can run in 1 channel." in said
    assert not wire.database.exists()


async def test_a_wrong_token_does_not_hide_a_wrong_database(wire):
    wire.database.write_text("This is a shopping list, and it is long enough to pass for a header.\n" * 9)
    status, said = await check(wire, DISCORD_TOKEN="not-the-token")
    assert status == 1
    assert "WRONG  Token: Discord refused the token." in said and "Reset Token" in said
    assert "file is not a database" in said and "2 things to mend." in said


async def test_an_outage_is_not_blamed_on_the_token(wire):
    with wire.outage():
        status, said = await check(wire)
    assert status == 1 and "Discord cannot be reached" in said and "Token" not in said


def test_a_role_that_lacks_an_essential_is_wrong_unless_a_channel_grants_it():
    role = discord.Permissions(WANTED.value & ~discord.Permissions(send_messages=True).value)
    ((verdict, words),) = servers._server("Server", role, {"#a": role})
    assert verdict == "WRONG" and "the bot's role lacks Send Messages" in words
    assert [each.verdict for each in servers._server("Server", role, {"#a": role, "#b": WANTED})] == ["note", "ok"]


def test_an_application_that_sends_its_commands_elsewhere_is_wrong():
    class App:
        id, interactions_endpoint_url, bot_require_code_grant = 1, "https://example.com/", True

    endpoint, grant = servers.application(App)
    assert "Interactions Endpoint URL" in endpoint.words and "Code Grant" in grant.words


def test_a_database_is_read_and_left_as_it_was(sqlite_url, tmp_path):
    file = tmp_path / "dreadpost.db"
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    (said,) = found(sqlite_url)
    assert said.startswith("WRONG") and "newer release" in said
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("mysql://somewhere/db", "neither SQLite nor PostgreSQL"),
        ("sqlite:///{folder}/a-file/dreadpost.db", "is not a folder"),
        ("sqlite:///{folder}", "is not a file"),
    ],
)
def test_a_database_that_cannot_be_used_is_named(url, words, tmp_path):
    (tmp_path / "a-file").touch()
    (said,) = found(url.format(folder=tmp_path))
    assert said.startswith("WRONG") and words in said


def test_a_backup_folder_that_cannot_be_made_is_named(sqlite_url, tmp_path):
    (tmp_path / "a-file").touch()
    assert "BACKUP_DIR" in found(sqlite_url, backup_dir=tmp_path / "a-file")[-1]


def test_an_empty_postgresql_database_is_fine(postgres_url):
    assert found(postgres_url)[0].endswith("gets its tables at the first start.")
