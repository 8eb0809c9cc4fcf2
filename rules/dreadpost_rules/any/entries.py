"""A sheet's entries, their kinds, and changes to them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from dreadpost_rules.any.short_forms import by_any_name, by_folded_name, one_entry
from dreadpost_rules.model import Ambiguous, Illegal, Malformed, OverLimit
from dreadpost_rules.names import fold, one_of, tidy, within

MOST_ENTRIES, VALUE_LIMIT = 250, 200
Kind = Literal["number", "track", "roll", "text"]

DIE = r"\d*d(?:\d+|%|f\b)"
_NUMBER, _TRACK = re.compile(r"[+-]?\d+"), re.compile(r"(-?\d+) ?/ ?(\d+)")
# A group holds what is rolled: the modifier of "16 (+3)", "16 +3" or "+3 (16)", or the skill of "45%" or "60 (30/12)".
_SCORE = re.compile(
    r"\d{1,3}(?: ?[(\[]([+-]\d{1,3}|0)[)\]]| (?:/ ?)?([+-]\d{1,3}))|([+-]\d{1,3}) ?[(\[]\d{1,3}[)\]]"
    r"|(\d+) ?%|(\d{1,3})%? ?[(\[]\d{1,3}%? ?/ ?\d{1,3}%?[)\]]"
)
THOUSANDS = re.compile(r"[+-]?\d{1,3}(?:,\d{3})+(?: ?/ ?[\d,]+)?")
# A number with a remark, which has no dice in it: "13 (hide)".
_REMARKED = re.compile(rf"([+-]?\d+)(%?) ?[(\[](?![^()]*\b{DIE})[^()\[\]]+[)\]]")
# It begins with dice or a bracket, or with a name or number that is added to, multiplied or rolled.
_ROLL = re.compile(rf"[({{ -]*(?:{DIE}|\d+ ?#|[\w' ]+?(?: ?[+*×]| - |-\d|\)? ?d\d))", re.IGNORECASE)
NOTATION = re.compile(rf"{DIE}\w*|\d+|vs|dc|adv|dis|under|over|roll|pass|ready", re.IGNORECASE)
# A comma or semicolon ends an entry only outside brackets, and where a name and a value follow.
NEXT_ENTRY = re.compile(r"\n|[,;，](?![^({\n]*[)}])(?= *(?:[^,;:=()\n]+[:=]|[^\W\d][\w' -]*? [+-]? ?d?\d|remove ))")
# Words, and then a sign that stands apart or some dice, as in "Sword +1" and "Dagger 1d4".
_DESCRIBED = re.compile(rf"([^\W\d][\w' -]*?) (?:[-+*×](?!.*\b{DIE})|\d+d\d)", re.IGNORECASE)
_BEGINS_WITH_DICE = re.compile(rf" ?{DIE}", re.IGNORECASE)
_LEADING_SIGN = re.compile(rf"^[+-](?=[^\W\d]|{DIE})", re.IGNORECASE)
_DECORATION = re.compile(r"^\s*(?:[-*•·]\s+|>\s*)|\*\*|__|`")
_NAMED = re.compile(r"(?P<name>[^:=\t]+?)\s*[:=\t]\s*(?P<value>.*)")
_BARE = re.compile(
    rf"(?P<name>[^\W\d].*?)\s*(?P<value>[+-] ?\d+(?: ?[(\[].*[)\]])?|(?<=\s)(?:\d|(?:[+-] ?)?{DIE}).*)", re.IGNORECASE
)
# As in "Init +DEX" and "Blood -Bite".
_SIGNED = re.compile(r"(?P<name>[^\W\d].*?)(?:\s+|(?=[+-]\d))(?P<value>[+-][\w(].*)")
_REMOVE = re.compile(r"(?:remove|delete|drop) (?!.* [+-] ?\d+$)(?P<name>[^:=]+)", re.IGNORECASE)
_SOME = re.compile(r"(\d{1,200}) ?x? (.+)|(.+?):? x?(\d{1,200})")
_NOTHING = ("none", "remove", "delete", "-")


class Typed(NamedTuple):
    name: str
    # None takes the entry off.
    value: str | None
    # It had a sign and no colon, as in "Blood -2".
    relative: bool = False


def kind_of(value: str, entries: Mapping[str, str]) -> Kind:
    if _NUMBER.fullmatch(value) or _SCORE.fullmatch(value) or _REMARKED.fullmatch(value):
        return "number"
    if _TRACK.fullmatch(value):
        return "track"
    first, _, later = value.partition(";")
    is_dice = _BEGINS_WITH_DICE.match(later)
    if (is_dice and _NUMBER.fullmatch(first)) or (
        (is_dice or _NUMBER.fullmatch(later.strip())) and fold(first) in by_folded_name(entries)
    ):
        return "roll"
    value = _LEADING_SIGN.sub("", value)
    described = not _BEGINS_WITH_DICE.match(value) and _DESCRIBED.match(value)
    if described and fold(described[1]) not in by_folded_name(entries):
        return "text"
    return "roll" if _ROLL.match(value) or fold(value) in by_folded_name(entries) else "text"


def amount(value: str) -> int:
    """Of a number, the modifier of a score, or what is left of a track."""
    if score := _SCORE.fullmatch(value):
        return int(score[score.lastindex or 0])
    return int(remarked[1] if (remarked := _REMARKED.fullmatch(value)) else value.partition("/")[0])


def normalised(text: str) -> str:
    """With plain signs and digits."""
    return unicodedata.normalize("NFKC", text).replace("−", "-").replace("–", "-").replace("—", " - ")


def pieces(text: str) -> list[str]:
    """Of a list of changes."""
    return [piece for each in NEXT_ENTRY.split(normalised(text)) if (piece := each.strip(" ,;\r\t"))]


def read(text: str) -> Iterator[Typed]:
    """A list of changes. A whole sheet is read in paste.py."""
    for piece in pieces(within(text, "list of entries")):
        if not (typed := read_one(piece)):
            raise Malformed(f"“{piece[:60]}” has no value. Write each entry as a name, a colon and a value: Wits: +4.")
        within(typed.value or "", f"value of {typed.name[:40]}", VALUE_LIMIT)
        yield typed


def read_one(piece: str) -> Typed | None:
    piece = " ".join(_DECORATION.sub("", piece[: 2 * VALUE_LIMIT]).split())
    if found := _REMOVE.fullmatch(piece):
        return Typed(found["name"], None)
    if not (found := _NAMED.fullmatch(piece) or _BARE.fullmatch(piece) or _SIGNED.fullmatch(piece)):
        return None
    value = re.sub(r"^([+-]) (?=\d+$)", r"\1", found["value"])
    value = value.replace(",", "") if THOUSANDS.fullmatch(value) else value
    return Typed(found["name"], None if fold(value) in _NOTHING else value, found.re is not _NAMED and value[0] in "+-")


def is_rolled(typed: Typed) -> bool:
    """It adds or takes away what dice will say, as in "Blood -1d6"."""
    return typed.relative and bool(
        re.match(rf"[+-] ?(?:\(|{DIE}|[^\W\d])|[+-]\d+ ?[-+*]", typed.value or "", re.IGNORECASE)
    )


def change(entries: dict[str, str], typed: Typed, *, adding: bool) -> tuple[str, str | None, str | None]:
    """Makes one change, and returns the entry's name with its old and new values. With `adding`, "Wits +4" is new."""
    name = by_any_name(entries).get(fold(typed.name))
    relative = typed.relative and not adding
    if name is None:
        name = one_entry(typed.name, entries) if relative or typed.value is None else _new(typed.name, entries)
    old, new = entries.get(name), typed.value
    if new is None:
        del entries[name]
        return name, old, None
    # In "Spot - 1d20" the dash only parts the name from its value.
    new = new.removeprefix("- ")
    entries[name] = _added(name, old or "", new) if relative else _replaced(name, old or "", new)
    return name, old, entries[name]


