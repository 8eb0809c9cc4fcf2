"""A whole turn in a conflict as one move, so that the conflict can resolve on the last of them: rules 16 and 30."""

from contextlib import suppress

from dreadpost_rules.game import Command, Context, Event, Events
from dreadpost_rules.mistakes import Mistakes
from dreadpost_rules.model import Illegal, Refused
from dreadpost_rules.names import split, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.characters import NameDice, read_arena
from dreadpost_rules.slasher.conditions import read_conditions, require_possible
from dreadpost_rules.slasher.conflicts import JoinConflict, StartConflict, onlookers
from dreadpost_rules.slasher.labels import Label, as_typed, owes_label, suggested_labels
from dreadpost_rules.slasher.pools import from_prose
from dreadpost_rules.slasher.premises import story_of
from dreadpost_rules.slasher.roles import (
    fighters_of,
    find_character,
    narration,
    require_actor,
    require_conflict,
    require_scene,
)
from dreadpost_rules.slasher.stakes import can_die
from dreadpost_rules.slasher.state import MASK, Answer, Arena, Character, Orders, SlasherState
from dreadpost_rules.slasher.tags import Roll, Tag, require_uncommitted

# The usual stakes where nobody is being hunted: if the opener wins, and if the others do.
QUARRELS: dict[Arena, tuple[str, str]] = {
    "Social": ("They get their way.", "They stand their ground."),
    "Fleeing": ("They catch up.", "They get away."),
    "Fighting": ("They come out on top.", "They fight off the attack."),
}


class Commit(Command, kind="slasher.Commit"):
    """Joins in if need be, names and labels dice, tags, says what to do if beaten, and rolls."""

    # None keeps what is tagged.
    what: str | None = None
    text: Prose = ""
    # Undetermined dice to name, or for the unidentified slasher its labels. Without those, the bot suggests them.
    naming: str = ""
    weapon: str = ""
    # For this conflict alone, and secret. None leaves it to standing orders.
    if_beaten: Answer | None = None
    # For "blow", those to take, after which they give. For "give", those to suffer first.
    conditions: str = ""
    blow_line: Prose = ""
    give_line: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        conflict = require_conflict(state)
        if not fighters_of(state, ctx.seat) and onlookers(state, conflict, ctx.seat):
            yield from JoinConflict().apply(state, ctx)
        fighters, mistakes = require_uncommitted(state, ctx), Mistakes()
        masked, events = any(fighter.id == MASK for fighter in fighters), list[Event]()
        (naming, text), weapon = from_prose(self.naming, self.text), self.weapon.strip()
        if masked and not naming and owes_label(state):
            naming = as_typed(suggested_labels(state))
            if self.what == "all" and not state.character(MASK).objects and state.character(MASK).unnamed["object"]:
                weapon = weapon or story_of(state).weapon
        with mistakes.noted():
            if naming:
                events += (Label(entries=naming) if masked else NameDice(entries=naming)).apply(state, ctx)
        with mistakes.noted():
            if weapon:
                events += Label(entries=weapon, possession=True).apply(state, ctx)
        with mistakes.noted():
            just_named = {fighter.id: set(fighter.tags) if events else set[int]() for fighter in fighters}
            events += Tag(what=self.what).apply(state, ctx)
            for fighter in fighters:
                fighter.tags = sorted({*fighter.tags, *just_named[fighter.id]})
        with mistakes.noted():
            for fighter in fighters if self.if_beaten else ():
                fighter.plan = self._plan(state, fighter.id)
        mistakes.refuse()
        rolled = list(Roll(text=text).apply(state, ctx))
        # What they do is told before what is learnt from it.
        yield from (*rolled[:-1], *events, rolled[-1])

    def _plan(self, state: SlasherState, who: int) -> Orders:
        character, conditions = state.character(who), read_conditions(self.conditions)
        if "Dead" in conditions:
            raise Illegal("A Blow that is taken in advance never kills (rule 30). Name other Conditions.")
        if character.chosen:
            require_possible(character, conditions)
        return Orders(
            answer=self.if_beaten or "ask",
            conditions=conditions if character.chosen else [],
            press_on=self.if_beaten != "ask",
            blow_line=within(self.blow_line, "narration"),
            give_line=within(self.give_line, "narration"),
        )


class Attack(Commit, kind="slasher.Attack"):
    """Opens a conflict, and commits to it."""

    against: str
    arena: str = "Fighting"
    # If the attacker wins, and if the others do. Left empty, the bot words them.
    stakes: Prose = ""
    counter: Prose = ""
    lethal: bool = False

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        require_scene(state)
        attacker = require_actor(state, ctx, None)
        stakes, counter = self.stakes.strip(), self.counter
        if not stakes:
            stakes, usual = self._usual(state, attacker)
            counter = counter or usual
        opening = StartConflict(
            arena=self.arena, against=self.against, stakes=stakes, counter=counter, lethal=self.lethal
        )
        opened = list(opening.apply(state, ctx))
        committed = list(Commit.apply(self.model_copy(update={"text": ""}), state, ctx))
        yield from narration(ctx.seat, attacker.name, self.text)
        yield from (*opened, *committed)

    def _usual(self, state: SlasherState, attacker: Character) -> tuple[str, str]:
        lethal = self.lethal
        # Opening the conflict names all of its mistakes at once.
        with suppress(Refused):
            arena, foes = read_arena(self.arena), [find_character(state, name) for name in split(self.against)]
            lethal = lethal and any(can_die(state, foe) for foe in foes)
            if arena == "Social" or all(foe.slasher == attacker.slasher for foe in foes):
                won, lost = QUARRELS[arena]
                return "It ends in a death." if lethal else won, lost
        return usual_stakes(hunting=attacker.slasher, lethal=lethal, revealed=state.revealed)


def usual_stakes(*, hunting: bool, lethal: bool, revealed: bool) -> tuple[str, str]:
    """They name nobody, since no player wrote them and so nobody could erase them."""
    if not hunting:
        return ("It ends here." if lethal else "The slasher is beaten back."), "The slasher has them at its mercy."
    if not lethal:
        return "The slasher catches its prey, and marks them for later.", "The slasher's prey gets away."
    return (
        "The slasher is the last thing that its prey sees.",
        "The killing stops here." if revealed else "The slasher's prey lives, for now.",
    )
