"""Mending or deleting one's own words, and learning whose they are."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import discord
from discord import app_commands

from bot.store import outbox, writings
from bot.store.outbox import Parcel
from bot.store.writings import Piece
from bot.table.carrier import Undeliverable
from bot.table.moves import contents
from bot.ui.house import Interaction
from bot.ui.post import AMBER, Ask, Form, Post, confirmation
from bot.ui.refusals import DISCORD_TROUBLE
from bot.ui.respond import respond
from bot.ui.text import clip, lines, quote
from bot.ui.tree import COMMANDS, Line, Text, command, verb
from bot.ui.visit import Answer, Visit
from rules.model import Refused
from rules.names import NAME_LIMIT, TEXT_LIMIT, listed, within

OnPost = Callable[[Visit, list[Piece]], Answer]


@command("fix", "Mend a typo in your latest post or narration, or in your character's name")
@app_commands.describe(
    text="All of the text, as it should read. Leave it out to edit it in a box",
    name="Your character's name, as it should read",
    delete="Delete that text instead. Any dice stand",
)
async def fix(
    interaction: Interaction, text: Text | None = None, name: Line | None = None, delete: bool = False
) -> None:
    async def handle(visit: Visit) -> Answer:
        if [bool(text), bool(name), delete].count(True) > 1:
            raise Refused("Fix one thing at a time: give text, name or delete.")
        if name:
            return visit.stage.rename(name)
        piece = await visit.house.database.read(writings.latest, visit.record, interaction.user.id)
        if piece is None and not (text or delete) and (now := visit.table.players.get(visit.seat or 0)):
            return Form("Fix your name", "rename", [Ask("name", "Your character's name", NAME_LIMIT, default=now)])
        if piece is None:
            raise Refused("You have written nothing in this game to fix. /say posts as your character.")
        return await _mend(visit, piece, text) if text else (_asking if delete else _editing)(visit, [piece])

    await respond(interaction, handle)


@verb("rename")
def _rename(visit: Visit) -> Answer:
    return visit.stage.rename(visit.text("name"))


@verb("edit")
async def _edit(visit: Visit) -> Answer:
    return await _mend(visit, _own(visit, await _chosen(visit)), visit.text("text"))


@verb("unsay")
async def _unsay(visit: Visit) -> Answer:
    return await _rewrite(visit, _own(visit, await _chosen(visit), or_moderator=True), "")


def _menu(name: str) -> Callable[[OnPost], OnPost]:
    def hang(handler: OnPost) -> OnPost:
        async def callback(interaction: Interaction, message: discord.Message) -> None:
            async def handle(visit: Visit) -> Answer:
                return handler(visit, await _pieces_in(visit, message))

            await respond(interaction, handle)

        COMMANDS.append(app_commands.guild_only(app_commands.ContextMenu(name=name, callback=callback)))
        return handler

    return hang


@_menu("Edit my post")
def _editing(visit: Visit, pieces: list[Piece]) -> Answer:
    piece = _own(visit, pieces)
    field = Ask("text", "As it should read", TEXT_LIMIT, "Any dice stay as they fell", piece.writing.text, long=True)
    return Form("Edit", "edit", [field], arg=piece.key)


@_menu("Delete my post")
def _asking(visit: Visit, pieces: list[Piece]) -> Answer:
    piece = _own(visit, pieces, or_moderator=True)
    text = lines(
        "Delete this text, here and from the game's record? Any dice stand.", quote(clip(piece.writing.text, 300))
    )
    return Post(text, AMBER, buttons=confirmation("unsay", piece.key))


@_menu("Who wrote this?")
def _telling_who(visit: Visit, pieces: list[Piece]) -> Answer:
    writers = dict.fromkeys(f"<@{piece.user_id}>" if piece.user_id > 0 else "A former player" for piece in pieces)
    return Post(f"{listed(writers)} wrote that.")


async def _chosen(visit: Visit) -> list[Piece]:
    return await visit.house.database.read(writings.keyed, visit.record, visit.arg)


async def _pieces_in(visit: Visit, message: discord.Message) -> list[Piece]:
    read, pieces = visit.house.database.read, []
    if not message.author.bot:
        pieces = await read(writings.kept, visit.found, message.id) if visit.found else []
    elif parcel := await read(writings.behind, visit.interaction.guild_id or 0, message.id):
        # The channel may have gone on to another game since.
        visit.found = await visit.house.finder.game(parcel.game_id)
        shown = contents(parcel, visit.record)
        pieces = [piece for piece in await read(writings.of_move, visit.record, parcel.move) if piece.writing in shown]
    if not pieces:
        raise Refused("That message holds no player's words from a game of mine. Try this on a /say post or a roll.")
    return pieces


def _own(visit: Visit, pieces: list[Piece], *, or_moderator: bool = False) -> Piece:
    if not pieces:
        raise Refused("That text has been deleted already.")
    mine = [piece for piece in pieces if piece.user_id == visit.interaction.user.id]
    if not (mine or (or_moderator and visit.moderator and len(pieces) == 1)):
        raise Refused("Only its writer can change that. “Who wrote this?”, in the same menu, says whom to ask.")
    return (mine or pieces)[0]


def _mend(visit: Visit, piece: Piece, typed: str) -> Awaitable[Post]:
    if not (text := within(typed, "post")):
        raise Refused("The new text is empty. To remove it, use /fix delete.")
    return _rewrite(visit, piece, text)


async def _rewrite(visit: Visit, piece: Piece, text: str) -> Post:
    """The journal first, so that deleted words are gone from it whatever Discord says."""
    house, game_id = visit.house, visit.record.id
    parcels, events = await house.referee.write(lambda db: writings.rewrite(db, game_id, piece, text))
    done = "Mended" if text else "Deleted"
    try:
        for parcel in parcels:
            if parcel.messages and parcel.to.scope in ("room", "seat"):
                await _retell(visit, parcel, replace(parcel, events=events))
    except (Undeliverable, *DISCORD_TROUBLE):
        return Post(
            f"{done} in the game's record, but Discord would not let me change the message. A moderator can remove it."
        )
    return Post(f"{done}.")


async def _retell(visit: Visit, before: Parcel, after: Parcel) -> None:
    house = visit.house
    old, new = (house.carrier.letters(parcel, visit.record) for parcel in (before, after))
    for (place, message), was, now in zip(before.messages, old, [*new, *[None] * len(old)], strict=False):
        if now is None or (was.content, was.card, was.colour) != (now.content, now.card, now.colour):
            await house.carrier.amend(was, now, place, message)
    if len(new) != len(old):
        # Text that has outgrown its messages goes on in a new one.
        after.messages, after.status, after.not_before = before.messages[: len(new)], "waiting", 0
        await house.referee.note(outbox.SAVE, after.changes())
        house.courier.wake(after.game_id)
