"""The luck table."""

from collections.abc import Iterable, Mapping

from dreadpost.messages.post import ICE, Post
from dreadpost.messages.text import bold, lines, small
from dreadpost_rules.audience import Audience, Viewer
from dreadpost_rules.dice.ledger import Played
from dreadpost_rules.dice.luck import Luck, luck
from dreadpost_rules.model import Seat
from dreadpost_rules.names import counted
from dreadpost_rules.table.view import TableView


def luck_seen(moves: Iterable[Played], table: TableView) -> list[tuple[str, Luck]]:
    """Until the end, it leaves out any move that another team's channel had a part in."""
    seen = (move for move in moves if move.throws and (table.phase == "closed" or _in_sight(move, table.viewer)))
    return _named(luck(throw for move in seen for throw in move.throws), table.players)


def _in_sight(move: Played, viewer: Viewer) -> bool:
    return all(viewer.sees(Audience(*event["to"])) for event in move.events if event["to"][0] == "room")


def _named(table: Mapping[Seat, Luck], players: Mapping[Seat, str]) -> list[tuple[str, Luck]]:
    return [(players[seat], row) for seat, row in table.items() if seat in players]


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
