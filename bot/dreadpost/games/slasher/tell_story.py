"""The events of the story, outside conflicts, in words."""

from dreadpost.games.slasher import actions, words
from dreadpost.games.slasher.buttons import CASE, MY_MOVES, SCENE, TURN, buttons, empty_stage
from dreadpost.games.slasher.words import explained, named, people
from dreadpost.plugin import AMBER, BLOOD, BONE, BOOK, BRUISE, EPILOGUE, MOSS, NEXT, NIGHT, Acknowledgement, Post, tell
from dreadpost.plugin.text import bold, example, lines, mention, names, plain, quote, small, subject, tallied
from dreadpost_rules.names import counted, listed
from dreadpost_rules.slasher import events as e
from dreadpost_rules.slasher import npcs, pools, prompts, reveal
from dreadpost_rules.slasher.inheritance import SHARE_PROMPT
from dreadpost_rules.slasher.labels import TO_LABEL
from dreadpost_rules.slasher.turns import EMPTY_PROMPT

# By then everyone has been cast, and has seen how to move in a post.
TEACHING_SCENES = 3
ENDINGS: dict[e.Ending, str] = {
    "slasher dead": "The slasher is dead, and the sun comes up.",
    "slasher wins": "The slasher walks away, and the town falls quiet.",
    "nobody left": "Nobody is left to tell what happened.",
    "stopped": "The reel runs out before the story does.",
}


@tell.register
def narrated(event: e.Narrated) -> Post | None:
    return Post(lines(bold(event.name) if event.name else "", quote(event.text)), follows=True) if event.text else None


@tell.register
def dealt(event: e.Dealt) -> str | None:
    """The lobby shows the cards to those who ask, and has the premise."""
    return "**A slasher story is casting.**" if event.opens else None


@tell.register
def premise_set(event: e.PremiseSet) -> Post:
    premise = words.premise((event.town, event.night, event.wrong))
    return Post(f"**The premise:** {premise}" if premise else "There is no premise: make it all up as you go.", NIGHT)


@tell.register
def dice_moved(event: e.DiceMoved) -> str:
    return f"{event.dice} moves from card {event.source} to card {event.target}."


@tell.register
def joined(event: e.Joined) -> Post:
    text = lines(
        f"{bold(event.name)} {'is rewritten' if event.again else 'joins the cast'}.",
        " · ".join(plain(words.bare(entry)) for entry in event.entries),
        f"Arrives already {listed(event.active)}." if event.active else "",
    )
    details = lines(
        f"{bold(event.name)}: {event.stats}.", names(event.entries), f"Could become {explained(event.chosen)}."
    )
    return Post(text, BONE, details=details)


@tell.register
def renamed(event: e.Renamed) -> str:
    return f"{bold(event.was)} is now called {bold(event.name)}."


@tell.register
def dice_named(event: e.DiceNamed) -> Post:
    learnt = names(map(words.bare, event.entries))
    details = f"{bold(event.name)}: {names(event.entries)}."
    return Post(f"More about {people([event.name])}: {learnt}.", follows=True, details=details)


@tell.register
def npc_entered(event: e.NpcEntered) -> Post:
    groups = (small(f"{title}: {plain(dice)}") for title, dice in zip(npcs.GROUPS, event.groups, strict=True))
    return Post(f"Enter {bold(event.name)}, an NPC.", BONE, details=lines(f"Profile {event.profile}", *groups))


@tell.register
def conditions_changed(event: e.ConditionsChanged) -> Post:
    return Post(f"{bold(event.name)} is now {listed(event.active)}.", follows=True, details=explained(event.active))


@tell.register
def died(event: e.Died) -> Post:
    left = {None: "", 0: "Nobody is left.", 1: "One is left."}.get(event.left, f"{event.left} are left.")
    beside = f", beside {names(event.dropped)}" if event.dropped else ""
    where = f"At {plain(event.location)}{beside}." if event.location else ""
    return Post(
        lines(f"## {plain(event.name)} is Dead", f"{where} {left}".strip()),
        BLOOD,
        pings=event.seats,
        call="Any last words?" if event.seats else "",
        buttons=[actions.ADD_LINE.button()._replace(label="Last words")] if event.seats else [],
    )


@tell.register
def line_added(event: e.LineAdded) -> Post | None:
    heading = f"{bold(event.name)}, {'at the last' if event.last_words else 'as the Blow landed'}"
    return Post(lines(heading, quote(event.text))) if event.text else None


