"""The slasher game, as the table sees it."""

from dreadpost_rules.audience import Viewer, only
from dreadpost_rules.game import Command, Context, Event, Events, HouseRule, Rules, Wait
from dreadpost_rules.model import MAIN_ROOM, Room, Seat, Untimely
from dreadpost_rules.moves import Phrase
from dreadpost_rules.names import listed, within
from dreadpost_rules.slasher import posted
from dreadpost_rules.slasher.adviser import advise
from dreadpost_rules.slasher.afterwords import date_invitations, note_posted
from dreadpost_rules.slasher.characters import FEWEST_PLAYERS, MOST_PLAYERS
from dreadpost_rules.slasher.conditions import write_out
from dreadpost_rules.slasher.ending import hail_protagonist, reached_ending, roll_credits
from dreadpost_rules.slasher.events import (
    IN_CONFLICT,
    ON_SHEETS,
    CalledOff,
    CurtainRose,
    OffScreen,
    SceneResumed,
    TurnPassed,
)
from dreadpost_rules.slasher.exchanges import advance, awaited, call_of, pending
from dreadpost_rules.slasher.frames import begin_turn, return_held
from dreadpost_rules.slasher.inheritance import SHARE_PROMPT, inherit, undecided
from dreadpost_rules.slasher.labels import unlabelled
from dreadpost_rules.slasher.moves import MOVES
from dreadpost_rules.slasher.objects import GiveObject
from dreadpost_rules.slasher.orders import lapse_orders, set_line, under_orders
from dreadpost_rules.slasher.premises import story_of
from dreadpost_rules.slasher.relevance import at_hand
from dreadpost_rules.slasher.reveal import VOTE_PROMPT, open_vote, unmask, yet_to_vote
from dreadpost_rules.slasher.roles import in_play, names_of, note_spoken, player_of, voice
from dreadpost_rules.slasher.scenes import (
    awaited_in_scene,
    cut_scene,
    end_scene,
    keep_scene,
    played_out,
    take_break,
    unfinished,
)
from dreadpost_rules.slasher.stakes import mortals, settle_stakes
from dreadpost_rules.slasher.state import Conflict, SlasherState
from dreadpost_rules.slasher.tags import Roll, named_in
from dreadpost_rules.slasher.teenagers import QuickJoin
from dreadpost_rules.slasher.turns import EMPTY_PROMPT, can_frame, scene_prompt, turn_prompt
from dreadpost_rules.slasher.view import SlasherView
from dreadpost_rules.slasher.viewing import view
from dreadpost_rules.table.clock import postpone
from dreadpost_rules.table.ending import finish
from dreadpost_rules.table.events import Reminded

CONFLICT_STAKES = {
    "stakes": "Accept or refuse the proposed stakes. With no answer, the first stakes stand.",
    "deadlock": "The sides disagree, so the framer picks the stakes. With no answer, the first stakes stand.",
    "roll": "Pick up dice and roll. With no answer, you roll the stat alone and give if you lose.",
    "blow": "Take the Blow or give. With no answer, you give.",
}
EMPTY_STAGE = (
    "Everyone left to hunt is away. Play goes on when one returns, or after /game replace; /game end stops it."
)


