"""The board's lines, the sheet, a tagged roll and the GM's page."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from dreadpost.games.any import actions, pasted, words
from dreadpost.games.any.table_dice import verdict_odds
from dreadpost.plugin import BRUISE, GIVE, ICE, NEXT, NIGHT, Button, Choice, Menu, Need, Post, Request, odds_post
from dreadpost.plugin.text import bold, lines, names, paragraphs, plain, small, status
from dreadpost_rules.any.calls import call_answered
from dreadpost_rules.any.entries import kind_of
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.judging import to_hit
from dreadpost_rules.any.rolls import aimed
from dreadpost_rules.any.short_forms import usual as usual_name
from dreadpost_rules.any.state import Hidden, Keeper, SheetId
from dreadpost_rules.any.systems import system_of
from dreadpost_rules.any.tracks import main_track
from dreadpost_rules.any.view import AnyView
from dreadpost_rules.dice.spelling import written
from dreadpost_rules.model import Refused, Seat, Stale
from dreadpost_rules.names import capped

BOARD_PART, MOST_ROLLED = 700, 8


def tools(view: AnyView) -> list[Button]:
    fighting = [actions.ORDER, actions.END_FIGHT] if view.order else []
    shown = (
        actions.CALL,
        actions.SET,
        actions.NPC,
        actions.TURNS,
        *fighting,
        actions.CLOCK,
        actions.TEMPLATE,
        actions.DICE,
    )
    return [action.button() for action in shown]


def standing(view: AnyView) -> str:
    if view.table.phase != "playing":
        return names(view.table.players.values())
    standing = [sheet for sheet, _ in view.order if sheet not in view.npcs or view.npcs[sheet].fare != "down"]
    order = (
        f"{bold(view.name(sheet))} (now)" if sheet in view.acting else plain(view.name(sheet)) for sheet in standing
    )
    return paragraphs(
        lines(
            "Post whenever you like." if view.turns == "free" else f"**Round {view.round}**",
            _some(list(order), " → "),
            *(words.clock(name, clock.filled, clock.size) for name, clock in view.clocks.items()),
        ),
        # A large table's would not fit a phone's screen.
        _some([_glance(view, seat, view.sheets[seat]) for seat in view.sheets if len(view.sheets) <= 8], "\n"),
        _some(
            [_glance(view, sheet, npc.entries) for sheet, npc in view.npcs.items() if view.order or npc.fare != "down"],
            "\n",
        ),
    )


def _some(items: list[str], gap: str) -> str:
    """As many as leave room for the rest of the board."""
    items = list(filter(None, items))
    fitting = sum(size <= BOARD_PART for size in accumulate(len(item) + len(gap) for item in items))
    return gap.join(capped(items, fitting))


def _glance(view: AnyView, sheet: SheetId, entries: dict[str, str] | None) -> str:
    """With no entries, it says only how they fare."""
    tracks = [
        (name, value)
        for name, value in (entries or {}).items()
        if "/" in value and kind_of(value, {}) == "track" and not value.endswith("/0") and usual_name(name) != "xp"
    ]
    health = main_track(dict(tracks))
    tracks = sorted(tracks, key=lambda track: track[0] != health)[:2]
    fare = view.npcs[sheet].fare if entries is None else ""
    facts = " · ".join(filter(None, [fare, words.entries(tracks), plain(view.table.statuses.get(sheet, ""))]))
    return facts and f"{plain(view.name(sheet))}: {facts}"


def npc_sheet(request: Request) -> Post:
    view = request.view_of(ANY)
    sheet = next((sheet for sheet in view.npcs if str(sheet) == request.text()), None)
    if sheet is None:
        raise Stale("That NPC has gone. /board shows who is here.")
    npc, entries = view.npcs[sheet], view.entries(sheet)
    keepers: dict[Keeper, str] = {seat: f"{plain(name)}'s player" for seat, name in view.table.players.items()}
    keepers |= {"gm": "the GM" if view.table.has_gm else "the host", "table": "any player"}
    text = lines(
        f"### {plain(npc.name)}",
        f"Played by {keepers[npc.keeper]}.",
        status(view.table, sheet),
        f"It is {bold(npc.fare)}." if npc.fare else "",
        words.sheet(entries or {}),
        small("Only the GM sees its entries.") if npc.entries is None else "",
    )
    return Post(text, NIGHT, buttons=[NEXT, *_of_a_paste(view, sheet)], menus=[_npc_menu(view)])


def _of_a_paste(view: AnyView, sheet: SheetId) -> list[Button]:
    notes = [Button("Notes", pasted.NOTES, arg=str(sheet))] * (sheet in view.notes)
    return notes + [pasted.mend_button(sheet)] * (sheet in view.doubts)


def _npc_menu(view: AnyView) -> Menu:
    npcs = sorted(view.npcs.items(), key=lambda pair: pair[1].fare == "down")
    return Menu(
        "See an NPC's sheet", "npc sheet", [Choice(str(sheet), npc.name, npc.fare or "") for sheet, npc in npcs]
    )


def sheet(view: AnyView, seat: Seat | None) -> Post:
    table, own = view.table, seat == view.table.viewer.seat
    runs = own and (table.viewer.gm or seat == table.host)
    if seat not in view.sheets:
        text = "You run this table." if runs else "You have no sheet here. `/game join` makes one."
        return Post(text, NIGHT, buttons=[NEXT, *(tools(view) if runs else ())], menus=[_npc_menu(view)])
    entries, usual = view.sheets[seat], view.most_rolled if own else ()
    text = lines(
        f"### {plain(table.players[seat])}",
        status(table, seat),
        f"Rolled most: {words.entries((name, entries[name]) for name in usual[:MOST_ROLLED])}" if usual else "",
        words.sheet(entries),
        f"Only you and the GM know: {words.entries(view.known.items())}" if own and view.known else "",
        "" if entries else "The sheet is empty. `/table set entries: Wits: +4, Spot: 1d20+Wits` fills it.",
    )
    if not own or table.phase not in ("lobby", "playing"):
        return Post(text, NIGHT, buttons=_of_a_paste(view, seat))
    offered = sorted(rollable(entries), key=lambda name: usual.index(name) if name in usual else len(usual))
    rolls = [Choice(name, name, entries[name]) for name in offered if table.phase == "playing"]
    in_play = [actions.ROLL.button(), GIVE] * (table.phase == "playing")
    buttons = [NEXT, *in_play, *(tools(view) if runs else [Button("Change my sheet", actions.SET.verb)])]
    buttons += _of_a_paste(view, seat)
    return Post(
        text, NIGHT, buttons=buttons, menus=[Menu("See a roll's odds, then make it", "tag", rolls), _npc_menu(view)]
    )


def rollable(entries: dict[str, str]) -> list[str]:
    """The entries that can be rolled by name, with those that have their own dice first."""
    kinds = ("roll", "number") if system_of(entries) else ("roll",)
    return [name for kind in kinds for name, value in entries.items() if kind_of(value, entries) == kind]


async def tagged(request: Request) -> Post:
    view = request.view_of(ANY)
    entries = view.sheets[request.seat or 0]
    try:
        call = call_answered(view.tagged, (call for call in view.calls if request.seat in call.seats), entries)
        roll = aimed(view.tagged_dice, entries, call.target if call else None)
        verdicts = verdict_odds(to_hit(roll, system_of(entries)) if view.tagged_attack else roll)
        page = await odds_post(written(roll), None)
    except Refused as refusal:
        page, verdicts = Post(plain(str(refusal)), ICE), ""
    text = paragraphs(f"{bold(view.tagged)} is in your hand. `/roll` throws it.", verdicts, page.text)
    return replace(page, text=text, buttons=[actions.THROW.button()])


def hidden_entries(view: AnyView) -> list[tuple[Seat, str, Hidden]]:
    hidden = view.desk.hidden if view.desk else {}
    return [(seat, name, entry) for seat, entries in hidden.items() for name, entry in entries.items()]


def needs(view: AnyView) -> Iterator[Need]:
    players = view.table.players
    if npcs := [view.name(sheet) for sheet in view.acting if sheet in view.npcs and view.npcs[sheet].keeper == "gm"]:
        yield Need(f"It is {names(capped(npcs, 6))}'s turn, for you to post and end.", NEXT)
    for seat, name, entry in hidden_entries(view):
        whose, change = (
            f"{bold(view.name(seat))}'s {plain(name)}",
            Button(f"Change {name}", "hidden", arg=f"{seat} {name}"),
        )
        if entry.due is not None and entry.due <= view.round + 1:
            yield Need(f"Time runs out for {whose} when this round ends.", change)
        elif entry.ran_out == view.round:
            yield Need(f"Time has run out for {whose}.", change)
    for call in view.desk.calls if view.desk else ():
        who, act = names(players[seat] for seat in call.seats), "Roll" if call.automatic else "Close"
        text = f"{bold(call.what)}{words.against(call.target, call.partial)} is still to come from {who}."
        yield Need(text, Button(f"{act} {call.what} now", actions.CLOSE_CALL.verb, call.prompt, str(call.number)))


def secrets(view: AnyView) -> Post:
    assert view.desk
    entries = hidden_entries(view)
    hidden = [
        f"- {bold(view.name(seat))}: {words.entries([(name, entry.value)])}"
        + ("" if entry.due is None else f", until round {entry.due}")
        + ("" if entry.ran_out is None else f", whose time ran out in round {entry.ran_out}")
        + (", known to them" if entry.known else "")
        for seat, name, entry in entries
    ]
    clocks = [words.clock(name, clock.filled, clock.size) for name, clock in view.desk.clocks.items()]
    npcs = [_glance(view, sheet, sheets) or plain(view.name(sheet)) for sheet, sheets in view.desk.sheets.items()]
    text = paragraphs(
        f"**Round {view.round}.** Play goes by {actions.WAYS[view.turns]}." if view.round else "**Before the start**",
        lines("**Your NPCs**", *(f"- {line}" for line in npcs)) if npcs else "",
        lines("**Hidden entries**", *hidden) if hidden else "",
        lines("**Hidden clocks**", *clocks) if clocks else "",
        ""
        if hidden or clocks or npcs
        else small("Nothing is hidden. `/table set` and `/table clock` both take `hidden`."),
    )
    choices = [Choice(f"{seat} {name}", f"{view.name(seat)}: {name}") for seat, name, _ in entries]
    return Post(
        text,
        BRUISE,
        buttons=tools(view),
        menus=[_npc_menu(view), Menu("Change or reveal a hidden entry", "hidden", choices)],
    )
