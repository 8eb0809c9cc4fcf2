"""The demo's party. They take the adviser's word, and one of them is the GM."""

from dreadpost.games.zombie import actions, narration
from dreadpost.plugin import END, MY_SHEET, NEXT, Button, Post, example
from dreadpost.plugin.companions import MOST_MOVES_EACH, PLAY_ON, Chat, Companions, Cue, Cues, Follow, Seating
from dreadpost_rules.game import Command
from dreadpost_rules.model import Seat
from dreadpost_rules.zombie import moves
from dreadpost_rules.zombie.day import Act, Ready, Rest
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.readymade import READY_MADE
from dreadpost_rules.zombie.state import Zombie
from dreadpost_rules.zombie.view import Front, ZombieView

GM = 1
PARTY = dict(enumerate(READY_MADE[:5], GM + 1))
SECRETS = Button("Secrets (GM)", "secrets")
NIGHTS = (
    "Something tries the yard door twice in the night, and then gives up.",
    "Rain on the roof. For an hour or so, nobody listens for anything else.",
    "Far off, a light shows in an upper window. By morning it is out.",
)


class Party(Companions):
    people = ("The GM", *(name for name, _, _ in PARTY.values()))
    first_seat = GM + 1
    setup = {"scenario": "low-water"}

    def opening(self, seating: Seating) -> Cues:
        yield Cue(GM, "game settings", {"rule": "difficulty easy"})
        for seat, (name, traits, tools) in PARTY.items():
            yield Cue(seat, "game join", {"name": name, "traits": traits, "tools": tools})
        yield Cue(GM, "game start")
        yield from _day(seating, list(PARTY))
        yield Cue(GM, "gm day")
        # So that the GM's seat has a secret to read.
        yield Cue(GM, "gm infection", {"survivor": self.people[-1], "action": "infect", "days": 3})
        # Two are up early, so that the visitor arrives to a story and some dice.
        for seat in list(PARTY)[1:]:
            advice = ZOMBIE.advise(seating.record.view_as(ZOMBIE, seat))
            if len(_state(seating).rolls) < 2 and advice and isinstance(advice.command, Act):
                yield from _day(seating, [seat])
        yield Chat(GM, narration.WELCOME)

    def answer(self, seating: Seating) -> Cues:
        view = seating.record.view_as(ZOMBIE, seating.visitor)
        if view.table.phase != "playing":
            return
        free = [seat for seat in view.table.players if not seating.taken(seat)]
        yield from _day(
            seating,
            [seat for seat in free if {"renarrate", "defend"} & {*seating.record.view_as(ZOMBIE, seat).table.offers}],
        )
        if not _undecided(view):
            # A visitor who is only the GM ends the day themselves.
            ready = not seating.taken(GM) or len(free) < len(view.table.players)
            yield from _day(seating, free)
            yield from _day(seating, free if ready else [], ready=True)
        if not seating.taken(GM):
            yield from _as_gm(seating.record.view_as(ZOMBIE, GM))

    def advice(self, seating: Seating) -> Post | None:
        view: ZombieView = seating.record.view_as(ZOMBIE, seating.visitor)
        if view.desk:
            return _gm_advice(view, seating)
        if _undecided(view):
            return _move_advice(view, seating)
        if moves.READY.offered(view):
            text = f"Scroll up for what the others did. Dusk falls when everyone is **Ready**: post {example('ready')}."
            return Post(text, buttons=[actions.READY.fresh_button(view)._replace(style="primary"), MY_SHEET])
        return None


def _gm_advice(view: ZombieView, seating: Seating) -> Post:
    if view.safe:
        return Post("The survivors are safe, and you can end the game in victory.", buttons=[END, SECRETS])
    secrets = "**Secrets** shows who is infected and what is coming."
    if any(seat != GM and not seating.taken(seat) for wait in view.table.waits for seat in wait.seats):
        return Post(f"The survivors have yet to act. {secrets}", buttons=[PLAY_ON, SECRETS])
    return Post(f"End the day when you like. {secrets}", buttons=[actions.END_DAY.fresh_button(view), SECRETS])


def _move_advice(view: ZombieView, seating: Seating) -> Post:
    assert view.own
    fresh = [trait for trait in view.own.sheet.traits if not trait.spent]
    if fresh and view.own.mission:
        words = example(f"{max(fresh, key=lambda trait: trait.dice).name} vs {view.own.mission.name}")
        text = f"Your team is on a mission. In its own thread, say what you try, and end with {words}."
        return Post(text, buttons=[NEXT, MY_SHEET])
    advised = ZOMBIE.advise(view)
    ways = dict.fromkeys(filter(None, [advised and _in_brackets(advised.command, view), "rest"]))
    text = f"Say what you try, and end with {' or '.join(map(example, ways))}. The others go after you."
    text = text if _state(seating).rolls else f"Scroll up for last night's dusk and today's threats. {text}"
    offered = (each.fresh_button(view) for each in (actions.ACT, actions.REST) if each.move.offered(view))
    return Post(text, buttons=[NEXT, *(button._replace(style="secondary") for button in offered), MY_SHEET])


def _state(seating: Seating) -> Zombie:
    state = seating.record.state
    assert isinstance(state, Zombie)
    return state


def _undecided(view: ZombieView) -> bool:
    sheet = view.own and view.own.sheet
    return bool(sheet and sheet.fate == "alive" and moves.REST.offered(view) and not (sheet.today or sheet.ready))


def _day(seating: Seating, seats: list[Seat], *, ready: bool = False) -> Cues:
    """Each does what /next says, up to being ready."""
    day = _state(seating).day
    for seat in seats:
        for _ in range(MOST_MOVES_EACH):
            view = seating.record.view_as(ZOMBIE, seat)
            advice = ZOMBIE.advise(view)
            if view.day != day or not advice or (isinstance(advice.command, Ready) and not ready):
                break
            words = _in_brackets(advice.command, view)
            if isinstance(advice.command, Act) and (front := _front(advice.command, view)):
                story = narration.attempt(front.name, leads=not front.efforts, turn=seat + day * 2)
                yield Chat(seat, f"{story} [[{words}]]")
            else:
                yield Chat(seat, f"[[{words}]]") if words else Follow(seat)


def _front(move: Act, view: ZombieView) -> Front | None:
    return next((front for front in view.fronts if front.key == move.against and front.needs), None)


def _in_brackets(move: Command, view: ZombieView) -> str:
    """The moves that people would post. It is empty for the rest."""
    if isinstance(move, Act) and (front := _front(move, view)):
        return f"{', '.join([move.trait or '', *(move.tools or ())])} vs {front.name}"
    return "rest" if isinstance(move, Rest) else ""


def _as_gm(view: ZombieView) -> Cues:
    if view.safe and view.table.phase == "playing":
        yield Chat(GM, "That is two stacks finished. Well played, all of you.")
        yield Cue(GM, "game end")
    elif moves.MERCY.offered(view):
        yield Cue(GM, "gm mercy")
    elif any(wait.prompt == "gm" for wait in view.table.waits):
        yield Cue(GM, "gm dawn", {"text": NIGHTS[view.day % len(NIGHTS)]})
