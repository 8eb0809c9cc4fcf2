"""The pages of /help that every game shares, and what else people call them.

A line that names a command is left out wherever that command is refused, so each such command has a line to itself.
"""

TOPICS = {
    "Asides, offers and questions": """- An **aside** is talk out of character: `(( ))`, or a line after `//` or `OOC:`. It is not kept, and takes no turn.
- If I am waiting for you and your prose looks like a move, I **offer** it with a button. Press it, or ignore it.
- If I am unsure of a post, such as one with brackets in an aside or a quote, I ask with buttons.
- If its move cannot be made, I say why. Edit the post, or press **Put it right**. Its words stay in the story.""",
    "Proxies": """Use **PluralKit** or **Tupperbox** as you always do, with any tag. Their copy is your post, and its dice, edits and deletion follow it.
If I cannot tell whose a copy is, I ask: press **It is mine**.
With neither, `/say` posts under your character's name, with the face that `/portrait` gives them.""",
    "Details": """The channel shows only results. **Details**, under a message of mine, shows you in private every die and the rule behind it.""",
    "Time and absence": """Each move has a **deadline**, which the game's **pace** sets, from minutes to days. I remind only those who are awaited, and go on as soon as they have moved.
- `/notify` chooses a ping, a DM or silence, and your quiet hours.
- `/away` tells the table not to wait for you. After two missed deadlines you are **benched**: safe until you press **I'm back**.
- `/order` leaves a move to be made for you.
- `/recap` tells what you missed.
- `/game pause`, `resume` and `extend` bend the clock. `/game skip` goes on without a player who has vanished.
After 14 days of silence a game is **dormant**, until somebody moves.""",
    "Joining and removal": """A game opens as a **lobby**, where anybody can press **Join**, or **Quick join** for a ready-made character. Its **host**, who opened it, then starts it.
- Once it has started, `/game join` asks the GM or host, who answers with **Let them in** or `/game admit`.
- `/game settings joining` makes it `open`, `ask` or `closed`, and `seats` caps the table.
- `/game remove` takes a player out for good, by the GM, a moderator or a vote. Their story stays.
- `/game replace` gives a character to a **substitute**, and `/game leave` takes your own out.
Each player has one character at a time. Whoever has been the GM cannot play in that game.""",
    "Channels and threads": """`/game channel` adds a channel to the game, for one of these:
- `story`: posts are kept, and make moves.
- `talk`: commands and moves work, and no prose is kept.
- `dice`: the same, and my dice, calls and reminders go there.
Commands work at once in any thread of these. I ask once whether it is a scene, which the recap and the book tell in one piece, or **Table talk**. Only those who can read a private thread find it there.""",
    "Votes and corrections": """With no GM, a question goes to the table to decide. A majority carries it. So does the deadline if nobody has objected, unless it could not be undone.
- `/game undo` takes back the last move. The dice will fall the same way again, so there are no rerolls.
- `/game amend` corrects any value, on the record.
- `/fix` mends your own typo. For an ordinary post, just edit it.
- `/game replace` gives a character to a new player, and `/game takeover` carries on without a silent host.""",
    "Safety and privacy": """The table sets the story's **content limits**, such as how far horror goes, with `/game settings`.
- `/xcard` stops the clock and asks the story to turn away, anonymously. Nobody learns who used it, and I do not store it.
- `/privacy` shows, exports or erases what I keep about you.
- To report a problem with me, tell this server's moderators, who can reach my host.""",
    "Dice": """Give any of these to /roll or /odds as its dice. The answer shows how I read it.
- Sums: `d20`, `2d6+3`, `(1d4+1)*2`
- Keeping and dropping: `4d6kh3`, `2d20kl1`, `4d6 drop lowest`, `1d20+5 with advantage`
- Targets: `1d20+5 vs 15`, `d100 under 45`, and `5d10t8` to count successes
- Exploding, compounding and penetrating: `3d6!`, `2d6!!`, `2d6!p`
- Rerolling once, or until it stops: `4d6ro1`, `4d6rr1`
- Special dice: `d%`, `4dF`, `d66`
- Several at once: `6#4d6kh3`, `1d20 to hit; 2d6 damage`
- Comments: `2d6 fire`, `Attack: 1d20`""",
    "Dice and the story": """- `/roll dice: 4d6kh3` is a **free roll**, which touches no game. With `secret`, the table does not see it. `/odds` shows its chances.
- A game's dice are sealed when it opens, and anyone can check them against its **hash** and **seed** after the end. `/luck` compares them.
- `/say` posts as your character, with the face that `/portrait` gives them, and `/game export` makes a book of the game.
- To put in the book a message that I did not keep, hold or right-click it, then Apps, then Add to the story.""",
}

