"""Takes a move from a slash command, a button or a form, asking for whatever it lacks."""

from dataclasses import replace

import discord

from dreadpost.games.slasher.actions import ACTIONS, Filled
from dreadpost.games.slasher.buttons import LABELS, prompt_for
from dreadpost.games.slasher.fields import Fields, Typed
from dreadpost.plugin import Answer, Ask, Choice, Form, Pick, Request, Submit, drafts, given
from dreadpost_rules.model import Refused
from dreadpost_rules.names import fold, one_of, pick, split
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.slasher.orders import GiveOrders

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
    "premise": "The host picks or writes the premise, before the start. To put one to the vote, give /scene premise "
    "with its options.",
    "attack": "An attack is by the slasher on those in a scene, or by them on the slasher, outside a conflict "
    "(rule 15). You have nobody to attack just now.",
    "strike": "The framer strikes a source in a conflict, before it is rolled (rule 16). You have none to strike now.",
}


def order(request: Request, options: Typed) -> Answer:
    if "against" in options:
        raise Refused("In this game an order holds against anyone (rule 30). Give it again without “against”.")
    if "cancel" not in options:
        return by_command("orders", given(if_beaten=options.get("what"), text=options.get("narration")), request)
    if len(options) > 1:
        raise Refused("That both gives an order and cancels one. Give “cancel” alone, or leave it out.")
    you = request.view_of(SLASHER).you
    if you.answer == "ask" and not you.press_on:
        raise Refused("You have no standing order to cancel. /order leaves one.")
    return Submit(GiveOrders(answer="ask", press_on=False), private=True)


def by_command(verb: str, typed: Typed, request: Request) -> Answer:
    if typed.keys() >= set(ACTIONS[verb].needs):
        return _play(verb, typed)
    if verb == "blow" and not request.view_of(SLASHER).you.blow_costs:
        return _play(verb, typed)
    return ask(verb, typed, request)


async def by_component(verb: str, request: Request) -> Answer:
    if request.interaction.type is not discord.InteractionType.modal_submit:
        # Only an old Try again button has a draft.
        return ask(verb, await drafts.fetch(request), request)
    typed = {name: ", ".join(values) for name, values in request.answers.items()}
    return _play(verb, typed | {"acting_as": _actor(request)} if request.arg else typed)


def ask(verb: str, typed: Typed, request: Request) -> Answer:
    view = request.view_of(SLASHER)
    verb = "frame ahead" if verb == "frame" and "frame ahead" in view.you.can else verb
    action = ACTIONS[verb]
    if verb == "conflict" and typed.get("acting_as") and not view.conflict and view.you.acting_as:
        # A form has room for five fields, so whose conflict it is goes in its id.
        actor = one_of(typed["acting_as"], view.you.acting_as, "character of yours")
        theirs = action.form(replace(view, you=view.you._replace(acting_as=(actor,))))
        place = str(view.sheets.index(view.sheet(actor)))
        return Form(f"Conflict as {actor}", verb, _prefilled(theirs, typed), prompt_for(view, verb), place)
    if action.move not in view.you.can and action.move in NOTHING_TO_ASK and (view.you.handler or verb == "attack"):
        raise Refused(NOTHING_TO_ASK[action.move])
    # Anyone else who cannot make the move goes straight to the rules, which say why not.
    fields = action.form(view) if action.move in view.you.can else []
    if not fields:
        return _play(verb, typed)
    return Form(LABELS[verb], verb, _prefilled(fields, {**action.defaults(view), **typed}), prompt_for(view, verb))


def conflict_as(request: Request) -> Answer:
    return ask("conflict", {"acting_as": _actor(request)}, request)


def _actor(request: Request) -> str:
    sheets = request.view_of(SLASHER).sheets
    if int(request.arg) >= len(sheets):
        raise Refused("That character has left the story. /sheet shows what you can do.")
    return sheets[int(request.arg)].name


def _play(verb: str, typed: Typed) -> Submit:
    return Submit(ACTIONS[verb].command(Filled(typed)), private=ACTIONS[verb].private)


def _prefilled(fields: Fields, typed: Typed) -> Fields:
    """Whatever was typed is in the form, or is refused."""
    typed, names = dict(typed), {field.name for field in fields}
    if "location" in typed and "location" not in names:
        typed["new"] = typed.pop("location")
    if "how" in names and (how := [name for name in ("take", "fixed") if name in typed]):
        chosen = [name for name in how if typed.pop(name) == "True"]
        if len(chosen) > 1:
            raise Refused("What cannot be moved cannot be taken (rule 14). Give “take” or “fixed”, not both.")
        typed["how"] = next(iter(chosen), "leave" if "take" in how else "")
    if kind := typed.pop("kind", ""):
        fields = [_of_kind(field, kind) for field in fields]
    if lost := [
        name for name, text in typed.items() if text not in ("", "False") and name not in {*names, "acting_as"}
    ]:
        raise Refused(f"The form for this has no room for “{lost[0]}”. Leave that out, or give every option with it.")
    return [_holding(field, typed[field.name]) if typed.get(field.name) else field for field in fields]


def _of_kind(field: Ask | Pick, kind: str) -> Ask | Pick:
    if not (isinstance(field, Pick) and field.name == "dice"):
        return field
    if not (choices := [choice for choice in field.choices if choice.value.endswith(kind)]):
        raise Refused(f"You have no {kind} dice left to name (rule 2). /sheet shows what you have.")
    return field._replace(choices=choices)


def _holding(field: Ask | Pick, text: str) -> Ask | Pick:
    if isinstance(field, Ask):
        return field._replace(default=text)
    choices = list(field.choices)
    # A new place joins the menu. In the box for one, it would outweigh a place that the player then picked.
    if field.name == "location" and fold(text) not in (fold(choice.value) for choice in choices):
        choices.insert(0, Choice(text[:100], text))
    offered = [(choice.value, choice.value) for choice in choices]
    wanted = [pick(item, offered, "choice here") for item in (split(text) if field.most > 1 else [text])]
    if len(wanted) > field.most:
        raise Refused(f"That names {len(wanted)}, and there is room for {field.most}. Leave some out.")
    return field._replace(choices=[choice._replace(chosen=choice.value in wanted) for choice in choices])
