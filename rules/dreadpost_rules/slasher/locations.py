"""Location cards and pawns: rules 9 and 11."""

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Ambiguous, Duplicate, Illegal, Malformed, NotFound, OverLimit, Untimely
from dreadpost_rules.names import fold, listed, pick, tidy
from dreadpost_rules.slasher.events import Dealt, DiceMoved, PawnMoved
from dreadpost_rules.slasher.labels import new_mask
from dreadpost_rules.slasher.lengths import Length
from dreadpost_rules.slasher.pools import draw, holds, read_pool, spell
from dreadpost_rules.slasher.premises import bundled
from dreadpost_rules.slasher.roles import lonely, require_calm, require_living
from dreadpost_rules.slasher.state import Card, Character, SlasherState
from dreadpost_rules.slasher.stories import STORIES
from dreadpost_rules.table.lobby import set_up_table
from dreadpost_rules.table.motions import Decision
from dreadpost_rules.table.pace import Pace

USUAL_CARDS, FEWEST_CARDS, MOST_CARDS = 5, 2, 12
# After a name, it says that the place is not a known one that begins in the same way.
NEW = " (new)"
DICE = [4] * 10 + [6] * 14 + [8] * 6


class Open(Command, kind="slasher.Open"):
    title: str = "Teen Slasher"
    pace: Pace = Pace()
    locations: int = USUAL_CARDS
    length: Length = "season"
    # A bundled premise, or "none". Left empty, a die picks one.
    premise: str = "none"

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        set_up_table(state, ctx, title=self.title, pace=self.pace, has_gm=False)
        _require_count(self.locations)
        state.characters, state.length = [new_mask()], self.length
        if self.length == "evening":
            state.table.house_rules["labels"] = "entries"
        key = self.premise or list(STORIES)[ctx.dice.roll("lobby/premise", 1, len(STORIES))[0] - 1]
        state.premise = bundled(key)
        state.deck = ctx.dice.shuffled("lobby/deal", DICE)
        yield _deal(state, self.locations).model_copy(update={"opens": True})


class Redeal(Decision, kind="slasher.Redeal"):
    locations: int

    def question(self, state: SlasherState, ctx: Context) -> str:
        state.table.require_phase("lobby")
        _require_count(self.locations)
        return f"Deal the dice again, over {self.locations} locations?"

    def carry(self, state: SlasherState, ctx: Context) -> Events:
        yield _deal(state, self.locations)


class MoveDice(Decision, kind="slasher.MoveDice"):
    dice: str
    # Cards are counted from 1.
    source: int
    target: int

    def question(self, state: SlasherState, ctx: Context) -> str:
        state.table.require_phase("lobby")
        if self.source == self.target or not {self.source, self.target} <= set(range(1, len(state.cards) + 1)):
            raise Malformed(f"Name two different cards, from 1 to {len(state.cards)}.")
        dice, held = read_pool(self.dice), state.cards[self.source - 1].dice
        if not dice or not holds(held, dice):
            raise NotFound(f"Card {self.source} holds {spell(held)}. Move some of those.")
        return f"Move {spell(dice)} from card {self.source} to card {self.target}?"

    def carry(self, state: SlasherState, ctx: Context) -> Events:
        dice = read_pool(self.dice)
        draw(state.cards[self.source - 1].dice, dice)
        state.cards[self.target - 1].dice += dice
        yield DiceMoved(dice=spell(dice), source=self.source, target=self.target)


class MovePawn(Command, kind="slasher.MovePawn"):
    location: str

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        require_calm(state)
        pc = require_living(state, ctx)
        if pc.slasher:
            raise Illegal("A slasher turns up anywhere, and needs no pawn. Step in with /conflict start.")
        card = claim_card(state, self.location)
        name = state.cards[card].name
        if state.scene and (pc in state.cast or card == state.scene.card):
            raise Untimely("Nobody walks into or out of a scene: pawns move between scenes. Try /next.")
        if card == pc.pawn:
            raise Duplicate(f"{pc.name} is at {name} already.")
        if "Alone" in pc.active and lonely(state, [pc, *found_at(state, card)]):
            raise Illegal(f"{pc.name} is Alone and cannot join anyone at {name}. Choose an empty place.")
        pc.pawn = card
        yield PawnMoved(name=pc.name, location=name)


def claim_card(state: SlasherState, typed: str) -> int:
    """The card of this location. A new one is written on the first blank card."""
    name = tidy(typed.removesuffix(NEW), "location")
    known = [(card.name, index) for index, card in enumerate(state.cards) if card.name]
    # "The" is ignored, but a later word is no match: "House" is a new place beside "Boat house".
    begun = [(known_name, index) for known_name, index in known if _bare(known_name).startswith(_bare(name))]
    if same := [index for known_name, index in begun if _bare(known_name) == _bare(name)]:
        return same[0]
    if begun and not typed.endswith(NEW):
        longer = [known_name for known_name, _ in begun if _bare(known_name).startswith(f"{_bare(name)} ")]
        if longer and len(known) < len(state.cards):
            readings = {known_name: known_name for known_name in longer} | {f"A new place: {name}": name + NEW}
            question = f"Is “{name}” {listed(longer, 'or')}, or a new place? For a new one, write “{name}{NEW}”."
            raise Ambiguous(question, typed, readings)
        return pick(_bare(name), ((_bare(known_name), index) for known_name, index in begun), "location")
    for index, card in enumerate(state.cards):
        if not card.name:
            card.name = name
            return index
    places = listed((known_name for known_name, _ in known), "or")
    raise OverLimit(f"No blank card is left, so there are no new locations. Choose {places}.")


def found_at(state: SlasherState, card: int) -> list[Character]:
    return [each for each in state.figures if each.pawn == card]


def bring_on(state: SlasherState, character: Character) -> None:
    """Puts someone in the scene, and their pawn on its card."""
    assert state.scene
    if character.id not in state.scene.cast:
        state.scene.cast.append(character.id)
    character.pawn, character.last_scene = None if character.slasher else state.scene.card, state.scenes
    if state.scenes not in (played_here := state.cards[state.scene.card].scenes):
        played_here.append(state.scenes)


def _bare(name: str) -> str:
    return fold(name).removeprefix("the ")


def _require_count(locations: int) -> None:
    if not FEWEST_CARDS <= locations <= MOST_CARDS:
        raise OverLimit(f"A game has {FEWEST_CARDS} to {MOST_CARDS} locations. {USUAL_CARDS} is usual.")


def _deal(state: SlasherState, locations: int) -> Dealt:
    state.cards = [Card(dice=sorted(state.deck[index::locations])) for index in range(locations)]
    return Dealt(cards=tuple(spell(card.dice) for card in state.cards))
