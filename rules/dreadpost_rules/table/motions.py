"""Group decisions. Whoever has the authority makes one alone; anyone else puts it to a vote."""

from abc import abstractmethod
from dataclasses import replace
from typing import Any, ClassVar

from dreadpost_rules.audience import EVERYONE, only
from dreadpost_rules.game import Command, Context, Events, State, Wait
from dreadpost_rules.model import Refused, Seat, Unconfirmed
from dreadpost_rules.table.events import Decided, Moved, Voted
from dreadpost_rules.table.players import require_player
from dreadpost_rules.table.state import Motion

MOST_OPEN = 5


class Decision(Command, kind=None):
    attends: ClassVar[bool] = False
    confirms: ClassVar[bool] = False
    # The host may do it alone, even with no GM's powers.
    clerical: ClassVar[bool] = False
    # So may a member who manages the channel.
    for_moderators: ClassVar[bool] = False
    # The players may vote on it even when there is a GM.
    over_the_gm: ClassVar[bool] = False

    @abstractmethod
    def question(self, state: Any, ctx: Context) -> str:
        """Checks that it can be done, changing nothing, and asks it in plain text: "End the scene?".

        It is asked again when a vote passes, with no actor, since the game may have moved on.
        """

    @abstractmethod
    def carry(self, state: Any, ctx: Context) -> Events:
        """Does it. This never refuses."""

    def authorised(self, state: Any, ctx: Context) -> bool:
        table = state.table
        hosts = ctx.actor == table.host and (self.clerical or table.phase == "lobby")
        return hosts or table.is_gm(ctx.actor) or (self.for_moderators and ctx.moderator)

    def apply(self, state: State, ctx: Context) -> Events:
        alone = self.authorised(state, ctx)
        if not alone:
            if state.table.has_gm and not self.over_the_gm:
                state.table.require_gm(ctx.actor)
            require_player(state, ctx)
        question = self.question(state, ctx)
        same = next((motion for motion in state.table.motions if motion.decision == self.packed()), None)
        if not (alone or same) and len(state.table.motions) >= MOST_OPEN:
            raise Refused(f"{MOST_OPEN} votes are open already. Settle one with /vote first.")
        if self.confirms and not ctx.confirmed:
            raise Unconfirmed(question if alone else f"{question}\nThe table will vote on it.")
        if alone:
            if same:
                # Left open, it would pass unopposed and be done a second time.
                state.table.motions.remove(same)
            yield from self.carry(state, ctx)
        elif same:
            yield from Vote(number=same.number, in_favour=True).apply(state, ctx)
        else:
            yield from _move(self, question, state, ctx)


class Vote(Command, kind="table.Vote"):
    attends: ClassVar[bool] = False
    # None is the oldest motion that awaits the voter.
    number: int | None = None
    in_favour: bool

    def apply(self, state: State, ctx: Context) -> Events:
        require_player(state, ctx)
        motions = [motion for motion in state.table.motions if self.number in (None, motion.number)]
        if not motions:
            raise Refused("That vote is not open. /board shows what the table is waiting for.")
        min(motions, key=lambda motion: ctx.seat in motion.votes).votes[ctx.seat] = self.in_favour
        yield Voted(to=only(ctx.seat), in_favour=self.in_favour)


def voters(state: State, players: dict[Seat, str]) -> list[Seat]:
    return [seat for seat in players if not state.table.absent(seat)]


def waits(state: State, players: dict[Seat, str]) -> list[Wait]:
    return [
        Wait(
            motion.prompt,
            tuple(seat for seat in voters(state, players) if seat not in motion.votes),
            f"The table is voting: {motion.question} With no objection, it passes.",
            share=0.5,
            binding=False,
        )
        for motion in state.table.motions
    ]


def count(state: State, ctx: Context, expired: str = "") -> Events:
    """Settles each motion that has a majority, can no longer get one, or has run out of time."""
    for motion in list(state.table.motions):
        electors = {*voters(state, players := ctx.rules.players(state)), *(players.keys() & motion.votes)}
        votes = [vote for seat, vote in motion.votes.items() if seat in electors]
        ayes, noes = votes.count(True), votes.count(False)
        passed = 2 * ayes > len(electors) or (motion.prompt == expired and not noes)
        # Carrying one motion can sweep the others away.
        if motion in state.table.motions and (passed or 2 * noes >= len(electors) or motion.prompt == expired):
            state.table.motions.remove(motion)
            state.table.deadlines.pop(motion.prompt, None)
            yield from _conclude(motion, passed, state, replace(ctx, actor=None))


def _move(decision: Decision, question: str, state: State, ctx: Context) -> Events:
    table = state.table
    table.motions_moved += 1
    number, players = table.motions_moved, ctx.rules.players(state)
    table.motions.append(
        Motion(number=number, question=question, decision=decision.packed(), mover=ctx.seat, votes={ctx.seat: True})
    )
    others = tuple(seat for seat in voters(state, players) if seat != ctx.seat)
    yield Moved(to=EVERYONE, number=number, mover=players[ctx.seat], question=question, voters=others)


def _conclude(motion: Motion, passed: bool, state: State, ctx: Context) -> Events:
    decision = Decision.unpack(motion.decision)
    try:
        if passed:
            decision.question(state, ctx)
    except Refused as obstacle:
        yield Decided(to=EVERYONE, question=motion.question, passed=False, obstacle=str(obstacle))
        return
    yield Decided(to=EVERYONE, question=motion.question, passed=passed)
    if passed:
        yield from decision.carry(state, ctx)
