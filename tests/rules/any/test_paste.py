import random
import re
import unicodedata

import pytest

from dreadpost_rules.any import paste, tracks
from dreadpost_rules.any.events import EntriesSet
from dreadpost_rules.any.formulas import formula, require_rollable
from dreadpost_rules.any.npcs import MakeNpcs
from dreadpost_rules.any.pasting import Mend, SheetRead
from dreadpost_rules.any.rolls import Roll
from dreadpost_rules.any.sheets import Join, SetEntries, SetTemplate
from dreadpost_rules.any.systems import Rollable, TableDice
from dreadpost_rules.audience import GM
from dreadpost_rules.dice.spelling import written
from dreadpost_rules.model import Ambiguous, Refused, Unconfirmed
from tests.rules.tabletop import the

SHAPES = {
    "Brawn 3 Agility 2 Wits 4": "Brawn=3, Agility=2, Wits=4",
    "Edge +1 Iron +2 Heart −1": "Edge=+1, Iron=+2, Heart=-1",
    "Edge: 1  Iron: 2 · Heart: 3": "Edge=1, Iron=2, Heart=3",
    "Vigor 8/8 | Guard 12": "Vigor=8/8, Guard=12",
    "Agility d8, Smarts d6": "Agility=d8, Smarts=d6",
    "Saves Fort +5, Ref +2": "Fort=+5, Ref=+2",
    "**Saving Throws** Dex +5, Con +3": "Dex save=+5, Con save=+3",
    "Skills: Animal Handling +5, Stealth +2": "Animal Handling=+5, Stealth=+2",
    "Armor Class 13 (hide)": "Armor Class=13 (hide)",
    "AC 16 with a shield": "AC=16 (with a shield)",
    "Hit Points 22 (4d8 + 4)": "Hit Points=22/22",
    "Max HP: 14\nCurrent HP: 10": "Max HP=14, Current HP=10, HP=10/14",
    "Challenge 1/4 (50 XP)": 'Challenge="1/4 (50 XP)"',
    "Rogue of the docks\nDex: +3": "Dex=+3",
    "I was born in 1920": "",
    "Born: 1920-03-04": "",
    "**Might** 3": "Might=3",
    "Prowl ●●○○\nSway ○○○○": "Prowl=2, Sway=0",
    "Brawl ••• Melee •": "Brawl=3, Melee=1",
    "Hunger: 🔴🔴⚪⚪": "Hunger=2",
    "Good (+3): Climb, Notice": "Climb=+3, Notice=+3",
    "Listen (20%) 45%": "Listen=45%",
    "AC 15 (+2)": "?AC=15 (or +2)",
    "| | Aim | Grit |\n|-|-|-|\n| Initial | 30 | 31 |\n| Current | 35 | 31 |": "Aim=35, Grit=31",
    "Sling | +4 | 1d4+2": "Sling=1d20+4; 1d4+2",
    "Spot Hidden 60/30/12": "Spot Hidden=60 (30/12)",
    "https://example.org/characters/12": "",
    "Remove Curse +3": "Remove Curse=+3",
    "Cleaver. Melee: +5 to hit, one target. Hit: 7 (1d8+3) slashing": "Cleaver=1d20+5; 1d8+3 slashing",
    "Longsword +5 to hit, 1d8+3 slashing": "Longsword=1d20+5; 1d8+3 slashing",
    "Nip. +0 to hit. Hit: 1 piercing damage plus 3 (1d6) fire damage.": "Nip=1d20+0; 1; 1d6 fire",
    "Net. +3 to hit. Hit: It is caught. Tearing free costs 1d4.": "Net=1d20+3",
    "Melee jaws +9 (agile), Damage 1d8+4 piercing": "jaws=1d20+9; 1d8+4 piercing",
    "| Might | Wits |\n|---|---|\n| 3 | 2 |": "Might=3, Wits=2",
    "| Stat | Value |\n|---|---|\n| Might | 3 |\n| Wits | 2 |": "Might=3, Wits=2",
    "| Might | 3 | Wits | 2 |": "Might=3, Wits=2",
    "| | STR | DEX |\n|-|-|-|\n| Score | 16 | 8 |\n| Mod | +3 | -1 |": "STR=16 (+3), DEX=8 (-1)",
    "| Weapon | To hit | Damage |\n|-|-|-|\n| Axe | +5 | 1d8+3 |": "Axe=1d20+5; 1d8+3",
    "| Skill | Ranks | Total | Load |\n|-|-|-|-|\n| Climb | 2 | +6 | -1 |\n| Swim | | | -1 |": "Climb=+6",
    "| Item | Weight |\n|-|-|\n| Rope | 10 |": "",
    "STR\n16\n+3\nDEX\n8\n-1": "STR=16 (+3), DEX=8 (-1)",
    "+3\nClimb\n+1\nSwim": "",
    "|Skill|Base|1/2|1/5|Skill|Base|1/2|1/5|\n|Row|x|x|x|Sail|40|20|8|\n|Dive +|30|15|6|": "Dive=30, Sail=40",
    "\t\tMod\tSave\t\t\tMod\tSave\nStr\t14\t+2\t+2\tDex\t8\t-1\t+1": (
        "Str=14 (+2), Str save=+2, Dex=8 (-1), Dex save=+1"
    ),
    "Str 14 +2 +2 Dex 8 -1 +1": "Str=14 (+2), Str save=+2, Dex=8 (-1), Dex save=+1",
    "|Group|Trait|Dots|\n|Body|Might|●●|\n| |Speed|●|": "Might=2, Speed=1",
    "|Stat|Score|Modifier|\n|STR|16|(+3)|": "STR=16 (+3)",
    "| |Total|Touch|Surprised|\n|AC|15|12|13|": "AC=15",
    "### Pike\n|To hit|Damage|\n|+4|1d10+2|": "Pike=1d20+4; 1d10+2",
    "|Weapon|Attack|Damage|\n|Axe|1d20+5|1d8+3|": "Axe=1d20+5; 1d8+3",
    "Strength d8\n|Type|Damage|Min Str.|\n|Flail|Str+d6|d4|": "Strength=d8, Flail damage=Str+d6",
    "|Weapon|Regular|Hard|Damage|\n|Oar|40|20|1d6|": "Oar=40, Oar damage=1d6",
    "|===\n|Stat|Value\n// |Pace|9\n|Parry|5 + 1 (buckler) = 6\n|===": "Parry=6",
    "|Level|Gain|\n|2|Edge: Quick|": "",
    "|Vim|Luck|Drive|\n|2/3|1/4|5/6 \\| +1|": "Vim=2/3, Luck=1/4, Drive=5/6",
    "Might: 14 | +1 | 7 | 20": "?Might=14 (+1)",
    "#### Sting\nMelee Weapon Attack: +3 to hit. Hit: 1d4 + 1 poison damage.": "Sting=1d20+3; 1d4+1 poison",
    "Sting. Melee Attack Roll: +3, reach 5 ft. Hit: 3 (1d4 + 1) Poison damage.": "Sting=1d20+3; 1d4+1 poison",
    "Melee rapier +5 (1d6+3/18-20)": "rapier=1d20+5; 1d6+3",
    "### Shadow ●●○\n### Chapter 2": "Shadow=2",
    "HP: 11/11 -> 6 (a fall) → 8": "?HP=8/11",
    "hp_current: 4\nhp_max: 9": "hp_current=4, hp_max=9, hp=4/9",
    "Hit Points: 30HP\n- 12 Wisdom\n- 12 arrows": "Hit Points=30, Wisdom=12",
    "+1 Sword\nSkills\n+4 Climb\n● Swim +2": "Climb=+4, Swim=+2, ?Sword=+1",
    "Wisdom 14 (+2), save +4\nBrawl 50%, damage 1d3": "Wisdom=14 (+2), Wisdom save=+4, Brawl=50%, Brawl damage=1d3",
    "Ref +3, Will +1; +2 vs. fear": "Ref=+3, Will=+1 (+2 vs. fear)",
    "AC 18, Spell DC 13\nThe lock is DC 20": "AC=18, Spell DC=13",
    "Might: 17 (+1 to hit, +2 damage)": "Might=17 (+1 to hit, +2 damage)",
    "Str 17 (+1 to hit)\nMace (+4 to hit, 1d6+2)": "Str=17 (+1 to hit), Mace=1d20+4; 1d6+2",
    "Level: 3/2\nAttack bonus: 7/2": 'Level="3/2", Attack bonus="7/2"',
    "Armor Class(AC) | Will\n15=10+5(Mail) | 3=1+2(Wis)": "Armor Class=15, Will=3",
    "STR | DEX | INT\n14(2) | 10(0) | 7(-2)": "STR=14 (+2), DEX=10 (+0), INT=7 (-2)",
    "Dex: 15, +2 (+1 elf)": "Dex=15 (+2)",
    "HP: 9 (add 1d6+1 each level)": "HP=9",
    "[Swim](https://example.org/swim): +4": "Swim=+4",
    "|Weapon|Bonus|Damage|\n|Glaive +2|9/4|1d10+5|": "Glaive +2 damage=1d10+5",
    "|Weapon|Bonus|Damage|\n|Glaive +2|high|heavy|": "",
    "|Feat|Explanation|\n|Ambush +1d6|Add 1d6 when unseen|": "",
    "## Scores and saves\n|Ability|Score|Mod|Save|\n|Wis|14|+2|+5|": "Wis=14 (+2), Wis save=+5",
    "|Lv|Name|Time|Range|\n|2|Hush|An action|Near|\n|1|Glow|An action|Self|": "",
    "|Worn|Gear|Qty|\n|N/A|Chalk|3|": "Chalk=3",
    "PAGE 3\nPage: 4\nplayer_id: 88\nuserId: 9\nVim 2": "Vim=2",
    "Tinker; builds a toy in an hour; uses 3": "?uses=3",
    "Still owes rent 2": "?Still owes rent=2",
    "Social Standing 7\nSkills per level: 4": "Social Standing=7, Skills per level=4",
    "Keen eye: you gain +1 to hit with bows": "Keen eye=you gain +1 to hit with bows",
    "Club (+2 to hit)": "Club=1d20+2",
    "GEAR\nCloak +1\nRope 2\nKNACKS\nClimb +1": "Climb=+1, ?Cloak=+1, ?Rope=2",
    "| Body | Might | 3 |": "?Body=3",
    "|Skill|Bonus|Roll|\n|Climb|+2|12|": "?Climb=+2 (or 12)",
    "|Skill|Total|Total|\n|Climb|5|9|": "?Climb=5 (or 9)",
    "|Skill|Learnt|Born with|Score|\n|Climb|4|1|5|\n|Swim|2|1|9|": "?Climb=5 (or 4, 1), ?Swim=9 (or 2, 1)",
    "hit points • rules 71": "",
    "XJ-40 (a hover car)": "",
    "3. 7 = 4 + 3": "",
    "|Tier|Gift|\n|1|Night eyes|\n|4|Wings|": "",
    "|Stat|Rolled|%|\n|STR|11|55%|\n|CON|9|45%|": "STR=55% (11), CON=45% (9)",
    "|Skill|Mod|\n|Climb|+1|\n|Tools|Horn|+2|": "Climb=+1, ?Tools=+2",
    "Climb | 5->10 | 75": "",
    "We rolled 3d6 for coins": "",
    "Wits: 1, wits: 2": "?Wits=1 (or 2)",
    "| Climb | 4 | 9 |": "?Climb=4 (or 9)",
    "Glaive +2 (1d10+5)": "?Glaive=1d20+2; 1d10+5",
    "Glaive: +4 to hit, 1d10+Might": "?Glaive=1d20+4; 1d10",
    "Wolf: Bite +4 to hit, 2d4": "?Wolf=1d20+4; 2d4",
    "Wolf: Bite 3, Pace 9": "?Bite=3, ?Pace=9",
    "Dodge 45 (+10)": "?Dodge=45 (+10)",
    "AC 5 [14]": "?AC=5 [14]",
    "DX 10 [0]": "?DX=10 [0]",
    "Glock 17": "Glock=17",
    "Feats:\nPluck: 2": "?Pluck=2",
    "Basics:\nPluck: 2": "Pluck=2",
    "|Stat|Rolled|Final Score|Mod|\n|Dex|15|16|+3|": "Dex=16 (+3)",
    "|Fach|Basis|Wert|Plus|\n|Reiten|10|40|30|\n|Rudern|20|25|5|\n|Raten|5|50|45|": "Reiten=40, Rudern=25, Raten=50",
    "HP: 12\nCurrent HP: 8": "HP=8/12, Current HP=8",
    "Max HP: 12\nCurrent HP: 9 -> 6": "Max HP=12, ?Current HP=6",
    "|ID|Name|Recipe|\n+--+--+\n|1|Salve|moss|\n|2|Tonic|bark|": "",
    "|1|Salve|moss|\n|2|Tonic|bark|": "?Salve=1, ?Tonic=2",
    "|Brew|Ref|\n|Salve|1|\n|Tonic|2|\n|Balm|3|": "",
    "Hit Points: 7 (light), 14 (grave)": "?Hit Points=7 (light, 14 grave)",
    "Aim: \"+5\"\nStr: '10 (+0)'": "Aim=+5, Str=10 (+0)",
    "- { name: Aim, value: 55, half: 27 }": "Aim=55",
    "- name: Aim\n  value: 55\n- name: Mage\n  level: 3": "Aim=55, ?Mage=3",
    "hp:\n  max: 12\n  current: 9": "hp=9/12",
    "Row (Skill level: 1, Mod: 2, Total: 3)": "Row=3",
    "### Mace\n- Attack: +2 Might\n- Damage: 1d8+1": "Mace=1d20+2; 1d8+1",
    "maul (+4, 1d8+2 bludgeoning, heavy)": "maul=1d20+4; 1d8+2 bludgeoning",
    "Melee Pike +6 ==Reach== Damage 1d8+2 P": "Pike=1d20+6; 1d8+2",
    "Melee +1 axe +8 (1d8+4) or bite +2 (1d6)": "axe=1d20+8; 1d8+4, bite=1d20+2; 1d6",
    "**Knife**\n>-2 to hit, 1d4 dmg": "Knife=1d20-2; 1d4",
    "|Weapon|Atk bonus|Die|Damage type|\n|Bow|+4|1d8|Piercing|": "Bow=1d20+4; 1d8",
    "Hit Points: 2/7 marked\nStress: 2/6 marked\nHope: 3/4 current": "Hit Points=5/7, Stress=2/6, Hope=3/4",
    "Mental stress: ☒1 ☐2 ☐3\nBrawl: [x] [x] [ ]": "Mental stress=1/3, ?Brawl=2/3",
    "Pilot-1, Gun Combat-2, Recon-0": "Pilot=1, Gun Combat=2, Recon=0",
    "Edge+1 Iron+2 Heart-1": "Edge=+1, Iron=+2, Heart=-1",
    "- {ability: Dex, name: Hide, bonus: 4}": "Hide=4",
    "Sword (+1, 1d8+3)": "?Sword=1d20+1; 1d8+3",
    "Racial skills: +2 Hide, +2 Spot": "?Hide=+2, ?Spot=+2",
    "stats: {aim: 2, row: '1'}": "aim=2, row=1",
    '- "Aim +2"\nrow: 3 # by age': "Aim=+2, row=3",
    "## Stress\nPhysical: [ ] [ ] [ ]": "Physical stress=0/3",
    "Pistols 6 (7)": "?Pistols=7 (base 6)",
    "Skills: +2 Climb, 45% Swim": "Climb=+2, Swim=45%",
    "Str\tDex\n14\t17\n14\t19\n+2\t+4": "Str=14 (+2), Dex=19 (+4)",
    "Name,x\nSTR DEX CON\n16 14": "",
}
WOLF = """## Marsh Wolf
**Armor Class** 13 (natural armor)
**Hit Points** 11 (2d8 + 2)

| STR | DEX |
|:-:|:-:|
| 12 (+1) | 15 (+2) |

***Bite.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target. *Hit:* 7 (2d4 + 2) piercing damage."""


