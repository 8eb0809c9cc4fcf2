"""Turns this game's events into posts."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from dreadpost.games.any import table_dice
from dreadpost.games.any.actions import ACCEPT, ANSWER, PASS, WAYS
from dreadpost.plugin import AMBER, BONE, BRUISE, ICE, MOSS, NIGHT, Post, Told, tell
from dreadpost.plugin.text import bold, example, lines, names, plain, quote, small, subject
from dreadpost_rules.any import events as e
from dreadpost_rules.any.entries import Kind, kind_of
from dreadpost_rules.any.short_forms import is_ability
from dreadpost_rules.any.tracks import DEFENCE, main_track
from dreadpost_rules.names import counted, fold, listed
from dreadpost_rules.table.pace import span

_FULL = ("success", "hard success", "extreme success", "critical success")
_DOUBLED = {"double dice": " (dice doubled)", "double total": " (doubled)", "as rolled": " (as rolled)", None: ""}
_TOGETHER = "Players who are next to each other go in any order."
# The characters that a new sheet's entries may take. The rest are a tap away.
ROOM = 230
_REMARK = re.compile(r" ?\([^()]{8,}\)$")
HEADINGS: dict[Kind, str] = {"track": "Tracks", "number": "Numbers", "roll": "Rolls", "text": "Text"}


def entries(sheet: Iterable[tuple[str, str]]) -> str:
    return " · ".join(f"{plain(name)} {bold(value) if value else '(blank)'}" for name, value in sheet)


def sheet(values: dict[str, str]) -> str:
    """By kind, which shows how each entry was read."""
    kinds: dict[Kind, list[tuple[str, str]]] = {kind: [] for kind in HEADINGS}
    for name, value in values.items():
        kinds[kind_of(value, values)].append((name, value))
    return lines(*(f"{HEADINGS[kind]}: {entries(some)}" for kind, some in kinds.items() if some))


def fitting(items: list[str], room: int) -> list[str]:
    """The first of them, as many as fit with a dot between each two."""
    return items[: sum(end <= room for end in accumulate(len(item) + 3 for item in items))]


def _summary(values: dict[str, str]) -> str:
    """Health, defences and what is rolled, and how many there are of the rest."""
    kinds, health = {name: kind_of(value, values) for name, value in values.items()}, main_track(values)
    rolls = [name for name in values if kinds[name] == "roll" and ";" in values[name]][:2]
    first = [
        *filter(None, [health]),
        *(name for name in values if fold(name) in (*DEFENCE, "evasion", "armor", "armour")),
        *rolls,
    ]
    first += [name for name in values if is_ability(name)]
    names = [name for name in dict.fromkeys([*first, *values]) if kinds[name] != "text"]
    shown = fitting([entries([(name, _REMARK.sub("", values[name]))]) for name in names], ROOM)
    rest = Counter(kinds[name] for name in values.keys() - names[: len(shown)])
    counts = [counted(rest[kind], "description" if kind == "text" else kind) for kind in HEADINGS if rest[kind]]
    return lines(" · ".join(shown), small(f"`/sheet` {'also ' * bool(shown)}has {listed(counts)}.") if counts else "")


def clock(name: str, filled: int, size: int) -> str:
    return f"{bold(name)} {'●' * filled}{'○' * (size - filled)} {filled}/{size}" + (", full" if filled == size else "")


def against(target: int | None, partial: int | None = None) -> str:
    return "" if target is None else f" vs {target}" + ("" if partial is None else f" ({partial} is a partial success)")


def _change(change: e.Change) -> str:
    entry, old, new = change
    if new is None:
        return f"{plain(entry)} is gone"
    if new == old:
        return f"{plain(entry)} stays at {bold(new)}"
    note = " (a note, not a number)" if new.lstrip("+-")[:1].isdigit() and kind_of(new, {}) == "text" else ""
    return f"{plain(entry)} {f'{plain(old)} → ' if old else ''}{bold(new) if new else 'is blank'}{note}"


@tell.register
def _(event: e.Joined) -> Told:
    joins = f"{bold(event.name)} joins the game."
    whole = sheet(values := dict(event.entries))
    if len(whole) <= ROOM + 60:
        return Post(lines(joins, whole), BONE if values else None)
    return Post(lines(joins, _summary(values)), BONE, details=whole)


@tell.register
def _(event: e.EntriesSet) -> Told:
    text = f"{bold(event.name)}: {'; '.join(map(_change, event.changes)) or 'no entry has changed'}."
    reason = small(plain(" ".join(event.reason.split())))
    if not event.to.secret:
        return Post(lines(text + _by("the GM" if event.by_gm else event.by), reason), follows=True)
    whom = "you and their player" if event.tells == "player" else "you"
    timer = "" if event.due is None else f"At the start of round {event.due} I tell {whom}."
    return Post(lines(f"Hidden. {text}", timer, reason), BRUISE)


def _by(name: str) -> str:
    return f" (By {plain(name)}.)" if name else ""


@tell.register
def _(event: e.Fared) -> Told:
    step = {"-": f"takes {event.step[1:]}", "+": f"regains {event.step[1:]}"}.get(event.step[:1])
    facts = " and ".join(filter(None, [step, event.fare and f"is {bold(event.fare)}"])) or "has changed"
    return Post(f"{bold(event.name)} {facts}.{_by(event.by)}", follows=True)


@tell.register
def _(event: e.Offered) -> Told:
    change = event.status.removeprefix("+") or f"{event.entry} {event.step}"
    accept = ACCEPT.button()._replace(arg=str(event.number), label=f"Accept for {event.name}")
    return Post(f"{bold(event.by)} offers {bold(event.name)} {bold(change)}.", buttons=[accept])


@tell.register
def _(event: e.OfferDropped) -> Told:
    why = "declines" if event.declined else "can no longer take"
    return Post(f"{bold(event.name)} {why} {plain(event.by)}'s offer.")


@tell.register
def _(event: e.NpcsMade) -> Told:
    whose = ", whom any player plays" if event.shared else event.player and f", whom {bold(event.player)} plays"
    text = (
        f"Enter {listed(map(bold, event.names))}{whose}." if event.names else f"{bold(event.name)} is kept for later."
    )
    if event.to.secret:
        how = small(f"In a post, {example('add …')} with its name brings it into the order.")
        seen = "The table sees the name, and not the sheet." if event.names else "The table sees nothing of it."
        return Post(lines(f"{text} {seen}", sheet(dict(event.entries)), how), BRUISE)
    return Post(lines(text, sheet(dict(event.entries))), BONE if event.entries else None)


@tell.register
def _(event: e.NpcsGone) -> Told:
    return Post(subject(event.names, "is gone.", "are gone."))


@tell.register
def _(event: e.Given) -> Told:
    return Post(f"{bold(event.name)} gives {bold(event.what)} to {bold(event.to_name)}.")


@tell.register
def _(event: e.TemplateSet) -> Told:
    return Post(lines("**Every sheet now has at least:**", sheet(dict(event.entries)) or "Nothing."), BONE)


@tell.register
def _(event: e.DiceChosen) -> Told:
    return Post(table_dice.chosen(event.dice), BONE)


@tell.register
def _(event: e.TimerRanOut) -> Told:
    fact = entries([(event.entry, event.value)])
    if event.to.scope == "seat":
        return Post(f"{bold(event.name)} now knows something that the others do not: {fact}.", BRUISE)
    told = "Their player has been told." if event.told else "Only you know."
    return Post(f"Time is up for {bold(event.name)}'s hidden entry {fact}. {told}", BRUISE)


@tell.register
def _(event: e.Rolled) -> Told:
    # The working quotes the comment.
    what = event.what.partition("#")[0].strip() if "“" in event.working else event.what
    heading = f"{bold(event.name)} rolls {bold(what or event.what)}" + (" in secret" if event.to.secret else "")
    verdict = "" if event.target is None else f" vs {event.target}: {listed(map(bold, event.verdicts))}"
    # The working is gone once its player has been erased.
    working = (
        event.working if "**" in event.working or not event.totals else f"= {bold(listed(map(str, event.totals)))}"
    )
    note = small("Time ran out, so I rolled it.") if event.automatic else ""
    if event.owed:
        note = f"That was not the roll called for, so {bold(event.owed)} is still wanted. {example('roll')} makes it."
    colour = BRUISE if event.to.secret else MOSS if len(event.verdicts) == 1 and event.verdicts[0] in _FULL else ICE
    if working.startswith("||"):
        # The colour would give the verdict away.
        return Post(lines(heading, quote(event.text), f"||{_judged(working.strip('|'), verdict, event)}||", note), ICE)
    return Post(lines(heading, quote(event.text), _judged(working, verdict, event), note), colour)


@tell.register
def _(event: e.Attacked) -> Told:
    number = "" if event.target is None else f" {event.target}"
    heading = f"{bold(event.name)}: {plain(event.what)} vs {bold(event.defender)} {plain(event.defence)}{number}"
    verdict = f", {listed(map(bold, event.verdicts))}" if event.defence and event.verdicts else ""
    # A hidden sheet's rolls are bare totals.
    hit, damage = (
        working.replace("\n", "; ").removeprefix("= ") for working in (event.working.strip("|"), event.damage)
    )
    changes = "; ".join(map(_change, filter(None, [event.absorbed, event.change])))
    outcome = changes or (event.fare and f"is {bold(event.fare)}")
    outcome = f" {plain(event.defender)}{':' if event.change else ''} {outcome}." if outcome else ""
    outcome += f" It is not taken off, as {plain(event.defender)} has no track of health." * event.untracked
    result = lines(f"{hit}{verdict}.", f"{damage} damage{_DOUBLED[event.critical]}.{outcome}" if damage else "")
    spoiler = "||" * event.working.startswith("||")
    note = small("That was out of turn.") if event.out_of_turn else ""
    return Post(lines(quote(event.text), f"{heading.rstrip()}: {spoiler}{result}{spoiler}", note), follows=True)


def _judged(working: str, verdict: str, event: e.Rolled) -> str:
    """A call's verdict follows the totals that it is for, and so comes before any damage."""
    ends = [found.end() for found in re.finditer(r"= \*\*-?\d+\*\*.*", working)][: len(event.verdicts)]
    place = ends[-1] if ends else len(working)
    return working[:place] + verdict + working[place:]


