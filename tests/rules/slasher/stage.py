"""A slasher game for tests: Ann, Bob, Cy and Di sit in seats 1 to 4, and Ann frames first."""

from dreadpost_rules.slasher.blows import Give
from dreadpost_rules.slasher.characters import Join
from dreadpost_rules.slasher.conflicts import StartConflict
from dreadpost_rules.slasher.events import Exchanged
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.slasher.labels import Label, label_from_stock
from dreadpost_rules.slasher.locations import Open
from dreadpost_rules.slasher.pools import spell
from dreadpost_rules.slasher.reveal import Identify
from dreadpost_rules.slasher.scenes import EndScene, PassTurn, unfinished
from dreadpost_rules.slasher.state import MASK
from dreadpost_rules.slasher.tags import Roll, Tag
from dreadpost_rules.table.lobby import Configure, Start
from tests.rules.tabletop import Tabletop, the

ANN, BOB, CY, DI = 1, 2, 3, 4
NAMES = ("Ann", "Bob", "Cy", "Di", "Eve", "Flo", "Gus", "Hal", "Ivy")
SHEET = {
    "stats": "4 3 3",
    "traits": "Athlete 2d6, Liar 1d8",
    "relationships": "My sister 1d10, Coach 2d4",
    "conditions": "Alone, Unprepared, Bloodied",
}


def join(name="Ann", **changes):
    return Join(name=name, **SHEET | changes)


def thrown(events, name):
    return {t.source: spell(sides for sides, _ in t.dice) for t in the(Exchanged, events).thrown if t.name == name}


class Stage(Tabletop):
    def __init__(self, players=4, *, start=True, house_rules=None, seed=b"seed", **opening):
        super().__init__(SLASHER, seed)
        self.do(ANN, Open(**opening))
        for seat in range(1, players + 1):
            self.do(seat, join(NAMES[seat - 1]))
        if house_rules:
            self.do(ANN, Configure(house_rules=house_rules))
        if start:
            self.do(ANN, Start())

    def pc(self, seat):
        return self.state.pc(seat)

    @property
    def mask(self):
        return self.state.character(MASK)

    @property
    def awaited(self):
        return self.view().table.waits[0].seats

    def frame(self, cast="Bob, Cy", location="Gym"):
        self.do(self.state.framer, Frame(location=location, cast=cast))
        return self

    def agree(self, decision):
        """Everyone votes for it until it passes."""
        events = []
        for pc in self.state.pcs:
            events += self.do(pc.seat, decision)
            if not self.state.table.motions:
                return events
        raise AssertionError("it did not pass")

    def cut(self):
        """Everyone in the scene marks a last line."""
        return [event for seat in unfinished(self.state) for event in self.do(seat, EndScene())]

    def quarrel(self, arena="Fighting", **more):
        """Bob opens a conflict against Cy."""
        return self.do(BOB, StartConflict(arena=arena, **{"against": "Cy", "stakes": "The keys"} | more))

    def attack(self, against="Bob", arena="Fighting", **more):
        """The framer opens a conflict as the slasher."""
        command = StartConflict(arena=arena, against=against, stakes="Caught", **more)
        return self.do(self.state.scene.director, command)

    def roll(self, seat, what=None):
        if what:
            self.do(seat, Tag(what=what))
        return self.do(seat, Roll())

    def slasher_rolls(self):
        seat = self.state.scene.director
        if self.view(seat).you.pickup.owes_label:
            self.do(seat, Label(entries=f"Label {self.view().labelled}"))
        return self.roll(seat)

    def beaten(self, **more):
        """Cy has lost the first exchange to Bob, and both have dice left."""
        self.load("seat2", 4)
        self.load("seat3", 2)
        self.quarrel(**more)
        return self.roll(BOB) + self.roll(CY)

    def kill(self, seat):
        """The slasher kills a PC who is in the scene."""
        self.pc(seat).active = ["Pursued", "Bloodied"]
        self.attack(self.pc(seat).name, lethal=True)
        return self.do(seat, Give())

    def to_the_vote(self):
        list(label_from_stock(self.state))
        return self.cut() if self.state.scene else self.do(self.state.framer, PassTurn())

    def unmask(self, suspects):
        self.to_the_vote()
        return [event for seat in self.awaited for event in self.do(seat, Identify(suspects=suspects))]
