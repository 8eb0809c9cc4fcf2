import pytest

from dreadpost_rules.any.entries import kind_of
from dreadpost_rules.any.events import EntriesSet, TimerRanOut
from dreadpost_rules.any.formulas import formula
from dreadpost_rules.any.sheets import Give, Join, SetEntries, SetTemplate
from dreadpost_rules.audience import GM, only
from dreadpost_rules.dice.spelling import written
from dreadpost_rules.table.desk import Dawn
from dreadpost_rules.table.undo import Undo, last_step
from tests.refusals import refused_as
from tests.rules.tabletop import every, the

SHEET = {"Wits": "+4", "Spot": "1d20+Wits", "Blood": "9/9"}


@pytest.mark.parametrize(
    "typed",
    [
        "Wits: +4, Spot: 1d20+Wits, Blood: 9/9",
        "Wits: +4\r\n\r\nSpot: 1d20+Wits\r\nBlood: 9 / 9\r\n",
        "# Di\n- **Wits:** +4\n- **Spot:** 1d20+Wits\n- **Blood:** 9/9",
        "Wits +4; Spot 1d20+Wits; Blood 9/9",
        "Wits\t+4\nSpot\t1d20+Wits\nBlood\t9/9",
        "Wits = + 4, Spot = 1d20+Wits, Blood：9/9,",
    ],
)
def test_a_sheet_is_read_however_it_is_pasted(game, typed):
    game.do(5, Join(name="Di", entries=typed))
    assert game.state.characters[5].entries == SHEET


def test_text_keeps_its_commas_and_dice(game):
    gear = {"Gear": "rope, a lamp, Sword (1d8)", "Kin": "half-elf", "Best": "{1d6,1d8}kh1", "Motto": '"1d6 or bust"'}
    game.do(5, Join(name="Di", entries=", ".join(f"{name}: {value}" for name, value in gear.items())))
    assert game.state.characters[5].entries == gear
    assert [kind_of(value, gear) for value in gear.values()] == ["text", "text", "roll", "text"]


@pytest.mark.parametrize(
    ("entries", "code", "cause"),
    [
        ("Spot: 1d20+Wots", "malformed", "“wots”"),
        ("A: 1d6+B, B: 1d6+C, C: A+1", "malformed", "A uses B uses C uses A"),
        ("Look: tall, Spot: 1d20+Look", "malformed", "Look"),
        ("Wits", "malformed", "“Wits”"),
        ("d20: 3", "illegal", "“d20”"),
        (", ".join(f"R{n}x: 1d6+R{n + 1}x" for n in range(6)) + ", R6x: 1", "malformed", "5 rolls"),
        ("A: " + "+".join("B" * 60) + ", B: " + "+".join("C" * 60) + ", C: 1", "malformed", "500 characters"),
        (", ".join(f"E{n}: 1" for n in range(251)), "limit", "250 entries"),
        ("Past: " + "x" * 201, "limit", "200"),
    ],
)
def test_a_faulty_change_is_refused_by_name(game, entries, code, cause):
    assert cause in game.refusal(2, SetEntries(entries=entries), code)


@pytest.mark.parametrize(
    ("typed", "notation"),
    [
        ("spot+2 vs 15", "1d20+4[Wits]+2 vs 15"),
        ("Sp adv", "2d20kh1+4[Wits]"),
        ("2*Spot", "2*(1d20+4[Wits])"),
        ("1d6+animal handling", "1d6+(-1)[Animal Handling]"),
        ("d100 under Blood", "1d100 under 9"),
        ("(Wits+1)d6kh1", "5d6kh1"),
        ("Wits d10t8", "4d10t8"),
        ("2d6+Déjà # hit-and-run", "2d6+2[Deja] # hit-and-run"),
    ],
)
def test_a_roll_is_spelt_out_from_the_sheet(typed, notation):
    assert written(formula(typed, SHEET | {"Animal Handling": "-1", "Deja": "2"}).rolls[0]) == notation


