"""Reads what follows dice: keep, drop, explode, reroll, least, most and count."""

import re

from dreadpost_rules.dice.cursor import Cursor
from dreadpost_rules.dice.mistake import EmptyPool, Mistake
from dreadpost_rules.dice.terms import Handful, Keep, Tally

NAMES = "k[hl]?|d[hl]?|p[hl]|ie|ir|e|x|r[or]?|min?|max?|t|f"
_MODIFIER = re.compile(rf"( *)({NAMES}|!!?(?:p(?![hl]))?)(?: *(<=|>=|[<>=≤≥])? *([0-9]+))?")
# After a space, only a whole word of modifiers is one: "d20 escape" and "d20 t-rex" have comments.
_WORD = re.compile(
    rf"(?:(?:{NAMES})(?: *(?:[<>=≤≥]+ *)?[0-9]+|(?![a-z]))!?)+(?=[ +*/;,#\[\])}}\0]|-(?![a-z]))"
    r"|!!?p?[<>=≤≥]+ *[0-9]"
)
_PROSE = re.compile(r" +[^ +\-*/;,#!\[\])}\0]")
_KEEPS = {"k": "kh", "kh": "kh", "kl": "kl", "d": "dl", "dl": "dl", "dh": "dh", "pl": "dl", "ph": "dh"}
_REAL_DICE = (4, 6, 8, 10, 12, 20, 100)


class _Modifier:
    __slots__ = ("cursor", "end", "name", "number", "sign", "spaced", "start")

    def __init__(self, cursor: Cursor, match: re.Match[str]) -> None:
        self.cursor, self.start, self.end = cursor, match.start(), match.end()
        self.spaced, self.name = bool(match[1]), {"min": "mi", "max": "ma"}.get(match[2], match[2])
        self.sign = {"≤": "<=", "≥": ">="}.get(match[3], match[3] or "")
        self.number = int(match[4]) if match[4] else None

    def mistake(self, cause: str, *instead: str) -> Mistake:
        return self.cursor.mistake(cause, self.start, self.end, *instead)

    def amount(self, *signs: str) -> int:
        if self.number is None or (self.sign and self.sign not in signs):
            example = f"{self.name}{self.number or 2}"
            raise self.mistake(f"{self.name} takes a plain number, such as {example}.", example)
        return self.number

    def among(self, faces: range, name: str) -> range:
        number = self.amount(self.sign)
        if self.sign in ("<", ">"):
            beyond = number + (1 if self.sign == ">" else -1)
            cause = f"Does that include {number}? Dice bots differ, so say which."
            raise self.mistake(cause, f"{name}{self.sign}={number}", f"{name}{self.sign}={beyond}")
        low = faces[0] if self.sign == "<=" else max(number, faces[0])
        high = faces[-1] if self.sign == ">=" else min(number, faces[-1])
        if low > high:
            raise self.mistake(f"These dice show {faces[0]} to {faces[-1]}, so that can never happen.", "")
        return range(low, high + 1)


def _next(cursor: Cursor) -> _Modifier | None:
    match = _MODIFIER.match(cursor.folded, cursor.at)
    if not match:
        return None
    if match[1]:
        # "Max" is also a name, so apart from the dice it is left to be read as a word.
        # So is "x3", which is then times or repeats.
        is_word = match[2] in ("min", "max") or (match[2] == "x" and match[4] and not match[3])
        if is_word or not _WORD.match(cursor.folded, match.end(1)):
            return None
        if (not match[4] or " " in match[0].lstrip()) and _PROSE.match(cursor.folded, match.end()):
            word = match[0].strip()
            cause = f"Is {word} a modifier, or the start of a comment?"
            raise cursor.mistake(cause, match.start(), match.end(), word.replace(" ", ""), f" # {word}")
    elif not match[4] and match[2][0] != "!" and cursor.folded[match.end()].isalpha():
        follower = _MODIFIER.match(cursor.folded, match.end())
        if not follower or not follower[4] or match[2] not in ("e", "x", "ie"):
            return None
    cursor.at = match.end()
    return _Modifier(cursor, match)


def read_modifiers(cursor: Cursor, dice: Handful, begun: int) -> None:
    """`begun` is where the dice begin."""
    # An entry's dice may have modifiers already.
    start, tally = cursor.at, dice.tally or Tally()
    earlier = len(tally.keeps)
    while modifier := _next(cursor):
        dice.plain = False
        if not dice.number and modifier.name in _KEEPS:
            raise empty_pool(cursor, dice, begun, modifier.end, keeps=True)
        if _tallies(modifier, tally, dice.number):
            continue
        if modifier.name in ("mi", "ma"):
            _hold(modifier, dice)
            continue
        if len(tally.keeps) > earlier:
            before, this = cursor.text[start : modifier.start], cursor.text[modifier.start : modifier.end]
            cause = "Rerolls and explosions come before keeping or dropping, so write them first."
            raise cursor.mistake(cause, start, modifier.end, this.strip() + before)
        if dice.digits:
            raise modifier.mistake(f"A {dice.kind} is read as digits, so it cannot be rerolled or explode.", "")
        (_reroll if "r" in modifier.name else _explode)(modifier, dice)
    if not dice.plain:
        dice.tally = _finished(cursor, tally, start)
        if dice.tally and dice.penetrating and not dice.compounding:
            cause = "To keep or count penetrating dice, write !!p, which adds each die's extra ones to it."
            raise cursor.mistake(cause, start, cursor.at, cursor.folded[start : cursor.at].replace("!p", "!!p"))
        if _endless(dice):
            cause = "That roll could never end: every face is rerolled or explodes. Leave a face to stop on."
            raise cursor.mistake(cause, start, cursor.at, "")