def listed(read):
    """A guess has a question mark before it."""
    marked = [*read.entries.items(), *((f"?{name}", value) for name, value in read.guesses.items())]
    return ", ".join(f"{name}={value}" for name, value in marked)


@pytest.mark.parametrize(("text", "entries"), SHAPES.items())
def test_a_line_is_read_by_its_shape(text, entries):
    assert listed(paste.read(text)) == entries


def words(text):
    text = text.replace("[x]", "")
    return set(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=\d),(?=\d{3})", "", unicodedata.normalize("NFKC", text))))


def test_every_word_and_number_of_any_paste_is_in_an_entry_or_a_note():
    rng, lines = random.Random(30), "\n".join([*SHAPES, WOLF, "Spot: 1d20+Might", "A: B", "B: A"]).splitlines()
    tokens = [*" ".join(lines).split(), *":,;|\t()#=/", "\n", "\n", "1,250", "é", "火", "x" * 50]
    for _ in range(500):
        made = [rng.choice(lines) if rng.random() < 0.6 else " ".join(rng.choices(tokens, k=5)) for _ in range(8)]
        # Numbers and words of their own, so that no other line can stand in for one that is lost.
        text = re.sub(
            r"\b(?:[23]|Might|Wits)\b",
            lambda old: old[0] + rng.choice("123456789" if old[0] < "A" else "abcdefg"),
            "\n".join(made),
        )
        read = paste.read(text)
        kept = " ".join([*read.entries, *read.entries.values(), *read.notes])
        assert words(text) <= words(kept), text
        require_rollable(read.entries)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Spot: 1d20+Wots", "“wots”"),
        ("A: 1d6+B, B: 1d6+A", "loop"),
        ("d20: 3", "“d20”"),
        ("STR DEX CON\n16 14", "line up"),
        (", ".join(f"E{n}: 1" for n in range(100)) + "\n" + "\n".join(f"F{n}: 1" for n in range(151)), "250"),
    ],
)
def test_what_is_doubtful_is_marked_and_refuses_nothing(game, text, cause):
    assert cause in the(SheetRead, game.do(5, Join(name="Di", entries=text))).doubts[0].cause


