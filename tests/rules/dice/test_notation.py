import random
import re

import pytest

from dreadpost_rules.dice.free import roll
from dreadpost_rules.dice.mistake import Mistake
from tests.refusals import refused_as


def loaded(text, *faces):
    """Rolls with dice that fall as given, and all of them."""
    left = list(faces)

    def below(sides):
        assert 1 <= left[0] <= sides
        return left.pop(0) - 1

    rolled = roll(text, below)
    assert not left
    return rolled.shown


def mistake(text):
    with pytest.raises(Mistake) as caught:
        roll(text, random.Random(1).randrange)
    return caught.value


READINGS = [
    (["d20", "1D20", " 1 d 20 ", "[[1d20]]", "[1d20]", "`1d20`", "/roll 1d20", "!r d20"], [17], "1d20 (17) = **17**"),
    (["2D6 + 3", "2d6+3", "２ｄ６＋３", "2d6\u00a0+\u202f3", "2d\u200b6+3\n"], [2, 5], "2d6 (2, 5) + 3 = **10**"),
    (["6d6+2d8"], [1, 2, 3, 4, 5, 6, 7, 8], "6d6 (1, 2, 3, 4, 5, 6) + 2d8 (7, 8) = **36**"),
    (["(1d4+1)*2", "(1d4+1)×2", "(1d4+1) x 2"], [3], "(1d4 (3) + 1) × 2 = **8**"),
    (["7/2", "7÷2"], [], "7 ÷ 2 = **3**"),
    (["-7/2"], [], "-7 ÷ 2 = **-4**"),
    (["2+3*4-1"], [], "2 + 3 × 4 - 1 = **13**"),
    (["1d6-2", "1d6−2", "1d6 – 2"], [1], "1d6 (1) - 2 = **-1**"),
    (["d%"], [100], "1d% (100) = **100**"),
    (["4dF", "4df"], [1, 2, 3, 3], "4dF (-1, 0, 1, 1) = **1**"),
    (["4d6kh3", "4d6k3", "4d6 k3", "4D6 KH 3"], [4, 1, 6, 2], "4d6kh3 (4, ~~1~~, 6, 2) = **12**"),
    (["2d20kl1", "2d20kl", "1d20 dis", "1d20 disadvantage"], [15, 4], "2d20kl1 (~~15~~, 4) = **4**"),
    (["4d6d1", "4d6dl1", "4d6pl1", "4d6 d1"], [4, 1, 6, 2], "4d6dl1 (4, ~~1~~, 6, 2) = **12**"),
    (["4d6dh1", "4d6ph1"], [4, 1, 6, 2], "4d6dh1 (4, 1, ~~6~~, 2) = **7**"),
    (["3d6dl1dh1"], [6, 3, 1], "3d6dl1dh1 (~~6~~, 3, ~~1~~) = **3**"),
    (["{3d6+2d8}kh2"], [6, 1, 5, 7, 2], "{3d6 (6, ~~1~~, ~~5~~) + 2d8 (7, ~~2~~)}kh2 = **13**"),
    (["(1d6,1d8)kh1", "max(1d6,1d8)"], [5, 3], "{1d6 (5), 1d8 (3)}kh1 (5, ~~3~~) = **5**"),
    (["{2d6,1d12}kh1"], [5, 4, 8], "{2d6 (5, 4), 1d12 (8)}kh1 (9, ~~8~~) = **9**"),
    (["3d6!", "3d6e6", "3d6ie6", "3d6x", "3d6 e6"], [6, 6, 2, 3, 4], "3d6! (6!, 6!, 2, 3, 4) = **21**"),
    (["1d6!"], [6, 6, 6, 1], "1d6! (6!, 6!, 6!, 1) = **19**"),
    (["3d6!>=5", "3d6!≥5", "3d6 !>=5"], [5, 1, 2, 6, 3], "3d6!>=5 (5!, 1, 2, 6!, 3) = **17**"),
    (["2d6!5", "2d6e=5"], [5, 6, 1], "2d6!5 (5!, 6, 1) = **12**"),
    (["2d6ro1"], [1, 1, 4], "2d6ro1 (~~1~~, 1, 4) = **5**"),
    (["2d6rr1"], [1, 1, 4, 3], "2d6rr1 (~~1~~, ~~1~~, 4, 3) = **7**"),
    (["2d6ro<=2"], [2, 5, 3], "2d6ro<=2 (~~2~~, 5, 3) = **8**"),
    (["2d6mi2"], [1, 4], "2d6mi2 (1→2, 4) = **6**"),
    (["2d6ma5"], [6, 4], "2d6ma5 (6→5, 4) = **9**"),
    (["5d6t4"], [4, 3, 6, 1, 2], "5d6t4 (4✓, 3, 6✓, 1, 2) = **2**"),
    (["5d10t8f1", "5d10 t8 f1"], [8, 1, 10, 9, 7], "5d10t8f1 (8✓, 1✗, 10✓, 9✓, 7) = **2**"),
    (["1d20 adv", "1d20adv", "d20 Advantage"], [3, 18], "2d20kh1 (~~3~~, 18) = **18**"),
    (["1d20+5 dis", "1d20 dis +5"], [3, 18], "2d20kl1 (3, ~~18~~) + 5 = **8**"),
    (["1d20+1d4 adv"], [3, 18, 2], "2d20kh1 (~~3~~, 18) + 1d4 (2) = **20**"),
    (["2#2d6kh1", "2 2d6kh1"], [1, 2, 4, 3], "2d6kh1 (~~1~~, 2) = **2**\n2d6kh1 (4, ~~3~~) = **4**"),
    (["1d20; 2d6", "1d20;2d6;"], [9, 1, 2], "1d20 (9) = **9**\n2d6 (1, 2) = **3**"),
    (["d20 hit; d6 harm", "d20 # hit; d6 ! harm"], [9, 1], "“hit” 1d20 (9) = **9**\n“harm” 1d6 (1) = **1**"),
    (["2d6 fire", "2d6 ! fire", "2d6 # fire", "2d6#fire", "[[2d6 fire]]"], [6, 2], "“fire” 2d6 (6, 2) = **8**"),
    (["2d6[fire]+1", "2d6 [fire] + 1"], [6, 2], "2d6 (6, 2) [fire] + 1 = **9**"),
    (["2d6 ! hit-and-run +2"], [6, 2], "“hit-and-run +2” 2d6 (6, 2) = **8**"),
    (["4d6 best 3", "4d6 highest 3", "4d6, keep the top three"], [4, 1, 6, 2], "4d6kh3 (4, ~~1~~, 6, 2) = **12**"),
    (["4d6 drop lowest", "4d6 (drop the lowest die)"], [4, 1, 6, 2], "4d6dl1 (4, ~~1~~, 6, 2) = **12**"),
    (["2d20 high", "1d20 with advantage", "adv d20"], [3, 18], "2d20kh1 (~~3~~, 18) = **18**"),
    (["1d20+5 (advantage)", "2d20+5 take highest"], [3, 18], "2d20kh1 (~~3~~, 18) + 5 = **23**"),
    (["2d4 drop lowest 2 times"], [1, 2, 4, 3], "2d4dl1 (~~1~~, 2) = **2**\n2d4dl1 (4, ~~3~~) = **4**"),
    (["2d6 exploding", "2d6 explode on 6"], [6, 2, 3], "2d6! (6!, 2, 3) = **11**"),
    (["1d20 plus five", "1d20 plus 5"], [3], "1d20 (3) + 5 = **8**"),
    (["2d6 min2", "2d6min2", "2d6 minimum of 2"], [1, 4], "2d6mi2 (1→2, 4) = **6**"),
    (["(Attack) 1d20+5", "Attack: 1d20+5", "Attack d20+5"], [3], "“Attack” 1d20 (3) + 5 = **8**"),
    (["2w6", "2W6", "two d6", "2d6.", "2d6?", "“2d6”"], [1, 4], "2d6 (1, 4) = **5**"),
    (["2d6s", "2 six-sided dice", "🎲 2d6", ".roll 2d6"], [1, 4], "2d6 (1, 4) = **5**"),
    (["2d20 keep the better", "2d20 take the greater"], [3, 18], "2d20kh1 (~~3~~, 18) = **18**"),
    (["4d6 minus lowest", "4d6 less the worst"], [4, 1, 6, 2], "4d6dl1 (4, ~~1~~, 6, 2) = **12**"),
    (["1d20 and add 5", "roll a d20 then add five"], [3], "1d20 (3) + 5 = **8**"),
    (["2d10 8again", "2d10 8-again", "2d10, eight again"], [9, 2, 3], "2d10!>=8 (9!, 2, 3) = **14**"),
    (["2d6 then double"], [6, 2], "(2d6 (6, 2)) × 2 = **16**"),
    (["2d20 pick one", "2d20 choose 1"], [6, 2], "2d20kh1 (6, ~~2~~) = **6**"),
    (["2d20 w/o lowest"], [6, 2], "2d20dl1 (6, ~~2~~) = **6**"),
    (["1d20 meets 15"], [15], "1d20 (15) = **15** vs 15 or more: **success**"),
    (["2d6 sixes explode"], [6, 2, 3], "2d6! (6!, 2, 3) = **11**"),
    (
        ["2d6 successes on 5+", "2d6 successes on 5", "2d6 hits on a five", "2d6 count 5 or more"],
        [5, 2],
        "2d6t5 (5✓, 2) = **1**",
    ),
    (["0d6+2"], [], "0d6 (none) + 2 = **2**"),
    (["1d20+5 vs 15", "1d20+5 (DC 15)", "1d20+5>=15"], [10], "1d20 (10) + 5 = **15** vs 15 or more: **success**"),
    (["d20 dc15", "d20dc15", "d20 over 14"], [14], "1d20 (14) = **14** vs 15 or more: **failure**"),
    (["d100 under 45", "d100<=45", "d100 below 46"], [45], "1d100 (45) = **45** vs 45 or under: **success**"),
    (["d20 hide DC 9", "d20 vs 9 hide", "d20 vs 9 # hide"], [9], "“hide” 1d20 (9) = **9** vs 9 or more: **success**"),
    (["2d6!!"], [6, 6, 2, 3], "2d6!! (6!+6!+2, 3) = **17**"),
    (["2d6!!kl1"], [6, 1, 5], "2d6!!kl1 (~~6!+1~~, 5) = **5**"),
    (["2d6!p"], [6, 6, 2, 3], "2d6!p (6!+6!−1+2−1, 3) = **15**"),
    (["d66"], [3, 5], "1d66 (3 and 5→35) = **35**"),
    (["d066"], [9], "1d066 (9) = **9**"),
]


