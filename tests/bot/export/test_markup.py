from html import unescape
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dreadpost.export.markup import html, inline
from dreadpost.messages.text import plain, quote

SPOILER = '<span class="spoiler" tabindex="0">'
seeded = settings(derandomize=True, deadline=None, database=None)
bits = ["*", "**", "_", "~~", "||", "`", "\\", "<script>", "&amp;", "&", "[a](b)", "# ", "> ", "- ", "a", " ", '"']


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**Ann** *runs*, _fast_", "<p><b>Ann</b> <i>runs</i>, <i>fast</i></p>"),
        ("**so *very* near** ***now***", "<p><b>so <i>very</i> near</b> <i><b>now</b></i></p>"),
        ("2 * 3 * 4 snake_case_name", "<p>2 * 3 * 4 snake_case_name</p>"),
        ("a\nb\n\n-# c", '<p>a<br>b</p><p class="small">c</p>'),
        ("> a\n> \n> b\nc", "<blockquote><p>a</p><p>b</p></blockquote><p>c</p>"),
        ("## Day 3\n- a\n- ~~b~~", "<h3>Day 3</h3><ul><li>a</li><li><s>b</s></li></ul>"),
        ("***Stop** now*", "<p><i><b>Stop</b> now</i></p>"),
        ('a**"b"**c ** d **', '<p>a<b>"b"</b>c <b> d </b></p>'),
        ("**a\nb** __c\nd__ ~~e\n\nf~~", "<p><b>a</b><br><b>b</b> <u>c</u><br><u>d</u> <s>e</s></p><p><s>f</s></p>"),
        ("> ||a\n> b||", f"<blockquote><p>{SPOILER}a</span><br>{SPOILER}b</span></p></blockquote>"),
        ("https://x.y/_map_.", '<p><a href="https://x.y/_map_" rel="noreferrer">https://x.y/_map_</a>.</p>'),
        ("<:axe:123456789012345678> <t:1767225600:R> <t:1767225600:t>", "<p>:axe: 1 January 2026 00:00 UTC</p>"),
        ("<@7> <@!7> <@8> <#9> <#10>", "<p>Ann &amp; Co Ann &amp; Co someone #cellar #channel</p>"),
        (quote("a\n> b"), "<blockquote><p>a</p><blockquote><p>b</p></blockquote></blockquote>"),
        ("_" * 2000, f"<p>{'_' * 2000}</p>"),
        ("*" * 2000, f"<p>{'*' * 2000}</p>"),
    ],
    ids=lambda text: text[:20],
)
def test_markdown_reads_as_it_does_in_discord(text, shown):
    assert html(text, {7: "Ann & Co", 9: "#cellar"}) == shown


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
    emphasis = {"b", "i", "u", "s", "span", "code"}
    assert {tag.tag for tag in page.iter()} <= {"main", "blockquote", "p", "br", "ul", "li", *emphasis}
