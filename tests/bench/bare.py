"""A discord.py bot that is sent every message, and does nothing. Its /roll shows that it has read them all."""

import os

import discord
import uvloop
from discord import app_commands


async def _serve():
    intents = discord.Intents(guilds=True, guild_messages=True, message_content=True)
    async with discord.Client(intents=intents, max_messages=None) as client:
        tree = app_commands.CommandTree(client)

        @tree.command(description="Roll the dice")
        async def roll(interaction: discord.Interaction, dice: str):
            await interaction.response.send_message("3")

        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        await client.connect()


def main():
    uvloop.run(_serve())
