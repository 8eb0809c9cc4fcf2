"""The sender and the clock, with faults that only a test in their own process can raise."""

from sqlalchemy import text
from sqlalchemy.exc import OperationalError

from dreadpost.engine.clock import RETRY
from dreadpost.store.database import open_engine, run_once
from dreadpost.store.urls import async_url
from dreadpost_rules.model import HOUR, MINUTE
from tests.bot.games.zombie.party import open_game
from tests.bot.server import Server, text_of

HARMLESS = [("science", "Serum", 90)]


def failing(monkeypatch, owner, name, error, times=1):
    real, errors = getattr(owner, name), [error] * times

    def flaky(*args, **kwargs):
        if errors:
            raise errors.pop()
        return real(*args, **kwargs)

    monkeypatch.setattr(owner, name, flaky)
    return errors


async def test_the_clock_outlives_a_fault_in_each_of_its_steps(server, monkeypatch, caplog):
    await open_game(server, "Ann", HARMLESS, pace="10m")
    bot, polled = server.bot, []

    async def poll():
        polled.append(True)
        if len(polled) == 1:
            raise ZeroDivisionError

    bot.clock.polls.insert(0, poll)
    with server.env._bot_scope():
        bot.clock.start()
    await server.wait(RETRY + 1)
    assert len(polled) == 2
    left = failing(monkeypatch, bot.database, "read", KeyError())
    left_too = failing(monkeypatch, bot.writer, "play", OperationalError(None, None, OSError()))
    await server.wait(11 * MINUTE)
    assert not left + left_too and "## Day 2" in text_of(server.board)
    caplog.clear()


async def test_a_damaged_game_lets_no_deadline_pass_and_has_time_again_once_mended(server, caplog):
    _, (ann,) = await open_game(server, "Ann", HARMLESS, pace="1h")

    async def set_kind(kind):
        await server.bot.database.write(lambda db: db.execute(text(f"UPDATE game SET kind = '{kind}'")))

    await set_kind("vampire")
    await server.wait(3 * HOUR + MINUTE)
    for command, options in (("board", {}), ("roll", {"narration": "I wait."})):
        assert "needs the plug-in **vampire**" in await ann.slash(command, **options)
    await set_kind("zombie")
    await server.wait(HOUR)
    assert "## Day 1" in text_of(server.board) and not (await ann.slash("rest")).private
    caplog.clear()


async def test_the_sender_outlives_a_fault_in_each_of_its_steps(server, monkeypatch, caplog):
    gm, (ann,) = await open_game(server, "Ann", HARMLESS)
    transport = server.bot.transport
    left = [
        failing(monkeypatch, *step, ZeroDivisionError(), 2)
        for step in ((transport, "send"), (transport.boards, "update"))
    ]
    await gm.slash("gm whisper", player=ann, text="It itches.")
    await ann.slash("rest")
    await server.wait(5 * MINUTE)
    assert not any(left) and len(ann.dms) == 1 and "rest" in text_of(server.board).lower()

    left = failing(monkeypatch, server.bot.transport, "render", LookupError(), 2)
    assert "was taken" in await gm.slash("gm day")
    assert not left and "cannot put into words" in server.story() and (await server.record()).state.table.paused
    caplog.clear()


async def test_the_next_move_is_taken_after_postgresql_drops_its_connections(postgres_url):
    server = Server(postgres_url)
    await server.start()
    _, (ann,) = await open_game(server, "Ann", HARMLESS)
    others = "FROM pg_stat_activity WHERE datname = current_database() AND pid != pg_backend_pid()"
    for command, options in (("say", {"text": "Still here."}), ("roll", {"narration": "I throw nothing."})):
        drop = text(f"SELECT pg_terminate_backend(pid, 5000) {others}")
        assert await run_once(open_engine(async_url(postgres_url)), lambda db, drop=drop: db.execute(drop).all())
        assert "incident" not in await ann.slash(command, **options)
    assert "Still here." in server.story()
    await server.stop()
