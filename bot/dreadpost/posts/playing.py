"""Takes a post to the writer, and answers with its dice or with what is wrong."""

import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any, NamedTuple

from dreadpost.client import Bot
from dreadpost.delivery.transport import DISCORD_TROUBLE
from dreadpost.engine.moves import Receipt, Repeated, Submission
from dreadpost.messages.calls import WHAT_NOW
from dreadpost.messages.post import Button, Post
from dreadpost.messages.reader import cause_of
from dreadpost.messages.table_words import COME_BACK
from dreadpost.messages.text import clip, lines, plain, room_link, small
from dreadpost.posts import questions
from dreadpost.posts.members import character_meant
from dreadpost.posts.notices import Notice, Notices, expiry, key_of
from dreadpost.posts.questions import CANCEL, lasts_for
from dreadpost.posts.words import Words
from dreadpost.store.games import Record
from dreadpost_rules.dice import free
from dreadpost_rules.dice.mistake import Mistake
from dreadpost_rules.dice.notation import is_roll, is_secret, read
from dreadpost_rules.model import MINUTE, Ambiguous, Elsewhere, Refused, Unconfirmed, Unknown
from dreadpost_rules.names import fold
from dreadpost_rules.table.stopping import Stopped
from dreadpost_rules.table.talk import (
    CHAT_OFF,
    Asked,
    BadDice,
    ChatOff,
    HearPost,
    MoveStatus,
    NearlyAMove,
    NotSeated,
    Seen,
)

MOST_MOVES = 10
# For the free rolls of one post together, which leaves room in the reply for names.
ROLLS_LIMIT = 1600
NOTED_FOR = MINUTE
MEND, CONFIRM, CHOOSE = "post-mend", "post-confirm", "post-choose"
# What people put in brackets that is no move in any game.
_COMMANDS = {
    "?": "next",
    "dawn": "gm dawn",
    **{name: name for name in ("next", "sheet", "board", "recap", "away")},
    **{name: f"game {name}" for name in ("start", "undo", "pause", "leave")},
}
_MEANT_AS_DICE = re.compile(r"[\s(]*\d*d[\d%]", re.IGNORECASE)


class Attempt(NamedTuple):
    """One try at making something of a post."""

    channel_id: int
    message_id: int
    user_id: int
    words: Words
    edited: float = 0
    # A new message's id is its move's request, so that it is taken once.
    seen: Seen = Seen.NEVER
    status: MoveStatus = MoveStatus.TO_MAKE
    # Its writer asked for it by a button or a command, so it counts even where chat is off.
    invited: bool = False
    confirmed: bool = False
    # Given in a form, for a move whose post has no words.
    narration: str = ""

    @property
    def asked(self) -> Asked:
        return Asked.BY_COMMAND if self.invited else Asked.BY_MENTION if self.words.addressed else Asked.NOT


