"""/help for this game. docs/slasher.md has the rules in full."""

from dreadpost.games.slasher.actions import ACTIONS
from dreadpost.plugin import NEXT, NIGHT, Post, lines, paragraphs
from dreadpost_rules.slasher.conditions import MEANINGS
from dreadpost_rules.slasher.lengths import LENGTHS
from dreadpost_rules.slasher.npcs import PROFILES
from dreadpost_rules.slasher.view import SlasherView

GUIDE = """### Afraid: Teen Slasher
There is no GM. You each play a teenager, and take turns to set scenes for the others and to play the killer. \
**What now?** always has your next move ready.
1. On your turn, **frame a scene**: a place, and a cast without your own character.
2. The cast talk and arm themselves, and the framer **attacks** as the slasher.
3. **Roll**. The best two dice win. The loser gives, or takes the Blow and suffers to go on.
4. Everyone in the scene marks a **last line**. Those outside it offer **omens** and **clues**.
5. Each attack labels a little of the slasher. At 15, you **vote** on who it was all along.
6. They hunt the rest of you, until the **finale**."""

TOPICS = {
    "Characters (rules 1 to 4)": (
        "Share 10 dice between **Social, Fleeing and Fighting**, at least 2 each. Traits draw on 3d6 and 2d8, and "
        "relationships on 2d4, 2d6, 1d8 and 1d10. Three relationship dice and two or three trait dice get names as you "
        "join, and the rest in play with /character name. A `*` after an entry gives it the **spotlight**: one more "
        "d4, for whatever the camera dwells on, on up to two entries. Nobody starts with an object."
    ),
    "NPCs (rule 5)": lines(
        "The framer, or anyone off screen, adds and plays them with /npc. An NPC starts on its first group of dice and "
        "gains a group with every Blow, but does not survive a fourth. Dice that are not d6 roll only once they have a name.",
        *(f"- **{name}**: {' / '.join(groups)}" for name, groups in PROFILES.items()),
    ),
    "Conditions (rules 6 to 8)": lines(
        "You have three of your choice, plus Pursued and Dead. Each Blow activates one, and the fifth is Dead. On your "
        "own turn, /character conditions swaps which are active.",
        *(f"- **{name}**: {meaning}" for name, meaning in MEANINGS.items()),
    ),
    "Scenes (rules 9 to 12)": (
        "Players frame in joining order, dead or alive: /scene frame takes a place, a cast and some text. You cannot "
        "cast your own character. A new place takes a blank card, until none is left. /scene idea helps if you are stuck. "
        "Outside a scene, /scene move moves your pawn. The scene ends when its players have each marked a "
        "**last line** with /scene end. The next framer can write theirs meanwhile."
    ),
    "Objects (rules 13 and 14)": (
        "The dice on a location's card are things to find. Anyone in the scene can /object name some of one size, then "
        "take, drop or give the result. Until it is first rolled, the framer can veto it or fix it in place."
    ),
    "Conflicts (rules 15 to 20)": (
        "/conflict start names an arena, opponents and stakes. Everyone rolls that stat, plus what they /tag, and "
        "each source counts once. Tags are sealed until all have used /roll. The side with the higher **best two "
        "dice** wins, unless a loser **takes the Blow**: then both pairs go, more can be tagged, and the next pairs "
        "are compared. Tied pairs just go. In a Fleeing conflict, /conflict flee runs somewhere else, and draws in "
        "whoever is there. Whoever **gives** is out, with their dice. /slasher attack opens a conflict and rolls at once."
    ),
    "Dying (rule 21)": (
        "A lethal conflict kills a loser who already had **two active Conditions**, or whose player consented. Before "
        "that, losing to the slasher costs one Condition, unless you took a Blow. In a month or an evening, one Condition "
        "is enough later on. After the reveal anyone can die, and lethal stakes bind both sides. The dead still frame "
        "and vote, and offer omens and clues."
    ),
    "The slasher (rules 22 to 24)": (
        "Until the reveal the framer plays it: Fleeing 2d10, Fighting 4d10, up to two possessions of 2d6, and 15 blank "
        "dice. In each of its conflicts, /slasher label names one or two. It never talks, takes one Blow a conflict, "
        "attacks a character once a scene, and cannot be killed. /slasher case is the **case board** of its clues."
    ),
    "The reveal (rules 25 to 27)": (
        "With all 15 labelled, a sealed vote picks the slasher: a willing player's character (PC), alive or dead, several together, or an "
        "NPC. They gain all of its dice, can step into any scene, and must try to kill everyone. Now they can die too. "
        "A ballot's **second choice** counts if its first is unwilling."
    ),
    "The end (rules 28 and 29)": (
        "The last innocent PC alive is the **Protagonist**, and adds 4d10 to each conflict. The game ends when every "
        "slasher is dead, or everyone else is. Then write your /epilogue."
    ),
    "Silence and late joiners (rules 30 and 31)": (
        "A silent framer is skipped. In a conflict you roll the stat alone and give, at the usual cost. The first "
        "timeout that would kill you costs a Condition instead. "
        "**Standing orders** say in advance whether you take the Blow, and as what. Anyone can join until the reveal, "
        "as harmed as the least harmed survivor."
    ),
    "Omens and clues (rule 32)": (
        "Off screen, dead or alive, you get one of each a scene. An **omen** is a d8 for the slasher's next conflict, "
        "and a **lucky break** a d8 against it: /scene omen. With /slasher clue you propose one of its labels or, "
        "after the reveal, explain one, which it then cannot roll in its next conflict."
    ),
    "The hunt and the finale (rule 33)": (
        "In each scene the unmasked slasher strikes, or **lurks** to add 2d10 to their next strike. The **finale** "
        "comes when two survivors are left, or after a few scenes. Everyone who lives is in it, nobody lurks, and "
        "each must take their own Blows."
    ),
    "Length and premise": lines(
        "/game new takes a **length**, and a **premise**: a town, a night and an old wrong. Before the start, "
        "/scene premise picks another, or takes your own.",
        *(f"- **{name}**: {pacing.meaning}" for name, pacing in LENGTHS.items()),
    ),
    **ACTIONS.topics,
}


def guide(view: SlasherView) -> Post:
    by_post = lines("**In a post**", ACTIONS.examples())
    return Post(paragraphs(GUIDE, by_post), NIGHT, buttons=[NEXT, *ACTIONS.offered(view)[:3]])
