"""One hand or two."""

from ledger.model.combatant import Hands
from ledger.model.rulebook import OldeRules
from ledger.rules.objection import Objection


def against_grip(rules: OldeRules, hands: Hands) -> Objection | None:
    weapon = rules.weapons.get(hands.main.name) if hands.main else None
    if hands.two_hands and not (weapon and weapon.min_two_hands):
        return Objection(None, f"The {hands.main} cannot be held in two hands.", "Leave out --grip two.")
    return None
