"""Carries an amendment through to later commands that were made from the rules, the book or a plan.

A stored command holds what those gave on the day. Its line says what was asked for, so that is read again.
"""

from msgspec.structs import replace

from ledger.core.patches import difference
from ledger.core.transition import GameTransition
from ledger.game.rulebooks import ChangeRules
from ledger.grammar.recorded_lines import parse_recorded
from ledger.kernel.events import Command
from ledger.kernel.refusal import Refusal
from ledger.model.state import State


class CannotReread(Exception):
    """Today's grammar cannot read the line even where it was first typed."""


def command_in(step: GameTransition, state: State) -> Command:
    """Return an action's command for the state that an amendment has led to, or raise a Refusal."""
    command, before = step.command, step.before
    if isinstance(command, ChangeRules) and before.rules != state.rules:
        if _parsed_name(step) == "rules load":
            return ChangeRules(difference(state.rules, step.after.rules))
        return _read_again(step, replace(before, rulebook=state.rulebook))
    if command.reads_the_book and (before.book, before.rooms) != (state.book, state.rooms):
        # All else is as it was, so that the line's names mean the same people.
        return _read_again(step, replace(before, book=state.book, rooms=state.rooms))
    return command


def _parsed_name(step: GameTransition) -> str:
    try:
        return parse_recorded(step.version.declared).name
    except Refusal:
        raise CannotReread from None


def _read_again(step: GameTransition, state: State) -> Command:
    """Return the recorded command, unless the line means something else in `state` than where it stands."""
    try:
        request = parse_recorded(step.version.declared).request
        unamended = request.resolve(step.before).command
    except Refusal:
        raise CannotReread from None
    amended: Command = request.resolve(state).command
    return step.version.declared.command if amended == unamended else amended
