"""Exports and erases all that is stored about one user."""

import re
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from pydantic_core import from_json
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from dreadpost.store import games
from dreadpost.store.games import NOBODY, Damaged, Record, Rulebooks, dumps
from dreadpost.store.schema import draft, game, journal, member, metadata, outbox, script, snapshot
from dreadpost.store.states import write_state
from dreadpost_rules.model import KINDS, Instant, Seat
from dreadpost_rules.personal import Mark, texts
from dreadpost_rules.table.erasure import ERASED, Eraser, Stored, Turn, seats_held, told

# The rows of these are each about the one user that they name.
PERSONAL = [table for table in metadata.sorted_tables if "user_id" in table.c]

_REWRITE = update(journal).where(journal.c.game_id == bindparam("g"), journal.c.move == bindparam("m"))
# A post's id leads to its writer.
_FORGET_POSTS = _REWRITE.where(journal.c.message.is_not(None)).values(request=None, message=None, channel=None)
_FORGET_DMS = delete(outbox).where(
    outbox.c.game_id == bindparam("g"),
    outbox.c.move == bindparam("m"),
    outbox.c.number == bindparam("n"),
    (outbox.c.scope == "seat") | (outbox.c.scope == "ping") | (outbox.c.scope == "reminder"),
)


def user_data(connection: Connection, books: Rulebooks, user_id: int, visible: Collection[int]) -> dict[str, Any]:
    """Only what they gave or may be shown. The numbers of moves stay out, since they count secret ones too.

    `visible` holds the games whose channel they can still see. From any other come only the secrets that reached them.
    """
    played = games.of_user(connection, books, user_id, damaged_too=True)
    parts = [_part_in(connection, each, user_id, visible=each.id in visible) for each in played]
    found: dict[str, Any] = {"user": str(user_id), "games": parts}
    for table in PERSONAL:
        rows = connection.execute(select(table).where(table.c.user_id == user_id)).mappings()
        found[table.name] = [
            {name: _words(from_json(value)) if name == "body" else str(value) for name, value in row.items()}
            for row in rows
        ]
    return found


def erase_from(connection: Connection, books: Rulebooks, game_id: int, user_id: int) -> None:
    """Erases a user from one game, from which they must have withdrawn first."""
    record = games.by_id(connection, books, [game_id], lock=True).get(game_id)
    if record is None or (seat := record.seat_of(user_id)) is None:
        return
    (turns, whole), players = _turns(connection, game_id, lock=True), record.rules.players(record.state)
    if not whole:
        raise Damaged(game_id)
    others = [name for other, name in players.items() if other not in (seat, *record.state.table.vacant)]
    eraser = Eraser(turns, seat, others, record.rules.mechanics(record.state))
    _rewrite_journal(connection, record, user_id, turns, eraser.turns())
    # Read back, so that a game is never left in a state that cannot be loaded.
    erased = _unmentioned(eraser.state(record.state), user_id)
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


def erase_writing(connection: Connection, books: Rulebooks, game_id: int, user_id: int) -> bool:
    """Erases a user's prose from a damaged game. False if not even their seat in it can be found.

    Their id, names and commands stay, since `erase_from` needs them to finish once the game is mended.
    """
    record = games.by_id(connection, books, [game_id], lock=True)[game_id]
    if (seat := record.seat_of(user_id)) is None:
        return False
    turns, _ = _turns(connection, game_id, lock=True)
    _rewrite_journal(connection, record, user_id, turns, map(_unwritten, turns, seats_held(turns, seat)))
    return True


def _unwritten(turn: Turn, seat: Seat) -> Turn:
    def erased(event: Stored) -> Stored:
        blank: Stored = {"text": ERASED}
        if event["kind"].startswith("table."):
            blank |= {"image": ERASED, "images": [], "message": 0, "proxy": ""}
        return event | {field: value for field, value in blank.items() if event.get(field)}

    return turn._replace(events=[erased(event) if event.get("author") == seat else event for event in turn.events])


def _rewrite_journal(
    connection: Connection, record: Record, user_id: int, turns: list[Turn], erased_turns: Iterable[Turn]
) -> None:
    rewritten, messages, posts = [], [], []
    seats = seats_held(turns, record.seat_of(user_id) or NOBODY)
    for turn, erased, held in zip(turns, erased_turns, seats, strict=True):
        key = {"g": record.id, "m": turn.move}
        command, events = _unmentioned(erased.command, user_id), _unmentioned(erased.events, user_id)
        if (command, events) != (dumps(turn.command), dumps(turn.events)):
            rewritten.append(key | {"command": command, "events": events})
        if turn.actor == held or any(event.get("author") == held for event in turn.events):
            posts.append(key)
        messages.append(key | {"n": held})
    # A sent DM's row names the channel between them and the bot.
    for statement, rows in ((_REWRITE, rewritten), (_FORGET_POSTS, posts), (_FORGET_DMS, messages)):
        if rows:
            connection.execute(statement, rows)


def _unmentioned(stored: object, user_id: int) -> str:
    """Other people's words stay, but a mention in them is the user's id."""
    return re.sub(f"<@!?{user_id}>", "someone", dumps(stored))