class PostPlayer:
    def __init__(self, bot: Bot, notices: Notices) -> None:
        self._bot, self._notices = bot, notices

    async def hear(self, post: Attempt) -> bool:
        """Makes the post's move or says why not, and keeps its words. True if it was new, and nothing was amiss."""
        try:
            asked = await self._ask(post)
            await self.play(post, asked=asked)
            return not asked
        except Repeated:
            pass
        except (Refused, Unconfirmed) as trouble:
            if isinstance(trouble, NotSeated) or not post.words.moves:
                raise NotSeated from trouble
            if record := await self._bot.loader.game_in(post.channel_id):
                # The reply goes first. Were the bot killed between the two, the post would be read again.
                with suppress(*DISCORD_TROUBLE):
                    await self._put(answer(trouble, post, record), post, record, post.words.written)
                await self.keep(post._replace(status=MoveStatus.REFUSED))
        return False

    async def play(self, post: Attempt, *, asked: bool = False) -> None:
        """Raises `Refused`, `Unconfirmed` or `Repeated`, and stores nothing then. `asked` leaves its question open."""
        if asked and not post.words.moves:
            post = post._replace(status=MoveStatus.REFUSED)
        receipt, heard = await self._write(post, post.words.moves)
        if receipt.claimed:
            await self._bot.sender.deliver(receipt.claimed, receipt.record)
        public = [item for item in receipt.items if not item.to.secret]
        # A move that draws no post would otherwise look as if it had not been seen.
        unanswered = all(item.status == "sent" and not item.messages for item in public)
        if unanswered and post.words.moves and not post.invited and receipt.record.state.table.chat:
            with suppress(*DISCORD_TROUBLE):
                noted = Post(small("Noted." if public else "Noted. The board shows it."))
                reply_id = await self._notices.reply(noted, receipt.record, post.channel_id, post.message_id, "noted")
                self._notices.remove_later(post.channel_id, reply_id, NOTED_FOR)
        if not asked:
            await self._follow_up(post, receipt.record, heard)

    async def _follow_up(self, post: Attempt, record: Record, heard: HearPost) -> None:
        """Tidies away its writer's notice if this post answers it, or else says what they may not know."""
        old = self._notices.of(record.id, post.user_id)
        for notice in old:
            if _settles(post, notice):
                await self._notices.withdraw(notice)
        with suppress(*DISCORD_TROUBLE):
            if heard.ignored:
                await self._put(answer(ChatOff(CHAT_OFF), post, record), post, record, "")
            elif heard.offer:
                # The post may have been the last that its wait needed, and the offer then lasts for the next.
                words, prompt = post.words._replace(doubtful=(heard.offer,)), lasts_for(record, post.user_id)
                offer = questions.offer(words, post.user_id, prompt, held=heard.held)
                await self._put(offer, post, record, words.in_question, prompt)
            elif not (old or post.words.moves or post.seen is not Seen.NEVER or post.invited):
                await self._invite_back(post, record)

    async def _invite_back(self, post: Attempt, record: Record) -> None:
        """A post ends no absence, and its writer may think that it has."""
        table, seat = record.state.table, record.seat_of(post.user_id) or 0
        if table.phase == "playing" and table.absent(seat):
            how = "away" if seat in table.away else "benched"
            told = Post(f"You are still {how}, so the game does not wait for you or call you.", buttons=[COME_BACK])
            reply_id = await self._notices.reply(told, record, post.channel_id, post.message_id, how)
            await self.remember(post, record, reply_id, "")

    async def keep(self, post: Attempt) -> None:
        """The words without their move."""
        if post.seen is not Seen.KEPT:
            with suppress(Repeated):
                await self._write(post, ())

    async def readings(self, post: Attempt) -> list[tuple[str, ...]]:
        """Its moves with each meaning of what is unclear in them, in the order of the buttons. Nothing is stored."""
        try:
            await self._write(post._replace(status=MoveStatus.TO_TRY), post.words.moves)
        except Ambiguous as unclear:
            return list(_readings(unclear, post.words.moves).values())
        except (Refused, Unconfirmed):
            pass
        return []

    async def remember(self, post: Attempt, record: Record, reply_id: int, words: str, prompt: str = "") -> None:
        """What was asked for, so that a button can make, mend or confirm it."""
        where = post.channel_id, post.message_id, reply_id
        await self._notices.keep(Notice(record.id, post.user_id, *where, words, expiry(record), prompt))

    async def _ask(self, post: Attempt) -> bool:
        """Asks about what is in doubt, and about single brackets whose move could be made. True if it has."""
        words = post.words
        if guess := words.nearly_a_move:
            words = words._replace(doubtful=(guess,))
        elif not words.doubt:
            return False
        try:
            # The rules say whether this post is new and counts here. A refusal of its other moves is the one reply.
            await self._write(post._replace(status=MoveStatus.TO_TRY), words.moves or [guess] * bool(guess))
        except (Refused, Unconfirmed) as outcome:
            if not isinstance(outcome, NearlyAMove) and not (guess and isinstance(outcome, Unconfirmed)):
                return False
        else:
            return False
        record = await self._bot.loader.game_in(post.channel_id)
        # The lobby keeps no words, so there only a move can be in doubt.
        if not record or (record.state.table.phase == "lobby" and not words.doubtful):
            return False
        with suppress(*DISCORD_TROUBLE):
            await self._put(questions.question(words, record, post.user_id), post, record, words.in_question)
        return True

    async def _write(self, post: Attempt, moves: Sequence[str]) -> tuple[Receipt, HearPost]:
        """A name that the game does not know may be that of a character's player."""
        for _ in range(MOST_MOVES):
            try:
                return await self._submit(post, moves)
            except BadDice as flaw:
                raise _question(moves) or flaw from None
            except Unknown as unknown:
                record = await self._bot.loader.game_in(post.channel_id)
                name = record and await character_meant(self._bot, record, unknown)
                typed = re.compile(rf"@?(?<!\w){re.escape(unknown.typed)}(?!\w)", re.IGNORECASE)
                if not name or not any(map(typed.search, moves)):
                    raise
                moves = [name.join(typed.split(each)) for each in moves]
        return await self._submit(post, moves)

    async def _submit(self, post: Attempt, moves: Sequence[str]) -> tuple[Receipt, HearPost]:
        words, needs_game = post.words, any(map(are_dice, moves)) or "<@" in "".join(moves)
        # Most moves need no look at the game before the writer's own.
        record = await self._bot.loader.game_in(post.channel_id) if needs_game else None
        command = HearPost(
            message=post.message_id,
            channel=post.channel_id,
            text=words.text,
            images=list(words.images),
            **brackets(moves, record, post.user_id, spoiler=words.spoiler),
            narration=post.narration,
            seen=post.seen,
            status=post.status,
            asked=post.asked,
            brackets=words.checksum,
            edited=post.edited,
        )
        move = Submission(
            None,
            command,
            post.user_id,
            post.message_id if post.seen is Seen.NEVER else None,
            post.channel_id,
            confirmed=post.confirmed,
            answers="here" if moves else "nothing",
        )
        return await self._bot.writer.play(move), command

    async def _put(self, told: Post, post: Attempt, record: Record, words: str, prompt: str = "") -> None:
        """Replies to the post, in place of any earlier reply to it."""
        old = self._notices.on(post.message_id)
        # An edit outside the brackets can change the answer too.
        if old and old.reply_id and not post.edited and old.words == words:
            return
        reply_id = await self._notices.reply(
            told, record, post.channel_id, post.message_id, (post.edited, words), calling=post.user_id
        )
        await self.remember(post, record, reply_id, words, prompt)


