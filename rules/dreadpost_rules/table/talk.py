"""Words that change nothing in the game."""

from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Protocol, runtime_checkable

from pydantic import Field

from dreadpost_rules.audience import GM, in_room, only
from dreadpost_rules.game import Command, Context, Events, State, Writing
from dreadpost_rules.model import (
    MAIN_ROOM,
    Ambiguous,
    Elsewhere,
    Forbidden,
    Illegal,
    Malformed,
    NotFound,
    Refused,
    Seat,
    Unavailable,
    Unknown,
)
from dreadpost_rules.names import TEXT_LIMIT, fold, tidy, unused, within
from dreadpost_rules.personal import Prose, prose_in
from dreadpost_rules.remarks import is_only_chat
from dreadpost_rules.table import suggestions
from dreadpost_rules.table.asides import EpiloguePosted, FreeRolled, FromMessage, Pictured, Posted, SecretRoll, checksum
from dreadpost_rules.table.attendance import make_move
from dreadpost_rules.table.channels import hear_later
from dreadpost_rules.table.ending import EpilogueTaken, WriteEpilogue, awaits_epilogue
from dreadpost_rules.table.events import Said, Whispered
from dreadpost_rules.table.players import called, speaker
from dreadpost_rules.table.presence import hear, present
from dreadpost_rules.table.steps import in_steps, rehearse
from dreadpost_rules.table.stopping import require_running

# Only a post that is sent as a file can come near it.
LONGEST_POST = 5 * TEXT_LIMIT
CHAT_OFF = (
    "Posts are no part of this game, so no move was made. /game settings chat turns them on. "
    "Or hold your post, and choose Apps, then Play this post."
)
EPILOGUE_WORDS = ("epilogue", "my epilogue", "epilog")


class Say(Command, kind="table.Say"):
    attends = False
    text: Prose
    npc: str | None = None

    def apply(self, state: State, ctx: Context) -> Events:
        voice = ctx.rules.voice(state, ctx.seat)
        if self.npc is None:
            name = voice or speaker(state, ctx)
        elif played := [npc for npc in ctx.rules.npcs_of(state, ctx.seat) if fold(npc) == fold(self.npc)]:
            name = played[0]
        elif ctx.rules.narrates(state, ctx.seat):
            name = unused(tidy(self.npc, "name"), ctx.rules.players(state).values(), "player's character")
        else:
            raise Forbidden(
                "Only whoever runs the story just now can speak as an NPC. Leave that out to speak yourself."
            )
        room = in_room(ctx.room or MAIN_ROOM)
        if not ctx.rules.viewer(state, ctx.seat).sees(room):
            raise Forbidden("This is another team's channel. Speak in your own, or in the main one.")
        yield from self.told(Said(to=room, author=ctx.seat, text="", name=name, npc=self.npc is not None))
        yield from present(state, ctx)
        hear(state, ctx, "" if self.npc else self.text)

    def told(self, blank: Said) -> Events:
        yield blank.model_copy(update={"text": _words(self.text)})


class SayWithPicture(Say, FromMessage, kind="table.SayWithPicture"):
    """`message` shows the picture already."""

    image: Prose = Field(default="", exclude=True)

    def told(self, blank: Said) -> Events:
        yield Pictured(**blank.model_dump(), message=self.message, images=[self.image])
        if self.text:
            yield from super().told(blank)


class SpokeAsNpc(Command, kind="table.SpokeAsNpc"):
    """A post that has been heard turns out to be an NPC's words, and so may take that NPC's turn."""

    attends = False

    def apply(self, state: State, ctx: Context) -> Events:
        hear(state, ctx)
        yield from ()


class NotSeated(Forbidden):
    """A message from somebody with no seat, or in a game that is closed. Nothing of it is kept."""


class ChatOff(Unavailable):
    """A move in a post, at a table that has turned that off."""


class NearlyAMove(Malformed):
    """Words that would have made a move, had they stood in double brackets."""


class BadDice(Malformed):
    """Free rolls in a post that cannot be made."""


@runtime_checkable
class Spoilable(Protocol):
    """An event whose result can be shown under a spoiler."""

    def put_under_spoiler(self) -> None: ...