def forget(connection: Connection, user_id: int, unfinished: Collection[int]) -> bool:
    """Deletes a user's last rows, but for those of `unfinished` games. Returns whether there were any."""
    # Somebody may have been about to offer them a seat.
    offers = [id_ for id_, body in connection.execute(select(draft.c.id, draft.c.body)) if _guest(body) == user_id]
    deletions = [delete(table).where(table.c.user_id == user_id) for table in PERSONAL if table is not member]
    deletions.append(delete(member).where(member.c.user_id == user_id, member.c.game_id.not_in(unfinished)))
    deletions.append(delete(draft).where(draft.c.id.in_(offers)))
    return sum(connection.execute(deletion).rowcount for deletion in deletions) > 0


def _guest(body: str) -> object:
    return from_json(body).get("guest")


def _part_in(connection: Connection, record: Record, user_id: int, *, visible: bool) -> dict[str, Any]:
    seat = record.seat_of(user_id) or NOBODY
    turns, whole = _turns(connection, record.id) if seat else ([], True)
    sent = select(outbox.c.move, outbox.c.number).filter_by(game_id=record.id, scope="seat", status="sent")
    # Words that were changed after they were sent have not reached anybody until their edit has.
    edited = select(outbox.c.move).filter_by(game_id=record.id, scope="dm edit").where(outbox.c.status != "sent")
    sent = sent.where(outbox.c.messages != "[]", outbox.c.move.not_in(edited.correlate(None)))
    reached = {(move, number) for move, number in connection.execute(sent)}
    writing, moves, messages = [], [], []
    for turn, held in zip(turns, seats_held(turns, seat), strict=True):
        at = {"at": _date(turn.at)}
        writing += [at | piece for piece in _written_in(turn, held)]
        if visible or turn.actor == held or (turn.move, held) in reached:
            messages += [at | _words(event) for event in turn.events if told(event, held)]
        if turn.actor == held:
            moves.append(at | _words({"kind": turn.command["kind"]} if _holds_secrets(turn) else turn.command))
    part: dict[str, Any] = {
        "server": str(record.guild_id),
        "complete": whole and record.loads,
        "channel visible": visible,
        "writing": writing,
        "moves": moves,
        "private messages": messages,
    }
    if not record.loads:
        return {"title": None, "game": record.kind} | part
    table, name = record.state.table, record.rules.players(record.state).get(seat)
    # Such as the narration of a standing order.
    writing += [
        {"text": text}
        for text, mark, named in texts(record.state.model_dump(mode="json"), record.rules.state)
        if text and name and (mark, named) == (Mark("prose"), name)
    ]
    part |= {"standing": table.standing.get(seat), "waiting to be let in": seat in table.requests}
    return {"title": table.title, "game": record.rules.title, "character": name, "gm": table.is_gm(seat)} | part


def _written_in(turn: Turn, seat: Seat) -> list[dict[str, str]]:
    """The texts and pictures that this seat gave in a move. A whisper is one text in two events."""
    own = [event for event in turn.events if event.get("author") == seat]
    prose = [{"text": text} for text in dict.fromkeys(chain.from_iterable(map(_prose, own))) if text]
    return prose + [{"picture": address} for event in own for address in event.get("images", ())]


def _prose(event: Stored) -> list[str]:
    """A writing's other prose, such as a blind roll's result, may be kept from its author."""
    if "text" in event:
        return [event["text"], event.get("image", "")]
    return [text for text, mark, _ in texts(event, KINDS.get(event["kind"], Any)) if mark == Mark("prose")]


def _holds_secrets(turn: Turn) -> bool:
    """The first move holds the scenario's threats, and a roll for the GM alone holds its result."""
    return turn.move == 1 or bool(turn.command.get("blind"))


def _turns(connection: Connection, game_id: int, *, lock: bool = False) -> tuple[list[Turn], bool]:
    """Those that can be read, and whether that is all of them."""
    query = select(*journal.c["move", "at", "seat", "command", "events", "filed"]).where(journal.c.game_id == game_id)
    rows = connection.execute((query.with_for_update() if lock else query).order_by(journal.c.move)).all()
    turns = []
    for move, at, seat, command, events, filed in rows:
        try:
            turn = Turn(move, at, seat, from_json(command), from_json(events))
            legible = turn.command["kind"] and all(event["kind"] and event["to"] for event in turn.events)
        except (ValueError, TypeError, LookupError):
            legible = False
        if legible:
            turns.append(turn)
        elif filed:
            # A seat may have changed hands in it, and then the earlier moves are somebody else's.
            turns.clear()
    return turns, len(turns) == len(rows)


def _words(stored: Stored) -> dict[str, Any]:
    found = {field: [text for text, _, _ in texts(value, Any) if text] for field, value in stored.items()}
    return {field: each if len(each) > 1 else each[0] for field, each in found.items() if each and field != "to"}


def _date(instant: Instant) -> str:
    return datetime.fromtimestamp(instant, UTC).isoformat()
