import asyncio
import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

import dreadpost_migrations
from dreadpost.store import revisions
from dreadpost.store.migrate import migrate
from dreadpost.store.schema import metadata
from dreadpost.store.urls import Unusable, async_url
from tests.bot.store.contents import ask

SCRIPTS = Path(dreadpost_migrations.__file__).parent
GAME = """INSERT INTO game VALUES
(1, 'zombie', 2, 'seed', 0, 0, NULL, false, '{}', '[]', '[]', 1, 'weeks of writing', 1, 1, 0)"""


@pytest.fixture
async def played(database_url):
    await migrate(async_url(database_url))
    await ask(database_url, GAME)
    await ask(database_url, "INSERT INTO member VALUES (1, 3)")
    return database_url


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Adds a migration with this body."""

    def release(*body):
        scripts = shutil.copytree(SCRIPTS, tmp_path / "migrations")
        head = ["import sqlalchemy as sa", "from alembic import op", "revision = '9000'"]
        lines = [*head, f"down_revision = '{revisions.HEAD}'", "def upgrade():", *(f"    {line}" for line in body)]
        (scripts / "versions" / "9000_next.py").write_text("\n".join(lines))
        monkeypatch.setattr(revisions, "SCRIPTS", str(scripts))
        monkeypatch.setattr(revisions, "HEAD", "9000")

    return release


def test_head_is_the_last_migration_and_they_are_numbered_in_order():
    newest_first = [script.revision for script in ScriptDirectory(SCRIPTS).walk_revisions()]
    assert newest_first == [f"{number:04}" for number in range(int(revisions.HEAD), 0, -1)]


async def test_the_migrations_make_the_schema(database_url):
    await migrate(async_url(database_url))
    assert await ask(database_url, lambda db: compare_metadata(MigrationContext.configure(db), metadata)) == []


def test_no_table_counts_its_own_ids_since_a_copy_would_not_carry_the_count():
    assert not [table.name for table in metadata.sorted_tables if table.autoincrement_column is not None]


async def test_a_migration_comes_after_a_backup_and_rebuilding_a_table_keeps_its_children(
    played, next_release, tmp_path
):
    old, before = revisions.HEAD, await ask(played)
    next_release("with op.batch_alter_table('game') as game:", "    game.alter_column('board', nullable=True)")
    for _ in range(2):
        await migrate(async_url(played), tmp_path / "backups")
    (backup,) = (tmp_path / "backups").iterdir()
    assert await ask(f"sqlite:///{backup}") == await ask(played) == before
    assert (await ask(f"sqlite:///{backup}", revisions.of), await ask(played, revisions.of)) == (old, "9000")


async def test_a_failed_migration_leaves_the_old_data_whole(played, next_release, tmp_path):
    old, before = revisions.HEAD, await ask(played)
    next_release("op.drop_table('member')", "op.execute('DELETE FROM game')", "op.execute('SELECT * FROM nowhere')")
    for _ in range(2):
        with pytest.raises(Unusable, match="The data is as it was"):
            await migrate(async_url(played), tmp_path / "backups")
    assert (await ask(played), await ask(played, revisions.of)) == (before, old)
    # A crash loop must not fill the disk.
    assert len(list((tmp_path / "backups").iterdir())) == 1


async def test_with_nowhere_to_put_the_backup_nothing_is_migrated(played, next_release, tmp_path):
    old = revisions.HEAD
    next_release("pass")
    (tmp_path / "file").touch()
    with pytest.raises(OSError):
        await migrate(async_url(played), tmp_path / "file")
    assert await ask(played, revisions.of) == old


async def test_a_database_from_a_newer_release_is_refused(played):
    await ask(played, "UPDATE alembic_version SET version_num = '9000'")
    with pytest.raises(Unusable, match="from a newer release"):
        await migrate(async_url(played))


async def test_processes_that_start_together_migrate_once(postgres_url):
    await asyncio.gather(*(migrate(async_url(postgres_url)) for _ in range(4)))
    assert await ask(postgres_url, "SELECT * FROM alembic_version") == [(revisions.HEAD,)]
