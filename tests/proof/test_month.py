"""Six players who press nothing but Do it, once a day, through the real process."""

import os
import random

import pytest

from dreadpost_rules.slasher.game import SLASHER
from tests.proof.tables import all_sent, ask

pytestmark = [
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.skipif("KILLS" not in os.environ, reason="a whole game is for `make proof`"),
]


CHOICES = random.Random(0)


def stored(wire):
    ((state,),) = ask(wire, "SELECT state FROM game")
    return SLASHER.state.model_validate_json(state)


def prose(wire, seat):
    """What this player picks in each menu, and writes in each box: the adviser's example, which the form cuts short."""
    state = stored(wire)
    advice = SLASHER.advise(SLASHER.view(state, SLASHER.viewer(state, seat)))
    return {field: answer for field, answer in advice.answers(CHOICES.randrange).items() if answer}


async def visit(player, seat, channel, most=12):
    """Says how many moves they made."""
    page = await player.slash(channel, "next")
    for moves in range(most):
        if "Do it" not in page.message.buttons:
            return moves
        page = await player.click(page, "Do it")
        if page.form:
            page = await player.submit(page, prose(player.wire, seat))
        assert "Try again" not in page.message.buttons and "Confirm" not in page.message.buttons, page.text
        page = await player.slash(channel, "next")
    assert most == 1, "the advice never runs out"
    return most


async def test_six_players_finish_a_slasher_game_in_a_month_with_next_and_do_it(wire):
    guild, order = wire.guild(), random.Random(0)
    channel = guild.channel()
    players = list(enumerate(map(guild.member, ["Ann", "Bob", "Cy", "Di", "Eve", "Flo"]), 1))
    await players[0][1].slash(channel, "game new", game="slasher")
    # All six join, and then the host starts.
    for seat, player in [*players, players[0]]:
        await visit(player, seat, channel, most=1)
    visits = []
    while stored(wire).table.phase == "playing":
        assert len(visits) < 6 * 35
        for seat, player in order.sample(players, len(players)):
            if stored(wire).table.phase == "playing":
                visits.append(await visit(player, seat, channel))
    await all_sent(wire)
    story = "\n".join(message.text for message in channel.messages if not message.ephemeral)
    assert all(words in story for words in ("## It was", "is Dead", "## The end"))
    assert visits.count(0) < len(visits) / 3
    print(f"\n{len(visits) / 6:.1f} days, {stored(wire).scenes} scenes, {visits.count(0)} of {len(visits)} visits idle")
