"""A slasher game. Sheets and cards are public; the secrets are tags, orders, a held frame, ballots and wishes."""

from typing import Literal

from pydantic import Field

from dreadpost_rules.game import State
from dreadpost_rules.model import MAIN_ROOM, Model, Room, Seat
from dreadpost_rules.personal import CharacterName, Impersonal, Prose, SheetLabel
from dreadpost_rules.slasher.lengths import LENGTHS, Length, Pacing
from dreadpost_rules.slasher.pools import Pool

Arena = Literal["Social", "Fleeing", "Fighting"]
ARENAS: tuple[Arena, ...] = ("Social", "Fleeing", "Fighting")
Condition = Literal["Dead", "Pursued", "Alone", "Unprepared", "Foolish", "Bloodied", "Lame Duck"]
Kind = Literal["trait", "relationship", "object", "group"]
Answer = Literal["ask", "give", "blow"]
ANSWERS: tuple[Answer, ...] = ("ask", "give", "blow")
# What a framer means a scene to be. The slasher is expected in the first two.
Theme = Literal["attack", "search", "quarrel", "secret", "quiet"]
# What winning does, where the bot worded the stakes.
Prize = Literal["clue", "object", "exit", "luck", "omen"]
# Characters and sources draw on one series of ids.
Id = int
# The unidentified slasher.
MASK: Id = 0
MASK_NAME = "The slasher"
# 0 opened the conflict, and 1 was opened against.
Side = int


class Source(Model):
    """Named dice: a trait, a relationship, an object, or part of an NPC's profile."""

    id: Id
    kind: Kind
    # Empty for an NPC's dice that nobody has named yet.
    name: SheetLabel
    dice: Pool
    spotlight: bool = False
    # How many Blows an NPC takes before these dice are released.
    group: int | None = None
    # The card that an object's dice came from. A slasher's possession has none.
    home: int | None = None
    fixed: bool = False
    rolled: bool = False
    # For one of the slasher's labels, the scene in which it was glimpsed.
    seen_in: int = 0

    @property
    def vetoable(self) -> bool:
        """It is an object that somebody found, and nobody has rolled it yet."""
        return self.home is not None and not self.rolled


class Character(Model):
    """A PC, an NPC or the unidentified slasher."""

    id: Id
    name: CharacterName
    seat: Seat | None = None
    profile: Impersonal = ""
    stats: dict[Arena, Pool] = Field(default_factory=dict)
    sources: list[Source] = Field(default_factory=list)
    unnamed: dict[Kind, Pool] = Field(default_factory=dict)
    # The three chosen Conditions. Whoever has them also has Pursued and Dead.
    chosen: list[Condition] = Field(default_factory=list)
    active: list[Condition] = Field(default_factory=list)
    pawn: int | None = None
    slasher: bool = False
    # The scenes that they shared with the unidentified slasher.
    alibis: list[int] = Field(default_factory=list)
    # A timeout has spared their life, which it does once.
    reprieved: bool = False
    last_scene: int = 0
    # Their player has been told that a post brings nobody into a scene.
    told_off_screen: bool = False
    # The off-screen player who brought this NPC in, and plays it.
    voiced_by: Seat | None = None

    @property
    def alive(self) -> bool:
        return "Dead" not in self.active

    @property
    def innocent(self) -> bool:
        return self.seat is not None and not self.slasher

    @property
    def objects(self) -> list[Source]:
        return [source for source in self.sources if source.kind == "object"]

    @property
    def inactive(self) -> list[Condition]:
        """What they could still suffer, short of death."""
        possible: list[Condition] = ["Pursued", *self.chosen] if self.chosen else []
        return [condition for condition in possible if condition not in self.active]


class Card(Model):
    # Empty while the card is blank.
    name: Impersonal = ""
    dice: Pool = Field(default_factory=list)
    objects: list[Source] = Field(default_factory=list)
    # The scenes that were played here.
    scenes: list[int] = Field(default_factory=list)


