"""Messages as people type them.

In each, {s} is story, {a} an aside, {d} doubtful, {m} a move, and {b} a word in brackets.
"""

STORY = [
    "I wait by the {s} door.",
    "*{s} creaks.* “Who is there?”\n\nNobody answers the {s}.",
    "> {s} was all she said.\nI nod at the {s}.",
    "I bar the {s} door. ((back in {a} minutes))",
    "OOC: {a} is late\nI light the {s} lamp.",
    "The sign says [{s}] in red.",
    "I swing at the {s}.\n**Trait: Strong (4d6), Tool: Axe (2d6)**",
]
MOVES = [
    "I go for the {s}. [[{m}]]",
    "[[{m}]] Then I catch my {s} breath.",
    "[[{m}]]",
    "I try the {s} way. ||[[{m}]]|| ((wish me {a} luck))",
    "I toss a {s} coin. [[1d2]]",
    "(( sorry, {a} kept me\nI run for the {s}. [[{m}]]\n:))",
]
REFUSED = ["I shove the {s}. [[{b} vs Nothing]]", "I count the {s}. [[2d6+]]"]
ASIDES = ["((sorry, {a} kept me))", "// {a} dinner", "(OOC: is {a} allowed?)", "@GM ((is {a} needed?))"]
COMMANDS = ["pk;edit {a} again", "!r 1d20+3 {a}", "!init next {a}", "/whisper {a} is my secret"]
DOUBTFUL = [
    "I hold the {s}. ((with my {a} axe [[{m}]]))",
    "Dock {s} // {d} midnight. I pick the lock. [[{m}]]",
    "Pier {s} // {d} dawn. Nobody comes.",
    "> I creep past the {s}. [[{m}]]\n“Is that you, {s}?”",
    "I reach for the {s}. [[{m}]",
]
SAID = ["I speak of the {s}.", "I name the {s}. ((my {a} is ringing))", "((only {a} today))", "I try the {s}. [[{m}]]"]
TO_BE_VETOED = ["I fly over the {s}. [[Strong vs Winter]]", "I fly over the {s}. [[Quick vs Horde]]"]
AGAIN = ["I climb the {s} instead. [[again]]"]

# The buttons under a post that is a mistake, in doubt, like a move, or nobody's.
ANSWERS = {
    "Put it right",
    "Make that move",
    "It was no move",
    "It is story",
    "It is only story",
    "Leave it out",
    "It is mine",
}

# With repeats, for their weights.
IN_CHARACTER = [STORY, STORY, STORY, MOVES, MOVES, MOVES, REFUSED, DOUBTFUL, DOUBTFUL]
ANY = [*IN_CHARACTER, ASIDES, COMMANDS]

# What a proxy's user puts around a post. {1} is a word that is no prose.
TAGS = ["m: {0}", "{0} -m", "{1}: {0}", "[[{0}]]", "(({0}))", "//{0}", "{0}"]
# Tupperbox's heading of a reply, which quotes somebody else.
REPLY = "> [Reply to](<https://discord.com/channels/1/2/3>): @Gil\n> Mind the {} step.\n"

# The names that a post goes under for making these moves in the slasher game.
VOICES = {"frame": {"The narrator"}, "omen": {"Meanwhile"}, "luck": {"Meanwhile"}, "clue": {"Meanwhile"}}

GAME_MOVES = {
    "zombie": ["Strong, Axe vs Horde", "Quick vs Winter", "Clever vs Winter", "Calm vs Horde", "rest", "ready", "dusk"],
    "slasher": ["end", "all", "give", "pass", "omen", "find Bat"],
    "any": ["Spot", "1d20+2", "Spot vs 12"],
}
