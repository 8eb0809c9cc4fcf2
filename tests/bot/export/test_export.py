import re
import shutil
from html.parser import HTMLParser

import discord

from dreadpost.export import book
from dreadpost.export.files import export
from dreadpost.export.markup import date_of
from dreadpost.export.verify import verify
from dreadpost.store import journal
from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.model import DAY
from dreadpost_rules.table.asides import FreeRolled, Posted
from tests.bot.export.exporting import book_in, data_in, exported
from tests.bot.export.saga import saga
from tests.bot.games.slasher.cast import in_the_gym
from tests.bot.games.slasher.cast import open_game as open_slasher
from tests.bot.games.zombie.party import TRAITS, act, end_day, open_game, split_into_teams
from tests.bot.server import Said, Server
from tests.refusals import refused_as

THREATS = [("physical", "Horde", 99), ("physical", "Unseen", 2), ("material", "Fuel", 5), ("material", "Food", 5)]


async def bitten(server, infection=1, **options):
    gm, (ann, bob) = await open_game(server, "Ann Bob", THREATS, **options)
    server.dice |= {"action": 3, "infection": infection, "incubation": 1, "turning": 6}
    await act(ann, "Horde", narration="I swing *hard*.")
    await end_day(gm)
    await gm.slash("gm threat edit", threat="Horde", level=1)
    await act(bob, "Horde")
    await end_day(gm)
    await act(bob, "Unseen", "Clever")
    await end_day(gm)
    return gm, ann, bob


def titles(page):
    return re.findall(r'<h2 id="[^"]+"><a href="#contents">(.*?)</a>', page)


async def test_the_book_has_the_cast_days_narration_dice_pictures_and_epilogues(server):
    gm, ann, bob = await bitten(server, title="Low Tide")
    await gm.confirmed("game end")
    await ann.slash("epilogue", text="I plant beans.")
    files = await exported(bob)
    page = book_in(files)
    assert list(files) == ["low-tide.html", "low-tide.json"]
    days = [f"Dawn of Day {day}" for day in (1, 2, 3, 4)]
    assert titles(page) == ["Prologue", *days, "The story stops here", "Epilogues", "What really happened", "The dice"]
    for part in ("<bdi>Ann</bdi>", "I swing <i>hard</i>.", "Strong: 3, 3, 3, 3 = 12", "I plant beans."):
        assert part in page
    assert page.count('<img src="data:image/png;base64,iVBOR') == 3
    assert not re.search(r'(src|href)="(?!#|data:)|url\(|\x01', page)


async def test_a_post_that_frames_a_scene_is_in_that_scenes_chapter(server):
    ann, *_ = await open_slasher(server)
    await ann.member.send(server.channel, "The lights hum. [[frame Gym: Bob, Cy]]")
    page = book_in(await exported(ann))
    assert page.rindex("Scene 1: Gym</a></h2>") < page.index("The lights hum.")
    assert re.search(r'<div class="writing">.*The lights hum', page)


async def test_a_round_that_the_game_ended_on_is_no_empty_chapter(server):
    gm, ann = server.people("Gail Ann")
    await gm.slash("game new", game="any")
    await ann.slash("game join", name="Ann")
    await gm.slash("game start")
    await ann.member.send(server.channel, "I light the lamp.")
    await gm.member.send(server.channel, "And so it ends. [[end]]")
    assert "Round 2" in titles(book_in(await exported(ann)))
    await gm.confirmed("game end")
    page = book_in(await exported(ann))
    assert "And so it ends." in page and titles(page) == ["Prologue", "Round 1", "The dice"]


async def test_no_day_of_what_really_happened_is_a_bare_heading(server):
    gm, _, bob = await bitten(server, infection=6)
    await gm.confirmed("game end")
    page = book_in(await exported(bob))
    assert "What really happened" in page and "</h3></div>" not in page


async def test_a_slasher_game_is_told_in_scenes_and_its_dice_verify(server):
    ann, bob, _ = await in_the_gym(server)
    await ann.slash("conflict start", arena="Fighting", against="Bob", stakes="Bob is cornered")
    await ann.slash("slasher label", what="Tall 2d6")
    await ann.slash("roll")
    await bob.slash("roll", narration="I swing.")
    await ann.confirmed("game end")
    await bob.click("Agree")
    files = await exported(bob)
    page = book_in(files)
    assert titles(page)[:3] == ["Prologue", "Scene 1: Gym", "The end"]
    assert "I swing." in page
    (folded,) = re.findall(r'<details class="thrown">.*?</details>', page, re.DOTALL)
    assert "Tall" in folded and "Bob" in folded and "the upper hand" in page.replace(folded, "")
    assert page.count('<img src="data:image/png;base64,iVBOR') == 1
    assert "take the Blow" in server.story()
    assert "take the Blow" not in page
    assert data_in(files)["throws"] and not verify([files[name] for name in files if name.endswith("json")]).faults


