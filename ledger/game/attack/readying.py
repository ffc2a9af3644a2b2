"""Getting ready the weapon that `--with` names."""

from ledger.core.blow import arm_for, routine
from ledger.core.decision import Decision
from ledger.core.games import ruleset_of
from ledger.game.hands.holding import Wielded, hands_after
from ledger.model.attack import AttackDetails
from ledger.model.combatant import Combatant
from ledger.model.details import Grasp
from ledger.text.quoting import quoted


def make_ready(decision: Decision, one: Combatant, command: AttackDetails) -> None:
    """Free the hands that a stowed weapon needs. Refuse, unless forced, if it is a bow that they do not have."""
    if not command.readied:
        return
    arm, ruleset = arm_for(one, routine(one, command)[0]), ruleset_of(decision.state.rules)
    if arm.item is None or arm.hand != "carried":
        return
    is_a_bow = ruleset.is_shot(arm.item) and ruleset.needs_two_hands(arm.item)
    if is_a_bow and arm.item not in one.hands.carried:
        hint = f"If they have one: give {quoted(one.name)} {quoted(str(arm.item))}."
        decision.forbid("supplies", one, f"{one.name} has no {arm.item}.", hint)
    if arm.item.magic and arm.item.magic.cursed:
        # Once it has been fought with, it cannot be put away again.
        decision.emit(Wielded(one.id, hands_after(decision, one, Grasp(main=arm.item))))
    elif ruleset.needs_two_hands(arm.item) and ruleset.is_shielded(one):
        decision.emit(Wielded(one.id, hands_after(decision, one, Grasp(offhand=None))))
