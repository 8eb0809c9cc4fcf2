"""Changing a game's GM, players or channel, and /gm whisper."""

from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from dreadpost import access
from dreadpost.client import Interaction
from dreadpost.delivery.transport import DISCORD_TROUBLE
from dreadpost.interactions import places
from dreadpost.interactions.options import Line, Text, matching, needed
from dreadpost.interactions.places import GameChannel
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.messages.post import Ask, Choice, Form, Pick, Post
from dreadpost.messages.text import bold, plain
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.store import games
from dreadpost_rules.model import MAIN_ROOM, Forbidden, Illegal, Malformed, NotFound, Unavailable
from dreadpost_rules.names import TEXT_LIMIT, fold, pick
from dreadpost_rules.table.admission import Admit
from dreadpost_rules.table.removal import Remove
from dreadpost_rules.table.seats import AppointDeputy, HandOver, Relocate, Replace, TakeOver
from dreadpost_rules.table.talk import Whisper

# The writer puts the guest's real seat in its place.
GUEST = 0
GAMES_OFFERED = 200
NOT_A_PERSON = "That is a bot. Name a person."


async def _games(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    movable = await _movable(interaction, typed)
    return matching(typed, (Choice(str(request.record.id), request.table.title) for request in movable))


class SeatsCog(Cog):
    @slash("gm deputy", "Make someone a deputy GM, or stand them down")
    @app_commands.describe(member="Someone who is not playing. They will see every secret")
    def deputy(self, request: Request, member: discord.User | None = None) -> Answer:
        return Submit(AppointDeputy(guest=GUEST), guest=_person(needed(member, "member", "who the deputy is")))

    @slash("gm handover", "Give the GM's or host's seat to someone else, or to the bot")
    @app_commands.describe(member="The new GM or host. Name the bot, or nobody, to go on with no GM")
    def handover(self, request: Request, member: discord.User | None = None) -> Answer:
        if member and member != request.interaction.client.user:
            return Submit(HandOver(guest=GUEST), guest=_person(member))
        return TakeOver(guest=next((seat for seat in request.table.players if seat not in request.table.vacant), GUEST))

    @slash("game takeover", "Carry on a game whose GM or host has gone quiet")
    def takeover(self, request: Request) -> Answer:
        successor = HandOver if request.seat in request.table.deputies else TakeOver
        return Submit(successor(guest=GUEST), guest=request.interaction.user.id)

    @slash("game replace", "Give a character to a new player")
    @app_commands.describe(
        substitute="Who takes over",
        player="Who plays them now",
        character="Or name the character, if their player has left the server",
    )
    def replace(
        self,
        request: Request,
        substitute: discord.User | None = None,
        player: discord.User | None = None,
        character: Line = "",
    ) -> Answer:
        newcomer = _person(needed(substitute, "substitute", "who takes over"))
        if character:
            seat = _played_by(request, character, player)
        elif player or request.seat in request.table.players:
            seat = request.seat_of((player or request.interaction.user).id)
        else:
            raise Malformed("Say whom to replace, with the player or the character option.")
        return Submit(Replace(seat=seat, guest=GUEST), guest=newcomer)

    @verb("replace")
    def replace_form(self, request: Request) -> Answer:
        """The same, by button."""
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

    @slash("game remove", "Take a player out of the game for good. Their character can go to a substitute")
    @app_commands.describe(player="Who goes", character="Or name their character")
    def remove(self, request: Request, player: discord.User | None = None, character: Line = "") -> Answer:
        if character:
            return Remove(guest=_played_by(request, character, player))
        return Submit(Remove(guest=GUEST), guest=_person(player)) if player else self.remove_form(request)

    @verb("remove")
    def remove_form(self, request: Request) -> Answer:
        if seat := request.text("character"):
            return Remove(guest=int(seat))
        others = [Choice(str(seat), name) for seat, name in request.table.players.items() if seat != request.seat]
        if not others:
            raise NotFound("Nobody else plays in this game. To keep a member out, name them as the player.")
        request.check(Remove(guest=int(others[0].value)))
        return Form("Remove a player", "remove", [Pick("character", "Whose player goes?", others)])

    @slash("game admit", "Answer a request to join, or let somebody join who could not")
    @app_commands.describe(player="Who may join", let_in="False turns their request down")
    def admit(self, request: Request, player: discord.User | None = None, let_in: bool = True) -> Answer:
        guest = _person(needed(player, "player", "who may join"))
        return Submit(Admit(guest=GUEST, let_in=let_in), guest=guest, private=True)

    @verb("admit")
    def let_in(self, request: Request) -> Answer:
        return _answering(request, let_in=True)

    @verb("turn down")
    def turn_down(self, request: Request) -> Answer:
        return _answering(request, let_in=False)

    @slash("game move", "Move this game to another channel, or bring one here")
    @app_commands.describe(
        channel="Where it should go. Here, by default", which="The game to bring, if its channel is gone"
    )
    @app_commands.autocomplete(which=_games)
    async def move(self, request: Request, channel: GameChannel | None = None, which: Line = "") -> Answer:
        # A thread in one game's channel may be meant for another.
        here = request.found and (channel or request.found.room_at(request.interaction.channel_id) is not None)
        if which or not here:
            movable = await _movable(request.interaction)
            if not movable:
                raise Forbidden("You host no game on this server. Only a host or a moderator can move one.")
            named = [(name, other) for other in movable for name in (other.table.title, str(other.record.id))]
            chosen = movable[0] if len(movable) == 1 and not which else pick(which, named, "game")
            request.found, request.access = chosen.record, chosen.access
        if channel:
            places.require_usable(request.interaction, channel)
        places.require_writable(request.interaction, channel)
        moved = partial(_moved_from, request.record.rooms[MAIN_ROOM])
        return Submit(Relocate(channel=channel.id if channel else request.interaction.channel_id or 0), then=moved)

    @slash("gm whisper", "Tell one player something in secret")
    @app_commands.describe(player="Who hears it", text="What you say. Leave it out for a larger box")
    def whisper(self, request: Request, player: discord.User | None = None, text: Text = "") -> Answer:
        return _whispering(request, request.seat_of(needed(player, "player", "who hears it").id), text)

    @verb("whisper")
    def whisper_form(self, request: Request) -> Answer:
        return _whispering(request, int(request.arg), request.text("text"))


def _played_by(request: Request, character: str, player: discord.User | None) -> int:
    seat = request.seat_named(character)
    if player and request.seat_of(player.id) != seat:
        raise Malformed("That member does not play that character. Give the player or the character, not both.")
    return seat


def _answering(request: Request, *, let_in: bool) -> Answer:
    seat, at = map(int, request.arg.split("-"))
    return Submit(Admit(guest=seat, let_in=let_in, asked=at), private=True)


def _person(member: discord.User) -> int:
    if member.bot:
        raise Illegal(NOT_A_PERSON)
    return member.id


async def _movable(interaction: Interaction, typed: str = "") -> list[Request]:
    """This server's live games that the user can see, and hosts or may moderate."""
    bot, user = interaction.client, interaction.user
    manages = isinstance(user, discord.Member) and user.guild_permissions.manage_channels
    records = [
        record
        for record in await bot.database.read(games.of_guild, bot.books, interaction.guild_id or 0, GAMES_OFFERED)
        if (table := record.state.table).phase in ("lobby", "playing")
        and (manages or table.in_charge(record.seat_of(user.id)))
        and fold(typed) in fold(table.title)
    ]
    seen = [Request(interaction, record, access=may) for record, may in await access.visible(interaction, records)]
    return [request for request in seen if request.moderator or request.record.state.table.in_charge(request.seat)]


async def _moved_from(old_channel: int, request: Request) -> Post:
    """The outbox reaches only a game's present rooms, and the old one may well be gone."""
    where = f"{bold(request.table.title)} to <#{request.record.rooms[MAIN_ROOM]}>"
    with suppress(*DISCORD_TROUBLE):
        mover = plain(request.interaction.user.display_name)
        await request.bot.get_partial_messageable(old_channel).send(f"{mover} has moved {where}.")
    return Post(f"Moved {where}. Whoever can read that channel can read its whole story.")


def _whispering(request: Request, seat: int, text: str) -> Answer:
    if text:
        return Submit(Whisper(seat=seat, text=text), private=True)
    request.check(Whisper(seat=seat, text="…"))
    field = Ask("text", "Only they and the GMs will read this", TEXT_LIMIT, long=True)
    return Form(f"Whisper to {request.table.players[seat]}", "whisper", [field], arg=str(seat))
