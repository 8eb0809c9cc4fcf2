import pytest

from dreadpost.messages.post import Post
from dreadpost.messages.telling import tell
from dreadpost_rules.slasher import events as e
from tests.bot.games.slasher.cast import in_the_gym
from tests.bot.server import labels, text_of


@pytest.fixture
def detailed():
    """Gives an event a detail for the length of a test."""
    usual = {}

    def give(kind, details):
        usual[kind] = tell.dispatch(kind)
        tell.register(kind, lambda event: Post("In short.", details=details))

    yield give
    for kind, words in usual.items():
        tell.register(kind, words)


async def test_details_are_private_outlive_a_restart_and_go_with_an_undo(server, detailed):
    detailed(e.ObjectHandled, "At length.")
    ann, bob, _ = await in_the_gym(server)
    found = await bob.slash("object name", name="Bat 1d6")
    assert "At length." not in server.story()
    await server.restart()
    page = await server.person("Onlooker").click("Details", found)
    assert page.private and page.text == "At length."
    await bob.confirmed("game undo")
    await ann.click("Agree")
    assert "Taken back" in server.story()
    assert not any("Details" in labels(each) for each in server.channel.history() if each.id == found.message.id)


async def test_a_move_with_a_secret_shows_each_reader_only_their_own_details(server, detailed):
    detailed(e.BallotCast, "For the voter.")
    detailed(e.Unmasked, "For all.")
    ann, bob, cy = await in_the_gym(server, rules=["lethal any-time"])
    await ann.slash("conflict start", arena="Fighting", against="Bob, Cy", stakes="No witnesses", lethal=True)
    for victim in (bob, cy):
        await victim.confirmed("conflict give")
    for player in (ann, bob, cy):
        await player.slash("slasher identify", suspects="Bob")
    (told,) = [message for message in server.channel.history() if "In short." in text_of(message)]
    for reader, secret in ((ann, False), (cy, True), (server.person("Onlooker"), False)):
        page = await reader.click("Details", told)
        assert "For all." in page and ("For the voter." in page) == secret
