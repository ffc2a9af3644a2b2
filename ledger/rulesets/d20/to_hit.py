"""Builds the check for an attack roll."""

from ledger.core.checks import Check
from ledger.dice.formula import D20
from ledger.model.rulings import Modifier, modifiers
from ledger.rulesets.d20 import missiles, specials, styles
from ledger.rulesets.d20.lookups import adjustment, thac0
from ledger.rulesets.d20.swing import Swing


def is_automatic(swing: Swing) -> bool:
    """Return True if the blow hits without a roll."""
    return (not swing.missile and swing.target.helpless) or "immobile" in swing.target.sheet.traits


def check(swing: Swing) -> Check:
    """Return the d20 check that the blow must pass to hit."""
    return Check(D20, _bonuses(swing), _number_needed(swing), swing.rules.base.naturals)


def _bonuses(swing: Swing) -> tuple[Modifier, ...]:
    rules, attacker, item = swing.rules, swing.attacker, swing.arm.item
    if swing.missile:
        terms = missiles.to_hit(swing)
    else:
        terms = modifiers(strength=adjustment(rules.base.strength, attacker.sheet.strength))
        terms += styles.to_hit(rules, attacker, swing.arm, swing.target)
    if item and item.plus:
        terms += (Modifier("magic", item.plus),)
    if special := specials.of_weapon(rules, swing.weapon):
        terms += special.to_hit(swing)
    for condition, _ in attacker.conditions:
        terms += modifiers(condition=condition.mod)
    for condition, _ in swing.target.conditions:
        terms += modifiers(protection=condition.foes_mod)
    return (*terms, Modifier("gm", swing.command.mod)) if swing.command.mod else terms


def _number_needed(swing: Swing) -> tuple[Modifier, ...]:
    """Return the terms that add up to the roll needed: THAC0, less the target's AC."""
    skill = thac0(swing.rules, swing.attacker.sheet)
    terms = [Modifier("thac0", skill)]
    terms += [Modifier(term.rule, -term.amount) for term in swing.defenses]
    needs = skill - swing.ac
    if swing.rules.base.bounded_matrix and not 2 <= needs <= 20:
        terms.append(Modifier("matrix", min(20, max(2, needs)) - needs))
    return tuple(terms)
