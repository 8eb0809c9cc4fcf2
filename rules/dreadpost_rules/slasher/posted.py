"""What follows a move's word in the double brackets of a post, as in `frame Gym: Bob, Cy`."""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches

from dreadpost_rules.game import Command
from dreadpost_rules.model import Ambiguous, Illegal, Malformed, NotFound, Seat, Untimely
from dreadpost_rules.moves import Moves, Phrase
from dreadpost_rules.names import fold, one_of, split
from dreadpost_rules.phrases import gift, posted_words
from dreadpost_rules.slasher import conflicts, objects, offers, stakes
from dreadpost_rules.slasher.afterwords import AddLine
from dreadpost_rules.slasher.attacks import Attack, Commit
from dreadpost_rules.slasher.blows import BlowOrGive, Give, TakeTheBlow
from dreadpost_rules.slasher.characters import NameDice
from dreadpost_rules.slasher.frames import Frame, up_next
from dreadpost_rules.slasher.hunt import Lurk
from dreadpost_rules.slasher.locations import NEW
from dreadpost_rules.slasher.offscreen import OfferOmen, ProposeClue
from dreadpost_rules.slasher.pools import read_entry, spell
from dreadpost_rules.slasher.premises import story_of
from dreadpost_rules.slasher.prompts import THEMES
from dreadpost_rules.slasher.relevance import at_hand
from dreadpost_rules.slasher.roles import castable, fighters_of, find_character, played_by, require_scene
from dreadpost_rules.slasher.scenes import EndScene
from dreadpost_rules.slasher.state import Answer, SlasherState
from dreadpost_rules.slasher.tags import EVERYTHING, named_in
from dreadpost_rules.slasher.teenagers import QuickJoin
from dreadpost_rules.slasher.turns import finale_due, last_stand

Said = Phrase[SlasherState]
# What to do if beaten, and with which Conditions.
Plan = tuple[Answer | None, str]
# Words of a move, and the same with room for dice.
Slot = tuple[str, str]

# Each way to open a conflict, with its arena and whether it is lethal.
OPENERS = {
    "attack": ("Fighting", False),
    "fight": ("Fighting", False),
    "kill": ("Fighting", True),
    "chase": ("Fleeing", False),
    "argue": ("Social", False),
}
ATTACKING = (*OPENERS, "argue with", "attacks", "strike", "strikes", "slasher attacks", "the slasher attacks")
ROLLING = ("roll", "use", "pick up dice", "pick up the dice", "pick up dice and roll", "pick up the dice and roll")
TAKING_THE_BLOW = ("blow", "take the blow", "take a blow", "take blow")
CONCEDING = ("give", "give up", "give in", "concede", "surrender", "yield")
FLEEING = ("flee", "run", "run away")
LAST_LINE = (
    "last line",
    "my last line",
    "end",
    "end scene",
    "end the scene",
    "scene end",
    "cut",
    "cut scene",
    "cut the scene",
)
MOST_ASKED = 6
_THEME = re.compile(rf"\s*\((?:an? )?({'|'.join(THEMES)})\)\W*$", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:an?|the|some)\s+(?=\S)", re.IGNORECASE)
_ELSE = re.compile(r"[\s,;]+else\s+(?:take the )?(blow|give)\b(?: up\b| in\b)?(?: as)?(.*)$", re.IGNORECASE)


def quick_join(said: Said) -> Command | None:
    return None if said.state.pc(said.seat) else QuickJoin(name=said.rest)


def side(said: Said) -> Command:
    if not said.state.conflict:
        raise Untimely("There is no conflict to join, and a scene's framer picks its cast. Try /next.")
    return conflicts.JoinConflict(ally=said.rest or None)


def roll(said: Said) -> Command:
    """Dice for the conflict under way, or else an attack on whoever follows "vs"."""
    words, plan = _plan(said.rest)
    what, against = _around(r"vs\.?|against", words)
    against, _, terms = against.partition(":")
    slot = (said.word, f"{said.word} {{}}") if said.word else (said.rest, f"{{}} {said.rest}")
    if said.state.conflict:
        return _commit(said, what, against, plan, slot)
    if not against:
        raise Untimely(
            f"There is no conflict to roll “{words[:40]}” in. Open one with [[attack Name]]. "
            "Other moves are [[find Bat]], [[end]] and [[frame Place: Name]]."
        )
    return _open(said, "attack", against, what, terms, plan, slot)


