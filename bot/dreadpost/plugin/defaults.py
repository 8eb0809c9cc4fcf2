"""The pages and words of a game that brings none of its own."""

from collections.abc import Sequence

from dreadpost.messages import board as shared
from dreadpost.messages.calls import WHAT_NOW
from dreadpost.messages.post import BONE, NIGHT, Button, Post
from dreadpost.messages.retelling import retell
from dreadpost.messages.table_words import BOOK
from dreadpost.messages.telling import Told, tell
from dreadpost.messages.text import bold, lines, names, paragraphs, plain, when
from dreadpost_rules import roster
from dreadpost_rules.model import Seat
from dreadpost_rules.table.view import TableView

GM_TOPICS = {
    "The GM's page": lines(
        "`/gm secrets` opens with what needs you now, each line with its button. Then come the secrets.",
        "- `/next` gives the one most pressing thing.",
        "- `/gm note` keeps a note on a character, a threat or the game. No player ever sees it, even after the end.",
        "- `/gm deputy` and `/gm handover` share or pass on your seat.",
    ),
    "The last word": lines(
        "When everyone is ready early, I call the GM with what the round's end will bring, and wait.",
        "- Veto or amend what you like. Then `/gm dawn` tells the outcome, your words, and the new round.",
        "- At the deadline the game goes on without you.",
        "- `/game settings last_word` turns the wait on or off.",
    ),
    "Prepared scenes": lines(
        "`/gm prep` keeps text and a picture, unseen, and I tell it when the next day or round begins.",
        "- `when` picks a later moment instead.",
        "- An attached picture waits in your DMs. Keep that message.",
        "- The menu in `/gm secrets` changes or drops a scene.",
    ),
    "Whispers": lines(
        "`/whisper` writes to the GM, and `/gm whisper` to one player. Each comes by DM, with a **Reply** button.",
        "The GM reads every thread in `/gm secrets`. A player's own is in their `/recap` and their book, and nobody "
        "else's. If your DMs are closed, whispers wait in `/sheet`.",
    ),
    "NPC": lines(
        "`/say npc: Old Marta` speaks under that name, and suggests the NPCs that have spoken before.",
        "`/say image` shows a picture, and `/portrait npc` gives an NPC a face.",
    ),
    "Statuses and absent players": lines(
        "- `/gm status` adds a status with `+Prone` and lifts it with `-Prone`. `rounds` times it. It changes no dice.",
        "- `/gm act` makes a move for a player, marked as the GM's. They stay away or benched.",
        "`/game undo` takes either back.",
    ),
}


def board(table: TableView, standing: str, actions: Sequence[Button]) -> Post:
    if table.phase == "lobby":
        advice = "Press **Join** to play. Then the host starts the game."
        return shared.lobby(table, "", "**Players**", advice, horror=False)
    if table.phase != "playing":
        text = lines(f"### {plain(table.title)}: the end", standing, shared.clock(table))
        return Post(text, NIGHT, buttons=[shared.EPILOGUE, BOOK, *shared.buttons(table)], chapter="over")
    waits = [wait for wait in table.waits if wait.seats and wait.prompt not in {m.prompt for m in table.motions}]
    awaited = (
        f"**Waiting for** {shared.awaited(table, wait)}{f', until {when(wait.due)}' if wait.due else ''}. "
        + plain(wait.stake)
        for wait in waits
    )
    text = paragraphs(lines(f"### {plain(table.title)}", standing), *awaited, shared.clock(table))
    buttons = [WHAT_NOW, *actions, shared.SAY, shared.MY_SHEET, shared.HOW_TO_PLAY, *shared.buttons(table)]
    return Post(text, NIGHT, buttons=buttons, chapter=waits[0].prompt if waits else "playing")


def sheet(table: TableView, seat: Seat | None, standing: str, actions: Sequence[Button]) -> Post:
    if seat not in table.players:
        return Post(f"{names(table.players.values()) or 'Nobody'} plays here.", NIGHT, buttons=[WHAT_NOW])
    own = seat == table.viewer.seat and table.phase == "playing"
    text = lines(f"### {plain(table.players[seat])}", shared.status(table, seat), standing)
    return Post(text, NIGHT, buttons=actions if own else ())


def guide(table: TableView, summary: str) -> Post:
    advice = "`/next` always says what to do, and `/board` how things stand. The menu has the rules."
    return Post(lines(f"## {plain(table.game)}", plain(summary), advice), BONE, buttons=[WHAT_NOW])


@tell.register
def _(event: roster.Opened) -> Told:
    return Post(f"## {plain(event.title)}\nA new game is open. Press **Join** on the board, or use `/game join`.", BONE)


@retell.register
def _(event: roster.Opened) -> Told:
    return Post(f"## {plain(event.title)}", BONE)


@tell.register
def _(event: roster.Joined) -> Told:
    return Post(f"{bold(event.name)} joins the game.")


@tell.register
def _(event: roster.Renamed) -> Told:
    return Post(f"{bold(event.old)} is now called {bold(event.name)}.")
