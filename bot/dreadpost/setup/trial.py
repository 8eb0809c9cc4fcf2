"""`dreadpost check --channel`: one of every request that the bot makes, on the real Discord, and then tidied away."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BytesIO
from secrets import token_hex
from typing import Any, Literal

import discord

from dreadpost.cogs import offline_bot
from dreadpost.delivery.transport import DISCORD_TROUBLE
from dreadpost.messages.board import HOW_TO_PLAY
from dreadpost.messages.outgoing import OutgoingMessage, to_messages
from dreadpost.messages.packing import packed
from dreadpost.messages.post import AMBER, NIGHT, Choice, Menu, Post, Upload
from dreadpost.messages.text import MOST_BYTES
from dreadpost.setup import remedies
from dreadpost.setup.findings import Finding

# discord.py itself tries a failing request five times, over 25 seconds.
TIMEOUT = 30
# Discord may fetch a picture after it has answered.
LOOKS, LOOK_EVERY = 5, 1
WORDS = "Dreadpost is being checked. This will be gone in a moment."
NAME = "Dreadpost check"
BUTTONS = [HOW_TO_PLAY]

TrialChannel = discord.TextChannel | discord.Thread


class Failed(Exception):
    """Discord raised no error, and did not do what was asked. The message says what to do."""


class Gradient:
    def alt(self) -> str:
        return "A test picture"

    def png(self) -> bytes:
        from PIL import Image

        Image.linear_gradient("L").save(picture := BytesIO(), "PNG")
        return picture.getvalue()


async def try_channel(client: discord.Client, channel_id: int) -> AsyncIterator[Finding]:
    assert client.user
    try:
        found = await client.fetch_channel(channel_id)
        if not isinstance(found, TrialChannel):
            yield Finding("WRONG", "Channel: a game needs a text channel, a thread or a forum post. Give one's id.")
            return
        # Permissions can be worked out only for a channel whose server has been fetched.
        guild = await client.fetch_guild(found.guild.id)
        parent = await guild.fetch_channel(found.parent_id if isinstance(found, discord.Thread) else found.id)
        granted = parent.permissions_for(await guild.fetch_member(client.user.id))
    except DISCORD_TROUBLE as error:
        yield Finding("WRONG", f"Channel: {remedies.explain(error)}")
        return
    if isinstance(found, discord.Thread) and found.locked:
        yield Finding("WRONG", "Channel: that thread is locked, so no player can post in it. Unlock it.")
        return
    yield Finding("ok", f"Channel: the bot can see it, and its type is {found.type.name.replace('_', ' ')}.")
    async for finding in Trial(client, found, parent, granted).run():
        yield finding


async def try_commands(client: discord.Client) -> Finding:
    tree = discord.app_commands.CommandTree(client)
    for command in (await offline_bot()).tree.get_commands():
        tree.add_command(command)
    try:
        return Finding("ok", f"Commands: {len(await tree.sync())} are registered.")
    except DISCORD_TROUBLE as error:
        return Finding("WRONG", f"Commands: {remedies.explain(error)}")


async def try_dm(client: discord.Client, user_id: int) -> Finding:
    try:
        dm = await client.create_dm(discord.Object(user_id))
        message = await dm.send(**await _message(Post(WORDS, buttons=BUTTONS)).to_send())
        try:
            await message.edit(content=f"{WORDS} Edited.")
        finally:
            await message.delete()
    except DISCORD_TROUBLE as error:
        return Finding("note", f"DM: {remedies.explain(error)} Without DMs, a player's secrets are in /sheet.")
    return Finding("ok", "DM: sent, edited and deleted.")


class Trial:
    def __init__(self, client: discord.Client, place: TrialChannel, parent: Any, granted: discord.Permissions) -> None:
        self._client, self._place, self._parent, self._granted = client, place, parent, granted
        self._sending = "send_messages_in_threads" if isinstance(place, discord.Thread) else "send_messages"
        # What to remove afterwards, with the request that removes it.
        self._to_remove: list[tuple[str, Callable[[], Awaitable[object]]]] = []
        self._plain: discord.Message | None = None
        self._hook: discord.Webhook | None = None
        self._in_thread: dict[str, Any] = {"thread": place} if isinstance(place, discord.Thread) else {}
        # It has been seen that the server's two-factor rule, if it has one, does not stop the bot.
        self._may_moderate = parent.guild.mfa_level is discord.MFALevel.disabled

    async def run(self) -> AsyncIterator[Finding]:
        try:
            yield (first := await self._step("Message", self._ordinary, [self._sending], "WRONG"))
            if first.verdict == "ok":
                yield await self._step("Cards", self._cards, [], "WRONG")
                yield await self._step("Picture", self._picture, ["attach_files"], "WRONG")
                yield await self._step("File", self._file, ["attach_files"], "WRONG")
                yield await self._step("History", self._history, ["read_message_history"])
                yield await self._step("Reply", self._reply, ["read_message_history"])
                yield await self._step("Scene", self._scene, ["attach_files", "read_message_history"])
                yield await self._step("Pin", self._pin, ["pin_messages"])
                yield await self._step("Webhook", self._webhook, ["manage_webhooks"])
                yield await self._step("Portrait", self._portrait, ["attach_files", "manage_webhooks"])
                threads = ["create_private_threads", "send_messages_in_threads", "manage_threads"]
                yield await self._step("Private thread", self._thread, threads)
        finally:
            # Also after Ctrl-C.
            left = await asyncio.shield(self._tidy())
        for what, error in left:
            yield Finding("WRONG", f"Tidying: please remove the test's {what} yourself. {remedies.explain(error)}")
        if first.verdict == "ok" and not left:
            yield Finding("ok", "Tidying: everything that was posted has been deleted.")

    async def _step(
        self,
        name: str,
        step: Callable[[], Awaitable[str]],
        needs: Sequence[str],
        verdict: Literal["note", "WRONG"] = "note",
    ) -> Finding:
        try:
            async with asyncio.timeout(TIMEOUT):
                return Finding("ok", f"{name}: {await step()}.")
        except Failed as failure:
            return Finding(verdict, f"{name}: {failure}")
        except DISCORD_TROUBLE as error:
            return Finding(verdict, f"{name}: {remedies.explain(error, self._lacking(needs) or needs)}")

    def _lacking(self, needs: Sequence[str]) -> list[str]:
        return [name for name in needs if not getattr(self._granted, name)]

    async def _send(self, outgoing: OutgoingMessage, **more: Any) -> discord.Message:
        message = await self._place.send(**await outgoing.to_send(), silent=True, **more)
        self._to_remove.append(("message", message.delete))
        return message

    async def _ordinary(self) -> str:
        outgoing, nonce = _message(Post(WORDS, buttons=BUTTONS)), token_hex(12)
        self._plain = await self._send(outgoing, nonce=nonce)
        if (await self._send(outgoing, nonce=nonce)).id != self._plain.id:
            raise Failed("Discord did not drop a repeat, so a post could show twice. Please report this.")
        self._to_remove.pop()
        await self._plain.edit(**await replace(outgoing, content=f"{WORDS} Edited.").to_edit())
        return "sent once although tried twice, and edited"

    async def _cards(self) -> str:
        menu = Menu("A menu", "cancel", [Choice("one", "One"), Choice("two", "Two")])
        first, second = Post(f"### {NAME}\n\n{WORDS}", NIGHT, buttons=BUTTONS), Post(WORDS, AMBER, menus=[menu])
        message = await self._send(_message(first, second))
        await message.edit(**await _message(Post("雨" * (MOST_BYTES // 3), NIGHT, buttons=BUTTONS)).to_edit())
        # As when a post is taken back.
        await (await self._send(_message(Post(WORDS)))).edit(**await _message(Post(WORDS, NIGHT)).to_edit())
        return "sent two in one message, edited it to the longest, and turned an ordinary message into one"

    async def _picture(self) -> str:
        outgoing = _message(Post(WORDS, NIGHT, picture=Gradient()))
        message = await self._send(outgoing)
        try:
            await message.edit(**await replace(outgoing, card="Edited.").to_edit(keep_picture=True))
            kept = "kept through an edit"
        except discord.HTTPException:
            kept = "uploaded again for an edit"
        await message.edit(**await outgoing.to_edit())
        return f"sent, {kept}, and replaced"

    async def _file(self) -> str:
        await self._send(_message(Post(WORDS, NIGHT, uploads=[Upload("check.txt", WORDS.encode())])))
        return "sent"

    async def _link(self) -> str:
        """Uploads a picture, and gives its address as the bot stores one: without the signature, which expires."""
        message = await self._send(_message(Post(WORDS, uploads=[Upload("check.png", Gradient().png())])))
        return message.attachments[0].url.partition("?")[0]

    async def _scene(self) -> str:
        message = await self._send(_message(Post(WORDS, NIGHT, image=await self._link())))
        await _until_loaded(message.fetch, _shows_picture)
        return "its picture shown from a link to an upload"

    async def _history(self) -> str:
        assert self._plain
        recent = self._place.history(after=discord.Object(self._plain.id - 1), limit=5)
        if self._plain.id not in [message.id async for message in recent]:
            # Discord answers with an empty list, and no error.
            raise Failed(f"the bot cannot read it. {remedies.allow(['read_message_history'])}")
        return "read"

    async def _reply(self) -> str:
        await self._send(_message(Post(WORDS, NIGHT)), reference=self._plain, mention_author=False)
        return "sent"

    async def _pin(self) -> str:
        assert self._plain
        if lacking := self._lacking(["read_message_history"]):
            needs = [*self._lacking(["pin_messages"]), *lacking]
            raise Failed(f"not tried, since Discord's notice of it could not be removed. {remedies.allow(needs)}")
        await self._plain.pin()
        self._to_remove.append(("notice of a pin", partial(self._remove_notice, self._plain.id)))
        await self._plain.unpin()
        return "pinned and unpinned"

    async def _remove_notice(self, pinned: int) -> None:
        async for message in self._place.history(after=discord.Object(pinned)):
            about = message.reference and message.reference.message_id
            if message.type is discord.MessageType.pins_add and about == pinned:
                await message.delete()

    async def _webhook(self) -> str:
        message = await self._speak(hook := await self._own_webhook())
        await hook.edit_message(message.id, content=f"{WORDS} Edited.", **self._in_thread)
        return "made, posted through under another name, and edited"

    async def _portrait(self) -> str:
        # Each look is a new post, in case Discord gives a late portrait only to later ones.
        speak = partial(self._speak, await self._own_webhook(), avatar_url=await self._link())
        await _until_loaded(speak, lambda message: message.author.avatar is not None)
        return "shown from a link to an upload"

    async def _own_webhook(self) -> discord.Webhook:
        if self._hook is None:
            hook: discord.Webhook = await self._parent.create_webhook(name=NAME)
            self._to_remove.append(("webhook", hook.delete))
            self._hook, self._may_moderate = hook, True
        return self._hook

    async def _speak(self, hook: discord.Webhook, **more: Any) -> discord.Message:
        message = await hook.send(WORDS, username="A character", wait=True, silent=True, **self._in_thread, **more)
        self._to_remove.append(("webhook post", partial(hook.delete_message, message.id, **self._in_thread)))
        return message

    async def _thread(self) -> str:
        assert self._client.user
        if self._parent.type is not discord.ChannelType.text:
            raise Failed("only a text channel can have one. Here, give each team a channel of its own.")
        not_tried = "not tried, since it could not be deleted afterwards."
        if "manage_threads" in (lacking := self._lacking(["create_private_threads", "manage_threads"])):
            raise Failed(f"{not_tried} {remedies.allow(lacking)}")
        if not self._may_moderate:
            raise Failed(f"{not_tried} {remedies.BY_CODE[remedies.TWO_FACTOR]}")
        thread = await self._parent.create_thread(name=NAME, type=discord.ChannelType.private_thread, invitable=False)
        self._to_remove.append(("thread", thread.delete))
        await thread.send(**await _message(Post(WORDS, NIGHT)).to_send(), silent=True)
        await thread.edit(archived=True)
        await thread.edit(archived=False)
        await thread.add_user(self._client.user)
        return "made, posted in, archived and reopened"

    async def _tidy(self) -> list[tuple[str, Exception]]:
        left: list[tuple[str, Exception]] = []
        for what, remove in reversed(self._to_remove):
            try:
                with suppress(discord.NotFound):
                    await remove()
            except DISCORD_TROUBLE as error:
                left.append((what, error))
        # Posting has reopened it.
        if isinstance(self._place, discord.Thread) and self._place.archived:
            with suppress(*DISCORD_TROUBLE):
                await self._place.edit(archived=True)
        return left


async def _until_loaded(
    look: Callable[[], Awaitable[discord.Message]], loaded: Callable[[discord.Message], bool]
) -> None:
    for _ in range(LOOKS):
        if loaded(await look()):
            return
        await asyncio.sleep(LOOK_EVERY)
    raise Failed(f"Discord had not loaded an uploaded picture from its link after {LOOKS} tries. Please report this.")


def _shows_picture(message: discord.Message) -> bool:
    """Discord fills in the size of a picture that it has fetched."""
    parts = [part for card in message.components if isinstance(card, discord.Container) for part in card.children]
    return any(part.items[0].media.width for part in parts if isinstance(part, discord.MediaGalleryComponent))


def _message(*posts: Post) -> OutgoingMessage:
    return packed(message for post in posts for message in to_messages(post, None))[0]
