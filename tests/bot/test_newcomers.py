"""Somebody who has not read the rules always has a way on."""

from dreadpost.plugin.interface import PLUGINS
from tests.bot.export.exporting import book_in, exported, files_in
from tests.bot.games.slasher.cast import fill, in_the_gym, open_game, phase
from tests.bot.games.zombie import party
from tests.bot.server import controls, labels

EMPTY = "Nobody is left to cast"


async def test_help_outside_a_game_offers_every_rule_of_both_games(server):
    ann = server.person("Ann")
    page = await ann.slash("help")
    offered = {option["value"] for menu in controls(page.message) for option in menu["options"]}
    assert offered >= {f"{plugin.rules.title}: {name}" for plugin in PLUGINS.values() for name in plugin.topics}
    assert "sealed" in await ann.select(page, "Teen Slasher", "The reveal")


async def test_a_command_given_no_option_says_which_it_needs(server):
    gm, *_ = await party.open_game(server)
    wanted = {
        **dict.fromkeys(("gm threat edit", "gm threat remove", "gm threat move"), "threat"),
        **dict.fromkeys(("gm infection", "gm veto"), "survivor"),
        "gm threat import": "file",
        "gm whisper": "player",
        "gm deputy": "member",
        "game replace": "substitute",
    }
    for command, option in wanted.items():
        said = await gm.slash(command)
        assert said.private and f"“{option}” option" in said


async def test_quick_join_has_a_command_and_the_zombie_board_a_say_button(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="zombie")
    assert "joins the survivors" in await ann.slash("game join", quick=True)
    await bob.click("Quick join")
    await gm.slash("game start")
    await fill(ann, "Say", server.board, text="Who took my torch?")
    assert "Who took my torch?" in server.story()
    ready = await ann.click("Ready", server.board)
    assert "you rest" in ready and "Recap" in ready.labels


async def test_a_scene_has_a_say_button_and_its_text_is_not_put_in_the_framers_mouth(server):
    ann, bob, _ = await open_game(server)
    framed = await ann.slash("scene frame", location="Gym", cast="Bob", text="The lights go out.")
    assert "**Ann**" not in framed and "Say" in labels(server.board)
    await fill(bob, "Say", framed, text="Hello?")
    assert "Hello?" in server.story()


async def test_a_stale_button_leads_to_what_can_be_done_now(server):
    ann, *_ = await in_the_gym(server)
    stale = await ann.click("Frame a scene")
    assert "out of date" in stale
    assert "Conflict" in (await ann.click("What can I do?", stale)).labels


async def test_with_no_condition_to_swap_the_refusal_says_so(server):
    ann, *_ = await open_game(server)
    assert "no active Condition" in await ann.slash("character conditions")


async def test_a_table_with_nobody_to_cast_is_told_once_how_to_go_on(server):
    ann, bob, cy = await open_game(server)
    for player in (bob, cy, ann):
        await player.slash("away", until="3 days")
    await ann.slash("game settings", title="Intermission")
    assert server.story().count(EMPTY) == 1
    assert labels(server.board)[:2] == ["I'm back", "End the game"]
    await bob.click("I'm back", server.board)
    assert "End the game" not in labels(server.board) and await phase(server) == "playing"
    assert EMPTY not in book_in(await exported(ann))


async def test_a_table_with_nobody_to_cast_can_end_the_game_by_buttons(server):
    ann, bob, cy = await open_game(server, rules=["lethal any-time"])
    await ann.slash("scene frame", location="Gym", cast="Bob, Cy")
    await ann.slash("conflict start", arena="Fighting", against="Bob, Cy", stakes="No witnesses", lethal=True)
    for victim in (bob, cy):
        await victim.confirmed("conflict give")
    for player in (ann, bob, cy):
        await player.slash("slasher identify", suspects="Bob")
    await ann.slash("away", until="3 days")
    await bob.click("Confirm", await bob.click("End the game"))
    await cy.click("Agree")
    assert await phase(server) == "closed"


async def test_the_sheets_defend_button_lasts_as_long_as_the_attack(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="zombie")
    await gm.slash("game settings", rule="attacks anyone")
    for player in (ann, bob):
        await player.slash("game join", name=player.name, traits=party.TRAITS)
    await gm.slash("game start")
    await ann.slash("attack", target="Bob")
    sheet = await bob.slash("sheet")
    await party.end_day(gm)
    assert (await bob.click("Defend", sheet)).form


async def test_a_game_that_has_ended_offers_its_book_even_when_another_has_its_channel(server):
    gm, (ann, *_) = await party.open_game(server)
    await party.act(ann, "Horde", narration="I bar the gate.")
    await gm.confirmed("game end")
    ending, board = (message for message in ann.sees() if "Get the book" in labels(message))
    assert "I bar the gate." in book_in(await files_in(await ann.click("Get the book", await ann.slash("board"))))
    await gm.slash("game new", game="slasher")
    for message in (ending, board):
        assert "I bar the gate." in book_in(await files_in(await ann.click("Get the book", message)))


async def test_a_slasher_game_that_has_ended_offers_its_book(server):
    ann, bob, _ = await in_the_gym(server)
    await ann.confirmed("game end")
    await bob.click("Agree")
    assert "Gym" in book_in(await files_in(await bob.click("Get the book")))


async def test_a_table_that_goes_on_without_somebody_is_told_how_to_seat_a_substitute(server):
    gm, _ = await party.open_game(server)
    assert "Replace a player" in (await gm.slash("game skip", character="Ann")).labels
    await gm.confirmed("game replace", character="Ann", substitute=server.person("Sub"))
    assert "now plays **Ann**" in server.story()


async def test_a_table_is_told_how_to_replace_somebody_who_is_benched_for_silence(server):
    _, (ann, _) = await party.open_game(server, "Ann Bob", [("science", "Serum", 99)], pace="1h")
    for _ in range(2):
        await ann.click("Rest")
        await server.wait(3600)
    assert "**Bob** is benched" in server.story() and "ask the GM" in await server.person("Sub").click(
        "Replace a player"
    )
