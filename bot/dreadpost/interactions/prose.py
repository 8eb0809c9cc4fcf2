"""Reads the prose that is typed into an option or a form as an ordinary post is read."""

from dreadpost.interactions.request import Request, Submit
from dreadpost.messages import reader
from dreadpost.messages.reader import Kind, Reading
from dreadpost.messages.text import clip, paragraphs, plain
from dreadpost_rules.model import Ambiguous, Malformed
from dreadpost_rules.table import desk, ending, prepared, talk, whispers

# An invisible mark that a question's buttons put before the text which they send again, so that it is asked once.
_ANSWERED = "\u2060"
# Whispers and notes are no story, and /say has read its own text.
_AS_TYPED = (talk.Whisper, whispers.WhisperToGm, desk.Note, talk.Say)
_ONLY_PROSE = (prepared.Prepare, talk.RewordOrder, ending.WriteEpilogue)


def with_story(request: Request, submit: Submit) -> Submit:
    """The same, with only the story in its command's text."""
    command = submit.command
    typed = getattr(command, "text", "")
    if not typed or isinstance(command, _AS_TYPED) or not any(typed in text for text in request.typed.values()):
        return submit
    story, note = narration(typed, required=isinstance(command, _ONLY_PROSE))
    if story == typed and not note:
        return submit
    return submit._replace(command=command.model_copy(update={"text": story}), aside=paragraphs(submit.aside, note))


def narration(typed: str, *, required: bool) -> tuple[str, str]:
    """The story in words that can make no move, and a note of what is left out. It raises `Ambiguous` to ask."""
    reading = reader.read(typed.removeprefix(_ANSWERED))
    shown = Reading(tuple(part._replace(kind=Kind.STORY) if part.kind is Kind.MOVE else part for part in reading.parts))
    brackets = [part.move for part in shown.parts if part.move and part.is_kept]
    if reading.doubt and reading.doubt.is_of_words:
        _ask(
            typed,
            reader.cause_of(reading.doubt, ()),
            {"It is story": typed, "Leave it out": shown.settled(meant=False)},
        )
    elif brackets:
        cause = f"[[{clip(brackets[0], 60)}]] makes no move here: only a new post or a /say with no picture does."
        without = reader.read(shown.story).settled(meant=True)
        _ask(typed, cause, {"Leave the brackets out": without, "Keep them as words": typed})
    return _kept(shown, typed, required=required)


def post(typed: str) -> tuple[str, Reading, str]:
    """The story in words that may make moves, their reading, and a note of what is left out. It too may ask."""
    reading = reader.read(typed.removeprefix(_ANSWERED))
    if doubt := reading.doubt:
        story, mark = reader.read(reading.story), "||" * reading.has_spoiler

        def retyped(moves: tuple[str, ...], text: str) -> str:
            return "".join(f"{mark}[[{move}]]{mark}\n" for move in moves) + text

        made = retyped((*reading.moves, *reading.doubtful_moves), story.settled(meant=True))
        answers = {"Make that move": made} if reading.doubtful_moves else {}
        answers["It is story" if doubt.is_of_words else "It was no move"] = typed
        if doubt.is_of_words:
            answers["Leave it out"] = retyped(reading.moves, story.settled(meant=False))
        _ask(typed, reader.cause_of(doubt, reading.doubtful_moves), answers)
    text, note = _kept(reading, typed, required=not reading.moves)
    return text, reading, note


def _ask(typed: str, cause: str, answers: dict[str, str]) -> None:
    if not typed.startswith(_ANSWERED):
        readings = {label: _ANSWERED + text for label, text in answers.items()}
        raise Ambiguous(f"{cause} Nothing is sent until you choose.", typed, readings)


def _kept(reading: Reading, typed: str, *, required: bool) -> tuple[str, str]:
    # A dash in a box that must be filled is no aside.
    if not any(map(str.isalnum, typed)):
        return typed.removeprefix(_ANSWERED), ""
    if required and not reading.story:
        raise Malformed("That is out of character, and this adds to the story. Send it as an ordinary message.")
    left_out = reading.left_out if any(map(str.isalnum, reading.left_out)) else ""
    return reading.story, f"I left this out, since it is out of character: {plain(left_out)}" if left_out else ""
