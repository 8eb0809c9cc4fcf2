import csv
from typing import Any, NamedTuple

from rules.zombie.scenario import Card, Scenario
from rules.zombie.state import STACKS, Threat


class Reading(NamedTuple):
    scenario: Scenario


def read(data: bytes) -> Reading:
    rows: list[Any] = list(csv.DictReader(data.decode().splitlines()))
    story = {r["stack"].replace(" ", "_"): r["name"] or r["description"] for r in rows if r["stack"] not in STACKS}
    return Reading(Scenario(**story, cards=[_card(row) for row in rows if row["stack"] in STACKS]))


def _card(row: Any) -> Card:
    threat = Threat(
        name=row["name"],
        description=row["description"],
        milestone=row["milestone"] == "yes",
        zombie=row["zombie"] != "no",
        beaten_line=row["beaten"],
        failed_line=row["failed"],
    )
    return Card(stack=row["stack"], place=row["place"], threat=threat)
