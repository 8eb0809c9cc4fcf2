"""Choosing the table's dice."""

import re

from dreadpost_rules.any.bare import model_of, table_roll
from dreadpost_rules.any.events import DiceChosen
from dreadpost_rules.any.rolls import WHAT_LIMIT
from dreadpost_rules.any.state import AnyGame
from dreadpost_rules.any.systems import ENTRY, SYSTEMS, How, TableDice
from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.dice.jargon import Doubling
from dreadpost_rules.dice.spelling import written
from dreadpost_rules.dice.terms import handfuls_in
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Malformed, Refused
from dreadpost_rules.names import within

_STAND_IN = re.compile(r"[{<\[]\w*[}>\]]|\b(?:x|n|entry|stat|skill|mod|modifier|bonus)(?=\b|d\d)", re.IGNORECASE)
_HINT = f"Write one roll with {ENTRY} for the entry, as in 2d10+{ENTRY} vs 11/16 or ({ENTRY})d10t8."


class ChooseDice(Command, kind="any.ChooseDice"):
    how: How | None = None
    formula: str = ""
    critical: Doubling | None = None

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.require_runner(ctx.actor, "lobby", "playing")
        if self.how or self.formula.strip():
            state.dice = TableDice(how=self.how, formula=self._formula(), critical=self.critical)
        elif state.dice and self.critical:
            state.dice.critical = self.critical
        else:
            raise Malformed("Choose how the table rolls, or give a formula of your own.")
        _require_one_roll(state.dice)
        yield DiceChosen(to=EVERYONE, dice=state.dice.model_copy())

    def _formula(self) -> str:
        """Dice alone take the entry as the chosen way does."""
        typed = within(" ".join(self.formula.split()), "formula", WHAT_LIMIT)
        text = re.sub(rf"\b{ENTRY}(?=d\d)", f"({ENTRY})", _STAND_IN.sub(ENTRY, typed))
        if not text or re.search(rf"\b{ENTRY}\b", text):
            return text
        usual, (dice, versus, target) = SYSTEMS[self.how or "d20"].formula, text.partition(" vs ")
        if usual.startswith(f"({ENTRY})"):
            return f"({ENTRY}){text.removeprefix('1')}"
        if " under " in usual or text.endswith(" under"):
            return f"{text.removesuffix(' under')} under {ENTRY}"
        return f"{dice.rstrip('+ ')}+{ENTRY}{versus}{target}"


def _require_one_roll(dice: TableDice) -> None:
    system = dice.system
    try:
        model, other = model_of(system), table_roll(system, 3)
    except Refused as fault:
        raise Malformed(f"I cannot roll “{system.formula}”. {fault} {_HINT}") from None
    several = ";" in system.formula or model.repeats > 1
    if several or model.comment or model.secret or not any(handfuls_in(model.term)) or written(model) == written(other):
        raise Malformed(f"“{system.formula}” will not do for every entry. {_HINT}")
