"""/fix, and the menus that edit or delete a post or say who wrote it."""

import discord
from discord import app_commands

from dreadpost.interactions.options import Line, Text
from dreadpost.interactions.request import Answer, Request
from dreadpost.plugin.cog import Cog, message_menu, slash, verb
from dreadpost.plugin.interface import plugin_of
from dreadpost.posts import editing


class EditPostCog(Cog):
    @slash("fix", "Mend a typo in your latest post or narration, or in your character's name")
    @app_commands.describe(
        text="All of the text, as it should read. Leave it out to edit it in a box",
        name="Your character's name, as it should read",
        delete="Delete that text instead. Any dice stand",
    )
    async def fix(self, request: Request, text: Text = "", name: Line = "", delete: bool = False) -> Answer:
        return await editing.fix_latest(request, text, name, delete)

    @verb("rename")
    def rename(self, request: Request) -> Answer:
        return plugin_of(request).rename(request.text("name"))

    @verb("reword")
    def reword(self, request: Request) -> Answer:
        return editing.edit_order(request, request.text("text"), delete=False)

    @verb("edit")
    async def edit(self, request: Request) -> Answer:
        return await editing.edit(request)

    @verb("unsay")
    async def delete(self, request: Request) -> Answer:
        return await editing.delete(request)

    @message_menu("Edit my post")
    async def edit_menu(self, request: Request, message: discord.Message) -> Answer:
        return await editing.edit_message(request, message)

    @message_menu("Delete my post")
    async def delete_menu(self, request: Request, message: discord.Message) -> Answer:
        return await editing.delete_message(request, message)

    @verb("edit which")
    async def edit_which(self, request: Request) -> Answer:
        return editing.edit_form(request, await editing.chosen_pieces(request))

    @verb("unsay which")
    async def unsay_which(self, request: Request) -> Answer:
        return editing.ask_to_delete(request, await editing.chosen_pieces(request))

    @message_menu("Who wrote this?")
    async def who_wrote(self, request: Request, message: discord.Message) -> Answer:
        return await editing.who_wrote(request, message)
