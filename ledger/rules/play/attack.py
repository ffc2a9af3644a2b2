"""`attack` and `then`: dealing the blows out, and the choice after a hit."""

from itertools import count

from msgspec.structs import replace

from ledger.model.combatant import Combatant
from ledger.model.commands import Attack, Then
from ledger.model.events import ChoiceMade
from ledger.model.refusal import Refusal
from ledger.model.rulebook import D20Rules
from ledger.model.words import listed
from ledger.rules import turns
from ledger.rules.blow import Blow, arm_for, routine
from ledger.rules.d20 import maneuvers
from ledger.rules.d20 import strike as d20
from ledger.rules.d20.swing import swing_of
from ledger.rules.odds import first_blow
from ledger.rules.olde import strike as olde
from ledger.rules.play.chapters import open_fight
from ledger.rules.scene import Scene


def attack(scene: Scene, order: Attack) -> None:
    open_fight(scene)
    rules, attackers = scene.state.rules, _able(scene, order)
    targets = scene.living(order.targets, "Pick another target; `status` shows who is up.")
    if order.choice is None and (len(attackers) > 1 or len(routine(attackers[0], order)) > 1):
        raise Refusal(
            "--choose is for a single blow.", "Pick one with --with, or choose ahead with --disarm or --break."
        )
    # The fallen are skipped, unless the GM named nobody else.
    finishing = all(target.fallen for target in targets)
    deal = _Deal(scene, [target.id for target in targets], finishing)
    struck = False
    for attacker in attackers:
        target = None
        for number, means in enumerate(routine(attacker, order)):
            # A group keeps each routine on one target. A lone monster spreads its blows.
            target = deal.next(attacker, target if len(attackers) > 1 else None)
            if target is None:
                scene.note(f"{attacker.name} has nobody left to attack.")
                break
            if number == 0 and (advice := turns.out_of_turn(scene.state, attacker, target)):
                scene.note(advice)
            now = scene.who(attacker.id)
            blow = Blow(now, target, arm_for(now, means), order)
            if isinstance(rules, D20Rules):
                d20.strike(scene, rules, blow, first=not struck)
            else:
                olde.strike(scene, rules, blow)
            struck = True
    if not struck:
        raise Refusal(f"{attackers[0].name} cannot be their own target.", "For a self-inflicted wound, use `hurt`.")


class _Deal:
    """Hands out the targets in turn."""

    def __init__(self, scene: Scene, targets: list[str], finishing: bool) -> None:
        self.scene, self.targets, self.finishing = scene, targets, finishing
        self.turn = count()

    def next(self, attacker: Combatant, current: Combatant | None) -> Combatant | None:
        if current and (same := self._open(attacker, current.id)):
            return same
        for _ in self.targets:
            if target := self._open(attacker, self.targets[next(self.turn) % len(self.targets)]):
                return target
        return None

    def _open(self, attacker: Combatant, who: str) -> Combatant | None:
        target = self.scene.who(who)
        return None if who == attacker.id or (target.dead if self.finishing else target.fallen) else target


def _able(scene: Scene, order: Attack) -> list[Combatant]:
    named = [scene.who(who) for who in order.attackers]
    able = [one for one in named if one.fighting or turns.strikes_while_falling(scene.state, one)]
    if able:
        return able
    if routed := [one for one in named if one.standing == "routed" and not one.helpless]:
        scene.note(f"{listed([one.name for one in routed])} attacked while routed; `set NAME state=up` rallies.")
        return routed
    for one in named:
        state = "helpless" if one.standing in ("up", "routed") else one.standing
        cause = (
            f"{one.name} is {state} and cannot attack." if len(named) == 1 else "All of them are dead or unconscious."
        )
        scene.forbid("fallen", one, cause, "Check the name with `status`.")
    return named


def then(scene: Scene, choice: Then) -> None:
    pending, rules = scene.state.pending, scene.state.rules
    if pending is None or not isinstance(rules, D20Rules):
        raise Refusal("No hit is waiting for a choice.", "`then` follows an `attack --choose` that hits.")
    order = replace(pending.attack, aim=choice.aim or pending.attack.aim)
    if choice.choice == "damage":
        order = replace(order, damage_mod=order.damage_mod + choice.mod)
    else:
        order = replace(order, maneuver_mod=order.maneuver_mod + choice.mod)
    swing = swing_of(rules, first_blow(scene.state, order))
    if choice.choice != "damage" and (against := maneuvers.objection(swing, choice.choice, order.aim)):
        against.raise_in(scene, swing.attacker)
    scene.emit(ChoiceMade(choice.choice))
    d20.follow_through(scene, swing, choice.choice, pending.natural)
