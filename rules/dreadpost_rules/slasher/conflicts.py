"""Opening a conflict, its stakes, and who is in it: rules 15, 20 and 21."""

from collections.abc import Iterable

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.mistakes import Mistakes
from dreadpost_rules.model import (
    MAIN_ROOM,
    Duplicate,
    Forbidden,
    Illegal,
    Malformed,
    OverLimit,
    Seat,
    Unconfirmed,
    Untimely,
)
from dreadpost_rules.names import listed, pick, split
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.characters import read_arena
from dreadpost_rules.slasher.events import ArenaChanged, CalledOff, ConflictJoined, ConflictOpened, Fled
from dreadpost_rules.slasher.locations import bring_on, claim_card, found_at
from dreadpost_rules.slasher.roles import (
    find_character,
    hunting_side,
    lonely,
    names_of,
    on_stage,
    played_by,
    player_of,
    require_actor,
    require_calm,
    require_conflict,
    require_fighters,
    require_on_stage,
    require_scene,
    role,
    side_names,
)
from dreadpost_rules.slasher.stakes import at_stake, mortals, read_stakes, require_killable, stake_lives
from dreadpost_rules.slasher.state import MASK, Arena, Character, Conflict, Fighter, Side, SlasherState
from dreadpost_rules.slasher.tags import open_arenas, require_uncommitted


class StartConflict(Command, kind="slasher.StartConflict"):
    arena: str
    against: str
    # If the opener's side wins, and if the other does.
    stakes: Prose
    counter: Prose = ""
    # The opponents' lives are at stake.
    lethal: bool = False
    # Whom the framer opens it as. The slasher, unless an NPC is named.
    acting_as: str | None = None

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        scene = require_scene(state)
        scene.interrupted = True
        require_calm(state)
        opener, mistakes = require_actor(state, ctx, self.acting_as), Mistakes()
        with mistakes.noted():
            arena = read_arena(self.arena)
        with mistakes.noted():
            opponents = _read_opponents(state, opener, self.against)
        with mistakes.noted():
            stakes, counter = read_stakes(self.stakes, self.counter)
        mistakes.refuse()
        _require_arena(arena, [opener.id, *(opponent.id for opponent in opponents)])
        state.conflicts += 1
        state.conflict_room = ctx.channel or MAIN_ROOM
        _confirm_readers(state, opponents, ctx)
        conflict = state.conflict = Conflict(number=state.conflicts, arena=arena, stakes=stakes, counter=counter)
        conflict.singly = scene.finale
        scene.quarrelled |= arena == "Social"
        for opponent in opponents:
            # Nothing waits for an off-screen player unless they chose it.
            opponent.voiced_by = None
        for character in (opener, *opponents):
            _enlist(state, conflict, character, int(character is not opener))
        if self.lethal:
            require_killable(conflict, 1)
            stake_lives(state, conflict, 1)
        spared = (fighter for fighter in conflict.side(1) if self.lethal and not fighter.mortal and fighter.id != MASK)
        yield ConflictOpened(
            arena=arena,
            stakes=stakes,
            counter=counter,
            sides=side_names(state, conflict),
            mortal=mortals(state, conflict),
            spared=names_of(state, spared),
        )


def _confirm_readers(state: SlasherState, opponents: list[Character], ctx: Context) -> None:
    """Only Discord knows who can read a private scene, and whoever cannot would fight without seeing the dice."""
    if ctx.confirmed or state.table.audience_of(state.conflict_room).public:
        return
    present = (None, ctx.seat, *state.table.channels[state.conflict_room].writers)
    if unseen := [each.name for each in opponents if player_of(state, each) not in present]:
        raise Unconfirmed(
            f"This channel is private, so the conflict is told only here, though the board shows its stakes. "
            f"Can whoever plays {listed(unseen)} read it? If not, open it in the main channel."
        )


class JoinConflict(Command, kind="slasher.JoinConflict"):
    # Someone on the side to join. Left out, it is the side that faces the slasher.
    ally: str | None = None
    acting_as: str | None = None

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict = require_conflict(state)
        joiner = require_actor(state, ctx, self.acting_as)
        if not self.acting_as:
            joiner = next(iter(onlookers(state, conflict, ctx.seat)), joiner)
        if any(each.id == joiner.id for each in conflict.out):
            raise Illegal(f"{joiner.name} has given, and is out of this conflict. The scene goes on after it.")
        if conflict.fighter(joiner.id):
            raise Duplicate(f"{joiner.name} is in this conflict already. Pick up dice with /tag.")
        _require_arena(conflict.arena, [joiner.id])
        side = self._side(state, conflict, joiner)
        _require_unattacked(state, joiner, (state.character(each.id) for each in conflict.side(1 - side)))
        allies, mortal = names_of(state, conflict.side(side)), at_stake(state, conflict, joiner, side)
        if mortal and not ctx.confirmed:
            raise Unconfirmed(f"That side's lives are at stake, so {joiner.name} dies if it loses. Join it?")
        _enlist(state, conflict, joiner, side).mortal = mortal
        yield ConflictJoined(name=joiner.name, allies=allies, mortal=mortal)

    def _side(self, state: SlasherState, conflict: Conflict, joiner: Character) -> Side:
        if self.ally:
            named = ((state.character(each.id).name, each.side) for each in conflict.fighters)
            return pick(self.ally, named, "participant")
        if (hunters := hunting_side(state, conflict)) is None:
            raise Malformed("Say whose side you take: name one of them as your ally.")
        return hunters if joiner.slasher else 1 - hunters


