from datetime import UTC, datetime

import pytest

from dreadpost.demo import simulator
from dreadpost.engine import unit_of_work


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    """The dice depend on the seed, and on the id of the move that starts the game."""
    set_up = simulator.set_name_and_date
    monkeypatch.setattr(unit_of_work, "new_seed", lambda: bytes(32))
    monkeypatch.setattr(
        simulator, "set_name_and_date", lambda env, name, now: set_up(env, name, datetime(2027, 1, 1, tzinfo=UTC))
    )
