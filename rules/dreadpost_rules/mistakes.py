"""Refusing a form once, for all that is wrong with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from dreadpost_rules.model import Malformed, Refused


class Mistakes:
    """Check each field `with mistakes.noted():`, and then call `refuse`."""

    def __init__(self) -> None:
        self._found: list[Refused] = []

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            if str(refusal) not in map(str, self._found):
                self._found.append(refusal)

    def refuse(self) -> None:
        if len(self._found) == 1:
            raise self._found[0]
        if self._found:
            raise Malformed("\n".join([f"{len(self._found)} things need changing.", *map(str, self._found)]))
