"""What each form asks, from the player's own view."""

from collections import Counter
from collections.abc import Iterable, Sequence

from dreadpost.games.slasher.words import seen_in
from dreadpost.plugin import Ask, Choice, Fields, Pick, Typed, named
from dreadpost_rules.game import Blank
from dreadpost_rules.names import NAME_LIMIT, TEXT_LIMIT, counted
from dreadpost_rules.slasher import labels, menus, pools, premises, teenagers
from dreadpost_rules.slasher.conditions import CHOICES, MEANINGS
from dreadpost_rules.slasher.npcs import PROFILES
from dreadpost_rules.slasher.stakes import STAKES_LIMIT
from dreadpost_rules.slasher.state import ARENAS, Condition, Kind, Source
from dreadpost_rules.slasher.stories import STORIES
from dreadpost_rules.slasher.view import Sheet, SlasherView

ARENA_HINTS = {"Social": "Talk, lie or plead", "Fleeing": "Run, hide or chase", "Fighting": "Hurt or hold off"}


def _sentence(phrase: str) -> str:
    return phrase[0].upper() + phrase[1:]


def as_field(menu: Blank) -> Pick:
    return Pick(menu.field, menu.label, menu.choices, menu.hint, menu.required, menu.most)


def conditions(options: Iterable[Condition]) -> list[Choice]:
    return [Choice(condition, condition, _sentence(MEANINGS[condition])) for condition in options]


def characters(sheets: Iterable[Sheet]) -> list[Choice]:
    return [
        Choice(sheet.name, sheet.name, ", ".join(sheet.active) or ("NPC" if sheet.profile else "")) for sheet in sheets
    ]


def things(entries: Iterable[Source]) -> list[Choice]:
    return [Choice(name, name, pools.spell(held.dice)) for name, held in {each.name: each for each in entries}.items()]


def handfuls(dice: Iterable[int], most: int = 30) -> list[str]:
    """Each way to take dice of one size."""
    return [f"{n}d{sides}" for sides, held in sorted(Counter(dice).items()) for n in range(1, min(held, most) + 1)]


def me(view: SlasherView) -> Sheet:
    sheet = view.sheet_of(view.table.viewer.seat)
    assert sheet
    return sheet


def castable(view: SlasherView) -> list[Sheet]:
    return [s for s in view.sheets if s.on_stage and not s.masked and s is not view.sheet_of(view.table.viewer.seat)]


def opponents(view: SlasherView) -> list[Sheet]:
    """Those whom the player's first character could oppose."""
    if not view.you.acting_as:
        return []
    actor = view.sheet(view.you.acting_as[0])
    around = (s for s in view.sheets if s.on_stage and (s.in_scene or s.slasher) and s is not actor)
    return [sheet for sheet in around if sheet.fair_game or not actor.masked]


def carried(view: SlasherView) -> list[Source]:
    return view.sheet(view.you.handler).objects if view.you.handler else []


def lying_here(view: SlasherView) -> list[Source]:
    card = view.sheet(view.you.handler).card if view.you.handler else None
    return [] if card is None else [each for each in view.places[card].objects if not each.fixed]


def vetoable(view: SlasherView) -> list[Source]:
    holdings = [*(place.objects for place in view.places), *(sheet.entries for sheet in view.sheets)]
    return [each for held in holdings for each in held if each.vetoable]


def receivers(view: SlasherView) -> list[Sheet]:
    giver = view.sheet(view.you.handler) if view.you.handler else None
    here = (s for s in view.sheets if giver and s is not giver and s.card == giver.card and s.on_stage)
    return [sheet for sheet in here if sheet.seat is not None or sheet.slasher]


def locations(view: SlasherView) -> list[Choice]:
    return [
        Choice(place.name, place.name, ", ".join(sheet.name for sheet in view.sheets if sheet.card == card))
        for card, place in enumerate(view.places)
        if place.name
    ]


def where(view: SlasherView, barred: Iterable[int | None] = ()) -> Fields:
    # Whoever runs or moves is going somewhere other than the scene.
    names = [view.places[card].name for card in (view.scene_card, *barred) if card is not None]
    known = [choice for choice in locations(view) if choice.value not in names]
    blanks = sum(not place.name for place in view.places)
    label, hint = "Or somewhere new" if known else "Where?", f"A new place takes a blank card. Blank cards: {blanks}."
    new = Ask("new", label, NAME_LIMIT, hint, required=not known)
    return [*([Pick("location", "Where?", known, required=not blanks)] if known else []), *([new] if blanks else [])]


