"""Reads a roll at a table that has chosen its dice, where an entry needs none of its own."""

import re
from functools import lru_cache, partial

from dreadpost_rules.any.judging import judged, own_dice
from dreadpost_rules.any.sheet_parser import Sheet, SheetParser
from dreadpost_rules.any.systems import ENTRY, System
from dreadpost_rules.dice import jargon
from dreadpost_rules.dice.comments import Words
from dreadpost_rules.dice.jargon import without_secrecy
from dreadpost_rules.dice.mistake import EmptyPool, Mistake
from dreadpost_rules.dice.notation import read, read_as
from dreadpost_rules.dice.roller import constant
from dreadpost_rules.dice.spelling import spelt
from dreadpost_rules.dice.terms import Chain, Handful, Keep, Roll, Tally, Term, handfuls_in
from dreadpost_rules.dice.wording import Reworded

_AIMED = re.compile(r"(?:vs\.?|versus|against|dc) *[0-9]")
_MORE_DICE = re.compile(r"d(?:ice|ie)?\b")
_COMMA = re.compile(r", *(?=hard|extreme|bonus|penalty)")
_OWN_TARGET = "At this table the entry is the target. Add to it, or say hard or extreme."


def read_at_table(text: str, sheet: Sheet, system: System) -> tuple[str, list[Roll]]:
    return read_as(text, partial(_TableParser, sheet=sheet, system=system))


def table_roll(system: System, entry: Term) -> Roll:
    """The table's formula, with this sum in the place of its X."""
    try:
        return read_as(system.formula, partial(_FormulaParser, entry=entry))[1][0]
    except EmptyPool:
        if system.empty:
            return read(system.empty)[0]
        raise EmptyPool("That pool is empty. Write the dice that your game throws then.", "", 0, 0) from None


@lru_cache(maxsize=256)
def model_of(system: System) -> Roll:
    """A roll to compare others with. It is shared, so nothing may change it."""
    return table_roll(system, 2)


class _FormulaParser(SheetParser):
    def __init__(self, typed: str, entry: Term) -> None:
        super().__init__(typed, Sheet({ENTRY: "1"}), (ENTRY,))
        self.entry = entry

    def value(self, name: str, start: int) -> Term:
        return self.entry


