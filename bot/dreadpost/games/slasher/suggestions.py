"""What autocomplete offers for each option."""

from collections.abc import Callable, Iterable

from dreadpost.games.slasher import fields
from dreadpost.games.slasher.fields import characters, conditions, things
from dreadpost.plugin import Choice, Pick, Typed, named
from dreadpost_rules.names import fold
from dreadpost_rules.slasher.pools import spell
from dreadpost_rules.slasher.state import ARENAS
from dreadpost_rules.slasher.view import SlasherView


def _own_conditions(view: SlasherView) -> list[Choice]:
    sheet = view.sheet_of(view.table.viewer.seat)
    return conditions([*sheet.active, *sheet.inactive]) if sheet else []


def _tags(view: SlasherView) -> list[Choice]:
    handfuls = view.you.pickup.handfuls if view.you.pickup else ()
    return [Choice(each.tag, f"{each.name} {spell(each.dice)}") for each in handfuls if each.tag]


OPTIONS: dict[str, Callable[[SlasherView], Iterable[Choice]]] = {
    "what": _tags,
    "own conditions": _own_conditions,
    "condition": lambda view: conditions([*view.you.blow_costs, "Dead"]),
    "location": fields.locations,
    "premise": lambda view: [c for field in fields.premise(view) if isinstance(field, Pick) for c in field.choices],
    "clue": lambda view: named(view.unexplained or filter(None, [view.you.clue])),
    "cast": lambda view: characters(fields.castable(view)),
    "arena": lambda view: named(ARENAS),
    "opponents": lambda view: characters(fields.opponents(view)),
    "actor": lambda view: named(view.you.acting_as),
    "ally": lambda view: named(each.name for each in view.conflict.participants) if view.conflict else [],
    "strikable": lambda view: named(view.you.strikable),
    "order": fields.answers,
    "card dice": lambda view: named(fields.card_dice(view)),
    "lying": lambda view: things(fields.lying_here(view)),
    "carried": lambda view: things(fields.carried(view)),
    "gift": lambda view: things(fields.carried(view)),
    "vetoable": lambda view: things(fields.vetoable(view)),
    "receiver": lambda view: characters(fields.receivers(view)),
    "suspects": lambda view: named(name for name, _ in view.suspects),
    "lots": lambda view: [Choice(name, shown) for name, shown in view.lots.items()],
    "subject": lambda view: named(what.partition(": ")[0] for what in view.you.amendable),
}


def suggest(view: SlasherView, option: str, filled: Typed) -> Iterable[Choice]:
    if option == "field":
        values = (what.partition(": ") for what in view.you.amendable)
        return named(field for subject, _, field in values if fold(subject).startswith(fold(filled.get("subject", ""))))
    return OPTIONS[option](view) if option in OPTIONS else []
