"""Zombie survival as the table sees it."""

from dataclasses import replace
from functools import partial

from dreadpost_rules.audience import EVERYONE, Viewer
from dreadpost_rules.game import Command, Context, Event, Events, HouseRule, Rules, Wait
from dreadpost_rules.model import MAIN_ROOM, Illegal, Room, Seat, Untimely
from dreadpost_rules.names import listed, within
from dreadpost_rules.remarks import is_only_chat
from dreadpost_rules.table import clock
from dreadpost_rules.table.desk import call_gm
from dreadpost_rules.table.ending import close
from dreadpost_rules.table.presence import hear
from dreadpost_rules.table.viewing import table_view
from dreadpost_rules.zombie import (
    adviser,
    attacks,
    danger,
    dusk,
    ending,
    infection,
    last_word,
    missions,
    posted,
    survivors,
    teams,
    viewing,
)
from dreadpost_rules.zombie.adviser import NEGLECT
from dreadpost_rules.zombie.calling import call_for_help
from dreadpost_rules.zombie.day import Act, answer_veto, vetoed_roll
from dreadpost_rules.zombie.desk import all_threats
from dreadpost_rules.zombie.events import EveryoneActed, Healed, Rested, SheetChanged, ToolGiven
from dreadpost_rules.zombie.forecast import forecast
from dreadpost_rules.zombie.moves import MOVES
from dreadpost_rules.zombie.orders import ORDER_LIMIT
from dreadpost_rules.zombie.rewards import GiveTool
from dreadpost_rules.zombie.scenario import shorten
from dreadpost_rules.zombie.state import Zombie
from dreadpost_rules.zombie.tagging import unanswered
from dreadpost_rules.zombie.view import ZombieView

# The share of the pace that a newcomer waits when nobody else is in play. Others who have died can join them in it.
ARRIVAL = 1 / 96
ALL_CLEAR = "No threat is left. The GM can end the game in victory, or add one."


