import random
import re

import pytest

from dreadpost.messages.reader import Doubt, Kind, read

PIECES = [
    *(" ", " ", " ", "\n", "\n\n", ".", "!", "?", ":", "/", "*", "**", "||", "_", '"', "\\", "`", "```", "> ", ">>> "),
    *("((", "))", "(", ")", "//", ":))", ":((", "OOC:", "(ooc ", "[", "]", "[[", "]]", "!r ", "<@7>", "@GM", "é", "寝"),
]


def shown(text):
    return "".join(text.split())


def test_every_character_is_something_and_no_move_goes_unnoticed():
    dice, met = random.Random(26), set()
    for _ in range(4000):
        pieces = [dice.choice([*dice.choices(PIECES, k=3), f"word{n}", f"[[move{n}x]]"]) for n in range(12)]
        text = "".join(pieces)
        reading = read(text)
        met |= {part.doubt or part.kind for part in reading.parts}
        assert "".join(part.text for part in reading.parts) == text
        assert shown(reading.story) == shown("".join(part.text for part in reading.parts if part.is_kept)), text
        assert all((part.kind is Kind.DOUBTFUL) == bool(part.doubt) for part in reading.parts), text
        noticed = " ".join((*reading.moves, *reading.doubtful_moves))
        for move in re.finditer(r"\[\[(move\d+x)]]", text):
            escaped = re.search(r"\\\[*$", text[: move.start()])
            assert move[1] in noticed or escaped, text
    assert met >= {*Kind, *Doubt} - {Kind.DOUBTFUL, Doubt.LIKE_A_COMMAND, Doubt.NEGATED}


@pytest.mark.parametrize(
    ("typed", "story", "moves", "doubtful", "doubt"),
    [
        ("I hold it. ((with my axe [[Strong]]))", "I hold it.", [], ["Strong"], Doubt.IN_ASIDE),
        ("I hold it.\nOOC: [[Strong]]", "I hold it.", [], ["Strong"], Doubt.IN_ASIDE),
        ("I hold it. // should I [[rest]]?", "I hold it.", [], ["rest"], Doubt.IN_ASIDE),
        ("((a\nand [[rest]]?)) I sit. [[ready]]", "I sit.", ["ready"], ["rest"], Doubt.IN_ASIDE),
        ("Dock 9 // midnight. I pick it. [[Spot]]", None, [], ["Spot"], Doubt.AFTER_SLASHES),
        (
            "Dock 9 // midnight\nI pick it. [[Spot]]",
            "Dock 9 // midnight\nI pick it.",
            ["Spot"],
            [],
            Doubt.AFTER_SLASHES,
        ),
        *(
            (f"{denial} [[rest]] while it is out there.", None, [], ["rest"], Doubt.NEGATED)
            for denial in ("I'm not going to", "I can’t", "She will never", "I dont want to")
        ),
        ("I [[rest]] by the fire.", "I rest by the fire.", ["rest"], [], None),
        ("I want to (([[rest]])) go.", "I want to go.", [], ["rest"], Doubt.IN_ASIDE),
        ("I look round [[Spot]] and listen.", "I look round and listen.", ["Spot"], [], None),
        ("Ready or not [[Strong vs Horde]]", "Ready or not", ["Strong vs Horde"], [], None),
        ("I run // brb", "I run", [], [], None),
        ('> I creep in. [[Spot]]\n"Hello?"', None, [], ["Spot"], Doubt.IN_QUOTE),
        (">>> I creep in. ((brb))\n[[Spot]]", ">>> I creep in.", ["Spot"], [], None),
        ("> *The hag claws.* [[Hag: Claws]] [[end]]", "> *The hag claws.*", ["Hag: Claws", "end"], [], None),
        ("> [[Spot]]", None, [], ["Spot"], Doubt.IN_QUOTE),
        ("```\nI creep in. [[Spot]]\n```", None, [], ["Spot"], Doubt.IN_CODE),
        ("Type `[[rest]]` or `[[ready]]`.", None, [], [], None),
        *((f"I sit. {typed}", None, [], ["rest"], Doubt.UNPAIRED) for typed in ("[[rest]", "[rest]]", "[[rest")),
        ("(( sorry I'm late\nI run. [[Quick]]\n:))", "I run.\n:))", ["Quick"], [], None),
        ("(( sorry I'm late\nI run.\nxD ;))", "I run.\nxD ;))", [], [], None),
        ("!r 1d20 [[Spot]]", "", [], ["Spot"], Doubt.IN_COMMAND),
        ("!r 1d20\nI swing.", "I swing.", [], [], None),
        ("I swing.\n!r 1d20", "I swing.", [], [], None),
        ("((brb) I run. [[Quick]]", "I run.", ["Quick"], [], None),
        ("(( late :) sorry", "", [], [], None),
        ("?huh what was that", None, [], [], Doubt.LIKE_A_COMMAND),
        ("/shrugs and leaves", None, [], [], Doubt.LIKE_A_COMMAND),
    ],
)
def test_what_has_two_readings_is_in_doubt(typed, story, moves, doubtful, doubt):
    reading = read(typed)
    assert reading.story == (typed if story is None else story)
    assert (reading.moves, reading.doubtful_moves, reading.doubt) == (tuple(moves), tuple(doubtful), doubt)


@pytest.mark.parametrize(
    "typed",
    [
        "sage! macro list",
        *("!r 1d20+3", "!init next", "!Roll 2d6", "!2d6", '!a axe -phrase "One\ntwo"', "?help", "$balance", "t!daily"),
        *(".roll 2d6", "-play rain", "+r d20", "/init next", "<@9> check dex", "PK;switch Ann"),
        *("@GM ((is a roll needed?))", "<@5>, <@&6> (OOC: late) :)", "m: ((back tonight))", "<@5>", "> ((brb))"),
        *("((brb)) 😅", "\uff08\uff08brb\uff09\uff09", "(ooc: late"),
    ],
)
def test_commands_and_asides_leave_no_story(typed):
    reading = read(typed, bots=[9])
    assert (reading.story, reading.doubt) == ("", None)


@pytest.mark.parametrize(
    "typed",
    [
        "!!! Run!",
        "!Help! they cry",
        "-help me-",
        ";p fine",
        "!Hola! she says",
        "...and then",
        "...",
        "$5 says he falls",
        "-rolls her eyes-",
        "+1 for style",
        "?",
    ],
)
def test_prose_may_begin_with_a_bots_prefix(typed):
    assert [part.kind for part in read(typed).parts] == [Kind.STORY]
