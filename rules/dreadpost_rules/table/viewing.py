"""Builds the part of a view that every game has."""

from typing import Any

from dreadpost_rules.audience import Viewer
from dreadpost_rules.game import Rules, State
from dreadpost_rules.table import clock
from dreadpost_rules.table.statuses import in_words
from dreadpost_rules.table.view import Awaited, ChosenRule, OpenMotion, TableView


def table_view(rules: Rules[Any], state: State, viewer: Viewer) -> TableView:
    table, players = state.table, rules.players(state)
    dues = {} if table.paused else {prompt: deadline.due for prompt, deadline in table.deadlines.items()}
    choices = {name: rule.choices for name, rule in rules.house_rules.items()}
    in_play = table.phase == "playing" and viewer.seat in players
    return TableView(
        viewer=viewer,
        game=rules.title,
        title=table.title,
        phase=table.phase,
        host=table.host,
        has_gm=table.has_gm,
        deputies=tuple(table.deputies),
        players=players,
        vacant=tuple(table.vacant),
        joining=table.joining or "open",
        seats=table.seats,
        house_rules=tuple(
            ChosenRule(name, value, choices[name][value], value == next(iter(choices[name])))
            for name, value in table.house_rules.items()
        ),
        content_limits=table.content_limits,
        chat=table.chat,
        last_word=table.last_word,
        statuses={sheet: in_words(statuses) for sheet, statuses in table.statuses.items()},
        pace=table.pace,
        by_hand=table.by_hand,
        paused_until=table.paused.due if table.paused else None,
        stopped=bool(table.x_card),
        can_cut=bool(table.x_card) and rules.can_cut(state),
        dormant=table.dormant,
        away=dict(table.away),
        benched=tuple(table.benched),
        waits=tuple(
            Awaited(wait.prompt, wait.seats, wait.words, dues.get(wait.prompt)) for wait in clock.waits(rules, state)
        ),
        motions=tuple(
            OpenMotion(m.number, m.prompt, m.question, sum(m.votes.values()), len(m.votes) - sum(m.votes.values()))
            for m in table.motions
        ),
        epilogues=tuple(table.epilogues),
        offers=() if table.x_card else rules.moves.offers(state, viewer.seat or 0, in_play=in_play),
    )