@pytest.mark.parametrize(
    ("typed", "name", "value"),
    [
        ("Blood -2", "Blood", "7/9"),
        ("bl −20", "Blood", "0/9"),
        ("Blood +5", "Blood", "9/9"),
        ("Blood: 4", "Blood", "4/9"),
        ("Wits -5", "Wits", "-1"),
        ("Wits: -5", "Wits", "-5"),
        ("Cursed: 3", "Cursed", "3"),
        ("remove Hunt", "Hunt", None),
    ],
)
def test_an_entry_is_changed_on_the_record(game, typed, name, value):
    event = the(EntriesSet, game.do(2, SetEntries(entries=typed)))
    assert event.to.public and event.changes[0][::2] == (name, value)
    assert game.state.characters[2].entries.get(name) == value


def test_a_change_that_would_break_something_is_refused(game):
    assert "Blood -2, or Blood: 2" in game.refusal(2, SetEntries(entries="Blood: -2"), "ambiguous")
    assert "Spot" in game.refusal(2, SetEntries(entries="remove Wits"), "malformed")
    assert "Bob" in game.refusal(2, SetEntries(character="Bob", entries="Blood: 0"), "forbidden")
    assert "GM" in game.refusal(2, SetEntries(entries="Luck: 1", hidden=True), "forbidden")


def test_a_template_fills_gaps_and_keeps_what_players_have(game):
    game.do(1, SetTemplate(entries="Wits: 0, Nerve:, Dare: 1d20+Nerve"))
    game.do(5, Join(name="Di", entries="nerve: 2"))
    assert game.state.characters[2].entries["Wits"] == "+4" and "Dare" in game.state.characters[2].entries
    assert game.state.characters[5].entries == {"Wits": "0", "Nerve": "2", "Dare": "1d20+Nerve"}


def test_a_hidden_entry_shows_nowhere_until_its_timer_tells_its_owner(game):
    before = [game.view(seat) for seat in (None, 2, 3)]
    events = game.do(1, SetEntries(character="Ann", entries="Cursed: 3", rounds=2, tells="player"))
    events += game.do(1, SetEntries(character="Ann", entries="Cursed -1"))
    assert {event.to for event in events} == {GM} and [game.view(seat) for seat in (None, 2, 3)] == before
    assert "“Cursed”" in game.refusal(2, SetEntries(entries="Cursed -1"), "not_found")
    assert not every(TimerRanOut, game.do(1, Dawn()))
    assert [event.to for event in every(TimerRanOut, game.do(1, Dawn()))] == [GM, only(2)]
    assert game.view(2).known == {"Cursed": "2"} and "Cursed" not in repr(game.view(3))
    game.do(1, SetEntries(character="Ann", entries="Cursed -1", hidden=False))
    assert game.view(None).sheets[2]["Cursed"] == "1"


def test_a_hidden_change_is_undone_in_secret(game):
    game.do(1, SetEntries(character="Ann", entries="Cursed: 3", hidden=True))
    events = game.do(1, Undo(move=last_step(game.state.table).move))
    assert {event.to for event in events} == {GM} and not game.view(1).desk.hidden


def test_dice_change_a_hidden_entry_in_secret_and_fall_the_same_after_an_undo(game):
    game.do(1, SetEntries(character="Ann", entries="Cursed: 3", hidden=True))
    before, change = [game.view(seat) for seat in (None, 2)], SetEntries(character="Ann", entries="Cursed +9d100+Wits")
    rolled, changed = game.do(1, change)
    assert (rolled.to, changed.to, changed.changes[0].new) == (GM, GM, str(3 + sum(rolled.faces) + 4))
    assert [game.view(seat) for seat in (None, 2)] == before and 2 not in game.state.rolls
    game.do(1, Undo(move=last_step(game.state.table).move))
    assert game.do(1, change)[0] == rolled != game.do(1, change)[0]


def test_an_entry_or_some_of_one_is_handed_over(game):
    game.do(2, SetEntries(entries="Rope: 50 ft, Gold: 10"))
    for what in ("rope", "4 gold", "Gold 1"):
        game.do(2, Give(what=what, to="Bob"))
    ann, bob = game.view().sheets[2], game.view().sheets[3]
    assert ("Rope" in ann, ann["Gold"], bob["Rope"], bob["Gold"]) == (False, "5", "50 ft", "5")
    assert "take 5" in game.refusal(2, Give(what="6 Gold", to="Bob"), "limit")
    assert "take 0" in game.refusal(2, Give(what="1 Blood", to="Bob"), "limit")
    assert "2 Gold" in game.refusal(2, Give(what="Gold", to="Bob"), "malformed")
    assert "Spot" in game.refusal(2, Give(what="Spot", to="Bob"), "illegal")