def move(view: SlasherView) -> Fields:
    company = [sheet.card for sheet in view.sheets if sheet.seat is not None and "Alone" in me(view).active]
    return where(view, [me(view).card, *company])


def _as_typed(entry: Source) -> str:
    return f"{entry.name} {pools.spell(entry.dice)}" + ("*" if entry.spotlight else "")


def starting_sheet(view: SlasherView) -> Typed:
    mine = view.sheet_of(view.table.viewer.seat)
    if mine is None:
        others = list(view.table.players.values())
        return teenagers.ready_made(others, others, view.story.elder) | {"name": ""}
    written = {
        f"{kind}s": ", ".join(_as_typed(e) for e in mine.entries if e.kind == kind)
        for kind in ("trait", "relationship")
    }
    return {"name": mine.name, "stats": mine.stats, "conditions": ", ".join(mine.inactive[1:]), **written}


def join(view: SlasherView) -> Fields:
    return [
        Ask("name", "Your teenager's name", NAME_LIMIT, "The rest is ready to play. Change what you like."),
        Ask("stats", "Social, Fleeing, Fighting", 60, "Three numbers that add up to 10, each at least 2."),
        Ask("traits", "Traits", 200, "Name 2 or 3 dice out of 3d6 and 2d8. A * adds a spotlight d4, twice a sheet."),
        Ask("relationships", "Relationships", 200, "Name 3 dice out of 2d4, 2d6, 1d8 and 1d10."),
        Pick(
            "conditions",
            "Three things that could befall you",
            conditions(CHOICES),
            "Pick three. None is active yet.",
            most=3,
        ),
    ]


def frame(view: SlasherView) -> Fields:
    alone = any("Alone" in sheet.active for sheet in castable(view))
    hint = "Whoever is Alone is cast with no other teenager." if alone else "The slasher can turn up uncast."
    return [
        *where(view),
        Pick("cast", "Who is there?", characters(castable(view)), hint, most=25),
        Ask("text", "Set the scene", TEXT_LIMIT, "Work in the cast's Conditions.", required=False, long=True),
        *([] if view.revealed else [as_field(menus.theme("attack"))]),
    ]


def lethal(view: SlasherView, victims: Iterable[Sheet]) -> Fields:
    if all(sheet.masked for sheet in victims):
        return []
    if view.revealed:
        choices = [Choice("False", "No", chosen=True), Choice("True", "Yes: whichever side loses dies")]
        return [Pick("lethal", "Is it to the death?", choices)]
    choices = [Choice("False", "No", chosen=True), Choice("True", "Yes: they die if they lose")]
    hint = f"That needs {counted(view.shield, 'active Condition')}, or their consent." if view.shield else ""
    return [Pick("lethal", "Are their lives at stake?", choices, hint)]


def acting_as(actors: Sequence[str]) -> Fields:
    choices = [Choice(actor, actor, chosen=actor == actors[0]) for actor in actors]
    return [Pick("acting_as", "As whom?", choices)] if len(actors) > 1 else []


def stakes() -> Fields:
    return [
        Ask("stakes", "If I win…", STAKES_LIMIT, "What happens: “I reach the truck first”."),
        Ask("counter", "If you win…", STAKES_LIMIT, "Left empty, the first just does not happen.", required=False),
    ]


def conflict(view: SlasherView) -> Fields:
    actor, foes = view.sheet(view.you.acting_as[0]), opponents(view)
    # The masked slasher neither talks nor dies, so beside other opponents it has a form of its own.
    foes = [sheet for sheet in foes if not sheet.masked] or foes
    mute = actor.masked or all(sheet.masked for sheet in foes)
    arenas = [Choice(arena, arena, ARENA_HINTS[arena]) for arena in ARENAS if not (mute and arena == "Social")]
    against = Pick("against", "Against whom?", characters(foes), f"You act as {actor.name}.", most=25)
    return [against, Pick("arena", "What kind of conflict?", arenas), *stakes(), *lethal(view, foes)]


def attack(view: SlasherView) -> Fields:
    actor = view.sheet(view.you.acting_as[0])
    foes = [sheet for sheet in opponents(view) if sheet.slasher != actor.slasher]
    ways = [Choice("attack", "Fight", chosen=True), Choice("chase", "Chase" if actor.slasher else "Run from it")]
    if not all(sheet.masked for sheet in foes):
        risk = "Whichever side loses dies" if view.revealed else "Kills those who are harmed enough, if they lose"
        ways.append(Choice("kill", "Fight to kill", risk))
    plans = [
        Choice("ask", "Ask me", chosen=True),
        Choice("blow", "Take every Blow short of death"),
        Choice("give", "Give"),
    ]
    fourth: Ask | Pick = Pick("if_beaten", "If you lose an exchange", plans)
    if actor.masked and view.you.labels:
        hint = "One or two labels, with their dice. Reword them as you like."
        fourth = Ask("labels", "What do we glimpse?", 200, hint, view.you.labels)
    return [
        Pick("against", "Against whom?", [each._replace(chosen=True) for each in characters(foes)], most=25),
        Pick("how", "How?", ways),
        line("What happens?"),
        *map(as_field, menus.dice(view, "Fighting", ())),
        fourth,
    ]


