"""Who sits where: the host, deputies, substitutes, and the channel itself."""

from dreadpost_rules.audience import EVERYONE, only
from dreadpost_rules.game import Command, Context, Events, State
from dreadpost_rules.model import MAIN_ROOM, Duplicate, Forbidden, Illegal, OverLimit, Seat, Unconfirmed, Untimely
from dreadpost_rules.table import clock
from dreadpost_rules.table.admission import ask, forget, require_free_seat, walks_in
from dreadpost_rules.table.attendance import attend
from dreadpost_rules.table.events import (
    Briefed,
    DeputyChanged,
    Extended,
    GameMoved,
    GmDismissed,
    HostChanged,
    RoomOpened,
    SeatGiven,
    SeatLost,
)
from dreadpost_rules.table.motions import Decision, drop_motions_about
from dreadpost_rules.table.players import require_character
from dreadpost_rules.table.presence import host_is_gone, see
from dreadpost_rules.table.rooms import vacate
from dreadpost_rules.table.state import Table

MOST_DEPUTIES = 3


def require_may_play(table: Table, seat: Seat) -> None:
    """Refuses a would-be player who has seen the game's secrets."""
    if table.is_gm(seat):
        advice = "Other members can join with /game join."
        if table.phase == "lobby" and seat == table.host:
            advice = "To play too, close this lobby with /game end, and use /game new with referee:bot."
        raise Illegal(f"A GM sees the secrets, so they cannot also play. {advice}")
    if seat in table.insiders:
        raise Illegal("Someone who has seen this game's secrets cannot play in it. The next game is open to them.")


def _require_onlooker(state: State, seat: Seat, ctx: Context) -> None:
    if name := ctx.rules.players(state).get(seat):
        raise Illegal(f"They play {name}, and a GM sees every secret. They must /game leave first.")


class ChangeOfHost(Decision, kind=None):
    confirms = True
    irreversible = True
    guest: Seat

    def concerns(self) -> set[Seat]:
        return {self.guest}

    def losers(self, state: State) -> list[Seat]:
        return [state.table.host, *state.table.deputies]

    def carry(self, state: State, ctx: Context) -> Events:
        table, old = state.table, state.table.host
        table.host = self.guest
        see(table, self.guest, ctx.now)
        if self.guest in table.deputies:
            table.deputies.remove(self.guest)
            # A deputy who steps in changes places with the GM, who may only have been ill.
            table.deputies += [old] if ctx.actor == self.guest else []
        table.insiders = sorted({*table.insiders, *table.gms})
        yield HostChanged(to=EVERYONE, host=self.guest, gm=table.has_gm)
        if ctx.actor != old:
            yield SeatLost(to=only(old), title=table.title, deputy=old in table.deputies)


class AppointDeputy(Command, kind="table.AppointDeputy"):
    """Makes someone a deputy, or stands them down if they are one."""

    guest: Seat

    def apply(self, state: State, ctx: Context) -> Events:
        table = state.table
        table.require_gm(ctx.actor)
        table.require_phase("lobby", "playing")
        if self.guest == table.host:
            raise Illegal("That is the GM. Name someone else as deputy.")
        if self.guest in table.deputies:
            table.deputies.remove(self.guest)
        else:
            _require_onlooker(state, self.guest, ctx)
            if len(table.deputies) >= MOST_DEPUTIES:
                raise OverLimit(f"A game has at most {MOST_DEPUTIES} deputies. Name one again to stand them down.")
            table.deputies.append(self.guest)
            table.insiders = sorted({*table.insiders, self.guest})
        yield DeputyChanged(to=EVERYONE, seat=self.guest, serving=self.guest in table.deputies)


class HandOver(ChangeOfHost, kind="table.HandOver"):
    """Gives the host's seat to someone else."""

    def authorised(self, state: State, ctx: Context) -> bool:
        table = state.table
        steps_in = table.is_gm(ctx.actor) and host_is_gone(table, ctx.now)
        return ctx.actor == table.host or steps_in or ctx.moderator

    def apply(self, state: State, ctx: Context) -> Events:
        if state.table.has_gm and not self.authorised(state, ctx):
            raise Forbidden("Only the GM can hand over that seat. If they have gone quiet, use /game takeover.")
        yield from super().apply(state, ctx)

    def question(self, state: State, ctx: Context) -> str:
        table = state.table
        table.require_phase("lobby", "playing")
        if self.guest == table.host:
            raise Duplicate("They hold that seat already. Name someone else.")
        if table.has_gm:
            _require_onlooker(state, self.guest, ctx)
            return "Hand over the GM's seat? The new GM will see every secret, and neither GM can play in this game."
        if self.guest not in (players := ctx.rules.players(state)):
            raise Illegal("The host of a game with no GM is one of its players. Name one of them.")
        return f"Make {players[self.guest]}'s player the host?"


