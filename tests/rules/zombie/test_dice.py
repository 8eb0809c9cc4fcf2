from itertools import product

import pytest

from dreadpost_rules.zombie.dice import Pool, chance


@pytest.mark.parametrize("needed", [-3, 0, 1, 7, 12, 17, 18])
def test_the_chance_of_mixed_pools_is_that_of_counting_every_throw(needed):
    throws = list(product(range(1, 7), repeat=4))
    hits = sum(a + b - 1 + c - 1 + max(0, d - 5) >= needed for a, b, c, d in throws)
    assert chance([Pool(1), Pool(2, 1), Pool(1, 5), Pool(3, 9)], needed) == pytest.approx(hits / len(throws))