def unnamed_roll(said: Said, moves: Moves[SlasherState]) -> Command:
    """Words that begin with no move's. With no dice to pick up, they are more likely a slip for one than a roll."""
    state, first = said.state, fold(re.split(r"[\s:,]", said.rest)[0]).rstrip("!")
    fighters = fighters_of(state, said.seat)
    rolling = state.conflict and not (fighters and all(f.committed for f in fighters) and state.conflict.beaten is None)
    if not (first in ("", *EVERYTHING) or _names_any(first, sheet_names(state, said.seat))):
        if first in moves.by_word:
            raise Malformed(f"[[{first}]] takes nothing after it. Put your words outside the brackets.")
        if not (rolling or _around(r"vs\.?|against", said.rest)[1]):
            close = get_close_matches(first, [*posted_words(moves), *OPENERS, "end"], 1)
            advice = f"Did you mean [[{close[0]} …]]?" if close else "Try [[find Bat]], [[attack Name]] or [[end]]."
            raise NotFound(f"“{first[:40]}” is no move, and is not on your sheet. {advice}")
    return roll(replace(said, rest=said.rest if ":" in said.rest else said.rest.rstrip("!")))


def attack(said: Said) -> Command:
    how = next((word for word in OPENERS if word in said.word.split()), "attack")
    words, plan = _plan(said.rest)
    head, _, terms = words.partition(":")
    against, what = _around("with", head)
    conflict, last = said.state.conflict, against.strip() or said.word
    slot = last, f"{last} with {{}}"
    if conflict and conflict.arena != "Social" and how in ("attack", "fight") and not terms:
        return _commit(said, what, "" if fold(against) == "back" else against, plan, slot)
    return _open(said, how, against, what, terms, plan, slot)


def blow(said: Said) -> Command:
    _require_conflict(said, "blow")
    state, conflict = said.state, said.state.conflict
    beaten = [each for each in fighters_of(state, said.seat) if conflict and each.side == conflict.beaten]
    if not said.rest and beaten and (costs := state.character(beaten[0].id).inactive)[1:]:
        readings: dict[str, str] = {cost: f"{said.word} {cost}" for cost in costs}
        raise Ambiguous("Which Condition does the Blow cost you?", said.word, readings)
    return TakeTheBlow(condition=said.rest.removeprefix("as ") or None, text=said.text)


def give(said: Said) -> Command | None:
    if said.word == "give" and gift(said.rest):
        return None
    _require_conflict(said, "give")
    return Give(condition=said.rest.removeprefix("as ") or None, text=said.text)


def hand(said: Said) -> Command:
    if not (given := gift(said.rest)):
        raise Malformed("Say what goes to whom, as in [[hand Bat to Cy]].")
    return objects.GiveObject(name=given.what, to=given.to)


def flee(said: Said) -> Command | None:
    # "Run" also begins the names of traits.
    if said.word != "flee" and said.rest and not said.rest.startswith("to "):
        return None
    _require_conflict(said, "flee")
    if said.rest:
        return conflicts.Flee(location=said.rest.removeprefix("to "))
    if said.state.conflict and said.state.conflict.arena == "Fleeing":
        return _commit(said, "", "", (None, ""), (said.word, "roll {}"))
    raise Illegal("This is no chase, so roll with [[all]], or [[give]]. After a Blow, [[arena Fleeing]] makes it one.")


def arena(said: Said) -> Command:
    _require_conflict(said, "arena")
    return conflicts.ChangeArena(arena=said.rest)


def propose(said: Said) -> Command:
    return stakes.ProposeStakes(**_terms(said.rest))


def omen(said: Said) -> Command | None:
    return None if said.rest else OfferOmen(lucky="luck" in said.word, text=said.text)


def clue(said: Said) -> Command:
    return ProposeClue(clue=_capital(said.rest), text=said.text)


