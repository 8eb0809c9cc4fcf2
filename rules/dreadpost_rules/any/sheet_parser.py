"""Reads a roll that names a sheet's entries. Each entry joins the roll as a number or a tree."""

import re
from collections.abc import Mapping
from copy import deepcopy
from difflib import get_close_matches
from functools import partial

from dreadpost_rules.any.entries import amount, kind_of
from dreadpost_rules.any.short_forms import by_any_name, one_entry
from dreadpost_rules.dice.comments import Words, move_leading_words
from dreadpost_rules.dice.cursor import END, Entry
from dreadpost_rules.dice.mistake import EmptyPool, Mistake
from dreadpost_rules.dice.modifiers import read_modifiers
from dreadpost_rules.dice.notation import SIDES, Parser, read_as
from dreadpost_rules.dice.roller import constant
from dreadpost_rules.dice.spelling import written
from dreadpost_rules.dice.terms import MOST_CHARACTERS, Bracketed, Handful, Labelled, Negated, Roll, Term, handfuls_in
from dreadpost_rules.dice.wording import DIE, Reworded
from dreadpost_rules.model import Ambiguous, Illegal, Malformed, OverLimit, Refused, Unknown
from dreadpost_rules.names import NAME_LIMIT, fold

MOST_DEPTH = 5

_WORD = re.compile(r"[^\W\d][\w']*")
_NAME_ENDS = re.compile(r"(?<=\S)(?![^\W_])")
# As in "Attack: 1d20". The colon of "Sword vs DC: 15" ends no title.
_TITLE = re.compile(rf"(?!{DIE})([^\W\d][\w' ]*): *(?=[^\0])")
_MANNER = re.compile(r"((?:dis)?adv(?:antage)?|dis|secret(?:ly)?|crit|hard|extreme) +([^;#\0]+)")
# What may stand before an entry among the words after a roll.
_LINK = re.compile(r"(?P<next>, *(?:and +)?(?:then +)?|\b(?:and then|and|then) +|& *)|[-+*/] *|\b(?:with|using|or) +|^")
_ENDS_A_ROLL = re.compile(r" *(?:[-+*/;#,&\0]|(?:and|then|vs|dc|under|adv|dis|with|crit|secret)\b)")
# A pool whose dice are counted or picked from, where a bonus is as often more dice as a higher result.
_POOL = re.compile(r"(?P<size>\([^()]*\) ?|[0-9]+|[\w']+ )(?P<dice>d(?:4|6|8|10|12)(?![0-9])[^-+;]*)")
_BONUS = re.compile(r" *[-+] *[0-9]+(?![0-9]| ?d[0-9])")
_TALLY = re.compile(r"(?<![a-z])(?:t[0-9]|kh?1?(?![0-9a-z]))|success|highest")
_MODIFIER = re.compile(r"k[hl]?|t")
_UNSAFE = re.compile(r"[^\w '.,!?-]|_")


def label(text: str) -> str:
    """Words within a roll's working, which is markdown, with nothing left in them that could be."""
    return _UNSAFE.sub("", text)


def no_dice(typed: str) -> Refused:
    """For an entry, it asks how the table rolls, and offers the commonest ways for this once."""
    words, cause = typed.lstrip("+"), f"“{typed[:60]}” has no dice in it."
    if not words[:1].isalpha():
        return Malformed(f"{cause} Add some, as in 1d20+{words[:60]}.")
    ways = [f"1d20+{words}", f"d100 under {words}", f"2d6+{words}"]
    question = f"{cause} How does this table roll? Whoever runs it says so once, with /table dice."
    return Ambiguous(f"{question} Until then, write the dice, as in {ways[0][:60]}.", typed, {way: way for way in ways})


