"""Monsters' powers: those that come with a hit, and `use`."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.model.combatant import Combatant
from ledger.model.commands import UsePower
from ledger.model.effects import Effect, Power
from ledger.model.events import PowerUsed, Reminded
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.rules import turns
from ledger.rules.core.blow import Blow
from ledger.rules.core.scene import Scene
from ledger.rules.effects.applying import EffectSource, apply
from ledger.rules.effects.spans import rounds_in_a
from ledger.rules.quoting import quoted


def after_hit(scene: Scene, blow: Blow) -> None:
    charged = [mark for mark in blow.attacker.marks if mark.extra_damage and blow.arm.item]
    extra = (Power(mark.label, Effect(magic=mark.counts_as_magic, damage=mark.extra_damage)) for mark in charged)
    for power in (*extra, *blow.arm.powers):
        if not (target := scene.who(blow.target.id)).dead:
            scene.part = replace(scene.part, means=power.name)
            _bring_to_bear(scene, power, blow.attacker, [target])


def use(scene: Scene, command: UsePower) -> None:
    one = scene.who(command.who)
    power = power_of(one, command.power)
    check_able(scene, one, "use a power")
    others = tuple(who for who in command.targets if who != one.id) or command.targets
    targets = scene.living(others, "Pick another target.") if others else []
    if power.effect and not targets:
        raise Refusal(f"{one.name}'s {power.name} needs a target.", "Name whoever it reaches, after the power.")
    if uses_left(scene.state, one, power) == 0:
        cause = f"{one.name}'s {power.name} is used up: it has {power.a_day} a day."
        scene.forbid("a_day", one, cause, "Each comes back a day after its use.")
    scene.emit(PowerUsed(one.id, power.name, power.a_day is not None))
    scene.acting(one.id)
    _bring_to_bear(scene, power, one, targets)


def check_able(scene: Scene, one: Combatant, deed: str) -> None:
    if not turns.can_act(scene.state, one):
        scene.forbid("fallen", one, f"{one.name} is in no state to {deed}.", "Check the name with `status`.")


def power_of(one: Combatant, name: str) -> Power:
    if power := next((each for each in one.sheet.powers if each.name == name), None):
        return power
    raise Refusal(f"{one.name} has no power called {name}.", f"See: status {quoted(one.name)}")


def uses_left(state: State, one: Combatant, power: Power) -> int | None:
    """None if they are not counted."""
    if power.a_day is None:
        return None
    yesterday = state.clock - rounds_in_a(state.rules, "days")
    return max(0, power.a_day - sum(name == power.name and when > yesterday for name, when in one.uses))


def _bring_to_bear(scene: Scene, power: Power, by: Combatant, targets: Sequence[Combatant]) -> None:
    if power.effect:
        apply(scene, power.effect, targets, EffectSource(by, power.name, "power"))
    if power.reminder or not power.effect:
        scene.emit(Reminded(by.id, power.reminder or power.name))
