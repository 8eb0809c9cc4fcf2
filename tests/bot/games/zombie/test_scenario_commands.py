import discord

from dreadpost.games.zombie.scenarios.reader import read
from dreadpost.games.zombie.scenarios.writer import STARTER
from tests.bot.games.zombie.party import open_game
from tests.bot.server import text_of

CELLAR = (
    "cellar.csv",
    "Stack;Name;Level\r\nopening;It’s dark.;\r\nPhysical;Rats;12.0\r\nphysical;@everyone;\r\n".encode("cp1252"),
)


async def threats(server):
    return [threat.name for stack in (await server.record()).state.stacks.values() for threat in stack.threats]


async def test_an_import_in_play_changes_nothing_until_it_is_confirmed(server):
    gm, _ = await open_game(server, "Ann")
    preview = await gm.slash("gm threat import", file=CELLAR)
    assert preview.private
    assert "Physical, in order: Rats (level 12); \\@everyone (scaled)" in preview
    assert await threats(server) == ["Horde"]

    await server.restart()
    done = await gm.click("Confirm", preview)
    assert done.private
    assert "Threats in the stacks: 2 physical." in done
    assert "**Rats** · needs 13" in text_of(server.board)
    assert "everyone (" not in server.story() and "@everyone" not in server.story()


async def test_one_bad_row_imports_nothing(server):
    gm, _ = await open_game(server, "Ann")
    refusal = await gm.slash("gm threat import", file=("a.csv", b"stack,name,level\nscience,Mould,3\nscience,Rot,lots"))
    assert refusal.private and not refusal.labels
    assert "Row 3, column level" in refusal
    assert await threats(server) == ["Horde"]


async def test_nothing_is_downloaded_for_a_player_or_past_the_size_limit(server, monkeypatch):
    gm, (ann,) = await open_game(server, "Ann")
    monkeypatch.delattr(discord.Attachment, "read")
    assert "the limit is 1 MB" in await gm.slash("gm threat import", file=("big.csv", b"x" * (2**20 + 1)))
    assert "Only this game's GM" in await ann.slash("gm threat import", file=CELLAR)
    assert "Only this game's GM" in await ann.slash("gm threat template")


async def test_the_largest_scenario_can_be_previewed_and_imported(server):
    gm, _ = await open_game(server, "Ann")
    rows = [
        f"{stack},{n:*>80},999,{place},yes,no"
        for stack in ("physical", "material", "science", "psychological")
        for place in ("fixed", "reserve")
        for n in range(60)
    ]
    file = "all.csv", "\n".join(["stack,name,level,place,milestone,zombie", *rows]).encode()
    preview = await gm.slash("gm threat import", file=file)
    assert "and 50 more" in preview
    assert len(preview.messages) <= 5
    await gm.click("Confirm", preview)
    assert len(await threats(server)) == 240


async def test_the_template_holds_the_present_stacks_as_text(server):
    gm, _ = await open_game(server, "Ann", threats=[("science", "=1+1", 7)])
    said = await gm.slash("gm threat template")
    content = await said.message.attachments[0].read()
    assert said.private
    assert b'"science","\'=1+1","7"' in content
    await gm.confirmed("gm threat import", file=("threats.csv", content))
    assert await threats(server) == ["=1+1"]


async def test_a_host_who_plays_imports_in_the_lobby_and_is_never_handed_the_deal(server):
    ann = server.person("Ann")
    await ann.slash("game new", game="zombie", referee="bot")
    said = await ann.slash("gm threat template")
    assert read(await said.message.attachments[0].read()).scenario == STARTER
    await ann.confirmed("gm threat import", file=CELLAR)
    assert "It’s dark." in server.story()
    assert "**Threats:** 2 physical" in text_of(server.board)
    assert "Rats" not in server.story()


async def test_a_gm_who_types_a_level_is_told_what_it_means(server):
    gm, _ = await open_game(server, "Ann")
    said = await gm.slash("gm threat add", stack="science", name="Mould", level=27)
    assert "Two fresh survivors beat level 27 54% of the time" in said
