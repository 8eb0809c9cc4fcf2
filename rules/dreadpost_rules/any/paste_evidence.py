"""Decides which of a paste's numbers go on the sheet. One that nothing vouches for is only a guess."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass
from math import inf

from dreadpost_rules.any.entries import amount, kind_of
from dreadpost_rules.any.paste_lines import HEADING
from dreadpost_rules.any.paste_values import DICE, Shape, scored
from dreadpost_rules.any.short_forms import SAME, is_ability, usual
from dreadpost_rules.any.tracks import HEALTH
from dreadpost_rules.names import NAME_LIMIT

# Headings over the numbers of another creature, and over those of things, rules and past events.
_CREATURE = re.compile(
    r"\b(?:companion|familiar|pet|mount|steed|summon|sidekick|hireling|henchm[ae]n|follower|minion|npc|vehicle"
    r"|(?:star)?ship|drone|wild ?shape)s?\b"
)
# Marked headings over numbers that are not the character's as it stands, or are a program's.
_OTHERWISE = re.compile(
    r"\b(?:eidolon|homunculus|(?:war)?horse|steel defender|enem(?:y|ie)|foe)s?\b"
    r"|\b(?!base|human|true|normal|natural|homid)\w+ (?:form|plan)s?\b|^(?:while|when|if|raging|next|future)\b"
    r"|^(?:planned|previous|example|sample|allies|old (?:stats|sheet|version))\b"
    r"|\b(?:creation|point.?buy|level(?:ing)?.?ups?|change.?log|rules|costs?|disadvantages|relationships)\b"
    r"|^(?:(?:situational|conditional|racial|temporary|other|active) )?(?:modifiers|bonuses|buffs|effects):?$"
    r"|^(?:settings|config\w*|options|(?:prototype ?)?token|flags|meta\w*|ui|theme):?$"
)
_ASIDE = re.compile(
    r"\b(?:equipment|gear|inventory|item|possession|treasure|loot|weapon|armou?r(?! class)|\w+ware|encumbrance|capacity"
    r"|spell|cantrip|slot|feat|feature|racial|note|backstory|history|log|record|session|contact|xp|exp|advance(?:ment)?"
    r"|progression|levels|shield)s?\b"
)
_OWN = re.compile(r"\b(?:stat(?:istic)?s|attributes|characteristics|scores|skills|saves|saving|defen[cs]es?|points)\b")
_UNMARKED = re.compile(rf"\.?(?:{_ASIDE.pattern}|{_CREATURE.pattern}|(?:[a-z]+ )?{_OWN.pattern})")
_CORE = re.compile(r"(?i)\b(?:stats|attributes|characteristics|abilities|scores|skills|saves|saving|action ratings)\b")
_TOPIC = re.compile(
    rf"{_ASIDE.pattern}|{_OWN.pattern}|\b(?:character|sheet|name|info(?:rmation)?|details|overview|summary|basics?"
    r"|description|abilities|combat|vitals|background|concept|identity|profile|general|appearance|picture|portrait"
    r"|personal(?:ity)?|contents)\b"
)
_SAVES = re.compile(r"(?!.*(?:scores|abilities|attributes|stats)).*\bsav(?:es?|ing)\b")
# Words that say which of a thing's numbers it is, but not of what.
_UNOWNED = re.compile(
    r"mod(?:ifier)?|bonus|score|value|base|total|max(?:imum)?|min(?:imum)?|current|temp|ranks|rating|sav(?:e|ing throw)"
    r"|attack|(?:to )?hit|damage|dmg|crit(?:ical)?|range|reach|ammo|uses|charges|cost|price|weight|duration|slots|lvl"
    r"|qty|quantity|temporary|remaining|used|spent|(?:un)?trained|expert(?:ise)?|master|legendary|proficient|yes|no"
)
# What is said of a piece of gear, and is not worth asking about.
_TRIVIA = re.compile(
    r"range|rng|reach|weight|wt|kg|lbs?|enc|tl|mag\.?|cost|price|duration|qty|quantity|temp|base|total|type|lvl|ranks"
    r"|\w+\d (?:actions|bulk)"
)
_GROUP = re.compile(r"(?i)combat|vitals|resources|basics|core|(?:ability|saving)[ _]?(?:scores|throws)")
# Names that need nothing else to vouch for them, and those that need only a separator.
_USUAL = {*SAME, "thac0", "passive perception", "spell save dc", "challenge"}
_COMMON = {*HEALTH, "level", "age", "speed", "hit dice", "hit die", "gold", "gp", "sp", "cp"}
_VITAL = {name for name in _USUAL | _COMMON if not is_ability(name)}
# As in "Max HP" and "hp_current".
PART = re.compile(
    r"(max(?:i\w*m)?|cur(?:rent)?)(?:\.? |_|(?-i:(?<=[a-z])(?=[A-Z]))|(?=hp$|health$))(.+)"
    r"|(.+?)(?:[ _]\(?|(?-i:(?<=[a-z])(?=[A-Z]))|(?<=hp))(max(?:i\w*m)?|current)\)?",
    re.IGNORECASE,
)
# Names that their neighbours cannot vouch for: another creature's number, a thing's, or the end of a sentence.
_FOREIGN = re.compile(
    r"(?!(?:max|cur|temp|total|base|touch|flat|full|normal)).{3,}(?:[ _]ac|hp|hit points)$"
    rf"|.*[ _](?:cost|price|weight|bulk|range|duration|total)$|.*\w \w+\. \w|{_CREATURE.pattern[:-2]}[ _]\w"
)
_IDENTIFIER = re.compile(r"[a-z]+[A-Z]")
_SCORE = re.compile(r"(\d+) ?\(([+-]\d+)\)")
_LABEL = re.compile(r"(?:thac0|[^\W\d][^\s\d,;:()\[\]]*)(?: [^\s\d,;:()\[\]]+){0,3}(?: ?\([^()]*\))*")
_WHOLE = re.compile(rf"(?:[+-]?\d{{1,3}}(?![\d,]).*|\+?{DICE}(?: ?[-+] ?\w+)*(?: [a-z]+)?(?: ?\(.*\))?|\S+(?:; .+)?)")
# How hit points were made, a bonus to them, or a number that its remark says is only one of two.
_NOT_ALL_HP = re.compile(rf"{DICE}|\+|0/0|\d+ ?\((?:per |temp|.*(?:current|\bnow\b|left|remaining|max))")
# The dice that made a score. One die may be the score itself.
_SCORE_DICE = re.compile(r"[2-9][dD]\d")
# A remark with a number, unless that is a score's modifier, a percentage's score, or a skill's half and fifth.
_SECOND_NUMBER = re.compile(r"\d+%? ?[(\[].*\d")
_CONDITION = re.compile(r"(?i)\((?:only|if|when|while|vs|against|in) ")
_PARTS = re.compile(r"\d+%? ?[(\[](?:[+-]?\d+|\d+%? ?/ ?\d+%?)[)\]]")
_SENTENCE = re.compile(r"\S+ .+ [a-z]+")
_LARGE = re.compile(r"\d{4}")
# So many lines in a row of a name and a number are a list of them, and no chance.
_RUN = 3
# So many names under one item make it a group of the character's, and no thing with numbers of its own.
_LIST = 5
# A creature's armour, health or abilities come within so many lines of its name.
_BLOCK = 20


@dataclass(eq=False, slots=True)
class Section:
    """What is under a heading or an item of a list, or in a table."""

    title: str = ""
    parent: "Section | None" = None
    is_aside: bool = False
    is_another: bool = False
    is_saves: bool = False
    # What an item of a list is called, to which the numbers under it belong.
    owner: str = ""
    is_table: bool = False

    def outer(self) -> list["Section"]:
        return [self.parent, *self.parent.outer()] if self.parent else []

    @property
    def is_core(self) -> bool:
        """It is for the character's abilities, skills or saves."""
        titles = (each.title for each in (self, *self.outer()) if each.parent)
        return not (self.is_aside or self.is_another or self.owner) and any(map(_CORE.search, titles))

    def under(self, title: str) -> "Section":
        words = title.lower()
        is_aside = (self.is_aside or bool(_ASIDE.search(words))) and not _OWN.search(words)
        is_another = self.is_another or bool(_CREATURE.search(words) or _OTHERWISE.search(words))
        return Section(title, self, is_aside, is_another, bool(_SAVES.match(words)), self.owner)

    def item(self, line: str) -> "Section":
        """The numbers under it are its own, unless it is a group such as Skills, or an ability."""
        if line.startswith("#"):
            return self.under(line.lstrip("# "))
        made = self.under(name := re.split(r":| - | ?[(\[]", line.lstrip("[").replace("]", ""))[0].strip())
        if not (is_heading(name) or _GROUP.fullmatch(name) or is_ability(name.partition(" ")[0])):
            made.owner = name or line
        return made

    def table(self, header: list[str]) -> "Section":
        made = Section(self.title, self, self.is_aside, self.is_another, self.is_saves, self.owner, True)
        made.is_aside |= bool(_ASIDE.fullmatch(header[0].lower()))
        made.is_another |= bool(_CREATURE.fullmatch(header[0].lower()))
        made.is_saves |= bool(_SAVES.match(header[0].lower())) and not any(map(_CORE.search, header[1:]))
        return made


