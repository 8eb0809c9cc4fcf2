"""Takes a move from a slash command, a button or a form, asking for whatever it lacks."""

import discord

from dreadpost.games.slasher.actions import ACTIONS, Filled
from dreadpost.games.slasher.buttons import LABELS, prompt_for
from dreadpost.games.slasher.fields import Fields, Typed
from dreadpost.interactions.request import Answer, Request, Submit
from dreadpost.messages.post import Ask, Button, Form, Pick, Post
from dreadpost.messages.text import handed_back, paragraphs, plain
from dreadpost.store import drafts
from dreadpost.wallclock import now
from dreadpost_rules.model import Refused
from dreadpost_rules.names import fold, split
from dreadpost_rules.slasher.game import SLASHER

# Why a form cannot be offered, where the rules would only complain that it was left blank.
NOTHING_TO_ASK = {
    "find": "Objects are found by those in a scene, while its card has dice left (rule 13). /board shows the cards.",
    "take": "Nothing that can be moved is lying where you are (rule 14). In a scene, try /object name.",
    "drop": "You can drop only what you carry, at the location where you are (rule 14). /sheet shows both.",
    "hand": "You need to be carrying something, in the same place as another player's character (rule 14). "
    "/board shows who is where.",
    "veto": "The framer can veto or fix an object that has not been rolled yet (rule 13), and you have none to judge.",
    "label": "The framer labels one or two of the slasher's blank dice in each of its conflicts, before it rolls "
    "(rule 23). You have none to label just now.",
    "possess": "The framer names the slasher's two possessions in its conflicts (rule 22). You have none to name now.",
    "strike": "The framer strikes a source in a conflict, before it is rolled (rule 16). You have none to strike now.",
}


def by_command(verb: str, typed: Typed, request: Request) -> Answer:
    if typed.keys() >= set(ACTIONS[verb].needs):
        return _play(verb, typed)
    request.require(SLASHER)
    return ask(verb, typed, request)


async def by_component(verb: str, request: Request) -> Answer:
    bot, user = request.bot, request.interaction.user.id
    if request.interaction.type is not discord.InteractionType.modal_submit:
        draft = await bot.database.read(drafts.fetch, int(request.arg), user) if request.arg else None
        return ask(verb, draft or {}, request)
    typed = {name: ", ".join(values) for name, values in request.answers.items()}
    try:
        request.check(ACTIONS[verb].command(Filled(typed)))
    except Refused as refusal:
        # Discord empties a form once it is sent, so what was in it is kept for another try.
        key = request.interaction.id
        await bot.writer.write(lambda db: drafts.keep(db, key, request.record.id, user, now(), typed))
        again = Button("Try again", verb, request.prompt, str(key), "primary")
        return Post(paragraphs(plain(str(refusal)), handed_back(typed.get("text", ""))), buttons=[again])
    return _play(verb, typed)


def ask(verb: str, typed: Typed, request: Request) -> Answer:
    action, view = ACTIONS[verb], request.view
    if action.move not in view.you.can and action.move in NOTHING_TO_ASK and view.you.handler:
        raise Refused(NOTHING_TO_ASK[action.move])
    # Anyone else who cannot make the move goes straight to the rules, which say why not.
    fields = action.form(view) if action.move in view.you.can else []
    if not fields:
        return _play(verb, typed)
    return Form(LABELS[verb], verb, _prefilled(fields, {**action.defaults(view), **typed}), prompt_for(view, verb))


def _play(verb: str, typed: Typed) -> Submit:
    return Submit(ACTIONS[verb].command(Filled(typed)), private=ACTIONS[verb].private)


def _prefilled(fields: Fields, typed: Typed) -> Fields:
    known = [fold(c.value) for field in fields if isinstance(field, Pick) for c in field.choices]
    if typed.get("location") and fold(typed["location"]) not in known:
        typed = {"new": typed["location"], **typed, "location": ""}
    return [_holding(field, typed[field.name]) if typed.get(field.name) else field for field in fields]


def _holding(field: Ask | Pick, text: str) -> Ask | Pick:
    if isinstance(field, Ask):
        return field._replace(default=text)
    wanted = [fold(item) for item in (split(text) if field.most > 1 else [text])][: field.most]
    return field._replace(choices=[c._replace(chosen=fold(c.value) in wanted) for c in field.choices])
