import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from dreadpost.games.zombie.scenarios import BUNDLED, bundled
from dreadpost.games.zombie.scenarios.reader import read
from dreadpost.games.zombie.scenarios.writer import STARTER, write
from dreadpost_rules.zombie.scenario import Card, Scenario
from dreadpost_rules.zombie.state import Threat


def test_whole_scenarios_come_back_unchanged():
    for scenario in (STARTER, *map(bundled, BUNDLED)):
        assert read(write(scenario)) == (scenario, [])


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("=+-@'\",;\t\n aé1", min_size=1, max_size=8).map(str.strip).filter(bool))
def test_text_stays_text_and_comes_back_unchanged(text):
    threat = Threat(name=" ".join(text.split()), description=text, failed_line=text)
    scenario = Scenario(opening=text, cards=[Card(stack="science", threat=threat)])
    cells = [cell for row in csv.reader(io.StringIO(write(scenario).decode("utf-8-sig"))) for cell in row]
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)
    assert read(write(scenario)).scenario == scenario