@dataclass(eq=False, slots=True)
class Reading:
    name: str
    # The form that all names for one thing share.
    key: str
    value: str
    shape: Shape
    section: Section
    # The number of its line, among those that are not empty.
    at: int
    is_sure: bool = False
    # A hyphen joins it to its name, as in "Pilot-1".
    is_joined: bool = False
    # Its line has numbers that no entry accounts for.
    has_others: bool = False

    @property
    def is_trivial(self) -> bool:
        """Not worth offering, as a weapon's range is not, nor that there is one backpack."""
        if self.is_sure:
            return False
        is_one = self.section.is_aside and self.section.is_table and self.value == "1"
        is_said = _TRIVIA.fullmatch(self.key) and usual(self.section.owner or self.section.title) not in SAME
        return bool(is_one or is_said or self.is_flag)

    @property
    def is_flag(self) -> bool:
        """A program's yes or no."""
        return self.key.endswith("?") and self.value in ("-1", "0", "1")

    @property
    def place(self) -> tuple[Section, int]:
        """All of a table's rows are as near as the pairs on one line."""
        return self.section, 0 if self.section.is_table else self.at

    @property
    def is_own(self) -> bool:
        section = self.section
        return not (section.is_another or section.owner) and (self.shape is Shape.CERTAIN or not section.is_aside)