def test_a_doubtful_line_is_mended_by_its_owner(game):
    game.do(5, Join(name="Di", entries="A rogue\nWits: +2\nSpot: 1d20+Wots"))
    game.refusal(2, Mend(sheet=5, entries="Wits: 0"), "forbidden")
    game.do(5, Mend(sheet=5, entries="Spot: 1d20+Wits"))
    view = game.view(5)
    assert (view.sheets[5], view.notes[5], view.doubts) == ({"Wits": "+2", "Spot": "1d20+Wits"}, ["A rogue"], {})
    game.do(5, SetEntries(entries="remove notes"))
    assert not game.view(5).notes


@pytest.mark.parametrize("text", ["Initiative +2\nAthletics +5", "Initiative +2, Athletics +5", WOLF, *SHAPES])
def test_a_sheet_pasted_twice_is_the_same_sheet(game, text):
    game.do(5, Join(name="Di", entries=f"{text}\nGrit +1\nNerve +2"))
    before = game.view(5)
    assert not the(EntriesSet, game.do(5, SetEntries(entries=f"{text}\nGrit +1\nNerve +2"))).changes
    assert (game.view(5).sheets, game.view(5).notes) == (before.sheets, before.notes)


def test_a_sheet_pasted_again_keeps_wounds_and_hidden_entries(game):
    game.do(2, SetEntries(entries="Blood -4"))
    game.do(1, SetEntries(character="Ann", entries="Cursed: 3", hidden=True))
    events = game.do(2, SetEntries(entries="Wits +5\nSpot 1d20+Wits\nBlood 12/12\nHunt 2\nClimb +1"))
    assert the(EntriesSet, events).changes == [("Wits", "+4", "+5"), ("Blood", "5/9", "5/12"), ("Climb", None, "+1")]
    assert game.view(1).desk.hidden[2]["Cursed"].value == "3"
    with pytest.raises(Unconfirmed):
        game.do(1, SetEntries(character="Ann", entries="She is cursed\nWits: +1"), confirmed=False)


