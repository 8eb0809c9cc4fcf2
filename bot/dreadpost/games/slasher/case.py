"""The case board: the premise, each label as a clue, and who was on screen when the slasher struck."""

from dreadpost.games.slasher import words
from dreadpost.plugin import BRUISE, NEXT, Post, bold, lines, names, paragraphs, plain, small
from dreadpost_rules.slasher.labels import TO_LABEL
from dreadpost_rules.slasher.view import SlasherView


def case_board(view: SlasherView) -> Post:
    clues = [entry for sheet in view.sheets if sheet.slasher for entry in sheet.entries]
    people = [sheet for sheet in view.sheets if not sheet.masked]
    scenes = sorted({*(clue.seen_in for clue in clues), *(n for sheet in people for n in sheet.alibis)} - {0})
    places = {number: f", {plain(place.name)}" for place in view.places for number in place.scenes}
    sightings = [
        lines(
            f"**Scene {number}{places.get(number, '')}**",
            *(f"- {words.entry(clue)}" for clue in clues if clue.seen_in == number),
            small(f"On screen with it: {names(s.name for s in people if number in s.alibis) or 'nobody'}"),
        )
        for number in scenes
    ]
    # A game begun before clues were dated has some that belong to no scene.
    undated = [words.entry(clue) for clue in clues if not (clue.seen_in or view.revealed)]
    unseen = [sheet.name for sheet in people if not sheet.alibis]
    verdict = f"It was {bold(view.slasher_name)}." if view.revealed and view.slasher_name else ""
    text = paragraphs(
        lines(f"### The case so far: {view.labelled} of {TO_LABEL} dice labelled", words.premise(view.story[:3])),
        *sightings or ["The slasher has not been seen yet."],
        lines(
            f"Also known: {', '.join(undated)}" if undated else "",
            f"**Never on screen with it:** {names(unseen)}" if unseen and scenes and not view.revealed else "",
            f"Proposed, and not yet seen: {names(view.proposed)}" if view.proposed else "",
            verdict,
        ),
    )
    return Post(text, BRUISE, buttons=[NEXT])