@tell.register
def _(event: e.RolledInSecret) -> Told:
    how = f"{bold(event.what)}. Only the GM sees how." if event.what else "in secret."
    return Post(lines(f"{bold(event.name)} rolls {how}", quote(event.text)), ICE)


@tell.register
def _(event: e.Judged) -> Told:
    totals, verdicts = listed(map(str, event.totals)), listed(map(bold, event.verdicts))
    return Post(f"{bold(event.name)}'s {plain(event.what)} came to {totals} vs {event.target}: {verdicts}.", BRUISE)


@tell.register
def _(event: e.Called) -> Told:
    text = lines(
        f"{names(event.names)}: roll {bold(event.what)}{against(event.target, event.partial)}.",
        small("Only the GM will see the result.") if event.secret else "",
        small("I roll for anyone who has not by the deadline.") if event.automatic else "",
    )
    return Post(text, pings=event.seats, buttons=[ANSWER.button()._replace(prompt=f"call{event.number}")])


@tell.register
def _(event: e.CallClosed) -> Told:
    return Post(f"The call for {bold(event.what)} is closed, with no roll from {names(event.names)}.")


@tell.register
def _(event: e.TurnsSet) -> Told:
    order = (
        f"{n}. {bold(name)}{' (NPC)' * (name in event.npcs)}" + ("" if total is None else f", {total}")
        for n, (name, total) in enumerate(event.order, 1)
    )
    together = _TOGETHER if event.together and event.order else ""
    return Post(lines(f"Play now goes by {WAYS[event.turns]}.", *order, together), AMBER if event.order else None)


