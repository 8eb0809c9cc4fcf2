"""Deadlines and reminders."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from dreadpost_rules.audience import EVERYONE, in_room
from dreadpost_rules.game import Command, Context, Events, Rules, State, Wait
from dreadpost_rules.model import DAY, HOUR, MINUTE, Instant, Room, Seat
from dreadpost_rules.table import motions
from dreadpost_rules.table.attendance import attend, depart
from dreadpost_rules.table.ending import close
from dreadpost_rules.table.events import Extended, Reminded, Resumed, WentDormant
from dreadpost_rules.table.lobby import Leave
from dreadpost_rules.table.state import Deadline, Table

DORMANT_AFTER = 14 * DAY
# A deadline that is noticed later than this was missed by the bot, not by the players.
LATE = 5 * MINUTE
# No deadline is ever further off than this.
FURTHEST = 30 * DAY
LAST_WORD = Wait("over", (), "The game is over.", binding=False)

Outage = tuple[Instant, Instant]


def waits(rules: Rules[Any], state: State) -> list[Wait]:
    """All that the table is waiting for. Nobody who is away or benched is awaited."""
    table = state.table
    own = rules.waits(state) if table.phase == "playing" else [LAST_WORD] if table.phase == "over" else []
    if table.x_card:
        own = [wait._replace(seats=(), stake="The X-card has stopped play.") for wait in own]
    if table.motions:
        own = [*own, *motions.waits(state, rules.players(state))]
    if table.away or table.benched:
        own = [wait._replace(seats=tuple(seat for seat in wait.seats if not table.absent(seat))) for wait in own]
    return own


def set_deadlines(state: State, ctx: Context) -> None:
    """Gives each new wait its deadline, and forgets those that are over."""
    table, deadlines = state.table, {}
    for wait in [] if table.dormant else waits(ctx.rules, state):
        if wait.seconds:
            # No undo or pause makes it any longer.
            old, due = table.deadlines.get(wait.prompt), ctx.now + wait.seconds
            deadlines[wait.prompt] = old if old and old.due <= due else Deadline(since=ctx.now, due=due, reminded=True)
        elif wait.share and wait.prompt in table.deadlines:
            deadlines[wait.prompt] = table.deadlines[wait.prompt]
        elif until := _due(wait, table, ctx.now):
            deadlines[wait.prompt] = Deadline(since=ctx.now, due=until, move=ctx.move)
    table.deadlines = deadlines


def _due(wait: Wait, table: Table, now: Instant) -> Instant | None:
    if wait == LAST_WORD:
        return now + DAY
    if motion := next((motion for motion in table.motions if motion.prompt == wait.prompt), None):
        return motions.due(motion, table, now)
    return table.pace.due(now, wait.share)


def next_tick(table: Table) -> Instant | None:
    """When the clock next has something to do in this game."""
    if table.phase == "closed" or table.dormant:
        return None
    if table.paused:
        return min([table.paused.due, *(deadline.due for deadline in _running_in_a_pause(table).values())])
    reminders = (deadline.due if deadline.reminded else reminder(deadline) for deadline in table.deadlines.values())
    departures = (since for since, _ in table.leaving.values())
    return min([*_dormancy(table), *reminders, *departures, *table.away.values()], default=None)


def _running_in_a_pause(table: Table) -> dict[str, Deadline]:
    """The votes that wait on someone who has vanished, whose own pause must not shield them."""
    prompts = [] if table.lost_rooms else [motion.prompt for motion in table.motions if motion.quiet]
    return {prompt: table.deadlines[prompt] for prompt in prompts if prompt in table.deadlines}


def earliest(table: Table) -> Instant | None:
    """The game's own next deadline, which a vote's is not."""
    votes = {motion.prompt for motion in table.motions}
    return min((deadline.due for prompt, deadline in table.deadlines.items() if prompt not in votes), default=None)


def postpone(deadline: Deadline, due: Instant, now: Instant) -> None:
    """Moves a deadline later. It gets one new reminder, at the new time."""
    if (due := min(due, now + FURTHEST)) > deadline.due:
        deadline.since, deadline.due, deadline.reminded = now, due, False


def resume(state: State, ctx: Context) -> Events:
    table = state.table
    if table.paused:
        for deadline in table.deadlines.values():
            left = deadline.due - max(table.paused.since, deadline.since)
            # A pause that began at the last minute must not end in an instant deadline.
            due = ctx.now + max(left, table.pace.grace)
            if table.pace.at and table.pace.on_schedule(deadline.due) == deadline.due:
                # An hour, as daylight saving moves the clocks by, is not worth a whole further deadline.
                due = table.pace.on_schedule(max(due - HOUR, ctx.now + table.pace.grace))
            postpone(deadline, due, ctx.now)
        table.paused, table.lost_rooms, table.last_move = None, [], ctx.now
        stopped, table.x_card = table.x_card, 0
        drop_votes_to_resume(table)
        yield Resumed(to=EVERYONE, due=earliest(table), x_card=bool(stopped))
        for room in table.x_card_rooms if stopped else ():
            if room in table.added_rooms:
                yield Resumed(to=in_room(room), due=earliest(table), x_card=True)
        # They have been told that nothing is wanted of them.
        for wait in waits(ctx.rules, state) if stopped else ():
            if called := table.deadlines.get(wait.prompt):
                yield from _remind(wait, called.due, state, ctx)


def drop_votes_to_resume(table: Table) -> None:
    """Votes that were cast in one stop must not end another."""
    table.motions = [motion for motion in table.motions if motion.decision["kind"] != "table.Resume"]


def regain(state: State, room: Room, ctx: Context) -> Events:
    """Starts a clock that the loss of this room had stopped, unless the table has paused it too."""
    table = state.table
    if room not in table.lost_rooms or not table.paused:
        return
    table.lost_rooms.remove(room)
    if table.lost_rooms:
        return
    if table.own_pause > ctx.now:
        table.paused.due = table.own_pause
    else:
        yield from resume(state, ctx)


class Tick(Command, kind="table.Tick"):
    """The clock's only move. It does whatever has fallen due, so a spare one is harmless."""

    attends = False
    # When the bot was last out of reach, from and to.
    outage: Outage | None = None
    # Those before it, the oldest first.
    earlier: tuple[Outage, ...] = ()

    def apply(self, state: State, ctx: Context) -> Events:
        table = state.table
        if table.paused and table.paused.due <= ctx.now:
            yield from resume(state, ctx)
        for prompt, vote in _running_in_a_pause(table).items() if table.paused else ():
            self._give_back(vote, table, ctx.now)
            if vote.due <= ctx.now:
                yield from motions.count(state, ctx, expired=prompt)
        if table.paused or table.dormant or table.phase == "closed":
            return
        yield from self._grant_time(table, ctx.now)
        yield from _come_and_go(state, ctx)
        if any(due <= ctx.now for due in _dormancy(table)):
            table.dormant, table.deadlines = True, {}
            yield WentDormant(to=EVERYONE)
        # Votes come first, since one may be for more time.
        for prompt in dict.fromkeys([*(motion.prompt for motion in table.motions), *table.deadlines]):
            yield from _check_deadline(prompt, state, ctx)

    def _give_back(self, deadline: Deadline, table: Table, now: Instant) -> None:
        window, until = min(deadline.due - deadline.since, table.pace.seconds or DAY), deadline.due
        for went, back in (*self.earlier, *([self.outage] if self.outage else [])):
            lost = back - went
            # A short outage long before the deadline has cost nobody anything, and is not worth a post.
            if deadline.since < back and (lost >= window // 32 or until < back + lost):
                # The last few minutes of a deadline would be gone before anyone noticed that the bot was back.
                until = max(until, back + max(min(until - went, window), min(lost, table.pace.grace)))
        postpone(deadline, until, now)
        if now - deadline.due > LATE:
            postpone(deadline, now + window, now)

    def _grant_time(self, table: Table, now: Instant) -> Events:
        """Gives back the time that an outage took: nobody must forfeit a move that they could not make."""
        before = earliest(table)
        for deadline in table.deadlines.values():
            self._give_back(deadline, table, now)
        if (due := earliest(table)) and due != before:
            table.last_move = max(table.last_move, due + 1 - DORMANT_AFTER)
            if table.phase == "playing":
                yield Extended(to=EVERYONE, due=due, reason="outage")


def _come_and_go(state: State, ctx: Context) -> Events:
    """Lets go those whose time to leave has come, and brings back those whose time away is over."""
    table = state.table
    for seat in [seat for seat, (since, _) in table.leaving.items() if since <= ctx.now]:
        yield from depart(state, seat, table.leaving.pop(seat)[1], ctx)
    for seat in [seat for seat, until in table.away.items() if until <= ctx.now]:
        if seat not in table.vacant:
            yield from attend(state, seat, ctx)
        elif table.phase == "playing":
            yield from Leave().apply(state, replace(ctx, actor=seat, confirmed=True))
        table.last_move = ctx.now


def _check_deadline(prompt: str, state: State, ctx: Context) -> Events:
    """Ends a wait whose time is up, or sends its reminder."""
    table = state.table
    # Ending an earlier wait may have ended this one, moved its deadline or stopped the clock.
    wait = next((wait for wait in waits(ctx.rules, state) if wait.prompt == prompt), None)
    deadline = table.deadlines.get(prompt)
    if not (wait and deadline) or table.paused:
        return
    if deadline.due <= ctx.now:
        del table.deadlines[prompt]
        yield from _time_up(wait, state, ctx)
    elif not deadline.reminded and reminder(deadline) <= ctx.now:
        deadline.reminded = True
        yield from _remind(wait, deadline.due, state, ctx)


def _dormancy(table: Table) -> list[Instant]:
    """A game that is over closes instead."""
    return [table.last_move + DORMANT_AFTER] if table.phase in ("lobby", "playing") else []


def reminder(deadline: Deadline) -> Instant:
    return deadline.due - min((deadline.due - deadline.since) // 4, DAY)


def _remind(wait: Wait, due: Instant, state: State, ctx: Context) -> Events:
    rooms: dict[Room, list[Seat]] = defaultdict(list)
    for seat in wait.seats:
        rooms[ctx.rules.plays_in(state, seat)].append(seat)
    for room, seats in rooms.items():
        yield Reminded(to=in_room(room), seats=tuple(seats), stake=wait.words, due=due)


def _time_up(wait: Wait, state: State, ctx: Context) -> Events:
    table = state.table
    for seat in wait.seats if wait.binding else ():
        if seat in table.excused:
            table.excused.remove(seat)
        else:
            table.missed[seat] = table.missed.get(seat, 0) + 1
    if wait.prompt == LAST_WORD.prompt:
        yield from close(state)
    elif any(motion.prompt == wait.prompt for motion in table.motions):
        yield from motions.count(state, ctx, expired=wait.prompt)
    else:
        yield from ctx.rules.time_up(state, wait.prompt, ctx)
