"""Marks for the text that a game stores. Erasure and the privacy export follow from them.

Write one of these types in place of `str` in every event and state, keys of dicts included. They change nothing
that is stored. In a command only `Prose` is needed, since its other text counts as `Quoting`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, Protocol, Union, get_args, get_origin, get_type_hints, runtime_checkable

from pydantic import BaseModel


@dataclass(frozen=True)
class Mark:
    kind: Literal["prose", "name", "own name", "label", "table label", "quoting", "impersonal"]
    # For a name, the phrases in which it may stand, such as "{}, turned". Other text in the field stays.
    forms: tuple[str, ...] = ("{}",)


# Free writing. It belongs to the event's `author`, or else to whoever typed it in a command's `Prose` field.
Prose = Annotated[str, Mark("prose")]
# The name of any character, a player's or not, and nothing more.
CharacterName = Annotated[str, Mark("name")]
# The name that the maker of this move gives their own character, as on joining. This is how a name gets an owner.
OwnName = Annotated[str, Mark("own name")]
# Text on a sheet, such as a trait. It belongs to the character last named before it, in its model or one around it.
SheetLabel = Annotated[str, Mark("label")]
# The like, on no open sheet, such as a hidden entry or a template's. It belongs to whoever first typed it.
TableLabel = Annotated[str, Mark("table label")]
# A sentence that the rules build from names, labels or prose. It goes whole if it names someone who is erased.
Quoting = Annotated[str, Mark("quoting")]
# A key, a number in words, or a name that the whole table shares, such as a place's. It is never erased.
Impersonal = Annotated[str, Mark("impersonal")]


def name_in(*forms: str) -> Mark:
    """For a shared name that the rules may build from a character's: `Annotated[str, name_in("{}, turned")]`."""
    return Mark("name", forms)


@runtime_checkable
class Renaming(Protocol):
    """An event in which a character can be renamed by someone other than its player."""

    def renamed(self) -> tuple[str, str] | None:
        """The old name and the new, or None if this one renames no character."""


def unmarked(model: type[BaseModel]) -> list[str]:
    """The text fields that have no mark, in this model and those within it, such as ["Trait.name"]."""
    return list(dict.fromkeys(_unmarked(model, "", set())))


def _unmarked(hint: Any, field: str, seen: set[Any]) -> Iterator[str]:
    hint, mark = _bare(hint)
    if mark or get_origin(hint) is Literal:
        return
    if hint is str or hint is Any:
        yield field
    elif (fields := _fields(hint)) is None:
        for part in get_args(hint):
            yield from _unmarked(part, field, seen)
    elif hint not in seen:
        seen.add(hint)
        for name, part in fields.items():
            # A state's script is text only until it is opened.
            for arm in [arm for arm in get_args(part) if arm is not str] if name == "script" else [part]:
                yield from _unmarked(arm, f"{hint.__name__}.{name}", seen)


# Takes a text, its mark, and the character last named before it. Returns the text to store.
Edit = Callable[[str, Mark | None, str | None], str]


def rewrite(stored: Any, hint: Any, edit: Edit, mark: Mark | None = None, named: str | None = None) -> Any:
    """A copy of the JSON of a `hint`, with each text edited. It gains no field that its type has gained since."""
    hint, own = _bare(hint)
    mark, parts = own or mark, get_args(hint)
    if get_origin(hint) in (Union, UnionType):
        return rewrite(stored, next((arm for arm in parts if _fits(stored, arm)), Any), edit, mark, named)
    if isinstance(stored, str):
        return edit(stored, mark, named) if hint is str or hint is Any else stored
    if not isinstance(stored, dict | list):
        return stored
    if fields := _fields(hint):
        return _rewrite_fields(stored, fields, edit, mark, named)
    if isinstance(stored, list):
        alike = len(parts) != len(stored) or ... in parts
        hints = [parts[0] if parts else Any] * len(stored) if alike else parts
        return [rewrite(item, part, edit, mark, named) for item, part in zip(stored, hints, strict=True)]
    keys, values = parts or (Any, Any)
    renamed = {key: rewrite(key, keys, edit, mark, named) for key in stored}
    order = stored if list(renamed.values()) == list(stored) else in_order(stored)
    return {renamed[key]: rewrite(stored[key], values, edit, mark, _named(key, keys) or named) for key in order}


def _rewrite_fields(stored: Any, fields: dict[str, Any], edit: Edit, mark: Mark | None, named: str | None) -> Any:
    """Rewrites a model, which is stored as a dict, or a named tuple, which is stored as a list."""
    copy = dict(stored) if isinstance(stored, dict) else dict(zip(fields, stored, strict=False))
    for name, part in fields.items():
        if name in copy:
            copy[name], named = rewrite(copy[name], part, edit, mark, named), _named(copy[name], part) or named
    return copy if isinstance(stored, dict) else list(copy.values())


def texts(stored: Any, hint: Any) -> list[tuple[str, Mark | None, str | None]]:
    """Each text in the JSON of a `hint`, with its mark and the character last named before it."""
    found = []

    def note(text: str, mark: Mark | None, named: str | None) -> str:
        found.append((text, mark, named))
        return text

    rewrite(stored, hint, note)
    return found


def prose_in(command: BaseModel) -> list[str]:
    """What it holds in its own `Prose` fields, apart from its narration, and the parts of them that it has `given`."""
    whole = [text for name in _prose_fields(type(command)) if (text := getattr(command, name))]
    return [*whole, *getattr(command, "given", ())]


@cache
def _prose_fields(kind: type[BaseModel]) -> list[str]:
    return [name for name, field in kind.model_fields.items() if name != "text" and Mark("prose") in field.metadata]


def _bare(hint: Any) -> tuple[Any, Mark | None]:
    if get_origin(hint) is not Annotated:
        return hint, None
    return hint.__origin__, next((note for note in reversed(hint.__metadata__) if isinstance(note, Mark)), None)


def _named(stored: Any, hint: Any) -> str | None:
    return stored if hint in (CharacterName, OwnName) else None


@cache
def _fields(hint: Any) -> dict[str, Any] | None:
    """Those of a model or a named tuple, in order."""
    names = getattr(hint, "model_fields", None) or getattr(hint, "_fields", None)
    if names is None:
        return None
    hints = get_type_hints(hint, include_extras=True)
    return {name: hints[name] for name in names}


def _fits(stored: Any, arm: Any) -> bool:
    arm, _ = _bare(arm)
    if get_origin(arm) is Literal:
        return stored in get_args(arm)
    if isinstance(stored, dict):
        return get_origin(arm) is dict or stored.keys() <= (_fields(arm) or {}).keys()
    kind = get_origin(arm) or arm
    return isinstance(kind, type) and issubclass(kind, list | tuple | set if isinstance(stored, list) else type(stored))


def in_order(stored: dict[str, Any]) -> list[str]:
    """The keys as they sorted before any erasure, which a seal that is already posted depends on.

    Erasure stores a dict that it renames in that order. Its aliases hold a no-break space, which no typed name can.
    """
    return list(stored) if any("\xa0" in key for key in stored) else sorted(stored)
