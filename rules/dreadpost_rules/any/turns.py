"""Who is awaited: nobody, everyone once a round, or each in their turn."""

import re
from collections.abc import Iterator
from contextlib import suppress

from dreadpost_rules.any import remarks
from dreadpost_rules.any.entries import DIE
from dreadpost_rules.any.events import Passed, RoundBegan, TurnBegan, TurnsSet
from dreadpost_rules.any.formulas import formula, throwable
from dreadpost_rules.any.rolls import dice_for
from dreadpost_rules.any.sheets import run_timers
from dreadpost_rules.any.state import MOST_NPCS, AnyGame, Place, Turns
from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Events, Wait
from dreadpost_rules.model import DAY, MINUTE, Illegal, Malformed, OverLimit, Refused, Seat, Unconfirmed, Untimely
from dreadpost_rules.names import counted, fold, listed, split, tidy, unused
from dreadpost_rules.personal import Prose
from dreadpost_rules.table.attendance import bench_absent
from dreadpost_rules.table.desk import call_gm
from dreadpost_rules.table.pace import Pace, span
from dreadpost_rules.table.players import speaker
from dreadpost_rules.table.prepared import BETWEEN_ROUNDS, round_begins
from dreadpost_rules.table.presence import ShowsOnBoard
from dreadpost_rules.table.talk import Say

USUAL_INITIATIVE = "1d20"
AT_ONCE = MINUTE
_INITIATIVE = re.compile(r"(.+?):? (?<![+\-] )((?:\d*d\d|[+-]?\d+$).*)", re.IGNORECASE)
# What people put between the names of an order, besides commas: arrows, "then", and a list's numbers.
_THEN = re.compile(
    r"(?:[-=]?>+|[→⇒➜➡»|])(?= *[^\W\d])|\b(?:and )?then\b|(?:^|(?<=[\s,]))\d\d?[.)](?= *[^\W\d])", re.IGNORECASE
)


class SetTurns(Command, kind="any.SetTurns"):
    turns: Turns
    # Names in their order or, if it is rolled, the NPCs, each with a roll or a total: "Ogre 1d20+2, Rats 12".
    order: str = ""
    # What each player rolls for their place.
    initiative: str = ""

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("playing")
        state.require_runner(ctx.actor)
        if (self.order and self.turns in ("free", "rounds")) or (self.initiative and self.turns != "rolled"):
            raise Malformed("An order is for fixed or rolled turns, and initiative for rolled ones. Leave that out.")
        ranked = (
            self._rolled(state, ctx) if self.turns == "rolled" else self._fixed(state, ctx) * (self.turns == "fixed")
        )
        untouched = state.turns != "free" and not (state.posted or state.writing or state.turn or state.gm_answers)
        state.turns, state.order = self.turns, [place for place, _ in ranked]
        if len(npcs := [place.npc for place in state.order if place.npc]) > MOST_NPCS:
            raise OverLimit(f"An order holds {MOST_NPCS} NPCs at most. Let several act as one.")
        yield TurnsSet(
            to=EVERYONE, turns=self.turns, order=[(name_at(state, place), n) for place, n in ranked], npcs=npcs
        )
        # A round in which nothing has happened is not used up, since timers count rounds.
        yield from _announce_turn(state) if untouched and state.order else begin_round(state, ctx)

    def _fixed(self, state: AnyGame, ctx: Context) -> list[tuple[Place, int | None]]:
        places: list[Place] = []
        for typed in split(_THEN.sub(",", self.order)):
            place = _place(state, typed)
            unused(name_at(state, place), (name_at(state, other) for other in places), "place in the order")
            places.append(place)
        rest = [Place(seat=seat) for seat in state.characters if Place(seat=seat) not in places]
        # A strange name beside a missing one is often a slip, or the name of a player.
        if rest and (npcs := [place.npc for place in places if place.npc]) and not ctx.confirmed:
            raise Unconfirmed(
                f"No character is called {listed(npcs, 'or')}, so that would make {counted(len(npcs), 'NPC')}. "
                f"You left out {listed(name_at(state, place) for place in rest)}, who would go last. Set that order?"
            )
        return [(place, None) for place in places + rest]

    def _rolled(self, state: AnyGame, ctx: Context) -> list[tuple[Place, int | None]]:
        rolls = dict.fromkeys(state.characters, self.initiative or USUAL_INITIATIVE)
        dice = found[0] if (found := re.search(rf"\b{DIE}", self.initiative.lower())) else USUAL_INITIATIVE
        npcs: list[tuple[Place, str]] = []
        for typed in split(_THEN.sub(",", self.order)):
            name, what = found.groups() if (found := _INITIATIVE.fullmatch(typed)) else (typed, dice)
            # A number with a sign is a bonus, and one without is a total.
            what = dice + what if what[0] in "+-" else what
            if (place := _place(state, name)).seat:
                rolls[place.seat] = what if found else rolls[place.seat]
            else:
                unused(place.npc, (other.npc for other, _ in npcs), "place in the order")
                npcs.append((place, what))
        ranked = []
        for number, (place, what) in enumerate([*((Place(seat=seat), what) for seat, what in rolls.items()), *npcs]):
            try:
                given = what.isdigit() and what != self.initiative
                spelt = (formula if given else throwable)(
                    what, state.characters[place.seat].entries if place.seat else {}
                )
            except Refused as fault:
                raise Illegal(f"{name_at(state, place)} cannot roll for a place. {fault}") from None
            occasion = f"round {state.round}/initiative {f'of seat {place.seat}' if place.seat else number}"
            ranked.append((place, sum(dice_for(spelt, occasion, ctx, seat=place.seat)[0])))
        # Players win ties.
        return [*sorted(ranked, key=lambda pair: -pair[1])]