KEYWORDS = {
    "Playing by ordinary posts": "posts, brackets, write a post, roleplay, edit a post, delete a post, post a picture, image, need slash commands",
    "Asides, offers and questions": "aside, ooc, out of character, offer, offer a roll, chat, parentheses, no move was made, ignored",
    "Proxies": "proxy, pluralkit, tupperbox, tupper, webhook",
    "Details": "all the dice, see the dice, each die, breakdown, full roll",
    "Time and absence": "deadline, timeout, time runs out, late, benched, miss a turn, dormant, waiting, how often, post every day, skip a day",
    "Joining and removal": "invite, friend join, stranger, late join, new player, join after the start, seats, lobby, host, spectator, two characters, second character, be a player and the GM",
    "Channels and threads": "thread, channels, ooc channel, dice channel, split the party, private scene, forum",
    "Votes and corrections": "mistake, wrong move, majority, disagree, wrong, rolled the wrong thing, reroll, try again, accident, oops",
    "Safety and privacy": "content limits, lines and veils, trigger, report, gore",
    "Dice": "notation, syntax, advantage, disadvantage, exploding",
    "Dice and the story": "fair, rigged, cheat, random, hash, seed, free roll",
    "Whispers": "private message, secret message, dm a player, pm, tell the GM",
    "NPC": "speak as an npc, voice",
    "Statuses and absent players": "status, condition, poisoned, prone, buff, effect",
    "/away": "afk, vacation, holiday, absent, busy, travel, take a break, trip, gone, next week, sick, exams, weekend",
    "/board": "board, pinned, overview, state of the game",
    "/fix": "typo, rename, change my name, spelling",
    "/game end": "end the game, close the game, stop the game",
    "/game export": "download, save, book, log, archive, copy of the story, transcript",
    "/game extend": "more time, longer, postpone, delay, give more time",
    "/game join": "create a character, character creation, make a character, sign up",
    "/game leave": "quit, exit, drop out",
    "/game new": "new game, create a game, set up a game",
    "/game remove": "kick, kick out, ban, boot, remove a player",
    "/game replace": "substitute, take over a character",
    "/game settings": "pace, speed, faster, slower",
    "/game skip": "inactive, ghosted, stopped responding, not posting, unresponsive, disappeared",
    "/game undo": "take back, revert, misclick",
    "/give": "trade, hand over, share an item",
    "/gm dawn": "next day, next round, advance",
    "/next": "what now, what do I do, do it, stuck, confused, advice, advises, hint, whose turn",
    "/notify": "timezone, time zone, notifications, mute, ping, stop pinging, quiet hours, reminder, dm me, alerts",
    "/portrait": "avatar, picture, face",
    "/privacy": "delete my data, forget me, gdpr",
    "/recap": "catch up, summary, missed, story so far",
    "/roll": "secret roll, hidden roll, roll privately, roll without seeing",
    "/say": "spoiler, markdown, format",
    "/sheet": "inventory, stats, character sheet",
    "/tag": "my odds, chance, probability",
    "/xcard": "x card, uncomfortable, upset, unsafe, too far",
    "/game pause": "hiatus, freeze, on hold",
    "/gm note": "keep notes, plot",
    "/gm deputy": "co-gm, second gm, assistant",
}
