"""Twin games that differ in one secret are played alike, and must look alike to all who do not hold it."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from dreadpost_rules.model import DAY, HOUR, Refused, Unconfirmed
from dreadpost_rules.table.seats import TakeOver
from dreadpost_rules.table.undo import Undo
from dreadpost_rules.zombie.amend import Amend
from dreadpost_rules.zombie.day import Ready
from dreadpost_rules.zombie.events import DuskFell
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.infection import Disclose, ManageInfection
from dreadpost_rules.zombie.missions import OpenMission
from dreadpost_rules.zombie.rewards import Boost
from tests.rules.tabletop import every
from tests.rules.zombie.chaos import SEATS, taking_up, wild_move
from tests.rules.zombie.party import ANN, BOB, CAT, DAN, EVE, GM, Party

seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def witnessed(game, actor, command, watchers):
    """What these seats, and an outsider, get from a move. A GM is never among them."""
    watchers = [seat for seat in (None, *watchers) if not game.state.table.is_gm(seat)]
    answer, events = None, []
    try:
        if isinstance(command, int):
            events = game.wait(command)
        else:
            events = game.do(actor, command, confirmed=False, room=ZOMBIE.plays_in(game.state, actor))
    except Unconfirmed as question:
        answer, events = str(question), game.do(actor, command, room=ZOMBIE.plays_in(game.state, actor))
    except Refused as refusal:
        answer = str(refusal)
    views = [game.view(seat) for seat in watchers if not game.state.table.is_gm(seat)]
    # The journal's own numbering is never shown.
    posts = [[e.model_dump(exclude={"since"}) for e in events if view.table.viewer.sees(e.to)] for view in views]
    return answer if actor in watchers else None, posts, views


def any_move(game, random, players):
    chance, seat = random.random(), random.choice(players)
    offers = [offer for offer in game.view(seat).table.offers if offer not in ("disclose", "end")]
    if chance < 0.05:
        return None, random.choice([HOUR, DAY // 2])
    if chance < 0.15:
        return GM if game.state.table.has_gm else seat, game.undoing()
    if chance < 0.55 and offers:
        return seat, taking_up(random.choice(offers), game.view(seat), random)
    return wild_move(game, random)


def alike(twins, actor, command, watchers):
    first, second = (
        witnessed(game, actor, game.undoing() if isinstance(command, Undo) else command, watchers) for game in twins
    )
    assert first == second


def bitten(victim, gm):
    """Ann and Bob are wounded on the first day, and only the victim's bites ever infect. Nobody turns."""
    game = Party(5, gm=gm, teams=2, physical=[9, 9, 9], material=[9, 9, 9], science=[6], psychological=[9, 9])
    game.scripts = {f"seat{victim}/wound1/infection": 1, "incubation": 1} | game.scripts
    game.state.table.house_rules["infection"] = "virulent"
    game.roll(ANN, "physical", [1] * 4)
    game.roll(BOB, "scavenge", [1] * 4)
    game.dusk()
    assert game.those("infection") == [game[victim].name] if victim else not game.those("infection")
    return game


def tell(twins):
    """Plays on to the dusk at which a victim is told."""
    for game in twins:
        game.roll(CAT, "physical", [6] * 4)
        game.dusk()
    assert twins[0].view(ANN).own.knows_infected


@seeded
@given(st.integers(0, 2**32), st.booleans(), st.sampled_from([BOB, None]))
def test_a_game_looks_the_same_to_everyone_else_whoever_is_infected(seed, gm, other):
    random, twins = Random(seed), (bitten(ANN, gm), bitten(other, gm))
    if random.random() < 0.8:
        tell(twins)
    for _ in range(40):
        actor, command = any_move(twins[0], random, twins[0].seats)
        tells = isinstance(command, Disclose) and actor in (ANN, BOB)
        meddles = isinstance(command, ManageInfection) or (isinstance(command, Amend) and command.field == "infected")
        if not tells and not (meddles and twins[0].state.table.is_gm(actor)):
            alike(twins, actor, command, [CAT, 9] if other else [BOB, 9])


def test_a_victim_who_has_not_been_told_sees_nothing_either():
    twins = bitten(ANN, gm=True), bitten(None, gm=True)
    for command in (Disclose(), Ready(), HOUR):
        alike(twins, ANN, command, [ANN])


def test_undoing_the_dusk_that_told_a_victim_shows_the_others_nothing_of_it():
    twins = bitten(ANN, gm=True), bitten(None, gm=True)
    tell(twins)
    alike(twins, GM, twins[0].undoing(), [BOB, CAT])
    assert twins[0].view().day == 2


def raiding(gm, what, face, boost):
    game = Party(5, teams=2, material=[9, 9])
    game.amend("Ann", boosts=1)
    game.do(GM, OpenMission(name="Raid", stack="physical", level=12))
    if not gm:
        game.do(GM, TakeOver(guest=BOB))
    game.roll(DAN, "material")
    game.roll(ANN, "mission", face, what)
    if boost:
        game.do(ANN, Boost())
    return game


@seeded
@given(st.integers(0, 2**32), st.booleans())
def test_two_games_that_differ_only_in_a_teams_mission_rolls_look_the_same_to_rivals_until_dusk(seed, gm):
    # A GM's undo takes one move at a time, so with a GM both twins make the same number.
    random, twins = Random(seed), (raiding(gm, "Strong, Axe", 6, True), raiding(gm, "Calm", 1, gm))
    for _ in range(40):
        actor, command = any_move(twins[0], random, [BOB, DAN])
        if actor in (ANN, CAT, EVE) or (twins[0].state.table.is_gm(actor) and not isinstance(command, Undo)):
            continue
        seen = [
            witnessed(game, actor, game.undoing() if isinstance(command, Undo) else command, [BOB, DAN, SEATS[-1]])
            for game in twins
        ]
        if every(DuskFell, twins[0].events) or twins[0].state.ending:
            break
        assert seen[0] == seen[1]
