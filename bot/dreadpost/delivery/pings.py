"""Applies each user's notification preferences to their pings."""

from dreadpost.delivery.nudges import early_reminders, ping_time
from dreadpost.messages.outgoing import OutgoingMessage, to_messages
from dreadpost.messages.post import Post
from dreadpost.messages.table_words import REMINDER_BUTTONS
from dreadpost.messages.telling import story
from dreadpost.messages.text import bold, lines, mention, plain, room_link, when
from dreadpost.store.games import Record
from dreadpost.store.outbox import OutboxItem
from dreadpost_rules.model import MINUTE, Instant, Room, Seat
from dreadpost_rules.table.view import Awaited
from dreadpost_rules.table.viewing import table_view

# For this long, a post that pinged somebody is news to them even if it asks for nothing.
FRESH = 10 * MINUTE


def hold_back(told: list[OutgoingMessage], record: Record, now: Instant) -> list[Seat]:
    """Takes out the pings that are not wanted here and now, and returns the seats that are owed one another way.

    The mention stays, so a post reads the same whatever anyone has chosen.
    """
    owed: dict[Seat, None] = {}
    for outgoing in told:
        for seat in filter(None, map(record.seat_of, outgoing.pings)):
            if record.preferences_of(seat).way != "channel" or is_quiet(record, seat, now):
                outgoing.pings = [user for user in outgoing.pings if user != record.seats[seat]]
                owed[seat] = None
    return [seat for seat in owed if record.preferences_of(seat).way != "none"]


def withhold(told: list[OutgoingMessage], record: Record) -> list[Seat]:
    """Takes out every ping, and returns the seats that are owed one another way."""
    owed = dict.fromkeys(record.seat_of(user) for outgoing in told for user in outgoing.pings)
    for outgoing in told:
        outgoing.pings = ()
    return [seat for seat in owed if seat]


def is_quiet(record: Record, seat: Seat, now: Instant) -> bool:
    """Whether a message must reach them without a sound: in their quiet hours, or if they want no pings."""
    chosen = record.preferences_of(seat)
    return chosen.way == "none" or ping_time(chosen, now) > now


def awaiting(record: Record, seat: Seat) -> list[Awaited]:
    """What a game whose clock has not been stopped wants of this seat, the most urgent first."""
    table = table_view(record.rules, record.state, record.viewer(seat))
    waits = [] if table.paused_until or table.dormant else [wait for wait in table.waits if seat in wait.seats]
    return sorted(waits, key=lambda wait: (wait.due is None, wait.due))


def at_stake(wait: Awaited) -> str:
    return plain(wait.stake) + (f" Time is up {when(wait.due)}." if wait.due else "")


def nudge(item: OutboxItem, record: Record, now: Instant) -> list[OutgoingMessage]:
    """What is awaited of a seat as things stand, or nothing if the need has passed."""
    seat = item.to.number
    moved = item.to.scope == "reminder" and not any(at <= now for at in early_reminders(record, seat))
    if moved or record.preferences_of(seat).way == "none":
        return []
    game = f"{bold(record.state.table.title)} in {room_link(_called_to(item, record))}"
    if waits := awaiting(record, seat):
        text = f"{mention(seat)}, {game} is waiting for you. " + lines(*map(at_stake, waits))
    elif item.to.scope == "ping" and (news := _news(item, record, now)):
        text = f"{mention(seat)}, there is news of {game}. " + lines(*news)
    else:
        return []
    return to_messages(Post(text, pings=[seat], buttons=REMINDER_BUTTONS), record)


def _called_to(item: OutboxItem, record: Record) -> Room:
    """The added channel in which the seat was called, or else where it plays."""
    seat = item.to.number
    calls = (e.to.number for e in item.events if e.to.added and any(seat in post.pings for post in story([e])))
    return next(calls, record.rules.plays_in(record.state, seat))


def _news(item: OutboxItem, record: Record, now: Instant) -> list[str]:
    """A change of seats is final, so it is still true in the morning."""
    seat = item.to.number
    events = [event for event in item.events if record.viewer(seat).sees(event.to) and not event.to.secret]
    current = [event for event in events if event.final or now - item.at < FRESH]
    return [post.text for post in story(current) if seat in post.pings]
