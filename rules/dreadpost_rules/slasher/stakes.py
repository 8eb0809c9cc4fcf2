"""What a conflict is for: rules 15 and 21."""

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Illegal, Seat, Unconfirmed, Untimely
from dreadpost_rules.names import tidy, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.events import LifeStaked, StakesProposed, StakesSettled
from dreadpost_rules.slasher.labels import labelled_so_far
from dreadpost_rules.slasher.roles import director, names_of, player_of, require_conflict, require_fighters, side_names
from dreadpost_rules.slasher.state import MASK, Character, Conflict, Fighter, Offer, Side, SlasherState

STAKES_LIMIT = 200
HARMED_ENOUGH = 2


class ProposeStakes(Command, kind="slasher.ProposeStakes"):
    # If the proposer's side wins, and if the other does.
    stakes: Prose
    counter: Prose = ""
    # The other side's lives are at stake.
    lethal: bool = False

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict = require_conflict(state)
        fighter = next((each for each in require_fighters(state, ctx) if may_propose(conflict, each)), None)
        if fighter is None:
            raise Untimely("Each side may propose other stakes once, before it rolls. These stakes stand.")
        if self.lethal:
            require_killable(conflict, 1 - fighter.side)
        stakes, counter = read_stakes(self.stakes, self.counter)
        conflict.offer = Offer(side=fighter.side, stakes=stakes, counter=counter, lethal=self.lethal)
        conflict.have_offered.append(fighter.side)
        yield StakesProposed(name=state.character(fighter.id).name, stakes=stakes, counter=counter, lethal=self.lethal)


class AnswerStakes(Command, kind="slasher.AnswerStakes"):
    accept: bool

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict = require_conflict(state)
        if conflict.offer is None or ctx.seat not in judges(state, conflict):
            raise Untimely("No proposal of stakes awaits your answer. /board shows who is awaited.")
        if self.accept or director(state) in (ctx.seat, None):
            yield settle_stakes(state, conflict, self.accept)
        else:
            conflict.offer.deadlocked = True


class StakeLife(Command, kind="slasher.StakeLife"):
    """A player's consent to their character's death as the stakes."""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict = require_conflict(state)
        fighter = next((each for each in require_fighters(state, ctx) if may_consent(conflict, each)), None)
        if fighter is None:
            raise Untimely("Nobody is asking for your consent to lethal stakes. /board shows the stakes.")
        name = state.character(fighter.id).name
        if not ctx.confirmed:
            raise Unconfirmed(f"Stake {name}'s life? They die if their side loses this conflict.")
        fighter.mortal = True
        yield LifeStaked(name=name)


def read_stakes(stakes: str, counter: str) -> tuple[str, str]:
    noun = "text of the stakes"
    return tidy(stakes, noun, STAKES_LIMIT), within(" ".join(counter.split()), noun, STAKES_LIMIT)


def may_propose(conflict: Conflict, fighter: Fighter) -> bool:
    return not (conflict.begun or conflict.offer or fighter.committed or fighter.side in conflict.have_offered)


def may_consent(conflict: Conflict, fighter: Fighter) -> bool:
    return fighter.side == conflict.doomed and not fighter.mortal and fighter.id != MASK


def judges(state: SlasherState, conflict: Conflict) -> list[Seat]:
    """Who must answer a proposal: the other side, and after a refusal the framer."""
    assert conflict.offer
    others = [player_of(state, state.character(each.id)) for each in conflict.side(1 - conflict.offer.side)]
    seats = [director(state)] if conflict.offer.deadlocked else others
    return [seat for seat in dict.fromkeys(seats) if seat is not None and not state.table.absent(seat)]


def settle_stakes(state: SlasherState, conflict: Conflict, accepted: bool) -> StakesSettled:
    offer, conflict.offer = conflict.offer, None
    if offer and accepted:
        conflict.stakes, conflict.counter, conflict.named_by = offer.stakes, offer.counter, offer.side
        conflict.prizes = (), ()
        stake_lives(state, conflict, 1 - offer.side if offer.lethal else None)
        for fighter in conflict.fighters:
            # Nobody dies of a roll or a concession that they made for smaller stakes.
            if fighter.mortal:
                fighter.committed = fighter.gave = False
    sides, mortal = side_names(state, conflict, conflict.named_by), mortals(state, conflict)
    return StakesSettled(stakes=conflict.stakes, counter=conflict.counter, sides=sides, changed=accepted, mortal=mortal)


def stake_lives(state: SlasherState, conflict: Conflict, side: Side | None) -> None:
    conflict.doomed = side
    for fighter in conflict.fighters:
        fighter.mortal = at_stake(state, conflict, state.character(fighter.id), fighter.side)


def at_stake(state: SlasherState, conflict: Conflict, character: Character, side: Side) -> bool:
    """Whether they would die if this side lost."""
    return conflict.doomed is not None and (state.revealed or side == conflict.doomed) and can_die(state, character)


def can_die(state: SlasherState, character: Character) -> bool:
    return character.id != MASK and (not character.chosen or len(character.active) >= shield(state))


def shield(state: SlasherState) -> int:
    """How many active Conditions a PC must have before their life can be at stake."""
    if state.revealed or state.table.house_rules.get("lethal") == "any-time":
        return 0
    falls = state.pacing.shield_falls
    return HARMED_ENOUGH - (falls is not None and labelled_so_far(state) >= falls)


def mortals(state: SlasherState, conflict: Conflict) -> tuple[str, ...]:
    return names_of(state, (fighter for fighter in conflict.fighters if fighter.mortal))


def require_killable(conflict: Conflict, side: Side) -> None:
    if all(fighter.id == MASK for fighter in conflict.side(side)):
        raise Illegal("The unidentified slasher can be driven off but not killed. Leave out lethal.")