def is_heading(line: str) -> bool:
    """With nothing to mark it as one."""
    return bool(_UNMARKED.fullmatch(line.lower()) or HEADING.fullmatch(line))


def is_topic(title: str) -> bool:
    """It says what part of a sheet follows, or only that this is a sheet."""
    return is_heading(title) or bool(_TOPIC.search(title.lower()))


def weigh(numbers: list[Reading], namings: list[int], known: Container[str], *, is_typed: bool) -> int | None:
    """Marks those that are sure. Returns the line at which another creature begins, if one does."""
    _ranks([each for each in numbers if each.is_joined], numbers)
    _claim_scores(numbers)
    _doubt_modifiers([each for each in numbers if each.key in SAME and _SCORE.fullmatch(each.value)])
    another = _another_creature(own := [each for each in numbers if each.is_own], namings)
    rivals = [each for each in own if each.shape is Shape.GUESS and each.section.is_table]
    own = [each for each in own if each.shape is not Shape.GUESS and (another is None or each.at < another)]
    lines = Counter(each.place for each in numbers if not _UNOWNED.fullmatch(each.key))
    # One ability alone is more often a bonus or a requirement.
    has_abilities = len({each.key for each in own if each.key in SAME and is_ability(each.key)}) >= _RUN
    for each in own:
        is_plain = is_typed and not (each.shape is Shape.BARE and _SENTENCE.fullmatch(each.name))
        each.is_sure = is_plain or each.key in known or _is_vouched_for(each, lines, has_abilities=has_abilities)
    if not is_typed:
        _doubt_totals([each for each in own if each.key not in known], numbers)
        _doubt_indexes(own)
    _doubt_repeats([each for each in own if each.is_sure or not _UNOWNED.fullmatch(each.key)])
    shared = _doubt_shared(own, rivals) if rivals else set()
    _say_whose(numbers, shared)
    return another


