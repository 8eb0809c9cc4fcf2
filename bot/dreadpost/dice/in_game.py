"""A free roll by a player who may have meant their game's own dice, which a free roll never counts as."""

import re
from contextlib import suppress
from functools import lru_cache

from dreadpost.interactions.disambiguation import CARRIED, Call, offer
from dreadpost.interactions.request import Answer, Request
from dreadpost.interactions.threads import game_of
from dreadpost.messages.post import AMBER, Address, Post
from dreadpost.messages.text import clip, handed_back, paragraphs, plain
from dreadpost.store.games import Record
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.notation import has_dice, is_roll, read
from dreadpost_rules.game import Command
from dreadpost_rules.model import Refused

FROM_SHEET = "from sheet"
_NAMES_AN_ENTRY = re.compile(
    r"\b(?:vs\.?|versus|against|under|below|over|beat|dc) +[^\W\d]|[-+*/;] *(?!d\d)[^\W\d]", re.IGNORECASE
)


async def which_was_meant(request: Request, dice: str, narration: str) -> Post | Command | None:
    """None if it is surely a free roll. One with no words is known to be that without a look at the game."""
    interaction = request.interaction
    # A comment tells what the character does, as a narration would.
    words = narration or _comment(dice)
    if not interaction.guild_id or (not words and _is_free(dice)):
        return None
    if not (record := await _game_played(request, dice)):
        return None
    await request.enter(record)
    if record.rules.reads_dice and (may_use_sheet(dice) or record.state.table.is_gm(request.seat)):
        return _move(request, dice, narration)
    # Whoever has just chosen the free roll is not asked again.
    if CARRIED in interaction.extras:
        return None
    calls, as_typed = {}, Call("/roll", {"dice": dice}).given(narration=narration or None)
    if words and record.rules.tagged(record.state, request.seat_of(interaction.user.id)):
        calls["Roll what I tagged"] = as_typed.given(dice=None, narration=words)
    if has_dice(dice) or not any(map(str.isalpha, dice)):
        if not calls:
            return None
        calls[f"Free roll of {dice}"] = as_typed
        question = "You have dice tagged, and a free roll does not count in the game. Which did you mean?"
    else:
        question = (
            f"`dice` is for free rolls, such as 2d6+3. To roll from your sheet, use `/tag` with "
            f"“{plain(clip(dice, 100))}”, and then `/roll` with no `dice`."
        )
        what, *against = re.split(r" (?:vs\.?|against) ", dice, maxsplit=1, flags=re.IGNORECASE)
        calls[f"Tag {dice}"] = Call("/tag", dict(zip(("what", "against"), (what, *against), strict=False)))
        with suppress(Refused):
            if narration:
                request.check(_move(request, dice, narration))
                answers = {"what": [dice], "narration": [narration]}
                calls = {f"Roll {dice}": Call(str(Address(record.id, FROM_SHEET, "", "")), answers)}
    return Post(paragraphs(question, handed_back(narration)), AMBER, buttons=await offer(request, calls))


def from_sheet(request: Request) -> Answer:
    return _move(request, request.text("what"), request.text("narration"))


async def has_sheet(request: Request) -> bool:
    """They are playing a game here whose rolls use sheets, which the request is then for."""
    record = await _game_played(request)
    if not (record and record.rules.reads_dice):
        return False
    await request.enter(record)
    return True


async def _game_played(request: Request, dice: str = "") -> Record | None:
    """The channel's game, if it is in play and the user is one of its players, or these dice are for it."""
    record = await game_of(request.interaction)
    if not (record and record.loads and record.state.table.phase == "playing"):
        return None
    rules, seat = record.rules, record.seat_of(request.interaction.user.id) or 0
    return record if seat in rules.players(record.state) or rules.reads_roll(record.state, seat, dice) else None


def may_use_sheet(dice: str) -> bool:
    """It is no plain notation, or its comment may name an entry, as in "d100 under Luck"."""
    return not _is_free(dice) or bool(_comment(dice) and _NAMES_AN_ENTRY.search(dice.partition("#")[0]))


@lru_cache(maxsize=1024)
def _is_free(dice: str) -> bool:
    with suppress(Mistake):
        return is_roll(dice) and bool(read(dice))
    return False


@lru_cache(maxsize=1024)
def _comment(dice: str) -> str:
    return " ".join(roll.comment for roll in read(dice)).strip() if _is_free(dice) else ""


def _move(request: Request, words: str, narration: str) -> Command:
    record = request.record
    return record.rules.read_move(record.fresh_state(), request.seat or 0, words, narration)
