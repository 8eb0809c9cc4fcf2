"""The two bots that Dreadpost is measured against.

Both offer `/roll narration?`. One does no work at all, which is the ceiling that discord.py sets. The other stores
each roll durably in the usual way: defer, one ORM session and one commit, follow-up. Both run on uvloop, as
Dreadpost does.
"""

import asyncio
import os
import random
import signal

import discord
import uvloop
from discord import app_commands

NO_WORK, TEXTBOOK = "tests.bench.rivals:no_work", "tests.bench.rivals:textbook"


async def _serve(roll):
    client = discord.AutoShardedClient(
        intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
    )
    tree = app_commands.CommandTree(client)
    tree.command(name="roll", description="Roll the dice")(roll)
    discord.utils.setup_logging()
    async with client:
        serving = asyncio.current_task()
        signal.signal(signal.SIGTERM, lambda *_: client.loop.call_soon_threadsafe(serving.cancel))
        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        try:
            await client.connect()
        except asyncio.CancelledError:
            serving.uncancel()


def no_work():
    async def roll(interaction: discord.Interaction, narration: str = ""):
        await interaction.response.send_message("3, 4, 5 = **12**")

    uvloop.run(_serve(roll))


def textbook():
    uvloop.run(_textbook())


async def _textbook():
    from sqlalchemy import JSON, BigInteger, ForeignKey, event
    from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
    from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

    class Base(DeclarativeBase):
        pass

    class Game(Base):
        __tablename__ = "rival_games"
        channel_id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
        total: Mapped[int]

    class Roll(Base):
        __tablename__ = "rival_rolls"
        interaction_id: Mapped[int] = mapped_column(BigInteger, primary_key=True)
        channel_id: Mapped[int] = mapped_column(ForeignKey(Game.channel_id), index=True)
        user_id: Mapped[int] = mapped_column(BigInteger)
        dice: Mapped[list[int]] = mapped_column(JSON)
        narration: Mapped[str]

    # SQLite has one writer. Queueing for one connection loses no update, and beats sleeping in the busy handler.
    one_writer = (url := os.environ["DATABASE_URL"]).startswith("sqlite")
    engine = create_async_engine(url, pool_size=1 if one_writer else 10, max_overflow=0, pool_timeout=120)
    sessions = async_sessionmaker(engine, expire_on_commit=False)

    def make_durable(connection, _):
        cursor = connection.cursor()
        for pragma in ("journal_mode=WAL", "synchronous=FULL"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    if one_writer:
        event.listen(engine.sync_engine, "connect", make_durable)

    async def roll(interaction: discord.Interaction, narration: str = ""):
        await interaction.response.defer()
        dice, channel_id = [random.randint(1, 6) for _ in range(3)], interaction.channel_id
        async with sessions.begin() as session:
            game = await session.get(Game, channel_id) or Game(channel_id=channel_id, total=0)
            game.total += sum(dice)
            made = {"user_id": interaction.user.id, "dice": dice, "narration": narration}
            session.add_all([game, Roll(interaction_id=interaction.id, channel_id=channel_id, **made)])
        await interaction.followup.send(f"{narration}\n{dice} = **{sum(dice)}**, {game.total} so far")

    async with engine.begin() as connection:
        await connection.run_sync(Base.metadata.create_all)
    try:
        await _serve(roll)
    finally:
        await engine.dispose()