def _settles(post: Attempt, notice: Notice) -> bool:
    """A later post settles a question by the same moves, a refusal by much the same, and the rest by any move."""
    if notice.message_id == post.message_id:
        return True
    if notice.is_doubt:
        asked = set(map(fold, notice.doubtful_moves))
        return bool(asked) and not post.invited and asked <= set(map(fold, post.words.moves))
    if notice.words and not notice.is_question:
        made = [fold(move) for move in post.words.moves]
        return all(get_close_matches(fold(move), made, cutoff=0.7) for move in notice.words.splitlines())
    return not all(map(are_dice, post.words.moves))


def brackets(moves: Sequence[str], record: Record | None, user_id: int, *, spoiler: bool) -> dict[str, Any]:
    """A `HearPost`'s fields for these moves, with the free rolls thrown. Without `record`, none is a roll."""
    dice = [each for each in moves if record and are_dice(each) and not _reads_dice(record, user_id, each)]
    own, secret = [each for each in moves if each not in dice], [each for each in dice if is_secret(each)]
    rolls, flaw = throw([each for each in dice if each not in secret], len(moves), spoiler=spoiler)
    secret_rolls, secret_flaw = throw(secret, len(moves), private=True)
    return {
        "moves": [record.with_names(each, outsider="@someone") for each in own] if record else own,
        "rolls": rolls,
        "secret_rolls": secret_rolls,
        # The rules raise it, since only they know whether this writer is to be answered at all.
        "flaw": flaw or secret_flaw,
        "spoiler": spoiler,
    }


def _reads_dice(record: Record, user_id: int, words: str) -> bool:
    """In such a game a player's rolls are all the game's own."""
    if not record.rules.reads_dice or record.state.table.phase != "playing":
        return False
    return record.rules.reads_roll(record.state, record.seat_of(user_id) or 0, words)