@tell.register
def _(event: e.OrderChanged) -> Told:
    joined = [bold(name) + ("" if total is None else f" ({total})") for name, total in event.joined]
    together = {True: _TOGETHER, False: "Players go one at a time.", None: ""}[event.together]
    facts = [
        f"{listed(joined)} {'join' if joined[1:] else 'joins'} in." if joined else "",
        subject(event.left, "leaves the order.", "leave the order."),
        together,
    ]
    return Post(" ".join(filter(None, facts)), details=" → ".join(map(plain, event.order)))


@tell.register
def _(event: e.FightEnded) -> Told:
    return Post(f"**The fight is over.** Play goes back to {WAYS[event.turns]}.")


@tell.register
def _(event: e.RoundBegan) -> Told:
    call = "Post what you do, once each, in any order."
    return Post(f"### Round {event.round}", NIGHT, pings=event.seats, call=call, chapter=f"Round {event.round}")


@tell.register
def _(event: e.TurnBegan) -> Told:
    if event.name is None:
        text, label = "The round is in, and the GM tells what comes of it.", "Next round"
    else:
        text, label = f"It is {listed(map(bold, [event.name, *event.more_names]))}'s turn.", "End turn"
    how = small(f"It ends with {example('end')}, or {span(event.quiet)} after your last post.") if event.quiet else ""
    return Post(
        lines(text, how),
        pings=[event.seat, *event.more_seats],
        buttons=[PASS.button()._replace(label=label, prompt=event.prompt)],
    )


@tell.register
def _(event: e.Passed) -> Told:
    if event.skipped:
        return Post(f"Time is up, and play goes on without {names(event.names)} for now.")
    return Post(f"{bold(event.names[0])} is done.")


@tell.register
def _(event: e.ClockSet) -> Told:
    text = clock(event.clock, event.filled, event.size) if event.size else f"The clock {bold(event.clock)} is gone."
    return Post(f"Hidden. {text}", BRUISE) if event.to.secret else Post(text)
