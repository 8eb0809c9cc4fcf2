from collections.abc import Iterable

from dreadpost_rules.model import Ambiguous, Malformed, Refused

_AROUND = 14


class Mistake(Malformed):
    """A roll that cannot be made. It knows the place, and whole lines that could be typed instead."""

    def __init__(self, cause: str, text: str, start: int, end: int, spellings: Iterable[str] = ()) -> None:
        super().__init__(cause)
        self.cause, self.text, self.start, self.end = cause, text, start, max(end, start + 1)
        self.spellings = list(spellings)

    def question(self, typed: str) -> Refused:
        """The same for somewhere that shows no pointer, with each spelling as a reading of `typed`."""
        if not self.spellings:
            return Malformed(self.cause)
        spellings = " or ".join(f"[[{spelling}]]" for spelling in self.spellings)
        return Ambiguous(f"{self.cause} Try {spellings}.", typed, {each: each for each in self.spellings})

    def pointer(self) -> str:
        """Two lines for a fixed-width font, narrow enough for a phone: the text, and marks under the place."""
        width = min(self.end - self.start, _AROUND)
        first, last = max(self.start - _AROUND, 0), self.start + width + _AROUND // 2
        lead = "…" if first else ""
        excerpt = lead + self.text[first:last] + ("…" if last < len(self.text) else "")
        return f"{excerpt}\n{' ' * (len(lead) + self.start - first)}{'^' * width}"


class EmptyPool(Mistake):
    """No dice to throw, as when the entry that gives their number is 0."""
