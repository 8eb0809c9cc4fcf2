"""A game played straight against the rules, the way the writer plays it, with dice that can be scripted."""

from dreadpost.plugin.testing import HOST, START, OfflineGame
from dreadpost_rules.dice.keyed import Dice
from dreadpost_rules.table.clock import Tick, next_tick
from dreadpost_rules.table.lobby import Start
from tests.refusals import refused_as

__all__ = ["HOST", "START", "LoadedDice", "Tabletop", "every", "the"]


class LoadedDice(Dice):
    """Gives the scripted faces of any occasion that holds a script's key, and keyed dice otherwise."""

    def __init__(self, seed, scripts):
        super().__init__(seed, salt=7)
        self.scripts = scripts

    def _face(self, occasion, sides, index):
        for key, faces in self.scripts.items():
            if key in occasion and faces:
                return faces.pop(0) if isinstance(faces, list) else faces
        return super()._face(occasion, sides, index)


class Tabletop(OfflineGame):
    def __init__(self, rules, seed=b"seed"):
        super().__init__(rules, seed)
        self.scripts = {}

    def do(self, actor, command, **context):
        """Latecomers walk in, unless a test says otherwise."""
        if isinstance(command, Start):
            self.state.table.joining = self.state.table.joining or "open"
        return super().do(actor, command, **context)

    def dice(self):
        return LoadedDice(self.seed, self.scripts)

    def load(self, occasion, faces):
        """Scripts the dice of every occasion that holds this text: a list is used up, one number repeats."""
        self.scripts[occasion] = faces

    def refusal(self, actor, command, *codes, **context):
        with refused_as(*codes) as refused:
            self.do(actor, command, **context)
        return str(refused.value)

    def wait(self, seconds):
        """Lets time pass, with the clock ticking whenever it is due, and returns the events."""
        end, events = self.now + seconds, []
        while (due := next_tick(self.state.table)) is not None and due <= end:
            self.now = max(self.now, due)
            events += self.do(None, Tick())
            assert next_tick(self.state.table) != due, "the clock is stuck"
        self.now = end
        return events


def the(kind, events):
    """The one event of this kind."""
    (event,) = every(kind, events)
    return event


def every(kind, events):
    return [event for event in events if isinstance(event, kind)]
