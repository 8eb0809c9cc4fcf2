import pytest
from click.testing import CliRunner

from dreadpost.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "cellar.csv").write_text("stack,name,level,beaten,notes\nphysical,Rats,1,They scatter.,\n")
    return path


def test_scenario_prints_what_it_understood(file):
    printed = run("scenario", file).stdout
    assert "Physical, in order: Rats (level 1)\nMaterial: empty, so out of play." in printed
    assert "  Beaten: They scatter." in printed
    assert "Ignored 1 column: “notes”" in printed


def test_scenario_fails_with_the_row_column_and_cause(file):
    file.write_text("stack,name,level\nphysical,Rats,many\n")
    result = run("scenario", file)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Row 2, column level: The level must be a whole number" in result.stderr


def test_simulate_prints_a_row_for_each_party_and_difficulty():
    rows = [line.split()[:3] for line in run("simulate", "-n", "2-3", "-g", 2).stdout.splitlines()[1:]]
    assert rows == [[size, level, "2"] for size in "23" for level in ("easy", "standard", "hard")]


def test_simulate_plays_a_file_of_your_own(file):
    printed = run("simulate", "-s", file, "-n", 3, "-d", "hard", "-g", 4, "--absence", 0).stdout
    assert printed.splitlines()[1].split() == ["3", "hard", "4", "100.0%", "1", "0%", "0.00", "0.00"]


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [("-n", "2-25", "from 1 to 24"), ("-p", "brave", "advised, mixed"), ("-s", "x.csv", "Low Water")],
)
def test_simulate_names_the_choices_for_a_bad_option(option, value, cause):
    result = run("simulate", option, value)
    assert result.exit_code == 2
    assert cause in result.stderr