class CallOff(Command, kind="slasher.CallOff"):
    """Before any dice, the opener may think better of it, and an identified slasher may refuse to talk."""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict = require_conflict(state)
        for fighter in require_fighters(state, ctx):
            if may_call_off(state, conflict, fighter):
                state.conflict = None
                yield CalledOff(name=state.character(fighter.id).name)
                return
        raise Forbidden(
            "Only its opener, or a slasher who refuses a Social conflict, can call one off, and only before the dice. "
            "You can concede with /conflict give."
        )


class ChangeArena(Command, kind="slasher.ChangeArena"):
    arena: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict, arena = require_conflict(state), read_arena(self.arena)
        fighter = require_uncommitted(state, ctx)[0]
        _require_arena(arena, (each.id for each in conflict.fighters))
        if arena not in other_arenas(state, conflict, fighter):
            raise Untimely(
                f"The arena cannot change to {arena} now. It changes after a Blow, once an exchange, "
                "and nobody can make a slasher talk."
            )
        conflict.arena, conflict.shifted_in = arena, conflict.exchange
        yield ArenaChanged(name=state.character(fighter.id).name, arena=arena)


class Flee(Command, kind="slasher.Flee"):
    location: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict, scene = require_conflict(state), require_scene(state)
        runner = next((each for each in require_uncommitted(state, ctx) if may_flee(state, conflict, each)), None)
        if runner is None:
            raise Illegal("Only the fleeing side of a Fleeing conflict can run, and once an exchange.")
        card = claim_card(state, self.location)
        if card == scene.card:
            raise Duplicate(f"You are at {state.cards[card].name} already. Name somewhere else to run to.")
        bystanders, drawn_in = found_at(state, card), []
        conflict.runners, conflict.fled_in = runner.side, conflict.exchange
        scene.card, scene.cast = card, []
        for fighter in conflict.fighters:
            _appear(state, state.character(fighter.id))
        for bystander in bystanders:
            if on_stage(state, bystander) and not lonely(state, [*state.cast, bystander]):
                _appear(state, bystander)
                drawn_in.append(role(bystander))
        yield Fled(name=state.character(runner.id).name, location=state.cards[card].name, drawn_in=tuple(drawn_in))


def onlookers(state: SlasherState, conflict: Conflict, seat: Seat) -> list[Character]:
    """This player's characters who could still take a side."""
    been_in = [each.id for each in (*conflict.fighters, *conflict.out)]
    free = (each for each in played_by(state, seat) if each.id not in been_in)
    masked_out = conflict.arena == "Social" or (state.scene and {*state.scene.attacked} & {*been_in})
    return [each for each in free if each.id != MASK or not masked_out]


def may_attack(state: SlasherState, attacker: Character, victim: Character) -> bool:
    return not (attacker.id == MASK and victim.innocent and state.scene and victim.id in state.scene.attacked)


def opponents_of(state: SlasherState, opener: Character) -> list[Character]:
    around = (each for each in state.figures if each is not opener and (each.slasher or state.in_scene(each)))
    return [each for each in around if on_stage(state, each) and may_attack(state, opener, each)]


def may_flee(state: SlasherState, conflict: Conflict, fighter: Fighter) -> bool:
    """Nobody runs from their victim. Between innocents, the fleeing side is the first to run."""
    chasing = fighter.side == hunting_side(state, conflict) or conflict.runners == 1 - fighter.side
    return conflict.arena == "Fleeing" and conflict.fled_in < conflict.exchange and not chasing


def may_call_off(state: SlasherState, conflict: Conflict, fighter: Fighter) -> bool:
    refuses = conflict.arena == "Social" and state.character(fighter.id).slasher
    return not conflict.begun and (refuses or (fighter is conflict.fighters[0] and not conflict.out))


def other_arenas(state: SlasherState, conflict: Conflict, fighter: Fighter) -> list[Arena]:
    if conflict.exchange in (1, conflict.shifted_in):
        return []
    return [arena for arena in open_arenas(state, conflict, fighter) if arena != conflict.arena]


def _read_opponents(state: SlasherState, opener: Character, typed: str) -> list[Character]:
    opponents = list({each.id: each for each in (find_character(state, name) for name in split(typed))}.values())
    if not opponents or opener in opponents:
        raise Illegal(f"Name someone other than {opener.name} as the opponent.")
    for opponent in opponents:
        require_on_stage(state, opponent)
        if not opponent.slasher and opponent not in state.cast:
            raise Illegal(f"{opponent.name} is not in this scene. /board shows who is.")
    _require_unattacked(state, opener, opponents)
    return opponents


def _require_unattacked(state: SlasherState, attacker: Character, victims: Iterable[Character]) -> None:
    if again := [victim.name for victim in victims if not may_attack(state, attacker, victim)]:
        raise OverLimit(
            f"Until the reveal the slasher attacks a character once a scene, and {listed(again)} "
            "faced it in this one. Choose someone else, or end the scene."
        )


def _require_arena(arena: Arena, who: Iterable[int]) -> None:
    if arena == "Social" and MASK in who:
        raise Illegal("The unidentified slasher cannot be in a Social conflict. Choose Fleeing or Fighting.")


def _enlist(state: SlasherState, conflict: Conflict, character: Character, side: Side) -> Fighter:
    assert state.scene
    conflict.fighters.append(Fighter(id=character.id, side=side))
    conflict.exposed += state.exposed if character.slasher else []
    # What they marked was not their last line after all.
    state.scene.finished = [seat for seat in state.scene.finished if seat != player_of(state, character)]
    _appear(state, character)
    return conflict.fighters[-1]


def _appear(state: SlasherState, character: Character) -> None:
    if character.id != MASK:
        bring_on(state, character)
    for witness in state.cast if state.conflict and state.conflict.fighter(MASK) else ():
        witness.alibis = sorted({*witness.alibis, state.scenes})