def omen(view: SlasherView) -> Fields:
    return [as_field(menus.omen()), Ask("text", "What happens?", TEXT_LIMIT, long=True)]


def clue(view: SlasherView) -> Fields:
    if view.revealed:
        which = Pick(
            "clue", "Which clue?", named(view.unexplained), "The slasher cannot roll it in their next conflict."
        )
        return [which, line("How did it point to them all along?")]
    hint = "It becomes one of the slasher's labels, unless a framer has a better idea."
    return [Ask("clue", "The clue", 60, hint), line("How does it come to light?")]


def premise(view: SlasherView) -> Fields:
    stories = [Choice(key, story.town.partition(",")[0], story.night) for key, story in STORIES.items()]
    return [Pick("name", "Which premise?", [*stories, Choice(premises.NO_PREMISE, "None", "Make it all up as you go")])]


def own_premise(view: SlasherView) -> Fields:
    return [
        Ask("town", "The town", premises.PART_LIMIT, "Where is it, and why can nobody leave?"),
        Ask("night", "The night", premises.PART_LIMIT, "What brings everyone together?"),
        Ask("wrong", "The old wrong", premises.PART_LIMIT, "What has somebody not forgiven?"),
        Ask("places", "Places", 500, "For the bot to suggest, with commas between.", required=False),
        Ask("objects", "Things lying about", 500, "For the bot to suggest, with commas between.", required=False),
    ]


def propose(view: SlasherView) -> Fields:
    people = view.conflict.participants if view.conflict else ()
    side = next((each.side for each in people if each.name in view.you.acting_as), None)
    return [*stakes(), *lethal(view, (view.sheet(each.name) for each in people if each.side != side))]


def side(view: SlasherView) -> Fields:
    sides = [[p.name for p in view.conflict.participants if p.side == n] for n in (0, 1)] if view.conflict else []
    whose = Pick("ally", "Whose side?", [Choice(names[0], ", ".join(names)) for names in sides])
    return [*acting_as(view.you.onlookers), whose]


def line(label: str, hint: str = "") -> Ask:
    return Ask("text", label, TEXT_LIMIT, hint, required=False, long=True)


def blow(view: SlasherView) -> Fields:
    costs = view.you.blow_costs
    which = [Pick("condition", "What does it cost you?", conditions([*costs, "Dead"]))] if costs else []
    return [*which, line("How does it land, and how do you go on?")]


def give(view: SlasherView) -> Fields:
    costs = view.you.loss_costs
    which = [Pick("condition", "Losing costs you a Condition. Which?", conditions(costs))] if costs else []
    return [*which, line("How do you lose?")]


def label(view: SlasherView) -> Fields:
    unnamed = next(sheet for sheet in view.sheets if sheet.masked).unnamed
    by_entry = any(rule.value == "entries" for rule in view.table.house_rules)
    kinds: tuple[Kind, ...] = ("trait", "relationship")
    most = 8 if by_entry else 1
    dice = [Choice(each, f"{each} {kind}") for kind in kinds for each in handfuls(unnamed.get(kind, ()), most)]
    first: Fields = [
        Ask("what", "What do we glimpse?", NAME_LIMIT, "A trait (“Never hurries”) or a tie (“Hates the coach”)."),
        Pick("dice", "Its dice", [dice[0]._replace(chosen=True), *dice[1:]]),
    ]
    if not view.conflict or min(view.conflict.labels_left, labels.TO_LABEL - view.labelled) < 2:
        return first
    return [
        *first,
        Ask("second", "And a second label?", NAME_LIMIT, "Two a conflict bring the reveal sooner.", required=False),
        Pick("second_dice", "The second one's dice", dice, "Left empty, it takes the next blank die.", False),
    ]


def spotlight(free: bool) -> Fields:
    choices = [Choice("True", "Spotlight: +1d4")]
    return [Pick("spotlight", "Does the camera dwell on it?", choices, required=False)] if free else []


