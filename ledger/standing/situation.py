"""All that a standing rule can see when its moment comes."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct, field

from ledger.core.blow import Blow, BlowInHand, Rolls
from ledger.core.checks import Check
from ledger.core.damage_plan import DamagePlan
from ledger.core.decision import Swung
from ledger.core.games import ruleset_of
from ledger.core.ruleset import Ruleset
from ledger.model.combatant import Combatant, Hand, Item
from ledger.model.effects import Spell
from ledger.model.facts import Who
from ledger.model.rulebook import Weapon
from ledger.model.standing import Moment
from ledger.model.state import State

AS_ATTACKER: tuple[Moment, ...] = ("attack", "hit", "after hit", "blow over")
AS_TARGET: tuple[Moment, ...] = ("attacked", "hurt", "down", "blow taken")
"""The moments of a blow, by the part that the bearer has in it."""
NO_ROLLS = Rolls()


class Held(NamedTuple):
    hand: Hand
    item: Item


class Situation(Struct, frozen=True):
    """One moment, from the side of a rule's bearer. Whatever does not belong to the moment is left empty."""

    state: State
    moment: Moment
    bearer: Combatant
    other: Combatant | None = None
    given: tuple[str, ...] = ()
    """The circumstances that were given with the action."""
    blow: Blow | None = None
    rolls: Rolls = field(default_factory=Rolls)
    attack: Check | None = None
    plan: DamagePlan | None = None
    blows: Sequence[Swung] = ()
    """Those that have been struck so far in the action."""
    ac: int | None = None
    """The target's AC against the blow, where it has been worked out already."""
    kind: str | None = None
    """The element of the harm, or what the save is against, such as poison."""
    magic: bool = False
    healing: int | None = None
    check: str = ""
    """Which check it is: save, morale, surprise, reaction or ability."""
    category: str = ""
    spell: Spell | None = None
    mark: str = ""
    """The label of the mark that is ending."""
    last_roll: int | None = None
    cause: str = ""
    """What the harm comes from, such as an attack or a spell."""
    means: str = ""
    """The name of the weapon, spell, item or mark that does it."""
    caster_level: int | None = None

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.state.rules)

    def one(self, who: Who) -> Combatant | None:
        return self.bearer if who == "self" else self.other

    @property
    def weapon(self) -> Item | None:
        """Return the weapon of the blow, whoever strikes it. Away from any blow it is the one in the bearer's hand."""
        if self.blow:
            return self.blow.arm.item
        return None if self.moment in AS_TARGET else self.bearer.hands.main

    def row_of(self, item: Item | None) -> Weapon | None:
        """Return the item's row in a d20 game's table of weapons."""
        row = self.state.rules.weapons.get(item.name) if item else None
        return row if isinstance(row, Weapon) else None

    def weapon_of(self, one: Combatant) -> Held | None:
        """Return the weapon that someone is using, as it is now. It is None once it has left their hand."""
        arm = self.blow.arm if self.blow and self.blow.attacker.id == one.id else None
        if arm is None:
            return Held("main", one.hands.main) if one.hands.main else None
        if arm.item is None:
            return None
        if arm.hand != "carried":
            held = one.hands.main if arm.hand == "main" else one.hands.offhand
            return Held(arm.hand, held) if held and held.name == arm.item.name else None
        if carried := next((item for item in one.hands.carried if item.name == arm.item.name), None):
            return Held("carried", carried)
        lost = (*(lying.item for lying in one.dropped), *one.broken)
        return None if any(item.name == arm.item.name for item in lost) else Held("carried", arm.item)


def bearer_and_other(moment: Moment, blow: Blow) -> tuple[Combatant, Combatant]:
    """Return the one whose moment of the blow it is, and then the other party."""
    return (blow.target, blow.attacker) if moment in AS_TARGET else (blow.attacker, blow.target)


def of_the_blow(in_hand: BlowInHand) -> dict[str, Any]:
    """Return the fields of a Situation that a blow fills in."""
    return {"blow": in_hand.blow, "rolls": in_hand.rolls, "attack": in_hand.check, "plan": in_hand.plan}
