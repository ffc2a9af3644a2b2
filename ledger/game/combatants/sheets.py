"""Filling in a sheet from what the GM gave."""

import msgspec
from msgspec.structs import asdict, replace

from ledger.core.decision import Decision
from ledger.core.games import ruleset_of
from ledger.core.rows import rows_used
from ledger.game.hands.holding import hands_after
from ledger.game.money.hirelings import with_loyalty
from ledger.game.tallies import Tallied
from ledger.game.upgrades import sheet_fields_in_todays_shape
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY, XP, Combatant, Sheet, Strike
from ledger.model.details import Details, Grasp
from ledger.model.rulebook import Rulebook
from ledger.text.quoting import quoted


def revised(decision: Decision, one: Combatant, details: Details) -> Combatant:
    """Return the combatant with the details that the GM gave filled into their sheet and their hands."""
    ruleset, grasp = ruleset_of(decision.state.rules), details.grasp
    sheet = msgspec.convert(asdict(one.sheet) | sheet_fields_in_todays_shape(details.sheet), Sheet)
    if "level" in details.sheet and not sheet.class_name:
        raise Refusal(f"{sheet.name} has no class to have a level in.", "Give a class too, or hit dice with hd.")
    one = replace(one, sheet=ruleset.completed(sheet, details))
    one = with_loyalty(decision, one, details)
    check_gear(decision.state.rules, one)
    hands = one.hands if grasp == Grasp() else hands_after(decision, one, grasp)
    one = replace(one, hands=replace(hands, carried=hands.carried + details.carry))
    if details.damage:
        one = _with_damage(one, details.damage)
    if details.ac is not None or "armor" in details.sheet:
        plain = replace(one, sheet=replace(one.sheet, ac_adjustment=0), stance="offensive")
        if (ac := ruleset.armor_class(plain)) is not None:
            one = replace(one, sheet=replace(one.sheet, ac_adjustment=0 if details.ac is None else details.ac - ac))
    return one


def record_earned_xp(decision: Decision, one: Combatant, details: Details) -> None:
    """Bring the combatant's XP to the total that the GM gave as earned, if one was given."""
    if details.earned is not None and (change := details.earned - one.tallies.get(XP, 0)):
        decision.emit(Tallied(who=one.id, word=XP, amount=change, why="so far"))
    if details.sheet.get("xp") and one.side == PARTY and one.sheet.kind is None:
        decision.note(
            f"xp is what defeating {one.name} is worth. For experience so far: set {quoted(one.name)} earned=N"
        )


def check_gear(rules: Rulebook, one: Combatant) -> None:
    """Refuse if the rules lack the combatant's armour or class.

    A row that was in the tables when a command was typed can be amended away before it is decided again.
    """
    tables = {"armor": rules.armor, "classes": ruleset_of(rules).classes()}
    for table, row in rows_used(one):
        if table in tables and row not in tables[table]:
            raise Refusal(f"These rules have no {row}.", "Check `rules show`.")


def _with_damage(one: Combatant, damage: str) -> Combatant:
    """Return the combatant with these dice for their weapon or, if they hold none, as their natural attack."""
    if weapon := one.hands.main:
        magic = weapon.magic
        if magic and magic.seems:
            # Other dice than a plain weapon would show must not give the disguise away.
            magic = replace(magic, seems=replace(magic.seems, damage=damage))
        return replace(one, hands=replace(one.hands, main=replace(weapon, damage=damage, magic=magic)))
    return replace(one, sheet=replace(one.sheet, strikes=(Strike("attack", damage),)))
