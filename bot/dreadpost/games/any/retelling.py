"""How this game's events read in the recap and the book."""

from dreadpost.plugin import Post, Told, bold, leave_out, lines, quote, retell, tell
from dreadpost_rules.any import events as e
from dreadpost_rules.any.pasting import SheetRead
from dreadpost_rules.names import listed
from dreadpost_rules.table.erasure import ERASED_LABEL

leave_out(SheetRead, e.DiceChosen, e.TemplateSet)


@retell.register
def _(event: e.Joined) -> Told:
    return tell(event.model_copy(update={"entries": []}))


@retell.register
def _(event: e.EntriesSet) -> Told:
    changes = list(filter(_is_news, event.changes))
    return tell(event.model_copy(update={"changes": changes})) if changes else None


@retell.register
def _(event: e.Given) -> Told:
    return None if ERASED_LABEL in event.what else tell(event)


@retell.register
def _(event: e.Attacked) -> Told:
    left: dict[str, object] = {"out_of_turn": False}
    if ERASED_LABEL in event.what:
        left |= {"what": "an attack", "working": bold(listed(map(str, event.totals)))}
    if ERASED_LABEL in event.defence:
        left |= {"defence": "defence", "change": None, "absorbed": None}
    return tell(event.model_copy(update=left))


@retell.register
def _(event: e.Rolled) -> Told:
    told = tell(event)
    if not (isinstance(told, Post) and event.totals) or event.working.startswith("||"):
        return told
    erased = ERASED_LABEL in event.what
    heading = f"{bold(event.name)} rolls" if erased else told.text.partition("\n")[0]
    verdict = "" if event.target is None else f" vs {event.target}: {listed(map(bold, event.verdicts))}"
    result = f"{heading}: {bold(listed(map(str, event.totals)))}{verdict}"
    return Post(lines(result, quote(event.text)), told.colour, details="" if erased else event.working)


def _is_news(change: e.Change) -> bool:
    return change.old != change.new and ERASED_LABEL not in change.entry
