"""Seeded random fights, with all that can be posted in one."""

from random import Random

import pytest

from dreadpost.messages.telling import story
from dreadpost.plugin.interface import PLUGINS
from dreadpost_rules.any.npcs import MakeNpcs
from dreadpost_rules.any.order import ChangeOrder
from dreadpost_rules.any.sheets import Join, SetEntries, SetTemplate
from dreadpost_rules.any.turns import acting
from dreadpost_rules.model import DAY, HOUR, Refused
from dreadpost_rules.table.attendance import ComeBack, GoAway
from dreadpost_rules.table.lobby import Leave
from dreadpost_rules.table.talk import Asked, HearPost
from dreadpost_rules.table.undo import Undo, last_step

NAMES = ("Ogre", "Goblin", "Goblins", "Goblin 2", "Ann", "Bob", "Owl", "Ship", "Wolf")
ENTRIES = ("HP", "AC", "Club", "Hoard", "Axe", "Ho")
WORDS = (
    *(
        "{e} vs {n} {f}",
        "{m}: {e} vs {n} AC",
        "Axe vs {n} AC",
        "{m}: {e}",
        "{n} {e} -9",
        "{n} {e} +{f}",
        "{n} {e}: 99999",
    ),
    *("{n} -1d20", "{n} +Prone, 2 rounds", "add {n}", "add {m} after {n}", "remove {n}", "dismiss {n}", "refill {n}"),
    *("initiative", "order: {n}, {m}", "end fight", "accept", "end", "end", "end", "end"),
)
SECRETS = ("6173", "7391", "8264", "5150")


def _move(game, random):
    seat = random.choice([1, 1, 2, 3, 4])
    (n, m), (e, f) = random.choices(NAMES, k=2), random.choices(ENTRIES, k=2)
    step = last_step(game.state.table)
    others = [
        (1, Undo(move=step and step.move)),
        (1, ChangeOrder(together=random.random() < 0.5)),
        (1, SetEntries(character=n, entries=f"{e} -1")),
        (seat, random.choice([GoAway(until=game.now + DAY), ComeBack()])),
        (4, random.choice([Leave(), Join(name="Cy")])),
    ]
    words = random.choice(WORDS).format(n=n, m=m, e=e, f=f)
    post = HearPost(message=1, text=f"{n} moves.", moves=[words], asked=Asked.BY_COMMAND)
    return random.choice(others) if random.random() < 0.15 else (seat, post)


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_shows_no_hidden_number_and_always_awaits_somebody(game, seed):
    random, plugin, attacks = Random(seed), PLUGINS["any"], 0
    game.do(1, SetTemplate(entries="HP: 30/30, AC: 12, Axe: 1d20+5; 1d8"))
    game.do(1, MakeNpcs(name="Ogre", entries="HP: 20/5150, AC: 6173, Club: 1d20+8264-8260; 1d4, Hoard: 7391"))
    game.do(1, MakeNpcs(name="Goblin", entries="HP: 4, AC: 5, Club: d100 under 8264; 1d4", count=3))
    game.do(1, MakeNpcs(name="Owl", entries="HP: 4, AC: 5, Axe: 1d20", player="Bob"))
    game.do(1, MakeNpcs(name="Ship", entries="HP: 9, AC: 5, Club: 1d20; 2d6", shared=True))
    for _ in range(250):
        seat, command = _move(game, random)
        try:
            events = game.do(seat, command) + game.wait(random.choice([0] * 20 + [HOUR, DAY]))
            shown = [event for event in events if event.to.public]
            seen = repr((shown, [post.text for post in story(shown)]))
            attacks += any(event.kind == "any.Attacked" for event in shown)
        except Refused as refusal:
            seen = str(refusal) if isinstance(command, HearPost) else ""
        view, state = game.view(2), game.state
        seen += repr((view, plugin.board(view).text))
        assert not [secret for secret in SECRETS if secret in seen.replace(str(game.now), "")], (command, seen)
        assert state.turn + state.acting <= len(state.order) == len(dict(state.order))
        assert bool(state.order) == (state.turns in ("fixed", "rolled"))
        assert view.table.waits[0].seats or state.table.away or state.table.benched or not acting(state)
    assert attacks
