"""Many games, summed up in a table."""

from collections.abc import Iterator, Sequence
from statistics import fmean, median_low

from dreadpost.games.zombie.simulation.playing import Party, Result, play
from dreadpost_rules.names import split, whole_number
from dreadpost_rules.zombie.scenario import Scenario
from dreadpost_rules.zombie.state import MOST_SURVIVORS

USUAL_DAYS = range(7, 15)
HEADINGS = ("Survivors", "Difficulty", "Games", "Won", "Median days", "In 7-14 days", "Deaths", "Turnings")


def party_sizes(typed: str) -> list[int]:
    """From "5", "2-12" or "3,6"."""
    sizes: list[int] = []
    for item in split(typed) or [""]:
        ends = [whole_number(end, "number of survivors", 1, MOST_SURVIVORS) for end in item.split("-", 1)]
        sizes += range(min(ends), max(ends) + 1)
    return sizes


def games(scenarios: Sequence[Scenario], party: Party, seeds: range) -> Iterator[Result]:
    """The scenarios take turns."""
    return (play(scenarios[seed % len(scenarios)], party, seed) for seed in seeds)


def summary(party: Party, results: Sequence[Result]) -> tuple[str, ...]:
    return (
        str(party.survivors),
        party.difficulty,
        str(len(results)),
        f"{fmean(result.won for result in results):.1%}",
        str(median_low(result.days for result in results)),
        f"{fmean(result.days in USUAL_DAYS for result in results):.0%}",
        f"{fmean(result.deaths for result in results):.2f}",
        f"{fmean(result.turnings for result in results):.2f}",
    )


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(HEADINGS, *rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)) for row in (HEADINGS, *rows))
