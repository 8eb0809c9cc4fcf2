"""Reads the words around a roll, and refuses those that were probably meant to count."""

import re

from dreadpost_rules.dice.cursor import END, Cursor
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.modifiers import NAMES

_DIE = r"[0-9]*d(?:[0-9]|%|f(?![a-z]))"
_NEXT_ROLL = re.compile(rf";(?= *(?:[0-9]+ *#? *)?[-(\[{{ ]*{_DIE})|;? *\0")
_WORD_OF_NOTATION = rf"(?:(?:{NAMES}|!)[<>=≤≥]*[0-9]+)+|k[hl]|adv|dis|(?:dis)?advantage"
_IN_WORDS = r"(?:plus|minus|times|keep|drop|reroll|min|max|c[sf]) *[0-9]+s?|(?:keep|drop) (?:the )?(?:high|low)(?:est)?"
_COUNTS = re.compile(
    rf"[+*] *\(?(?:[0-9]|{_DIE})|(?<![0-9])[-/] *(?:[0-9]|{_DIE})|[<>≤≥]=? *[0-9]"
    rf"|(?<![\w'’-])(?:{_DIE}|(?:{_WORD_OF_NOTATION}|{_IN_WORDS})(?![\w-]))"
)
_ONLY_NOTATION = re.compile(rf" *\[?(?:[-+*/] *[0-9]+|[-+ ]*{_DIE}[-+*/0-9d ]*|{_WORD_OF_NOTATION}) *")
_NAMED_TERM = re.compile(rf" +([^\W\d][\w ]*?) *(?=[-+] *(?:[0-9]|{_DIE})|\0)")
_COMPARISON = re.compile(r"([<>=≤≥]+) *([0-9]*)")
_SHORTHAND = {
    r"(k|d)(?:eep|rop) (?:the )?(h|l)(?:igh|ow)(?:est)?": r"\1\2",
    "keep *": "kh",
    "drop *": "dl",
    "reroll *([0-9]+)s?": r"ro\1",
    "(mi|ma)[nx] *": r"\1",
    "plus": "+",
    "minus": "-",
    "times": "*",
}
_FIGURE = re.compile(rf"{_DIE}|[0-9]+(?![0-9a-z])|[(\[{{] *(?:[0-9]+ *[-+*/)]|{_DIE})")


def read_label(cursor: Cursor) -> str:
    start = cursor.at
    end = cursor.folded.find("]", start)
    if end < 0:
        raise cursor.mistake("This label is never closed.", start, len(cursor.text), cursor.text[start:] + "]")
    if _ONLY_NOTATION.fullmatch(cursor.folded, start + 1, end):
        inside = cursor.text[start + 1 : end].strip("[ ")
        end += 1 + cursor.folded.startswith("]]", end)
        cause = "Square brackets after dice hold a label, which does not count."
        raise cursor.mistake(cause, start, end, inside if inside[0] in "+-*/" else f"+ {inside}", f"; {inside}", inside)
    cursor.at = end + 1
    return cursor.text[start + 1 : end].strip()


def read_comment(cursor: Cursor) -> str:
    """Whatever is left of one roll. It runs to the end of the line, or to a semicolon that more dice follow."""
    first, start, folded = cursor.peek(), cursor.at, cursor.folded
    if first in (END, ";"):
        return ""
    stop = _NEXT_ROLL.search(folded, start)
    assert stop
    cursor.at = end = stop.start()
    spaced = folded[start - 1] == " "
    if first == "#" or (first == "!" and spaced):
        if first == "!" and (end == start + 1 or folded[start + 1] in "+-*/!0123456789"):
            gap = len(folded[:start].rstrip())
            raise cursor.mistake("To explode, put ! straight after the dice.", gap, start + 1, "!", " #")
        return cursor.text[start + 1 : end].strip()
    if not spaced or first in ",)]}<>=≤≥" or _FIGURE.match(folded, start):
        raise _stray(cursor, start, end)
    if counts := _COUNTS.search(folded, start, end):
        text, place = cursor.text, counts.start()
        before, words, after = text[:start], text[start:place].strip(), text[place:end].strip()
        spellings = [
            before + _NAMED_TERM.sub(r"[\1] ", f" {text[start:end]}{END}").strip(END + " ") + text[end:],
            f"{before}{_shorthand(after)} {words}".rstrip() + text[end:],
            f"{before}# {text[start:]}",
        ]
        cause = "That looks like part of the roll, but it is in the comment. Move it, or put # before the comment."
        raise Mistake(cause, text, place, counts.end(), spellings[counts[0][0] not in "+-" :])
    return cursor.text[start:end].strip()


def _stray(cursor: Cursor, start: int, end: int) -> Mistake:
    first, typed = cursor.folded[start], cursor.text[start:end]
    gap = "" if cursor.folded[start - 1] == " " else " "
    as_comment = f"{gap}# {typed}"
    if comparison := _COMPARISON.match(cursor.folded, start):
        sign, number, rest = comparison[1], int(comparison[2] or 0), cursor.text[comparison.end() : end]
        targets = {">": [number + 1, number], ">=": [number], "≥": [number]}.get(sign, [])
        cause = "Is that a count of successes, or a total to beat? t counts the dice that reach a number."
        return cursor.mistake(cause, start, end, *(f"t{target}{rest}" for target in targets), as_comment)
    if first in ")]}":
        return cursor.mistake("This bracket was never opened.", start, start + 1, "")
    if first in ".," and cursor.folded[start + 1].isdigit() and not re.match(_DIE, cursor.folded[start + 1 :]):
        return cursor.mistake("Use whole numbers, with no point or comma. For a half, divide by 2.", start, end)
    if first == ",":
        return cursor.mistake("Put ; between rolls, and # before a comment.", start, start + 1, ";", " #")
    if _FIGURE.match(cursor.folded, start):
        instead = [f"{sign} {typed}" for sign in ("*" if first == "(" else "+", ";")]
        return cursor.mistake("Something is missing before this, such as + or ;.", start, end, *instead, as_comment)
    if first == "x":
        return cursor.mistake("Is that times, or repeats?", start, start + 1, "*", "#")
    cause = "That is no modifier that I know. If it is a comment, put # before it."
    return cursor.mistake(cause, start, end, _shorthand(cursor.folded[start:end]), as_comment)


def _shorthand(words: str) -> str:
    for longhand, short in _SHORTHAND.items():
        words = re.sub(rf"^{longhand}(?![a-z])", short, words, flags=re.IGNORECASE)
    return words
