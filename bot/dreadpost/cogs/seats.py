"""Changing a game's GM, players or channel, and /gm whisper."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from dreadpost import access
from dreadpost.client import Interaction
from dreadpost.delivery.transport import DISCORD_TROUBLE
from dreadpost.interactions import places
from dreadpost.interactions.options import Line, Text, matching, needed
from dreadpost.interactions.places import GameChannel
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.messages.post import Choice, Post
from dreadpost.messages.text import bold, plain
from dreadpost.pages import desk_forms, seat_forms
from dreadpost.pages.seat_forms import GUEST, NOT_A_PERSON, played_by
from dreadpost.plugin.cog import Cog, slash
from dreadpost.store import games
from dreadpost_rules.model import MAIN_ROOM, Forbidden, Illegal, Malformed
from dreadpost_rules.names import fold, pick
from dreadpost_rules.table.admission import Admit
from dreadpost_rules.table.removal import Remove
from dreadpost_rules.table.seats import AppointDeputy, HandOver, Relocate, Replace, TakeOver

GAMES_OFFERED = 200


async def _games(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    movable = await _movable(interaction, typed)
    return matching(typed, (Choice(str(request.record.id), request.table.title) for request in movable))


class SeatsCog(Cog):
    verbs = {
        "replace": seat_forms.replace,
        "remove": seat_forms.remove,
        "admit": lambda request: _answering(request, let_in=True),
        "turn down": lambda request: _answering(request, let_in=False),
        "whisper": lambda request: desk_forms.whisper(request, request.numbers()[0], request.text("text")),
    }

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
            seat = played_by(request, character, player)
        elif player or request.seat in request.table.players:
            seat = request.seat_of((player or request.interaction.user).id)
        else:
            raise Malformed("Say whom to replace, with the player or the character option.")
        return Submit(Replace(seat=seat, guest=GUEST), guest=newcomer)

    @slash("game remove", "Take a player out of the game for good. Their character can go to a substitute")
    @app_commands.describe(player="Who goes", character="Or name their character")
    def remove(self, request: Request, player: discord.User | None = None, character: Line = "") -> Answer:
        if character:
            return Remove(guest=played_by(request, character, player))
        return Submit(Remove(guest=GUEST), guest=_person(player)) if player else seat_forms.remove(request)

    @slash("game admit", "Answer a request to join, or let somebody join who could not")
    @app_commands.describe(player="Who may join", let_in="False turns their request down")
    def admit(self, request: Request, player: discord.User | None = None, let_in: bool = True) -> Answer:
        guest = _person(needed(player, "player", "who may join"))
        return Submit(Admit(guest=GUEST, let_in=let_in), guest=guest, private=True)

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
        return desk_forms.whisper(request, request.seat_of(needed(player, "player", "who hears it").id), text)


def _answering(request: Request, *, let_in: bool) -> Answer:
    seat, at = request.numbers(2)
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
