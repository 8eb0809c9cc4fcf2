"""/say and /portrait: posting as a character."""

import discord
from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.interactions import attachments
from dreadpost.interactions.options import Line, Text, matching
from dreadpost.interactions.request import Answer, Request
from dreadpost.interactions.threads import game_of
from dreadpost.messages.post import Post, named
from dreadpost.messages.text import bold
from dreadpost.pages import speaking
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.store import portraits
from dreadpost_rules.model import Malformed
from dreadpost_rules.table.talk import Say


async def _npcs(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """For whoever may speak as one, and nobody else, since some have spoken only in a team's channel."""
    bot = interaction.client
    record = await game_of(interaction)
    if not (record and record.loads):
        return []
    seat = record.seat_of(interaction.user.id) or 0
    npcs = record.rules.npcs_of(record.state, seat)
    if record.rules.narrates(record.state, seat):
        # What is typed comes first, or sending a new name would pick an old one that merely contains it.
        npcs = [*filter(None, [typed.strip()]), *await bot.database.read(portraits.npcs, record.id), *npcs]
    return matching(typed, named(npcs))


class SayCog(Cog):
    @verb("say")
    @slash("say", "Post as your character")
    @app_commands.describe(
        text="Your post. Leave it out for a larger box",
        npc="The NPC who speaks, if you play one",
        image="A picture to show with it",
    )
    @app_commands.autocomplete(npc=_npcs)
    async def say(
        self, request: Request, text: Text = "", npc: Line = "", image: discord.Attachment | None = None
    ) -> Answer:
        return await speaking.say(request, text, npc, image)

    @slash("portrait", "Give your character a face for /say")
    @app_commands.describe(
        image="A picture, which I post here once",
        url="Or the https address of one",
        npc="The NPC whose face it is, if you play one",
        remove="Go back to no portrait",
    )
    @app_commands.autocomplete(npc=_npcs)
    async def portrait(
        self,
        request: Request,
        image: discord.Attachment | None = None,
        url: Line | None = None,
        npc: Line | None = None,
        remove: bool = False,
    ) -> Answer:
        request.check(Say(text="…", npc=npc))
        if [bool(image), bool(url), remove].count(True) != 1:
            raise Malformed("Give one of these: an image, a url, or remove.")
        name = speaking.speaker(request, npc)
        address = attachments.address(url) if url else None
        if image:
            _, address = await attachments.repost(request, image, f"A portrait of {name}")
        game_id, user_id = request.record.id, request.interaction.user.id
        await request.bot.writer.write(lambda db: portraits.keep(db, game_id, user_id, name if npc else "", address))
        return Post(f"{bold(name)} has {'this' if address else 'no'} portrait from the next `/say`.")
