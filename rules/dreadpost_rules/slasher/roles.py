"""Who plays whom, who is on stage, and who may be in whose company."""

from collections.abc import Iterable, Sequence

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Context, Events
from dreadpost_rules.model import Forbidden, Illegal, Seat, Untimely
from dreadpost_rules.names import listed, pick, within
from dreadpost_rules.slasher.events import NARRATOR, Names, Narrated, Role
from dreadpost_rules.slasher.state import MASK, MASK_NAME, Character, Conflict, Fighter, Scene, Side, SlasherState


def present(state: SlasherState, character: Character) -> bool:
    return character.seat is not None and not state.table.absent(character.seat)


def on_stage(state: SlasherState, character: Character) -> bool:
    """Whether they can be put in a scene. A slasher always can, since somebody else plays an absent one."""
    return character.alive and (not character.innocent or present(state, character))


def survivors(state: SlasherState) -> list[Character]:
    return [pc for pc in state.pcs if pc.innocent and pc.alive]


def castable(state: SlasherState) -> list[Character]:
    """The survivors whose players are here."""
    return [pc for pc in survivors(state) if present(state, pc)]


def protagonist(state: SlasherState) -> Character | None:
    living = survivors(state)
    if len(living) > 1 and (state.deaths or state.revealed):
        # A benched PC is safe, so counting one would put the last act off for ever.
        living = [pc for pc in living if pc.seat not in state.table.benched]
    return living[0] if len(living) == 1 and state.table.phase != "lobby" else None


def director(state: SlasherState) -> Seat | None:
    return state.scene.director if state.scene else state.framer


def player_of(state: SlasherState, character: Character) -> Seat | None:
    """None means that the bot plays them."""
    if character.innocent or present(state, character):
        return character.seat
    voice = state.pc(character.voiced_by) if character.voiced_by is not None and not character.slasher else None
    if voice and present(state, voice) and not state.in_scene(voice):
        return voice.seat
    if character.slasher and character.id != MASK:
        for dead in map(state.character, state.deaths):
            if dead.innocent and present(state, dead):
                return dead.seat
    return director(state)


def played_by(state: SlasherState, seat: Seat | None) -> list[Character]:
    """The living characters that a player can act as, the likeliest first."""
    theirs = [each for each in state.figures if each.alive and seat is not None and player_of(state, each) == seat]
    cast = state.scene.cast if state.scene else []
    ready = [each for each in theirs if each.slasher or each.id in cast]
    return sorted(ready, key=lambda each: (each.seat != seat, not each.slasher))


def hunters(state: SlasherState) -> tuple[Seat, ...]:
    """The players of the living slashers."""
    seats = (player_of(state, each) for each in state.slashers if each.alive)
    return tuple(seat for seat in dict.fromkeys(seats) if seat is not None)


def hunting_side(state: SlasherState, conflict: Conflict) -> Side | None:
    """None if neither side has a slasher, or both have."""
    sides = {fighter.side for fighter in conflict.fighters if state.character(fighter.id).slasher}
    return sides.pop() if len(sides) == 1 else None


def in_play(state: SlasherState) -> tuple[Seat, ...]:
    """The players of the present scene. Whoever only lends their voice to an NPC is not waited for."""
    cast = (player_of(state, each) for each in state.cast if each.voiced_by is None)
    seats = (director(state), *cast, *hunters(state))
    return tuple(seat for seat in dict.fromkeys(seats) if seat is not None and not state.table.absent(seat))


def fighters_of(state: SlasherState, seat: Seat | None) -> list[Fighter]:
    fighters = state.conflict.fighters if state.conflict and seat is not None else []
    return [fighter for fighter in fighters if player_of(state, state.character(fighter.id)) == seat]


def in_turn_after(state: SlasherState, who: int) -> list[Character]:
    return sorted(state.pcs, key=lambda pc: pc.id <= who)


def mid_sentence(name: str) -> str:
    """The slasher and the narrator have no proper name, so they take a capital only where a sentence begins."""
    return name.lower() if name in (MASK_NAME, NARRATOR) else name


def names_of(state: SlasherState, fighters: Iterable[Fighter]) -> tuple[str, ...]:
    return tuple(state.character(fighter.id).name for fighter in fighters)


def side_names(state: SlasherState, conflict: Conflict, first: Side = 0) -> tuple[Names, Names]:
    return names_of(state, conflict.side(first)), names_of(state, conflict.side(1 - first))


def narration(author: Seat, name: str, text: str) -> Events:
    if text := within(text, "narration"):
        yield Narrated(to=EVERYONE, author=author, text=text, name=name)


