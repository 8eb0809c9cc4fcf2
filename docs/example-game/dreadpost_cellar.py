"""The Cellar: each night, everyone secretly dares 1 to 5 steps down for as many coins. Something waits on one step."""

from typing import NamedTuple

from dreadpost.plugin import BLOOD, NEXT, NIGHT, Button, GamePlugin, Post, Submit, Told, bold, lines, quote, tell
from dreadpost_rules.audience import EVERYONE, Viewer, only
from dreadpost_rules.game import Advice, Blank, Command, Context, Event, Events, Wait, Writing
from dreadpost_rules.model import Refused, Seat
from dreadpost_rules.names import listed, whole_number, within
from dreadpost_rules.personal import CharacterName, Prose
from dreadpost_rules.roster import Roster, RosterRules
from dreadpost_rules.table.ending import finish
from dreadpost_rules.table.players import require_player
from dreadpost_rules.table.view import TableView
from dreadpost_rules.table.viewing import table_view

NIGHTS, DEEPEST = 5, 5


class House(Roster):
    night: int = 0
    coins: dict[Seat, int] = {}
    # Secret until the night is over.
    dares: dict[Seat, int] = {}


class View(NamedTuple):
    table: TableView
    night: int
    coins: dict[Seat, int]
    own_dare: int | None


class NightFell(Event, kind="cellar.NightFell"):
    night: int
    seats: tuple[Seat, ...]


class Descended(Writing, kind="cellar.Descended"):
    name: CharacterName

    def gist(self) -> str:
        return f"{self.name}'s going down"


class Dared(Event, kind="cellar.Dared"):
    steps: int


class Woke(Event, kind="cellar.Woke"):
    step: int
    dares: list[tuple[CharacterName, int]]
    # Only after the last night.
    richest: list[CharacterName]

    def gist(self) -> str:
        return "the night"


class Dare(Command, kind="cellar.Dare"):
    steps: int
    text: Prose = ""

    def apply(self, state: House, ctx: Context) -> Events:
        state.table.require_phase("playing")
        name = require_player(state, ctx)
        if ctx.seat in state.dares:
            raise Refused("You are on the stairs already. The night ends when everyone is.")
        state.dares[ctx.seat] = whole_number(str(self.steps), "number of steps", 1, DEEPEST)
        yield Descended(to=EVERYONE, author=ctx.seat, name=name, text=within(self.text, "post"))
        yield Dared(to=only(ctx.seat), steps=self.steps)


class CellarRules(RosterRules[House, View]):
    name, title, state = "cellar", "The Cellar", House

    def start(self, state: House, ctx: Context) -> Events:
        if not state.names:
            raise Refused("Nobody has joined yet. Press Join first.")
        state.night, state.dares = state.night + 1, {}
        yield NightFell(to=EVERYONE, night=state.night, seats=tuple(state.names))

    def waits(self, state: House) -> list[Wait]:
        idle = tuple(seat for seat in state.names if seat not in state.dares)
        return [Wait(f"night{state.night}", idle, "Dare the cellar, or stay upstairs and gain nothing.")]

    def settle(self, state: House, ctx: Context) -> Events:
        if all(seat in state.dares for seat in state.names):
            yield from self.time_up(state, "", ctx)

    def time_up(self, state: House, prompt: str, ctx: Context) -> Events:
        (step,) = ctx.dice.roll(f"night {state.night}", 1, 6)
        dares = {seat: state.dares.get(seat, 0) for seat in state.names}
        state.coins = {seat: state.coins.get(seat, 0) + (dare if dare < step else 0) for seat, dare in dares.items()}
        last = state.night == NIGHTS or not state.names
        richest = [state.names[seat] for seat in dares if last and state.coins[seat] == max(state.coins.values())]
        yield Woke(to=EVERYONE, step=step, dares=[(state.names[s], dare) for s, dare in dares.items()], richest=richest)
        if last:
            finish(state)
        else:
            yield from self.start(state, ctx)

    def view(self, state: House, viewer: Viewer) -> View:
        return View(table_view(self, state, viewer), state.night, dict(state.coins), state.dares.get(viewer.seat or 0))

    def advise(self, view: View) -> Advice | None:
        if view.table.phase != "playing" or view.table.viewer.seat not in view.table.players or view.own_dare:
            return None
        how = Blank("text", "How do you go down?", "I take the candle and count the steps.", required=False)
        return Advice("Go down 3 steps", "Three pay best: half the time you come back with them.", Dare(steps=3), [how])


@tell.register
def _(event: NightFell) -> Told:
    text = f"### Night {event.night}\nHow far down do you dare?"
    return Post(text, NIGHT, pings=event.seats, buttons=[NEXT], chapter=f"Night {event.night}")


@tell.register
def _(event: Descended) -> Told:
    return Post(lines(f"{bold(event.name)} goes down into the dark.", quote(event.text)))


@tell.register
def _(event: Dared) -> Told:
    return Post(f"You stand on step {event.steps}. Nobody else knows.")


@tell.register
def _(event: Woke) -> Told:
    fates = (
        f"{bold(name)} "
        + ("stayed upstairs." if not dare else f"took {dare}." if dare < event.step else "met it, and ran.")
        for name, dare in event.dares
    )
    ending = f"**Richest:** {listed(map(bold, event.richest))}" if event.richest else ""
    return Post(lines(f"It was waiting on step **{event.step}**.", *fates, ending), BLOOD)


class Cellar(GamePlugin[View]):
    rules = CellarRules()
    summary = "five nights of daring the stairs for coins"
    topics = {"A night": "Dare 1 to 5 steps in secret. If a d6 comes up higher than that, you gain a coin a step."}
    verbs = {"dare": lambda request: Submit(Dare(steps=int(request.arg)), private=True)}

    def standing(self, view: View) -> str:
        return lines(*(f"{bold(name)}: {view.coins.get(seat, 0)} coins" for seat, name in view.table.players.items()))

    def actions(self, view: View) -> list[Button]:
        return [Button(f"{steps} down", "dare", f"night{view.night}", str(steps)) for steps in range(1, DEEPEST + 1)]
