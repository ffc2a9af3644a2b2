"""Makes the rolls that a rule's facts call for."""

from ledger.core.checks import foregone
from ledger.core.dice_supply import Ask, Called
from ledger.dice.formula import D20
from ledger.game.attack.attempts import BreakageTested
from ledger.game.attack.blows import Attacked
from ledger.game.fights import open_fight
from ledger.game.saves import roll_save
from ledger.model.combatant import Combatant
from ledger.model.facts import Passes
from ledger.model.rulings import modifiers
from ledger.standing.checks import category_of, changed_check, is_against_a_spell, plain_check, touch
from ledger.standing.events import RuleChecked
from ledger.standing.facts import value_of
from ledger.standing.firing import NOTHING, Firing, fire


def passes(firing: Firing, test: Passes) -> bool:
    """Make the roll, record it, and return True if it passed. The dead roll no saves, and fail none."""
    now = firing.now
    one = now.one(test.who)
    if one is None:
        return False
    if test.word == "save":
        if firing.decision.who(one.id).dead:
            return True
        terms = modifiers(power=value_of(test.amount, now) or 0)
        against = now.other if one is now.bearer else now.bearer
        magic = is_against_a_spell(now, one)
        return roll_save(
            firing.decision, one, category_of(test), terms, against=against, kind=test.kind or None, magic=magic
        ).passed
    if test.word == "attack":
        return _hits(firing, test)
    return _weapon_gives(firing) if test.word == "breakage" else _checks(firing, test, one)


def _checks(firing: Firing, test: Passes, one: Combatant) -> bool:
    decision, borne, now = firing.decision, firing.borne, firing.now
    is_ability = test.word == "ability"
    fired = fire(decision, "check", one, check="ability") if is_ability else NOTHING
    check = changed_check(plain_check(test, now, borne.key_for("")), "ability", fired.changes)
    own = is_ability and one.sheet.own_dice
    ruling = check.judge(decision.ask(Ask("check", one.id, one.name, check.dice, own, judged=True, against=borne.name)))
    parties = (now.bearer.id, now.other.id if now.other else None)
    what = test.name if is_ability else ""
    decision.emit(RuleChecked(borne.name, borne.part, one.id, parties, what, check.under, ruling, borne.is_an_ability))
    fired.finish()
    return ruling.passed


def _hits(firing: Firing, test: Passes) -> bool:
    decision, blow = firing.decision, touch(test, firing.now, firing.borne.rule.called or firing.borne.name)
    if blow is None or blow.target.dead or blow.target.id == blow.attacker.id:
        return False
    open_fight(decision)
    if check := firing.now.ruleset.attack_check(blow):
        ruling = check.judge(decision.roll("hit", blow.attacker, check.dice, judged=True))
    else:
        ruling = foregone(firing.now.ruleset.odds(blow, (), hit_made=False).hit > 0)
    decision.emit(Attacked(blow.attacker.id, blow.target.id, blow.arm.name, test.name == "missile", ruling))
    return ruling.passed


def _weapon_gives(firing: Firing) -> bool:
    decision, blow = firing.decision, firing.now.blow
    found = blow and firing.now.ruleset.breakage_check(blow)
    if not (blow and found):
        return False
    (figures, check), one = found, blow.attacker
    with decision.taking_bare_faces():
        roll = decision.ask(Ask("breakage", one.id, one.name, check.dice, takes_bare=_fits_no_other_die))
    ruling = check.judge(roll)
    decision.emit(BreakageTested(one.id, blow.target.id, blow.arm.name, *figures, ruling))
    return ruling.passed


def _fits_no_other_die(value: Called) -> bool:
    """Return True if a typed face is too high for anything but the d1000.

    Players often roll damage along with the d20. After a fumble, that spare die would nearly always break the weapon.
    """
    return isinstance(value, int) and value > D20.sides
