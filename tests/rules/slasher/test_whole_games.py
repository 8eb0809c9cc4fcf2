"""Seeded games in which players do what their view offers, and now and then what it does not."""

import random
from collections import Counter

import pytest

from dreadpost_rules.model import DAY, Refused
from dreadpost_rules.slasher import amend, blows, characters, conflicts, npcs, objects, scenes, stakes, tags
from dreadpost_rules.slasher.afterwords import AddLine
from dreadpost_rules.slasher.attacks import Attack, Commit
from dreadpost_rules.slasher.conditions import SwapConditions
from dreadpost_rules.slasher.events import Amended, StoryEnded, Unmasked
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.hunt import Lurk
from dreadpost_rules.slasher.inheritance import Claim
from dreadpost_rules.slasher.labels import Label
from dreadpost_rules.slasher.locations import MovePawn
from dreadpost_rules.slasher.moves import MOVES
from dreadpost_rules.slasher.offscreen import OfferOmen, ProposeClue
from dreadpost_rules.slasher.orders import GiveOrders
from dreadpost_rules.slasher.premises import SetPremise
from dreadpost_rules.slasher.reveal import Identify
from dreadpost_rules.slasher.roles import survivors
from dreadpost_rules.table.attendance import ComeBack, GoAway
from dreadpost_rules.table.events import Undone
from dreadpost_rules.table.lobby import Leave, Start
from dreadpost_rules.table.motions import Vote
from dreadpost_rules.table.undo import Undo, last_step
from tests.rules.slasher.stage import Stage, join
from tests.rules.tabletop import every

WEIGHTS = {"roll": 14, "frame": 20, "conflict": 12, "label": 14, "blow": 8, "identify": 20, "claim": 20, "accept": 5}
WEIGHTS |= {
    "give": 2,
    "cut": 2,
    "refuse": 4,
    "skip": 0.1,
    "pass": 0.5,
    "call off": 0.3,
    "npc": 0.2,
    "orders": 0.4,
    "join": 0,
}
# A view that offers one of these promises that it will be accepted.
SURE = {
    "pass",
    "claim",
    "give",
    "accept",
    "refuse",
    "consent",
    "call off",
    "strike",
    "cut",
    "arena",
    "propose",
    "frame",
}
SURE |= {"lurk", "add line", "frame ahead", "omen", "clue"}


def command_for(move, view, rng):
    def one(options, otherwise="nobody"):
        return rng.choice([*options] or [otherwise])

    def plan():
        return {"what": one(["all", "none"]), "if_beaten": one([None, "ask", "give", "blow"])}

    you, fresh = view.you, f"N{rng.randrange(10**6)}"
    me = view.sheet_of(view.table.viewer.seat) or view.sheets[0]
    actor = view.sheet(you.acting_as[0]) if you.acting_as else me
    around = [s for s in view.sheets if s.on_stage and (s.in_scene or s.slasher) and s is not actor]
    foes = [s for s in around if s.slasher != actor.slasher] or around
    thing = one(e.name for held in (me.entries, *(p.objects for p in view.places)) for e in held if e.kind == "object")
    place, idea = one(["Gym", "Lake", "Attic", *(p.name for p in view.places if p.name)]), one(you.ideas, None)
    return {
        "join": lambda: join(fresh),
        "start": Start,
        "frame": lambda: Frame(location=idea.location if idea else place, cast=", ".join(idea.cast if idea else ())),
        "pass": scenes.PassTurn,
        "identify": lambda: Identify(
            suspects=", ".join(one(name for name, _ in view.suspects) for _ in range(rng.choice([1, 2]))),
            willing=rng.random() < 0.8,
        ),
        "claim": lambda: Claim(wishes=one(view.lots)),
        "roll": lambda: (
            tags.Tag(what=one(["all", "all", "none", "Liar"]))
            if rng.random() < 0.3
            else one([tags.Roll(), Commit(**plan())])
        ),
        "label": lambda: Label(entries=one([fresh, f"{fresh}, M{fresh}", f"{fresh} 4d4"])),
        "possess": lambda: Label(entries=fresh, possession=True),
        "blow": lambda: blows.TakeTheBlow(condition=one([*actor.inactive, None])),
        "give": blows.Give,
        "accept": lambda: stakes.AnswerStakes(accept=True),
        "refuse": lambda: stakes.AnswerStakes(accept=False),
        "flee": lambda: conflicts.Flee(location=place),
        "arena": lambda: conflicts.ChangeArena(arena=one(you.pickup.arenas if you.pickup else ())),
        "propose": lambda: stakes.ProposeStakes(stakes="Other"),
        "consent": stakes.StakeLife,
        "call off": conflicts.CallOff,
        "side": lambda: conflicts.JoinConflict(ally=one([None, one(s.name for s in around)])),
        "strike": lambda: tags.Strike(what=one(you.strikable)),
        "conflict": lambda: conflicts.StartConflict(
            arena=one(["Fighting", "Fighting", "Fleeing", "Social"]),
            against=", ".join(one(s.name for s in foes) for _ in range(rng.choice([1, 1, 2]))),
            stakes="Everything",
            lethal=rng.random() < 0.7,
        ),
        "cut": scenes.EndScene,
        "find": lambda: objects.NameObject(name=f"{fresh} 1d6", fixed=rng.random() < 0.3, take=True),
        "take": lambda: objects.TakeObject(name=thing),
        "drop": lambda: objects.DropObject(name=thing),
        "hand": lambda: objects.GiveObject(name=thing, to=one(s.name for s in around)),
        "veto": lambda: objects.VetoObject(name=thing),
        "fasten": lambda: objects.FixObject(name=thing),
        "name": lambda: characters.NameDice(entries=f"{fresh} 1d{one([6, 8])}"),
        "swap": lambda: SwapConditions(conditions=", ".join([*me.active[1:], *me.inactive[:1]])),
        "move": lambda: MovePawn(location=place),
        "npc": lambda: npcs.AddNpc(name=fresh, profile=one("ABCD")),
        "name npc": lambda: npcs.NameNpcDice(npc=one(you.acting_as), traits=fresh),
        "attack": lambda: Attack(against=one(s.name for s in foes), lethal=rng.random() < 0.5, **plan()),
        "lurk": Lurk,
        "add line": lambda: AddLine(text=one(["", "Ow."])),
        "frame ahead": lambda: Frame(
            location=idea.location if idea else place, cast=", ".join(idea.cast if idea else ())
        ),
        "omen": lambda: OfferOmen(lucky=rng.random() < 0.5),
        "clue": lambda: ProposeClue(clue=one(view.unexplained, fresh)),
        "premise": lambda: SetPremise(name="lake"),
        "skip": scenes.SkipTime,
        "orders": lambda: GiveOrders(answer=one(["ask", "give", "blow"]), press_on=rng.random() < 0.5),
    }[move]()


