"""Sheets as files, and pasted ones, through Discord."""

import io
import json
import zlib
from itertools import product

import pytest
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject, TextStringObject

from dreadpost.parsing.sheet_files import LARGEST_FILE, text_of
from dreadpost_rules.any import paste
from tests.bot.games.zombie.scenarios.test_reader import ods, xlsx
from tests.refusals import refused_as

BUILD = {
    "name": "Tam",
    "level": 3,
    "abilities": {"str": 18, "dex": 14, "con": 12, "int": 8, "wis": 10, "cha": 10},
    "attributes": {"ancestryhp": 8, "classhp": 10, "speed": 25},
    "proficiencies": {"athletics": 4, "reflex": 2},
    "lores": [["Sailing", 2]],
    "acTotal": {"acTotal": 19},
    "weapons": [{"name": "Axe", "die": "d8", "str": "striking", "attack": 11, "damageBonus": 4}],
}
FIFTH = {
    "CharacterName": "Isla",
    "STR": "+3",
    "STRmod": "16",
    "DEX": "8",
    "DEXmod ": "-1",
    "ST Strength": "+5",
    "HPMax": "24",
    "HPCurrent": "20",
    "Stealth ": "+1",
    "Wpn Name": "Axe",
    "Wpn1 AtkBonus": "5",
    "Wpn1 Damage": "1d8+3 Slashing",
    "Backstory": "Sailed 3 years.\rOwes 40",
}


def pdf(fields, pages=1):
    writer, file = PdfWriter(), io.BytesIO()
    for _ in range(pages):
        writer.add_blank_page(100, 100)
    for name, value in fields.items():
        box = {NameObject("/T"): TextStringObject(name), NameObject("/V"): TextStringObject(value)}
        writer.add_annotation(0, DictionaryObject({NameObject("/Subtype"): NameObject("/Widget"), **box}))
    writer.write(file)
    return file.getvalue()


def entries(name, data):
    return paste.read(text_of(name, data)).entries


def test_a_pathbuilder_exports_totals_are_worked_out():
    read = entries("tam.json", json.dumps({"build": BUILD}).encode())
    wanted = {"HP": "41/41", "AC": "19", "Athletics": "+11", "Reflex": "+7", "Arcana": "-1", "Sailing Lore": "+4"}
    assert read.items() >= wanted.items() and read["Axe"] == "1d20+11; 2d8+4"


AXE, IMPROVISING = BUILD["weapons"][0], {"feats": [["Untrained Improvisation"]]}
MAIL = {"name": "Plate", "prof": "heavy", "worn": True, "res": "mythicResilient"}


@pytest.mark.parametrize(
    ("changed", "name", "value"),
    [
        ({"weapons": [AXE | {"str": "mythicStriking"}]}, "Axe", "1d20+11; 5d8+4"),
        ({"weapons": [AXE | {"str": "oddStriking"}]}, "Axe", "?1d20+11; 1d8+4"),
        ({"weapons": [AXE | {"increasedDice": True}]}, "Axe", "?1d20+11; 2d8+4"),
        ({"weapons": [AXE | {"extraDamage": ["1d6 Precision"]}]}, "Axe", "?1d20+11; 2d8+4"),
        (IMPROVISING | {"level": 7, "acTotal": {}}, "Arcana", "+6"),
        (IMPROVISING, "Arcana", "?+0"),
        ({"feats": [["Toughness"]]}, "HP", "?41/41"),
        ({"armor": [MAIL], "mods": {"Reflex": {"Status Bonus": 1}}}, "Reflex", "+12"),
        ({"armor": [MAIL], "mods": {"Reflex": {"Item Bonus": 4}}}, "Reflex", "+11"),
        ({"armor": [MAIL]}, "Stealth", "+2"),
        ({"armor": [MAIL], "abilities": BUILD["abilities"] | {"str": 14}}, "Stealth", "?+2"),
        ({"mods": {"Speed": {"Status Bonus": 5}}}, "Speed", "?25"),
        ({"equipment": [["Climbing boots", 1]]}, "Athletics", "?+11"),
        ({"acTotal": {"acProfBonus": 2}}, "Athletics", "?+11"),
    ],
)
def test_a_total_is_a_guess_if_the_export_holds_what_may_change_it(changed, name, value):
    read = paste.read(text_of("tam.json", json.dumps({"build": BUILD | changed}).encode()))
    assert (read.entries.get(name) or f"?{read.guesses[name]}") == value


