"""The tables of win rates in docs/scenarios.md. `CALIBRATION=1 pytest -s` on this file takes about three minutes."""

import os
from math import sqrt
from statistics import fmean, median_low

import pytest

from dreadpost.games.zombie.scenarios import BUNDLED, bundled
from dreadpost.games.zombie.simulation.playing import Party
from dreadpost.games.zombie.simulation.policies import POLICIES
from dreadpost.games.zombie.simulation.report import USUAL_DAYS, games

pytestmark = pytest.mark.skipif(not os.environ.get("CALIBRATION"), reason="set CALIBRATION=1")
MARGIN, FIRST_SEED = 0.05, 1_130_000
SMALL_PARTIES_SEED = 1_700_000


def played(size, policy, difficulty, teams, seeds):
    first = (FIRST_SEED if size > 2 else SMALL_PARTIES_SEED) * size
    party = Party(size, difficulty, POLICIES[policy], 0.2, teams)
    return list(games([bundled(key) for key in BUNDLED], party, range(first, first + seeds)))


def could_be_on_aim(results, least, most):
    """One size has too few games to be held to the margin alone, so it gets two standard errors besides."""
    won = fmean(result.won for result in results)
    nearest = min(max(won, least), most)
    room = MARGIN + 2 * sqrt(nearest * (1 - nearest) / len(results))
    return least - room <= won <= most + room


@pytest.mark.parametrize(
    ("policy", "difficulty", "teams", "seeds", "least", "most"),
    [
        ("mixed", "standard", 0, 100, 0.65, 0.65),
        ("advised", "standard", 2, 20, 0.8, 0.9),
        ("advised", "standard", 0, 60, 0.8, 0.9),
        ("casual", "standard", 0, 100, 0.25, 0.65),
        ("advised", "hard", 0, 50, 0.4, 0.4),
        ("advised", "easy", 0, 10, 0.95, 1),
        ("casual", "easy", 0, 20, 0.5, 1),
    ],
)
def test_each_party_of_3_to_12_survivors_wins_at_the_rate_aimed_at(policy, difficulty, teams, seeds, least, most):
    by_size = {size: played(size, policy, difficulty, teams, seeds) for size in range(3, 13)}
    results = [result for some in by_size.values() for result in some]
    won, days = fmean(result.won for result in results), [result.days for result in results]
    told, turned = fmean(result.told for result in results), fmean(result.turnings > 0 for result in results)
    usual = fmean(day in USUAL_DAYS for day in days)
    row = " ".join(f"{fmean(result.won for result in some):.1%}" for some in by_size.values())
    print(f"\n{policy} {difficulty}, {teams} teams: {won:.1%} won; by size {row}", flush=True)
    print(f"median {median_low(days)} days, {usual:.0%} in 7 to 14; told {told:.0%}, turned {turned:.0%}", flush=True)
    assert least - MARGIN <= won <= most + MARGIN
    assert [size for size, some in by_size.items() if not could_be_on_aim(some, least, most)] == []
    if (policy, difficulty) == ("advised", "standard"):
        assert told >= 0.6 and 0.25 <= turned <= 0.45 and usual > 0.5


@pytest.mark.parametrize(("size", "seeds"), [(1, 300), (2, 300)])
@pytest.mark.parametrize(
    ("difficulty", "least", "most"), [("easy", 0.95, 1), ("standard", 0.8, 0.9), ("hard", 0.4, 0.4)]
)
def test_the_smallest_parties_win_at_about_the_advised_rates(size, seeds, difficulty, least, most):
    results = played(size, "advised", difficulty, 0, seeds)
    won, days = fmean(result.won for result in results), median_low(result.days for result in results)
    print(f"\n{size} advised {difficulty}: {won:.1%} won; median {days} days", flush=True)
    assert could_be_on_aim(results, least, most)
