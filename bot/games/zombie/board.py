"""The board: the lobby before the start, and then the day as it stands."""

from bot.games.zombie import words
from bot.games.zombie.words import button, label
from bot.ui import board as shared
from bot.ui.post import AMBER, BLOOD, MOSS, NIGHT, Button, Post
from bot.ui.text import bold, clip, length, lines, mention, names, paragraphs, plain, quote, room_link, small, when
from rules.names import counted
from rules.zombie.state import MOST_SURVIVORS
from rules.zombie.view import Front, Sheet, ZombieView

# Under what one message holds, with room for mentions to be filled in.
ROOM = 3800
# At each step of detail, the longest that a name may be, and how many names a list may have.
DETAIL = ((80, 24), (80, 6), (24, 3), (12, 2))


def board(view: ZombieView) -> Post:
    if view.day == 0:
        return _lobby(view)
    if view.table.phase != "playing":
        return _over(view)
    texts = (_Day(view, step).text() for step in range(len(DETAIL)))
    # A private board may run to several messages, so it keeps all its detail.
    text = next((text for text in texts if length(text) <= ROOM or view.table.viewer.seat), _Day(view, -1).text())
    buttons = [
        button("act", view.day),
        button("rest", view.day),
        button("ready", view.day),
        shared.MY_SHEET,
        shared.HOW_TO_PLAY,
        *([button("end day", view.day)] if view.table.has_gm else []),
        *shared.buttons(view.table),
    ]
    return Post(text, BLOOD if view.doomed else NIGHT, buttons=buttons, chapter=f"day {view.day}")


def _lobby(view: ZombieView) -> Post:
    table = view.table
    if table.phase == "closed":
        return Post(f"### {plain(table.title)}\nThis lobby is closed.", NIGHT, chapter="lobby")
    survivors = [f"- {bold(sheet.name)}, {mention(sheet.seat)}" for sheet in view.sheets]
    stacks = ", ".join(f"{stack.remaining} {stack.name}" for stack in view.stacks if stack.remaining)
    text = paragraphs(
        lines(f"### Lobby: {plain(table.title)}", shared.terms(table), f"**Threats:** {stacks or 'none written yet'}"),
        lines(f"**Survivors** ({len(survivors)} of up to {MOST_SURVIVORS})", *survivors or ["Nobody yet."]),
        shared.clock(table),
        f"**Join** makes a survivor of your own, and **Quick join** hands you one. Then the "
        f"{'GM' if table.has_gm else 'host'} starts the game.",
    )
    buttons = [
        shared.JOIN,
        words.QUICK_JOIN,
        shared.START,
        shared.HOW_TO_PLAY,
        Button("Settings", "settings"),
        Button("House rules", "house-rules", "lobby"),
    ]
    return Post(text, AMBER, buttons=buttons, chapter="lobby")


def _over(view: ZombieView) -> Post:
    verdict = {"safe": "Victory", "abandoned": "Ended"}.get(view.ending or "", "Defeat")
    fates = [
        f"- {bold(s.name)}: {'survived' if s.fate == 'alive' else words.statuses(s, view)[0]}" for s in view.sheets
    ]
    text = lines(f"### {plain(view.table.title)}: {verdict} on Day {view.day}", *fates, shared.clock(view.table))
    colour = MOSS if view.ending == "safe" else NIGHT
    return Post(text, colour, buttons=[shared.EPILOGUE, *shared.buttons(view.table)], chapter="over")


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
            self._mission(),
            *(self._front(front) for front in view.fronts if front not in hidden and front.needs is not None),
            f"And {len(hidden)} more who have turned: see `/board`." if hidden else "",
            lines(*(self._side(front) for front in view.fronts[-2 * self.most :] if front.needs is None)),
            f"**At dusk {self._names(view.doomed)} could die.**" if view.doomed else "",
            lines("**Survivors**", *map(self._survivor, view.sheets)),
            lines(
                small(
                    f"Finished: {', '.join(finished) or 'no stack yet'}. "
                    + ("You are safe." if view.safe else "Finish two to be safe.")
                ),
                small("Spare hands can explore or scavenge, from **Act**."),
                shared.house_rules(view.table),
            ),
        )

    def _clock(self) -> str:
        table = self.view.table
        day, *others = table.waits
        playing = [s for s in self.view.sheets if s.fate == "alive" and not s.arriving and s.seat not in table.benched]
        if day.due:
            dusk = (
                f"Dusk is {when(day.due)}, or when all are ready ({sum(s.ready for s in playing)} of {len(playing)})."
            )
        else:
            dusk = "Dusk comes when the GM ends the day." if table.by_hand else "Dusk comes when all are ready."
        return lines(
            dusk,
            f"**Waiting for** {shared.awaited(table, day)}." if day.seats else "Nobody is awaited.",
            *(
                f"{wait.stake} Waiting for {shared.awaited(table, wait)}."
                for wait in others
                if wait.seats and not wait.prompt.startswith("vote")
            ),
        )

    def _mission(self) -> str:
        view = self.view
        if not view.mission:
            return ""
        own = view.own.mission if view.own else None
        return lines(
            f"**Mission: {self._name(view.mission.name)}**, needs {view.mission.needs}",
            "Teams roll in "
            + ", ".join(room_link(team.room) for team in view.teams)
            + ". Totals are secret until dusk.",
            f"Your team has **{own.total}**." if own else "",
        )

    def _front(self, front: Front) -> str:
        left = next(stack.remaining for stack in self.view.stacks if stack.name == front.stack)
        notes = [
            label(front),
            *([words.threats_left(left)] if front.aim == "stack" else []),
            *["milestone"] * front.milestone,
        ]
        efforts = [f"{self._name(e.name)} {e.total}{' (leads)' * e.leads}" for e in front.efforts[: self.most]]
        efforts += [f"{len(front.efforts) - self.most} more"] * (len(front.efforts) > self.most)
        return lines(
            f"**{self._name(front.name)}** · needs {front.needs}",
            small(" · ".join(notes)),
            quote(clip(" ".join(front.description.split()), 200)) if self.full and self.view.table.viewer.seat else "",
            f"{', '.join(efforts)}: **{words.still_needed(front.total, front.needs or 0)}**" if efforts else "",
            ""
            if front.verdict == "beaten"
            else f"{'At' if efforts else 'Nobody is on it. At'} dusk: {words.at_dusk(front)}.",
        )

    def _side(self, front: Front) -> str:
        rollers = self._names([effort.name for effort in front.efforts])
        return f"**{self._name(front.name)}**: " + (f"{front.total}, from {rollers}" if rollers else "not rolled yet")

    def _survivor(self, sheet: Sheet) -> str:
        facts = words.statuses(sheet, self.view)
        if sheet.fate == "alive" and not sheet.arriving:
            dice = "/".join(str(trait.dice) for trait in sheet.traits if not trait.spent)
            means = [f"traits {dice}" if dice else "no traits left", counted(len(sheet.tools), "tool")]
            facts = [*facts, *filter(None, [sheet.today, "ready" * sheet.ready]), *(means if self.most > 3 else [])]
        team = f" ({self._name(sheet.team)})" if sheet.team and self.most > 3 else ""
        return f"- **{self._name(sheet.name)}**{team}" + (f": {', '.join(facts)}" if facts else "")

    def _name(self, name: str) -> str:
        return plain(clip(name, self.longest))

    def _names(self, people: tuple[str, ...] | list[str]) -> str:
        shown = [clip(name, self.longest) for name in people[: self.most]]
        return names(shown + [f"{len(people) - self.most} more"] * (len(people) > self.most))
