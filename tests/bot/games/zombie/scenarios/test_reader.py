import csv
import io
import zipfile
from pathlib import Path
from unittest.mock import ANY
from xml.sax.saxutils import escape

import pytest

from dreadpost.games.zombie.scenarios.reader import read
from dreadpost.games.zombie.scenarios.sheet import LARGEST_FILE
from dreadpost_rules.zombie.scenario import Card, Scenario
from dreadpost_rules.zombie.state import Threat
from tests.refusals import refused_as

ROWS = [
    ["stack", "name", "level", "place", "milestone", "zombie", "description", "beaten", "failed"],
    ["title", "Café Noir", "", "", "", "", "", "", ""],
    ["safe ending", "", "", "", "", "", "It’s morning, at last.", "", ""],
    ["physical", "The waiter", "12", "", "yes", "", 'He says "sir"; wetly,\ntwice.', "He sits.", "He hovers."],
    ["material", "No crème", "", "drawn", "", "no", "", "", ""],
]
WAITER = Threat(
    name="The waiter",
    level=12,
    milestone=True,
    description='He says "sir"; wetly,\ntwice.',
    beaten_line="He sits.",
    failed_line="He hovers.",
)
CLEAN = Scenario(
    title="Café Noir",
    safe_ending="It’s morning, at last.",
    cards=[
        Card(stack="physical", threat=WAITER),
        Card(stack="material", place="drawn", threat=Threat(name="No crème", zombie=False)),
    ],
)


def saved(rows=ROWS, encoding="utf-8", **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def retyped(**changes):
    return saved([[changes.get(f"_{cell}", cell) for cell in row] for row in ROWS])


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def xlsx(rows, more=""):
    def cell(text):
        if text.isdigit() or text in ("yes", "no"):
            return f"<c><v>{text}</v></c>" if text.isdigit() else f'<c t="b"><v>{int(text == "yes")}</v></c>'
        return f'<c t="inlineStr"><is><t>{escape(text)}</t></is></c>'

    cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationships><Relationship Id="a" Type="{kind}/{{}}" Target="{{}}"/></Relationships>'
    return zipped(
        {
            "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets><sheet name="A" r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/a.xml"),
            "xl/worksheets/a.xml": f"<worksheet><sheetData>{cells}{more}</sheetData></worksheet>",
        }
    )


