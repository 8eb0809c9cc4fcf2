"""The dusk report, which is told as one story, and the end."""

from dreadpost.games.zombie import actions, story
from dreadpost.games.zombie.picture import DuskPicture
from dreadpost.games.zombie.words import titled
from dreadpost.plugin import AMBER, BLOOD, BOOK, END, EPILOGUE, JOIN, MOSS, NIGHT, Post, Told, tell
from dreadpost.plugin.text import bold, lines, mention, names, plain, prose, quote, small, subject
from dreadpost_rules.names import capped, counted, listed
from dreadpost_rules.zombie import events as e
from dreadpost_rules.zombie.state import BOOST

MOST_ROLLERS = 6


def _apart(text: str) -> str:
    """Begins a new paragraph of the report."""
    return f"\n{text}" if text else ""


def _explained(text: str, rule: str) -> Post:
    """A paragraph of the report, with its rule a tap away."""
    return Post(text, follows=True, details=rule)


@tell.register
def _(event: e.DuskFell) -> Told:
    return Post(f"## Dusk falls on Day {event.day}", NIGHT)


@tell.register
def _(event: e.ThreatResolved) -> Told:
    name, score = bold(titled(event.name, event.aim)), f"{event.total} of {event.needs}"
    run, rollers = event.aim in ("explore", "scavenge"), names(capped(event.rollers, MOST_ROLLERS))
    # No verb follows a threat's name, which may be plural.
    outcome = {
        "beaten": f"{name}{' succeeds, thanks to' if run else ': beaten by'} {rollers} ({score}).",
        "failed": f"{name}: too much for {rollers} ({score}).",
        "neglected": f"Nobody faced {name}.",
        "waited": "",
    }[event.verdict]
    return _apart(lines(outcome, f"> {told}" if (told := story.telling(event)) else "", quote(event.line)))


@tell.register
def _(event: e.PenaltiesLifted) -> Told:
    if event.stack == "material":
        return f"The supply shortage is over for {names(event.names)}."
    return f"{names(event.names)} can sleep again."


@tell.register
def _(event: e.RestsTaken) -> Told:
    rested = subject(event.restored, "rests, and has every trait back.", "rest, and have every trait back.")
    awake = subject(event.sleepless, "lies awake, and recovers nothing.", "lie awake, and recover nothing.")
    return _apart(lines(rested, awake))


@tell.register
def _(event: e.Wounded) -> Told:
    text = lines(
        subject(event.wounded, "is **Wounded**.", "are **Wounded**."),
        subject(event.killed, "takes a second wound, and is **Dead**.", "take a second wound, and are **Dead**."),
    )
    return _explained(text, "**Wounded**: −1 on every die, and a second wound kills." * bool(event.wounded))


@tell.register
def _(event: e.ShortagesGained) -> Told:
    text = subject(list(event.shortages), "gains a **Supply shortage**.", "gain a **Supply shortage**.")
    return _explained(text, "**Supply shortage**: −1 on every die. They add up until the material threat is beaten.")


@tell.register
def _(event: e.SleepLost) -> Told:
    spent = [f"{bold(name)} loses the use of {plain(trait)}." for name, trait in event.spent.items()]
    return lines(*spent, f"Rest restores nothing for {names(event.names)} until the psychological threat is beaten.")


@tell.register
def _(event: e.StackGrew) -> Told:
    return f"Another threat joins the {event.stack} stack."


@tell.register
def _(event: e.StackShrank) -> Told:
    if event.stack is None:
        return _apart("No reward: every stack is down to its last threat, so none can be lifted.")
    words = f"{event.stack} stack has one threat fewer"
    if event.instead_of:
        return f"The {words}, instead of the {event.instead_of}."
    return _apart(f"For {plain(event.cause)}, the {words}.") if event.cause else f"The {words}."


@tell.register
def _(event: e.StackFinished) -> Told:
    return _apart(f"**The {event.stack} stack is finished.**")


