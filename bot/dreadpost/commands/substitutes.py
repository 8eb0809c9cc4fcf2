"""/game replace, by button."""

from typing import Any

from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.interactions.tree import verb
from dreadpost.messages.post import Choice, Form, Pick
from dreadpost_rules.model import Refused
from dreadpost_rules.table.seats import Replace

# The writer puts the substitute's real seat in its place.
GUEST = 0


@verb("replace")
def _replace(request: Request) -> Answer:
    if (seat := request.text("character")) and (substitute := request.text("substitute")):
        data: Any = request.interaction.data
        if data["resolved"]["users"][substitute].get("bot"):
            raise Refused("That is a bot. Name a person.")
        return Submit(Replace(seat=int(seat), guest=GUEST), guest=int(substitute))
    table = request.table
    if request.interaction.guild_id is None:
        raise Refused("I can list a server's members only there. Use /game replace in the game's channel.")
    # Under a GM, a player can give away only their own seat.
    any_seat = table.viewer.gm or request.moderator or (request.seat in table.players and not table.has_gm)
    seats = [seat for seat in table.players if any_seat or seat == request.seat]
    if not seats:
        raise Refused("To take a character over, ask the GM or a player to press this and name you.")
    likely = next((seat for seat in seats if table.absent(seat)), None)
    characters = [Choice(str(seat), table.players[seat], chosen=seat == likely) for seat in seats]
    fields = [
        Pick("character", "Which character?", characters),
        Pick("substitute", "Who takes over?", [], members=True),
    ]
    return Form("Replace a player", "replace", fields)
