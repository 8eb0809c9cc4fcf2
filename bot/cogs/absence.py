"""Going away, coming back, and going on without somebody."""

import discord
from discord import app_commands

from bot.cogs.notify import cities
from bot.store import preferences
from bot.ui import times, zones
from bot.ui.house import Interaction, now
from bot.ui.onward import onward
from bot.ui.post import Ask, Choice, Form, Pick
from bot.ui.respond import respond
from bot.ui.text import plain, small
from bot.ui.tree import Line, command, game, verb
from bot.ui.visit import Answer, Do, Visit
from rules.model import DAY, Refused
from rules.names import fold
from rules.table.attendance import ComeBack, GoAway, GoOnWithout


@command("away", "Tell the table not to wait for you for a while")
@app_commands.describe(until="Friday, 14 March, tomorrow or 3 days", zone="Your city, if I do not know it yet")
@app_commands.autocomplete(zone=cities)
async def away(interaction: Interaction, until: Line | None = None, zone: Line | None = None) -> None:
    await respond(interaction, lambda visit: _leaving(visit, until or "", zone or ""))


@verb("away")
@onward
async def _away(visit: Visit) -> Answer:
    return await _leaving(visit, visit.text("until"), visit.text("zone"))


async def _leaving(visit: Visit, until: str, typed_zone: str) -> Answer:
    if fold(until) in ("back", "now", "off"):
        return ComeBack()
    visit.check(GoAway(until=now() + DAY))
    user_id = visit.interaction.user.id
    known = visit.record.preferences_of(visit.seat or 0)
    if not until:
        fields = [
            Ask("until", "Until when?", times.LIMIT, "Friday, 14 March, tomorrow or 3 days"),
            Ask("zone", "Your time zone", times.LIMIT, "A large city, like Berlin", typed_zone or known.zone, False),
        ]
        return Form("Away", "away", fields)
    zone = zones.zone(typed_zone) if typed_zone else known.zone
    leave = GoAway(until=times.moment(until, zone or visit.table.pace.zone, now()))
    if zone != known.zone:
        visit.check(leave)
        chosen = known.model_copy(update={"zone": zone})
        await visit.house.referee.write(lambda connection: preferences.keep(connection, user_id, chosen))
    guess = f"I read that in {plain(visit.table.pace.zone)} time. `/notify zone` tells me yours."
    return Do(leave, aside="" if zone or times.is_length(until) else small(guess))


@command("back", "Come back from being away or benched")
async def back(interaction: Interaction) -> None:
    await respond(interaction, _back)


@verb("back")
@onward
def _back(visit: Visit) -> Answer:
    return ComeBack()


@game.command(name="skip", description="Stop waiting for a player who has vanished. They can come back at any time")
@app_commands.describe(player="Who has vanished", character="Or name their character")
async def skip(interaction: Interaction, player: discord.User | None = None, character: Line | None = None) -> None:
    def handle(visit: Visit) -> Answer:
        if character:
            return GoOnWithout(seat=visit.seat_named(character))
        return GoOnWithout(seat=visit.seat_of(player.id)) if player else _skip(visit)

    await respond(interaction, handle)


@verb("go on")
def _skip(visit: Visit) -> Answer:
    if seat := visit.text("who"):
        return GoOnWithout(seat=int(seat))
    table = visit.table
    others = [seat for seat in table.players if seat not in (visit.seat, *table.away, *table.benched)]
    if not others:
        raise Refused("Nobody else is in play just now. /board shows what the table is waiting for.")
    visit.check(GoOnWithout(seat=others[0]))
    choices = [Choice(str(seat), table.players[seat]) for seat in others]
    return Form("Go on without", "go on", [Pick("who", "Who has vanished?", choices, "They can come back at any time")])
