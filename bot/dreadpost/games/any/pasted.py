"""What a pasted sheet held besides its entries: its notes, and the guesses and doubts with ways to settle them."""

import re

from dreadpost.games.any import actions, words
from dreadpost.plugin import (
    AMBER,
    BONE,
    BRUISE,
    NIGHT,
    SHEET_FILES,
    Answer,
    Ask,
    Button,
    Form,
    Post,
    Request,
    Submit,
    Told,
    lines,
    plain,
    small,
    tell,
)
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.paste_values import OTHER_READINGS
from dreadpost_rules.any.pasting import Mend, SheetRead
from dreadpost_rules.model import Stale
from dreadpost_rules.names import TEXT_LIMIT, counted

MEND, ACCEPT, NOTES = "mend sheet", "accept guesses", "sheet notes"
# With the entries above it, the message fits a phone's screen.
ROOM, LINE_SHOWN = 240, 60


def mend_button(sheet: int) -> Button:
    return Button("Mend it", MEND, arg=str(sheet), style="primary")


@tell.register
def _(event: SheetRead) -> Told:
    doubts = [
        f"- In doubt: “{plain(line[:LINE_SHOWN])}”. {plain(cause)}" if line else f"- {plain(cause)}"
        for line, cause in event.doubts
    ]
    guesses = [f"{plain(name)}: {plain(value)}" for name, value in event.guesses]
    notes = [plain(line) for line in event.notes]
    has_link = any(re.match(r"<?https?://", line) for line in event.notes)
    warning = lines(
        f"**I could not read {counted(event.unread, 'line')} with numbers.** Rewrite any you need with **Mend it**."
        if event.unread
        else "",
        *doubts[:1],
        f"- And {len(doubts) - 1} more in doubt." if doubts[1:] else "",
        small(f"I open no links. The `file` option takes {SHEET_FILES}.") if has_link else "",
    )
    shown = words.fitting(guesses, ROOM - len(warning))
    is_short = len(warning) + sum(len(each) + 3 for each in guesses + notes) <= ROOM
    text = lines(
        warning,
        f"**Did you mean these?** They are not on the sheet yet.\n{' · '.join(shown)}" if shown else "",
        f"**Mend it** lists {counted(len(guesses), 'guess', 'guesses')} in all, to keep or delete."
        * (shown != guesses),
        "Where there is an “or”, keep one number with **Mend it**." * (_clear(event) < len(guesses)),
        f"Kept as notes: {' · '.join(notes) if is_short else counted(len(notes), 'line') + '.'}" if notes else "",
    )
    return Post(
        text,
        BRUISE if event.to.secret else AMBER if doubts or guesses or event.unread else BONE,
        buttons=_buttons(event, shows_all=shown == guesses),
        details=lines(*doubts[1:], *([] if is_short else notes)),
        follows=True,
    )


def _clear(event: SheetRead) -> int:
    """How many guesses have only one reading."""
    return sum(not OTHER_READINGS.search(value) for _, value in event.guesses)


def _buttons(event: SheetRead, *, shows_all: bool) -> list[Button]:
    if not (event.guesses or event.unread or any(line for line, _ in event.doubts)):
        return []
    if event.sheet is None:
        # The template is mended in its own form, and a kind that has no NPC yet by making it again.
        return [(actions.NPC if event.name else actions.TEMPLATE).button()._replace(label="Mend it")]
    # One tap accepts only what has been shown.
    clear = _clear(event)
    label = "Add the others" if clear < len(event.guesses) else "Add it" if clear == 1 else "Add them"
    accept = Button(label, ACCEPT, arg=str(event.sheet), style="success")
    return [*[accept] * (shows_all and bool(clear)), mend_button(event.sheet)]


def accept(request: Request) -> Answer:
    return Submit(Mend(sheet=request.numbers()[0]), private=request.view_of(ANY).table.viewer.gm)


def mend(request: Request) -> Answer:
    """Answers the button, and then its form."""
    view, [sheet] = request.view_of(ANY), request.numbers()
    if "entries" in request.answers:
        return Submit(Mend(sheet=sheet, entries=request.text("entries")), private=view.table.viewer.gm)
    request.check(Mend(sheet=sheet, entries=""))
    box = Ask(
        "entries",
        "Keep, correct or delete each Name: value",
        TEXT_LIMIT,
        "",
        "\n".join(view.doubts[sheet]),
        False,
        True,
    )
    return Form("Mend the sheet", MEND, [box], arg=request.arg)


def notes(request: Request) -> Post:
    view, [sheet] = request.view_of(ANY), request.numbers()
    if not view.notes.get(sheet):
        raise Stale("Those notes have gone. /sheet shows how things stand.")
    return Post(lines(f"### Notes on {plain(view.name(sheet))}", *map(plain, view.notes[sheet])), NIGHT)