class Slasher(Rules[SlasherState, SlasherView]):
    name = "slasher"
    most_players = MOST_PLAYERS
    title = "Afraid: Teen Slasher"
    state = SlasherState
    house_rules = {
        "lethal": HouseRule(
            "When can a player character's life be at stake?",
            {
                "two-conditions": "Life can be at stake at two active Conditions, or by consent",
                "any-time": "Life can be at stake from the first scene",
            },
        ),
        "labels": HouseRule(
            "How fast are the slasher's dice labelled?",
            {
                "dice": "One or two of the slasher's dice are labelled in each conflict",
                "entries": "One label may take several same-sized dice, which roughly halves the game",
            },
        ),
    }

    advise = staticmethod(advise)
    advises_after_the_end = True
    moves = MOVES
    voice = staticmethod(voice)
    cut = staticmethod(cut_scene)

    def players(self, state: SlasherState) -> dict[Seat, str]:
        return {each.seat: each.name for each in state.characters if each.seat is not None}

    def start(self, state: SlasherState, ctx: Context) -> Events:
        if len(state.pcs) < FEWEST_PLAYERS:
            raise Untimely(
                f"This game needs at least {FEWEST_PLAYERS} players and has {len(state.pcs)}. Others can /game join."
            )
        story = story_of(state)
        premise = tuple(filter(None, (story.town, story.night, story.wrong)))
        yield CurtainRose(order=tuple(pc.name for pc in state.pcs), premise=premise)

    def leave(self, state: SlasherState, seat: Seat, ctx: Context) -> Events:
        pc = state.pc(seat)
        assert pc
        state.deaths = [who for who in state.deaths if who != pc.id]
        state.orders.pop(pc.id, None)
        if state.held and state.held.seat == seat:
            state.held = None
        if state.conflict:
            state.conflict.out = [fighter for fighter in state.conflict.out if fighter.id != pc.id]
        if state.ballots:
            state.ballots.pop(seat, None)
        if pc.slasher:
            # The story still needs its slasher, who goes on as an NPC.
            pc.seat = None
            return
        write_out(state, pc)
        state.characters.remove(pc)
        if state.conflict and not (state.conflict.side(0) and state.conflict.side(1)):
            state.conflict = None
            yield CalledOff(name=pc.name)

    def stop(self, state: SlasherState, ctx: Context) -> Events:
        yield from roll_credits(state, "stopped")

    def can_cut(self, state: SlasherState) -> bool:
        return state.scene is not None

    def sheet_names(self, state: SlasherState, seat: Seat) -> set[str]:
        return posted.sheet_names(state, seat) if state.conflict else set()

    def read_roll(self, said: Phrase[SlasherState]) -> Command:
        return posted.unnamed_roll(said, MOVES)

    def roll(self, text: str) -> Command:
        return Roll(text=text)

    def waits(self, state: SlasherState) -> list[Wait]:
        if state.conflict:
            # The scene's own clock stands still, and starts afresh after the conflict.
            return [_conflict_wait(state, state.conflict), Wait(scene_prompt(state), (), "", share=0, binding=False)]
        if state.scene:
            stake = f"Play scene {state.scenes}: talk or fight, then mark your last line. It ends when time runs out."
            # Ordinary messages play a scene too, so silence counts only where there are no turns to miss.
            binding = state.framer is None or state.revealed
            return [Wait(scene_prompt(state), awaited_in_scene(state), stake, state.pacing.scene_share, binding)]
        if state.ballots is not None:
            stake = "Vote on who the slasher is. Without your ballot, the others decide and it is not your character."
            return [Wait(VOTE_PROMPT, yet_to_vote(state), stake)]
        if state.wishes is not None:
            stake = "Pick your share of the slasher's dice. With no answer, the bot picks for you."
            return [Wait(SHARE_PROMPT, tuple(dict.fromkeys(undecided(state).values())), stake)]
        if state.framer is not None:
            stake = f"Frame scene {state.scenes + 1}. With no frame, your turn is skipped."
            return [Wait(turn_prompt(state), (state.framer,), stake)]
        return [Wait(EMPTY_PROMPT, (), EMPTY_STAGE, share=0, binding=False)]

    def time_up(self, state: SlasherState, prompt: str, ctx: Context) -> Events:
        if conflict := state.conflict:
            for fighter in pending(conflict):
                fighter.silent = True
            if conflict.offer:
                yield settle_stakes(state, conflict, accepted=False)
            yield from _advance(state, ctx)
        elif state.scene:
            yield from end_scene(state, "time", ctx)
        elif state.ballots is not None:
            yield from unmask(state, ctx)
        elif state.wishes is not None:
            yield from inherit(state)
        elif framer := state.pc(state.framer):
            yield TurnPassed(name=framer.name, timed_out=True)
            yield from take_break(state, ctx)

    def settle(self, state: SlasherState, ctx: Context) -> Events:
        if state.conflict:
            yield from keep_scene(state, ctx)
            yield from _advance(state, ctx)
        if state.conflict:
            return
        lapse_orders(state)
        if ending := reached_ending(state):
            yield from roll_credits(state, ending)
            finish(state)
            return
        if state.scene and played_out(state):
            yield from end_scene(state, "empty", ctx)
        if state.scene and not unfinished(state):
            yield from end_scene(state, "agreed", ctx)
        yield from hail_protagonist(state)
        yield from keep_scene(state, ctx) if state.scene else _between_scenes(state, ctx)

    def rewind(self, state: SlasherState, earlier: SlasherState, *, secretly: bool) -> None:
        # Nobody else knows of an order or a held frame, so nobody could warn its owner that an undo had lost it.
        earlier.orders |= {pc.id: state.orders[pc.id] for pc in earlier.pcs if pc.id in state.orders}
        earlier.held = earlier.held or state.held
        super().rewind(state, earlier, secretly=secretly)

    def view(self, state: SlasherState, viewer: Viewer) -> SlasherView:
        return view(self, state, viewer)

    def ready_made(self, name: str) -> Command:
        return QuickJoin(name=name)

    def give(self, what: str, to: str) -> Command:
        return GiveObject(name=what, to=to)

    def belongs_in(self, state: SlasherState, event: Event, made_in: Room) -> Room:
        if isinstance(event, IN_CONFLICT):
            return state.conflict_room
        if isinstance(event, SceneResumed | Reminded) and _follows_conflict(state, event, self.waits(state)[0]):
            return state.conflict_room
        return made_in if isinstance(event, ON_SHEETS) else MAIN_ROOM

    def tagged(self, state: SlasherState, seat: Seat) -> bool:
        conflict = state.conflict
        return bool(conflict and call_of(conflict) == "roll" and seat in awaited(state, conflict))

    def order_text(self, state: SlasherState, seat: Seat) -> str:
        if state.held and state.held.seat == seat and state.held.latest:
            return state.held.text
        orders = [state.orders_for(each.id) for each in under_orders(state, seat)]
        return orders[0].blow_line or orders[0].give_line if orders else ""

    def reword_order(self, state: SlasherState, seat: Seat, text: str) -> None:
        # No text takes down all that they have written ahead, as when their player is removed.
        if state.held and state.held.seat == seat and (state.held.latest or not text):
            state.held.text = within(text, "scene")
            if text:
                return
        for character in under_orders(state, seat):
            set_line(state.orders_for(character.id), text)

    def heard(self, state: SlasherState, ctx: Context) -> None:
        deadline, later = state.table.deadlines.get(scene_prompt(state)), state.table.pace.due(ctx.now, 0.5)
        if state.scene and ctx.actor in in_play(state):
            note_spoken(state, ctx.seat)
            if deadline and later:
                postpone(deadline, later, ctx.now)

    def move_in_prose(self, state: SlasherState, seat: Seat, text: str) -> str:
        if self.tagged(state, seat):
            return ", ".join(named_in(text, (source.name for source in at_hand(state, seat))))
        return posted.frame_in(state, seat, text) if seat == state.framer and not state.scene else ""

    def read_prose(self, state: SlasherState, ctx: Context) -> Events:
        note_posted(state, ctx.seat)
        pc = state.pc(ctx.seat)
        if pc and pc.alive and state.scene and ctx.seat not in in_play(state) and not pc.told_off_screen:
            pc.told_off_screen = True
            yield OffScreen(to=only(ctx.seat), name=pc.name)

    def narrates(self, state: SlasherState, seat: Seat) -> bool:
        return any(each.seat is None and player_of(state, each) == seat for each in state.characters)


