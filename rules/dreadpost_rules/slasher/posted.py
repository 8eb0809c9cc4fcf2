"""Moves in the double brackets of a post. The post is public, so no refusal here depends on a secret."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from dreadpost_rules.game import Command
from dreadpost_rules.model import Refused, Seat
from dreadpost_rules.names import fold, split
from dreadpost_rules.slasher import conflicts, objects, stakes
from dreadpost_rules.slasher.attacks import Attack, Commit
from dreadpost_rules.slasher.blows import Give, TakeTheBlow
from dreadpost_rules.slasher.characters import NameDice
from dreadpost_rules.slasher.conditions import SwapConditions
from dreadpost_rules.slasher.frames import Frame
from dreadpost_rules.slasher.hunt import Lurk
from dreadpost_rules.slasher.labels import Label
from dreadpost_rules.slasher.locations import NEW, MovePawn
from dreadpost_rules.slasher.npcs import AddNpc
from dreadpost_rules.slasher.offscreen import OfferOmen, ProposeClue
from dreadpost_rules.slasher.pools import read_entry, spell
from dreadpost_rules.slasher.roles import fighters_of, find_character, on_stage, played_by, require_scene, survivors
from dreadpost_rules.slasher.scenes import EndScene, PassTurn, SkipTime
from dreadpost_rules.slasher.state import Answer, SlasherState
from dreadpost_rules.slasher.tactics import mildest
from dreadpost_rules.slasher.tags import EVERYTHING
from dreadpost_rules.slasher.teenagers import QuickJoin

# Each way to open a conflict, with its arena and whether it is lethal.
OPENERS = {
    "attack": ("Fighting", False),
    "fight": ("Fighting", False),
    "kill": ("Fighting", True),
    "chase": ("Fleeing", False),
    "argue": ("Social", False),
}
# These take nothing after them.
BARE: dict[str, Callable[[str], Command]] = {
    "end": lambda text: EndScene(text=text),
    "ready": lambda text: EndScene(text=text),
    "pass": lambda text: PassTurn(),
    "lurk": lambda text: Lurk(text=text),
    "omen": lambda text: OfferOmen(text=text),
    "luck": lambda text: OfferOmen(lucky=True, text=text),
    "accept": lambda text: stakes.AnswerStakes(accept=True),
    "refuse": lambda text: stakes.AnswerStakes(accept=False),
    "consent": lambda text: stakes.StakeLife(),
    "cancel": lambda text: conflicts.CallOff(),
}
# These are given the rest of the words, and the post.
WORDED: dict[str, Callable[[str, str], Command]] = {
    "blow": lambda rest, text: TakeTheBlow(condition=rest.removeprefix("as ") or None, text=text),
    "give": lambda rest, text: _give(rest, text),
    "hand": lambda rest, text: _hand(rest),
    "clue": lambda rest, text: ProposeClue(clue=_capital(rest), text=text),
    "take": lambda rest, text: objects.TakeObject(name=rest),
    "drop": lambda rest, text: objects.DropObject(name=rest),
    "veto": lambda rest, text: objects.VetoObject(name=rest),
    "name": lambda rest, text: NameDice(entries=rest),
    "label": lambda rest, text: Label(entries=rest),
    "weapon": lambda rest, text: Label(entries=rest, possession=True),
    "flee": lambda rest, text: conflicts.Flee(location=rest.removeprefix("to ")),
    "move": lambda rest, text: MovePawn(location=rest.removeprefix("to ")),
    "arena": lambda rest, text: conflicts.ChangeArena(arena=rest),
    "swap": lambda rest, text: SwapConditions(conditions=rest),
    "npc": lambda rest, text: AddNpc(name=rest),
    "skip": lambda rest, text: SkipTime(until=rest.removeprefix("to ")),
    "stakes": lambda rest, text: stakes.ProposeStakes(**_terms(rest)),
}
# What the bot's own posts, the rules and newcomers also call these moves. The first to fit counts.
_SYNONYMS = {
    verb: re.compile(pattern, re.IGNORECASE)
    for verb, pattern in {
        "blow": r"take (?:the |a )?blow\b",
        "give": r"(?:give (?:up|in)|concede|surrender|yield)(?=$| as )",
        "end": r"(?:cut|done|scene end|(?:my )?last line)(?=$| (?:the )?scene$)",
        "roll": r"pick up (?:the )?dice(?: and roll)?$|use(?= )",
        "take": r"(?:grab|pick up)(?= )",
        "find": r"(?:search|look) for(?= )",
        "attack": r"(?:(?:the )?slasher )?(?:attack|strike)s?(?=$| )",
        "join": r"(?:help|stand with)(?= )",
        "flee": r"run(?: away)?(?=$| to )",
        "frame": r"scene(?=:)",
    }.items()
}
SECRET = ("vote", "identify", "order", "claim")
_ARTICLE = re.compile(r"^(?:an?|the|some)\s+(?=\S)", re.IGNORECASE)
_ELSE = re.compile(r"[\s,;]+else\s+(?:take the )?(blow|give)\b(?: up\b| in\b)?(?: as)?(.*)$", re.IGNORECASE)


def read_move(state: SlasherState, seat: Seat, words: str, text: str) -> Command:
    words, own = " ".join(words.split()), _own(state, seat)
    # After a colon come stakes, which are prose.
    words = words if ":" in words else words.rstrip(".!")
    head = fold(next(iter(split(_ELSE.sub("", words))), ""))
    for verb, synonym in _SYNONYMS.items():
        if (found := synonym.match(words)) and not (state.conflict and any(name.startswith(head) for name in own)):
            words = verb + words[found.end() :]
            break
    first, rest = re.fullmatch(r"([^\s:,]*):?\s*(.*)", words).groups()  # type: ignore[union-attr]
    # A name on the sheet comes before any other meaning of its first word.
    verb = "" if state.conflict and head in own else fold(first)
    if verb in BARE:
        if rest and fold(rest) not in ("scene", "the scene"):
            raise Refused(f"[[{verb}]] takes nothing after it. Put your words outside the brackets.")
        return BARE[verb](text)
    if verb in ("blow", "give", "flee", "arena") and " to " not in rest and not state.conflict:
        raise Refused(f"[[{verb}]] is for a conflict, and there is none just now. [[attack Name]] opens one.")
    if verb == "flee" and not rest and state.conflict:
        if state.conflict.arena == "Fleeing":
            return Commit(what="all", text=text)
        raise Refused(
            "This is no chase, so roll with [[all]], or [[give]]. After a Blow, [[arena Fleeing]] makes it one."
        )
    if verb == "blow" and not rest:
        costs = (cost for fighter in fighters_of(state, seat)[:1] for cost in state.character(fighter.id).inactive)
        return TakeTheBlow(condition=next(iter(mildest(costs)), None), text=text)
    if verb == "take":
        rest = _ARTICLE.sub("", rest)
        if state.scene and not _names_any(rest, (each.thing.name for each in objects.all_objects(state))):
            raise Refused(f"Nobody has found that yet (rule 13). [[find {rest[:40] or 'Bat'}]] finds it and takes it.")
    if verb in WORDED:
        return WORDED[verb](rest, text)
    if verb in SECRET:
        raise Refused("That is a secret, so it is not made in a post. /next has the private form.")
    if verb == "frame":
        return _frame(state, seat, rest, text)
    if verb == "find":
        return _find(state, seat, rest, text)
    if verb == "join":
        if state.pc(seat) and not state.conflict:
            raise Refused("There is no conflict to join, and a scene's framer picks its cast (rule 10). Try /next.")
        return conflicts.JoinConflict(ally=rest or None) if state.pc(seat) else QuickJoin(name=rest)
    return _roll(state, seat, verb, rest if verb in (*OPENERS, "roll") else words, text)


def words_for(command: Command) -> str | None:
    """What a post would have in its brackets to make this move, leaving labels and stakes to the bot."""
    match command:
        case Attack():
            verb = next(verb for verb, how in OPENERS.items() if how == (command.arena, command.lethal))
            return f"{verb} {command.against}{_otherwise(command)}"
        case Commit():
            return f"{command.what or 'roll'}{_otherwise(command)}"
        case Frame():
            return f"frame {command.location.removesuffix(NEW)}: {command.cast}"
        case objects.NameObject():
            return f"find {command.name} {command.dice}"
        case TakeTheBlow():
            return f"blow {command.condition or ''}".strip()
        case ProposeClue():
            return f"clue {command.clue}"
        case OfferOmen():
            return "luck" if command.lucky else "omen"
        case objects.TakeObject():
            return f"take {command.name}"
        case NameDice():
            return f"name {command.entries}"
        case SwapConditions():
            return f"swap {command.conditions}"
    bare: dict[type[Command], str] = {Give: "give", EndScene: "end", Lurk: "lurk"}
    return bare.get(type(command))


def _otherwise(command: Commit) -> str:
    return f", else {command.if_beaten} {command.conditions}".rstrip() if command.if_beaten else ""


def _roll(state: SlasherState, seat: Seat, verb: str, words: str, text: str) -> Command:
    answer: Answer | None = None
    conditions = ""
    if plan := _ELSE.search(f" {words}"):
        answer, conditions = "blow" if fold(plan[1]) == "blow" else "give", plan[2].strip()
        words = f" {words}"[: plan.start()].strip()
    if verb in OPENERS:
        head, _, terms = words.partition(":")
        against, what = [
            *re.split(r"(?i)(?:^|\s)with\s", head.removeprefix("with ") if verb == "argue" else head, maxsplit=1),
            "",
        ][:2]
    else:
        what, against = [*re.split(r"(?i)(?:^|\s)(?:vs\.?|against)\s", words, maxsplit=1), ""][:2]
        against, _, terms = against.partition(":")
    # With no dice to pick up, a strange word is more likely a slip for some other move.
    committed = (fighters := fighters_of(state, seat)) and all(each.committed for each in fighters)
    idle = not state.conflict or (committed and state.conflict.beaten is None)
    known = verb in ("", "roll", *EVERYTHING, *OPENERS) or _names_any(verb, _own(state, seat))
    if idle and not (against or known):
        close = get_close_matches(verb, [*BARE, *WORDED, *OPENERS, "frame", "find", "join"], 1)
        advice = f"Did you mean [[{close[0]} …]]?" if close else "Try [[find Bat]], [[attack Name]] or [[end]]."
        raise Refused(f"“{verb[:40]}” is no move, and is not on your sheet. {advice}")
    hits_back = verb in ("attack", "fight") and not terms and state.conflict and state.conflict.arena != "Social"
    if state.conflict and (verb not in OPENERS or hits_back):
        _require_foes(state, "" if fold(against) == "back" else against)
        # Somebody who has not met tagging would otherwise throw the stat alone, and could not take it back.
        tags = _tags(state, seat, what) or (None if any(each.tags for each in fighters) else "all")
        return Commit(what=tags, text=text, if_beaten=answer, conditions=conditions)
    if not (against or verb in OPENERS):
        raise Refused(
            f"There is no conflict to roll “{words[:40]}” in. Open one with [[attack Name]]. "
            "Other moves are [[find Bat]], [[end]] and [[frame Place: Name]]."
        )
    arena, lethal = OPENERS.get(verb, OPENERS["attack"])
    return Attack(
        against=_names(against) or _obvious_foes(state, seat),
        arena=arena,
        lethal=lethal,
        what=_tags(state, seat, what) or "all",
        text=text,
        if_beaten=answer,
        conditions=conditions,
        **_terms(terms),
    )


def _own(state: SlasherState, seat: Seat) -> set[str]:
    return {fold(source.name) for each in played_by(state, seat) for source in each.sources}


def _names_any(typed: str, names: Iterable[str]) -> bool:
    """Whether it begins one of these names, or a later word of one."""
    return any(f" {fold(typed)}" in f" {fold(name)}" for name in names)


def _capital(name: str) -> str:
    return name[:1].upper() + name[1:]


def _tags(state: SlasherState, seat: Seat, typed: str) -> str:
    """Names that follow one another with no comma get one."""
    own, items = _own(state, seat), []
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
            raise Refused(f"{character.name} is not in this conflict (rule 15). Just name your dice, or say [[all]].")


def _obvious_foes(state: SlasherState, seat: Seat) -> str:
    """With nobody named, the slasher goes for the whole cast, and anyone else for the slasher."""
    actors = played_by(state, seat)[:1] if state.scene else []
    foes = (foe for actor in actors for foe in conflicts.opponents_of(state, actor) if foe.slasher != actor.slasher)
    return ", ".join(foe.name for foe in foes if on_stage(state, foe))


def _names(typed: str) -> str:
    return re.sub(r"\s+(?:and|&)\s+", ", ", typed.strip())


def _terms(typed: str) -> dict[str, str]:
    mine, _, theirs = typed.partition(" / ")
    return {"stakes": mine.strip(), "counter": theirs.strip()}


def _frame(state: SlasherState, seat: Seat, words: str, text: str) -> Command:
    if state.scene:
        raise Refused(f"Scene {state.scenes} is still being played. If you frame next, /next holds yours in private.")
    parts = re.split(r"(?i):|\swith\s", words, maxsplit=1)
    parts = parts if parts[1:] else words.split(",", 1)
    if len(parts) < 2:
        others = ", ".join([pc.name for pc in survivors(state) if pc.seat != seat and on_stage(state, pc)][:2])
        raise Refused(f"A frame needs a place and a cast (rule 10), as in [[frame {words[:40] or 'Gym'}: {others}]].")
    return Frame(location=_capital(parts[0].strip()), cast=_names(parts[1]), text=text)


def _find(state: SlasherState, seat: Seat, words: str, text: str) -> Command:
    """With no dice named, it is worth the best one that is left here."""
    words, left = _capital(_ARTICLE.sub("", words)), state.cards[require_scene(state).card].dice
    dice = "" if read_entry(words).dice or not left else spell([max(left)])
    return objects.NameObject(name=words, dice=dice, take=any(pc.seat == seat for pc in state.cast), text=text)


def _give(words: str, text: str) -> Command:
    return _hand(words) if " to " in words else Give(condition=words.removeprefix("as ") or None, text=text)


def _hand(words: str) -> Command:
    name, found, to = words.rpartition(" to ")
    if not found:
        raise Refused("Say what goes to whom (rule 14), as in [[hand Bat to Cy]].")
    return objects.GiveObject(name=name, to=to)
