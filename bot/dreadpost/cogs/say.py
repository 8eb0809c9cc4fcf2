"""/say and /portrait: posting as a character."""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.interactions import attachments, prose
from dreadpost.interactions.options import Line, Text, matching
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.interactions.threads import game_of
from dreadpost.messages.post import Ask, Form, Post, named
from dreadpost.messages.text import bold, paragraphs, room_link, small
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.plugin.interface import plugin_of
from dreadpost.plugin.private_pages import on_a_page
from dreadpost.posts.playing import brackets
from dreadpost.store import portraits
from dreadpost.wallclock import now
from dreadpost_rules.model import MAIN_ROOM, Malformed
from dreadpost_rules.names import NAME_LIMIT, TEXT_LIMIT, tidy
from dreadpost_rules.table.say_and_play import SayAndPlay
from dreadpost_rules.table.talk import Say, SayWithPicture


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
        text, npc = text or request.text("text"), npc or request.text("npc")
        # No reply can carry another name, so the sender makes the post.
        then = partial(_posted, npc=npc)
        if image:
            text, note = prose.narration(text, required=False)
            request.check(Say(text=text or "…", npc=npc or None))
            shown, url = await attachments.repost(request, image, f"A picture from {_speaker(request, npc)}")
            pictured = SayWithPicture(text=text, npc=npc or None, message=shown.id, channel=shown.channel.id, image=url)
            return Submit(pictured, then=then, aside=note)
        if text:
            text, reading, note = prose.post(text)
            command = Say(text=text, npc=npc or None)
            if reading.moves:
                moves = brackets(
                    reading.moves, request.record, request.interaction.user.id, spoiler=reading.has_spoiler
                )
                command = SayAndPlay(text=text, npc=npc or None, brackets=moves)
            return Submit(command, then=then, aside=note)
        request.check(Say(text="…", npc=npc or None))
        fields = [Ask("text", "What do you say or do?", TEXT_LIMIT, long=True)]
        rules, state, seat = request.record.rules, request.record.state, request.seat or 0
        if rules.narrates(state, seat) or rules.npcs_of(state, seat):
            fields.append(Ask("npc", "As an NPC", NAME_LIMIT, "Their name. Leave it empty to be yourself", npc, False))
        return Form("Say", "say", fields)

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
        name = _speaker(request, npc)
        address = attachments.address(url) if url else None
        if image:
            _, address = await attachments.repost(request, image, f"A portrait of {name}")
        game_id, user_id = request.record.id, request.interaction.user.id
        await request.bot.writer.write(lambda db: portraits.keep(db, game_id, user_id, name if npc else "", address))
        return Post(f"{bold(name)} has {'this' if address else 'no'} portrait from the next `/say`.")


def _speaker(request: Request, npc: str | None) -> str:
    return tidy(npc, "name") if npc else request.table.players.get(request.seat or 0, "The GM")


async def _posted(request: Request, npc: str) -> Post:
    room = request.record.room_at(request.interaction.channel_id) or MAIN_ROOM
    added = request.record.state.table.channels.get(room)
    if added and added.use in ("talk", "dice") and not added.private:
        room = added.home
    # Its name would be suggested to narrators who cannot read this channel.
    if npc and not (added and added.private):
        game_id, name = request.record.id, tidy(npc, "name")
        await request.bot.writer.write(lambda db: portraits.note_npc(db, game_id, name, now()))
    receipt = small(f"Posted in {room_link(room)}. `/fix` mends or deletes it.")
    if not on_a_page(request):
        return Post(receipt)
    page = plugin_of(request).next_page(request)
    return replace(page, text=paragraphs(page.text, receipt))
