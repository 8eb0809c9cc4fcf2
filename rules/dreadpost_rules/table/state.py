from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from dreadpost_rules.audience import EVERYONE, Audience, Scope, in_room
from dreadpost_rules.dice.luck import LuckTally
from dreadpost_rules.model import MAIN_ROOM, Forbidden, Instant, Model, Room, Seat, Unavailable, Untimely
from dreadpost_rules.personal import CharacterName, Impersonal, Mark, Prose, Quoting, SheetLabel
from dreadpost_rules.table.pace import Pace

# A game that is over can still be undone. One that is closed cannot, and its seed is public.
Phase = Literal["lobby", "playing", "over", "closed"]
Joining = Literal["open", "ask", "closed"]
# Whatever the table's `joining`: they may join unasked, they must ask, or they may not even ask.
Standing = Literal["invited", "removed", "barred"]
# What an added channel is for. A thread is undecided until somebody says.
Use = Literal["story", "talk", "dice", "undecided"]
# Who saw one thing that a move did, as the two parts of an `Audience`, and what that was.
Gist = tuple[Scope, int, Quoting]


class Deadline(Model):
    since: Instant
    due: Instant
    reminded: bool = False
    # The move that began the wait. It counts secret moves too, so it is in no event or view.
    move: int = 0


class Motion(Model):
    """A decision that the table is voting on."""

    number: int
    question: Quoting
    decision: dict[Impersonal, Annotated[Any, Mark("quoting")]]
    mover: Seat
    votes: dict[Seat, bool]
    # Those who had gone quiet before it was moved, and have given no sign since.
    quiet: list[Seat] = Field(default_factory=list)
    # The players whom its question names, and those of them who have given a sign since it was moved.
    named: list[Seat] = Field(default_factory=list)
    present: list[Seat] = Field(default_factory=list)

    @property
    def prompt(self) -> str:
        return f"vote{self.number}"


class JoinRequest(Model):
    at: Instant
    name: CharacterName
    sheet: list[SheetLabel]
    # Whoever gave the command: the newcomer, or a player who names them as substitute.
    mover: Seat
    # Erasing either of them drops the whole request.
    command: Annotated[dict[str, Any], Mark("impersonal")]


class Channel(Model):
    """A channel or thread that the table has added. It is kept after it is dropped, for its part of the story."""

    id: int
    name: Impersonal
    use: Use = "undecided"
    # For a thread, its channel's id, and whether that is one of the game's.
    parent: int = 0
    of_the_game: bool = False
    # The game's own room that it counts as: a team's, for a thread in that team's channel.
    home: Room = MAIN_ROOM
    # The channel whose permissions say who may read it: itself, or a public thread's parent.
    guard: int
    # Some who can read the main channel could not read this one, when it was added.
    private: bool = False
    revealed: bool = False
    asked: bool = False
    dropped: bool = False
    # Once it has been deleted, a private one is shown only to these.
    writers: list[Seat] = Field(default_factory=list)
    # While it is undecided, the wait during which each seat last posted there.
    unheard: dict[Seat, Impersonal] = Field(default_factory=dict)

    @property
    def is_scene(self) -> bool:
        return bool(self.parent) and self.use == "story"


class Scene(Model):
    """Something that the GM has prepared. Its words stay in the journal, since every move reads the state."""

    # The move that holds them.
    move: int
    author: Seat
    # One of the game's moments, and its label.
    key: Impersonal
    when: Quoting
    # The move that told it. It is kept for as long as that can be undone.
    told: int = 0


class Step(NamedTuple):
    """A move that can be undone."""

    move: int
    # Where the state from before it is kept.
    slot: int
    gists: list[Gist]

    @property
    def seen(self) -> list[tuple[Audience, str]]:
        return [(Audience(scope, number), gist) for scope, number, gist in self.gists]


class Status(NamedTuple):
    name: Prose
    # How many more rounds begin before it ends.
    rounds: int | None = None


# A sheet once had one status, as bare text. The table's part of a state has no upgrades of its own.
Statuses = Annotated[list[Status], BeforeValidator(lambda kept: [[kept]] if isinstance(kept, str) else kept)]


