"""The queue of messages to send, with the outcome of each."""

from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from pydantic_core import from_json
from sqlalchemy import ColumnElement, Connection, TextClause, bindparam, exists, select, text, union, update

from dreadpost.store.games import WAITING, dumps
from dreadpost.store.journal import parse_events
from dreadpost.store.schema import channel, game, journal, outbox
from dreadpost.store.shards import Shards, owned_by_shards
from dreadpost.store.upsert import upsert
from dreadpost_rules.audience import Audience, in_room
from dreadpost_rules.game import Event
from dreadpost_rules.model import Instant, Room, Seat

# A refused item is never tried again. A stranded one waits for its channel to be mended or moved.
Status = Literal["waiting", "sent", "refused", "stranded"]
# The scopes of items that bring a move's sent messages in line with the journal, and of the items that sent those.
# They are apart, so that no trouble with a DM shows in a room. Their number counts the move's edits.
EDITS: dict[str, str] = {"edit": "room", "dm edit": "seat"}
# The number of the edit for an undo, of which a move has only one.
UNDO = -1
# The scope of an item that tells a seat that the server has blocked their words.
BLOCKED: str = "blocked"
# A refused item has no use for `not_before`, which is this once a page has shown it to its owner.
READ = -1


@dataclass
class OutboxItem:
    """What one move has to say to one room or seat."""

    game_id: int
    move: int
    to: Audience
    # All the events of that move, of which only some are for this address.
    events: list[Event]
    _: KW_ONLY
    status: Status = "waiting"
    not_before: Instant = 0
    attempts: int = 0
    # The channel and message of each part sent so far. They are 0 where Discord did not say.
    messages: list[tuple[int, int]] = field(default_factory=list)
    # When the move was made.
    at: Instant = 0
    # Those whom its posts called without a ping, and who are owed one. This is not stored.
    unpinged: list[Seat] = field(default_factory=list)
    # The interaction that made the move.
    request: int | None = None
    # For the dice channel: by room, the message that it links to. This is not stored.
    sources: dict[Room, int] = field(default_factory=dict)
    # Its events cannot be read.
    illegible: bool = False
    # Its move has been taken back.
    undone: bool = False

    @property
    def in_doubt(self) -> bool:
        """Whether a reply may have posted it, and been cut off before it could say so."""
        return bool(self.request and (self.not_before or self.attempts) and not (self.messages or self.to.secret))

    def row(self) -> dict[str, Any]:
        return {"game_id": self.game_id, "move": self.move, "scope": self.to.scope, "number": self.to.number} | (
            self._progress()
        )

    def changes(self) -> dict[str, Any]:
        """The parameters of `SAVE`."""
        return {"g": self.game_id, "m": self.move, "s": self.to.scope, "n": self.to.number} | self._progress()

    def _progress(self) -> dict[str, Any]:
        # An edit's messages are those that it is deleting, which no longer lead to the move.
        ids = [message for _, message in self.messages] if self.to.scope not in EDITS else []
        return {
            "status": self.status,
            "not_before": self.not_before,
            "attempts": self.attempts,
            "messages": dumps(self.messages),
            "message": ids[0] if ids else None,
            "last_message": ids[-1] if len(ids) > 1 else None,
        }


SAVE = update(outbox).where(
    outbox.c.game_id == bindparam("g"),
    outbox.c.move == bindparam("m"),
    outbox.c.scope == bindparam("s"),
    outbox.c.number == bindparam("n"),
)
# Spelt out, as `WAITING` is.
_REFUSED = text("status = 'refused'")
_ITS_MOVE = (journal.c.game_id == outbox.c.game_id) & (journal.c.move == outbox.c.move)
_ITEMS = select(outbox, *journal.c["events", "at", "request", "undone"]).join(journal, _ITS_MOVE)
_OF_GAME = _ITEMS.where(outbox.c.game_id == bindparam("game"), WAITING)
_UNREAD = _ITEMS.where(
    outbox.c.game_id == bindparam("game"),
    _REFUSED,
    outbox.c.scope == "seat",
    outbox.c.number == bindparam("seat"),
    outbox.c.not_before != READ,
    ~journal.c.undone,
)
_POSTS = select(*outbox.c["move", "number", "messages"]).where(
    outbox.c.game_id == bindparam("game"),
    outbox.c.move.between(bindparam("first"), bindparam("last")),
    outbox.c.scope == "room",
)


def waiting(connection: Connection, game_id: int) -> list[OutboxItem]:
    return sorted(map(_item, connection.execute(_OF_GAME, {"game": game_id})), key=lambda item: item.move)


def latest(
    connection: Connection, game_id: int, *where: ColumnElement[bool] | TextClause, most: int | None = None
) -> list[OutboxItem]:
    query = _ITEMS.where(outbox.c.game_id == game_id, *where).order_by(outbox.c.move.desc()).limit(most)
    return [_item(row) for row in reversed(connection.execute(query).all())]


