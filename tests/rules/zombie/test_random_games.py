from collections import Counter
from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dreadpost_rules.audience import OUTSIDER
from dreadpost_rules.model import DAY, HOUR, Refused, Unconfirmed
from dreadpost_rules.table.clock import next_tick
from dreadpost_rules.table.events import Undone
from dreadpost_rules.table.undo import DEPTH
from dreadpost_rules.zombie import secrets
from dreadpost_rules.zombie.events import Rolled
from dreadpost_rules.zombie.game import ZOMBIE
from dreadpost_rules.zombie.state import STACKS
from tests.rules.tabletop import LoadedDice
from tests.rules.zombie.chaos import SEATS, random_party, taking_up, wild_move

SECRET = (secrets.InfectionRolled, secrets.TurningRolled, secrets.InfectionSet, secrets.StackEdited)


def watched(party):
    """Checks every move of this party as it is made, the clock's included."""
    do, live = party.do, {}

    def checked(actor, command, **context):
        thrown = len(party.thrown)
        with patch.object(LoadedDice, "_face", autospec=False, new=counting):
            faces.clear()
            try:
                events = do(actor, command, **context)
            except (Refused, Unconfirmed):
                assert actor is not None, "the clock was refused"
                assert not faces, "a die was thrown before a refusal"
                raise
        for since in {event.since for event in events if isinstance(event, Undone)}:
            for die in [die for die, move in live.items() if move >= since]:
                del live[die]
        for throw in party.thrown[thrown:]:
            for index in range(throw.first, throw.first + len(throw.faces)):
                assert live.setdefault((throw.occasion, throw.sides, index), party.moves) == party.moves
        dice = Counter((t.occasion, t.sides, t.first) for t in party.thrown[thrown:])
        assert set(dice.values()) <= {1}
        check(party.state, events)
        return events

    def counting(dice, *die):
        faces.append(die)
        return face(dice, *die)

    face, faces, party.do = LoadedDice._face, [], checked
    return party


def check(state, events):
    table, players = state.table, ZOMBIE.players(state)
    assert not players.keys() & table.insiders
    assert set(table.benched) <= players.keys()
    assert not state.arrivals.keys() & state.living.keys()
    assert len(set(players.values())) == len(players)
    members = [seat for team in state.teams for seat in team.members]
    assert len(set(members)) == len(members) and set(members) <= (state.survivors | state.arrivals).keys()
    assert len({slot for _, slot, _ in table.steps}) == len(table.steps) <= DEPTH
    actions = [roll.seat for roll in state.rolls if roll.day == state.day and not roll.free]
    assert len(set(actions)) == len(actions)
    leaders = [roll.target for roll in state.rolls if roll.leads and not roll.void]
    assert len(set(leaders)) == len(leaders)
    assert all(min(s.shortages, s.boosts, s.heals) >= 0 for s in state.survivors.values())
    assert (state.ending is not None) == (table.phase in ("over", "closed") and state.day > 0)
    for stack in (state.stacks[name] for name in STACKS):
        assert not (stack.finished and stack.threats)
        if table.phase == "playing" and stack.threats:
            assert stack.threats[0].id == stack.shown and stack.threats[0].level
    for event in events:
        assert event.to.scope != "room" or event.to.number in ZOMBIE.rooms(state)
        assert not (isinstance(event, SECRET) and event.to.scope != "gm")
        if isinstance(event, Rolled):
            penalty = event.wounded + event.shortages
            assert event.total == sum(max(0, face - penalty) for source in event.sources for face in source.faces)
            assert OUTSIDER.sees(event.to) == (event.aim != "mission")


def take_an_offer(party, seat, random, wanted=lambda offer: offer != "end"):
    view = party.view(seat)
    if offers := [offer for offer in view.table.offers if wanted(offer)]:
        command = taking_up(random.choice(offers), view, random)
        party.do(seat, command, room=ZOMBIE.plays_in(party.state, seat))
    return bool(offers)


def play(seed, moves=120):
    random = Random(seed)
    party = watched(random_party(random))
    for _ in range(moves):
        if party.state.table.phase == "closed":
            break
        chance = random.random()
        if chance < 0.04:
            party.wait(random.choice([HOUR, HOUR, 7 * HOUR, 13 * HOUR, DAY]))
        elif chance < 0.5:
            seat = random.choice([*ZOMBIE.players(party.state), *ZOMBIE.players(party.state), random.choice(SEATS)])
            take_an_offer(party, seat, random)
        else:
            actor, command = wild_move(party, random)
            with suppress(Refused, Unconfirmed):
                party.do(actor, command, room=random.choice([0, 0, 1, None]), confirmed=random.random() < 0.9)
    return party, random


def go_on(party, random):
    """With buttons and patience alone, the table gets to another day or to the end."""
    day = party.state.day
    for _ in range(3):
        table = party.state.table
        if table.phase in ("over", "closed") or party.state.day > day:
            return
        if table.paused:
            party.wait(table.paused.due - party.now)
        for seat in [*SEATS[::-1], table.host]:
            wanted = {"come back", "defend", "ready", "start", "end day"} | (
                {"join"} if not party.state.living else {*()}
            )
            while party.state.day == day and take_an_offer(party, seat, random, wanted.__contains__):
                pass
    raise AssertionError("the game is stuck")


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32))
@pytest.mark.long
def test_random_games_keep_the_invariants_and_never_get_stuck(seed):
    party, random = play(seed)
    go_on(party, random)
    party.wait(120 * DAY)
    assert next_tick(party.state.table) is None
    assert party.state.table.dormant or party.state.table.phase == "closed"
