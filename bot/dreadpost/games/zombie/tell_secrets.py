"""The words for what only the GM, or one player, is told."""

from dreadpost.games.zombie import actions
from dreadpost.games.zombie.story import SYMPTOMS
from dreadpost.plugin import BLOOD, BRUISE, MOSS, Button, Post, Told, tell
from dreadpost.plugin.text import bold, head, lines, percent, plain, quote, room_link, small
from dreadpost_rules.audience import GM
from dreadpost_rules.model import MAIN_ROOM
from dreadpost_rules.zombie import secrets as e

DESK = Button("All secrets", "secrets")
# A DM does not say by itself which game it is about.
_WHERE = small(f"Secret, from {room_link(MAIN_ROOM)}")


def case_buttons(name: str) -> list[Button]:
    # An id holds 100 characters, of which an emoji may count as two. A name's beginning finds it.
    arg = head(name, 70)
    return [Button(f"Tell {name} now", "tell", arg=arg), Button(f"Delay {name} a day", "delay", arg=arg)]


@tell.register
def secret_roll(event: e.InfectionRolled | e.TurningRolled) -> str:
    if isinstance(event, e.TurningRolled):
        result = "**turns**" if event.face == 1 else "holds on (a 1 turns them)"
        return f"Day {event.day}, turning roll for {bold(event.name)}: **{event.face}**, {result}."
    if event.face > event.chance:
        result = "not infected"
    else:
        result = f"**infected**, to be told at dusk on Day {event.tell_on}" if event.tell_on else "infected already"
    return f"Day {event.day}, infection roll for {bold(event.name)} ({plain(event.cause)}): **{event.face}**, {result}."


@tell.register
def _(event: e.SecretsSummed) -> Told:
    buttons = [button for name in event.untold[:4] for button in case_buttons(name)]
    where = small(f"Secrets of the dusk of Day {event.day}, from {room_link(MAIN_ROOM)}")
    return Post(where, BRUISE, buttons=[*buttons, DESK], follows=True)


@tell.register
def _(event: e.MissionPlanned) -> Told:
    words = "is called off." if event.cancelled else "opens at the next dawn. Until then, `/gm calloff` drops it."
    return Post(lines(f"The mission {bold(event.name)} {words}", _WHERE), BRUISE)


@tell.register
def _(event: e.BittenBefore) -> Told:
    if event.name is None:
        return Post(lines("Nobody was bitten before the story began.", _WHERE), BRUISE)
    words = f"{bold(event.name)} was bitten before the story began, and will be told at dusk on Day {event.tell_on}."
    return Post(lines(words, _WHERE), BRUISE, buttons=[*case_buttons(event.name), DESK])


@tell.register
def _(event: e.SymptomsFelt) -> Told:
    doubt = small("Every wound feels like this, so it proves nothing. If it is worse, you will know within days.")
    felt = f"{bold(event.name)}: {SYMPTOMS[event.variant % len(SYMPTOMS)]}"
    return Post(lines(felt, "" if event.knows else doubt, _WHERE), BRUISE)


@tell.register
def _(event: e.Told) -> Told:
    if event.to == GM:
        return Post(f"{bold(event.name)} has been told, and rolls to turn each dusk from now.", BRUISE, follows=True)
    text = lines(
        f"### {plain(event.name)} is infected",
        "A bite that you had hardly felt has gone hot and grey at the edges. Nobody else has noticed.",
        "From the next dusk, you turn on a 1 in 6 each day. Finishing the science stack cures you, and so does a "
        "science `/explore` run that you roll on. Whether to tell the others is up to you.",
        _WHERE,
    )
    return Post(text, BLOOD, buttons=[actions.DISCLOSE.button()])


@tell.register
def _(event: e.Cured) -> Told:
    if event.to == GM:
        return Post(f"{bold(event.name)} is cured.", MOSS, follows=True)
    return Post(lines(f"{bold(event.name)} wakes with a cool head and a clean wound. You are cured.", _WHERE), MOSS)


@tell.register
def _(event: e.InfectionSet) -> Told:
    words = f"{bold(event.name)} is infected, and will be told at dusk on Day {event.tell_on}."
    return Post(lines(words, quote(event.reason), _WHERE), BRUISE, buttons=[*case_buttons(event.name), DESK])


@tell.register
def _(event: e.StackEdited) -> Told:
    name, place = bold(event.name), f"{event.stack} {event.position}" if event.position else "the board"
    meaning = small(f"Two fresh survivors beat level {event.level} {percent(event.chance)} of the time, with no tools.")
    text = {
        "added": lines(f"{name}, level {event.level}, is added at {place}.", meaning),
        "edited": lines(f"{name}, at {place}, is now level {event.level}.", meaning),
        "moved": f"{name} is now at {place}.",
        "removed": f"{name} is removed.",
        "grew": f"{name}, level {event.level}, has joined at {place}. `/gm threat edit` rewrites it.",
        "lifted": f"The reward took {name} from the {event.stack} stack. Until dusk, `/gm threat lift` picks another.",
    }[event.change]
    return Post(text, BRUISE, follows=event.change in ("grew", "lifted"))


@tell.register
def _(event: e.ToolNamed) -> Told:
    return Post(f"You now carry {bold(event.tool)}.")


@tell.register
def _(event: e.OrderLeft) -> Told:
    if event.target is None:
        return Post("Your standing order is withdrawn.")
    words = f"If {bold(event.target)} still stands at dusk and you have done nothing else, I will make your roll."
    risk = "If nobody else has rolled on it you will lead. If failing is your second wound, **you die**."
    return Post(
        lines(f"{words} If you are not needed, you rest.", risk * event.lethal), buttons=[actions.WITHDRAW.button()]
    )


@tell.register
def _(event: e.OrderLapsed) -> Told:
    return Post(
        lines(f"Your standing order could not be carried out. {plain(event.reason)}", quote(event.text), _WHERE)
    )