def _added(name: str, old: str, step: str) -> str:
    """A number, percentage or track, after a step such as "-2"."""
    if not _NUMBER.fullmatch(step):
        raise Malformed(f"“{name} {step}” is no number to add. Leave out the remark, or write all of it after a colon.")
    if re.fullmatch(r"\d+ ?%", old):
        return f"{max(amount(old) + int(step), 0)}%"
    if _SCORE.fullmatch(old):
        raise Malformed(f"{name} has a score and a modifier or parts, so write all of it anew, as in {name}: {old}.")
    if remarked := _REMARKED.fullmatch(old):
        return _added(name, remarked[1] + remarked[2], step) + old[remarked.end(2) :]
    if track := _TRACK.fullmatch(old):
        return _track_at(track, int(track[1]) + int(step))
    if not _NUMBER.fullmatch(old or "0"):
        raise Illegal(f"{name} is no number or track, so nothing can be added to it. Write all of it after a colon.")
    total = int(old or 0) + int(step)
    return f"{total:+}" if old.startswith(("+", "-")) else str(total)


def _replaced(name: str, old: str, new: str) -> str:
    """The new value. A bare number keeps the size of the track that it replaces."""
    if (track := _TRACK.fullmatch(old)) and _NUMBER.fullmatch(new):
        if new[0] in "+-":
            raise Ambiguous(f"“{name}: {new}” could change it or set it. Write {name} {new}, or {name}: {new[1:]}.")
        if int(new) > int(track[2]):
            raise OverLimit(f"{name} holds {track[2]} at most. To raise that, write {name}: {new}/{new}.")
        return _track_at(track, int(new))
    return f"{found[1]}/{found[2]}" if (found := _TRACK.fullmatch(new)) else new