class ZombieRules(Rules[Zombie, ZombieView]):
    name = "zombie"
    title = "Zombie survival"
    state = Zombie
    moves = MOVES
    house_rules = {
        "difficulty": HouseRule(
            "How hard are the scenario's threats?",
            {"standard": "standard difficulty", "easy": "easy difficulty", "hard": "hard difficulty"},
        ),
        "ties": HouseRule(
            "Does matching a level beat it?",
            {"must-exceed": "a total must exceed the level", "equal-wins": "matching the level beats it"},
        ),
        "small-party": HouseRule(
            "Go easier on fewer than four survivors?",
            {"on": "a party under four owes fewer stacks a day", "off": "every stack is owed, however few survive"},
        ),
        "infection": HouseRule(
            "How catching is it?",
            {
                "written": "1 bite in 6 infects, and shows in 2 to 4 days",
                "looming": "somebody may have been bitten before the story began",
                "virulent": "2 bites in 6 infect, and show in 1 or 2 days",
            },
        ),
        "attacks": HouseRule(
            "Who may attack whom?",
            {
                "teams": "only rival teams may attack each other",
                "anyone": "anyone may attack anyone",
                "off": "no attacks",
            },
        ),
    }

    sheet_names = staticmethod(posted.sheet_names)
    read_roll = staticmethod(posted.roll)
    advise = staticmethod(adviser.advise)
    moments = staticmethod(last_word.moments)

    def players(self, state: Zombie) -> dict[Seat, str]:
        return {seat: survivor.name for seat, survivor in state.played.items()}

    def start(self, state: Zombie, ctx: Context) -> Events:
        if not state.living:
            raise Untimely("Nobody has joined yet. Players press Join, or use /game join; then start the game.")
        if not state.table.has_gm and not any(stack.threats for stack in state.stacks.values()):
            raise Illegal("With no GM there is nobody to write threats. Bring some with /gm threat import.")
        if not state.table.has_gm:
            state.toll = ending.toll_for(len(state.living))
            shorten(state)
        yield from infection.loom(state, ctx)
        yield from dusk.dawn(state, ctx)

    def leave(self, state: Zombie, seat: Seat, ctx: Context) -> Events:
        survivors.leave(state, seat)
        attacks.drop_broken(state)
        if state.table.phase == "playing" and not any(s.fate == "alive" for s in state.played.values()):
            yield from self.stop(state, ctx)
        elif not self.players(state) and not state.table.has_gm and seat == state.table.host:
            yield from close(state)

    def stop(self, state: Zombie, ctx: Context) -> Events:
        yield from ending.end("safe" if state.safe else "stuck" if state.mercy_offered else "abandoned", state)

    def roll(self, text: str) -> Command:
        return Act(text=text)

    def read_prose(self, state: Zombie, ctx: Context) -> Events:
        roll = vetoed_roll(state, ctx.seat)
        if roll and state.table.phase == "playing" and roll.room in (MAIN_ROOM, ctx.room):
            yield from answer_veto(roll, "", state, ctx)

    def post_refused(self, state: Zombie, ctx: Context, text: str) -> None:
        if survivor := state.living.get(ctx.seat):
            survivor.refused = True
            # Its words are narration enough for the move that puts it right.
            if text:
                hear(state, ctx, text)

    def leaves_when(self, state: Zombie, seat: Seat) -> str:
        return "at dusk" * survivors.stays_until_dusk(state, seat)

    def is_remark(self, state: Zombie, ctx: Context, text: str) -> bool:
        return is_only_chat(text)

    def ready_made(self, name: str) -> Command:
        return survivors.JoinReadyMade(name=name)

    def tagged(self, state: Zombie, seat: Seat) -> bool:
        survivor = state.living.get(seat)
        return bool(survivor and survivor.tagged and survivor.tagged.trait)

    def order_text(self, state: Zombie, seat: Seat) -> str:
        survivor = state.living.get(seat)
        return survivor.order.text if survivor and survivor.order else ""

    def reword_order(self, state: Zombie, seat: Seat, text: str) -> None:
        survivor = state.living.get(seat)
        if survivor and survivor.order:
            survivor.order.text = within(text, "order's narration", ORDER_LIMIT)
        else:
            super().reword_order(state, seat, text)

    def voice(self, state: Zombie, seat: Seat) -> str | None:
        zombie = infection.zombie_of(seat, state) if state.turned else None
        return zombie.name if zombie and seat not in state.living else None

    def waits(self, state: Zombie) -> list[Wait]:
        idle, gm = _idle(state), (state.table.host,)
        # With everyone benched, days would pass with nobody there to live them.
        ticking = bool(state.active or not state.living)
        if _ends_by_consent(state):
            idle = tuple(seat for seat, survivor in state.active.items() if seat in idle or not survivor.ready)
        waits = [Wait(f"day{state.day}", idle, partial(_stake, state) if idle else "", share=ticking)]
        if state.all_clear and state.table.has_gm:
            waits = [Wait(f"day{state.day}", gm, ALL_CLEAR, share=ticking, binding=False)]
        if _only_arrivals(state):
            waits.append(Wait("arrival", (), "Nobody is in play, so dawn comes early.", share=ARRIVAL))
        if owing := [roll.seat for roll in state.rolls if roll.vetoed and roll.room == MAIN_ROOM]:
            waits.append(Wait("veto", tuple(owing), "A vetoed narration needs rewriting.", share=0))
        if state.mercy_offered and state.table.has_gm:
            stake = "The party can do nothing more: without mercy, it is lost at dusk."
            waits.append(Wait("mercy", gm, stake, binding=False))
        elif state.gm_called:
            waits.append(Wait("gm", gm, "Everyone has acted, and the GM can end the day.", share=0))
        return waits

    def time_up(self, state: Zombie, prompt: str, ctx: Context) -> Events:
        if prompt == "mercy":
            yield from ending.end("stuck", state)
            return
        if state.safe and not (state.playing_on or state.rolls or any(s.order for s in state.active.values())):
            # Only the GM may end it, and meanwhile a won game must not be lost to silence.
            state.truce = True
        yield from dusk.fall(state, ctx)

    def settle(self, state: Zombie, ctx: Context) -> Events:
        yield from _shed_lost_rooms(state, ctx)
        attacks.drop_broken(state)
        yield from danger.warn(state, ctx)
        # An amendment or a newcomer can break the deadlock as well as mercy can.
        state.mercy_offered = state.mercy_offered and not state.safe and ending.is_stuck(state)
        table = state.table
        present = {seat: one for seat, one in state.active.items() if not (seat in table.away or one.leaving)}
        ready = all(s.ready and not unanswered(state, seat) for seat, s in present.items())
        # With no clock, nothing else would bring a newcomer's dawn.
        anyone = bool(present) or (table.pace.seconds is None and _only_arrivals(state))
        done = anyone and not any(seat in present for seat in _idle(state))
        if table.by_hand:
            yield from call_for_help(state, all_moved=done)
            if done and not state.gm_called:
                yield EveryoneActed(to=EVERYONE, gm=table.host, day=state.day)
            state.gm_called = done
        elif anyone and ready and not table.paused and not (state.mercy_offered and table.has_gm):
            yield from self._all_ready(state, ctx)
        else:
            yield from call_for_help(state, all_moved=done)
            state.gm_called = False

    def _all_ready(self, state: Zombie, ctx: Context) -> Events:
        """Brings dusk, or calls a GM who has the last word."""
        table = state.table
        if not table.waits_for_gm:
            yield from self.time_up(state, f"day{state.day}", ctx)
            yield from danger.warn(state, ctx) if table.phase == "playing" else ()
        elif not state.gm_called:
            state.gm_called = True
            # In the channel too, since the GM's DMs may be closed, and the players wonder what keeps dusk.
            yield EveryoneActed(to=EVERYONE, gm=table.host, day=state.day, last_word=True)
            yield call_gm(table, f"day{state.day}", last_word.outlook(state, ctx))

    def end_round(self, state: Zombie, ctx: Context) -> Events:
        # A GM who was called in private has been told who would die.
        warned = state.gm_called and not state.table.by_hand
        return dusk.EndDay().apply(state, replace(ctx, confirmed=ctx.confirmed or warned))

    def subjects(self, state: Zombie) -> list[str]:
        return [*super().subjects(state), *(placed.threat.name for placed in all_threats(state))]

    def give(self, what: str, to: str) -> Command:
        return GiveTool(tool=what, to=to)

    def rewind(self, state: Zombie, earlier: Zombie, *, secretly: bool) -> None:
        if not secretly:
            super().rewind(state, earlier, secretly=False)
            return
        # Only what the GM can change unseen. Who has said since that they are ready, for one, is public.
        state.script, state.turned = earlier.open_script(), earlier.turned
        state.runs, state.mission, state.lifted = earlier.runs, earlier.mission, earlier.lifted
        state.next_mission = earlier.next_mission
        for seat, survivor in state.survivors.items():
            survivor.infection = earlier.survivors[seat].infection

    def rewound(self, state: Zombie) -> None:
        for survivor in state.survivors.values():
            survivor.ready = survivor.leaving

    def view(self, state: Zombie, viewer: Viewer) -> ZombieView:
        return viewing.view(state, table_view(self, state, viewer))

    def rooms(self, state: Zombie) -> list[Room]:
        return [MAIN_ROOM, *(team.room for team in state.teams)]

    def room_of(self, state: Zombie, seat: Seat) -> Room:
        team = state.team_of(seat)
        return team.room if team and seat in state.played else MAIN_ROOM

    def belongs_in(self, state: Zombie, event: Event, made_in: Room) -> Room:
        return made_in if isinstance(event, Healed | Rested | SheetChanged | ToolGiven) else MAIN_ROOM

    def plays_in(self, state: Zombie, seat: Seat) -> Room:
        return self.room_of(state, seat) if state.mission else MAIN_ROOM


