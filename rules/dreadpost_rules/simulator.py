"""Plays a game in memory, straight against its rules, for simulations and tests."""

from collections.abc import Callable, Iterator
from typing import Any

from dreadpost_rules.decide import decide
from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.game import Advice, Command, Context, Event, Rules, State
from dreadpost_rules.model import Instant, Seat
from dreadpost_rules.table.attendance import ComeBack
from dreadpost_rules.table.state import Table

HOST: Seat = 1


class Simulator:
    """Changes its state in place, for speed, so a move that is refused spoils it."""

    def __init__(self, rules: Rules[Any], seed: bytes, salt: int, now: Instant) -> None:
        self.rules, self.seed, self.salt, self.now, self.moves = rules, seed, salt, now, 0
        self.state: Any = rules.state(table=Table(host=HOST))
        self.events: list[Event] = []

    def dice(self) -> Dice:
        return Dice(self.seed, self.salt)

    def view(self, seat: Seat | None = None) -> Any:
        return self.rules.view(self.state, self.rules.viewer(self.state, seat))

    def do(self, actor: Seat | None, command: Command) -> list[Event]:
        self.moves += 1
        ctx = Context(self.rules, actor, self.now, self.dice(), move=self.moves, confirmed=True)
        events = decide(self.state, command, ctx).events
        self.events += events
        return events


def visit(
    rules: Rules[Any], state: State, seat: Seat, choose: Callable[[Any, Advice], Command | None]
) -> Iterator[Command]:
    """The moves of a player who looks in and takes advice until `choose` declines it. Make each before the next."""
    if seat in state.table.benched:
        yield ComeBack()
    while advice := rules.advise(view := rules.view(state, rules.viewer(state, seat))):
        if not (command := choose(view, advice)):
            return
        yield command
