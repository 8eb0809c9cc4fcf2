"""The table's dice in words: what each choice means, and the odds of its verdicts."""

from contextlib import suppress
from typing import get_args

from dreadpost.plugin import bold, lines, plain, small
from dreadpost_rules.any.rolls import QUICK_COUNT
from dreadpost_rules.any.systems import ENTRY, SYSTEMS, How, TableDice
from dreadpost_rules.dice.grades import chances
from dreadpost_rules.dice.jargon import Doubling
from dreadpost_rules.dice.terms import Roll, Verdict
from dreadpost_rules.model import Refused

MEANINGS: dict[How, str] = {
    "d20": "A d20 plus the entry. A natural 20 or 1 is a critical",
    "percentile": "A d100, at or under the entry. Half is hard, a fifth extreme, and 1 and 100 are criticals",
    "2d6": "2d6 plus the entry. 7 is a partial success, and 10 a full one",
    "pool": "The highest of that many d6. 4 is partial, 6 full, two 6s critical. With none, the lower of two",
    "successes": "That many d6, and at least one. Each 6 counts, and one is a success",
    "fate": "Four Fate dice plus the entry",
}
CRITICALS: dict[Doubling, str] = {
    "double dice": "A critical hit doubles its damage dice",
    "double total": "A critical hit doubles its damage",
    "as rolled": "A critical hit's damage is as rolled",
}


def meaning(dice: TableDice) -> str:
    system = dice.system
    if dice.how and system.formula == SYSTEMS[dice.how].formula:
        return f"{MEANINGS[dice.how]}."
    return f"{bold(system.formula)}, where {ENTRY} is the entry."


def chosen(dice: TableDice) -> str:
    words = "hard, extreme, bonus or penalty" if dice.how == "percentile" else "+1"
    return lines(
        f"**The table's dice:** {meaning(dice)}",
        f"{CRITICALS[dice.system.critical]}." if dice.system.grades else "",
        small(f"Name an entry to roll it: `[[Climb]]`. You can add {plain(words)}."),
    )


def verdict_odds(roll: Roll) -> str:
    """Empty where the target's own chance says it all, or the count is slow."""
    with suppress(Refused):
        if roll.grades:
            weights = chances(roll, QUICK_COUNT * 4)
            shares = [(each, weights[each] / weights.total()) for each in get_args(Verdict) if weights[each]]
            return " · ".join(f"{each} **{max(share, 0.001):.1%}**" for each, share in shares)
    return ""
