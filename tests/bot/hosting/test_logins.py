import pytest

from dreadpost.hosting.logins import pause
from dreadpost_rules.model import DAY


def test_hundreds_of_restarts_are_not_slowed():
    assert {pause(1000, 1000 - used, DAY, 1) for used in range(500)} == {0}


@pytest.mark.parametrize("lifetime", [0.01, 1, 60])
@pytest.mark.parametrize("processes", [1, 4, 16])
def test_no_crash_loop_uses_up_a_days_logins(lifetime, processes):
    """Each process asks, waits as it is told, logs in, and crashes."""
    remaining, logins_at = 1000, [0.0] * processes
    while (now := min(logins_at)) < DAY:
        remaining -= 1
        logins_at[logins_at.index(now)] = now + lifetime + pause(1000, remaining, DAY - now - lifetime, processes)
    assert remaining >= 25
