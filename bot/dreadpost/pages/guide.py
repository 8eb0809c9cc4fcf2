"""The pages of /help that every game shares, and what else people call them.

A line that names a command is left out wherever that command is refused, so each such command has a line to itself.
"""

TOPICS = {
    "Getting started": """I referee games that are played by post: you write when you can, about once a day, and need not know the rules. I keep the sheets, dice and deadlines, and you write the story.
- **To play**, press **Join** on a game's pinned board. `/games server:True` finds a game that has room.
- Then write in its channel as your character. `/next` always tells you what to do, and `/help` with no topic explains that game.
- **To run a game** for your friends, use `/game new` in any channel, thread or forum post. It lists the games, and some need no GM. Once the players have joined, press **Start the game**.""",
    "Troubleshooting": """- **A post was ignored**: a move needs double brackets, and a seat in the game. If I cannot read messages here, mention me in the post, or hold it and choose **Apps**, then **Play this post**.
- **A roll did not work**: my reply says why. Edit the post to try again.
- **A button is out of date**: `/board` and `/next` have fresh ones.
- **No DMs arrive**: allow direct messages from this server. Your secrets wait in `/sheet` meanwhile.
- **Permissions**: I need View Channel, Send Messages, Attach Files and Read Message History, and in a thread, Send Messages in Threads. Once they are back, use `/game resume`.
- **I was offline**: I catch up on your posts, and give back the time.""",
    "Asides, offers and questions": """- An **aside** is talk out of character: `(( ))`, or a line after `//` or `OOC:`. It is not kept, and takes no turn.
- If I am waiting for you and your prose looks like a move, I **offer** it with a button. Press it, or ignore it.
- If I am unsure of a post, such as one with brackets in an aside or a quote, I ask with buttons.
- If its move cannot be made, I say why. Edit the post, or press **Put it right**. Its words stay in the story.""",
    "Proxies": """Use **PluralKit** or **Tupperbox** as you always do, with any tag. Their copy is your post, and its dice, edits and deletion follow it.
If I cannot tell whose a copy is, I ask: press **It is mine**.
With neither, `/say` posts under your character's name, with the face that `/portrait` gives them.""",
    "Details": """The channel shows only results. **Details**, under a message of mine, shows you in private every die and the rule behind it.""",
    "Time and absence": """Each move has a **deadline**, which the game's **pace** sets, from minutes to days. At the usual pace, one visit a day is enough. I remind only those who are awaited, and go on as soon as they have moved. If you miss one, play goes on without your move.
- `/notify` chooses a ping, a DM or silence, and your quiet hours.
- With `/away`, or after two missed deadlines, you are **benched**: safe and not awaited until you press **I'm back**.
- `/order` leaves a move to be made for you.
- `/recap` tells what you missed.
- `/game pause`, `resume` and `extend` bend the clock. `/game skip` goes on without a player who has vanished, and `/game takeover` without a GM or host.
After 14 days of silence a game is **dormant**, until somebody moves.""",
    "Joining and removal": """A game opens as a **lobby**, where anybody can press **Join**, or **Quick join** for a ready-made character. Its **host**, who opened it, then starts it.
- Once it has started, `/game join` asks the GM or host, who answers with **Let them in** or `/game admit`.
- `/game settings joining` makes it `open`, `ask` or `closed`, and `seats` caps the table.
- `/game remove` takes a player out for good, by the GM, a moderator or a vote. Their story stays.
- `/game replace` gives a character to a **substitute**, and `/game leave` takes your own out.
Anybody who can read the channel can watch without joining. Each player has one character at a time. Whoever has been the GM cannot play in that game.""",
    "Channels and threads": """`/game channel` adds a channel to the game, for one of these:
- `story`: posts are kept, and make moves.
- `talk`: commands and moves work, and no prose is kept.
- `dice`: the same, and my dice, calls and reminders go there.
Commands work at once in any thread of these. I ask once whether it is a scene, which the recap and the book tell in one piece, or **Table talk**. Only those who can read a private thread find it there.
That is also how players share a secret: I carry none between them.""",
    "Votes and corrections": """With no GM, a question goes to the table to decide. A majority carries it. So does the deadline if nobody has objected, unless it could not be undone.
- `/game undo` takes back the last move. The dice will fall the same way again, so there are no rerolls.
- `/game amend` corrects any value, on the record.
- `/fix` mends your own typo. For an ordinary post, just edit it. No edit changes a move that has been made.
- `/game replace` gives a character to a new player, and `/game takeover` carries on without a silent host.""",
    "Safety and privacy": """**If anything in the story is too much, play the X-card**, with `/xcard`. It works anonymously, and needs no reason. I do not store who used it.
- Play stops at once, for up to 3 days. The card has buttons to drop what was going on, and to resume.
- To keep a subject or a kind of horror out for good, add it to the table's **content limits** in `/game settings`, or ask the host to.
- Your secrets are shown only to you and any GM while the game runs. Whoever hosts me can read my database.
- `/privacy` shows, exports or erases what I keep about you.
- To report a problem with me, tell this server's moderators, who can reach my host.""",
    "Dice": """Give any of these to /roll or /odds as its dice. The answer shows how I read it.
- Sums: `d20`, `2d6+3`, a coin as `d2`, `(1d4+1)*2`
- Keeping and dropping: `4d6kh3`, `2d20kl1`, `4d6 drop lowest`, `1d20+5 with advantage`
- Targets: `1d20+5 vs 15`, `d100 under 45`, and `5d10t8` to count successes
- Exploding, compounding and penetrating: `3d6!`, `2d6!!`, `2d6!p`
- Rerolling once, or until it stops: `4d6ro1`, `4d6rr1`
- Special dice: `d%`, `4dF`, `d66`
- Several at once, as for rolling stats: `6#4d6kh3`, `1d20 to hit; 2d6 damage`
- Comments: `2d6 fire`, `Attack: 1d20`""",
    "Dice and the story": """- `/roll dice: 4d6kh3` is a **free roll**, which touches no game. With `secret`, the table does not see it. `/odds` shows its chances.
- A game's dice are sealed when it opens, and anyone can check them against its **hash** and **seed** after the end. `/luck` compares them.
- `/say` posts as your character, with the face that `/portrait` gives them, and `/game export` makes a book of the game.
- To put in the book a message that I did not keep, hold or right-click it, then Apps, then Add to the story.""",
}

