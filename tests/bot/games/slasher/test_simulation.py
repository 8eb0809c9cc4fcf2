from click.testing import CliRunner

from dreadpost.cli import main
from dreadpost.games.slasher.simulation import HEADINGS, Group, Simulation
from dreadpost_rules.slasher.lengths import LENGTHS


def test_six_daily_visitors_finish_in_about_a_month_and_nobody_only_watches():
    group = Group(6, "month", LENGTHS["month"].pace, "advised", 0)
    results = [Simulation(group, seed).play() for seed in range(3)]
    assert sorted(each.days for each in results)[1] <= 28
    assert sum(each.social for each in results) >= sum(each.conflicts for each in results) / 5
    for each in results:
        assert each.ending and not each.timeouts and each.first_death > each.days / 4
        assert each.idle < each.visits / 3 and each.longest_idle <= 4


def test_the_command_prints_a_row_for_each_table_and_refuses_one_of_nine():
    options = ["simulate", "--game", "slasher", "--games", "1", "--absence", "0.3", "-p", "split", "-p", "huddle"]
    printed = CliRunner().invoke(main, [*options, "--players", "3"]).stdout.splitlines()
    assert all(heading in printed[0] for heading in HEADINGS)
    assert [row.split()[:2] for row in printed[1:3]] == [["3", "split"], ["3", "huddle"]]
    assert "from 3 to 8" in CliRunner().invoke(main, [*options, "--players", "9"]).stderr