async def test_during_play_each_reader_gets_only_their_own_secrets(server):
    gm, ann, bob = await bitten(server)
    await gm.slash("gm whisper", player=ann, text="It itches.")
    seed = (await server.record()).seed.hex()
    secrets = ("Ann is infected", "infection roll", "It itches", seed)
    for reader, known in ((gm, [0, 1, 1, 0]), (ann, [1, 0, 1, 0]), (bob, [0] * 4), (server.person("Zed"), [0] * 4)):
        for content in (await exported(reader)).values():
            assert [secret.encode() in content for secret in secrets] == known, reader.name
    assert "not everyone has seen" in await ann.slash("game export")
    assert "not everyone has seen" not in await bob.slash("game export")


async def test_two_games_that_differ_only_in_secrets_give_an_outsider_the_same_bytes(
    empty_database, tmp_path, monkeypatch
):
    seen = []
    for infection in (1, 6):
        server = Server(f"sqlite:///{shutil.copy(empty_database, tmp_path / f'{infection}.db')}")
        with monkeypatch.context() as patch:
            server.load_dice(patch)
            await server.start()
            try:
                gm, ann, bob = await bitten(server, infection)
                if infection == 1:
                    await gm.slash("gm whisper", player=ann, text="It itches.")
                    await gm.slash("gm infection", survivor="Bob", action="infect")
                await act(bob, "Fuel", "Quick")
                await gm.confirmed("game undo")
                await end_day(gm)
                seen.append([await exported(reader) for reader in (server.person("Zed"), ann)])
            finally:
                await server.stop()
    (outsider, victim), (other_outsider, other_victim) = seen
    assert outsider == other_outsider and victim != other_victim
    assert not any("move" in entry for entry in data_in(outsider)["story"])


async def test_the_end_shows_what_really_happened_but_no_whisper(server):
    gm, ann, bob = await bitten(server)
    await gm.slash("gm whisper", player=ann, text="It itches.")
    await gm.confirmed("game end")
    files = await exported(bob)
    story, truth = book_in(files).split('<h2 id="truth">')
    assert "nfect" not in story and not any(b"It itches" in content for content in files.values())
    assert "Infection roll for <b>Ann</b> (Horde): <b>1</b>, <b>infected</b>" in truth
    assert "incubation" in truth


