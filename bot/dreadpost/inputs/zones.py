"""Time zones as people name them."""

import re
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from dreadpost_rules.model import Refused
from dreadpost_rules.names import fold, listed

EXAMPLES = "Name a large city that keeps your time, like New York, Berlin or Asia/Kolkata, or write UTC."
REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


def zone(typed: str) -> str:
    """The zone's name in the tz database."""
    wanted = re.sub(r"^in | time$", "", _key(typed))
    if wanted in ("utc", "gmt"):
        return "UTC"
    found = _names().get(wanted, [])
    if len({_offsets(name) for name in found}) > 1:
        raise Refused(f"“{typed[:60]}” could be {listed(found, 'or')}. Write the one that you mean.")
    if found:
        return found[0]
    if re.fullmatch(r"[a-z]{1,3}t|(utc|gmt)? ?[-+−] ?[\d:]+", wanted):
        raise Refused(f"“{typed[:60]}” does not tell me where you are, or when your clocks change. {EXAMPLES}")
    raise Refused(f"I know no time zone called “{typed[:60]}”. {EXAMPLES}")


@cache
def cities() -> list[str]:
    return sorted(name for name in available_timezones() if name.partition("/")[0] in REGIONS)


@cache
def _names() -> dict[str, list[str]]:
    # Abbreviations are left out: CST is Chicago, Havana and Shanghai, and the database's EST has no summer.
    found = {
        _key(name): [name]
        for name in available_timezones()
        if name[0].isupper() and not (name.isupper() or name.startswith(("Etc/", "Factory")))
    }
    for name in cities():
        found.setdefault(_key(name.rpartition("/")[2]), []).append(name)
    return found


def _key(name: str) -> str:
    return fold(name.replace("_", " "))


def _offsets(name: str) -> tuple[object, ...]:
    """In both seasons, to tell two places from two names for one."""
    return tuple(datetime(2027, month, 1, tzinfo=ZoneInfo(name)).utcoffset() for month in (1, 7))
