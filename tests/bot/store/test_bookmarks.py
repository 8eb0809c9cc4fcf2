from types import SimpleNamespace

from dreadpost.store.bookmarks import bookmark, position_of

GAME, OTHER = SimpleNamespace(seed=b"one"), SimpleNamespace(seed=b"two")


def test_a_bookmark_opens_at_its_place_in_its_own_game_only():
    for place in ((0, 0), (1, 2), (5_000_000, 900)):
        mark = bookmark(GAME, *place)
        assert (position_of(GAME, mark), position_of(OTHER, mark)) == (place, None)


def test_anything_else_is_no_bookmark():
    assert {position_of(GAME, mark) for mark in ("", "2", "zz", "00" * 12, "ab" * 40)} == {None}


def test_neighbouring_moves_have_bookmarks_with_nothing_in_common():
    marks = [bookmark(GAME, move, 0) for move in range(200)]
    assert all(len({mark[digit] for mark in marks}) == 16 for digit in range(24))
