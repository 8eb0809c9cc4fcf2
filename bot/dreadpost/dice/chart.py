"""The odds of a roll as a chart of text, which fits a phone and which a screen reader can follow."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from fractions import Fraction

from dreadpost.messages.post import ICE, Post
from dreadpost.messages.text import clip, lines, percent, plain, small
from dreadpost_rules.dice.counting import BUDGET, TooCostly
from dreadpost_rules.dice.odds import Odds, odds
from dreadpost_rules.dice.spelling import spelt
from dreadpost_rules.dice.terms import Target
from dreadpost_rules.model import Unavailable

MOST_ROWS, BAR = 20, 12
# Nearly every roll is counted within this, which takes less time than a turn of another thread would.
AT_ONCE = 15_000
MOST_THREADS = 4
_TAIL = Fraction(1, 1000)
_EIGHTHS = " ▏▎▍▌▋▊▉"

# A thread for each long count, so that none waits for another. A user has one count at a time.
_counting = ThreadPoolExecutor(MOST_THREADS, "odds")
_running = 0


async def odds_post(text: str, target: int | None) -> Post:
    global _running
    with suppress(TooCostly):
        return _post(text, target, AT_ONCE)
    if _running >= MOST_THREADS:
        raise Unavailable("I am counting a lot of long odds just now. Ask again in a few seconds.")
    _running += 1
    try:
        return await asyncio.get_running_loop().run_in_executor(_counting, _post, text, target, BUDGET)
    finally:
        _running -= 1


def _post(text: str, least: int | None, budget: int) -> Post:
    counted = odds(text, budget)
    own = counted.roll.target
    others = (Target(number) for number in (own.partial if own else None, least) if number is not None)
    targets = dict.fromkeys(filter(None, [own, *others]))
    lowest, highest = counted.totals[0], counted.totals[-1]
    span = "" if counted.open_ended else f" · from {lowest} to {highest}"
    mean = f"{float(counted.mean()):.2f}".rstrip("0").rstrip(".")
    reaching = lines(*(f"Chance of {target}: **{_chance(counted, target)}**" for target in targets))
    note = small("Runs of explosions rarer than one in a billion are left out." if counted.open_ended else "")
    heading = f"### Odds of {clip(spelt(counted.roll.term, plain), 1000)}"
    heading += f" “{plain(counted.roll.comment)}”" if counted.roll.comment else ""
    return Post(lines(heading, f"Mean **{mean}**{span}", reaching, f"```\n{chart(counted)}\n```", note), ICE)


def _chance(counted: Odds, target: Target) -> str:
    chance = counted.chance(target)
    if chance == 1 and counted.open_ended and target.under:
        return percent(1 - 1e-9)
    if not chance and counted.open_ended and not target.under:
        return "under one in a billion"
    # A float would round the longest shots to nothing, and the surest things to all.
    return percent(float(chance) if chance in (0, 1) else min(max(float(chance), 1e-9), 1 - 1e-9))


def chart(counted: Odds) -> str:
    rows, whole = _rows(counted), sum(counted.weights)
    tallest, width = max(rows.values()), max(map(len, rows))

    def row(label: str, weight: int) -> str:
        full, part = divmod(weight * BAR * 8 // tallest, 8)
        share = "<0.1%" if 0 < weight * 1000 < whole else f"{weight / whole:.1%}"
        return f"{label:>{width}} {share:>6} {'█' * full}{_EIGHTHS[part]}".rstrip()

    return "\n".join(row(label, weight) for label, weight in rows.items())


def _rows(counted: Odds) -> dict[str, int]:
    """A row for each total if they fit. Otherwise even bands, of which the outermost take in the thin tails."""
    totals = counted.totals
    if len(totals) <= MOST_ROWS and not counted.open_ended:
        return dict(zip(map(str, totals), counted.weights, strict=True))
    low, high = counted.quantile(_TAIL), counted.quantile(1 - _TAIL)
    step = (high - low) // MOST_ROWS + 1
    last = (high - low) // step
    bands: Counter[int] = Counter()
    for total, weight in zip(totals, counted.weights, strict=True):
        bands[min(max((total - low) // step, 0), last)] += weight

    def label(band: int) -> str:
        start = low + band * step if band else totals[0]
        end = low + (band + 1) * step - 1 if band < last else totals[-1]
        if band == last and counted.open_ended:
            return f"{start}+"
        return str(start) if start == end else f"{start}{'–' if start >= 0 else ' to '}{end}"

    return {label(band): bands[band] for band in range(last + 1)}
