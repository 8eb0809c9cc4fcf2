"""The result of a free roll, and the command that throws tagged dice."""

from dreadpost_rules.game import Command, Context, Events, State


class RollResult:
    """Marks an event as how a roll fell. The GM's page lists those for the GM alone whose move is `filed`."""


class ThrowTagged(Command, kind="table.ThrowTagged"):
    """A narrated /roll. It is the same in every game, so the commonest move needs no look at the game beforehand."""

    text: str

    def apply(self, state: State, ctx: Context) -> Events:
        return ctx.rules.roll(self.text).apply(state, ctx)
