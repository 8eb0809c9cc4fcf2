from html import unescape
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dreadpost.export.markup import html, inline
from dreadpost.messages.text import plain, quote

seeded = settings(derandomize=True, deadline=None, database=None)
bits = ["*", "**", "_", "~~", "||", "`", "\\", "<script>", "&amp;", "&", "[a](b)", "# ", "> ", "- ", "a", " ", '"']


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**Ann** *runs*, _fast_", "<p><b>Ann</b> <i>runs</i>, <i>fast</i></p>"),
        ("**so *very* near** ***now***", "<p><b>so <i>very</i> near</b> <b><i>now</i></b></p>"),
        ("2 * 3 * 4 snake_case_name", "<p>2 * 3 * 4 snake_case_name</p>"),
        ("a\nb\n\n-# c", '<p>a<br>b</p><p class="small">c</p>'),
        ("> a\n> \n> b\nc", "<blockquote><p>a</p><p>b</p></blockquote><p>c</p>"),
        ("## Day 3\n- a\n- ~~b~~", "<h3>Day 3</h3><ul><li>a</li><li><s>b</s></li></ul>"),
    ],
)
def test_markdown_reads_as_it_does_in_discord(text, shown):
    assert html(text) == shown


@seeded
@given(st.lists(st.sampled_from(bits)).map("".join))
def test_a_name_shows_exactly_as_typed(name):
    shown = inline(plain(name))
    assert "<" not in shown and unescape(shown) == name


@seeded
@given(st.lists(st.sampled_from([*bits, "\n"])).map("".join))
def test_narration_makes_only_emphasis_and_stays_inside_its_quotation(text):
    page = ElementTree.fromstring(f"<main>{html(quote(text)).replace('<br>', '<br/>')}</main>")
    assert [child.tag for child in page] == ["blockquote"] * bool(text)
    assert {tag.tag for tag in page.iter()} <= {"main", "blockquote", "p", "br", "ul", "li", "b", "i", "u", "s", "span"}
