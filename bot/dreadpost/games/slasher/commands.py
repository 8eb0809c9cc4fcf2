"""The slasher game's own slash commands."""

from functools import partial
from typing import Literal

from discord import app_commands
from discord.app_commands import autocomplete, describe, rename

from dreadpost.games.slasher.acting import by_command
from dreadpost.games.slasher.case import case_board
from dreadpost.games.slasher.pages import idea_page
from dreadpost.plugin import Answer, Interaction, Line, Request, Text, command, given, group, respond, suggestions
from dreadpost_rules.model import Refused
from dreadpost_rules.names import fold
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.slasher.locations import FEWEST_CARDS, MOST_CARDS, MoveDice, Redeal

scene = group("scene", "Teen Slasher: frame and end scenes")
conflict = group("conflict", "Teen Slasher: settle who gets their way")
thing = group("object", "Teen Slasher: find and carry things")
character = group("character", "Teen Slasher: change your sheet")
slasher = group("slasher", "Teen Slasher: describe and identify the killer")

CardNumber = app_commands.Range[int, 1, MOST_CARDS]
PLACE = "A known place, or a new one while blank cards last"
LETHAL = "The other side's lives are the stakes"
ACTING_AS = "For the framer: the slasher or an NPC"


async def _act(interaction: Interaction, verb: str, **options: object) -> None:
    await respond(interaction, partial(by_command, verb, given(**options)))


@scene.command(description="Set a scene for the others: on your turn, or while the scene before it runs")
@describe(location=PLACE, cast="Who is there, with commas between. Not your own character", text="What they see")
@autocomplete(location=suggestions("location"), cast=suggestions("cast", listing=True))
async def frame(
    interaction: Interaction, location: Line | None = None, cast: Line | None = None, text: Text | None = None
) -> None:
    await _act(interaction, "frame", location=location, cast=cast, text=text)


@scene.command(description="Stuck? Get a place, a cast and a hook for your scene")
async def idea(interaction: Interaction) -> None:
    await respond(interaction, idea_page)


@scene.command(description="Off screen: tell something that happens meanwhile, which puts a die in play")
@describe(text="What happens", lucky="It is a lucky break for the teenagers, and not an omen for the slasher")
async def omen(interaction: Interaction, text: Text | None = None, lucky: bool | None = None) -> None:
    await _act(interaction, "omen", text=text, lucky=lucky)


@scene.command(description="Before the start: pick a premise, or write your own")
@describe(
    name="A bundled premise, or none",
    town="Your own: where it happens",
    night="Your own: what brings everyone together",
    wrong="Your own: what somebody has not forgiven",
    places="Your own: places to suggest, with commas between",
    objects="Your own: objects to suggest, with commas between",
)
@autocomplete(name=suggestions("premise"))
async def premise(
    interaction: Interaction,
    name: Line | None = None,
    town: Line | None = None,
    night: Line | None = None,
    wrong: Line | None = None,
    places: Line | None = None,
    objects: Line | None = None,
) -> None:
    own = given(town=town, night=night, wrong=wrong, places=places, objects=objects)
    await _act(interaction, "own premise" if own and not name else "premise", name=name, **own)


@scene.command(name="pass", description="Let the next player frame instead")
async def pass_turn(interaction: Interaction) -> None:
    await _act(interaction, "pass")


@scene.command(description="Mark your last line. The scene ends when its framer and cast all have")
@describe(text="Your last line")
async def end(interaction: Interaction, text: Text | None = None) -> None:
    await _act(interaction, "cut", text=text)


@scene.command(description="Between your scenes, move your pawn")
@describe(location=PLACE)
@autocomplete(location=suggestions("location"))
async def move(interaction: Interaction, location: Line | None = None) -> None:
    await _act(interaction, "move", location=location)


@scene.command(description="Ask the table to let time pass, so that everyone can move")
@describe(until="Such as: the next morning")
async def skip(interaction: Interaction, until: Line | None = None) -> None:
    await _act(interaction, "skip", until=until)


@scene.command(description="Before the start: deal the location cards again, or move dice between them")
@rename(source="from", target="to")
@describe(
    locations="Deal again over this many cards",
    dice="The dice to move, such as 2d6",
    source="The card that they leave",
    target="The card that they go to",
)
async def cards(
    interaction: Interaction,
    locations: app_commands.Range[int, FEWEST_CARDS, MOST_CARDS] | None = None,
    dice: Line | None = None,
    source: CardNumber | None = None,
    target: CardNumber | None = None,
) -> None:
    def change(request: Request) -> Answer:
        if locations and not (dice or source or target):
            return Redeal(locations=locations)
        if dice and source and target and not locations:
            return MoveDice(dice=dice, source=source, target=target)
        raise Refused("Give either locations, to deal again, or all of dice, from and to (rule 9).")

    await respond(interaction, change)


