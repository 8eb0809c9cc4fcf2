"""Free rolls, aloud or in secret."""

import re
import secrets

from discord.components import Container, TextDisplay

from dreadpost.interactions.disambiguation import call_of, offer
from dreadpost.interactions.request import Answer, PublicReply, Request, Submit
from dreadpost.interactions.respond import find_game
from dreadpost.lru import LRU
from dreadpost.messages.outgoing import CONTENT_LIMIT, OutgoingMessage, to_messages
from dreadpost.messages.post import AMBER, BONE, BRUISE, Address, Button, Post
from dreadpost.messages.telling import Told, tell
from dreadpost.messages.text import bold, handed_back, length, lines, paragraphs, plain, quote, room_link, small
from dreadpost_rules.dice.free import roll
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.notation import is_secret
from dreadpost_rules.model import MAIN_ROOM, NotFound, Stale
from dreadpost_rules.table.asides import SecretRoll, SecretRollMade

AGAIN = "again"
_ROOM_IN_AN_ID = 100 - len(str(Address(0, AGAIN, "", "")))
# What a mention of the roller leaves of a message.
_ROOM = CONTENT_LIMIT - 30

# Each user's latest free rolls, kept in memory only, so that a roll never waits for the database.
RECENT: LRU[int, list[str]] = LRU(10_000)
# The longest is Discord's limit on a suggestion.
MOST_RECENT, LONGEST_RECENT = 15, 100


def _thrown(request: Request, dice: str) -> str:
    shown = roll(dice, secrets.randbelow, plain, _ROOM).shown
    if len(dice) <= LONGEST_RECENT:
        user_id = request.interaction.user.id
        RECENT.keep(user_id, [*dict.fromkeys([dice, *RECENT.get(user_id, ())])][:MOST_RECENT])
    return shown


async def aloud(request: Request, dice: str, narration: str = "", *, named: bool = False) -> Answer:
    """Discord says who gave a command, but not who pressed a button, so that reply is `named`."""
    if is_secret(dice):
        await find_game(request)
        return await in_secret(request, dice, narration, blind=False)
    try:
        shown = _thrown(request, dice)
    except Mistake as mistake:
        return await pointed(request, mistake, narration, aloud=not narration)
    result = OutgoingMessage(0, f"<@{request.interaction.user.id}> {shown}" if named else shown)
    if length(dice) <= _ROOM_IN_AN_ID:
        result.buttons = [Button("Roll again", AGAIN, arg=dice)]
    else:
        # Too long for the button's id, so the message itself keeps it.
        result.card, result.colour, result.buttons = plain(dice), BONE, [Button("Roll again", AGAIN)]
    if not narration:
        return PublicReply([result])
    together = lines(quote(narration), result.content)
    if length(together) > CONTENT_LIMIT:
        return PublicReply([*to_messages(Post(quote(narration)), None), result])
    result.content = together
    return PublicReply([result])


async def again(request: Request) -> Answer:
    message = request.interaction.message
    cards = (part for part in (message.components if message else ()) if isinstance(part, Container))
    kept = "".join(part.content for card in cards for part in card.children if isinstance(part, TextDisplay))
    if not (dice := request.arg or re.sub(r"\\(.)", r"\1", kept)):
        raise Stale("That message no longer says what was rolled. Use /roll.")
    return await aloud(request, dice, named=True)


async def in_secret(request: Request, dice: str, narration: str, *, blind: bool) -> Answer:
    table = request.table if request.found else None
    gm_listens = table and table.seated and table.has_gm and table.phase != "closed"
    if blind and not gm_listens:
        raise NotFound("You have no GM in this channel, so nobody would see that roll. Choose “me and the GM” instead.")
    try:
        shown = _thrown(request, dice)
    except Mistake as mistake:
        return await pointed(request, mistake, narration)
    if gm_listens:
        return Submit(SecretRoll(result=shown, blind=blind, text=narration), private=True)
    return Post(lines(quote(narration), shown, small("You have no GM in this channel, so only you see this.")), BRUISE)


async def pointed(request: Request, mistake: Mistake, narration: str = "", *, aloud: bool = False) -> Post:
    """Each spelling has a button. For a bare roll `aloud` it holds all that is needed, so nothing is stored."""
    spellings = [spelling for spelling in mistake.spellings if "`" not in spelling]
    text = lines(
        plain(mistake.cause),
        # A backtick would end the block.
        f"```\n{mistake.pointer().replace('`', 'ˋ')}\n```",
        "Try " + " or ".join(f"`{spelling}`" for spelling in spellings) if spellings else "",
    )
    rolls: list[Button] = []
    if aloud and all(length(spelling) <= _ROOM_IN_AN_ID and not is_secret(spelling) for spelling in spellings):
        rolls = [Button(f"Roll {one}", AGAIN, arg=one) for one in spellings]
    elif spellings and (call := call_of(request.interaction)) and "dice" in call.values:
        lead = "Roll " if call.name == "/roll" else ""
        rolls = await offer(request, {lead + one: call.given(dice=one) for one in spellings})
    return Post(paragraphs(text, handed_back(narration)), AMBER, buttons=rolls)


@tell.register
def _(event: SecretRollMade) -> Told:
    result = event.result or "Only the GM sees how it fell."
    where = small(f"For the GM, from {room_link(MAIN_ROOM)}")
    return Post(lines(f"{bold(event.name)} rolls in secret", quote(event.text), result, where), BRUISE)
