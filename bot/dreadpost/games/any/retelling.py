"""How this game's events read in the recap and the book."""

from dreadpost.plugin import Post, Told, bold, lines, quote, retell, tell
from dreadpost_rules.any import events as e
from dreadpost_rules.names import listed


@retell.register
def _(event: e.Attacked) -> Told:
    return tell(event)


@retell.register
def _(event: e.Rolled) -> Told:
    told = tell(event)
    if not (isinstance(told, Post) and event.totals) or event.working.startswith("||"):
        return told
    verdict = "" if event.target is None else f" vs {event.target}: {listed(map(bold, event.verdicts))}"
    result = f"{told.text.partition(chr(10))[0]}: {bold(listed(map(str, event.totals)))}{verdict}"
    return Post(lines(result, quote(event.text)), told.colour, details=event.working)
