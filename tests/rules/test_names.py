import pytest

from dreadpost_rules.names import counted, listed, pick, split, tidy, unused, whole_number, within
from tests.refusals import refused_as

PEOPLE = [(name, name) for name in ("Ann", "Anna", "Zoë O'Neil", "Old Tomas", "Straße", "김민준")]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ann", "Ann"),
        (" ANNA\u00a0", "Anna"),
        ("zoe o’neil", "Zoë O'Neil"),
        ("Ｚｏ", "Zoë O'Neil"),
        ("tom", "Old Tomas"),
        ("STRASSE", "Straße"),
        ("김", "김민준"),
        ("\u200bAnn\u2069", "Ann"),
    ],
)
def test_a_name_matches_whatever_its_case_accents_or_spaces_and_by_any_clear_beginning(typed, meant):
    assert pick(typed, PEOPLE, "survivor") == meant


@pytest.mark.parametrize(
    ("typed", "code", "cause"),
    [("an", "ambiguous", "Ann or Anna"), ("mas", "not_found", "Ann, Anna"), ("", "not_found", "survivor")],
)
def test_a_name_that_fits_several_or_none_is_refused_with_the_choices(typed, code, cause):
    with refused_as(code, naming=cause):
        pick(typed, PEOPLE, "survivor")


def test_a_refusal_stays_short_however_long_the_input_and_the_list():
    with refused_as("not_found", naming="or 486 more") as refused:
        pick("x" * 9000, [(f"Threat {n}", n) for n in range(500)], "threat")
    assert len(str(refused.value)) < 300


@pytest.mark.parametrize("typed", ["Old\nTomas", " Old \u202e Tomas\u200b", "Old\u2028Tomas\x1b"])
def test_a_name_is_one_visible_line(typed):
    assert tidy(typed, "name") == "Old Tomas"


def test_prose_keeps_its_lines_and_its_emoji_up_to_its_limit():
    assert within(" *One*\n\ntwo 👩‍🚒 ", "post") == "*One*\n\ntwo 👩‍🚒"
    with refused_as("limit", naming="4,001 characters"):
        within("x" * 4001, "post")


def test_a_name_that_reads_like_another_is_taken():
    with refused_as("duplicate", naming="survivor"):
        unused("ZOE", ["Zoë"], "survivor")


def test_a_list_splits_on_any_keyboards_separators():
    assert split("a, b;c\nd，e、f,, ") == list("abcdef")


@pytest.mark.parametrize("typed", ["", "-1", "100", "1.5", "1e1", "ten"])
def test_a_number_that_is_not_whole_or_in_range_is_refused(typed):
    with refused_as("malformed", naming="0 to 99"):
        whole_number(typed, "level", 0, 99)


def test_lists_and_counts_read_as_english():
    assert [listed("abc"[:size]) for size in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [counted(1, "die", "dice"), counted(2, "die", "dice"), counted(1000, "day")] == [
        "1 die",
        "2 dice",
        "1,000 days",
    ]
