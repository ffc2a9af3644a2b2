"""Builds the checks that rules call for or change: saves, ability checks, and plain chances."""

from collections.abc import Sequence
from fractions import Fraction
from typing import cast

from msgspec.structs import replace

from ledger.core.blow import Arm, Blow
from ledger.core.changes import changed_dice, last_set, summed_terms
from ledger.core.checks import Check
from ledger.core.games import ruleset_of
from ledger.dice.formula import D20, Dice, Twice
from ledger.dice.notation import parse
from ledger.model.attack import AttackDetails, Band
from ledger.model.combatant import Combatant
from ledger.model.facts import Passes
from ledger.model.rulebook import SaveCategory
from ledger.model.rulings import Modifier, modifiers
from ledger.model.standing import Change
from ledger.model.state import State
from ledger.standing.bearing import bears_any
from ledger.standing.facts import value_of
from ledger.standing.forecast import foreseen, sure_changes
from ledger.standing.situation import Situation


def changed_check(check: Check, figure: str, changes: Sequence[Change]) -> Check:
    """Return a save or an ability check as rules change it. A plus always helps, and so does the best of two."""
    if not changes:
        return check
    dice, terms = changed_dice("check dice", check.dice, changes), summed_terms(figure, 0, changes)
    if not check.under:
        return replace(check, dice=dice, modifiers=check.modifiers + terms)
    dice = replace(dice, lowest=not dice.lowest) if isinstance(dice, Twice) else dice
    return replace(check, dice=dice, basis=check.basis + terms)


def chance_of_saving(
    state: State,
    one: Combatant,
    category: SaveCategory,
    terms: tuple[Modifier, ...] = (),
    *,
    against: Combatant | None = None,
    kind: str | None = None,
    magic: bool = False,
) -> Fraction:
    """Return someone's chance of making a save, under the rules that are sure to bear on it."""
    check = ruleset_of(state.rules).save(one, category, terms, magic)
    if not bears_any(state, (), one):
        return check.chance
    changes = sure_changes(
        Situation(state, "check", one, against, check="save", category=category, kind=kind, magic=magic)
    )
    if outcome := last_set("outcome", changes):
        return Fraction(outcome.amount)
    return changed_check(check, "save", changes).chance


def plain_check(test: Passes, now: Situation, key: str) -> Check:
    """Return the check for a chance, for dice against a number, or for an ability. `key` names the rule."""
    amount = value_of(test.amount, now) or 0
    if test.word == "ability":
        score = getattr((now.one(test.who) or now.bearer).sheet, test.name)
        return Check(D20, (), (Modifier(key, score + amount),), under=True)
    dice = Dice(1, test.out_of) if test.word == "in" else parse(test.name)
    return Check(dice, (), (Modifier(key, amount),), under=test.word != "over")


def touch(test: Passes, now: Situation, name: str) -> Blow | None:
    """Return the blow for a rule's own roll to hit, or None if there is nobody to make it against."""
    one, other = (now.bearer, now.other) if test.who == "self" else (now.other, now.bearer)
    if one is None or other is None:
        return None
    distance: Band | None = "medium" if test.name == "missile" else None
    command = AttackDetails((one.id,), (other.id,), mod=value_of(test.amount, now) or 0, range=distance)
    return foreseen(now.state, Blow(one, other, Arm(name), command), now.given)


def chance_of_passing(test: Passes, now: Situation) -> Fraction:
    """Return the chance that a fact which takes a roll turns out to be so."""
    one = now.one(test.who)
    if one is None:
        return Fraction(0)
    match test.word:
        case "in":
            return Fraction(max(0, min(test.out_of, value_of(test.amount, now) or 0)), test.out_of)
        case "save":
            terms = modifiers(power=value_of(test.amount, now) or 0)
            against = now.bearer if test.who == "other" else now.other
            magic = is_against_a_spell(now, one)
            return chance_of_saving(
                now.state, one, category_of(test), terms, against=against, kind=test.kind or None, magic=magic
            )
        case "attack":
            blow = touch(test, now, "")
            return now.ruleset.odds(blow, (), hit_made=False).hit if blow else Fraction(0)
        case "breakage":
            found = now.blow and now.ruleset.breakage_check(now.blow)
            return found[1].chance if found else Fraction(0)
        case "ability":
            changes = sure_changes(Situation(now.state, "check", one, given=now.given, check="ability"))
            return changed_check(plain_check(test, now, ""), "ability", changes).chance
    return plain_check(test, now, "").chance


def is_against_a_spell(now: Situation, one: Combatant) -> bool:
    """Return True if a save that a rule calls for is against someone else's spell."""
    return now.moment == "cast" and one is not now.bearer


def category_of(save: Passes) -> SaveCategory:
    return cast(SaveCategory, save.name)