@pytest.mark.parametrize(("text", "faces", "shown"), [(t, f, s) for texts, f, s in READINGS for t in texts])
def test_each_form_is_read_thrown_and_shown(text, faces, shown):
    assert loaded(text, *faces) == shown


@pytest.mark.parametrize(
    "comment",
    [
        "escape",
        "disarm",
        "advance",
        "kick",
        "t-rex",
        "x-ray",
        "keep running",
        "die hard",
        "high jump",
        "top floor",
        "jump over 3 crates",
        "under pressure",
        "Max attacks",
        "add insult",
        "10ft jump",
        "2nd try",
        "wait; then run",
        "Übel 🧟",
        "for Dan",
    ],
)
def test_words_that_begin_like_modifiers_are_comments(comment):
    assert loaded(f"2d6 {comment}", 6, 1) == f"“{comment}” 2d6 (6, 1) = **7**"


@pytest.mark.parametrize(
    ("text", "place", "spellings"),
    [
        ("3d6e5", "e5", ["3d6!5", "3d6!>=5"]),
        ("4d6r2", "r2", ["4d6ro2", "4d6ro<=2", "4d6rr2", "4d6rr<=2"]),
        ("5d6>4", ">4", ["5d6t5", "5d6t4", "5d6 vs 5", "5d6 vs 4", "5d6 # >4"]),
        ("2d6>=8", ">=8", ["2d6t8", "2d6 vs 8", "2d6 # >=8"]),
        ("2d20 h1", "h1", ["2d20 kh1", "2d20 dh1", "2d20 # h1"]),
        ("2d6 twice", "twice", ["2#2d6", "(2d6)*2", "2d6 # twice"]),
        ("-d20+6", "-d20", ["2d20kl1+6", "-1d20+6"]),
        ("+d20+2", "+d20", ["2d20kh1+2", "1d20+2"]),
        ("2d6 and 1d8", " and ", ["2d6 + 1d8", "2d6; 1d8", "2d6 # and 1d8"]),
        ("1d20 and five", " and five", ["1d20 + 5", "1d20; 5", "1d20 # and five"]),
        ("3 fireballs", "3 fireballs", []),
        ("2 sw8", "2 sw8", []),
        ("4d6 take 3 damage", "take 3", ["4d6kh3 damage", "4d6 # take 3 damage"]),
        ("2d20 max", "max", ["2d20 kh1", "2d20 # max"]),
        ("3d6/2 round up", "round up", ["3d6/2 # round up"]),
        ("1d20 no advantage", "advantage", ["1d20 # no advantage"]),
        ("3d6 less 2", "less 2", ["3d6 - 2", "3d6 # less 2"]),
        ("1d20 bonus 2", "bonus 2", ["1d20 + 2", "1d20 # bonus 2"]),
        ("8d6 half damage", "half", ["(8d6)/2 damage", "8d6 # half damage"]),
        ("5d10 difficulty 6", "difficulty 6", ["5d10 t6", "5d10 vs 6"]),
        ("1-100", "1-100", ["1d100", "(1-100)"]),
        ("1d20 to hit, 2d6 harm", "2d6", ["1d20 to hit; 2d6 harm", "1d20 # to hit, 2d6 harm"]),
        ("1d20 vs 1d20", "vs ", ["1d20 ; 1d20", "1d20 # vs 1d20"]),
        ("2d6 fire, reroll 1s", "reroll 1s", ["2d6ro=1 fire", "2d6rr=1 fire", "2d6 # fire, reroll 1s"]),
        ("2d6 keep better time", "keep better", ["2d6 # keep better time"]),
        ("2k6", "2k6", ["2d6"]),
        ("3x 2d6", "3x 2d6", ["3#2d6", "3*(2d6)"]),
        ("4d6k3 x6", "x6", ["6#4d6k3", "(4d6k3)*6", "4d6k3 # x6"]),
        ("1d20+5 3x", "3x", ["3#1d20+5", "(1d20+5)*3", "1d20+5 # 3x"]),
        ("4d6 3kh", "3kh", ["4d6 # 3kh"]),
        ("3 times 2d6", "3 times 2d6", ["3#2d6", "3*(2d6)"]),
        ("4d6-L", "L", ["4d6dl1", "4d6 # L"]),
        ("6d6 5+", "5+", ["6d6 t5", "6d6 vs 5+"]),
        ("2d6 R2D2", " R2", ["2d6 # R2D2"]),
        ("d100 vs 50", "vs 50", ["d100 under 50", "d100 vs 50+"]),
        ("1d20 vs 3 goblins", "vs 3", ["1d20 vs 3 # goblins", "1d20 # vs 3 goblins"]),
        ("3d6 exploding barrel", "exploding", ["3d6! barrel", "3d6 # exploding barrel"]),
        ("2d6+1d8 drop lowest", "drop lowest", ["2d6dl1+1d8", "{2d6+1d8}dl1", "2d6+1d8 # drop lowest"]),
        ("3d6!pkh2", "!pkh2", ["3d6!!pkh2"]),
        ("best of 2d20", "best of ", ["2d20 best", "2d20 # best of"]),
        *(
            (f"{dice} {word}", word, [f"{dice} # {word}"])
            for dice, word in [("6d10", "tl4"), ("5d6", "km3"), ("5d10", "t7ds10"), ("d100", "% 10"), ("2d6", "^ 2")]
        ),
        ("4d6ro<3", "ro<3", ["4d6ro<=3", "4d6ro<=2"]),
        ("2d6x2", "x2", ["2d6*2", "2d6!2"]),
        ("8d6 d4", " d4", ["8d6 + d4", "8d6dl4"]),
        ("(3d6+2d8)kh2", "(3d6+2d8)", ["{3d6+2d8}kh2", "{3d6,2d8}kh2"]),
        ("2d6 adv", " adv", ["2d6kh1", "{2d6, 2d6}kh1", "2d6 # adv"]),
        ("4d6kh3!", "kh3!", ["4d6!kh3"]),
        ("2d6 fire +2", "+2", ["2d6 [fire] +2", "2d6 +2 fire", "2d6 # fire +2"]),
        ("1d20 sneak adv", "adv", ["1d20 adv sneak", "1d20 # sneak adv"]),
        ("4d6 stats kh3", "kh3", ["4d6 kh3 stats", "4d6 # stats kh3"]),
        ("1d6 x marks it", " x", ["1d6x marks it", "1d6 # x marks it"]),
        ("3d6 !", " !", ["3d6!", "3d6 #"]),
        ("1d20 5", "5", ["1d20 + 5", "1d20 ; 5", "1d20 # 5"]),
        ("1d20[+5]", "[+5]", ["1d20+5", "1d20; +5"]),
        ("２d6＋dex", "d", ["２d6 # dex"]),
        ("(1d6+2", "", ["(1d6+2)"]),
        ("1d6/(1-1)", "/", []),
    ],
)
def test_a_mistake_is_pointed_at_with_spellings_to_choose_from(text, place, spellings):
    found = mistake(text)
    assert (found.text[found.start : found.end], found.spellings) == (place, spellings)


