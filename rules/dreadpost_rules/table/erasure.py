"""Finding one person's words in a stored game, and taking them out. No number changes, so the dice still check."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from dreadpost_rules.game import State
from dreadpost_rules.model import KINDS, Model, Seat
from dreadpost_rules.names import fold
from dreadpost_rules.table.events import SeatGiven
from dreadpost_rules.table.withdrawal import alias

ERASED = "(erased)"
Stored = dict[str, Any]

# Fields of free prose. The labels that play hangs on (a trait, a tool, a place, a threat, a title) are the table's.
PROSE = {"text", "reason", "stakes", "description", "profile", "until", "result", "remarks"}
PROSE |= {"opening", "safe_ending", "lost_ending", "beaten_line", "failed_line", "line"}
# Fields in which the rules quote a name or prose among words of their own.
SENTENCES = {"question", "obstacle", "stake", "gists", "change", "old", "new", "subject", "target", "where", "hook"}
SENTENCES |= {"stakes", "reason"}
# Fields that the rules read as keys, however much one looks like a name.
KEYS = {"kind", "to", "prompt", "announced", "deadlines", "house_rules", "pace", "runs"}


class Turn(NamedTuple):
    """A move of the journal, as it is stored."""

    move: int
    at: int
    actor: Seat | None
    command: Stored
    events: list[Stored]


def seats_held(turns: Sequence[Turn], seat: Seat) -> list[Seat]:
    """Where whoever now sits in `seat` sat for each turn. A substitute changes places with the player."""
    held = []
    for turn in reversed(turns):
        for event in reversed(turn.events):
            if event["kind"] == SeatGiven.kind:
                seat = {event["seat"]: event["guest"], event["guest"]: event["seat"]}.get(seat, seat)
        held.append(seat)
    return held[::-1]


def wrote(event: Stored, seat: Seat) -> bool:
    """An event with text and no author hands a player's own words back to them."""
    return bool(event.get("text")) and (event["author"] == seat if "author" in event else told(event, seat))


def told(event: Stored, seat: Seat) -> bool:
    return list(event["to"]) == ["seat", seat]


def strings(value: Any, field: str = "") -> Iterator[tuple[str, str]]:
    """All the text in it, each with the name of its field."""
    if isinstance(value, str):
        yield field, value
    elif isinstance(value, dict | list):
        for name, item in value.items() if isinstance(value, dict) else ((field, item) for item in value):
            yield from strings(item, name)


class Eraser:
    def __init__(self, turns: Sequence[Turn], seat: Seat, state: type[State], others: Collection[str]) -> None:
        """`others` are the names of the characters that other people play, which stay whoever thought of them."""
        own = [turn for turn, held in zip(turns, seats_held(turns, seat), strict=True) if turn.actor == held]
        # The first move brings only the bundled scenario.
        typed = [text for turn in own if turn.move > 1 for field, text in strings(turn.command) if field in PROSE]
        joins = [turn for turn in own if turn.command["kind"].endswith((".Join", ".Rename"))]
        models = [state, *(KINDS[kind] for kind in {event["kind"] for turn in turns for event in turn.events})]
        names = [name for name in _christened(joins) if name not in others and not _reserved(name, models)]
        self._seat, self._prose = seat, set(filter(None, map(fold, typed)))
        # Each name keeps an alias of its own, and the last has the one that the table was told.
        last = alias(seat)
        self._aliases = {name: f"{last}.{age}" if age else last for age, name in enumerate(reversed(names))}
        self._swaps = dict.fromkeys(filter(None, map(_squeezed, typed)), ERASED) | self._aliases
        self._swaps |= {name: name for name in others}
        longest_first = sorted(self._swaps, key=len, reverse=True)
        phrases = "|".join(r"\s+".join(map(re.escape, phrase.split())) for phrase in longest_first)
        self._quoted = re.compile(rf"(?<!\w)(?:{phrases or '(?!)'})(?!\w)")

    def event(self, event: Stored, seat: Seat) -> Stored:
        cleaned: Stored = self._clean(event, "", KEYS, mine=wrote(event, seat))
        return cleaned

    def command(self, turn: Turn, seat: Seat) -> Stored:
        """Nothing reads a command back, so one of theirs keeps only its kind."""
        if turn.actor == seat:
            return {"kind": turn.command["kind"]}
        return {name: self._clean(value, "question", KEYS) for name, value in turn.command.items()}

    def state(self, state: Stored) -> Stored:
        cleaned: Stored = self._clean(state, "", KEYS | {"target", "thrown"})
        # An undo would bring the words back.
        cleaned["table"]["steps"] = []
        return cleaned

    def _clean(self, value: Any, field: str, keys: set[str], *, mine: bool = False) -> Any:
        if field in keys:
            return value
        if isinstance(value, list):
            return [self._clean(item, field, keys, mine=mine) for item in value]
        if isinstance(value, dict):
            return {
                self._aliases.get(name, name): self._clean(item, name, keys, mine=mine or name == str(self._seat))
                for name, item in value.items()
            }
        if not isinstance(value, str):
            return value
        if field == "text":
            return ERASED if mine else value
        if field in PROSE and fold(value) in self._prose:
            return ERASED
        if field in SENTENCES:
            return self._quoted.sub(lambda found: self._swaps[_squeezed(found[0])], value)
        # "Ann, turned" is a threat.
        name, comma, rest = value.rpartition(", ")
        return self._aliases.get(value) or self._aliases.get(name, name) + comma + rest


def _christened(joins: Iterable[Turn]) -> list[str]:
    """The names that these moves gave a character, as the rules tidied them."""
    names = (
        text
        for turn in joins
        for _, text in strings(turn.events)
        if text and fold(text) == fold(turn.command.get("name") or "")
    )
    return list(dict.fromkeys(names))


def _reserved(name: str, models: Iterable[type[Model]]) -> bool:
    """A character can be called Dead, or 2. Such a name gives nobody away, and replacing it would break the game."""
    return name.isdigit() or any(name in _vocabulary(model) for model in models)


@cache
def _vocabulary(model: type[Model]) -> frozenset[str]:
    schema = model.model_json_schema()
    fields = {name for part in (schema, *schema.get("$defs", {}).values()) for name in part.get("properties", ())}
    return frozenset(fields | {text for field, text in strings(schema) if field in ("enum", "const")})


def _squeezed(text: str) -> str:
    return " ".join(text.split())
