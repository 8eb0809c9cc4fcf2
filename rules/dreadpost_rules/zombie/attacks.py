"""One survivor against another (rules 37 to 39)."""

from dreadpost_rules.audience import EVERYONE, in_room
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Illegal, Seat, Unconfirmed
from dreadpost_rules.names import true_keys, within
from dreadpost_rules.zombie import targets
from dreadpost_rules.zombie.consequences import wound
from dreadpost_rules.zombie.day import require_hand, throw, told_in
from dreadpost_rules.zombie.events import Attacked, AttackResolved
from dreadpost_rules.zombie.state import Attack, Tagged, Zombie
from dreadpost_rules.zombie.tagging import Tag, require_action, unanswered


class MakeAttack(Command, kind="zombie.MakeAttack"):
    target: str
    # None throws whatever is tagged.
    what: str | None = None
    text: str = ""

    def apply(self, state: Zombie, ctx: Context) -> Events:
        attacker = state.acting(ctx)
        require_action(attacker, state, ctx.seat)
        seat = state.named(self.target)
        if obstacle := obstacle_to(ctx.seat, seat, state):
            raise Illegal(obstacle)
        tagged, text = Tag(what=self.what).hand(attacker, state, ctx.seat), within(self.text, "narration")
        require_hand(tagged, attacker, bare=True)
        if attacker.wounded and not ctx.confirmed:
            raise Unconfirmed(f"Attack while wounded? If the defence is the higher, {attacker.name} dies at dusk.")
        answer_by = ctx.now + state.table.pace.grace
        state.attacks.append(Attack(attacker=ctx.seat, defender=seat, day=state.day, answer_by=answer_by))
        defender = state.survivors[seat]
        defender.ready, defender.tagged = False, None
        rolled = throw(ctx.seat, tagged, targets.fights(state)[-2], text, state, ctx)
        yield from told_in(ctx.room, rolled)
        yield Attacked(
            to=in_room(ctx.rules.plays_in(state, seat)),
            attacker=attacker.name,
            seat=seat,
            name=defender.name,
            total=rolled.total,
            day=state.day,
            answer_by=answer_by,
        )


def obstacle_to(attacker: Seat, defender: Seat, state: Zombie) -> str | None:
    """Why this attack cannot be made, if it cannot."""
    rule, name = state.option("attacks"), state.survivors[defender].name
    ours, theirs = state.team_of(attacker), state.team_of(defender)
    if rule == "off":
        return "Attacks are off in this game. Turn your dice on the threats with /tag."
    if attacker == defender:
        return "That is your own survivor. Name someone else."
    if defender not in state.living:
        return f"{name} is dead. Name a living survivor."
    if state.table.absent(defender) or state.survivors[defender].leaving:
        return f"{name}'s player is away, so they are safe. Name someone else."
    if rule == "teams" and ours and ours is theirs:
        return f"{name} is on your own team. You can attack only a member of another."
    if rule == "teams" and not (ours and theirs):
        return "Attacks are between members of different teams, and one of you is on none. /board shows the teams."
    if any(roll.target.endswith(f"attack-{defender}") for roll in state.rolls):
        return f"{name} has been attacked already, and once a day is the limit. You can help either side with /tag."
    return None


def attackable(seat: Seat, state: Zombie) -> tuple[str, ...]:
    rivals = state.living if state.teams or state.option("attacks") == "anyone" else {}
    return tuple(other.name for them, other in rivals.items() if not obstacle_to(seat, them, state))


def drop_broken(state: Zombie) -> None:
    """An attack ends, with no wound, when either side is out of play."""
    for attack in [fight for fight in state.attacks if {fight.attacker, fight.defender} - state.active.keys()]:
        state.attacks.remove(attack)
        for roll in state.rolls:
            # Its rolls stay, since they were their rollers' actions.
            if roll.target in attack.sides:
                roll.target = f"ended-{roll.target}"


def ripe(state: Zombie, ctx: Context) -> list[Attack]:
    """Those that this dusk settles. A defender who has not had a quarter of a day has until the next."""
    return [attack for attack in state.attacks if attack.answer_by <= ctx.now or not unanswered(state, attack.defender)]


def defend_the_silent(state: Zombie, ctx: Context) -> Events:
    for attack in ripe(state, ctx):
        if unanswered(state, attack.defender):
            side = next(side for side in targets.fights(state) if side.key == attack.sides[1])
            yield throw(attack.defender, Tagged(), side, "", state, ctx)


def at_risk(attacks: list[Attack], state: Zombie) -> list[Seat]:
    """Who would be wounded. Until the defender has rolled, it could be either."""
    seats = []
    for attack in attacks:
        ahead = state.total_on(attack.sides[0]) - state.total_on(attack.sides[1])
        undecided = unanswered(state, attack.defender) is not None
        seats += true_keys({attack.defender: ahead > 0, attack.attacker: ahead < 0 or undecided})
    return seats


def settle(state: Zombie, ctx: Context) -> Events:
    for attack in ripe(state, ctx):
        yield AttackResolved(
            to=EVERYONE,
            attacker=state.survivors[attack.attacker].name,
            defender=state.survivors[attack.defender].name,
            attack=state.total_on(attack.sides[0]),
            defence=state.total_on(attack.sides[1]),
        )
        if losers := [seat for seat in at_risk([attack], state) if seat in state.active]:
            yield from wound(losers, None, state, ctx)
        state.attacks.remove(attack)
