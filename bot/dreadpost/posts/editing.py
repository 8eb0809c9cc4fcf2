"""Adds to, edits or deletes a player's stored writing at their request."""

import discord
from sqlalchemy import Connection

from dreadpost.engine.moves import contents
from dreadpost.interactions import prose
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.messages.post import AMBER, Ask, Choice, Form, Menu, Post, confirmation
from dreadpost.messages.recap_story import message_link
from dreadpost.messages.text import clip, excerpt, lines, paragraphs, plain, quote, small
from dreadpost.plugin.interface import plugin_of
from dreadpost.posts.inbox import inbox_of
from dreadpost.posts.record import retract
from dreadpost.posts.words import edited
from dreadpost.store import outbox, writings
from dreadpost.store.writings import HeldProse, Piece
from dreadpost_rules.model import Duplicate, Forbidden, Illegal, Malformed, NotFound
from dreadpost_rules.names import NAME_LIMIT, TEXT_LIMIT, listed, within
from dreadpost_rules.table.asides import KeepPost, Pictured, Posted
from dreadpost_rules.table.events import Said
from dreadpost_rules.table.talk import RewordOrder


async def fix_latest(request: Request, text: str = "", name: str = "", delete: bool = False) -> Answer:
    if [bool(text), bool(name), delete].count(True) > 1:
        raise Malformed("Fix one thing at a time: give text, name or delete.")
    if name:
        return plugin_of(request).rename(name)
    piece = await request.bot.database.read(writings.latest, request.record, request.interaction.user.id)
    if piece is None and not (text or delete) and (now := request.table.players.get(request.seat or 0)):
        return Form("Fix your name", "rename", [Ask("name", "Your character's name", NAME_LIMIT, default=now)])
    if piece is None:
        raise NotFound("You have written nothing in this game to fix. /say posts as your character.")
    if isinstance(piece, HeldProse):
        return edit_order(request, text, delete=delete)
    if type(piece.writing) is Posted and not delete and request.bot.intents.message_content:
        raise Illegal(
            "What you wrote last is a message of your own. Edit it in Discord, and the story follows. "
            "To mend an earlier post of mine, hold it and choose Apps, then Edit my post."
        )
    return await _rewrite(request, piece, text) if text else (ask_to_delete if delete else edit_form)(request, [piece])


async def edit(request: Request) -> Answer:
    return await _rewrite(request, _own(request, await chosen_pieces(request)), request.text("text"))


async def delete(request: Request) -> Answer:
    piece, game_id = _own(request, await chosen_pieces(request), or_moderator=True), request.record.id
    pictures = [
        event for event in piece.entry.events if isinstance(event, Pictured) and isinstance(piece.writing, Said)
    ]

    def erase(connection: Connection) -> None:
        for writing in (piece.writing, *pictures):
            writings.erase(connection, game_id, piece.entry.move, writing)

    await request.bot.writer.write(erase)
    if isinstance(piece.writing, Posted):
        await retract(request.bot, [piece.writing.message])
    for picture in pictures:
        await inbox_of(request.bot).listener.notices.remove(piece.entry.channel or 0, picture.message)
    if isinstance(piece.writing, Posted) and not pictures:
        return Post("Deleted. It is out of the story, and the message itself can be deleted in Discord.")
    request.bot.sender.wake(game_id, pressing=True)
    return Post("Deleted.")


async def add_to_story(request: Request, message: discord.Message) -> Answer:
    if message.created_at < discord.utils.snowflake_time(request.record.id):
        raise Illegal("That post is from before this game was opened, so it cannot go in its story.")
    listener = inbox_of(request.bot).listener
    post, words = await listener.taken(message.id), await listener.read(message)
    own = post and post.user_id == request.interaction.user.id
    if post and post.worded and (own or request.record.state.table.in_charge(request.seat)):
        # Only its writer brings back words that were taken out of the story.
        if not (own or post.worded[1].text):
            raise Forbidden("That post has no words in the story, and only its writer can put them back.")
        if words.text or words.images:
            await listener.reword(post, words, even_in_talk=True, edited=edited(message))
            return Post("That post is now in the story, as it reads.")
    posted = int(message.created_at.timestamp())
    command = KeepPost(
        message=message.id, channel=message.channel.id, posted=posted, text=words.text, edited=edited(message)
    )
    again = "" if request.bot.intents.message_content else " If you edit it, add it again."
    brackets = " Its brackets made no move. **Play this post** makes one." if words.moves or words.doubtful else ""
    done = Post(f"That post is now in the story, where it was written.{brackets}{again}")
    return Submit(command, then=lambda _: done, guest=message.author.id)


async def edit_message(request: Request, message: discord.Message) -> Answer:
    pieces = await _pieces_in(request, message)
    return _which(_changeable(request, pieces), "edit which") or edit_form(request, pieces)


async def delete_message(request: Request, message: discord.Message) -> Answer:
    pieces = await _pieces_in(request, message)
    return _which(_changeable(request, pieces, or_moderator=True), "unsay which") or ask_to_delete(request, pieces)


async def who_wrote(request: Request, message: discord.Message) -> Answer:
    pieces = await _pieces_in(request, message)
    writers = dict.fromkeys(f"<@{piece.user_id}>" if piece.user_id > 0 else "A former player" for piece in pieces)
    return Post(f"{listed(writers)} wrote that.")


async def edit_which(request: Request) -> Answer:
    return edit_form(request, await chosen_pieces(request))


