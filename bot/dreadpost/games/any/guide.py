"""The pages of /help."""

from dreadpost.games.any.actions import ACTIONS
from dreadpost.plugin import BONE, GM_PAGE, GM_TOPICS, NEXT, Post
from dreadpost_rules.any.entries import MOST_ENTRIES, VALUE_LIMIT
from dreadpost_rules.any.sheet_parser import MOST_DEPTH
from dreadpost_rules.any.view import AnyView

PLAYER = f"""## Your own game, by post
I know no rules here. I keep the sheets, the dice and the time.
**Write** what your character does, as an ordinary message, such as `I search the desk. [[Spot]]`. It can also hold:
{ACTIONS.examples()}
`/next` always says whether anything is wanted of you."""
GM = """## Running your own game
Tell the story in ordinary messages. I chase the players.
- `/table dice` says how your game rolls. `/table template` sets what every sheet has, and `/table set` changes one, openly or not.
- `/table npc` makes monsters, and `[[initiative]]` in a post begins a fight.
- `/table call` asks for a roll. `/table turns` says who is awaited. `/table clock` draws a clock.
- `/gm prep` keeps a scene for the start or a later round, and `/gm dawn` begins the next round now.
- `/gm secrets` shows what needs you, and all that is hidden."""

TOPICS = {
    "Sheets and entries": f"""Paste the sheet that you have, or give it as `file`. What is no entry is kept as notes.
- A number: `Wits: +4`. A track, as for health or spell slots: `Blood: 9/9`. A roll or macro: `Spot: 1d20+Wits`. Anything else is text.
- `/table set` changes any stat, as when you level up: `Blood -2` adds or takes away, `AC: 15` sets, and `remove Cursed` takes one off.
- `/give` hands an entry to another character, or some of it: `Rope`, or `5 Gold`.
I have no compendium, so a spell or an item does only what its entry says. Damage comes off a **Temp HP** entry first. I apply no resistance, and count no **death saves**: roll `[[1d20 vs 10]]`, and keep the tally as an entry.
A sheet holds {MOST_ENTRIES} entries of {VALUE_LIMIT} characters, and a roll can go through {MOST_DEPTH} others.""",
    "Bringing your sheet": """Paste your sheet, of any system, into the form of `/game join`, or of `/table set` once you have joined.
- Their `file` takes a Pathbuilder 2e export, a fillable PDF such as D&D Beyond's, an Excel or downloaded Google sheet of names and values, or a text file. I open no links.
- I show what I understood, and keep the rest as **notes**. A number that I am unsure of waits for **Add them** or **Mend it**.
- Paste it again to update it, which keeps your current hit points.
A GM pastes a **stat block** into `/table npc` in the same way. I read nothing from Avrae or RPG Sage, but can share a server with them.""",
    "The table's dice": """The GM's `/table dice` says how a number on a sheet is rolled, as in `[[Climb]]`.
- `d20`, as in D&D 5e and Pathfinder: 1d20 plus it. A natural 20 or 1 is a **critical**.
- `percentile`, as in Call of Cthulhu: d100 under it. Within half is **hard**, and within a fifth **extreme**. `[[Spot bonus]]` and `[[Spot penalty]]` add a die.
- `2d6`, as in PbtA games: 2d6 plus it. 7 is a **partial** success, and 10 a **full** one.
- `pool`, as in Blades in the Dark: that many d6, and the highest counts. `successes`: that many d6, and each 6 counts.
- `fate`: 4dF plus it.
`formula` takes your own, with X for the entry: `2d10+X vs 11/16`.""",
    "Rolling from a sheet": """Write `[[Spot]]` in a post, or use `/roll dice: Spot`. `/tag what: Spot` shows the odds first.
- A number rolls the dice that the GM chose with `/table dice`: `[[Wits]]`, `[[Wits+1]]`.
- All the dice notation works: `[[Spot+2 adv vs 15]]`, `[[d100 under Luck]]`.
- A pool takes its size from an entry: `[[(Hunt+1)d6kh1]]`.
- `vs 7/10` makes 7 a partial success and 10 a full one.
For a skill that your sheet lacks, I ask what to roll. `/table set` adds it for good.
These dice can be checked after the end, and an undo cannot change them.""",
    "Turns and rounds": """- **Rounds**, at first: everyone posts once, in any order. Then the GM tells what comes of it.
- **A fixed or rolled order**: one after another. The GM posts for the NPCs.
- **Free posting**: nobody is awaited.
The GM chooses with `/table turns`.
A turn in an order, and the GM's answer to a round, end with `[[end]]` or `/ready`, or a few quiet minutes after your last post. Whoever is away, or silent until the deadline, is skipped.""",
    "Fights": """- `[[Axe vs Ogre AC]]` rolls to hit. With `Axe: 1d20+5; 1d8+3` on your sheet, a hit rolls the damage and takes it off. `[[Axe vs Ogre AC plus 2d6]]`, or `plus Smite`, adds to that damage.
- `[[Goblins and Ogre HP -8d6]]` hurts several with one roll, and `-8d6 half` halves it for those who saved.
- `[[take 7 damage]]` and `[[heal 5]]` change your main track, and `[[refill]]` fills them all, as after a rest. What zero means for a player is the GM's to say.
- `[[Isla HP +1d8]]` offers a change to another player, who takes it with **Accept**. `[[Ogre HP -5]]` needs no asking.
- `[[Ogre +Prone]]`, `[[Ogre -Prone]]` and `[[Isla +Blessed, 3 rounds]]` add and lift statuses.
- `[[Owl: Talons vs Ogre AC]]` rolls for an NPC that you play.
- The GM begins a fight with `[[initiative]]`, and `[[end]]` ends your turn.""",
    "Coming from Avrae": """I answer no `!` command. Put the move in a post instead:
- `!roll`, `!check`, `!save`: `[[1d20+5]]`, `[[Stealth]]`, `[[dex save]]`
- `!attack axe -t ogre`: `[[Axe vs Ogre AC]]`
- `!init begin`: `[[initiative]]`
- `!init next`: `[[end]]`
- `!init end`: `[[end fight]]`
- `!init madd`, `!init hp`, `!init effect`: `[[add 2 Goblins]]`, `[[Ogre HP -5]]`, `[[Ogre +Prone]]`
- `!game longrest`: `[[refill]]`
I have no aliases and no compendium.""",
    "Calls for a roll": """`/table call` asks one player, several or all. They answer with **Roll it**, with `/next`, or by making that roll in a post, with any bonus.
The target can be hidden, and the result secret. With `automatic`, I roll for anyone who is late.""",
    "Clocks": "`/table clock name: The alarm value: 0/6` draws a progress clock on the board, and `+1` fills it.",
    **ACTIONS.topics,
}
FOR_GMS = {
    **GM_TOPICS,
    "NPCs and monsters": """`/table npc name: Goblin count: 3 entries: HP: 7, AC: 13, Knife: 1d20+4; 1d6+2` makes three. The table sees only their names, their statuses and how they fare, from **unhurt** through **hurt** and **badly hurt** to **down**. With `count: 0` the kind is kept for later, unseen.
- `[[initiative]]` rolls an order for the players and all your NPCs, and `[[order: Isla, Goblins, Tam]]` sets one.
- `[[Goblin 2: Knife vs Isla AC]]` attacks, and `[[Goblins: Knife vs Isla AC]]` has them all do it.
- `[[add 2 Goblins]]` and `[[remove Goblin 1]]` change the order, and keep the round and the turn.
An NPC at zero is skipped. When all are down, or at `[[end fight]]`, play goes back to its earlier turns.""",
    "Hidden entries and timers": """`/table set` with `hidden` keeps an entry from everyone, its owner too. It stays hidden until you set it with `hidden: False`, and no roll can use it.
With `rounds`, a timer tells you after that many, or with `tells: player` its owner as well. In free posting a round is one length of the game's pace.""",
}
KEYWORDS = {
    "Sheets and entries": "entry, track, change my sheet, xp, ammo, money, equipment, death save, temp hp, temporary hit points",
    "Bringing your sheet": "import, add my sheet, paste, upload, file, pdf, dnd beyond, dndbeyond, pathbuilder, stat block",
    "The table's dice": "system, d100, pool, critical, crit",
    "Rolling from a sheet": "skill check, saving throw, modifier, bonus, perception, stealth, skill not on my sheet, untrained",
    "Turns and rounds": "turn, end my turn, turn order, pass, round",
    "Fights": "attack, damage, take damage, hit points, hp, heal, armour, armor, miss, why did I lose, rest, refill, potion, sneak attack, extra damage, smite, half damage, fireball, start combat",
    "Coming from Avrae": "alias, !",
    "Calls for a roll": "ask for a roll, ask everyone, group check, dc",
    "Clocks": "countdown, progress",
    "NPCs and monsters": "start a fight, end a fight, initiative, reinforcements, boss, monster",
    "/table npc": "pet, companion, hireling",
    "Hidden entries and timers": "hide, curse",
    "/table template": "same for everyone",
    "The GM's page": "what does the GM do",
}


def guide(view: AnyView) -> Post:
    return Post(GM if view.table.viewer.gm else PLAYER, BONE, buttons=[NEXT, *[GM_PAGE] * view.table.viewer.gm])
