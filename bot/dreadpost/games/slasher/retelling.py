"""How the slasher game's events read in the recap and the book: the story, without the play."""

from dataclasses import replace

from dreadpost.games.slasher.tell_story import ENDINGS
from dreadpost.games.slasher.words import named, people, scene_heading
from dreadpost.plugin import NIGHT, Headline, Post, Told, headlines, leave_out, retell, tell, words_of
from dreadpost.plugin.text import bold, lines, names, plain
from dreadpost_rules.slasher import events as e

leave_out(e.Dealt, e.DiceMoved, e.TurnPassed, e.SceneEnded, e.DirectorChanged, e.SlasherBriefed, e.Inherited)
leave_out(e.VoteOpened, e.Committed, e.Struck, e.ClueProposed, e.Exposed, e.LastLineMarked, e.OffScreen)


@retell.register
def _(event: e.SceneFramed) -> Told:
    hook = f"> {plain(event.hook)}" if event.hook else ""
    text = lines(scene_heading(event), f"-# With {named(role.name for role in event.cast)}.", hook)
    return Post(text, NIGHT, chapter=f"Scene {event.number}")


@retell.register
def _(event: e.ConflictOpened) -> Told:
    sides = " against ".join(map(named, event.sides))
    deadly = " It is life or death." if event.mortal else ""
    return Post(lines(f"**{event.arena}: {sides}.**{deadly}", f"At stake: {plain(event.stakes)}"))


@retell.register
def _(event: e.Labelled) -> Told:
    return words_of(tell(event)).partition("\n")[0]


@retell.register
def _(event: e.OmenOffered) -> Told:
    return f"-# {plain(event.name)}'s {'lucky break' if event.lucky else 'omen'}."


@retell.register
def _(event: e.Exchanged | e.BlowTaken | e.ConflictEnded) -> Told:
    """Without a colour, the book sets these small, so that the players' words stand out."""
    told = tell(event)
    return replace(told, colour=None, buttons=()) if isinstance(told, Post) else told


@retell.register
def _(event: e.Unmasked) -> Told:
    faked = f"{people(event.returned)} only faked that death." if event.returned else ""
    return Post(lines(f"### It was {names(event.names)}!", faked), NIGHT)


@headlines.register
def _(event: e.Public) -> list[Headline]:
    return []


@headlines.register
def _(event: e.Died) -> list[Headline]:
    return [Headline(f"{bold(event.name)} is dead.")]


@headlines.register
def _(event: e.Unmasked) -> list[Headline]:
    return [Headline(f"The slasher is unmasked: it was {people(event.names)}.")]


@headlines.register
def _(event: e.ProtagonistRose) -> list[Headline]:
    return [Headline(f"{bold(event.name)} is the last one standing.")]


@headlines.register
def _(event: e.StoryEnded) -> list[Headline]:
    return [Headline(ENDINGS[event.ending])]


@headlines.register
def _(event: e.BlowTaken | e.Marked) -> list[Headline]:
    return [] if event.condition in (None, "Dead") else [Headline(f"You are now **{event.condition}**.", [event.name])]


@headlines.register
def _(event: e.ObjectHandled) -> list[Headline]:
    gift = Headline(f"{bold(event.name)} gave you {bold(event.thing)}.", [event.where])
    return [gift] if event.how == "gave" else []
