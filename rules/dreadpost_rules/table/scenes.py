"""Keeps the words and dice of a move in the added channel where it was made, whatever the game.

A game's rules never see such a channel. To them the move is made in the main room, or in a team's.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pydantic_core import to_jsonable_python

from dreadpost_rules.audience import ALL_ROOMS, EVERYONE, OUTSIDER, Audience, in_room
from dreadpost_rules.dice.ledger import ShowsDice
from dreadpost_rules.game import Command, Context, Event, Events, State, Writing
from dreadpost_rules.model import MAIN_ROOM, Model, Room, Unconfirmed
from dreadpost_rules.personal import Mark, prose_in, texts
from dreadpost_rules.table.asides import FreeRolled, KeepPost, Posted
from dreadpost_rules.table.attendance import make_move
from dreadpost_rules.table.channels import ThreadAsked
from dreadpost_rules.table.desk import ActFor
from dreadpost_rules.table.events import Said
from dreadpost_rules.table.rolling import RollResult, ThrowTagged
from dreadpost_rules.table.state import Channel, Table
from dreadpost_rules.table.statuses import SetStatus, StatusSet
from dreadpost_rules.table.steps import StoppedShort
from dreadpost_rules.table.talk import HearPost, Say

# The table's commands that are part of the story. The rest concern everyone, wherever they are given.
_IN_CHARACTER = (HearPost, Say, KeepPost, ActFor, ThrowTagged, SetStatus)


class MadeHere(Event, kind="table.MadeHere"):
    """Ends the events of a move's own command. Its room is shown the public ones too."""


class DiceDiverted(Event, kind="table.DiceDiverted"):
    """The dice channel takes this move's dice, calls and reminders for these rooms."""

    rooms: list[Room]


def is_dice(event: Event) -> bool:
    return isinstance(event, RollResult | FreeRolled | StoppedShort | ShowsDice)


def enter(table: Table, ctx: Context) -> None:
    """Puts the game's own room in the place of an added one."""
    if ctx.room in table.channels:
        ctx.channel, ctx.room = ctx.room, table.channels[ctx.room].home


def make_move_in_channel(command: Command, state: State, ctx: Context) -> Events:
    """Makes a move, and readdresses its words and dice to the channel in which it was given."""
    assert ctx.channel
    channel, here = state.table.channels[ctx.channel], in_room(ctx.channel)
    in_character = command.family != "table" or isinstance(command, _IN_CHARACTER)
    asks = channel.private and not (channel.revealed or ctx.confirmed)
    # Table talk is where a table keeps its sheets, so only a scene's new names and entries are asked about.
    in_scene = in_character and channel.use in ("story", "undecided") and state.table.phase == "playing"
    known = _public_texts(state, ctx) if asks and in_scene and getattr(command, "moves", True) else None
    made = make_move(command, state, ctx)
    for event in made if in_character else ():
        if _stays(event, channel, ctx):
            event.to = here
    # What these change is on the board or a sheet, even if they are told only here.
    for_all = [event for event in made if event.to.public]
    if in_character:
        made = list(kept_private(made, state, ctx, ctx.channel))
    if asks:
        _confirm_public_words(made, command, state)
    if known is not None:
        _confirm_new_names(for_all, command, known)
    if ctx.seat not in channel.writers and any(event.to == here for event in made):
        channel.writers.append(ctx.seat)
    yield from made
    yield from _closing(made, command, channel, here, in_character=in_character)


def _closing(made: list[Event], command: Command, channel: Channel, here: Audience, *, in_character: bool) -> Events:
    """Marks where the move was made, and asks once what an undecided thread is for."""
    shown = [event for event in made if not event.to.secret]
    # The X-card must show where it was played.
    if made and (in_character or made[0].to == ALL_ROOMS):
        yield MadeHere(to=here)
    if channel.use == "undecided" and not channel.asked and in_character and (shown or isinstance(command, HearPost)):
        channel.asked = True
        yield ThreadAsked(to=here)


