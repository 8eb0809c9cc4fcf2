"""How events read afterwards, in the recap and the book. A game adds its own with `.register`, as for `tell`."""

from collections.abc import Collection, Sequence
from functools import singledispatch
from typing import NamedTuple

from dreadpost.messages.post import Post
from dreadpost.messages.telling import Told, tell, words_of
from dreadpost.messages.text import bold, lines, plain, quote, small
from dreadpost_rules.game import Event, Writing
from dreadpost_rules.table import desk, ending, statuses, steps, whispers
from dreadpost_rules.table import events as e
from dreadpost_rules.table.admission import AnswerGiven, JoinAsked, RequestAnswered, RequestSent, RequestWithdrawn
from dreadpost_rules.table.prepared import Prepared


@singledispatch
def retell(event: Event) -> Told:
    """An event as part of the story. By default it is as it was told, unless that was a prompt or small print."""
    told = tell(event)
    words = words_of(told)
    only_small_print = words.startswith("-# ") and "\n" not in words
    return None if only_small_print or (event.family != "table" and _is_prompt(told)) else told


def leave_out(*kinds: type[Event]) -> None:
    """Keeps these events, which meant something only at the time, out of the recap and the book."""
    for kind in kinds:
        retell.register(kind, lambda event: None)


def _is_prompt(told: Told) -> bool:
    """Whether it is a bare line that only asks for somebody's next move."""
    if not isinstance(told, Post) or told.colour is not None or told.chapter:
        return False
    return bool(told.pings) or any(button.prompt for button in told.buttons)


def is_receipt(event: Event, told: Told) -> bool:
    """Whether it is a bare line for one player, where a secret would be a card."""
    is_card = isinstance(told, Post) and told.colour is not None
    return event.to.scope == "seat" and not is_card


def place_for(line: e.Afterword, events: Sequence[Event]) -> int:
    """Where among its move's events a later line goes: just before the last that it could be about."""
    named = (at for at, event in enumerate(events) if line.tells(event))
    return max(named, default=len(events))


leave_out(e.Reminded, e.Extended, e.Undone, e.Voted, e.Moved, e.SeatChallenged, e.Briefed, e.RoomOpened, e.RoomLost)
leave_out(e.WentDormant, e.Finished, e.DiceSealed, e.SeedPublished)
leave_out(JoinAsked, RequestSent, RequestWithdrawn, RequestAnswered, AnswerGiven)
leave_out(ending.EpilogueTaken, desk.GmCalled, whispers.WhisperRead, steps.StoppedShort, Prepared)


@retell.register
def _(event: desk.ActedFor) -> Told:
    return lines(quote(event.text), small(f"Written and played by the GM, for {plain(event.name)}."))


class Headline(NamedTuple):
    """A line for the top of a recap."""

    text: str
    # The characters whose players it is for. With none, it is for everyone who can see its event.
    about: Collection[str] = ()


@singledispatch
def headlines(event: Event) -> list[Headline]:
    """What matters in an event. By default, a secret's first line, and for its player, that of one with a `name`."""
    if event.family == "table" or isinstance(event, Writing):
        return []
    told, name = retell(event), getattr(event, "name", None)
    first = words_of(told).strip().partition("\n")[0].lstrip("# ")
    if event.to.scope == "seat":
        return [] if is_receipt(event, told) else [Headline(first)]
    return [Headline(first, [name])] if isinstance(name, str) else []


@headlines.register
def _(event: e.Whispered) -> list[Headline]:
    return [Headline("The GM has whispered to you.", [event.name])]


@headlines.register
def _(event: e.Left) -> list[Headline]:
    return [Headline(f"{bold(event.name)} has left the game.")]


@headlines.register
def _(event: statuses.StatusSet | e.Benched | e.Excused) -> list[Headline]:
    return [Headline(words_of(tell(event)), [event.name])]


@retell.register
def _(event: e.Paused) -> Told:
    return "**X-card.** Somebody needed the story to leave this ground." if event.x_card else tell(event)
