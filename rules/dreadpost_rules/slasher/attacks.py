"""A whole turn in a conflict as one move, so that the conflict can resolve on the last of them: rules 16 and 30."""

from contextlib import suppress

from dreadpost_rules.game import Command, Context, Event, Events
from dreadpost_rules.mistakes import Mistakes
from dreadpost_rules.model import Illegal, Refused, Stale
from dreadpost_rules.names import split, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.blows import read_order
from dreadpost_rules.slasher.characters import NameDice, read_arena
from dreadpost_rules.slasher.conditions import read_conditions, require_possible
from dreadpost_rules.slasher.conflicts import JoinConflict, StartConflict, onlookers
from dreadpost_rules.slasher.labels import Label, as_typed, owes_label, suggested_labels
from dreadpost_rules.slasher.pools import from_prose
from dreadpost_rules.slasher.premises import story_of
from dreadpost_rules.slasher.prizes import Contest, Outcome, Terms, contest, open_terms, usual_terms
from dreadpost_rules.slasher.relevance import is_plain
from dreadpost_rules.slasher.roles import (
    fighters_of,
    find_character,
    names_of,
    narration,
    require_actor,
    require_calm,
    require_conflict,
    require_scene,
)
from dreadpost_rules.slasher.stakes import can_die
from dreadpost_rules.slasher.state import MASK, Answer, Character, Conflict, Fighter, Id, Orders, SlasherState
from dreadpost_rules.slasher.tags import NOTHING, Tag, commit, require_uncommitted, tag_named, taggable


class Commit(Command, kind="slasher.Commit"):
    """Joins in if need be, names and labels dice, tags, says what to do if beaten, and rolls."""

    # None keeps what is tagged.
    what: str | None = None
    # Also tags what plainly bears on the conflict.
    implied: bool = False
    # `what` was typed beside the text, so what only that names is not tagged.
    exact: bool = False
    text: Prose = ""
    # Undetermined dice to name, or for the unidentified slasher its labels. Without those, the bot suggests them.
    naming: str = ""
    weapon: str = ""
    # For this conflict alone, and secret. None leaves it to standing orders.
    if_beaten: Answer | None = None
    # For "blow", those to take, after which they give. For "give", those to suffer first.
    conditions: str = ""
    # Those two in one, for a menu: "blow Bloodied".
    order: str = ""
    blow_line: Prose = ""
    give_line: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        return self._commit(state, ctx, self.text)

    def _commit(self, state: SlasherState, ctx: Context, line: str) -> Events:
        conflict = require_conflict(state)
        if not fighters_of(state, ctx.seat) and onlookers(state, conflict, ctx.seat):
            yield from (joined.model_copy(update={"rolls": True}) for joined in JoinConflict().apply(state, ctx))
        fighters, mistakes = require_uncommitted(state, ctx), Mistakes()
        masked, events = any(fighter.id == MASK for fighter in fighters), list[Event]()
        (naming, text), weapon = from_prose(self.naming, line), self.weapon.strip()
        if masked and not naming and owes_label(state):
            naming, weapon = as_typed(suggested_labels(state)), weapon or self._usual_weapon(state)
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
                implied = self._implied(state, conflict, fighter) if self.implied else ()
                fighter.tags = sorted({*fighter.tags, *just_named[fighter.id], *implied})
            if not self.exact:
                tag_named(state, ctx, self.text)
        with mistakes.noted():
            for fighter in fighters if self.if_beaten or self.order else ():
                fighter.plan = self._plan(state, fighter.id)
        mistakes.refuse()
        rolled = list(commit(state, ctx, text))
        # What they do is told before what is learnt from it.
        yield from (*rolled[:-1], *events, rolled[-1])

    def _usual_weapon(self, state: SlasherState) -> str:
        """For an unidentified slasher that has none yet, unless it tags nothing."""
        mask, tags = state.character(MASK), self.implied or self.what not in (None, *NOTHING)
        return story_of(state).weapon if tags and not mask.objects and mask.unnamed["object"] else ""

    def _implied(self, state: SlasherState, conflict: Conflict, fighter: Fighter) -> list[Id]:
        sources, company = taggable(state, conflict, fighter), names_of(state, conflict.fighters)
        return [source.id for source in sources if is_plain(source, conflict.arena, company)]

    def _plan(self, state: SlasherState, who: int) -> Orders:
        answer, typed = read_order(self.order) if self.order else (self.if_beaten or "ask", self.conditions)
        character, conditions = state.character(who), read_conditions(typed)
        if "Dead" in conditions:
            raise Illegal("A Blow that is taken in advance never kills. Name other Conditions.")
        if character.chosen:
            require_possible(character, conditions)
        return Orders(
            answer=answer,
            conditions=conditions if character.chosen else [],
            press_on=answer != "ask",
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
    # The key of the bot's stakes to play for, if they are not left to it.
    over: str = ""
    lethal: bool = False

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        scene, attacker = require_scene(state), require_actor(state, ctx, None)
        terms = self._terms(state, attacker)
        lost = Outcome(self.counter) if self.counter else terms.lost
        opening = StartConflict(
            arena=self.arena, against=self.against, stakes=terms.won.words, counter=lost.words, lethal=self.lethal
        )
        opened = list(opening.apply(state, ctx))
        require_conflict(state).prizes = terms.won.prizes, lost.prizes
        scene.staked += [terms.key] if terms.key else []
        committed = list(self._commit(state, ctx, line=""))
        yield from narration(ctx.seat, attacker.name, self.text)
        yield from (*opened, *committed)

    def _terms(self, state: SlasherState, attacker: Character) -> Terms:
        if self.stakes.strip():
            return Terms("", "", Outcome(self.stakes), Outcome(""))
        kind: Contest = "hunt"
        lethal = self.lethal
        # Opening the conflict names all of its mistakes at once.
        with suppress(Refused):
            foes = [find_character(state, name) for name in split(self.against)]
            kind = contest(attacker, foes, read_arena(self.arena))
            lethal = lethal and any(can_die(state, foe) for foe in foes)
        if not self.over:
            return usual_terms(state, attacker, kind, lethal=lethal)
        require_calm(state)
        if chosen := next((each for each in open_terms(state, attacker, kind) if each.key == self.over), None):
            return chosen
        raise Stale("Those stakes can no longer be played for in this scene. /next has others.")