async def delete_which(request: Request) -> Answer:
    return ask_to_delete(request, await chosen_pieces(request))


def _which(pieces: list[Piece], then: str) -> Post | None:
    if len(pieces) < 2:
        return None
    choices = [Choice(piece.key, clip(" ".join(piece.writing.text.split()), 100)) for piece in pieces]
    return Post("That post has several pieces of writing.", menus=[Menu("Which one?", then, choices)])


def edit_form(request: Request, pieces: list[Piece]) -> Answer:
    piece = _own(request, pieces)
    _require_not_removed(request)
    field = Ask("text", "As it should read", TEXT_LIMIT, "Any dice stay as they fell", piece.writing.text, long=True)
    return Form("Edit", "edit", [field], arg=piece.key)


def ask_to_delete(request: Request, pieces: list[Piece]) -> Answer:
    piece = _own(request, pieces, or_moderator=True)
    text = lines(
        "Delete this text, here and from the game's record? Any dice stand.", excerpt(quote(piece.writing.text), 300)
    )
    return Post(text, AMBER, buttons=confirmation("unsay", piece.key))


async def chosen_pieces(request: Request) -> list[Piece]:
    return await request.bot.database.read(writings.keyed, request.record, request.arg or request.text())


async def _pieces_in(request: Request, message: discord.Message) -> list[Piece]:
    bot, pieces = request.bot, list[Piece]()
    for game_id, move in await bot.database.read(writings.moves_of, [message.id]):
        # The channel may have gone on to another game since.
        here = request.found and request.found.id == game_id
        record = request.found if here else await bot.loader.game(game_id)
        if record is None or record.guild_id != request.interaction.guild_id:
            continue
        found = await bot.database.read(writings.of_move, record, move)
        held = [piece for piece in found if isinstance(piece.writing, Posted) and piece.entry.message == message.id]
        if found and not held:
            items = await bot.database.read(writings.sent, game_id, move)
            shown = [
                event
                for item in items
                for _, id_ in item.messages
                if id_ == message.id
                for event in contents(item, record)
            ]
            held = [piece for piece in found if piece.writing in shown]
        if held and not here:
            await request.enter(record)
        pieces += held
    if not pieces:
        raise NotFound("That message holds no player's words from a game of mine. Try this on a /say post or a roll.")
    return pieces


def _own(request: Request, pieces: list[Piece], *, or_moderator: bool = False) -> Piece:
    return _changeable(request, pieces, or_moderator=or_moderator)[0]


def _changeable(request: Request, pieces: list[Piece], *, or_moderator: bool = False) -> list[Piece]:
    if not pieces:
        raise Duplicate("That text has been deleted already.")
    anyones = or_moderator and request.moderator
    if not (allowed := [piece for piece in pieces if anyones or piece.user_id == request.interaction.user.id]):
        raise Forbidden("Only its writer can change that. “Who wrote this?”, in the same menu, says whom to ask.")
    return writings.distinct(allowed)


def _require_not_removed(request: Request) -> None:
    if request.record.state.table.is_removed(request.seat):
        raise Forbidden("You have been removed from this game, so you can delete what you wrote, but not change it.")


async def _rewrite(request: Request, piece: Piece, typed: str) -> Post:
    _require_not_removed(request)
    # A whisper or a note is no story.
    story, note = (typed, "") if piece.writing.to.secret else prose.narration(typed, required=True)
    if not (text := within(story, "post")):
        raise Malformed("The new text is empty. To remove it, use /fix delete.")
    record, entry, old = request.record, piece.entry, piece.writing

    def rewrite(connection: Connection) -> tuple[int, int] | None:
        writings.rewrite(connection, record.id, entry.move, old, text=text)
        if isinstance(old, Posted):
            return entry.channel or 0, old.message
        return outbox.posts(connection, record.id, [entry.move]).get((entry.move, old.to))

    where = await request.bot.writer.write(rewrite)
    request.bot.sender.wake(record.id, pressing=True)
    what = "post" if isinstance(old, Said) else "private message" if old.to.secret else "narration"
    what = f"[{what}]({message_link(record, *where)})" if where else what
    undone = ", whose move was taken back" if entry.undone else ""
    only = " I changed the story's copy: only you can change the message." if isinstance(old, Posted) else ""
    return _edited(f"That was your {what} from <t:{entry.at}:R>{undone}.{only} {note}".strip(), old.text)


def _edited(which: str, old: str) -> Post:
    return Post(paragraphs(f"Mended. {which}", lines(small("It used to read:"), plain(old))))


def edit_order(request: Request, text: str | None, *, delete: bool) -> Answer:
    """What they wrote last is not in any post, and nothing older may be changed in its place."""
    old = request.record.rules.order_text(request.record.state, request.seat or 0)
    if not old:
        raise NotFound(
            "What you wrote last was never posted, and I no longer hold it, so nothing has changed. "
            "To mend an earlier post, hold it and choose Apps, then Edit my post."
        )
    if delete:
        raise Illegal("What you wrote last is your standing order's narration. /order cancel withdraws the order.")
    if not text:
        field = Ask("text", "As it should read", TEXT_LIMIT, "It is posted if the order is carried out", old, long=True)
        return Form("Edit your order", "reword", [field])
    done = _edited("That was the narration of your standing order, which is still private.", old)
    return Submit(RewordOrder(text=text), then=lambda _: done)
