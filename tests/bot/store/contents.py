from sqlalchemy import select

from dreadpost.store.database import open_engine, run_once
from dreadpost.store.schema import memo, metadata
from dreadpost.store.urls import async_url


def everything(connection):
    """Every row but the bot's notes on itself, by table."""
    tables = [table for table in metadata.sorted_tables if table is not memo]
    return {table.name: sorted(map(tuple, connection.execute(select(table))), key=repr) for table in tables}


async def ask(url, work=everything):
    """Runs a function of a connection, or some SQL."""
    run = work if callable(work) else lambda connection: _rows(connection.exec_driver_sql(work))
    return await run_once(open_engine(async_url(str(url))), run)


def _rows(result):
    return result.all() if result.returns_rows else None
