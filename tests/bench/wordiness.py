"""How much the bot writes in the channel of a slasher game whose players take its advice.

`python -m tests.bench.wordiness 5 0` prints the channel of five players with seed 0.
"""

import asyncio
import random
import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

from dreadpost.engine import unit_of_work
from dreadpost.engine.moves import Submission
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.table.lobby import Start
from tests.bot.server import Server, labels, text_of

NAMES = ["Dex", "Mo", "Tess", "Robin", "Jules", "Priya", "Marcus", "Wren"]
SEEDS, MOST_ROUNDS = range(10), 200


class Message(NamedTuple):
    text: str
    # Its length without the lines that quote what a player wrote.
    own: int
    buttons: list[str]


async def play(server, players, seed):
    """Plays a game to its end. Returns the bot's messages in its channel, and the pinned board at its longest."""
    people, rng, written = server.people(" ".join(NAMES[:players])), random.Random(seed), set()
    with patch.object(unit_of_work, "new_seed", lambda: seed.to_bytes(32, "big")):
        await people[0].slash("game new", game="slasher")
    for person in people:
        await person.slash("game join", name=person.name, quick=True)
    boards = [_measured(server.board, written)]
    # With no interaction, whose id would salt the dice.
    await server.play(Submission((await server.record()).id, Start(), people[0].id))
    for _ in range(MOST_ROUNDS):
        for person in rng.sample(people, players):
            while (record := await server.record()).state.table.phase == "playing":
                if not (advice := SLASHER.advise(record.view(record.seat_of(person.id)))):
                    break
                command = advice.filled(advice.answers(rng.randrange))
                written.update(f"> {words}" for words in dict(command).values() if isinstance(words, str))
                await server.play(Submission(record.id, command, person.id, confirmed=True))
                boards.append(_measured(server.board, written))
        if record.state.table.phase != "playing":
            ours = (each for each in server.channel.history() if each.author.id == server.bot.user.id)
            return [_measured(message, written) for message in ours], max(boards, key=lambda board: board.own)
    raise AssertionError("The game did not end.")


def _measured(message, written):
    text = text_of(message)
    return Message(text, len("\n".join(line for line in text.split("\n") if line not in written)), labels(message))


async def channel(players, seed):
    with TemporaryDirectory() as folder:
        server = Server(f"sqlite+aiosqlite:///{Path(folder, 'bot.db')}")
        await server.start()
        try:
            return await play(server, players, seed)
        finally:
            await server.stop()


async def wordiness():
    for players in (5, 8):
        played = [await channel(players, seed) for seed in SEEDS]
        games = [[message.own for message in messages] for messages, _ in played]
        print(
            f"A slasher game of {players}: {mean(map(sum, games)):,.0f} characters of the bot's own "
            f"in {mean(map(len, games)):.0f} messages, at most {max(map(max, games)):,} in one "
            f"and {max(board.own for _, board in played):,} on the board"
        )


if __name__ == "__main__":
    if sys.argv[1:]:
        messages, board = asyncio.run(channel(*map(int, sys.argv[1:])))
        for message in [*messages, board]:
            print(f"--- {message.own}\n{message.text}", *(f"[{label}]" for label in message.buttons))
    else:
        asyncio.run(wordiness())
