"""The page of /notify: how and when somebody is called, in all their games."""

from typing import get_args

from sqlalchemy import Connection

from dreadpost.delivery import nudges
from dreadpost.interactions.request import Answer, Request
from dreadpost.messages.post import BONE, Ask, Button, Choice, Form, Menu, Post
from dreadpost.messages.text import lines, paragraphs, plain, small
from dreadpost.parsing import times, zones
from dreadpost.store import games, preferences
from dreadpost.store.preferences import Preferences, Way
from dreadpost.wallclock import now
from dreadpost_rules.model import DAY, MINUTE, Malformed
from dreadpost_rules.names import fold

WAYS = {"channel": "A ping in the game's channel", "dm": "A direct message", "none": "No pings at all"}


async def quiet_hours(request: Request) -> Answer:
    if zone := request.text("zone"):
        return await update(request, "", request.text("quiet") or "off", zone)
    chosen = await request.bot.database.read(preferences.fetch, request.interaction.user.id)
    fields = [
        Ask("quiet", "Quiet hours", times.LIMIT, "Like 22:00-08:00. Leave it empty for none", _hours(chosen), False),
        Ask("zone", "Your time zone", times.LIMIT, "A large city, like Berlin", chosen.zone),
    ]
    return Form("Quiet hours", "quiet", fields)


async def update(request: Request, way: str, quiet: str, zone: str) -> Post:
    bot, user_id = request.bot, request.interaction.user.id
    changes: dict[str, object] = {"way": way} if way in get_args(Way) else {}
    if zone:
        changes["zone"] = zones.zone(zone)
    if quiet:
        changes["quiet"] = None if fold(quiet) in ("off", "none", "no", "never") else times.hours(quiet)
    chosen = (await bot.database.read(preferences.fetch, user_id)).model_copy(update=changes)
    if chosen.quiet and not chosen.zone:
        raise Malformed(f"Quiet hours need your time zone. Give the zone option too. {zones.EXAMPLES}")

    def keep(connection: Connection) -> list[int]:
        preferences.keep(connection, user_id, chosen)
        live = [record for record in games.of_user(connection, bot.books, user_id) if record.due_at]
        for record in live:
            nudges.replan(connection, record, record.seat_of(user_id) or 0, now())
        return [record.id for record in live]

    for game_id in await bot.writer.write(keep) if changes else ():
        bot.sender.wake(game_id)
    return _page(chosen)


def _page(chosen: Preferences) -> Post:
    text = paragraphs(
        lines(
            "### When a game waits for you",
            f"**You get:** {WAYS[chosen.way].replace('A ', 'a ').replace('No ', 'no ')}",
            f"**Quiet hours:** {_hours(chosen) or 'none'}",
            f"**Time zone:** {plain(chosen.zone) or 'not set'}",
        ),
        _next_quiet(chosen),
        small("If your DMs are closed, I ping you in the channel.") if chosen.way == "dm" else "",
        small("This holds in all your games. Deadlines run either way, and `/games` shows them."),
    )
    ways = [Choice(way, words, chosen=way == chosen.way) for way, words in WAYS.items()]
    return Post(text, BONE, buttons=[Button("Quiet hours", "quiet")], menus=[Menu("How to call you", "notify", ways)])


def _hours(chosen: Preferences) -> str:
    return "-".join(f"{end:%H:%M}" for end in chosen.quiet or ())


def _next_quiet(chosen: Preferences) -> str:
    """As timestamps, which show at a glance whether the zone is right."""
    minutes = range(now(), now() + 2 * DAY, MINUTE) if chosen.quiet else ()
    quiet = next(filter(None, map(chosen.quiet_around, minutes)), None)
    return (
        f"On this device, that is <t:{quiet[0]}:t> to <t:{quiet[1]}:t>. A ping waits until the end, "
        "and a reminder that would then be too late comes before the start."
        if quiet
        else ""
    )
