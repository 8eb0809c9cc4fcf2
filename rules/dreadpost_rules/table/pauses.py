"""Stopping the clock, and asking it for more time."""

from dreadpost_rules.audience import ALL_ROOMS, EVERYONE, only
from dreadpost_rules.game import Command, Context, Events, State
from dreadpost_rules.model import DAY, MINUTE, Duplicate, Instant, NotFound, OverLimit, Room, Stale
from dreadpost_rules.table import channels, clock
from dreadpost_rules.table.events import Extended, Paused, RoomLost
from dreadpost_rules.table.motions import Decision
from dreadpost_rules.table.pace import span
from dreadpost_rules.table.players import speaker
from dreadpost_rules.table.presence import host_is_gone
from dreadpost_rules.table.state import Deadline, Table

USUAL_PAUSE, LONGEST_PAUSE = 3 * DAY, 30 * DAY


class Timekeeping(Decision, kind=None):
    for_host = True
    over_the_gm = True


class Pause(Timekeeping, kind="table.Pause"):
    for_moderators = True
    seconds: int = USUAL_PAUSE

    def question(self, state: State, ctx: Context) -> str:
        state.table.require_phase("playing")
        if not MINUTE <= self.seconds <= LONGEST_PAUSE:
            raise OverLimit(f"A pause lasts from a minute to {span(LONGEST_PAUSE)}. You can renew it when it ends.")
        return f"Stop the clock for {span(self.seconds)}?"

    def carry(self, state: State, ctx: Context) -> Events:
        yield Paused(to=EVERYONE, until=_stop_clock(state, ctx, self.seconds))


class XCard(Command, kind="table.XCard"):
    attends = False
    anonymous = True

    def apply(self, state: State, ctx: Context) -> Events:
        table = state.table
        table.require_phase("playing")
        speaker(state, ctx)
        left = _paused_until(table) - ctx.now
        clock.drop_votes_to_resume(table)
        shown = table.x_card_rooms if table.x_card else []
        table.x_card_rooms = sorted({*shown, *filter(None, [ctx.channel])})
        until, table.x_card = _stop_clock(state, ctx, max(USUAL_PAUSE, left)), ctx.now + USUAL_PAUSE
        yield Paused(to=ALL_ROOMS, until=until, x_card=True, can_cut=ctx.rules.can_cut(state))


class CutScene(Command, kind="table.CutScene"):
    """Answers the X-card. It takes no vote and no name, since whoever asked for it would be taken for its player."""

    attends = False
    anonymous = True

    def apply(self, state: State, ctx: Context) -> Events:
        table = state.table
        speaker(state, ctx)
        if not (table.x_card and ctx.rules.can_cut(state)):
            raise Stale("That X-card has been answered, and nothing was cut. /next shows how things stand.")
        yield from ctx.rules.cut(state, ctx)
        if table.lost_rooms or _paused_until(table) > table.x_card:
            table.x_card = 0
            clock.drop_votes_to_resume(table)
        else:
            clock.set_deadlines(state, ctx)
            yield from clock.resume(state, ctx)


class Resume(Timekeeping, kind="table.Resume"):
    for_moderators = True

    def authorised(self, state: State, ctx: Context) -> bool:
        stranded = host_is_gone(state.table, ctx.now) and ctx.actor in ctx.rules.players(state)
        return stranded or super().authorised(state, ctx)

    def question(self, state: State, ctx: Context) -> str:
        if not state.table.paused:
            raise Duplicate("The game is not paused. /board shows who is awaited.")
        return "Go on with the story as it stands?" if state.table.x_card else "Start the clock again?"

    def carry(self, state: State, ctx: Context) -> Events:
        yield from clock.resume(state, ctx)


class Extend(Timekeeping, kind="table.Extend"):
    # None is the game's own pace, or until its next fixed time.
    seconds: int | None = None

    def question(self, state: State, ctx: Context) -> str:
        table = state.table
        table.require_phase("playing")
        if table.paused:
            raise Duplicate("The clock is stopped already. /game pause lengthens that, and /game resume ends it.")
        if table.pace.seconds is None or clock.earliest(table) is None:
            raise NotFound("There is no deadline to extend. /game settings sets the pace.")
        if self.seconds is not None and not MINUTE <= self.seconds <= 7 * DAY:
            raise OverLimit("Extend by a minute to 7 days. For longer, use /game pause.")
        if (clock.earliest(table) or 0) + self._seconds(state) > ctx.now + clock.FURTHEST:
            raise OverLimit(f"A deadline is never more than {span(clock.FURTHEST)} off. Extend it when it is nearer.")
        return f"Extend the deadline by {span(self._seconds(state))}?"

    def carry(self, state: State, ctx: Context) -> Events:
        seconds = self._seconds(state)
        for deadline in state.table.deadlines.values():
            clock.postpone(deadline, deadline.due + seconds, ctx.now)
        yield Extended(to=EVERYONE, due=clock.earliest(state.table) or ctx.now, reason="asked")

    def _seconds(self, state: State) -> int:
        due = clock.earliest(state.table) or 0
        return (state.table.pace.due(due) or due) - due if self.seconds is None else self.seconds


def _paused_until(table: Table) -> Instant:
    """By the table's own wish."""
    return table.own_pause if table.lost_rooms else table.paused.due if table.paused else 0


def _stop_clock(state: State, ctx: Context, seconds: int) -> Instant:
    table, until = state.table, ctx.now + seconds
    if table.lost_rooms:
        table.own_pause = until
    else:
        table.paused = Deadline(since=table.paused.since if table.paused else ctx.now, due=until)
    return until


class Stall(Command, kind="table.Stall"):
    """A post could not be put into words, so the table may not know what is wanted of it."""

    def apply(self, state: State, ctx: Context) -> Events:
        if state.table.phase == "playing" and not state.table.paused:
            yield Paused(to=EVERYONE, until=_stop_clock(state, ctx, USUAL_PAUSE))


class LoseRoom(Command, kind="table.LoseRoom"):
    """One of the game's channels cannot be posted in, by the bot or by the players, so time must not pass."""

    room: Room
    locked: bool = False

    def apply(self, state: State, ctx: Context) -> Events:
        table = state.table
        yield from channels.lose(self.room, table)
        if self.room in table.lost_rooms or self.room not in ctx.rules.rooms(state) or table.phase == "closed":
            return
        if table.phase == "playing":
            if not table.lost_rooms:
                table.own_pause = _paused_until(table)
                _stop_clock(state, ctx, LONGEST_PAUSE)
            table.lost_rooms.append(self.room)
        yield RoomLost(to=only(table.host), room=self.room, title=table.title, locked=self.locked)


class RegainRoom(Command, kind="table.RegainRoom"):
    room: Room

    def apply(self, state: State, ctx: Context) -> Events:
        return clock.regain(state, self.room, ctx)
