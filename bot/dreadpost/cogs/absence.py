"""/notify, /away, /back and /game skip: calling players, and going on without them."""

from itertools import islice

import discord
from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.cogs.clock import zone_guessed
from dreadpost.interactions.options import Line
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.messages.components import MOST_CHOICES
from dreadpost.messages.post import Ask, Choice, Form, Pick
from dreadpost.messages.text import clip
from dreadpost.pages import notify
from dreadpost.parsing import times, zones
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.plugin.private_pages import onward
from dreadpost.store import preferences
from dreadpost.store.preferences import Way
from dreadpost.wallclock import now
from dreadpost_rules.model import DAY, Malformed, NotFound
from dreadpost_rules.names import fold
from dreadpost_rules.table.attendance import ComeBack, GoAway, GoOnWithout


async def cities(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    places = dict(islice(zones.suggestions(typed[: times.LIMIT]), MOST_CHOICES))
    return [app_commands.Choice(name=clip(label, 100), value=zone) for label, zone in places.items()]


class AbsenceCog(Cog):
    @slash(
        "notify", "Choose how I call you when a game waits for you, and your quiet hours", anywhere=True, look_up=False
    )
    @app_commands.describe(
        how="A ping in the channel, a DM, or nothing",
        quiet="Hours with no pings, like 22:00-08:00, or off",
        zone="Your time zone: a city or a country, like Seattle or India",
    )
    @app_commands.autocomplete(zone=cities)
    async def notify(self, request: Request, how: Way | None = None, quiet: Line = "", zone: Line = "") -> Answer:
        return await notify.update(request, how or "", quiet, zone)

    @verb("notify")
    async def notify_menu(self, request: Request) -> Answer:
        return await notify.update(request, request.text(), "", "")

    @verb("quiet")
    async def quiet(self, request: Request) -> Answer:
        return await notify.quiet_hours(request)

    @verb("away")
    @onward
    @slash("away", "Tell the table not to wait for you for a while")
    @app_commands.describe(
        until="Friday, 14 March, Jan 18-26, tomorrow or 3 days", zone="Your city, if I do not know it yet"
    )
    @app_commands.autocomplete(zone=cities)
    async def away(self, request: Request, until: Line = "", zone: Line = "") -> Answer:
        until, zone = until or request.text("until"), zone or request.text("zone")
        if fold(until) in ("back", "now", "off"):
            return ComeBack()
        request.check(GoAway(until=now() + DAY))
        user_id = request.interaction.user.id
        known = request.record.preferences_of(request.seat or 0)
        if not until:
            fields = [
                Ask("until", "Until when?", times.LIMIT, "Friday, 14 March, tomorrow or 3 days"),
                Ask("zone", "Your time zone", times.LIMIT, "A large city, like Berlin", zone or known.zone, False),
            ]
            return Form("Away", "away", fields)
        zone = zones.zone(zone) if zone else known.zone
        stretch = times.stretch(until, zone or request.table.pace.zone, now())
        leave = GoAway(since=stretch.since, until=stretch.until)
        if zone != known.zone:
            request.check(leave)
            chosen = known.model_copy(update={"zone": zone})
            await request.bot.writer.write(lambda connection: preferences.keep(connection, user_id, chosen))
        return Submit(leave, aside=zone_guessed(request, stretch, zone))

    @verb("back")
    @onward
    @slash("back", "Come back from being away or benched")
    def back(self, request: Request) -> Answer:
        return ComeBack()

    @slash("game skip", "Stop waiting for a player who has vanished. They can come back at any time")
    @app_commands.describe(player="Who has vanished", character="Or name their character")
    def skip(self, request: Request, player: discord.User | None = None, character: Line = "") -> Answer:
        if character and player and request.seat_named(character) != request.seat_of(player.id):
            raise Malformed("That member does not play that character. Give only one of the two.")
        if character:
            return GoOnWithout(seat=request.seat_named(character))
        return GoOnWithout(seat=request.seat_of(player.id)) if player else self.skip_form(request)

    @verb("go on")
    def skip_form(self, request: Request) -> Answer:
        if seat := request.text("who"):
            return GoOnWithout(seat=int(seat))
        table = request.table
        others = [seat for seat in table.players if seat != request.seat and not table.absent(seat)]
        if not others:
            raise NotFound("Nobody else is in play just now. /board shows what the table is waiting for.")
        request.check(GoOnWithout(seat=others[0]))
        choices = [Choice(str(seat), table.players[seat]) for seat in others]
        return Form(
            "Go on without", "go on", [Pick("who", "Who has vanished?", choices, "They can come back at any time")]
        )
