"""Shows each character's luck with the dice, as a table."""

from collections.abc import Iterable, Sequence

from dreadpost.messages.post import ICE, Post
from dreadpost.messages.text import bold, lines, small
from dreadpost_rules.audience import Audience, in_room
from dreadpost_rules.dice.ledger import Played
from dreadpost_rules.dice.luck import Luck, LuckTally, standings
from dreadpost_rules.model import Seat
from dreadpost_rules.names import counted
from dreadpost_rules.table.view import TableView


def luck_seen(
    moves: Iterable[Played], table: TableView, tally: LuckTally, cast: Sequence[tuple[Seat, str, str]]
) -> list[tuple[str, Luck]]:
    """Until the end, it leaves out any move that another team's channel had a part in.

    Of `moves`, only those from before the game's tally began are needed. `cast` names a seat's characters in order.
    """
    earlier = LuckTally()
    for move in moves:
        if move.throws and not move.undone and not 0 < tally.since <= move.move:
            earlier.count(move.move, move.throws, (Audience(*event["to"]) for event in move.events))
    rows = standings([earlier, tally], lambda room: table.shows(in_room(room)))
    named = []
    for (seat, life), row in rows.items():
        characters = [name for held, name, _ in cast if held == seat]
        if seat in table.players:
            named.append((_name(table.players[seat], tally.lives.get(seat, 0) - life, characters), row))
        elif life < len(characters):
            named.append((characters[life], row))
    return named


def _name(present: str, back: int, characters: list[str]) -> str:
    """Of the character who had the seat so many before the present one."""
    if not back:
        return present
    earlier = characters[: characters.index(present)] if present in characters else characters
    return earlier[-back] if back <= len(earlier) else f"{present}'s predecessor"


def better_than(row: Luck) -> str:
    return f"{min(max(row.percentile, 1), 99):.0f}%"


def luck_post(rows: list[tuple[str, Luck]]) -> Post:
    if not rows:
        return Post("Nobody has thrown any of this game's dice yet.")
    told = (
        f"{bold(name)}: {row.rolled} on {counted(row.dice, 'die', 'dice')}, against {row.expected:.10g} on average. "
        f"Luckier than {better_than(row)}."
        for name, row in rows
    )
    note = small("Faces as they fell, before penalties, set against everyone who might throw the same dice.")
    return Post(lines("### Luck", *told, note), ICE)