@conflict.command(description="Open a conflict in this scene")
@rename(acting_as="as")
@describe(
    arena="Social, Fleeing or Fighting",
    against="Your opponents, with commas between",
    stakes="What happens if you win",
    counter="What happens if they win",
    lethal=LETHAL,
    acting_as=ACTING_AS,
)
@autocomplete(
    arena=suggestions("arena"), against=suggestions("opponents", listing=True), acting_as=suggestions("actor")
)
async def start(
    interaction: Interaction,
    arena: Line | None = None,
    against: Line | None = None,
    stakes: Line | None = None,
    lethal: bool | None = None,
    acting_as: Line | None = None,
    counter: Line | None = None,
) -> None:
    terms = {"stakes": stakes, "counter": counter, "lethal": lethal}
    await _act(interaction, "conflict", arena=arena, against=against, acting_as=acting_as, **terms)


@conflict.command(description="Take the Blow: suffer a Condition and struggle on")
@describe(condition="The Condition that it activates", text="How it lands")
@autocomplete(condition=suggestions("condition"))
async def blow(interaction: Interaction, condition: Line | None = None, text: Text | None = None) -> None:
    await _act(interaction, "blow", condition=condition, text=text)


@conflict.command(description="Concede the stakes")
@describe(condition="The Condition to suffer, if losing costs one", text="How you lose")
@autocomplete(condition=suggestions("condition"))
async def give(interaction: Interaction, condition: Line | None = None, text: Text | None = None) -> None:
    await _act(interaction, "give", condition=condition, text=text)


@conflict.command(description="In a Fleeing conflict, run to another location")
@describe(location=PLACE)
@autocomplete(location=suggestions("location"))
async def flee(interaction: Interaction, location: Line | None = None) -> None:
    await _act(interaction, "flee", location=location)


@conflict.command(description="Take a side in the conflict in your scene")
@rename(acting_as="as")
@describe(ally="Someone on that side. Left out, it is the side that faces the slasher", acting_as=ACTING_AS)
@autocomplete(ally=suggestions("ally"), acting_as=suggestions("actor"))
async def join(interaction: Interaction, ally: Line | None = None, acting_as: Line | None = None) -> None:
    await _act(interaction, "side", ally=ally, acting_as=acting_as)


@conflict.command(description="Propose other stakes, before you roll")
@describe(stakes="What happens if you win", lethal=LETHAL, counter="What happens if they win")
async def stakes(
    interaction: Interaction, stakes: Line | None = None, lethal: bool | None = None, counter: Line | None = None
) -> None:
    await _act(interaction, "propose", stakes=stakes, lethal=lethal, counter=counter)


@conflict.command(description="Answer a proposal of other stakes")
@describe(accept="Whether the new stakes replace the first")
async def answer(interaction: Interaction, accept: bool) -> None:
    await _act(interaction, "accept" if accept else "refuse")


@conflict.command(description="Agree that your character's life is the stakes")
async def consent(interaction: Interaction) -> None:
    await _act(interaction, "consent")


@conflict.command(description="Before any dice: call off your conflict, or as the slasher refuse to talk")
async def cancel(interaction: Interaction) -> None:
    await _act(interaction, "call off")


@conflict.command(description="After a Blow, change the arena, so that everyone adds that stat")
@describe(arena="Social, Fleeing or Fighting")
@autocomplete(arena=suggestions("arena"))
async def arena(interaction: Interaction, arena: Line | None = None) -> None:
    await _act(interaction, "arena", arena=arena)


@conflict.command(description="As the framer, rule a trait, relationship or object irrelevant")
@describe(what="Whose, and what")
@autocomplete(what=suggestions("strikable"))
async def strike(interaction: Interaction, what: Line | None = None) -> None:
    await _act(interaction, "strike", what=what)


@thing.command(name="name", description="Turn dice on this location's card into an object")
@describe(
    name="What it is, such as Chainsaw 2d6",
    dice="Its dice, if they are not in the name",
    take="Pick it up at once",
    fixed="It cannot be moved",
    spotlight="The camera dwells on it: one more d4",
    text="How you come by it",
)
@autocomplete(dice=suggestions("card dice"))
async def name_object(
    interaction: Interaction,
    name: Line | None = None,
    dice: Line | None = None,
    take: bool | None = None,
    fixed: bool | None = None,
    spotlight: bool | None = None,
    text: Text | None = None,
) -> None:
    await _act(interaction, "find", name=name, dice=dice, take=take, fixed=fixed, spotlight=spotlight, text=text)


def _one_object(title: str, verb: str, among: str, description: str) -> None:
    @thing.command(name=title, description=description)
    @describe(name="The object")
    @autocomplete(name=suggestions(among))
    async def handle(interaction: Interaction, name: Line | None = None) -> None:
        await _act(interaction, verb, name=name)


_one_object("take", "take", "lying", "Pick up an object where you are")
_one_object("drop", "drop", "carried", "Leave an object where you are")
_one_object("veto", "veto", "vetoable", "As the framer, rule out an object that has not been rolled")
_one_object("fix", "fasten", "vetoable", "As the framer, say that an object cannot be moved, or that it can")


