"""What a party that has not read the rules needs to be told, from public facts only."""

from dreadpost_rules.zombie.view import Front, Sheet, ZombieView

FIRST_DAY = (
    "**Finish two stacks to win.** Each day, Act once or Rest. Dice add up until dusk. **What now?** advises you."
)


def in_play(view: ZombieView) -> list[Sheet]:
    return [s for s in view.sheets if s.fate == "alive" and not s.arriving and s.seat not in view.table.benched]


def could_boost(front: Front, view: ZombieView) -> list[str]:
    rollers = {effort.name for effort in front.efforts} if front.verdict == "failed" else set()
    return [sheet.name for sheet in view.sheets if sheet.boosts and sheet.name in rollers]


def could_heal(view: ZombieView) -> list[str]:
    wounded = {sheet.seat for sheet in view.sheets if sheet.wounded and sheet.fate == "alive"}
    return [sheet.name for sheet in in_play(view) if sheet.heals and wounded - {sheet.seat}]
