"""Framing a scene, on your turn or ahead of it: rules 10 and 12."""

from collections.abc import Sequence

from dreadpost_rules.audience import only
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.mistakes import Mistakes
from dreadpost_rules.model import Illegal, Seat, Unconfirmed, Untimely
from dreadpost_rules.names import split, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.characters import describe
from dreadpost_rules.slasher.events import FrameHeld, FrameReturned, SceneFramed, StageEmptied, TurnBegan
from dreadpost_rules.slasher.labels import unlabelled
from dreadpost_rules.slasher.locations import NEW, bring_on, claim_card
from dreadpost_rules.slasher.pools import spell
from dreadpost_rules.slasher.prompts import suggest
from dreadpost_rules.slasher.roles import (
    castable,
    find_character,
    hunters,
    lonely,
    narration,
    on_stage,
    present,
    require_on_stage,
    require_pc,
    role,
    survivors,
)
from dreadpost_rules.slasher.state import MASK, Character, HeldFrame, Scene, SlasherState, Theme
from dreadpost_rules.slasher.turns import finale_due, last_stand, next_framer, scene_prompt, turn_prompt


class Frame(Command, kind="slasher.Frame"):
    """From the next framer while a scene runs, it is held in secret, and opens the moment that scene ends."""

    location: str
    cast: str
    text: Prose = ""
    theme: Theme = "attack"
    # It is from a post, which a held copy would outlast.
    posted: bool = False

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        early = state.table.phase == "playing" and up_next(state) == ctx.seat
        framer, mistakes = require_pc(state, ctx) if early else require_turn(state, ctx), Mistakes()
        names = [card.name for card in state.cards]
        with mistakes.noted():
            card = claim_card(state, self.location)
        cast = _read_cast(state, framer, self.cast, mistakes)
        with mistakes.noted():
            text = within(self.text, "scene")
        mistakes.refuse()
        if not early:
            framed = _open_scene(state, card, cast, framer, self.theme)
            # Whoever has just moved is here, and needs no ping.
            yield framed.model_copy(update={"hunters": tuple(seat for seat in framed.hunters if seat != ctx.seat)})
            yield from narration(ctx.seat, "", text)
            return
        if self.posted and not ctx.confirmed:
            raise Unconfirmed(
                f"Scene {state.scenes} is still being played. Hold this frame? I keep a copy, and post it for "
                "everyone when that scene ends."
            )
        # Nothing shows until it opens, not even the name on a card.
        location, state.cards[card].name = state.cards[card].name, names[card]
        state.held = HeldFrame(
            seat=ctx.seat, location=location, cast=[each.id for each in cast], text=text, theme=self.theme
        )
        yield FrameHeld(
            to=only(ctx.seat), location=location, cast=tuple(each.name for each in cast), author=ctx.seat, words=text
        )


def up_next(state: SlasherState) -> Seat | None:
    """Who may write their frame while this scene runs. Nobody may, if the reveal comes between."""
    if state.scene is None or not (state.revealed or unlabelled(state)) or state.scene.finale:
        return None
    framer = next_framer(state)
    return framer.seat if framer else None


def require_turn(state: SlasherState, ctx: Context) -> Character:
    state.table.require_phase("playing")
    pc = require_pc(state, ctx)
    if state.scene:
        raise Untimely(f"Scene {state.scenes} is still being played. Its players end it with /scene end.")
    if state.framer != ctx.seat:
        framer = state.pc(state.framer)
        whose = f"It is the turn of {framer.name}'s player" if framer else "It is nobody's turn"
        raise Untimely(f"{whose} to frame a scene. /board shows what the table is waiting for.")
    return pc


def begin_turn(state: SlasherState) -> Events:
    """Finds the next framer. With none the bot frames, and with nobody to cast the game waits."""
    told, state.framer, state.stalled = state.stalled, None, False
    if framer := next_framer(state):
        assert framer.seat is not None
        state.turn, state.framer, state.last_framer = state.turn + 1, framer.seat, framer.id
        yield from _open_held(state, framer)
        if not state.scene:
            yield TurnBegan(
                seat=framer.seat,
                name=framer.name,
                scene=state.scenes + 1,
                prompt=turn_prompt(state),
                finale=finale_due(state),
            )
        return
    yield from return_held(state)
    if cast := castable(state):
        idea = suggest(state, cast=last_stand(state) if finale_due(state) else cast)
        yield _open_scene(state, claim_card(state, idea.location + NEW), cast, None, "attack", idea.hook)
    else:
        state.stalled = True
        if not told:
            yield StageEmptied(absent=tuple(pc.name for pc in survivors(state)))


def return_held(state: SlasherState) -> Events:
    held, state.held = state.held, None
    if held:
        yield FrameReturned(to=only(held.seat), author=held.seat, words=held.text)


def _open_held(state: SlasherState, framer: Character) -> Events:
    held = state.held
    if held and held.seat == framer.seat:
        cast = [each for each in state.figures if each.id in held.cast and on_stage(state, each)]
        placed = any(card.name in ("", held.location) for card in state.cards)
        if placed and len(cast) == len(held.cast) and not lonely(state, cast):
            state.held = None
            yield _open_scene(state, claim_card(state, held.location + NEW), cast, framer, held.theme)
            yield from narration(held.seat, "", held.text)
    yield from return_held(state)


def _read_cast(state: SlasherState, framer: Character, typed: str, mistakes: Mistakes) -> list[Character]:
    names, named = split(typed), list[Character]()
    for name in names:
        with mistakes.noted():
            character = find_character(state, name)
            if character is framer:
                raise Illegal(f"You cannot cast {framer.name}, your own character. Frame the scene for the others.")
            require_on_stage(state, character)
            named.append(character)
    cast = list({each.id: each for each in named if each.id != MASK}.values())
    with mistakes.noted():
        if len(named) == len(names) and not any(present(state, each) for each in cast):
            raise Illegal("Cast at least one other player's living character. The slasher needs no casting.")
        if pc := lonely(state, cast):
            raise Illegal(f"{pc.name} is Alone, and cannot be cast with another player. Leave one of them out.")
    return cast


def _open_scene(
    state: SlasherState, index: int, cast: Sequence[Character], framer: Character | None, theme: Theme, hook: str = ""
) -> SceneFramed:
    if finale := finale_due(state):
        extras = [each for each in cast if not each.innocent]
        cast = [*last_stand(state), *extras, *(each for each in state.slashers if each.alive and each not in extras)]
    state.scenes, state.finales = state.scenes + 1, state.finales + finale
    # Once the slasher has a face, whether it comes is for its own player to say.
    theme = "attack" if state.revealed else theme
    state.scene = Scene(card=index, cast=[], director=state.framer, finale=finale, theme=theme)
    for character in cast:
        bring_on(state, character)
    card, following = state.cards[index], state.pc(up_next(state))
    return SceneFramed(
        number=state.scenes,
        prompt=scene_prompt(state),
        framer=framer.name if framer else "",
        location=card.name,
        dice=spell(card.dice) if card.dice else "",
        objects=tuple(map(describe, card.objects)),
        cast=tuple(map(role, cast)),
        masked=not state.revealed,
        hook=hook,
        hunters=() if state.scene.calm else hunters(state),
        finale=finale,
        theme=theme,
        up_next=following.name if following else "",
        part=state.finales,
        apart=tuple(pc.name for pc in castable(state) if finale and pc not in cast),
    )
