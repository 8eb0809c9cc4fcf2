"""Setting the order of turns, joining it and leaving it."""

import re
from contextlib import suppress

from dreadpost_rules.any import npcs, tracks, turns
from dreadpost_rules.any.entries import DIE, amount, kind_of
from dreadpost_rules.any.events import OrderChanged, TurnsSet
from dreadpost_rules.any.formulas import formula, throwable
from dreadpost_rules.any.lookup import require_sheets, sheets_called
from dreadpost_rules.any.scores import BareScore
from dreadpost_rules.any.state import MOST_NPCS, AnyGame, Earlier, Npc, Place, SheetId, Turns
from dreadpost_rules.any.systems import Rollable
from dreadpost_rules.any.throws import dice_for, discreetly
from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Duplicate, Illegal, Malformed, NotFound, OverLimit, Refused, Unconfirmed, Untimely
from dreadpost_rules.names import NUMBER_WORDS, counted, fold, free_to_take, listed, split, tidy, whole_number, within

USUAL_INITIATIVE = "1d20"
_INITIATIVE = re.compile(r"(.+?):? (?<![+\-] )((?:\d*d\d|[+-]?\d+$).*)", re.IGNORECASE)
# What people put between the names of an order, besides commas: arrows, "then", and a list's numbers.
_THEN = re.compile(
    r"(?:[-=]?>+|[→⇒➜➡»|])(?= *[^\W\d])|\b(?:and )?then\b|(?:^|(?<=[\s,]))\d\d?[.)](?= *[^\W\d])", re.IGNORECASE
)
_SO_MANY = re.compile(
    rf"(?:(\d+|an?|another|{'|'.join(NUMBER_WORDS)})x? (?:more )?)?(.+?)(?: [x×](\d+))?", re.IGNORECASE
)
_BESIDE = re.compile(r"(.+) (before|after) (.+)", re.IGNORECASE)


class SetTurns(Command, kind="any.SetTurns"):
    turns: Turns
    # Names in their order or, if it is rolled, the NPCs, each with a roll or a total: "Ogre 1d20+2, Rats 12".
    order: str = ""
    # What each player rolls for their place.
    initiative: str = ""
    # None leaves that as it is.
    together: bool | None = None

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.require_runner(ctx.actor, "playing")
        if (self.order and self.turns in ("free", "rounds")) or (self.initiative and self.turns != "rolled"):
            raise Malformed("An order is for fixed or rolled turns, and initiative for rolled ones. Leave that out.")
        untouched = state.turns != "free" and not (state.posted or state.writing or state.turn or state.gm_answers)
        earlier, state.initiative = state.earlier or _as_it_is(state), within(self.initiative, "roll", 500)
        state.order = self._order(state, ctx) if self.turns in ("fixed", "rolled") else []
        fight = self.turns == "rolled" or any(place.sheet in state.npcs for place in state.order)
        state.turns, state.earlier = self.turns, earlier if fight else None
        state.together = state.together if self.together is None else self.together
        _require_room(state)
        npcs.clear_away(state)
        yield TurnsSet(
            to=EVERYONE,
            turns=self.turns,
            order=[(state.sheet(sheet).name, total) for sheet, total in state.order],
            npcs=[state.npcs[sheet].name for sheet, _ in state.order if sheet in state.npcs],
            together=state.together,
        )
        # A round in which nothing has happened is not used up, since timers count rounds.
        yield from turns.begin_turn(state, 0) if untouched and state.order else turns.begin_round(state, ctx)

    def _order(self, state: AnyGame, ctx: Context) -> list[Place]:
        items = [_named(state, typed, rolled=self.turns == "rolled") for typed in _items(self.order)]
        strangers = [name for name, sheets, _ in items if not sheets]
        rolls: dict[SheetId, str] = {}
        for name, sheets, what in items:
            for sheet in sheets or [_only_a_name(state, name)]:
                if sheet in rolls:
                    raise Duplicate(f"{state.sheet(sheet).name} has a place in the order already. Name each once.")
                rolls[sheet] = what
        rest = [seat for seat in state.characters if seat not in rolls]
        # A strange name beside a missing one is often a slip, or the name of a player.
        if self.turns == "fixed" and rest and strangers and not ctx.confirmed:
            raise Unconfirmed(
                f"No character is called {listed(strangers, 'or')}, so that would make "
                f"{counted(len(strangers), 'NPC')}. You left out {listed(state.sheet(seat).name for seat in rest)}, "
                "who would go last. Set that order?"
            )
        rolls |= dict.fromkeys(rest if items else [*rest, *_likely_foes(state)], "")
        if self.turns == "fixed":
            return [Place(sheet) for sheet in rolls]
        order: list[Place] = []
        for sheet in sorted(rolls, key=lambda sheet: sheet in state.npcs):
            order.insert(*_rolled_place(state, order, sheet, rolls[sheet], ctx))
        return order


