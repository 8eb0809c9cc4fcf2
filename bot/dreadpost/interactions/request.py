"""One interaction with one game, and what a handler may answer it with."""

import re
from collections.abc import Awaitable, Callable, Container
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from inspect import isawaitable
from typing import Any, NamedTuple, TypeVar, cast

import discord

from dreadpost import access
from dreadpost.access import Access
from dreadpost.client import Bot, Interaction
from dreadpost.engine.moves import MUTED, NO_GAME, Opening
from dreadpost.messages import forms, outgoing
from dreadpost.messages.post import Address, Form, Post
from dreadpost.store import journal
from dreadpost.store.games import Record
from dreadpost.wallclock import now
from dreadpost_rules.audience import Viewer
from dreadpost_rules.decide import decide, require_game
from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.game import Command, Context, Event, Rules, V, View
from dreadpost_rules.model import MAIN_ROOM, Forbidden, NotFound, Room, Seat, Stale
from dreadpost_rules.names import pick
from dreadpost_rules.table import attendance, lobby, motions, pauses, seats
from dreadpost_rules.table.view import TableView


class Submit(NamedTuple):
    """A command, with how to answer it. A bare command is answered by its public post, if it has one here."""

    command: Command
    # Its options, or its very use, are secret: the reply is what it tells the caller alone.
    private: bool = False
    # A private page to show afterwards, in place of any other reply.
    then: "Callable[[Request], Post | Awaitable[Post]] | None" = None
    # A user whose seat goes in the command's `guest` field.
    guest: int | None = None
    # The draft that this confirms.
    confirms: int | None = None
    opens: Opening | None = None
    # Markdown for the caller alone, after the reply.
    aside: str = ""


class PublicReply(NamedTuple):
    """A public reply that is no move of any game."""

    messages: list[outgoing.OutgoingMessage]


# A Post is a private page, and a list of them is several messages.
Answer = Submit | Command | Post | Form | PublicReply | list[Post]
Handler = Callable[["Request"], Answer | Awaitable[Answer]]
T = TypeVar("T")

OUT_OF_DATE = "That button is out of date. /board has fresh ones."
# A muted member can still guard their seat and their safety, and take a game out of a locked thread.
WHILE_MUTED = (pauses.XCard, pauses.CutScene, motions.Vote, lobby.Leave, attendance.GoAway, seats.Relocate)


