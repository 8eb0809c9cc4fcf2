"""Seeded random play through the real bot, checked against a model after every step.

PLAY_SEEDS=0-99 and PLAY_STEPS=80 make a longer run, and PLAY_SEEDS=7 repeats one.
"""

import os
from random import Random

import pytest
from discord.http import HTTPClient

from tests.bot.random_play import steps
from tests.bot.random_play.table import Table

FIRST, _, LAST = os.environ.get("PLAY_SEEDS", "0-2").partition("-")
STEPS = int(os.environ.get("PLAY_STEPS", "30"))
KINDS = ("zombie", "slasher", "any")
# These can change the book of an earlier game.
FAR_REACHING = (
    steps.edit,
    steps.mend_typo,
    steps.delete,
    steps.delete_by_menu,
    steps.erase,
    steps.restart,
    steps.next_game,
)


def plan(seed, length):
    """Each step has a seed of its own, so that leaving one out changes the others little."""
    random, (choices, weights) = Random(seed), zip(*steps.WEIGHTS.items(), strict=True)
    return [(*random.choices(choices, weights), random.getrandbits(32)) for _ in range(length)]


def leave_out_pictures(monkeypatch):
    """Drawing them for every step's book would take most of the time."""
    for picture in ("zombie.picture.DuskPicture", "slasher.picture.TablePicture"):
        monkeypatch.setattr(f"dreadpost.games.{picture}.png", lambda _: b"")


def page_history_as_discord_does(server, monkeypatch):
    """Asked for the messages after one, Discord gives the next ones, and simcord gives the newest."""
    usual = HTTPClient.logs_from

    def logs_from(client, channel_id, limit, before=None, after=None, around=None):
        shown = [each.id for each in server.env.backend.messages[channel_id].values() if not each.is_ephemeral]
        beyond = sorted(each for each in shown if after and each > after)[limit:]
        return usual(client, channel_id, limit, beyond[0] if beyond else before, after, around)

    monkeypatch.setattr(HTTPClient, "logs_from", logs_from)


async def play(server, seed, planned):
    table = Table(server)
    try:
        await steps.start(table, Random(seed), KINDS[seed % len(KINDS)])
        for number, (step, its_seed) in enumerate(planned, 1):
            table.log.append(heading := f"-- {number}. {step.__name__}")
            await step(table, Random(its_seed))
            # A step that found nothing to act on has logged nothing.
            if table.log[-1] != heading:
                await server.wait(2)
                await table.check(every_book=step in FAR_REACHING)
    except Exception as failure:
        failure.add_note("\n".join([f"PLAY_SEEDS={seed} PLAY_STEPS={len(planned)}", *table.log]))
        raise


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.mark.parametrize("seed", range(int(FIRST), int(LAST or FIRST) + 1))
async def test_no_post_is_lost_doubled_misnamed_kept_or_left_unanswered(server, daily_poll, monkeypatch, seed):
    leave_out_pictures(monkeypatch)
    page_history_as_discord_does(server, monkeypatch)
    await play(server, seed, plan(seed, STEPS))
