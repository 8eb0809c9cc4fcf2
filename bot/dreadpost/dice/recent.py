"""Each user's latest free rolls. They are kept in memory only, so that a roll never waits for the database."""

from dreadpost.lru import LRU

MOST_USERS, MOST_ROLLS = 10_000, 15
# Discord's limit on a suggestion.
LONGEST = 100


class RecentRolls:
    def __init__(self) -> None:
        self._rolls: LRU[int, list[str]] = LRU(MOST_USERS)

    def note(self, user_id: int, text: str) -> None:
        if len(text) <= LONGEST:
            earlier = [other for other in self.of(user_id) if other != text]
            self._rolls.keep(user_id, [text, *earlier[: MOST_ROLLS - 1]])

    def of(self, user_id: int) -> list[str]:
        return self._rolls.get(user_id, [])
