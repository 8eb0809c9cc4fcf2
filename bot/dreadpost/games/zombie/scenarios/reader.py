"""A saved spreadsheet into a scenario, or into a list of what is wrong with it."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from dreadpost.games.zombie.scenarios.sheet import COLUMNS, STORY, Sheet, heading, open_sheet
from dreadpost_rules.model import Malformed, Refused
from dreadpost_rules.names import counted, fold, listed, one_of, tidy, whole_number, within
from dreadpost_rules.table.lobby import TITLE_LIMIT
from dreadpost_rules.zombie.scenario import PLACEMENTS, STORY_LIMIT, Card, Placement, Scenario
from dreadpost_rules.zombie.state import (
    DESCRIPTION_LIMIT,
    HIGHEST_LEVEL,
    MOST_THREATS,
    STACKS,
    THREAT_NAME_LIMIT,
    Threat,
)

T = TypeVar("T")

MOST_FAULTS = 10
# A spreadsheet saves a tick in the language of its menus.
_TICKS = (
    "true/false wahr/falsch vrai/faux verdadero/falso vero/falso verdadeiro/falso waar/onwaar sant/falskt sand/falsk "
    "sann/usann tosi/epätosi prawda/fałsz pravda/nepravda igaz/hamis doğru/yanlış истина/ложь "
    "yes/no y/n 1/0 x/- ja/nein ja/nee ja/nej oui/non sí/no sim/não да/нет ✓/✗ ✔/✘ ☑/☐ ✅/❌"
)
YES, NO = ({fold(pair.split("/")[side]) for pair in _TICKS.split()} for side in (0, 1))
# A spreadsheet may save 12 as 12.0 or 12,00. With three zeros it might be a thousand.
ZERO_DECIMALS = re.compile(r"[.,]00?$")
# What people and programs write in a cell that has no value.
NO_VALUE = re.compile(r"[-–—]*|#?n/?a|nan|none|null", re.IGNORECASE)
SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]+)?[Ee]\+?[0-9]+")


class Reading(NamedTuple):
    scenario: Scenario
    # What was passed over, in case that was not meant.
    remarks: list[str]


def read(data: bytes) -> Reading:
    """Raises `Refused` with the row, column and cause of each fault."""
    reader = _Reader(sheet := open_sheet(data))
    try:
        for number, cells in sheet.rows:
            reader.take(number, cells)
            if len(reader.faults) > MOST_FAULTS:
                reader.faults[MOST_FAULTS:] = ["There are more faults below those."]
                break
    except Refused as broken:
        reader.faults.append(str(broken))
    if reader.faults:
        raise Malformed("\n".join(["Nothing was taken from that file. Mend this and try again:", *reader.faults]))
    if not reader.cards:
        raise Malformed("That file has no threats. Under the header, give each one a row, with its stack and its name.")
    if all(card.place == "reserve" for card in reader.cards):
        raise Malformed("Every threat in that file is in reserve. Leave the place blank for those in the stacks.")
    unknown = [f"“{name[:40]}”" for name in sheet.header if name and heading(name) not in COLUMNS]
    remark = f"Ignored {counted(len(unknown), 'column')}: {listed(unknown[:10])}. The known ones are {listed(COLUMNS)}."
    remarks = [remark] * bool(unknown) + reader.remarks[:MOST_FAULTS]
    if sheet.passed_over:
        remarks.append(f"Read only the first sheet with threats, and not {listed(sheet.passed_over[:10], 'or')}.")
    if sheet.guessed:
        remarks.append(
            f"That file does not say how its letters are encoded, and I read {listed(sheet.guessed[:5])}. "
            "If that is garbled, save it as .xlsx or CSV UTF-8, and import it again."
        )
    return Reading(Scenario(**reader.story, cards=reader.cards), remarks)


class _Reader:
    def __init__(self, sheet: Sheet) -> None:
        self.columns = [heading(name) for name in sheet.header]
        self.number, self.row = sheet.header_row, dict[str, str]()
        self.faults: list[str] = []
        self.remarks: list[str] = []
        self.cards: list[Card] = []
        self.story: dict[str, str] = {}
        self.sizes: Counter[tuple[str, bool]] = Counter()
        for column in COLUMNS:
            if self.columns.count(column) > 1:
                self.fault(column, "Two columns have this name. Rename or remove one.")

    def take(self, number: int, cells: list[str]) -> None:
        self.number, self.row = number, dict(zip(self.columns, cells, strict=False))
        # A first column with no name is a margin, or holds row numbers.
        strays = [i for i, cell in enumerate(cells) if i and cell and not "".join(self.columns[i : i + 1])]
        stack = heading(self.row.get("stack", ""))
        if "".join(cells) == "```":
            # The end of a block of code, from a chat.
            return
        if strays:
            cause = f"“{cells[strays[0]][:40]}” is under no heading. Name the column, or quote text that has commas."
            self.fault(str(strays[0] + 1), cause)
        elif stack == "stack" or all(NO_VALUE.fullmatch(self.row.get(name, "")) for name in COLUMNS):
            return
        elif stack in ("total", "totals", "sum") and not self.row.get("name"):
            self.remarks.append(f"Ignored row {number}, which is a total.")
        elif (kind := self.cell("stack", _kind)) in STORY:
            self.take_story(kind)
        elif kind:
            self.take_threat(kind)

    def take_story(self, kind: str) -> None:
        filled = [column for column in COLUMNS[1:] if self.row.get(column)]
        if STORY[kind] in self.story:
            self.fault("stack", f"This is a second {kind}. Keep one.")
        elif extra := [column for column in filled if column not in ("name", "description")] or filled[1:]:
            self.fault(extra[0], f"The {kind} takes one cell, under name or under description. Empty the others.")
        elif filled and kind == "title":
            self.story[kind] = self.cell(filled[0], lambda text: tidy(text, kind, TITLE_LIMIT)) or ""
        elif filled:
            self.story[STORY[kind]] = self.prose(filled[0], kind, STORY_LIMIT)

    def take_threat(self, stack: str) -> None:
        threat = Threat(
            name=self.cell("name", lambda text: tidy(text, "name", THREAT_NAME_LIMIT)) or "",
            level=self.cell("level", _level),
            milestone=self.cell("milestone", _yes_or_no) is True,
            zombie=self.cell("zombie", _yes_or_no) is not False,
            description=self.prose("description", "description"),
            beaten_line=self.prose("beaten", "line"),
            failed_line=self.prose("failed", "line"),
        )
        card = Card.model_validate({"stack": stack, "place": self.cell("place", _place) or "fixed", "threat": threat})
        self.cards.append(card)
        self.sizes[pile := (stack, card.place == "reserve")] += 1
        if self.sizes[pile] > MOST_THREATS:
            where = "reserve" if card.place == "reserve" else "stack"
            self.fault("stack", f"The {stack} {where} is full, at {MOST_THREATS} threats. Remove some.")

    def prose(self, column: str, noun: str, limit: int = DESCRIPTION_LIMIT) -> str:
        return self.cell(column, lambda text: within(text, noun, limit)) or ""

    def cell(self, column: str, understand: Callable[[str], T]) -> T | None:
        try:
            return understand(self.row.get(column, ""))
        except Refused as fault:
            self.fault(column, str(fault))
            return None

    def fault(self, column: str, cause: str) -> None:
        self.faults.append(f"Row {self.number}, column {column}: {cause}")


def _kind(text: str) -> str:
    if not text:
        raise Malformed(f"The stack is empty. Write {listed(STACKS, 'or')} on every threat's row.")
    return one_of(heading(text), (*STACKS, *STORY), "stack")


def _level(text: str) -> int | None:
    if NO_VALUE.fullmatch(text):
        return None
    if SCIENTIFIC.fullmatch(text):
        text = str(float(text.replace(",", ".")))
    try:
        return whole_number(ZERO_DECIMALS.sub("", text), "level", 1, HIGHEST_LEVEL)
    except Refused as fault:
        raise Malformed(f"{fault} Leave it blank to have it scaled to the party.") from None


def _place(text: str) -> Placement | None:
    return None if NO_VALUE.fullmatch(text) else one_of(heading(text), PLACEMENTS, "place")


def _yes_or_no(text: str) -> bool | None:
    word = ZERO_DECIMALS.sub("", fold(text)).rstrip(".\ufe0f")
    if word in YES | NO:
        return word in YES
    if not NO_VALUE.fullmatch(text):
        raise Malformed(f"Write yes or no, or leave it blank, not “{text[:60]}”.")
    return None
