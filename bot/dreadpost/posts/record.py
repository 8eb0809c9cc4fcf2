"""What the journal holds of a message, and following a deletion into it."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, func, select, update

from dreadpost.client import Bot
from dreadpost.engine.moves import contents
from dreadpost.posts.words import Words
from dreadpost.store import games, journal, outbox, schema, writings
from dreadpost_rules.game import Writing
from dreadpost_rules.table.asides import Posted, checksum
from dreadpost_rules.table.talk import Seen

_ROW = schema.journal.c
_GAME_OF = select(_ROW.game_id).where(_ROW.message == bindparam("message")).limit(1)


class Taken(NamedTuple):
    """An ordinary message that the journal knows."""

    record: games.Record
    # Its writer, or 0 once they have been erased.
    user_id: int
    # The moves that were made of it: the first hearing, and any mending.
    entries: list[journal.JournalEntry]
    # The checksum of its brackets when it was last read, if they were read.
    brackets: int | None

    @property
    def posts(self) -> list[tuple[journal.JournalEntry, Posted]]:
        return [(entry, event) for entry in self.entries for event in entry.events if isinstance(event, Posted)]

    @property
    def worded(self) -> tuple[journal.JournalEntry, Posted] | None:
        """Where its words are, or would go."""
        return max(self.posts, key=lambda found: (bool(found[1].text or found[1].images), -found[0].move), default=None)

    @property
    def seen(self) -> Seen:
        return Seen.KEPT if self.posts else Seen.WORDLESS

    @property
    def is_presumed(self) -> bool:
        """For a proxy's copy: nobody saw its writer send it."""
        return all(post.presumed for _, post in self.posts)

    @property
    def is_undone(self) -> bool:
        return self.played(even_if_undone=True) and not self.played(even_if_undone=False)

    def played(self, *, even_if_undone: bool) -> bool:
        return any(post.plays and (even_if_undone or not entry.undone) for entry, post in self.posts)

    def is_in_play(self, channel_id: int) -> bool:
        """Whether its game is still open in this channel, with its writer at the table."""
        record, state = self.record, self.record.state
        seat = record.seat_of(self.user_id)
        seated = state.table.is_gm(seat) or seat in record.rules.players(state)
        return seated and state.table.phase != "closed" and channel_id in record.rooms.values()

    def has_brackets(self, words: Words) -> bool:
        return self.brackets in (None, words.checksum)

    def has_read(self, words: Words, edited: float) -> bool:
        """Whether this version of the message, or a later one, has been followed."""
        last = max((post.edited for _, post in self.posts), default=0)
        same_text = not self.worded or self.worded[1].checksum in (None, checksum(words.text))
        return edited < last or (edited == last and same_text and self.has_brackets(words))


def taken(connection: Connection, books: games.Rulebooks, message_id: int) -> Taken | None:
    game_id = connection.scalar(_GAME_OF, {"message": message_id})
    record = games.by_id(connection, books, [game_id]).get(game_id) if game_id else None
    if record is None:
        return None
    # By the message alone, or SQLite would walk the whole game in the order of its moves.
    moves = [move for _, move in writings.moves_of(connection, [message_id])]
    entries = journal.entries(connection, record.id, _ROW.move.in_(moves), _ROW.message == message_id)
    authors = [event.author for event in entries[0].events if isinstance(event, Posted)]
    seat = next(iter(authors), entries[0].seat)
    brackets = _command(connection, record.id, entries[0].move).get("brackets")
    return Taken(record, writings.SeatHistory(connection, record).user(seat, entries[0].move), entries, brackets)


def note_brackets(connection: Connection, post: Taken, checksum: int) -> None:
    game_id, move = post.record.id, post.entries[0].move
    command = games.dumps(_command(connection, game_id, move) | {"brackets": checksum})
    connection.execute(update(schema.journal).filter_by(game_id=game_id, move=move).values(command=command))


def _command(connection: Connection, game_id: int, move: int) -> dict[str, Any]:
    return dict(from_json(connection.scalar(select(_ROW.command).filter_by(game_id=game_id, move=move)) or "{}"))


def is_known(connection: Connection, message_id: int) -> bool:
    moves = writings.moves_of(connection, [message_id])
    sent = (message for move in moves for item in writings.sent(connection, *move) for _, message in item.messages)
    return message_id in sent or connection.scalar(_GAME_OF, {"message": message_id}) is not None


def acted_since(connection: Connection, post: Taken) -> bool:
    """Whether its writer has since made a move in the open. A secret one must make no difference in public."""
    seat = post.record.seat_of(post.user_id)
    # An edit that gave it its first words was heard later, and made it no newer.
    since = max((entry.move for entry, event in post.posts if event.plays), default=post.entries[0].move)
    later = _ROW.move > since, _ROW.seat == seat, _ROW.reader.is_(None), ~_ROW.undone
    return any(
        event.family != "table" and not event.to.secret
        for entry in journal.newest_first(connection, post.record.id, *later)
        if not any(isinstance(event, Posted) and not event.plays for event in entry.events)
        for event in entry.events
    )


