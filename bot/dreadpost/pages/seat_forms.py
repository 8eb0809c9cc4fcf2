"""The forms that change who is at the table, and what their answers do."""

from typing import Any

import discord

from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.messages.post import Ask, Choice, Form, Pick
from dreadpost.messages.text import plain, small
from dreadpost.parsing import times, zones
from dreadpost.store import preferences
from dreadpost.wallclock import now
from dreadpost_rules.model import DAY, Forbidden, Illegal, Malformed, NotFound, Unavailable
from dreadpost_rules.names import fold
from dreadpost_rules.table.attendance import ComeBack, GoAway, GoOnWithout
from dreadpost_rules.table.removal import Remove
from dreadpost_rules.table.seats import Replace

# The writer puts the guest's real seat in its place.
GUEST = 0
NOT_A_PERSON = "That is a bot. Name a person."


async def away(request: Request, until: str, zone: str) -> Answer:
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


def skip(request: Request) -> Answer:
    if seat := request.text("who"):
        return GoOnWithout(seat=int(seat))
    table = request.table
    others = [seat for seat in table.players if seat != request.seat and not table.absent(seat)]
    if not others:
        raise NotFound("Nobody else is in play just now. /board shows what the table is waiting for.")
    request.check(GoOnWithout(seat=others[0]))
    choices = [Choice(str(seat), table.players[seat]) for seat in others]
    return Form("Go on without", "go on", [Pick("who", "Who has vanished?", choices, "They can come back at any time")])


def replace(request: Request) -> Answer:
    if (seat := request.text("character")) and (substitute := request.text("substitute")):
        data: Any = request.interaction.data
        if data["resolved"]["users"][substitute].get("bot"):
            raise Illegal(NOT_A_PERSON)
        return Submit(Replace(seat=int(seat), guest=GUEST), guest=int(substitute))
    table = request.table
    if request.interaction.guild_id is None:
        raise Unavailable("I can list a server's members only there. Use /game replace in the game's channel.")
    # Under a GM, a player can give away only their own seat.
    any_seat = table.viewer.gm or request.moderator or (request.seat in table.players and not table.has_gm)
    seats = [seat for seat in table.players if any_seat or seat == request.seat]
    if not seats:
        raise Forbidden("To take a character over, ask the GM or a player to press this and name you.")
    likely = next((seat for seat in seats if table.absent(seat)), None)
    characters = [Choice(str(seat), table.players[seat], chosen=seat == likely) for seat in seats]
    fields = [
        Pick("character", "Which character?", characters),
        Pick("substitute", "Who takes over?", [], members=True),
    ]
    return Form("Replace a player", "replace", fields)


def remove(request: Request) -> Answer:
    if seat := request.text("character"):
        return Remove(guest=int(seat))
    others = [Choice(str(seat), name) for seat, name in request.table.players.items() if seat != request.seat]
    if not others:
        raise NotFound("Nobody else plays in this game. To keep a member out, name them as the player.")
    request.check(Remove(guest=int(others[0].value)))
    return Form("Remove a player", "remove", [Pick("character", "Whose player goes?", others)])


def played_by(request: Request, character: str, player: discord.User | None) -> int:
    seat = request.seat_named(character)
    if player and request.seat_of(player.id) != seat:
        raise Malformed("That member does not play that character. Give the player or the character, not both.")
    return seat


def zone_guessed(request: Request, stretch: times.Stretch, own_zone: str) -> str:
    guess = f"I read that in {plain(request.table.pace.zone)} time. `/notify zone` tells me yours."
    return small(guess) if stretch.local and not own_zone else ""