class Scene(Model):
    card: int
    cast: list[Id]
    # Who has the framer's powers and plays the slasher and the NPCs. With nobody free to, the bot does.
    director: Seat | None
    conflicts_rolled: int = 0
    bloodshed: bool = False
    # A conflict has broken in, and the table has not yet been told that the scene goes on.
    interrupted: bool = False
    # Those who have faced the unidentified slasher in it.
    attacked: list[Id] = Field(default_factory=list)
    # The players who have marked their last line.
    finished: list[Seat] = Field(default_factory=list)
    # The players who have written something in it.
    spoken: list[Seat] = Field(default_factory=list)
    # A slasher has been in a conflict in it.
    struck: bool = False
    # The innocent PCs who have died in it.
    fallen: list[Id] = Field(default_factory=list)
    # Who has offered an omen, and who a clue.
    offered: dict[Literal["omen", "clue"], list[Seat]] = Field(default_factory=dict)
    # How far the scene had got when each off-screen player last added something.
    cut_away: dict[Seat, int] = Field(default_factory=dict)
    finale: bool = False
    theme: Theme = "attack"
    # A Social conflict has been opened in it.
    quarrelled: bool = False
    # The keys of the bot's stakes that have been played for in it.
    staked: list[Impersonal] = Field(default_factory=list)

    @property
    def calm(self) -> bool:
        return self.theme not in ("attack", "search")


class Orders(Model):
    """What to do on losing an exchange, said in advance."""

    answer: Answer = "ask"
    # The Conditions to take, in order. None named means any but Dead.
    conditions: list[Condition] = Field(default_factory=list)
    # After a Blow, go on with the dice already thrown.
    press_on: bool = False
    # Each is told once, when the order is carried out.
    blow_line: Prose = ""
    give_line: Prose = ""


class Fighter(Model):
    id: Id
    side: Side
    # What they have rolled in this conflict: stats by name, and sources by id.
    used: list[Impersonal] = Field(default_factory=list)
    # Secret until the dice are thrown.
    tags: list[Id] = Field(default_factory=list)
    committed: bool = False
    gave: bool = False
    # Their time ran out, so nobody waits for them again in this conflict.
    silent: bool = False
    blows: int = 0
    # They die if their side loses.
    mortal: bool = False
    prefers: Condition | None = None
    newly_alone: bool = False
    # They have taken this exchange's Blow, and an ally has yet to answer for theirs.
    stood: bool = False
    # They gave with a line of their own.
    told: bool = False
    # Their share of their side's faces, which leaves with them if they give.
    hand: list[int] = Field(default_factory=list)
    # Secret, and for this conflict alone. It goes before standing orders, and once its Blows are taken they give.
    plan: Orders | None = None


class Offer(Model):
    """Other stakes, proposed by one side."""

    side: Side
    stakes: Prose
    counter: Prose = ""
    lethal: bool
    deadlocked: bool = False


class Conflict(Model):
    number: int
    arena: Arena
    # What happens if the side that named the stakes wins, and what happens if the other does.
    stakes: Prose
    counter: Prose = ""
    named_by: Side = 0
    # What each side's winning does.
    prizes: tuple[tuple[Prize, ...], tuple[Prize, ...]] = ((), ())
    fighters: list[Fighter] = Field(default_factory=list)
    # Those who have given while an ally went on.
    out: list[Fighter] = Field(default_factory=list)
    # The side whose lives were asked for. After the reveal, the other's are at stake too.
    doomed: Side | None = None
    # It is in the finale, where a Blow keeps only its taker in.
    singly: bool = False
    offer: Offer | None = None
    have_offered: list[Side] = Field(default_factory=list)
    exchange: int = 1
    # The faces that each side has left, highest first.
    hands: list[list[int]] = Field(default_factory=lambda: [list[int](), list[int]()])
    # The side that has lost this exchange, and must take the Blow or give.
    beaten: Side | None = None
    # The side that took the last Blow.
    struggling: Side | None = None
    runners: Side | None = None
    fled_in: int = 0
    shifted_in: int = 0
    struck: list[Id] = Field(default_factory=list)
    # The labels that had been turned against the slasher when it came into this conflict.
    exposed: list[Id] = Field(default_factory=list)
    labels: int = 0
    # How many dice of each size each participant's occasion has given.
    thrown: dict[Impersonal, int] = Field(default_factory=dict)
    announced: Impersonal = ""

    @property
    def prompt(self) -> str:
        if self.offer:
            return f"stakes{self.number}-{len(self.have_offered)}{'d' if self.offer.deadlocked else ''}"
        return f"{'roll' if self.beaten is None else 'blow'}{self.number}-{self.exchange}"

    @property
    def begun(self) -> bool:
        return self.exchange > 1 or self.beaten is not None

    def side(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.side == side]

    def fighter(self, who: Id) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.id == who), None)


