"""Reads a line of free rolls. docs/dice.md has the notation."""

import re
from collections.abc import Callable
from contextlib import suppress

from dreadpost_rules.dice.comments import Words, move_leading_words, read_label, read_words
from dreadpost_rules.dice.cursor import END, Cursor
from dreadpost_rules.dice.jargon import require_plain, without_secrecy
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.modifiers import empty_pool, read_modifiers, read_tally
from dreadpost_rules.dice.roller import constant
from dreadpost_rules.dice.terms import (
    MOST_CHARACTERS,
    MOST_DICE,
    MOST_LEVELS,
    MOST_REPEATS,
    MOST_SIDES,
    Bracketed,
    Chain,
    Group,
    Handful,
    Keep,
    Labelled,
    Negated,
    Pool,
    Roll,
    Tally,
    Term,
    handfuls_in,
)
from dreadpost_rules.dice.wording import DIE, Reworded
from dreadpost_rules.model import Refused

_ATOM = re.compile(r"(?:([0-9]+) *)?(?:d *|w(?=[0-9%]))([0-9]+|%|f(?![aeiou][a-z]{2}))|([0-9]+)")
_REPEATS = re.compile(r"([0-9]+)(?: *# *(?=[-(\[{ ]*\+?[0-9]* *[dw] *[0-9%f])| +(?=[0-9]+[dw][0-9%f]|\{))")
_REPEATS_OF_ENTRY = re.compile(r"([0-9]+) *# *")
_TOO_MANY_ROLLS = f"One line makes from 1 to {MOST_REPEATS} rolls, counting repeats."
SIDES = re.compile(r" ?d(?:[0-9]|%|f\b)")
_OR_MORE = re.compile(rf"(?<! )\+(?: +|(?![^\W_]))(?![ 0-9(]|{DIE})")
_ADVANTAGE = re.compile(r"(?:(adv)(?:antage)?|dis(?:adv(?:antage)?)?)(?![\w'’]|-[a-z])")
# Few rolls pass this, so few are read twice.
_SECRECY = re.compile("secret|private|hidden|[gd]m", re.IGNORECASE)
_TIMES = re.compile(r"x *[0-9(]")
_SIGNED_DIE = re.compile(r"([-+])(d[0-9%]+)")
_STARTS = re.compile(rf"[-+(\[{{ ]*(?:[0-9]|d *[0-9%]|{DIE})")
_ANY_DIE = re.compile(rf"(?<![a-z])(?:{DIE}|d +[0-9])")
_DIGITS = {"66": range(11, 67), "666": range(111, 667)}
_MOST_REWORDINGS = 25
_CLOSERS = {"(": ")", "{": "}", "[": "]"}
_NAMED = {"%": ("d%", range(1, 101)), "f": ("dF", range(-1, 2))}
# None of these can begin a modifier.
_PLAIN_BEFORE = frozenset("+-*/),};" + END)


def read(text: str) -> list[Roll]:
    """Raises a `Mistake` whose spellings can all be read."""
    return read_as(text)[1]


def read_as(text: str, parser: "Reader | None" = None) -> tuple[str, list[Roll]]:
    """The same, with the text that places in its terms refer to."""
    parser = parser or Parser
    try:
        return _line(text, parser)
    except Mistake as mistake:
        mistake.spellings = list(dict.fromkeys(clear for one in mistake.spellings for clear in _settled(one, parser)))
        before, word = mistake.text[: mistake.start], mistake.text[mistake.start :]
        if not mistake.spellings and word.startswith(" ") and _readable(marked := f"{before} #{word}", parser):
            mistake.spellings = [marked]
        raise


def is_roll(text: str) -> bool:
    """It is meant as a free roll, well spelt or not: it begins with notation, and has dice."""
    return has_dice(text) and bool(_STARTS.match(Parser(text[:MOST_CHARACTERS]).folded))


def is_secret(text: str) -> bool:
    """It is a free roll that can be read, and asks not to be seen."""
    with suppress(Mistake):
        return bool(_SECRECY.search(text)) and any(roll.secret for roll in read(text))
    return False


def has_dice(text: str) -> bool:
    return bool(_ANY_DIE.search(Parser(text[:MOST_CHARACTERS]).folded))


