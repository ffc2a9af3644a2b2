"""A spell is lost if its caster is hurt, or fails a save, before they can cast it."""

from ledger.core.decision import Decision
from ledger.core.overruling import Overruled
from ledger.model.combatant import Combatant


def is_disrupted(decision: Decision, caster: Combatant) -> bool:
    """Return True if the spell is lost, which takes a foe who acts before the caster. --force saves it."""
    state, now = decision.state, decision.state.round
    if caster.id not in now.hurt | now.failed_a_save:
        return False
    own_step = next((at for at, step in enumerate(now.order) if caster.id in step), 0)
    earlier = (state.find(who) for step in now.order[:own_step] for who in step)
    if not any(one and one.side != caster.side for one in earlier):
        return False
    if decision.remarks.force:
        decision.emit(Overruled("disruption", caster.id))
        return False
    what = "was hurt" if caster.id in now.hurt else "failed a save"
    decision.note(f"{caster.name} {what} before their turn, which spoils the spell.")
    return True
