"""What a GM writes ahead of time, and the moments at which it is told."""

import re
from collections.abc import Mapping

from dreadpost_rules.audience import EVERYONE, GM
from dreadpost_rules.game import NEXT_ROUND, Command, Context, Event, Events, State, Writing
from dreadpost_rules.model import Malformed, OverLimit, Stale
from dreadpost_rules.names import fold, pick, within
from dreadpost_rules.personal import Impersonal, Prose, Quoting
from dreadpost_rules.table.state import Scene, Table
from dreadpost_rules.table.statuses import count_down

MOST_SCENES = 25
# How many rounds beyond the next one a scene can be prepared for.
HORIZON = 10
_NEXT = re.compile(r"tomorrow(?: morning)?|(?:at )?(?:the )?(?:next|dawn|morning|next (?:dawn|day|round|morning))|")
_NUMBERED = re.compile(r"(?:(?:at|on|the|dawn|of|day|round) ?)*(\d{1,4})")
_HAPPENS = re.compile(
    r"(?:when |once |after )?(?:the )?(.+?) (?:is |are |gets? |has |have )?"
    r"(?:(falls?|fallen|beaten|defeated|killed|dead|dies?)|surfaces?|appears?|arrives?|(?:shows?|comes?) up)"
)


class Moment(Event, kind=None):
    """A game yields this where whatever was prepared for one of its `Rules.moments` belongs. It is never stored."""

    key: Impersonal


def moment(key: str) -> Moment:
    return Moment(to=EVERYONE, key=key)


# Where the words of /gm dawn go: after one round's outcome, and before the next round begins.
BETWEEN_ROUNDS = moment("between")


def round_begins(number: int) -> list[Moment]:
    return [moment(NEXT_ROUND), moment(f"round {number}")]


def rounds_after(number: int, next_label: str, later_label: str) -> dict[str, str]:
    """The moments that `round_begins` will yield. `later_label` has a {} for the number."""
    later = range(number + 2, number + 2 + HORIZON)
    return {NEXT_ROUND: next_label, **{f"round {n}": later_label.format(n) for n in later}}


class Prepared(Writing, kind="table.Prepared"):
    """With neither text nor image, a scene has been dropped."""

    filed = True
    when: Quoting
    image: Prose = ""


class Narrated(Writing, kind="table.Narrated"):
    image: Prose = ""
    # The move that prepared it, or 0 if it was written as it was told.
    prepared: int = 0


class Prepare(Command, kind="table.Prepare"):
    attends = False
    text: Prose = ""
    image: Prose = ""
    # A moment's key or label. Empty for the next round, or for the moment of the scene that it replaces.
    when: str = ""
    # The move that prepared an earlier scene. With no text and no image, that is dropped.
    replaces: int | None = None

    def apply(self, state: State, ctx: Context) -> Events:
        table, text = state.table, within(self.text, "scene")
        table.require_gm(ctx.actor)
        table.require_phase("lobby", "playing")
        old = next((scene for scene in table.untold if scene.move == self.replaces), None)
        if self.replaces is not None and old is None:
            raise Stale("That scene has been told or changed since. /gm secrets shows those that are waiting.")
        if not (old or text or self.image):
            raise Malformed("The scene is empty. Write something, or attach an image.")
        if not old and len(table.untold) >= MOST_SCENES:
            raise OverLimit(f"{MOST_SCENES} scenes are waiting already. Drop one from /gm secrets first.")
        key, when = (old.key, old.when) if old and self.when in ("", old.key) else self._moment(state, ctx)
        place = table.scenes.index(old) if old else len(table.scenes)
        new = Scene(move=ctx.move, author=ctx.seat, key=key, when=when)
        table.scenes[place : place + 1] = [new] if text or self.image else []
        yield Prepared(to=GM, author=ctx.seat, text=text, image=self.image, when=when)

    def _moment(self, state: State, ctx: Context) -> tuple[str, str]:
        moments = ctx.rules.moments(state)
        key = moment_named(self.when, moments)
        return key, moments[key]


def moment_named(typed: str, moments: Mapping[str, str]) -> str:
    """The key of a moment, from that key, its label or everyday words for it."""
    said = fold(typed).rstrip(".")
    if typed in moments or _NEXT.fullmatch(said):
        return typed if typed in moments else NEXT_ROUND
    if found := _NUMBERED.fullmatch(said):
        if (key := f"round {int(found[1])}") in moments:
            return key
        if f"round {int(found[1]) + 1}" in moments:
            return NEXT_ROUND
        raise OverLimit(
            f"A scene can be kept for the next round, or one of the {HORIZON} after it. Pick from the list."
        )
    if found := _HAPPENS.fullmatch(said):
        label = re.compile(rf"when (?:the )?(.+) {'falls' if found[2] else 'surfaces'}", re.IGNORECASE)
        if named := [(fits[1], key) for key, words in moments.items() if (fits := label.fullmatch(words))]:
            return pick(found[1], named, f"threat that has yet to {'fall' if found[2] else 'surface'}")
    return pick(typed, ((label, key) for key, label in moments.items()), "moment to come")


def telling(events: Events, state: State, ctx: Context) -> Events:
    """Puts what was prepared in the place of each moment, and runs the statuses' timers as a round begins."""
    table = state.table
    for event in events:
        if not isinstance(event, Moment):
            yield event
            continue
        if event.key == NEXT_ROUND:
            yield from count_down(state, ctx)
        if table.scenes and table.has_gm:
            yield from _tell(event.key, table, ctx)


def _tell(key: str, table: Table, ctx: Context) -> Events:
    undoable = table.steps[0][0] if table.steps else ctx.move
    table.scenes = [scene for scene in table.scenes if not 0 < scene.told < undoable]
    for scene in table.untold:
        if scene.key != key:
            continue
        scene.told = ctx.move
        # Read from the journal, so that it is told as /fix has left it.
        for written in ctx.look_up(scene.move) if ctx.look_up else ():
            if isinstance(written, Prepared) and (written.text or written.image):
                yield Narrated(
                    to=EVERYONE, prepared=scene.move, **written.model_dump(include={"author", "text", "image"})
                )
