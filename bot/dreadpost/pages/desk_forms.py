"""The forms of the GM's desk, of /whisper and of /give, and what their answers do."""

from collections.abc import Awaitable, Mapping

from dreadpost.interactions import attachments
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.messages.post import Ask, Choice, Form, Pick, chosen_first, named
from dreadpost.plugin import desk
from dreadpost.plugin.interface import handler_of, plugin_of
from dreadpost.store.bookmarks import position_of
from dreadpost.store.games import Record
from dreadpost_rules.game import NEXT_ROUND
from dreadpost_rules.model import Malformed, NotFound, Refused, Stale, Untimely
from dreadpost_rules.names import TEXT_LIMIT, one_of
from dreadpost_rules.table.desk import NOTE_LIMIT, THE_GAME, ActFor, Dawn, Note
from dreadpost_rules.table.prepared import Prepare, moment_named
from dreadpost_rules.table.statuses import LIST_LIMIT, SetStatus
from dreadpost_rules.table.talk import Whisper
from dreadpost_rules.table.whispers import WhisperToGm


def tool(request: Request) -> Answer | Awaitable[Answer]:
    request.record.state.table.require_gm(request.seat)
    name = request.text()
    offered = {
        *desk.TOOLS,
        "dawn",
        "last word",
        *(tool.value for tool in plugin_of(request).gm_tools(request.view)),
    }
    if name not in offered or not (handler := handler_of(request, name)):
        raise Stale("That menu is out of date. /gm secrets has a fresh one.")
    request.answers = {}
    return handler(request)


def dawn(request: Request, text: str) -> Answer:
    if text or request.submitted:
        return Dawn(text=text or request.text("text"))
    request.check(Dawn())
    hint = "Told before the next round, and before any scene that you prepared. It can be empty"
    box = Ask("text", "What happens in between?", TEXT_LIMIT, hint, required=False, long=True)
    return Form("The last word", "dawn", [box], desk.round_prompt(request.table))


def prepare(request: Request) -> Answer:
    if not request.submitted:
        request.check(Prepare(text="…"))
        return scene_form(request, NEXT_ROUND)
    scene = Prepare(
        text=request.text("text"),
        image=request.text("url") and attachments.address(request.text("url")),
        when=request.text("when"),
        replaces=_move_named(request, request.arg) if request.arg else None,
    )
    return Submit(scene, private=True)


async def edit_scene(request: Request) -> Answer:
    move = _move_named(request, request.text())
    if not (scene := (await desk.filed(request)).scenes.get(move)):
        raise Stale("That scene has been told or changed since. /gm secrets shows those that are waiting.")
    key = next(each.key for each in request.record.state.table.untold if each.move == move)
    return scene_form(request, key, scene.when, scene.text, scene.image)._replace(arg=request.text())


def note(request: Request, text: str, about: str) -> Answer:
    about = request.character(about) or request.text("about") or _pressed_for(request) or THE_GAME
    if text := text or request.text("text"):
        return Submit(Note(text=text, about=about), private=True)
    request.check(Note(text="…", about=about))
    subjects = choices_for(request.record, "about")
    subject = chosen_first(
        "about", "What is it about?", subjects, one_of(about, (each.value for each in subjects), "subject")
    )
    return Form("A note for GMs only", "note", [Ask("text", "The note", NOTE_LIMIT, long=True), subject])


async def edit_note(request: Request) -> Answer:
    mark = request.arg or request.text()
    move = _move_named(request, mark)
    if not (old := (await desk.filed(request)).notes.get(move)):
        raise Stale("That note has been changed since. /gm secrets shows the notes as they are.")
    if request.submitted:
        return Submit(Note(text=request.text("text"), about=old.about, replaces=move), private=True)
    box = Ask("text", old.about, NOTE_LIMIT, "Empty it to take the note down", old.text, required=False, long=True)
    return Form("Change a note", "edit note", [box], arg=mark)


def status(request: Request, character: str, status: str, rounds: int | None) -> Answer:
    character = request.character(character) or request.text("character") or _pressed_for(request)
    status, record = status or request.text("status"), request.record
    if rounds is not None and not status:
        raise Malformed("Say which status those rounds are for, as in status: +Blessed.")
    if character and (status or request.submitted):
        return SetStatus(character=character, status=status, rounds=rounds, whole=request.arg == "whole")
    sheets = record.rules.characters(record.state)
    whom = _whom(request, character, sheets)
    held = {sheets[sheet]: words for sheet, words in request.table.statuses.items()}
    now = held.get(whom.choices[0].value, "") if character else ""
    typed = status + (f", {rounds} rounds" if status and rounds else "")
    box = Ask(
        "status", "Their statuses", LIST_LIMIT, "Such as +Blessed, 3 rounds. Empty lifts all", now or typed, False
    )
    return Form("Status", "status", [whom, box], arg="whole" if now else "")


def act(request: Request, character: str, what: str, against: str, narration: str) -> Answer:
    name, words = request.character(character), " vs ".join(filter(None, [what, against]))
    move = ActFor(character=name, what=words, text=narration)
    if name and what and not _lacks_narration(request, move):
        return Submit(move, private=True)
    return _act_form(request, move)


def act_for(request: Request) -> Answer:
    if not request.submitted:
        return _act_form(request, ActFor(character=_pressed_for(request)))
    move = ActFor(character=request.text("character"), what=request.text("what"), text=request.text("narration"))
    if _lacks_narration(request, move):
        raise Malformed("That move needs a narration. Say what they try, and send it again.")
    return Submit(move, then=desk.front_page)


