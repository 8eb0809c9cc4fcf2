"""Scenes: rules 10 to 12."""

from collections.abc import Sequence
from typing import Literal

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.mistakes import Mistakes
from dreadpost_rules.model import Refused, Seat
from dreadpost_rules.names import split, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.characters import describe
from dreadpost_rules.slasher.conditions import exit_scene
from dreadpost_rules.slasher.events import (
    DirectorChanged,
    Exited,
    LastLineMarked,
    SceneEnded,
    SceneFramed,
    SceneResumed,
    StageEmptied,
    TimeSkipped,
    TurnBegan,
    TurnPassed,
)
from dreadpost_rules.slasher.exchanges import awaited
from dreadpost_rules.slasher.locations import bring_on, claim_card
from dreadpost_rules.slasher.pools import spell
from dreadpost_rules.slasher.prompts import suggest
from dreadpost_rules.slasher.roles import (
    director,
    find_character,
    lonely,
    narration,
    on_stage,
    player_of,
    present,
    require_calm,
    require_on_stage,
    require_pc,
    require_scene,
    role,
    survivors,
    voice,
)
from dreadpost_rules.slasher.state import MASK, Character, Scene, SlasherState
from dreadpost_rules.slasher.turns import free_director, next_framer, scene_prompt, turn_prompt
from dreadpost_rules.table.attendance import bench_absent
from dreadpost_rules.table.motions import Decision


class Frame(Command, kind="slasher.Frame"):
    location: str
    cast: str
    text: str = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        framer = require_turn(state, ctx)
        mistakes = Mistakes()
        with mistakes.noted():
            card = claim_card(state, self.location)
        cast = _read_cast(state, framer, self.cast, mistakes)
        with mistakes.noted():
            text = within(self.text, "scene")
        mistakes.refuse()
        yield _open_scene(state, card, cast, framer)
        yield from narration(ctx.seat, "", text)


def _read_cast(state: SlasherState, framer: Character, typed: str, mistakes: Mistakes) -> list[Character]:
    names, named = split(typed), list[Character]()
    for name in names:
        with mistakes.noted():
            character = find_character(state, name)
            if character is framer:
                raise Refused(
                    f"You cannot cast {framer.name}, your own character (rule 10). Frame the scene for the others."
                )
            require_on_stage(state, character)
            named.append(character)
    cast = list({each.id: each for each in named if each.id != MASK}.values())
    with mistakes.noted():
        if len(named) == len(names) and not any(present(state, each) for each in cast):
            raise Refused("Cast at least one other player's living character (rule 10). The slasher needs no casting.")
        if pc := lonely(state, cast):
            raise Refused(
                f"{pc.name} is Alone, and cannot be cast with another player (rule 6). Leave one of them out."
            )
    return cast


class PassTurn(Command, kind="slasher.PassTurn"):
    def apply(self, state: SlasherState, ctx: Context) -> Events:
        yield TurnPassed(name=require_turn(state, ctx).name, timed_out=False)
        yield from take_break(state, ctx)


class EndScene(Command, kind="slasher.MarkLastLine"):
    """Marks a last line. The scene ends when all of its players have."""

    text: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        scene, pc = require_scene(state), require_in_scene(state, ctx)
        if ctx.seat in scene.finished:
            raise Refused("You have marked your last line already (rule 12). /board shows who has yet to.")
        if not may_finish(state, ctx.seat):
            raise Refused("The conflict is waiting for you, so play that first (rule 17). /next shows how.")
        scene.finished.append(ctx.seat)
        name, players = voice(state, ctx.seat) or pc.name, ctx.rules.players(state)
        yield from narration(ctx.seat, name, self.text)
        others = tuple(voice(state, seat) or players[seat] for seat in unfinished(state))
        yield LastLineMarked(name=name, awaited=others)


class EndSceneByVote(Decision, kind="slasher.EndScene"):
    """Nothing moves this any more, but a stored game may have the vote open."""

    def question(self, state: SlasherState, ctx: Context) -> str:
        require_scene(state)
        require_calm(state)
        return f"End scene {state.scenes}?"

    def carry(self, state: SlasherState, ctx: Context) -> Events:
        yield from end_scene(state, "agreed", ctx)


class SkipTime(Decision, kind="slasher.SkipTime"):
    until: Prose = ""

    def question(self, state: SlasherState, ctx: Context) -> str:
        require_calm(state)
        if state.scene and ctx.actor is not None:
            require_in_scene(state, ctx)
        skip = f"skip ahead to {self._until()}?" if self._until() else "let time pass?"
        return f"End scene {state.scenes} and {skip}" if state.scene else skip[0].upper() + skip[1:]

    def carry(self, state: SlasherState, ctx: Context) -> Events:
        if state.scene:
            yield from end_scene(state, "agreed", ctx)
        yield TimeSkipped(until=self._until())

    def _until(self) -> str:
        return within(" ".join(self.until.split()), "time", 80)


