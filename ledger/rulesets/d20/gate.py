"""The hit-dice gate, which every weapon special must pass."""

from ledger.model.combatant import Combatant
from ledger.model.rulebook import Settings

TOO_MIGHTY = 15


def gate(settings: Settings, attacker: Combatant, target: Combatant) -> str | None:
    """Return the reason why no special of this attacker's works on this target, or None if one may."""
    if attacker.sheet.class_name is None and not settings.monster_specials:
        return "monster"
    if target.rank >= TOO_MIGHTY:
        return "too_mighty"
    return "gate" if target.rank > attacker.rank else None