@tell.register
def curtain_rose(event: e.CurtainRose) -> Post:
    order = " → ".join(map(plain, event.order))
    turns = small(f"You take turns to frame scenes for each other, and to play the slasher: {order}.")
    text = lines("### The night begins", words.premise(event.premise), turns)
    return Post(text, NIGHT, follows=True)


@tell.register
def turn_began(event: e.TurnBegan) -> Post:
    text = f"{mention(event.seat)}, frame scene {event.scene}: pick a place, and a cast without {bold(event.name)}."
    if event.finale:
        text = f"{mention(event.seat)}, frame scene {event.scene}, for the finale: pick a place."
    return Post(text, pings=[event.seat], buttons=buttons(TURN, event.prompt), follows=True)


@tell.register
def off_screen(event: e.OffScreen) -> Post:
    text = (
        f"Your post is in the story, but {bold(event.name)} is off screen, and nobody can walk into a scene: "
        "you are in it once you are cast, or a chase reaches you. Meanwhile, see what you can add from outside."
    )
    return Post(text, buttons=[NEXT])


@tell.register
def frame_held(event: e.FrameHeld) -> str:
    held = f"Your frame is held: {people(event.cast)} at {bold(event.location)}. It opens when this scene ends."
    return lines(held, quote(event.words))


@tell.register
def frame_returned(event: e.FrameReturned) -> str:
    return lines("The story has moved on, so the frame that you wrote ahead cannot open as it is.", quote(event.words))


@tell.register
def stage_emptied(event: e.StageEmptied) -> Post:
    text = lines(
        f"**Nobody is left to cast.** {subject(event.absent, 'is', 'are')} away, so no scene can be framed.",
        "Play goes on as soon as a player is back. Or use `/game replace` to give a character to somebody new, "
        "or end the game here.",
    )
    return Post(text, buttons=empty_stage(EMPTY_PROMPT))


@tell.register
def turn_passed(event: e.TurnPassed) -> str:
    return f"{bold(event.name)}'s turn to frame is {'skipped: time ran out' if event.timed_out else 'passed'}."


@tell.register
def scene_framed(event: e.SceneFramed) -> Post:
    text = lines(
        words.scene_heading(event),
        listed(cast_line(role, first=not at) for at, role in enumerate(event.cast)),
        f"{subject(event.apart, 'is', 'are')} Alone, and must face the slasher afterwards." if event.apart else "",
        small(f"Here: {names(map(words.bare, event.objects))}.") if event.objects else "",
        f"> {plain(event.hook)}" if event.hook else "",
    )
    lying = [*map(plain, event.objects), *([f"objects to find, worth {event.dice}"] if event.dice else [])]
    details = lines(
        f"Framed by {plain(event.framer)}'s player." if event.framer else "Everyone is needed, so the bot frames.",
        *(f"{bold(role.name)}: {explained(role.active)}" for role in event.cast if role.active),
        f"Here: {listed(lying)}." if lying else "",
        f"{plain(event.up_next)} frames next." if event.up_next else "",
    )
    call = "Post as your character."
    if event.theme != "attack":
        call += f" {prompts.THEMES[event.theme]}."
    elif event.hunters:
        call += " The slasher may strike." if event.masked or event.finale else " The slasher strikes or lurks."
    opener = "argue Name" if event.theme in ("quarrel", "secret") else "attack"
    by_post = f"You can add {example('find Bat')}, {example(opener)} or {example('end')}."
    by_post *= event.number <= TEACHING_SCENES
    if event.hunters and not event.masked:
        by_post += f" The slasher has {example('kill')}" + ("." if event.finale else f" and {example('lurk')}.")
    return Post(
        text,
        NIGHT,
        pings=list(dict.fromkeys([*seats_of(event.cast), *event.hunters])),
        buttons=buttons(SCENE, event.prompt),
        follows=not event.framer,
        chapter=f"Scene {event.number}",
        call=lines(call, small(by_post.strip())),
        details=details,
    )


def cast_line(role: e.Role, *, first: bool = True) -> str:
    name = bold(role.name) if first else people([role.name])
    return f"{name} ({', '.join(role.active)})" if role.active else name


def seats_of(cast: tuple[e.Role, ...]) -> list[int]:
    return [role.seat for role in cast if role.seat is not None]


