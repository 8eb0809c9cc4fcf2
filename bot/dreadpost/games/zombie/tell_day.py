"""The words for what happens between dawn and dusk."""

from dreadpost.games.zombie import actions
from dreadpost.games.zombie.words import COLOURS, PRIZES, team_cost, titled, today, toolkit
from dreadpost.plugin import AMBER, BLOOD, BONE, END, GM_PAGE, JOIN, MOSS, MY_SHEET, NIGHT, Button, Post, Told, tell
from dreadpost.plugin.text import bold, lines, mention, names, plain, prose, quote, room_link, small, tallied, when
from dreadpost_rules.model import MAIN_ROOM
from dreadpost_rules.names import capped, listed, true_keys
from dreadpost_rules.zombie import events as e
from dreadpost_rules.zombie.desk import NarrationSet
from dreadpost_rules.zombie.dice import counts_as, in_percent
from dreadpost_rules.zombie.forecast import MOST_NAMED, who_dies
from dreadpost_rules.zombie.state import BOOST


@tell.register
def _(event: e.Opened) -> Told:
    return Post(
        lines(f"# {plain(event.title)}", prose(event.opening)),
        NIGHT,
        buttons=[JOIN, actions.QUICK_JOIN.button()],
        chapter=plain(event.title),
    )


@tell.register
def _(event: e.Joined) -> Told:
    traits = ", ".join(f"{plain(name)} {dice}d6" for name, dice in event.traits)
    tools = f". Carries {toolkit(event.tools)}" if event.tools else ""
    arrival = "will reach the others at dawn" if event.late else "joins the survivors"
    if event.again:
        return Post(
            f"{bold(event.name)} {'is on the way back, and arrives at dawn' if event.late else 'stays after all'}."
        )
    return Post(lines(f"{bold(event.name)} {arrival}.", small(traits + tools)))


@tell.register
def _(event: e.Arrived) -> Told:
    return f"{bold(event.name)} comes in out of the dark."


@tell.register
def _(event: e.Renamed) -> Told:
    return Post(f"{bold(event.old)} is now called {bold(event.new)}.")


@tell.register
def _(event: e.Rolled) -> Told:
    doing = {
        "explore": "sets out on" if event.leads else "joins",
        "scavenge": "sets out on" if event.leads else "joins",
        "mission": "rolls for",
        "attack": "opens the" if event.leads else "joins the",
        "defence": "stands in the" if event.leads else "joins the",
    }.get(event.aim, "leads against" if event.leads else "helps against")
    penalty, dice = event.wounded + event.shortages, []
    for name, faces in event.sources:
        counts = [counts_as(face, penalty) for face in faces]
        after = f" → {', '.join(map(str, counts))}" if penalty else ""
        dice.append(f"{plain(name)}: {', '.join(map(str, faces))}{after} = {sum(counts)}")
    causes = true_keys({"Wounded −1": event.wounded, f"Supply shortage −{event.shortages}": event.shortages})
    used = f" with {listed(capped(tallied(name for name, _ in event.sources), 4))}"
    used += f" (−{penalty} a die)" if penalty else ""
    text = lines(
        f"{bold(event.name)} {doing} {bold(titled(event.target, event.aim))}"
        + (", by standing order" if event.by_order else ""),
        quote(event.text),
        f"Rolled **{event.total}**{used}" + _progress(event.total, event.running, event.needs, event.aim == "mission"),
    )
    details = lines(
        *dice,
        small(f"On every die: {', '.join(causes)}") if causes else "",
        small(f"Its chance was {in_percent(event.chance)}.") if event.chance else "",
    )
    beaten = event.needs is not None and event.running >= event.needs
    # The board may have scrolled away, so the post itself asks for help.
    label = {"attack": "Join the attack", "defence": "Join the defence"}.get(event.aim, "Help with this")
    help_ = [Button(label, actions.ACT.verb, today(event.day), event.key)]
    buttons = help_ if event.aim == "mission" or not beaten else []
    return Post(text, MOSS if beaten else BONE, buttons=buttons, details=details)


@tell.register
def _(event: e.NarratedAside) -> Told:
    dice = small(f"Rolled {event.total}. The dice are in {room_link(MAIN_ROOM)}, and these words stay here.")
    return Post(lines(f"{bold(event.name)} against {bold(event.target)}", quote(event.text), dice), BONE)


