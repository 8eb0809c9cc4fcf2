"""The forms and buttons. A command that lacks something opens the same form, with what it was given."""

import re
from collections.abc import Mapping
from typing import Literal, get_args

from dreadpost.games.any import pages, words
from dreadpost.plugin import (
    Answer,
    Ask,
    Choice,
    Form,
    Handler,
    Line,
    Pick,
    Request,
    Submit,
    Text,
    onward,
)
from dreadpost_rules.any.clocks import SetClock
from dreadpost_rules.any.game import ANY
from dreadpost_rules.any.rolls import WHAT_LIMIT, CallFor, CloseCall, Roll, Tag
from dreadpost_rules.any.sheets import LONGEST_TIMER, Join, SetEntries, SetTemplate
from dreadpost_rules.any.state import Turns
from dreadpost_rules.any.turns import SetTurns
from dreadpost_rules.any.view import AnyView
from dreadpost_rules.model import Malformed, Stale, Untimely
from dreadpost_rules.names import NAME_LIMIT, TEXT_LIMIT, fold, one_of, split, whole_number

Hiding = Literal["as it is", "open", "hidden", "timer for me", "timer for them"]
HIDING: dict[Hiding, str] = {
    "as it is": "Leave it as it is. A new one is open",
    "open": "Open, for all to see",
    "hidden": "Hidden",
    "timer for me": "Hidden, until a timer tells me",
    "timer for them": "Hidden, until a timer tells its player",
}
TERMS = {
    "hidden_target": "Hide the target",
    "secret": "Only the GM sees the result",
    "automatic": "Roll for anyone who is late",
}
ENTRIES_HINT = "One a line: Wits: +4, then Spot: 1d20+Wits, then Blood: 9/9"
CHANGES = Ask("entries", "What changes?", TEXT_LIMIT, "Blood -2, or Cursed: 3, or remove Cursed", long=True)


def join(request: Request, entries: str) -> Form:
    request.check(Join(name="…"))
    box = Ask(
        "entries", "Your sheet", TEXT_LIMIT, ENTRIES_HINT, entries or _template(request.view_of(ANY)), False, True
    )
    return Form("Make a character", "joined", [Ask("name", "Name", NAME_LIMIT), box])


def set_or_ask(request: Request, given: SetEntries) -> Answer:
    if given.entries:
        return _changing(request, given)
    view = request.view_of(ANY)
    if not view.table.viewer.gm:
        request.check(given.model_copy(update={"entries": "Checked: 1"}))
        return Form("Change my sheet", "set", [CHANGES])
    return _gm_form(view, given)


def _gm_form(view: AnyView, given: SetEntries) -> Form:
    whose = given.character and one_of(given.character, view.table.players.values(), "character")
    if given.hidden is False and (given.rounds or given.tells):
        raise Malformed("A timer is for a hidden entry. Leave out either the timer or hidden: False.")
    timer: Hiding = "timer for them" if given.tells == "player" else "timer for me"
    now = timer if given.rounds or given.tells else _hiding(given.hidden)
    fields: list[Ask | Pick] = [
        Pick("character", "Whose sheet?", [Choice(name, name, chosen=name == whose) for name in _cast(view)]),
        CHANGES._replace(default=given.entries),
        Pick("hiding", "Who sees it?", [Choice(key, label, chosen=key == now) for key, label in HIDING.items()]),
        Ask("rounds", "For a timer, after how many rounds?", 3, default=str(given.rounds or ""), required=False),
    ]
    return Form("Change a sheet", "set", fields)


def _set(request: Request) -> Answer:
    hiding, rounds = request.text("hiding"), request.text("rounds")
    command = SetEntries(
        character=request.text("character") or None,
        entries=request.text("entries"),
        hidden={"open": False, "hidden": True}.get(hiding),
        rounds=whole_number(rounds, "timer", 1, LONGEST_TIMER) if rounds else None,
        tells="player" if hiding == "timer for them" else "gm" if hiding == "timer for me" else None,
    )
    return set_or_ask(request, command)


def _changing(request: Request, command: SetEntries | SetClock) -> Submit:
    # A GM's may touch something hidden, and a public reply would show the options.
    return Submit(command, private=request.table.viewer.gm)


def template(request: Request, entries: Text = "") -> Answer:
    if entries:
        return SetTemplate(entries=entries)
    request.check(SetTemplate(entries=""))
    box = Ask("entries", "What every sheet has", TEXT_LIMIT, ENTRIES_HINT, _template(request.view_of(ANY)), long=True)
    return Form("Template", "template", [box])


def call_or_ask(request: Request, given: CallFor) -> Answer:
    if given.who and given.what:
        who = (
            ", ".join(map(request.character, split(given.who.replace("> <", ">, <"))))
            if "<@" in given.who
            else given.who
        )
        return Submit(given.model_copy(update={"who": who}), private=given.hidden_target)
    request.check(CallFor(who="all", what="1d6"))
    terms = [Choice(key, label, chosen=getattr(given, key)) for key, label in TERMS.items()]
    target = "/".join(str(number) for number in (given.partial, given.target) if number is not None)
    fields: list[Ask | Pick] = [
        Ask("who", "Who rolls?", 1000, "all, or names with commas between", given.who or "all"),
        Ask("what", "What do they roll?", WHAT_LIMIT, "From their sheets: Spot, or 2d6+Cool", given.what),
        Ask("target", "Target", 15, "15, or 7/10 for a partial and a full success", target, required=False),
        Pick("terms", "Anything else?", terms, required=False, most=len(terms)),
    ]
    return Form("Call for a roll", "call", fields)