@tell.register
def scene_resumed(event: e.SceneResumed) -> Post:
    return Post(
        "The scene goes on. End it when you are done.",
        pings=event.seats,
        buttons=buttons((actions.END_SCENE, actions.CONFLICT, MY_MOVES), event.prompt),
        follows=True,
    )


@tell.register
def last_line_marked(event: e.LastLineMarked) -> str:
    marked = small(f"Last line from {named([event.name])}.")
    return f"{marked} Still to come: {named(event.awaited)}." if event.awaited else Acknowledgement(marked)


@tell.register
def scene_ended(event: e.SceneEnded) -> str:
    if event.why == "x-card":
        return f"**Cut.** Scene {event.number} ends here. Any conflict is dropped with its Blows, and nobody loses it."
    why = {"agreed": "", "time": ", as its time has run out", "empty": ", with nobody left to play it"}[event.why]
    return f"**Cut.** Scene {event.number} ends{why}."


@tell.register
def director_changed(event: e.DirectorChanged) -> Post | str:
    if event.seat is None:
        return "No player is free to run this scene, so the bot rolls for anyone who has no player."
    text = f"{mention(event.seat)} takes over as framer, and plays anyone who has no player."
    return Post(text, pings=[event.seat], follows=True)


@tell.register
def time_skipped(event: e.TimeSkipped) -> Post:
    until = f", until {plain(event.until)}" if event.until else ""
    return Post(f"**Time passes{until}.** Everyone may move their pawn.", NIGHT, buttons=[actions.MOVE_PAWN.button()])


@tell.register
def pawn_moved(event: e.PawnMoved) -> str:
    return f"{bold(event.name)} heads for {bold(event.location)}."


@tell.register
def exited(event: e.Exited) -> str:
    if event.why == "alone":
        return f"{bold(event.name)} is Alone, and slips out of the scene."
    return f"{bold(event.name)} vanishes off stage: a first timeout never kills."


@tell.register
def object_handled(event: e.ObjectHandled) -> str:
    name, thing, where = bold(event.name), bold(event.thing), plain(event.where)
    return {
        "found": f"Found: {thing}.",
        "took": f"{name} takes {thing}.",
        "dropped": f"{name} leaves {thing} at {where}.",
        "gave": f"{name} hands {thing} to {people([event.where])}.",
        "vetoed": f"The framer vetoes {thing}. Its dice go back to {where}.",
        "fixed": f"{thing} cannot be moved. It stays at {where}, for anyone there to use.",
        "freed": f"{thing} can be carried off from {where} after all.",
    }[event.how]


@tell.register
def labelled(event: e.Labelled) -> Post:
    learnt = listed(bold(words.bare(label)) for _, label in event.entries)
    ready = " The vote on who it is opens at the next scene break." if event.count == TO_LABEL else ""
    if all(kind == "object" for kind, _ in event.entries):
        text = f"The slasher carries {learnt}."
    else:
        text = lines(f"A glimpse of the slasher: {learnt}.", small(f"{event.count} of {TO_LABEL} labelled.{ready}"))
    dice = listed(f"{plain(label)} ({'possession' if kind == 'object' else kind})" for kind, label in event.entries)
    return Post(text, BRUISE, follows=True, details=f"The slasher gains {dice}.")


@tell.register
def omen_offered(event: e.OmenOffered) -> str:
    what, whom = ("lucky break", "against") if event.lucky else ("omen", "for")
    return small(f"{plain(event.name)}'s {what}: a d{event.sides} {whom} the slasher.")


@tell.register
def clue_proposed(event: e.ClueProposed) -> str:
    return f"{plain(event.name)}'s lead: {bold(words.bare(event.clue))}."


@tell.register
def clue_lapsed(event: e.ClueLapsed) -> Post:
    why = "a framer has labelled the last die that it could have had"
    return Post(f"Your clue, {bold(event.clue)}, cannot be used: {why}.", BRUISE)


@tell.register
def exposed(event: e.Exposed) -> str:
    clue = plain(words.bare(event.clue))
    return small(f"{plain(event.name)} explains “{clue}”: the slasher cannot roll it in the next conflict.")


@tell.register
def lurked(event: e.Lurked) -> str:
    return f"{bold(event.name)} lurks" + (
        f", and gains {pools.spell(event.dice)} for the next strike." if event.dice else "."
    )


