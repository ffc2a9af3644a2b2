"""Decides any command. Nothing here reads a clock, a file or a random source: the dice are handed in."""

from collections.abc import Container
from typing import NamedTuple

from ledger.core.adopted_tables import tables_adopted_by
from ledger.core.command import GameCommand, game_command
from ledger.core.decision import NO_REMARKS, Decision, NotApplied
from ledger.core.dice_supply import DiceSource, MissingRoll
from ledger.game.attack.choosing import check_no_choice_waits
from ledger.game.class_limits import note_class_limits
from ledger.game.days import eat_at_a_dawn_in_a_fight
from ledger.game.effects.conditions import release_the_bound
from ledger.game.sessions import open_session, opened_a_session, opens_a_session
from ledger.game.spare_lights import drop_the_lights_of_the_dead
from ledger.kernel.events import Event, Remarks
from ledger.kernel.records import Version
from ledger.model.state import State


class Decided(NamedTuple):
    """The outcome of a command: its events, the state that they lead to, and any advice for the GM."""

    events: tuple[Event, ...]
    state: State
    notes: list[str]
    not_applied: list[NotApplied]


def decide(
    state: State,
    command: GameCommand,
    dice: DiceSource,
    action: int,
    remarks: Remarks = NO_REMARKS,
    earlier: Version | None = None,
    declined: Container[str] | None = None,
) -> Decided:
    """Return the events that the rules give for a command, or raise a Refusal.

    `earlier` is the action as it was decided before. It adopts the same tables, and opens a session if it did then.
    `declined` is as for `Decision`.
    """
    if not command.allowed_while_choosing:
        check_no_choice_waits(state)
    decision = Decision(state, dice, action, remarks, tables_adopted_by(earlier) if earlier else None, declined)
    try:
        if opens_a_session(state, command) or (earlier and opened_a_session(earlier, command)):
            open_session(decision)
        command.decide(decision)
        eat_at_a_dawn_in_a_fight(decision, state)
        release_the_bound(decision)
        drop_the_lights_of_the_dead(decision, state)
    except MissingRoll as missing:
        missing.so_far = tuple(decision.events)
        raise
    note_class_limits(decision, state)
    return Decided(tuple(decision.events), decision.state, decision.notes, decision.trail.not_applied)


def decide_again(state: State, version: Version, dice: DiceSource) -> Decided:
    """Decide a recorded action again, with its own command and remarks."""
    declared = version.declared
    return decide(state, game_command(declared), dice, version.action, declared.remarks, version)
