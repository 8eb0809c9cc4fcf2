"""Games that the bot referees."""

import pytest

from dreadpost_rules.model import DAY
from tests.bot.games.zombie.party import TRAITS, act, open_game
from tests.bot.server import text_of


async def take_turn(player, where=None):
    """By buttons alone: the best trait on the first threat offered, or else rest. Returns what was shown."""
    sheet = await player.click("My sheet", where=where)
    if "Act" not in sheet.labels:
        return sheet.text + ((await player.click("Rest", sheet)).text if "Rest" in sheet.labels else "")
    form = await player.click("Act", sheet)
    picks = {name: next(iter(form.choices(name))) for name in ("against", "trait")}
    said = await player.submit(form, narration="I try.", **picks)
    return (
        sheet.text + str(form.form) + (await player.click("Confirm", said) if "Confirm" in said.labels else said).text
    )


@pytest.mark.long
async def test_three_players_finish_by_buttons_and_see_no_secret_but_their_own(server):
    players = ann, *_ = server.people("Ann Bob Cy")
    server.dice |= {"deal": 1, "looming": 6}
    await ann.slash("game new", game="zombie", referee="bot")
    for player in players:
        await player.click("Quick join")
    await ann.click("Start the game")
    # Ann leads the first fight and loses it. She is infected, told two days later, and turns on the next.
    server.dice |= {"day1/seat1/action": 1, "action": 6, "seat1/wound1/infection": 1, "infection": 6, "incubation": 1}
    server.dice["turning"] = 1
    stacks = (await server.record()).state.stacks.values()
    hidden = {threat.name for stack in stacks for threat in (*stack.threats, *stack.reserve)}
    seen = dict.fromkeys(players, "")

    while (state := (await server.record()).state).table.phase == "playing":
        hidden -= {stack.threats[0].name for stack in state.stacks.values() if stack.threats}
        for player in players[: 1 if state.day == 1 else 3]:
            seen[player] += await take_turn(player)
        for player in players:
            seen[player] += "\n".join([*map(text_of, player.sees()), *player.dms])
            assert not [name for name in hidden if name in seen[player]]
        assert state.day < 30 and not state.table.dormant
        await server.wait(DAY)

    assert "# Victory" in server.story() or "# Defeat" in server.story()
    victim = state.survivors[1]
    assert victim.fate == "turned"
    assert f"{victim.name} is infected" in ann.dms[1]
    assert "You are infected" in seen[ann]
    for player in players:
        assert "infection roll" not in seen[player] and "turning roll" not in seen[player]
        assert ("infected" in seen[player].casefold()) == (player is ann)


async def test_a_gm_hands_a_running_game_to_the_bot(server):
    threats = [("physical", "Horde", 10), ("physical", "Gate", 5), ("science", "Serum", 5)]
    gm, (ann, bob) = await open_game(server, "Ann Bob", threats)
    server.dice |= {"action": 1, "infection": 1}
    await act(ann, "physical")
    await gm.confirmed("gm handover")
    assert "has no GM" in await gm.slash("gm secrets")
    dms = gm.dms

    server.dice["action"] = 6
    for day in ({}, {bob: ("physical", "Strong")}, {bob: ("physical", "Quick"), ann: ("science", "Quick")}):
        for player, (against, what) in day.items():
            await act(player, against, what)
        for player in (ann, bob):
            await player.click("Ready", server.board)
    assert "**Ann** is **Wounded**" in server.story()
    assert "# Victory" in server.story()
    assert gm.dms == dms


async def test_a_game_with_no_threats_and_no_gm_cannot_start(server):
    gm, (ann,) = await open_game(server, "Ann", threats=(), start=False)
    await gm.confirmed("gm handover")
    assert "/gm threat import" in await ann.slash("game start")


async def test_the_bot_stages_a_mission_for_a_table_with_teams(server):
    players = ann, *_ = server.people("Ann Bob Cy Di")
    rooms = {name: server.guild.create_text_channel(name) for name in ("red", "blue")}
    await ann.slash("game new", game="zombie", referee="bot")
    await ann.confirmed("gm threat import", file=("a.csv", b"stack,name\nscience,Mould"))
    for player in players:
        await player.click("Quick join")
    for name, channel in rooms.items():
        await ann.slash("gm team add", name=name, channel=channel)
    await ann.slash("gm team deal")
    await ann.click("Start the game")
    for _ in range(3):
        for player in players:
            await player.click("Ready", server.board)
    assert "## Mission: The supply drop" in server.story(rooms["red"])

    server.dice |= {"seat1/action": 6, "seat3/action": 5, "action": 1}
    for player, room in zip(players, ("red", "blue", "red", "blue"), strict=True):
        await take_turn(player, rooms[room])
    assert "Total **44**" in server.story(rooms["red"])
    assert "**44**" not in server.story() + server.story(rooms["blue"])
    for player in players:
        await player.click("Ready", server.board)
    sheets = (await server.record()).state.survivors.values()
    assert [(len(sheet.tools), sheet.shortages) for sheet in sheets] == [(4, 0), (3, 1), (4, 0), (3, 1)]


async def test_runs_are_offered_and_vetoes_and_corrections_go_to_a_vote(server):
    ann, bob, cy = server.people("Ann Bob Cy")
    await ann.slash("game new", game="zombie", referee="bot", scenario="the dry")
    for player in (ann, bob, cy):
        await player.slash("game join", name=player.name, traits=TRAITS, tools="Axe")
    await ann.click("Start the game")
    assert "Dear Inés" in server.story()
    assert {"scavenge", "explore-science"} <= set((await cy.click("Act")).choices("against").values())

    async def cys_sheet():
        return (await server.record()).state.survivors[3]

    await ann.slash("gm veto", survivor="Cy", tool="Axe", reason="Too handy")
    assert (await cys_sheet()).tools == ["Axe"]
    await bob.click("Agree")
    assert "Axe" not in (await cys_sheet()).tools

    await ann.confirmed("game amend", subject="Cy", field="wounded", value="yes", reason="A slip")
    assert not (await cys_sheet()).wounded
    await bob.click("Agree")
    assert (await cys_sheet()).wounded