def take(said: Said) -> Command:
    state, name = said.state, _ARTICLE.sub("", said.rest)
    if state.scene and not _names_any(name, (each.thing.name for each in objects.all_objects(state))):
        raise Untimely(f"Nobody has found that yet. [[find {name[:40] or 'Bat'}]] finds it and takes it.")
    return objects.TakeObject(name=name)


def frame(said: Said) -> Command:
    state, seat, words, named = said.state, said.seat, _THEME.sub("", said.rest), _THEME.search(said.rest)
    if state.scene and up_next(state) != seat:
        raise Untimely(f"Scene {state.scenes} is still being played. I call whoever frames next when it ends.")
    parts = re.split(r"(?i):|\swith\s", words, maxsplit=1)
    parts = parts if parts[1:] else words.split(",", 1)
    if len(parts) < 2 and words and finale_due(state):
        parts.append(", ".join(pc.name for pc in last_stand(state)))
    if len(parts) < 2:
        others = ", ".join([pc.name for pc in castable(state) if pc.seat != seat][:2])
        raise Malformed(f"A frame needs a place and a cast, as in [[frame {words[:40] or 'Gym'}: {others}]].")
    theme = one_of(named[1] if named else "attack", THEMES, "kind of scene")
    return Frame(location=_capital(parts[0].strip()), cast=_names(parts[1]), text=said.text, theme=theme, posted=True)


def frame_in(state: SlasherState, seat: Seat, text: str) -> str:
    """The frame that this prose sets, if it names one of the story's places and somebody to cast."""
    known = [card.name for card in state.cards if card.name] + [place.name for place in story_of(state).places]
    places = sorted(named_in(text, known), key=lambda place: fold(text).index(fold(place)))
    others = [pc.name for pc in castable(state) if pc.seat != seat]
    cast = [name for name in others if named_in(text, (name, name.split()[0]))]
    return f"frame {places[0]}: {', '.join(cast)}" if places and cast else ""


def find(said: Said) -> Command:
    """With no dice named, it is worth the best one that is left here."""
    state, seat = said.state, said.seat
    words, left = _capital(_ARTICLE.sub("", said.rest)), state.cards[require_scene(state).card].dice
    dice = "" if read_entry(words).dice or not left else spell([max(left)])
    return objects.NameObject(name=words, dice=dice, take=any(pc.seat == seat for pc in state.cast), text=said.text)


def words_for(command: Command) -> str | None:
    """What a post would have in its brackets to make this move, leaving labels and stakes to the bot."""
    match command:
        case Attack():
            verb = next(verb for verb, how in OPENERS.items() if how == (command.arena, command.lethal))
            return f"{verb} {command.against} with {command.what or 'none'}{_otherwise(command)}"
        case Commit():
            return f"roll {command.what or 'none'}{_otherwise(command)}"
        case Frame():
            theme = "" if command.theme == "attack" else f" ({command.theme})"
            return f"frame {command.location.removesuffix(NEW)}: {command.cast}{theme}"
        case objects.NameObject():
            return f"find {command.name} {command.dice}"
        case BlowOrGive():
            return command.order
        case ProposeClue():
            return f"clue {command.clue}"
        case OfferOmen():
            return "luck" if command.lucky else "omen"
        case objects.TakeObject():
            return f"take {command.name}"
        case NameDice():
            return f"name {command.entries}"
    bare: dict[type[Command], str] = {Give: "give", EndScene: "end", Lurk: "lurk", AddLine: "my line"}
    return bare.get(type(command))


def _otherwise(command: Commit) -> str:
    order = command.order or f"{command.if_beaten or 'ask'} {command.conditions}".rstrip()
    return "" if order == "ask" else f", else {order}"


def _plan(words: str) -> tuple[str, Plan]:
    """Takes a closing ", else blow Bloodied" off the words."""
    if not (plan := _ELSE.search(f" {words}")):
        return words, (None, "")
    return f" {words}"[: plan.start()].strip(), ("blow" if fold(plan[1]) == "blow" else "give", plan[2].strip())


