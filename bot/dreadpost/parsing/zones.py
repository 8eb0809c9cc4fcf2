"""Finds a time zone by a city, a country, a state or an everyday name."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from functools import cache
from importlib.resources import files
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from dreadpost.parsing import parts
from dreadpost.parsing.zone_names import EVERYDAY
from dreadpost_rules.model import Ambiguous
from dreadpost_rules.names import fold, listed

EXAMPLES = "Name a large city or a country that keeps your time, like New York, Berlin or India, or write UTC."
REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
MOST_OFFERED = 10
_PROVINCES = {"on": "Ontario", "qc": "Quebec", "ab": "Alberta", "ns": "Nova Scotia", "nsw": "New South Wales"}
_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+−]) ?(\d\d?)(?::?(\d\d))?")
_TRIMMINGS = re.compile(
    r"^(?:(?:im|i am|i live) )?(?:in |from |near )?(?:the )?|(?: (?:standard|daylight|summer))?(?: time)?(?: ?zone)?$"
)


class PlaceRow(NamedTuple):
    """A row of places.tsv."""

    name: str
    # A city; a region, which is any larger place; or a state's code, which counts only after a city.
    kind: str
    zones: list[str]
    # Those of its small namesakes or outlying parts.
    rarer: list[str]


def zone(typed: str) -> str:
    """The zone's name in the tz database. Raises `Ambiguous` for a name that has several."""
    return parts.parse_or_offer(typed, exact_zone)


def exact_zone(typed: str) -> str:
    """Like `zone`, but never offers to leave words out."""
    if (ahead := offset(typed)) is not None:
        if not ahead:
            return "UTC"
        usual = [places[0] for places in EVERYDAY.values() if "/" in places[0]]
        found = _distinct(name for name in usual if ahead in offsets(name))
        found = found or _distinct(name for name in cities() if ahead in offsets(name))
        cause = f"“{typed[:60]}” does not tell me when your clocks change. Pick a place that keeps your time."
        raise Ambiguous(f"{cause} {EXAMPLES}", typed, _labelled(found))
    found = _named(typed) or _qualified(typed) or _beside_offset(typed)
    if not found and typed.isascii() and (coded := _coded(typed)):
        cause = f"If “{typed[:60]}” is a US state, pick its time. Otherwise name a large city or a country."
        raise Ambiguous(cause, typed, _labelled(coded))
    if not found and (wider := _named(typed.rpartition(",")[2])):
        cause = f"I do not know “{typed[:60]}” itself. Pick its time, or name a large city, like New York."
        raise Ambiguous(cause, typed, _labelled(wider))
    if len(found) > 1:
        cause = f"“{typed[:60]}” could be {listed(found, 'or')}. Pick one, or name a large city, like New York."
        raise Ambiguous(cause, typed, _labelled(found))
    if not found:
        raise parts.Unrecognised(f"I know no time zone called “{typed[:60]}”. {EXAMPLES}")
    return found[0]


def offset(typed: str) -> timedelta | None:
    """Parses an offset such as UTC+2."""
    found = _OFFSET.fullmatch(fold(typed))
    if not found or int(found[2]) > 14 or int(found[3] or 0) > 59:
        return None
    return timedelta(hours=int(found[2]), minutes=int(found[3] or 0)) * (1 if found[1] == "+" else -1)


def suggestions(typed: str) -> Iterator[tuple[str, str]]:
    """Labels and zones: for what is typed, and then for the largest places that begin so."""
    exact = _named(typed) or _qualified(typed)
    whole = list(_places(key(typed) + "\t"))
    for name in exact:
        yield f"{whole[0].name if whole else typed.strip()} ({name})", name
    # Whoever has typed India does not want Indianapolis.
    if not exact or any(place.kind == "city" for place in whole):
        for place in _places(key(typed)):
            yield from ((f"{place.name} ({name})", name) for name in place.zones if place.kind != "code")
        yield from ((name, name) for name in cities() if not exact and key(name).startswith(key(typed)))


def _named(typed: str) -> list[str]:
    for wanted in (key(typed), _TRIMMINGS.sub("", key(typed))):
        if found := _exactly(wanted):
            return _distinct(found)
    return []


