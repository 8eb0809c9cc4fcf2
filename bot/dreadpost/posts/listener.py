"""What a message, an edit or a deletion in a game's channel does to the game."""

from collections.abc import Collection
from contextlib import suppress

import discord

from dreadpost.client import Bot
from dreadpost.engine.batches import BackgroundTasks
from dreadpost.engine.moves import Submission
from dreadpost.interactions import threads
from dreadpost.messages.board import JOIN
from dreadpost.messages.calls import WHAT_NOW
from dreadpost.messages.post import Button, Post
from dreadpost.messages.text import bold, clip, lines, plain
from dreadpost.posts import content, history, posted_sheets
from dreadpost.posts import record as journalled
from dreadpost.posts.channels import Channel, Channels
from dreadpost.posts.copies import Copies
from dreadpost.posts.notices import Notices
from dreadpost.posts.playing import Attempt, PostPlayer, are_dice, throw
from dreadpost.posts.proxies import WINDOW, Copy, Original
from dreadpost.posts.record import Taken
from dreadpost.posts.words import Words, edited, own_role_in, words_of
from dreadpost.store import writings
from dreadpost.store.games import Record
from dreadpost.wallclock import now
from dreadpost_rules.model import DAY, MINUTE, OverLimit, Refused
from dreadpost_rules.table.asides import KeepPost, PostKept, checksum
from dreadpost_rules.table.talk import LONGEST_POST, NotSeated

CLAIM = "post-claim"
# How long a reply stays for somebody with no seat, who has no move to lose.
OUTSIDER_REPLY_SECONDS = 30 * MINUTE
QUESTION_SECONDS = 3 * DAY
_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)