class ChangeOrder(Command, kind="any.ChangeOrder"):
    """Keeps the round, the turn and everybody else's place."""

    # Such as "2 Goblins, Wolf 14" or "Wolf after Ann".
    add: str = ""
    remove: str = ""
    together: bool | None = None

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.require_runner(ctx.actor, "playing")
        if not (_items(self.add) or _items(self.remove)) and self.together is None:
            raise Malformed("Say who joins the order or leaves it, such as Goblin.")
        before = turns.awaited(state)
        left = [name for typed in _items(self.remove) for name in _leave(state, typed)]
        joined = [sheet for typed in _items(self.add) for sheet in _join(state, typed, ctx)]
        state.together = state.together if self.together is None else self.together
        _require_room(state)
        totals = dict(state.order)
        yield OrderChanged(
            to=EVERYONE,
            joined=[(state.sheet(sheet).name, totals.get(sheet)) for sheet in joined],
            left=left,
            order=[state.sheet(sheet).name for sheet in totals],
            together=self.together,
        )
        npcs.clear_away(state)
        if state.order:
            yield from turns.announce_turn(state, [seat for seat in turns.awaited(state) if seat not in before])


class EndFight(Command, kind="any.EndFight"):
    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.require_runner(ctx.actor, "playing")
        if not state.order:
            raise Untimely("Play goes by no order just now, so there is no fight to end. [[initiative]] begins one.")
        yield from turns.go_back(state, ctx)
        npcs.clear_away(state)


def _items(text: str) -> list[str]:
    return split(_THEN.sub(",", within(text, "order")))


def _likely_foes(state: AnyGame) -> list[SheetId]:
    """For an order that names nobody."""
    foes, fighting = state.foes, dict(state.order)
    return [sheet for sheet in foes if sheet in fighting or not state.npcs[sheet].withdrawn] or foes


def _as_it_is(state: AnyGame) -> Earlier:
    return Earlier(turns=state.turns, order=list(state.order))


def _require_room(state: AnyGame) -> None:
    if sum(place.sheet in state.npcs for place in state.order) > MOST_NPCS:
        raise OverLimit(f"An order holds {MOST_NPCS} NPCs at most. Let several act as one, or remove the fallen.")


def _named(state: AnyGame, typed: str, *, rolled: bool) -> tuple[str, list[SheetId], str]:
    """One item's name, the sheets of that name, and any roll or total after it."""
    sheets = sheets_called(state, typed, loosely=False)
    if sheets or not (rolled and (found := _INITIATIVE.fullmatch(typed))):
        return typed, sheets, ""
    return found[1], sheets_called(state, found[1], loosely=False), found[2]


def _only_a_name(state: AnyGame, typed: str) -> SheetId:
    """A name that has no sheet gets that of its kind, or else an empty one."""
    if kind := npcs.kind_called(state, typed, loosely=False):
        return npcs.add(state, kind.model_copy(update={"name": _free(state, kind.name), "keeper": "gm"}, deep=True))
    return npcs.add(state, Npc(name=_free(state, tidy(typed, "name")), secret=state.table.has_gm))


def _free(state: AnyGame, name: str) -> str:
    return free_to_take(name, (each.name for each in state.sheets.values()), "place in the order")


def _leave(state: AnyGame, typed: str) -> list[str]:
    sheets = sheets_called(state, typed, loosely=False) or require_sheets(state, typed)
    if not (gone := [sheet for sheet in sheets if turns.leave_order(state, sheet)]):
        raise NotFound(f"{state.sheet(sheets[0]).name} is not in the order. /board shows who is.")
    turns.withdraw(state, gone)
    return [state.sheet(sheet).name for sheet in gone]


def _join(state: AnyGame, typed: str, ctx: Context) -> list[SheetId]:
    beside = _BESIDE.fullmatch(typed)
    name, _, what = _named(state, beside[1] if beside else typed, rolled=state.turns == "rolled")
    sheets = _newcomers(state, name)
    if not state.order:
        return sheets
    if any(sheet in state.npcs for sheet in sheets):
        state.earlier = state.earlier or _as_it_is(state)
    for sheet in sheets[::-1] if beside and fold(beside[2]) == "after" else sheets:
        if beside:
            at, place = _place_beside(state, sheet, beside[3], after=fold(beside[2]) == "after")
        elif state.turns == "rolled":
            at, place = _rolled_place(state, state.order, sheet, what, ctx)
        else:
            alike = _alike(state, state.order, sheet)
            at, place = alike[-1] + 1 if alike else len(state.order), Place(sheet)
        turns.join_order(state, at, place)
    return sheets