class TakeOver(ChangeOfHost, kind="table.TakeOver"):
    """The game goes on with no GM: the bot referees, and `guest`, a player, is the host."""

    over_the_gm = True

    def question(self, state: State, ctx: Context) -> str:
        table, players = state.table, ctx.rules.players(state)
        table.require_phase("lobby", "playing")
        # Once the table has voted, the host has agreed or has stayed silent.
        if ctx.actor not in (table.host, None) and not host_is_gone(table, ctx.now):
            raise Untimely("The host has been here lately. Ask them, or wait until they have been quiet for 3 days.")
        if self.guest not in players or self.guest in table.vacant:
            raise Illegal("A game with no GM needs one of its players as host. Name one of them.")
        if not table.has_gm and self.guest == table.host:
            raise Duplicate("They are the host already.")
        referee = "Let the bot referee from now on, with" if table.has_gm else "Go on with"
        return f"{referee} {players[self.guest]}'s player as host?"

    def carry(self, state: State, ctx: Context) -> Events:
        table = state.table
        if table.has_gm:
            table.has_gm, table.deputies = False, []
            yield GmDismissed(to=EVERYONE)
        yield from super().carry(state, ctx)


class Replace(Decision, kind="table.Replace"):
    confirms = True
    for_moderators = True
    irreversible = True
    seat: Seat
    guest: Seat

    def concerns(self) -> set[Seat]:
        return {self.seat, self.guest}

    def losers(self, state: State) -> list[Seat]:
        return [] if self.seat in state.table.vacant else [self.seat]

    def authorised(self, state: State, ctx: Context) -> bool:
        fills = self.seat in state.table.vacant and state.table.in_charge(ctx.actor)
        return ctx.actor == self.seat or fills or super().authorised(state, ctx)

    def apply(self, state: State, ctx: Context) -> Events:
        table = state.table
        # A player's own choice of substitute is let in as any newcomer is.
        if ctx.actor != self.seat or table.in_charge(ctx.actor) or ctx.moderator or walks_in(table, self.guest):
            yield from super().apply(state, ctx)
            return
        question = self.question(state, ctx)
        asked = list(ask(self, self.guest, ctx.rules.players(state)[self.seat], [], state, ctx))
        if not ctx.confirmed:
            raise Unconfirmed(f"{question}\nThe {'GM' if table.has_gm else 'host'} will be asked to let them in.")
        yield from asked

    def question(self, state: State, ctx: Context) -> str:
        state.table.require_phase("lobby", "playing")
        name, players = require_character(state, self.seat, ctx), ctx.rules.players(state)
        if self.guest in players:
            raise Duplicate(f"The substitute already plays {players[self.guest]}. Name someone who is not in the game.")
        require_may_play(state.table, self.guest)
        if self.seat in state.table.vacant:
            require_free_seat(state.table, players)
        loss = "" if self.seat in state.table.vacant else " The present one loses the seat, and its secrets with it."
        return f"Give {name} to a new player?{loss}"

    def carry(self, state: State, ctx: Context) -> Events:
        table, name = state.table, ctx.rules.players(state)[self.seat]
        if table.host == self.guest:
            table.host = self.seat
        # Other people sit in both seats now, so these votes would fall on the wrong ones.
        drop_motions_about(table, self.seat, self.guest)
        forget(table, self.seat, self.guest)
        yield SeatGiven(to=EVERYONE, seat=self.seat, guest=self.guest, name=name)
        yield Briefed(to=only(self.seat), name=name, title=table.title)
        if self.seat in table.vacant:
            table.vacant.remove(self.seat)
        elif ctx.actor != self.seat:
            yield SeatLost(to=only(self.guest), title=table.title, name=name)
        yield from vacate(state, self.seat, ctx, moved_to=self.guest)
        yield from attend(state, self.seat, ctx)
        table.leaving.pop(self.seat, None)
        see(table, self.seat, ctx.now)
        before = clock.earliest(table)
        for wait in clock.waits(ctx.rules, state):
            if self.seat in wait.seats and wait.prompt in table.deadlines:
                clock.postpone(table.deadlines[wait.prompt], table.pace.due(ctx.now, wait.share) or 0, ctx.now)
        if (due := clock.earliest(table)) and due != before:
            yield Extended(to=EVERYONE, due=due, reason="substitute")


class Relocate(Command, kind="table.Relocate"):
    """Moves the game to another channel."""

    attends = False
    channel: int

    def apply(self, state: State, ctx: Context) -> Events:
        table = state.table
        if not (table.in_charge(ctx.actor) or ctx.moderator):
            raise Forbidden("Only the host, or a member with Manage Channels, can move a game. Ask one of them.")
        table.require_phase("lobby", "playing")
        yield RoomOpened(to=EVERYONE, room=MAIN_ROOM, channel=self.channel, seats=tuple(ctx.rules.players(state)))
        if ctx.seat != table.host:
            yield GameMoved(to=only(table.host), by=ctx.seat, title=table.title)
        yield from clock.regain(state, MAIN_ROOM, ctx)
