"""What a player does in any game."""

from typing import Literal

import discord
from discord import app_commands

from bot.store import outbox
from bot.ui.board import extras
from bot.ui.house import Interaction
from bot.ui.playing import confirm
from bot.ui.post import Post
from bot.ui.respond import respond
from bot.ui.secrets import missed_messages
from bot.ui.text import paragraphs
from bot.ui.tree import Line, Text, command, given, gm, suggestions, verb
from bot.ui.visit import Answer, Do, Visit
from rules.table.motions import Vote


@verb("confirm")
async def _confirm(visit: Visit) -> Answer:
    move = await confirm(visit)
    in_play = visit.seat in visit.table.players and move.command.family != "table"
    return move._replace(then=visit.stage.next_page) if in_play else move


@verb("cancel")
def _cancel(visit: Visit) -> Answer:
    return Post("Cancelled. Nothing has changed.")


@command("tag", "Pick up dice and see your odds. It is private, and spends nothing")
@app_commands.describe(
    what="What to roll from your sheet, separated by commas", against="Zombie: which threat or stack"
)
@app_commands.autocomplete(what=suggestions("what", listing=True), against=suggestions("against"))
async def tag(interaction: Interaction, what: Line | None = None, against: Line | None = None) -> None:
    await respond(interaction, lambda visit: visit.stage.tag(visit, what, against))


@command("ready", "Say that you are done, so that the game can move on early")
async def ready(interaction: Interaction) -> None:
    await respond(interaction, lambda visit: visit.stage.ready(visit))


@command("order", "Leave a standing order, to be carried out if you are not here")
@app_commands.describe(
    what="Zombie: the trait and any tools. Slasher: the Condition to take a Blow as",
    against="Zombie: the threat to roll against at dusk, if it still stands",
    narration="What your character will try",
    cancel="Withdraw your order",
)
@app_commands.autocomplete(what=suggestions("order", listing=True), against=suggestions("against"))
async def order(
    interaction: Interaction,
    what: Line | None = None,
    against: Line | None = None,
    narration: Text | None = None,
    cancel: bool = False,
) -> None:
    options = given(what=what, against=against, narration=narration, cancel=cancel or None)
    await respond(interaction, lambda visit: visit.stage.order(visit, options))


@command("board", "See the table, privately")
@app_commands.describe(player="See this player's sheet instead")
async def board(interaction: Interaction, player: discord.User | None = None) -> None:
    await respond(interaction, lambda visit: _sheet(visit, player) if player else _board(visit))


@verb("board")
def _board(visit: Visit) -> Answer:
    return visit.stage.board(visit.view)


@command("sheet", "See your sheet, your secrets and what you can do now")
@app_commands.describe(player="Someone else's, as far as you may see it")
async def sheet(interaction: Interaction, player: discord.User | None = None) -> None:
    await respond(interaction, lambda visit: _sheet(visit, player))


@verb("sheet")
async def _sheet(visit: Visit, player: discord.User | None = None) -> Answer:
    if player and player.id != visit.interaction.user.id:
        return visit.stage.sheet(visit.view, visit.seat_of(player.id))
    post = visit.stage.sheet(visit.view, visit.seat)
    post.buttons = [*post.buttons, *extras(visit.table)]
    if visit.seat in visit.table.players:
        parcels = await visit.house.database.read(outbox.undelivered, visit.record.id)
        post.text = paragraphs(post.text, missed_messages(parcels, visit))
    return post


@command("vote", "Answer the question that the table is voting on")
@app_commands.describe(answer="Your vote", number="Which vote, if several are open")
async def vote(interaction: Interaction, answer: Literal["agree", "object"], number: int | None = None) -> None:
    await respond(interaction, lambda visit: Do(Vote(number=number, in_favour=answer == "agree"), private=True))


@verb("vote")
def _vote(visit: Visit) -> Answer:
    return Do(Vote(number=int(visit.prompt.removeprefix("vote")), in_favour=visit.arg == "yes"), private=True)


@gm.command(name="secrets", description="See every secret of the game on one private page")
async def secrets(interaction: Interaction) -> None:
    await respond(interaction, lambda visit: visit.stage.secrets(visit))
