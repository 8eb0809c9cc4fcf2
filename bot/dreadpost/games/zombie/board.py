"""The board: the lobby before the start, and then the day as it stands."""

from dreadpost.games.zombie import actions, words
from dreadpost.games.zombie.day_text import DayText
from dreadpost.plugin import BLOOD, BOOK, MOSS, NEXT, NIGHT, Button, Post, bold, excerpt, lines, plain, quote
from dreadpost.plugin import board as shared
from dreadpost_rules.zombie.state import MOST_SURVIVORS
from dreadpost_rules.zombie.view import ZombieView

# For a game with no opening. A long one is cut, since it has been posted whole.
PREMISE, PREMISE_LIMIT = "The dead are walking, and you are among the few who are left.", 400


def board(view: ZombieView, *, whole: bool = False) -> Post:
    """The pinned one has what needs doing. A private one has the rest too."""
    if view.day == 0:
        return _lobby(view)
    if view.table.phase != "playing":
        return _over(view)
    whole = whole or view.table.viewer.seat is not None
    buttons = [
        NEXT,
        actions.ACT.fresh_button(view)._replace(style="secondary"),
        actions.REST.fresh_button(view),
        actions.READY.fresh_button(view),
        *([] if whole else [Button("Details", "details")]),
        shared.MY_SHEET,
        shared.SAY,
        *([shared.HOW_TO_PLAY] if whole or view.day == 1 else []),
        *([actions.QUICK_JOIN.button(), shared.JOIN] if words.anyone_dead(view) else []),
        *([actions.END_DAY.fresh_button(view)] if view.table.has_gm else []),
        *shared.buttons(view.table),
    ]
    text = DayText(view, whole=whole).text()
    return Post(text, BLOOD if view.doomed else NIGHT, buttons=buttons, chapter=f"day {view.day}")


def _lobby(view: ZombieView) -> Post:
    stacks = ", ".join(f"{stack.remaining} {stack.name}" for stack in view.stacks if stack.remaining)
    starter = "GM" if view.table.has_gm else "host"
    return shared.lobby(
        view.table,
        lines(
            excerpt(quote(" ".join(view.premise.split())), PREMISE_LIMIT) or PREMISE,
            f"**Threats:** {stacks}" if stacks else f"**Threats:** none written yet. {words.ADDING_THREATS}",
        ),
        f"**Survivors** ({len(view.sheets)} of up to {MOST_SURVIVORS})",
        f"**Join** makes a survivor of your own, and **Quick join** hands you one. Then the {starter} starts the game.",
        [actions.QUICK_JOIN.button()],
    )


def _over(view: ZombieView) -> Post:
    verdict = {"safe": "Victory", "abandoned": "Ended"}.get(view.ending or "", "Defeat")
    fate = {"alive": "lost" if verdict == "Defeat" else "survived", **words.DEATHS}
    dead = [(name, how) for _, name, how in view.former if how != "alive"]
    cast = [*((sheet.name, sheet.fate) for sheet in view.sheets), *dead[-MOST_SURVIVORS:]]
    fates = [f"- {bold(name)}: {fate[how]}" for name, how in cast]
    text = lines(f"### {plain(view.table.title)}: {verdict} on Day {view.day}", *fates, shared.clock(view.table))
    colour = MOSS if view.ending == "safe" else NIGHT
    return Post(text, colour, buttons=[shared.EPILOGUE, BOOK, *shared.buttons(view.table)], chapter="over")