async def test_a_teams_rolls_are_hidden_from_its_rivals_until_the_end(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    red, _ = await split_into_teams(server, gm, [ann, bob], "Red Blue")
    await gm.confirmed("gm mission", name="The drop", stack="material", level=15)
    await act(ann, "mission", narration="Over the wall.", where=red)
    rival = await exported(bob)
    assert "Over the wall" in book_in(await exported(ann))
    assert not any(b"Over the wall" in content for content in rival.values()) and not data_in(rival)["luck"]
    await gm.confirmed("game end")
    page = book_in(await exported(bob))
    assert "Over the wall" in page and page.count("Mission: The drop") == 1


async def test_players_text_stays_text(server):
    nasty = '<img src=x onerror="a()">{{7*7}}'
    gm, _ = await open_game(server, "", start=False, title=f"</title>{nasty}")
    eve = server.person("Eve")
    await eve.slash("game join", name='"><b>Eve', traits=TRAITS)
    await gm.slash("game start")
    await act(eve, "Horde", narration=f"{nasty}\n# Day 9\n[a](javascript:a()) <t:99999999999999:f> </div><script>")
    await end_day(gm)
    text, attributes = [], set()
    parser = HTMLParser()
    parser.handle_data = text.append
    parser.handle_starttag = lambda tag, given: attributes.update([tag, *dict(given)])
    parser.feed(book_in(await exported(eve)))
    assert not attributes & {"script", "onerror"}
    for typed in (f"</title>{nasty}", '"><b>Eve', "# Day 9", "[a](javascript:a()) <t:99999999999999:f> </div><script>"):
        assert typed in text


async def test_an_earlier_game_can_be_exported_once_its_channel_has_another(server):
    gm, (ann,) = await open_game(server, "Ann", title="First")
    await gm.confirmed("game end")
    await gm.slash("game new", game="zombie", title="Second")
    ((label, value),) = (await ann.suggestions("game export", "title")).items()
    assert label.startswith("First (") and "first.html" in await exported(ann, title=value)
    assert "first.html" in await exported(ann, title="fir") and "second.html" in await exported(ann)
    assert "no game of that name" in await server.person("Zed").slash("game export", title=value)


async def test_a_title_typed_in_full_is_not_taken_for_the_beginning_of_its_sequel(server):
    gm, _ = await open_game(server, "Ann", title="Night")
    await gm.confirmed("game end")
    await gm.slash("game new", game="zombie", title="Night 2")
    assert "night.html" in await exported(gm, title="Night")


async def keep(person, message):
    return Said(await person.member.context_menu(person.server.channel, "Add to the story", message))


async def test_an_ordinary_post_goes_into_the_story_once_and_where_it_was_written(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    await gm.slash("game settings", chat=False)
    await server.wait(60)
    message = await ann.member.send(server.channel, "I *bar* the door. <:axe:123456789012345678>")
    await server.wait(60)
    await act(bob, "Horde", narration="Later on.")
    before = server.posts()
    for person in (ann, gm):
        said = await keep(person, message)
        assert said.private and "now in the story" in said
    page = book_in(await exported(bob))
    assert page.count("<b>Ann</b></p><blockquote><p>I <i>bar</i> the door. :axe:</p>") == 1
    assert page.index("the door") < page.index("Later on.") and server.posts() == before


async def test_only_the_writer_or_whoever_runs_the_game_adds_a_players_post(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    await gm.slash("game settings", chat=False)
    zed = server.person("Zed")
    assert "Only its writer" in await keep(bob, await ann.member.send(server.channel, "Mine."))
    assert "Only posts by this game's players" in await keep(gm, await zed.member.send(server.channel, "Hello."))


async def test_an_export_past_the_upload_limit_arrives_in_parts(server, monkeypatch):
    gm, (ann,) = await open_game(server, "Ann", title="Long")
    for number in range(8):
        await gm.slash("gm whisper", player=ann, text=f"Whisper {number}. " + "la " * 900)
    interaction = discord.Interaction._from_data

    def with_a_low_limit(self, data):
        interaction(self, data | {"attachment_size_limit": 16_000})

    monkeypatch.setattr(discord.Interaction, "_from_data", with_a_low_limit)
    files = await exported(ann)
    assert len(files) > 4 and max(map(len, files.values())) <= 16_000
    assert re.findall(r"Whisper (\d)", book_in(files)) == list("01234567")


def test_a_long_game_keeps_a_spread_of_pictures_and_its_parts_verify_together(monkeypatch):
    monkeypatch.setattr(book, "MOST_PICTURES", 3)
    record, rows = saga(120)
    uploads = [upload for post in export(record, rows, record.viewer(2), 100_000) for upload in post.uploads]
    days = re.findall(r'alt="Low Water. Dusk of Day (\d+)', book_in(dict(uploads)))
    assert len(days) == 3 and (days[0], days[-1]) == ("1", str(record.state.day - 1))
    parts = [content for name, content in uploads if name.endswith(".json")]
    assert len(parts) > 1 and not verify(parts[::-1]).faults
    with refused_as("malformed", naming="3 parts"):
        verify(parts[1:])


def test_ordinary_posts_are_in_the_book_with_pictures_as_links_and_mentions_as_names():
    record, rows = saga(10)
    cast = record.rules.players(record.state)
    picture = "https://cdn.discordapp.com/attachments/1/2/_map_.png?ex=1&is=2"
    events = [
        Posted(to=EVERYONE, author=2, name=cast[2], text="<@3>, to <#55>!", images=[picture], message=987654),
        FreeRolled(to=EVERYONE, name=cast[2], result="2d6 = **7**"),
        Posted(to=EVERYONE, author=3, name="Deleted", text="", message=987655),
    ]
    rows.insert(9, rows[9]._replace(events=journal.pack(events), throws="[]"))
    files = dict(export(record, rows, record.viewer(2), 10**7, {55: "#cellar"})[0].uploads)
    link = f'<a href="{picture.replace("&", "&amp;")}" rel="noreferrer">Picture 1</a>'
    assert f"<b>{cast[2]}</b></p><blockquote><p>{cast[3]}, to #cellar!</p></blockquote><p>{link}</p>" in book_in(files)
    assert "2d6 = <b>7</b>" in book_in(files)
    assert not any(word in file for file in files.values() for word in (b"Deleted", b"987654"))
    assert not verify(list(files.values())).faults


def test_a_game_that_marks_no_chapters_gets_one_for_each_date(monkeypatch):
    monkeypatch.setattr("dreadpost.export.chapters._begins_chapter", lambda entry: "")
    record, rows = saga(10)
    chapters = titles(book_in(dict(export(record, rows, record.viewer(2), 10**7)[0].uploads)))
    assert chapters[:2] == ["Prologue", date_of(rows[0].at + DAY)]


async def test_no_run_of_marks_stops_an_export(server):
    _, (ann,) = await open_game(server, "Ann")
    for text in ("_" * 2000, "*" * 2000, "*a _b ||c ~~" * 330, "`" * 2000, "[" * 2000):
        await ann.slash("say", text=text)
    page = book_in(await exported(ann))
    assert "_" * 2000 in page and "*" * 2000 in page


async def test_a_dead_survivor_stays_in_the_cast_with_their_own_dice_when_their_player_rejoins(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob", [("physical", "Horde", 99)])
    server.dice |= {"action": 3, "infection": 6}
    await act(ann, "Horde")
    await gm.confirmed("game amend", subject="Ann", field="fate", value="dead", reason="A fall.")
    await ann.slash("game join", name="Di", traits=TRAITS)
    await end_day(gm)
    await act(ann, "Horde", "Quick")
    files = await exported(bob)
    assert {"Ann", "Di"} <= set(re.findall("<li><bdi>(.*?)</bdi>", book_in(files)))
    assert {row["name"]: row["dice"] for row in data_in(files)["luck"]} == {"Ann": 4, "Di": 3}
