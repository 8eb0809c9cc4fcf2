"""Statuses: words on a sheet that everyone sees. They add up, and each can have a timer."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pydantic import Field

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Event, Events, State
from dreadpost_rules.model import Malformed, NotFound, OverLimit
from dreadpost_rules.names import counted, fold, one_of, pick, tidy, whole_number, within
from dreadpost_rules.personal import CharacterName, Prose
from dreadpost_rules.table.state import Status, Table

STATUS_LIMIT, MOST_STATUSES, LONGEST_TIMER = 60, 8, 100
# With room for each one's timer.
LIST_LIMIT = MOST_STATUSES * (STATUS_LIMIT + 15)
TIMER = r"[ ,:(]+(?:for )?\d+ (?:rounds?|days?|turns?)\)?"
_LIFTED = ("", "none", "remove", "lift", "-")
_NEXT = re.compile(rf"(?!{TIMER} *(?:[,;]|$))(?:[,;] *| (?=[-+][^\W\d]))", re.IGNORECASE)
# The sign of "-2 to hit" is part of the status.
_ITEM = re.compile(rf"(?:([-+]) ?(?=[^\W\d]|[-+]\d))?(.+?)({TIMER})?", re.IGNORECASE)


class StatusSet(Event, kind="table.StatusSet", gist="the change to {name}'s status"):
    name: CharacterName
    status: Prose
    lifted: bool
    # Its timer. It is 0 when that has run out.
    rounds: int | None = None
    # Empty for the GM.
    by: CharacterName = ""


class TypedStatus(NamedTuple):
    sign: str
    status: Status


class SetStatus(Command, kind="table.SetStatus"):
    character: str
    # With no sign and no timer, it takes the place of all that they have.
    status: Prose
    rounds: int | None = None
    # It comes from the form, which lists all that they have.
    whole: bool = False
    # Each status, noted as it is read, for an erasure to find.
    given: list[Prose] = Field(default_factory=list)

    def apply(self, state: State, ctx: Context) -> Events:
        table = state.table
        table.require_gm(ctx.actor)
        table.require_phase("lobby", "playing")
        sheets = ctx.rules.characters(state)
        sheet = pick(self.character, ((name, sheet) for sheet, name in sheets.items()), "character")
        typed = [] if fold(self.status) in _LIFTED else read(self.status, self.rounds)
        self.given, had = [each.status.name for each in typed], table.statuses.get(sheet, [])
        if not (typed or had):
            raise NotFound(
                f"{sheets[sheet]} has no status of yours to lift. /game amend changes those that the rules give."
            )
        adds = any(sign or self.rounds or (status.rounds and not self.whole) for sign, status in typed)
        lifted = [] if adds else [TypedStatus("-", old) for old in had if fold(old.name) not in map(fold, self.given)]
        yield from change(table, sheet, sheets[sheet], [*lifted, *typed])


def read(text: str, rounds: int | None = None) -> list[TypedStatus]:
    """Reads a list such as "+Prone, -Hidden, Blessed, 3 rounds". `rounds` is for those with no timer of their own."""
    text, typed = " ".join(within(text, "status", LIST_LIMIT).replace("−", "-").split()), []
    for found in filter(None, (_ITEM.fullmatch(item.strip()) for item in _NEXT.split(text))):
        figures = re.sub(r"\D", "", found[3]) if found[3] else rounds
        timer = None if figures is None else whole_number(str(figures), "timer", 1, LONGEST_TIMER)
        typed.append(TypedStatus(found[1] or "", Status(tidy(found[2], "status", STATUS_LIMIT), timer)))
    if not typed:
        raise Malformed("Say which status, such as +Prone to add it or -Prone to lift it.")
    return typed


def change(table: Table, sheet: int, name: str, typed: Iterable[TypedStatus], by: str = "") -> list[StatusSet]:
    """Adds and lifts statuses, and leaves the others. One that is added again gets its new timer."""
    held = {fold(status.name): status for status in table.statuses.get(sheet, ())}
    events = []
    for sign, status in typed:
        if lifted := sign == "-":
            gone = one_of(status.name, (each.name for each in held.values()), f"status of {name}'s")
            status = held.pop(fold(gone))._replace(rounds=None)
        else:
            held[fold(status.name)] = status
        events.append(StatusSet(to=EVERYONE, name=name, status=status.name, lifted=lifted, rounds=status.rounds, by=by))
    if len(held) > MOST_STATUSES:
        raise OverLimit(f"A sheet holds {MOST_STATUSES} statuses. Lift one of {name}'s first, as in -Prone.")
    _keep(table, sheet, list(held.values()))
    return events


def count_down(state: State, ctx: Context) -> Iterator[StatusSet]:
    """Runs every timer on by the round that begins."""
    sheets = ctx.rules.characters(state) if state.table.statuses else {}
    for sheet, statuses in [*state.table.statuses.items()]:
        for status in statuses:
            if status.rounds == 1 and sheet in sheets:
                yield StatusSet(to=EVERYONE, name=sheets[sheet], status=status.name, lifted=True, rounds=0)
        _keep(state.table, sheet, [Status(name, left and left - 1) for name, left in statuses if left != 1])


def in_words(statuses: Iterable[Status]) -> str:
    """As `read` takes them."""
    return ", ".join(name + (f" ({counted(left, 'round')})" if left else "") for name, left in statuses)


def _keep(table: Table, sheet: int, statuses: list[Status]) -> None:
    table.statuses[sheet] = statuses
    if not statuses:
        del table.statuses[sheet]
