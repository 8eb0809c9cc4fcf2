"""The demo's table: three wreckers in a lighthouse, and their GM."""

from dreadpost.plugin import Chat, Companions, Cue, Cues, Post, Seating
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.view import AnyView

GM = 1
SHEETS = {2: "Wits: +3, Nerve: +1", 3: "Wits: +1, Nerve: +3", 4: "Wits: +2, Nerve: +2"}
# What the GM tells in each round, and what is then called for.
SCENES = (
    ("The lighthouse has been dark for three nights. Its door stands open, and the stairs are wet.", "Spot"),
    ("In the keeper's room the table is laid for three. The plates are still warm.", "Dare"),
    ("Overhead, the great lamp begins to turn. Nobody has lit it.", "Spot"),
    ("On the gallery stands the keeper, facing the sea, with weed in his hair. He asks who is to relieve him.", "Dare"),
)
LINES = (
    "I hold the lantern high and go first.",
    "I keep one hand on the wall, and count my steps.",
    "I look back, to be sure that the boat is still there.",
    "I call out, and wish at once that I had not.",
    "I stay close to the others and say nothing.",
)


class Wreckers(Companions):
    people = ("The GM", "Isla", "Tam", "Odile")
    first_seat = 2
    setup = {"title": "The Dark Light"}

    def opening(self, seating: Seating) -> Cues:
        template = "Wits: 0, Nerve: 0, Spot: 1d20+Wits, Dare: 1d20+Nerve, Blood: 9/9"
        yield Cue(GM, "table template", {"entries": template})
        for seat, entries in SHEETS.items():
            yield Cue(seat, "game join", {"name": self.people[seat - 1], "entries": entries})
        yield Cue(GM, "game start")
        yield Cue(
            GM, "table set", {"character": "Isla", "entries": "Marked: by the keeper", "rounds": 2, "tells": "player"}
        )
        yield Cue(GM, "table clock", {"name": "The tide", "value": f"0/{len(SCENES)}"})
        yield Chat(GM, SCENES[0][0])
        yield Cue(GM, "table call", {"who": "all", "what": SCENES[0][1], "target": 12, "automatic": True})
        yield from self._post(seating, 3)

    def answer(self, seating: Seating) -> Cues:
        for seat in SHEETS:
            if not seating.taken(seat):
                yield from self._post(seating, seat)
        view: AnyView = seating.record.view_as(ANY, GM)
        if seating.taken(GM) or not view.gm_answers or view.table.phase != "playing":
            return
        yield Cue(GM, "table clock", {"name": "The tide", "value": "+1"})
        if view.round >= len(SCENES):
            yield Chat(GM, "The tide is in, and the boat is gone. Three of you climb to the lamp, and light it.")
            yield Cue(GM, "game end")
            return
        yield Chat(GM, f"{SCENES[view.round][0]} [[end]]")
        yield Cue(GM, "table call", {"who": "all", "what": SCENES[view.round][1], "target": 12, "automatic": True})

    def advice(self, seating: Seating) -> Post | None:
        view: AnyView = seating.record.view_as(ANY, seating.visitor)
        post = super().advice(seating)
        if post and (call := next((call for call in view.calls if seating.visitor in call.seats), None)):
            post.text = f"The GM wants a roll, so put it in your post:\n`I take a step inside. [[{call.what}]]`"
        return post

    def _post(self, seating: Seating, seat: int) -> Cues:
        view: AnyView = seating.record.view_as(ANY, seat)
        if view.table.phase == "playing" and any(seat in wait.seats for wait in view.table.waits):
            rolls = "".join(f" [[{call.what}]]" for call in view.calls if seat in call.seats)
            yield Chat(seat, LINES[(seat + 3 * view.round) % len(LINES)] + rolls)
