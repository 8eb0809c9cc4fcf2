"""The forms of /say and /epilogue, and what their answers do."""

from dataclasses import replace
from functools import partial

import discord

from dreadpost.interactions import attachments, prose
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.messages.post import Ask, Form, Post
from dreadpost.messages.text import paragraphs, room_link, small
from dreadpost.plugin.interface import plugin_of
from dreadpost.plugin.private_pages import on_a_page
from dreadpost.posts.playing import brackets
from dreadpost.store import portraits
from dreadpost.wallclock import now
from dreadpost_rules.model import MAIN_ROOM
from dreadpost_rules.names import NAME_LIMIT, TEXT_LIMIT, tidy
from dreadpost_rules.table.ending import WriteEpilogue
from dreadpost_rules.table.say_and_play import SayAndPlay
from dreadpost_rules.table.talk import Say, SayWithPicture


async def say(request: Request, text: str, npc: str, image: discord.Attachment | None) -> Answer:
    text, npc = text or request.text("text"), npc or request.text("npc")
    # No reply can carry another name, so the sender makes the post.
    then = partial(_posted, npc=npc)
    if image:
        text, note = prose.narration(text, required=False)
        request.check(Say(text=text or "…", npc=npc or None))
        shown, url = await attachments.repost(request, image, f"A picture from {speaker(request, npc)}")
        pictured = SayWithPicture(text=text, npc=npc or None, message=shown.id, channel=shown.channel.id, image=url)
        return Submit(pictured, then=then, aside=note)
    if text:
        text, reading, note = prose.post(text)
        command = Say(text=text, npc=npc or None)
        if reading.moves:
            moves = brackets(reading.moves, request.record, request.interaction.user.id, spoiler=reading.has_spoiler)
            command = SayAndPlay(text=text, npc=npc or None, brackets=moves)
        return Submit(command, then=then, aside=note)
    request.check(Say(text="…", npc=npc or None))
    fields = [Ask("text", "What do you say or do?", TEXT_LIMIT, long=True)]
    rules, state, seat = request.record.rules, request.record.state, request.seat or 0
    if rules.narrates(state, seat) or rules.npcs_of(state, seat):
        fields.append(Ask("npc", "As an NPC", NAME_LIMIT, "Their name. Leave it empty to be yourself", npc, False))
    return Form("Say", "say", fields)


def epilogue(request: Request, text: str) -> Answer:
    if text := text or request.text("text"):
        return WriteEpilogue(text=text)
    request.check(WriteEpilogue(text="…"))
    return Form("Epilogue", "epilogue", [Ask("text", "What becomes of you?", TEXT_LIMIT, long=True)])


def speaker(request: Request, npc: str | None) -> str:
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
