import random
from copy import deepcopy

import pytest

from dreadpost.plugin.interface import PLUGINS, Setup
from dreadpost_rules.model import DAY, Refused
from dreadpost_rules.simulator import HOST, Simulator
from dreadpost_rules.table.lobby import Leave, Start
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.pauses import CutScene, Resume, XCard
from dreadpost_rules.table.talk import Say
from tests.bot.games.slasher import cast
from tests.bot.games.zombie import party
from tests.bot.posts.table import answer, story, write
from tests.bot.server import labels, text_of


async def table_of(server, game):
    """The host, somebody who is awaited, and a move that they could post."""
    if game == "slasher":
        ann, bob, _ = await cast.in_the_gym(server, pace="24h")
        await write(ann, "A shape in the door. [[attack Bob]]")
        return ann, bob, "all"
    if game == "zombie":
        ann, (bob, _) = await party.open_game(server, "Bob Cy", pace="24h")
        return ann, bob, "rest"
    ann, bob, cy = server.people("Ann Bob Cy")
    await ann.slash("game new", game=game, pace="24h")
    for each in (bob, cy):
        await each.slash("game join", name=each.name, entries="Spot: 1d20")
    await ann.slash("game start")
    return ann, bob, "Spot"


async def stakes(server):
    """Whom the game's own rules await, and all the dice that have fallen."""
    record = await server.record()
    return [wait[:2] for wait in record.rules.waits(record.state)], record.state.table.luck


@pytest.mark.parametrize("game", ["slasher", "zombie", "any"])
async def test_the_x_card_stops_the_story_until_it_is_resumed(server, game):
    ann, bob, move = await table_of(server, game)
    await bob.slash("xcard")
    before, seen = await stakes(server), len(server.channel.history())
    await write(bob, "Sorry, all.")
    for words in ("2d6", move):
        post = await write(bob, f"I slam the locker. [[{words}]]")
        assert "The X-card has stopped play" in answer(server, post)
    for command in ("ready", "gm dawn")[: 1 + (game != "slasher")]:
        assert "X-card" in await (ann if command == "gm dawn" else bob).slash(command)
    await server.wait(2 * DAY)
    assert await stakes(server) == before and "I slam the locker." in await story(bob)
    assert all(each.reference or not each.author.bot for each in server.channel.history()[seen:])
    for page in (text_of(server.board), (await bob.slash("next")).text, (await ann.slash("next")).text):
        assert "Play is stopped" in page and "Waiting for" not in page

    seen = len(server.channel.history())
    await ann.click("Resume")
    assert "Play goes on." in server.story()
    assert any(bob.member.id in server.pinged(each) for each in server.channel.history()[seen:])
    assert "Your move is made" in await bob.submit(await bob.click("Make it later"), move=move)
    assert await stakes(server) != before


async def test_anybody_cuts_the_scene_unnamed_and_nobody_pays(server):
    ann, bob, _ = await table_of(server, "slasher")
    await bob.slash("xcard")
    card = server.channel.history()[-1]
    assert labels(card) == ["Cut the scene", "Resume"]
    await bob.click("Resume", card)
    assert (await bob.click("Cut the scene", card)).private
    state = (await server.record()).state
    assert not (
        state.scene or state.conflict or state.table.paused or state.table.motions or any(pc.active for pc in state.pcs)
    )
    assert "nobody loses it" in server.story() and "frame scene 2" in server.story().lower()
    query = "SELECT seat FROM journal ORDER BY move DESC"
    assert (await server.bot.database.read(lambda db: db.exec_driver_sql(query).first())).seat is None
    assert "nothing was cut" in await ann.click("Cut the scene", card)


async def test_a_thread_that_was_shown_the_card_is_told_when_play_goes_on(server):
    ann, bob, _ = await table_of(server, "any")
    side = server.guild.create_text_channel("cellar")
    await ann.slash("game channel", where=side, use="story")
    await bob.slash("xcard", where=side)
    await ann.slash("game resume")
    for where in (side, server.channel):
        assert "X-card" in server.story(where) and server.story(where).count("Play goes on.") == 1