class Sheet:
    """Entries, each of which is read at most twice at any depth."""

    def __init__(self, entries: Mapping[str, str]) -> None:
        self.entries, self.names = entries, by_any_name(entries)
        self._read: dict[tuple[str, int], list[Roll] | None] = {}

    def rollable(self) -> list[str]:
        """The names of all but its text, with rolls and bonuses first."""
        kinds = {name: kind_of(value, self.entries) for name, value in self.entries.items()}
        names = [name for name, kind in kinds.items() if kind != "text" or not self.entries[name]]
        return sorted(names, key=lambda name: kinds[name] != "roll" and "+" not in self.entries[name])

    def read(self, text: str, within: tuple[str, ...] = ()) -> tuple[str, list[Roll]]:
        return read_as(text, partial(SheetParser, sheet=self, within=within))

    def rolls(self, name: str, within: tuple[str, ...]) -> list[Roll]:
        """The parts of an entry that the entries `within` have led to."""
        if name in within:
            raise Illegal(f"{' uses '.join((*within[within.index(name) :], name))}, which is a loop.")
        if len(within) >= MOST_DEPTH:
            raise OverLimit(f"{within[0]} goes through more than {MOST_DEPTH} rolls to reach {name}.")
        if not (parts := self._read.get(key := (name, len(within)))):
            parts = self.read(self.entries[name], (*within, name))[1]
            # Most are used once, and need no copy.
            if key not in self._read:
                self._read[key] = None
                return parts
            self._read[key] = parts
        # Advantage and modifiers change the dice that they are for.
        return deepcopy(parts)


