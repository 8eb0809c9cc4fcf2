"""Who plays, and what to call them."""

from dreadpost_rules.game import Context, State
from dreadpost_rules.model import Forbidden, NotFound, Seat


def require_player(state: State, ctx: Context) -> str:
    """The name of the actor's character."""
    name = ctx.rules.players(state).get(ctx.seat)
    if name is None:
        raise Forbidden("You are not playing in this game. Join it with /game join.")
    return name


def require_character(state: State, seat: Seat, ctx: Context) -> str:
    """The name of the character of somebody whom the actor has named."""
    name = ctx.rules.players(state).get(seat)
    if name is None:
        raise NotFound("That member has no character in this game. /board shows who plays.")
    return name


def called(state: State, seat: Seat, ctx: Context) -> str | None:
    """None for anyone who is neither a player nor a GM."""
    return "The GM" if state.table.is_gm(seat) else ctx.rules.players(state).get(seat)


def speaker(state: State, ctx: Context) -> str:
    """What to call the actor, who must be a player or a GM."""
    return called(state, ctx.seat, ctx) or require_player(state, ctx)