def test_a_rank_is_no_minus_when_its_name_is_on_the_sheet():
    assert paste.read("Pilot-1, Recon-2, Medic-0", {"Pilot": "1"}).entries["Pilot"] == "1"


def test_a_sheet_pasted_again_keeps_the_stress_that_was_marked(game):
    game.do(5, Join(name="Di", entries=(text := "Aim: 1\nRow: 2\nStress: 0/6 marked")))
    game.do(5, SetEntries(entries="Stress +2"))
    game.do(5, SetEntries(entries=text.replace("6", "7")))
    assert game.view(5).sheets[5]["Stress"] == "2/7"


def test_changes_on_several_lines_still_add_and_what_could_be_either_is_asked_about(game):
    game.do(2, SetEntries(entries="Blood -2\nWits +1"))
    assert [game.view().sheets[2][name] for name in ("Blood", "Wits")] == ["7/9", "+5"]
    with pytest.raises(Ambiguous) as asked:
        game.do(2, SetEntries(entries="Hunt +1\nWits +1"))
    for seat, answer, hunt in ((2, "Set them", "+1"), (3, "Add them", "3")):
        game.do(seat, SetEntries(entries=asked.value.readings[answer]))
        assert game.view().sheets[seat]["Hunt"] == hunt


def test_a_stat_block_makes_a_monster_whose_notes_only_the_gm_reads(game):
    game.do(2, SetEntries(entries="Armour Class: 12"))
    assert the(SheetRead, game.do(1, MakeNpcs(name="Wolf", entries=WOLF))).to == GM
    assert game.do(1, Roll(what="Bite vs Ann AC", by="Wolf"))[0].target == 12
    assert game.view(1).entries(-1)["Hit Points"] == "11/11" and "Marsh Wolf" in game.view(1).notes[-1]
    assert "Marsh" not in repr(game.view(2))


def test_a_stat_block_is_read_when_an_option_has_joined_its_lines():
    block = WOLF.replace("DEX", "CHA").replace("***Bite", "Actions\n***Bite")
    assert paste.read(" ".join(block.split())).entries == paste.read(block).entries


@pytest.mark.parametrize("defences", ["AC 12\nHP 5", "AC 13\nHP 11"])
def test_a_second_creature_is_marked_and_lends_the_first_nothing(defences):
    both = paste.read(f"{WOLF}\n\n## Heron\n{defences}\nStealth +4\nBeak +3 to hit, 1d4+1")
    assert both.entries == paste.read(WOLF).entries and "Beak +3 to hit, 1d4+1" in both.notes
    assert [doubt.cause[:16] for doubt in both.doubts] == ["Another creature"]