KEYWORDS = {
    "Getting started": "what is this, what is this bot, how to start, how does this work, beginner, tutorial, basics, play by post, what games, need a GM, run a game, hi, hello, explain the rules, never played, new here, ai",
    "Troubleshooting": "broken, bug, error, not working, not responding, nothing happened, cannot read, not getting, why not, cannot roll, commands missing",
    "Playing by ordinary posts": "posts, brackets, roleplay, roll in a post, slash commands, attach a picture, long post",
    "Asides, offers and questions": "ooc, out of character, chat, parentheses, no move was made",
    "Proxies": "webhook",
    "Details": "see the dice, each die, breakdown",
    "Time and absence": "time runs out, late, benched, miss a turn, waiting, how often, every day, time to reply, time left, game asleep",
    "Joining and removal": "invite, stranger, join late, new player, stop people joining, lobby, host, spectator, two characters, premade, pregen, max players",
    "Channels and threads": "ooc channel, split the party, private scene, forum, secret message, dice channel",
    "Votes and corrections": "mistake, wrong, disagree, reroll, accident, oops, change my move",
    "Safety and privacy": "content limits, lines and veils, trigger warning, gore, who sees secrets, nsfw, romance, harassment, rude",
    "Dice": "notation, syntax, disadvantage",
    "Dice and the story": "fair, rigged, cheat, free roll",
    "Whispers": "private message, dm a player, pm, tell the GM, message the GM",
    "NPC": "speak as, voice",
    "Prepared scenes": "schedule, post later, in advance",
    "Statuses and absent players": "poisoned, prone, stunned",
    "/away": "afk, vacation, holiday, travel, take a break, trip, next week, sick, weekend",
    "/back": "return, back from holiday, back from vacation",
    "/board": "pinned, overview, whose turn",
    "/fix": "typo, rename, change my name, misspelt",
    "/game export": "download, save, book, log, archive, transcript, print, backup",
    "/game extend": "more time, longer, postpone, delay",
    "/game join": "create a character, sign up",
    "/game leave": "quit, drop out",
    "/game pause": "hiatus, freeze, on hold",
    "/game remove": "kick, kick out, ban, boot",
    "/game replace": "substitute, take over a character",
    "/game settings": "pace, speed, faster, slower, rename the game",
    "/game skip": "inactive player, stopped posting, not answering, not posted",
    "/game takeover": "GM vanished, host vanished, GM left",
    "/game undo": "take back, revert, misclick",
    "/games": "which games am I in, find a game",
    "/gm dawn": "next round, advance",
    "/gm deputy": "co-gm, second gm, assistant",
    "/gm handover": "step down, resign, stop being GM, not want to GM, new GM, ownership",
    "/next": "what now, what do I do, supposed to do, do it, stuck, confused, advice, advises, whose turn, is it my turn",
    "/notify": "time zone, timezone, notifications, mute, stop pinging, quiet hours, dm me, spam, change notifications",
    "/portrait": "avatar, character picture",
    "/privacy": "delete my data, forget me, gdpr",
    "/recap": "catch up, summary, what did I miss, story so far, old posts, history",
    "/roll": "secret roll, only the GM sees",
    "/say": "spoiler, markdown, format",
    "/sheet": "inventory, my stats, character sheet",
    "/tag": "my odds",
    "/xcard": "x card, uncomfortable, upset, unsafe, too far",
    "/game resume": "unpause, continue",
    "/epilogue": "my ending",
    "/luck": "unlucky, bad rolls",
}
