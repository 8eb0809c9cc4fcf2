"""All that is stored about one user: reading it out, and erasing it."""

import re
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from dreadpost.store import games
from dreadpost.store.games import Record, Rulebooks, dumps
from dreadpost.store.schema import draft, game, journal, metadata, outbox, script, snapshot
from dreadpost.store.states import write_state
from dreadpost_rules.model import KINDS, Instant
from dreadpost_rules.personal import Mark, texts
from dreadpost_rules.table.erasure import Eraser, Stored, Turn, seats_held, told

# The rows of these are each about the one user that they name.
PERSONAL = [table for table in metadata.sorted_tables if "user_id" in table.c]
# In a seat whose user has been erased.
NOBODY = 0

_REWRITE = update(journal).where(journal.c.game_id == bindparam("g"), journal.c.move == bindparam("m"))
# A post's id leads to its writer.
_FORGET_POSTS = _REWRITE.where(journal.c.message.is_not(None)).values(request=None, message=None, channel=None)
_FORGET_DMS = delete(outbox).where(
    outbox.c.game_id == bindparam("g"),
    outbox.c.move == bindparam("m"),
    outbox.c.number == bindparam("n"),
    (outbox.c.scope == "seat") | (outbox.c.scope == "ping") | (outbox.c.scope == "reminder"),
)


def user_data(connection: Connection, books: Rulebooks, user_id: int) -> dict[str, Any]:
    """Only what they gave or were shown. The numbers of moves stay out, since they count secret ones too."""
    found: dict[str, Any] = {
        "user": str(user_id),
        "games": [_part_in(connection, record, user_id) for record in games.of_user(connection, books, user_id)],
    }
    for table in PERSONAL:
        rows = connection.execute(select(table).where(table.c.user_id == user_id)).mappings()
        found[table.name] = [
            {name: _words(from_json(value)) if name == "body" else str(value) for name, value in row.items()}
            for row in rows
        ]
    return found


def erase_from(connection: Connection, books: Rulebooks, game_id: int, user_id: int) -> None:
    """They must have withdrawn from the game first."""
    record = games.by_id(connection, books, [game_id], lock=True).get(game_id)
    if record is None or (seat := record.seat_of(user_id)) is None:
        return
    turns, players = _turns(connection, game_id, lock=True), record.rules.players(record.state)
    eraser = Eraser(turns, seat, [name for other, name in players.items() if other != seat])
    # Other people's words stay, but a mention in them is the user's id.
    unmention = partial(re.compile(f"<@!?{user_id}>").sub, "someone")
    rewritten, messages, posts = [], [], []
    for turn, erased, held in zip(turns, eraser.turns(), seats_held(turns, seat), strict=True):
        key = {"g": game_id, "m": turn.move}
        command, events = unmention(dumps(erased.command)), unmention(dumps(erased.events))
        if (command, events) != (dumps(turn.command), dumps(turn.events)):
            rewritten.append(key | {"command": command, "events": events})
        if turn.actor == held or any(event.get("author") == held for event in turn.events):
            posts.append(key)
        messages.append(key | {"n": held})
    # A sent DM's row names the channel between them and the bot.
    for statement, rows in ((_REWRITE, rewritten), (_FORGET_POSTS, posts), (_FORGET_DMS, messages)):
        if rows:
            connection.execute(statement, rows)
    # Read back, so that a game is never left in a state that cannot be loaded.
    stored = write_state(
        record.rules, record.rules.state.model_validate_json(unmention(dumps(eraser.state(record.state))))
    )
    changes = {
        "state": stored.state,
        "version": stored.version,
        "seats": dumps(list((record.seats | {seat: NOBODY}).items())),
        "moves": record.moves + 1,
        "edition": record.moves + 1,
        "board_dirty": True,
    }
    connection.execute(update(game).where(game.c.id == game_id), changes)
    for table in (snapshot, script, draft):
        connection.execute(delete(table).where(table.c.game_id == game_id))
    connection.execute(insert(script), {"game_id": game_id, "edition": record.moves + 1, "body": stored.script})


def forget(connection: Connection, user_id: int) -> bool:
    """Whether there was anything. It comes last, since these rows lead to their games if an erasure is cut short."""
    # Somebody may have been about to offer them a seat.
    offers = [id_ for id_, body in connection.execute(select(draft.c.id, draft.c.body)) if _guest(body) == user_id]
    deletions = [delete(table).where(table.c.user_id == user_id) for table in PERSONAL]
    deletions.append(delete(draft).where(draft.c.id.in_(offers)))
    return sum(connection.execute(deletion).rowcount for deletion in deletions) > 0


def _guest(body: str) -> object:
    return from_json(body).get("guest")


def _part_in(connection: Connection, record: Record, user_id: int) -> dict[str, Any]:
    seat, table, turns = record.seat_of(user_id) or NOBODY, record.state.table, _turns(connection, record.id)
    writing, moves, messages = [], [], []
    for turn, held in zip(turns, seats_held(turns, seat), strict=True):
        at = {"at": _date(turn.at)}
        # A whisper is one text in two events.
        own = [event for event in turn.events if event.get("author") == held]
        writing += [at | {"text": text} for text in dict.fromkeys(chain.from_iterable(map(_prose, own))) if text]
        writing += [at | {"picture": address} for event in own for address in event.get("images", ())]
        messages += [at | _words(event) for event in turn.events if told(event, held)]
        if turn.actor == held:
            moves.append(at | _words({"kind": turn.command["kind"]} if _holds_secrets(turn) else turn.command))
    name = record.rules.players(record.state).get(seat)
    # Such as the narration of a standing order.
    unposted = [
        {"text": text}
        for text, mark, named in texts(record.state.model_dump(mode="json"), record.rules.state)
        if text and name and (mark, named) == (Mark("prose"), name)
    ]
    return {
        "title": table.title,
        "game": record.rules.title,
        "server": str(record.guild_id),
        "character": name,
        "gm": table.is_gm(seat),
        "writing": writing + unposted,
        "moves": moves,
        "private messages": messages,
    }


def _prose(event: Stored) -> list[str]:
    """A writing's other prose, such as a blind roll's result, may be kept from its author."""
    if "text" in event:
        return [event["text"], event.get("image", "")]
    return [text for text, mark, _ in texts(event, KINDS[event["kind"]]) if mark == Mark("prose")]


def _holds_secrets(turn: Turn) -> bool:
    """The first move holds the scenario's threats, and a roll for the GM alone holds its result."""
    return turn.move == 1 or bool(turn.command.get("blind"))


def _turns(connection: Connection, game_id: int, *, lock: bool = False) -> list[Turn]:
    query = select(*journal.c["move", "at", "seat", "command", "events"]).where(journal.c.game_id == game_id)
    rows = connection.execute((query.with_for_update() if lock else query).order_by(journal.c.move))
    return [Turn(move, at, seat, from_json(command), from_json(events)) for move, at, seat, command, events in rows]


def _words(stored: Stored) -> dict[str, Any]:
    found = {field: [text for text, _, _ in texts(value, Any) if text] for field, value in stored.items()}
    return {field: each if len(each) > 1 else each[0] for field, each in found.items() if each and field != "to"}


def _date(instant: Instant) -> str:
    return datetime.fromtimestamp(instant, UTC).isoformat()
