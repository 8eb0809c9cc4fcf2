"""Generates random commands from their field types, for the conformance suite."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple, is_dataclass
from random import Random
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from dreadpost_rules.game import Command
from dreadpost_rules.personal import Prose


def words_in(value: Any) -> Iterator[str]:
    """The short texts in a view, which are what a player would type."""
    if isinstance(value, str):
        yield from [value] if 0 < len(value) <= 40 else []
    elif is_dataclass(value) and not isinstance(value, type):
        yield from words_in(astuple(value))
    elif isinstance(value, BaseModel):
        yield from words_in(list(vars(value).values()))
    elif isinstance(value, dict | list | tuple):
        for part in value.items() if isinstance(value, dict) else value:
            yield from words_in(part)


def random_command(kind: type[Command], words: Sequence[str], prose: str, random: Random) -> Command:
    """Raises `ValidationError` if it needs a field of a type that this cannot make."""

    def value(hint: Any) -> object:
        origin, parts = get_origin(hint), get_args(hint)
        if hint == Prose:
            return prose
        if origin is Annotated:
            return value(parts[0])
        if origin is Literal:
            return random.choice(parts)
        if origin in (Union, UnionType):
            return value(random.choice([part for part in parts if part is not NoneType]))
        if origin in (list, tuple):
            return [value(parts[0]) for _ in range(random.randrange(3))]
        return {str: random.choice(words), int: random.randint(1, 6), bool: random.random() < 0.5}.get(hint)

    hints = get_type_hints(kind, include_extras=True)
    wanted = (name for name, field in kind.model_fields.items() if field.is_required() or random.random() < 0.7)
    return kind.model_validate({name: made for name in wanted if (made := value(hints[name])) is not None})
