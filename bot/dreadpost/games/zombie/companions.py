"""The demo's party. They plan as the simulator's sensible table does, and one of them is the GM."""

from collections.abc import Iterator
from itertools import takewhile

from dreadpost.games.zombie import narration
from dreadpost.games.zombie.simulation.sensible import sensible
from dreadpost.games.zombie.words import button
from dreadpost.messages.board import END, MY_SHEET
from dreadpost.messages.post import Button, Post
from dreadpost.plugin.companions import PLAY_ON, Chat, Companions, Cue, Cues, Seating
from dreadpost_rules.model import Seat
from dreadpost_rules.zombie.day import Act
from dreadpost_rules.zombie.readymade import READY_MADE
from dreadpost_rules.zombie.rewards import Heal
from dreadpost_rules.zombie.state import Zombie
from dreadpost_rules.zombie.view import ZombieView

GM = 1
PARTY = dict(enumerate(READY_MADE[:5], GM + 1))
SECRETS = Button("Secrets (GM)", "secrets")


class Party(Companions):
    people = ("The GM", *(name for name, _, _ in PARTY.values()))
    first_seat = GM + 1
    setup = {"scenario": "low-water"}

    def opening(self, seating: Seating) -> Cues:
        yield Cue(GM, "game settings", {"rule": "difficulty easy"})
        for seat, (name, traits, tools) in PARTY.items():
            yield Cue(seat, "game join", {"name": name, "traits": traits, "tools": tools})
        yield Cue(GM, "game start")
        yield from _day(seating, list(PARTY))
        yield Cue(GM, "gm day")
        # So that the GM's seat has a secret to read.
        yield Cue(GM, "gm infection", {"survivor": self.people[-1], "action": "infect", "days": 3})
        # Two are up early, so that the visitor arrives to a story and some dice.
        rolls = (cue for cue in _day(seating, list(PARTY)[1:]) if cue.command != "rest")
        yield from takewhile(lambda cue: len(_state(seating).rolls) < 2, rolls)
        yield Chat(GM, narration.WELCOME)

    def answer(self, seating: Seating) -> Cues:
        day, view = _state(seating).day, seating.record.view(seating.visitor)
        if view.table.phase != "playing":
            return
        free = [seat for seat in _state(seating).active if not seating.taken(seat)]
        for seat in free:
            if "renarrate" in (offers := seating.record.view(seat).offers):
                yield Cue(seat, "roll", {"narration": narration.SECOND_TRY})
            if "defend" in offers:
                yield Cue(seat, "roll")
        if not _undecided(view):
            yield from _day(seating, [seat for seat in free if _undecided(seating.record.view(seat))])
            # A visitor who is only the GM ends the day themselves.
            if not seating.taken(GM) or len(free) < len(_state(seating).active):
                for seat in free:
                    if _state(seating).day == day and "ready" in seating.record.view(seat).offers:
                        yield Cue(seat, "ready")
        if not seating.taken(GM):
            yield from _writer(seating.record.view(GM))

    def advice(self, seating: Seating) -> Post | None:
        view: ZombieView = seating.record.view(seating.visitor)
        idle = [seat for wait in view.table.waits for seat in wait.seats if not seating.taken(seat) and seat != GM]
        if view.desk and view.safe:
            return Post("The survivors are safe, and you can end the game in victory.", buttons=[END, SECRETS])
        if view.desk and not idle:
            text = "End the day when you like. **Secrets** shows who is infected and what is coming."
            return Post(text, buttons=[button("end day", view.day), SECRETS])
        if view.desk:
            text = "The survivors have yet to act. **Secrets** shows who is infected and what is coming."
            return Post(text, buttons=[PLAY_ON, SECRETS])
        if _undecided(view):
            text = "**Act** against a threat, or **Rest** to get your traits back. The others go after you."
            text = text if _state(seating).rolls else f"Scroll up for last night's dusk and today's threats. {text}"
            offers = [offer for offer in ("act", "rest") if offer in view.offers]
            return Post(text, buttons=[*(button(offer, view.day) for offer in offers), MY_SHEET])
        if "ready" in view.offers:
            text = "Scroll up for what the others did. Dusk falls when everyone is **Ready**."
            return Post(text, buttons=[button("ready", view.day)._replace(style="primary"), MY_SHEET])
        return None


def _state(seating: Seating) -> Zombie:
    state = seating.record.state
    assert isinstance(state, Zombie)
    return state


def _undecided(view: ZombieView) -> bool:
    sheet = view.own and view.own.sheet
    return bool(sheet and sheet.fate == "alive" and "rest" in view.offers and not (sheet.today or sheet.ready))


def _day(seating: Seating, seats: list[Seat]) -> Iterator[Cue]:
    plan = _state(seating).model_copy(deep=True)
    for seat, move in sensible(plan, seats):
        if isinstance(move, Act):
            yield Cue(
                seat, "tag", {"what": ", ".join([move.trait or "", *(move.tools or ())]), "against": move.against}
            )
            hand = seating.record.view(seat).own.hand
            if hand and hand.target:
                text = narration.attempt(hand.target.name, leads=hand.leads, turn=seat + plan.day * 2)
                yield Cue(seat, "roll", {"narration": text})
        else:
            yield Cue(seat, "reward", {"heal": move.survivor} if isinstance(move, Heal) else {"bonus": True})
        after = _state(seating)
        # A refused move, as in a paused game, would be asked for again and again.
        if plan.rolls == after.rolls and plan.survivors == after.survivors:
            break
        # The plan goes on from the dice as they fell.
        plan.rolls = after.rolls
        plan.survivors.update(after.survivors)
    for seat in seats:
        if _undecided(seating.record.view(seat)):
            yield Cue(seat, "rest")


def _writer(view: ZombieView) -> Cues:
    if view.safe and view.table.phase == "playing":
        yield Chat(GM, "That is two stacks finished. Well played, all of you.")
        yield Cue(GM, "game end")
    elif "mercy" in view.offers:
        yield Cue(GM, "gm mercy")
