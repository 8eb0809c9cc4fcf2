"""Shares a move's messages out between its story channels and the dice channel."""

from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import Connection

from dreadpost.engine.moves import contents
from dreadpost.messages.channel_words import shown_in
from dreadpost.messages.outgoing import CARD_LIMIT, CONTENT_LIMIT, OutgoingMessage
from dreadpost.messages.post import Post
from dreadpost.messages.recap_story import message_link
from dreadpost.messages.telling import tell
from dreadpost.messages.text import length, lines, small
from dreadpost.store import outbox, schema
from dreadpost.store.games import Record
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.audience import in_room
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.model import MAIN_ROOM, Room
from dreadpost_rules.table.asides import Posted
from dreadpost_rules.table.events import Reminded
from dreadpost_rules.table.scenes import DiceDiverted, is_dice
from dreadpost_rules.table.undo import words_left

Worded = Callable[[list[Event]], list[OutgoingMessage]]


def share(
    events: list[Event], item: OutboxItem, record: Record, worded: Worded, is_private: Callable[[Room], bool]
) -> list[OutgoingMessage]:
    """The messages for an item, of whose room these are the events."""
    if item.to.added:
        # A call that is for the whole table would be answered where the table cannot read.
        private = is_private(item.to.number)
        public = {id(event) for event in shown_in(item.events, item.to.number) if not (private and _calls_on(event))}
        events = [event for event in events if event.to == item.to or id(event) in public]
    diversion = _diversion(item)
    rooms = [room for room in diversion.rooms if not is_private(room)] if diversion else []
    if item.to.scope == "room" and item.to.number in rooms:
        return [outgoing for outgoing in worded(_split(events, record)[0]) if not _is_call(outgoing)]
    if not item.to.added:
        return worded(events)
    taken = [each for room in rooms for each in _taken_from(room, item, record, worded)] if is_for_it(item) else []
    if _is_lost(item, record):
        return taken
    own = [event for event in events if event.to == item.to]
    if taken:
        return worded(own) + taken
    # What the main channel shows too calls nobody a second time.
    called = {user for outgoing in worded(own) for user in outgoing.pings}
    return [replace(each, pings=[user for user in each.pings if user in called]) for each in worded(events)]


def is_for_it(item: OutboxItem) -> bool:
    diversion = _diversion(item)
    return bool(diversion and diversion.to == item.to)


def destination(item: OutboxItem, record: Record) -> Room:
    """The room in which an item is posted. One for a seat is a call, so it goes with the dice unless a team plays."""
    if item.to.secret:
        return record.rules.plays_in(record.state, item.to.number) or record.state.table.dice_room or MAIN_ROOM
    return MAIN_ROOM if _is_lost(item, record) else item.to.number


def sources(connection: Connection, item: OutboxItem, record: Record) -> dict[Room, int]:
    """The message in each room that the dice channel links to: this move's, or for a reminder that of its wait's."""
    row, diversion, found = schema.outbox.c, _diversion(item), {}
    due = [event.due for event in item.events if isinstance(event, Reminded)]
    move = next((each.move for each in record.state.table.deadlines.values() if each.due in due), item.move)
    for room in diversion.rooms if diversion else ():
        for told in outbox.latest(connection, item.game_id, row.move == move, row.scope == "room", row.number == room):
            if source := _post_in(room, told) or next((message for _, message in told.messages), None):
                found[room] = source
    return found


def _post_in(room: Room, item: OutboxItem) -> int | None:
    return next((e.message for e in item.events if isinstance(e, Posted) and e.to == in_room(room)), None)


def _diversion(item: OutboxItem) -> DiceDiverted | None:
    return next((event for event in reversed(item.events) if isinstance(event, DiceDiverted)), None)


def _is_lost(item: OutboxItem, record: Record) -> bool:
    """Whether it waited for a dice channel that the game no longer has."""
    return is_for_it(item) and not item.messages and record.state.table.dice_room != item.to.number


def _is_call(outgoing: OutgoingMessage) -> bool:
    return outgoing.is_call or bool(outgoing.pings)


def _split(events: list[Event], record: Record) -> tuple[list[Event], list[Event]]:
    """The story, and the dice with the lines that follow them. A roll's narration is story."""
    story, dice = list[Event](), list[Event]()
    last = story
    for event in events:
        if is_dice(event) or isinstance(event, Reminded):
            last = dice
            if isinstance(event, Writing) and event.text:
                story += words_left([event], record.rules.players(record.state))
                event = event.model_copy(update={"text": ""})
        elif isinstance(event, Writing) or (isinstance(told := tell(event), Post) and not _goes_on(told)):
            last = story
        last.append(event)
    return story, dice


def _calls_on(event: Event) -> bool:
    return isinstance(told := tell(event), Post) and bool(told.pings) and _goes_on(told)


def _goes_on(post: Post) -> bool:
    return post.follows and not post.chapter


def _taken_from(room: Room, item: OutboxItem, record: Record, worded: Worded) -> list[OutgoingMessage]:
    events = contents(replace(item, to=in_room(room)), record)
    story, dice = _split([event for event in events if room == MAIN_ROOM or event.to.added], record)
    taken = worded(dice) + [outgoing for outgoing in worded(story) if _is_call(outgoing)]
    if not taken or not (place := record.rooms.get(room)):
        return taken
    source = _post_in(room, item) or item.sources.get(room)
    story_link = f"[The story](https://discord.com/channels/{record.guild_id}/{place})"
    to_source = f"[The post]({message_link(record, place, source)})" if source else story_link
    # A call is a message of its own.
    for outgoing in (each for each in taken if each is taken[0] or _is_call(each)):
        link = small(f"Post in <#{place}>. {to_source}" if _is_call(outgoing) else to_source)
        if outgoing.card and length(lines(outgoing.card, link)) <= CARD_LIMIT:
            outgoing.card = lines(outgoing.card, link)
        elif length(lines(outgoing.content, link)) <= CONTENT_LIMIT:
            outgoing.content = lines(outgoing.content, link)
    return taken
