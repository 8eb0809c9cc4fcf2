"""A bot that exercises the stand-in through discord.py itself. `/do` evaluates what a test asks of it."""

import ast
import inspect
import io
import json
import os
from typing import Literal

import discord
from discord import app_commands, ui


class Sheet(ui.Modal, title="Sheet"):
    name = ui.Label(text="Name", component=ui.TextInput(max_length=10))
    tool = ui.Label(text="Tool", component=ui.Select(options=[discord.SelectOption(label="Axe", value="axe")]))
    brave = ui.Label(text="Brave", component=ui.Checkbox(default=True))

    async def on_submit(self, interaction):
        filled = self.name.component.value, self.tool.component.values, self.brave.component.value
        await interaction.response.edit_message(content=str(filled))


class Lobby(ui.View):
    @ui.button(label="Join")
    async def join(self, interaction, _):
        await interaction.response.send_modal(Sheet())

    @ui.select(options=[discord.SelectOption(label="Slow", value="48h")])
    async def pace(self, interaction, select):
        await interaction.response.send_message(select.values[0], ephemeral=True)


async def evaluate(code, interaction):
    names = {"discord": discord, "ui": ui, "io": io, "i": interaction, "here": interaction.channel}
    names |= {"client": interaction.client, "reply": interaction.response}
    *steps, last = ast.parse(code).body
    program = [*steps, ast.Assign([ast.Name("result", ast.Store())], last.value)]
    module = ast.fix_missing_locations(ast.Module(program, []))
    try:
        running = eval(compile(module, "<do>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
        if inspect.iscoroutine(running):
            await running
    except discord.HTTPException as error:
        return error.code or error.status
    except Exception as error:
        return type(error).__name__
    return names["result"]


def main():
    shard = {"shard_ids": [int(os.environ["SHARD"])], "shard_count": 2} if "SHARD" in os.environ else {}
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), **shard)
    tree, game = app_commands.CommandTree(client), app_commands.Group(name="game", description="Games")
    tree.add_command(game)
    client.setup_hook = tree.sync

    @tree.command()
    async def do(interaction, code: str):
        result = json.dumps(await evaluate(code, interaction), default=str)
        if not interaction.response.is_done():
            await interaction.response.send_message(result, ephemeral=True)
        else:
            await interaction.followup.send(result, ephemeral=True)

    @game.command()
    async def new(interaction, game: Literal["zombie", "slasher"], title: str = ""):
        await interaction.response.send_message(game, view=Lobby())

    @new.autocomplete("title")
    async def titles(interaction, typed):
        return [app_commands.Choice(name=typed + interaction.namespace.game, value="x")]

    @tree.command()
    async def give(interaction, to: discord.Member, place: discord.TextChannel, file: discord.Attachment):
        await interaction.response.send_message(f"{to.name} {place.name} {await file.read()}")

    @tree.context_menu(name="Quote")
    async def quote(interaction, message: discord.Message):
        await interaction.response.send_message(f"> {message.content}")

    client.run(os.environ["DISCORD_TOKEN"])