class Pass(ShowsOnBoard, Command, kind="any.Pass"):
    """Ends the actor's turn, with or without a post."""

    text: Prose = ""

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("playing")
        name, holder = speaker(state, ctx), _holder(state, ctx.seat)
        # In rounds, the words around the brackets have taken the turn already.
        just_posted = holder in state.posted and state.table.heard.get(ctx.seat) == ctx.move
        if holder not in awaited(state) and not just_posted:
            raise Untimely("It is not your turn, so there is none to end. /next shows what is wanted.")
        if self.text:
            yield from Say(text=self.text).apply(state, ctx)
        elif holder not in state.writing and not just_posted:
            yield Passed(to=EVERYONE, names=[name], skipped=False)
        _finish(state, holder)


def name_at(state: AnyGame, place: Place) -> str:
    return state.characters[place.seat].name if place.seat else place.npc


def awaited(state: AnyGame) -> list[Seat]:
    """Whether they are here or not."""
    if state.gm_answers:
        seats = [state.table.host]
    elif state.order:
        seats = [state.order[state.turn].seat or state.table.host]
    else:
        seats = list(state.characters) if state.turns == "rounds" else []
    return [seat for seat in seats if seat not in state.posted]


def quiet_time(pace: Pace) -> int:
    """The seconds of silence after a post that end a turn."""
    return min(max((pace.seconds or DAY) // 10, 30), 10 * MINUTE)


def is_remark(state: AnyGame, ctx: Context, text: str) -> bool:
    """Whether these words leave the actor's turn untaken. Once it is begun, any words keep it open."""
    holder = _holder(state, ctx.seat)
    if holder in state.writing or holder not in awaited(state):
        return False
    if state.gm_answers:
        return remarks.is_chat(text) or not remarks.is_narration(text)
    if state.order:
        npc = state.order[state.turn].npc
        return remarks.is_chat(text) or bool(npc and not remarks.tells_of(text, [npc]))
    return bool(state.finished and state.finished[0] == holder and ctx.now - state.finished[1] < AT_ONCE)


def note_post(state: AnyGame, ctx: Context) -> None:
    if (holder := _holder(state, ctx.seat)) not in awaited(state):
        return
    if state.order or state.gm_answers:
        state.writing[holder] = ctx.now
    else:
        state.finished = holder, ctx.now
        _finish(state, holder)


def _finish(state: AnyGame, seat: Seat) -> None:
    state.writing.pop(seat, None)
    if seat not in state.posted:
        state.posted.append(seat)


def waits(state: AnyGame) -> list[Wait]:
    """The turn, and then the silence that is to end it for each who has posted."""
    turn, quiet = wait(state), quiet_time(state.table.pace)
    if not state.writing:
        return [turn]
    if late := tuple(seat for seat in turn.seats if seat not in state.writing):
        turn = turn._replace(seats=late)
    else:
        stake = f"They have posted. [[end]] ends the turn, as does silence for {span(quiet)}."
        turn = turn._replace(stake=stake, share=0, binding=False)
    return [turn, *(Wait(prompt, (), "", binding=False, seconds=quiet) for prompt in _silences(state))]


def _silences(state: AnyGame) -> dict[str, Seat]:
    """By prompt. Each post makes a new one, and so starts the time again."""
    return {f"quiet{seat}-{at}": seat for seat, at in state.writing.items()}


def wait(state: AnyGame) -> Wait:
    seats, round_ = tuple(awaited(state)), state.round
    if state.gm_answers:
        return Wait(
            f"answer{round_}", seats, f"Round {round_} is in, and the GM tells what comes of it.", binding=False
        )
    if state.order:
        place = state.order[state.turn]
        stake = f"It is {name_at(state, place)}'s turn. Post, and add [[end]] when you are done. Silence skips it."
        return Wait(f"turn{round_}-{state.turn}", seats, stake, binding=place.seat is not None)
    # With nobody here, rounds would pass with nobody to play them.
    ticking = any(not state.table.absent(seat) for seat in state.characters)
    stake = f"Round {round_} needs one post each, and goes on without any that are late."
    return Wait(f"round{round_}", seats, stake if seats else "", share=ticking)


def settle(state: AnyGame, ctx: Context) -> Events:
    """Goes on past whoever has posted or is absent, but not round and round a table that is empty."""
    table = state.table
    while state.turns != "free" and not all(map(table.absent, state.characters)):
        if not all(map(table.absent, awaited(state))):
            return
        yield from go_on(state, ctx)


def time_up(state: AnyGame, prompt: str, ctx: Context) -> Events:
    if quiet := _silences(state).get(prompt):
        _finish(state, quiet)
        return
    silent = [seat for seat in awaited(state) if seat in state.characters and not state.table.absent(seat)]
    if silent and not state.gm_answers:
        yield Passed(to=EVERYONE, names=[state.characters[seat].name for seat in silent], skipped=True)
    yield from go_on(state, ctx)


def go_on(state: AnyGame, ctx: Context) -> Events:
    table, state.posted, state.writing = state.table, [], {}
    if state.turn + 1 < len(state.order):
        state.turn += 1
        yield from _announce_turn(state)
    elif state.turns == "rounds" and table.waits_for_gm and not (state.gm_answers or table.absent(table.host)):
        state.gm_answers = True
        yield _turn_began(state, None, table.host)
        call = call_gm(table, wait(state).prompt, _timers_due(state))
        # The ping is enough, unless there is something that the table must not hear.
        if call.forecast or call.prepared:
            yield call
    else:
        yield from begin_round(state, ctx)


def begin_round(state: AnyGame, ctx: Context, *, announced: bool = False) -> Events:
    """In free posting a round is only the pace's length of time, which timers count, and it is not announced."""
    state.round, state.turn, state.posted, state.gm_answers = state.round + 1, 0, [], False
    state.writing = {}
    yield BETWEEN_ROUNDS
    yield from bench_absent(state, state.characters, ctx)
    if announced or state.turns != "free":
        seats = [] if state.order else [seat for seat in awaited(state) if not state.table.absent(seat)]
        yield RoundBegan(to=EVERYONE, round=state.round, seats=seats)
    yield from round_begins(state.round)
    yield from run_timers(state)
    if state.order:
        yield from _announce_turn(state)


def vacate(state: AnyGame, seat: Seat, ctx: Context) -> Events:
    """Takes a player who has left out of the order."""
    with suppress(ValueError):
        index = state.order.index(Place(seat=seat))
        del state.order[index]
        state.turn -= (mine := index == state.turn) or index < state.turn
        if not state.order:
            state.turns, state.turn = "rounds", 0
        elif mine:
            yield from go_on(state, ctx)


def _timers_due(state: AnyGame) -> Iterator[str]:
    for character in state.characters.values():
        for name, entry in character.hidden.items():
            if entry.due is not None and entry.due <= state.round + 1:
                told = ", and their player is told" if entry.tells == "player" else ""
                yield f"Time runs out for {character.name}'s {name}{told}."


def _announce_turn(state: AnyGame) -> Events:
    (seat,) = awaited(state)
    if not state.table.absent(seat):
        yield _turn_began(state, name_at(state, state.order[state.turn]), seat)


def _turn_began(state: AnyGame, name: str | None, seat: Seat) -> TurnBegan:
    return TurnBegan(to=EVERYONE, name=name, seat=seat, prompt=wait(state).prompt, quiet=quiet_time(state.table.pace))


def _holder(state: AnyGame, seat: Seat) -> Seat:
    """A deputy posts for the GM."""
    return state.table.host if state.table.is_gm(seat) else seat


def seat_called(state: AnyGame, typed: str) -> Seat | None:
    """By a character's whole name, or by one word of it."""
    names = {seat: fold(each.name) for seat, each in state.characters.items()}
    whole = [seat for seat, name in names.items() if name == fold(typed)]
    seats = whole or [seat for seat, name in names.items() if fold(typed) in name.split()]
    return seats[0] if len(seats) == 1 else None


def _place(state: AnyGame, typed: str) -> Place:
    return Place(seat=seat) if (seat := seat_called(state, typed)) else Place(npc=tidy(typed, "name"))
