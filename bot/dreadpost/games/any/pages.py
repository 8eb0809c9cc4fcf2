"""The board's lines, the sheet, a tagged roll and the GM's page."""

from collections.abc import Iterator
from dataclasses import replace

from dreadpost.games.any import actions, words
from dreadpost.plugin import (
    BRUISE,
    GIVE,
    ICE,
    NEXT,
    NIGHT,
    Button,
    Choice,
    Menu,
    Need,
    Post,
    Request,
    bold,
    lines,
    names,
    odds_post,
    paragraphs,
    plain,
    small,
    status,
)
from dreadpost_rules.any.calls import call_answered
from dreadpost_rules.any.entries import kind_of
from dreadpost_rules.any.formulas import formula
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.state import Hidden
from dreadpost_rules.any.view import AnyView
from dreadpost_rules.model import Refused, Seat

TOOLS = [action.button() for action in (actions.CALL, actions.SET, actions.TURNS, actions.CLOCK, actions.TEMPLATE)]


def standing(view: AnyView) -> str:
    if view.table.phase != "playing":
        return names(view.table.players.values())
    order = (f"{bold(name)} (now)" if n == view.turn else plain(name) for n, name in enumerate(view.order))
    return paragraphs(
        lines(
            "Post whenever you like." if view.turns == "free" else f"**Round {view.round}**",
            " → ".join(order),
            *(words.clock(name, clock.filled, clock.size) for name, clock in view.clocks.items()),
        ),
        # A large table's would not fit a phone's screen.
        lines(*(_glance(view, seat) for seat in view.sheets if len(view.sheets) <= 8)),
    )


def _glance(view: AnyView, seat: Seat) -> str:
    tracks = [(entry, value) for entry, value in view.sheets[seat].items() if kind_of(value, {}) == "track"][:2]
    facts = " · ".join(filter(None, [words.entries(tracks), plain(view.table.statuses.get(seat, ""))]))
    return facts and f"{plain(view.table.players[seat])}: {facts}"


def sheet(view: AnyView, seat: Seat | None) -> Post:
    table, own = view.table, seat == view.table.viewer.seat
    runs = own and (table.viewer.gm or seat == table.host)
    if seat not in view.sheets:
        text = "You run this table." if runs else "You have no sheet here. `/game join` makes one."
        return Post(text, NIGHT, buttons=[NEXT, *(TOOLS if runs else ())])
    entries = view.sheets[seat]
    text = lines(
        f"### {plain(table.players[seat])}",
        status(table, seat),
        words.sheet(entries),
        f"Only you and the GM know: {words.entries(view.known.items())}" if own and view.known else "",
        "" if entries else "The sheet is empty. `/table set entries: Wits: +4, Spot: 1d20+Wits` fills it.",
    )
    if not own or table.phase not in ("lobby", "playing"):
        return Post(text, NIGHT)
    rolls = [
        Choice(name, name, value)
        for name, value in entries.items()
        if table.phase == "playing" and kind_of(value, entries) == "roll"
    ]
    in_play = [actions.ROLL.button(), GIVE] * (table.phase == "playing")
    buttons = [NEXT, *in_play, *(TOOLS if runs else [Button("Change my sheet", actions.SET.verb)])]
    return Post(text, NIGHT, buttons=buttons, menus=[Menu("See a roll's odds, then make it", "tag", rolls)])


async def tagged(request: Request) -> Post:
    view = request.view_of(ANY)
    entries = view.sheets[request.seat or 0]
    try:
        call = call_answered(view.tagged, (call for call in view.calls if request.seat in call.seats), entries)
        page = await odds_post(formula(view.tagged, entries).notation, call.target if call else None)
    except Refused as refusal:
        page = Post(plain(str(refusal)), ICE)
    text = paragraphs(f"{bold(view.tagged)} is in your hand. `/roll` throws it.", page.text)
    return replace(page, text=text, buttons=[actions.THROW.button()])


def hidden_entries(view: AnyView) -> list[tuple[Seat, str, Hidden]]:
    hidden = view.desk.hidden if view.desk else {}
    return [(seat, name, entry) for seat, entries in hidden.items() for name, entry in entries.items()]


def needs(view: AnyView) -> Iterator[Need]:
    players = view.table.players
    if view.order and view.order[view.turn] not in players.values():
        yield Need(f"It is {bold(view.order[view.turn])}'s turn, for you to post and end.", NEXT)
    for seat, name, entry in hidden_entries(view):
        whose, change = (
            f"{bold(players[seat])}'s {plain(name)}",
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
    players, entries = view.table.players, hidden_entries(view)
    hidden = [
        f"- {bold(players[seat])}: {words.entries([(name, entry.value)])}"
        + ("" if entry.due is None else f", until round {entry.due}")
        + ("" if entry.ran_out is None else f", whose time ran out in round {entry.ran_out}")
        + (", known to them" if entry.known else "")
        for seat, name, entry in entries
    ]
    clocks = [words.clock(name, clock.filled, clock.size) for name, clock in view.desk.clocks.items()]
    text = paragraphs(
        f"**Round {view.round}.** Play goes by {actions.WAYS[view.turns]}." if view.round else "**Before the start**",
        lines("**Hidden entries**", *hidden) if hidden else "",
        lines("**Hidden clocks**", *clocks) if clocks else "",
        "" if hidden or clocks else small("Nothing is hidden. `/table set` and `/table clock` both take `hidden`."),
    )
    choices = [Choice(f"{seat} {name}", f"{players[seat]}: {name}") for seat, name, _ in entries]
    return Post(text, BRUISE, buttons=TOOLS, menus=[Menu("Change or reveal a hidden entry", "hidden", choices)])