def test_a_roll_says_whether_each_total_meets_its_target():
    assert roll("d6 vs 3; d6 under 2; d6", lambda sides: 2).verdicts == ["success", "failure", None]


def test_the_pointer_stands_under_the_place_in_a_long_roll():
    text, marks = mistake("1+" * 40 + "3d6e5" + "+1" * 40).pointer().split("\n")
    assert text[marks.index("^") : len(marks)] == "e5" and len(text) < 40


@pytest.mark.parametrize(
    ("within", "past", "cause"),
    [
        ("1000d6", "1001d6", "1,000 dice"),
        ("500d6+500d6", "500d6;501d6", "1,000 dice"),
        ("20#50d6", "20#51d6", "1,000 dice"),
        ("100d6!", "1000d6!", "1,000 dice"),
        ("100d6rr1", "1d1000000rr<=999999", "1,000 dice"),
        ("1d1000000", "1d1000001", "1,000,000 sides"),
        ("1d1", "1d0", "1,000,000 sides"),
        ("20#1d6", "21#1d6", "20 rolls"),
        ("10#1d6;10#1d6", "10#1d6;11#1d6", "20 rolls"),
        ("(" * 20 + "1" + ")" * 20, "(" * 21 + "1" + ")" * 21, "20 levels"),
        ("1d6 " + "a" * 496, "1d6 " + "a" * 497, "500 characters"),
        ("1d2!", "1d1!", "never end"),
        ("1d6rr<=5", "1d6rr<=6", "never end"),
        ("1d6ro<=5!", "1d6rr<=5!", "never end"),
    ],
)
def test_a_limit_can_be_reached_but_not_passed(within, past, cause):
    assert roll(within, random.Random(1).randrange).totals
    assert cause in mistake(past).cause


