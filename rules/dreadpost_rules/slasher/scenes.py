"""Scenes: rules 10 to 12."""

from typing import Literal

from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Duplicate, Forbidden, Seat, Stale, Untimely
from dreadpost_rules.names import within
from dreadpost_rules.personal import Prose
from dreadpost_rules.slasher.conditions import exit_scene
from dreadpost_rules.slasher.events import (
    DirectorChanged,
    Exited,
    LastLineMarked,
    SceneEnded,
    SceneResumed,
    TimeSkipped,
    TurnPassed,
)
from dreadpost_rules.slasher.exchanges import awaited
from dreadpost_rules.slasher.frames import require_turn
from dreadpost_rules.slasher.hunt import Lurk, must_choose
from dreadpost_rules.slasher.roles import (
    hunters,
    in_play,
    lonely,
    narration,
    present,
    require_calm,
    require_pc,
    require_scene,
    voice,
)
from dreadpost_rules.slasher.state import Character, SlasherState
from dreadpost_rules.slasher.turns import free_director, scene_prompt
from dreadpost_rules.table.attendance import bench_absent
from dreadpost_rules.table.motions import Decision


class PassTurn(Command, kind="slasher.PassTurn"):
    def apply(self, state: SlasherState, ctx: Context) -> Events:
        yield TurnPassed(name=require_turn(state, ctx).name, timed_out=False)
        yield from take_break(state, ctx)


class EndScene(Command, kind="slasher.MarkLastLine"):
    """Marks a last line. The scene ends when all of its players have."""

    text: Prose = ""

    def apply(self, state: SlasherState, ctx: Context) -> Events:
        if state.table.phase == "playing" and state.scenes and not state.scene:
            raise Stale(f"Scene {state.scenes} is over already, and needs no last line. /next shows what follows.")
        scene, pc = require_scene(state), require_in_scene(state, ctx)
        if ctx.seat in scene.finished:
            raise Duplicate("You have marked your last line already. /board shows who has yet to.")
        if not may_finish(state, ctx.seat):
            raise Untimely("The conflict is waiting for you, so play that first. /next shows how.")
        if must_choose(state, ctx.seat) and not state.conflict:
            yield from Lurk(text=self.text).apply(state, ctx)
            return
        # If the slasher's player is done without a strike, the others need to be told that it is over to them.
        scene.interrupted |= quiet(state) and ctx.seat in hunters(state) and bool(scene.spoken)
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


def require_in_scene(state: SlasherState, ctx: Context) -> Character:
    pc = require_pc(state, ctx)
    if ctx.seat not in in_play(state):
        raise Forbidden(f"{pc.name} is not in this scene, and its framer and cast decide when it ends.")
    return pc


def unfinished(state: SlasherState) -> tuple[Seat, ...]:
    """The players whose last lines this scene still waits for."""
    if state.scene is None:
        return ()
    scene = state.scene
    # A scene for one still waits, or a table that casts singly would have its first death within a day or two.
    struck_all = len(scene.cast) > 1 and {*scene.cast} <= {*scene.attacked}
    excused = scene.director if (struck_all or scene.calm) and not state.pacing.framer_closes else None
    return tuple(seat for seat in in_play(state) if seat not in (*scene.finished, excused))


def quiet(state: SlasherState) -> bool:
    """The slasher may yet strike in this scene."""
    scene = state.scene
    return bool(scene and not (scene.struck or scene.calm) and set(hunters(state)) - set(scene.finished))


def awaited_in_scene(state: SlasherState) -> tuple[Seat, ...]:
    """Nobody who has had their say is asked for a last line until the slasher has had its chance."""
    if state.scene and state.scene.calm:
        # The framer has the last word.
        return tuple(seat for seat in unfinished(state) if seat != state.scene.director) or unfinished(state)
    spoken = {*state.scene.spoken, state.scene.director} - set(hunters(state)) if state.scene and quiet(state) else ()
    return tuple(seat for seat in unfinished(state) if seat not in spoken)


def may_finish(state: SlasherState, seat: Seat) -> bool:
    unmarked = state.scene is not None and seat in in_play(state) and seat not in state.scene.finished
    return unmarked and not (state.conflict and seat in awaited(state, state.conflict))


def end_scene(state: SlasherState, why: Literal["agreed", "time", "empty", "x-card"], ctx: Context) -> Events:
    state.scene = None
    yield SceneEnded(number=state.scenes, why=why)
    yield from take_break(state, ctx)


def cut_scene(state: SlasherState, ctx: Context) -> Events:
    """Its conflict comes to nothing, and those who are in it lose the Conditions that its Blows gave them."""
    for fighter in state.conflict.fighters if state.conflict else ():
        character = state.character(fighter.id)
        if fighter.blows and character.alive:
            del character.active[-fighter.blows :]
    state.conflict = None
    state.untold = {who: untold for who, untold in state.untold.items() if untold.scene != state.scenes}
    yield from end_scene(state, "x-card", ctx)


def played_out(state: SlasherState) -> bool:
    """Nobody is left in the scene, or only a slasher and their work, so no vote is needed to end it."""
    assert state.scene
    return not any(present(state, each) and (each.innocent or not state.scene.bloodshed) for each in state.cast)


def take_break(state: SlasherState, ctx: Context) -> Events:
    table, state.framer = state.table, None
    # A vote to end this scene must not end the next.
    table.motions = [m for m in table.motions if m.decision["kind"] not in (EndSceneByVote.kind, SkipTime.kind)]
    yield from bench_absent(state, ctx.rules.players(state), ctx)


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
        # Its time starts afresh.
        state.table.deadlines.pop(scene_prompt(state), None)
        if unfinished(state):
            seats = tuple(seat for seat in awaited_in_scene(state) if seat != ctx.actor)
            yield SceneResumed(prompt=scene_prompt(state), seats=seats)
