"""What a party that has not read the rules needs to be told, from public facts only."""

from dreadpost_rules.zombie.view import Front, Sheet, ZombieView

FIRST_DAY = """Each threat is the top of a stack. **Finish two stacks to win.** Each day you **Act** once, or **Rest**.
- Your dice add up until dusk, so help each other, and agree which two stacks to go for.
- A threat that nobody faces hurts you all. Science is the least harmful to leave.
- A trait is spent until you rest, so plan to **take turns to rest**."""
# The share of a party that has to rest on most days for its traits to last.
RESTING = 0.4


def in_play(view: ZombieView) -> list[Sheet]:
    return [s for s in view.sheets if s.fate == "alive" and not s.arriving and s.seat not in view.table.benched]


def due_a_rest(view: ZombieView) -> list[Sheet]:
    """The most tired of those who have yet to move, as many as the party can spare."""
    party = in_play(view)
    beds = round(RESTING * len(party)) - sum(sheet.today == "resting" for sheet in party)
    free = [sheet for sheet in party if not sheet.today and sheet.seat not in view.table.away]
    # Leaving one of these unfaced costs more than a rest gains.
    pressing = [front for front in view.fronts if front.verdict == "neglected" and front.cost != "science"]
    spare = 0 if view.mission else min(beds, len(free) - len(pressing))
    return sorted(filter(_tired, free), key=_spent, reverse=True)[: max(spare, 0)]


def needs_a_rota(view: ZombieView) -> bool:
    """Nobody has gone to rest today, and somebody still could."""
    party = in_play(view)
    resting = any(sheet.today == "resting" for sheet in party)
    return len(party) > 1 and not resting and any(_tired(sheet) and not sheet.today for sheet in party)


def could_boost(front: Front, view: ZombieView) -> list[str]:
    rollers = {effort.name for effort in front.efforts} if front.verdict == "failed" else set()
    return [sheet.name for sheet in view.sheets if sheet.boosts and sheet.name in rollers]


def could_heal(view: ZombieView) -> list[str]:
    wounded = {sheet.seat for sheet in view.sheets if sheet.wounded and sheet.fate == "alive"}
    return [sheet.name for sheet in in_play(view) if sheet.heals and wounded - {sheet.seat}]


def _tired(sheet: Sheet) -> bool:
    return _spent(sheet) > 0 and not sheet.sleepless


def _spent(sheet: Sheet) -> int:
    return sum(trait.spent for trait in sheet.traits)
