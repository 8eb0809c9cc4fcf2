"""The demo's scripted players, who follow the adviser and move by ordinary posts wherever they can."""

from random import Random

from dreadpost.plugin import MY_SHEET, NEXT, Chat, Companions, Cue, Cues, Follow, Post, Seating
from dreadpost.plugin.text import bold, example, lines, plain, small
from dreadpost_rules.game import Advice
from dreadpost_rules.model import Seat
from dreadpost_rules.slasher.adviser import advise
from dreadpost_rules.slasher.characters import NameDice
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.slasher.posted import words_for
from dreadpost_rules.table.talk import Say

SCENES_BEFORE = 1


class Cast(Companions):
    people = ("Dex", "Mo", "Tess", "Robin", "Jules")
    first_seat = 4
    setup = {"title": "Last Night at Cutler Lake", "length": "evening", "premise": "lake", "pace": "24h"}

    def opening(self, seating: Seating) -> Cues:
        for seat, name in enumerate(self.people, 1):
            yield Cue(seat, "game join", {"name": name, "quick": True})
        yield Cue(1, "game start")
        yield from self._play(seating, until=SCENES_BEFORE + 1)
        seating.visitor = self.first_seat
        yield from self.answer(seating)

    def answer(self, seating: Seating) -> Cues:
        return self._play(seating, until=seating.record.view_as(SLASHER, None).scene + 2)

    def advice(self, seating: Seating) -> Post | None:
        advice = advise(seating.record.view_as(SLASHER, seating.visitor))
        if advice is None:
            return None
        words = None if advice.private else words_for(advice.filled())
        by_post = small(f"End your post with {example(words)}, or press **What now?** for a form.") if words else ""
        return Post(lines(bold(advice.what), plain(advice.why), by_post), buttons=[NEXT, MY_SHEET])

    def _play(self, seating: Seating, until: int) -> Cues:
        # A move is tried once in any one state of the game, so one that is refused cannot stall the rest.
        tried: set[tuple[int, Seat]] = set()
        while (view := seating.record.view_as(SLASHER, None)).table.phase == "playing" and view.scene < until:
            free = (s for s in view.table.players if not seating.taken(s) and (seating.record.moves, s) not in tried)
            # Those off screen go first and the framer last, and no chatter buries an attack that awaits the visitor.
            urgent = view.conflict and view.awaits(seating.visitor)
            seats = sorted(free, key=lambda seat: (seat == view.director, view.awaits(seat)))
            advised = (
                (seat, advise(seating.record.view_as(SLASHER, seat)))
                for seat in seats
                if view.awaits(seat) or not urgent
            )
            move = next(((s, each) for s, each in advised if each and (view.awaits(s) or not _is_cutaway(each))), None)
            if move is None:
                return
            tried.add((seating.record.moves, move[0]))
            yield _cue(*move, Random(seating.record.moves))


def _is_cutaway(advice: Advice) -> bool:
    return isinstance(advice.command, NameDice)


def _cue(seat: Seat, advice: Advice, rng: Random) -> Chat | Follow:
    command = advice.filled(advice.answers(rng.randrange))
    text, words = getattr(command, "text", ""), None if advice.private else words_for(command)
    if isinstance(command, Say):
        return Chat(seat, text)
    return Chat(seat, f"{text} [[{words}]]".strip()) if words else Follow(seat)
