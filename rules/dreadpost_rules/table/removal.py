"""Putting somebody out of a game. They move to an empty seat, so nothing that goes by their old one is theirs."""

from dataclasses import replace

from dreadpost_rules.audience import EVERYONE, only
from dreadpost_rules.game import Context, Event, Events, State
from dreadpost_rules.model import Duplicate, Illegal, Seat
from dreadpost_rules.personal import Impersonal
from dreadpost_rules.table.admission import forget
from dreadpost_rules.table.attendance import LONGEST_ABSENCE
from dreadpost_rules.table.events import SeatGiven
from dreadpost_rules.table.lobby import Leave
from dreadpost_rules.table.motions import Decision, drop_motions_about
from dreadpost_rules.table.rooms import vacate
from dreadpost_rules.table.withdrawal import pass_on_hosting


class SeatEmptied(SeatGiven, kind="table.SeatEmptied"):
    """Nobody sat in `guest`. `name` is empty if they had no character."""

    # The character waits for a substitute.
    vacant: bool


class Removed(Event, kind="table.Removed"):
    """To whoever is."""

    title: Impersonal


class Remove(Decision, kind="table.Remove"):
    """Their character waits for a substitute. Removing a character who has no player takes it out of the story."""

    confirms = True
    for_moderators = True
    irreversible = True
    guest: Seat

    def concerns(self) -> set[Seat]:
        return {self.guest}

    def question(self, state: State, ctx: Context) -> str:
        table, seat, name = state.table, self.guest, ctx.rules.players(state).get(self.guest)
        table.require_phase("lobby", "playing")
        if table.is_gm(seat):
            raise Illegal("That is a GM. /gm handover passes on the GM's seat, and /gm deputy stands a deputy down.")
        if seat == ctx.actor:
            raise Illegal("That is you. To go, use /game leave.")
        if seat in table.vacant:
            return f"{name} has no player. Take the character out of the story?"
        if name:
            threads = " Only Discord's own settings keep them out of a channel or thread." * bool(table.channels)
            loss = "They can no longer act, rejoin or read secrets, and their story stays."
            return f"Remove {name}'s player? {loss}{threads}"
        if table.standing.get(seat) == "barred":
            raise Duplicate("They have been removed already. /game admit lets them in again.")
        return f"{'The host' if seat == table.host else 'That member'} is not playing. Keep them out of this game?"

    def carry(self, state: State, ctx: Context) -> Events:
        table, seat, name = state.table, self.guest, ctx.rules.players(state).get(self.guest, "")
        theirs = replace(ctx, actor=seat, confirmed=True)
        if seat in table.vacant:
            yield from Leave().apply(state, theirs)
            return
        # One move can settle several votes.
        empty = max([ctx.spare_seat, *(taken + 1 for taken in table.standing)])
        forget(table, seat)
        table.standing[empty] = "removed" if name else "barred"
        table.insiders = [empty if insider == seat else insider for insider in table.insiders]
        drop_motions_about(table, seat)
        table.motions = [motion for motion in table.motions if motion.mover != seat]
        for motion in table.motions:
            motion.votes.pop(seat, None)
        told = EVERYONE if name or ctx.actor is None else only(ctx.actor)
        waits = bool(name) and table.phase == "playing"
        yield SeatEmptied(to=told, seat=seat, guest=empty, name=name, vacant=waits)
        if name or seat == table.host:
            yield Removed(to=only(empty), title=table.title)
        if seat == table.host:
            yield from pass_on_hosting(state, theirs)
        if name and table.phase == "lobby":
            yield from Leave().apply(state, theirs)
        elif name and table.phase == "playing":
            yield from vacate(state, seat, ctx, moved_to=empty, replaced=False)
            if ctx.rules.order_text(state, seat):
                ctx.rules.reword_order(state, seat, "")
            table.vacant.append(seat)
            table.leaving.pop(seat, None)
            table.away[seat] = ctx.now + LONGEST_ABSENCE
