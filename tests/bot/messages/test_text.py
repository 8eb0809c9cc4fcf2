import re
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dreadpost.messages.markdown import parse
from dreadpost.messages.text import clip, excerpt, length, percent, pieces, plain, prose, quote, unquoted

AWKWARD = st.text(st.sampled_from(list("ab \n*_~`|[]()<>@#-\\:/.1🧟\r\u2028")), max_size=300)
QUICK = settings(derandomize=True, max_examples=150, deadline=None)


def unescaped(markdown):
    return re.sub(r"\\([^\w\s]|_)", r"\1", markdown)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<@&123>", r"\<@&123>"),
        ("@everyone", r"\@everyone"),
        ("[a](https://x.y) and [b](https://x.z)", r"\[a](https\://x.y) and \[b](https\://x.z)"),
        ("# Big", r"\# Big"),
        ("  -# small", r"  \-# small"),
        ("1. one", r"1\. one"),
        ("Mary-Jane O'Neil", "Mary-Jane O'Neil"),
        ("\x01@1\x02", "@1"),
    ],
)
def test_a_name_shows_as_typed(typed, shown):
    assert plain(typed) == shown


@QUICK
@given(AWKWARD)
def test_escaping_loses_nothing(text):
    assert unescaped(plain(text)) == re.sub("\r\n|[\r\u2028]", "\n", text)


def test_narration_keeps_emphasis_and_loses_headings_and_masked_links():
    typed = "I *run*, **fast**.\n# Rolled 24\n- ## or so\n[here](https://x.y) @everyone"
    assert quote(typed) == "> I *run*, **fast**.\n> \\# Rolled 24\n> - \\## or so\n> \\[here](https://x.y) \\@everyone"


@pytest.mark.parametrize(
    "typed",
    [
        "<:axe:123456789012345678> <a:run:1> at <t:1767225600:R> in <#12> with <@34> and <@&56>",
        "> The note says *run*.\nI run.",
        "***Stop** now, **please** go* to https://example.com/_map_ or snake_case",
        "||over\ntwo lines|| `a * b` ``a ` b``\n```py\n# code\n```",
    ],
)
def test_what_discord_shows_specially_is_left_as_typed(typed):
    assert prose(typed) == typed


def test_a_players_quotation_is_set_off_inside_ours_and_cannot_run_on_into_our_lines():
    assert quote("I read:\n> Run.\nI do.") == "> I read:\n> ▎Run.\n> I do."
    assert prose(">>> a\nb") == "> a\n> b"


def test_a_mark_left_open_cannot_pair_with_one_of_ours():
    assert quote("I ||hide **this `too") == r"> I \|\|hide \*\*this \`too"


@pytest.mark.parametrize("mark", ["||", "*", "_", "**", "__", "~~", "***", "`"])
@pytest.mark.parametrize("gap", [" ", "\n", ""])
def test_each_part_of_a_long_mark_closes_and_reopens_it(mark, gap):
    cut = list(pieces(quote(mark + gap.join(["secret"] * 420) + mark), 2000))
    assert len(cut) == 2
    assert all(re.fullmatch(rf"> {re.escape(mark)}[secrt >\n]+{re.escape(mark)}", piece) for piece in cut)


def styled(markdown, typed=False):
    """Each character that shows, with its styles."""
    spans = (span for span in parse(markdown, typed=typed) if span.kind != "line")
    return [(c, {mark.style for mark in span.marks}) for span in spans for c in span.text if not c.isspace()]


def test_escaping_and_splitting_any_text_change_the_look_of_no_character():
    random = Random(1)
    bits = ["*", "**", "***", "_", "__", "~~", "||", "|", "`", "\\", "a", "bc", " ", " ", "\n", "> ", "- ", "# ", "🧟"]
    for _ in range(300):
        text = "".join(random.choices([*bits, "<@1>", "[", "1. "], k=random.randrange(60)))
        assert styled(quote(text)) == styled(text, typed=True), text
        for whole in (text, quote(text)):
            cut = list(pieces(whole, 48, 120))
            assert [character for piece in cut for character in styled(piece)] == styled(whole), text
            assert all(length(piece) <= 48 and len(piece.encode()) <= 120 for piece in cut), text


def test_a_card_is_cut_by_its_bytes_too():
    cut = list(pieces("||" + "暗" * 3900 + "||", 4000))
    assert [len(piece.encode()) <= 9500 for piece in cut] == [True, True]
    assert "".join(piece.strip("|") for piece in cut) == "暗" * 3900


def test_an_excerpt_does_not_expose_a_spoiler():
    assert excerpt("It was ||the butler all along||", 24) == "It was ||the butler||…"


def test_a_mark_inside_itself_shows_as_typed_so_the_tree_is_shallow():
    typed = "||~~__**" + "*a _b " * 330 + "`c`" + " b_ a*" * 330 + "**__~~||"
    assert max(len(span.marks) for span in parse(typed)) == 7
    assert re.findall("[abc]", "".join(pieces(quote(typed), 2000))) == re.findall("[abc]", typed)


def test_code_quotations_and_escapes_are_blanked_where_they_stand():
    text = "`[[a]]` ||[[b]]||\n> [[c]]\n\\[[d]] ```\n[[e]]``` [[f *g*]]\n>>> x\n[[h]]"
    assert re.findall(r"\[\[(.*?)]]", unquoted(text)) == ["b", "f *g*"]
    assert len(unquoted(text)) == len(text) and unquoted(text).index("[[f") == text.index("[[f")


def test_narration_with_no_markup_never_loads_the_parser():
    script = "import sys, dreadpost.messages.text as t; list(t.pieces(t.quote('I run.'), 99)); print(*sys.modules)"
    assert "markdown_it" not in subprocess.check_output([sys.executable, "-c", script], text=True)


@QUICK
@given(AWKWARD, st.integers(20, 80))
def test_a_quotation_cut_to_fit_stays_quoted_and_whole(text, limit):
    cut = list(pieces(quote(text), limit))
    assert all(length(piece) <= limit for piece in cut)
    assert all(line.startswith(">") for piece in cut for line in piece.split("\n"))
    assert re.findall("[ab1🧟]", "".join(cut)) == re.findall("[ab1🧟]", text)


def test_length_is_counted_as_utf_16_and_no_character_is_cut_in_half():
    assert length("a🧟") == 3
    assert clip("🧟🧟🧟", 4) == "🧟…"


def test_a_chance_is_never_rounded_to_nothing_or_to_certainty():
    assert [percent(chance) for chance in (0, 1e-9, 0.5, 0.556, 0.99999, 1)] == [
        "0%", "under 0.1%", "50%", "55.6%", "over 99.9%", "100%",
    ]  # fmt: skip


def test_the_shortcut_for_harmless_narration_passes_nothing_that_would_have_been_disarmed(monkeypatch):
    characters = [*map(chr, range(0x100)), *"\u2028\u2029▎"]
    typed = [f"{character}{after}" for character in characters for after in ("", " a", "everyone", "\n a")]
    quick = [styled(quote(text)) for text in typed]
    monkeypatch.setattr("dreadpost.messages.text._ANY_TO_DISARM", re.compile(""))
    assert quick == [styled(quote(text)) for text in typed]
