"""One game on a simulated server, with a visitor in some seats and companions in the rest."""

import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import simcord

from dreadpost.app import Dreadpost
from dreadpost.demo import simulator
from dreadpost.interactions.request import Request
from dreadpost.messages.calls import BOARD
from dreadpost.messages.outgoing import to_messages
from dreadpost.messages.post import ICE, Button, Post
from dreadpost.messages.text import lines, small
from dreadpost.pages.advice import DO_IT
from dreadpost.plugin.cog import Cog, verb
from dreadpost.plugin.companions import PLAY_ON, Chat, Companions, Cue, Cues, Follow, Seating
from dreadpost.store import journal, schema
from dreadpost.store.games import Record
from dreadpost.store.urls import url_of
from dreadpost_rules.model import Seat

TOPIC = "Write a post, or type / for commands"
OPEN = "open channel"
LESSON = "Play by writing a post below."
# The simulated clock stands still, and a game in which all happens at once would look odd.
BETWEEN_POSTS = 40


class Guide(NamedTuple):
    """The demo's own card."""

    channel_id: int
    message_id: int
    post: Post


class Session(Cog):
    seating: Seating

    def __init__(self, env: simcord.Env, bot: Dreadpost, game: str, companions: Companions) -> None:
        super().__init__(bot)
        self.env, self._bot, self._game, self._companions = env, bot, game, companions
        guild = env.create_guild("Dreadpost demo")
        self.channel = guild.create_text_channel(game, topic=TOPIC)
        self.members = {seat: guild.add_member(env.create_user(name)) for seat, name in enumerate(companions.people, 1)}
        # The channel that the visitor has open, which may be a team's.
        self.showing = self.channel
        self._guide: Guide | None = None
        # The newest message that has been on show in each channel.
        self._read: dict[int, int] = {}
        self._handed_back = self._has_posted = self._undone = False

    @property
    def viewers(self) -> list[simcord.MemberActor]:
        """The members whom the visitor can play as. The browser opens on the first."""
        return [
            self.members[seat] for seat in sorted(self.members, key=lambda seat: seat != self._companions.first_seat)
        ]

    async def open(self) -> None:
        await self._act(Cue(1, "game new", {"game": self._game, **self._companions.setup}))
        self.seating = Seating(await self._record())
        await self._perform(self._companions.opening(self.seating))
        self.seating.visitor = self._companions.first_seat
        await self._advise()

    async def react(self, user_id: int, opens: int = 0) -> bool:
        """Lets the companions answer the visitor's move. Looking round changes nothing."""
        seating, before = self.seating, self.seating.record
        seating.visitor = seat = next(seat for seat, member in self.members.items() if member.id == user_id)
        self._show(opens or self.showing.id)
        newest, seating.record = self._newest(), await self._record()
        # The scripts are for the demo's own game, and the visitor may have deleted it or opened another.
        if seating.record.id != before.id or seating.record is before:
            seating.record = before
            return self._dismiss_guide()
        # After mere talk, or dice picked up to see the odds, the companions leave the visitor time to go on.
        since = schema.journal.c.move > before.moves
        made = await self._bot.database.read(journal.entries, before.id, since)
        talk = made and all(map(_is_talk, made)) and _awaited(seating.record) == _awaited(before)
        moved = seating.record.moves != before.moves and not talk
        self._has_posted |= any(entry.message for entry in made) and not talk
        if moved and not self._handed_back:
            seating.kept.add(seat)
        await self._perform(self._votes())
        # What has just been taken back stays so, until the visitor moves again or hands back to the companions.
        self._undone = _last_step(seating.record) < _last_step(before) if moved else self._undone
        if (moved and not self._undone) or self._handed_back:
            self._handed_back = self._undone = False
            await self._perform(self._companions.answer(seating))
        await self._advise()
        return self._newest() != newest

    def _votes(self) -> Cues:
        """The companions agree to whatever the visitor proposes."""
        for seat in self.seating.record.view(None).table.players:
            motions = self.seating.record.state.table.motions
            if not self.seating.taken(seat) and any(seat not in motion.votes for motion in motions):
                yield Cue(seat, "vote", {"answer": "agree"})

    @verb(PLAY_ON.verb)
    def _hand_back(self, _request: Request) -> Post:
        self.seating.kept.clear()
        self._handed_back = True
        return Post(small("The companions have every seat but this one."))

    @verb(OPEN)
    def _open(self, request: Request) -> Post:
        self._show(int(request.arg))
        return Post(small(f"You opened {self._name_of(self.showing)}."))

    def channel_names(self) -> dict[int, str]:
        return {each.id: each.name or "" for each in self._channels()}

    def _channels(self) -> list[simcord.ChannelHandle]:
        """Those that the visitor's seat can read."""
        places = (self.channel, *self.channel.threads, *[self._dms] * bool(simulator.newest(self.env, self._dms.id)))
        return [each for each in places if simulator.can_read(self.env, each, self._visitor)]

    @property
    def _visitor(self) -> simcord.MemberActor:
        return self.members[self.seating.visitor or self._companions.first_seat]

    @property
    def _dms(self) -> simcord.ChannelHandle:
        return self._visitor.user.dm_channel

    def _name_of(self, channel: simcord.ChannelHandle) -> str:
        return "your DMs" if channel.id == self._dms.id else f"#{channel.name}"

    def _show(self, channel_id: int) -> None:
        self.showing = next((each for each in self._channels() if each.id == channel_id), self.channel)

    async def _record(self) -> Record:
        return await self._bot.loader.game_in(self.channel.id) or self.seating.record

    def _newest(self) -> int:
        return simulator.newest(self.env, self.showing.id)

    async def _perform(self, cues: Cues) -> None:
        for cue in cues:
            newest = self._newest()
            await self._act(cue)
            if self._newest() != newest:
                await self.env.advance_time(BETWEEN_POSTS)
            self.seating.record = await self._record()

    async def _act(self, cue: Cue | Chat | Follow) -> None:
        member = self.members[cue.seat]
        if isinstance(cue, Chat):
            post = await member.send(self.channel, cue.text)
            reply = simulator.reply_to(self.env, self.channel, post.id)
            if reply and _offers([part.to_dict() for part in reply.components], "Confirm"):
                self._dismiss([await member.click(reply, label="Confirm")])
            return
        if isinstance(cue, Cue):
            results = [await member.slash(self.channel, cue.command, **cue.options)]
        else:
            results = await self._follow(cue)
        if (asked := results[-1].response) and _offers(asked.components, "Confirm"):
            results.append(await member.click(asked, label="Confirm"))
        self._dismiss(results)

    def _dismiss(self, results: list[simcord.InteractionResult]) -> None:
        """A visitor who takes this seat later should not find it littered."""
        shown = (message for result in results for message in (result.response, *result.followups))
        for message_id in {message.id for message in shown if message and message.ephemeral}:
            simulator.erase(self.env, self.channel.id, message_id)

    async def _follow(self, cue: Follow) -> list[simcord.InteractionResult]:
        member, record = self.members[cue.seat], self.seating.record
        advice, results = record.rules.advise(record.view(cue.seat)), [await member.slash(self.channel, "next")]
        if advice and (page := results[0].response) and _offers(page.components, DO_IT):
            results.append(pressed := await member.click(page, label=DO_IT))
            if pressed.modal:
                written = advice.answers(Random(record.moves).randrange)
                results.append(await member.submit_modal(pressed, {k: v for k, v in written.items() if v}))
        return results

    async def _advise(self) -> None:
        """Keeps one card at the foot of the open channel."""
        self._show(self.showing.id)
        post = self._card(self.seating.visitor or self._companions.first_seat)
        if self._guide == (self.showing.id, self._newest(), post):
            return
        self._dismiss_guide()
        (outgoing,) = to_messages(post, self.seating.record)
        channel = self._bot.get_partial_messageable(self.showing.id)

        async def send() -> int:
            return (await channel.send(**await outgoing.to_send())).id

        self._guide = Guide(channel.id, await simulator.as_the_bot(self.env, send), post)
        self._read[channel.id] = self._guide.message_id

    def _card(self, seat: Seat) -> Post:
        # The page has neither a list of channels nor one of pins.
        elsewhere = (each for each in self._channels() if each.id != self.showing.id)
        ways = [Button(f"Open {self._name_of(each)}", OPEN, arg=str(each.id)) for each in elsewhere]
        you = f"**Demo: you are {self._companions.people[seat - 1]}.**"
        if self.showing.id == self._dms.id:
            return Post(f"{you} These are your DMs, which no other seat can read.", ICE, buttons=ways)
        unread = simulator.newest(self.env, self._dms.id) > self._read.get(self._dms.id, 0)
        advice, over = self._companions.advice(self.seating), self.seating.record.state.table.phase != "playing"
        lesson = "" if self._has_posted or over or advice is None else f" {LESSON}"
        if over:
            advice = Post(
                "That is the end. `/game export` makes a book of it, and `dreadpost` takes the bot to Discord."
            )
        elif advice is None:
            advice = Post("The game is waiting for the other seats.", buttons=[PLAY_ON])
        others = [self._companions.people[other - 1] for other in sorted(self.seating.kept - {seat})]
        footer = (
            f"You also play {' and '.join(others)}: switch with **Viewing as**, at the top."
            if others
            else "Companions play the rest. Switch seats with **Viewing as**, at the top."
        )
        text = lines(f"{you}{lesson}", advice.text, "**You have a new DM.**" * unread, small(footer))
        buttons = dict.fromkeys(
            [*advice.buttons, *([PLAY_ON] if (others or self._undone) and not over else []), BOARD, *ways]
        )
        return replace(advice, text=text, colour=ICE, buttons=list(buttons))

    def _dismiss_guide(self) -> bool:
        guide, self._guide = self._guide, None
        if guide:
            simulator.erase(self.env, guide.channel_id, guide.message_id)
        return guide is not None


def _awaited(record: Record) -> list[tuple[Seat, ...]]:
    return [wait.seats for wait in record.view(None).table.waits]


def _last_step(record: Record) -> int:
    return max((move for move, _, _ in record.state.table.steps), default=0)


def _is_talk(entry: journal.JournalEntry) -> bool:
    return not entry.events or (bool(entry.message) and all(event.family == "table" for event in entry.events))


def _offers(components: Any, label: str) -> bool:
    return any(part.get("label") == label or _offers(part.get("components", ()), label) for part in components)


@asynccontextmanager
async def opened(game: str, companions: Companions, folder: Path) -> AsyncIterator[Session]:
    bot = Dreadpost(str(url_of(folder / "demo.db")), requests_a_second=math.inf, message_content=True)
    env = simcord.Env(bot)
    simulator.set_name_and_date(env, "Dreadpost", datetime.now(UTC))
    try:
        await env.start()
        simulator.shorten_polling(env)
        session = Session(env, bot, game, companions)
        await bot.add_cog(session)
        await session.open()
        yield session
    finally:
        await env.shutdown()
        await bot.close()
