"""Notes on an attack that the rules allow, but that the GM may not have meant."""

from collections.abc import Sequence

from ledger.core.blow import Blow
from ledger.core.decision import Decision
from ledger.core.games import ruleset_of
from ledger.game.combatants.names import a_few_names
from ledger.model.combatant import Combatant, Item
from ledger.model.words import counted
from ledger.text.quoting import quoted


def note_spare_targets(decision: Decision, blows: Sequence[Blow], targets: Sequence[Combatant]) -> None:
    """Tell the GM if a lone attacker had fewer blows than targets."""
    attacker = blows[0].attacker
    reached = {attacker.id, *(blow.target for blow in decision.trail.blows)}
    if spare := [one for one in targets if one.id not in reached]:
        so_many = counted(len(blows), "blow")
        decision.note(f"{attacker.name} has only {so_many}, so none was aimed at {a_few_names(spare)}.")


def note_weapon_not_in_hand(decision: Decision, blows: Sequence[Blow]) -> None:
    """Tell the GM if `--with` named a missile weapon that is not carried, or a two-handed one beside a shield.

    The option uses a weapon for one attack, and leaves the hands as they are.
    """
    ruleset = ruleset_of(decision.state.rules)
    stowed = {blow.attacker.id: blow for blow in blows if blow.arm.hand == "carried"}
    lacking: dict[Item, list[Combatant]] = {}
    shielded: dict[Item, list[Combatant]] = {}
    for blow in stowed.values():
        one, item = blow.attacker, blow.arm.item
        if item and ruleset.is_shot(item) and item not in one.hands.carried:
            lacking.setdefault(item, []).append(one)
        if item and ruleset.needs_two_hands(item) and ruleset.is_shielded(one):
            shielded.setdefault(item, []).append(one)
    for item, group in lacking.items():
        field = f"carry={item}"
        line = f"set {quoted(group[0].name)} {quoted(field)}"
        decision.note(f"No {item} is carried by {a_few_names(group)}. To give one: {line}")
    for item, group in shielded.items():
        keeps = f"The {item} takes both hands, but the shield still counts in the AC of {a_few_names(group)}."
        decision.note(f"{keeps} To put it away: wield {quoted(group[0].name)} {quoted(str(item))}")
