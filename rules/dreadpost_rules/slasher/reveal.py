"""Identifying the slasher: rules 25 and 26."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from dreadpost_rules.audience import only
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Duplicate, Illegal, Seat, Untimely
from dreadpost_rules.names import pick, split
from dreadpost_rules.slasher.characters import STRANGER
from dreadpost_rules.slasher.conditions import revive
from dreadpost_rules.slasher.events import BallotCast, Unmasked, VoteOpened
from dreadpost_rules.slasher.inheritance import undecided
from dreadpost_rules.slasher.labels import TO_LABEL, arm, labelled_so_far
from dreadpost_rules.slasher.npcs import make_npc
from dreadpost_rules.slasher.roles import present, require_pc, survivors
from dreadpost_rules.slasher.state import MASK, Ballot, Id, SlasherState
from dreadpost_rules.table.presence import ShowsOnBoard

VOTE_PROMPT = "unmask"
# Stands on a ballot for an NPC whom nobody has met.
NOBODY_KNOWN: Id = -1


class Identify(ShowsOnBoard, Command, kind="slasher.Identify"):
    """A sealed ballot, which can be changed until the last one is in."""

    attends = False
    # Several names are one vote, for all of them together.
    suspects: str
    # Whether the voter's own PC may be the slasher.
    willing: bool = True
    # It counts if someone among the suspects does not stand.
    second: str = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        state.table.require_phase("playing")
        require_pc(state, ctx)
        if state.revealed:
            raise Duplicate("The slasher has been identified already. /board shows who it is.")
        if state.ballots is None:
            raise Untimely(
                f"The vote opens between scenes, once all {TO_LABEL} of the slasher's dice are labelled. "
                f"So far {labelled_so_far(state)} are."
            )
        names = suspects(state)
        slate, second = _read_slate(state, self.suspects), _read_slate(state, self.second) if self.second else []
        state.ballots[ctx.seat] = Ballot(suspects=slate, willing=self.willing, second=second)
        yield BallotCast(
            to=only(ctx.seat),
            suspects=tuple(names[who] for who in slate),
            willing=self.willing,
            second=tuple(names[who] for who in second),
        )


def _read_slate(state: SlasherState, typed: str) -> list[Id]:
    named = [(name, who) for who, name in suspects(state).items()]
    slate = sorted({pick(each, named, "suspect") for each in split(typed)})
    if not slate or not _spares_someone(state, slate):
        raise Illegal("Name at least one suspect, and leave at least one living player character innocent.")
    return slate


def suspects(state: SlasherState) -> dict[Id, str]:
    known = (each for each in state.characters if each.id != MASK and _spares_someone(state, [each.id]))
    return {**{each.id: each.name for each in known}, NOBODY_KNOWN: STRANGER}


def alibis(state: SlasherState) -> tuple[tuple[str, tuple[int, ...]], ...]:
    seen = {each.id: tuple(each.alibis) for each in state.characters}
    return tuple((name, seen.get(who, ())) for who, name in suspects(state).items())


def yet_to_vote(state: SlasherState) -> tuple[Seat, ...]:
    seats = (pc.seat for pc in state.pcs if present(state, pc))
    return tuple(seat for seat in seats if seat is not None and seat not in (state.ballots or {}))


def open_vote(state: SlasherState) -> Events:
    state.ballots, state.framer = {}, None
    yield VoteOpened(seats=yet_to_vote(state), suspects=alibis(state))


def unmask(state: SlasherState, ctx: Context) -> Events:
    names = suspects(state)
    ballots = {seat: ballot for seat, ballot in (state.ballots or {}).items() if state.pc(seat)}
    votes, passed_on, leaders = _tally(state, ballots)
    winner = leaders[ctx.dice.roll("reveal", 1, len(leaders))[0] - 1 if leaders[1:] else 0]
    slashers = [make_npc(state, STRANGER, "A") if who == NOBODY_KNOWN else state.character(who) for who in winner]
    returned = tuple(slasher.name for slasher in slashers if not slasher.alive)
    for slasher in slashers:
        revive(state, slasher)
        slasher.slasher, slasher.pawn = True, None
        # An NPC needs Conditions in order to die as a PC does.
        slasher.chosen = slasher.chosen or ["Bloodied", "Unprepared", "Lame Duck"]
    arm(state)
    state.ballots, state.revealed, state.wishes = None, True, {}
    state.revealed_after, state.clues = state.scenes, []
    yield Unmasked(
        names=tuple(slasher.name for slasher in slashers),
        returned=returned,
        tally=tuple((tuple(names[who] for who in slate), number) for slate, number in votes.most_common()),
        by_dice=len(leaders) > 1,
        passed_on=passed_on,
        void=len(ballots) - votes.total(),
        heirs=tuple(dict.fromkeys(undecided(state).values())),
    )


class _Tally(NamedTuple):
    votes: Counter[tuple[Id, ...]]
    # How many of them are second choices.
    passed_on: int
    # The slates that tie for first place. With no votes, whoever stands.
    leaders: list[tuple[Id, ...]]


def _tally(state: SlasherState, ballots: dict[Seat, Ballot]) -> _Tally:
    # Silence is no consent: a PC stands only if their player voted and did not decline.
    unwilling = {pc.id for pc in state.pcs if pc.seat not in ballots or not ballots[pc.seat].willing}
    standing = suspects(state).keys() - unwilling

    def stands(slate: list[Id]) -> bool:
        return bool(slate) and standing >= set(slate) and _spares_someone(state, slate)

    firsts = [ballot.suspects for ballot in ballots.values() if stands(ballot.suspects)]
    seconds = [ballot.second for ballot in ballots.values() if not stands(ballot.suspects) and stands(ballot.second)]
    # Sorted, so that the tally does not show who voted first.
    votes = Counter(sorted(map(tuple, firsts + seconds)))
    leaders = sorted(slate for slate in votes if votes[slate] == max(votes.values()))
    leaders = leaders or [(pc.id,) for pc in state.pcs if pc.id in standing] or [(NOBODY_KNOWN,)]
    return _Tally(votes, len(seconds), leaders)


def _spares_someone(state: SlasherState, slate: Collection[Id]) -> bool:
    living = survivors(state)
    playing = [pc for pc in living if pc.seat not in state.table.benched] or living
    return any(pc.id not in slate for pc in playing)
