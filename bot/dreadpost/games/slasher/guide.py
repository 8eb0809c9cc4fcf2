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
        "join, and the rest, which are **unnamed**, in play with /character name. A `*` after an entry gives it the **spotlight**: one more "
        "d4, for whatever the camera dwells on, on up to two entries. Nobody starts with an object."
    ),
    "NPCs (rule 5)": lines(
        "The framer, or anyone off screen, adds and plays them with /npc. An NPC starts on its first group of dice and "
        "gains the second, third and last with every Blow, but does not survive a fourth. Dice that are not d6 roll only once they have a name.",
        *(f"- **{name}**: {' / '.join(groups)}" for name, groups in PROFILES.items()),
    ),
    "Conditions (rules 6 to 8)": lines(
        "There are no hit points. You can become three things of your choice, plus Pursued and Dead. Each Blow activates one, and the fifth is Dead. On your "
        "own turn, /character conditions swaps which are active, but never how many.",
        *(f"- **{name}**: {meaning}" for name, meaning in MEANINGS.items()),
    ),
    "Scenes (rules 9 to 12)": (
        "Players frame in joining order, dead or alive. The **framer** writes as **the narrator**: /scene frame takes a "
        "place, a **cast** and some text, for an attack, a quarrel, a secret, a search or a quiet scene. You cannot "
        "cast your own character. A new place takes a blank card, until none is left. /scene idea helps if you are stuck. "
        "Nobody can walk in: you are cast, or a chase reaches you. You cannot walk into a scene: outside it, offer omens and clues, or /scene move your pawn. The scene ends when its players have each marked a "
        "**last line** with /scene end. The next framer can write theirs meanwhile, and it is **held** until then."
    ),
    "Objects (rules 13 and 14)": (
        "The dice on a location's card are what the things to find there are worth. Anyone in the scene can `[[find Bat]]`, or /object name some of one size, then "
        "take, drop or give the result. Until it is first rolled, the framer can veto it or fix it in place."
    ),
    "Conflicts (rules 15 to 20)": (
        "/conflict start names an **arena** (Social, Fleeing or Fighting), opponents and stakes, and /slasher attack does "
        "that and rolls at once. In a post, write `[[attack Bob]]`, `[[chase Bob]]` or `[[argue Bob]]`.\n"
        "Everyone rolls the arena's stat, plus the traits, relationships and objects that bear on it, each once a conflict. "
        "Name them, as in `[[Athlete, Bat]]`, or /tag them. `[[all]]` rolls everything. Dice that are **committed** stay "
        "sealed until all have rolled. Then comes the first exchange. Anyone else in the scene can take a side with /conflict join."
    ),
    "Exchanges": (
        "In an **exchange**, only each side's **best two dice** count, however many it rolled. The higher pair has the "
        "**upper hand**, and the other side must give or take the Blow. Both pairs are then **spent**. After a Blow, more "
        "can be tagged, and the next best pairs are compared. Tied pairs just go, and a side with no dice left loses.\n"
        "You also lose by giving, by a standing order to give, or by silence at the deadline. **Details** shows every die."
    ),
    "Giving or taking the Blow": lines(
        "When the other side has the upper hand, choose:",
        "- **Give**: `[[give]]` or /conflict give. You lose the stakes, and are out with your dice. Against the slasher that costs a Condition, unless a Blow already has, and lethal stakes can kill you.",
        "- **Take the Blow**: `[[blow Bloodied]]` or /conflict blow. You suffer that Condition, and your side goes on to another exchange.",
        "The prompt says what each would cost you. `[[my line]]` tells a Blow afterwards, and `[[last words]]` a death. To hand over an object, use /object give.",
    ),
    "Stakes": (
        "The **stakes** are what happens if each side wins. Rolling accepts them, and /conflict stakes proposes others, "
        "once. Those that I word do what they say: a clue slips out, an object or a pawn moves, or a d8 is left for or "
        "against the slasher. **Lethal** stakes are the loser's life."
    ),
    "Running away": (
        "A chase is a Fleeing conflict, in which `[[flee]]` is your roll. Once an exchange, the prey can `[[flee Lake]]`, or "
        "/conflict flee, to another place, which draws in whoever is there. In a fight, take the Blow and then change the "
        "arena with `[[arena Fleeing]]`. Giving also ends a conflict for you, at its cost."
    ),
    "Dying (rule 21)": (
        "A lethal conflict kills a loser who already had **two active Conditions**, or whose player consented. Before "
        "that, losing to the slasher costs one Condition, unless you took a Blow. In a month or an evening, one Condition "
        "is enough later on. After the reveal anyone can die, and lethal stakes bind both sides. The dead still frame "
        "and vote, and offer omens and clues."
    ),
    "The slasher (rules 22 to 24)": (
        "Until the reveal the framer plays it: Fleeing 2d10, Fighting 4d10, up to two possessions of 2d6, and 15 blank "
        "dice. In each of its conflicts, /slasher label names one or two, for a **glimpse** of it. It never talks, takes one Blow a conflict, "
        "attacks a character once a scene, and can only be **driven off**: nobody can kill it until the reveal, and "
        "nobody knows who it is. /slasher case is the **case board** of its clues."
    ),
    "The reveal (rules 25 to 27)": (
        "You find out who did it once all 15 of its dice are labelled. A sealed vote picks who the slasher was all along: a willing player's character (PC), alive "
        "or dead, several together, an NPC or **The Stranger**. Whoever is chosen is **unmasked**, **inherits** its dice, can step into any scene, and must try to kill everyone. Now they can die too. "
        "A ballot's **second choice** counts if its first is unwilling."
    ),
    "The end (rules 28 and 29)": (
        "The last innocent PC alive is the **Protagonist**, and adds 4d10 to each conflict. The game ends when every "
        "slasher is dead, or everyone else is. Then write your /epilogue."
    ),
    "Silence and late joiners (rules 30 and 31)": (
        "A silent framer is skipped. In a conflict you roll the stat alone and give, at the usual cost. The first "
        "timeout that would kill you costs a Condition instead. "
        "**Standing orders** say beforehand, with /order, whether you take the Blow, and as what. Anyone can join until the reveal, "
        "as harmed as the least harmed survivor."
    ),
    "Omens and clues (rule 32)": (
        "Off screen, dead or alive, you get one of each a scene. An **omen** is a d8 for the slasher's next conflict, "
        "and a **lucky break** a d8 against it: /scene omen. With /slasher clue you propose a **lead**, which is one of its labels, or, "
        "after the reveal, explain one, which it then cannot roll in its next conflict."
    ),
    "The hunt and the finale (rule 33)": (
        "In each scene the unmasked slasher strikes, or **lurks** to add 2d10 to their next strike by **lying in wait**. Their **body count** adds "
        "2d10 for each dead teenager against somebody who stands alone. Against a group it is 1d10 each if more "
        "than six play, and otherwise nothing. The **finale** "
        "comes when two survivors are left, or after a few scenes. Every survivor who is not Alone is in it, nobody lurks, and "
        "each must take their own Blows."
    ),
    "Length and premise": lines(
        "The game is for three to eight players. /game new takes a **length**, and a **premise**: a town, a night and an old wrong. Before the start, "
        "/scene premise picks another, or takes your own.",
        *(f"- **{name}**: {pacing.meaning}" for name, pacing in LENGTHS.items()),
    ),
    **ACTIONS.topics,
}
KEYWORDS = {
    "Characters": "trait, relationship, stat, spotlight, star, asterisk, unnamed dice, leftover dice",
    "Conditions": "take damage, hit points, hp, heal",
    "Scenes": "frame, framer, narrator, cast, start a scene, end a scene, last line, my turn, location, pawn, go somewhere, walk into a scene, enter a scene",
    "Objects": "weapon, pick up, search, put down",
    "Conflicts": "attack, fight, argue, quarrel, persuade, arena, add to my roll, use in a roll, how many dice, help in a fight, lie, convince, steal",
    "Exchanges": "upper hand, why did I lose, who wins, tie, which dice count, rule 17, rule 18, rule 19",
    "Giving or taking the Blow": "give, give up, blow, concede, surrender, take the hit",
    "Running away": "flee, chase, hide, get away, rule 20",
    "Dying": "killed, lethal, survive",
    "The slasher": "monster, killer, murderer, mask, label, kill the slasher, case board",
    "The reveal": "who is the slasher, who did it, unmask, accuse, suspect, ballot, traitor, become the killer, I am the slasher, vote on the killer, be the killer, two killers",
    "The end": "win, goal, final girl, last one alive",
    "Silence and late joiners": "standing order, offline, asleep, in time, too late",
    "Omens and clues": "off screen, not in the scene, hint, lucky break, ghost, nothing to do, bored",
    "The hunt and the finale": "lurk, body count, lying in wait, showdown",
    "Length and premise": "how long, duration, setting, how many players, shorter",
    "NPCs": "side character, adult, teacher, police",
    "/scene pass": "not want to frame, skip my turn",
}


def guide(view: SlasherView) -> Post:
    by_post = lines("**In a post**", ACTIONS.examples())
    return Post(paragraphs(GUIDE, by_post), NIGHT, buttons=[NEXT, *ACTIONS.offered(view)[:3]])