def _line(text: str, reader: "Reader") -> tuple[str, list[Roll]]:
    for _ in range(_MOST_REWORDINGS):
        parser = reader(text)
        try:
            return parser.text, parser.line()
        except Reworded as reworded:
            text = reworded.text
    raise parser.mistake("That has too many words to follow. Write it like 4d6kh3+2.", 0, len(parser.text))


def _settled(text: str, parser: "Reader") -> list[str]:
    """A spelling that can be read. A reroll in words raises a question of its own, whose answers stand for it."""
    try:
        _line(text, parser)
    except Mistake as mistake:
        in_words = re.search("re-?roll", text, re.IGNORECASE)
        return [one for one in mistake.spellings if in_words and "#" not in one and _readable(one, parser)]
    except Refused:
        return []
    return [text]


def _readable(text: str, parser: "Reader") -> bool:
    try:
        _line(text, parser)
    except Refused:
        return False
    return True


class Parser(Cursor):
    """Reads plain notation. A subclass adds the entries of a sheet."""

    __slots__ = ("begun", "handfuls", "in_target", "level")
    # Of the roll that is being read: where it begins, and its dice, each with the place where they end.
    begun: int
    handfuls: list[tuple[Handful, int]]
    level: int
    in_target: bool

    def line(self) -> list[Roll]:
        rolls: list[Roll] = []
        dice = results = self.level = 0
        self.in_target = False
        while True:
            self.opening()
            start, self.handfuls = self.at, []
            repeats = self.repeats(MOST_REPEATS - results)
            for roll in self.roll(start, repeats):
                rolls.append(roll)
                results += roll.repeats
                dice += roll.repeats * sum([handful.number for handful in handfuls_in(roll.term)])
            if results > MOST_REPEATS:
                raise self.mistake(_TOO_MANY_ROLLS, start, self.at)
            if dice > MOST_DICE:
                raise self.mistake(f"One line throws at most {MOST_DICE:,} dice. Roll fewer at once.", start, self.at)
            while self.peek() == ";":
                self.at += 1
            if self.folded[self.at] == END:
                return rolls

    def opening(self) -> None:
        if not self.peek().isdigit() and not _STARTS.match(self.folded, self.at):
            move_leading_words(self)

    def repeats(self, most: int) -> int:
        start, match = self.at, _REPEATS.match(self.folded, self.at)
        if not match and (before := _REPEATS_OF_ENTRY.match(self.folded, start)) and self.entry_at(before.end()):
            match = before
        repeats, self.at = (int(match[1]), match.end()) if match else (1, start)
        if not 0 < repeats <= most:
            raise self.mistake(_TOO_MANY_ROLLS, start, self.at, f"{MOST_REPEATS}#")
        return repeats

    def roll(self, start: int, repeats: int) -> list[Roll]:
        """One roll as it was typed, which an entry may give several parts."""
        self.begun = start
        if self.folded[self.at] in "+-" and (signed := _SIGNED_DIE.match(self.folded, self.at)):
            raise self.signed_die(signed)
        term = self.sum()
        if not self.handfuls and (span := re.fullmatch(r"1 *- *([0-9]+)\0", self.folded)):
            cause = f"Is that a number from 1 to {span[1]}, or a subtraction?"
            raise self.mistake(cause, 0, self.at, f"1d{span[1]}", f"({self.text})")
        words = self.words()
        typed, rest = words.target, without_secrecy(words.comment) if words.comment else None
        comment = f"{words.comment if rest is None else rest} {words.marked}".strip()
        target, target_term = (typed.target, typed.term) if typed else (None, None)
        rolls = self.parts(Roll(term, repeats, comment, target, target_term, secret=rest is not None))
        if rolls[0].target:
            rolls[0].aim(rolls[0].target)
        if words.comment and self.asks_about_jargon():
            inherited = (start, len(self.text[: words.span[0]].rstrip())) if rolls[0].target else None
            require_plain(self, rolls, start, words.span, typed.span if typed else inherited)
        return rolls

    def words(self) -> Words:
        return read_words(self, self.begun, self.handfuls)

    def parts(self, roll: Roll) -> list[Roll]:
        return [roll]

    def asks_about_jargon(self) -> bool:
        return True

    def read_amount(self, at: int) -> tuple[Term, int]:
        before = self.at, self.handfuls
        self.at, self.handfuls, self.in_target = at, [], True
        term, end = self.sum(), len(self.text[: self.at].rstrip())
        self.in_target, (self.at, self.handfuls) = False, before
        if any(handfuls_in(term)):
            raise self.dice_in_target(at, end)
        return term, end

    def dice_in_target(self, start: int, end: int) -> Mistake:
        text, roll = self.text, self.text[: self.at].rstrip()
        spellings = [f"{roll}; {text[start:]}"]
        if added := re.fullmatch(rf"([0-9]+) *([-+] *{DIE}[0-9]*)", text[start:end]):
            spellings = [f"{roll}{added[2]} {text[self.at : start]}{added[1]}{text[end:]}"]
        cause = "A target is a number, with no dice. For an opposed roll, make both rolls and compare them."
        return Mistake(cause, text, start, end, spellings)

    def sum(self) -> Term:
        since = len(self.handfuls)
        first = self.product()
        rest: list[tuple[str, Term, int]] = []
        while True:
            sign, place = self.folded[self.at], self.at
            if sign in "+-" and not (self.in_target and self.means_or_more()):
                self.at += 1
                rest.append((sign, self.product(), place))
            elif sign in "ad" and not self.in_target and (word := _ADVANTAGE.match(self.folded, place)):
                self.advantage(word, [dice for dice, _ in self.handfuls[since:]])
            else:
                return Chain(first, rest) if rest else first

    def means_or_more(self) -> bool:
        """The sign is the plus of "vs 15+", and begins no addition."""
        found = _OR_MORE.match(self.folded, self.at)
        return bool(found and not self.entry_at(found.end()))

    def product(self) -> Term:
        first = self.factor()
        rest: list[tuple[str, Term, int]] = []
        while True:
            sign, place = self.peek(), self.at
            if sign == "x" and self.folded[:place].rstrip()[-1] in ")}]" and _TIMES.match(self.folded, place):
                sign = "*"
            elif sign not in "*/":
                return Chain(first, rest) if rest else first
            self.at += 1
            rest.append((sign, self.factor(), place))

    def factor(self) -> Term:
        first = self.peek()
        negated = first == "-"
        if negated or first == "+":
            self.at += 1
            first = self.peek()
        term = self.operand(first)
        if self.peek() == "[" and (label := read_label(self)):
            term = Labelled(term, label)
        return Negated(term) if negated else term

    def operand(self, first: str) -> Term:
        start = self.at
        if match := _ATOM.match(self.folded, start):
            self.at = match.end() + (self.in_target and self.folded[match.end()] == "%")
            return int(match[3]) if match[3] else self.handful(match, start)
        if first not in _CLOSERS:
            raise self.nothing_to_roll()
        return self.brackets(first)

    def counted(self, count: Term, start: int) -> Handful:
        """The dice at the cursor, whose number is the sum from `start`, as in (Hunt+1)d6."""
        self.peek()
        match = _ATOM.match(self.folded, self.at)
        assert match
        self.at = match.end()
        dice = self.handful(match, start, max(constant(count, self.text), 0))
        if not dice.number and start == self.begun and not re.match(rf" *\+.*?{DIE}", self.folded[self.at :]):
            best = re.compile(r",? +(?:(?:keep|take) +)?(?:the +)?(?:highest|best)\b").match(self.folded, self.at)
            raise empty_pool(self, dice, start, (best or match).end(), keeps=bool(best))
        return dice

    def handful(self, match: re.Match[str], start: int, number: int | None = None) -> Handful:
        if match[2] in _NAMED:
            kind, faces = _NAMED[match[2]]
        elif match[2] in _DIGITS:
            kind, faces = f"d{match[2]}", _DIGITS[match[2]]
        elif 1 <= (sides := int(match[2])) <= MOST_SIDES:
            kind, faces = f"d0{sides}" if sides in (66, 666) else f"d{sides}", range(1, sides + 1)
        else:
            raise self.mistake(f"A die has from 1 to {MOST_SIDES:,} sides.", *match.span(2))
        dice = Handful(int(match[1] or 1) if number is None else number, kind, faces)
        if dice.number > MOST_DICE:
            raise self.mistake(f"One line throws at most {MOST_DICE:,} dice.", start, max(match.end(1), match.start()))
        if faces.start > 1:
            dice.digits, dice.plain = len(match[2]), False
        if self.folded[self.at] not in _PLAIN_BEFORE:
            read_modifiers(self, dice, start)
        self.handfuls.append((dice, self.at))
        return dice

    def brackets(self, opener: str) -> Term:
        start, closer = self.at, _CLOSERS[opener]
        self.level += 1
        if self.level > MOST_LEVELS:
            raise self.mistake(f"Brackets go at most {MOST_LEVELS} levels deep.", start, start + 1)
        terms: list[Term] = []
        while not terms or self.peek() == ",":
            self.at += 1
            terms.append(self.sum())
        if self.folded[self.at] != closer:
            mistake = self.mistake(f"A closing {closer} is missing here.", self.at, self.at, closer)
            mistake.spellings.append(self.text[: self.at] + closer + self.text[self.at + 1 :])
            raise mistake
        self.at += 1
        self.level -= 1
        end, term = self.at, terms[0]
        if len(terms) > 1:
            return Group(terms, read_tally(self, len(terms)) or Tally())
        if opener != "{" and SIDES.match(self.folded, end):
            if not any(handfuls_in(term)):
                return self.counted(term, start)
            if self.folded[end] != " ":
                raise self.mistake("Dice cannot give the number of other dice. Roll those first.", start, end)
        handfuls = _single_dice(term)
        tally = read_tally(self, sum(dice.number for dice in handfuls) if handfuls else MOST_DICE)
        if tally is None:
            return term if isinstance(term, Bracketed) and opener == "[" else Bracketed(term)
        if handfuls and opener == "{":
            return Pool(handfuls, tally, term)
        inside = self.text[start + 1 : end - 1]
        cause = "To choose among single dice, add only dice inside { }. To choose among sub-totals, use commas."
        raise self.mistake(cause, start, end, f"{{{inside}}}", f"{{{inside.replace('+', ',')}}}")

    def advantage(self, word: re.Match[str], handfuls: list[Handful]) -> None:
        """It is for the one d20 before it, or else for the only die."""
        how = "kh" if bool(word[1]) != self.rolls_under() else "kl"
        able = [dice for dice in handfuls if dice.kind == "d20"] or handfuls
        able = [dice for dice in able if dice.tally is None]
        if len(able) != 1 or able[0].number != 1 or able[0].explodes:
            cause = f"That needs one single die to work on, as in 1d20+5 {word[0]}. Otherwise say what to keep."
            start = len(self.folded[: self.at].rstrip())
            mistake = self.mistake(cause, start, word.end(), f"{how}1", f" # {word[0]}")
            if self.level == 0 and ";" not in self.folded and (roll := self.text[:start]):
                mistake.spellings.insert(1, f"{{{roll}, {roll}}}{how}1{self.text[word.end() :]}")
            raise mistake
        able[0].number, able[0].plain, able[0].edge = 2, False, "adv" if word[1] else "dis"
        able[0].tally = Tally([Keep("kh" if word[1] else "kl", 1)])
        self.at = word.end()
        self.peek()

    def signed_die(self, signed: re.Match[str]) -> Mistake:
        sign, die = signed.groups()
        meaning, how, plain = ("advantage", "kh", "a plain") if sign == "+" else ("disadvantage", "kl", "minus a")
        cause = f"To some bots {signed[0]} is a roll with {meaning}. Is it that, or {plain} {die}?"
        return self.mistake(cause, *signed.span(), f"2{die}{how}1", f"{sign.strip('+')}1{die}")

    def nothing_to_roll(self) -> Mistake:
        text, start = self.text, self.at
        before = text[:start].rstrip()
        spellings = [before[:-1].rstrip() + (f" # {text[start:]}" if text[start:] else "")] if before else ["1d20"]
        if before.endswith("-") and (end := re.match(r"[lh](?![a-z])", self.folded[start:])):
            spellings.insert(0, f"{before[:-1].rstrip()}d{end[0]}1{text[start + 1 :]}")
        if self.folded[start] in "+-*/":
            spellings = [text[:start] + text[start + 1 :]]
        return Mistake("Dice or a number should come here, such as 2d6 or 3.", text, start, start + 1, spellings)


Reader = Callable[[str], Parser]


def _single_dice(term: Term) -> list[Handful]:
    """The dice of a sum that holds nothing else. Empty for any other term."""
    if isinstance(term, Labelled):
        return _single_dice(term.term)
    if isinstance(term, Handful):
        return [] if term.tally or (term.penetrating and not term.compounding) else [term]
    if not isinstance(term, Chain) or any(sign != "+" for sign, _, _ in term.rest):
        return []
    parts = [_single_dice(part) for part in (term.first, *(part for _, part, _ in term.rest))]
    return [dice for part in parts for dice in part] if all(parts) else []
