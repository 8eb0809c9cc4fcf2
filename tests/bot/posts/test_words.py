import time

import pytest

from dreadpost.posts.words import Words


@pytest.mark.parametrize(
    ("typed", "text", "moves"),
    [
        ("I hold the door. [[Strong, Axe vs Horde]]", "I hold the door.", ["Strong, Axe vs Horde"]),
        ("I swing [[ Strong ]], and miss. [[ready]]", "I swing, and miss.", ["Strong", "ready"]),
        ("[[rest]]", "", ["rest"]),
        ("||[[rest]]||", "", ["rest"]),
        ("I sit. ||[[rest]]|| **[[ready]]** ||_[[+4]]_||", "I sit.", ["rest", "ready", "+4"]),
        ("*I sit* [[rest]] *down*. *((brb))*", "*I sit* *down*.", ["rest"]),
        ("[[2d6[fire]]]", "", ["2d6[fire]"]),
        ("[[((1d6+1)*(2))]]", "", ["((1d6+1)*(2))"]),
        ("[Run! [[Quick]]]", "[Run!]", ["Quick"]),
        ("Type `[[rest]]` to rest.", "Type `[[rest]]` to rest.", []),
        ("```\n[[rest]]\n```", "```\n[[rest]]\n```", []),
        ("> She said [[rest]]\nNo. [[Calm]]", "> She said [[rest]]\nNo.", ["Calm"]),
        (">>> One\n[[rest]]", ">>> One", ["rest"]),
        (r"\[[rest]]", r"\[[rest]]", []),
        ("See [[1]](https://example.com)", "See [[1]](https://example.com)", []),
        ("Run. ((brb, [[rest]]\nlater)) Now.", "Run. Now.", []),
        ("*((sorry))*", "", []),
        ("pk;edit I run. [[Quick]]", "", []),
        ("Oh no :((\nI run :))", "Oh no :((\nI run :))", []),
        ("I sit. [ [rest] ]", "I sit.", ["rest"]),
        ("((back at six", "", []),
        ("Oh no :(( it is here", "Oh no :(( it is here", []),
        ("Run.\n// should I [[rest]]?\nooc: hm\nHide.", "Run.\nHide.", []),
        ("At https://example.com // there", "At https://example.com", []),
        ("Run. OOC: dinner\nHide. (( back soon", "Run.\nHide.", []),
        ("(OOC: a)\n[OOC] b\nooc - c\n**OOC:** d\n-# ooc: e\n*// f*\n[[OOC: g]]", "", []),
        ("Run! (ooc: sorry) Hide. [OOC - late]", "Run! Hide.", []),
        ("((brb)) I run. [[Quick]]", "I run.", ["Quick"]),
        ("Oocytes and/or a moocher.", "Oocytes and/or a moocher.", []),
        ("[[Strong,\nAxe vs Horde]]", "", ["Strong, Axe vs Horde"]),
        ("[[**Strong**, _Axe_ vs *Horde*]] [[2d6*2*3]]", "", ["Strong, Axe vs Horde", "2d6*2*3"]),
        ("寝る\uff3b\uff3brest\uff3d\uff3d", "寝る", ["rest"]),
    ],
)
def test_a_post_is_split_into_story_and_moves(typed, text, moves):
    assert Words.read(typed)[:2] == (text, tuple(moves))


@pytest.mark.parametrize("unit", ["((", " ((", "(ooc", "[ooc", "[a", "*", "[[", "[[[a]", "(( a", "[[a]]", "`", "\n"])
def test_the_longest_post_is_split_at_once_whatever_it_holds(unit):
    began = time.process_time()
    assert len(Words.read("a " + unit * (4000 // len(unit))).nearly_a_move) <= 80
    assert time.process_time() - began < 0.25
