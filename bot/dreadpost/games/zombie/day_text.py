"""Describes the current day: briefly for the pinned board, and in full for a private page."""

from collections.abc import Sequence

from dreadpost.games.zombie import words
from dreadpost.games.zombie.words import label
from dreadpost.plugin import board as shared
from dreadpost.plugin import clip, excerpt, lines, names, paragraphs, plain, quote, room_link, small, when
from dreadpost_rules.names import capped, counted, true_keys
from dreadpost_rules.zombie.state import BOOST
from dreadpost_rules.zombie.view import Front, Sheet, ZombieView

# On the pinned board: the longest that a name may be, the names in a list, the threats, and the largest party that
# gets a line for each survivor.
LONGEST, MOST_NAMES, MOST_THREATS, SMALL_PARTY = 32, 4, 8, 5
FIRST_DAY = (
    "**Finish two stacks to win.** Each day, Act once or Rest. Dice add up until dusk. **What now?** advises you."
)


class DayText:
    def __init__(self, view: ZombieView, *, whole: bool) -> None:
        self.view, self.whole = view, whole

    def text(self) -> str:
        view = self.view
        fronts = sorted(view.fronts, key=lambda front: (front.verdict == "beaten", front.cost != "physical"))
        shown = fronts if self.whole else fronts[:MOST_THREATS]
        more = f"And {len(fronts) - len(shown)} more: see **Details**." if shown != fronts else ""
        return paragraphs(
            lines(f"## Day {view.day} · {plain(view.table.title)}", *self._dangers(), self._clock()),
            FIRST_DAY if view.day == 1 and not words.threatless(view) else "",
            self._mission() or self._no_threats(),
            (paragraphs if self.whole else lines)(*map(self._front, shown), more),
            lines(self._survivors(), *self._hints(), small(self._score())),
            lines(small("Spare hands can explore or scavenge, from **Act**."), shared.house_rules(view.table))
            if self.whole
            else "",
        )

    def _dangers(self) -> list[str]:
        view, told = self.view, []
        for front in view.fronts:
            if front.cost == "physical" and front.victims:
                # A threat's name may be a plural, so no verb agrees with it.
                name, failed = self._name(front.name), front.verdict == "failed"
                way_out = f"It takes {front.short} more to beat {name}" if failed else f"Nobody is on {name}"
                told.append(f"**At dusk: {words.at_dusk(front, view.doomed)}.** {way_out}.")
        named = {front.victims[0] for front in view.fronts if front.cost == "physical" and len(front.victims) == 1}
        dying = [name for name in view.doomed if name not in named]
        return [
            *([f"**At dusk {self._names(dying)} could die.**"] if dying else []),
            *told[: None if self.whole else 3],
        ]

    def _clock(self) -> str:
        table = self.view.table
        if table.stopped:
            return shared.clock(table)
        day, *others = table.waits
        playing = words.in_play(self.view)
        if not (playing or table.by_hand):
            due = min((wait.due for wait in table.waits if wait.due and wait.prompt == "arrival"), default=day.due)
            dusk = f"Nobody is in play, so dawn comes {when(due)}." if due else "The day waits for somebody to play."
        elif day.due:
            ready = sum(sheet.ready for sheet in playing)
            dusk = f"Dusk is {when(day.due)}, or when all are ready ({ready} of {len(playing)})."
        else:
            dusk = "Dusk comes when the GM ends the day." if table.by_hand else "Dusk comes when all are ready."
        awaited = self._names([table.players.get(seat, "the GM") for seat in day.seats])
        return lines(
            dusk,
            f"**Waiting for** {awaited}." if day.seats else self._lull(playing),
            *(
                f"{wait.stake} Waiting for {shared.awaited(table, wait)}."
                for wait in others
                if wait.seats and not wait.prompt.startswith("vote")
            ),
            shared.clock(table),
        )

    def _lull(self, playing: Sequence[Sheet]) -> str:
        table = self.view.table
        unready = [sheet.name for sheet in playing if not sheet.ready and sheet.seat not in table.away]
        if table.by_hand or table.paused_until or not unready:
            return "Nobody is awaited."
        return f"Everyone has moved. Dusk comes as soon as **Ready** is pressed by {self._names(unready)}."

    def _hints(self) -> list[str]:
        view = self.view
        failed = [{effort.name for effort in front.efforts} for front in view.fronts if front.verdict == "failed"]
        boosters = [s.name for rollers in failed for s in view.sheets if s.boosts and s.name in rollers]
        wounded = {sheet.seat for sheet in view.sheets if sheet.wounded and sheet.fate == "alive"}
        healers = [sheet.name for sheet in words.in_play(view) if sheet.heals and wounded - {sheet.seat}]
        return [
            f"{self._names(boosters)} can still add a +{BOOST}." if boosters else "",
            f"{self._names(healers)} can heal a wound." if healers else "",
        ]

    def _score(self) -> str:
        view = self.view
        finished = [stack.name for stack in view.stacks if stack.finished]
        science = next(stack.remaining for stack in view.stacks if stack.name == "science")
        feared = view.looming or any(s.fate == "alive" and (s.wounded or s.disclosed) for s in view.sheets)
        parts = {
            f"Stacks finished: {', '.join(finished) or 'none'}.": True,
            "You are safe." if view.safe else "Finish two to be safe.": True,
            f"The cure is {counted(science, 'science threat')} away.": feared and science,
            f"Deaths: {view.deaths} of the {view.toll} that lose it.": view.toll and len(view.sheets) > 1,
        }
        return " ".join(true_keys(parts))

    def _mission(self) -> str:
        view = self.view
        if not view.mission:
            return ""
        own = view.own.mission if view.own else None
        return lines(
            f"**Mission: {self._name(view.mission.name)}**, needs {view.mission.needs}",
            f"Teams roll in {', '.join(room_link(team.room) for team in view.teams)}. Totals are secret until dusk.",
            f"**{self._names(view.mission.at_risk)} could die** if their team loses." if view.mission.at_risk else "",
            f"Your team has **{own.total}**." if own else "",
        )

    def _no_threats(self) -> str:
        return f"**No threats yet.** The GM adds them: {words.ADDING_THREATS}" if words.threatless(self.view) else ""

    def _front(self, front: Front) -> str:
        name = f"**{self._name(front.name)}**"
        if front.needs is None:
            rollers = self._names([effort.name for effort in front.efforts])
            return f"{name}: " + (f"{front.total}, from {rollers}" if rollers else "not rolled yet")
        left = next(stack.remaining for stack in self.view.stacks if stack.name == front.stack)
        short, at_dusk = front.needs - front.total, words.at_dusk(front, self.view.doomed)
        score = f"{front.total} of {front.needs}, " + (f"{short} to go" if short > 0 else "beaten")
        if not self.whole:
            kind = label(front) + (f", {left} left" if front.aim == "stack" else "")
            leaders = [f"{self._name(e.name)} {e.total} (leads)" for e in front.efforts if e.leads]
            # A wound is told at the top.
            told = front.verdict == "beaten" or (front.cost == "physical" and front.victims)
            unfaced = "Nobody is on it" if told else f"If left, {at_dusk}"
            news = [*leaders, "" if told else f"At dusk: {at_dusk}"] if front.efforts else [unfaced]
            standing = score if front.efforts else f"needs {front.needs}"
            return lines(f"{name} · {standing}", small(" · ".join(filter(None, [kind, *news]))))
        to_come = "the last of its stack" if left == 1 else f"{counted(left, 'threat')} left"
        notes = true_keys({to_come: front.aim == "stack", "milestone, with rewards": front.milestone})
        efforts = ", ".join(f"{plain(e.name)} {e.total}" + (" (leads)" if e.leads else "") for e in front.efforts)
        outlook = f"At dusk: {at_dusk}." if front.verdict != "beaten" else ""
        return lines(
            f"{name} · needs {front.needs}",
            small(" · ".join([label(front), *notes])),
            excerpt(quote(" ".join(front.description.split())), 200),
            lines(f"{efforts}: **{score}**", outlook) if efforts else f"Nobody is on it. {outlook}",
        )

    def _survivors(self) -> str:
        view = self.view
        if self.whole:
            return lines("**Survivors**, with the dice of their unspent traits", *map(self._survivor, view.sheets))
        if len(view.sheets) <= SMALL_PARTY:
            return lines(*map(self._survivor, view.sheets))
        groups: dict[str, list[str]] = {}
        for sheet in view.sheets:
            for status in (*words.statuses(sheet, view), *["resting"] * (sheet.today == "resting")):
                groups.setdefault(status[0].upper() + status[1:].partition(" ×")[0], []).append(sheet.name)
        everyone = len(words.in_play(view))
        return " ".join(
            f"**{status}:** {'everyone' if len(people) == everyone > 2 else self._names(people)}."
            for status, people in groups.items()
        )

    def _survivor(self, sheet: Sheet) -> str:
        facts = words.statuses(sheet, self.view)
        if sheet.fate == "alive" and not sheet.arriving:
            dice = "/".join(str(trait.dice) for trait in sheet.traits if not trait.spent)
            facts += filter(None, [sheet.today, "ready" if sheet.ready else ""])
            facts += [f"{dice} dice" if dice else "no traits left", counted(len(sheet.tools), "tool")]
        team = f" ({self._name(sheet.team)})" if sheet.team else ""
        return f"- **{self._name(sheet.name)}**{team}" + (f": {', '.join(facts)}" if facts else "")

    def _name(self, name: str) -> str:
        return plain(name if self.whole else clip(name, LONGEST))

    def _names(self, people: Sequence[str]) -> str:
        if self.whole:
            return names(people)
        # "And 1 more" would save nothing.
        return names(capped([clip(name, LONGEST) for name in people], MOST_NAMES + (len(people) == MOST_NAMES + 1)))