def _shed_lost_rooms(state: Zombie, ctx: Context) -> Events:
    """With no GM, nobody may be there to find a team another channel, so the game goes on without that team."""
    for room in [room for room in state.table.lost_rooms if room != MAIN_ROOM]:
        team = next((team for team in state.teams if team.room == room), None)
        if team and state.table.has_gm:
            continue
        if team:
            state.teams.remove(team)
            if state.mission:
                yield from missions.call_off(state, lost=team.name)
            yield teams.changed(state)
        # Unannounced, or the posts that are stranded in that room would be tried again, and lose it again.
        list(clock.regain(state, room, ctx))


def _only_arrivals(state: Zombie) -> bool:
    return bool(state.arrivals and not state.active)


def _ends_by_consent(state: Zombie) -> bool:
    """With no clock and no GM here, nothing but everyone's word will end this day."""
    return state.table.pace.seconds is None and not state.table.by_hand


def _idle(state: Zombie) -> tuple[Seat, ...]:
    done = state.acted
    return tuple(
        seat
        for seat, survivor in state.active.items()
        if not (seat in done or survivor.resting or survivor.ready)
        or (unanswered(state, seat) and not survivor.leaving)
    )


def _stake(state: Zombie) -> str:
    prospects = forecast(state)
    worst = [p for p in prospects if p.verdict == "neglected"][:2]
    risks = [f"Nobody is on {p.target.name}: {NEGLECT[p.cost]}." for p in worst]
    if short := [p.target.name for p in prospects if p.verdict == "failed"][:3]:
        risks.append(f"Help is still needed with {listed(short)}.")
    # Everyone gets the same words, so they hold for any team, and for someone on none.
    if state.mission:
        risks = [
            f"Each team needs its members' rolls for {state.mission.threat.name}.",
            *missions.left_out(state),
            *risks,
        ]
    risks = [*danger.warnings(danger.deadly(state, danger.wounds(state, prospects)), state), *risks]
    if _ends_by_consent(state):
        return " ".join([f"Day {state.day} ends when everyone is ready.", *risks])
    silence = "If you do nothing, you rest" + (", and a team with no roll scores 0." if state.mission else ".")
    return " ".join([f"Day {state.day} needs your move.", *risks, silence])


ZOMBIE = ZombieRules()