class _TableParser(SheetParser):
    def __init__(self, typed: str, sheet: Sheet, system: System) -> None:
        super().__init__(typed, sheet, ())
        self.system, self.model = system, model_of(system)
        self.rolls_low = system.rolls_under

    def opening(self) -> None:
        # Of the roll that is being read: whether it names an entry, the table's roll for it, and the words that count.
        self.names_entry = False
        self.made: Roll | None = None
        self.edge: re.Match[str] | None = None
        self.said = ""
        super().opening()

    def value(self, name: str, start: int) -> Term:
        self.names_entry |= not self.in_target
        return super().value(name, start)

    def advantage(self, word: re.Match[str], handfuls: list[Handful]) -> None:
        if self.handfuls or self.level or self.edge:
            super().advantage(word, handfuls)
        else:
            self.edge, self.at = word, word.end()
            self.peek()

    def sum(self) -> Term:
        term = super().sum()
        if self.level or self.in_target:
            return term
        if self.handfuls:
            self.require_own_dice(term)
        elif self.names_entry or self.folded[self.begun] in "+-":
            try:
                self.made = table_roll(self.system, term)._replace(bare=term)
            except Mistake as mistake:
                raise self.mistake(mistake.cause, self.begun, self.at) from None
            term = self.made.term
            self.handfuls = [(dice, self.at) for dice in handfuls_in(term)]
        if self.edge:
            self.give_edge(self.edge)
        return term

    def require_own_dice(self, term: Term) -> None:
        """In "Climb+1d4" the die is as often a bonus to the table's roll as the whole of it."""
        entry, typed = self.entry_at(self.begun), self.text[self.begun : self.at].rstrip()
        leads = isinstance(term, Chain) and not (self.under or any(handfuls_in(term.first)))
        if entry and leads and not own_dice(term, self.model):
            cause = f"Is that {entry.name}'s usual roll with more dice, or only those dice?"
            usual = self.system.formula.partition(" vs ")[0].replace(ENTRY, typed)
            if self.system.formula.startswith("("):
                usual = re.sub(r"(?<=[0-9])d[0-9]+", "", typed)
            raise self.mistake(cause, self.begun, self.begun + len(typed), usual, f"({typed})")

    def give_edge(self, word: re.Match[str]) -> None:
        """Of several dice that are summed, it is one die more with the worst left out."""
        after, dice = self.at, [each for each, _ in self.handfuls]
        if len(dice) == 1 and dice[0].number > 1 and not dice[0].tally:
            keep = Keep("kh" if bool(word[1]) != self.rolls_low else "kl", dice[0].number)
            dice[0].number, dice[0].plain, dice[0].tally = keep.number + 1, False, Tally([keep])
        elif any(each.tally for each in dice):
            gap = len(self.text[: word.start()].rstrip())
            raise self.mistake("Is that a die more or less in the pool?", gap, word.end(), "+1" if word[1] else "-1")
        else:
            self.at = word.start()
            super().advantage(word, dice)
        self.at = after

    def words(self) -> Words:
        """Notes a comment that is all words with a meaning at this table. Among others, they are asked about."""
        if self.made:
            self.reword_after_entry(self.made)
        words = super().words()
        aimed = words.target.target if words.target else (self.made or self.under or Roll(0, 1, "")).target
        known = [jargon.DIFFICULTY] * bool(self.rolls_low and aimed and aimed.under)
        known += [jargon.TENS_DIE] * (self.rolls_low and [len(dice.faces) for dice, _ in self.handfuls] == [100])
        known += [jargon.CRITICAL] * (self.system.critical != "as rolled" and not self.made)
        start, end = words.span
        said = rest = self.folded[start:end].strip()
        for pattern in known:
            rest = pattern.sub("", rest, count=1)
        if rest != said and not (rest.strip() and without_secrecy(rest.strip()) != ""):
            self.said = said
        return words

    def reword_after_entry(self, made: Roll) -> None:
        text, at = self.text, self.at
        if self.rolls_low and _AIMED.match(self.folded, at):
            raise self.mistake(_OWN_TARGET, at, at + 1)
        # As in "Listen, hard", and in "Hunt+1d" for one die more.
        is_pool = isinstance(made.term, Handful) and made.term.tally and text[:at].rstrip()[-1].isdigit()
        if found := (_MORE_DICE.match(self.folded, at) if is_pool else None) or _COMMA.match(self.folded, at):
            raise Reworded(f"{text[:at]} {text[found.end() :].lstrip()}")

    def asks_about_jargon(self) -> bool:
        return not self.said

    def parts(self, roll: Roll) -> list[Roll]:
        if self.made and self.made.target and self.made.target.under:
            if roll.target:
                raise self.mistake(_OWN_TARGET, self.begun, self.at)
            roll = roll._replace(target=self.made.target, target_term=self.made.target_term)
        first, *others = super().parts(roll._replace(bare=self.made.bare if self.made else None))
        if self.made and self.made.target and not first.target:
            first = first._replace(target=self.made.target, target_term=self.made.target_term, usual=True)
        if (found := jargon.DIFFICULTY.search(self.said)) and first.target:
            share = jargon.SHARES[found[1]]
            harder = Chain(first.target_term or first.target.number, [(share[0], int(share[1:]), 0)])
            first = first._replace(target=first.target._replace(number=constant(harder, self.text)), target_term=harder)
        rolls = [judged(first, self.model, self.system), *others]
        # An entry of summed dice and figures alone, such as "Damage: 2d6+1", is an amount.
        is_sum = not any(dice.tally for dice in handfuls_in(self.model.term))
        if rolls[0].usual and is_sum and self.used and not self.made and "[" not in spelt(first.term):
            rolls[0] = first
        if found := jargon.TENS_DIE.search(self.said):
            if not isinstance(first.term, Handful) or not first.term.plain:
                raise self.mistake("A bonus or penalty die goes with one plain d100.", self.begun, self.at)
            tens = read(jargon.tens_dice(found))[0].term
            rolls[0] = rolls[0]._replace(term=tens, natural=tens)
        if jargon.CRITICAL.search(self.said):
            if others or rolls[0].natural:
                cause = "crit is for a roll of damage alone. An attack on a sheet doubles its own."
                raise self.mistake(cause, self.begun, self.at)
            rolls[0] = jargon.doubled(first, self.system.critical)
        return rolls
