"""The slasher game's own slash commands."""

from typing import Literal

from discord import app_commands
from discord.app_commands import autocomplete, describe, rename

from dreadpost.games.slasher import actions
from dreadpost.games.slasher.case import case_board
from dreadpost.games.slasher.pages import idea_page
from dreadpost.plugin import Answer, Cog, Line, Request, Text, given, group, slash, suggestions
from dreadpost_rules.model import Duplicate, Malformed
from dreadpost_rules.names import fold
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.slasher.locations import FEWEST_CARDS, MOST_CARDS, MoveDice, Redeal

CardNumber = app_commands.Range[int, 1, MOST_CARDS]
PLACE = "A known place, or a new one while blank cards last"
LETHAL = "The other side's lives are at stake"
ACTING_AS = "For the framer: the slasher or an NPC"


class SlasherCog(Cog):
    group("scene", "Teen Slasher: frame and end scenes")
    group("conflict", "Teen Slasher: settle who gets their way")
    group("object", "Teen Slasher: find and carry things")
    group("character", "Teen Slasher: change your sheet")
    group("slasher", "Teen Slasher: describe and identify the killer")

    @slash("scene frame", "Set a scene for the others: on your turn, or while the scene before it runs")
    @describe(location=PLACE, cast="Who is there, with commas between. Not your own character", text="What they see")
    @autocomplete(location=suggestions("location"), cast=suggestions("cast", listing=True))
    def frame(
        self, request: Request, location: Line | None = None, cast: Line | None = None, text: Text | None = None
    ) -> Answer:
        return actions.framing(request.view_of(SLASHER)).run(request, location=location, cast=cast, text=text)

    @slash("scene idea", "Stuck? Get a place, a cast and a hook for your scene")
    def idea(self, request: Request) -> Answer:
        return idea_page(request)

    @slash("scene omen", "Off screen: tell something that happens meanwhile, which puts a die in play")
    @describe(text="What happens", lucky="It is a lucky break for the teenagers, and not an omen for the slasher")
    def omen(self, request: Request, text: Text | None = None, lucky: bool | None = None) -> Answer:
        return actions.OMEN.run(request, text=text, lucky=lucky)

    @slash("scene premise", "Before the start: pick a premise, or write your own")
    @describe(
        name="A bundled premise, or none",
        town="Your own: where it happens",
        night="Your own: what brings everyone together",
        wrong="Your own: what somebody has not forgiven",
        places="Your own: places to suggest, with commas between",
        objects="Your own: objects to suggest, with commas between",
    )
    @autocomplete(name=suggestions("premise"))
    def premise(
        self,
        request: Request,
        name: Line | None = None,
        town: Line | None = None,
        night: Line | None = None,
        wrong: Line | None = None,
        places: Line | None = None,
        objects: Line | None = None,
    ) -> Answer:
        own = given(town=town, night=night, wrong=wrong, places=places, objects=objects)
        return (actions.OWN_PREMISE if own and not name else actions.PREMISE).run(request, name=name, **own)

    @slash("scene pass", "Let the next player frame instead")
    def pass_turn(self, request: Request) -> Answer:
        return actions.PASS.run(request)

    @slash("scene end", "Mark your last line. The scene ends when its framer and cast all have")
    @describe(text="Your last line")
    def end(self, request: Request, text: Text | None = None) -> Answer:
        return actions.END_SCENE.run(request, text=text)

    @slash("scene move", "Between your scenes, move your pawn")
    @describe(location=PLACE)
    @autocomplete(location=suggestions("location"))
    def move(self, request: Request, location: Line | None = None) -> Answer:
        return actions.MOVE_PAWN.run(request, location=location)

    @slash("scene skip", "Ask the table to let time pass, so that everyone can move")
    @describe(until="Such as: the next morning")
    def skip(self, request: Request, until: Line | None = None) -> Answer:
        return actions.SKIP.run(request, until=until)

    @slash("scene cards", "Before the start: deal the location cards again, or move dice between them")
    @rename(source="from", target="to")
    @describe(
        locations="Deal again over this many cards",
        dice="The dice to move, such as 2d6",
        source="The card that they leave",
        target="The card that they go to",
    )
    def cards(
        self,
        request: Request,
        locations: app_commands.Range[int, FEWEST_CARDS, MOST_CARDS] | None = None,
        dice: Line | None = None,
        source: CardNumber | None = None,
        target: CardNumber | None = None,
    ) -> Answer:
        if locations and not (dice or source or target):
            return Redeal(locations=locations)
        if dice and source and target and not locations:
            return MoveDice(dice=dice, source=source, target=target)
        raise Malformed("Give either locations, to deal again, or all of dice, from and to.")

    @slash("conflict start", "Open a conflict in this scene")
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
    def start(
        self,
        request: Request,
        arena: Line | None = None,
        against: Line | None = None,
        stakes: Line | None = None,
        lethal: bool | None = None,
        acting_as: Line | None = None,
        counter: Line | None = None,
    ) -> Answer:
        terms = {"stakes": stakes, "counter": counter, "lethal": lethal}
        return actions.CONFLICT.run(request, arena=arena, against=against, acting_as=acting_as, **terms)

    @slash("conflict blow", "Take the Blow: suffer a Condition and struggle on")
    @describe(condition="The Condition that it activates", text="How it lands")
    @autocomplete(condition=suggestions("condition"))
    def blow(self, request: Request, condition: Line | None = None, text: Text | None = None) -> Answer:
        if not (condition or request.view_of(SLASHER).you.blow_costs):
            return actions.BLOW.submit(request, given(text=text))
        return actions.BLOW.run(request, condition=condition, text=text)

    @slash("conflict give", "Concede the stakes")
    @describe(condition="The Condition to suffer, if losing costs one", text="How you lose")
    @autocomplete(condition=suggestions("condition"))
    def give(self, request: Request, condition: Line | None = None, text: Text | None = None) -> Answer:
        return actions.GIVE.run(request, condition=condition, text=text)

    @slash("conflict flee", "In a Fleeing conflict, run to another location")
    @describe(location=PLACE)
    @autocomplete(location=suggestions("location"))
    def flee(self, request: Request, location: Line | None = None) -> Answer:
        return actions.FLEE.run(request, location=location)

    @slash("conflict join", "Take a side in the conflict in your scene")
    @rename(acting_as="as")
    @describe(ally="Someone on that side. Left out, it is the side that faces the slasher", acting_as=ACTING_AS)
    @autocomplete(ally=suggestions("ally"), acting_as=suggestions("actor"))
    def join(self, request: Request, ally: Line | None = None, acting_as: Line | None = None) -> Answer:
        return actions.SIDE.run(request, ally=ally, acting_as=acting_as)

    @slash("conflict stakes", "Propose other stakes, before you roll")
    @describe(stakes="What happens if you win", lethal=LETHAL, counter="What happens if they win")
    def stakes(
        self, request: Request, stakes: Line | None = None, lethal: bool | None = None, counter: Line | None = None
    ) -> Answer:
        return actions.PROPOSE.run(request, stakes=stakes, lethal=lethal, counter=counter)

    @slash("conflict answer", "Answer a proposal of other stakes")
    @describe(accept="Whether the new stakes replace the first")
    def answer(self, request: Request, accept: bool) -> Answer:
        return (actions.ACCEPT if accept else actions.REFUSE).run(request)

    @slash("conflict consent", "Agree that your character's life is at stake")
    def consent(self, request: Request) -> Answer:
        return actions.CONSENT.run(request)

    @slash("conflict cancel", "Before any dice: call off your conflict, or as the slasher refuse to talk")
    def cancel(self, request: Request) -> Answer:
        return actions.CALL_OFF.run(request)

    @slash("conflict arena", "After a Blow, change the arena, so that everyone adds that stat")
    @describe(arena="Social, Fleeing or Fighting")
    @autocomplete(arena=suggestions("arena"))
    def arena(self, request: Request, arena: Line | None = None) -> Answer:
        return actions.ARENA.run(request, arena=arena)

    @slash("conflict strike", "As the framer, rule a trait, relationship or object irrelevant")
    @describe(what="Whose, and what")
    @autocomplete(what=suggestions("strikable"))
    def strike(self, request: Request, what: Line | None = None) -> Answer:
        return actions.STRIKE.run(request, what=what)

    @slash("object name", "Turn dice on this location's card into an object")
    @describe(
        name="What it is, such as Chainsaw 2d6",
        dice="Its dice, if they are not in the name",
        take="Pick it up at once",
        fixed="It cannot be moved",
        spotlight="The camera dwells on it: one more d4",
        text="How you come by it",
    )
    @autocomplete(dice=suggestions("card dice"))
    def name_object(
        self,
        request: Request,
        name: Line | None = None,
        dice: Line | None = None,
        take: bool | None = None,
        fixed: bool | None = None,
        spotlight: bool | None = None,
        text: Text | None = None,
    ) -> Answer:
        return actions.FIND.run(request, name=name, dice=dice, take=take, fixed=fixed, spotlight=spotlight, text=text)

    @slash("object take", "Pick up an object where you are")
    @describe(name="The object")
    @autocomplete(name=suggestions("lying"))
    def take_object(self, request: Request, name: Line | None = None) -> Answer:
        return actions.TAKE.run(request, name=name)

    @slash("object drop", "Leave an object where you are")
    @describe(name="The object")
    @autocomplete(name=suggestions("carried"))
    def drop_object(self, request: Request, name: Line | None = None) -> Answer:
        return actions.DROP.run(request, name=name)

    @slash("object veto", "As the framer, rule out an object that has not been rolled")
    @describe(name="The object")
    @autocomplete(name=suggestions("vetoable"))
    def veto_object(self, request: Request, name: Line | None = None) -> Answer:
        return actions.VETO.run(request, name=name)

    @slash("object fix", "As the framer, say that an object cannot be moved, or that it can")
    @describe(name="The object")
    @autocomplete(name=suggestions("vetoable"))
    def fix_object(self, request: Request, name: Line | None = None) -> Answer:
        return actions.FASTEN.run(request, name=name)

    @slash("object give", "Hand an object to someone in the same place")
    @describe(name="The object", to="Who gets it")
    @autocomplete(name=suggestions("carried"), to=suggestions("receiver"))
    def give_object(self, request: Request, name: Line | None = None, to: Line | None = None) -> Answer:
        return actions.HAND.run(request, name=name, to=to)

    @slash("character name", "Name some of your undetermined dice, for good")
    @describe(what="Such as Stubborn 1d6. Add * for the spotlight", kind="For a d6 or d8, which could be either")
    def name_dice(
        self, request: Request, what: Line | None = None, kind: Literal["trait", "relationship"] | None = None
    ) -> Answer:
        return actions.NAME_DICE.run(request, what=what, kind=kind)

    @slash("character conditions", "On your turn, change which of your Conditions are active")
    @describe(conditions="All that are to be active, with commas between")
    @autocomplete(conditions=suggestions("own conditions", listing=True))
    def conditions(self, request: Request, conditions: Line | None = None) -> Answer:
        return actions.SWAP.run(request, conditions=conditions)

    @slash("npc", "Teen Slasher: as the framer or off screen, bring in an NPC or name more of their dice")
    @describe(
        name="Who they are", profile="Their dice", traits="Names for their dice that are not d6, with commas between"
    )
    def npc(
        self,
        request: Request,
        name: Line | None = None,
        profile: Literal["A", "B", "C", "D"] | None = None,
        traits: Line | None = None,
    ) -> Answer:
        known = any(s.profile and fold(s.name) == fold(name or "") for s in request.view_of(SLASHER).sheets)
        if known and profile:
            raise Duplicate(f"{name} has a profile already. Leave that out to name more of their dice.")
        return (actions.NAME_NPC if known else actions.NPC).run(request, name=name, profile=profile, traits=traits)

    @slash("slasher label", "As the framer, label one or two of the slasher's dice in its conflict")
    @describe(
        what="Such as Never hurries 1d8, Hates the coach 1d4", possession="It is something that the slasher carries"
    )
    def label(self, request: Request, what: Line | None = None, possession: bool | None = None) -> Answer:
        return (actions.POSSESS if possession else actions.LABEL).run(request, what=what)

    @slash("slasher attack", "Attack as the slasher, or attack it: the stakes, its labels and your roll in one move")
    @describe(
        against="Whom, with commas between",
        how="A fight (the default), a chase, or a fight to kill",
        text="What happens",
        labels="For the masked slasher: Never hurries 1d8, Hates the coach 1d4. Left out, the bot suggests them",
        stakes="What happens if you win",
        counter="What happens if they win",
        what="What you roll, or all. Left out: your weapon, and whatever the text names",
    )
    @autocomplete(against=suggestions("opponents", listing=True))
    def attack(
        self,
        request: Request,
        against: Line | None = None,
        how: Literal["attack", "chase", "kill"] | None = None,
        text: Text | None = None,
        labels: Line | None = None,
        stakes: Line | None = None,
        counter: Line | None = None,
        what: Line | None = None,
    ) -> Answer:
        return actions.ATTACK.run(
            request, against=against, how=how, text=text, labels=labels, stakes=stakes, counter=counter, what=what
        )

    @slash("slasher lurk", "As the unmasked slasher, let this scene go by and strike harder next time")
    @describe(text="What the others do not see")
    def lurk(self, request: Request, text: Text | None = None) -> Answer:
        return actions.LURK.run(request, text=text)

    @slash("slasher clue", "Off screen: propose a label for the slasher or, after the reveal, turn one against it")
    @describe(clue="Such as Smells of smoke 1d6. After the reveal, one of its labels", text="How it comes to light")
    @autocomplete(clue=suggestions("clue"))
    def clue(self, request: Request, clue: Line | None = None, text: Text | None = None) -> Answer:
        return actions.CLUE.run(request, clue=clue, text=text)

    @slash("slasher case", "See every clue, and who was on screen when the slasher struck")
    def case(self, request: Request) -> Answer:
        return case_board(request.view_of(SLASHER))

    @slash("slasher identify", "Cast your sealed ballot on who the slasher is")
    @describe(
        suspects="One name, or several who did it together",
        willing="Whether it may be your own character. Yes if left out",
        second="Your second choice, which counts if your first does not stand",
    )
    @autocomplete(suspects=suggestions("suspects", listing=True), second=suggestions("suspects", listing=True))
    def identify(
        self, request: Request, suspects: Line | None = None, willing: bool | None = None, second: Line | None = None
    ) -> Answer:
        return actions.IDENTIFY.run(request, suspects=suspects, willing=willing, second=second)

    @slash("slasher claim", "As one of several slashers, list what you would pick first")
    @describe(wishes="In order, with commas between")
    @autocomplete(wishes=suggestions("lots", listing=True))
    def claim(self, request: Request, wishes: Line | None = None) -> Answer:
        return actions.CLAIM.run(request, wishes=wishes)
