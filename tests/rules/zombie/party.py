"""A zombie game with typed levels and plain names, set up in one call."""

from dreadpost_rules.table.lobby import Configure, Start
from dreadpost_rules.table.pace import Pace
from dreadpost_rules.table.undo import Undo, last_step
from dreadpost_rules.zombie.amend import Amend
from dreadpost_rules.zombie.day import Act, Ready
from dreadpost_rules.zombie.dusk import EndDay
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.scenario import Card, OpenZombie, Scenario
from dreadpost_rules.zombie.state import Threat
from dreadpost_rules.zombie.survivors import Join
from dreadpost_rules.zombie.teams import AddTeam, DealTeams
from tests.rules.tabletop import HOST, Tabletop

GM = HOST
ANN, BOB, CAT, DAN, EVE = range(2, 7)
STRANGER = 99
NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gil", "Hal", "Ida", "Jon", "Kit", "Lou"]
TEAMS = ["Red", "Blue", "Green", "Gold", "Pink", "Teal"]


def sheet(name):
    return Join(name=name, traits="Strong, Quick, Clever, Calm", tools="Axe, Rope")


class Party(Tabletop):
    """Each stack is a list of levels or threats. With no GM, Ann is the host. Nobody is infected or turns unasked."""

    def __init__(self, players=4, *, gm=True, pace=None, teams=0, options=None, start=True, cards=(), **stacks):
        super().__init__(ZOMBIE)
        self.host = self.state.table.host = GM if gm else ANN
        self.seats = list(range(ANN, ANN + players))
        self.scripts = {"infection": 6, "turning": 6, "looming/whether": 6}
        cards = [*cards] + [
            Card(stack=stack, threat=Threat(name=f"{stack.title()} threat {n}", level=it) if type(it) is int else it)
            for stack, threats in stacks.items()
            for n, it in enumerate(threats, 1)
        ]
        self.do(self.host, OpenZombie(has_gm=gm, pace=pace or Pace(), scenario=Scenario(cards=cards)))
        if options:
            self.do(self.host, Configure(house_rules=options))
        for seat, name in zip(self.seats, NAMES, strict=False):
            self.do(seat, sheet(name))
        for room, name in enumerate(TEAMS[:teams], 1):
            self.do(self.host, AddTeam(name=name, channel=room))
        if teams:
            self.do(self.host, DealTeams())
        if start:
            self.do(self.host, Start())

    def __getitem__(self, seat):
        return self.state.survivors[seat]

    def roll(self, seat, against, faces=6, what="Strong"):
        self.load(f"seat{seat}/action", faces)
        return self.do(seat, Act(what=what, against=against, text="I try."), room=ZOMBIE.plays_in(self.state, seat))

    def dusk(self):
        if self.state.table.has_gm:
            return self.do(GM, EndDay())
        return [event for seat in self.state.active for event in self.do(seat, Ready(ready=True))]

    def amend(self, subject, **values):
        return [
            event
            for field, value in values.items()
            for event in self.do(GM, Amend(subject=subject, field=field, value=str(value), reason="a slip"))
        ]

    def undoing(self):
        step = last_step(self.state.table)
        return Undo(move=step.move if step else None)

    def undo(self):
        return self.do(GM, self.undoing())

    def those(self, field):
        return [survivor.name for survivor in self.state.survivors.values() if getattr(survivor, field)]

    def spent(self, seat):
        return [trait.name for trait in self[seat].traits if trait.spent]

    def remaining(self):
        return {stack.name: stack.remaining for stack in self.view().stacks if stack.remaining}

    def due(self):
        return self.view().table.waits[0].due