class RandomGame(Stage):
    def __init__(self, seed):
        self.rng, self.line = random.Random(seed), []
        rules = [None, {"lethal": "any-time"}, {"labels": "entries"}][(seed + seed // 6) % 3]
        super().__init__(
            3 + seed % 6,
            house_rules=rules,
            seed=b"%d" % seed,
            locations=self.rng.randint(2, 12),
            length="evening" if seed % 4 == 3 and not rules else ["season", "month"][seed % 2],
            premise="",
        )

    def do(self, actor, command, **context):
        thrown, harm = len(self.thrown), {pc.id: len(pc.active) for pc in self.state.pcs}
        events = super().do(actor, command, **context)
        for undone in every(Undone, events):
            self.line = [(move, throw) for move, throw in self.line if move < undone.since]
        self.line += [(self.moves, throw) for throw in self.thrown[thrown:]]
        if not every((Undone, Amended, Unmasked), events):
            assert all(len(pc.active) >= harm.get(pc.id, 0) for pc in self.state.pcs)
        self.check()
        return events

    def check(self):
        state = self.state
        things = [t for holder in (*state.cards, *state.characters) for t in holder.objects if t.home is not None]
        assert sum(len(each.dice) for each in (*state.cards, *things)) == 30
        for each in state.characters:
            assert len(set(each.active)) == len(each.active)
            assert each.alive or not (each.objects or each in state.cast)
            assert each.pawn is None or (each.alive and not each.slasher)
        if state.scene:
            assert state.pc(state.scene.director) not in state.cast
        if state.conflict:
            assert self.awaited, "a conflict always waits for somebody"

    def step(self):
        rng, table, seats = self.rng, self.state.table, [pc.seat for pc in self.state.pcs]
        seat, luck, move = rng.choice(seats), rng.random(), None
        if table.dormant or (table.absent(seat) and luck < 0.1):
            command = ComeBack() if table.absent(seat) else GiveOrders()
        elif table.motions and luck < 0.8:
            seat = rng.choice(self.view().table.waits[-1].seats or seats)
            command = Vote(in_favour=rng.random() < 0.9)
        elif luck > 0.98:
            self.wait(DAY)
            return
        elif luck > 0.965:
            seat, command = self.upset(seat)
        elif luck > 0.9:
            command = command_for(rng.choice([move.name for move in MOVES if move.when]), self.view(seat), rng)
        else:
            seat = rng.choice(self.awaited if self.awaited and luck < 0.8 else seats)
            view = self.view(seat)
            if table.absent(seat) or not view.table.offers:
                return
            advice = self.rules.advise(view)
            assert advice or not view.awaits(seat), "whoever is awaited is advised"
            if advice and rng.random() < 0.3:
                self.do(seat, advice.filled(advice.answers(rng.randrange)))
                return
            (move,) = rng.choices(view.table.offers, [WEIGHTS.get(move, 1) for move in view.table.offers])
            command = command_for(move, view, rng)
        try:
            self.do(seat, command)
        except Refused as refusal:
            assert move not in SURE, f"{move} was offered, but: {refusal}"

    def upset(self, seat):
        step, what = last_step(self.state.table), self.rng.choice(self.view(seat).you.amendable)
        value = (
            self.rng.choice(["Dead", "none", "3", "Gym", "yes"]) if "dice" not in what and "object" not in what else ""
        )
        undo = (seat, Undo(move=step.move if step else None))
        return self.rng.choice(
            [
                *[undo, (seat, amend.Amend(what=what, value=value, reason="Why not"))] * 2,
                (seat, GoAway(until=self.now + 2 * DAY)),
                (seat, Leave()),
                (self.rng.randint(1, 12), join(f"Late {self.moves}")),
            ]
        )

    def play(self):
        for _ in range(6000):
            if self.state.table.phase != "playing":
                return every(StoryEnded, self.events)[-1]
            self.step()
        raise AssertionError(f"no end in sight: {self.view().table.waits}")


@pytest.mark.parametrize("seed", range(12))
def test_a_random_game_keeps_the_rules_reuses_no_die_and_ends(seed):
    game = RandomGame(seed)
    ended = game.play()
    dice = Counter((t.occasion, t.sides, t.first + n) for _, t in game.line for n in range(len(t.faces)))
    assert set(dice.values()) == {1}
    assert ended.ending != "slasher dead" or not any(slasher.alive for slasher in game.state.slashers)
    assert ended.ending != "slasher wins" or all(pc.seat in game.state.table.benched for pc in survivors(game.state))
