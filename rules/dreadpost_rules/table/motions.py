"""Group decisions. Whoever has the authority makes one alone; anyone else puts it to a vote."""

import re
from abc import abstractmethod
from dataclasses import replace
from enum import Enum, auto
from typing import Any, ClassVar

from dreadpost_rules.audience import EVERYONE, only
from dreadpost_rules.game import Command, Context, Events, State, Wait
from dreadpost_rules.model import DAY, Instant, OverLimit, Refused, Seat, Stale, Unconfirmed
from dreadpost_rules.table.events import Decided, Moved, SeatChallenged, Voted
from dreadpost_rules.table.players import require_player
from dreadpost_rules.table.presence import ShowsOnBoard, is_quiet
from dreadpost_rules.table.state import Motion, Table

MOST_OPEN = 5
UNHURRIED = 3 * DAY


class Outcome(Enum):
    PASSED = auto()
    DEFEATED = auto()
    # Nobody objected, and too few agreed.
    LAPSED = auto()


class Decision(Command, kind=None):
    attends = False
    confirms: ClassVar[bool] = False
    # The host may do it alone, even with no GM's powers.
    for_host: ClassVar[bool] = False
    # So may a member who manages the channel.
    for_moderators: ClassVar[bool] = False
    # The players may vote on it even when there is a GM.
    over_the_gm: ClassVar[bool] = False
    # Silence never passes it. It takes a majority of all the players, away or not, and the consent of its `losers`.
    # Only those who had gone quiet before it was moved, and stay so until its time is up, are left out.
    irreversible: ClassVar[bool] = False
    # It takes something from a player. If its question names none, that could be any of them.
    personal: ClassVar[bool] = False

    @abstractmethod
    def question(self, state: Any, ctx: Context) -> str:
        """Checks that it can be done, changing nothing, and asks it in plain text: "End the scene?".

        It is asked again when a vote passes, with no actor, since the game may have moved on.
        """

    @abstractmethod
    def carry(self, state: Any, ctx: Context) -> Events:
        """Does it. This never refuses."""

    def concerns(self) -> set[Seat]:
        """The seats that it names. A vote on it is dropped if somebody else comes to sit in one."""
        return set()

    def losers(self, state: Any) -> list[Seat]:
        """Those whom it would unseat. Each is told in private, and can stop it."""
        return []

    def passes_in_silence(self, state: Any, now: Instant) -> bool:
        """Whether the deadline may carry it when nobody has objected."""
        return not self.irreversible

    def authorised(self, state: Any, ctx: Context) -> bool:
        table = state.table
        hosts = ctx.actor == table.host and (self.for_host or (table.phase == "lobby" and not self.losers(state)))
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
            raise OverLimit(f"{MOST_OPEN} votes are open already. Settle one with /vote first.")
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


class Vote(ShowsOnBoard, Command, kind="table.Vote"):
    attends = False
    # None is the oldest motion that awaits the voter.
    number: int | None = None
    in_favour: bool

    def apply(self, state: State, ctx: Context) -> Events:
        motions = [motion for motion in state.table.motions if self.number in (None, motion.number)]
        own = [motion for motion in motions if ctx.seat in decision_of(motion).losers(state)]
        if own and ctx.seat not in ctx.rules.players(state):
            motions = own
        else:
            require_player(state, ctx)
        if not motions:
            raise Stale("That vote is not open. /board shows what the table is waiting for.")
        motion = min(motions, key=lambda motion: ctx.seat in motion.votes)
        motion.votes[ctx.seat] = self.in_favour
        yield Voted(to=only(ctx.seat), in_favour=self.in_favour, settles=_outcome(motion, state, ctx) is not None)


def decision_of(motion: Motion) -> Decision:
    return Decision.unpack(motion.decision)


def drop_motions_about(table: Table, *seats: Seat) -> None:
    table.motions = [motion for motion in table.motions if decision_of(motion).concerns().isdisjoint(seats)]


def waits(state: State, players: dict[Seat, str]) -> list[Wait]:
    found = []
    for motion in state.table.motions:
        decision = decision_of(motion)
        rule = "It cannot be undone, so please answer." if decision.irreversible else "With no objection, it may pass."
        seats = tuple(seat for seat in _asked(decision, state, players) if seat not in motion.votes)
        found.append(Wait(motion.prompt, seats, f"The table is voting: {motion.question} {rule}", 0.5, binding=False))
    return found


