from statistics import fmean

import pytest

from dreadpost.games.zombie.scenarios import BUNDLED, bundled
from dreadpost.games.zombie.simulation.playing import LAST_DAY, Party, Result, play
from dreadpost.games.zombie.simulation.policies import POLICIES
from dreadpost.games.zombie.simulation.report import games, summary
from dreadpost.games.zombie.story import telling
from dreadpost_rules.decide import decide
from dreadpost_rules.zombie.events import ThreatResolved

SCENARIOS = [bundled(key) for key in BUNDLED]


def party(survivors=4, difficulty="standard", policy="advised", absence=0.2, teams=0):
    return Party(survivors, difficulty, POLICIES[policy], absence, teams)


def win_rate(party, seeds):
    return fmean(result.won for result in games(SCENARIOS, party, range(seeds)))


def test_a_seed_plays_out_alike_in_every_bundled_scenario():
    for seed in range(2):
        assert len({play(scenario, party(), seed) for scenario in SCENARIOS}) == 1


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize(("survivors", "teams"), [(1, 0), (2, 0), (7, 2), (13, 0)])
def test_every_policy_plays_legal_moves_to_an_end(policy, survivors, teams):
    assert 2 <= play(SCENARIOS[0], party(survivors, "hard", policy, 0.3, teams), 0).days < LAST_DAY


def test_a_table_where_nobody_comes_does_not_win_or_hang():
    assert not play(SCENARIOS[0], party(absence=1), 0).won


@pytest.mark.parametrize(
    ("policy", "difficulty", "aim"),
    [("advised", "standard", 0.85), ("advised", "hard", 0.4), ("casual", "standard", 0.6)],
)
def test_the_levels_still_give_about_the_win_rates_they_were_set_for(policy, difficulty, aim):
    assert win_rate(party(4, difficulty, policy), 40) == pytest.approx(aim, abs=0.17)


def test_dusk_tells_no_sentence_twice_in_a_game(monkeypatch):
    told = []

    def listening(*move):
        outcome = decide(*move)
        for event in (event for event in outcome.events if isinstance(event, ThreatResolved)):
            told.extend(filter(None, [event.line, telling(event)]))
            assert not (event.line and telling(event)), "a general outcome could contradict its own"
        return outcome

    monkeypatch.setattr("dreadpost_rules.simulator.decide", listening)
    for seed, policy in enumerate(("advised", "casual", "reckless")):
        told.clear()
        play(SCENARIOS[seed], party(6, "standard", policy), seed)
        assert len(set(told)) == len(told) > 10


def test_a_summary_gives_win_rate_length_deaths_and_turnings():
    results = [Result(True, 6, 0, 0), Result(True, 7, 1, 0), Result(True, 14, 0, 0), Result(False, 15, 3, 1)]
    assert summary(party(), results) == ("4", "standard", "4", "75.0%", "7", "50%", "1.00", "0.25")