def latest_message(connection: Connection, item: OutboxItem) -> int:
    """The newest message at its address that it, or an earlier item, accounts for."""
    row = outbox.c
    before = row.move < item.move, row.scope == item.to.scope, row.number == item.to.number, row.status == "sent"
    earlier = latest(connection, item.game_id, *before, most=5)
    return max((message for each in (*earlier, item) for _, message in each.messages), default=0)


def edited_by(connection: Connection, edit: OutboxItem) -> list[OutboxItem]:
    return latest(connection, edit.game_id, outbox.c.move == edit.move, outbox.c.scope == EDITS[edit.to.scope])


def undelivered(connection: Connection, game_id: int) -> list[OutboxItem]:
    """Private messages that Discord refused, as it does when somebody's DMs are closed."""
    return latest(connection, game_id, outbox.c.scope == "seat", _REFUSED, ~journal.c.undone)


def unread(connection: Connection, game_id: int, seat: Seat) -> list[OutboxItem]:
    """One seat's undelivered messages that no page has shown yet."""
    return [_item(row) for row in connection.execute(_UNREAD, {"game": game_id, "seat": seat})]


def mark_read(connection: Connection, last: OutboxItem) -> None:
    """Marks this item as read, with those that were refused before it."""
    theirs = update(outbox).filter_by(game_id=last.game_id, scope="seat", number=last.to.number)
    connection.execute(theirs.where(_REFUSED, outbox.c.move <= last.move).values(not_before=READ))


def posts(connection: Connection, game_id: int, moves: list[int]) -> dict[tuple[int, Audience], tuple[int, int]]:
    """The channel and the first message of each post of these moves, where Discord has said what they are."""
    rows = connection.execute(_POSTS, {"game": game_id, "first": min(moves), "last": max(moves)})
    sent = {(move, in_room(room)): from_json(messages) for move, room, messages in rows}
    return {post: tuple(messages[0]) for post, messages in sent.items() if messages and messages[0][1]}


def amend(connection: Connection, game_id: int, move: int) -> None:
    """Queues edits or deletions of a move's messages. Call it in the transaction that changes its events."""
    row = outbox.c
    scopes = list(connection.scalars(select(row.scope).where(row.game_id == game_id, row.move == move)))
    for edit, told in EDITS.items():
        if told in scopes:
            add(connection, game_id, move, edit, scopes.count(edit))


def take_back(connection: Connection, game_id: int, since: int, *, secretly: bool) -> None:
    """Queues the edits for undone moves, once the journal has marked them. A secret undo changes no room."""
    row = outbox.c
    undone = select(row.move, row.scope, row.number).join(journal, _ITS_MOVE).where(row.game_id == game_id)
    rows = connection.execute(undone.where(journal.c.undone, row.move >= since)).all()
    for edit, told in EDITS.items():
        done = {move for move, scope, number in rows if (scope, number) == (edit, UNDO)}
        for move in {move for move, scope, _ in rows if scope == told} - done:
            if not (secretly and told == "room"):
                add(connection, game_id, move, edit, UNDO)


def add(connection: Connection, game_id: int, move: int, scope: Any, number: int) -> None:
    """Queues an item that no event is addressed to, replacing any with the same address."""
    item = OutboxItem(game_id, move, Audience(scope, number), [])
    connection.execute(upsert(outbox, connection.dialect.name), item.row())


def release_claims(connection: Connection, shards: Shards) -> None:
    """Frees the items that an earlier run's replies had claimed. Call it at start-up."""
    row = outbox.c
    ours = exists().where(game.c.id == row.game_id, shards.owning(game.c.guild_id))
    claimed = update(outbox).where(WAITING, row.scope == "room", row.attempts == 0, row.not_before > 0, ours)
    # Counted as a try, since the reply may have been posted.
    connection.execute(claimed.values(not_before=0, attempts=1))


def games_with_work(connection: Connection, shards: Shards) -> list[int]:
    owned_games = select(game.c.id).where(owned_by_shards(shards))
    with_items = owned_games.where(game.c.id.in_(select(outbox.c.game_id).where(WAITING)))
    return list(connection.scalars(union(with_items, owned_games.where(text("board_dirty")))))


def channels_of(connection: Connection, game_id: int) -> list[int]:
    """A game's channels, even if its state cannot be read. One that has been given up has none."""
    return list(connection.scalars(select(channel.c.id).where(channel.c.game_id == game_id).order_by(channel.c.id)))


def _item(row: Any) -> OutboxItem:
    events = parse_events(row.events)
    return OutboxItem(
        row.game_id,
        row.move,
        Audience(row.scope, row.number),
        events or [],
        status=row.status,
        not_before=row.not_before,
        attempts=row.attempts,
        messages=[(place, message) for place, message in from_json(row.messages)],
        at=row.at,
        request=row.request,
        illegible=events is None,
        undone=row.undone,
    )
