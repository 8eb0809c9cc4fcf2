"""Locks and notifications between processes that share a PostgreSQL database."""

from sqlalchemy import Connection, Executable, text

from dreadpost.store.games import Record
from dreadpost.store.shards import Shards

# Advisory locks end with their connection, so a killed process leaves none. These keys spell "drdp" and "drdq".
_SHARD, _TABLES = 0x64726470, 0x64726471

CHANNEL = "dreadpost"
_NUDGE = text(f"SELECT pg_notify('{CHANNEL}', :news)")

SESSION = {
    "application_name": "dreadpost",
    # As long as SQLite waits.
    "lock_timeout": "5s",
    # The locks of a machine that has lost its power are free within a minute.
    "tcp_keepalives_idle": "30",
    "tcp_keepalives_interval": "10",
    "tcp_keepalives_count": "3",
}


def notify_owner(record: Record) -> tuple[Executable, dict[str, str]]:
    """Tells a game's own process that another has changed it. It is sent when the transaction commits."""
    return _NUDGE, {"news": f"{record.id} {record.guild_id} {record.due_at or 0}"}


def lock_tables(connection: Connection) -> None:
    """Waits for any migration or restore to end, and keeps others out until this transaction does."""
    connection.execute(text("SET LOCAL lock_timeout = 0"))
    connection.execute(text(f"SELECT pg_advisory_xact_lock({_TABLES}, 0)"))


def claim(connection: Connection, shards: Shards) -> bool:
    """Locks these shards. False if another process has one, or divides the servers by another count."""
    lock_tables(connection)
    wanted = {(shards.total, shard) for shard in shards.ids}
    if any(total != shards.total or (total, shard) in wanted for total, shard in claimed(connection)):
        return False
    for total, shard in wanted:
        connection.execute(text(f"SELECT pg_advisory_lock({_SHARD}, {total << 16 | shard})"))
    return True


def claimed(connection: Connection) -> list[tuple[int, int]]:
    """The shard count and the shard of each claim by a running bot."""
    here = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    query = text(f"SELECT objid::bigint FROM pg_locks WHERE locktype = 'advisory' AND classid = {_SHARD} AND {here}")
    return [divmod(key, 1 << 16) for key in connection.scalars(query)]
