"""The GM's commands that every game shares, and the players' /whisper and /give."""

from collections.abc import Awaitable, Iterable, Mapping

import discord
from discord import app_commands

from dreadpost.client import Interaction
from dreadpost.interactions import attachments
from dreadpost.interactions.options import Line, Suggester, Text, matching
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.interactions.threads import game_of
from dreadpost.messages.post import Ask, Choice, Form, Pick, named
from dreadpost.plugin import desk
from dreadpost.plugin.autocomplete import suggestions
from dreadpost.plugin.cog import Cog, slash, verb
from dreadpost.plugin.interface import handler_of, plugin_of
from dreadpost.plugin.private_pages import onward
from dreadpost.store.bookmarks import position_of
from dreadpost.store.games import Record
from dreadpost_rules.game import NEXT_ROUND
from dreadpost_rules.model import Malformed, NotFound, Refused, Stale, Untimely
from dreadpost_rules.names import TEXT_LIMIT, fold, one_of
from dreadpost_rules.table.desk import NOTE_LIMIT, THE_GAME, ActFor, Dawn, Note
from dreadpost_rules.table.lobby import Configure
from dreadpost_rules.table.prepared import Prepare, moment_named
from dreadpost_rules.table.statuses import LIST_LIMIT, SetStatus
from dreadpost_rules.table.talk import Whisper
from dreadpost_rules.table.whispers import ReadWhisper, WhisperToGm


def _suggesting(option: str) -> Suggester:
    """All but the players' names are for a GM only."""

    async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        record = await game_of(interaction)
        if not (record and record.loads):
            return []
        allowed = option in ("character", "sheet") or record.state.table.is_gm(record.seat_of(interaction.user.id))
        return matching(typed, _choices(record, option)) if allowed else []

    return suggest