class Listener:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        # By game and a proxy's name, when it may be asked about again.
        self._asked: dict[tuple[int, str], int] = {}
        # Deleted posts whose brackets' prose waits for a proxy's copy. After a crash, the history check finds them.
        self._unretracted: set[int] = set()
        self.tasks = BackgroundTasks()
        self.channels, self.notices = Channels(bot, self.tasks), Notices(bot, self.tasks)
        self.player = PostPlayer(bot, self.notices)
        self.copies = Copies(bot, self.player, self.notices, self._hear)

    @property
    def _id(self) -> int:
        return self._bot.user.id if self._bot.user else 0

    def words(self, message: discord.Message) -> Words:
        return words_of(message, self._id, self._bot.tree)

    async def read(self, message: discord.Message) -> Words:
        return self.words(await content.whole(message))

    def is_proxied(self, message: discord.Message) -> bool:
        """It came through a webhook that is not the bot's, and answers no command."""
        ours = message.application_id == self._bot.application_id or message.interaction_metadata
        return bool(message.webhook_id and not ours)

    def matters(self, channel: Channel, message: discord.Message) -> bool:
        """As far as can be told without a query."""
        if message.type not in _WRITTEN:
            return False
        if channel.seats == {}:
            return "epilogue]]" in message.content.lower() and not message.author.bot
        if message.author.bot or message.webhook_id:
            return self.is_proxied(message)
        for_the_bot = "[[" in message.content or message.content.startswith("/")
        if channel.seats is None or message.author.id in channel.seats.values() or for_the_bot:
            return True
        return bool(posted_sheets.sheets_in(message.content))

    async def taken(self, message_id: int) -> Taken | None:
        return await self._bot.database.read(journalled.taken, self._bot.books, message_id)

    async def is_known(self, message_id: int) -> bool:
        """As a player's post, or as one that the bot has sent."""
        return await self._bot.database.read(journalled.is_known, message_id)

    async def posted(self, channel: Channel, message: discord.Message, *, late: bool = False) -> None:
        if not self.matters(channel, message):
            return
        if content.is_too_long(message := await content.whole(message)):
            if await self.channels.seated(channel, message.author.id):
                told = f"A post can have {LONGEST_POST:,} characters, so nothing of that one counts. Send it in parts."
                await self._temporary_reply(channel.id, message, Post(told))
            return
        words = self.words(message)
        if message.webhook_id:
            await self._copied(channel, Copy(message, words), late=late)
        elif not await self.copies.hold(channel, message, words, late=late):
            await self._hear(channel, message, words, late=late)

    async def _hear(self, channel: Channel, message: discord.Message, words: Words, *, late: bool = False) -> None:
        user_id, unanswered = message.author.id, not late
        if not words.moves and (offer := await posted_sheets.offer(self._bot, channel.id, message)):
            if not (late and await history.is_answered(self._bot, message)):
                await self._temporary_reply(channel.id, message, offer, QUESTION_SECONDS)
            return
        # A move goes straight to the writer, which finds the seat as it finds the game.
        if words.moves or await self.channels.seated(channel, user_id):
            try:
                unanswered = await self.player.hear(Attempt(channel.id, message.id, user_id, words, edited(message)))
            except NotSeated:
                if words.moves and not (late and await history.is_answered(self._bot, message)):
                    await self._from_outside(channel, message, words)
                if not words.command:
                    return
            if not (self._bot.intents.message_content or message.content or late) and own_role_in(message, self._id):
                told = f"That mentions my role, so I cannot read it. Post it again with <@{self._id}>."
                await self._temporary_reply(channel.id, message, Post(told))
        if unanswered and words.command:
            await self._temporary_reply(channel.id, message, _sent_as_text(words, user_id))

    async def add_thread(self, parent: Channel, message: discord.Message) -> None:
        """Adds a thread to its channel's game, if one of the table has written this there."""
        thread = self._bot.get_channel(message.channel.id)
        if not (isinstance(thread, discord.Thread) and await self.channels.seated(parent, message.author.id)):
            return
        record = await self._bot.loader.game_in(parent.id)
        if record and self.matters(parent, message) and (record.state.table.chat or self.words(message).moves):
            try:
                await threads.add(self._bot, record, thread, message.author.id)
            except OverLimit as refusal:
                if self.words(message).moves:
                    await self._temporary_reply(parent.id, message, Post(plain(f"No move was made. {refusal}")))

    async def take_in(self, record: Record, thread_id: int) -> int:
        """Adds to the story what the table has already written in a new scene. Returns how many posts that is."""
        count = 0
        async with self.channels[thread_id].turn():
            async for message in self._bot.transport.channels.since(thread_id, record.id):
                post = await self.taken(message.id)
                user_id, words = post.user_id if post else message.author.id, await self.read(message)
                if message.type not in _WRITTEN or not record.takes_part(user_id) or not (words.text or words.images):
                    continue
                if not (post and post.worded):
                    count += await self._keep(record, message, user_id, words)
                elif not (post.worded[1].text or post.worded[1].images):
                    await self.reword(post, words, edited=edited(message))
                    count += 1
        return count

    async def _keep(self, record: Record, message: discord.Message, user_id: int, words: Words) -> bool:
        place, posted = message.channel.id, int(message.created_at.timestamp())
        source = {"message": message.id, "channel": place, "posted": posted, "edited": edited(message)}
        command = KeepPost(**source, text=words.text, images=list(words.images))
        with suppress(Refused):
            return bool(
                await self._bot.writer.play(Submission(record.id, command, user_id, None, place, guest=user_id))
            )
        return False

    async def edited(self, message: discord.Message) -> None:
        """Dice that have fallen stand. A move that was refused, or forgotten, is made."""
        message = await content.whole(message)
        if not message.webhook_id:
            await self.copies.release(self.channels[message.channel.id], message.author.id, message.id)
        legible = self._bot.intents.message_content or message.content
        post = await self.taken(message.id) if legible and message.edited_at else None
        if post and post.record.state.table.is_removed(post.record.seat_of(post.user_id)):
            return
        if not message.webhook_id:
            # A message is copied too if it is edited to have a tag.
            self.copies.recent.add(Original(message))
        if post is None:
            await self._edited_unknown(message)
        elif post.user_id and (message.webhook_id or message.author.id == post.user_id):
            await self._edited_post(message, post, self.words(message))

    async def _edited_post(self, message: discord.Message, post: Taken, words: Words) -> None:
        at, notice = edited(message), self.notices.on(message.id)
        # Discord also tells of pins and of links that it has unfurled, and history may be older than an event.
        if post.has_read(words, at):
            return
        await self.reword(post, words, edited=at)
        same_moves = post.has_brackets(words)
        if post.is_undone and not same_moves:
            await journalled.retract(self._bot, [message.id])
        # An offer outlives a mended typo.
        offered = bool(notice and notice.prompt) and same_moves
        may_play = await self._may_play(message, post, words, noticed=bool(notice))
        if not (may_play or offered):
            await self.notices.withdraw(notice)
            if (words.moves or words.doubtful) and not same_moves:
                told = _no_move(stands=post.played(even_if_undone=False))
                await self._temporary_reply(message.channel.id, message, told)
        if may_play or _is_worth_hearing(message, post, words, offered=offered):
            heard = words if may_play else words._replace(moves=(), doubt=None)
            with suppress(NotSeated):
                await self.player.hear(Attempt(message.channel.id, message.id, post.user_id, heard, at, post.seen))
        # Last, so that an edit which a crash cuts short is answered afterwards.
        if post.brackets != words.checksum:
            await self._bot.writer.write(lambda db: journalled.note_brackets(db, post, words.checksum))

    async def _may_play(self, message: discord.Message, post: Taken, words: Words, *, noticed: bool) -> bool:
        """Whether an edited post's brackets are tried."""
        return (
            bool(words.moves or words.doubt)
            and post.is_in_play(message.channel.id)
            and now() - edited(message) < DAY
            and not post.played(even_if_undone=False)
            # A typo that is mended must not make the move that was undone, or spend today's from an old post.
            and not (post.is_undone and post.has_brackets(words) and not noticed)
            and not any(isinstance(event, PostKept) for _, event in post.posts)
            and not await self._bot.database.read(journalled.acted_since, post)
        )

    async def _edited_unknown(self, message: discord.Message) -> None:
        """Brackets that are added to a message which was no part of any game must not pass for a move."""
        fresh = now() - edited(message) < MINUTE and self.matters(self.channels[message.channel.id], message)
        words = self.words(message) if fresh else Words()
        if (words.moves or words.doubtful) and not await history.is_answered(self._bot, message):
            await self._temporary_reply(message.channel.id, message, _no_move(stands=False))

    async def deleted(self, channel: Channel, message_ids: Collection[int]) -> None:
        await self.copies.deleted(channel, message_ids)
        await journalled.forget(self._bot, message_ids)
        # A proxy's copy may yet come, and it could not bring back what the brackets gave.
        uncopied = (each for each in self.copies.recent.originals if not each.copies and now() < each.at + WINDOW)
        fresh = {each.message.id for each in uncopied if each.message.id in message_ids and "[" in each.message.content}
        await journalled.retract(self._bot, {*message_ids} - fresh)
        if fresh:
            self._unretracted |= fresh
            self.notices.later(WINDOW + 10, lambda: self._retract(fresh))
        for notice in [each for each in self.notices.open if each.message_id in message_ids]:
            await self.notices.withdraw(notice)

    async def finish(self) -> None:
        if self._unretracted:
            await self._retract({*self._unretracted})

    async def _retract(self, message_ids: set[int]) -> None:
        await journalled.retract(self._bot, message_ids)
        self._unretracted -= message_ids

    async def reword(self, post: Taken, words: Words, *, even_in_talk: bool = False, **changes: object) -> None:
        if found := post.worded:
            entry, event = found
            # The journal has a place for the words of a move in table talk, and it stays empty.
            if not (
                even_in_talk or event.text or event.images or post.record.state.table.use_of(event.to.number) == "story"
            ):
                words = words._replace(images=(), text="")
            changes |= {"text": words.text, "images": list(words.images), "checksum": checksum(words.text)}
            await self._bot.writer.write(lambda db: writings.rewrite(db, post.record.id, entry.move, event, **changes))

    async def _copied(self, channel: Channel, copy: Copy, *, late: bool) -> None:
        if await self.copies.copied(channel, copy, late=late) or not (copy.words.text or copy.words.moves):
            return
        # One question stands for every copy under its name, for as long as it shows.
        if self._asked.get(key := (channel.game_id, copy.name), 0) < now():
            self._asked[key] = now() + DAY
            text = f"Who posts as {bold(copy.name)}? I was away, and their posts count once I know."
            claim = Button("It is mine", CLAIM, arg=f"{copy.message.id}/{checksum(copy.name)}")
            await self._temporary_reply(channel.id, copy.message, Post(text, buttons=[claim]), QUESTION_SECONDS)

    async def _from_outside(self, channel: Channel, message: discord.Message, words: Words) -> None:
        """Somebody with no seat gets an answer, and nothing of theirs is stored."""
        record = await self._bot.loader.game_in(message.channel.id)
        if record is None or record.state.table.phase == "closed" or not record.state.table.chat:
            return
        writer = f"<@{message.author.id}>"
        if not all(map(are_dice, words.moves)):
            joins = words.moves[0].lower().endswith("join")
            why = "Joining takes a button" if joins else "You are not playing in this game, so no move was made"
            told = Post(f"{writer} {why}. **Join** makes your character.", buttons=[JOIN])
            await self._temporary_reply(channel.id, message, told, OUTSIDER_REPLY_SECONDS)
            return
        rolls, flaw = throw(words.moves, len(words.moves), spoiler=words.spoiler)
        if flaw:
            await self._temporary_reply(
                channel.id, message, Post(f"{writer} {plain(clip(flaw, 600))}"), OUTSIDER_REPLY_SECONDS
            )
        else:
            rolled = Post(lines(*(f"{writer}: {each}" for each in rolls)))
            await self.notices.reply(rolled, record, message.channel.id, message.id, "dice")

    async def _temporary_reply(self, channel_id: int, message: discord.Message, told: Post, seconds: int = DAY) -> None:
        record = await self._bot.loader.game_in(channel_id)
        if record and record.state.table.chat:
            reply_id = await self.notices.reply(told, record, message.channel.id, message.id, "passing")
            self.notices.remove_later(message.channel.id, reply_id, seconds)


def _is_worth_hearing(message: discord.Message, post: Taken, words: Words, *, offered: bool) -> bool:
    """For an edit that makes no move: its words may be the post's first, or a recent post may now name a trait."""
    recent = now() - message.created_at.timestamp() < DAY
    may_offer = recent and not (offered or post.played(even_if_undone=True) or words.moves)
    return post.is_in_play(message.channel.id) and (may_offer or not post.posts) and bool(words.text or words.images)


def _no_move(*, stands: bool) -> Post:
    played = ", and what was played before stands" if stands else ""
    return Post(f"That edit makes no move{played}. Write a new post for a new move.", buttons=[WHAT_NOW])


def _sent_as_text(words: Words, user_id: int) -> Post:
    text = lines(
        f"<@{user_id}> That was sent as text, so it did nothing and is not in the story. "
        f"Type `/{words.command}`, and pick it from the list that appears.",
        "**Everyone here can read it.** If it was a secret, delete it." if words.options else "",
    )
    return Post(text, buttons=[WHAT_NOW])
