"""The demo's table: four wreckers in a lighthouse, what they fight there, and their GM."""

from dreadpost.plugin import Chat, Companions, Cue, Cues, Post, Seating
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.view import AnyView

GM, HEALER = 1, 3
TEMPLATE = "Wits: 0, Spot: 1d20+Wits, Hook: 1d20+6; 1d8+4, AC: 14, HP: 20/20"
SHEETS = {2: "Wits: +3", 3: "Wits: +1, Mend: 1d8+3", 4: "Wits: +2", 5: "Wits: +2"}
OGRE, GOBLIN = "HP: 26, AC: 11, Club: 1d20+6; 1d8+2", "HP: 6, AC: 12, Knife: 1d20+4; 1d4"
OPENING = "The lighthouse has been dark for three nights. Its door stands open, and the stairs are wet."
AMBUSH = "Something has been living in the lamp room, and it comes down the stairs with three of its friends."
ENDING = "The stairs are quiet. You climb to the lamp, and light it."
LINES = (
    "I hold the lantern high and go first.",
    "I keep one hand on the wall, and count my steps.",
    "I look back, to be sure that the boat is still there.",
    "I call out, and wish at once that I had not.",
    "I stay close to the others and say nothing.",
)
BLOWS = ("I swing the boathook low.", "I put my shoulder behind it.", "I wait for an opening, and take it.")


class Wreckers(Companions):
    people = ("The GM", "Isla", "Tam", "Odile", "Wren")
    first_seat = 2
    setup = {"title": "The Dark Light"}

    def opening(self, seating: Seating) -> Cues:
        yield Cue(GM, "table template", {"entries": TEMPLATE})
        for seat, entries in SHEETS.items():
            yield Cue(seat, "game join", {"name": self.people[seat - 1], "entries": entries})
        yield Cue(GM, "game start")
        yield Cue(
            GM, "table set", {"character": "Isla", "entries": "Marked: by the keeper", "rounds": 2, "tells": "player"}
        )
        yield Cue(GM, "table clock", {"name": "The tide", "value": "1/4"})
        yield Chat(GM, OPENING)
        yield Cue(GM, "table call", {"who": "all", "what": "Spot", "target": 12, "automatic": True})
        yield from self._post(seating, HEALER)

    def answer(self, seating: Seating) -> Cues:
        for seat in (*SHEETS, GM):
            if not seating.taken(seat):
                yield from self._post(seating, seat)

    def advice(self, seating: Seating) -> Post | None:
        view: AnyView = seating.record.view_as(ANY, seating.visitor)
        post = super().advice(seating)
        if post and (call := next((call for call in view.calls if seating.visitor in call.seats), None)):
            post.text = f"The GM wants a roll, so put it in your post:\n`I take a step inside. [[{call.what}]]`"
        elif post and seating.visitor in view.acting and seating.visitor not in view.writing and _foes(view):
            post.text = f"It is your turn, so attack in a post:\n`I swing. [[Hook vs {_foes(view)[0]} AC]] [[end]]`"
        return post

    def _post(self, seating: Seating, seat: int) -> Cues:
        view: AnyView = seating.record.view_as(ANY, seat)
        if view.table.phase != "playing" or not any(seat in wait.seats for wait in view.table.waits):
            return
        if seat == GM:
            yield from _run_the_table(view)
        elif seat in view.acting:
            yield Chat(seat, f"{_fight(view, seat)} [[end]]")
        else:
            rolls = "".join(f" [[{call.what}]]" for call in view.calls if seat in call.seats)
            yield Chat(seat, LINES[(seat + 3 * view.round) % len(LINES)] + rolls)


def _foes(view: AnyView) -> list[str]:
    return [npc.name for npc in view.npcs.values() if npc.fare not in (None, "down")]


def _fight(view: AnyView, seat: int) -> str:
    accept = " [[accept]]" * any(offer.sheet == seat for offer in view.offers)
    hurt = [name for other, name in view.table.players.items() if view.sheets[other].get("HP") != "20/20"]
    if seat == HEALER and view.round == 2:
        return f"I say the old words over the water. [[Blessed, 2 rounds]]{accept}"
    if seat == HEALER and view.round == 3 and hurt:
        return f"Hold still. [[{hurt[0]} HP +Mend]]{accept}"
    attack = "".join(f" [[Hook vs {foe} AC]]" for foe in (_foes(view)[-1:] if seat % 2 else _foes(view)[:1]))
    return f"{BLOWS[(seat + view.round) % len(BLOWS)]}{accept}{attack}"


def _run_the_table(view: AnyView) -> Cues:
    if view.order:
        cast, foes = list(view.table.players.values()), _foes(view)
        more = "Goblin" in view.kinds and len(view.npcs) == 4
        attacks = [f"[[Ogre: Club vs {cast[view.round % len(cast)]} AC]]"] * ("Ogre" in foes)
        attacks += [f"[[Goblins: Knife vs {cast[-1]} AC]]"] * (more or any("Goblin" in foe for foe in foes))
        words = "Another drops from the rafters. [[add Goblin]]" if more else "They come on again."
        yield Chat(GM, " ".join([words, *attacks, "[[end]]"]))
    elif view.npcs:
        yield Chat(GM, ENDING)
        yield Cue(GM, "game end")
    else:
        yield Cue(GM, "table npc", {"name": "Ogre", "entries": OGRE})
        yield Cue(GM, "table npc", {"name": "Goblin", "entries": GOBLIN, "count": 3})
        yield Chat(GM, f"{AMBUSH} [[order: {', '.join(view.table.players.values())}, Ogre, Goblins]]")