class Seen(Enum):
    """What the journal has of a message already."""

    NEVER = auto()
    # It knows the message, and none of its words.
    WORDLESS = auto()
    KEPT = auto()


class MoveStatus(Enum):
    """How the move in a post's brackets stands."""

    TO_MAKE = auto()
    # It is tried, to learn whether it could be made, and nothing is stored.
    TO_TRY = auto()
    # Its writer is still to mend or confirm it, so the post does not take their turn.
    REFUSED = auto()
    # It was made under another message's id, such as a proxy's original.
    MADE = auto()
    # Its writer has said that it holds none, so the post takes the turn that its question held back.
    DECLINED = auto()


class Asked(Enum):
    """How a post's writer brought it to the bot, which matters where chat is off."""

    NOT = auto()
    BY_MENTION = auto()
    # Or by a button. It counts wherever it is.
    BY_COMMAND = auto()


class HearPost(FromMessage, kind="table.HearPost"):
    """An ordinary message. It shows that its writer is here, its words join the story, and its brackets are a move."""

    text: Prose = ""
    # The journal keeps a post's words only in its event, from which a deletion takes them.
    images: list[Prose] = Field(default_factory=list, exclude=True)
    # The game's own words from its brackets, and how its free rolls fell.
    moves: list[Prose] = Field(default_factory=list, exclude=True)
    rolls: list[Prose] = Field(default_factory=list, exclude=True)
    secret_rolls: list[Prose] = Field(default_factory=list, exclude=True)
    # Its brackets stood under a spoiler.
    spoiler: bool = Field(default=False, exclude=True)
    # What is wrong with its brackets, where that shows without a look at the game.
    flaw: Prose = Field(default="", exclude=True)
    # For a move whose post has no words.
    narration: Prose = Field(default="", exclude=True)
    seen: Seen = Field(default=Seen.NEVER, exclude=True)
    status: MoveStatus = Field(default=MoveStatus.TO_MAKE, exclude=True)
    asked: Asked = Field(default=Asked.NOT, exclude=True)
    # The prose in its brackets, such as stakes. It is noted as they are read, for a deletion or an erasure to find.
    given: list[Prose] = Field(default_factory=list)
    # A checksum of all that stood in its brackets, by which an edit of them is told from one of its words.
    brackets: int = 0
    edited: float = 0
    # Set as it is applied, for the bot's reply: the move that its prose names, and that chat is off, to be said once.
    offer: Prose = Field(default="", exclude=True)
    ignored: bool = Field(default=False, exclude=True)
    # The writer's turn waits on their answer to the offer.
    held: bool = Field(default=False, exclude=True)

    @property
    def plays(self) -> bool:
        return bool(self.moves or self.rolls or self.secret_rolls or self.flaw)

    def apply(self, state: State, ctx: Context) -> Events:
        name = self._writer(state, ctx)
        yield from present(state, ctx)
        if name is None or not self._is_in_the_game(state, ctx):
            return
        if self.flaw:
            raise BadDice(self.flaw)
        text, use = within(self.text, "post", LONGEST_POST), state.table.use_of(ctx.channel)
        # Talk in the lobby is about the game, and no part of its story.
        news = self.seen is not Seen.KEPT and state.table.phase != "lobby"
        told = news and use == "story" and bool(text or self.images)
        posted = self._posted(state, ctx, name)
        if told:
            posted.text, posted.images = text, self.images
        # In a thread that may yet be a scene, a post keeps a place for its words.
        if told or posted.plays or (news and (use == "undecided" or (use == "story" and self.edited))):
            yield posted
        self._take_turn(state, ctx, text, news=news, in_story=use == "story")
        yield from self.free_rolls(state, ctx, name)
        yield from self._play(state, ctx, name, text, posted)
        if self.status is MoveStatus.TO_TRY:
            raise NearlyAMove

    def _posted(self, state: State, ctx: Context, name: str) -> Posted:
        return (EpiloguePosted if self._is_epilogue(state, ctx) else Posted)(
            to=in_room(ctx.room or MAIN_ROOM),
            author=ctx.seat,
            name=ctx.rules.voice(state, ctx.seat) or name,
            text="",
            message=self.message,
            edited=self.edited,
            checksum=checksum(self.text) if self.edited else None,
            plays=self.plays or self.status is MoveStatus.MADE,
        )

    def _take_turn(self, state: State, ctx: Context, text: str, *, news: bool, in_story: bool) -> None:
        """Counts the post as its writer's turn, which waits if they are offered a move that its words name."""
        if text and in_story and self.status is MoveStatus.TO_MAKE and not self.plays:
            self.offer = suggestions.offer(state, ctx, text)
        counts = (news and (text or self.images)) or (text and (self.plays or self.status is MoveStatus.DECLINED))
        if self.status is MoveStatus.REFUSED:
            ctx.rules.post_refused(state, ctx, text if in_story else "")
        elif counts:
            (hear if in_story else hear_later)(state, ctx, "" if self.rolls else text)
        self.held = bool(self.offer) and ctx.rules.hold_turn(state, ctx)

    def _play(self, state: State, ctx: Context, name: str, text: str, posted: Posted) -> Events:
        """Takes it as an epilogue, makes the moves in its brackets, or lets the game read its words."""
        epilogue = isinstance(posted, EpiloguePosted) and (posted.text or posted.images)
        if epilogue and (self.moves or ctx.seat not in state.table.epilogues):
            state.table.epilogues[ctx.seat] = ctx.now
            yield EpilogueTaken(to=posted.to, name=name)
        elif self.moves:
            # A move only checks its narration, which the post has told whole.
            yield from self.make_moves(state, ctx, text[:TEXT_LIMIT].rstrip(), posted)
        elif posted.text and self.status is MoveStatus.TO_MAKE and not (is_only_chat(text) or state.table.x_card):
            yield from ctx.rules.read_prose(state, ctx)

    def _is_epilogue(self, state: State, ctx: Context) -> bool:
        if self.moves:
            return state.table.phase in ("over", "closed") and all(fold(each) in EPILOGUE_WORDS for each in self.moves)
        tells = bool(self.text or self.images) and self.status is MoveStatus.TO_MAKE
        return tells and awaits_epilogue(state, ctx) and not is_only_chat(self.text)

    def _writer(self, state: State, ctx: Context) -> str | None:
        """The writer's name in the story. A host who does not play has none, and only shows that they are here."""
        name = called(state, ctx.seat, ctx)
        closed = state.table.phase == "closed" and not self._is_epilogue(state, ctx)
        if closed or (name is None and (self.plays or ctx.seat != state.table.host)):
            raise NotSeated("Only the posts of this game's players and GM are part of it, and only until it closes.")
        return name

    def _is_in_the_game(self, state: State, ctx: Context) -> bool:
        """Whether a post here counts. If not, a move that was plainly meant is refused."""
        table = state.table
        if table.chat:
            table.told_chat_is_off = []
        elif self.asked is not Asked.BY_COMMAND:
            if self.status is MoveStatus.TO_TRY or (self.plays and self.asked is Asked.BY_MENTION):
                raise ChatOff(CHAT_OFF)
            self.ignored = (self.plays or bool(self.brackets)) and ctx.seat not in table.told_chat_is_off
            table.told_chat_is_off += [ctx.seat] * self.ignored
            return False
        own_room = ctx.rules.viewer(state, ctx.seat).sees(in_room(ctx.room or MAIN_ROOM))
        if self.plays and not own_room:
            raise Elsewhere("This is another team's channel.", ctx.rules.plays_in(state, ctx.seat))
        return own_room

    def free_rolls(self, state: State, ctx: Context, name: str) -> Events:
        if self.rolls or self.secret_rolls or (self.moves and not state.table.is_gm(ctx.actor)):
            require_running(state)
        room = in_room(ctx.room or MAIN_ROOM)
        # Whether dice are tagged is private, so this goes by who is awaited.
        waits = ctx.rules.waits(state) if self.rolls and not self.moves and state.table.phase == "playing" else []
        awaited = any(ctx.seat in wait.seats for wait in waits) and ctx.seat in ctx.rules.players(state)
        for number, result in enumerate(self.rolls, 1):
            yield FreeRolled(to=room, name=name, result=result, mistakable=awaited and number == len(self.rolls))
        for result in self.secret_rolls:
            yield from SecretRoll(result=result, blind=False).apply(state, ctx)

    def make_moves(self, state: State, ctx: Context, text: str, posted: Said) -> Events:
        for event in self._in_order(text or self.narration, state, ctx, posted):
            # The post has told these words, and only its move knows who speaks them.
            if isinstance(event, Writing) and event.author == ctx.seat and event.text == text:
                event.text, posted.name = "", event.voice() or posted.name
                if type(event) is Said:
                    continue
            if self.spoiler and isinstance(event, Spoilable):
                event.put_under_spoiler()
            yield event

    def _in_order(self, text: str, state: State, ctx: Context, posted: Said) -> Events:
        """Makes its moves. A refusal takes them all back, so it must not tell of what the earlier ones did."""
        tried: list[int] = []

        def step(number: int, state: State, ctx: Context) -> Events:
            tried.append(number)
            return self._make_move(number, text, state, ctx)

        steps = [partial(step, number) for number in range(len(self.moves))]
        try:
            yield from in_steps(steps, state, ctx, posted.to, partial(self._last_is_sure, state, ctx))
        except Refused as refusal:
            if not (number := tried[-1]):
                raise
            alone = rehearse([steps[number]], state, ctx, high=False)
            misread = isinstance(alone, Refused) and isinstance(refusal, Ambiguous | Malformed | Unknown)
            if misread or str(alone) == str(refusal):
                raise
            before, words = self.moves[number - 1 : number + 1]
            advice, joined = "Leave one of them out.", f"{before}, {words}"
            as_one = partial(self.model_copy(update={"moves": [joined]})._make_move, 0, text)
            if isinstance(alone, Refused) and not isinstance(rehearse([as_one], state, ctx, high=False), Refused):
                advice = f"To make them one move, write [[{joined}]]."
            raise Illegal(f"“{words[:60]}” cannot follow “{before[:60]}”. {advice}") from None

    def _last_is_sure(self, state: State, ctx: Context) -> bool:
        with suppress(Refused):
            return ctx.rules.read_move(state, ctx.seat, self.moves[-1], "").is_sure(state, ctx)
        return False

    def _make_move(self, number: int, text: str, state: State, ctx: Context) -> Events:
        words = self.moves[number]
        try:
            is_epilogue = fold(words) in EPILOGUE_WORDS
            command = WriteEpilogue(text=text) if is_epilogue else ctx.rules.read_move(state, ctx.seat, words, text)
            made = make_move(command, state, ctx)
        except Refused as refusal:
            # Its cause, such as a spent trait, may be the team's secret.
            if (home := ctx.rules.plays_in(state, ctx.seat)) not in (MAIN_ROOM, ctx.room):
                raise Elsewhere("Rivals can read this channel, so no move was made.", home) from None
            # Its cause may be the move before.
            if number:
                refusal.args = (f"“{words[:60]}”, after “{self.moves[number - 1][:60]}”: {refusal}",)
            raise
        # A rehearsal may have read the same move.
        self.given = list(dict.fromkeys([*self.given, *prose_in(command)]))
        return iter(made)


class RewordOrder(Command, kind="table.RewordOrder"):
    attends = False
    text: Prose

    def apply(self, state: State, ctx: Context) -> Events:
        ctx.rules.reword_order(state, ctx.seat, self.text)
        # A move with no event is a secret one.
        yield from ()


class Whisper(Command, kind="table.Whisper"):
    seat: Seat
    text: Prose

    def apply(self, state: State, ctx: Context) -> Events:
        state.table.require_gm(ctx.actor)
        name = ctx.rules.players(state).get(self.seat)
        if name is None:
            raise NotFound("That member is not playing in this game. /board shows who is.")
        for to in (only(self.seat), GM):
            yield Whispered(to=to, author=ctx.seat, text=_words(self.text), name=name)


def _words(text: str) -> str:
    if not (text := within(text, "post")):
        raise Malformed("The post is empty. Write something and send it again.")
    return text
