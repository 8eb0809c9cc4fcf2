"""/roll, /odds and /luck."""

import asyncio
from dataclasses import replace
from typing import Literal

from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.dice import rolling
from dreadpost.dice.chart import odds_post
from dreadpost.dice.in_game import FROM_SHEET, from_sheet, has_sheet, may_use_sheet, which_was_meant
from dreadpost.dice.luck import luck_post, luck_seen
from dreadpost.interactions.options import Text, matching
from dreadpost.interactions.request import Answer, Request
from dreadpost.interactions.respond import find_game
from dreadpost.messages.post import Choice
from dreadpost.plugin.cog import Cog, slash
from dreadpost.plugin.interface import plugin_of
from dreadpost.store import journal
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.model import Malformed
from dreadpost_rules.names import true_keys
from dreadpost_rules.table.rolling import ThrowTagged


async def _recent(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    # What is typed comes first, or sending it would pick an older roll that merely contains it.
    rolls = [*true_keys({typed: typed.strip()}), *rolling.RECENT.get(interaction.user.id, ())]
    return matching(typed, (Choice(text, text) for text in rolls))


class DiceCog(Cog):
    verbs = {rolling.AGAIN: rolling.again, FROM_SHEET: from_sheet}

    @slash("roll", "Throw what you tagged, or any dice you like", anywhere=True, look_up=False)
    @app_commands.describe(
        dice="A free roll, such as 2d6+3 or 4d6kh3. Leave it out to throw what you tagged",
        narration="What your character tries",
        secret="Who sees this free roll",
    )
    @app_commands.autocomplete(dice=_recent)
    async def roll(
        self,
        request: Request,
        dice: Text = "",
        narration: Text = "",
        secret: Literal["me and the GM", "the GM alone"] | None = None,
    ) -> Answer:
        # The commonest rolls are made with no look at the game.
        if secret or not (dice or narration):
            await find_game(request)
        if dice and secret and may_use_sheet(dice) and await has_sheet(request):
            raise Malformed("That option is for plain dice. For a roll from your sheet, use the word: Spot+2 secret.")
        if dice and secret:
            return await rolling.in_secret(request, dice, narration, blind=secret == "the GM alone")
        if dice:
            question = await which_was_meant(request, dice, narration)
            return question or await rolling.aloud(request, dice, narration)
        if secret:
            raise Malformed("Only a free roll can be secret. Add dice, such as 2d6, or leave secret out.")
        if narration:
            return ThrowTagged(text=narration)
        if request.found is None:
            raise Malformed(
                "There is no game in this channel, so say what to roll: /roll dice: 2d6+3. /game new opens a game."
            )
        return plugin_of(request).roll(request)

    @slash("odds", "See the exact chances of any roll, privately", anywhere=True, look_up=False, heavy=True)
    @app_commands.describe(dice="Such as 2d6+3, 4d6kh3 or d100 under 45", target="See the chance of this total or more")
    @app_commands.autocomplete(dice=_recent)
    async def odds(self, request: Request, dice: Text, target: int | None = None) -> Answer:
        if may_use_sheet(dice) and await has_sheet(request):
            return plugin_of(request).tag(request, dice, None if target is None else str(target))
        try:
            return await odds_post(dice, target)
        except Mistake as mistake:
            return await rolling.pointed(request, mistake)

    @slash("luck", "See how each player's dice have fallen in this game, privately", heavy=True)
    async def luck(self, request: Request) -> Answer:
        record, table, cast = request.record, request.table, plugin_of(request).cast(request.view)
        tally = record.state.table.luck
        if tally.since == 1:
            return luck_post(luck_seen((), table, tally, cast))
        # The game is older than its tally, so its first dice are only in the journal.
        earlier = replace(record, moves=tally.since - 1) if tally.since else record
        rows = await request.bot.database.read(journal.rows, earlier, with_dice=True)
        return luck_post(await asyncio.to_thread(luck_seen, (row.played() for row in rows), table, tally, cast))