class GmCog(Cog):
    @verb("all secrets")
    @slash("gm secrets", "See what needs you now, and every secret of the game")
    async def secrets(self, request: Request) -> Answer:
        return await desk.secrets_page(request)

    @verb("desk")
    async def front_page(self, request: Request) -> Answer:
        return await desk.front_page(request)

    @verb("gm tool")
    def tool(self, request: Request) -> Answer | Awaitable[Answer]:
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

    @verb("last word")
    def last_word(self, request: Request) -> Answer:
        return Submit(Configure(last_word=not request.table.last_word), then=desk.front_page)

    @verb("dawn")
    @onward
    @slash("gm dawn", "End the day or round, with your words told before the next")
    @app_commands.describe(text="What happens in between. Leave it out for a larger box")
    def dawn(self, request: Request, text: Text = "") -> Answer:
        if text or _submitted(request):
            return Dawn(text=text or request.text("text"))
        request.check(Dawn())
        hint = "Told before the next round, and before any scene that you prepared. It can be empty"
        box = Ask("text", "What happens in between?", TEXT_LIMIT, hint, required=False, long=True)
        return Form("The last word", "dawn", [box], desk.round_prompt(request.table))

    @verb("go ahead")
    @onward
    def go_ahead(self, request: Request) -> Answer:
        return Dawn()

    @slash("gm prep", "Keep a scene, unseen, for the next dawn or round, or a later moment")
    @app_commands.describe(
        text="What is told then. Leave it out for a larger box",
        when="A later day, or when a threat surfaces or falls",
        image="A picture to show with it, which waits in your DMs",
        url="Or the https address of one",
    )
    @app_commands.autocomplete(when=_suggesting("when"))
    async def prep(
        self,
        request: Request,
        text: Text = "",
        when: Line = "",
        image: discord.Attachment | None = None,
        url: Line = "",
    ) -> Answer:
        if image and url:
            raise Malformed("A scene has one picture. Give an image or a url.")
        request.check(Prepare(text=text or "…", when=when))
        if not (text or image or url):
            return _scene_form(request, when or NEXT_ROUND)
        link = attachments.address(url) if url else ""
        if image:
            caption = f"For a scene in {request.table.title}. Keep this message, since the scene shows it from here"
            _, link = await attachments.repost(request, image, caption, by_dm=True)
        return Submit(Prepare(text=text, image=link, when=when), private=True)

    @verb("prep")
    def prep_form(self, request: Request) -> Answer:
        if not _submitted(request):
            request.check(Prepare(text="…"))
            return _scene_form(request, NEXT_ROUND)
        scene = Prepare(
            text=request.text("text"),
            image=request.text("url") and attachments.address(request.text("url")),
            when=request.text("when"),
            replaces=_move_named(request, request.arg) if request.arg else None,
        )
        return Submit(scene, private=True)

    @verb("edit prep")
    async def edit_prep(self, request: Request) -> Answer:
        move = _move_named(request, request.text())
        if not (scene := (await desk.filed(request)).scenes.get(move)):
            raise Stale("That scene has been told or changed since. /gm secrets shows those that are waiting.")
        key = next(each.key for each in request.record.state.table.untold if each.move == move)
        return _scene_form(request, key, scene.when, scene.text, scene.image)._replace(arg=request.text())

    @verb("note")
    @slash("gm note", "Keep a note that only GMs see")
    @app_commands.describe(text="The note", about="A character or a threat. The game by default")
    @app_commands.autocomplete(about=_suggesting("about"))
    def note(self, request: Request, text: Text = "", about: Line = "") -> Answer:
        about = request.character(about) or request.text("about") or _pressed_for(request) or THE_GAME
        if text := text or request.text("text"):
            return Submit(Note(text=text, about=about), private=True)
        request.check(Note(text="…", about=about))
        subjects = _choices(request.record, "about")
        subject = _pick(
            "about", "What is it about?", subjects, one_of(about, (each.value for each in subjects), "subject")
        )
        return Form("A note for GMs only", "note", [Ask("text", "The note", NOTE_LIMIT, long=True), subject])

    @verb("edit note")
    async def edit_note(self, request: Request) -> Answer:
        mark = request.arg or request.text()
        move = _move_named(request, mark)
        if not (old := (await desk.filed(request)).notes.get(move)):
            raise Stale("That note has been changed since. /gm secrets shows the notes as they are.")
        if _submitted(request):
            return Submit(Note(text=request.text("text"), about=old.about, replaces=move), private=True)
        box = Ask("text", old.about, NOTE_LIMIT, "Empty it to take the note down", old.text, required=False, long=True)
        return Form("Change a note", "edit note", [box], arg=mark)

    @verb("status")
    @onward
    @slash("gm status", "Put a status in your own words on a sheet, or lift it")
    @app_commands.describe(
        character="Whose",
        status="+Prone adds one and -Prone lifts it. With no sign it replaces them all, and none lifts them all",
        rounds="It ends by itself after this many rounds or days",
    )
    @app_commands.autocomplete(character=_suggesting("sheet"))
    def status(self, request: Request, character: Line = "", status: Line = "", rounds: int | None = None) -> Answer:
        character = request.character(character) or request.text("character") or _pressed_for(request)
        status, record = status or request.text("status"), request.record
        if rounds is not None and not status:
            raise Malformed("Say which status those rounds are for, as in status: +Blessed.")
        if character and (status or _submitted(request)):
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

    @slash("gm act", "Make a move for an absent player, marked as yours")
    @app_commands.describe(
        character="For whom",
        what="What they roll from their sheet, or a word such as rest or pass",
        against="What they roll against",
        narration="What they do",
    )
    @app_commands.autocomplete(
        character=_suggesting("character"),
        what=suggestions("their moves", listing=True),
        against=suggestions("their targets"),
    )
    def act(
        self, request: Request, character: Line = "", what: Line = "", against: Line = "", narration: Text = ""
    ) -> Answer:
        name, words = request.character(character), " vs ".join(filter(None, [what, against]))
        move = ActFor(character=name, what=words, text=narration)
        if name and what and not _lacks_narration(request, move):
            return Submit(move, private=True)
        return _act_form(request, move)

    @verb("act for")
    def act_for(self, request: Request) -> Answer:
        if not _submitted(request):
            return _act_form(request, ActFor(character=_pressed_for(request)))
        move = ActFor(character=request.text("character"), what=request.text("what"), text=request.text("narration"))
        if _lacks_narration(request, move):
            raise Malformed("That move needs a narration. Say what they try, and send it again.")
        return Submit(move, then=desk.front_page)

    @verb("whisper gm")
    @slash("whisper", "Write to the GM in secret")
    @app_commands.describe(text="What you say. Leave it out for a larger box")
    def whisper(self, request: Request, text: Text = "") -> Answer:
        if text := text or request.text("text"):
            return Submit(WhisperToGm(text=text), private=True)
        request.check(WhisperToGm(text="…"))
        return Form(
            "Whisper to the GM", "whisper gm", [Ask("text", "Only the GMs will read this", TEXT_LIMIT, long=True)]
        )

    @verb("whisper to")
    def whisper_to(self, request: Request) -> Answer:
        if text := request.text("text"):
            return Submit(Whisper(seat=request.seat_named(request.text("character")), text=text), private=True)
        box = Ask("text", "Only they and the GMs will read this", TEXT_LIMIT, long=True)
        return Form("Whisper", "whisper to", [_whom(request, _pressed_for(request), request.table.players), box])

    @verb("read")
    def read(self, request: Request) -> Answer:
        return Submit(ReadWhisper(seat=int(request.arg or 0)), then=desk.front_page)

    @verb("thread")
    async def thread(self, request: Request) -> Answer:
        whispers = (await desk.filed(request)).whispers
        seat = next((seat for seat in whispers if str(seat) == request.text()), None)
        if seat is None:
            raise Stale("Those whispers have been deleted. /gm secrets shows the rest.")
        return desk.thread_page(seat, whispers[seat])

    @verb("hand over")
    @onward
    @slash("give", "Hand a tool or an object to another character")
    @app_commands.describe(what="What you hand over", to="Who gets it")
    @app_commands.autocomplete(what=suggestions("gift"), to=_suggesting("character"))
    def give(self, request: Request, what: Line = "", to: Line = "") -> Answer:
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
        return Form("Give", "hand over", [box, _pick("to", "To whom?", named(others), to)])


