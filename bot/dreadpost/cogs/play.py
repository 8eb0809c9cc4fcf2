"""The commands and buttons that a player uses in any game."""

from typing import Literal

import discord
from discord import app_commands

from dreadpost.interactions import drafts
from dreadpost.interactions.options import Line, Text, given
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.interactions.undelivered import missed_messages
from dreadpost.messages.board import extras
from dreadpost.messages.calls import WHAT_NOW
from dreadpost.messages.post import BRUISE, Post
from dreadpost.messages.text import paragraphs
from dreadpost.plugin import desk
from dreadpost.plugin.autocomplete import suggestions
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.plugin.interface import plugin_of
from dreadpost.store import outbox
from dreadpost_rules.table.motions import Vote


class PlayCog(Cog):
    verbs = {"discard": drafts.discard, "reopen": drafts.reopen, "cancel": lambda _: Post(drafts.CANCELLED)}

    @verb("confirm")
    async def confirm(self, request: Request) -> Answer:
        move = await drafts.confirm(request)
        in_play = request.seat in request.table.players and move.command.family != "table"
        return move._replace(then=plugin_of(request).next_page) if in_play else move

    @slash("tag", "Pick up dice and see your odds. It is private, and spends nothing")
    @app_commands.describe(
        what="What to roll from your sheet, separated by commas",
        against="What you roll against, in a game that has that",
    )
    @app_commands.autocomplete(what=suggestions("what", listing=True), against=suggestions("against"))
    def tag(self, request: Request, what: Line | None = None, against: Line | None = None) -> Answer:
        return plugin_of(request).tag(request, what, against)

    @slash("ready", "Say that you are done, so that the game can move on early")
    def ready(self, request: Request) -> Answer:
        return plugin_of(request).ready(request)

    @slash("order", "Leave a standing order, to be carried out if you are not here")
    @app_commands.describe(
        what="What to roll from your sheet, or how to answer if you are beaten",
        against="What to roll against, if it still stands when time is up",
        narration="What your character will try",
        cancel="Withdraw your order",
    )
    @app_commands.autocomplete(what=suggestions("order", listing=True), against=suggestions("against"))
    def order(
        self,
        request: Request,
        what: Line | None = None,
        against: Line | None = None,
        narration: Text | None = None,
        cancel: bool = False,
    ) -> Answer:
        options = given(what=what, against=against, narration=narration, cancel=cancel or None)
        return plugin_of(request).order(request, options)

    @verb("board")
    @slash("board", "See the table, privately")
    @app_commands.describe(player="See this player's sheet instead")
    async def board(self, request: Request, player: discord.User | None = None) -> Answer:
        return await self.sheet(request, player) if player else plugin_of(request).board(request.view)

    @verb("sheet")
    @slash("sheet", "See your sheet, your secrets and what you can do now")
    @app_commands.describe(player="Someone else's, as far as you may see it")
    async def sheet(self, request: Request, player: discord.User | None = None) -> Answer:
        if player and player.id != request.interaction.user.id:
            post = plugin_of(request).sheet(request.view, seat := request.seat_of(player.id))
            return await desk.with_notes(request, post, seat) if request.table.viewer.gm else post
        post = plugin_of(request).sheet(request.view, request.seat)
        post.buttons = [*post.buttons, *extras(request.table)]
        if request.seat in request.table.players:
            items = await request.bot.database.read(outbox.undelivered, request.record.id)
            post.text = paragraphs(post.text, await missed_messages(items, request))
        return post

    @verb("missed")
    async def missed(self, request: Request) -> Post:
        items = await request.bot.database.read(outbox.undelivered, request.record.id)
        text = await missed_messages(items, request) or "No message is waiting for you."
        return Post(text, BRUISE, buttons=[WHAT_NOW, *extras(request.table)])

    @slash("vote", "Answer the question that the table is voting on")
    @app_commands.describe(answer="Your vote", number="Which vote, if several are open")
    def vote(self, request: Request, answer: Literal["agree", "object"], number: int | None = None) -> Answer:
        return Submit(Vote(number=number, in_favour=answer == "agree"), private=True)

    @verb("vote")
    def vote_button(self, request: Request) -> Answer:
        return Submit(
            Vote(number=int(request.prompt.removeprefix("vote")), in_favour=request.arg == "yes"), private=True
        )