class SheetParser(Parser):
    has_sheet = True

    def __init__(self, typed: str, sheet: Sheet, within: tuple[str, ...]) -> None:
        super().__init__(typed)
        self.sheet, self.within, self.size = sheet, within, 0
        # Of the roll that is being read: the parts of each entry in it, and the one that rolls under a target.
        self.used: list[list[Roll]] = []
        self.under: Roll | None = None
        self.title = ""
        self._entries: dict[int, Entry | None] = {}

    def entry_at(self, at: int) -> Entry | None:
        """The longest name that stands whole at this place."""
        if at not in self._entries:
            self._entries[at] = self._find_entry(at)
        return self._entries[at]

    def _find_entry(self, at: int) -> Entry | None:
        if not self.text[at : at + 1].strip():
            return None
        ends = [found.start() for found in _NAME_ENDS.finditer(self.text, at + 1)]
        for end in reversed([end for end in ends if end <= at + 2 * NAME_LIMIT]):
            if name := self.sheet.names.get(fold(self.text[at:end])):
                kind = kind_of(self.sheet.entries[name], self.sheet.entries)
                return Entry(name, end, counts=kind != "text" or not self.sheet.entries[name], rolls=kind == "roll")
        return None

    def entries_like(self, word: str) -> list[str]:
        names = self.sheet.names
        near = [*(name for name in names if name.startswith(fold(word))), *get_close_matches(fold(word), names)]
        return [names[name] for name in dict.fromkeys(near)][:3]

    def opening(self) -> None:
        self.used, self.under, self.title = [], None, ""
        self.peek()
        title = _TITLE.match(self.folded, self.at)
        if title and not (
            self.entry_at(self.at) and re.search(r" (?:vs|against|under|dc|ac|and|then|adv|dis)\b", title[1])
        ):
            self.title, self.at = self.text[slice(*title.span(1))], title.end()
        text, at = self.text, self.at
        if entry := self.entry_at(at):
            if re.match(rf" +(?=[0-9]){DIE}| +d(?:20|100|%)(?![0-9])", self.folded[entry.end :]) and not self.within:
                raise self.name_before_dice(entry)
        elif manner := _MANNER.match(self.folded, at):
            raise Reworded(f"{text[:at]}{text[slice(*manner.span(2))]} {manner[1]} {text[manner.end() :]}")
        # Before dice with no number, an unknown word may be their number, misspelt.
        elif re.match(rf"(?!{DIE})(?:[^\W\d][\w']* +)+(?:[0-9]+d[0-9%f]|d(?:20|100|%))", self.folded[at:]):
            move_leading_words(self)

    def name_before_dice(self, entry: Entry) -> Mistake:
        name, stop = self.text[self.at : entry.end], entry.end + 1
        instead = [f"{name}: ", f"{name}+", *[f"({name})"] * (self.folded[stop] == "d" and not entry.rolls)]
        mistake = self.mistake(f"Is {entry.name} what that roll is called, or part of it?", self.at, stop, *instead)
        if not entry.rolls and re.fullmatch("1?d(?:100|%)\0", self.folded[stop:]):
            mistake.spellings[1:] = [f"{self.text[: self.at]}d100 under {name}"]
        return mistake

    def operand(self, first: str) -> Term:
        start, entry = self.at, self.entry_at(self.at)
        word = _WORD.match(self.folded, start)
        if not entry and (not word or re.match(rf"{DIE}|d +[0-9]", self.folded[start:])):
            return super().operand(first)
        if entry:
            name, self.at = entry.name, entry.end
        else:
            assert word
            name, self.at = self.named_by(word), word.end()
        term = self.value(name, start)
        if SIDES.match(self.folded, self.at) and not any(handfuls_in(term)):
            if not (self.level or self.handfuls or self.within) and "+" in self.folded[self.begun : start]:
                raise self.whose_count(start, self.at)
            return self.counted(term, start)
        return term

    def named_by(self, word: re.Match[str]) -> str:
        try:
            return one_entry(word[0], self.sheet.rollable())
        except Ambiguous as unclear:
            raise self.mistake(str(unclear), *word.span(), *unclear.readings.values()) from None
        except Unknown as unknown:
            # A first word may yet be a member's name, which only an `Unknown` is tried as.
            if self.within or not self.at or not (near := self.entries_like(word[0])):
                raise
            raise self.mistake(str(unknown), *word.span(), *near) from None

    def whose_count(self, start: int, end: int) -> Mistake:
        before, last = self.text[self.begun : start], self.text[start:end]
        stop = end + (self.folded[end] == " ")
        cause = "Is all of that the number of dice, or only its last part?"
        return self.mistake(cause, self.begun, stop, f"({before}{last})", f"{before}({last})")

    def handful(self, match: re.Match[str], start: int, number: int | None = None) -> Handful:
        after_entries = not (self.level or self.handfuls or self.within) and self.entry_at(self.begun)
        if number is None and match[1] and after_entries and self.folded[match.end(1)] == " ":
            raise self.whose_count(*match.span(1))
        return super().handful(match, start, number)

    def value(self, name: str, start: int) -> Term:
        value = self.sheet.entries[name]
        kind = kind_of(value, self.sheet.entries)
        if kind == "text":
            raise Illegal(
                f"{name} is {'text' if value else 'blank'}, and a roll needs a number. /table set changes it."
            )
        if kind != "roll":
            number = amount(value)
            return Labelled(number if number >= 0 else Bracketed(Negated(-number)), label(name))
        if not (self.within or self.in_target):
            self.require_one_meaning(name, start)
        parts = self.parts_of(name, start)
        first, dice = parts[0], list(handfuls_in(parts[0].term))
        # "Sword!" is only said with feeling.
        if (bang := re.match(r"!+(?= *[;\0])", self.folded[self.at :])) and dice and len(dice[0].faces) in (20, 100):
            self.at += bang.end()
        elif len(dice) == 1:
            read_modifiers(self, dice[0], start)
        term = first.term
        if first.target and first.target.under:
            # Here a bonus must raise the target, so the entry stands for that in the sum.
            term = first.target_term or first.target.number
            if self.in_target:
                return term
            if self.under:
                raise self.mistake("Each of those rolls under its own target. Put ; between them.", start, self.at)
            self.under = first
        self.used += [] if self.in_target else [parts]
        self.handfuls += [(each, self.at) for each in dice]
        return term

    def require_one_meaning(self, name: str, start: int) -> None:
        """Of an entry with dice, and the sign beside it."""
        pool, bonus = _POOL.fullmatch(self.sheet.entries[name]), _BONUS.match(self.folded, self.at)
        if pool and bonus and _TALLY.search(f"{pool['dice'].lower()} {self.folded[bonus.end() :]}"):
            typed, more = self.text[start : self.at], bonus[0].replace(" ", "")
            instead = f"({pool['size'].strip('() ')}{more}){pool['dice']}", f"({typed}){more}"
            raise self.mistake(f"Is {more} for the number of dice, or for the result?", start, bonus.end(), *instead)
        divides = self.handfuls and self.folded[:start].endswith("/")
        if divides and any(handfuls_in(self.sheet.rolls(name, ())[0].term)):
            typed = self.text[start : self.at]
            raise self.mistake("Are those two rolls, or a division?", start - 1, self.at, f"; {typed}", f"/({typed})")

    def parts_of(self, name: str, start: int) -> list[Roll]:
        try:
            parts = self.sheet.rolls(name, self.within)
        except EmptyPool as empty:
            spellings = [self.text[:start] + each + self.text[self.at :] for each in empty.spellings]
            raise EmptyPool(empty.cause, self.text, start, self.at, spellings) from None
        except Mistake as mistake:
            raise Illegal(f"{name} is {self.sheet.entries[name]}. {mistake.question(name)}") from None
        self.size += sum(len(written(part)) for part in parts)
        if self.size > MOST_CHARACTERS:
            raise OverLimit(f"With its entries spelt out, that roll has over {MOST_CHARACTERS} characters.")
        return parts

    def words(self) -> Words:
        if self.peek() not in (END, ";"):
            if not self.handfuls and self.entry_at(self.begun):
                raise no_dice(self.text[self.begun :])
            self.require_no_entry_in_modifier()
            self.require_no_entry_dropped()
        return super().words()

    def require_no_entry_in_modifier(self) -> None:
        """As in "3d10 tProwl", which would otherwise be a comment."""
        found = None if self.entry_at(self.at) else _MODIFIER.match(self.folded, self.at)
        if found and (entry := self.entry_at(found.end())) and entry.counts and not entry.rolls:
            value, typed = self.sheet.entries[entry.name], self.text[self.at : entry.end]
            cause = f"Is that {found[0]} with the number of {entry.name}, or a comment?"
            raise self.mistake(cause, self.at, entry.end, f"{found[0]}{amount(value or '0')}", f" # {typed}")

    def require_no_entry_dropped(self) -> None:
        """Raises `Reworded` for an entry that is plainly another roll, or `Mistake` for one that may count."""
        text, since = self.text, self.at
        unmarked = re.split(r"[#;\0]| !", self.folded[since:])[0]
        aimed = re.search(r"\b(?:vs|versus|against|under|below|over|dc|beat)\b|[<>≤≥]", unmarked)
        for link in _LINK.finditer(unmarked):
            at, gap = since + link.end(), len(text[: since + link.start()].rstrip())
            entry = self.entry_at(at)
            if not (entry and entry.counts) or (aimed and link.start() >= aimed.start() and link[0][:1] in "+-*/"):
                continue
            if link["next"] and entry.rolls and _ENDS_A_ROLL.match(self.folded, entry.end):
                raise Reworded(f"{text[:gap]}; {text[at:]}")
            # After dice that have their bonus, a name only says what they are for.
            is_title = not link[0] and not self.used and (entry.rolls or re.search("[-+]", text[self.begun : since]))
            if self.within or is_title:
                continue
            name, roll = text[at : entry.end], text[:since].rstrip()
            rest, sign = f" {text[since:gap]}".rstrip() + text[entry.end :], link[0].strip()
            spellings = [f"{roll}{sign if sign in ('-', '*', '/') else '+'}{name}{rest}"]
            if entry.rolls:
                spellings.append(f"{text[:gap]}; {text[at:]}")
            elif [len(dice.faces) for dice, _ in self.handfuls] == [100] and not (aimed or self.under):
                spellings.insert(0, f"{roll} under {name}{rest}")
            cause = f"Is {entry.name} part of the roll, or a comment?"
            raise Mistake(cause, text, at, entry.end, [*spellings, f"{roll} # {text[since:]}"])

    def parts(self, roll: Roll) -> list[Roll]:
        """What was typed goes to the first part of an entry, whose other parts follow as they are."""
        firsts = [parts[0] for parts in self.used]
        if self.under and self.under.target:
            if any(handfuls_in(roll.term)):
                cause = "That rolls under a target, so a bonus goes to the target, and cannot be dice."
                raise self.mistake(cause, self.begun, self.at)
            if roll.target and roll.term != (self.under.target_term or self.under.target.number):
                raise self.mistake("A roll takes one target. Put the bonus in that.", self.begun, self.at)
            if not roll.target:
                target = self.under.target._replace(number=constant(roll.term, self.text))
                roll = roll._replace(target=target, target_term=roll.term)
            roll = roll._replace(term=self.under.term)
        for first in firsts:
            if first.target and not roll.target:
                roll = roll._replace(target=first.target, target_term=first.target_term)
        comment = " ".join(filter(None, [self.title, *(first.comment for first in firsts), roll.comment]))
        rolls = [
            roll._replace(comment=comment, repeats=max([1, *(first.repeats for first in firsts)])),
            *(part for parts in self.used for part in parts[1:]),
        ]
        secret = roll.secret or any(first.secret for first in firsts)
        return [each._replace(repeats=each.repeats * roll.repeats, secret=secret or each.secret) for each in rolls]

    def asks_about_jargon(self) -> bool:
        """An entry's remark, such as "crit 19", is not asked about at every roll."""
        return not self.within
