"""The day as it stands, in as much detail as fits the board."""

from collections.abc import Sequence

from dreadpost.games.zombie import advice, words
from dreadpost.games.zombie.words import label
from dreadpost.messages import board as shared
from dreadpost.messages.text import (
    clip,
    excerpt,
    length,
    lines,
    names,
    paragraphs,
    plain,
    quote,
    room_link,
    small,
    when,
)
from dreadpost_rules.names import capped, counted, those
from dreadpost_rules.zombie.state import BOOST
from dreadpost_rules.zombie.view import Front, Sheet, ZombieView

# Under what one message holds, with room for mentions to be filled in.
ROOM = 3800
# At each step of detail, the longest that a name may be, and how many names a list may have.
DETAIL = ((80, 24), (80, 6), (24, 3), (12, 2))


def day_text(view: ZombieView) -> str:
    for step in range(len(DETAIL)):
        text = _Day(view, step).text()
        # A private board may run to several messages, so it keeps all its detail.
        if length(text) <= ROOM or view.table.viewer.seat:
            break
    return text


class _Day:
    def __init__(self, view: ZombieView, step: int) -> None:
        self.view, self.full = view, step == 0
        self.longest, self.most = DETAIL[step]

    def text(self) -> str:
        view = self.view
        turned = [front for front in view.fronts if front.aim == "turned"]
        hidden = turned[self.most :]
        finished = [stack.name for stack in view.stacks if stack.finished]
        return paragraphs(
            lines(f"## Day {view.day} · {plain(view.table.title)}", self._clock(), shared.clock(view.table)),
            advice.FIRST_DAY if view.day == 1 and self.full and not words.threatless(view) else "",
            self._mission() or self._no_threats(),
            *(self._front(front) for front in view.fronts if front not in hidden and front.needs is not None),
            f"And {len(hidden)} more who have turned: see `/board`." if hidden else "",
            lines(*(self._side(front) for front in view.fronts[-2 * self.most :] if front.needs is None)),
            f"**At dusk {self._names(view.doomed)} could die.**" if view.doomed else "",
            lines("**Survivors**, with the dice of their unspent traits", *map(self._survivor, view.sheets)),
            self._advice() if self.most > 3 else "",
            lines(
                small(
                    f"Stacks finished: {', '.join(finished) or 'none'}. "
                    + ("You are safe." if view.safe else "Finish two to be safe.")
                ),
                small("Spare hands can explore or scavenge, from **Act**."),
                shared.house_rules(view.table),
            ),
        )

    def _clock(self) -> str:
        table = self.view.table
        day, *others = table.waits
        playing = advice.in_play(self.view)
        if day.due:
            dusk = (
                f"Dusk is {when(day.due)}, or when all are ready ({sum(s.ready for s in playing)} of {len(playing)})."
            )
        else:
            dusk = "Dusk comes when the GM ends the day." if table.by_hand else "Dusk comes when all are ready."
        return lines(
            dusk,
            f"**Waiting for** {shared.awaited(table, day)}." if day.seats else self._lull(playing),
            *(
                f"{wait.stake} Waiting for {shared.awaited(table, wait)}."
                for wait in others
                if wait.seats and not wait.prompt.startswith("vote")
            ),
        )

    def _lull(self, playing: Sequence[Sheet]) -> str:
        table = self.view.table
        unready = [sheet.name for sheet in playing if not sheet.ready and sheet.seat not in table.away]
        if table.by_hand or table.paused_until or not unready:
            return "Nobody is awaited."
        return f"Everyone has moved. Dusk comes as soon as **Ready** is pressed by {self._names(unready)}."

    def _advice(self) -> str:
        view = self.view
        spared, healers = [sheet.name for sheet in advice.due_a_rest(view)], advice.could_heal(view)
        rota = "**Take turns to rest**, or you will all run out of traits on the same day."
        return lines(
            rota if advice.needs_a_rota(view) else "",
            f"{self._names(spared)} could best be spared to **Rest** today." if spared else "",
            f"{self._names(healers)} can heal a wound, from **My sheet**." if healers else "",
            "If your survivor is dead, **Join** brings in a new one at dawn." if words.anyone_dead(view) else "",
        )

    def _mission(self) -> str:
        view = self.view
        if not view.mission:
            return ""
        own = view.own.mission if view.own else None
        return lines(
            f"**Mission: {self._name(view.mission.name)}**, needs {view.mission.needs}",
            f"Teams roll in {', '.join(room_link(team.room) for team in view.teams)}. Totals are secret until dusk.",
            f"Your team has **{own.total}**." if own else "",
        )

    def _no_threats(self) -> str:
        return f"**No threats yet.** The GM adds them: {words.ADDING_THREATS}" if words.threatless(self.view) else ""

    def _front(self, front: Front) -> str:
        left = next(stack.remaining for stack in self.view.stacks if stack.name == front.stack)
        milestone = "milestone, with rewards" if self.full else "milestone"
        notes = [label(front), *those({words.threats_left(left): front.aim == "stack", milestone: front.milestone})]
        efforts = [f"{self._name(e.name)} {e.total}" + (" (leads)" if e.leads else "") for e in front.efforts]
        score = f"{', '.join(capped(efforts, self.most))}: **{words.still_needed(front.total, front.needs or 0)}**"
        at_dusk = f"At dusk: {words.at_dusk(front)}." if front.verdict != "beaten" else ""
        boosters = advice.could_boost(front, self.view) if self.most > 3 else []
        boost = f"{self._names(boosters)} can still add a +{BOOST}, from **My sheet**." if boosters else ""
        described = self.full and self.view.table.viewer.seat
        return lines(
            f"**{self._name(front.name)}** · needs {front.needs}",
            small(" · ".join(notes)),
            excerpt(quote(" ".join(front.description.split())), 200) if described else "",
            lines(score, at_dusk, boost) if efforts else f"Nobody is on it. {at_dusk}",
        )

    def _side(self, front: Front) -> str:
        rollers = self._names([effort.name for effort in front.efforts])
        return f"**{self._name(front.name)}**: " + (f"{front.total}, from {rollers}" if rollers else "not rolled yet")

    def _survivor(self, sheet: Sheet) -> str:
        facts = words.statuses(sheet, self.view)
        if sheet.fate == "alive" and not sheet.arriving:
            dice = "/".join(str(trait.dice) for trait in sheet.traits if not trait.spent)
            means = [f"{dice} dice" if dice else "no traits left", counted(len(sheet.tools), "tool")]
            facts = [
                *facts,
                *filter(None, [sheet.today, "ready" if sheet.ready else ""]),
                *(means if self.most > 3 else []),
            ]
        team = f" ({self._name(sheet.team)})" if sheet.team and self.most > 3 else ""
        return f"- **{self._name(sheet.name)}**{team}" + (f": {', '.join(facts)}" if facts else "")

    def _name(self, name: str) -> str:
        return plain(clip(name, self.longest))

    def _names(self, people: Sequence[str]) -> str:
        return names(capped([clip(name, self.longest) for name in people], self.most))