@thing.command(name="give", description="Hand an object to someone in the same place")
@describe(name="The object", to="Who gets it")
@autocomplete(name=suggestions("carried"), to=suggestions("receiver"))
async def give_object(interaction: Interaction, name: Line | None = None, to: Line | None = None) -> None:
    await _act(interaction, "hand", name=name, to=to)


@character.command(name="name", description="Name some of your undetermined dice, for good")
@describe(what="Such as Stubborn 1d6. Add * for the spotlight", kind="For a d6 or d8, which could be either")
async def name_dice(
    interaction: Interaction, what: Line | None = None, kind: Literal["trait", "relationship"] | None = None
) -> None:
    await _act(interaction, "name", what=what, kind=kind)


@character.command(description="On your turn, change which of your Conditions are active")
@describe(conditions="All that are to be active, with commas between")
@autocomplete(conditions=suggestions("own conditions", listing=True))
async def conditions(interaction: Interaction, conditions: Line | None = None) -> None:
    await _act(interaction, "swap", conditions=conditions)


@command("npc", "Teen Slasher: as the framer or off screen, bring in an NPC or name more of their dice")
@describe(name="Who they are", profile="Their dice", traits="Names for their dice that are not d6, with commas between")
async def npc(
    interaction: Interaction,
    name: Line | None = None,
    profile: Literal["A", "B", "C", "D"] | None = None,
    traits: Line | None = None,
) -> None:
    def add_or_name(request: Request) -> Answer:
        known = any(s.profile and fold(s.name) == fold(name or "") for s in request.view_of(SLASHER).sheets)
        if known and profile:
            raise Refused(f"{name} has a profile already (rule 5). Leave that out to name more of their dice.")
        return by_command("name npc" if known else "npc", given(name=name, profile=profile, traits=traits), request)

    await respond(interaction, add_or_name)


@slasher.command(description="As the framer, label one or two of the slasher's dice in its conflict")
@describe(what="Such as Never hurries 1d8, Hates the coach 1d4", possession="It is something that the slasher carries")
async def label(interaction: Interaction, what: Line | None = None, possession: bool | None = None) -> None:
    await _act(interaction, "possess" if possession else "label", what=what)


@slasher.command(description="Attack as the slasher, or attack it: the stakes, its labels and your roll in one move")
@describe(
    against="Whom, with commas between",
    how="A fight (the default), a chase, or a fight to kill",
    text="What happens",
    labels="For the masked slasher: Never hurries 1d8, Hates the coach 1d4. Left out, the bot suggests them",
    stakes="What happens if you win",
    counter="What happens if they win",
)
@autocomplete(against=suggestions("opponents", listing=True))
async def attack(
    interaction: Interaction,
    against: Line | None = None,
    how: Literal["attack", "chase", "kill"] | None = None,
    text: Text | None = None,
    labels: Line | None = None,
    stakes: Line | None = None,
    counter: Line | None = None,
) -> None:
    await _act(
        interaction, "attack", against=against, how=how, text=text, labels=labels, stakes=stakes, counter=counter
    )


@slasher.command(description="As the unmasked slasher, let this scene go by and strike harder next time")
@describe(text="What the others do not see")
async def lurk(interaction: Interaction, text: Text | None = None) -> None:
    await _act(interaction, "lurk", text=text)


@slasher.command(description="Off screen: propose a label for the slasher or, after the reveal, turn one against it")
@describe(clue="Such as Smells of smoke 1d6. After the reveal, one of its labels", text="How it comes to light")
@autocomplete(clue=suggestions("clue"))
async def clue(interaction: Interaction, clue: Line | None = None, text: Text | None = None) -> None:
    await _act(interaction, "clue", clue=clue, text=text)


@slasher.command(description="See every clue, and who was on screen when the slasher struck")
async def case(interaction: Interaction) -> None:
    await respond(interaction, lambda request: case_board(request.view_of(SLASHER)))


@slasher.command(description="Cast your sealed ballot on who the slasher is")
@describe(
    suspects="One name, or several who did it together",
    willing="Whether it may be your own character. Yes if left out",
    second="Your second choice, which counts if your first does not stand",
)
@autocomplete(suspects=suggestions("suspects", listing=True), second=suggestions("suspects", listing=True))
async def identify(
    interaction: Interaction, suspects: Line | None = None, willing: bool | None = None, second: Line | None = None
) -> None:
    await _act(interaction, "identify", suspects=suspects, willing=willing, second=second)


@slasher.command(description="As one of several slashers, list what you would pick first")
@describe(wishes="In order, with commas between")
@autocomplete(wishes=suggestions("lots", listing=True))
async def claim(interaction: Interaction, wishes: Line | None = None) -> None:
    await _act(interaction, "claim", wishes=wishes)
