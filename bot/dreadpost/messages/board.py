"""The parts of a board that every game has."""

from collections.abc import Sequence

from dreadpost.messages import posting
from dreadpost.messages.desk_words import GM_PAGE, WHISPER
from dreadpost.messages.post import AMBER, NIGHT, Button, Post
from dreadpost.messages.table_words import COME_BACK, RECAP, REPLACE, ballot, stopped, ways_on
from dreadpost.messages.text import bold, clip, lines, mention, names, paragraphs, plain, small, when
from dreadpost.wallclock import now
from dreadpost_rules.model import Seat
from dreadpost_rules.names import capped, true_keys
from dreadpost_rules.table.view import Awaited, TableView

MY_SHEET = Button("My sheet", "sheet")
SAFETY = Button("Safety and time", "safety")
SAY = Button("Say", "say")
HOW_TO_PLAY = Button("How to play", "help")
JOIN = Button("Join", "join", style="success")
START = Button("Start the game", "start", "lobby", style="primary")
EPILOGUE = Button("Write my epilogue", "epilogue", style="primary")
END = Button("End the game", "end", style="danger")


def lobby(
    table: TableView, facts: str, roll_call: str, advice: str, joining: Sequence[Button] = (), *, horror: bool = True
) -> Post:
    """The board before the start. `facts` come first, led by any premise, and `roll_call` heads the list of players."""
    if table.phase == "closed":
        return Post(f"### {plain(table.title)}\nThis lobby is closed.", NIGHT, chapter="lobby")
    players = [f"- {bold(name)}, {mention(seat)}" for seat, name in table.players.items()]
    text = paragraphs(
        lines(f"### Lobby: {plain(table.title)}", facts, _terms(table, "This is horror: " * horror)),
        lines(roll_call, *players or ["Nobody yet."]),
        clock(table),
        advice,
    )
    settings = [
        Button("Settings", "settings"),
        Button("Channels", "channels"),
        *true_keys({Button("House rules", "house-rules", "lobby"): table.house_rules}),
    ]
    return Post(text, AMBER, buttons=[JOIN, *joining, START, HOW_TO_PLAY, *settings, *buttons(table)], chapter="lobby")


def _terms(table: TableView, warning: str) -> str:
    """What somebody agrees to by joining."""
    deputies = f", with {', '.join(map(mention, table.deputies))}" if table.deputies else ""
    limits = plain(" ".join(table.content_limits.split())) or f"none set. {warning}`/xcard` stops anything, anonymously"
    due = table.pace.due(now()) if table.pace.at else None
    return lines(
        f"**{'GM' if table.has_gm else 'Host'}:** {mention(table.host)}{deputies}"
        + ("" if table.has_gm else ", with no GM"),
        f"**Pace:** {plain(str(table.pace))}" + (f" (<t:{due}:t> for you)" if due else ""),
        f"**Seats:** {len(table.players)} of {table.seats} taken" if table.seats else "",
        {"ask": "**Joining:** by request", "closed": "**Joining:** closed"}.get(table.joining, ""),
        f"**House rules:** {'; '.join(rule.meaning for rule in table.house_rules if not rule.usual) or 'none'}",
        f"**Content limits:** {limits}",
        posting.terms(table),
    )


def house_rules(table: TableView) -> str:
    unusual = [rule.meaning for rule in table.house_rules if not rule.usual]
    return small(f"House rules: {'; '.join(unusual)}") if unusual else ""


def awaited(table: TableView, wait: Awaited) -> str:
    people = [table.players.get(seat, "the GM") for seat in wait.seats]
    return names(people if len(people) <= 8 else capped(people, 7))


def status(table: TableView, seat: Seat) -> str:
    """The line for a sheet, if the GM has given one."""
    return f"**Status:** {plain(table.statuses[seat])}" if seat in table.statuses else ""


def clock(table: TableView) -> str:
    """Whatever has stopped the clock, and the open votes."""
    waits = {wait.prompt: wait for wait in table.waits}
    vacant = [name for seat, name in table.players.items() if seat in table.vacant]
    votes = [
        f"**Vote {motion.number}:** {plain(clip(' '.join(motion.question.split()), 150))} {motion.ayes} for, "
        f"{motion.noes} against" + (f", until <t:{due}:R>" if (due := waits[motion.prompt].due) else "")
        for motion in table.motions
    ]
    until = table.paused_until or 0
    paused = stopped(until, can_cut=table.can_cut) if table.stopped else f"**Paused** until {when(until)}"
    return lines(
        paused if until else "",
        "**Dormant.** Any move wakes the game." if table.dormant else "",
        f"**Needs a player:** {names(vacant)}" if vacant and table.phase == "playing" else "",
        *votes,
        small(_way_out(table)),
    )


def _way_out(table: TableView) -> str:
    """Nothing times out at the manual pace, so the table has to know what to do about silence."""
    if table.pace.seconds is not None or table.phase != "playing":
        return ""
    if table.has_gm:
        return "No clock runs. If the GM vanishes, `/game takeover` carries on."
    return "No clock runs. If a player vanishes, `/game skip` goes on without them."


def extras(table: TableView) -> list[Button]:
    """The lines at the foot of a player's own sheet."""
    if not table.seated or table.phase != "playing":
        return []
    clockless = table.pace.seconds is None and not table.has_gm
    return [
        SAY,
        RECAP,
        SAFETY,
        *true_keys({GM_PAGE: table.viewer.gm, WHISPER: table.has_gm and not table.viewer.gm}),
        *true_keys({Button("Go on without…", "go on"): clockless, REPLACE: table.benched or table.away}),
    ]


def buttons(table: TableView) -> list[Button]:
    ballots = [button for motion in table.motions[:2] for button in ballot(motion.number, f" (vote {motion.number})")]
    onward = ways_on(can_cut=table.can_cut) if table.stopped else []
    return [*onward, *ballots, *([COME_BACK] if table.benched or table.away else [])]
