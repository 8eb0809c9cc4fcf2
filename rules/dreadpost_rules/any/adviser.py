"""Suggests a player's next move, from their own view alone."""

from dreadpost_rules.any.changes import AnswerOffer
from dreadpost_rules.any.formulas import throwable
from dreadpost_rules.any.rolls import Roll, chance
from dreadpost_rules.any.scores import BareScore
from dreadpost_rules.any.sheets import SetEntries
from dreadpost_rules.any.turns import Pass
from dreadpost_rules.any.untrained import Untrained
from dreadpost_rules.any.view import AnyView, OpenCall
from dreadpost_rules.game import Advice, Blank, Choice
from dreadpost_rules.model import Ambiguous, Refused
from dreadpost_rules.names import capped, listed
from dreadpost_rules.table.desk import Dawn


def advise(view: AnyView) -> Advice | None:
    table, seat = view.table, view.table.viewer.seat
    if table.phase != "playing" or seat is None:
        return None
    if call := next((call for call in view.calls if seat in call.seats), None):
        return _answer(call, view.sheets[seat])
    for offer in view.offers:
        if seat == (view.npcs[offer.sheet].keeper if offer.sheet in view.npcs else offer.sheet):
            what = f"Accept {offer.status or f'{offer.entry} {offer.step}'} for {view.name(offer.sheet)}"
            return Advice(what, f"{offer.by} offers it. [[decline]] turns it down.", AnswerOffer(number=offer.number))
    mine = table.host if table.viewer.gm else seat
    if mine in view.writing:
        why = "You have posted. It also ends by itself, once you have been quiet a while."
        return Advice("End your turn", why, Pass())
    if not any(mine in wait.seats and wait.prompt.startswith(("round", "turn", "answer")) for wait in table.waits):
        return None
    if view.gm_answers:
        why = f"The players have had round {view.round}. This, or a post with [[end]], begins the next."
        return Advice("Tell what comes of it", why, Dawn(), [Blank("text", "What happens?", "Time passes.", False)])
    if view.order:
        names = [view.name(sheet) for sheet in view.acting if sheet == seat or sheet in view.npcs]
        what, why = f"Take {listed(capped(names, 3))}'s turn", "Everyone is waiting. A post with [[end]] does it too."
    else:
        what, why = f"Post for round {view.round}", "Everyone posts once a round. An ordinary post does it too."
    return Advice(what, why, Pass(), [Blank("text", "What happens? Leave it empty to pass", "We press on.", False)])


def _answer(call: OpenCall, entries: dict[str, str]) -> Advice:
    narration = Blank("text", "What do you do?", "I try my luck.", False)
    try:
        throwable(call.what, entries)
    except (BareScore, Untrained) as question:
        ways = Blank("what", "How do you roll it?", choices=choices(question))
        return Advice(f"Roll {call.what}", "It has been called for.", Roll(call=call.number), [ways, narration])
    except Refused:
        why = f"{call.what} has been called for, and your sheet cannot roll it."
        return Advice("Mend your sheet", why, SetEntries(entries=f"{call.what}: 1d20"), [Blank("entries", "The entry")])
    odds = chance(call.what, entries, call.target)
    what = f"Roll {call.what}" + ("" if call.target is None else f" vs {call.target}")
    why = "It has been called for" + (", and only the GM will see how it falls." if call.secret else ".")
    if odds is not None:
        why += f" Your chance is {min(max(odds, 0.01), 0.99) if 0 < odds < 1 else odds:.0%}."
    return Advice(what, why, Roll(call=call.number), [narration])


def choices(question: Ambiguous) -> list[Choice]:
    return [Choice(reading, label) for label, reading in question.readings.items()]
