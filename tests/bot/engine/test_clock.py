from sqlalchemy import insert, select

from dreadpost.engine.clock import POLL
from dreadpost.store.schema import game
from dreadpost_rules.model import HOUR
from tests.bot.games.zombie.party import open_game
from tests.bot.timing import queries


def multiply(connection):
    original = connection.execute(select(game)).one()._asdict()
    connection.execute(insert(game), [original | {"id": id_} for id_ in range(1, 10_000)])


async def test_an_idle_bot_with_ten_thousand_games_makes_only_its_safety_poll(server):
    await open_game(server, "Ann", pace="24h")
    with queries() as with_one:
        await server.wait(2 * HOUR)
    await server.bot.database.write(multiply)
    await server.restart()
    with queries() as between_polls:
        await server.wait(POLL - 1)
    await server.wait(1)
    with queries() as with_many:
        await server.wait(2 * HOUR)
    assert between_polls == []
    assert 0 < len(with_many) <= len(with_one) <= 12 * (2 * HOUR // POLL)
    assert not [query for query in with_many if "game.state" in query]