def _track_at(track: re.Match[str], wanted: int) -> str:
    # One that was written beyond its ends is not dragged back to them.
    left, size = int(track[1]), int(track[2])
    return f"{min(max(wanted, min(left, 0)), max(left, size))}/{size}"


def move(typed: str, source: dict[str, str], target: dict[str, str], taker: str) -> str:
    """Moves an entry, or so much of one, to another sheet. Returns what moved, in words."""
    figures = re.sub(r"(?<=\d),(?=\d{3}\b)", "", typed.strip())
    some = None if fold(typed) in map(fold, source) else _SOME.fullmatch(figures)
    name = one_of(some[2] or some[3] if some else typed, source, "entry of yours")
    value, theirs = source[name], next((value for key, value in target.items() if fold(key) == fold(name)), None)
    if not some and theirs is None:
        change(target, Typed(name, source.pop(name)), adding=True)
        return f"{name} ({value})" if value else name
    if not all(_NUMBER.fullmatch(each) or _TRACK.fullmatch(each) for each in (value, theirs or "0")):
        raise Illegal(f"{name} is not a number on both sheets, so it cannot be added or shared out. Use /table set.")
    if not some:
        raise Malformed(f"{taker} has {name} too. Say how much to give, as in 2 {name}.")
    count, track = int(some[1] or some[4]), _TRACK.fullmatch(theirs or "")
    most = min(amount(value), int(track[2]) - int(track[1])) if track else amount(value)
    if not 0 < count <= most:
        raise OverLimit(f"You have {value} of {name}, and {taker} can take {max(most, 0)} of it at most.")
    change(source, Typed(name, f"-{count}", relative=True), adding=False)
    change(target, Typed(name, f"+{count}" if theirs else str(count), relative=bool(theirs)), adding=False)
    return f"{count} {name}"


def _new(typed: str, entries: Mapping[str, str]) -> str:
    name = tidy(typed, "entry's name")
    if NOTATION.fullmatch(name):
        raise Illegal(f"“{name}” means something in a roll, so no entry can be called that. Choose another name.")
    if len(entries) >= MOST_ENTRIES:
        raise OverLimit(f"A sheet holds {MOST_ENTRIES} entries, and {name} would be one more. Take one off first.")
    return name