def _progress(total: int, running: int, needs: int | None, mission: bool = False) -> str:
    together = f". Total **{running}**" if running != total else ""
    if needs is None:
        return f"{together}."
    if running < needs:
        return f"{together}, needs {needs}: **{needs - running} more** to go."
    return f"{together}, needs {needs}: **{'passed' if mission else 'beaten'}.**"


@tell.register
def _(event: e.Boosted) -> Told:
    sum_ = f"{event.total - BOOST} + {BOOST} = **{event.total}**{_progress(event.total, event.running, event.needs)}"
    # Only a side in a fight between survivors has no number to beat.
    where = "in the" if event.needs is None else "against"
    text = lines(f"{bold(event.name)} finds a last reserve {where} {bold(event.target)}", sum_)
    return Post(text, MOSS if event.needs and event.running >= event.needs else BONE)


@tell.register
def _(event: e.LeadTaken) -> Told:
    place = f"steps in front of {bold(event.instead_of)}, and takes" if event.instead_of else "takes"
    return Post(f"{bold(event.name)} {place} the lead against {bold(event.target)}.")


@tell.register
def _(event: e.HelpCalled) -> Told:
    who = f"{bold(event.name)} {'dies' if event.dies else 'is wounded'}"
    who = who if event.name else "Everyone is wounded" + ", and the wounded die," * event.dies
    target = bold(titled(event.target, event.key))
    text = f"{who} at dusk unless somebody helps: it takes {event.short} more to beat {target}."
    return Post(text, None, pings=event.seats)


@tell.register
def _(event: e.DeathWarned) -> Told:
    return Post(plain(" ".join(event.warnings)), None, pings=event.seats)


@tell.register
def _(event: e.Stalked) -> Told:
    words = f"{bold(event.name)} is stalking {bold(event.prey)}, who takes the wound if nobody faces it."
    return Post(lines(words, quote(event.text)), BLOOD)


@tell.register
def _(event: e.InfectionLoomed) -> Told:
    text = "**One of you may have been bitten already,** and would not know it yet. Finishing the science stack cures."
    return Post(text, BLOOD)


@tell.register
def _(event: e.Rested) -> Told:
    if not event.resting:
        return Post(f"{bold(event.name)} gets up again.")
    in_vain = ", but gets no traits back unless the psychological threat is beaten" if event.sleepless else ""
    return Post(f"{bold(event.name)} rests today{in_vain}.")


@tell.register
def _(event: e.SheetChanged) -> Told:
    return None


@tell.register
def _(event: e.Healed) -> Told:
    return Post(f"{bold(event.healer)} patches {bold(event.name)} up. The wound is healed.")


@tell.register
def _(event: e.Disclosed) -> Told:
    return Post(f"{bold(event.name)} rolls up a sleeve and shows the others. **Infected.**", BLOOD)


@tell.register
def _(event: e.NarrationVetoed) -> Told:
    if event.void:
        words = f"{bold(event.name)}'s action is void. What it spent comes back, and they rest instead."
        return Post(lines(words, quote(event.reason)), AMBER)
    words = (
        f"{bold(event.name)}'s narration is vetoed. The dice stand: tell it another way in your next post, before dusk."
    )
    return Post(lines(words, quote(event.reason)), AMBER, pings=[event.seat], buttons=[actions.RENARRATE.button()])


@tell.register
def _(event: e.Renarrated) -> Told:
    return Post(lines(f"{bold(event.name)} goes about it another way", quote(event.text)), BONE)


@tell.register
def _(event: e.ToolVetoed) -> Told:
    words = f"{bold(event.name)}'s {bold(event.tool)} is vetoed. They still have a tool, and can name it anew."
    return Post(lines(words, quote(event.reason)), AMBER, pings=[event.seat], buttons=[actions.NAME_TOOL.button()])


@tell.register
def _(event: e.Amended) -> Told:
    old = f"from {plain(' '.join(event.old.split()))} " if event.old else ""
    change = f"**Amended:** {bold(event.subject)}, {event.field}, {old}to {bold(' '.join(event.new.split()))}."
    return Post(lines(change, quote(event.reason)), AMBER)


@tell.register
def _(event: e.ThreatShown) -> Told:
    facts = [event.label.capitalize(), f"needs {event.needs}", *true_keys({"milestone": event.milestone})]
    heading = f"{'Changed: ' if event.changed else ''}{bold(event.name)} ({', '.join(facts)})"
    return "\n" + lines(heading, quote(event.description))


