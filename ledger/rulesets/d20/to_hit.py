"""Builds the check for an attack roll."""

from msgspec.structs import replace

from ledger.core.changes import as_terms, changed_dice, last_set
from ledger.core.checks import Check, foregone, settled_by_a_rule
from ledger.dice.formula import D20
from ledger.model.rulebook import ASCENDING_FROM
from ledger.model.rulings import Modifier, Ruling, modifiers
from ledger.model.tables import by_score
from ledger.rulesets.d20 import missiles, specials, styles
from ledger.rulesets.d20.lookups import thac0
from ledger.rulesets.d20.swing import Swing

_NO_FACE = 1_000


def without_a_roll(swing: Swing) -> Ruling | None:
    """Return the ruling on a blow that hits or misses without a roll, or None if it takes one."""
    if settled := settled_by_a_rule(swing.changes):
        return settled
    is_automatic = (not swing.missile and swing.target.helpless) or "immobile" in swing.target.sheet.traits
    return foregone(True) if is_automatic else None


def check(swing: Swing) -> Check:
    """Return the d20 check that the blow must pass to hit."""
    plain = Check(D20, () if swing.stray else _bonuses(swing), _number_needed(swing), swing.rules.base.naturals)
    if not swing.changes or swing.stray:
        return plain
    low, high = last_set("misses to", swing.changes), last_set("hits from", swing.changes)
    sure = (low.amount if low else 0, high.amount if high else _NO_FACE) if low or high else None
    return replace(plain, dice=changed_dice("attack dice", D20, swing.changes), sure=sure)


def _bonuses(swing: Swing) -> tuple[Modifier, ...]:
    rules, attacker, item = swing.rules, swing.attacker, swing.arm.item
    if swing.missile:
        terms = missiles.to_hit(swing)
    else:
        terms = modifiers(strength=by_score(rules.base.strength, attacker.sheet.strength))
        terms += styles.to_hit(rules, attacker, swing.arm, swing.target)
    if item and item.plus:
        terms += (Modifier("magic", item.plus),)
    terms += specials.to_hit(swing)
    if swing.changes:
        terms += as_terms("attack bonus", ASCENDING_FROM - thac0(rules, attacker.sheet), swing.changes)
        terms += as_terms("to hit", 0, swing.changes)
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