class Table(Model):
    title: Impersonal = ""
    phase: Phase = "lobby"
    # It is closed, and stored only until its table has been told so.
    deleted: bool = False
    host: Seat
    # The host is a GM, who sees the secrets and does not play. Otherwise the host only runs the lobby and the clock.
    has_gm: bool = False
    deputies: list[Seat] = Field(default_factory=list)
    # Everyone who has ever been shown the secrets.
    insiders: list[Seat] = Field(default_factory=list)
    # None is open. A game that starts with None asks from then on.
    joining: Joining | None = None
    # The most players, or 0 for as many as the game takes.
    seats: int = 0
    requests: dict[Seat, JoinRequest] = Field(default_factory=dict)
    standing: dict[Seat, Standing] = Field(default_factory=dict)
    # Characters whose player was removed. They are away until a substitute comes.
    vacant: list[Seat] = Field(default_factory=list)
    house_rules: dict[Impersonal, Impersonal] = Field(default_factory=dict)
    content_limits: Impersonal = ""
    # Ordinary messages are part of the game.
    chat: bool = False
    channels: dict[Room, Channel] = Field(default_factory=dict)
    # A round that is ready early waits for the GM.
    last_word: bool = False
    scenes: list[Scene] = Field(default_factory=list)
    # By the keys of `Rules.characters`.
    statuses: dict[int, Statuses] = Field(default_factory=dict)

    pace: Annotated[Pace, Mark("impersonal")] = Field(default_factory=Pace)
    deadlines: dict[Impersonal, Deadline] = Field(default_factory=dict)
    paused: Deadline | None = None
    # While the X-card is up, when its own pause would end. The table's may be longer.
    x_card: Instant = 0
    # The added rooms in which it was last shown.
    x_card_rooms: list[Room] = Field(default_factory=list)
    # The rooms whose loss has stopped the clock, and when the table's own pause would have ended.
    lost_rooms: list[Room] = Field(default_factory=list)
    own_pause: Instant = 0
    dormant: bool = False
    last_move: Instant = 0
    # When each seat last did something in public, or the date until which they have said that they are away.
    seen: dict[Seat, Instant] = Field(default_factory=dict)
    # Only for games saved before `seen` was.
    host_seen: Instant = 0

    # The move in which each seat last posted in character, for an undo to count again.
    heard: dict[Seat, int] = Field(default_factory=dict)
    # Those who had posted, and whom an undo may ask again. Their next silence is no missed deadline.
    excused: list[Seat] = Field(default_factory=list)
    # The waits for which each seat has been offered the move that its prose names.
    offered: dict[Seat, list[Impersonal]] = Field(default_factory=dict)
    # Those who have been told that their posted move was not made, since chat was last on.
    told_chat_is_off: list[Seat] = Field(default_factory=list)
    missed: dict[Seat, int] = Field(default_factory=dict)
    away: dict[Seat, Instant] = Field(default_factory=dict)
    # Absences that have yet to begin, from and to.
    leaving: dict[Seat, tuple[Instant, Instant]] = Field(default_factory=dict)
    benched: list[Seat] = Field(default_factory=list)

    # When each seat began its epilogue, and until when a closed game takes an ordinary post as one.
    epilogues: dict[Seat, Instant] = Field(default_factory=dict)
    epilogues_until: Instant = 0

    # Signs the exports of a closed game. It is never shown.
    export_key: Impersonal = ""
    luck: LuckTally = Field(default_factory=LuckTally)
    motions: list[Motion] = Field(default_factory=list)
    motions_moved: int = 0
    # Each is a `Step`. Every move reads them all, and as anything but bare tuples they would be half of its reading.
    steps: list[tuple[int, int, list[Gist]]] = Field(default_factory=list)

    @property
    def gms(self) -> list[Seat]:
        return [self.host, *self.deputies] if self.has_gm else []

    @property
    def by_hand(self) -> bool:
        """There is no clock, and a GM is here to move the game on."""
        return self.pace.seconds is None and not all(map(self.absent, self.gms))

    @property
    def waits_for_gm(self) -> bool:
        """A GM has the last word, and is here to say it."""
        return self.last_word and not all(map(self.absent, self.gms))

    @property
    def untold(self) -> list[Scene]:
        return [scene for scene in self.scenes if not scene.told]

    @property
    def added_rooms(self) -> dict[Room, int]:
        """The channel of each added room that is still in the game."""
        return {room: channel.id for room, channel in self.channels.items() if not channel.dropped}

    @property
    def open_rooms(self) -> frozenset[Room]:
        return frozenset(room for room, channel in self.channels.items() if channel.revealed or not channel.private)

    def audience_of(self, room: Room) -> Audience:
        """Who is told of what belongs to this room: everyone, unless it is a private one that is still in the game."""
        channel = self.channels.get(room)
        return in_room(room) if channel and channel.private and not (channel.revealed or channel.dropped) else EVERYONE

    @property
    def dice_room(self) -> Room | None:
        return next((room for room, each in self.channels.items() if each.use == "dice" and not each.dropped), None)

    def room_for(self, channel_id: int | None) -> Room | None:
        """The added room of this channel, even if it has been dropped."""
        return next((room for room, channel in self.channels.items() if channel.id == channel_id), None)

    def use_of(self, room: Room | None) -> Use:
        return self.channels[room].use if room in self.channels else "story"

    def is_gm(self, seat: Seat | None) -> bool:
        return seat in self.gms

    def in_charge(self, seat: Seat | None) -> bool:
        """They are the host or a deputy, whether or not the game has a GM."""
        return seat == self.host or seat in self.deputies

    def is_removed(self, seat: Seat | None) -> bool:
        return seat in self.standing and self.standing[seat] != "invited"

    def absent(self, seat: Seat) -> bool:
        return seat in self.benched or seat in self.away

    def last_seen(self, seat: Seat) -> Instant:
        return self.seen.get(seat) or self.away.get(seat) or (self.host_seen if seat == self.host else self.last_move)

    def require_gm(self, seat: Seat | None) -> None:
        if not self.has_gm:
            raise Unavailable("This game has no GM. /help lists what you can do.")
        if not self.is_gm(seat):
            raise Forbidden("Only this game's GM can do that. /sheet shows what you can do.")

    def require_phase(self, *phases: Phase) -> None:
        if self.phase in phases:
            return
        if self.phase == "lobby":
            raise Untimely("The game has not started. Join with /game join; the host starts it with /game start.")
        if self.phase == "playing":
            raise Untimely("The game is under way, so that cannot be done now. /board shows how things stand.")
        raise Untimely("This game is over. Write your ending with /epilogue, or open another with /game new.")