def _exactly(wanted: str) -> list[str]:
    if meant := _everyday().get(wanted):
        return [name for place in meant for name in ([place] if "/" in place or place == "UTC" else _named(place))]
    listed_as = _database().get(wanted, [])
    places = [name for place in _places(wanted + "\t") if place.kind != "code" for name in place.zones]
    # A city that has given its name to a zone is the one that is meant, unless another is larger.
    agreed = listed_as and places and offsets(places[0]) == offsets(listed_as[0])
    return listed_as if agreed else listed_as + places


def _qualified(typed: str) -> list[str]:
    """A town and its country or state, as in "Portland, Maine"."""
    for gap in re.finditer(r" *[,(] *| +", typed):
        if not (town := _named(typed[: gap.start()])):
            continue
        # Only the nearest of several larger places is needed, and the rest must at least be known.
        wider, *widest = re.split(r"[,&]", typed[gap.end() :])
        if not all(map(_named, widest)):
            continue
        region = _distinct(_coded(wider) or _named(_PROVINCES.get(key(wider), wider)))
        namesakes = [name for place in _places(key(typed[: gap.start()]) + "\t") for name in place.rarer]
        if both := _distinct(name for name in town + namesakes if offsets(name) in map(offsets, region)):
            return both
    return []


def _coded(typed: str) -> list[str]:
    return [name for place in _places(key(typed) + "\t") if place.kind == "code" for name in place.zones]


def _beside_offset(typed: str) -> list[str]:
    """A place and an offset that agree, as in "(GMT-08:00) Pacific Time"."""
    found = re.search(r"\(?((?:utc|gmt) ?[-+−][\d:]+)\)?", typed, re.IGNORECASE)
    if not found:
        return []
    place = (typed[: found.start()] + typed[found.end() :]).strip(" ,/")
    return [name for name in _named(place) or _qualified(place) if offset(found[1]) in offsets(name)]


def key(name: str) -> str:
    """A name as places.tsv indexes it: in lower-case ASCII, with no punctuation."""
    from anyascii import anyascii

    words = re.sub(r"[-_,()]", " ", re.sub(r"[.'`]", "", anyascii(fold(name)).lower())).split()
    return " ".join({"saint": "st"}.get(word, word) for word in words)


def offsets(name: str) -> tuple[timedelta | None, ...]:
    """A zone's offsets in winter and in summer, to tell two places from two names for one."""
    return tuple(datetime(2027, month, 1, tzinfo=ZoneInfo(name)).utcoffset() for month in (1, 7))


@cache
def cities() -> list[str]:
    return sorted(name for name in available_timezones() if name.partition("/")[0] in REGIONS)


def _distinct(names: Iterable[str]) -> list[str]:
    first: dict[object, str] = {}
    for name in names:
        first.setdefault(offsets(name), name)
    return list(first.values())


def _labelled(names: list[str]) -> dict[str, str]:
    return {f"{name.rpartition('/')[2].replace('_', ' ')} time": name for name in names[:MOST_OFFERED]}


def _places(beginning: str) -> Iterator[PlaceRow]:
    """The places whose keys begin so, the largest first."""
    table, at = _table(), 0
    while 0 < (at := table.find(f"\n{beginning}".encode(), at) + 1) < len(table):
        _, name, kind, names, rarer = table[at : table.index(b"\n", at)].decode().split("\t")
        yield PlaceRow(name, kind, names.split(), rarer.split())


@cache
def _table() -> bytes:
    """Searched as it is, since as a dict it would take ten times the memory."""
    return files(__package__).joinpath("places.tsv").read_bytes()


@cache
def _everyday() -> dict[str, list[str]]:
    return {key(name): places for name, places in EVERYDAY.items()}


@cache
def _database() -> dict[str, list[str]]:
    # Its abbreviations are left out: its EST has no summer.
    found = {
        key(name): [name]
        for name in available_timezones()
        if name[0].isupper() and not (name.isupper() or name.startswith(("Etc/", "Factory")))
    }
    for name in cities():
        found.setdefault(key(name.rpartition("/")[2]), []).append(name)
    return found
