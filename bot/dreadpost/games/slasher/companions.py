"""The demo's cast. Each frames from the bot's ideas, attacks once a scene, and leaves it to the visitor to cut."""

from collections import Counter
from itertools import cycle

from dreadpost.games.slasher.actions import SHEET
from dreadpost.games.slasher.buttons import fresh_buttons, own_buttons
from dreadpost.messages.board import MY_SHEET
from dreadpost.messages.post import Post
from dreadpost.messages.text import plain
from dreadpost.plugin.companions import Chat, Companions, Cue, Cues, Seating
from dreadpost_rules.model import Seat
from dreadpost_rules.slasher.moves import Move
from dreadpost_rules.slasher.view import Sheet, SlasherView

CAST = {
    1: ("Dex", "3 3 4", "Linebacker 2d6, Loyal 1d8", "My kid brother 1d10, Coach 2d4", "Foolish, Bloodied, Lame Duck"),
    2: ("Mo", "5 3 2", "Seen every film 2d6, Liar 1d8", "The video store 1d10, Dad 2d4", "Alone, Foolish, Unprepared"),
    3: ("Tess", "4 4 2", "School paper 2d6, Nosy 1d8", "The sheriff 1d10, My editor 2d4", "Alone, Bloodied, Foolish"),
    4: (
        "Robin",
        "3 4 3",
        "Track team 2d6, Stubborn 1d8",
        "My sister 1d10, Gran 2d4",
        "Unprepared, Bloodied, Lame Duck",
    ),
}
# What each says on finding themselves in a scene.
REMARKS = {
    1: ("“Okay, very funny. Whoever that is, I can see your boots.”", "“Everyone get behind me. No, further.”"),
    2: ("“This is the part where I'd be yelling at the screen.”", "“For the record, I voted for going home.”"),
    3: ("“Nobody touch anything. I want a photo first.”", "“Same date as last time. I looked it up.”"),
    4: ("“I know a way out the back. I think.”", "“Did anyone else hear that stop?”"),
}
# How each flees, and fights.
EFFORTS = {
    1: ("I put my shoulder down and go straight through.", "I grab the nearest heavy thing and swing."),
    2: ("I do not run upstairs. Nobody should ever run upstairs.", "I throw everything in reach, screaming."),
    3: ("I fire the flash in its face and duck.", "I pull a shelf down between us."),
    4: ("I take the fence like a hurdle.", "I wait until it is close, then kick for the knee."),
}
MENACE = (
    "It was behind you a moment ago. Now it is in front.",
    "It tilts its head, and keeps walking.",
    "Something metal drags along the wall, in no hurry at all.",
)
LABELS = {
    4: ("Hates the yearbook", "Knew your mother", "Owes the janitor", "Never forgave Coach"),
    6: ("Never runs",),
    8: ("Knows every shortcut",),
    10: ("The summer of the fire",),
}
# The moves that the game can be waiting for, with what to tell a visitor who has one.
PRESSING: dict[Move, str] = {
    "answer": "Somebody wants other stakes. Accept or refuse them.",
    "roll": "Press **Pick up dice**, tag what helps you, and roll. The best two dice on each side count.",
    "blow": "You lost that exchange. **Take the Blow** to fight on, or **Give** up the stakes.",
    "give": "You lost, and can take no more. **Give** up the stakes.",
    "frame": "It is your turn to set a scene for the others.",
    "identify": "The table is voting on who the slasher has been all along.",
    "claim": "Pick your share of the slasher's dice.",
}
SCENES_BEFORE = 2


