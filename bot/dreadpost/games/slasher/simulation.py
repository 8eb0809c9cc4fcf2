"""Whole games on a calendar: the real rules and clock, and players who look in once a day and take advice."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

from dreadpost_rules.game import Advice, Command
from dreadpost_rules.model import DAY, Seat
from dreadpost_rules.simulator import Simulator, visit
from dreadpost_rules.slasher import events, lengths, locations, teenagers
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.slasher.view import SlasherView
from dreadpost_rules.table import clock, lobby
from dreadpost_rules.table.pace import Pace

MIDNIGHT = 20_000 * DAY
MOST_DAYS = 365
# Takes the move that a player would make on advice, and gives the one that is made instead.
Policy = Callable[[SlasherView, Command], Command]


def advised(view: SlasherView, command: Command) -> Command:
    return command


def split_up(view: SlasherView, command: Command) -> Command:
    """They play as well as the others, but go everywhere singly, and become Alone as soon as they can."""
    me = view.sheet_of(view.table.viewer.seat)
    if isinstance(command, Frame):
        return command.model_copy(update={"cast": command.cast.partition(",")[0], "theme": "attack"})
    answer, _, ordered = getattr(command, "order", "").partition(" ")
    if me and me.in_scene and not me.slasher and "Alone" in me.inactive and answer in ("blow", "give"):
        blows = ordered.split(", ")
        first = [*dict.fromkeys(["Alone", *blows])][: len(blows)]
        return command.model_copy(update={"order": f"{answer} {', '.join(first)}"})
    return command


def huddle(view: SlasherView, command: Command) -> Command:
    """After the reveal, every framer casts all the survivors that they can."""
    seat = view.table.viewer.seat
    others = [s for s in view.sheets if s.seat not in (None, seat) and s.on_stage and not s.slasher]
    if isinstance(command, Frame) and view.revealed and (cast := [s.name for s in others if "Alone" not in s.active]):
        return command.model_copy(update={"cast": ", ".join(cast)})
    return command


POLICIES: dict[str, Policy] = {"advised": advised, "huddle": huddle, "split": split_up}


class Group(NamedTuple):
    players: int
    length: lengths.Length
    pace: Pace
    policy: str
    # The chance that a player misses a day.
    absence: float


@dataclass
class Result:
    days: float = 0
    scenes: int = 0
    visits: int = 0
    idle: int = 0
    # The most visits in a row on which one player found nothing to do.
    longest_idle: int = 0
    first_death: float | None = None
    timeouts: int = 0
    conflicts: int = 0
    social: int = 0
    # None if it had not ended after a year.
    ending: str | None = None


class Simulation(Simulator):
    def __init__(self, group: Group, seed: int) -> None:
        super().__init__(SLASHER, b"%d" % seed, salt=1, now=MIDNIGHT)
        self.group, self.result, self._rng = group, Result(), random.Random(seed)
        self._choices = random.Random(f"choices {seed}")

    def play(self) -> Result:
        group, result, seats = self.group, self.result, range(1, self.group.players + 1)
        self._move(1, locations.Open(pace=group.pace, length=group.length, premise=""))
        for seat in seats:
            self._move(seat, teenagers.QuickJoin())
        self._move(1, lobby.Start())
        idle = dict.fromkeys(seats, 0)
        for day in range(MOST_DAYS):
            times = sorted((self._rng.randrange(DAY), seat) for seat in seats if self._rng.random() >= group.absence)
            for time, seat in times:
                self._wait_until(MIDNIGHT + day * DAY + time)
                if result.ending is None:
                    idle[seat] = 0 if self._visit(seat) else idle[seat] + 1
                    result.visits, result.idle = result.visits + 1, result.idle + (idle[seat] > 0)
                    result.longest_idle = max(result.longest_idle, idle[seat])
                if result.ending:
                    return result
        result.days = MOST_DAYS
        return result

    def _visit(self, seat: Seat) -> bool:
        """Does all that is advised, and says whether there was anything."""
        before = self.moves
        for command in visit(SLASHER, self.state, seat, self._choose):
            self._move(seat, command)
            if self.result.ending:
                break
        return self.moves > before

    def _choose(self, view: SlasherView, advice: Advice) -> Command:
        return POLICIES[self.group.policy](view, advice.filled(advice.answers(self._choices.randrange)))

    def _wait_until(self, then: int) -> None:
        while self.result.ending is None and (due := clock.next_tick(self.state.table)) is not None and due <= then:
            self.now = max(self.now, due)
            self.result.timeouts += any(deadline.due <= self.now for deadline in self.state.table.deadlines.values())
            self._move(None, clock.Tick())
        self.now = then

    def _move(self, seat: Seat | None, command: Command) -> None:
        result, day = self.result, (self.now - MIDNIGHT) / DAY
        for event in self.do(seat, command):
            if isinstance(event, events.Died) and result.first_death is None:
                result.first_death = day
            elif isinstance(event, events.ConflictOpened):
                result.conflicts, result.social = result.conflicts + 1, result.social + (event.arena == "Social")
            elif isinstance(event, events.StoryEnded):
                result.days, result.scenes, result.ending = day, event.scenes, event.ending


HEADINGS = (
    "Players", "Policy", "Games", "Days", "Longest game", "Scenes", "Idle visits", "Longest wait", "First death",
    "Earliest death", "Timeouts", "Social", "Teenagers win",
)  # fmt: skip
LEGEND = (
    "Days, scenes and the day of the first death are medians. The longest wait is the most daily visits in a row on "
    "which any player had nothing to do.\nThe earliest death is as a part of its game's length. Timeouts are per game. "
    "Social is a part of all conflicts."
)


def summary(group: Group, results: Sequence[Result]) -> list[str]:
    deaths = [(each.first_death, each.days) for each in results if each.first_death is not None]
    return [
        str(group.players),
        group.policy,
        str(len(results)),
        f"{median(each.days for each in results):.1f}",
        f"{max(each.days for each in results):.1f}",
        f"{median(each.scenes for each in results):g}",
        f"{sum(each.idle for each in results) / sum(each.visits for each in results):.0%}",
        str(max(each.longest_idle for each in results)),
        f"day {median(day for day, _ in deaths):.0f}" if deaths else "none",
        f"{min(day / days for day, days in deaths):.0%}" if deaths else "none",
        f"{sum(each.timeouts for each in results) / len(results):.2f}",
        f"{sum(each.social for each in results) / max(sum(each.conflicts for each in results), 1):.0%}",
        f"{sum(each.ending == 'slasher dead' for each in results) / len(results):.0%}",
    ]


def table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(HEADINGS, *rows, strict=True)]
    return "\n".join([*("  ".join(map(str.rjust, row, widths)) for row in (HEADINGS, *rows)), "", LEGEND])