def heard_before(connection: Connection, game_id: int, channel_id: int, message_id: int) -> list[int]:
    """The ids of the last few ordinary messages before this one, the newest first."""
    query = select(_ROW.message).where(_ROW.game_id == game_id, _ROW.channel == channel_id, _ROW.message < message_id)
    return sorted(set(connection.scalars(query.order_by(_ROW.move.desc()).limit(8))), reverse=True)


def move(connection: Connection, post: Taken, to: int, words: Words, at: float) -> None:
    """Puts a post, and every move that it made, under another message, with that one's words."""
    worded = {"text": words.text, "images": list(words.images), "checksum": checksum(words.text), "edited": at}
    for found in post.posts:
        changes = worded if found == post.worded else {"edited": at}
        writings.rewrite(connection, post.record.id, found[0].move, found[1], message=to, **changes)
    _update(connection, post, message=to)
    note_brackets(connection, post, words.checksum)


def disown(connection: Connection, post: Taken) -> None:
    """Its moves stand, and its message can be read anew."""
    _update(connection, post, message=None, channel=None, request=None)


def _update(connection: Connection, post: Taken, **values: int | None) -> None:
    its_moves = _ROW.game_id == post.record.id, _ROW.move.in_([entry.move for entry in post.entries])
    connection.execute(update(schema.journal).where(*its_moves).values(values))


def heard_spans(connection: Connection, game_id: int) -> dict[int, tuple[int, int]]:
    """By channel, the first and last of the ordinary messages that the journal knows, with words or without."""
    query = select(_ROW.channel, func.min(_ROW.message), func.max(_ROW.message))
    spans = connection.execute(query.where(_ROW.game_id == game_id, _ROW.channel > 0).group_by(_ROW.channel))
    return {channel: (first, last) for channel, first, last in spans}


def worded_messages(connection: Connection, game_id: int) -> dict[int, set[int]]:
    """By channel, every message that holds a player's words, the bot's own included."""
    found: dict[int, set[int]] = {}
    item, written = schema.outbox.c, (_ROW.game_id == game_id, _ROW.author >= journal.SEVERAL)
    # A post with no words left may still have given some in its brackets.
    worded = (_ROW.author >= journal.SEVERAL) | _ROW.command.contains('"given":["')
    posts = select(_ROW.channel, _ROW.message).where(_ROW.game_id == game_id, _ROW.channel > 0, worded)
    for channel, message in connection.execute(posts):
        found.setdefault(channel, set()).add(message)
    its_move = (item.game_id == _ROW.game_id) & (item.move == _ROW.move)
    sent = select(item.messages).join(schema.journal, its_move)
    for stored in connection.scalars(sent.where(*written, item.scope == "room")):
        for channel, message in from_json(stored):
            if message:
                found.setdefault(channel, set()).add(message)
    return found


async def forget(bot: Bot, message_ids: Collection[int]) -> None:
    """Takes the words of deleted messages out of the record. Any dice stand."""
    if gone := await bot.database.read(lambda db: list(_held_in(db, bot, message_ids))):

        def erase(connection: Connection) -> None:
            for game_id, move, writing in gone:
                writings.erase(connection, game_id, move, writing)

        await bot.writer.write(erase)
        for game_id in {game_id for game_id, _, writing in gone if not isinstance(writing, Posted)}:
            bot.sender.wake(game_id)


async def retract(bot: Bot, message_ids: Collection[int]) -> None:
    """Takes out the prose that deleted posts gave in their brackets."""
    for game_id, move in await bot.database.read(writings.moves_with_given_words, message_ids):
        await bot.writer.write(partial(writings.retract, books=bot.books, game_id=game_id, move=move))
        bot.sender.wake(game_id)


def _held_in(connection: Connection, bot: Bot, ids: Collection[int]) -> Iterator[tuple[int, int, Writing]]:
    for game_id, move in writings.moves_of(connection, ids):
        (entry,) = journal.entries(connection, game_id, _ROW.move == move)
        if entry.message in ids:
            posts = (event for event in entry.events if isinstance(event, Posted))
            yield from ((game_id, move, post) for post in posts if post.text or post.images)
        elif any(isinstance(event, Writing) and event.text for event in entry.events):
            record = games.by_id(connection, bot.books, [game_id])[game_id]
            for item in writings.sent(connection, game_id, move) if record.loads else ():
                yield from ((game_id, move, writing) for writing in _shown_in(bot, record, item, ids))


def _shown_in(bot: Bot, record: games.Record, item: outbox.OutboxItem, ids: Collection[int]) -> Iterator[Writing]:
    """The prose in these messages of the bot's. One that an edit has made needless holds none."""
    parts = [part for part, (_, message) in enumerate(item.messages) if message in ids]

    def words(item: outbox.OutboxItem) -> list[tuple[str, str]]:
        told = bot.transport.render(item, record)
        return [(told[part].content, told[part].card) for part in parts if part < len(told)]

    whole = words(item) if parts else []
    for event in contents(item, record) if whole else ():
        if isinstance(event, Writing) and event.text:
            blank = event.model_copy(update={"text": ""})
            if words(replace(item, events=[blank if other is event else other for other in item.events])) != whole:
                yield event