LONG = "# Isla\nA sailor.\nShe is tall.\nShe sings.\n## Knacks\nBrawn 3\nWits 2\nGrit 4\n## Annat\n"


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("Glock 17\nA lamp", "?Glock=17"),
        ("Página 73", "?Página=73"),
        ("Embraced: 1925\nLuck: 3", "Luck=3, ?Embraced=1925"),
        ("Luck: 3", "?Luck=3"),
        ("Luck 3, Fate 2", "Luck=3, Fate=2"),
        ("AC 14", "AC=14"),
        ("Strength +2", "?Strength=+2"),
        ("Level: 3", "Level=3"),
        ("Hit Points: 1d8+2", "?Hit Points=1d8+2"),
        ("|lvl|slots|\n|1|3/3|", "?Annat slots=3/3"),
        ("## Gear\nGold: 3\nArrows: 9\nAxe +4 to hit, 1d6", "Axe=1d20+4; 1d6, ?Gold=3, ?Arrows=9"),
        ("## Familiar\n### Stats\nPeck: 2\nFly: 5", "?Stats Peck=2, ?Stats Fly=5"),
        ("- Van\n  - Brawn: 16\n  - Pace: 90", "?Van Brawn=16, ?Van Pace=90"),
        ("- Skills\n  - Row: 1\n  - Sail: 2", "Row=1, Sail=2"),
        ("Brawn: 3\nLuck: 1", "Luck=1"),
        ("Vines: +1 (Wits), 1d6+1 (harm)", "?Vines=+1, ?Vines damage=1d6+1"),
        ("Aim 50% - learnt at sea", "?Aim=50%"),
        ("moves:\n  dash:\n    pace: 2\n    wait: 4", "?dash pace=2, ?dash wait=4"),
        ("<style>\nwidth: 100%\ntop: 3\n</style>\nLevel: 2", "Level=2"),
        ("<!--\nAC: 12\n-->\nLevel: 2", "Level=2"),
        ("forceColumns: 2\nrexHP: 9\npet_wits: 1\nLevel: 2", "Level=2, ?rexHP=9, ?pet_wits=1"),
        ("settings:\n  volume: 3\n  rows: 4", "?settings volume=3, ?settings rows=4"),
        ("## Bear form\nAC: 12\nHP: 20", "?Bear form AC=12, ?Bear form HP=20"),
        ("## Shield\nHardness: 5\nHP: 20", "?HP=20, ?Hardness=5"),
        ("HP:: 21\nMaxHP:: `$=8+level`", "?HP=21/21"),
        ("HP: 12\nMax: 20", "?HP=12/12, ?Annat Max=20"),
        ("HP: 12 (of 20)", "HP=12/20"),
        ("HP: 12 (currently 5)\nAC: +1", "?HP=12 (currently 5), ?AC=+1"),
        ("HP Maximum: 6", "HP Maximum=6, HP=6/6"),
        ("HP: OOOOO\nThresholds: 5/11", 'HP=5/5, Thresholds="5/11"'),
        ("HP: ●●●○○", "?HP=3/5"),
        ("AC: 15/17", "?AC=15 (or 17)"),
        ("hp: 3\nmax_hit_points: 20", "hp=3/20, max_hit_points=20"),
        ("Current Health: 3\nHealth: 9", "Current Health=3, Health=3/9"),
        ("|HP|Max|\n|-|-|\n|12|20|", "?HP=12/12, ?Annat Max=20"),
        ("|Skill|Advances|\n|Aim|2|\n|Row|1|", "?Aim=2, ?Row=1"),
        ("scale: 2\nx: 3\nLevel: 2", "Level=2"),
        ("Raising a sail takes 1 action\nLevel: 2", "Level=2"),
        ("AC: 15?", "?AC=15"),
        ("Axe +5 to hit, 1d8 - STR", "?Axe=1d20+5; 1d8"),
        ("- # Drills\n  - [x] Aim:: 59\n  - [ ] Row:: 5", "Aim=59, Row=5"),
        ('<span style="color:red">Aim</span>: +4\nRow: +1', "Aim=+4, Row=+1"),
        ("## Skills\nLevel 0: Aim, Row", "?Aim=0, ?Row=0"),
        ("| con | 16 | 3 | 5 |", "?con=16 (+3), ?con save=5"),
        ("STR - 3d6\n  6\nDEX - 4d6\n  11\nCON: 5d6", "?STR=6, ?DEX=11, ?CON=5d6"),
        ("Focus: Wits", ""),
        ("Aim: +1 (when prone)\nRow: ●●○ (3)", "?Aim=+1 (when prone), ?Row=2 (3)"),
        ("## Point buy\nAim: 7\nRow: 9", "?Point buy Aim=7, ?Point buy Row=9"),
        ("Charm: 8 (-1 modifier)\nLore: 12 (mod +1)", "Charm=8 (-1), Lore=12 (+1)"),
        ("Charm: 8 (was 5)\nLore: 12 (+2 with books)", "?Charm=8 (was 5), ?Lore=12 (+2 with books)"),
        ("|Nom|Prix|\n|Chance|+15|\n|Peur|-10|", "?Chance=+15, ?Peur=-10"),
        ("|Atributo|Valor|Custo|\n|Força|9|-10|\n|Vigor|11|10|", "Força=9, Vigor=11"),
        ("|Cecha|Ile|Koszt|\n|Siła|9|-10|\n|Spryt|11|10|", "?Siła=9 (or -10), ?Spryt=11 (or 10)"),
        ("|Broń|Ile|Koszt|\n|Nóż|9|10|", "Broń=Nóż, ?Ile=9, ?Koszt=10"),
        ("|Category|Rank|Total|\n|Aim|Master|+9|\n|Row|Expert|+7|", "Aim=+9, Row=+7"),
        ("Master: +6\nExpert: +4", "?Annat Master=+6, ?Annat Expert=+4"),
        ("Knacks: 40\nAim: 2", "Aim=2, ?Knacks=40"),
        ("|Ability|Score|Mod|Save Prof|Save Mod|\n|STR|16|+3|[X]|+5|", "STR=16 (+3), STR save=+5"),
        (">|STR|DEX|CON|\n>|:-:|:-:|:-:|\n>|10 (+0)|13 (+1)|8 (-1)|", "STR=10 (+0), DEX=13 (+1), CON=8 (-1)"),
        ("|Action|Rating|\n|Study|[●●○○]|\n\nStress: ●○○○ (4 boxes)", "Study=2, Stress=1/4"),
    ],
)
def test_in_a_long_paste_a_number_needs_something_to_vouch_for_it(text, made):
    read = paste.read(LONG + text)
    assert listed(read) == f"Brawn=3, Wits=2, Grit=4, {made}".removesuffix(", ")


@pytest.mark.parametrize(
    "other", ["name: Ember\nac: 15", "## Ember\nHealth: 3", "## Ember\n### Stats\nHP: 30/30\n### Moves"]
)
def test_a_later_block_with_its_own_name_or_health_is_anothers(other):
    read = paste.read(f"{LONG}name: Isla\nac: 15\nHP: 9/9\n\n{other}\nBite: 4\nFly: 6\nHide: 2\nRoar: 3\nSwim: 1")
    assert "Brawn" in read.entries and not {"Bite", "Fly", "Swim"} & read.entries.keys()


def test_unread_lines_under_skills_are_told_however_few():
    text = LONG + "".join(f"Aim {letter}: 3\n" for letter in "abcdefghijklmnop") + "## Skills\nRow ~ 4\nSail ~ ●●"
    assert paste.read(text).unread == ["Row ~ 4", "Sail ~ ●●"]


