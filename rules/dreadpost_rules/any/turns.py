"""Who is awaited: nobody, everyone once a round, or each in their turn."""

from collections.abc import Iterator

from dreadpost_rules import remarks
from dreadpost_rules.any.events import FightEnded, Passed, RoundBegan, TurnBegan
from dreadpost_rules.any.sheets import run_timers
from dreadpost_rules.any.state import AnyGame, Earlier, Keeper, Place, SheetId
from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Events, Wait
from dreadpost_rules.model import DAY, MINUTE, Seat, Untimely
from dreadpost_rules.names import capped, listed
from dreadpost_rules.personal import Prose
from dreadpost_rules.table.attendance import bench_absent
from dreadpost_rules.table.desk import call_gm
from dreadpost_rules.table.pace import Pace, span
from dreadpost_rules.table.players import called, speaker
from dreadpost_rules.table.prepared import BETWEEN_ROUNDS, round_begins
from dreadpost_rules.table.presence import ShowsOnBoard
from dreadpost_rules.table.talk import Say

AT_ONCE = MINUTE


class Pass(ShowsOnBoard, Command, kind="any.Pass"):
    """Ends the actor's turn, with or without a post."""

    text: Prose = ""

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("playing")
        holder = _holder(state, ctx.seat)
        # A host with no character is awaited only for NPCs, and speaks as the first of them.
        only_npcs = not called(state, ctx.seat, ctx) and holder in awaited(state)
        npc = state.sheet(acting(state)[0]).name if only_npcs else None
        name = npc or speaker(state, ctx)
        # In rounds, the words around the brackets have taken the turn already.
        just_posted = holder in state.posted and state.table.heard.get(ctx.seat) == ctx.move
        if holder not in awaited(state) and not just_posted:
            raise Untimely("It is not your turn, so there is none to end. /next shows what is wanted.")
        if self.text:
            yield from Say(text=self.text, npc=npc).apply(state, ctx)
        elif holder not in state.writing and not just_posted:
            yield Passed(to=EVERYONE, names=[name], skipped=False)
        _finish(state, holder)

    def is_sure(self, state: AnyGame, ctx: Context) -> bool:
        # Its words are those of a post, which have been heard in this room already.
        return state.table.phase == "playing" and _holder(state, ctx.seat) in awaited(state)


def acting(state: AnyGame) -> list[SheetId]:
    """Those in the order whose turn it is."""
    return [sheet for sheet, _ in state.order[state.turn : state.turn + state.acting] if not state.is_down(sheet)]


def awaited(state: AnyGame) -> list[Seat]:
    """Whether they are here or not."""
    if state.gm_answers:
        # The table may since have gone on without its GM.
        seats = state.table.gms[:1]
    elif state.order:
        # One player takes the turn of what the table shares.
        sheets = [sheet for sheet in acting(state) if not (state.posted and state.keeper(sheet) == "table")]
        seats = list(dict.fromkeys(seat for sheet in sheets for seat in takers(state, sheet)))
    else:
        seats = list(state.characters) if state.turns == "rounds" else []
    return [seat for seat in seats if seat not in state.posted]


def takers(state: AnyGame, sheet: SheetId) -> list[Seat]:
    """Who is awaited for this sheet's turn."""
    keeper = state.keeper(sheet)
    return [keeper] if isinstance(keeper, int) else [state.table.host] if keeper == "gm" else list(state.characters)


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
        sheets = acting(state)
        npcs = [state.npcs[sheet].name for sheet in sheets if sheet in state.npcs]
        return remarks.is_chat(text) or not (holder in sheets or remarks.tells_of(text, [*npcs, "monster foe"]))
    follows_on = state.finished and state.finished[0] == holder and ctx.now - state.finished[1] < AT_ONCE
    return bool(follows_on) or remarks.is_only_chat(text)


