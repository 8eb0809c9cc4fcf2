"""Messages as people type them. In each, {s} is story, {a} an aside, {d} doubtful, and {m} a move."""

STORY = [
    "I wait by the {s} door.",
    "*{s} creaks.* “Who is there?”\n\nNobody answers the {s}.",
    "> {s} was all she said.\nI nod at the {s}.",
    "I bar the {s} door. ((back in {a} minutes))",
    "OOC: {a} is late\nI light the {s} lamp.",
    "The sign says [{s}] in red.",
]
MOVES = [
    "I go for the {s}. [[{m}]]",
    "[[{m}]] Then I catch my {s} breath.",
    "[[{m}]]",
    "I try the {s} way. ||[[{m}]]|| ((wish me {a} luck))",
    "I toss a {s} coin. [[1d2]]",
]
REFUSED = ["I shove the {s}. [[{d} vs Nothing]]", "I count the {s}. [[2d6+]]"]
ASIDES = ["((sorry, {a} kept me))", "// {a} dinner", "(OOC: is {a} allowed?)", "/whisper {a} is my secret"]
COMMANDS = ["pk;edit {a} again"]

KINDS = {"story": STORY, "move": MOVES, "refused move": REFUSED, "aside": ASIDES, "command": COMMANDS}
# With repeats, for their weights.
USUAL = ["story"] * 3 + ["move"] * 3 + list(KINDS)

# What a proxy's user puts around a post.
TAGS = ["m: {}", "{} -m"]

# The names that a post goes under for making these moves in the slasher game.
VOICES = {"frame": {"The narrator"}, "omen": {"Meanwhile"}, "luck": {"Meanwhile"}, "clue": {"Meanwhile"}}

GAME_MOVES = {
    "zombie": ["Strong, Axe vs Horde", "Quick vs Winter", "Clever vs Winter", "Calm vs Horde", "rest", "ready", "dusk"],
    "slasher": ["end", "all", "give", "pass", "omen", "find Bat"],
    "any": ["Spot", "1d20+2", "Spot vs 12"],
}