def _around(word: str, words: str) -> tuple[str, str]:
    before, *after = re.split(rf"(?i)(?:^|\s)(?:{word})\s", words, maxsplit=1)
    return before, "".join(after)


def _commit(said: Said, what: str, against: str, plan: Plan, slot: Slot) -> Command:
    _require_foes(said.state, against)
    tags, fighters = _tags(said.state, said.seat, what), fighters_of(said.state, said.seat)
    conflict, implied = said.state.conflict, not tags and not any(each.tags for each in fighters)
    if implied and conflict and conflict.beaten is None and not any(each.committed for each in fighters):
        _require_dice(said, slot)
    return Commit(
        what=tags or None, exact=bool(tags), implied=implied, text=said.text, if_beaten=plan[0], conditions=plan[1]
    )


def _open(said: Said, how: str, against: str, what: str, terms: str, plan: Plan, slot: Slot) -> Command:
    state, seat, (arena, lethal) = said.state, said.seat, OPENERS[how]
    tags, actors = _tags(state, seat, what), offers.actors(state, seat)
    against = _names(against) or ", ".join(foe.name for foe in offers.natural_foes(state, seat))
    foes = [find_character(state, name) for name in split(against)] if actors and not tags else []
    # A move that is wrong anyway is told that first.
    if foes and all(foe in conflicts.opponents_of(state, actors[0]) for foe in foes):
        _require_dice(said, slot)
    commit = Commit(
        what=tags or None, exact=bool(tags), implied=not tags, text=said.text, if_beaten=plan[0], conditions=plan[1]
    )
    return Attack(**dict(commit), against=against, arena=arena, lethal=lethal, **_terms(terms))


def _require_dice(said: Said, slot: Slot) -> None:
    """Asks what bears on a roll whose prose names nothing. A slasher is not asked: its weapon and ways are plain."""
    sources = sorted(at_hand(said.state, said.seat), key=lambda source: -sum(source.dice))
    names = [source.name for source in sources]
    if not names or named_in(said.text, names) or any(each.slasher for each in played_by(said.state, said.seat)[:1]):
        return
    answers = {name: name for name in names[:MOST_ASKED]} | {"All of them": "all", "The stat alone": "none"}
    question = "What bears on this? For several, name them in your post."
    raise Ambiguous(question, slot[0], {label: slot[1].replace("{}", dice) for label, dice in answers.items()})


def _require_conflict(said: Said, word: str) -> None:
    if not said.state.conflict:
        raise Untimely(f"[[{word}]] is for a conflict, and there is none just now. [[attack Name]] opens one.")


def sheet_names(state: SlasherState, seat: Seat) -> set[str]:
    return {fold(source.name) for each in played_by(state, seat) for source in each.sources}


def _names_any(typed: str, names: Iterable[str]) -> bool:
    """Whether it begins one of these names, or a later word of one."""
    return any(f" {fold(typed)}" in f" {fold(name)}" for name in names)


def _capital(name: str) -> str:
    return name[:1].upper() + name[1:]


def _tags(state: SlasherState, seat: Seat, typed: str) -> str:
    """Names that follow one another with no comma get one."""
    own, items = sheet_names(state, seat), []
    for item in split(typed):
        words = [word for word in item.split() if fold(word) not in ("and", "&", "+")]
        pieces: list[str] = []
        while length := next((n for n in range(len(words), 0, -1) if fold(" ".join(words[:n])) in own), 0):
            pieces, words = [*pieces, " ".join(words[:length])], words[length:]
        items += [item] if words or fold(item) in own else pieces
    return ", ".join(items)


def _require_foes(state: SlasherState, typed: str) -> None:
    for name in split(_names(typed)):
        character = find_character(state, name)
        if not (state.conflict and state.conflict.fighter(character.id)):
            raise Illegal(f"{character.name} is not in this conflict. Just name your dice, or say [[all]].")


def _names(typed: str) -> str:
    return re.sub(r"\s+(?:and|&)\s+", ", ", typed.strip())


def _terms(typed: str) -> dict[str, str]:
    mine, _, theirs = typed.partition(" / ")
    return {"stakes": mine.strip(), "counter": theirs.strip()}
