"""A board that is drawn from the move's own state, with no second reading of the game."""

from dreadpost.delivery.sender import OutboxSender
from dreadpost.store import outbox
from dreadpost_rules.model import MINUTE
from tests.bot.games.zombie.party import act, open_game
from tests.bot.server import text_of
from tests.bot.timing import queries


async def test_a_lone_roll_reads_its_game_once_and_its_board_shows_it(server):
    _, (ann, _) = await open_game(server, "Ann Bob", [("physical", "Horde", 99)])
    await ann.slash("tag", what="Strong", against="Horde")
    before = text_of(server.board)
    with queries() as made:
        await ann.slash("roll", narration="I bar the gate.")
    assert sum("game.state" in query for query in made) == 1
    assert text_of(server.board) != before
    assert not (await server.record()).board_dirty


async def test_an_edit_that_is_queued_while_the_reply_is_out_is_still_made(server, monkeypatch):
    _, (ann, _) = await open_game(server, "Ann Bob", [("physical", "Horde", 99)])
    turn = OutboxSender.turn

    async def with_an_edit(sender, item):
        await server.bot.writer.write(lambda connection: outbox.amend(connection, item.game_id, item.move))
        sender.wake(item.game_id)
        return await turn(sender, item)

    monkeypatch.setattr(OutboxSender, "turn", with_an_edit)
    await act(ann, "Horde", narration="I bar the gate.")
    await server.wait(MINUTE)
    (roll,) = [message for message in server.channel.history() if "bar the gate" in text_of(message)]
    assert not await server.bot.database.read(outbox.waiting, (await server.record()).id)
    assert roll.edited_at