def note_post(state: AnyGame, ctx: Context) -> None:
    if (holder := _holder(state, ctx.seat)) not in awaited(state):
        return
    if state.order or state.gm_answers:
        state.writing[holder] = ctx.now
    else:
        state.finished = holder, ctx.now
        _finish(state, holder)


def hold_turn(state: AnyGame, ctx: Context) -> bool:
    return bool(state.order) and state.writing.pop(_holder(state, ctx.seat), None) is not None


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
        stake = f"Round {round_} is in, and the GM tells what comes of it."
        return Wait(f"answer{round_}", seats, stake, binding=False)
    if state.order:
        sheets = acting(state)
        names = listed(capped([state.sheet(sheet).name for sheet in sheets], 6)) or "nobody"
        stake = f"It is {names}'s turn. Post, and add [[end]] when you are done. Silence skips it."
        return Wait(f"turn{round_}-{state.turns_begun}", seats, stake, binding=set(seats) <= set(sheets))
    # With nobody here, rounds would pass with nobody to play them.
    ticking = any(not state.table.absent(seat) for seat in state.characters)
    stake = f"Round {round_} needs one post each, and goes on without any that are late."
    return Wait(f"round{round_}", seats, stake if seats else "", share=ticking)


def settle(state: AnyGame, ctx: Context) -> Events:
    """Goes on past whoever has finished or is absent, but not round and round a table that is empty."""
    table = state.table
    while state.turns != "free" and all(map(table.absent, awaited(state))):
        if all(map(table.absent, state.characters)):
            return
        if state.order and not state.posted and all(_is_out(state, sheet) for sheet, _ in state.order):
            return
        yield from go_on(state, ctx)


def time_up(state: AnyGame, prompt: str, ctx: Context) -> Events:
    if quiet := _silences(state).get(prompt):
        _finish(state, quiet)
        return
    due = acting(state) if state.order else state.characters
    late = [seat for seat in awaited(state) if seat not in state.writing]
    silent = [seat for seat in late if seat in due and not state.table.absent(seat)]
    if state.table.host in late:
        silent += [sheet for sheet in due if state.keeper(sheet) == "gm"]
    if silent and not state.gm_answers:
        yield Passed(to=EVERYONE, names=[state.sheet(sheet).name for sheet in silent], skipped=True)
    yield from go_on(state, ctx)


def go_on(state: AnyGame, ctx: Context) -> Events:
    table, state.posted, state.writing = state.table, [], {}
    foes = [sheet for sheet, _ in state.order if state.keeper(sheet) == "gm"]
    if state.earlier and foes and all(map(state.is_down, foes)):
        yield from go_back(state, ctx)
    elif not all(_is_out(state, sheet) for sheet, _ in state.order[state.turn + state.acting :]):
        yield from begin_turn(state, state.turn + state.acting)
    elif state.turns == "rounds" and table.waits_for_gm and not (state.gm_answers or table.absent(table.host)):
        state.gm_answers = True
        yield _turn_began(state, [], [table.host])
        call = call_gm(table, wait(state).prompt, _timers_due(state))
        # The ping is enough, unless there is something that the table must not hear.
        if call.forecast or call.prepared:
            yield call
    else:
        yield from begin_round(state, ctx)


def go_back(state: AnyGame, ctx: Context) -> Events:
    """Ends a fight, and returns to the turns from before it."""
    earlier, state.earlier = state.earlier or Earlier(), None
    withdraw(state, [place.sheet for place in state.order])
    state.order = [place for place in earlier.order if place.sheet in state.sheets]
    state.turns = earlier.turns if state.order or not earlier.order else "rounds"
    yield FightEnded(to=EVERYONE, turns=state.turns)
    yield from begin_round(state, ctx)


def withdraw(state: AnyGame, sheets: list[SheetId]) -> None:
    for sheet in state.npcs.keys() & sheets:
        state.npcs[sheet].withdrawn = True