def due(motion: Motion, table: Table, now: Instant) -> Instant:
    """Votes run out even at the manual pace, or a table of which half had vanished could never decide anything."""
    usual = table.pace.due(now, 0.5) or now + UNHURRIED
    return max(usual, now + UNHURRIED) if decision_of(motion).irreversible else usual


def count(state: State, ctx: Context, expired: str = "") -> Events:
    """Settles each motion that has passed, can no longer pass, or has run out of time."""
    for motion in list(state.table.motions):
        # Carrying one motion can sweep the others away.
        if motion in state.table.motions and (
            outcome := _outcome(motion, state, ctx, time_up=motion.prompt == expired)
        ):
            state.table.motions.remove(motion)
            state.table.deadlines.pop(motion.prompt, None)
            yield from _conclude(motion, state, replace(ctx, actor=None), outcome)


def _outcome(motion: Motion, state: State, ctx: Context, *, time_up: bool = False) -> Outcome | None:
    """None while it is still open."""
    decision, players, votes = decision_of(motion), ctx.rules.players(state), motion.votes
    vanished = motion.quiet if time_up else []
    electors = players.keys() & {*_asked(decision, state, players), *votes} - {*vanished}
    ayes, noes = (sum(votes.get(seat) is side for seat in electors) for side in (True, False))
    consents = [votes.get(seat) for seat in decision.losers(state) if seat not in vanished]
    # Whoever it names may have answered in a post, which is no vote, but is no consent either.
    contested = noes or not votes.keys() >= {*motion.present}
    unopposed = time_up and not contested and decision.passes_in_silence(state, ctx.now)
    passed = all(consents) and (2 * ayes > len(electors) or unopposed)
    if passed:
        return Outcome.PASSED
    if time_up or 2 * noes >= len(electors) or False in consents:
        return Outcome.DEFEATED if noes or False in consents else Outcome.LAPSED
    return None


def _asked(decision: Decision, state: State, players: dict[Seat, str]) -> list[Seat]:
    if decision.irreversible:
        return [seat for seat in dict.fromkeys([*players, *decision.losers(state)]) if seat not in state.table.vacant]
    return [seat for seat in players if not state.table.absent(seat)]


def _move(decision: Decision, question: str, state: State, ctx: Context) -> Events:
    table, players = state.table, ctx.rules.players(state)
    table.motions_moved += 1
    number, mover = table.motions_moved, players[ctx.seat]
    others = tuple(seat for seat in _asked(decision, state, players) if seat != ctx.seat)
    motion = Motion(
        number=number, question=question, decision=decision.packed(), mover=ctx.seat, votes={ctx.seat: True}
    )
    motion.named = [seat for seat, name in players.items() if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", question)]
    if decision.personal and not motion.named:
        motion.named = list(players)
    if decision.irreversible:
        motion.quiet = [seat for seat in others if is_quiet(table, seat, ctx.now)]
    table.motions.append(motion)
    yield Moved(
        to=EVERYONE,
        number=number,
        mover=mover,
        question=question,
        voters=others,
        named=tuple(players[seat] for seat in motion.named if seat != ctx.seat),
        irreversible=decision.irreversible,
        needs_consent=bool(decision.losers(state)),
    )
    for seat in decision.losers(state):
        if seat != ctx.seat:
            yield SeatChallenged(to=only(seat), number=number, mover=mover, question=question, title=table.title)


def _conclude(motion: Motion, state: State, ctx: Context, outcome: Outcome) -> Events:
    decision, passed, lapsed = decision_of(motion), outcome is Outcome.PASSED, outcome is Outcome.LAPSED
    try:
        if passed or lapsed:
            decision.question(state, ctx)
    except Refused as obstacle:
        yield Decided(to=EVERYONE, question=motion.question, passed=False, obstacle=str(obstacle))
        return
    yield Decided(to=EVERYONE, question=motion.question, passed=passed, lapsed=lapsed)
    if passed:
        yield from decision.carry(state, ctx)
