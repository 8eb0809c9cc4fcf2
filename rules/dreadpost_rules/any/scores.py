"""Ability scores that a sheet gives with no modifier, such as `Strength: 17`, in a roll that adds them."""

import re
from collections.abc import Mapping

from dreadpost_rules.any.entries import amount, kind_of
from dreadpost_rules.any.short_forms import is_ability
from dreadpost_rules.model import Ambiguous

HIGHEST_SCORE, HIGHEST_BONUS = 30, 7
_ANSWER = re.compile(r" as (modifier|whole number)\b", re.IGNORECASE)


class BareScore(Ambiguous):
    """Asks how a sheet's scores are added. It quotes no number, so it may be asked of a hidden sheet."""

    def __init__(self, name: str, typed: str) -> None:
        cause = (
            f"Does {name} add its modifier, as in D&D, where 16 gives +3, or the whole number? "
            f"Say so once, as in [[{name} as modifier]], or give another with /table set: {name}: 16 (+2)."
        )
        readings = {"Its modifier": f"{typed} as modifier", "The whole number": f"{typed} as whole number"}
        super().__init__(cause, typed, readings)


def bare(entries: Mapping[str, str]) -> dict[str, int]:
    """Empty where the abilities are plainly bonuses: all small, and one lower than any score."""
    abilities = _abilities(entries)
    numbers = {name: int(value) for name, value in abilities.items() if value.isdecimal()}
    if not numbers or (max(numbers.values()) <= HIGHEST_BONUS and min(map(amount, abilities.values())) < 3):
        return {}
    return {name: score for name, score in numbers.items() if 0 < score <= HIGHEST_SCORE}


def has_usual_modifiers(entries: Mapping[str, str]) -> bool:
    """Two or more of its abilities have a modifier beside the score, and each is the one that D&D gives."""
    shown = [(re.search(r"(?<![-+\d])\d+", value), amount(value)) for value in _abilities(entries).values()]
    usual = [_modifier(int(score[0])) == added for score, added in shown if score and score[0] != score.string]
    return len(usual) > 1 and all(usual)


def answered(what: str, entries: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """A roll's words without any answer to `BareScore`, and the entries as that answer rewrites them."""
    if not (answer := _ANSWER.search(what)):
        return what, {}
    form = "{} ({:+})" if answer[1].lower() == "modifier" else "+{}"
    return _ANSWER.sub("", what), {name: form.format(score, _modifier(score)) for name, score in bare(entries).items()}


def _abilities(entries: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in entries.items() if is_ability(name) and kind_of(value, {}) == "number"}


def _modifier(score: int) -> int:
    return (score - 10) // 2
