"""Players who are away, or who have gone quiet."""

from collections.abc import Iterable

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Event, Events, State
from dreadpost_rules.model import DAY, Duplicate, Instant, Malformed, OverLimit, Seat
from dreadpost_rules.table.admission import screened
from dreadpost_rules.table.events import Benched, Excused, Returned, WentAway
from dreadpost_rules.table.motions import Decision
from dreadpost_rules.table.players import called, require_character, speaker
from dreadpost_rules.table.presence import ShowsOnBoard, is_quiet, see
from dreadpost_rules.table.state import Table
from dreadpost_rules.table.stopping import unless_stopped

MISSES_TO_BENCH = 2
LONGEST_ABSENCE = 90 * DAY


class GoAway(Command, kind="table.GoAway"):
    attends = False
    until: Instant
    # None is from now.
    since: Instant | None = None

    def apply(self, state: State, ctx: Context) -> Events:
        state.table.require_phase("playing")
        name = speaker(state, ctx)
        if not ctx.now < self.until <= ctx.now + LONGEST_ABSENCE:
            raise OverLimit(f"Give a time in the next {LONGEST_ABSENCE // DAY} days. To go for good, use /game leave.")
        if self.since and self.since >= self.until:
            raise Malformed("That absence ends before it begins. Give the earlier date first.")
        if self.since and self.since > ctx.now:
            state.table.leaving[ctx.seat] = self.since, self.until
            yield WentAway(to=EVERYONE, name=name, until=self.until, since=self.since)
        else:
            yield from depart(state, ctx.seat, self.until, ctx)


class ComeBack(Command, kind="table.ComeBack"):
    attends = False

    def apply(self, state: State, ctx: Context) -> Events:
        table = state.table
        if table.absent(ctx.seat):
            yield from attend(state, ctx.seat, ctx)
        elif table.leaving.pop(ctx.seat, None):
            yield Returned(to=EVERYONE, name=speaker(state, ctx), stays=True)
        else:
            raise Duplicate("You are neither away nor benched. /sheet shows what you can do.")


class GoOnWithout(Decision, kind="table.GoOnWithout"):
    """Sends somebody else away. With no clock, nothing else would ever get a table past a vanished player."""

    over_the_gm = True
    seat: Seat

    def concerns(self) -> set[Seat]:
        return {self.seat}

    def passes_in_silence(self, state: State, now: Instant) -> bool:
        # A vote can begin and end between two visits of somebody who is playing.
        return is_quiet(state.table, self.seat, now)

    def question(self, state: State, ctx: Context) -> str:
        state.table.require_phase("playing")
        name = require_character(state, self.seat, ctx)
        if state.table.absent(self.seat):
            raise Duplicate(f"{name} is not awaited as it is. /game replace gives the character to a new player.")
        return f"Stop waiting for {name}, until their player comes back?"

    def carry(self, state: State, ctx: Context) -> Events:
        state.table.away[self.seat] = ctx.now + LONGEST_ABSENCE
        yield Excused(to=EVERYONE, name=ctx.rules.players(state)[self.seat])


def make_move(command: Command, state: State, ctx: Context) -> list[Event]:
    """A move that the table can see wakes the game and brings its maker back. A secret one does neither."""
    table, seat = state.table, ctx.seat
    if not table.seen:
        table.seen = {other: table.last_seen(other) for other in (table.host, *ctx.rules.players(state))}
    returns, before = command.attends and not command.anonymous, (table.missed, table.away, table.benched)
    # The move is made as by someone who is in play, since only its events tell whether it shows.
    events = list(attend(state, seat, ctx)) if returns else []
    made = list(unless_stopped(command, screened(command, state, ctx), state, ctx))
    if all(event.to.secret for event in made) and not isinstance(command, ShowsOnBoard):
        if returns:
            table.missed, table.away, table.benched = before
        return made
    table.last_move, table.dormant = ctx.now, False
    if not command.anonymous:
        see(table, seat, ctx.now)
    return events + made


def depart(state: State, seat: Seat, until: Instant, ctx: Context) -> Events:
    if name := called(state, seat, ctx):
        state.table.away[seat] = state.table.seen[seat] = until
        yield WentAway(to=EVERYONE, name=name, until=until)


def attend(state: State, seat: Seat, ctx: Context) -> Events:
    """It replaces what it changes, so that `make_move` can put the old values back."""
    table = state.table
    if seat in table.missed:
        table.missed = {other: count for other, count in table.missed.items() if other != seat}
    if table.absent(seat):
        end_absence(table, seat)
        # They may have lost their place while they were gone.
        if name := called(state, seat, ctx):
            yield Returned(to=EVERYONE, name=name)


def end_absence(table: Table, seat: Seat) -> None:
    table.away = {other: until for other, until in table.away.items() if other != seat}
    table.benched = [other for other in table.benched if other != seat]


def bench_absent(state: State, seats: Iterable[Seat], ctx: Context) -> Events:
    """A game calls this at its natural break (a new day or scene) with the seats that can be benched."""
    table = state.table
    for seat in seats:
        if seat not in table.benched and (seat in table.away or table.missed.get(seat, 0) >= MISSES_TO_BENCH):
            table.benched.append(seat)
            # The table has been told that a character with no player is not awaited.
            if seat not in table.vacant:
                yield Benched(to=EVERYONE, seat=seat, name=ctx.rules.players(state)[seat], away=seat in table.away)