@pytest.mark.parametrize(
    "secret",
    [
        "### Agenda *(GM only)*\nShe is the mole.\n\n#### Pay\nMole: 5\nBribe: 2",
        "## Secrets\nShe is the mole.",
        "> **KEEPER ONLY**\n> Mole: 5\n>\n> She is the mole.",
        "> [!warning]- Spoilers\n> She is the mole.",
        "**GM notes**\n\nShe sings.\n\nShe is the mole.",
        "- **Secret:** she is\n  the mole",
        "Age: 30, Secret: the mole",
        "gm_notes:\n  - the mole",
        "|Fact|DM only|\n|-|-|\n|Job|mole|",
    ],
)
def test_what_is_marked_as_secret_reaches_only_a_hidden_sheet(game, secret):
    text = f"{LONG}{secret}\n## Skills\nSecret Doors: 3\nRow: 2"
    events = game.do(5, Join(name="Di", entries=text))
    assert "mole" not in f"{events} {game.view(2)}".lower()
    assert "marked as secret" in the(SheetRead, events).doubts[0].cause
    assert game.view(2).sheets[5]["Secret Doors"] == "3"
    game.do(1, MakeNpcs(name="Spy", entries=text))
    assert "mole" in str(game.view(1)) and "mole" not in str(game.view(2))


def test_a_new_maximum_resizes_the_track_that_it_made(game):
    text = "### Hit Points\n| | |\n|-|-|\n|Maximum|13|\n|Current|13|\n"
    game.do(5, Join(name="Di", entries=LONG + text))
    game.do(5, Mend(sheet=5))
    game.do(5, SetEntries(entries="HP -3"))
    game.do(5, SetEntries(entries=LONG + text.replace("13", "22"), whole=True))
    assert game.view(5).sheets[5]["Hit Points"] == "10/22"


def test_a_save_does_not_stand_in_for_its_ability():
    with pytest.raises(Refused):
        formula("1d20+DEX", {"Dex save": "+5"})


def test_a_roll_under_a_pending_guess_says_where_it_is():
    with pytest.raises(Refused, match="only in the sheet's notes"):
        formula("3d6 under Faca", Rollable({"Fadiga": "9"}, None, ["Faca: 17"]))


def test_an_accepted_guess_is_rolled_without_its_groups_name():
    sheet = Rollable({"Talents Charm": "4"}, TableDice(how="d20"), ["Charm: 4"])
    assert written(formula("Charm", sheet).rolls[0]).startswith("1d20+4")


def test_numbers_that_are_listed_inside_a_remark_do_not_land():
    made = paste.read(f"{LONG}XP: 0 / next  (awards: tiny 1/40 · small 1/20 · fair 1/10 · large 1/4)")
    assert not made.entries.keys() & {"tiny", "small", "fair", "large"}


def test_a_section_that_repeats_names_with_other_values_is_anothers():
    assert listed(paste.read(f"{LONG}Brawn: 9\nPeck: 2")) == "Wits=2, Grit=4, ?Brawn=3 (or 9), ?Peck=2"


def test_a_name_on_the_sheet_or_in_the_template_vouches_for_its_number():
    assert paste.read(f"{LONG}Luck 3", {"Luck": ""}).entries["Luck"] == "3"


def test_no_roll_uses_a_guess_until_its_owner_accepts_it(game):
    game.do(5, Join(name="Di", entries=f"{LONG}Luck 3\nA story.\nA song.\nSpot: 1d20+Luck"))
    with pytest.raises(Refused):
        game.do(5, Roll(what="1d20+Luck"))
    game.refusal(2, Mend(sheet=5), "forbidden")
    assert the(EntriesSet, game.do(5, Mend(sheet=5))).changes == [("Luck", None, "3"), ("Spot", None, "1d20+Luck")]
    assert not game.view(5).doubts


def test_a_guess_is_kept_corrected_or_deleted(game):
    game.do(5, Join(name="Di", entries="Gear\nGlock 17\nRations 4\nRope 5 (4)\nSwim 5 (4)"))
    assert game.view(5).doubts[5] == ["Glock: 17", "Rations: 4", "Rope: 5 (4)", "Swim: 5 (4)"]
    game.do(5, Mend(sheet=5, entries="Rations: 4\nRope: 5 (4)\nSwim: 6"))
    view = game.view(5)
    assert (view.sheets[5], view.doubts) == ({"Rations": "4", "Rope": "5 (4)", "Swim": "6"}, {})
    assert "Glock 17" in view.notes[5]


def test_a_guess_with_two_readings_waits_until_one_is_kept(game):
    game.do(5, Join(name="Di", entries="| Climb | 4 | 9 |\nGear\nRations 4"))
    for answer in (None, "Climb: 4 (or 9)"):
        game.do(5, Mend(sheet=5, entries=answer))
        assert (game.view(5).sheets[5], game.view(5).doubts[5]) == ({"Rations": "4"}, ["Climb: 4 (or 9)"])
    game.do(5, Mend(sheet=5, entries="Climb: 9"))
    assert (game.view(5).sheets[5]["Climb"], game.view(5).doubts) == ("9", {})


@pytest.mark.parametrize("line", ["INT save ~ 4", "Intelligence save: +4?"])
def test_a_number_that_is_only_in_the_notes_does_not_roll_another(game, line):
    game.do(5, Join(name="Di", entries=f"Intelligence: +2\nWisdom: +1\n{line}"))
    sheet = Rollable(dict(game.view(5).sheets[5]), TableDice(how="d20"), game.state.sheet(5).off_sheet)
    assert formula("Wisdom save", sheet).rolls
    with pytest.raises(Refused, match="only in the sheet's notes"):
        formula("Intelligence save", sheet)


def test_an_accepted_guess_follows_later_pastes(game):
    game.do(5, Join(name="Di", entries=f"{LONG}Aim 50% - learnt at sea"))
    game.do(5, Mend(sheet=5))
    for skill in ("55%", "60%"):
        game.do(5, SetEntries(entries=f"{LONG}Aim {skill} - learnt at sea"))
        assert (game.view(5).sheets[5]["Aim"], game.view(5).doubts) == (skill, {})