def whisper_to(request: Request) -> Answer:
    if text := request.text("text"):
        return Submit(Whisper(seat=request.seat_named(request.text("character")), text=text), private=True)
    box = Ask("text", "Only they and the GMs will read this", TEXT_LIMIT, long=True)
    return Form("Whisper", "whisper to", [_whom(request, _pressed_for(request), request.table.players), box])


async def thread(request: Request) -> Answer:
    whispers = (await desk.filed(request)).whispers
    seat = next((seat for seat in whispers if str(seat) == request.text()), None)
    if seat is None:
        raise Stale("Those whispers have been deleted. /gm secrets shows the rest.")
    return desk.thread_page(seat, whispers[seat])


def choices_for(record: Record, option: str) -> list[Choice]:
    rules, state = record.rules, record.state
    if option == "when":
        return [Choice(key, label[0].upper() + label[1:]) for key, label in rules.moments(state).items()]
    if option == "sheet":
        return named(rules.characters(state).values())
    return named([THE_GAME, *rules.subjects(state)] if option == "about" else rules.players(state).values())


def _whom(request: Request, chosen: str, sheets: Mapping[int, str]) -> Pick:
    request.record.state.table.require_gm(request.seat)
    if not sheets:
        raise Untimely("Nobody has joined yet. Players press Join on the board.")
    chosen = chosen and one_of(chosen, sheets.values(), "character")
    return chosen_first("character", "Which character?", named(sheets.values()), chosen)


def _pressed_for(request: Request) -> str:
    """The character whose seat is in the button."""
    return request.table.players.get(request.numbers()[0], "") if request.arg.isdecimal() else ""


def _move_named(request: Request, mark: str) -> int:
    return (position_of(request.record, mark) or (0, 0))[0]


def scene_form(request: Request, key: str, label: str = "", text: str = "", image: str = "") -> Form:
    """`label` is that of an earlier scene's moment, which may no longer be on offer."""
    moments = choices_for(request.record, "when")
    if label:
        moments = [Choice(key, label[0].upper() + label[1:]), *(each for each in moments if each.value != key)]
    else:
        key = moment_named(key, request.record.rules.moments(request.record.state))
    fields: list[Ask | Pick] = [
        Ask("text", "The scene", TEXT_LIMIT, "Empty both boxes to drop it" if label else "", text, False, True),
        chosen_first("when", "When is it told?", moments, key)._replace(hint="/gm prep finds any that is not listed"),
        Ask("url", "A picture's address", 1000, "To attach one instead, use /gm prep", image, required=False),
    ]
    return Form("Prepare a scene", "prep", fields)


def _lacks_narration(request: Request, move: ActFor) -> bool:
    """The game would take this move, but only with words."""
    try:
        request.check(move)
    except Refused:
        request.check(move.model_copy(update={"text": move.text or "…"}))
        return True
    return False


def _act_form(request: Request, move: ActFor) -> Form:
    whom = _whom(request, move.character, request.table.players)
    request.record.state.table.require_phase("playing")
    moves = (
        plugin_of(request).suggest(request.view, "their moves", {"character": move.character}) if move.character else ()
    )
    hint = f"As in double brackets: {', '.join(choice.value for choice in moves) or 'a roll, or a word'}"
    fields: list[Ask | Pick] = [
        whom,
        Ask("what", "Their move, or empty for the one I advise", 200, hint, move.what, required=False),
        Ask("narration", "What do they do?", TEXT_LIMIT, "It is marked as yours", move.text, False, True),
    ]
    return Form("Act for a player", "act for", fields, desk.round_prompt(request.table))


def whisper(request: Request, seat: int, text: str) -> Answer:
    if text:
        return Submit(Whisper(seat=seat, text=text), private=True)
    request.check(Whisper(seat=seat, text="…"))
    field = Ask("text", "Only they and the GMs will read this", TEXT_LIMIT, long=True)
    return Form(f"Whisper to {request.table.players[seat]}", "whisper", [field], arg=str(seat))


def amend(request: Request, subject: str, field: str, value: str, reason: str) -> Answer:
    if subject and field and value and reason:
        return Submit(plugin_of(request).amend(subject, field, value, reason), private=True)
    if request.table.has_gm:
        request.record.state.table.require_gm(request.seat)
    known = ", ".join(
        choice.value for choice in plugin_of(request).suggest(request.view, "field", {"subject": subject})
    )
    fields = [
        Ask("subject", "Whose or what?", 100, "A character, or anything else on the board", subject),
        Ask("field", "Which value?", 100, known, field),
        Ask("value", "What should it be?", 1000, "For a list, write all of it, or none", value),
        Ask("reason", "Why?", 300, "This goes on the record", reason),
    ]
    return Form("Amend", "amend", fields)


def whisper_to_gm(request: Request, text: str) -> Answer:
    if text := text or request.text("text"):
        return Submit(WhisperToGm(text=text), private=True)
    request.check(WhisperToGm(text="…"))
    return Form("Whisper to the GM", "whisper gm", [Ask("text", "Only the GMs will read this", TEXT_LIMIT, long=True)])


def give(request: Request, what: str, to: str) -> Answer:
    what, to = what or request.text("what"), request.character(to) or request.text("to")
    move = request.record.rules.give(what, to)
    if what and to:
        return move
    held = [choice.value for choice in plugin_of(request).suggest(request.view, "gift", {})]
    others = [name for seat, name in request.table.players.items() if seat != request.seat]
    if not (held and others):
        raise NotFound("You have nothing to hand over, or nobody to hand it to. /sheet shows what you hold.")
    to = to and one_of(to, others, "other character")
    box = Ask("what", "What?", 100, ", ".join(held), what or (held[0] if len(held) == 1 else ""))
    return Form("Give", "hand over", [box, chosen_first("to", "To whom?", named(others), to)])
