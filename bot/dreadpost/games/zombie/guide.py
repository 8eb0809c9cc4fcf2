"""What /help says about this game."""

from dreadpost.games.zombie.actions import ACTIONS
from dreadpost.plugin import BONE, Post
from dreadpost_rules.zombie.view import ZombieView

FOR_PLAYERS = f"""## How to survive
You face four stacks of threats. **Finish two stacks and you are safe.** Each day you do one thing:
- **Act**: pick a threat, one trait and any tools, and say what you try. Everyone's dice on a threat add up.
- **Rest**: a trait is spent once it is used, and a day's rest brings them all back.

**Play by writing.** Post what you do, and end with one of these:
{ACTIONS.examples()}

At dusk, a threat that nobody faced hurts everyone. One that was faced and not beaten hurts only whoever rolled first. **Two wounds kill**, so never leave the physical threat alone.

**Not sure what to do? Press What now?** or use `/next`. It gives you one move, its reason, and a button that makes it.

The pinned board shows what dusk would do. **See my odds**, or `/tag`, shows your chance before you spend anything, and **Ready** tells the others that you are done."""

FOR_THE_GM = """## Running the game
I keep the sheets, throw the dice and end each day at its deadline. The story is yours.
- `/gm secrets` shows what needs you now, then every stack, infection and secret roll. I also send you each dusk's secrets by DM.
- When everyone is ready I wait for your last word, `/gm dawn`. `/gm prep` keeps a scene for a dawn or a threat.
- `/gm threat add`, `edit`, `move`, `remove` and `import` shape the stacks. `/gm day` ends a day early.
- `/gm veto` sends back a narration or a tool. `/gm infection` tells or delays a victim, and `/gm whisper` says the rest.
- `/gm team` and `/gm mission` set teams against each other.
- `/game undo` and `/game amend` mend anything. `/gm deputy` and `/gm handover` share or pass on your seat."""

