import logging
import re

import pytest
from click.testing import CliRunner
from simcord.preview import _markdown

from dreadpost.demo import cli, simulator
from dreadpost.games.zombie.narration import LEADING
from dreadpost.games.zombie.scenarios import bundled
from tests.bot.demo.visitor import visiting
from tests.bot.server import labels, text_of


@pytest.fixture(autouse=True)
def nothing_goes_wrong(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


def doings(visitor):
    return {sheet.name: sheet.today for sheet in visitor.session.seating.record.view(None).sheets}


async def test_companions_move_after_the_visitor_and_never_in_a_seat_that_the_visitor_keeps(tmp_path):
    async with visiting("zombie", tmp_path) as visitor:
        before = doings(visitor)
        assert before["Marta Voss"] is None and list(before.values()).count("acted") == 2
        await visitor.sit("The GM")
        assert "Priya Nair" in await visitor.do(visitor.slash("gm secrets"))
        await visitor.sit("Marta Voss")
        assert doings(visitor) == before

        await visitor.press("Rest")
        assert all(doings(visitor).values()) and visitor.state.day == 2
        await visitor.sit("The GM")
        await visitor.press("End the day (GM)")
        assert visitor.state.day == 3
        assert [name for name, today in doings(visitor).items() if not today] == ["Marta Voss"]
        assert "You also play Marta Voss" in text_of(visitor.card)

        await visitor.press("Let the companions play")
        assert all(doings(visitor).values()) and visitor.state.day == 3
        await visitor.sit("Dele Okoro")
        assert not [message for message in visitor.sees() if message.flags.ephemeral]


@pytest.mark.parametrize(("game", "seat"), [("zombie", "The GM"), ("slasher", "Robin")])
async def test_the_demos_card_leads_to_an_ending(game, seat, tmp_path):
    async with visiting(game, tmp_path) as visitor:
        await visitor.sit(seat)
        for _ in range(80):
            await visitor.follow_the_card()
            if "That is the end" in text_of(visitor.card):
                break
        assert visitor.state.table.phase in ("over", "closed")
        assert any("Write my epilogue" in labels(message) for message in visitor.sees())


async def test_the_companions_answer_a_posted_move_and_leave_a_visitor_time_after_mere_talk(tmp_path):
    async with visiting("zombie", tmp_path) as visitor:
        before = doings(visitor)
        for post in ("I look out of the window.", "I lie down. [[rest]]"):
            assert doings(visitor) == before and "Play by writing a post" in text_of(visitor.card)
            await visitor.member.send(visitor.session.channel, post)
            await visitor.session.react(visitor.member.id)
        assert all(doings(visitor).values()) and "Play by writing a post" not in text_of(visitor.card)


async def test_the_companions_do_not_bury_the_odds_that_a_visitor_asks_for(tmp_path):
    async with visiting("any", tmp_path) as visitor:
        before = visitor.story
        assert "Roll" in (await visitor.do(visitor.slash("tag", what="Spot"))).labels
        assert visitor.story == before
        await visitor.do(visitor.slash("roll"))
        assert "**Odile** rolls" in visitor.story


async def test_a_seat_that_has_only_to_wait_is_not_told_to_post(tmp_path):
    async with visiting("any", tmp_path) as visitor:
        await visitor.sit("Tam")
        assert "waiting for the other seats" in text_of(visitor.card) and "Play by writing" not in text_of(visitor.card)


async def test_a_mission_is_played_in_the_teams_thread_and_the_companions_roll_too(tmp_path):
    async with visiting("zombie", tmp_path) as visitor:
        await visitor.press("Rest")
        await visitor.sit("The GM")
        for name in ("Red", "Blue"):
            await visitor.do(visitor.slash("gm team add", name=name))
        await visitor.do(visitor.slash("gm team deal"))
        await visitor.press("Confirm", await visitor.slash("gm mission", name="The mast", stack="science", level=8))
        while visitor.state.day == 2:
            await visitor.follow_the_card()
        assert [label for label in labels(visitor.card) if "#" in label] == ["Open #Team Red", "Open #Team Blue"]
        await visitor.sit("Marta Voss")
        (hers,) = [label for label in labels(visitor.card) if "#" in label]
        await visitor.press(hers)
        assert "Mission: The mast" in text_of(visitor.sees()[0]) and "Open #zombie" in labels(visitor.card)
        move = re.search(r"\[\[\w+ vs The mast]]", text_of(visitor.card))[0]
        await visitor.member.send(visitor.channel, f"I climb. {move}")
        await visitor.session.react(visitor.member.id)
        for thread in visitor.session.channel.threads:
            assert any("rolls for" in text_of(message) for message in thread.history())
        assert "I climb." not in visitor.story and doings(visitor)["Marta Voss"]
        rivals = next(team for team in visitor.session.seating.record.view(None).teams if team.name not in hers)
        await visitor.sit(rivals.members[0])
        assert visitor.channel is visitor.session.channel and visitor.card


async def test_no_games_companions_make_again_a_move_that_has_just_been_undone(tmp_path):
    async with visiting("any", tmp_path) as visitor:
        await visitor.sit("The GM")
        rolls = visitor.story.count("rolls **Spot")
        await visitor.press("Confirm", await visitor.slash("game undo"))
        assert visitor.story.count("rolls **Spot") == rolls - 1
        await visitor.press("Let the companions play")
        assert visitor.story.count("rolls **Spot") > rolls


async def test_the_companions_vote_for_what_the_visitor_proposes(tmp_path):
    async with visiting("slasher", tmp_path) as visitor:
        await visitor.press("Confirm", await visitor.slash("game undo"))
        assert "Taken back" in visitor.story and not visitor.state.table.motions
        assert "Let the companions play" in labels(visitor.card)


async def test_a_visitor_may_pause_the_game_or_delete_it(tmp_path):
    async with visiting("zombie", tmp_path) as visitor:
        await visitor.sit("The GM")
        await visitor.do(visitor.slash("game pause"))
        await visitor.press("Confirm", await visitor.slash("game delete"))
        assert "Demo:" not in visitor.story
        assert not (await visitor.do(visitor.slash("game new", game="slasher"))).private


def test_the_companions_have_a_line_for_every_threat_of_their_scenario():
    assert LEADING.keys() == {card.threat.name for card in bundled("low-water").cards}


def test_a_thread_that_the_visitor_cannot_read_is_not_shown_as_a_number(monkeypatch):
    for name in ("_discord_multiline_quotes", "_text_token"):
        monkeypatch.setattr(_markdown, name, getattr(_markdown, name))
    simulator.read_as_discord_does()
    tokens = _markdown.markdown_tokens("Teams roll in <#1>, <#2>.", context={"channels": {"1": "Red"}})
    assert _markdown.markdown_summary(tokens) == "Teams roll in #Red, #No access."


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    result = CliRunner().invoke(cli.demo)
    assert result.exit_code == 1 and 'pip install ".[demo]"' in result.output


def test_an_unknown_game_is_refused():
    result = CliRunner().invoke(cli.demo, ["--game", "chess"])
    assert result.exit_code == 2 and "zombie or slasher" in result.output
