"""Making the teams (rule 32)."""

from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Events
from dreadpost_rules.model import Duplicate, Forbidden, Illegal, NotFound, OverLimit, Seat, Untimely
from dreadpost_rules.names import pick, tidy, unused
from dreadpost_rules.table.events import RoomOpened
from dreadpost_rules.zombie.events import TeamsChanged
from dreadpost_rules.zombie.state import Team, Zombie

MOST_TEAMS = 6


class TeamWork(Command, kind="zombie.TeamWork"):
    def apply(self, state: Zombie, ctx: Context) -> Events:
        table = state.table
        if table.has_gm:
            table.require_gm(ctx.actor)
        elif ctx.actor != table.host:
            raise Forbidden("In a game with no GM, the host makes the teams. Ask them.")
        table.require_phase("lobby", "playing")
        if state.mission and not self.suits_a_mission(state):
            raise Untimely("Teams cannot change during a mission. Wait for its end, or call it off with /gm calloff.")
        yield from self.change(state)
        yield changed(state)

    def suits_a_mission(self, state: Zombie) -> bool:
        return False

    def change(self, state: Zombie) -> Events:
        yield from ()


class AddTeam(TeamWork, kind="zombie.AddTeam"):
    name: str
    channel: int

    def change(self, state: Zombie) -> Events:
        if len(state.teams) >= MOST_TEAMS:
            raise OverLimit(f"A game has at most {MOST_TEAMS} teams. Remove one with /gm team remove.")
        state.teams_made += 1
        state.teams.append(Team(room=state.teams_made, name=_free_name(self.name, state.teams)))
        yield RoomOpened(to=EVERYONE, room=state.teams_made, channel=self.channel)


class RenameTeam(TeamWork, kind="zombie.RenameTeam"):
    team: str
    name: str

    def change(self, state: Zombie) -> Events:
        team = team_named(self.team, state)
        team.name = _free_name(self.name, [other for other in state.teams if other is not team])
        yield from ()


class RemoveTeam(TeamWork, kind="zombie.RemoveTeam"):
    team: str

    def change(self, state: Zombie) -> Events:
        team = team_named(self.team, state)
        if any(roll.room == team.room for roll in state.rolls):
            raise Untimely(f"{team.name} has rolled in its channel today. Remove it after dusk.")
        state.teams.remove(team)
        yield from ()


class Assign(TeamWork, kind="zombie.Assign"):
    seat: Seat
    # None takes them off their team.
    team: str | None

    def suits_a_mission(self, state: Zombie) -> bool:
        """A latecomer can be put on a team."""
        return self.team is not None

    def change(self, state: Zombie) -> Events:
        survivor = state.played.get(self.seat)
        if survivor is None:
            raise NotFound("That member has no survivor in this game. They can make one with /game join.")
        present = state.team_of(self.seat)
        if self.team is None:
            if present is None:
                raise NotFound(f"{survivor.name} is on no team. /gm team assign puts them on one.")
            present.members.remove(self.seat)
        elif present:
            raise Duplicate(
                f"{survivor.name} is on {present.name}, and nobody is on two teams. /gm team unassign first."
            )
        else:
            team_named(self.team, state).members.append(self.seat)
        yield from ()


class DealTeams(TeamWork, kind="zombie.DealTeams"):
    """Puts everyone who has no team on the smallest, then evens the teams out."""

    def change(self, state: Zombie) -> Events:
        if len(state.teams) < 2:
            raise Illegal("Dealing takes at least two teams. Add them with /gm team add.")

        def size(team: Team) -> int:
            return len(list(filter(state.alive, team.members)))

        for seat in filter(state.alive, state.played):
            if state.team_of(seat) is None:
                min(state.teams, key=size).members.append(seat)
        while size(largest := max(state.teams, key=size)) > size(smallest := min(state.teams, key=size)) + 1:
            largest.members.remove(moved := next(filter(state.alive, reversed(largest.members))))
            smallest.members.append(moved)
        yield from ()


def changed(state: Zombie) -> TeamsChanged:
    played = state.played
    teams = {team.name: [played[seat].name for seat in team.members if seat in played] for team in state.teams}
    return TeamsChanged(to=EVERYONE, teams=teams)


def team_named(typed: str, state: Zombie) -> Team:
    return pick(typed, ((team.name, team) for team in state.teams), "team")


def _free_name(typed: str, others: list[Team]) -> str:
    return unused(tidy(typed, "team's name"), (team.name for team in others), "team")
