"""Makes one post of a message and a proxy bot's copy of it. The copy's words are the post.

A message that is likely to be copied is held for a moment, and then only its copy is read. Any other is read at once,
and its copy takes its place afterwards.
"""

import re
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from sqlalchemy import Connection

from dreadpost.client import Bot
from dreadpost.delivery.transport import TRANSIENT, Undeliverable, nonce
from dreadpost.engine.moves import Submission
from dreadpost.posts import history, proxies
from dreadpost.posts import record as journalled
from dreadpost.posts.channels import Channel
from dreadpost.posts.notices import Notices
from dreadpost.posts.playing import Attempt, PostPlayer
from dreadpost.posts.proxies import Copy, Original, Recent
from dreadpost.posts.record import Taken
from dreadpost.posts.words import Words, edited
from dreadpost.store import outbox, proxy_names, writings
from dreadpost.store.games import Record
from dreadpost.store.proxy_names import Tag
from dreadpost_rules.names import fold
from dreadpost_rules.table.asides import Posted, checksum
from dreadpost_rules.table.talk import MoveStatus, NotSeated, SpokeAsNpc

# In seconds. PluralKit deletes an original about a second after it has sent the copy.
HOLD = 6


class Copies:
    def __init__(
        self,
        bot: Bot,
        player: PostPlayer,
        notices: Notices,
        hear: Callable[[Channel, discord.Message, Words], Awaitable[None]],
    ) -> None:
        """`hear` reads a held message whose copy has not come."""
        self._bot, self._player, self._notices, self._hear = bot, player, notices, hear
        self.recent = Recent()
        # By game and user, and by channel and user.
        self._tags: dict[tuple[int, int], set[Tag]] = {}
        self._held: dict[tuple[int, int], tuple[Original, Words]] = {}

    async def load(self) -> None:
        self._tags = await self._bot.database.read(proxy_names.tags, self._bot.database.shards)

    async def hold(self, channel: Channel, message: discord.Message, words: Words, *, late: bool) -> bool:
        """Notes a member's new message. True if it is to wait for its copy."""
        await self.release(channel, message.author.id)
        self.recent.add(original := Original(message))
        tags = self._tags.get((channel.game_id, message.author.id), set())
        borne = {tag for tag in tags if proxies.bears(message.content, tag)}
        if late or not (borne or proxies.may_be_only_a_tag(message.content, words)):
            return False

        async def give_up() -> None:
            async with channel.turn():
                if await self.release(channel, message.author.id, message.id):
                    tags.difference_update(borne)

        self._held[channel.id, message.author.id] = original, words
        channel.held += 1
        self._notices.later(HOLD, give_up)
        return True

    async def release(self, channel: Channel, user_id: int, message_id: int | None = None) -> bool:
        """Reads this user's held message now, unless it has been deleted. False if none is held, or not that one."""
        held = self._held.get((channel.id, user_id))
        if not held or message_id not in (None, held[0].message.id):
            return False
        original, words = self._held.pop((channel.id, user_id))
        try:
            if not original.deleted:
                await self._hear(channel, original.message, words)
        except TRANSIENT:
            channel.read_to, channel.behind = min(channel.read_to, original.message.id - 1), True
            raise
        finally:
            channel.held -= 1
        return True

    async def copied(self, channel: Channel, copy: Copy, *, late: bool) -> bool:
        """Follows a webhook's message. False if it was sent while the bot was away, and could be anybody's."""
        if late and await self._bot.database.read(journalled.is_known, copy.message.id):
            return True
        self.recent.add(copy)
        await self._pair(channel)
        record = await self._bot.loader.game_in(channel.id) if late and copy in self.recent.copies else None
        return not record or await self._find_writer(channel, record, copy)

    async def deleted(self, channel: Channel, message_ids: Collection[int]) -> None:
        for original in self.recent.originals:
            original.deleted |= original.message.id in message_ids
        await self._pair(channel)
        # `pk;reproxy` sends an earlier copy again under another name, however old it is.
        for copy in [each for each in self.recent.copies if each.message.channel.id == channel.id]:
            old_id = min(message_ids)
            post = await self._taken(old_id) if len(message_ids) == 1 and old_id < copy.message.id else None
            if post and _repeats(copy, post):
                self.recent.copies.remove(copy)
                await self._take_place(post, old_id, copy)
                await self.note_name(copy.message, seen=not post.is_presumed)

    async def take(self, copy: Copy, user_id: int, status: MoveStatus = MoveStatus.TO_MAKE) -> None:
        """Reads a copy as this user's new post."""
        attempt = _attempt(copy, user_id)
        with suppress(NotSeated):
            if status is MoveStatus.MADE and copy.words.moves:
                await self._player.keep(attempt._replace(status=status))
            else:
                await self._player.hear(attempt)

    async def note_name(self, copy: discord.Message, *, seen: bool, tag: Tag | None = None) -> None:
        """Keeps a copy's name with its post and its writer, if it has become a post. `seen` is beyond dispute."""
        name = proxies.name_of(copy)

        def note(connection: Connection) -> Taken | None:
            if (post := journalled.taken(connection, self._bot.books, copy.id)) and post.user_id:
                proxy_names.note(connection, post.record, post.user_id, name, tag, seen=seen)
                for entry, event in post.posts:
                    changes = {"proxy": name, "presumed": not seen, **_speaker(post, event, name)}
                    writings.rewrite(connection, post.record.id, entry.move, event, **changes)
            return post

        if (post := await self._bot.writer.write(note)) and tag:
            self._tags.setdefault((post.record.id, post.user_id), set()).add(tag)
        if post and _npc_called(post, name) and not any(event.plays for _, event in post.posts):
            await self._bot.writer.play(Submission(post.record.id, SpokeAsNpc(), post.user_id, answers="nothing"))

    async def _taken(self, message_id: int) -> Taken | None:
        return await self._bot.database.read(journalled.taken, self._bot.books, message_id)

    async def _pair(self, channel: Channel) -> None:
        for original, copy in self.recent.pairs(channel.id):
            message, user_id = original.message, original.message.author.id
            if await self._taken(copy.message.id):
                continue
            if post := await self._taken(message.id):
                original.spent = post.played(even_if_undone=True)
                await self._take_place(post, message.id, copy, is_new=not message.edited_at)
            else:
                await self.take(copy, user_id, MoveStatus.MADE if original.spent else MoveStatus.TO_MAKE)
            await self.release(channel, user_id, message.id)
            await self.note_name(
                copy.message, seen=True, tag=proxies.tag_between(message.content, copy.message.content)
            )

    async def _find_writer(self, channel: Channel, record: Record, copy: Copy) -> bool:
        """By a post that it repeats, which the bot read before it went away, or else by its name."""
        read, message = self._bot.database.read, copy.message
        users = await read(proxy_names.users, record, copy.name, seen=True)
        users = users or await read(proxy_names.users, record, copy.name, seen=False)
        for old_id in await read(journalled.heard_before, record.id, channel.id, message.id):
            post = await self._taken(old_id)
            if not (post and (post.user_id in users or not users) and _repeats(copy, post)):
                continue
            with suppress(Undeliverable):
                if (old := await history.fetch(self._bot, channel.id, old_id)) is None:
                    self.recent.copies.remove(copy)
                    await self._take_place(post, old_id, copy)
                    await self.note_name(message, seen=not post.is_presumed)
                    return True
                # Its original has yet to be deleted.
                if not old.webhook_id and Original(old).left_by(message) is not None:
                    return True
        self.recent.copies.remove(copy)
        if len(users) == 1:
            await self.take(copy, min(users))
            await self.note_name(message, seen=False)
        return len(users) == 1

    async def _take_place(self, post: Taken, old_id: int, copy: Copy, *, is_new: bool = False) -> None:
        """The post's words become the copy's, and its dice or its notice follow."""
        words, notice, new_id = copy.words, self._notices.on(old_id), copy.message.id
        await self._bot.writer.write(
            partial(journalled.move, post=post, to=new_id, words=words, at=edited(copy.message))
        )
        has_brackets = bool(words.moves or words.doubt)
        if post.played(even_if_undone=True):
            may_play = False
        else:
            unread = is_new or bool(notice) or not post.has_brackets(words)
            may_play = unread and not await self._bot.database.read(journalled.acted_since, post)
        # An offer is made once, and a reminder to come back is about no words.
        if notice and (notice.prompt or not notice.words or (has_brackets and not may_play)):
            await self._notices.keep(notice._replace(message_id=new_id), instead_of=notice)
            notice = None
        await self._notices.withdraw(notice)
        await self._send_again(post, new_id)
        attempt = _attempt(copy, post.user_id)._replace(seen=post.seen)
        if not post.is_in_play(attempt.channel_id):
            return
        with suppress(NotSeated):
            if not post.posts or (has_brackets and may_play):
                await self._player.hear(attempt if may_play else attempt._replace(words=Words(words.text)))
            elif notice and may_play:
                # Only its tag looked like a move, so the post takes the turn that was held back.
                await self._player.hear(attempt._replace(status=MoveStatus.DECLINED))

    async def _send_again(self, post: Taken, copy_id: int) -> None:
        """Discord cannot point a reply at another message, so the dice are posted anew under the copy."""
        bot, record = self._bot, post.record
        for entry, event in post.posts:
            for item in await bot.writer.write(partial(writings.sent, game_id=record.id, move=entry.move)):
                if item.to != event.to or item.status != "sent" or item.undone:
                    continue
                old = list(item.messages)
                with suppress(Undeliverable):
                    for part, outgoing in enumerate(bot.transport.render(item, record)[: len(old)]):
                        if not outgoing.is_call:
                            key = nonce(record, entry.move, copy_id, part)
                            item.messages[part] = await bot.transport.send(
                                replace(outgoing, pings=()), item, record, key
                            )
                # Noted first, or their deletion would pass for somebody's deleting the post.
                await bot.writer.note(outbox.SAVE, item.changes())
                for place, message_id in set(old) - set(item.messages):
                    await self._notices.remove(place, message_id)