def kept_private(events: Iterable[Event], state: State, ctx: Context, made_in: Room = MAIN_ROOM) -> Events:
    """Readdresses each public event that belongs to a private scene."""
    for event in events:
        if event.to == EVERYONE:
            room = made_in if isinstance(event, StatusSet) else ctx.rules.belongs_in(state, event, made_in)
            event.to = state.table.audience_of(room)
        yield event


def _stays(event: Event, channel: Channel, ctx: Context) -> bool:
    worded = isinstance(event, Writing) and bool(event.text)
    # A roll that a team's rules show to everyone is shown so from its threads too.
    if event.to != in_room(channel.home) and not (worded and event.to == EVERYONE):
        return False
    if type(event) is Said and channel.use in ("talk", "dice") and not channel.private:
        return False
    if isinstance(event, Writing):
        return event.author == ctx.actor or isinstance(event, Said)
    return is_dice(event)


def _confirm_public_words(made: Sequence[Event], command: Command, state: State) -> None:
    """Asks before words from a private channel go where all can read them, as stakes on the board do."""
    typed = [*getattr(command, "given", prose_in(command)), getattr(command, "text", "")]
    given = {words.strip() for words in typed} - {""}
    if not given or (isinstance(command, HearPost) and not command.moves):
        return
    for kept in (*(event for event in made if event.to.public), state):
        if told := given.intersection(_prose(kept)):
            raise _would_show(min(told))


def _confirm_new_names(made: Sequence[Event], command: Command, known: set[str]) -> None:
    """Asks before the table is told of an NPC, an entry or a clock that was first named in a private scene."""
    given = command.moves if isinstance(command, HearPost) else command.model_dump(mode="json", exclude={"kind"})
    typed = "\n".join(text for text, *_ in texts(given, Any)).casefold()
    for text in (text for event in made for text in _names(event)):
        if text not in known and re.search(r"[^\W\d]{2}", text) and text.casefold() in typed:
            raise _would_show(text)


def _would_show(words: str) -> Unconfirmed:
    return Unconfirmed(f"This channel is private, and the whole table would read “{words[:100]}”. Go on?")


def _public_texts(state: State, ctx: Context) -> set[str]:
    """From an outsider's view, or whether the bot asks would tell what is hidden."""
    view = to_jsonable_python(ctx.rules.view(state, OUTSIDER), fallback=str)
    return {text for text, *_ in texts(view, Any)}


def _names(kept: Model) -> Iterator[str]:
    found = texts(kept.model_dump(mode="json"), type(kept))
    return (text for text, mark, _ in found if mark and (mark.kind != "prose" or isinstance(kept, StatusSet)))


def _prose(kept: Model) -> Iterator[str]:
    return (text for text, mark, _ in texts(kept.model_dump(mode="json"), type(kept)) if mark == Mark("prose"))


def diverted(events: Sequence[Event], table: Table) -> Events:
    """Nothing is diverted from a private channel or a team's, or of a move that was made in one."""
    dice = table.dice_room
    if dice is None or any(isinstance(e, MadeHere) and table.channels[e.to.number].private for e in events):
        return
    spoken = {e.to.number for e in events if not (e.to.secret or isinstance(e, Posted | MadeHere))}
    if rooms := sorted(room for room in spoken if room == MAIN_ROOM or _is_open_story(table.channels.get(room))):
        yield DiceDiverted(to=in_room(dice), rooms=rooms)


def _is_open_story(channel: Channel | None) -> bool:
    return bool(channel and channel.use == "story" and not channel.private)


def room_made_in(events: Sequence[Event]) -> Room | None:
    """The added room in which a move was made."""
    return next((event.to.number for event in events if isinstance(event, MadeHere)), None)


def echoed(events: Sequence[Event], room: Room, *, what_follows: bool = True) -> list[Event]:
    """A move's public events that are shown in this added room too, because the move was openly made there.

    `what_follows` takes in those that it set off, such as the dice that fall once everyone has committed theirs.
    """
    end = next((at for at, e in enumerate(events) if isinstance(e, MadeHere) and e.to == in_room(room)), 0)
    if all(event.to.secret for event in events[:end]):
        return []
    return [event for event in (events if what_follows else events[:end]) if event.to.public]
