"""Stores how each user wants to be notified, in all their games."""

from datetime import datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from pydantic_core import from_json
from sqlalchemy import Connection, Text, cast, func, literal, select

from dreadpost.store.schema import game, member, preference
from dreadpost.store.upsert import upsert
from dreadpost_rules.model import Instant, Model

Way = Literal["channel", "dm", "none"]


class Preferences(Model):
    way: Way = "channel"
    # Empty until they have named one.
    zone: str = ""
    quiet: tuple[time, time] | None = None

    def quiet_around(self, instant: Instant) -> tuple[Instant, Instant] | None:
        """When the quiet hours that hold this instant begin and end."""
        if self.quiet is None:
            return None
        (start, stop), zone = self.quiet, ZoneInfo(self.zone)
        today = datetime.fromtimestamp(instant, zone).date()
        for day in (today - timedelta(1), today):
            begins = datetime.combine(day, start, zone).timestamp()
            ends = datetime.combine(day + timedelta(stop < start), stop, zone).timestamp()
            if begins <= instant < ends:
                return int(begins), int(ends)
        return None


USUAL = Preferences()

# A column for any query of games, so that knowing whom to ping costs no query of its own.
OF_MEMBERS = (
    select(func.aggregate_strings(literal('"') + cast(preference.c.user_id, Text) + '":' + preference.c.body, ","))
    .join_from(member, preference, member.c.user_id == preference.c.user_id)
    .where(member.c.game_id == game.c.id)
    .correlate(game)
    .scalar_subquery()
    .label("preferences")
)


def unpack(gathered: str | None) -> dict[int, Preferences]:
    """What `OF_MEMBERS` found, by user."""
    found = from_json(f"{{{gathered}}}") if gathered else {}
    return {int(user): Preferences.model_validate(body) for user, body in found.items()}


def fetch(connection: Connection, user_id: int) -> Preferences:
    body = connection.scalar(select(preference.c.body).where(preference.c.user_id == user_id))
    return Preferences.model_validate_json(body) if body else USUAL


def keep(connection: Connection, user_id: int, chosen: Preferences) -> None:
    row = {"user_id": user_id, "body": chosen.model_dump_json()}
    connection.execute(upsert(preference, connection.dialect.name), row)
