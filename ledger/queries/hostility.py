"""Who did harm to whom, or tried to."""

from ledger.game.attack.blows import Attacked
from ledger.game.harm import Damaged
from ledger.game.saves import PowerTried
from ledger.kernel.events import Event
from ledger.model.ids import Id


def attacker_and_target(event: Event) -> tuple[Id | None, Id | None]:
    """Return who attacked, used a power or did damage, and on whom. Both are None for any other event."""
    if isinstance(event, Attacked | PowerTried):
        return event.who, event.target
    return (event.by, event.who) if isinstance(event, Damaged) else (None, None)
