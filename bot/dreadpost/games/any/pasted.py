"""What a pasted sheet held besides its entries: its notes, and the doubtful lines with a way to mend them."""

import re
from itertools import accumulate

from dreadpost.games.any import actions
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
from dreadpost_rules.any.pasting import Mend, SheetRead
from dreadpost_rules.model import Stale
from dreadpost_rules.names import TEXT_LIMIT, counted

MEND, NOTES = "mend sheet", "sheet notes"
DOUBTS_SHOWN, NOTES_SHOWN, LINE_SHOWN = 5, 300, 100


def mend_button(sheet: int) -> Button:
    return Button("Mend it", MEND, arg=str(sheet), style="primary")


@tell.register
def _(event: SheetRead) -> Told:
    doubts = [f"- In doubt: “{plain(line[:LINE_SHOWN])}”. {plain(cause)}" for line, cause in event.doubts]
    notes, more = [plain(line) for line in event.notes], len(doubts) - DOUBTS_SHOWN
    is_short = sum(map(len, notes)) <= NOTES_SHOWN
    has_link = any(re.match(r"<?https?://", line) for line in event.notes)
    text = lines(
        f"Kept as notes: {' · '.join(notes) if is_short else counted(len(notes), 'line') + '.'}" if notes else "",
        *doubts[:DOUBTS_SHOWN],
        f"- And {more} more." if more > 0 else "",
        small(f"I open no links. The `file` option takes {SHEET_FILES}.") if has_link else "",
    )
    # The template is mended in its own form, and a kind that has no NPC yet by making it again.
    again = (actions.NPC if event.name else actions.TEMPLATE).button()._replace(label="Mend it")
    return Post(
        text,
        BRUISE if event.to.secret else AMBER if doubts else BONE,
        buttons=[again if event.sheet is None else mend_button(event.sheet)] if doubts else [],
        details=lines(*doubts[DOUBTS_SHOWN:], *([] if is_short else notes)),
        follows=True,
    )


def mend(request: Request) -> Answer:
    """Answers the button, and then its form."""
    view, [sheet] = request.view_of(ANY), request.numbers()
    if "entries" in request.answers:
        return Submit(Mend(sheet=sheet, entries=request.text("entries")), private=view.table.viewer.gm)
    request.check(Mend(sheet=sheet))
    doubts = view.doubts[sheet]
    fitting = sum(size <= TEXT_LIMIT for size in accumulate(len(line) + 1 for line in doubts))
    box = Ask("entries", "Write each as Name: value", TEXT_LIMIT, "", "\n".join(doubts[:fitting]), False, True)
    return Form("Mend the sheet", MEND, [box], arg=request.arg)


def notes(request: Request) -> Post:
    view, [sheet] = request.view_of(ANY), request.numbers()
    if not view.notes.get(sheet):
        raise Stale("Those notes have gone. /sheet shows how things stand.")
    return Post(lines(f"### Notes on {plain(view.name(sheet))}", *map(plain, view.notes[sheet])), NIGHT)
