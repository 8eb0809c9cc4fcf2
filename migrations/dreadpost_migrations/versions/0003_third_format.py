"""The tables of 0.3.0."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("departure", sa.Column("removed_at", sa.BigInteger))
    op.execute("UPDATE departure SET removed_at = at")
    op.add_column("notice", sa.Column("prompt", sa.Text, nullable=False, server_default=""))
    with op.batch_alter_table("notice") as notice:
        notice.drop_constraint("pk_notice", type_="primary")
        notice.create_primary_key("pk_notice", ["game_id", "user_id", "message_id"])
    op.add_column("journal", sa.Column("room", sa.Integer))
    added = sa.text("room IS NOT NULL")
    op.create_index(
        "ix_journal_room", "journal", ["game_id", "room", "move"], sqlite_where=added, postgresql_where=added
    )
    _drop_superseded_posts(op.get_bind())
    _drop_post_flags()
    _add_proxy_names()
    _file_secret_rolls()
    _list_live_games(op.get_bind())


def _drop_superseded_posts(connection: sa.Connection) -> None:
    """A post that was added twice, or played again after an undo, was stored twice. Only its newest words stay."""
    repeated = sa.text(
        "SELECT game_id, move, message, events FROM journal WHERE author IS NOT NULL AND message IN "
        "(SELECT message FROM journal WHERE message IS NOT NULL GROUP BY message HAVING count(*) > 1) "
        "ORDER BY move DESC"
    )
    rewrite = sa.text("UPDATE journal SET events = :events WHERE game_id = :game AND move = :move")
    worded = set()
    for game, move, message, stored in connection.execute(repeated).all():
        try:
            events = json.loads(stored)
            posts = [event for event in events if event["kind"] in ("table.Posted", "table.PostKept")]
        except (ValueError, TypeError, LookupError):
            # One damaged game must not hold up the upgrade of the rest.
            continue
        if (game, message) in worded:
            for post in posts:
                post |= {"text": "", "images": []}
            packed = json.dumps(events, ensure_ascii=False, separators=(",", ":"))
            connection.execute(rewrite, {"game": game, "move": move, "events": packed})
        elif any(post.get("text") or post.get("images") for post in posts):
            worded.add((game, message))


def _add_proxy_names() -> None:
    op.create_table(
        "proxy_name",
        sa.Column("game_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("prefix", sa.Text()),
        sa.Column("suffix", sa.Text()),
        sa.Column("seen", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["game.id"], name=op.f("fk_proxy_name_game_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "user_id", "name", name=op.f("pk_proxy_name")),
    )
    op.create_index(op.f("ix_proxy_name_user_id"), "proxy_name", ["user_id"])


def _drop_post_flags() -> None:
    """How a post was brought to the bot is no longer stored. Inside a JSON string, these quotes would be escaped."""
    journal = sa.table("journal", sa.column("command", sa.Text))
    command: sa.ColumnElement[str] = journal.c.command
    for flag in ("kept", "spent", "invited", "addressed"):
        for value in ("true", "false"):
            command = sa.func.replace(command, f',"{flag}":{value}', "")
    op.execute(journal.update().where(journal.c.command.like('{"kind":"table.HearPost"%')).values(command=command))


def _file_secret_rolls() -> None:
    """The GM's page lists them, and reads only the moves that are filed."""
    journal = sa.table("journal", sa.column("events", sa.Text), sa.column("filed", sa.Boolean))
    kinds = ("table.Confided", "any.RolledInSecret", "any.Judged")
    op.execute(
        journal.update()
        .where(sa.or_(*(journal.c.events.contains(f'"kind":"{kind}"') for kind in kinds)))
        .values(filed=True)
    )


def _list_live_games(connection: sa.Connection) -> None:
    op.add_column("game", sa.Column("stage", sa.Integer))
    op.add_column("game", sa.Column("stalls_at", sa.BigInteger))
    op.create_index("ix_game_directory", "game", ["guild_id", "stage", "id", "stalls_at"])
    fill = sa.text("UPDATE game SET stage = :stage, stalls_at = :stalls WHERE id = :id")
    for id_ in connection.scalars(sa.text("SELECT DISTINCT game_id FROM channel")).all():
        stored = connection.scalar(sa.text("SELECT state FROM game WHERE id = :id"), {"id": id_})
        try:
            table = json.loads(stored)["table"]
            stage, stalls = {"lobby": 2, "playing": 1}[table["phase"]], table["last_move"]
            if not (table["dormant"] or table.get("lost_rooms")):
                paused = table["paused"]["due"] if table["paused"] else 0
                stalls = max(stalls, paused) + max(3 * 86400, 2 * (table["pace"]["seconds"] or 0))
        except (ValueError, TypeError, LookupError):
            # It is over, or damaged.
            continue
        connection.execute(fill, {"id": id_, "stage": stage, "stalls": stalls})
