"""Works out which sides are the party's enemies and which its friends, from who has attacked whom."""

from collections.abc import Collection
from typing import TypeAlias

from ledger.model.combatant import ALLIES, FOES, PARTY, Combatant
from ledger.model.state import State

Clash: TypeAlias = tuple[str, str]
"""Two sides, in alphabetical order, of which one has attacked the other."""


def clash_of(attacker: Combatant, target: Combatant) -> Clash | None:
    """Return the clash that an attack shows. What is done by or to the charmed says nothing of their side."""
    if attacker.side == target.side or attacker.charmed or target.charmed:
        return None
    return min(attacker.side, target.side), max(attacker.side, target.side)


def enemy_sides(clashes: Collection[Clash]) -> set[str]:
    return {FOES, *(side for clash in clashes if PARTY in clash for side in clash)} - {PARTY}


def friendly_sides(clashes: Collection[Clash]) -> set[str]:
    """Return the allies, and each side that has fought the party's enemies and not the party."""
    enemies = enemy_sides(clashes)
    return {PARTY, ALLIES, *(side for clash in clashes if not enemies.isdisjoint(clash) for side in clash)} - enemies


def enemies_of(state: State, one: Combatant) -> list[Combatant]:
    """Return those standing on a side that is against theirs. A third side takes part once it comes to blows."""
    ours = friendly_sides(state.clashes)
    against = enemy_sides(state.clashes) if one.side in ours else ours
    return [each for each in state.on_stage.values() if each.side in against and each.fighting]


def are_opposed(side: str, other: str) -> bool:
    """Return True if two sides would fight each other. Any do, but for the party and its allies."""
    return side != other and {side, other} != {PARTY, ALLIES}


def rivals_of(state: State, one: Combatant) -> list[Combatant]:
    """Return those standing on any side that would fight theirs, whether or not it has yet."""
    return [each for each in state.on_stage.values() if are_opposed(one.side, each.side) and each.fighting]


def is_charmed_foe(one: Combatant) -> bool:
    """Return True for a foe who has been charmed, even if the GM has since moved it to the party's side."""
    return one.charmed and (one.side != PARTY or one.sheet.xp > 0)


def is_worth_xp(one: Combatant, clashes: Collection[Clash]) -> bool:
    """Return True if defeating them is to the party's credit."""
    return one.side not in friendly_sides(clashes) or is_charmed_foe(one)


def is_defeated(one: Combatant) -> bool:
    """Return True if the combatant is out of the fight, charmed, fled or captive."""
    return not one.fighting or one.charmed or one.absence in ("fled", "captive")