class Ballot(Model):
    suspects: list[Id]
    willing: bool
    # It counts if someone among the suspects does not stand.
    second: list[Id] = Field(default_factory=list)


class Premise(Model):
    # One of the bundled stories. Without it, the rest is the table's own.
    key: Impersonal = ""
    town: Prose = ""
    night: Prose = ""
    wrong: Prose = ""
    places: list[Impersonal] = Field(default_factory=list)
    objects: list[Impersonal] = Field(default_factory=list)


class HeldFrame(Model):
    """Written ahead of its turn, and secret until then."""

    seat: Seat
    location: Impersonal
    cast: list[Id]
    text: Prose
    # Its writer has left no order with a line since, so it is what a correction is for.
    latest: bool = True
    theme: Theme = "attack"


class Untold(Model):
    """A Blow or a death that came with no line."""

    seat: Seat
    scene: int
    condition: Condition | None
    # It came from a quarrel, and not from the slasher.
    social: bool = False
    # They have since written an ordinary post, which may have told it.
    posted: bool = False
    # The move in which it happened, once that is over.
    move: int = 0


class Omen(Model):
    """A die that waits for the slasher's next conflict."""

    # None for one that is gained by lurking, or won as stakes.
    seat: Seat | None
    lucky: bool
    sides: int


class Clue(Model):
    """A label that has been proposed."""

    seat: Seat
    name: Impersonal
    sides: int


class SlasherState(State):
    length: Length = "season"
    premise: Premise = Field(default_factory=Premise)
    serial: Id = MASK
    # PCs stand in joining order, which is the order of turns.
    characters: list[Character] = Field(default_factory=list)
    # The thirty dice as they were shuffled.
    deck: Pool = Field(default_factory=list)
    cards: list[Card] = Field(default_factory=list)

    turn: int = 0
    framer: Seat | None = None
    last_framer: Id = MASK
    # There is nobody to cast, and the table has been told.
    stalled: bool = False
    scenes: int = 0
    scene: Scene | None = None
    held: HeldFrame | None = None
    omens: list[Omen] = Field(default_factory=list)
    omens_offered: int = 0
    clues: list[Clue] = Field(default_factory=list)
    # Labels that have been turned against the slasher: those that it cannot roll next, and all there have been.
    exposed: list[Id] = Field(default_factory=list)
    explained: list[Id] = Field(default_factory=list)
    conflicts: int = 0
    conflict: Conflict | None = None
    # Where the latest conflict was opened.
    conflict_room: Room = MAIN_ROOM
    orders: dict[Id, Orders] = Field(default_factory=dict)
    # Dead PCs, the first to die first.
    deaths: list[Id] = Field(default_factory=list)
    hailed: Id | None = None
    # Each character's latest.
    untold: dict[Id, Untold] = Field(default_factory=dict)

    # None unless the vote is open.
    ballots: dict[Seat, Ballot] | None = None
    revealed: bool = False
    # How many scenes came before the reveal.
    revealed_after: int = 0
    # How often the slasher has struck since, and how many finales there have been.
    strikes: int = 0
    finales: int = 0
    # What each of several slashers would pick first. None unless they are dividing the inheritance.
    wishes: dict[Id, list[Impersonal]] | None = None

    def new_id(self) -> Id:
        self.serial += 1
        return self.serial

    def character(self, who: Id) -> Character:
        return next(character for character in self.characters if character.id == who)

    def pc(self, seat: Seat | None) -> Character | None:
        return next((pc for pc in self.pcs if pc.seat == seat), None)

    def in_scene(self, character: Character) -> bool:
        return self.scene is not None and character.id in self.scene.cast

    def orders_for(self, who: Id) -> Orders:
        fighter = self.conflict.fighter(who) if self.conflict else None
        return (fighter and fighter.plan) or self.orders.get(who) or Orders()

    @property
    def pacing(self) -> Pacing:
        return LENGTHS[self.length]

    @property
    def pcs(self) -> list[Character]:
        return [character for character in self.characters if character.seat is not None]

    @property
    def figures(self) -> list[Character]:
        """Everyone in the story. Once it has a face, the mask is nobody."""
        return [character for character in self.characters if character.id != MASK or not self.revealed]

    @property
    def cast(self) -> list[Character]:
        return [self.character(who) for who in self.scene.cast] if self.scene else []

    @property
    def slashers(self) -> list[Character]:
        return [character for character in self.figures if character.slasher]
