"""One blow in Dungeons of Olde."""

from ledger.model.events import Attacked
from ledger.model.rulebook import OldeRules
from ledger.rules.blow import Blow
from ledger.rules.checks import foregone
from ledger.rules.objection import Objection
from ledger.rules.olde import action_points, damage, opposed
from ledger.rules.scene import Scene


def objection(rules: OldeRules, blow: Blow) -> Objection | None:
    order, weapon = blow.order, opposed.weapon_of(rules, blow)
    if order.choice != "damage":
        return Objection(None, "Dungeons of Olde has no disarming or breaking.", "Rule on it with `drop`.")
    if order.range is not None or order.cover or order.formation:
        return Objection(None, "These rules cover hand-to-hand combat only.", "For a missile, use `roll` and `hurt`.")
    if (order.kind or opposed.USUAL_KIND) not in rules.attacks:
        return Objection(None, f"These rules have no {order.kind} attack.", "`rules show` lists the kinds.")
    if weapon and opposed.in_two_hands(blow) and not weapon.min_two_hands:
        return Objection(None, f"{blow.arm.name} is for one hand only.", "Change the grip with `wield`.")
    if blow.arm.item and damage.weapon_dice(rules, blow) is None:
        return Objection(None, f"The tables give no damage for {blow.arm.name}.", "Give some, as in --damage 1d4.")
    return None


def strike(scene: Scene, rules: OldeRules, blow: Blow) -> None:
    attacker, target = blow.attacker, blow.target
    if against := objection(rules, blow):
        against.raise_in(scene, attacker)
    if target.helpless:
        ruling = foregone(True)
    else:
        check = opposed.check(rules, blow)
        attack = scene.roll("hit", attacker, check.attack, judged=True)
        ruling = check.judge(attack, None if attack.total is None else scene.roll("defense", target, check.defense))
    scene.emit(Attacked(attacker.id, target.id, blow.arm.name, False, ruling))
    action_points.spend(scene, rules, attacker, blow.order.kind or opposed.USUAL_KIND)
    if ruling.passed:
        damage.deal(scene, rules, blow, ruling)
