"""Offers an awaited player the move that their prose names, once a wait."""

import re
from functools import partial
from typing import Any

from dreadpost_rules import cues
from dreadpost_rules.game import Context, Events, Rules, State
from dreadpost_rules.model import MAIN_ROOM, Ambiguous, Malformed, Refused
from dreadpost_rules.names import fold
from dreadpost_rules.table.steps import rehearse

# How many of a post's words are tried as what its move is against.
_MOST_AIMS = 60


def offer(state: State, ctx: Context, text: str) -> str:
    """The move as it would stand in brackets, or nothing. It notes that the offer has been made."""
    table, rules, seat = state.table, ctx.rules, ctx.seat
    if table.phase != "playing" or table.x_card or seat not in rules.players(state):
        return ""
    cue = cues.find(text, rules.sheet_names(state, seat), bare_words(rules))
    if not cue and (told := rules.move_in_prose(state, seat, text)):
        cue = cues.Cue([told], [], cues.Strength.BARE)
    # Where rivals read, even an offer would tell them what the writer can still do.
    if not cue or rules.plays_in(state, seat) not in (MAIN_ROOM, ctx.room):
        return ""
    prompts = [wait.prompt for wait in rules.waits(state) if seat in wait.seats]
    if not set(prompts).difference(table.offered.get(seat, ())):
        return ""
    if words := _best(cue, text, state, ctx):
        table.offered[seat] = prompts
    return words


def bare_words(rules: Rules[Any]) -> list[str]:
    """The words that make a move which the game offers, with nothing after them."""
    return [word for move in rules.moves if move.when and not (move.secret or move.takes) for word in move.words]


def _best(cue: cues.Cue, text: str, state: State, ctx: Context) -> str:
    """The fullest wording that could be made. Failing that, a plain or unfinished hand, whose refusal says why not."""
    hand, named = ", ".join(cue.hand), cue.strength is not cues.Strength.BARE
    wordings = [*(f"{hand} vs {aim}" for aim in cue.aims), hand]
    if named:
        # The prose may name a threat with no "against" before it.
        nouns = list(dict.fromkeys(re.findall(r"[^\W\d_]{4,}", text)))[:_MOST_AIMS]
        wordings += [f"{hand} vs {noun}" for noun in nouns if fold(noun) not in fold(hand)]
    unfinished = False
    for words in wordings:
        try:
            # Most wordings fail here, which spares a copy of the game.
            ctx.rules.read_move(state, ctx.seat, words, text)
        except Refused as refusal:
            unfinished |= named and words == hand and isinstance(refusal, Malformed | Ambiguous)
        else:
            if not isinstance(rehearse([partial(_make, words, text)], state, ctx, high=False), Refused):
                return words
    return hand if unfinished or cue.strength is cues.Strength.PLAIN else ""


def _make(words: str, text: str, state: State, ctx: Context) -> Events:
    return ctx.rules.read_move(state, ctx.seat, words, text).apply(state, ctx)
