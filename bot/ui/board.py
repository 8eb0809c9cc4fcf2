"""The parts of a board that every game has."""

from bot.ui.house import now
from bot.ui.post import Button
from bot.ui.table_words import AWAY, COME_BACK, RECAP, ballot
from bot.ui.text import clip, lines, mention, names, plain, small, when
from rules.table.view import Awaited, TableView

MY_SHEET = Button("My sheet", "sheet")
HOW_TO_PLAY = Button("How to play", "help")
JOIN = Button("Join", "join", style="success")
START = Button("Start the game", "start", "lobby", style="primary")
EPILOGUE = Button("Write my epilogue", "epilogue", style="primary")
END = Button("End the game", "end", style="danger")


def terms(table: TableView) -> str:
    """For the lobby: what somebody agrees to by joining."""
    deputies = f", with {', '.join(map(mention, table.deputies))}" if table.deputies else ""
    limits = plain(" ".join(table.content_limits.split())) or "none set. This is horror: `/xcard` stops it, anonymously"
    due = table.pace.due(now()) if table.pace.at else None
    return lines(
        f"**{'GM' if table.has_gm else 'Host'}:** {mention(table.host)}{deputies}"
        + ("" if table.has_gm else ", with no GM"),
        f"**Pace:** {plain(str(table.pace))}" + (f" (<t:{due}:t> for you)" if due else ""),
        f"**House rules:** {'; '.join(rule.meaning for rule in table.house_rules if not rule.usual) or 'none'}",
        f"**Content limits:** {limits}",
    )


def house_rules(table: TableView) -> str:
    unusual = [rule.meaning for rule in table.house_rules if not rule.usual]
    return small(f"House rules: {'; '.join(unusual)}") if unusual else ""


def awaited(table: TableView, wait: Awaited) -> str:
    people = [table.players.get(seat, "the GM") for seat in wait.seats]
    return names(people if len(people) <= 8 else [*people[:7], f"{len(people) - 7} more"])


def clock(table: TableView) -> str:
    """Whatever has stopped the clock, and the open votes."""
    waits = {wait.prompt: wait for wait in table.waits}
    votes = [
        f"**Vote {motion.number}:** {plain(clip(' '.join(motion.question.split()), 150))} {motion.ayes} for, "
        f"{motion.noes} against" + (f", until <t:{due}:R>" if (due := waits[motion.prompt].due) else "")
        for motion in table.motions
    ]
    return lines(
        f"**Paused** until {when(table.paused_until)}" if table.paused_until else "",
        "**Dormant.** Any move wakes the game." if table.dormant else "",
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
    """For the foot of one's own sheet."""
    seat = table.viewer.seat
    if not (seat in table.players or table.viewer.gm) or table.phase != "playing":
        return []
    absent, clockless = seat in table.away or seat in table.benched, table.pace.seconds is None and not table.has_gm
    return [Button("Say", "say"), RECAP, *[AWAY] * (not absent), *[Button("Go on without…", "go on")] * clockless]


def buttons(table: TableView) -> list[Button]:
    ballots = [button for motion in table.motions[:2] for button in ballot(motion.number, f" (vote {motion.number})")]
    return [*ballots, *([COME_BACK] if table.benched or table.away else [])]