def test_an_accepted_maximum_is_paired_with_what_is_left(game):
    game.do(5, Join(name="Di", entries=f"{LONG}Current HP: 4\nMax HP: 9?"))
    game.do(5, Mend(sheet=5))
    assert game.view(5).sheets[5]["HP"] == "4/9"


def test_damage_never_comes_off_a_track_that_is_spent():
    assert tracks.main_track({"Hope": "2/6", "Spell slots": "3/3", "Vigor": "8/8"}) == "Vigor"


def test_numbers_that_have_come_apart_from_their_names_are_only_notes():
    read = paste.read("Untrained +0\nTrained 2\nExpert 4\nAIM\nROW\n" + "3\n+1\n" * 20)
    assert not (read.entries or read.guesses or read.unread) and "fillable" in read.doubts[0].cause


def test_a_guess_that_was_answered_is_not_offered_again(game):
    text = f"{LONG}Gear\nGlock 17\nRations 4"
    game.do(5, Join(name="Di", entries=text))
    game.do(5, Mend(sheet=5, entries=""))
    assert the(SheetRead, game.do(5, SetEntries(entries=f"{text}\nChalk 2"))).guesses == [("Chalk", "2")]


def test_lines_whose_numbers_were_not_read_are_counted_and_offered_to_rewrite(game):
    unread = ["Aim ~ 3", "Row ~ 4", "Sail ~ 5"]
    assert the(SheetRead, game.do(5, Join(name="Di", entries=LONG + "\n".join(unread)))).unread == 3
    assert game.view(5).doubts[5] == unread
    game.do(5, Mend(sheet=5, entries="Aim: 3\nRow ~ 4"))
    view = game.view(5)
    assert (list(view.sheets[5])[3:], view.doubts) == (["Aim"], {}) and "Sail ~ 5" in view.notes[5]
    assert not the(SheetRead, game.do(5, SetEntries(entries=LONG + "\n".join(unread)))).unread


def test_a_files_settings_and_its_prose_are_notes():
    text = f"---\nlayout: page\nart: a.png\nname: Di\nrow:\naim: 1\nsail:\nswim:\nhide: 2\npast: {'a tale ' * 15}\n---"
    assert listed(paste.read(text)) == "name=Di, aim=1, hide=2"


def test_guesses_that_do_not_fit_in_the_form_wait_for_the_next(game):
    game.do(5, Join(name="Di", entries="Gear\n" + "\n".join(f"Something with a long name{n}: 2" for n in range(200))))
    game.do(5, Mend(sheet=5, entries="\n".join(first := game.view(5).doubts[5])))
    assert len(game.view(5).sheets[5]) == len(first) == 200 - len(game.view(5).doubts[5]) < 200


def test_guesses_take_no_room_from_entries_and_cannot_overfill_a_sheet(game):
    gear, stats = ("\n".join(f"{word}{n}: 2" for n in range(200)) for word in ("Thing", "Knack"))
    game.do(5, Join(name="Di", entries=f"Gear\n{gear}\nSkills\n" + re.sub(r"(?<=k)\d+", r" (\g<0>)", stats)))
    assert len(game.view(5).sheets[5]) == 200
    game.refusal(5, Mend(sheet=5), "limit")


def test_an_attack_with_no_damage_pasted_again_asks_nothing(game):
    game.do(5, Join(name="Di", entries="Club +2 to hit, Grit +1"))
    for text in ("Club +2 to hit", "Grit +1\nClub +2 to hit", "Grit +1, Club +2 to hit"):
        assert not the(EntriesSet, game.do(5, SetEntries(entries=text))).changes


def test_an_attack_may_be_an_entry_and_flat_damage(game):
    game.do(5, Join(name="Di", entries="Hot: 1d20+2\nShotgun: Hot; 3"))
    assert [roll.term for roll in formula("Shotgun", game.view(5).sheets[5]).rolls][1:] == [3]


def test_any_number_of_tables_may_stand_side_by_side():
    assert paste.read("|Skill|Total" * 1200 + "\n" + "|Row|4" * 1200).entries == {"Row": "4"}
    assert "77" in paste.read("|Skill|Total|Skill|Total|\n|Row|4|Sail|2|77|").notes[-1]


def test_a_line_break_in_a_cell_parts_its_words():
    assert paste.read("|Spot<br />Hidden|40|").entries == {"Spot Hidden": "40"}


def test_the_template_keeps_its_notes(game):
    game.do(1, SetTemplate(entries="Spend five points\nGrit 0 Nerve 0"))
    assert game.view().template_notes == ["Spend five points"] and game.view().sheets[2]["Nerve"] == "0"


@pytest.mark.parametrize(("typed", "worth"), [("AC", 13), ("hp", 7), ("dex save", 5), ("int", 1), ("fort save", 2)])
def test_a_short_form_finds_its_entry(typed, worth):
    text = "Armor Class 13 (hide)\nHit Points 7\nDexterity save +5, Intimidation +9, Intelligence +1, Fortitude +2"
    assert written(formula(f"1d20+{typed}", paste.read(text).entries).rolls[0]).startswith(f"1d20+{worth}[")


def test_the_entries_that_are_rolled_most_come_first(game):
    for what in ("Spot", "1d20+Wits", "d20+wits vs 9"):
        game.do(2, Roll(what=what))
    assert game.view(2).most_rolled == ("Wits", "Spot")


@pytest.mark.parametrize("typed", ["AC", "int", "Con"])
def test_a_short_form_is_not_the_beginning_of_another_word(typed):
    with pytest.raises(Refused):
        formula(f"1d20+{typed}", {"Acrobatics": "3", "Intimidation": "4", "Contacts": "2"})
    assert written(formula(f"1d20+{typed}", {f"{typed} total": "7", f"{typed}x": "1"}).rolls[0]).startswith("1d20+7")


ROSTER = "|Name|Aim|Grit|MaxGrit|Wits|Luck|Pace|Level|\n|Cy|1|2|3|4|5|6|7|\n|Di|7|5|6|4|3|2|1|"