def require_turn(state: SlasherState, ctx: Context) -> Character:
    state.table.require_phase("playing")
    pc = require_pc(state, ctx)
    if state.scene:
        raise Refused(f"Scene {state.scenes} is still being played (rule 12). Its players end it with /scene end.")
    if state.framer != ctx.seat:
        framer = state.pc(state.framer)
        whose = f"It is the turn of {framer.name}'s player" if framer else "It is nobody's turn"
        raise Refused(f"{whose} to frame a scene (rule 10). /board shows what the table is waiting for.")
    return pc


def require_in_scene(state: SlasherState, ctx: Context) -> Character:
    pc = require_pc(state, ctx)
    if ctx.seat not in in_play(state):
        raise Refused(f"{pc.name} is not in this scene, and its framer and cast decide when it ends (rule 12).")
    return pc


def unfinished(state: SlasherState) -> tuple[Seat, ...]:
    """The players of this scene who have yet to mark a last line."""
    return tuple(seat for seat in in_play(state) if seat not in state.scene.finished) if state.scene else ()


def may_finish(state: SlasherState, seat: Seat) -> bool:
    return seat in unfinished(state) and not (state.conflict and seat in awaited(state, state.conflict))


def end_scene(state: SlasherState, why: Literal["agreed", "time", "empty"], ctx: Context) -> Events:
    state.scene = None
    yield SceneEnded(number=state.scenes, why=why)
    yield from take_break(state, ctx)


def played_out(state: SlasherState) -> bool:
    """Nobody is left in the scene, or only a slasher and their work, so no vote is needed to end it."""
    assert state.scene
    return not any(present(state, each) and (each.innocent or not state.scene.bloodshed) for each in state.cast)


def take_break(state: SlasherState, ctx: Context) -> Events:
    table, state.framer = state.table, None
    # A vote to end this scene must not end the next.
    table.motions = [m for m in table.motions if m.decision["kind"] not in (EndSceneByVote.kind, SkipTime.kind)]
    yield from bench_absent(state, ctx.rules.players(state), ctx)


def begin_turn(state: SlasherState) -> Events:
    """Finds the next framer. With none the bot frames, and with nobody to cast the game waits."""
    told, state.framer, state.stalled = state.stalled, None, False
    if framer := next_framer(state):
        assert framer.seat is not None
        state.turn, state.framer, state.last_framer = state.turn + 1, framer.seat, framer.id
        yield TurnBegan(seat=framer.seat, name=framer.name, scene=state.scenes + 1, prompt=turn_prompt(state))
    elif cast := [pc for pc in survivors(state) if on_stage(state, pc)]:
        cast += [slasher for slasher in state.slashers if slasher.alive and slasher.id != MASK]
        idea = suggest(state, cast=cast)
        yield _open_scene(state, claim_card(state, idea.location), cast, None, idea.hook)
    else:
        state.stalled = True
        if not told:
            yield StageEmptied(absent=tuple(pc.name for pc in survivors(state)))


def in_play(state: SlasherState) -> tuple[Seat, ...]:
    """The players of the present scene."""
    seats = (director(state), *(player_of(state, each) for each in state.cast))
    return tuple(seat for seat in dict.fromkeys(seats) if seat is not None and not state.table.absent(seat))


def keep_scene(state: SlasherState, ctx: Context) -> Events:
    """Sends off whoever has become Alone, and finds someone to run the scene if the framer no longer can."""
    assert state.scene
    while not state.conflict and (pc := lonely(state, state.cast)):
        exit_scene(state, pc)
        yield Exited(name=pc.name, why="alone")
    if (seat := free_director(state)) != state.scene.director:
        state.scene.director, successor = seat, state.pc(seat)
        yield DirectorChanged(seat=seat, name=successor.name if successor else "")
    if state.scene.interrupted and not state.conflict:
        state.scene.interrupted = False
        yield SceneResumed(prompt=scene_prompt(state), seats=tuple(s for s in unfinished(state) if s != ctx.actor))


def _open_scene(
    state: SlasherState, index: int, cast: Sequence[Character], framer: Character | None, hook: str = ""
) -> SceneFramed:
    state.scenes += 1
    state.scene = Scene(card=index, cast=[], director=state.framer)
    for character in cast:
        bring_on(state, character)
    card = state.cards[index]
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
    )