def test_a_pdf_is_read_by_its_known_fields_or_else_by_their_names():
    assert entries("isla.pdf", pdf(FIFTH)) == {
        "STR": "16 (+3)",
        "STR save": "+5",
        "DEX": "8 (-1)",
        "HP": "20/24",
        "Axe": "1d20+5; 1d8+3 slashing",
        "Name": "Isla",
        "Stealth": "+1",
    }
    assert entries("other.pdf", pdf({"close_combat": "3", "Text12": "4"})) == {"Close combat": "3"}


def test_a_pdf_with_no_form_is_read_from_its_text():
    writer, file, text = PdfWriter(), io.BytesIO(), DecodedStreamObject()
    lines = ["Isla", "Brawn 3", "Wits 2", "Grit 4", "A sailor", "CHARISMA", "+3", "Owns a boat"]
    text.set_data(("BT /F 9 Tf 12 TL 9 190 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET").encode())
    page, font = writer.add_blank_page(200, 200), DictionaryObject({NameObject("/Subtype"): NameObject("/Type1")})
    page[NameObject("/Resources")][NameObject("/Font")] = DictionaryObject({NameObject("/F"): font})
    page.replace_contents(text)
    writer.write(file)
    read = paste.read(text_of("isla.pdf", file.getvalue()))
    assert (read.entries, read.guesses) == ({}, {"Brawn": "3", "Wits": "2", "Grit": "4", "CHARISMA": "+3"})


def test_a_forms_numbered_attack_fields_are_one_attack_and_its_abilities_have_their_usual_names():
    fields = {"STRscore": "11", "STRbonus": "0", "DEXscore": "16", "DEXbonus": "3", "DEXsave": "5"}
    fields |= {"Attack1": "Dirk", "AtkBonus1": "+5", "Damage1": "1d4", "HPMax": "11", "CurrentHP": "9"}
    wanted = {"STR": "11 (+0)", "DEX": "16 (+3)", "DEX save": "5", "HP": "9/11", "Dirk": "1d20+5; 1d4"}
    assert entries("isla.pdf", pdf(fields)) == wanted


def test_a_pdfs_names_lose_their_suffixes_and_a_magic_weapon_lands():
    fields = FIFTH | {"Wpn Name": "Axe, +1", "spellSaveDC0": "14", "Luck1.0.0": "3"}
    wanted = {"Axe (+1)": "1d20+5; 1d8+3 slashing", "Spell save DC": "14", "Luck": "3"}
    assert entries("isla.pdf", pdf(fields)).items() >= wanted.items()


def test_other_json_is_read_by_its_shape():
    sheet = {"name": "Isla", "hp": {"value": 7, "max": 10}, "skills": [{"name": "Row", "value": "4"}] * 2}
    assert entries("isla.json", json.dumps(sheet).encode()) == {"name": "Isla", "hp": "7/10", "Row": "4"}


async def test_a_long_sheets_joining_fits_a_phone_and_owns_up_to_what_was_not_read(server):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any")
    words = ["".join(letters).title() for letters in product("bcdfg", "aeiou", "lmn")]
    text = "\n".join(
        [*(f"{word}: 2" for word in words), "HP: 9", *(f"{word} craft ~ 4" for word in words), "Gear"]
        + [f"{word} rope: 5" for word in words]
    )
    before = len(server.story())
    await ann.slash("game join", name="Isla", file=("isla.txt", text.encode()))
    told = server.story()[before:]
    assert len(told) < 700 and "game.\nHP **9/9**" in told and "could not read 75 lines" in told, told


async def test_guesses_are_shown_and_one_tap_adds_them(server):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any")
    await ann.slash("game join", name="Isla", file=("isla.txt", b"Brawn 3\nGear\nRations 4"))
    assert "Did you mean these?" in server.story() and "Rations: 4" in server.story()
    await ann.click("Add it")
    (sheet,) = (await server.record()).state.characters.values()
    assert (sheet.entries, sheet.guesses) == ({"Brawn": "3", "Rations": "4"}, {})


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.csv", b"Might,3\r\nWits,2\r\n"),
        ("a.csv", b"\xef\xbb\xbfName;Value\nMight;3\nWits;2"),
        ("a.csv", b"My hero\n# Source,me\nName,Value\nMight,3\nWits,2"),
        ("a.csv", b'"Might","Wits"\n3,2\n'),
        ("a.csv", b",,\n,Might,3\n,Wits,2\n"),
        ("a.txt", "Might 3\nWits 2".encode("utf-16")),
    ],
)
def test_spreadsheets_and_text_are_read_however_they_were_saved(name, data):
    assert entries(name, data) == {"Might": "3", "Wits": "2"}


