"""How long a story is meant to take, and the rulings that follow from that."""

from typing import Literal, NamedTuple

from dreadpost_rules.model import DAY
from dreadpost_rules.table.pace import LIVE, Pace

Length = Literal["evening", "month", "season"]


class Pacing(NamedTuple):
    meaning: str
    # Unless the table sets another. Two daily visits can be nearly two days apart.
    pace: Pace
    # A scene's time, in paces.
    scene_share: float
    # How many labels the bot suggests for a conflict, and gives if the framer gave none.
    labels: int
    # Once this many dice are labelled, one active Condition is enough for a life to be at stake.
    shield_falls: int | None
    # At most this many scenes come between the reveal and the finale, and one more with over six players.
    hunt: int | None
    # A scene waits for its framer's last line even after they have attacked its whole cast, which can cost a day.
    framer_closes: bool = True


LENGTHS: dict[Length, Pacing] = {
    "evening": Pacing(
        "An evening, with everyone online at once", LIVE, scene_share=2, labels=2, shield_falls=7, hunt=2
    ),
    "month": Pacing(
        "About a month, at one visit a day",
        Pace(seconds=2 * DAY),
        scene_share=1,
        labels=2,
        shield_falls=8,
        hunt=3,
        framer_closes=False,
    ),
    "season": Pacing("A season of long scenes", Pace(), scene_share=2, labels=1, shield_falls=None, hunt=None),
}