@dataclass
class Request:
    interaction: Interaction
    # None where there is no game.
    found: Record | None
    prompt: str = ""
    arg: str = ""
    answers: dict[str, list[str]] = field(default_factory=dict)
    _: KW_ONLY
    # The id of the button, menu or form. None for a command.
    address: Address | None = None
    # What the user may do in the game's main channel, once `enter` has asked.
    access: Access | None = None

    async def enter(self, record: Record) -> None:
        """Makes this a request of that game, if Discord lets the user see its main channel."""
        if self.interaction.guild_id is None and record.loads and not record.takes_part(self.interaction.user.id):
            raise Forbidden("Only this game's GM and players can use its buttons in a DM, and you are no longer one.")
        granted = await access.to_game(self.interaction, record)
        if not granted.view:
            raise Forbidden("You cannot see that game's channel. Ask a moderator of its server.")
        self.found, self.access = record, granted

    @property
    def bot(self) -> Bot:
        return self.interaction.client

    @property
    def record(self) -> Record:
        if self.found is None:
            raise NotFound(NO_GAME)
        return self.found

    @property
    def seat(self) -> Seat | None:
        return self.record.seat_of(self.interaction.user.id)

    @cached_property
    def view(self) -> View:
        """The game as this user may see it."""
        return self.record.view(self.seat)

    @property
    def table(self) -> TableView:
        return self.view.table

    @property
    def moderator(self) -> bool:
        """Whether the user may manage the game's main channel."""
        if self.access:
            return self.access.moderate
        in_main = self.found is None or self.found.room_at(self.interaction.channel_id) == MAIN_ROOM
        return in_main and access.here(self.interaction).moderate

    @property
    def may_write(self) -> bool:
        """Whether the user may write here, if this is one of the game's rooms, and else in its main one."""
        if self.access and self.record.room_at(self.interaction.channel_id) is None:
            return self.access.write
        return access.here(self.interaction).write

    def require_write_access(self, command: Command | None = None) -> None:
        if not (self.may_write or isinstance(command, WHILE_MUTED)):
            raise Forbidden(
                MUTED if self.found else "You cannot send messages here just now, so I cannot post for you."
            )

    async def reader(self, among: Container[Room] | None = None) -> Viewer:
        """Whom to retell the story for. Nobody gets anything from a channel that they cannot see."""
        return await access.reader(self.interaction, self.record, among)

    @property
    def typed(self) -> dict[str, str]:
        """All the text that the user typed, by option or field."""
        if call := self.interaction.extras.get("call"):
            # This button stands for an earlier command or form.
            texts = {name: ", ".join(one) if isinstance(one, list) else one for name, one in call.values.items()}
            return {name: text for name, text in texts.items() if text and isinstance(text, str)}
        options = getattr(self.interaction.command, "parameters", ())
        picked = {option.display_name for option in options if option.choices}
        return {name: text for name, text in forms.typed(self.interaction.data).items() if name not in picked}

    @property
    def submitted(self) -> bool:
        """Whether this is a form that has been filled in."""
        return self.interaction.type is discord.InteractionType.modal_submit

    def text(self, name: str = "values") -> str:
        """What was typed or picked in this field of a form, or in a lone menu."""
        return next(iter(self.picks(name)), "")

    def picks(self, name: str = "values") -> list[str]:
        return self.answers.get(name, [])

    def numbers(self, count: int = 1) -> list[int]:
        """The whole numbers, with spaces between, that end this button's or form's `arg`, after any slash."""
        parts = self.arg.rpartition("/")[2].split()
        if len(parts) != count or not all(part.removeprefix("-").isdecimal() for part in parts):
            raise Stale(OUT_OF_DATE)
        return list(map(int, parts))

    def seat_of(self, user_id: int) -> Seat:
        """The seat of another user, who must be playing."""
        seat = self.record.seat_of(user_id)
        if seat is None or seat not in self.table.players:
            raise NotFound("That member is not playing in this game. /board shows who is.")
        return seat

    def seat_named(self, typed: str) -> Seat:
        return pick(typed, ((name, seat) for seat, name in self.table.players.items()), "character")

    def character(self, typed: str) -> str:
        """Characters' names as typed, or those of the characters whose players are mentioned."""
        return self.record.with_names(re.sub(r"> *<@", ">, <@", typed)).strip() if "<@" in typed else typed

    def view_of(self, rules: Rules[Any, V]) -> V:
        """`view`, for code that belongs to one game. It refuses in any other."""
        self.require(rules)
        return cast(V, self.view)

    async def filed(self) -> list[Event]:
        """The events marked `filed` that this user may see, and that have not been undone."""
        entries, viewer = await self.bot.database.read(journal.filed, self.record.id), self.table.viewer
        return [event for entry in entries if not entry.undone for event in entry.events if viewer.sees(event.to)]

    def require(self, rules: Rules[Any]) -> None:
        """Refuses in any other game, for a command that reads the view before it makes a move."""
        require_game(self.record.rules, rules.name)

    def check(self, command: Command) -> None:
        """Raises the refusal that this command would get, and changes nothing. For use before opening a form."""
        self.require_write_access(command)
        record, seat = self.record, self.seat or max(self.record.seats) + 1
        room = record.room_at(self.interaction.channel_id)
        # Blank dice, since a rehearsal must learn nothing of the real ones.
        ctx = Context(
            rules=record.rules,
            actor=seat,
            now=now(),
            dice=Dice(b"", 0),
            room=room,
            prompt=self.prompt,
            confirmed=True,
            moderator=self.moderator,
        )
        decide(record.fresh_state(), command, ctx)


async def awaited(value: T | Awaitable[T]) -> T:
    return await value if isawaitable(value) else value
