"""The deeds that change what someone is: their class, hit dice, scores or spells, or how many of them there are."""

from itertools import count

from msgspec.structs import replace

from ledger.core.decision import Decision
from ledger.core.games import ruleset_of
from ledger.core.levels import monster_xp
from ledger.game.combatants.joining import Joined, SheetRevised
from ledger.game.combatants.names import names_for
from ledger.game.combatants.set import HpRuled
from ledger.game.prepared import Prepared
from ledger.model import limits
from ledger.model.combatant import Combatant, HitDice, Sheet
from ledger.model.details import Details, Newcomer
from ledger.model.facts import Roll
from ledger.model.standing import Deed
from ledger.standing.firing import Firing

_MOST_LEVELS, _MOST_AT_ONCE, _TOP_SCORE = 36, 20, 18


def change_score(firing: Firing, deed: Deed, one: Combatant) -> None:
    amount, old = firing.amount(deed.amount, "amount"), getattr(one.sheet, deed.name)
    least = 0 if ruleset_of(firing.decision.state.rules).has_book_monsters() else 1
    new = max(least, min(max(old, _TOP_SCORE), old + amount if deed.word == "score up" else old - amount))
    if new != old:
        firing.decision.emit(SheetRevised(one.id, replace(one.sheet, **{deed.name: new})))


def take_a_class(firing: Firing, deed: Deed, one: Combatant) -> None:
    level = _level(firing, deed)
    sheet = replace(_of_hit_dice(firing.decision, one.sheet, level), class_name=deed.name, level=level, save_as=None)
    _revise(firing.decision, one, sheet, _rolled_hp(firing.decision, one.id, sheet))


def take_hit_dice(firing: Firing, deed: Deed, one: Combatant) -> None:
    sheet = _of_hit_dice(firing.decision, one.sheet, _level(firing, deed))
    sheet = replace(sheet, xp=max(sheet.xp, one.sheet.xp))
    _revise(firing.decision, one, sheet, _rolled_hp(firing.decision, one.id, sheet))


def take_max_hp(firing: Firing, deed: Deed, one: Combatant) -> None:
    _revise(firing.decision, one, one.sheet, max(1, firing.amount(deed.amount, "amount")))


def split(firing: Firing, deed: Deed, one: Combatant) -> None:
    """Bring on others who are like this one, but for their hit dice."""
    decision = firing.decision
    if (number := min(_MOST_AT_ONCE, firing.amount(deed.amount, "amount"))) < 1:
        return
    limits.at_most(limits.CAST, len(decision.state.on_stage) + number, "combatants on stage", "Remove the rule.")
    sheet = _of_hit_dice(decision, one.sheet, max(1, min(_MOST_LEVELS, deed.number)))
    free_ids = (who for index in count() if decision.state.find(who := f"{decision.action}.{index}") is None)
    for name in names_for(decision, Newcomer(one.name.rstrip("0123456789"), str(number), Details())):
        who = next(free_ids)
        hp = _rolled_hp(decision, who, replace(sheet, name=name))
        decision.emit(Joined(who, replace(sheet, name=name, max_hp=hp), replace(one.hands, carried=()), hp))


def learn(firing: Firing, deed: Deed, one: Combatant) -> None:
    die = Roll(f"1d{len(deed.among)}")
    number = min(_MOST_AT_ONCE, firing.amount(deed.amount, "amount"), limits.PREPARED - len(one.ready))
    picked = [deed.among[(firing.amount(die, "pick") - 1) % len(deed.among)] for _ in range(number)]
    firing.decision.emit(Prepared(one.id, (*one.ready, *picked)))


def _level(firing: Firing, deed: Deed) -> int:
    return max(1, min(_MOST_LEVELS, firing.amount(deed.amount, "amount")))


def _of_hit_dice(decision: Decision, sheet: Sheet, whole: int) -> Sheet:
    """Return the sheet with those hit dice, and with the attacks, saves and XP that go with them."""
    xp = monster_xp(decision.tables(), HitDice(whole), sheet.stars) if sheet.xp else 0
    return replace(sheet, class_name=None, level=0, hit_dice=HitDice(whole), thac0=None, saves=None, xp=xp)


def _rolled_hp(decision: Decision, who: str, sheet: Sheet) -> int:
    dice = ruleset_of(decision.state.rules).hit_points(decision, sheet)
    return max(1, decision.amount("hp", dice, who, sheet.name))


def _revise(decision: Decision, one: Combatant, sheet: Sheet, hp: int) -> None:
    # Hit points never stand above their maximum, even between two events.
    if hp < one.hp:
        decision.emit(HpRuled(one.id, hp - one.hp, by_a_rule=True))
    decision.emit(SheetRevised(one.id, replace(sheet, max_hp=hp)))
    if hp > one.hp > 0:
        decision.emit(HpRuled(one.id, hp - one.hp, by_a_rule=True))
