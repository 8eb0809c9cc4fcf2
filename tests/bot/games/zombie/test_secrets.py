import re

import pytest

from tests.bot.games.zombie.party import act, end_day, open_game, split_into_teams
from tests.bot.server import Server, parts_of, text_of

THREATS = [("physical", "Horde", 99), ("science", "Serum", 5), ("science", "Vaccine", 5), ("material", "Fuel", 99)]


async def bitten(server):
    """Ann is infected at the first dusk, and will be told at the third."""
    gm, (ann, bob) = await open_game(server, "Ann Bob", THREATS)
    server.dice |= {"action": 3, "infection": 1, "incubation": 1, "turning": 6}
    await act(ann, "Horde")
    await end_day(gm)
    await gm.slash("gm threat edit", threat="Horde", level=1)
    await gm.slash("gm threat remove", threat="Horde")
    return gm, ann, bob


async def test_the_gm_gets_each_secret_roll_and_the_victim_is_told_days_later(server):
    gm, ann, bob = await bitten(server)
    assert "infection roll for **Ann** (Horde): **1**, **infected**, to be told at dusk on Day 3" in gm.dms[0]
    await end_day(gm)
    assert not ann.dms
    assert "nfected" not in await ann.slash("sheet")
    await end_day(gm)
    assert "Ann is infected" in ann.dms[0]
    assert "You are infected" in await ann.slash("sheet")
    assert "nfected" not in await bob.slash("sheet", player=ann)
    await end_day(gm)
    assert any("turning roll for **Ann**: **6**, holds on" in dm for dm in gm.dms)
    assert "nfect" not in server.story()

    await ann.click("Tell the others", where=ann.dm)
    assert re.search(r"\*\*Ann\*\*: Wounded, .*Infected", text_of(server.board))


