"""The table as a page shows it: what can be done, and by whom."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.app.app import App
from ledger.app.screen import board_rows, buttons, trying, whats_due
from ledger.app.screen.aiming import Aiming, Pick, aiming
from ledger.app.screen.buttons import Button
from ledger.app.screen.form_people import has_nobody_to_name
from ledger.app.screen.overview import Overview, current_overview
from ledger.core.games import ruleset_of
from ledger.core.phrases import effects
from ledger.model.combatant import Combatant
from ledger.model.state import State
from ledger.text.lines import roster


class Selection(NamedTuple):
    """The combatant, the kind or the side that the GM has tapped."""

    who: str
    """An id, a kind's key or a side."""
    name: str
    attack: Aiming | None
    reminders: list[str]


class TablePage(NamedTuple):
    """Everything that the Table page shows and offers."""

    overview: Overview
    headline: str
    sides: list[board_rows.Side]
    order: list[board_rows.Step]
    passing: Button | None
    """Lets those who are next hold back."""
    next_up: Button | None
    due: list[Button]
    buttons: dict[str, list[Button]]
    chosen: Selection | None


def table(app: App, who: str = "", picks: Sequence[Pick] = ()) -> TablePage:
    """Return the page, with `who` selected and those chips of their attack picked."""
    now = current_overview(app)
    state = now.state
    group = [one for one in state.on_stage.values() if who in (one.id, one.side, board_rows.kind_of(one))]
    if who not in state.on_stage:
        group = [one for one in group if not one.dead]
    chosen = _selection(state, who, group, picks) if group and not state.pending else None
    if chosen:
        offered = buttons.of_one(state, group[0]) if len(group) == 1 else buttons.of_a_group(state, group)
    else:
        offered = buttons.of_the_table(state)
    allowed = {title: _allowed(state, row) for title, row in offered.items()}
    up_next = [state.on_stage[card.id] for side in now.board.sides.values() for card in side if card.is_next]
    return TablePage(
        now,
        whats_due.headline(state),
        board_rows.sides(state, now.board),
        board_rows.order(state, now.board),
        buttons.passing(state, up_next) if up_next and not state.pending else None,
        whats_due.next_up(state),
        [*whats_due.that_are_due(state)],
        {title: row for title, row in allowed.items() if row},
        chosen,
    )


def _selection(state: State, who: str, group: list[Combatant], picks: Sequence[Pick]) -> Selection:
    first = group[0]
    is_one_kind = all(board_rows.kind_of(one) == board_rows.kind_of(first) for one in group)
    reminders = [*effects.ruled(first.sheet), *effects.left_to_the_gm(first.sheet)] if is_one_kind else []
    name = who if who == first.side else roster(one.name for one in group)
    return Selection(who, name, aiming(state, group, picks), reminders)


def _allowed(state: State, row: Iterable[Button]) -> list[Button]:
    return [
        each
        for each in row
        if (_is_of_use(state, each.line) if each.opens_form else trying.is_allowed(state, each.line))
    ]


def _is_of_use(state: State, start: str) -> bool:
    """Return True if the game has the command that a form would finish, and someone is named or can be."""
    command, _, named = start.partition(" ")
    if command in ruleset_of(state.rules).commands_lacking():
        return False
    return bool(named) or not has_nobody_to_name(state, command)