def _say_whose(numbers: list[Reading], shared: set[str]) -> None:
    """Puts its owner or heading before a name that is not enough alone. Those in a list of skills are enough."""
    if not (guesses := [each for each in numbers if not (each.is_sure or each.is_trivial)]):
        return
    sizes, uses = Counter(each.section for each in guesses), Counter(each.key for each in numbers)
    things = {
        each.section for each in guesses if uses[each.key] > 1 or each.key in _VITAL or _UNOWNED.fullmatch(each.key)
    }
    for each in guesses:
        section = each.section
        is_owned = section.owner and (section.is_aside or section in things or sizes[section] < _LIST)
        if is_owned or section.is_another or each.key in shared or _UNOWNED.fullmatch(each.key):
            words = re.sub(r"^\W+|:$| ?\(.*", "", section.owner or section.title).split()
            while words and len(" ".join([*words, each.name])) > NAME_LIMIT:
                words.pop()
            each.name = " ".join([*words, each.name])
            each.key = usual(each.name)


def _doubt_shared(own: list[Reading], rivals: list[Reading]) -> set[str]:
    """Returns the names to which tables under different headings give different values."""
    cells = {each.key: each for each in own if each.is_sure and each.section.is_table and each.key not in SAME}
    pairs = [(cells[each.key], each) for each in rivals if each.key in cells]
    shared = {
        one.key
        for one, other in pairs
        if one.section.title != other.section.title and not _agree(one.value, other.value)
    }
    for key in shared:
        cells[key].is_sure = False
    return shared


def _doubt_indexes(own: list[Reading]) -> None:
    """Where a program has saved its flags, a number may be its place in a list, unless the name is a usual one."""
    flags = [each for each in own if each.key[-1:] == "?" and each.is_flag]
    for each in own if flags[1:] else flags:
        each.is_sure &= each.key in _USUAL or each.key in _COMMON


def _ranks(joined: list[Reading], numbers: list[Reading]) -> None:
    """The hyphen of "Pilot-1" is a minus only beside numbers with a plus. Otherwise it takes a list to be sure."""
    signed = {each.section for each in numbers if each.value[0] == "+"} if joined else ()
    sizes = Counter(each.section for each in joined)
    for each in joined:
        if each.section not in signed and not is_ability(each.name):
            each.value = each.value[1:]
            each.shape = each.shape if sizes[each.section] >= _RUN else Shape.GUESS


def _claim_scores(numbers: list[Reading]) -> None:
    """A sheet's only six abilities are its own, whatever heading they are under."""
    scores = [each for each in numbers if each.key in SAME and is_ability(each.key)]
    if len(scores) == len({(each.key, each.section) for each in scores if each.section is scores[0].section}) == 6:
        scores[0].section.is_aside = False


def _doubt_modifiers(scores: list[Reading]) -> None:
    """Where one number in brackets is no modifier, those beside it need not be either."""
    odd = {each.section for each in scores if each.shape is Shape.GUESS and is_ability(each.key)}
    for each in scores:
        if each.section in odd and not scored(each.key, *_SCORE.findall(each.value)[0]):
            each.shape = Shape.GUESS


def _doubt_totals(own: list[Reading], numbers: list[Reading]) -> None:
    """A number that is called after a list, such as Skills, is what the list cost."""
    titles = {word for section in {each.section for each in numbers} for word in section.title.lower().split()}
    plurals = {word for word in titles if re.search("[^s]s$", word)} - {"wounds", "hits"}
    for each in own if plurals else ():
        each.is_sure &= each.key not in plurals or "/" in each.value


def _is_odd(reading: Reading) -> bool:
    """Its value is not of the kind that its name has, or comes with numbers that could as well be meant."""
    key, value = reading.key, reading.value
    if key in _USUAL and not is_ability(key):
        return key in ("ac", "prof", "thac0") and bool(re.match(DICE, value))
    if reading.has_others or (is_ability(key) and _SCORE_DICE.match(value)):
        return True
    if _CONDITION.search(value):
        return True
    return key not in _COMMON and bool(_SECOND_NUMBER.match(value)) and not _PARTS.fullmatch(value)


