"""All that is stored about one user: reading it out, and erasing it."""

import re
from datetime import UTC, datetime
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from dreadpost.store import games
from dreadpost.store.games import Record, Rulebooks, dumps
from dreadpost.store.schema import draft, game, journal, metadata, outbox, script, snapshot
from dreadpost.store.states import write_state
from dreadpost_rules.model import Instant
from dreadpost_rules.table.erasure import Eraser, Stored, Turn, seats_held, strings, told, wrote

# The rows of these are each about the one user that they name.
PERSONAL = [table for table in metadata.sorted_tables if "user_id" in table.c]
# In a seat whose user has been erased.
NOBODY = 0

_REWRITE = update(journal).where(journal.c.game_id == bindparam("g"), journal.c.move == bindparam("m"))
_FORGET_DMS = delete(outbox).where(
    outbox.c.game_id == bindparam("g"),
    outbox.c.move == bindparam("m"),
    outbox.c.number == bindparam("n"),
    outbox.c.scope != "room",
)


def dossier(connection: Connection, books: Rulebooks, user_id: int) -> dict[str, Any]:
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
    mention = re.compile(f"<@!?{user_id}>")
    turns, players = _turns(connection, game_id, lock=True), record.rules.players(record.state)
    eraser = Eraser(turns, seat, record.rules.state, [name for other, name in players.items() if other != seat])
    rewritten, messages = [], []
    for turn, held in zip(turns, seats_held(turns, seat), strict=True):
        command = mention.sub("someone", dumps(eraser.command(turn, held)))
        events = mention.sub("someone", dumps([eraser.event(event, held) for event in turn.events]))
        if (command, events) != (dumps(turn.command), dumps(turn.events)):
            rewritten.append({"g": game_id, "m": turn.move, "command": command, "events": events})
        messages.append({"g": game_id, "m": turn.move, "n": held})
    # A sent DM's row names the channel between them and the bot.
    for statement, rows in ((_REWRITE, rewritten), (_FORGET_DMS, messages)):
        if rows:
            connection.execute(statement, rows)
    erased = mention.sub("someone", dumps(eraser.state(record.state.model_dump(mode="json"))))
    # Read back, so that a game is never left in a state that cannot be loaded.
    stored = write_state(record.rules, record.rules.state.model_validate_json(erased))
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


def forget(connection: Connection, user_id: int) -> None:
    """Last, since these rows are how their games are found if an erasure is cut short."""
    for table in PERSONAL:
        connection.execute(delete(table).where(table.c.user_id == user_id))
    # Somebody may have been about to offer them a seat.
    connection.execute(delete(draft).where(draft.c.body.contains(str(user_id))))


def _part_in(connection: Connection, record: Record, user_id: int) -> dict[str, Any]:
    seat, table, turns = record.seat_of(user_id) or NOBODY, record.state.table, _turns(connection, record.id)
    writing, moves, messages = [], [], []
    for turn, held in zip(turns, seats_held(turns, seat), strict=True):
        at = {"at": _date(turn.at)}
        # A whisper is one text in two events.
        writing += [at | {"text": text} for text in {event["text"] for event in turn.events if wrote(event, held)}]
        messages += [at | _words(event) for event in turn.events if told(event, held)]
        if turn.actor == held:
            moves.append(at | _words({"kind": turn.command["kind"]} if _holds_secrets(turn) else turn.command))
    sheets = record.state.model_dump(mode="json")
    return {
        "title": table.title,
        "game": record.rules.title,
        "server": str(record.guild_id),
        "character": record.rules.players(record.state).get(seat),
        "gm": table.is_gm(seat),
        "writing": writing + [{"text": text} for text in _unposted(sheets, seat)],
        "moves": moves,
        "private messages": messages,
    }


def _holds_secrets(turn: Turn) -> bool:
    """The first move holds the scenario's threats, and a roll for the GM alone holds its result."""
    return turn.move == 1 or bool(turn.command.get("blind"))


def _unposted(state: Stored, seat: int) -> list[str]:
    """Such as the narration of a standing order."""
    sheets = [part.get(str(seat)) for part in state.values() if isinstance(part, dict)]
    return [text for field, text in strings(sheets) if field == "text"]


def _turns(connection: Connection, game_id: int, *, lock: bool = False) -> list[Turn]:
    query = select(*journal.c["move", "at", "seat", "command", "events"]).where(journal.c.game_id == game_id)
    rows = connection.execute((query.with_for_update() if lock else query).order_by(journal.c.move))
    return [Turn(move, at, seat, from_json(command), from_json(events)) for move, at, seat, command, events in rows]


def _words(stored: Stored) -> dict[str, Any]:
    found: dict[str, list[str]] = {}
    for field, text in strings(stored):
        if text and field != "to":
            found.setdefault(field, []).append(text)
    return {field: texts if len(texts) > 1 else texts[0] for field, texts in found.items()}


def _date(instant: Instant) -> str:
    return datetime.fromtimestamp(instant, UTC).isoformat()