def _newcomers(state: AnyGame, typed: str) -> list[SheetId]:
    """Those of that name who stand outside the order, or else new ones of that kind."""
    found, placed = _SO_MANY.fullmatch(typed), dict(state.order)
    whole = not found or sheets_called(state, typed, loosely=False)
    name, figures = (typed, "") if whole or not found else (found[2], fold(found[1] or found[3] or ""))
    number = whole_number(figures, "count", 1, MOST_NPCS) if figures.isdigit() else NUMBER_WORDS.get(figures, 1)
    sheets, kind = sheets_called(state, name, loosely=False), npcs.kind_called(state, name)
    waiting = [sheet for sheet in sheets if state.order and sheet not in placed and not state.is_down(sheet)]
    if waiting and not (kind and figures):
        return waiting
    if kind:
        return [*waiting[:number], *npcs.bring_in(state, kind, max(number - len(waiting), 0))]
    if not state.order:
        raise Untimely("Play goes by no order just now. [[initiative]] rolls one, and /table npc makes a sheet.")
    if sheets:
        raise Duplicate(f"{state.sheet(sheets[0]).name} is in the order already, or down. /board shows how it stands.")
    return [_only_a_name(state, typed)]


def _place_beside(state: AnyGame, sheet: SheetId, other: str, *, after: bool) -> tuple[int, Place]:
    sheets = require_sheets(state, other)
    if not (places := [at for at, place in enumerate(state.order) if place.sheet in sheets]):
        raise NotFound(f"“{other[:60]}” is not in the order. /board shows who is.")
    at = places[-1] if after else places[0]
    return at + after, Place(sheet, state.order[at].initiative)


def _alike(state: AnyGame, order: list[Place], sheet: SheetId) -> list[int]:
    """The places of the others of its kind."""
    kinds = {other: npc.kind for other, npc in state.npcs.items() if npc.kind}
    return [at for at, place in enumerate(order) if sheet in kinds and kinds.get(place.sheet) == kinds[sheet]]


def _rolled_place(state: AnyGame, order: list[Place], sheet: SheetId, what: str, ctx: Context) -> tuple[int, Place]:
    """Those of one kind go together unless they are given totals, and players win ties."""
    if not what.isdigit() and (alike := _alike(state, order, sheet)):
        return alike[-1] + 1, Place(sheet, order[alike[-1]].initiative)
    rank = _initiative(state, sheet, what, ctx), sheet in state.characters
    lower = (at for at, (other, total) in enumerate(order) if total is not None and (total, other > 0) < rank)
    return next(lower, len(order)), Place(sheet, rank[0])


def _initiative(state: AnyGame, sheet: SheetId, what: str, ctx: Context) -> int:
    character, player = state.sheet(sheet), sheet in state.characters
    found = re.search(rf"\b{DIE}", state.initiative.lower())
    dice = found[0] if found else "" if state.dice else USUAL_INITIATIVE
    try:
        # A number with a sign is a bonus, and one without is a total.
        with discreetly(character, "What it would roll does not work on its sheet."):
            what, read = dice + what if what[:1] in ("+", "-") else what, formula if what.isdigit() else throwable
            spelt = read(what or _usual_roll(state, sheet, dice), state.rollable(character))
    except Refused as fault:
        raise Illegal(f"{character.name} cannot roll for a place. {fault}") from None
    # Rolling under says nothing of who is quickest, so there the highest entry goes first.
    if (first := spelt.rolls[0]).bare is not None and first.target and first.target.under:
        return first.target.number
    occasion = f"round {state.round}/initiative of {f'seat {sheet}' if player else f'NPC {-sheet}'}"
    return sum(dice_for(spelt, occasion, ctx, seat=sheet if player else None, secret=character.is_secret)[0])


def _dexterity(entries: Rollable) -> str | None:
    """A stat block has no initiative but this. A score with no modifier serves only where the table rolls under it."""
    name = tracks.entry_called("dex", entries)
    if not name or kind_of(entries[name], entries) != "number":
        return None
    return name if re.search("[-+]", entries[name]) or (entries.system and entries.system.rolls_under) else None


def _usual_roll(state: AnyGame, sheet: SheetId, dice: str) -> str:
    """What the GM has named, or else the sheet's own initiative, or else the bare dice. No `dice` means the table's."""
    entries = state.rollable(state.sheet(sheet))
    if state.initiative and sheet in state.characters:
        return state.initiative
    if own := tracks.entry_called("initiative", entries) or _dexterity(entries):
        if kind_of(entries[own], entries) == "number":
            return f"{dice}{amount(entries[own]):+}"
        for what in (own, f"{dice}+{own}"):
            try:
                return throwable(what, entries).text
            except BareScore:
                raise
            except Refused:
                continue
    if not dice and entries.system:
        dice = "+1" if entries.system.formula.startswith("(") else "+0"
        # Where entries are compared, whoever has none goes last, unless nobody has one.
        ranked = state.initiative or any(
            tracks.entry_called(name, each.entries) for each in state.sheets.values() for name in ("init", "dex")
        )
        dice = "1d100" if entries.system.rolls_under and not ranked else dice
    with suppress(Refused):
        return throwable(state.initiative, entries).text if state.initiative else dice
    return dice