def _attempt(copy: Copy, user_id: int) -> Attempt:
    return Attempt(copy.message.channel.id, copy.message.id, user_id, copy.words, edited(copy.message))


def _repeats(copy: Copy, post: Taken) -> bool:
    """Whether it has this post's words and brackets, but for a tag."""
    words, event = copy.words, post.worded and post.worded[1]
    if not (event and post.user_id and post.has_brackets(words)):
        return False
    if not (words.text and event.text):
        return bool(words.moves or (words.images and event.images)) and proxies.differ_by_a_tag(words.text, event.text)
    return event.checksum == checksum(words.text) or proxies.differ_by_a_tag(words.text, event.text)


def _npc_called(post: Taken, proxy: str) -> str | None:
    """The NPC of the writer's whose name a proxy's begins with, since a system's tag may follow it."""
    record = post.record
    npcs = record.rules.npcs_of(record.state, record.seat_of(post.user_id) or 0)
    return max((npc for npc in npcs if re.match(rf"{re.escape(fold(npc))}(?!\w)", fold(proxy))), key=len, default=None)


def _speaker(post: Taken, posted: Posted, proxy: str) -> dict[str, object]:
    """What changes in whom the story gives the post to."""
    if npc := _npc_called(post, proxy):
        return {"name": npc, "npc": True}
    own = post.record.rules.players(post.record.state).get(posted.author, "The GM")
    return {"name": own, "npc": False} if posted.npc else {}
