from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from dreadpost_rules.dice.free import roll
from dreadpost_rules.dice.odds import odds
from tests.refusals import refused_as


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        ("4d6kh3", [6] * 4),
        ("{2d6+2d8}kh2", [6, 6, 8, 8]),
        ("{2d6,1d12}kl1", [6, 6, 12]),
        ("1d20+5 dis", [20, 20]),
        ("4d4dl1dh1t3f1", [4] * 4),
        ("(1d6-1d8)/1d4*2", [6, 8, 4]),
        ("3d6mi2ma5kl2", [6] * 3),
        ("-4dF", [3] * 4),
        ("2d6kh5", [6, 6]),
        ("{2d4+1d6+2d3}dl1dh2", [4, 4, 6, 3, 3]),
        ("{2d4+1d6+2d3}dl2dh1", [4, 4, 6, 3, 3]),
        ("2d66kl1+0d6", [6] * 4),
    ],
)
def test_the_odds_are_those_of_throwing_every_combination(text, sides):
    def total(faces):
        left = iter(faces)
        return roll(text, lambda _: next(left)).totals[0]

    every = Counter(map(total, product(*map(range, sides))))
    exact = odds(text)
    chances = {t: Fraction(w, sum(exact.weights)) for t, w in zip(exact.totals, exact.weights, strict=True)}
    assert chances == {t: Fraction(n, every.total()) for t, n in every.items()}


@pytest.mark.parametrize(
    ("text", "mean"),
    [("1d6ro1", Fraction(47, 12)), ("1d6rr1", 4), ("2d6ro<=2", Fraction(25, 3)), ("6#2d6 fire", 7)],
)
def test_rerolls_have_their_known_means(text, mean):
    assert odds(text).mean() == mean


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("3d6!", 12.6),
        ("1d6!>=5", 5.25),
        ("1d6rr1!", 5),
        ("10d10!t8", 10 / 3),
        ("3d6!!", 12.6),
        ("2d6!p", 8),
        ("1d2!!t3", 0.5),
    ],
)
def test_explosions_are_followed_until_nothing_worth_counting_is_left(text, mean):
    exact = odds(text)
    assert exact.open_ended and float(exact.mean()) == pytest.approx(mean, abs=1e-6)


def test_a_target_is_reached_by_meeting_it():
    assert [odds("2d6").at_least(target) for target in (-5, 7, 12, 13)] == [1, Fraction(7, 12), Fraction(1, 36), 0]


@pytest.mark.parametrize(
    "text", ["1000d1000000", "1000d6", "d1000*d1000", "500d100kh250", "1d1000!>=2", "{9d6!+9d8!+9d4!}kh9"]
)
def test_too_much_work_is_refused(text):
    with refused_as("limit", naming="outcomes"):
        odds(text)


def test_many_long_runs_of_explosions_take_little_work():
    assert odds("+".join(["100d2!kl1"] * 10), budget=1_000_000).totals[0] == 10


@pytest.mark.parametrize(("text", "code", "cause"), [("6/(1d2-1)", "illegal", "zero"), ("1d6; 1d8", "malformed", ";")])
def test_what_has_no_odds_is_refused(text, code, cause):
    with refused_as(code, naming=cause):
        odds(text)
