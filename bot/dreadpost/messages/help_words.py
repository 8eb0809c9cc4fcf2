"""The English that the search of /help needs, whatever the game."""

import re

FILLER = frozenset(
    """a about am an and any are as at be been but by can could did do does for from had has have i if ill im in into
    is it its ive just me mean means my of on or our please s should so some than that the their them there these they
    this to us was we were will would you your""".split()  # noqa: SIM905
)
# Words that mean little alone, and so count only beside another, as in "what now" and "give up".
WEAK = frozenset(
    """again all anything being bot campaign game get got happen happens he her here him his how make need no not
    now off one out play playing she someone something supposed thing things too up use want what whats when where
    which who whos why with work works""".split()  # noqa: SIM905
)
# Pleas to stop, distress and content limits, where every negation reads "not". No ranking may be left to miss them.
PLEA = re.compile(
    r"""\b(?:
    (?<!do\ i\ )stop(?=\W*$)
    | stop(?=\W+(?:it|this|that|please|pls|now|here|everything|playing|describing|the\ (?:scene|story|game))\b)
    | too\ (?:much\ for\ me|far|real|dark|intense|graphic|gory|violent|scary|heavy|close\ to\ home)
    | (?:this|it|that)(?:'?s|\ is)\ (?:\w+\ )?too\ much
    | uncomf\w* | unsafe | upset\w* | distress\w* | disturb\w*
    | triggered(?=\W*(?:me|$)) | triggering | \w*phobi[ac]\w*
    | panic\ attack | panicking | anxi\w+ | crying | trauma\w* | harass\w* | (?:freak|creep|gross)\w*\ (?:me\ )?out
    | not\ (?:feel\w*\ )?(?:ok|okay|comfortable|safe\ (?:here|with)) | feel\w*\ (?:sick|awful|scared)
    | not\ (?:handle|take|do|like|stand|deal\ with)\ (?:this|where\ this)(?=\W*$|\ (?:any|scene|story|is))
    | (?:please|pls)\W+(?:no|not|leave\ out|avoid) | ^no\ .*(?:please|pls) | not\ want\ to\ (?:read|hear)
    | (?:can|could)\ we\ (?:not|avoid|leave\ out|skip\ th\w+) | tone\ (?:\w+\ )?down | fade\ to\ black | off\ limits
    | safe\ ?word | x\W?card | content\ (?:warning|limit)s?
    | gore | torture | suicide | self\W?harm | sexual\w* | rape | abuse
    | (?:animal|child|pet)\ (?:death|harm|cruelty)s?
    )\b""",
    re.VERBOSE,
)
# Each word also finds the others between the same commas.
SYNONYMS = """
add create make made new, ask request, answer reply respond, attack hit strike punch stab shoot,
automatic auto automatically, away absent afk busy unavailable, begin start open, bite bit bitten,
change edit alter modify update set switch adjust, character char pc survivor teenager teen, clue evidence hint,
choose pick select, correct fix mend amend repair, damage hurt harm injury injured wound, day today daily tomorrow,
deadline timer timeout, delete remove erase wipe, die dead death died killed, dice roll throw,
end finish over done close stop, enemy monster creature foe mob baddie villain, fail fails unsuccessful miss,
fight combat battle conflict encounter, find found search look loot discover, flee fled escape run,
give gave hand trade lend transfer, gm dm referee keeper storyteller, heal cure recover mend restore,
help assist aid, hide hidden secret private secretly conceal, hp health,
item object tool weapon gear equipment stuff, leave left quit exit, location place room area map,
lose lost loss defeat, message post msg, moderator mod admin, odds chance probability likely,
people player member friend person someone somebody, picture image photo pic art avatar gif,
ping notification notify alert reminder mention, reward prize, see show view check read display,
several multiple many two, spent used exhausted, stack pile deck, stat attribute ability skill,
status condition effect buff debuff, take took taken grab, tie draw equal,
vanished disappeared inactive silent missing ghosted gone, vote ballot poll,
win won beat beaten victory succeed success
"""
