from statistics import fmean

import pytest

from dreadpost.games.zombie.scenarios import BUNDLED, bundled
from dreadpost.games.zombie.simulation.playing import Party, Result, play
from dreadpost.games.zombie.simulation.policies import POLICIES
from dreadpost.games.zombie.simulation.report import games, summary

SCENARIOS = [bundled(key) for key in BUNDLED]


def party(survivors=4, difficulty="standard", policy="sensible", absence=0.1):
    return Party(survivors, difficulty, POLICIES[policy], absence)


def win_rate(party, seeds):
    return fmean(result.won for result in games(SCENARIOS, party, range(seeds)))


def test_a_seed_plays_out_alike_in_every_bundled_scenario():
    for seed in range(4):
        assert len({play(scenario, party(), seed) for scenario in SCENARIOS}) == 1


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("survivors", [1, 2, 7, 24])
def test_every_policy_plays_legal_moves_to_an_end(policy, survivors):
    for result in games(SCENARIOS, party(survivors, "hard", policy, absence=0.3), range(2)):
        assert result.days >= 2
        assert result.deaths + result.turnings <= survivors - result.won


def test_a_table_where_nobody_comes_does_not_win_or_hang():
    assert not play(SCENARIOS[0], party(absence=1), 0).won


@pytest.mark.parametrize(("difficulty", "aim"), [("easy", 0.9), ("standard", 0.7), ("hard", 0.4)])
def test_the_levels_still_give_about_the_win_rates_they_were_set_for(difficulty, aim):
    assert fmean(win_rate(party(size, difficulty), 50) for size in (3, 5)) == pytest.approx(aim, abs=0.12)


def test_planning_pays():
    assert win_rate(party(), 15) > max(win_rate(party(policy=policy), 15) for policy in ("casual", "reckless")) + 0.3


def test_a_rota_for_rest_is_worth_less_than_the_rest_of_the_plan():
    assert win_rate(party(4, "easy", "no-rota"), 20) > win_rate(party(4, "easy", "rota-only"), 20) + 0.3


def test_a_summary_gives_win_rate_length_deaths_and_turnings():
    results = [Result(True, 6, 0, 0), Result(True, 7, 1, 0), Result(True, 14, 0, 0), Result(False, 15, 3, 1)]
    assert summary(party(), results) == ("4", "standard", "4", "75.0%", "7", "50%", "1.00", "0.25")
