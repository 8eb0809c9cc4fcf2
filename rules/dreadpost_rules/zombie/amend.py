"""Correcting any value on a sheet or a threat, with a reason, on the record."""

from typing import NamedTuple

from dreadpost_rules.audience import EVERYONE, GM, Audience, in_room
from dreadpost_rules.game import Context, Events
from dreadpost_rules.model import Duplicate, Malformed, OverLimit, Seat, Untimely
from dreadpost_rules.names import fold, one_of, pick, split, tidy, unused, whole_number, within
from dreadpost_rules.personal import Prose
from dreadpost_rules.table.motions import Decision
from dreadpost_rules.zombie.desk import Placed, all_threats, find_threat, note_level
from dreadpost_rules.zombie.events import Amended
from dreadpost_rules.zombie.infection import ManageInfection
from dreadpost_rules.zombie.state import (
    DESCRIPTION_LIMIT,
    HIGHEST_LEVEL,
    THREAT_NAME_LIMIT,
    TRAIT_DICE,
    Survivor,
    Zombie,
)
from dreadpost_rules.zombie.survivors import rename, tool_name
from dreadpost_rules.zombie.vetoes import REASON_LIMIT

MOST_TOOLS = 40
SHEET_FIELDS = ("name", "traits", "spent", "tools", "wounded", "shortages", "sleepless", "boosts", "heals", "fate")
THREAT_FIELDS = ("name", "level", "description", "milestone", "zombie")
_ANSWERS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False, "1": True, "0": False}


class Change(NamedTuple):
    to: Audience
    subject: str
    field: str
    old: str
    new: str


class Amend(Decision, kind="zombie.Amend"):
    confirms = True
    subject: str
    field: str
    value: str
    reason: Prose

    def question(self, state: Zombie, ctx: Context) -> str:
        state.table.require_phase("lobby", "playing")
        reason = self._reason()
        if infection := self._infection():
            list(infection.apply(state.model_copy(deep=True), ctx))
            return f"Secretly {infection.action} {state.survivors[state.named(self.subject)].name}?"
        if state.veiled and not state.table.has_gm:
            raise Untimely("Rivals cannot see each other's sheets during a mission. Ask again when it is over.")
        change = self._change(state.model_copy(deep=True))
        if change.old == change.new:
            raise Duplicate(f"{change.subject} has that already, so nothing has changed.")
        return f"Amend {change.subject}, {change.field}, from “{change.old}” to “{change.new}”, because “{reason}”?"

    def carry(self, state: Zombie, ctx: Context) -> Events:
        if infection := self._infection():
            yield from infection.apply(state, ctx)
            name, infected = state.survivors[state.named(self.subject)].name, infection.action == "infect"
            change = Change(GM, name, "infected", _words(not infected), _words(infected))
        else:
            change = self._change(state)
        yield Amended(**change._asdict(), reason=self._reason())

    def _reason(self) -> str:
        return tidy(self.reason, "reason", REASON_LIMIT)

    def _infection(self) -> ManageInfection | None:
        if not fold(self.field).startswith("inf"):
            return None
        return ManageInfection(
            survivor=self.subject, action="infect" if _yes(self.value) else "cure", reason=self.reason
        )

    def _change(self, state: Zombie) -> Change:
        # With no GM the table amends only what it can see, and a refusal must not list the rest.
        threats = [placed for placed in all_threats(state) if placed.public or state.table.has_gm]
        subjects: list[tuple[str, Seat | None]] = [(s.name, seat) for seat, s in state.survivors.items()]
        subjects += [(name, None) for placed in threats for name in (placed.threat.name, placed.place)]
        by_number = self.subject.startswith("#") and self.subject[1:].isdigit()
        seat = None if by_number else pick(self.subject, subjects, "survivor or threat")
        return self._threat(find_threat(self.subject, threats), state) if seat is None else self._sheet(seat, state)

    def _sheet(self, seat: Seat, state: Zombie) -> Change:
        survivor, field = state.survivors[seat], one_of(self.field, SHEET_FIELDS, "value")
        subject, old = survivor.name, _shown(survivor, field)
        items = [] if fold(self.value) in ("none", "nothing", "-") else split(self.value)
        if field == "name":
            rename(survivor, self.value, state)
        elif field == "traits":
            _rename_traits(seat, items, state)
        elif field == "spent":
            spent = [one_of(item, (t.name for t in survivor.traits), "trait") for item in items]
            for trait in survivor.traits:
                trait.spent = trait.name in spent
        elif field == "tools":
            if len(items) > MOST_TOOLS:
                raise OverLimit(f"That is {len(items)} tools, and an amendment can list {MOST_TOOLS}.")
            survivor.tools = [tool_name(item, survivor.traits) for item in items]
        elif field == "fate":
            if seat in state.arrivals:
                raise Untimely(f"{subject}'s player has a new survivor on the way. Take that back with /game undo.")
            survivor.fate = pick(self.value, (("alive", "alive"), ("dead", "dead")), "fate")
        elif field in ("wounded", "sleepless"):
            setattr(survivor, field, _yes(self.value))
        else:
            setattr(survivor, field, whole_number(self.value, f"number of {field}", 0, 99))
        survivor.tagged = None
        # Old and new would tell rivals what a mission roll has spent.
        action = state.action_of(seat)
        to = in_room(action.room) if action and field in ("spent", "tools", "boosts") else EVERYONE
        return Change(to, subject, field, old, _shown(survivor, field))

    def _threat(self, placed: Placed, state: Zombie) -> Change:
        threat, field = placed.threat, one_of(self.field, THREAT_FIELDS, "value")
        subject, old, level = threat.name, _words(getattr(threat, field)), threat.level
        if field == "name":
            threat.name = tidy(self.value, "threat's name", THREAT_NAME_LIMIT)
        elif field == "description":
            threat.description = within(self.value, "description", DESCRIPTION_LIMIT)
        elif field == "level":
            threat.level = whole_number(self.value, "level", 1, HIGHEST_LEVEL)
            note_level(placed, level, state)
        else:
            setattr(threat, field, _yes(self.value))
        secret = state.table.has_gm and (not placed.public or field == "zombie")
        return Change(GM if secret else EVERYONE, subject, field, old, _words(getattr(threat, field)))


def _shown(survivor: Survivor, field: str) -> str:
    if field in ("traits", "spent"):
        return _words([trait.name for trait in survivor.traits if trait.spent or field == "traits"])
    return _words(getattr(survivor, field))


def _rename_traits(seat: Seat, names: list[str], state: Zombie) -> None:
    """Renames them on the sheet and in today's rolls."""
    traits, tools = state.survivors[seat].traits, state.survivors[seat].tools
    if len(names) != len(TRAIT_DICE):
        raise Malformed("List all four traits, best first, with commas between.")
    renamed = {}
    for index, (trait, name) in enumerate(zip(traits, names, strict=True)):
        old, trait.name = trait.name, unused(tidy(name, "trait name"), [*tools, *names[:index]], "trait or tool")
        renamed[old] = trait.name
    for roll in state.rolls:
        if roll.seat == seat:
            roll.trait = renamed.get(roll.trait or "")


def _yes(typed: str) -> bool:
    return pick(typed, _ANSWERS.items(), "answer")


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(value) or "none"
    return "none" if value in (None, "") else str(value)
