"""Nobody dies of what could be known without having been told in time."""

import re
from contextlib import suppress
from random import Random

import pytest

from dreadpost.games.zombie.plugin import ZombiePlugin
from dreadpost.messages.telling import story
from dreadpost_rules.model import DAY, HOUR, Refused, Unconfirmed
from dreadpost_rules.table.attendance import GoAway
from dreadpost_rules.table.events import Reminded
from dreadpost_rules.zombie.attacks import MakeAttack
from dreadpost_rules.zombie.day import Act, Ready
from dreadpost_rules.zombie.events import DuskFell, Rolled, Wounded
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.missions import CallOff, OpenMission
from dreadpost_rules.zombie.orders import LeaveOrder
from tests.rules.tabletop import every
from tests.rules.zombie.chaos import taking_up
from tests.rules.zombie.party import ANN, BOB, CAT, DAN, GM, Party

RAID = OpenMission(name="Raid", stack="material", consequence="physical", level=20)


def foretells(text, name):
    return bool(re.search(rf"\b({name}|[Yy]ou)\b[^.\n]*\bdies?\b", text))


class Watched(Party):
    """Keeps who has been told today, in a post that calls them or a question, and checks each death against that."""

    def __init__(self, *args, **setup):
        self.told, self.deaths = set(), 0
        super().__init__(*args, **setup)

    def do(self, actor, command, **context):
        try:
            tried = self.attempt(actor, command, **context | {"confirmed": False})
        except Unconfirmed as question:
            if actor in self.state.survivors and foretells(str(question), self[actor].name):
                self.told.add(actor)
            tried = self.attempt(actor, command, **context)
        seats = {survivor.name: seat for seat, survivor in self.state.survivors.items()}
        for name in (name for event in every(Wounded, tried.events) for name in event.killed):
            self.check(seats[name], name)
        events = self.keep(tried)
        if every(DuskFell, events):
            self.told.clear()
        for seat, survivor in self.state.living.items():
            viewer = ZOMBIE.viewer(self.state, seat)
            # A reminder comes late, and only to some, so it does not count.
            for event in (e for e in events if viewer.sees(e.to) and not isinstance(e, Reminded)):
                for post in story([event]):
                    if (seat in post.pings or event.to.secret) and foretells(f"{post.call} {post.text}", survivor.name):
                        self.told.add(seat)
        return events

    def check(self, seat, name):
        self.deaths += 1
        assert seat in self.told, f"{name} was never told"
        if not self[seat].order:
            view = self.view(seat)
            advice, day = ZOMBIE.advise(view), view.table.waits[0]
            assert foretells(ZombiePlugin.sheet(view, seat).text, name)
            assert not advice or foretells(advice.why, name)
            assert seat not in day.seats or foretells(day.stake, name)


def played(seed):
    random = Random(seed)
    stacks = {"physical": [14] * 9, "material": [9] * 9}
    game = Watched(random.randint(4, 7), gm=seed % 3 > 0, teams=2, options={"infection": "virulent"}, **stacks)
    game.seed, game.scripts = random.randbytes(8), {"infection": 1, "turning": 1} if seed % 2 else {}
    while game.state.table.phase == "playing" and game.state.day < 8 and not game.state.table.dormant:
        with suppress(Refused):
            if random.random() < 0.5:
                game.do(GM, RAID)
        for seat in random.choices(game.seats, k=len(game.seats) + 2):
            view = game.view(seat)
            if offers := [offer for offer in view.table.offers if offer not in ("end", "epilogue")]:
                game.do(seat, taking_up(random.choice(offers), view, random), room=ZOMBIE.plays_in(game.state, seat))
        game.wait(DAY)
    return game


def test_in_random_games_with_teams_whoever_dies_was_told_before_dusk_wherever_they_looked():
    assert sum(played(seed).deaths for seed in range(12)) > 30


def raid(*wounded):
    game = Watched(4, teams=2, physical=[30], science=[30])
    for name in wounded:
        game.amend(name, wounded="yes")
    game.do(GM, RAID)
    return game


def test_a_wounded_team_that_does_nothing_has_been_told_that_it_dies():
    game = raid("Ann", "Cat")
    game.roll(BOB, "mission", 1)
    game.wait(DAY)
    assert game.deaths == 2


def test_only_its_own_members_learn_that_a_team_is_out_of_danger():
    passed, failed = raid("Ann"), raid("Ann")
    passed.roll(CAT, "mission", 6)
    failed.roll(CAT, "mission", 1)
    assert [foretells(ZombiePlugin.sheet(game.view(ANN), ANN).text, "Ann") for game in (passed, failed)] == [
        False,
        True,
    ]
    assert passed.view(BOB) == failed.view(BOB) and passed.view() == failed.view()
    seen = [[e for e in game.wait(20 * HOUR) if game.view(BOB).table.viewer.sees(e.to)] for game in (passed, failed)]
    assert seen[0] == seen[1] != []


def test_a_life_at_stake_is_worth_a_roll_even_on_a_mission_that_cannot_be_passed():
    game = Party(4, teams=2, physical=[30], science=[3])
    game.amend("Ann", wounded="yes")
    game.do(GM, RAID.model_copy(update={"level": 200}))
    assert {ZOMBIE.advise(game.view(seat)).what[:13] for seat in (ANN, CAT)} == {"Roll for Raid"}


def test_a_wounded_defender_is_told_that_the_fight_can_kill():
    game = Watched(4, teams=2, science=[30])
    game.amend("Bob", wounded="yes")
    game.load("action", 6)
    game.do(ANN, MakeAttack(target="Bob", what="Strong"))
    game.wait(DAY)
    assert game.deaths == 1


def test_dusk_waits_for_someone_who_comes_back_into_danger():
    game = Party(4, gm=False, physical=[30])
    game[ANN].wounded = True
    game.do(ANN, GoAway(until=game.now + 9 * DAY))
    game.roll(BOB, "physical", 1)
    game.wait(DAY)
    for seat in (CAT, DAN, ANN, BOB):
        game.do(seat, Ready(ready=True))
    assert (game.state.day, game[ANN].fate) == (2, "alive")


def test_the_unhurt_are_asked_before_a_lead_that_could_be_the_second_wound_of_one_dusk():
    with pytest.raises(Unconfirmed, match="Ann dies"):
        raid().attempt(ANN, Act(what="Calm", against="physical", text="I go."), confirmed=False)


@pytest.mark.parametrize("told", [False, True])
def test_a_standing_order_takes_no_risk_of_death_that_its_owner_was_not_told_of(told):
    game = Watched(4, teams=2, physical=[30])
    game.do(GM, RAID.model_copy(update={"consequence": "physical" if told else "material"}))
    game.do(ANN, LeaveOrder(what="Calm", against="physical", text="I go."))
    game.do(GM, CallOff())
    game.do(GM, RAID)
    game.roll(BOB, "mission", 1)
    assert bool(every(Rolled, game.wait(DAY))) == told
