"""Plays a post when its writer asks: by its menu, or by the buttons under a move that was not made."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from dreadpost.engine.moves import Repeated
from dreadpost.interactions import threads
from dreadpost.interactions.request import Answer, Request
from dreadpost.messages import posting, reader
from dreadpost.messages.calls import WHAT_NOW
from dreadpost.messages.post import Ask, Form, Post
from dreadpost.messages.text import lines
from dreadpost.posts import claiming, questions
from dreadpost.posts.inbox import inbox_of
from dreadpost.posts.notices import Notice, key_of
from dreadpost.posts.playing import MEND, Attempt, answer
from dreadpost.posts.questions import awaited_for
from dreadpost.posts.record import Taken
from dreadpost.posts.words import Words, edited, without_single_brackets
from dreadpost.store import writings
from dreadpost_rules.model import Duplicate, Forbidden, Illegal, Malformed, Refused, Stale, Unconfirmed
from dreadpost_rules.table.talk import MoveStatus, NotSeated, Seen

PLAYED = "That post has made its move, and dice that have fallen stand. Write a new post for another."


async def play_message(request: Request, message: discord.Message) -> Answer:
    listener, user_id = inbox_of(request.bot).listener, request.interaction.user.id
    if message.id < request.record.id:
        raise Illegal("That post is from before this game was opened, so it cannot be part of it.")
    request.require_write_access()
    await threads.entered(request.interaction, request.record)
    if message.channel.id not in listener.channels:
        raise NotSeated("Only the posts of this game's players and GM are part of it.")
    async with listener.channels[message.channel.id].turn():
        is_copy, before = listener.is_proxied(message), await listener.taken(message.id)
        if not (await claiming.claim(request, message) if is_copy else message.author.id == user_id):
            raise Forbidden("Only its writer can play a post. “Add to the story” keeps somebody else's words.")
        post, words = await listener.taken(message.id) if is_copy else before, await listener.read(message)
        if not (words.text or words.images or words.moves or words.doubt):
            raise Malformed(f"That post has no story and no move. Write one like {posting.example('2d6')}.")
        if post:
            await listener.reword(post, words, edited=edited(message))
        if post and post.played(even_if_undone=False):
            raise Duplicate(PLAYED)
        attempt = Attempt(message.channel.id, message.id, user_id, words, edited(message), invited=True)
        answered = await _try(request, attempt._replace(seen=post.seen if post else Seen.NEVER))
        if is_copy and not post:
            await listener.copies.note_name(message, seen=False)
        if before and not post and before.played(even_if_undone=False):
            note = "It had been taken for somebody else's. The move that it made for them stands until `/game undo`."
            return replace(answered, text=lines(answered.text, note))
        return answered


async def claim(request: Request) -> Answer:
    place, message = request.interaction.channel_id or 0, await claiming.first_in_question(request)
    if message is None:
        raise Stale("That post is gone. Write it again.")
    answered = await play_message(request, message)
    await claiming.claim_later_ones(request, inbox_of(request.bot).listener.channels[place], message)
    if question := request.interaction.message:
        # Its button stays, for whoever knows better.
        told = f"I take these posts to be <@{request.interaction.user.id}>'s. If they are yours instead, say so."
        async with request.bot.limiter.optional():
            await question.edit(content=told, allowed_mentions=discord.AllowedMentions.none())
    return answered


async def correct(request: Request) -> Answer:
    if typed := request.text("move"):
        moves = [line.strip().removeprefix("[[").removesuffix("]]").strip() for line in typed.splitlines()]
        return await retry(request, list(filter(None, moves)))
    request.require_write_access()
    notice = open_notice(request)
    fields = [Ask("move", "Your move", 1500, "What goes in the brackets", notice.words, long=True)]
    post = await inbox_of(request.bot).listener.taken(notice.message_id)
    if not (post and post.worded and post.worded[1].text):
        fields.append(Ask("narration", "What you do", 1500, "Your post has no words", required=False, long=True))
    return Form("Put it right", MEND, fields, arg=request.arg)


async def choose(request: Request) -> Answer:
    notice, place = open_notice(request), request.numbers()[0]
    words = Words.from_written("", notice.words.split("\n"))
    post = Attempt(notice.channel_id, notice.message_id, notice.user_id, words, seen=Seen.KEPT, invited=True)
    readings = await inbox_of(request.bot).listener.player.readings(post)
    # If the game has changed so that nothing is unclear, the move is tried as it was written.
    meant = words._replace(moves=readings[place]) if place < len(readings) else words
    return await retry(request, meant.written.split("\n"))


async def make_meant(request: Request) -> Answer:
    return await retry(request, open_notice(request).words[1:-1].split("\n"))


async def confirm(request: Request) -> Answer:
    return await retry(request, open_notice(request).words.split("\n"), confirmed=True)


def open_notice(request: Request) -> Notice:
    user_id = request.interaction.user.id
    own = inbox_of(request.bot).listener.notices.of(request.record.id, user_id)
    alike = {each.reply_id: each for each in own if request.arg.partition("/")[0] == key_of(user_id, each.words)}
    # Two questions can be about the same words.
    pressed = request.interaction.message
    notice = alike.get(pressed.id if pressed else 0) or alike.get(0)
    if notice is None:
        raise Stale("That is about somebody else's post, or is out of date. Edit your own post, or write a new one.")
    return notice


async def retry(request: Request, moves: Sequence[str], *, confirmed: bool = False) -> Answer:
    listener = inbox_of(request.bot).listener
    request.require_write_access()
    async with listener.channels[open_notice(request).channel_id].turn():
        # A second press may have waited for the first.
        notice = open_notice(request)
        post = await listener.taken(notice.message_id)
        # A post's other moves were made when its question was asked.
        if post and post.played(even_if_undone=False) and not notice.is_question:
            raise Duplicate(PLAYED)
        if not moves:
            raise Malformed("Write the move, as it would stand between the brackets.")
        text = (
            await _settle(request, post, meant=[each.strip("|") for each in moves])
            if notice.is_question
            else _story(post)
        )
        words = Words.from_written(text, moves)
        attempt = Attempt(notice.channel_id, notice.message_id, notice.user_id, words, seen=Seen.KEPT)
        narration = request.text("narration")
        return await _try(request, attempt._replace(invited=True, confirmed=confirmed, narration=narration))


async def make_no_move(request: Request, *, keeping: bool) -> Answer:
    """Answers a question or a confirmation. Without `keeping`, the words that were in doubt leave the story."""
    listener = inbox_of(request.bot).listener
    async with listener.channels[open_notice(request).channel_id].turn():
        notice = open_notice(request)
        post = await listener.taken(notice.message_id)
        text = _story(post) if keeping else await _settle(request, post, meant=[])
        await listener.notices.withdraw(notice)
        # The post takes the turn that its question held back, and never a later one.
        if text and (prompt := request.arg.partition("/")[2]) and prompt == awaited_for(request.record, notice.user_id):
            attempt = Attempt(notice.channel_id, notice.message_id, notice.user_id, Words(text), seen=Seen.KEPT)
            with suppress(Refused):
                await listener.player.play(attempt._replace(status=MoveStatus.DECLINED, invited=True))
    kept = "your post stays in the story" if keeping else "those words are out of the story"
    return Post(f"No move was made{f', and {kept}' if text or not keeping else ''}.", buttons=[WHAT_NOW])


def _story(post: Taken | None) -> str:
    return post.worded[1].text if post and post.worded else ""


async def _settle(request: Request, post: Taken | None, *, meant: list[str]) -> str:
    """Follows an answer in the story's copy of the post, which holds what was in doubt as it was typed."""
    text = without_single_brackets(_story(post), meant) if meant else reader.read(_story(post)).settled(meant=False)
    if post and post.worded and text != _story(post):
        entry, event = post.worded
        await request.bot.writer.write(lambda db: writings.rewrite(db, post.record.id, entry.move, event, text=text))
    return text


async def _try(request: Request, post: Attempt) -> Post:
    listener = inbox_of(request.bot).listener
    # A post is played in whichever game has its channel, and a button may be an earlier one's.
    if listener.channels[post.channel_id].game_id != request.record.id:
        raise Stale("This channel has moved on to another game since that post. Write a new one.")
    player = listener.player
    try:
        await player.play(post, asked=bool(post.words.doubt))
    except Repeated:
        raise Duplicate(PLAYED) from None
    except NotSeated:
        raise
    except (Refused, Unconfirmed) as trouble:
        await player.keep(post._replace(status=MoveStatus.REFUSED))
        # The answer here takes the place of any in public.
        await player.remember(post, request.record, 0, post.words.written)
        return answer(trouble, post, request.record)
    if post.words.doubt:
        await player.remember(post, request.record, 0, post.words.in_question)
        return questions.question(post.words, request.record, post.user_id)
    return Post("Your move is made." if post.words.moves else "That post is in the story.", buttons=[WHAT_NOW])
