import pytest

from dreadpost_rules.any.clocks import SetClock
from dreadpost_rules.any.events import EntriesSet, TimerRanOut
from dreadpost_rules.any.sheets import Join, SetEntries, SetTemplate
from dreadpost_rules.audience import GM
from dreadpost_rules.model import Ambiguous, Unconfirmed
from dreadpost_rules.table.desk import Dawn
from dreadpost_rules.table.lobby import Leave
from tests.rules.tabletop import every, the


@pytest.fixture(autouse=True)
def secrets(game):
    game.do(1, SetClock(name="The ritual", value="1/6", hidden=True))
    game.do(1, SetEntries(character="Ann", entries="Curse: 3", rounds=2, tells="player"))


def readings(game, command):
    with pytest.raises(Ambiguous) as asked:
        game.do(1, command)
    return list(asked.value.readings.values())


@pytest.mark.parametrize("value", ["3/6", "6"])
@pytest.mark.parametrize("name", ["ritual", "rit", "Rituals", "A ritual", "The ritaul", "Ritual of blood"])
def test_a_clock_named_like_a_hidden_one_is_asked_about(game, name, value):
    old, new = readings(game, SetClock(name=name, value=value))
    assert {event.to for event in game.do(1, SetClock(name=old, value=value))} == {GM}
    game.do(1, SetClock(name=new, value=value))
    assert list(game.view().clocks) == [name] and list(game.view(1).desk.clocks) == ["The ritual"]


@pytest.mark.parametrize("name", ["Cursed", "curs", "Cursing", "The curse", "Crse"])
def test_an_entry_named_like_a_hidden_one_is_asked_about(game, name):
    old, new = readings(game, SetEntries(character="Ann", entries=f"Blood -1, {name}: 4"))
    assert the(EntriesSet, game.do(1, SetEntries(character="Ann", entries=f"{old}: 4"))).to == GM
    game.do(1, SetEntries(character="Ann", entries=f"{new}: 5"))
    assert game.view().sheets[2][name] == "5" and game.view(1).desk.hidden[2]["Curse"].value == "4"


@pytest.mark.parametrize("entries", ["curs +1", "remove cur", "curs +1d4"])
def test_a_hidden_entry_is_found_by_its_beginning_as_an_open_one_is(game, entries):
    assert {event.to for event in game.do(1, SetEntries(character="Ann", entries=entries))} == {GM}


def test_a_hidden_name_is_asked_about_wherever_it_would_be_shown(game):
    assert readings(game, SetEntries(character="Bob", entries="Curse: 4")) == ['"Curse"']
    assert readings(game, SetEntries(character="Bob", entries="Ritual: 4")) == ['"Ritual"']
    assert readings(game, SetClock(name="Ann's curse", value="1/4")) == ['"Ann\'s curse"']
    with pytest.raises(Unconfirmed, match="Curse"):
        game.do(1, SetTemplate(entries="Cursed: 0"), confirmed=False)
    game.do(1, SetClock(name='"Ritual knives"', value="0/4", hidden=True))
    game.do(1, SetClock(name="Ritual knives", value="+0", hidden=False))
    assert readings(game, SetClock(name="ritual", value="+1")) == ["Ritual knives", "The ritual"]


def test_other_names_and_players_are_asked_nothing(game):
    game.do(1, SetClock(name="The alarm", value="0/4"))
    game.do(1, SetEntries(character="Ann", entries="Courage: 2"))
    assert the(EntriesSet, game.do(2, SetEntries(entries="Cursed: 4"))).to.public
    assert readings(game, SetClock(name="alarm", value="3/4")) == ["The alarm", '"alarm"']


@pytest.mark.parametrize("rounds_away", [0, 3])
def test_hidden_entries_and_timers_outlast_leaving_and_joining_again(game, rounds_away):
    game.do(2, Leave())
    for _ in range(rounds_away):
        game.do(1, Dawn())
    events = game.do(2, Join(name="Ann"))
    assert the(EntriesSet, events).to == GM and "Curse" not in repr(game.view(2))
    assert len(every(TimerRanOut, game.do(1, Dawn()) + game.do(1, Dawn()))) == 2
    assert game.view(2).known == {"Curse": "3"}
    game.do(2, Leave())
    game.do(2, Join(name="Di"))
    assert game.view(2).known == {} and "Curse" in game.view(1).desk.hidden[2]