async def test_with_closed_dms_nothing_is_lost_and_nothing_shows(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", THREATS)
    server.dice |= {"action": 3, "infection": 1}
    gm.close_dms()
    ann.close_dms()
    await act(ann, "Horde")
    await end_day(gm)
    await gm.slash("gm infection", survivor="ann", action="tell")
    await gm.slash("gm whisper", player=ann, text="It itches.")

    desk, sheet = await gm.slash("gm secrets"), await ann.slash("sheet")
    assert "infection roll for **Ann**" in desk
    assert "Ann were refused" in desk
    assert "Ann is infected" in sheet
    assert "It itches." in sheet
    assert desk.private
    assert sheet.private
    assert not re.search("nfect|itches|DM", server.story())
    tries = len(server.env.http_requests)
    await server.wait(3600)
    assert len(server.env.http_requests) == tries


async def test_the_gm_tells_or_delays_a_victim_from_the_dm_itself(server):
    gm, ann, _ = await bitten(server)
    await server.restart()
    assert "told at dusk on Day 4" in await gm.click("Delay Ann a day", where=gm.dm)
    assert "**Ann** is infected, and will be told at dusk on Day 4" in await gm.click("All secrets", where=gm.dm)
    await gm.click("Tell Ann now", where=gm.dm)
    assert "Ann is infected" in ann.dms[0]


async def test_a_cure_leaves_no_notice_on_its_way(server):
    gm, ann, _ = await bitten(server)
    await gm.slash("gm infection", survivor="Ann", action="cure")
    for _ in range(5):
        await end_day(gm)
    assert not ann.dms
    assert "nfected" not in await ann.slash("sheet")


async def test_autocomplete_shows_hidden_threats_to_the_gm_alone(server):
    gm, (ann, _) = await open_game(server, "Ann Bob", THREATS)
    assert list(await gm.suggestions("gm threat edit", "threat", "vacc")) == ["Vaccine (science 2, level 5)"]
    assert await ann.suggestions("gm threat edit", "threat") == {}
    assert await ann.suggestions("game amend", "subject", "vacc") == {}
    assert await ann.suggestions("tag", "what", "strong, a") == {"strong, Axe (+2d6)": "strong, Axe"} | {
        "strong, Calm (2d6)": "strong, Calm"
    }


def everything_shown(messages):
    """Every byte of these messages, with ids numbered in order of appearance."""
    shown = repr([(m.content, parts_of(m), [file.size for file in m.attachments]) for m in messages])
    ids = {}
    return re.sub(r"\d{17,20}", lambda found: f"id{ids.setdefault(found[0], len(ids))}", shown)


async def as_seen_by(server, person, channels):
    for command in ("board", "sheet", "help", "gm secrets", "game undo", "disclose", "tag"):
        await person.slash(command)
    options = (("tag", "against"), ("tag", "what"), ("game amend", "subject"), ("gm infection", "survivor"))
    offered = [await person.suggestions(*option) for option in options]
    places = {f"/channels/{channel.id}/" for channel in channels}
    requests = [r.method for r in server.env.http_requests if any(place in f"{r.path}/" for place in places)]
    shown = everything_shown([m for channel in channels for m in person.sees(channel)])
    # A bookmark differs with the number of secret moves, but is keyed by the seed, so its reader learns nothing.
    return re.sub(r"(?<=move details::)[0-9a-f]{24}", "", shown), offered, requests, person.dms


@pytest.fixture
def twins(empty_database, tmp_path, monkeypatch):
    """Plays one story on two servers, with one secret different, and returns what it saw on each."""

    async def play(story, *secrets):
        seen = []
        for secret in secrets:
            path = tmp_path / f"{secret}.db"
            path.write_bytes(empty_database.read_bytes())
            server = Server(f"sqlite:///{path}")
            with monkeypatch.context() as patch:
                server.load_dice(patch)
                await server.start()
                try:
                    seen.append(await story(server, secret))
                finally:
                    await server.stop()
            server.env.raise_errors()
        return seen

    return play


async def test_outsiders_are_shown_the_same_whoever_is_infected(twins):
    async def story(server, victim):
        gm, (ann, bob, cy) = await open_game(server, "Ann Bob Cy", THREATS)
        stranger = server.person("Sam")
        server.dice |= {"action": 6, f"seat{victim}/wound1/infection": 1, "infection": 6, "incubation": 1, "turning": 6}
        await end_day(gm)
        await gm.slash("gm threat remove", threat="Horde")
        await gm.slash("gm infection", survivor="Ann", action="delay")
        if victim == 2:
            await gm.confirmed("game undo")
        await end_day(gm)
        await act(cy, "Serum")
        await end_day(gm)
        await gm.confirmed("game undo")
        await end_day(gm)
        await act(cy, "Vaccine", "Quick, Axe, Rope")
        await end_day(gm)
        assert "a cure for any infection" in server.story()
        outside = [await as_seen_by(server, person, [server.channel]) for person in (cy, stranger)]
        return outside, (bool(ann.dms), bool(bob.dms))

    (first, told_first), (second, told_second), (neither, told_neither) = await twins(story, 2, 3, 0)
    assert (told_first, told_second, told_neither) == ((True, False), (False, True), (False, False))
    assert first == second == neither


async def test_two_games_that_differ_only_in_a_rival_teams_rolls_show_a_player_the_same(twins):
    async def story(server, hand):
        gm, players = await open_game(server, "Ann Bob Cy Di", THREATS)
        (ann, _, cy, _), (red, blue) = players, await split_into_teams(server, gm, players, "Red Blue")
        await gm.confirmed("gm mission", name="The drop", stack="material", level=12)
        await act(ann, "mission", hand, where=red)
        if hand == "Calm":
            await gm.confirmed("game undo")
            await act(ann, "mission", "Quick, Rope", where=red)
        await cy.slash("sheet", player=ann)
        await cy.slash("tag", what="Strong", where=blue)
        shown, offered, _, dms = await as_seen_by(server, cy, [server.channel, blue])
        return (shown, offered, dms), server.story(red)

    (first, red_first), (second, red_second) = await twins(story, "Strong, Axe", "Calm")
    assert red_first != red_second
    assert first == second


async def test_a_message_that_could_not_be_delivered_is_pointed_out_until_it_is_read(server):
    gm, (ann, bob) = await open_game(server, "Ann Bob")
    ann.close_dms()
    await gm.slash("gm whisper", player=ann, text="Behind you.")
    assert "could not reach" not in await bob.slash("next") and "are unread" in await gm.slash("gm secrets")
    for command in ("games", "recap", "next"):
        assert "1 private message could not reach you" in (page := await ann.slash(command))
    assert "Behind you." in await ann.click("Read", page)
    assert "could not reach" not in await ann.slash("next") and "are unread" not in await gm.slash("gm secrets")
    assert "Behind you." in await ann.slash("sheet")


async def test_a_gm_with_closed_dms_is_left_no_stale_calls(server):
    gm, (ann,) = await open_game(server, "Ann", [("material", "Winter", 9)], pace="24h")
    gm.close_dms()
    await ann.slash("whisper", text="Is it safe?")
    await ann.slash("rest")
    await ann.slash("ready")
    await gm.slash("gm dawn", text="Morning.")
    page = await gm.slash("gm secrets")
    assert "Is it safe?" in page and "could not reach" not in page and "Undelivered" not in page