def _call(request: Request) -> Answer:
    totals = sorted(whole_number(part, "target", 0, 10**6) for part in request.text("target").split("/") if part)
    if len(totals) > 2:
        raise Malformed("A target is one total, or two for a partial and a full success, such as 7/10.")
    filled = {"who": request.text("who"), "what": request.text("what"), **dict.fromkeys(request.picks("terms"), True)}
    targets = dict(zip(("target", "partial"), totals[::-1], strict=False))
    return call_or_ask(request, CallFor.model_validate(filled | targets))


def turns(request: Request, how: Turns | None = None, order: Line = "", initiative: Line = "") -> Answer:
    if how:
        order = request.character(re.sub(r"> *<@", ">, <@", order))
        return SetTurns(turns=how, order=order, initiative=initiative)
    request.check(SetTurns(turns="free"))
    now = request.view_of(ANY).turns
    fields: list[Ask | Pick] = [
        Pick(
            "how",
            "How does play go?",
            [Choice(key, text.capitalize(), chosen=key == now) for key, text in words.TURNS.items()],
        ),
        Ask(
            "order",
            "The order, or for a rolled one the NPCs",
            1000,
            "Ann, Ogre, Bob. Or: Ogre 1d20+2, Rats 12",
            order,
            False,
        ),
        Ask("initiative", "What players roll for their place", WHAT_LIMIT, "Such as 1d20+Wits", initiative, False),
    ]
    return Form("Turns", "turns", fields)


def _turns(request: Request) -> Answer:
    how = next((key for key in get_args(Turns) if key == request.text("how")), None)
    return turns(request, how, request.text("order"), request.text("initiative"))


def clock(request: Request, name: Line = "", value: Line = "", hidden: bool | None = None) -> Answer:
    if name and value:
        return _changing(request, SetClock(name=name, value=value, hidden=hidden))
    view = request.view_of(ANY)
    request.check(SetClock(name=next(iter(view.clocks), "…"), value="0/4"))
    known = ", ".join([*view.clocks, *(view.desk.clocks if view.desk else ())])
    hiding = [Choice(key, label, chosen=key == _hiding(hidden)) for key, label in list(HIDING.items())[:3]]
    fields: list[Ask | Pick] = [
        Ask("name", "Which clock?", NAME_LIMIT, known or "A name for it, such as The alarm", name),
        Ask("value", "What happens to it?", 10, "0/6 draws one, +1 fills it, remove takes it away", value),
        Pick("hiding", "Who sees it?", hiding if view.desk else []),
    ]
    return Form("Clock", "clock", fields)


def _clock(request: Request) -> Answer:
    hidden = {"open": False, "hidden": True}.get(request.text("hiding"))
    return clock(request, request.text("name"), request.text("value"), hidden)


def tag(what: str) -> Answer:
    return Submit(Tag(what=what), then=pages.tagged)


def _roll(request: Request, call: int | None) -> Answer:
    if "narration" in request.answers:
        return Roll(call=call, tagged=not call, text=request.text("narration"))
    request.check(Roll(call=call, tagged=not call))
    box = Ask("narration", "What do you do?", TEXT_LIMIT, "Or leave it empty", required=False, long=True)
    return Form("Roll", "answer" if call else "throw", [box], request.prompt)


def _roll_anything(request: Request) -> Answer:
    if what := request.text("what"):
        return Roll(what=what, text=request.text("narration"))
    request.check(Roll(what="1d6"))
    fields = [
        Ask("what", "What do you roll?", WHAT_LIMIT, "Spot, or 1d20+Wits vs 15, or plain dice"),
        Ask("narration", "What do you do?", TEXT_LIMIT, "Words here count as your post", required=False, long=True),
    ]
    return Form("Roll", "roll", fields)


def _hidden(request: Request) -> Answer:
    """The form for one hidden entry, named by its seat and then by itself."""
    view, (seat, _, name) = request.view_of(ANY), (request.arg or request.text()).partition(" ")
    request.record.state.table.require_gm(request.seat)
    entry = next((e for s, n, e in pages.hidden_entries(view) if (str(s), n) == (seat, name)), None)
    if entry is None:
        raise Stale("That entry is no longer hidden. /gm secrets shows those that are.")
    return _gm_form(view, SetEntries(character=view.table.players[int(seat)], entries=f"{name}: {entry.value}"))


def _hiding(hidden: bool | None) -> Hiding:
    return "as it is" if hidden is None else "hidden" if hidden else "open"


def _cast(view: AnyView) -> list[str]:
    if not view.table.players:
        raise Untimely("Nobody has a sheet yet. /table template sets what each will begin with.")
    return sorted(view.table.players.values(), key=fold)


def _template(view: AnyView) -> str:
    return "\n".join(f"{name}: {value}" for name, value in view.template.items())


_MOVES: Mapping[str, Handler] = {
    "joined": lambda request: Join(name=request.text("name"), entries=request.text("entries")),
    "set": _set,
    "template": lambda request: template(request, request.text("entries")),
    "call": _call,
    "close call": lambda request: CloseCall(number=int(request.arg)),
    "turns": _turns,
    "clock": _clock,
    "tag": lambda request: tag(request.text()),
    "throw": lambda request: _roll(request, None),
    "answer": lambda request: _roll(request, int(request.prompt.removeprefix("call") or 0)),
    "roll": _roll_anything,
    "hidden": _hidden,
}
VERBS = {verb: onward(handler) for verb, handler in _MOVES.items()}
