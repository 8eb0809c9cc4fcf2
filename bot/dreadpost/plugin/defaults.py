"""The pages and words of a game that brings none of its own."""

from collections.abc import Sequence

from dreadpost.messages import board as shared
from dreadpost.messages.post import BONE, NIGHT, Button, Post
from dreadpost.messages.table_words import BOOK
from dreadpost.messages.telling import Told, tell
from dreadpost.messages.text import bold, lines, names, paragraphs, plain, when
from dreadpost_rules import roster
from dreadpost_rules.model import Seat
from dreadpost_rules.table.view import TableView

NEXT = Button("What now?", "next", style="primary")


def board(table: TableView, standing: str, actions: Sequence[Button]) -> Post:
    if table.phase == "lobby":
        return shared.lobby(table, "", "**Players**", "Press **Join** to play. Then the host starts the game.")
    if table.phase != "playing":
        text = lines(f"### {plain(table.title)}: the end", standing, shared.clock(table))
        return Post(text, NIGHT, buttons=[shared.EPILOGUE, BOOK, *shared.buttons(table)], chapter="over")
    waits = [wait for wait in table.waits if wait.seats and wait.prompt not in {m.prompt for m in table.motions}]
    awaited = (
        f"**Waiting for** {shared.awaited(table, wait)}{f', until {when(wait.due)}' if wait.due else ''}. "
        + plain(wait.stake)
        for wait in waits
    )
    text = paragraphs(lines(f"### {plain(table.title)}", standing), lines(*awaited), shared.clock(table))
    buttons = [NEXT, *actions, shared.SAY, shared.MY_SHEET, shared.HOW_TO_PLAY, *shared.buttons(table)]
    return Post(text, NIGHT, buttons=buttons, chapter=waits[0].prompt if waits else "playing")


def sheet(table: TableView, seat: Seat | None, standing: str, actions: Sequence[Button]) -> Post:
    if seat not in table.players:
        return Post(f"{names(table.players.values()) or 'Nobody'} plays here.", NIGHT, buttons=[NEXT])
    own = seat == table.viewer.seat and table.phase == "playing"
    return Post(lines(f"### {plain(table.players[seat])}", standing), NIGHT, buttons=actions if own else ())


def guide(table: TableView, summary: str) -> Post:
    advice = "`/next` always says what to do, and `/board` how things stand. The menu has the rules."
    return Post(lines(f"## {plain(table.game)}", plain(summary), advice), BONE, buttons=[NEXT])


@tell.register
def _(event: roster.Opened) -> Told:
    return Post(f"## {plain(event.title)}\nA new game is open. Press **Join** on the board, or use `/game join`.", BONE)


@tell.register
def _(event: roster.Joined) -> Told:
    return Post(f"{bold(event.name)} joins the game.")


@tell.register
def _(event: roster.Renamed) -> Told:
    return Post(f"{bold(event.old)} is now called {bold(event.name)}.")
