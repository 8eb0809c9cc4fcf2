"""Schedules pings that are sent apart from their post: by DM, or after quiet hours.

Each is an item in the outbox, for one seat. It holds no words: it says what is awaited when it is sent.
"""

from collections.abc import Iterator
from typing import Literal

from sqlalchemy import Connection, delete

from dreadpost.store import outbox, schema
from dreadpost.store.games import Record
from dreadpost.store.outbox import OutboxItem
from dreadpost.store.preferences import Preferences
from dreadpost.store.upsert import upsert
from dreadpost_rules.audience import Audience
from dreadpost_rules.model import HOUR, Instant, Seat
from dreadpost_rules.table import clock
from dreadpost_rules.table.state import Deadline

# A ping that was put off, and a reminder that is brought forward to before somebody's quiet hours.
SCOPES: tuple[Literal["ping", "reminder"], ...] = ("ping", "reminder")
# The time that somebody needs between a reminder and the deadline, or their bedtime.
NOTICE = HOUR


def ping_time(chosen: Preferences, now: Instant) -> Instant:
    quiet = chosen.quiet_around(now)
    return quiet[1] if quiet else now


def follow(item: OutboxItem, record: Record, now: Instant) -> list[OutboxItem]:
    """What a post that has gone out leaves to be sent later. Every change of a deadline comes with a post."""
    if item.status != "sent" or item.to.scope != "room" or not (record.preferences or item.unpinged):
        return []
    pings = [(Audience("ping", seat), ping_time(record.preferences_of(seat), now)) for seat in item.unpinged]
    return [OutboxItem(record.id, item.move, to, [], not_before=at) for to, at in [*pings, *_reminders(record, now)]]


def save(connection: Connection, item: OutboxItem, nudges: list[OutboxItem]) -> None:
    """Stores pings, each replacing any that waits for that seat, so that a night's pings arrive as one."""
    connection.execute(outbox.SAVE, item.changes())
    row = schema.outbox.c
    for nudge in nudges:
        older = row.game_id == nudge.game_id, row.scope == nudge.to.scope, row.number == nudge.to.number
        connection.execute(delete(schema.outbox).where(*older))
        connection.execute(upsert(schema.outbox, connection.dialect.name), nudge.row())


def replan(connection: Connection, record: Record, seat: Seat, now: Instant) -> None:
    """Reschedules the pings of somebody who has just changed their quiet hours."""
    row = schema.outbox.c
    held = row.game_id == record.id, row.scope == "ping", row.number == seat, row.status == "waiting"
    connection.execute(
        schema.outbox.update().where(*held).values(not_before=ping_time(record.preferences_of(seat), now))
    )
    for post in outbox.latest(connection, record.id, row.scope == "room", row.status == "sent", most=1):
        save(connection, post, follow(post, record, now))


def early_reminders(record: Record, seat: Seat) -> list[Instant]:
    """When this seat should be reminded ahead of the others, as the deadlines now stand."""
    deadlines, chosen = record.state.table.deadlines, record.preferences_of(seat)
    waits = clock.waits(record.rules, record.state) if chosen.quiet else []
    mine = (deadlines[wait.prompt] for wait in waits if seat in wait.seats and wait.prompt in deadlines)
    return sorted(filter(None, (_before_bed(chosen, deadline) for deadline in mine)))


def _reminders(record: Record, now: Instant) -> Iterator[tuple[Audience, Instant]]:
    for seat in record.seats:
        if ahead := [at for at in early_reminders(record, seat) if at > now]:
            yield Audience("reminder", seat), ahead[0]


def _before_bed(chosen: Preferences, deadline: Deadline) -> Instant | None:
    """When to remind somebody who would sleep through the usual reminder, and wake too late to use it."""
    usual = clock.reminder(deadline)
    quiet, notice = chosen.quiet_around(usual), min(NOTICE, deadline.due - usual)
    return quiet[0] - notice if quiet and quiet[1] > deadline.due - notice else None