def ods(*sheets):
    def cell(text):
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in text.split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    tables = "".join(
        f'<table:table table:name="Sheet {number}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for number, rows in enumerate(sheets, 1)
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": f"<body>{tables}</body>"})


def refusal(data, *codes):
    with refused_as(*codes) as refused:
        read(data.encode() if isinstance(data, str) else data)
    return str(refused.value)


@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_delimiter_in_any_encoding_reads_the_same(delimiter, encoding):
    assert read(saved(encoding=encoding, delimiter=delimiter)) == (CLEAN, [ANY] * (encoding == "cp1252"))


VARIANTS = {
    "a title above the header": saved([["My name, my stack"], [], ["two\nlines", ""], *ROWS]),
    "Excel's separator line": b"sep=;\r\n" + saved(delimiter=";"),
    "blank rows": saved([row for filled in ROWS for row in (filled, [], [""] * 9, [" "])]),
    "a row of dashes": saved([ROWS[0], ["", "", "-"], ["---"] * 9, *ROWS[1:]]),
    "a margin": saved([["", *row, "", ""] for row in ROWS]),
    "columns in another order": saved([row[::-1] for row in ROWS]),
    "a repeated header": saved([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "old Mac line ends": saved().replace(b"\r\n", b"\r"),
    "every cell quoted": saved(quoting=csv.QUOTE_ALL),
    "padding": saved([[f" {cell}\u00a0" for cell in row] for row in ROWS]),
    "capitals": retyped(_stack="STACK", _name="Name", _physical="Physical", _drawn="DRAWN", _yes="TRUE", _no="False"),
    "12.0": retyped(_12="12.0", _yes="1.0", _no="0"),
    "12,00": retyped(_12="12,00"),
    "scientific notation": retyped(_12="1.20E+01"),
    "pasted from a chat": b"```csv\n" + saved() + b"```\n",
    "German ticks": retyped(_yes="WAHR", _no="FALSCH"),
    "French ticks": retyped(_yes="VRAI", _no="FAUX"),
    "an .xlsx file": xlsx(ROWS),
    "an .ods file": ods(ROWS),
    "short words": retyped(_physical="phys", _yes="x", _no="N", _drawn="drawn."),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_people_really_save_it_reads_the_same(variant):
    assert read(VARIANTS[variant]) == (CLEAN, [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp1252") for name in ("Déjà vu", "La niña", "Frère", "£5", "Größe", "It’s here")),
        *((name, "cp1252") for name in ("¿Qué?", "9 m³ of mud")),
        ("Крысы", "cp1251"),
        ("€20 note", "utf-8"),
    ],
)
def test_a_short_file_from_excel_on_windows_keeps_its_letters(name, encoding):
    for delimiter in ",;":
        data = saved([["stack", "name", "level"], ["science", name, "9"]], encoding, delimiter=delimiter)
        assert read(data).scenario.cards[0].threat.name == name


@pytest.mark.parametrize(
    ("name", "encoding"), [("Głód", "cp1250"), ("€20", "cp1252"), ("Déjà", "mac_roman"), ("Açlık", "cp1254")]
)
def test_letters_whose_encoding_was_guessed_are_shown_with_what_to_do(name, encoding):
    scenario, (remark,) = read(saved([["stack", "name"], ["science", name]], encoding))
    assert scenario.cards[0].threat.name in remark and "save it as .xlsx" in remark


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_a_workbook_saved_by_libreoffice_is_read_with_its_formulas_and_ticks(kind):
    scenario, remarks = read((Path(__file__).parents[3] / f"parsing/libreoffice.{kind}").read_bytes())
    words = "He says “sir”;\ntwice  over, £5…"
    assert scenario.cards[0].threat == Threat(name="Déjà vu", level=12, milestone=True, zombie=False, description=words)
    assert (scenario.title, len(scenario.cards), remarks) == ("1984", 4, [])


def test_a_workbook_is_read_from_its_first_sheet_with_threats_and_faults_have_their_rows():
    assert read(ods([["Notes"]], ROWS, ROWS)) == (CLEAN, ["Read only the first sheet with threats, and not Sheet 3."])
    assert "Row 7, column level" in refusal(xlsx([*ROWS, [""], ["science", "Mould", "1000"]]), "malformed")


def test_a_workbook_that_would_fill_the_memory_is_refused():
    assert "20 MB" in refusal(xlsx(ROWS, " " * 21_000_000), "malformed")
    assert "cells" in refusal(xlsx(ROWS, '<row r="100000"><c r="ZZ100000"><v>1</v></c></row>'), "malformed")


def test_only_stack_and_name_are_required():
    assert read(b"name,stack\nMould,science").scenario.cards == [Card(stack="science", threat=Threat(name="Mould"))]


@pytest.mark.parametrize("nothing", ["n/a", "#N/A", "NaN", "None", "—"])
def test_a_cell_that_says_it_has_no_value_is_blank_and_a_total_is_no_threat(nothing):
    scenario, remarks = read(f"stack,name,level,place,zombie\nscience,Mould{f',{nothing}' * 3}\nTotal,,9".encode())
    assert scenario.cards == [Card(stack="science", threat=Threat(name="Mould"))]
    assert remarks == ["Ignored row 3, which is a total."]


def test_an_unknown_column_is_pointed_out():
    scenario, remarks = read(b"stack,name,levl\nscience,Mould,9")
    assert scenario.cards[0].threat.level is None
    assert remarks[0].startswith("Ignored 1 column: “levl”.")


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("social,Gossip", "column stack: No stack is called “social”"),
        ("p,Gossip", "column stack: “p” could be physical or psychological"),
        (",Gossip", "column stack: The stack is empty"),
        ("science,,9", "column name: The name is empty"),
        ("science," + "x" * 81, "column name: That name has 81 characters and the limit is 80"),
        *(
            (f"science,Mould,{level}", "column level: The level must be")
            for level in ["0", "-3", "1000", "12.5", "1.000", "inf"]
        ),
        ("science,Mould,9,top", "column place: No place is called “top”"),
        ("science,Mould,9,,maybe", "column milestone: Write yes or no"),
        ("science,Mould,9,,,,," + "x" * 501, "column beaten: That line has 501 characters"),
        ("science,Mould,9,,,,a,b,c,d", "column 10: “d” is under no heading"),
        ("opening,It is dark, and cold", "column level: The opening takes one cell"),
        ("opening," + "x" * 1001, "column name: That opening has 1,001 characters"),
    ],
)
def test_a_fault_gets_its_row_column_and_cause(row, fault):
    assert f"Row 5, {fault}" in refusal(f'Notes\n\n{",".join(ROWS[0])}\nphysical,"Two\nlines"\n{row}\n', "malformed")


def test_a_second_title_and_a_doubled_column_are_faults():
    assert "Row 3, column stack" in refusal("stack,name\ntitle,A\ntitle,B\nscience,C", "malformed")
    assert "Row 1, column level" in refusal("stack,name,level,Level\nscience,C,1,2", "malformed")


def test_an_unclosed_quotation_mark_does_not_swallow_the_rows_below():
    assert "quotation mark" in refusal('stack,name\nscience,"Mould\nphysical,Rats\n', "malformed")


def test_faults_are_listed_together_up_to_ten():
    assert refusal("stack,name\n" + "x,y\n" * 50, "malformed").count("Row ") == 10


def test_a_stack_holds_sixty_threats():
    assert len(read(b"stack,name\n" + b"science,Mould\n" * 60).scenario.cards) == 60
    assert "Row 62, column stack" in refusal("stack,name\n" + "science,Mould\n" * 61, "malformed")


def test_a_file_that_is_no_scenario_is_told_so():
    with zipfile.ZipFile(workbook := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
    assert "damaged" in refusal(workbook.getvalue(), "malformed")
    assert ".xlsx" in refusal('<?xml version="1.0"?>\n<office:document/>', "malformed")
    assert "header" in refusal("", "malformed")
    assert "header" in refusal("physical,Rats,9", "malformed")
    assert "“name”" in refusal("stack;threat\nphysical;Rats", "malformed")
    assert "no threats" in refusal("stack,name\ntitle,Empty", "malformed")
    assert "reserve" in refusal("stack,name,place\nscience,Mould,reserve", "malformed")
    assert "1 MB" in refusal(b" " * (LARGEST_FILE + 1), "limit")
