"""Reads a line of free rolls. docs/dice.md has the notation."""

import re

from dreadpost_rules.dice.comments import move_leading_words, read_label, read_words
from dreadpost_rules.dice.cursor import END, Cursor
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.modifiers import read_modifiers, read_tally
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
)
from dreadpost_rules.dice.wording import DIE, Reworded

_ATOM = re.compile(r"(?:([0-9]+) *)?(?:d *|w(?=[0-9%]))([0-9]+|%|f(?![aeiou][a-z]{2}))|([0-9]+)")
_REPEATS = re.compile(r"([0-9]+)(?: *# *(?=[-(\[{ ]*\+?[0-9]* *[dw] *[0-9%f])| +(?=[0-9]+[dw][0-9%f]|\{))")
_ADVANTAGE = re.compile(r"(?:(adv)(?:antage)?|dis(?:adv(?:antage)?)?)(?![\w'’]|-[a-z])")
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


def read_as(text: str) -> tuple[str, list[Roll]]:
    """The same, with the text that places in its terms refer to."""
    try:
        return _line(text)
    except Mistake as mistake:
        mistake.spellings = list(dict.fromkeys(clear for one in mistake.spellings for clear in _settled(one)))
        before, word = mistake.text[: mistake.start], mistake.text[mistake.start :]
        if not mistake.spellings and word.startswith(" ") and _readable(marked := f"{before} #{word}"):
            mistake.spellings = [marked]
        raise


def is_roll(text: str) -> bool:
    """It is meant as a free roll, well spelt or not: it begins with notation, and has dice."""
    return has_dice(text) and bool(_STARTS.match(Cursor(text[:MOST_CHARACTERS]).folded))


def has_dice(text: str) -> bool:
    return bool(_ANY_DIE.search(Cursor(text[:MOST_CHARACTERS]).folded))


def _line(text: str) -> tuple[str, list[Roll]]:
    for _ in range(_MOST_REWORDINGS):
        parser = _Parser(text)
        try:
            return parser.text, parser.line()
        except Reworded as reworded:
            text = reworded.text
    raise parser.mistake("That has too many words to follow. Write it like 4d6kh3+2.", 0, len(parser.text))


def _settled(text: str) -> list[str]:
    """A spelling that can be read. A reroll in words raises a question of its own, whose answers stand for it."""
    try:
        _line(text)
    except Mistake as mistake:
        in_words = re.search("re-?roll", text, re.IGNORECASE)
        return [one for one in mistake.spellings if in_words and "#" not in one and _readable(one)]
    return [text]


def _readable(text: str) -> bool:
    try:
        _line(text)
    except Mistake:
        return False
    return True


class _Parser(Cursor):
    __slots__ = ("handfuls", "level")
    # Those of the roll that is being read, each with the place where it ends.
    handfuls: list[tuple[Handful, int]]
    level: int

    def line(self) -> list[Roll]:
        rolls: list[Roll] = []
        dice = results = self.level = 0
        while True:
            if not self.peek().isdigit() and not _STARTS.match(self.folded, self.at):
                move_leading_words(self)
            start, self.handfuls = self.at, []
            repeats = 1
            if match := _REPEATS.match(self.folded, start):
                repeats, self.at = int(match[1]), match.end()
            results += repeats
            if not repeats or results > MOST_REPEATS:
                cause = f"One line makes from 1 to {MOST_REPEATS} rolls, counting repeats."
                raise self.mistake(cause, start, self.at, f"{MOST_REPEATS}#")
            if self.folded[self.at] in "+-" and (signed := _SIGNED_DIE.match(self.folded, self.at)):
                raise self.signed_die(signed)
            term = self.sum()
            if not self.handfuls and (span := re.fullmatch(r"1 *- *([0-9]+)\0", self.folded)):
                cause = f"Is that a number from 1 to {span[1]}, or a subtraction?"
                raise self.mistake(cause, 0, self.at, f"1d{span[1]}", f"({self.text})")
            for handful, _ in self.handfuls:
                dice += handful.number * repeats
            if dice > MOST_DICE:
                raise self.mistake(f"One line throws at most {MOST_DICE:,} dice. Roll fewer at once.", start, self.at)
            rolls.append(Roll(term, repeats, *read_words(self, start, self.handfuls)))
            while self.peek() == ";":
                self.at += 1
            if self.folded[self.at] == END:
                return rolls

    def sum(self) -> Term:
        since = len(self.handfuls)
        first = self.product()
        rest: list[tuple[str, Term, int]] = []
        while True:
            sign, place = self.folded[self.at], self.at
            if sign in "+-":
                self.at += 1
                rest.append((sign, self.product(), place))
            elif sign in "ad" and (word := _ADVANTAGE.match(self.folded, place)):
                self.advantage(word, [dice for dice, _ in self.handfuls[since:]])
            else:
                return Chain(first, rest) if rest else first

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
        term: Term
        if match := _ATOM.match(self.folded, self.at):
            self.at = match.end()
            term = int(match[3]) if match[3] else self.handful(match)
        elif first in _CLOSERS:
            term = self.brackets(first)
        else:
            raise self.nothing_to_roll()
        if self.peek() == "[" and (label := read_label(self)):
            term = Labelled(term, label)
        return Negated(term) if negated else term

    def handful(self, match: re.Match[str]) -> Handful:
        if match[2] in _NAMED:
            kind, faces = _NAMED[match[2]]
        elif match[2] in _DIGITS:
            kind, faces = f"d{match[2]}", _DIGITS[match[2]]
        elif 1 <= (sides := int(match[2])) <= MOST_SIDES:
            kind, faces = f"d0{sides}" if sides in (66, 666) else f"d{sides}", range(1, sides + 1)
        else:
            raise self.mistake(f"A die has from 1 to {MOST_SIDES:,} sides.", *match.span(2))
        dice = Handful(int(match[1] or 1), kind, faces)
        if dice.number > MOST_DICE:
            raise self.mistake(f"One line throws at most {MOST_DICE:,} dice.", *match.span(1))
        if faces.start > 1:
            dice.digits, dice.plain = len(match[2]), False
        if self.folded[self.at] not in _PLAIN_BEFORE:
            read_modifiers(self, dice)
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
        how = "kh" if word[1] else "kl"
        able = [dice for dice in handfuls if dice.kind == "d20"] or handfuls
        able = [dice for dice in able if dice.tally is None]
        if len(able) != 1 or able[0].number != 1 or able[0].explodes:
            cause = f"That needs one single die to work on, as in 1d20+5 {word[0]}. Otherwise say what to keep."
            start = len(self.folded[: self.at].rstrip())
            mistake = self.mistake(cause, start, word.end(), f"{how}1", f" # {word[0]}")
            if self.level == 0 and ";" not in self.folded and (roll := self.text[:start]):
                mistake.spellings.insert(1, f"{{{roll}, {roll}}}{how}1{self.text[word.end() :]}")
            raise mistake
        able[0].number, able[0].plain, able[0].tally = 2, False, Tally([Keep(how, 1)])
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
