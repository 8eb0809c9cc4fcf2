import pytest
from dreadpost_cellar import Cellar, CellarRules, Dare, House, Woke
from pydantic import PrivateAttr

from dreadpost.conformance import Nonconforming, check
from dreadpost.messages.telling import tell
from dreadpost.plugin import Button
from dreadpost.plugin.interface import PLUGINS
from dreadpost_rules.any.sheets import Join
from dreadpost_rules.game import Event
from dreadpost_rules.model import KINDS, Refused, Unconfirmed
from dreadpost_rules.personal import Impersonal


@pytest.mark.parametrize(
    ("game", "options"),
    [("zombie", {}), ("zombie", {"referee": "bot"}), ("slasher", {}), ("any", {}), ("any", {"referee": "bot"})],
    ids=str,
)
def test_our_own_games_conform(game, options):
    check(PLUGINS[game], options, seeds=range(2))


def test_no_post_of_two_moves_shows_an_unspent_die(monkeypatch):
    monkeypatch.setattr(PLUGINS["any"].rules, "ready_made", lambda name: Join(name=name, entries="Gold: 0"))
    check(PLUGINS["any"], seeds=[0], brackets=["my Gold +1d20", "give 10 Gold to Xanthe"])


def test_the_example_game_conforms():
    check(Cellar())


class Forgetful(House):
    _lucky: int = PrivateAttr(0)


class LosesStateInStorage(CellarRules):
    state = Forgetful

    def start(self, state, ctx):
        state._lucky = 7
        return super().start(state, ctx)

    def view(self, state, viewer):
        return super().view(state, viewer)._replace(night=state.night + state._lucky)


class WaitsForNothing(CellarRules):
    def waits(self, state):
        return [] if state.night == 2 else super().waits(state)


class IgnoresTheClock(CellarRules):
    def time_up(self, state, prompt, ctx):
        return iter(()) if prompt else super().time_up(state, prompt, ctx)

    def settle(self, state, ctx):
        return iter(())


class ShowsEveryDare(CellarRules):
    def view(self, state, viewer):
        return super().view(state, viewer)._replace(coins=dict(state.dares))


class ShowsASecretDie(CellarRules):
    def start(self, state, ctx):
        (state.coins[0],) = ctx.dice.roll(f"omen {state.night}", 1, 6, secret=True)
        return super().start(state, ctx)


class RefusesForTheDie(CellarRules):
    def settle(self, state, ctx):
        if len(state.dares) == 2 and ctx.actor and ctx.dice.roll(f"night {state.night}", 1, 6)[0] == 6:
            raise Refused("Something is wrong on the stairs.")
        return super().settle(state, ctx)


class AsksWithTheDie(CellarRules):
    def settle(self, state, ctx):
        if not ctx.confirmed:
            raise Unconfirmed(f"It waits on step {ctx.dice.roll(f'night {state.night}', 1, 6)}. Go on?")
        return super().settle(state, ctx)


class AdvisesTheImpossible(CellarRules):
    def advise(self, view):
        return (advice := super().advise(view)) and advice._replace(command=Dare(steps=9))


class LeavesSomeoneUnadvised(CellarRules):
    def advise(self, view):
        return super().advise(view) if view.table.viewer.seat != 2 else None


class KeepsDaresThroughUndo(CellarRules):
    def rewind(self, state, earlier, *, secretly):
        state.night, state.coins = earlier.night, earlier.coins


class DropsASubstitute(CellarRules):
    def settle(self, state, ctx):
        # A change of seats is the only thing in play that empties the undo steps.
        if not state.table.steps and ctx.actor not in (None, state.table.host):
            state.names.pop(ctx.actor)
        return super().settle(state, ctx)


class Unmarked(House):
    motto: str = ""


class HasUnmarkedText(CellarRules):
    state = Unmarked


class Mismarked(House):
    guestbook: list[Impersonal] = []


class KeepsNamesAsImpersonal(CellarRules):
    state = Mismarked

    def start(self, state, ctx):
        state.guestbook = [*state.guestbook, *(f"{name} was here" for name in state.names.values())]
        return super().start(state, ctx)


class FailsWhenSomeoneGoes(CellarRules):
    def leave(self, state, seat, ctx):
        raise KeyError(seat)


@pytest.mark.parametrize(
    ("rules", "broken"),
    [
        (LosesStateInStorage, "storage"),
        (WaitsForNothing, "stall"),
        (IgnoresTheClock, "stall"),
        (ShowsEveryDare, "secrecy"),
        (ShowsASecretDie, "secrecy"),
        (RefusesForTheDie, "dice"),
        (AsksWithTheDie, "dice"),
        (AdvisesTheImpossible, "advice"),
        (LeavesSomeoneUnadvised, "advice"),
        (KeepsDaresThroughUndo, "undo"),
        (DropsASubstitute, "substitution"),
        (HasUnmarkedText, "erasure"),
        (KeepsNamesAsImpersonal, "erasure"),
        (FailsWhenSomeoneGoes, "erasure"),
    ],
)
def test_each_planted_fault_is_caught(rules, broken):
    plugin = Cellar()
    plugin.rules = rules()
    with pytest.raises(Nonconforming, match=f"^{broken}:"):
        check(plugin)


def test_an_event_without_words_is_caught(monkeypatch):
    class Mute(Event, kind=None):
        family, kind = "cellar", "cellar.Mute"

    monkeypatch.setitem(KINDS, Mute.kind, Mute)
    with pytest.raises(Nonconforming, match=r"^words: .*cellar\.Mute"):
        check(Cellar())


def test_words_that_fail_are_caught():
    words = tell.dispatch(Woke)
    tell.register(Woke, lambda event: event.richest[0])
    try:
        with pytest.raises(Nonconforming, match=r"^words: IndexError"):
            check(Cellar())
    finally:
        tell.register(Woke, words)


def test_a_dead_button_is_caught():
    plugin = Cellar()
    plugin.actions = lambda view: [Button("Flee", "flee")]
    with pytest.raises(Nonconforming, match=r"^words: .*flee"):
        check(plugin)
