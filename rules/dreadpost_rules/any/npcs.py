"""Making NPCs' sheets, bringing a kind back, and taking them away."""

from itertools import count, islice

from dreadpost_rules.any import pasting, tracks
from dreadpost_rules.any.events import NpcsGone, NpcsMade
from dreadpost_rules.any.lookup import is_plural, require_sheets
from dreadpost_rules.any.state import MOST_KINDS, MOST_NPC_SHEETS, MOST_NPCS, AnyGame, Keeper, Npc, SheetId
from dreadpost_rules.any.turns import leave_order
from dreadpost_rules.audience import EVERYONE, GM, Audience
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Illegal, Malformed, OverLimit
from dreadpost_rules.names import NAME_LIMIT, fold, free_to_take, pick, tidy, whole_number


class MakeNpcs(Command, kind="any.MakeNpcs"):
    name: str
    # Empty for those of the kind that was made under this name before.
    entries: str = ""
    # With 0, only the kind is kept, to be brought in later.
    count: int = 1
    # The character whose player plays them.
    player: str = ""
    shared: bool = False

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.require_runner(ctx.actor, "lobby", "playing")
        number, keeper = whole_number(str(self.count), "count", 0, MOST_NPCS), self._keeper(state)
        name, kinds = tidy(self.name, "name", NAME_LIMIT - 3), state.open_script().kinds
        known = kind_called(state, name, loosely=not self.entries)
        name = free_to_take(known.name if known else name, ctx.rules.players(state).values(), "character")
        recalled = known if not self.entries else None
        secret = keeper == "gm" and (state.table.has_gm or bool(recalled and recalled.secret))
        kind = recalled.model_copy() if recalled else Npc(name=name, kind=name)
        kind.keeper, kind.secret = keeper, secret
        pasted = pasting.fill(kind, self.entries)
        tracks.make_track(kind.entries)
        kinds.pop(name, None)
        # The kind that has gone longest unused makes room.
        for old in list(kinds)[: 1 - MOST_KINDS]:
            del kinds[old]
        kinds[name] = kind
        sheets = bring_in(state, kind, number)
        names = [state.npcs[made].name for made in sheets]
        if names or not secret:
            yield _told(state, kind, names, EVERYONE)
        if secret:
            yield _told(state, kind, names, GM)
        yield from pasting.besides(pasted, name, next(iter(sheets), None), GM if secret else EVERYONE)

    def _keeper(self, state: AnyGame) -> Keeper:
        if self.player and self.shared:
            raise Malformed("An NPC is one player's or the whole table's. Leave out either player or shared.")
        if self.player:
            return pick(self.player, ((each.name, seat) for seat, each in state.characters.items()), "character")
        return "table" if self.shared else "gm"


class DismissNpcs(Command, kind="any.DismissNpcs"):
    name: str

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.require_runner(ctx.actor, "lobby", "playing")
        sheets = require_sheets(state, tidy(self.name, "NPC's name"))
        if sheets[0] in state.characters:
            raise Illegal(f"{state.characters[sheets[0]].name} is a player's character, and no NPC.")
        yield NpcsGone(to=EVERYONE, names=[state.npcs[sheet].name for sheet in sheets])
        for sheet in sheets:
            leave_order(state, sheet)
            state.drop(sheet)


def kind_called(state: AnyGame, typed: str, *, loosely: bool = True) -> Npc | None:
    """By its name or, `loosely`, its plural."""
    kinds, wanted = {fold(name): kind for name, kind in state.open_script().kinds.items()}, fold(typed)
    return kinds.get(wanted) or next((kinds[name] for name in kinds if loosely and is_plural(wanted, name)), None)


def bring_in(state: AnyGame, kind: Npc, number: int) -> list[SheetId]:
    """Makes that many of a kind. A name that had only a place in the order keeps it, and gains the sheet."""
    if number:
        clear_away(state, fallen=True)
    blank = {fold(npc.name): sheet for sheet, npc in state.npcs.items() if not (npc.kind or npc.entries)}
    taken = {fold(each.name) for each in state.sheets.values()} - blank.keys()
    first = fold(kind.name) in taken
    numbered = (name for n in count(1 + first) if fold(name := f"{kind.name} {n}") not in taken)
    alone = number == 1 and not first and all(npc.kind != kind.name for npc in state.npcs.values())
    names = [kind.name] if alone else list(islice(numbered, number))
    keeper = kind.keeper if kind.keeper in ("gm", "table", *state.characters) else "gm"
    own = {"keeper": keeper, "notes": [] if kind.secret else kind.notes}
    made = (kind.model_copy(update={"name": name, **own}).model_copy(deep=True) for name in names)
    return [add(state, npc, blank.get(fold(npc.name))) for npc in made]


def add(state: AnyGame, npc: Npc, sheet: SheetId | None = None) -> SheetId:
    if sheet is None:
        if len(state.npcs) >= MOST_NPC_SHEETS:
            raise OverLimit(f"A table keeps {MOST_NPC_SHEETS} NPCs at most. /table npc with remove takes one away.")
        state.npcs_made += 1
    state.npcs[sheet := sheet or -state.npcs_made] = npc
    return sheet


def clear_away(state: AnyGame, *, fallen: bool = False) -> None:
    """Drops the GM's NPCs that have left the order, if they were only a name or, with `fallen`, are down."""
    placed = {place.sheet for place in state.order}
    for sheet, npc in [*state.npcs.items()]:
        spent = not (npc.kind or npc.entries or npc.hidden) or (fallen and state.is_down(sheet))
        if npc.keeper == "gm" and sheet not in placed and spent:
            state.drop(sheet)


def _told(state: AnyGame, kind: Npc, names: list[str], to: Audience) -> NpcsMade:
    player = state.characters[kind.keeper].name if isinstance(kind.keeper, int) else ""
    sheet = [] if kind.secret and to == EVERYONE else list(kind.entries.items())
    return NpcsMade(to=to, player=player, shared=kind.keeper == "table", name=kind.name, names=names, entries=sheet)
