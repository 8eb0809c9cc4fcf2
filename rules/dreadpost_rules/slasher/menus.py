"""The choices that advice leaves to the player. One is marked only where it is plain."""

from collections.abc import Collection, Iterable

from dreadpost_rules.game import Blank, Choice
from dreadpost_rules.slasher.conditions import MEANINGS
from dreadpost_rules.slasher.offscreen import OMEN_DIE
from dreadpost_rules.slasher.pools import spell
from dreadpost_rules.slasher.prompts import THEMES
from dreadpost_rules.slasher.relevance import is_plain
from dreadpost_rules.slasher.state import Arena, Condition, Theme
from dreadpost_rules.slasher.view import Sheet, SlasherView

# The most that one menu holds.
MOST = 25


def dice(view: SlasherView, arena: Arena, company: Collection[str]) -> list[Blank]:
    held = {each.tag: each for each in view.you.pickup.handfuls} if view.you.pickup else {}
    choices = {
        each.name: Choice(
            each.name,
            each.name,
            spell(held.get(each.name, each).dice),
            is_plain(each, arena, company) or (each.name in held and held[each.name].tagged),
        )
        for each in sorted(view.you.at_hand, key=lambda each: -max(each.dice))
    }
    offered = sorted(choices.values(), key=lambda choice: not choice.chosen)[:MOST]
    hint = f"You roll {arena} anyway. Pick what else is relevant. Whatever your words name is added too."
    return [Blank("what", "What bears on this?", required=False, choices=offered, most=MOST, hint=hint)] * bool(offered)


def if_beaten(view: SlasherView, actor: Sheet, *, mortal: bool, blown: bool) -> list[Blank]:
    """An order for this conflict, unless they have a standing one or nothing to decide."""
    if mortal:
        choices = [
            _blow(cost, "Take every Blow, first as", [each for each in actor.inactive if each != cost])
            for cost in actor.inactive
        ]
    else:
        choices = [*_blows(actor, actor.inactive, able=not (actor.masked and blown)), Choice("give", "Give")]
    if not choices or (view.you.answer != "ask" and view.you.ordering == actor.name):
        return []
    ask = Choice("ask", "Ask me when it happens", "The others wait for you")
    hint = "Saying now saves a wait. You can still write the line afterwards."
    return [Blank("order", "If you lose an exchange", choices=[ask, *choices], hint=hint)]


def blow_or_give(view: SlasherView, actor: Sheet, *, mortal: bool) -> Blank:
    giving = [Choice(f"give {cost}", f"Give, and become {cost}", _meaning(cost)) for cost in view.you.loss_costs]
    choices = [*_blows(actor, view.you.blow_costs, able=True), *([] if mortal else giving or [Choice("give", "Give")])]
    return Blank("order", "What does it cost you?", choices=_plain_if_alone(choices))


def terms(view: SlasherView) -> list[Blank]:
    choices = [Choice(each.key, each.title, each.won.words, each.key == view.theme) for each in view.you.terms]
    return [Blank("over", "What is at stake?", choices=_plain_if_alone(choices))] * bool(choices)


def theme(suggested: Theme) -> Blank:
    choices = [Choice(each, each.capitalize(), meaning, each == suggested) for each, meaning in THEMES.items()]
    return Blank("theme", "What kind of scene?", choices=choices)


def omen() -> Blank:
    choices = [
        Choice("False", "An omen", f"A d{OMEN_DIE} for the slasher"),
        Choice("True", "A lucky break", f"A d{OMEN_DIE} against it"),
    ]
    return Blank("lucky", "Whom does it help?", choices=choices)


def one_of(field: str, label: str, names: Iterable[str]) -> Blank:
    return Blank(field, label, choices=_plain_if_alone([Choice(name, name) for name in names]))


def ballot(view: SlasherView) -> list[Blank]:
    suspects = [Choice(name, name, _evidence(view, name, scenes)) for name, scenes in view.suspects]
    willing = [Choice("True", "Yes, I would play the slasher"), Choice("False", "No")]
    return [
        Blank("suspects", "Who is the slasher?", choices=suspects),
        Blank("second", "Your second choice", required=False, choices=suspects, hint="In case your first declines."),
        Blank("willing", "May it be your own character?", choices=willing, hint="Nobody is told who declined."),
    ]


def _evidence(view: SlasherView, name: str, scenes: tuple[int, ...]) -> str:
    dead = any(each.name == name and not each.alive for each in view.sheets)
    seen = f"On screen with the slasher in {len(scenes)} of {view.scene} scenes" if scenes else "Never seen with it"
    return f"{seen}. Dead, or so it seemed" if dead else seen


def _blows(actor: Sheet, costs: Iterable[Condition], *, able: bool) -> list[Choice]:
    if actor.could_suffer:
        return [_blow(cost, "Take the Blow as") for cost in costs]
    return [Choice("blow", "Take the Blow")] * able


def _blow(cost: Condition, label: str, then: Iterable[Condition] = ()) -> Choice:
    return Choice(f"blow {', '.join([cost, *then])}", f"{label} {cost}", _meaning(cost))


def _meaning(condition: Condition) -> str:
    return MEANINGS[condition][0].upper() + MEANINGS[condition][1:]


def _plain_if_alone(choices: list[Choice]) -> list[Choice]:
    return choices if choices[1:] else [choice._replace(chosen=True) for choice in choices]