class Cast(Companions):
    people = tuple(sheet[0] for sheet in CAST.values())
    first_seat = 4
    setup = {"title": "Last Night at Cutler Lake"}

    def __init__(self) -> None:
        self._done: set[tuple[object, ...]] = set()
        self._remarks = {seat: cycle(remarks) for seat, remarks in REMARKS.items()}

    def opening(self, seating: Seating) -> Cues:
        for seat, sheet in CAST.items():
            yield Cue(seat, "game join", dict(zip(SHEET, sheet, strict=True)))
        yield Cue(1, "game settings", {"rule": "labels entries"})
        yield Cue(1, "game start")
        for scene in range(1, SCENES_BEFORE + 1):
            yield from self.answer(seating)
            if scene == SCENES_BEFORE:
                seating.visitor = self.first_seat
            for seat in seating.record.view(None).table.waits[0].seats:
                yield Cue(seat, "scene end")
        yield from self.answer(seating)

    def answer(self, seating: Seating) -> Cues:
        # A cue is tried once in any one state of the game, so one that is refused cannot stall the rest.
        tried: set[tuple[object, ...]] = set()
        while seating.record.state.table.phase == "playing":
            record = seating.record
            cues = (cue for seat in CAST if not seating.taken(seat) for cue in self._wishes(seat, seating))
            cue = next((cue for cue in cues if (record.moves, *cue[:2]) not in tried), None)
            if cue is None:
                return
            tried.add((record.moves, *cue[:2]))
            yield cue

    def advice(self, seating: Seating) -> Post | None:
        view: SlasherView = seating.record.view(seating.visitor)
        can, awaited = view.you.can, any(seating.visitor in wait.seats for wait in view.table.waits)
        if awaited and (moves := [move for move in PRESSING if move in can]):
            stakes = f"At stake: {plain(max(view.conflict.stakes)).rstrip('.')}. " if view.conflict else ""
            mask = " You play the slasher in it." if moves[0] == "frame" and not view.revealed else ""
            return Post(stakes + PRESSING[moves[0]] + mask, buttons=[*own_buttons(view, moves), MY_SHEET])
        if "end" not in can:
            return None
        text = "Talk, find something useful or start a conflict." if "conflict" in can else "You are not in this scene."
        if (own := view.sheet_of(seating.visitor)) and not own.alive:
            text = f"{plain(own.name)} is dead, but you still take your turn to frame scenes."
        if view.you.acting_as and view.sheet(view.you.acting_as[0]).slasher:
            text = "You play the slasher here: press **Conflict** to strike."
        verbs = [verb for verb in ("conflict", "find") if verb in can]
        buttons = [*fresh_buttons(view, [*verbs, "cut"]), MY_SHEET]
        return Post(f"{text} **End the scene** moves the story on.", buttons=buttons)

    def _wishes(self, seat: Seat, seating: Seating) -> Cues:
        """What this companion would do now, the most pressing first."""
        view: SlasherView = seating.record.view(seat)
        can, own = view.you.can, view.sheet_of(seat)
        for motion in view.table.motions:
            if any(wait.prompt == motion.prompt and seat in wait.seats for wait in view.table.waits):
                yield Cue(seat, "vote", {"answer": "agree", "number": motion.number})
        if view.conflict:
            yield from self._fight(seat, view)
        elif "frame" in can:
            visitor = view.sheet_of(seating.visitor)
            idea = max(view.you.ideas, key=lambda idea: bool(visitor and visitor.name == idea.cast[0]))
            yield Cue(seat, "scene frame", {"location": idea.location, "cast": ", ".join(idea.cast), "text": idea.hook})
            yield Cue(seat, "scene pass")
        elif "identify" in can and not view.you.ballot:
            suspects = [(len(alibis), name) for name, alibis in view.suspects if name in self.people]
            yield Cue(seat, "slasher identify", {"suspects": min(suspects)[1] if suspects else view.suspects[0][0]})
        elif "claim" in can:
            yield Cue(seat, "slasher claim", {"wishes": next(iter(view.lots))})
        elif (
            "end" in can
            and (view.finished or not any(map(seating.taken, view.table.waits[0].seats)))
            and seating.visitor
        ):
            yield Cue(seat, "scene end")
        elif "conflict" in can and not view.table.motions:
            if own and own.in_scene and not own.slasher and self._once("remark", view.scene, seat):
                yield Chat(seat, next(self._remarks[seat]))
            elif self._all_have_spoken(view, seating):
                yield from self._strike(seat, view, seating)

    def _all_have_spoken(self, view: SlasherView, seating: Seating) -> bool:
        speakers = [s.seat for s in view.sheets if s.in_scene and s.seat and not (s.slasher or seating.taken(s.seat))]
        return all(("remark", view.scene, seat) in self._done for seat in speakers)

    def _strike(self, seat: Seat, view: SlasherView, seating: Seating) -> Cues:
        prey = [sheet for sheet in view.sheets if sheet.in_scene and sheet.alive and not sheet.slasher]
        if not (view.sheet(view.you.acting_as[0]).slasher and prey and self._once("strike", view.scene)):
            return
        # Masked, it stalks one at a time and kills nobody, so that the visitor lives to see the vote.
        prey.sort(key=lambda each: (not seating.taken(each.seat), each.seat == self.first_seat))
        victims = prey if view.revealed else prey[:1]
        names = [victim.name for victim in victims]
        yield Cue(
            seat,
            "conflict start",
            {
                "arena": "Fighting" if view.revealed or view.scene % 2 == 0 else "Fleeing",
                "against": ", ".join(names),
                "stakes": "Who sees the morning" if view.revealed else f"Whether {names[0]} gets away",
                "lethal": view.revealed,
            },
        )

    def _fight(self, seat: Seat, view: SlasherView) -> Cues:
        can, pickup, tracker = view.you.can, view.you.pickup, view.conflict
        assert tracker
        if "answer" in can:
            yield Cue(seat, "conflict answer", {"accept": True})
        elif pickup:
            fighter = view.sheet(pickup.names[0])
            if pickup.owes_label:
                yield Cue(seat, "slasher label", {"what": _labels(fighter)})
            elif not fighter.masked and self._once("tag", tracker.prompt, seat):
                yield Cue(seat, "tag", {"what": "all"})
            line = MENACE[view.scene % len(MENACE)] if fighter.slasher else EFFORTS[seat][tracker.arena != "Fleeing"]
            narrates = tracker.exchange == 1 and tracker.arena != "Social"
            yield Cue(seat, "roll", {"narration": line} if narrates else {})
        elif "give" in can:
            at_stake = any(each.mortal and each.awaited for each in tracker.participants)
            if "blow" in can and view.you.blow_costs and (at_stake or tracker.exchange == 1):
                yield Cue(seat, "conflict blow", {"condition": view.you.blow_costs[-1]})
            yield Cue(seat, "conflict give")

    def _once(self, *deed: object) -> bool:
        fresh = deed not in self._done
        self._done.add(deed)
        return fresh


def _labels(mask: Sheet) -> str:
    """Two entries, which has the slasher described in four conflicts."""
    left = Counter([*mask.unnamed.get("trait", ()), *mask.unnamed.get("relationship", ())])
    used = {entry.name for entry in mask.entries}
    entries = []
    for sides, count in list(left.items())[:2]:
        name = next((name for name in LABELS[sides] if name not in used), f"Something unsaid {len(used)}")
        entries.append(f"{name} {min(count, 3)}d{sides}")
    return ", ".join(entries)
