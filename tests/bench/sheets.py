"""Reading a pasted sheet of 200 entries, against the textbook bot's move."""

import time
from itertools import product

from dreadpost_rules.any import paste
from tests.bench.costs import WARM_UP, cost
from tests.bench.parties import NARRATION
from tests.bench.rig import median, report, rig
from tests.bench.rivals import TEXTBOOK

NAMES = ["".join(parts) for parts in product(("Ar", "Bel", "Cor", "Dun", "El"), "aeiou", "bklmnrst")]
# As sheets have them: mostly numbers, then tracks, rolls and text.
PLAIN = ["{}: +3", "{}: 12", "{}: 45", "{}: -1", "{}: 2", "{}: +5", "{}: 9/9", "{}: 1d20+4", "{}: a rope", "{}: 0"]
MARKED_UP = [
    *("- **{}:** +3", "{} 12", "{} 45%", "{} ●●○○", "**{}** 16 (+3)", "{} +5", "{} 9/9", "{}: 2", "{}: a rope"),
    "{}. Melee: +5 to hit, one target. Hit: 7 (1d8+3) slashing",
]


def _seconds(text):
    began = time.process_time()
    assert len(paste.read(text).entries) == len(NAMES)
    return time.process_time() - began


async def sheets():
    texts = ["\n".join(shapes[n % 10].format(name) for n, name in enumerate(NAMES)) for shapes in (PLAIN, MARKED_UP)]
    async with rig() as rival:
        (table,), costs = rival.tables(1, 1), []
        textbook = await rival.start(TEXTBOOK)
        for _ in range(24):
            move, _ = await cost(textbook, table.players[0].slash(table.channel, "roll", narration=NARRATION))
            costs.append((move, *map(_seconds, texts)))
    move, *ours = map(median, zip(*costs[WARM_UP:], strict=True))
    print(f"     Against the textbook move's {move * 1e3:.2f} ms of CPU:")
    for what, took in zip(("Reading 200 plain entries", "Reading 200 in markdown and words"), ours, strict=True):
        report(what, f"{took / move:.2f} × ({took * 1e3:.2f} ms)")