TOPICS = {
    "A day": """Each day you take one action. **Act** on a threat with a trait and any tools, as in `[[Strong, Axe vs Horde]]`, or `[[rest]]`. Then press **Ready**.
The day ends at **dusk**, which comes when everyone is ready, or at the deadline, and settles every threat. **Dawn** begins the next day.
With a GM, a day that everyone has finished early waits for `/gm dawn`.""",
    "Traits and tools": """A survivor has four traits, worth 4, 3, 3 and 2 six-sided dice. A roll uses exactly one, which is then spent until you rest.
Each tool adds 2 dice to one roll, and never comes back. You can use several at once. A new tool works at once, and `/reward` names it. `/give` hands one to another survivor, and takes no action.""",
    "Threats and stacks": """There are four stacks: physical, material, science and psychological. You see the top threat of each, and what it **needs**: the total that beats it, which is one more than its **level**. Anything less, and it is **too much** for you.
Totals do not carry over: what survives dusk is as hard tomorrow. Each stack loses at most one threat a day.
With fewer than four survivors, only some stacks punish neglect each day. The board says which.""",
    "Leading and helping": """Each day, a threat's leader is whoever rolls on it first. Anyone after that is helping, and adds to the total.
If it falls short, only the leader suffers. Helpers never do, and nobody can waste dice on a threat that is already beaten.
A helper can take over the lead, and its risk, with `/lead`. Narrate the attempt and never its result.""",
    "Resting": """To sit a day out, rest. It takes your day and restores every trait at dusk. Until then you can take it back by acting. If you do nothing, you rest.
Rest heals no wound, and an unbeaten psychological threat can stop it working.
With no trait left and no rest, you cannot roll. `/give` your tools to somebody who can: rest works again once that threat is beaten.""",
    "Dusk and consequences": """- **Physical**: if nobody tried, everyone takes a wound. If it failed, the leader does.
- **Material**: everyone gains a supply shortage, or the leader does.
- **Science**: another threat joins a stack, either way.
- **Psychological**: rest stops working for everyone, or the leader loses their best trait and cannot rest.

Shortages and lost sleep end when that threat is beaten.""",
    "Wounds, shortages and death": """You begin **unhurt**. **Wounded** is −1 on every die, and each supply **shortage** is a further −1 until its material threat is beaten. A die never counts below 0.
A wound comes at dusk, from a physical threat that you led against and failed, or that nobody faced. Only the healing from a science milestone mends it.
A second wound kills. The player can then `/game join` with a new survivor, who arrives at dawn.""",
    "Infection": """A wound from the dead infects on a secret 1 in 6. The victim learns of it privately 2 to 4 days later, and from then turns on a 1 in 6 each dusk.
Whoever turns becomes a physical threat of their own. Finishing the science stack cures everyone, and a science run cures those who rolled.
Nobody else is told unless the victim uses `/disclose`. With no GM, somebody may have been bitten before the story began.
The player of someone who has turned can `/stalk` the living, and bring in a new survivor too.""",
    "Rewards and milestones": """Beating an ordinary threat only spares you its cost. A finished stack rewards everyone: **physical** lifts a threat from the longest stack, **material** gives a tool, **science** cures, and **psychological** restores all traits.
A milestone gives everyone a tool. Its leader also gets a +4 for one roll, another tool, a healing for someone else, or all traits back, in that order of stacks. `/reward` uses them.""",
    "Exploring and scavenging": """`/explore` opens an exploration run: a hard threat of the type you pick. Those who roll get that stack's reward, and if it fails the leader suffers its consequence.
`/scavenge` opens a recovery mission, which needs no team. It gives each roller two tools, and wounds the leader if it fails.
Others can help with either. Neither counts as facing a stack.""",
    "Standing orders": """`/order` leaves a roll to be made at dusk, if its threat still stands and you have done nothing else. If you are not needed, you rest.""",
    "With no GM": """With `/game new referee:bot`, I deal the threats and keep the secrets, and everyone plays, even alone. What a GM would decide goes to a vote.""",
    "Vetoes": """A vetoed narration is written again, and its dice stand. A vetoed tool is given another name. With no GM, `/gm veto` puts it to a vote.""",
    "Teams and missions": """On a mission, each team rolls in its own channel and learns nothing of its rivals until dusk. Meanwhile, the stacks can be left alone safely.
The highest team that passes gets the reward, and a team that fails suffers the consequence. If none passes, the highest is spared and the mission repeats.""",
    "Attacks": """`/attack` takes your action, against a member of another team. Each side rolls a trait and tools, or a bare 2d6, and others can help either side.
At dusk the lower total takes a wound, and a tie wounds nobody. Defending costs no action and spoils no rest.""",
    "Winning and losing": """With two stacks finished you are safe, and the GM chooses whether the story stops there.
You lose when all are dead, or when every trait is spent and nobody can rest. With no GM, too many deaths lose it too: the board keeps the count. Either way, each player may write an `/epilogue`.""",
    **ACTIONS.topics,
}
KEYWORDS = {
    "A day": "action, act, turn, dawn, when the day ends, next day, how to play, day",
    "Traits and tools": "skill, spent, how many dice, use again, trait, tool",
    "Threats and stacks": "monster, zombie, horde, fight, kill, needs, level",
    "Leading and helping": "leader, together, same threat, team up",
    "Resting": "recover, sleep, traits back, refresh, out of traits, no traits left, skip my turn, pass, miss a day",
    "Dusk and consequences": "night, fail, neglect, ignore, why hurt, punished, why a new threat, dusk",
    "Wounds, shortages and death": "take damage, hit points, hp, heal, penalty, dice lower, roll 0, rolled zero, respawn, food, hunger, starving, patch up, first aid, medicine, wound",
    "Infection": "bitten, turn into a zombie, symptoms, cure, virus, fever, I am a zombie",
    "Exploring and scavenging": "supply run, search, supplies, find weapons, more tools",
    "Standing orders": "offline, not online when the day ends, asleep, in advance, automatic",
    "Attacks": "pvp, attack a player, betray",
    "Winning and losing": "why did I lose, goal, game over, safe, objective, survive, win, lose",
    "/gm threat add": "own threats, own zombies, custom threat, make a monster",
    "/gm threat import": "spreadsheet, own scenario, excel",
    "With no GM": "without a gm, solo, alone, play too, not be the gm, host plays",
    "Teams and missions": "groups, factions",
    "House rules": "harder, too hard, variant",
    "Vetoes": "reject, unrealistic",
    "Rewards and milestones": "+4, bonus, get for beating",
    "/gm secrets": "who is infected",
    "/gm threat edit": "too strong, too weak, lower a level",
    "/game new": "scenarios",
}


def guide(view: ZombieView) -> Post:
    return Post(FOR_THE_GM if view.desk else FOR_PLAYERS, BONE, buttons=ACTIONS.offered(view)[:5])
