"""/notify, /away, /back and /game skip: calling players, and going on without them."""

from itertools import islice

import discord
from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.interactions.options import Line
from dreadpost.interactions.request import Answer, Request
from dreadpost.messages.components import MOST_CHOICES
from dreadpost.messages.text import clip
from dreadpost.pages import notify, seat_forms
from dreadpost.parsing import times, zones
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.plugin.private_pages import onward
from dreadpost.store.preferences import Way
from dreadpost_rules.table.attendance import ComeBack, GoOnWithout


async def cities(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    places = dict(islice(zones.suggestions(typed[: times.LIMIT]), MOST_CHOICES))
    return [app_commands.Choice(name=clip(label, 100), value=zone) for label, zone in places.items()]


class AbsenceCog(Cog):
    verbs = {
        "notify": lambda request: notify.update(request, request.text(), "", ""),
        "quiet": notify.quiet_hours,
        "go on": seat_forms.skip,
    }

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

    @verb("away")
    @onward
    @slash("away", "Tell the table not to wait for you for a while")
    @app_commands.describe(
        until="Friday, 14 March, Jan 18-26, tomorrow or 3 days", zone="Your city, if I do not know it yet"
    )
    @app_commands.autocomplete(zone=cities)
    async def away(self, request: Request, until: Line = "", zone: Line = "") -> Answer:
        return await seat_forms.away(request, until, zone)

    @verb("back")
    @onward
    @slash("back", "Come back from being away or benched")
    def back(self, request: Request) -> Answer:
        return ComeBack()

    @slash("game skip", "Stop waiting for a player who has vanished. They can come back at any time")
    @app_commands.describe(player="Who has vanished", character="Or name their character")
    def skip(self, request: Request, player: discord.User | None = None, character: Line = "") -> Answer:
        if character:
            return GoOnWithout(seat=seat_forms.played_by(request, character, player))
        return GoOnWithout(seat=request.seat_of(player.id)) if player else seat_forms.skip(request)
