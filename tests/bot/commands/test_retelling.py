import re

from dreadpost.messages.post import Post
from dreadpost.messages.retelling import Headline, headlines, retell
from dreadpost.messages.telling import tell
from dreadpost_rules.audience import EVERYONE, only
from dreadpost_rules.game import Event
from tests.bot.export.exporting import book_in, data_in, exported
from tests.bot.games.slasher.cast import in_the_gym
from tests.bot.games.zombie.party import act, end_day, open_game


async def test_a_recap_opens_with_deaths_what_changed_for_me_and_what_is_wanted(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", [("physical", "Horde", 99)])
    server.dice |= {"infection": 6}
    await act(bob, "Horde")
    await end_day(gm)
    await ann.slash("say", text="I wait.")
    await end_day(gm)
    summary = (await ann.slash("recap")).text.split("Dusk falls")[0]
    assert "- **Bob** is dead.\n- You are **Wounded**" in summary and "**Your move.**" in summary
    outsider = (await server.person("Zed").slash("recap")).text
    assert "- **Bob** is dead." in outsider and "You are" not in outsider and "**Waiting for** Ann." in outsider


async def test_a_recap_has_what_my_last_move_set_off_and_no_dead_prompt(server):
    ann, bob, cy = await in_the_gym(server, rules=["lethal any-time"])
    await ann.slash("conflict start", arena="Fighting", against="Bob", stakes="No witnesses", lethal=True)
    await bob.confirmed("conflict give", text="I stop running.")
    recap = await bob.slash("recap")
    assert "Since you last acted" in recap and "- **Bob** is dead." in recap and "I stop running." not in recap
    whole = await cy.slash("recap", whole=True)
    assert "I stop running." in whole and "Later" not in whole.labels
    assert "The scene goes on" in server.story() and "The scene goes on" not in whole


async def test_a_held_frame_is_in_neither_the_book_nor_its_writers_recap(server):
    _, bob, _ = await in_the_gym(server)
    await bob.submit(await bob.slash("scene frame", text="Fog on the water."), new="Lake", cast="Ann")
    assert "Fog on the water" not in book_in(await exported(bob)) + (await bob.slash("recap", whole=True)).text


async def test_the_book_marks_what_a_gm_wrote_for_a_player_even_once_it_is_undone(server):
    gm, (ann, _) = await open_game(server, "Ann Bob")
    await gm.slash("gm act", character="Ann", what="Strong vs Horde", narration="She swings.")
    assert re.search("She swings.*by the GM, for Ann", book_in(await exported(ann)), re.DOTALL)
    await gm.confirmed("game undo")
    assert "<b>The GM, for Ann</b></p><blockquote><p>She swings." in book_in(await exported(ann))


async def test_a_refused_post_that_is_sent_again_is_in_the_book_once(server):
    _, (ann, _) = await open_game(server, "Ann Bob")
    for move in ("Strong vs Nothing at all", "Strong vs Horde"):
        await ann.member.send(server.channel, f"I wade in. [[{move}]]")
    assert book_in(await exported(ann)).count("I wade in.") == 1


async def test_the_gm_is_told_that_closing_an_ended_game_opens_its_secrets(server):
    gm, _ = await open_game(server, "Ann", [("physical", "Horde", 99)])
    for _ in range(2):
        await end_day(gm)
    assert f"<@{gm.id}>: closing the game, with `/game end`, opens its secrets" in server.story()
    assert "opens its secrets" in await gm.slash("game end")


class Fell(Event, kind=None):
    family = "theirs"
    name: str
    pings: list[int] = []


@tell.register
def _(event: Fell):
    return Post(f"{event.name} falls.\nIt is a long way.", 1 if event.to.secret else None, pings=event.pings)


def test_a_game_that_registers_nothing_gets_headlines_and_loses_its_prompts():
    assert headlines(Fell(to=EVERYONE, name="Ann")) == [Headline("Ann falls.", ["Ann"])]
    assert headlines(Fell(to=only(2), name="Ann")) == [Headline("Ann falls.")]
    assert retell(Fell(to=EVERYONE, name="Ann", pings=[2])) is None


async def test_last_words_that_are_posted_later_stand_before_the_death(server):
    ann, bob, cy = await in_the_gym(server, rules=["lethal any-time"])
    await ann.slash("conflict start", arena="Fighting", against="Bob", stakes="No witnesses", lethal=True)
    await bob.confirmed("conflict give")
    await cy.slash("say", text="I scream.")
    await bob.member.send(server.channel, "Tell Mum. [[last words]]")
    files = await exported(ann)
    for told in (book_in(files), (await ann.slash("recap", whole=True)).text):
        assert re.findall("Tell Mum|is Dead|I scream", told) == ["Tell Mum", "is Dead", "I scream"]
    assert not any("move" in entry["data"] for entry in data_in(files)["story"])


async def test_a_post_that_is_made_a_frame_afterwards_opens_its_chapter(server):
    ann, bob, cy = await in_the_gym(server)
    for player in (ann, bob, cy):
        await player.slash("scene end")
    await bob.member.send(server.channel, "The gym is dark, and Cy is alone in it.")
    await bob.click("Make that move")
    before, _, chapter = book_in(await exported(ann)).rpartition("Scene 2: Gym")
    assert "The gym is dark" not in before and re.search("The narrator.{0,40}The gym is dark", chapter)


async def test_a_roll_at_a_table_for_any_system_is_retold_as_its_total(server):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any")
    await ann.slash("game join", name="Ann", entries="Spot: 3d1+4")
    await gm.slash("game start")
    await ann.member.send(server.channel, "I look. [[Spot]]")
    recap = await gm.slash("recap", whole=True)
    assert "**Ann** rolls **Spot**: **7**" in recap and "3d1" not in recap.text.partition("I look.")[2]
    assert "3d1" in book_in(await exported(gm)).partition('class="thrown"')[2]
