"""The case board: the premise, each label as a clue, and who was on screen when the slasher struck."""

from dreadpost.games.slasher import words
from dreadpost.plugin import BRUISE, NEXT, Post, bold, lines, names, paragraphs, plain, small
from dreadpost_rules.slasher.labels import TO_LABEL
from dreadpost_rules.slasher.state import Source
from dreadpost_rules.slasher.view import Sheet, SlasherView


def case_board(view: SlasherView) -> Post:
    clues = [entry for sheet in view.sheets if sheet.slasher for entry in sheet.entries]
    people = [sheet for sheet in view.sheets if not sheet.masked]
    scenes = sorted({*(clue.seen_in for clue in clues), *(n for sheet in people for n in sheet.alibis)} - {0})
    sightings = [_sighting(view, number, clues, people) for number in scenes]
    text = paragraphs(
        lines(f"### The case so far: {view.labelled} of {TO_LABEL} dice labelled", words.premise(view.story[:3])),
        *sightings or ["The slasher has not been seen yet."],
        lines(
            "" if view.revealed else _leads(clues, people if scenes else []),
            f"Proposed, and not yet seen: {names(view.proposed)}" if view.proposed else "",
            f"It was {bold(view.slasher_name)}." if view.revealed and view.slasher_name else "",
        ),
    )
    return Post(text, BRUISE, buttons=[NEXT])


def _sighting(view: SlasherView, scene: int, clues: list[Source], people: list[Sheet]) -> str:
    places = {number: f", {plain(place.name)}" for place in view.places for number in place.scenes}
    return lines(
        f"**Scene {scene}{places.get(scene, '')}**",
        *(f"- {_clue(view, clue)}" for clue in clues if clue.seen_in == scene),
        small(f"On screen with it: {names(each.name for each in people if scene in each.alibis) or 'nobody'}"),
    )


def _clue(view: SlasherView, clue: Source) -> str:
    return f"~~{words.entry(clue)}~~ (explained)" if clue.name in view.explained else words.entry(clue)


def _leads(clues: list[Source], people: list[Sheet]) -> str:
    """The clues that belong to no scene, and the people who have no alibi."""
    undated = [words.entry(clue) for clue in clues if not clue.seen_in]
    unseen = [sheet.name for sheet in people if not sheet.alibis]
    return lines(
        f"Also known: {', '.join(undated)}" if undated else "",
        f"**Never on screen with it:** {names(unseen)}" if unseen else "",
    )