def empty_pool(cursor: Cursor, dice: Handful, start: int, end: int, *, keeps: bool) -> EmptyPool:
    rule, instead = ("throw two and keep the lower", f"2{dice.kind}kl1") if keeps else ("throw one", f"1{dice.kind}")
    cause = f"That pool is empty: it comes to no dice. Many games then {rule}."
    return EmptyPool(cause, cursor.text, start, end, [cursor.text[:start] + instead + cursor.text[end:]])


def read_tally(cursor: Cursor, size: int) -> Tally | None:
    """The modifiers after a closing bracket that holds `size` things."""
    start, tally = cursor.at, Tally()
    while modifier := _next(cursor):
        if modifier.name == "x":
            cursor.at = modifier.start
            break
        if not _tallies(modifier, tally, size):
            raise modifier.mistake("That works on dice, so put it inside the brackets, straight after them.", "")
    return _finished(cursor, tally, start)


def _finished(cursor: Cursor, tally: Tally, start: int) -> Tally | None:
    if tally.failure is not None and (tally.target is None or tally.target <= tally.failure):
        raise cursor.mistake("Failures need a higher target to count against, as in 5d10t8f1.", start, cursor.at)
    return tally if tally.keeps or tally.target is not None else None


def _tallies(modifier: _Modifier, tally: Tally, size: int) -> bool:
    if how := _KEEPS.get(modifier.name):
        number = 1 if modifier.number is None else modifier.amount()
        before = tally.kept(size)
        if modifier.name == "d" and (number >= len(before) or (modifier.spaced and number in _REAL_DICE)):
            raise modifier.mistake(f"Is that another die, or {number} to drop?", f" + d{number}", f"dl{number}")
        tally.keeps.append(Keep(how, number))
        if not number or not tally.keeps[-1].of(before):
            raise modifier.mistake("Keep or drop at least one, and leave at least one.", f"{how}1")
    elif modifier.name == "t":
        _once(modifier, tally.target is not None, "one target")
        tally.target = modifier.amount(">=")
    elif modifier.name == "f":
        _once(modifier, tally.failure is not None, "one number for failures")
        tally.failure = modifier.amount("<=")
    else:
        return False
    return True


def _once(modifier: _Modifier, already: bool, what: str) -> None:
    if already:
        raise modifier.mistake(f"Dice take only {what}.", "")


def _hold(modifier: _Modifier, dice: Handful) -> None:
    if modifier.name == "mi":
        _once(modifier, dice.least is not None, "one least value")
        dice.least = modifier.amount()
    else:
        _once(modifier, dice.most is not None, "one greatest value")
        dice.most = modifier.amount()
    if dice.least is not None and dice.most is not None and dice.least > dice.most:
        raise modifier.mistake("The least (mi) is above the most (ma).", "")


def _explode(modifier: _Modifier, dice: Handful) -> None:
    _once(modifier, bool(dice.explodes), "one way of exploding, such as ! or !>=5")
    number, mark = modifier.number, modifier.name if modifier.name[0] == "!" else "!"
    dice.compounding, dice.penetrating = "!!" in mark, "p" in mark
    if number is None:
        dice.explodes = dice.faces[-1:]
        return
    if modifier.name == "x" and not modifier.sign:
        raise modifier.mistake(f"Times {number}, or explode on {number}?", f"*{number}", f"!{number}")
    dice.explodes = modifier.among(dice.faces, mark)
    if modifier.name != mark and not modifier.sign and number != dice.faces[-1]:
        raise modifier.mistake(f"Explode on exactly {number}, or on {number} and up?", f"!{number}", f"!>={number}")


def _reroll(modifier: _Modifier, dice: Handful) -> None:
    _once(modifier, bool(dice.rerolls), "one reroll, such as ro1 or ro<=2")
    if modifier.name == "r":
        number = modifier.number or 1
        signs = ["<=" if modifier.sign == "<" else modifier.sign] if modifier.sign or number == 1 else ["", "<="]
        instead = (f"{name}{sign}{number}" for name in ("ro", "rr") for sign in signs)
        raise modifier.mistake("Reroll once (ro) or repeatedly (rr), and on which faces?", *instead)
    if modifier.name == "ir":
        modifier.sign = modifier.sign or "<="
    dice.repeatedly = modifier.name != "ro"
    dice.rerolls = modifier.among(dice.faces, "rr" if dice.repeatedly else "ro")


def _endless(dice: Handful) -> bool:
    lowest_to_stop_on = dice.faces[0]
    for run in sorted([dice.explodes, dice.rerolls if dice.repeatedly else range(0)], key=lambda run: run.start):
        if lowest_to_stop_on in run:
            lowest_to_stop_on = run.stop
    return lowest_to_stop_on not in dice.faces