@pytest.mark.parametrize("text", ["1d1!", "9999999d6", "1d6!>=1"])
def test_endless_work_is_refused_before_any_die_is_thrown(text):
    with pytest.raises(Mistake):
        loaded(text)


@pytest.mark.parametrize(
    "text",
    ["1000d1000000", "20#50d1000000kh25 " + "🧟" * 480, "20#" + "+".join(["d999999"] * 50), "20#d2[" + "*" * 490 + "]"],
)
def test_a_long_result_is_shortened_and_every_total_arrives(text):
    rolled = roll(text, random.Random(1).randrange, lambda words: words.replace("*", r"\*"))
    assert len(rolled.shown.encode("utf-16-le")) <= 4000
    assert [int(total) for total in re.findall(r"= \*\*(\d+)\*\*$", rolled.shown, re.M)] == rolled.totals


def test_totals_that_no_message_could_hold_are_refused():
    with refused_as("limit", naming="digits"):
        loaded("20#1d1*" + "9" * 400, *[1] * 20)


def test_comments_and_labels_pass_through_the_escaper():
    assert roll("d1[a] # b", random.randrange, str.upper).shown == "“B” 1d1 (1) [A] = **1**"


@pytest.mark.parametrize(
    "words", ["ignore ones", "ignoring all 1s", "no sixes", "ones don't count", "6s are hits", "successes on 2 or less"]
)
def test_words_about_faces_are_never_taken_for_a_comment(words):
    with pytest.raises(Mistake) as raised:
        loaded(f"3d6 {words}")
    assert f"3d6 # {words}" in raised.value.spellings
    assert ("3d6rr=1" in raised.value.spellings) == words.startswith("ignor")
    assert loaded("1d6 for the little ones", 2)


def test_a_number_of_times_before_the_dice_is_asked_about_as_such():
    assert mistake("3 x 1d20+4").cause == "Is that 3 rolls, or one roll multiplied by 3?"
