"""The forms for a game's settings and house rules, and what their answers do."""

from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.messages.post import Ask, Choice, Form, Pick
from dreadpost.messages.text import when
from dreadpost.parsing import times
from dreadpost.store import preferences
from dreadpost.wallclock import now
from dreadpost_rules.model import Unavailable
from dreadpost_rules.table.lobby import CONTENT_LIMITS_LIMIT, JOINING, TITLE_LIMIT, Configure
from dreadpost_rules.table.pace import Pace


async def settings_form(request: Request) -> Answer:
    table = request.table
    if title := request.text("title"):
        change = Configure(
            title=title,
            pace=await read_pace(request, request.text("pace")),
            content_limits=request.text("limits"),
            chat={"on": True, "off": False}.get(request.text("chat")),
            joining=next((way for way in JOINING if way == request.text("joining")), None),
        )
        return Submit(change, aside=pace_as_read(change.pace))
    _require_say(request)
    fields: list[Ask | Pick] = [
        Ask("title", "Title", TITLE_LIMIT, default=table.title),
        Ask("pace", "New pace", 100, f"Now {table.pace}. Try 24h, 2 days or manual", required=False),
        Ask(
            "limits",
            "Content limits",
            CONTENT_LIMITS_LIMIT,
            "What the story should stay away from",
            table.content_limits,
            required=False,
            long=True,
        ),
        Pick(
            "chat",
            "Players' ordinary posts",
            [
                Choice("on", "Are kept as the story, and can make moves", chosen=table.chat),
                Choice("off", "Are not kept", chosen=not table.chat),
            ],
            required=False,
        ),
        Pick(
            "joining",
            "Joining",
            [Choice(way, words) for way, words in JOINING.items() if way],
            f"Now {JOINING[request.record.state.table.joining]}",
            required=False,
        ),
    ]
    return Form("Settings", "settings", fields)


def house_rules_form(request: Request) -> Answer:
    rules = request.record.rules.house_rules
    if not rules:
        raise Unavailable(
            f"{request.record.rules.title} has no house rules. /game settings changes the pace and the title."
        )
    if picked := {name: request.text(name) for name in rules if request.text(name)}:
        return Configure(house_rules=picked)
    _require_say(request)
    present = {rule.name: rule.value for rule in request.table.house_rules}
    fields = [
        Pick(name, rule.question, [Choice(v, v, words, v == present[name]) for v, words in rule.choices.items()])
        for name, rule in rules.items()
    ]
    return Form("House rules", "house-rules", fields, "lobby")


async def read_pace(request: Request, typed: str | None) -> Pace | None:
    """A time with no place is on the clocks that the game keeps already, or else on the user's own."""
    if not typed:
        return None
    if request.found and request.table.pace.at:
        return times.pace(typed, request.table.pace.zone)
    return times.pace(typed, (await request.bot.database.read(preferences.fetch, request.interaction.user.id)).zone)


def pace_as_read(pace: Pace | None) -> str:
    due = pace.due(now()) if pace else None
    return f"At that pace, a move that began now would be due {when(due)}." if due else ""


def _require_say(request: Request) -> None:
    """Rehearses a change of title, since the rules refuse a change of nothing whoever asks."""
    request.check(Configure(title=f"not {request.table.title}"[:TITLE_LIMIT]))
