"""Ordinary posts, and columns for what used to be looked for in JSON."""

import json
from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_FILL_JOURNAL = sa.text(
    "UPDATE journal SET author = :author, reader = :reader, shown = :shown, message = :message, channel = :channel "
    "WHERE game_id = :game AND move = :move"
)
_FILL_OUTBOX = sa.text(
    "UPDATE outbox SET message = :first, last_message = :last "
    "WHERE game_id = :game AND move = :move AND scope = :scope AND number = :number"
)
_MARK = sa.text("INSERT INTO read_mark VALUES (:game, :channel, 0)")


def upgrade() -> None:
    op.add_column("journal", sa.Column("author", sa.Integer()))
    op.add_column("journal", sa.Column("reader", sa.Integer()))
    op.add_column("journal", sa.Column("shown", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("journal", sa.Column("message", sa.BigInteger()))
    op.add_column("journal", sa.Column("channel", sa.BigInteger()))
    op.add_column("outbox", sa.Column("message", sa.BigInteger()))
    op.add_column("outbox", sa.Column("last_message", sa.BigInteger()))
    for table, column in (("journal", "message"), ("outbox", "message"), ("outbox", "last_message")):
        where = sa.text(f"{column} IS NOT NULL")
        op.create_index(f"ix_{table}_{column}", table, [column], sqlite_where=where, postgresql_where=where)
    with op.batch_alter_table("draft") as draft:
        draft.alter_column("game_id", nullable=True)
    op.create_table(
        "read_mark",
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("read_to", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_read_mark_game_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "channel_id", name=op.f("pk_read_mark")),
    )
    op.create_table(
        "notice",
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
        sa.Column("reply_id", sa.BigInteger(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("expires", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_notice_game_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "user_id", name=op.f("pk_notice")),
    )
    op.create_table(
        "npc",
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("spoke_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_npc_game_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "name", name=op.f("pk_npc")),
    )
    for table, column in (("read_mark", "channel_id"), ("notice", "user_id"), ("notice", "message_id")):
        op.create_index(op.f(f"ix_{table}_{column}"), table, [column])
    connection = op.get_bind()
    for game, rooms in connection.execute(sa.text("SELECT id, rooms FROM game")).all():
        _fill(connection, game, dict(_parsed(rooms)))


def _fill(connection: sa.Connection, game: int, rooms: dict[int, int]) -> None:
    used, sent = set(rooms.values()), []
    items = sa.text("SELECT move, scope, number, messages FROM outbox WHERE game_id = :game")
    for move, scope, number, stored in connection.execute(items, {"game": game}).all():
        if messages := [(channel, message) for channel, message in _parsed(stored) if message]:
            ends = {"first": messages[0][1], "last": messages[-1][1] if len(messages) > 1 else None}
            sent.append({"game": game, "move": move, "scope": scope, "number": number} | ends)
            used |= {channel for channel, _ in messages if scope == "room"}
    marks = [{"game": game, "channel": channel} for channel in used]
    for statement, rows in (
        (_FILL_JOURNAL, list(_moves(connection, game, rooms))),
        (_FILL_OUTBOX, sent),
        (_MARK, marks),
    ):
        if rows:
            connection.execute(statement, rows)


def _moves(connection: sa.Connection, game: int, rooms: dict[int, int]) -> Iterator[dict[str, Any]]:
    shown, moves = 0, sa.text("SELECT move, command, events FROM journal WHERE game_id = :game ORDER BY move")
    for move, command, stored in connection.execute(moves, {"game": game}).all():
        events = [event for event in _parsed(stored) if isinstance(event, dict) and "to" in event]
        authors = {event["author"] for event in events if "author" in event}
        addresses = [event["to"] for event in events]
        readers = {number if scope == "seat" else None for scope, number in addresses if scope != "gm"}
        shown += any(to in (["room", 0], ["all rooms", 0]) for to in addresses)
        kept = next((event for event in events if event.get("kind") == "table.PostKept"), None)
        yield {
            "game": game,
            "move": move,
            "author": 0 if len(authors) > 1 else next(iter(authors), -1 if '.LeaveOrder"' in command else None),
            "reader": None if len(readers) > 1 else next(iter(readers), 0),
            "shown": shown,
            "message": kept and kept["message"],
            "channel": kept and rooms.get(kept["to"][1]),
        }


def _parsed(stored: str) -> list[Any]:
    """One damaged game must not hold up the upgrade of the rest."""
    try:
        found = json.loads(stored)
    except ValueError:
        return []
    return found if isinstance(found, list) else []