@pytest.mark.parametrize(
    ("pasted", "entries"),
    [
        ("Gear: rope, a lamp\nGold: 12", {"Gear": "rope, a lamp", "Gold": "12"}),
        ("Wits +2; Spot d20+Wits", {"Wits": "+2", "Spot": "d20+Wits"}),
        ("Luck: 1, Wits: 2\nNote: 1) run", {"Luck": "1", "Wits": "2", "Note": "1) run"}),
        ("Arms: Sword +1\nSpare: Dagger 1d4+2", {"Arms": "Sword +1", "Spare": "Dagger 1d4+2"}),
        ("Kin: half-elf - raised by wolves", {"Kin": "half-elf - raised by wolves"}),
    ],
)
def test_an_everyday_sheet_is_read_as_it_was_meant(game, pasted, entries):
    game.do(5, Join(name="Di", entries=pasted))
    assert game.view().sheets[5] == entries


@pytest.mark.parametrize("pasted", ["STR 16 (+3)", "STR: 16 (+3)", "**STR** 16(+3)", "STR +3 (16)", "STR\t16 [+3]"])
def test_a_score_with_its_modifier_rolls_as_the_modifier(game, pasted):
    game.do(5, Join(name="Di", entries=f"{pasted}, DEX 8 (−1), WIS 10 (+0), AC 15 (chain), Climb: 1d20+STR+DEX"))
    sheet = game.state.characters[5].entries
    assert written(formula("Climb+WIS", sheet).rolls[0]) == "1d20+3[STR]+(-1)[DEX]+0[WIS]"
    assert "16" in sheet["STR"] and written(formula("AC", sheet).rolls[0]) == "15[AC]"
    with refused_as("malformed", naming="score and a modifier"):
        game.do(5, SetEntries(entries="STR +2"))
    game.do(5, SetEntries(entries="STR 18 (+4)"))
    assert written(formula("Climb", game.state.characters[5].entries).rolls[0]).startswith("1d20+4[STR]")


def test_a_pasted_stat_block_is_taken_whole_and_a_remark_never_overwrites_a_track(game):
    game.do(5, Join(name="Di", entries="STR 8 (-1) DEX 14 (+2)\nHP 11/11\nSpeed 30 ft.\nLongsword +5 (1d8+3)"))
    sheet = {"STR": "8 (-1)", "DEX": "14 (+2)", "HP": "11/11", "Speed": "30 ft.", "Longsword": "1d20+5; 1d8+3"}
    assert game.state.characters[5].entries == sheet
    with refused_as("malformed", naming="(bitten)"):
        game.do(5, SetEntries(entries="HP -2 (bitten)"))


@pytest.mark.parametrize(
    ("pasted", "worth"),
    [
        ("It 16 +3", "3"),
        ("DEX 14 +2 It 16 +3", "3"),
        ("It 45%", "45"),
        ("It: 60 (30/12)", "60"),
        ("It: 1,250, DEX 2", "1250"),
        ("DEX 2, It: +DEX", "2"),
        ("DEX 2\nIt -DEX", "-2"),
        ("It - 2d6", "2d6"),
        ("DEX\tIt\r\n16\t14", "14"),
        ("Name\tDEX\tIt\nDi\t16\t14", "14"),
        ("DEX It\n8 (-1) 16 (+3)", "3"),
    ],
)
def test_a_number_is_rolled_however_a_sheet_writes_it(game, pasted, worth):
    game.do(5, Join(name="Di", entries=pasted))
    assert written(formula("It", game.view().sheets[5]).rolls[0]).partition("[")[0] == worth


def test_a_percentage_is_added_to_and_an_open_entry_does_not_change_in_secret(game):
    game.do(2, SetEntries(entries="Hide 45%, Hide +5"))
    assert game.view().sheets[2]["Hide"] == "50%"
    assert "Blood" in game.refusal(1, SetEntries(character="Ann", entries="Blood -5", hidden=True), "illegal")