def _is_vouched_for(reading: Reading, lines: Counter[tuple[Section, int]], *, has_abilities: bool) -> bool:
    """By its shape, by its name, or by the numbers around it."""
    key, value, (section, at) = reading.key, reading.value, reading.place
    if _UNOWNED.fullmatch(key):
        return False
    if reading.shape is Shape.CERTAIN or (reading.shape is Shape.LABELLED and value.startswith("1d20")):
        return True
    if (reading.has_others or not value.strip("+-%").isdigit()) and _is_odd(reading):
        return False
    if not _WHOLE.fullmatch(value) or (key == "hp" and _NOT_ALL_HP.match(value)) or (key, value[0]) == ("ac", "+"):
        return False
    if (key in _USUAL and (has_abilities or not is_ability(key))) or (
        key in _COMMON and reading.shape is Shape.LABELLED
    ):
        return True
    if ("max" in key or "cur" in key) and usual(PART.sub(r"\2\3", reading.name)) == "hp":
        return reading.shape is Shape.LABELLED
    if not _LABEL.fullmatch(key) or _LARGE.match(value) or _FOREIGN.match(key) or _IDENTIFIER.match(reading.name):
        return False
    if reading.shape is Shape.LABELLED:
        return lines[section, at] > 1 or any((section, at + step) in lines for step in (-1, 1, -2, 2))
    return any(all((section, at + n - back) in lines for n in range(_RUN)) for back in range(_RUN))


def _another_creature(numbers: list[Reading], namings: list[int]) -> int | None:
    """Where armour and hit points are both given again, or a second name has such numbers after it."""
    armour, health = ([each.at for each in numbers if each.key == key][1:] for key in ("ac", "hp"))
    later = set(health)
    starts = [min(at, at + step) for at in armour for step in range(-6, 7) if at + step in later]
    vitals = {each.at for each in numbers if namings[1:] and (each.key in ("ac", "hp") or is_ability(each.key))}
    first = numbers[0].at if numbers else inf
    starts += [at for at in namings[1:] if first < at and not vitals.isdisjoint(range(at, at + _BLOCK))]
    return min(starts, default=None)


def _apart(later: Section, first: Section) -> dict[Section, int]:
    """The widest section around the `later` that the `first` is not in, unless its heading is for a sheet's own."""
    shared = [first, *first.outer()]
    widest = [each for each in (later, *later.outer()) if each not in shared][-1:]
    return {each: 0 for each in widest if not (_OWN.search(each.title.lower()) or "combat" in each.title.lower())}


def _doubt_repeats(numbers: list[Reading]) -> None:
    """A name with two values has neither. Where many names are repeats, the numbers among them are another's too."""
    firsts, repeats, names = dict[str, Reading](), dict[Section, list[int]](), set[str]()
    # With health of its own, or another value for a name, a section is another creature's whatever it is called.
    others = dict[Section, int]()
    healths = [each for each in numbers if each.key in ("hp", "health", "wounds", "life")]
    for each in healths[1:]:
        others |= _apart(each.section, healths[0].section) if each.key != healths[0].key else {}
    for each in numbers:
        first = firsts.setdefault(each.key, each)
        if first is not each and not _agree(first.value, each.value):
            # Within one section, the first creature's numbers come before the repeat.
            repeats.setdefault(each.section, []).append(each.at if first.section is each.section else 0)
            names.add(each.key)
            others |= _apart(each.section, first.section)
            if re.fullmatch(r"[+-]?\d+", first.value) and kind_of(each.value, {}) == "number":
                first.value = scored(each.key, first.value, each.value) or f"{first.value} (or {amount(each.value)})"
    starts = {section: min(lines) for section, lines in repeats.items()}
    sizes = Counter(each.section for each in numbers if each.at >= starts.get(each.section, inf))
    starts = {section: at for section, at in starts.items() if 4 * len(repeats[section]) >= sizes[section]} | others
    for each in numbers if names or others else ():
        is_among = each.at >= starts.get(each.section, inf) or 0 in map(starts.get, each.section.outer())
        each.is_sure &= not (each.key in names or is_among)


def _agree(one: str, other: str) -> bool:
    """As "16 (+3)" does with "16", and "8/12" with "12"."""
    ones, others = (re.findall(rf"{DICE}|-?\d+", value)[:2] or [value] for value in (one, other))
    return ones[0] in others or others[0] in ones
