"""How long it takes to get a dropped weapon back."""

from math import ceil

from ledger.model.combatant import Combatant, Dropped, Item
from ledger.model.events import WeaponNeared
from ledger.model.rulebook import D20Rules, Rulebook
from ledger.model.state import State
from ledger.rules.core.scene import Scene
from ledger.rules.quoting import quoted


def rounds_to_fetch(rules: Rulebook, lying: Dropped) -> int:
    """The `pickup`s that its owner still needs, counting the one that takes it up."""
    if isinstance(rules, D20Rules) and rules.settings.pickup == "distance" and lying.distance:
        return ceil(lying.distance / rules.settings.pickup_feet)
    return 1


def _is_out_of_play(state: State, lying: Dropped) -> bool:
    """Sent flying, under rules that leave it where it fell until the fight is over."""
    waits = isinstance(state.rules, D20Rules) and state.rules.settings.pickup == "after"
    return waits and state.fight.open and lying.distance is not None


def in_play(state: State, one: Combatant) -> list[Item]:
    """What they have dropped and may fetch, oldest first."""
    return [each.item for each in one.dropped if not _is_out_of_play(state, each)]


def check_in_play(scene: Scene, one: Combatant, lying: Dropped) -> None:
    if _is_out_of_play(scene.state, lying):
        cause = f"The {lying.item} is out of reach until the fight is over."
        scene.forbid("pickup=after", one, cause, f"Draw another with: wield {quoted(one.name)} WEAPON.")


def falls_short(scene: Scene, owner: Combatant, lying: Dropped) -> bool:
    """If it lies more than a round away, the owner goes a round's worth nearer. Outside a fight there is time."""
    rules = scene.state.rules
    if not (isinstance(rules, D20Rules) and scene.state.fight.open and rounds_to_fetch(rules, lying) > 1):
        return False
    scene.emit(WeaponNeared(owner.id, lying.item, rules.settings.pickup_feet))
    return True