@tell.register
def _(event: NarrationSet) -> Told:
    how = "adds prose for the threats that you did not write" if event.narrates else "states the results and no more"
    return Post(f"From now on, dusk {how}.")


@tell.register
def _(event: e.ThreatWithdrawn) -> Told:
    return f"{bold(event.name)} is no longer what the survivors face."


@tell.register
def _(event: e.ToolGiven) -> Told:
    return Post(f"{bold(event.name)} hands {bold(event.tool)} to {bold(event.taker)}.")


@tell.register
def _(event: e.EveryoneActed) -> Told:
    if event.last_word:
        words = f"Everyone is ready, and {mention(event.gm)} has the last word before dusk."
        return Post(words, None, pings=[event.gm], buttons=[GM_PAGE])
    return Post(
        f"Everyone has acted. {mention(event.gm)} can end the day.",
        None,
        pings=[event.gm],
        buttons=[actions.END_DAY.button(today(event.day))],
    )


@tell.register
def _(event: e.Dawned) -> Told:
    heading, chapter = f"## Dawn of Day {event.day}", f"Day {event.day}"
    if event.all_clear:
        call = "End the game in victory, or add a threat."
        text = lines(heading, "No threat is left.")
        return Post(text, MOSS, pings=event.awaited, buttons=[END], call=call, chapter=chapter)
    danger = f"If nobody acts, {plain(who_dies(event.doomed))} at dusk. " if event.doomed else ""
    # They go last, so that a phone's notification still says what is wanted.
    others = f" Also at risk: {names(event.doomed[MOST_NAMED:])}." if event.doomed[MOST_NAMED:] else ""
    return Post(
        lines(heading, "No new threat comes. The board shows those that remain." * event.nothing_new),
        AMBER,
        pings=event.awaited,
        buttons=_day_buttons(event.day),
        call=f"{danger}It needs your move: face a threat, or rest.{others}",
        chapter=chapter,
    )


@tell.register
def _(event: e.MercyGranted) -> Told:
    return Post("Against all reason, they sleep. Every trait is restored.", MOSS)


@tell.register
def _(event: e.TeamsChanged) -> Told:
    teams = [f"{bold(team)}: {names(members) or 'nobody yet'}" for team, members in event.teams.items()]
    return Post(lines("### Teams", *teams) if teams else "There are no teams now.", NIGHT)


@tell.register
def _(event: e.MissionOpened) -> Told:
    bonuses = ", ".join(f"{plain(team)} +{bonus}" for team, bonus in event.bonuses.items())
    text = lines(
        f"## Mission{', again' if event.again else ''}: {plain(event.name)}",
        "" if event.again else quote(event.description),
        f"{event.stack.capitalize()}. Each team **needs {event.needs}**." + (f" Bonus: {bonuses}." if bonuses else ""),
        f"Everyone on the highest team that passes gets {PRIZES[event.reward]}.",
        f"If a team fails and another does better, {team_cost(event.consequence)}.",
        *map(bold, event.warnings),
        small(
            "Roll here: rivals learn nothing until dusk." if event.members else "Each team rolls in its own channel."
        ),
        f"So that it has a whole day, dusk is now {when(event.due)}." if event.due else "",
        small("Meanwhile, the stacks can be left alone safely."),
    )
    buttons = [*_day_buttons(event.day), MY_SHEET]
    call = plain(" ".join([*event.warnings, "Your team needs your roll."]))
    return Post(text, COLOURS[event.stack], pings=event.members, buttons=buttons if event.members else [], call=call)


@tell.register
def _(event: e.MissionCalledOff) -> Told:
    why = (
        f" I can no longer post in the channel of {bold(event.lost)}, so that team is disbanded." if event.lost else ""
    )
    return Post(f"The mission {bold(event.name)} is called off, with no reward and no consequence.{why}", NIGHT)


@tell.register
def _(event: e.Attacked) -> Told:
    text = f"{bold(event.attacker)} attacks {bold(event.name)}, with **{event.total}**."
    call = "You are attacked. Defend before dusk, or you roll a bare 2d6: the lower total takes a wound."
    details = f"Defending costs no action. Unanswered, it is settled at the first dusk after {when(event.answer_by)}."
    return Post(text, BLOOD, pings=[event.seat], buttons=[actions.DEFEND.button()], call=call, details=details)


def _day_buttons(day: int) -> list[Button]:
    return [action.button(today(day)) for action in (actions.ACT, actions.REST, actions.READY)]