def test_only_a_characters_own_row_of_a_roster_is_read():
    entries, stranger = paste.read(ROSTER, who="di").entries, paste.read(ROSTER, who="Ed")
    assert (entries["Aim"], entries["Grit"]) == ("7", "5/6")
    assert not stranger.entries and "several characters" in stranger.doubts[0].cause


def test_a_roster_is_read_on_joining_and_again(game):
    game.do(5, Join(name="Di", entries=ROSTER))
    game.do(5, SetEntries(entries=ROSTER.replace("|Di|7", "|Di|8")))
    assert game.view(5).sheets[5]["Aim"] == "8"


def test_an_attack_on_a_sheet_with_no_armour_class_is_not_against_acrobatics(game):
    game.do(2, SetEntries(entries="Acrobatics: 3"))
    game.do(1, MakeNpcs(name="Wolf", entries=WOLF))
    with pytest.raises(Refused, match="AC"):
        game.do(1, Roll(what="Bite vs Ann AC", by="Wolf"))


def test_a_description_is_not_cut_at_a_comma():
    text = "Bonus action, regain 1d10+1 HP once per short/long rest"
    assert paste.read(f"HP: 5/5\n- **Second Wind:** {text}").entries["Second Wind"] == text


FILLER = "\n".join(["A sailor.", "Tall.", "Owes money.", "Sings.", "Snores.", "Kind.", "", ""])


@pytest.mark.parametrize("line", ["Club +6 +3 1d4 reach", "Club +6 +3 to hit, 1d4"])
def test_an_attack_with_two_bonuses_is_a_guess_under_its_own_name(line):
    made = paste.read(f"AC 12\n{line}")
    assert (made.entries, made.guesses) == ({"AC": "12"}, {"Club": "1d20+3; 1d4 (or +6 to hit, or +9)"})


def test_a_programs_flags_are_notes_and_its_indexes_guesses():
    made = paste.read(FILLER + "|HP|33|\n|Feat|8|\n|Shield?|-1|\n|Bow?|0|\n|AC|20|")
    assert (made.entries, made.guesses) == ({"HP": "33", "AC": "20"}, {"Feat": "8"})


def test_a_name_with_a_value_in_each_of_two_tables_is_offered_under_both_headings():
    limits = "# Limits\n|Limit|Value|\n|Physical|9|\n|Mental|4|\n|Social|5|"
    made = paste.read(f"{FILLER}{limits}\n# Monitors\n|Type|Boxes|\n|Physical|12|")
    assert "Physical" not in made.entries and made.guesses == {"Limits Physical": "9", "Monitors Physical": "12"}


@pytest.mark.parametrize(
    ("text", "name", "value"),
    [
        ("|Saving Throws|Modifier|\n|Strength|-1|\n|**\\~ Dexterity \\~**|+2|", "Dexterity save", "+2"),
        ("|Skill|Bonus|\n|Arcana|+1|\n|\\~\\~ Deception \\~\\~|+11|", "Deception", "+11"),
        ("~~Climb~~: +3\nSwim: +1\nRow: +2", "Climb", None),
        ("Total Hit Points: 74\nCurrent HP: 12", "Total Hit Points", "12/74"),
        ("PV max : 13", "PV", "13/13"),
        ("Force : 9 45%\nEndurance : 11 55%", "Force", "45% (9)"),
        ("Statistics: ac: 16, hp: 10", "ac", "16"),
    ],
)
def test_decorated_names_saves_and_forms_of_health(text, name, value):
    assert paste.read(FILLER + text).entries.get(name) == value


@pytest.mark.parametrize(
    ("start", "name"),
    [
        ("---\ntitle: Erin Vale\n---\n## Statistics", "Erin Vale"),
        ("# Erin Vale, the Last and Least Warden of the Northern Marches", "Erin Vale"),
        ("# Erin - Dwarf Cleric\nname: Weapons", "Erin"),
        ("# Character Name:\n- Erin", "Erin"),
        ("# Fiche\n- **Nom :** Erin", "Erin"),
        ("NAME\nErin", "Erin"),
        ("## Equipment", None),
        ("# Character Sheet", None),
        ("# " + "Long " * 10, None),
    ],
)
def test_a_character_is_never_called_after_a_part_of_its_sheet(game, start, name):
    join = Join(name="", entries=f"{start}\n# Stats\nWits: 3")
    if name:
        game.do(5, join)
        assert game.view(5).name(5) == name
    else:
        with pytest.raises(Refused, match="name option"):
            game.do(5, join)


def test_a_save_that_is_only_in_the_notes_is_not_rolled_as_its_ability():
    sheet = Rollable({"Dexterity": "10 (+0)", "Strength": "14 (+2)"}, None, ["Saves", "Dexterity ~ +2", "Str ~ +2"])
    assert formula("1d20+Strength save", sheet).rolls
    with pytest.raises(Refused, match="only in the sheet's notes"):
        formula("1d20+Dexterity save", sheet)


def test_mending_says_which_lines_it_left_as_notes(game):
    game.do(5, Join(name="Di", entries=f"{FILLER}# Skills\nRow ~ 4\nSail ~ 2"))
    told = the(SheetRead, game.do(5, Mend(sheet=5, entries="Row ~ 4\nSail ~ 2")))
    assert "2 unchanged lines only as notes, starting with “Row ~ 4”" in told.doubts[0].cause


def test_a_guess_keeps_whole_words_of_its_owner_and_a_long_list_needs_none():
    skills = ["Row", "Sail", "Swim", "Dive", "Fish", "Haggle"]
    listed = "".join(f"\n  - {skill}: 50% (by hand)" for skill in skills)
    made = paste.read(f"{FILLER}- Learned at sea:{listed}\n- Extraordinarily distinguished greyhound:\n  - Bite: 3")
    assert list(made.guesses) == [*skills, "Extraordinarily distinguished Bite"]


def test_an_entry_is_rolled_by_the_words_that_end_its_name():
    sheet = Rollable({"Lore Harbour Politics": "8", "Lore Harbour Gangs": "6"}, TableDice(how="d20"))
    for typed in ("Harbour Gangs", "1d20+harbour gangs"):
        assert written(formula(typed, sheet).rolls[0]) == "1d20+6[Lore Harbour Gangs]"
