"""Dusk's lines for a threat that has none of its own. What a survivor did is their player's to tell."""

from dreadpost.plugin import plain
from dreadpost_rules.names import counted
from dreadpost_rules.zombie.events import ThreatResolved

# By the verdict, and by the stack or "turned". A physical threat may be a fire, and a material one a flock of sheep.
OUTCOMES = {
    "failed physical": (
        "It goes wrong early, and then goes on going wrong.",
        "It very nearly works, which is how people get hurt.",
        "The way back turns out to be longer than the way there.",
        "There is a shout, and a long time before the next.",
        "They give ground a yard at a time until the light goes.",
        "The harm comes from the side where nobody was looking.",
        "The warning comes a second too late.",
        "It is worse than it looked this morning.",
        "They come back fast, and not in the order that they left.",
        "For a moment it is going well, and everyone remembers that moment.",
    ),
    "failed material": (
        "A whole day goes into it, and nothing comes out.",
        "They count what is left twice, and the second count is lower.",
        "The day's work uses up more than it saves.",
        "They are short of one thing, and it is always the same thing.",
        "Somebody goes without tonight, and says that they are not hungry.",
        "It looks hopeful for just as long as it takes to call the others over.",
        "They have a great deal to show for it, none of it any use.",
        "By dark it is a tidier problem, of the same size.",
        "What they borrowed for the job now needs mending.",
        "The list gets a new line, and nothing is crossed off.",
    ),
    "failed science": (
        "The answer comes out as two more questions.",
        "It makes sense once, with nobody there to hear, and never again.",
        "A page of figures goes into the stove.",
        "The light fails with the result half read.",
        "The mistake turns out to be on the first line.",
        "They now know one more thing that it is not.",
        "They get two answers, and the answers disagree.",
        "The one detail that mattered was not written down.",
        "It would be easy, with a thing that nobody makes any more.",
        "The pattern is plain until they try to show it to someone.",
    ),
    "failed psychological": (
        "All the right things get said, and it makes no difference.",
        "It goes quiet, which is not the same as going away.",
        "Somebody laughs, and cannot find the end of it.",
        "It waits until the lamp is out.",
        "Whoever tried hardest lies awake longest.",
        "They agree not to speak of it, and then think of nothing else.",
        "For an hour it is almost like before.",
        "Talking about it only gives it more detail.",
        "The brave face lasts until supper.",
        "It follows them indoors.",
    ),
    "failed turned": (
        "At the last moment it looks up with the old face.",
        "It still knows all their habits.",
        "Somebody calls it by name, and that is the mistake.",
        "It takes the blow the way it used to take a joke.",
    ),
    "neglected physical": (
        "With nobody in its way, it comes right in.",
        "Each of them thought that someone else was on watch.",
        "It finds the place where they sleep.",
        "They put it off all day, and at dusk they meet it.",
        "Left alone, it picks its own ground.",
    ),
    "neglected material": (
        "It was going to be tomorrow's job, and now it is tonight's trouble.",
        "Everyone's share is cut, and then cut again.",
        "They talk of other things all day, and it gets no smaller.",
        "The bottom of the store comes into view.",
        "Nobody mentions it at supper, which is short.",
        "Making do stops working at about four o'clock.",
        "By evening it has cost them things that they had this morning.",
        "They start to notice what the others are using.",
    ),
    "neglected science": (
        "The notes lie where they were left, and the sickness does not.",
        "Whatever it had to tell them goes another day untold.",
        "Dust settles on the work, and trouble starts somewhere else.",
        "There was a warning in it, for anyone who had looked.",
        "They are too busy surviving to ask why.",
        "The question keeps, but it grows.",
        "Somebody moves the papers to make room for a plate.",
        "A day's readings are lost for good.",
        "What they do not know gets a day's start on them.",
        "It changes a little, with nobody there to see how.",
    ),
    "neglected psychological": (
        "Everyone says that they are fine.",
        "It goes from one of them to the next, like a yawn.",
        "They lie in a row in the dark, each pretending to sleep.",
        "Nobody brings it up, so it has the whole night to itself.",
        "Supper is eaten in separate corners.",
        "They have begun to be very polite to each other.",
        "The watch is easy to fill, since nobody can close their eyes.",
        "It has stopped seeming strange, and that is worse.",
    ),
    "neglected turned": (
        "Nobody could bring themselves to, and it remembers the way in.",
        "It comes home at the usual time.",
        "It tries the latch, just as it was always told to.",
    ),
    "beaten physical": (
        "Then there is nothing left to run from.",
        "It is over before anyone has time to be afraid.",
        "The quiet afterwards takes some getting used to.",
        "They count heads, and get the right number.",
        "It gives way all at once.",
        "Their hands start shaking only later.",
    ),
    "beaten material": (
        "It is not how anyone would have done it before, and it works.",
        "For once there is a little left over.",
        "Something gets crossed off the list.",
        "After a while they stop checking that it is true.",
        "Somebody says the word “plenty”, to hear how it sounds.",
        "Tonight nobody counts the spoonfuls.",
    ),
    "beaten science": (
        "They check it three times, and it is still true.",
        "It was simple, once somebody had seen it.",
        "One line goes into the notebook, and is underlined.",
        "The sickness has one secret fewer.",
        "For the first time, a guess comes out right.",
        "Nobody else follows the reasoning, but they all cheer.",
    ),
    "beaten psychological": (
        "Somebody snores, and it is a lovely sound.",
        "Looked at together, it is much smaller.",
        "They end up all in one room, by choice.",
        "It lets go, a finger at a time.",
        "Someone makes a plan for next week.",
        "The dark goes back to being only the dark.",
    ),
    "beaten turned": (
        "Afterwards they dig, and take their time over it.",
        "It looks like itself again, at the end.",
        "Somebody keeps the boots, and nobody minds.",
    ),
}
SYMPTOMS = (
    "The wound itches, deep down, where you cannot scratch.",
    "You wake soaked through, and freezing.",
    "There is a taste of coins in your mouth that water does not shift.",
    "The edges of the wound are a colour that you do not like.",
    "You were hungry all day, and could not face supper.",
    "Your pulse is in the wound, and it seems slow.",
    "The lamp is much too bright tonight.",
    "You lose a word, an easy one, for most of an hour.",
)


def telling(event: ThreatResolved) -> str:
    if event.telling is None:
        return ""
    outcomes = OUTCOMES[f"{event.verdict} {'turned' if event.aim == 'turned' else event.stack}"]
    if event.telling < len(outcomes):
        return outcomes[event.telling]
    # Once every outcome has been told, the threat's name and its count are what is new.
    if event.verdict == "beaten":
        return f"{plain(event.name)}: over and done with."
    return f"{plain(event.name)}: {counted(event.nights, 'night')} of it now."
