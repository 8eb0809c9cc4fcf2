"""Who has been seen lately. Only what the table can see counts, or a secret move would show in its effects."""

from dreadpost_rules.game import Context, Events, State
from dreadpost_rules.model import DAY, MAIN_ROOM, Instant, Seat
from dreadpost_rules.table.state import Table


class ShowsOnBoard:
    """A mixin for a command that the table can see though it posts nothing, such as saying that one is ready."""


def present(state: State, ctx: Context) -> Events:
    """For an ordinary message. Its writer is here, but it wakes no game and brings nobody back into play."""
    see(state.table, ctx.seat, ctx.now)
    state.table.missed.pop(ctx.seat, None)
    state.table.last_move = ctx.now
    yield from ()


def hear(state: State, ctx: Context, text: str = "") -> None:
    """For words in character, which a game in play may count as a turn. Given the `text`, it may not."""
    table, channel = state.table, state.table.channels.get(ctx.channel or 0)
    # The table has had no answer from a GM who wrote where it cannot read.
    if table.is_gm(ctx.seat) and channel and channel.private and channel.home == MAIN_ROOM:
        return
    if table.phase == "playing" and not table.x_card and not (text and ctx.rules.is_remark(state, ctx, text)):
        table.heard[ctx.seat] = ctx.move
        if ctx.seat in table.excused:
            table.excused.remove(ctx.seat)
        ctx.rules.heard(state, ctx)


def see(table: Table, seat: Seat, now: Instant) -> None:
    table.seen[seat] = max(now, table.seen.get(seat, 0)) if seat in table.away else now
    for motion in table.motions:
        motion.quiet = [other for other in motion.quiet if other != seat]
        if seat in motion.named and seat not in motion.present:
            motion.present.append(seat)


def is_quiet(table: Table, seat: Seat, now: Instant) -> bool:
    """They have given no sign for three days and two moves' time, or have been benched for missing two deadlines.

    Someone who has said that they are away is not quiet until that time is over.
    """
    silence, moves = now - table.last_seen(seat), 2 * table.pace.longest
    return silence >= (moves if moves and seat in table.benched else max(3 * DAY, moves))


def stalls_at(table: Table) -> Instant:
    """When a game will have stalled if nobody moves: after three days and two moves' time, not counting a pause."""
    if table.dormant or table.lost_rooms:
        return table.last_move
    return max(table.last_move, table.paused.due if table.paused else 0) + max(3 * DAY, 2 * table.pace.longest)


def host_is_gone(table: Table, now: Instant) -> bool:
    return table.absent(table.host) or is_quiet(table, table.host, now)
