"""How often ordinary prose draws a reply: `python -m tests.bench.prose POSTS.jsonl`.

Each line of the file is a post, with its `text`, its `log` and whether it was a `command` to a bot. Every writer is
taken as awaited in a fresh wait, and every move that is named as one that could be made, so the figure is a ceiling.
"""

import json
import sys
from collections import Counter
from pathlib import Path

from dreadpost.messages.reader import read
from dreadpost.posts.words import Words
from dreadpost_rules import cues
from dreadpost_rules.any.game import ANY
from dreadpost_rules.slasher.game import SLASHER
from dreadpost_rules.slasher.pools import read_entries
from dreadpost_rules.slasher.tags import named_in
from dreadpost_rules.slasher.teenagers import TEENAGERS
from dreadpost_rules.table.suggestions import bare_words
from dreadpost_rules.zombie.game import ZOMBIE

# The cues were tuned on the logs whose names end so, and on no others.
TUNED_ON = ("fireball", "Kibwe", "Riddleport", "Grand_Explorers")
D20 = (
    "Acrobatics, Arcana, Athletics, Computers, Crafting, Deception, Diplomacy, Intimidation, Lore, Medicine, Nature, "
    "Occultism, Performance, Piloting, Religion, Society, Stealth, Survival, Thievery, Perception, Initiative, "
    "Fortitude, Reflex, Will, Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma, Str, Dex, Con, Int, "
    "Wis, Cha, AC, HP, Level, Speed, Hero Points, Strike, Damage, Sword, Dagger, Bow, Staff, Fist, Pistol, Shield, Heal"
)
SHEETS = {
    ANY: D20,
    ZOMBIE: "Strong, Quick, Calm, Smart, Axe, Rope, Knife",
    SLASHER: "Body, Heart, Will, Wits, Fast, Brave, Run and hide, Best friend, Bat, Knife, Flashlight, Phone",
}
READY_MADE = {
    each.name: [*(entry.name for entry in read_entries(each.traits)), *each.later, "Bat", "Knife"] for each in TEENAGERS
}


def reply_to(text, rules):
    words = Words.of(read(text))
    if words.doubt or words.nearly_a_move:
        return "question"
    return "offer" if cues.find(words.text, SHEETS[rules].split(", "), bare_words(rules)) else None


def main(path):
    posts = [json.loads(line) for line in Path(path).read_text().splitlines()]
    for half, tuned in (("Tuned on", True), ("Held out", False)):
        prose = [post["text"] for post in posts if not post["command"] and post["log"].endswith(TUNED_ON) == tuned]
        for rules in SHEETS:
            replies = Counter(filter(None, (reply_to(text, rules) for text in prose)))
            share = f"{100 * replies.total() / len(prose):.2f} in 100"
            print(f"{half}, {rules.name}: {share} of {len(prose):,} posts, {dict(replies)}")
        for name, sheet in {"the model-written teenager": SHEETS[SLASHER].split(", "), **READY_MADE}.items():
            naming = sum(bool(named_in(text, sheet)) for text in prose)
            print(f"{half}, a roll awaited of {name}: {100 * naming / len(prose):.2f} in 100 name some dice")


if __name__ == "__main__":
    main(sys.argv[1])
