"""/game pause, resume and extend, and /xcard."""

from discord import app_commands

from dreadpost.interactions.options import Line
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.pages.safety import safety_page
from dreadpost.pages.seat_forms import zone_guessed
from dreadpost.parsing import times
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.wallclock import now
from dreadpost_rules.model import Illegal
from dreadpost_rules.table.clock import earliest
from dreadpost_rules.table.pauses import CutScene, Extend, Pause, Resume, XCard


class ClockCog(Cog):
    verbs = {"safety": safety_page, "cut scene": lambda _: CutScene()}

    @verb("pause")
    @slash("game pause", "Stop the clock for a while")
    @app_commands.describe(duration="How long, or until when: 3 days by default")
    def pause(self, request: Request, duration: Line = "") -> Answer:
        if not duration:
            return Pause()
        stretch, aside = _read(request, duration, at := now())
        return Submit(Pause(seconds=stretch.until - at), aside=aside)

    @verb("resume")
    @slash("game resume", "Start the clock again")
    def resume(self, request: Request) -> Answer:
        return Resume()

    @verb("extend")
    @slash("game extend", "Put the deadline off")
    @app_commands.describe(duration="By how long, or until when: the game's pace by default")
    def extend(self, request: Request, duration: Line = "") -> Answer:
        if not duration:
            return Extend()
        stretch, aside = _read(request, duration, at := now())
        due = earliest(request.record.state.table)
        if due and not stretch.dated:
            # Which days are working days depends on where the length begins.
            stretch, aside = _read(request, duration, due)
        if due and stretch.until <= due:
            raise Illegal("The deadline is no sooner than that as it is. Give a later time, or a length such as 1 day.")
        return Submit(Extend(seconds=stretch.until - (due or at)), aside=aside)

    @verb("xcard")
    @slash("xcard", "Stop the game and steer the story away, with nobody told that it was you")
    def xcard(self, request: Request) -> Answer:
        return XCard()


def _read(request: Request, duration: str, at: int) -> tuple[times.Stretch, str]:
    """With what to say of its time zone."""
    zone = request.record.preferences_of(request.seat or 0).zone
    stretch = times.stretch(duration, zone or request.table.pace.zone, at)
    if stretch.since:
        raise Illegal("That would have to begin now. Give only its end, such as until Monday, or its length.")
    return stretch, zone_guessed(request, stretch, zone)
