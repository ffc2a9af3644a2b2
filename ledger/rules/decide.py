"""From a command to its events. Nothing here reads a clock, a file or a random source: the dice are handed in."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from ledger.dice.cup import DiceSource, MissingRoll
from ledger.model import commands as c
from ledger.model.events import Event, Remarks
from ledger.model.record import Version
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.rules.core.scene import NO_REMARKS, Scene
from ledger.rules.play import (
    attack,
    bookkeeping,
    chapters,
    conditions,
    encounters,
    experience,
    exploring,
    hands,
    health,
    morale,
    passing_time,
    powers,
    preparation,
    rulebooks,
    sheets,
    spells,
    stage,
    things,
    turning,
)

REVISION = 2
"""Raise it when a decider would give other events for the same dice. Audit then tells old rulings from false ones."""

Decider: TypeAlias = Callable[[Scene, Any], None]

DECIDERS: dict[type, Decider] = {
    c.Init: rulebooks.init,
    c.ChangeRules: rulebooks.change_rules,
    c.LoadBook: preparation.load_book,
    c.PlanRoom: preparation.plan_room,
    c.DropRoom: preparation.drop_room,
    c.Add: sheets.add,
    c.Meet: preparation.meet,
    c.Set: sheets.set_,
    c.Wield: hands.wield,
    c.Leave: stage.leave,
    c.Enter: stage.enter,
    c.Reveal: stage.reveal,
    c.StartSession: chapters.start_session,
    c.EndSession: chapters.end_session,
    c.StartFight: chapters.start_fight,
    c.EndFight: chapters.end_fight,
    c.NextRound: passing_time.next_round,
    c.Wait: passing_time.wait,
    c.Attack: attack.attack,
    c.Then: attack.then,
    c.UsePower: powers.use,
    c.TakeStance: hands.take_stance,
    c.Drop: hands.drop,
    c.PickUp: hands.pick_up,
    c.Bandage: health.bandage,
    c.Hurt: health.hurt,
    c.Heal: health.heal,
    c.Save: health.save,
    c.Mark: conditions.mark,
    c.Unmark: conditions.unmark,
    c.CheckMorale: morale.check_morale,
    c.Rally: morale.rally,
    c.Prepare: spells.prepare,
    c.Cast: spells.cast,
    c.TurnUndead: turning.turn,
    c.Explore: exploring.explore,
    c.Light: exploring.light,
    c.Rest: exploring.rest,
    c.CheckSurprise: encounters.check_surprise,
    c.React: encounters.react,
    c.Give: things.give,
    c.UseItem: things.use_item,
    c.Award: experience.award,
    c.GainLevel: experience.gain_level,
    c.Tally: bookkeeping.tally,
    c.Roll: bookkeeping.roll,
    c.Note: bookkeeping.note,
    c.Tell: bookkeeping.note,
}
_WHILE_CHOOSING = (c.Then, c.Note, c.Tell, c.Roll)


class Decision(NamedTuple):
    events: tuple[Event, ...]
    state: State
    """With the events applied."""
    notes: list[str]


def decide(
    state: State,
    command: c.Command,
    dice: DiceSource,
    action: int,
    remarks: Remarks = NO_REMARKS,
    earlier: Version | None = None,
) -> Decision:
    """Apply the rules, or raise a Refusal.

    `earlier` is the action as it was decided before. It adopts the same tables, and opens a session if it did then.
    """
    if not isinstance(command, _WHILE_CHOOSING):
        check_no_choice_waits(state)
    scene = Scene(state, dice, action, remarks, earlier.tables if earlier else None)
    try:
        if chapters.is_play(state, command) or (earlier and chapters.opened_a_session(earlier, command)):
            chapters.open_session(scene)
        DECIDERS[type(command)](scene, command)
    except MissingRoll as missing:
        missing.so_far = tuple(scene.events)
        raise
    return Decision(tuple(scene.events), scene.state, scene.notes)


def check_no_choice_waits(state: State) -> None:
    if state.pending:
        attack = state.pending.attack
        attacker, target = state.cast[attack.attackers[0]], state.cast[attack.targets[0]]
        raise Refusal(
            f"{attacker.name}'s hit on {target.name} is waiting for a choice.",
            "Type `then damage`, `then disarm` or `then break`, or take it back with `undo`.",
        )
