"""Mending or deleting one's own words, and learning whose they are."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord
from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.delivery.transport import Undeliverable
from dreadpost.engine.moves import contents
from dreadpost.interactions.refusals import DISCORD_TROUBLE
from dreadpost.interactions.request import Answer, Request
from dreadpost.interactions.respond import respond
from dreadpost.interactions.tree import COMMANDS, Line, Text, command, verb
from dreadpost.messages.post import AMBER, Ask, Form, Post, confirmation
from dreadpost.messages.text import clip, lines, quote
from dreadpost.store import outbox, writings
from dreadpost.store.outbox import OutboxItem
from dreadpost.store.writings import Piece
from dreadpost_rules.model import Refused
from dreadpost_rules.names import NAME_LIMIT, TEXT_LIMIT, listed, within

OnPost = Callable[[Request, list[Piece]], Answer]


@command("fix", "Mend a typo in your latest post or narration, or in your character's name")
@app_commands.describe(
    text="All of the text, as it should read. Leave it out to edit it in a box",
    name="Your character's name, as it should read",
    delete="Delete that text instead. Any dice stand",
)
async def fix(
    interaction: Interaction, text: Text | None = None, name: Line | None = None, delete: bool = False
) -> None:
    async def handle(request: Request) -> Answer:
        if [bool(text), bool(name), delete].count(True) > 1:
            raise Refused("Fix one thing at a time: give text, name or delete.")
        if name:
            return request.plugin.rename(name)
        piece = await request.bot.database.read(writings.latest, request.record, interaction.user.id)
        if piece is None and not (text or delete) and (now := request.table.players.get(request.seat or 0)):
            return Form("Fix your name", "rename", [Ask("name", "Your character's name", NAME_LIMIT, default=now)])
        if piece is None:
            raise Refused("You have written nothing in this game to fix. /say posts as your character.")
        return await _mend(request, piece, text) if text else (_asking if delete else _editing)(request, [piece])

    await respond(interaction, handle)


@verb("rename")
def _rename(request: Request) -> Answer:
    return request.plugin.rename(request.text("name"))


@verb("edit")
async def _edit(request: Request) -> Answer:
    return await _mend(request, _own(request, await _chosen(request)), request.text("text"))


@verb("unsay")
async def _unsay(request: Request) -> Answer:
    return await _rewrite(request, _own(request, await _chosen(request), or_moderator=True), "")


def _menu(name: str) -> Callable[[OnPost], OnPost]:
    def hang(handler: OnPost) -> OnPost:
        async def callback(interaction: Interaction, message: discord.Message) -> None:
            async def handle(request: Request) -> Answer:
                return handler(request, await _pieces_in(request, message))

            await respond(interaction, handle)

        COMMANDS.append(app_commands.guild_only(app_commands.ContextMenu(name=name, callback=callback)))
        return handler

    return hang


@_menu("Edit my post")
def _editing(request: Request, pieces: list[Piece]) -> Answer:
    piece = _own(request, pieces)
    field = Ask("text", "As it should read", TEXT_LIMIT, "Any dice stay as they fell", piece.writing.text, long=True)
    return Form("Edit", "edit", [field], arg=piece.key)


@_menu("Delete my post")
def _asking(request: Request, pieces: list[Piece]) -> Answer:
    piece = _own(request, pieces, or_moderator=True)
    text = lines(
        "Delete this text, here and from the game's record? Any dice stand.", quote(clip(piece.writing.text, 300))
    )
    return Post(text, AMBER, buttons=confirmation("unsay", piece.key))


@_menu("Who wrote this?")
def _telling_who(request: Request, pieces: list[Piece]) -> Answer:
    writers = dict.fromkeys(f"<@{piece.user_id}>" if piece.user_id > 0 else "A former player" for piece in pieces)
    return Post(f"{listed(writers)} wrote that.")


async def _chosen(request: Request) -> list[Piece]:
    return await request.bot.database.read(writings.keyed, request.record, request.arg)


async def _pieces_in(request: Request, message: discord.Message) -> list[Piece]:
    read, pieces = request.bot.database.read, []
    if not message.author.bot:
        pieces = await read(writings.kept, request.found, message.id) if request.found else []
    elif item := await read(writings.behind, request.interaction.guild_id or 0, message.id):
        # The channel may have gone on to another game since.
        request.found = await request.bot.loader.game(item.game_id)
        shown = contents(item, request.record)
        pieces = [piece for piece in await read(writings.of_move, request.record, item.move) if piece.writing in shown]
    if not pieces:
        raise Refused("That message holds no player's words from a game of mine. Try this on a /say post or a roll.")
    return pieces


def _own(request: Request, pieces: list[Piece], *, or_moderator: bool = False) -> Piece:
    if not pieces:
        raise Refused("That text has been deleted already.")
    mine = [piece for piece in pieces if piece.user_id == request.interaction.user.id]
    if not (mine or (or_moderator and request.moderator and len(pieces) == 1)):
        raise Refused("Only its writer can change that. “Who wrote this?”, in the same menu, says whom to ask.")
    return (mine or pieces)[0]


def _mend(request: Request, piece: Piece, typed: str) -> Awaitable[Post]:
    if not (text := within(typed, "post")):
        raise Refused("The new text is empty. To remove it, use /fix delete.")
    return _rewrite(request, piece, text)


async def _rewrite(request: Request, piece: Piece, text: str) -> Post:
    """The journal first, so that deleted words are gone from it whatever Discord says."""
    bot, game_id = request.bot, request.record.id
    items, events = await bot.writer.write(lambda db: writings.rewrite(db, game_id, piece, text))
    done = "Mended" if text else "Deleted"
    try:
        for item in items:
            if item.messages and item.to.scope in ("room", "seat"):
                await _retell(request, item, replace(item, events=events))
    except (Undeliverable, *DISCORD_TROUBLE):
        return Post(
            f"{done} in the game's record, but Discord would not let me change the message. A moderator can remove it."
        )
    return Post(f"{done}.")


async def _retell(request: Request, before: OutboxItem, after: OutboxItem) -> None:
    bot = request.bot
    old, new = (bot.transport.render(item, request.record) for item in (before, after))
    for (place, message), was, now in zip(before.messages, old, [*new, *[None] * len(old)], strict=False):
        if now is None or (was.content, was.card, was.colour) != (now.content, now.card, now.colour):
            await bot.transport.amend(was, now, place, message)
    if len(new) != len(old):
        # Text that has outgrown its messages goes on in a new one.
        after.messages, after.status, after.not_before = before.messages[: len(new)], "waiting", 0
        await bot.writer.note(outbox.SAVE, after.changes())
        bot.sender.wake(after.game_id)
