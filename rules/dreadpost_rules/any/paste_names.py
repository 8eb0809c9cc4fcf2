"""Finds what a pasted sheet calls its character."""

import re

from dreadpost_rules.any.paste_evidence import is_heading, is_topic
from dreadpost_rules.any.paste_lines import plain, unlinked
from dreadpost_rules.any.paste_secrets import without_secrets
from dreadpost_rules.names import NAME_LIMIT

_LABEL = r"character(?:[ _]?name(?: and title)?)?|name|nom|nombre|nome|naam"
_FIELD = re.compile(rf"(?i)[#| ]*(?:{_LABEL}) ?[:|] ?([^|]+)\|?")
_OVER = re.compile(rf"(?i)[# ]*(?!character:?$)(?:{_LABEL}):?")
_HEADING = re.compile(r"(?:#+|=+) *(.*\w.*?)[ =#]*")
# What follows a name, as in "Thorne - Dwarf Cleric".
_EPITHET = re.compile(r" [-–—|] |[,:(]")


def name_in(text: str, field: str) -> str:
    """Its `field` for a name, or else a line that gives one, its title or its first heading. Empty if none does."""
    if 0 < len(field) <= NAME_LIMIT and not is_heading(field):
        return field
    lines = [unlinked(made) for line in without_secrets(text).splitlines() if (made := plain(line))]
    headings = [found[1] for line in lines if (found := _HEADING.fullmatch(line))]
    # Further on, a name is that of a weapon or a friend.
    top = lines[:12]
    names = [
        field,
        *(found[1] for line in top if (found := _FIELD.fullmatch(line))),
        *(after for line, after in zip(top, lines[1:], strict=False) if _OVER.fullmatch(line) and not after.isupper()),
        *(line.removeprefix("title:") for line in top if line.startswith("title:")),
        *(title for title in headings[:1] if not title.endswith(":")),
    ]
    short = (_EPITHET.split(name)[0].strip(" \"'") for name in names)
    return next((name for name in short if name[:1].isalpha() and len(name) <= NAME_LIMIT and not is_topic(name)), "")
