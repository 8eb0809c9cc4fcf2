"""One line of the report of `dreadpost check`."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    # A note is of something that the bot can do without.
    verdict: Literal["ok", "note", "WRONG"]
    words: str