def are_dice(words: str) -> bool:
    return bool(_MEANT_AS_DICE.match(words)) or is_roll(words)


def _question(moves: Sequence[str]) -> Refused | None:
    """About the first free roll that cannot be read."""
    for dice in filter(are_dice, moves if len(moves) <= MOST_MOVES else ()):
        try:
            read(dice)
        except Mistake as mistake:
            return mistake.question(dice)
    return None


def _readings(unclear: Ambiguous, moves: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """The moves as each reading would have them, by its label."""
    typed = re.compile(rf"(?<!\w){re.escape(unclear.typed)}(?!\w)", re.IGNORECASE)
    holders = [(at, found) for at, move in enumerate(moves) if (found := typed.search(move))]
    if not holders:
        return {}
    at, found = min(holders, key=lambda holder: len(holder[1].string))
    before, after = moves[at][: found.start()], moves[at][found.end() :]
    return {
        label: (*moves[:at], before + reading + after, *moves[at + 1 :]) for label, reading in unclear.readings.items()
    }


def throw(dice: Sequence[str], brackets: int, *, spoiler: bool = False, private: bool = False) -> tuple[list[str], str]:
    """The free rolls of a post as they are shown, or else what is wrong, in plain text."""
    if brackets > MOST_MOVES:
        return [], f"A post can hold {MOST_MOVES} moves or rolls, and this has {brackets}."
    if not private and any(map(is_secret, dice)):
        return [], "Everybody would see that here. For a secret roll, use /roll."
    try:
        shown = [free.roll(each, secrets.randbelow, plain, ROLLS_LIMIT // len(dice)).shown for each in dice]
    except Refused as flaw:
        spellings = flaw.spellings[:1] if isinstance(flaw, Mistake) else []
        return [], " ".join([str(flaw), *(f"Try [[{spelling}]]." for spelling in spellings)])
    return [f"||{each}||" if spoiler else each for each in shown], ""


def answer(trouble: Refused | Unconfirmed, post: Attempt, record: Record) -> Post:
    cause, key = plain(clip(str(trouble), 600)), key_of(post.user_id, post.words.written)
    if post.words.doubt and post.words.doubtful:
        cause = lines(cause, plain(clip(f"{cause_of(post.words.doubt, post.words.doubtful)} It was not tried.", 600)))
    if isinstance(trouble, Unconfirmed):
        # The answer is to the game as it stands now, so it goes stale with this day or scene.
        prompt = next((wait.prompt for wait in record.view(None).table.waits), "")
        buttons = [Button("Confirm", CONFIRM, prompt, key, "danger"), Button("Cancel", CANCEL, arg=key)]
        return Post(lines(cause, "**No move is made unless you confirm.**"), buttons=buttons)
    if command := _COMMANDS.get(" ".join(post.words.moves).lower().lstrip("/")):
        return Post(f"Brackets are for moves. For that, use `/{command}`.", buttons=[WHAT_NOW])
    if isinstance(trouble, ChatOff):
        return Post(cause, buttons=[WHAT_NOW])
    if isinstance(trouble, Elsewhere):
        return Post(f"{cause} Post it again in {room_link(trouble.room)}.", buttons=[WHAT_NOW])
    mend = Button("Put it right", MEND, arg=key, style="primary")
    if isinstance(trouble, Stopped):
        kept = "The X-card has stopped play, so no move was made and nothing was spent. Your words are kept."
        return Post(kept, buttons=[mend._replace(label="Make it later", style="secondary"), WHAT_NOW])
    readings = _readings(trouble, post.words.moves) if isinstance(trouble, Ambiguous) else {}
    prompt = lasts_for(record, post.user_id)
    choices = [Button(label, CHOOSE, prompt, f"{key}/{place}") for place, label in enumerate(readings)]
    hint = "Your answer makes the move." if choices else "No move was made. Edit your post, or:"
    return Post(lines(cause, small(hint)), buttons=[*choices, mend, WHAT_NOW])