def _choices(record: Record, option: str) -> list[Choice]:
    rules, state = record.rules, record.state
    if option == "when":
        return [Choice(key, label[0].upper() + label[1:]) for key, label in rules.moments(state).items()]
    if option == "sheet":
        return named(rules.characters(state).values())
    return named([THE_GAME, *rules.subjects(state)] if option == "about" else rules.players(state).values())


def _pick(name: str, label: str, choices: Iterable[Choice], chosen: str) -> Pick:
    """A menu holds 25, so the one that is chosen goes first."""
    marked = (choice._replace(chosen=fold(choice.value) == fold(chosen)) for choice in choices)
    return Pick(name, label, sorted(marked, key=lambda choice: not choice.chosen))


def _whom(request: Request, chosen: str, sheets: Mapping[int, str]) -> Pick:
    request.record.state.table.require_gm(request.seat)
    if not sheets:
        raise Untimely("Nobody has joined yet. Players press Join on the board.")
    chosen = chosen and one_of(chosen, sheets.values(), "character")
    return _pick("character", "Which character?", named(sheets.values()), chosen)


def _pressed_for(request: Request) -> str:
    """The character whose seat is in the button."""
    return request.table.players.get(int(request.arg), "") if request.arg.isdecimal() else ""


def _move_named(request: Request, mark: str) -> int:
    return (position_of(request.record, mark) or (0, 0))[0]


def _submitted(request: Request) -> bool:
    return request.interaction.type is discord.InteractionType.modal_submit


def _scene_form(request: Request, key: str, label: str = "", text: str = "", image: str = "") -> Form:
    """`label` is that of an earlier scene's moment, which may no longer be on offer."""
    moments = _choices(request.record, "when")
    if label:
        moments = [Choice(key, label[0].upper() + label[1:]), *(each for each in moments if each.value != key)]
    else:
        key = moment_named(key, request.record.rules.moments(request.record.state))
    fields: list[Ask | Pick] = [
        Ask("text", "The scene", TEXT_LIMIT, "Empty both boxes to drop it" if label else "", text, False, True),
        _pick("when", "When is it told?", moments, key)._replace(hint="/gm prep finds any that is not listed"),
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
