"""The table of win rates in docs/scenarios.md. `CALIBRATION=1 pytest -s` on this file takes about ten minutes."""

import os
from statistics import fmean, median_low

import pytest

from dreadpost.games.zombie.scenarios import BUNDLED, bundled
from dreadpost.games.zombie.simulation.playing import Party
from dreadpost.games.zombie.simulation.policies import POLICIES
from dreadpost.games.zombie.simulation.report import USUAL_DAYS, games

pytestmark = pytest.mark.skipif(not os.environ.get("CALIBRATION"), reason="set CALIBRATION=1")
SEEDS, MARGIN = 100, 0.05


@pytest.mark.parametrize(
    ("policy", "difficulty", "teams", "least", "most"),
    [
        ("advised", "standard", 0, 0.8, 0.9),
        ("casual", "standard", 0, 0.25, 0.65),
        ("mixed", "standard", 0, 0.65, 0.65),
        ("advised", "hard", 0, 0.4, 0.4),
        ("casual", "easy", 0, 0.5, 1),
        ("advised", "standard", 2, 0.8, 0.9),
        ("advised", "easy", 0, 0.95, 1),
    ],
)
def test_a_thousand_games_of_3_to_12_survivors_are_won_at_the_rate_aimed_at(policy, difficulty, teams, least, most):
    scenarios, results, row = [bundled(key) for key in BUNDLED], [], []
    for size in range(3, 13):
        party = Party(size, difficulty, POLICIES[policy], 0.2, teams)
        results += games(scenarios, party, range(1000 * size, 1000 * size + SEEDS))
        row.append(f"{fmean(result.won for result in results[-SEEDS:]):.0%}")
    won, days = fmean(result.won for result in results), [result.days for result in results]
    told, turned = fmean(result.told for result in results), fmean(result.turnings > 0 for result in results)
    usual = fmean(day in USUAL_DAYS for day in days)
    print(f"\n{policy} {difficulty}, {teams} teams: {won:.1%} won; by size {' '.join(row)}", flush=True)
    print(f"median {median_low(days)} days, {usual:.0%} in 7 to 14; told {told:.0%}, turned {turned:.0%}", flush=True)
    assert least - MARGIN <= won <= most + MARGIN
    # Missions add days, and so rolls to turn.
    if (policy, difficulty) == ("advised", "standard"):
        assert told >= 0.6 and 0.25 <= turned <= 0.45 + MARGIN * bool(teams) and usual > 0.5
