import contextlib
import math
import random
import re
from collections import Counter

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dreadpost_rules.dice.free import roll
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.notation import read
from dreadpost_rules.dice.odds import odds
from dreadpost_rules.dice.spelling import spelt
from dreadpost_rules.model import Refused

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def joined(*parts):
    return st.tuples(*(st.just(p) if isinstance(p, str) else p for p in parts)).map("".join)


def either(words):
    return st.sampled_from(words.split("|"))


thrown = joined(either("2|3|4"), either("d4|d6|d8"), either("||ro1|rr1|ro<=2"), either("||!|!3"), either("||mi2|ma3"))
keeps = either("kh1|kh2|kl1|kl2|dl1|dh1")
counts = either("|||t3|t4f1")
atoms = st.one_of(
    either("1|3|12|d20|4dF|d%|0d6"),
    joined(thrown, st.just("") | keeps, counts),
    joined("{", thrown, "+", either("1d6|2d8"), "}", keeps, counts),
    joined("{", thrown, ",", either("1d12|2d4+1|5"), "}", keeps, counts),
)
expressions = st.recursive(
    atoms,
    lambda inner: joined(inner, either("+|-| + "), inner) | joined("(", inner, ")", either("*2|/2|*1d4|/1d4")),
    max_leaves=3,
)


def seeded_roll(text, seed):
    return roll(text, random.Random(seed).randrange)


def added_up(working):
    """Works out a total from nothing but the text that a player sees."""

    def counted(faces, counting):
        faces = [face for face in faces if "~" not in face]
        if counting:
            return sum(("✓" in face) - ("✗" in face) for face in faces)
        return sum(int(face.rstrip("!").split("→")[-1]) for face in faces if face != "none")

    def pool(match):
        return f"({counted(', '.join(re.findall(r'[(](.*?)[)]', match[1])).split(', '), 't' in match[2])})"

    def listed(match):
        return f"<{counted(match[2].split(', '), 't' in match[1])}>"

    working = re.sub(r"\{[^{}]*\}(\w*) \(([^()]*)\)", listed, working)
    working = re.sub(r"\{([^{}]*)\}(\w+)", pool, working)
    working = re.sub(r"\d+d([\w%!<=]+) \(([^()]*)\)", listed, working)
    return eval(working.translate({ord("×"): "*", ord("÷"): "//", ord("<"): "(", ord(">"): ")"}))


@seeded
@given(expressions, st.integers())
def test_a_total_follows_from_its_working(text, seed):
    rolled = seeded_roll(text, seed)
    working, total = rolled.shown.split(" = ")
    assert total == f"**{added_up(working)}**" == f"**{rolled.totals[0]}**"


notation_like = st.lists(either("k|h|l|d|e|x|t|f|r|o|adv|dis|1|6|20| |  |+|-|*|!|#|>|=|(|)|[|]|a|%|,|{|}")).map("".join)


@seeded
@given(expressions, either(" # | ! |#"), st.text(max_size=40) | notation_like, st.integers())
def test_a_marked_comment_never_changes_a_result(text, mark, comment, seed):
    assume("d" in text and comment.strip().isprintable() and comment.strip() and ";" not in comment)
    assert seeded_roll(text + mark + comment, seed).totals == seeded_roll(text, seed).totals


@seeded
@given(expressions, st.from_regex(r"[kdextfrpmia][a-z]{3,6}( [a-z0-9+]{1,4}){0,2}", fullmatch=True), st.integers())
def test_bare_words_change_nothing_or_are_refused(text, words, seed):
    with contextlib.suppress(Mistake):
        assert seeded_roll(f"{text} {words}", seed).totals == seeded_roll(text, seed).totals


@settings(seeded, max_examples=400)
@given(
    either("4d6|2d20+5|3d8+1d4"),
    st.lists(
        either(
            "drop|keep|lowest|highest|best|high|2|3|twice|times|plus|minus|five|vs|dc|under|15|exploding|reroll|1s|min|"
            "adv|fire|running|tl4|kh1|^|%|#|d8|halved|on|or|more"
        ),
        min_size=1,
        max_size=4,
        unique=True,
    ),
)
def test_every_word_of_an_accepted_line_changes_its_reading_or_is_shown(dice, words):
    def reading(words):
        with contextlib.suppress(Mistake):
            return seeded_roll(" ".join([dice, *words]), 1).shown

    shown = reading(words)
    for word in words if shown else ():
        # These only say again what is read without them: "keep highest 2" is "keep 2", and "vs dc 9" is "dc 9".
        if word not in ("keep", "highest", "best", "high", "lowest", "vs", "dc", "on", "#") and word not in shown:
            assert reading([other for other in words if other != word]) != shown, word


@seeded
@given(expressions)
def test_the_reading_shown_can_be_typed_again(text):
    term = read(text)[0].term
    assert seeded_roll(spelt(term), 1) == seeded_roll(text, 1)


@settings(seeded, max_examples=60)
@given(expressions)
def test_sampled_rolls_agree_with_the_odds(text):
    try:
        exact = odds(text)
    except Refused:
        assume(False)
    samples, below = 1500, random.Random(text).randrange
    seen = Counter(roll(text, below).totals[0] for _ in range(samples))
    assert set(seen) <= set(exact.totals)
    gap = reached = chance = 0
    whole = sum(exact.weights)
    for total, weight in zip(exact.totals, exact.weights, strict=True):
        reached, chance = reached + seen[total] / samples, chance + weight / whole
        gap = max(gap, abs(reached - chance))
    # Kolmogorov's bound, which fair samples pass all but once in 100,000 times.
    assert gap < math.sqrt(math.log(2 * 100_000) / (2 * samples))


@seeded
@given(joined(st.just("") | expressions, notation_like))
def test_any_text_is_rolled_or_refused_with_spellings_that_can_be_read(text):
    try:
        assert seeded_roll(text, 1).shown.endswith("**")
    except Mistake as mistake:
        assert 0 <= mistake.start <= len(mistake.text)
        assert all(read(spelling) for spelling in mistake.spellings)
