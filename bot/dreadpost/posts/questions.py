"""The words and buttons that ask what a post meant, or offer the move that its prose names."""

from dreadpost.messages.post import Button, Post
from dreadpost.messages.reader import Doubt, cause_of
from dreadpost.messages.text import clip, lines, plain, small
from dreadpost.posts.notices import key_of
from dreadpost.posts.words import Words
from dreadpost.store.games import Record
from dreadpost_rules.game import Wait

MEANT, CANCEL, LEAVE_OUT = "post-meant", "post-cancel", "post-leave-out"


def awaited_for(record: Record, user_id: int) -> str:
    """The prompt of the first wait that is for this user, or nothing."""
    return next((wait.prompt for wait in _waits(record) if record.seat_of(user_id) in wait.seats), "")


def lasts_for(record: Record, user_id: int) -> str:
    """The prompt with which a move that is asked about goes stale, since in a later wait it would be another move."""
    return awaited_for(record, user_id) or next((wait.prompt for wait in _waits(record)), "")


def _waits(record: Record) -> list[Wait]:
    return record.rules.waits(record.state) if record.state.table.phase == "playing" else []


def question(words: Words, record: Record, user_id: int) -> Post:
    # The post takes the turn that its writer is awaited for only once they have answered.
    prompt = awaited_for(record, user_id)
    key, doubt = key_of(user_id, words.in_question), words.doubt or Doubt.UNPAIRED
    buttons = [Button("Make that move", MEANT, lasts_for(record, user_id), key, "primary")] if words.doubtful else []
    keep = "It was no move" if not doubt.is_of_words else "It is only story" if buttons else "It is story"
    buttons.append(Button(keep, CANCEL, arg=f"{key}/{prompt}"))
    if doubt.is_of_words:
        buttons.append(Button("Leave it out", LEAVE_OUT, arg=f"{key}/{prompt}"))
    asks = "Did you mean it?" if not doubt.is_of_words else "Is it story?"
    meanwhile = ["It makes no move"] * bool(words.doubtful) + ["the words are kept"] * doubt.is_of_words
    told = f"{plain(clip(cause_of(doubt, words.doubtful), 600))} {asks}"
    return Post(lines(told, small(f"{', and '.join(meanwhile).capitalize()} until you say.")), buttons=buttons)


def offer(words: Words, user_id: int, prompt: str, *, held: bool) -> Post:
    make = Button("Make that move", MEANT, prompt, key_of(user_id, words.in_question), "primary")
    told = f"That reads like a move, which is not made yet: {plain(f'[[{words.doubtful[0]}]]')}"
    if not held:
        return Post(told, buttons=[make])
    decline = Button("It was no move", CANCEL, arg=f"{make.arg}/{prompt}")
    return Post(lines(told, small("Your turn stays open until you say.")), buttons=[make, decline])
