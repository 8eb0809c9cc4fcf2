"""The English that the search of /help needs, whatever the game."""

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
