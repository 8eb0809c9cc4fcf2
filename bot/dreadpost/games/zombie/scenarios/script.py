"""A whole scenario as plain text, for its author to check."""

from collections.abc import Iterator

from dreadpost.games.zombie.scenarios.sheet import STORY
from dreadpost_rules.zombie.importing import labelled, outline
from dreadpost_rules.zombie.scenario import Scenario


def script(scenario: Scenario) -> Iterator[str]:
    yield from outline(scenario)
    for kind, part in STORY.items():
        if kind != "title" and (text := getattr(scenario, part)):
            yield f"\n{kind.capitalize()}: {text}"
    for card in scenario.cards:
        threat = card.threat
        texts = {"Description": threat.description, "Beaten": threat.beaten_line, "Failed": threat.failed_line}
        if any(texts.values()):
            yield f"\n{card.stack.title()}: {labelled(threat)}"
            yield from (f"  {label}: {text}" for label, text in texts.items() if text)