@pytest.mark.parametrize("save", [xlsx, ods])
async def test_a_workbook_is_a_sheet(server, save):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any")
    rows = [["Name", "Value"], ["Might", "3"], ["HP", "9/12"], ["Axe", "1d20+5"], ["Stealth", "-1"]]
    await ann.slash("game join", name="Isla", file=(f"isla.{save.__name__}", save(rows)))
    (sheet,) = (await server.record()).state.characters.values()
    assert sheet.entries == dict(rows[1:])


@pytest.mark.parametrize(
    ("name", "data", "code", "cause"),
    [
        ("a.png", b"\x89PNG", "malformed", "a picture"),
        ("a.docx", b"PK\x03\x04", "malformed", "word processor"),
        ("a.json", b'{"build": {"lores": []}}', "malformed", "no whole Pathbuilder"),
        ("a.json", b"[" * 1000, "malformed", "20 deep"),
        ("a.pdf", b"%PDF-1.7 cut", "malformed", "damaged"),
        ("a.pdf", pdf({}), "malformed", "no text"),
        ("a.pdf", pdf(FIFTH, 21), "malformed", "limit is 20"),
        ("a.txt", b" ", "malformed", "empty"),
        ("a.pdf", bytes(LARGEST_FILE + 1), "limit", "limit"),
    ],
    ids=range(9),
)
def test_another_file_is_named_for_what_it_is(name, data, code, cause):
    with refused_as(code, naming=cause):
        text_of(name, data)


def test_a_small_pdf_that_unpacks_to_too_much_is_refused_for_that():
    packed = zlib.compress(bytes(100_000_000), 1)
    start = b"%PDF-1.7\n1 0 obj<</Type/Catalog/Pages 3 0 R>>endobj\n"
    objects = b"2 0 obj<</Type/ObjStm/N 1/First 4/Filter/FlateDecode/Length %d>>stream\n" % len(packed)
    body = start + objects + packed + b"\nendstream endobj\n"
    rows = bytes([1, 9, 0, 1, len(start), 0, 2, 2, 0])
    table = b"4 0 obj<</Type/XRef/Size 5/W[1 1 1]/Index[1 3]/Root 1 0 R/Length 9>>stream\n" + rows
    with refused_as("malformed", naming="too much memory"):
        text_of("a.pdf", body + table + b"\nendstream endobj\nstartxref\n%d\n%%%%EOF" % len(body))


async def test_a_table_brings_its_sheets(server):
    gm, ann, bob = server.people("Gil Ann Bob")
    await gm.slash("game new", game="any")
    await ann.slash("game join", file=("tam.json", json.dumps({"build": BUILD}).encode()))
    await bob.submit(
        await bob.slash("game join"), name="Isla", entries="https://example.org/1\nWits +2\nSpot: 1d20+Wots"
    )
    assert "**Tam** joins" in server.story() and "I open no links" in server.story() and "In doubt" in server.story()
    await bob.submit(await bob.click("Mend it"), entries="Spot: 1d20+Wits")
    await gm.slash("game start")
    await gm.slash("table npc", file=("wolf.md", b"# Wolf\nA secret howl\nAC 13\nHP 11\nBite +4 to hit, 2d4+2"))
    assert "howl" not in server.story()
    assert "Wolf" in await gm.slash("roll", dice="Wolf: Bite vs Tam AC")
    await ann.slash("table set", entries="HP: 5")
    levelled = await ann.slash("table set", file=("tam.json", json.dumps({"build": BUILD | {"level": 4}}).encode()))
    assert "5/41 → **5/52**" in levelled
    await bob.slash("roll", dice="Spot")
    sheet = await bob.slash("sheet")
    assert "Rolled most: Spot" in sheet and "example.org" in await bob.click("Notes", sheet)
    question = await ann.slash("table set", entries="Arcana +1, Will +1")
    await ann.click("Add them", question)
    assert "Arcana -1 → **+0**" in server.story().replace("\\", "")


async def test_the_largest_sheet_can_be_given_read_and_mended(server):
    gm, ann = server.people("Gil Ann")
    await gm.slash("game new", game="any")
    rows = [f"Skill{n}: 1d20+{n}" for n in range(400)] + [f"{n} " + "long prose " * 30 for n in range(60)]
    joined = await ann.slash("game join", name="Isla", file=("isla.txt", "\n".join(rows).encode()))
    assert "also has 239 rolls" in server.story() and "149 more" in server.story(), joined
    await gm.slash("game start")
    assert "Skill0" in await ann.slash("sheet")
    await ann.submit(await ann.click("Mend it"), entries="")
    assert not (await server.record()).view(2).doubts
