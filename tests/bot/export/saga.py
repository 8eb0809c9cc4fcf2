"""A long zombie game, played through the real engine with no Discord."""

from itertools import count, cycle
from random import Random
from unittest.mock import patch

from sqlalchemy import create_engine

from dreadpost.engine import unit_of_work
from dreadpost.engine.moves import Opening, Submission
from dreadpost.games.zombie.scenarios import bundled
from dreadpost.games.zombie.simulation.policies import casual
from dreadpost.plugin.interface import PLUGINS
from dreadpost.store import journal
from dreadpost.store.schema import metadata
from dreadpost_rules.model import HOUR
from dreadpost_rules.table.ending import End, WriteEpilogue
from dreadpost_rules.table.lobby import Start
from dreadpost_rules.table.talk import Say
from dreadpost_rules.zombie.amend import Amend
from dreadpost_rules.zombie.day import Rest
from dreadpost_rules.zombie.desk import AddThreat
from dreadpost_rules.zombie.dusk import EndDay
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.scenario import OpenZombie
from dreadpost_rules.zombie.state import STACKS
from dreadpost_rules.zombie.survivors import JoinReadyMade
from tests.rules.tabletop import START

GM, PLAYERS = 1, range(2, 7)
LINES = [
    "I wedge the crowbar under the hinge and lean until something gives. It is *not* the hinge.",
    "“Count them again,” I say. Nobody wants to.\n\nThere were nine on the bank this morning, and now there are six.",
    "The torch is nearly dead, so I do the last of it by feel, listening to the water under the floor.",
    "I tell the others that I am **fine**, and keep my sleeve pulled down. ||I am not fine.||",
    "We go in single file along the sluice. Halfway over I look down, which is a mistake: the river has faces in it, "
    "and one of them is the man who used to sell me stamps. I keep walking. I keep my voice level. I do not run.",
]


def saga(moves, seed=1):
    """The closed game's record and journal. Its GM keeps it going for at least this many moves."""
    random, clock, requests = Random(seed), count(START, 2 * HOUR), count(10**18)
    books = {name: plugin.rules for name, plugin in PLUGINS.items()}
    scenario = bundled("low-water")
    spare = cycle(scenario.cards)
    engine = create_engine("sqlite://")
    with engine.begin() as connection, patch("dreadpost.engine.unit_of_work.new_seed", lambda: random.randbytes(32)):
        metadata.create_all(connection)

        def play(user, command, **more):
            move = Submission(1, command, user, next(requests), 100, confirmed=True, **more)
            return unit_of_work.play(connection, books, next(clock), move).record

        def line():
            return f"{random.choice(LINES)} I make it {random.randrange(2, 999)} paces."

        play(GM, OpenZombie(scenario=scenario), opens=Opening(ZOMBIE, 1))
        for player in PLAYERS:
            play(player, JoinReadyMade())
        record = play(GM, Start())
        while record.moves < moves and record.state.table.phase == "playing":
            for seat in list(record.state.living):
                # One rests each day, so that they never all run out of traits together.
                fresh = [] if (record.state.day + seat) % len(PLAYERS) == 0 else [seat]
                acts = [command for _, command in casual(record.state, fresh)] or [Rest()]
                act = acts[0].model_copy(update={"text": line()} if "text" in type(acts[0]).model_fields else {})
                record = play(seat, act)
                if random.random() < 0.5:
                    record = play(seat, Say(text=line()))
            for stack in STACKS:
                if len(record.state.stacks[stack].threats) < 3:
                    threat = next(card.threat for card in spare if card.stack == stack)
                    play(GM, AddThreat(stack=stack, name=threat.name, level=5, description=threat.description))
            record = play(GM, EndDay())
            for survivor in record.state.survivors.values():
                well = {"fate": "alive", "wounded": False, "shortages": 0, "sleepless": False}
                for field, value in zip(well, ("alive", "no", "0", "no"), strict=True):
                    if getattr(survivor, field) != well[field] and survivor.fate != "turned":
                        record = play(GM, Amend(subject=survivor.name, field=field, value=value, reason="A mercy."))
                if survivor.infection and survivor.fate == "alive":
                    record = play(GM, Amend(subject=survivor.name, field="infected", value="no", reason="It passes."))
        play(GM, End())
        for player in PLAYERS:
            record = play(player, WriteEpilogue(text=line()))
        rows = journal.rows(connection, record)
    engine.dispose()
    return record, rows
