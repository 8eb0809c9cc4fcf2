"""The tables. Times are seconds since the Unix epoch, and JSON is kept as text."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

# SQLite alters a table by rebuilding it, which needs every constraint to have a name.
metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "ix": "ix_%(table_name)s_%(column_0_name)s",
    }
)


def _game_id(*, key: bool = True, optional: bool = False) -> Column[int]:
    owner = ForeignKey("game.id", ondelete="CASCADE")
    return Column("game_id", BigInteger, owner, primary_key=key, nullable=optional, index=not key)


def _partial(name: str, *columns: str, where: str) -> Index:
    # The migrations give PostgreSQL the same condition. Naming it here would load its dialect, which is 2 MB.
    return Index(name, *columns, sqlite_where=text(where))


game = Table(
    "game",
    metadata,
    # The id of the interaction that opened it.
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("kind", Text, nullable=False),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("seed", LargeBinary, nullable=False),
    Column("salt", BigInteger, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("due_at", BigInteger),
    Column("board_dirty", Boolean, nullable=False),
    Column("board", Text, nullable=False),
    # Seat to user, and room to channel. `member` and `channel` index them the other way.
    Column("seats", Text, nullable=False),
    Column("rooms", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("state", Text, nullable=False),
    # Which of its scripts goes with that state.
    Column("edition", Integer, nullable=False),
    # For the server's list of games: see directory.py.
    Column("stage", Integer),
    Column("stalls_at", BigInteger),
    Index("ix_game_directory", "guild_id", "stage", "id", "stalls_at"),
    _partial("ix_game_due_at", "due_at", where="due_at IS NOT NULL"),
    _partial("ix_game_board_dirty", "board_dirty", where="board_dirty"),
)

channel = Table(
    "channel",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _game_id(key=False),
)

member = Table(
    "member",
    metadata,
    _game_id(),
    Column("user_id", BigInteger, primary_key=True, index=True),
)

journal = Table(
    "journal",
    metadata,
    _game_id(),
    Column("move", Integer, primary_key=True),
    # The interaction or the post, so that one delivered twice is one move.
    Column("request", BigInteger, unique=True),
    Column("at", BigInteger, nullable=False),
    Column("seat", Integer),
    Column("undone", Boolean, nullable=False),
    Column("command", Text, nullable=False),
    Column("events", Text, nullable=False),
    Column("throws", Text, nullable=False),
    Column("filed", Boolean, nullable=False),
    # The seat whose prose it took, or `journal.SEVERAL`, or `journal.UNTOLD`.
    Column("author", Integer),
    # For a secret move, the one seat beside the GMs' that may see any of it, or `journal.NOBODY`.
    Column("reader", Integer),
    # How many of the game's moves up to this one were public.
    Column("shown", Integer, nullable=False, server_default="0"),
    # The ordinary message that it was taken from.
    Column("message", BigInteger),
    Column("channel", BigInteger),
    # The added room in which it was made.
    Column("room", Integer),
    _partial("ix_journal_room", "game_id", "room", "move", where="room IS NOT NULL"),
    _partial("ix_journal_filed", "game_id", "move", where="filed"),
    _partial("ix_journal_message", "message", where="message IS NOT NULL"),
)

# The states from before the last few moves, for undo.
snapshot = Table(
    "snapshot",
    metadata,
    _game_id(),
    Column("slot", Integer, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("edition", Integer, nullable=False),
)

# The part of a state that few moves change, kept once for the game and all the snapshots that share it.
script = Table(
    "script",
    metadata,
    _game_id(),
    # The move that wrote it.
    Column("edition", Integer, primary_key=True),
    Column("body", Text, nullable=False),
)

# What one move has to say to one room or seat. A row outlives its delivery, as the link to its messages.
outbox = Table(
    "outbox",
    metadata,
    _game_id(),
    Column("move", Integer, primary_key=True),
    Column("scope", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("status", Text, nullable=False),
    Column("not_before", BigInteger, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("messages", Text, nullable=False),
    # The first of those messages, and the last where there are several, so that a message can be traced to its move.
    Column("message", BigInteger),
    Column("last_message", BigInteger),
    _partial("ix_outbox_message", "message", where="message IS NOT NULL"),
    _partial("ix_outbox_last_message", "last_message", where="last_message IS NOT NULL"),
    _partial("ix_outbox_waiting", "game_id", where="status = 'waiting'"),
    _partial("ix_outbox_refused", "game_id", "move", where="status = 'refused'"),
)

# A command that is waiting for its Confirm button.
draft = Table(
    "draft",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _game_id(key=False, optional=True),
    Column("user_id", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False, index=True),
    Column("body", Text, nullable=False),
)

# Each channel that a game has ever used, and how far its messages have been read.
read_mark = Table(
    "read_mark",
    metadata,
    _game_id(),
    Column("channel_id", BigInteger, primary_key=True, index=True),
    # A message's id. At 0, reading begins from the present.
    Column("read_to", BigInteger, nullable=False),
)

# A user's post that drew a refusal, a question or an offer, and the reply that says so.
notice = Table(
    "notice",
    metadata,
    _game_id(),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("message_id", BigInteger, primary_key=True, index=True),
    # 0 where they were told in private.
    Column("reply_id", BigInteger, nullable=False),
    # What stood in the post's brackets, one to a line.
    Column("words", Text, nullable=False),
    Column("expires", BigInteger, nullable=False),
    # For the offer of a move: the wait that it lasts for.
    Column("prompt", Text, nullable=False, server_default=""),
)

# How a user wants to be pinged, and their time zone.
preference = Table(
    "preference",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("body", Text, nullable=False),
)

portrait = Table(
    "portrait",
    metadata,
    _game_id(),
    Column("user_id", BigInteger, primary_key=True, index=True),
    # Empty for the user's own character.
    Column("npc", Text, primary_key=True),
    Column("url", Text, nullable=False),
)

# A name under which a proxy bot has sent a player's posts.
proxy_name = Table(
    "proxy_name",
    metadata,
    _game_id(),
    Column("user_id", BigInteger, primary_key=True, index=True),
    Column("name", Text, primary_key=True),
    # The tag that asked for it, where that is known.
    Column("prefix", Text),
    Column("suffix", Text),
    # The bot saw them post under it. Otherwise they have only said so.
    Column("seen", Boolean, nullable=False),
)

# The NPCs who have spoken, for suggesting them again.
npc = Table(
    "npc",
    metadata,
    _game_id(),
    Column("name", Text, primary_key=True),
    Column("spoke_at", BigInteger, nullable=False),
)

# A server that has games, and is unavailable or has removed the bot.
departure = Table(
    "departure",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    # When its clocks stopped.
    Column("at", BigInteger, nullable=False),
    # When the bot noticed its removal. None while it is only unavailable.
    Column("removed_at", BigInteger),
)

# What the bot remembers of itself, such as when it last ran.
memo = Table(
    "memo",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
