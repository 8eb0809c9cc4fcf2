"""How the zombie game's events read in the recap and the book: the story, without the play."""

from dreadpost.plugin import NIGHT, Headline, Post, Told, headlines, leave_out, retell, tell, words_of
from dreadpost.plugin.text import bold, lines, plain, quote, subject
from dreadpost_rules.zombie import events as e
from dreadpost_rules.zombie.desk import NarrationSet

# A rest can be taken back until dusk, which tells who took one.
leave_out(e.Rested, e.ToolVetoed, e.MercyOffered, NarrationSet)


@retell.register
def _(event: e.MissionOpened) -> Told:
    return Post(lines(f"### Mission: {plain(event.name)}", "" if event.again else quote(event.description)), NIGHT)


@retell.register
def _(event: e.NarrationVetoed) -> Told:
    return tell(event) if event.void else None


@headlines.register
def _(event: e.Wounded) -> list[Headline]:
    wounded = [Headline("You are **Wounded**, and a second wound kills.", event.wounded)] if event.wounded else []
    return [Headline(subject(event.killed, "is dead.", "are dead.")), *wounded]


@headlines.register
def _(event: e.Turned) -> list[Headline]:
    return [Headline(f"{bold(event.name)} has turned.")]


@headlines.register
def _(event: e.Disclosed) -> list[Headline]:
    return [Headline(f"{bold(event.name)} has owned up to being infected.")]


@headlines.register
def _(event: e.StackFinished | e.Safe | e.Ended) -> list[Headline]:
    return [Headline(words_of(tell(event)).strip().partition("\n")[0].lstrip("# "))]


@headlines.register
def _(event: e.Amended) -> list[Headline]:
    change = words_of(tell(event)).partition("\n")[0]
    return [Headline(change, () if event.field == "fate" else [event.subject])]


@headlines.register
def _(event: e.ShortagesGained) -> list[Headline]:
    return [Headline("You have a **Supply shortage**.", [name]) for name in event.shortages]


@headlines.register
def _(event: e.SleepLost) -> list[Headline]:
    return [Headline("You cannot sleep, so rest restores nothing.", [name]) for name in event.names]


@headlines.register
def _(event: e.PenaltiesLifted) -> list[Headline]:
    relief = "Your supply shortage is over." if event.stack == "material" else "You can sleep again."
    return [Headline(relief, [name]) for name in event.names]


@headlines.register
def _(event: e.ToolGiven) -> list[Headline]:
    return [Headline(f"{bold(event.name)} gave you {bold(event.tool)}.", [event.taker])]
