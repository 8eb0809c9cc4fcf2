"""The words for asking to join a game, and for being removed from one."""

from dreadpost.messages.calls import WHAT_NOW
from dreadpost.messages.post import AMBER, BRUISE, Button, Post
from dreadpost.messages.table_words import REPLACE
from dreadpost.messages.telling import Told, tell
from dreadpost.messages.text import bold, lines, mention, plain, room_link, small
from dreadpost_rules.model import MAIN_ROOM, Instant, Seat
from dreadpost_rules.table import admission as e
from dreadpost_rules.table.removal import Removed, SeatEmptied


def answers(seat: Seat, at: Instant) -> list[Button]:
    return [
        Button("Let them in", "admit", arg=f"{seat} {at}", style="success"),
        Button("Turn them down", "turn down", arg=f"{seat} {at}"),
    ]


@tell.register
def request_page(event: e.JoinAsked) -> Post:
    asks = "is offered by its player the part of" if event.substitute else "asks to join as"
    text = lines(
        f"{mention(event.seat)} {asks} {bold(event.name)} in {bold(event.title)}, in {room_link(MAIN_ROOM)}.",
        "**They were removed from this game.** If you turn them down, they cannot ask again." * event.removed,
        *(f"- {plain(line)}" for line in event.sheet),
    )
    return Post(text, AMBER, buttons=answers(event.seat, event.at))


@tell.register
def _(event: e.RequestSent) -> Told:
    return Post(f"I have asked the {'GM' if event.to_gm else 'host'}. The answer will come by DM, and in `/next`.")


@tell.register
def _(event: e.RequestWithdrawn) -> Told:
    return Post("Your request to join is taken back.")


@tell.register
def _(event: e.RequestAnswered) -> Told:
    game = f"{bold(event.title)}, in {room_link(MAIN_ROOM)}"
    if not event.let_in:
        return Post(f"Your request to join {game}, was turned down. `/games server:True` there lists other games.")
    if event.name:
        return Post(f"You have been let into {game}, as {bold(event.name)}.", BRUISE, buttons=[WHAT_NOW])
    obstacle = event.obstacle and f"What you asked for cannot be done any more: {plain(event.obstacle)}"
    return Post(lines(f"You may join {game}. Use `/game join` there.", obstacle), BRUISE)


@tell.register
def _(event: e.AnswerGiven) -> Told:
    outcome = "is in" if event.made_for else "can now use `/game join`" if event.let_in else "is turned down"
    again = "" if event.let_in else small("If they keep asking, `/game remove` stops it.")
    return Post(lines(f"{mention(event.seat)} {outcome}.", again))


@tell.register
def _(event: SeatEmptied) -> Told:
    removed = f"{bold(event.name)}'s player has been removed." if event.name else "They are kept out of the game."
    if event.vacant:
        return Post(f"{removed} The character is not awaited, and can go to a substitute.", buttons=[REPLACE])
    return Post(removed)


@tell.register
def _(event: Removed) -> Told:
    posts = small("Editing your posts no longer changes its story. Deleting one still takes it out.")
    return Post(
        lines(f"You have been removed from {bold(event.title)}. If that is a mistake, ask a moderator.", posts), AMBER
    )
