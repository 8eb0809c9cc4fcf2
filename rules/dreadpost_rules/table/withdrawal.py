"""Taking a person out of a game for good, or the game itself out of the world."""

from dataclasses import replace

from dreadpost_rules.audience import ALL_ROOMS, EVERYONE
from dreadpost_rules.game import Command, Context, Event, Events, State
from dreadpost_rules.model import Forbidden, Seat
from dreadpost_rules.personal import Impersonal
from dreadpost_rules.table.admission import forget
from dreadpost_rules.table.ending import End, finish
from dreadpost_rules.table.lobby import Leave
from dreadpost_rules.table.motions import Decision, drop_motions_about
from dreadpost_rules.table.seats import HandOver, TakeOver


class Withdrew(Event, kind="table.Withdrew"):
    alias: Impersonal


class Deleted(Event, kind="table.Deleted"):
    final = True
    title: Impersonal


def alias(seat: Seat) -> str:
    """No typed name has a no-break space, so this is nobody else's."""
    return f"Stranger\xa0{seat}"


class Withdraw(Command, kind="table.Withdraw"):
    """Leaves the game able to go on without whoever sits in `guest`. It never refuses."""

    attends = False
    guest: Seat = 0

    def apply(self, state: State, ctx: Context) -> Events:
        table, seat = state.table, self.guest
        standing = table.standing.get(seat)
        forget(table, seat)
        if _ended(state):
            return
        table.deputies = [deputy for deputy in table.deputies if deputy != seat]
        table.scenes = [scene for scene in table.scenes if scene.author != seat]
        drop_motions_about(table, seat)
        table.away.pop(seat, None)
        if standing in ("removed", "barred") and table.joining in (None, "open"):
            # Once they are forgotten, only being asked about can keep them out.
            table.joining = "ask"
        if seat == table.host:
            yield from pass_on_hosting(state, replace(ctx, actor=seat))
        if seat in ctx.rules.players(state) and not _ended(state):
            yield from Leave().apply(state, replace(ctx, actor=seat, confirmed=True))
            yield Withdrew(to=EVERYONE, alias=alias(seat))
        # This does not wake a dormant game, so nothing else would move it on past the empty seat.
        if table.dormant and table.phase == "playing":
            yield from ctx.rules.settle(state, ctx)


def pass_on_hosting(state: State, ctx: Context) -> Events:
    """Finds a new host in place of one who is going, or else ends the game."""
    table = state.table
    others = ctx.rules.players(state).keys() - {table.host, *table.vacant}
    if table.deputies:
        yield from HandOver(guest=table.deputies[0]).carry(state, ctx)
    elif others:
        yield from TakeOver(guest=min(others, key=lambda seat: (table.absent(seat), seat))).carry(state, ctx)
    else:
        yield from End().carry(state, ctx)


class Delete(Decision, kind="table.Delete"):
    """Closes the game and marks it. The sender removes it once the table has been told."""

    confirms = True
    for_moderators = True
    irreversible = True

    def authorised(self, state: State, ctx: Context) -> bool:
        return (_ended(state) and ctx.actor == state.table.host) or super().authorised(state, ctx)

    def apply(self, state: State, ctx: Context) -> Events:
        if _ended(state) and not self.authorised(state, ctx):
            raise Forbidden(
                "Only the host, a GM or a member with Manage Channels can delete a game that is over. "
                "To erase your own part in it, use /privacy."
            )
        yield from super().apply(state, ctx)

    def question(self, state: State, ctx: Context) -> str:
        return (
            f"Delete {state.table.title} and all that I keep of it? This cannot be undone, so use /game export first "
            "if anyone wants the story. Posts in the channel stay."
        )

    def carry(self, state: State, ctx: Context) -> Events:
        table = state.table
        if table.phase == "playing":
            # Untold, but the last board needs the game to have an ending.
            list(ctx.rules.stop(state, ctx))
        finish(state)
        table.phase, table.deleted = "closed", True
        yield Deleted(to=ALL_ROOMS, title=table.title)


def _ended(state: State) -> bool:
    return state.table.phase in ("over", "closed")
