"""Writes a scenario as a spreadsheet that the reader takes back unchanged."""

import csv
import io

from dreadpost.games.zombie.scenarios.sheet import COLUMNS, STORY, guarded
from dreadpost_rules.zombie.scenario import Card, Scenario
from dreadpost_rules.zombie.state import STACKS, Threat

# For a table that has no threats of its own yet.
STARTER = Scenario(
    title="The title of your game",
    opening="What the players read first.",
    safe_ending="What they read if they win.",
    lost_ending="What they read if they lose.",
    cards=[
        Card(
            stack=stack,
            threat=Threat(
                name=f"The first {stack} threat",
                description="What they see. With no level, it is scaled to the party.",
                beaten_line="What they read when it falls.",
                failed_line="What they read when it is failed or neglected.",
            ),
        )
        for stack in STACKS
    ],
)


def write(scenario: Scenario) -> bytes:
    rows = [
        {"stack": kind, "name" if kind == "title" else "description": getattr(scenario, part)}
        for kind, part in STORY.items()
    ]
    rows += map(_row, scenario.cards)
    table = csv.DictWriter(text := io.StringIO(), COLUMNS, quoting=csv.QUOTE_ALL)
    table.writeheader()
    table.writerows({column: guarded(cell) for column, cell in row.items()} for row in rows)
    # Without the byte-order mark, Excel takes UTF-8 for the local encoding.
    return text.getvalue().encode("utf-8-sig")


def _row(card: Card) -> dict[str, str]:
    threat = card.threat
    return {
        "stack": card.stack,
        "name": threat.name,
        "level": str(threat.level or ""),
        "place": card.place,
        "milestone": "yes" if threat.milestone else "",
        "zombie": "" if threat.zombie else "no",
        "description": threat.description,
        "beaten": threat.beaten_line,
        "failed": threat.failed_line,
    }