@tell.register
def slasher_briefed(event: e.SlasherBriefed) -> Post:
    prey = (
        f"- {bold(each.name)}: {listed(each.active) or 'unharmed'}, with {names(each.carrying) or 'empty hands'}"
        for each in event.prey
    )
    finale = f"after {counted(event.scenes, 'scene')}, or sooner " if event.scenes else ""
    text = lines(
        f"### You are the slasher, as {plain(event.name)}",
        "You win when the others are all dead. In each scene I call you, and you **strike** or **lurk**. Lurking "
        "gives your next strike 2d10. A fight to kill binds you too, so catch them in ones and twos.",
        *prey,
        f"The finale comes {finale}when two are left. Everyone not Alone is in it, and you cannot lurk.",
        small("Tell them why, the first time that you strike. The case board has every clue that you must explain."),
    )
    return Post(text, BLOOD, buttons=[NEXT, CASE])


@tell.register
def vote_opened(event: e.VoteOpened) -> Post:
    text = lines(
        "### Who is behind the mask?",
        "Nobody has been the slasher in secret: you decide now who it was all along. Ballots are sealed.",
        "On screen with it:",
        *(f"- {bold(name)}: {_in_scenes(scenes)}" for name, scenes in event.suspects),
    )
    return Post(text, BRUISE, pings=event.seats, buttons=[actions.IDENTIFY.button(reveal.VOTE_PROMPT), CASE])


def _in_scenes(scenes: tuple[int, ...]) -> str:
    return f"scene{'s' * (len(scenes) > 1)} {listed(map(str, scenes))}" if scenes else "never"


@tell.register
def ballot_cast(event: e.BallotCast) -> str:
    own = "may be chosen" if event.willing else "will not be chosen"
    ballot = f"Your sealed ballot names {people(event.suspects)}, and your own character {own}."
    second = f" Your second choice is {people(event.second)}." if event.second else ""
    return f"{ballot}{second} You can change it until the last one is in."


@tell.register
def unmasked(event: e.Unmasked) -> Post:
    tally = " · ".join(f"{names(slate)}: {counted(votes, 'vote')}" for slate, votes in event.tally)
    text = lines(
        f"## It was {names(event.names)}!",
        f"{people(event.returned)} only faked that death." if event.returned else "",
        "From now on the slasher can step into any scene, and is out to kill whoever is there.",
        small((tally or "No ballot named a willing suspect") + (". The dice chose." if event.by_dice else ".")),
        small(_set_aside(event)),
        "The slashers now divide its dice between them." if event.heirs else "",
    )
    return Post(text, BLOOD, pings=event.heirs, buttons=[actions.CLAIM.button(SHARE_PROMPT)] if event.heirs else [])


def _set_aside(event: e.Unmasked) -> str:
    if not (number := event.passed_on + event.void):
        return ""
    return (
        f"{counted(number, 'ballot')} first named someone who did not stand, as their player declined or did not vote. "
        f"Counted for a second choice: {event.passed_on}. Not counted: {event.void}."
    )


@tell.register
def wishes_made(event: e.WishesMade) -> str:
    first = f"{names(event.wishes)} first, then " if event.wishes else ""
    return f"On your turns to pick, you take {first}the biggest dice left."


@tell.register
def inherited(event: e.Inherited) -> Post:
    details = lines(f"{bold(event.name)} inherits:", small(" · ".join(tallied(event.lots))))
    return Post(f"{bold(event.name)} inherits the slasher's dice.", follows=True, details=details)


@tell.register
def protagonist_rose(event: e.ProtagonistRose) -> Post:
    text = f"### {plain(event.name)} is the Protagonist\nThe last one standing adds 4d10 to every conflict."
    return Post(text, AMBER, follows=True)


@tell.register
def amended(event: e.Amended) -> str:
    return f"The table amends {plain(event.change)}. Reason: {plain(event.reason)}"


@tell.register
def story_ended(event: e.StoryEnded) -> Post:
    text = lines(
        "## The end",
        f"{ENDINGS[event.ending]} It took {counted(event.scenes, 'scene')}.",
        f"Behind the mask: {people(event.slashers)}." if event.slashers else "The slasher was never identified.",
        f"{subject(event.survivors, 'survives', 'survive')}." if event.survivors else "",
        f"Dead, in order: {names(event.dead)}." if event.dead else "",
        small("Everyone may write what comes after, with /epilogue."),
    )
    colour = MOSS if event.ending == "slasher dead" else BLOOD
    return Post(text, colour, buttons=[EPILOGUE, BOOK], chapter="The end")