def beat(state: SlasherState) -> int:
    """A count of what the table has seen happen in this scene."""
    scene, conflict = state.scene, state.conflict
    if scene is None:
        return 0
    steps = (scene.spoken, scene.finished, *scene.offered.values())
    committed = sum(fighter.committed for fighter in conflict.fighters) if conflict else 0
    return sum(map(len, steps)) + 10 * (state.conflicts + scene.conflicts_rolled) + committed


def note_cutaway(state: SlasherState, seat: Seat) -> None:
    if state.scene:
        state.scene.cut_away[seat] = beat(state)


def note_spoken(state: SlasherState, seat: Seat) -> None:
    if state.scene and seat not in state.scene.spoken:
        state.scene.spoken.append(seat)


def voice(state: SlasherState, seat: Seat) -> str | None:
    """Whoever frames tells the story, and their own teenager is elsewhere."""
    if state.scene is None or seat != state.scene.director:
        return None
    pc = state.pc(seat)
    return None if pc and pc.slasher and pc.alive else NARRATOR


def role(character: Character) -> Role:
    return Role(character.name, character.seat, tuple(character.active))


def lonely(state: SlasherState, company: Sequence[Character]) -> Character | None:
    """Whoever is Alone, and so cannot be in this company."""
    innocents = [character for character in company if character.innocent]
    for pc in innocents if len(innocents) > 1 else ():
        fighter = state.conflict.fighter(pc.id) if state.conflict else None
        if "Alone" in pc.active and not (fighter and fighter.newly_alone):
            return pc
    return None


def find_character(state: SlasherState, typed: str) -> Character:
    named = [(each.name, each) for each in state.figures]
    aliases = [(alias, each) for each in state.slashers if each.alive for alias in ("slasher", "the slasher")]
    if len(aliases) == 2:
        # With an S typed, Sam is meant.
        named += [(alias, each) for alias, each in aliases if alias == typed.strip().casefold()]
    return pick(typed, named, "character")


def require_pc(state: SlasherState, ctx: Context) -> Character:
    if pc := state.pc(ctx.seat):
        return pc
    raise Forbidden("You are not playing in this game. Join it with /game join.")


def require_living(state: SlasherState, ctx: Context) -> Character:
    pc = require_pc(state, ctx)
    if not pc.alive:
        raise Illegal(f"{pc.name} is Dead and can do nothing. You still frame scenes on your turn, and vote.")
    return pc


def require_on_stage(state: SlasherState, character: Character) -> None:
    if not character.alive:
        raise Illegal(f"{character.name} is Dead and can do nothing. Choose someone living.")
    if not on_stage(state, character):
        raise Illegal(f"{character.name} is off stage while their player is away. Choose someone else.")


def require_scene(state: SlasherState) -> Scene:
    state.table.require_phase("playing")
    if state.scene is None:
        raise Untimely("No scene is being played. /board shows whose move it is.")
    return state.scene


def require_conflict(state: SlasherState) -> Conflict:
    state.table.require_phase("playing")
    if state.conflict is None:
        raise Untimely("There is no conflict just now. In a scene, open one with /conflict start.")
    return state.conflict


def require_calm(state: SlasherState) -> None:
    state.table.require_phase("playing")
    if state.conflict:
        raise Untimely("A conflict is under way, and must be settled first. /board shows who is awaited.")


def require_director(state: SlasherState, ctx: Context, deed: str) -> Character:
    state.table.require_phase("playing")
    pc = require_pc(state, ctx)
    if director(state) != ctx.seat:
        framer = state.pc(director(state))
        advice = f"Ask {framer.name}'s player." if framer else "The table can vote on a change with /game amend."
        raise Forbidden(f"Only the framer can {deed}. {advice}")
    return pc


def require_actor(state: SlasherState, ctx: Context, typed: str | None) -> Character:
    """The character in this scene that the player acts as."""
    theirs = played_by(state, ctx.seat)
    if not theirs:
        pc = require_living(state, ctx)
        why = "Whoever is Alone cannot join a friend" if "Alone" in pc.active else "Wait to be cast or drawn in"
        raise Illegal(f"{pc.name} is not in this scene. {why}.")
    if typed and (wanted := find_character(state, typed)) not in theirs:
        instead = listed((mid_sentence(each.name) for each in theirs), "or")
        raise Forbidden(f"You do not play {mid_sentence(wanted.name)} here. Act as {instead}.")
    return wanted if typed else theirs[0]


def require_fighters(state: SlasherState, ctx: Context) -> list[Fighter]:
    require_conflict(state)
    if fighters := fighters_of(state, ctx.seat):
        return fighters
    pc = require_living(state, ctx)
    raise Illegal(f"{pc.name} is not in this conflict. Anyone in the scene can use /conflict join.")