def _advance(state: SlasherState, ctx: Context) -> Events:
    yield from advance(state, ctx)
    date_invitations(state, ctx.move)


def _between_scenes(state: SlasherState, ctx: Context) -> Events:
    framer = state.pc(state.framer)
    if state.framer is not None and not (framer and can_frame(state, framer)):
        yield from take_break(state, ctx)
    if not state.revealed and state.ballots is None and not unlabelled(state):
        yield from return_held(state)
        yield from open_vote(state)
    if state.ballots and not yet_to_vote(state):
        yield from unmask(state, ctx)
    if state.wishes is not None and not undecided(state):
        yield from inherit(state)
    if state.ballots is None and state.wishes is None and state.framer is None:
        yield from hail_protagonist(state)
        yield from begin_turn(state)


def _follows_conflict(state: SlasherState, call: SceneResumed | Reminded, wait: Wait) -> bool:
    """Whether a call goes where the scene's latest conflict was opened: after it, only if all have written there."""
    channel, scene = state.table.channels.get(state.conflict_room), state.scene
    # A vote has reminders too.
    if not (channel and scene) or (isinstance(call, Reminded) and call.stake != wait.words):
        return False
    return bool(state.conflict or (scene.conflicts_rolled and {*in_play(state)} <= {*channel.writers}))


def _conflict_wait(state: SlasherState, conflict: Conflict) -> Wait:
    stake = CONFLICT_STAKES[call_of(conflict)]
    if dying := mortals(state, conflict):
        stake += f" Life is at stake for {listed(dying)}."
        if spared_once := [each for each in conflict.fighters if each.mortal and state.character(each.id).reprieved]:
            stake += f" A timeout would kill {listed(names_of(state, spared_once))}."
    return Wait(conflict.prompt, awaited(state, conflict), stake)


SLASHER = Slasher()
