"""One open change to a sheet: it is made, or offered to the player whose sheet that is."""

import re
from contextlib import suppress

from pydantic import Field

from dreadpost_rules.any import entries, tracks
from dreadpost_rules.any.entries import Typed
from dreadpost_rules.any.events import Change, EntriesSet, Fared, OfferDropped, Offered
from dreadpost_rules.any.lookup import require_several
from dreadpost_rules.any.state import MOST_OFFERS, AnyGame, Offer, SheetId
from dreadpost_rules.audience import EVERYONE
from dreadpost_rules.game import Command, Context, Event, Events
from dreadpost_rules.model import Forbidden, NotFound, Refused, Stale
from dreadpost_rules.personal import Prose
from dreadpost_rules.table import statuses
from dreadpost_rules.table.players import speaker

_TEMPORARY = re.compile(r"temp(?:orary|\.)? (?:hp|hit points)|thp", re.IGNORECASE)


def change(state: AnyGame, ctx: Context, sheet: SheetId, typed: Typed) -> EntriesSet | Fared | Offered:
    character = state.sheet(sheet)
    if _needs_consent(state, ctx, sheet):
        entry, _, _ = entries.change(dict(character.entries), typed, adding=False)
        return _offer(state, ctx, sheet, entry=entry, step=typed.value or "")
    made = _apply(character.entries, typed)
    by = "" if sheet == ctx.seat or state.table.is_gm(ctx.seat) else speaker(state, ctx)
    if character.is_secret:
        if made[-1].entry != tracks.main_track(character.entries):
            return Fared(to=EVERYONE, name=character.name, fare=None, by=by)
        step = (typed.relative and typed.value) or ""
        return Fared(to=EVERYONE, name=character.name, step=step, fare=tracks.fare(character.entries), by=by)
    return EntriesSet(to=EVERYONE, name=character.name, changes=made, by_gm=state.table.is_gm(ctx.seat), by=by)


def _apply(sheet: dict[str, str], typed: Typed) -> list[Change]:
    """Damage comes off temporary hit points first."""
    steps, temporary = [typed], next(filter(_TEMPORARY.fullmatch, sheet), None)
    harm = re.fullmatch(r"-(\d+)", typed.value or "") if typed.relative else None
    if (
        harm
        and temporary
        and typed.name == tracks.main_track(sheet)
        and re.fullmatch(r"[1-9]\d*(/\d+)?", sheet[temporary])
    ):
        taken = min(int(harm[1]), entries.amount(sheet[temporary]))
        steps = [Typed(temporary, f"-{taken}", relative=True), typed._replace(value=f"-{int(harm[1]) - taken}")]
    return [Change(*entries.change(sheet, step, adding=False)) for step in steps]


class GiveStatus(Command, kind="any.GiveStatus"):
    # None is the actor's own.
    character: str | None = None
    status: Prose
    # Each status, noted as it is read, for an erasure to find.
    given: list[Prose] = Field(default_factory=list)

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        typed, by = statuses.read(self.status), speaker(state, ctx)
        self.given = [each.status.name for each in typed]
        for sheet in require_several(state, self.character or state.character(ctx.seat).name):
            name = state.sheet(sheet).name
            if _needs_consent(state, ctx, sheet):
                trial = state.table.model_copy(update={"statuses": dict(state.table.statuses)})
                statuses.change(trial, sheet, name, typed)
                yield _offer(state, ctx, sheet, status=self.status)
            else:
                yield from statuses.change(state.table, sheet, name, typed, "" if state.table.is_gm(ctx.seat) else by)


class AnswerOffer(Command, kind="any.AnswerOffer"):
    # None is all that have been made to the actor.
    number: int | None = None
    accept: bool = True

    def apply(self, state: AnyGame, ctx: Context) -> Events:
        state.table.require_phase("lobby", "playing")
        if self.number is None:
            offers = [offer for offer in state.offers if state.keeper(offer.sheet) == ctx.seat]
            if not offers:
                raise NotFound("No change has been offered to you. /sheet shows how you stand.")
        elif not (offers := [offer for offer in state.offers if offer.number == self.number]):
            raise Stale("That offer has been answered, or has lapsed. /sheet shows how things stand.")
        for offer in offers:
            name = state.sheet(offer.sheet).name
            if _needs_consent(state, ctx, offer.sheet):
                raise Forbidden(f"That is for {name}'s player or the GM to take up.")
            state.offers.remove(offer)
            made = _take_up(state, offer) if self.accept else []
            yield from made or [OfferDropped(to=EVERYONE, name=name, by=offer.by, declined=not self.accept)]


def _take_up(state: AnyGame, offer: Offer) -> list[Event]:
    """Nothing, if the sheet no longer allows it."""
    character = state.sheet(offer.sheet)
    with suppress(Refused):
        if offer.status:
            return [*statuses.change(state.table, offer.sheet, character.name, statuses.read(offer.status), offer.by)]
        made = _apply(character.entries, Typed(offer.entry, offer.step, relative=True))
        return [EntriesSet(to=EVERYONE, name=character.name, changes=made, by_gm=False, by=offer.by)]
    return []


def _needs_consent(state: AnyGame, ctx: Context, sheet: SheetId) -> bool:
    return isinstance(state.keeper(sheet), int) and not state.controls(ctx.seat, sheet)


def _offer(
    state: AnyGame, ctx: Context, sheet: SheetId, *, entry: str = "", step: str = "", status: str = ""
) -> Offered:
    state.offers_made += 1
    name, by = state.sheet(sheet).name, speaker(state, ctx)
    offer = Offer(number=state.offers_made, sheet=sheet, by=by, name=name, entry=entry, step=step, status=status)
    state.offers = [*state.offers[1 - MOST_OFFERS :], offer]
    return Offered(to=EVERYONE, **offer.model_dump(exclude={"sheet"}))
