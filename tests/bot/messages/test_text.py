import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dreadpost.messages.text import clip, length, percent, pieces, plain, prose, quote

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


def test_narration_keeps_emphasis_and_loses_headings_links_and_mentions():
    typed = "I *run*, **fast**.\n# Rolled 24\n- ## or so\n[here](https://x.y) <@1>"
    assert quote(typed) == "> I *run*, **fast**.\n> \\# Rolled 24\n> - \\## or so\n> \\[here](https://x.y) \\<@1>"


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
    typed = [f"{chr(code)}{after}" for code in range(0x2100) for after in ("", " a", "everyone", "\n a")]
    quick = list(map(prose, typed))
    monkeypatch.setattr("dreadpost.messages.text._ANY_TO_DISARM", re.compile(""))
    assert quick == list(map(prose, typed))
