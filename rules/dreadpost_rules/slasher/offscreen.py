"""What the dead and the off-screen can do: rule 32. Nothing ever waits for any of it."""

from typing import Literal

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Illegal, NotFound, Seat
from dreadpost_rules.names import pick, unused
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.characters import describe
from dreadpost_rules.slasher.events import ClueProposed, Exposed, OmenOffered
from dreadpost_rules.slasher.labels import clue_names, unclaimed
from dreadpost_rules.slasher.pools import from_prose, holds, read_entry, spell
from dreadpost_rules.slasher.roles import director, hunters, in_play, narration, note_cutaway, require_pc, require_scene
from dreadpost_rules.slasher.state import Character, Clue, Omen, SlasherState, Source
from dreadpost_rules.table.attendance import end_absence

OMEN_DIE = 8
MEANWHILE = "Meanwhile"
Offering = Literal["omen", "clue"]


class OfferOmen(Command, kind="slasher.OfferOmen"):
    """An omen is a die for the slasher in its next conflict, and a lucky break one for those who face it."""

    lucky: bool = False
    text: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        pc = _require_off_screen(state, ctx, "omen")
        state.omens.append(Omen(seat=ctx.seat, lucky=self.lucky, sides=OMEN_DIE))
        state.omens_offered += 1
        yield from narration(ctx.seat, MEANWHILE, self.text)
        yield OmenOffered(name=pc.name, lucky=self.lucky, sides=OMEN_DIE)


class ProposeClue(Command, kind="slasher.ProposeClue"):
    """Before the reveal it is a label for a framer to use. After it, it turns a label against the slasher."""

    clue: str
    text: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        pc = _require_off_screen(state, ctx, "clue")
        clue, text = (self.clue, self.text) if state.revealed else from_prose(self.clue, self.text)
        yield from narration(ctx.seat, MEANWHILE, text)
        if state.revealed:
            source = pick(clue, ((each.name, each) for each in exposable(state)), "clue left to explain")
            state.exposed.append(source.id)
            state.explained.append(source.id)
            yield Exposed(name=pc.name, clue=describe(source))
            return
        entry, free = read_entry(clue), unclaimed(state)
        dice = entry.dice or free[:1]
        if len(dice) > 1 or entry.spotlight or not holds(free, dice):
            raise NotFound(f"A clue takes one of the slasher's dice, with no spotlight. Left: {spell(free)}.")
        unused(entry.name, clue_names(state), "clue")
        state.clues.append(Clue(seat=ctx.seat, name=entry.name, sides=dice[0]))
        yield ClueProposed(name=pc.name, clue=f"{entry.name} {spell(dice)}")


def exposable(state: SlasherState) -> list[Source]:
    """The labels that the slasher has inherited, and that nobody has yet explained."""
    inherited = (source for each in state.slashers if each.alive for source in each.sources if source.seen_in)
    return [source for source in inherited if source.kind != "object" and source.id not in state.explained]


def obstacle(state: SlasherState, seat: Seat, what: Offering) -> str:
    """Why this player cannot offer one now. Empty if they can."""
    if state.table.absent(seat):
        # The move would bring them back first, and perhaps into the scene.
        state = state.model_copy(update={"table": state.table.model_copy()})
        end_absence(state.table, seat)
    # A framer who no longer plays the slasher is as far off screen as anyone.
    onlooker = seat not in in_play(state) or (seat == director(state) and seat not in hunters(state))
    if state.scene is None or not onlooker:
        return "That is for those who are outside the scene being played. /next shows what you can do."
    if seat in state.scene.offered.get(what, ()):
        return f"You have offered your {what} for this scene. You get another in the next."
    # With no clue left, a slasher who lurks would leave the dead with nothing to do for scenes together.
    only_omens = state.revealed and not exposable(state)
    if not only_omens and any(each.seat == seat for each in (state.omens if what == "omen" else state.clues)):
        return f"Your last {what} has not been used yet. You can offer another once it has."
    if what == "clue" and not (exposable(state) if state.revealed else unclaimed(state)):
        return "There is no clue left to offer. You can offer an omen or a lucky break."
    return ""


def _require_off_screen(state: SlasherState, ctx: Context, what: Offering) -> Character:
    scene, pc = require_scene(state), require_pc(state, ctx)
    if why_not := obstacle(state, ctx.seat, what):
        raise Illegal(why_not)
    scene.offered.setdefault(what, []).append(ctx.seat)
    note_cutaway(state, ctx.seat)
    return pc