def begin_round(state: AnyGame, ctx: Context, *, announced: bool = False) -> Events:
    """In free posting a round is only the pace's length of time, which timers count, and it is not announced."""
    state.round, state.posted, state.writing, state.gm_answers = state.round + 1, [], {}, False
    state.turn = state.acting = state.turns_begun = 0
    yield BETWEEN_ROUNDS
    yield from bench_absent(state, state.characters, ctx)
    if announced or state.turns != "free":
        seats = [] if state.order else [seat for seat in awaited(state) if not state.table.absent(seat)]
        yield RoundBegan(to=EVERYONE, round=state.round, seats=seats)
    yield from round_begins(state.round)
    yield from run_timers(state)
    if state.order:
        yield from begin_turn(state, 0)


def begin_turn(state: AnyGame, start: int) -> Events:
    """Gives the turn to the first in play from this place on, and to those of the same side who come straight after."""
    playing = [at for at in range(start, len(state.order)) if not _is_out(state, state.order[at].sheet)]
    state.turn, state.acting, state.turns_begun = next(iter(playing), start), 0, state.turns_begun + 1
    for at in playing:
        if _side(state, state.order[at].sheet) != _side(state, state.order[state.turn].sheet):
            break
        state.acting = at + 1 - state.turn
    yield from announce_turn(state, awaited(state))


def announce_turn(state: AnyGame, seats: list[Seat]) -> Events:
    if here := [seat for seat in seats if not state.table.absent(seat)]:
        sheets = [sheet for sheet in acting(state) if not set(takers(state, sheet)).isdisjoint(here)]
        yield _turn_began(state, [state.sheet(sheet).name for sheet in sheets], here)


def join_order(state: AnyGame, at: int, place: Place) -> None:
    """Beside those of its side whose turn it is, it shares that turn."""
    start, end = state.turn, state.turn + state.acting
    between = state.order[at:start] + state.order[end:at]
    beside = state.acting and _side(state, place.sheet) == _side(state, state.order[start].sheet)
    state.order.insert(at, place)
    if start < at < end or (beside and all(_is_out(state, sheet) for sheet, _ in between)):
        state.turn = min(start, at)
        state.acting = max(end, at) + 1 - state.turn
    elif at <= start:
        state.turn += 1


def leave_order(state: AnyGame, sheet: SheetId) -> bool:
    """False if it was not there."""
    at = next((at for at, place in enumerate(state.order) if place.sheet == sheet), None)
    if at is None:
        return False
    del state.order[at]
    if at < state.turn:
        state.turn -= 1
    elif at < state.turn + state.acting:
        state.acting -= 1
    if not state.order:
        state.turns, state.turn, state.earlier, state.posted = "rounds", 0, None, []
    state.writing = {seat: since for seat, since in state.writing.items() if state.order and seat in awaited(state)}
    return True


def _is_out(state: AnyGame, sheet: SheetId) -> bool:
    return state.is_down(sheet) or all(map(state.table.absent, takers(state, sheet)))


def _side(state: AnyGame, sheet: SheetId) -> Keeper | None:
    """Neighbours in the order who are on one side are one wait."""
    keeper = state.keeper(sheet)
    return None if state.together and isinstance(keeper, int) else keeper


def _timers_due(state: AnyGame) -> Iterator[str]:
    for character in state.sheets.values():
        for name, entry in character.hidden.items():
            if entry.due is not None and entry.due <= state.round + 1:
                told = ", and their player is told" if entry.tells == "player" else ""
                yield f"Time runs out for {character.name}'s {name}{told}."


def _turn_began(state: AnyGame, names: list[str], seats: list[Seat]) -> TurnBegan:
    return TurnBegan(
        to=EVERYONE,
        name=next(iter(names), None),
        seat=seats[0],
        more_names=names[1:],
        more_seats=seats[1:],
        prompt=wait(state).prompt,
        quiet=quiet_time(state.table.pace),
    )


def _holder(state: AnyGame, seat: Seat) -> Seat:
    """A deputy posts for the GM."""
    return state.table.host if state.table.is_gm(seat) else seat