def name_dice(view: SlasherView) -> Fields:
    dice = [
        Choice(f"{each} {kind}", f"{each} {kind}") for kind, left in me(view).unnamed.items() for each in handfuls(left)
    ]
    return [
        Ask("what", "What do we learn about you?", NAME_LIMIT),
        Pick("dice", "Its dice", dice),
        *spotlight(me(view).spotlights_left),
    ]


def card_dice(view: SlasherView) -> list[str]:
    return handfuls(view.places[view.scene_card].dice, 6) if view.scene_card is not None else []


def find(view: SlasherView) -> Fields:
    dice = card_dice(view)
    how = [Choice("take", "I pick it up", chosen=True)] if me(view).in_scene else []
    how += [Choice("leave", "It lies here", chosen=not how), Choice("fixed", "It cannot be moved")]
    name = Ask("name", "What is it?", NAME_LIMIT, "The framer can veto something unlikely.")
    return [
        name,
        Pick("dice", "Its dice, from this card", named(dice)),
        Pick("how", "And then?", how),
        *spotlight(view.spotlight_free),
        line("How do you come by it?"),
    ]


def swap(view: SlasherView) -> Fields:
    sheet = me(view)
    choices = [c._replace(chosen=c.value in sheet.active) for c in conditions([*sheet.active, *sheet.inactive])]
    return [Pick("conditions", f"Which {len(sheet.active)} are active?", choices, most=len(sheet.active))]


def npc_traits(*, required: bool) -> Ask:
    hint = "Names for its dice that are not d6, in order, with commas between. Unnamed ones are not rolled."
    return Ask("traits", "What drives them?", 300, hint, required=required)


def npc(view: SlasherView) -> Fields:
    profiles = [Choice(name, f"Profile {name}", " / ".join(groups), name == "A") for name, groups in PROFILES.items()]
    return [Ask("name", "Name", NAME_LIMIT), Pick("profile", "Dice", profiles), npc_traits(required=False)]


def name_npc(view: SlasherView) -> Fields:
    unfinished = (name for name in view.you.acting_as if not all(entry.name for entry in view.sheet(name).entries))
    return [Pick("name", "Whose?", named(unfinished)), npc_traits(required=True)]


def skip(view: SlasherView) -> Fields:
    return [Ask("until", "Until when?", 80, "“The next morning”. The table votes on it.", required=False)]


def arena(view: SlasherView) -> Fields:
    return [Pick("arena", "What does it turn into?", named(view.you.pickup.arenas if view.you.pickup else ()))]


def hand(view: SlasherView) -> Fields:
    return [Pick("name", "Which?", things(carried(view))), Pick("to", "To whom?", characters(receivers(view)))]


def identify(view: SlasherView) -> Fields:
    suspects = [
        Choice(name, name, seen_in(scenes).capitalize(), name in view.you.ballot) for name, scenes in view.suspects
    ]
    others = [choice._replace(chosen=False) for choice in suspects]
    willing = [Choice("True", "Yes, I would play the slasher"), Choice("False", "No")]
    return [
        Pick("suspects", "Who is the slasher?", suspects, "Pick several if they did it together.", most=25),
        Pick("second", "Your second choice", others, "It counts if your first does not stand.", required=False),
        Pick("willing", "May it be your own character?", willing, "The result does not say who declined."),
    ]


def claim(view: SlasherView) -> Fields:
    lots = [Choice(name, shown) for name, shown in view.lots.items()]
    return [Pick("wishes", "What do you want most?", lots, "After these, you take the biggest dice.", False, most=25)]


def answers(view: SlasherView) -> list[Choice]:
    """Each standing order for a lost exchange, with the present one chosen."""
    you = view.you
    costs = view.sheet(you.ordering).inactive if you.ordering else ()
    choices = [Choice("ask", "If I lose: ask me"), Choice("give", "If I lose: give", "Unless my life is at stake")]
    choices += [Choice(cost, f"If I lose: take the Blow as {cost}", _sentence(MEANINGS[cost])) for cost in costs]
    choices += [Choice("blow", "If I lose: take every Blow", "Short of death")]
    present = next((cost for cost in you.blows if cost in costs), "ask") if you.blows else you.answer
    return [choice._replace(chosen=choice.value == present) for choice in choices]


def orders(view: SlasherView) -> Fields:
    after = [("False", "Ask me for more dice"), ("True", "Go on with the dice I have")]
    return [
        Pick("if_beaten", "When I lose an exchange", answers(view), "Orders are secret, and never kill you."),
        Pick("press_on", "After a Blow", [Choice(v, text, chosen=v == str(view.you.press_on)) for v, text in after]),
        Ask(
            "text",
            "What do you say or do then?",
            TEXT_LIMIT,
            "It is posted when the order is carried out.",
            required=False,
            long=True,
        ),
    ]