@tell.register
def _(event: e.Rewarded) -> Told:
    gain = {
        "tool": "a tool",
        "tools": "two tools",
        "cure": "a cure for any infection",
        "refresh": "every trait back",
        "boost": f"a +{BOOST}, to add to any one roll after seeing it",
        "heal": "a healing, for one other survivor's wound",
    }[event.reward]
    gain = "another" if event.milestone and event.names and event.reward == "tool" else gain
    words = subject(event.names, f"gets {gain}.", f"each get {gain}.") or f"everyone gets {gain}."
    if event.milestone and event.names:
        words = f"everyone gets a tool, and {words}"
    if event.cause:
        return _apart(f"{'**A milestone.** ' * event.milestone}For {plain(event.cause)}, {words}")
    words = words[0].upper() + words[1:]
    if event.milestone:
        return _apart(f"**A milestone.** {words}")
    return _apart(f"Reward: {words}") if event.names else words


@tell.register
def _(event: e.Turned) -> Told:
    words = "stops breathing in the night, and gets up anyway. They have **turned**, and are a threat of their own"
    return _apart(f"{bold(event.name)} {words}: needs {event.needs}.")


@tell.register
def _(event: e.Mourned) -> Told:
    call = f"{listed(event.names)} {'is' if len(event.names) == 1 else 'are'} gone, but you are not out of the game."
    text = lines(
        f"{plain(call)} **Quick join** brings in a new survivor at the next dawn.",
        "Whoever turned can also **Stalk** the living, and speak as what they have become." * event.turned,
        small(f"{counted(event.spare, 'more death')} would break the party.") if event.spare else "",
    )
    return Post(
        text,
        None,
        pings=event.seats,
        buttons=[actions.QUICK_JOIN.button(), JOIN, *[actions.STALK.button()] * event.turned],
    )


@tell.register
def _(event: e.MissionResolved) -> Told:
    # What is won or suffered has its own line in the report.
    effects = {
        "reward": "passes, and wins the reward",
        "nothing": "passes, but is outdone, and gets nothing",
        "spared": "fails, but no team did better, and it is spared",
        "consequence": "fails, and suffers the consequence",
    }
    results = [f"{bold(result.team)}, with **{result.total}**, {effects[result.effect]}." for result in event.results]
    again = "" if any(result.passed for result in event.results) else "No team passed, so the mission is not over."
    return _apart(lines(f"**Mission: {plain(event.name)}**, which needed {event.needs}.", *results, again))


@tell.register
def _(event: e.AttackResolved) -> Told:
    tie = " Neither gets the better of it." if event.attack == event.defence else ""
    return _apart(f"{bold(event.attacker)} ({event.attack}) fights {bold(event.defender)} ({event.defence}).{tie}")


@tell.register
def _(event: e.NightFell) -> Told:
    return DuskPicture(event.title, event.day, tuple(event.piles), tuple(event.survivors), tuple(event.turned))


@tell.register
def _(event: e.Safe) -> Told:
    call = f"{mention(event.gm)} can end the game in victory, or everyone can play on."
    text = lines("## The survivors are safe", "Two stacks are finished.")
    return Post(text, MOSS, pings=[event.gm], buttons=[END], call=call)


@tell.register
def _(event: e.MercyOffered) -> Told:
    words = "Every trait is spent, and nobody can rest. The GM can restore them all, once; otherwise the game is lost."
    return Post(words, AMBER, pings=[event.gm], buttons=[actions.MERCY.button(), END])


@tell.register
def _(event: e.Ended) -> Told:
    heading, colour = {
        "safe": ("Victory: they are safe", MOSS),
        "dead": ("Defeat: nobody is left", BLOOD),
        "stuck": ("Defeat: they have nothing left to give", BLOOD),
        "broken": ("Defeat: too many are dead, and the rest scatter", BLOOD),
        "abandoned": ("The story stops here", NIGHT),
    }[event.ending]
    days = counted(event.days, "day")
    toll = f"They lasted {days}."
    if event.living and colour != BLOOD:
        toll = f"After {days}, {subject(event.living, 'is', 'are')} still alive."
    invitation = "Each player may now tell what became of their survivor."
    text = lines(f"# {heading}", prose(event.line), _apart(toll))
    return Post(text, colour, pings=event.players, buttons=[EPILOGUE, BOOK], chapter=heading, call=invitation)
