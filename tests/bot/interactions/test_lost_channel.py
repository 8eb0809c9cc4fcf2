"""Somebody who keeps a seat but has lost its channel learns no more of the story."""

import pytest

from dreadpost.engine.moves import Submission
from dreadpost_rules.model import DAY
from dreadpost_rules.table.talk import Whisper
from tests.bot.games.zombie.party import act, open_game, split_into_teams
from tests.bot.interactions.test_access import overwrite


async def files(said):
    return b"".join([await file.read() for message in said.messages for file in message.attachments]).decode()


async def any_game(server, **options):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any", **options)
    await ann.slash("game join", name="Ann")
    await gm.slash("game start")
    return gm, ann


@pytest.mark.parametrize("how", ["kicked", "shut out", "closed DMs"])
async def test_a_privacy_export_holds_no_secret_from_after_the_channel_was_lost(server, how):
    gm, ann = await any_game(server)
    await ann.slash("say", text="My own words.")
    await gm.slash("gm whisper", player=ann, text="An early whisper.")
    await gm.slash("table set", character="Ann", entries="Curse: lycanthropy", hidden=True, rounds=1, tells="player")
    if how == "kicked":
        server.guild.remove_member(ann.member)
    elif how == "shut out":
        await overwrite(server, ann, view_channel=False)
    else:
        ann.close_dms()
    record = await server.record()
    await server.play(Submission(record.id, Whisper(seat=record.seat_of(ann.id), text="A late whisper."), gm.id))
    await gm.slash("gm dawn", text="Night falls.")
    data = await files(await ann.slash_in_dm("privacy", action="export"))
    assert "My own words." in data and "An early whisper." in data
    assert ["A late whisper." in data, "lycanthropy" in data] == [how == "closed DMs"] * 2


async def test_no_reminder_follows_a_player_who_is_shut_out_into_their_dms(server):
    _, (ann, bob) = await open_game(server, "Ann Bob", pace="24h")
    for player in (ann, bob):
        await player.slash("notify", how="dm")
    await overwrite(server, ann, view_channel=False)
    await server.wait(DAY * 0.8)
    assert "Horde" in str(bob.dms) and "Horde" not in str(ann.dms)


@pytest.mark.parametrize("shut_out", [True, False])
async def test_a_gm_who_is_shut_out_is_not_told_what_the_round_will_bring(server, shut_out):
    gm, ann = await any_game(server, pace="24h")
    await gm.slash("game settings", last_word=True)
    await gm.slash("table set", character="Ann", entries="Curse: lycanthropy", hidden=True, rounds=1)
    await overwrite(server, gm, view_channel=not shut_out)
    await ann.slash("say", text="I wait.")
    assert ("Curse" in str(gm.dms)) != shut_out


async def test_a_team_channel_suggests_nothing_to_whoever_has_lost_the_main_one(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    red, _ = await split_into_teams(server, gm, [ann, bob], "Red Blue")
    assert await ann.suggestions("tag", "against", where=red)
    await overwrite(server, ann, view_channel=False)
    assert not await ann.suggestions("tag", "against", where=red)


async def test_a_teams_channel_is_not_retold_to_a_member_who_is_shut_out_of_it(server):
    gm, (ann, bob, *rivals) = await open_game(server, "Ann Bob Cy Di")
    red, _ = await split_into_teams(server, gm, [ann, bob, *rivals], "Red Blue")
    await overwrite(server, ann, red, view_channel=False)
    await bob.slash("say", text="Our plan.", where=red)
    await act(bob, "Horde", narration="In the open.")
    for reader in (ann, bob):
        for told in ((await reader.slash("recap", whole=True)).text, await files(await reader.slash("game export"))):
            assert "In the open." in told and ("Our plan." in told) == (reader is bob)


@pytest.mark.parametrize("shut_out", [True, False])
async def test_a_mended_whisper_reaches_only_a_player_who_still_has_the_channel(server, shut_out):
    gm, ann = await any_game(server)
    await gm.slash("gm whisper", player=ann, text="The key is lost.")
    await overwrite(server, ann, view_channel=not shut_out)
    await gm.slash("fix", text="The key is under the mat.")
    for told in (str(ann.dms), await files(await ann.slash_in_dm("privacy", action="export"))):
        assert ("under the mat" in told) != shut_out
    await gm.confirmed("fix", delete=True)
    assert "The key" not in str(ann.dms)
