"""Writes that SQLite's driver puts off must still be ordered, atomic and loud."""

import pytest
from sqlalchemy import bindparam, insert, literal, select
from sqlalchemy.exc import IntegrityError

from dreadpost.store.database import Database
from dreadpost.store.driver import execute_many, fetch
from dreadpost.store.migrate import migrate
from dreadpost.store.schema import preference

ADD = insert(preference)
SOME = select(literal("a"), preference.c.user_id).where(
    preference.c.user_id.in_(bindparam("keys", expanding=True)), preference.c.body != "b"
)


@pytest.fixture
async def database(database_url):
    made = Database(database_url)
    await migrate(made.url)
    yield made
    await made.close()


def add(connection, *users):
    execute_many(connection, ADD, [{"user_id": user, "body": "{}"} for user in users])


async def stored(database):
    return await database.read(lambda connection: sorted(connection.scalars(select(preference.c.user_id))))


@pytest.mark.parametrize("count", [1, 2, 3, 5, 100])
async def test_either_kind_of_query_sees_the_writes_before_it(database, count):
    users = list(range(1, count + 1))

    def work(connection):
        add(connection, *users)
        fetched = sorted(map(tuple, fetch(connection, SOME, [*users[1:], 999])))
        add(connection, 999)
        return fetched, len(connection.execute(select(preference)).all())

    assert await database.write(work) == ([("a", user) for user in users[1:]], count + 1)
    assert await stored(database) == [*users, 999]


@pytest.mark.parametrize(
    "then", [lambda db: None, lambda db: fetch(db, SOME, [1]), lambda db: db.execute(select(preference))]
)
async def test_a_write_that_fails_takes_its_whole_transaction_with_it(database, then):
    def work(connection):
        add(connection, 1)
        add(connection, 2, 2)
        add(connection, 3)
        then(connection)

    with pytest.raises(IntegrityError):
        await database.write(work)
    await database.write(lambda connection: add(connection, 4))
    assert await stored(database) == [4]


async def test_work_that_raises_leaves_no_write_for_the_next_transaction(database):
    def work(connection):
        add(connection, 1)
        raise LookupError

    with pytest.raises(LookupError):
        await database.write(work)
    await database.write(lambda connection: add(connection, 2))
    assert await stored(database) == [2]