async def test_a_cut_leaves_the_tables_own_pause(server):
    ann, bob, _ = await table_of(server, "slasher")
    await ann.slash("game pause", duration="9 days")
    await bob.slash("xcard")
    await bob.click("Cut the scene")
    table = (await server.record()).state.table
    assert table.paused and not table.x_card


async def test_a_gm_changes_the_story_under_the_card_but_calls_nobody(server):
    ann, bob, _ = await table_of(server, "any")
    await write(bob, "I look. [[Spot]]")
    await bob.slash("xcard")
    assert "X-card" in await ann.slash("table call", who="Bob", what="Spot")
    assert "X-card" not in await ann.slash("table clock", name="Alarm", value="0/4")
    await ann.click("Confirm", await ann.click("Take back the last move"))
    assert "Taken back" in server.story() and "Play is stopped" in text_of(server.board)


@pytest.mark.parametrize("game", ["slasher", "zombie", "any"])
async def test_buttons_reach_the_x_card_time_notifications_and_leaving(server, game):
    _, bob, _ = await table_of(server, game)
    seen = len(server.channel.history())
    pages = [await bob.click("Safety and time", await bob.slash(command)) for command in ("next", "sheet", "help")]
    assert "When a game waits for you" in await bob.click("Notifications", pages[0])
    assert "Confirm" in (await bob.click("Leave the game", pages[1])).labels
    assert len(server.channel.history()) == seen
    await bob.click("More time", pages[2])
    assert "Extend the deadline" in server.story() and "unless somebody objects." in server.story()
    assert (await bob.click("Play the X-card", await bob.slash("help", topic="make it stop"))).private
    card = server.channel.history()[-1]
    assert "X-card" in text_of(card) and not (card.interaction_metadata or card.reference)


async def test_the_vote_that_settles_a_question_cannot_be_changed(server):
    _, (ann, bob, cy, _) = await party.open_game(server, "Ann Bob Cy Di", pace="24h")
    await ann.slash("game extend")
    assert "You can change your vote" in await bob.click("Agree")
    assert "That settles it." in await cy.click("Agree")


@pytest.mark.parametrize("game", ["slasher", "zombie"])
def test_at_any_moment_the_card_holds_the_dice_and_favours_nobody(game):
    plugin, choose, seats, healed = PLUGINS[game], random.Random(1), range(HOST, HOST + 4), 0
    table = Simulator(plugin.rules, b"x", 1, 10**9)
    table.do(HOST, plugin.opening(Setup(title="", pace=Pace(), options={"referee": "bot", "length": "evening"})))
    for seat in seats:
        table.do(seat, plugin.rules.ready_made(""))
    table.do(HOST, Start())
    for _ in range(120):
        advised = [(seat, advice) for seat in seats if (advice := plugin.rules.advise(table.view(seat)))]
        if table.state.table.phase != "playing" or not advised:
            break
        if game == "slasher" and not table.state.conflict:
            unharmed = {each.id: [*each.active] for each in table.state.characters}
        first, second = trials = [Simulator(plugin.rules, b"x", 1, 10**9) for _ in range(2)]
        for trial, seat in zip(trials, choose.sample(seats, 2), strict=True):
            trial.state, trial.moves = deepcopy(table.state), table.moves
            trial.do(seat, XCard())
        assert (first.state, first.events) == (second.state, second.events)
        seat, advice = choose.choice(advised)
        if not isinstance(advice.command, Say):
            with pytest.raises(Refused, match="X-card"):
                first.do(seat, advice.filled())
        if first.view().table.can_cut:
            first.do(seat, CutScene())
            assert not first.state.conflict and first.state.deaths == table.state.deaths
            for fighter in table.state.conflict.fighters if table.state.conflict else ():
                assert first.state.character(fighter.id).active == unharmed.get(fighter.id, [])
                healed += first.state.character(fighter.id).active != table.state.character(fighter.id).active
        second.do(choose.choice(seats[1:]), Leave())
        assert second.state.table.luck == table.state.table.luck and not second.view(HOST).table.waits[0].seats
        assert plugin.board(second.view()).text and plugin.sheet(second.view(HOST), HOST).text
        second.do(HOST, Resume())
        table.do(seat, advice.filled())
    assert bool(healed) == (game == "slasher")
