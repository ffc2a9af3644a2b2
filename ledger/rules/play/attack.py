"""`attack` and `then`: dealing the blows out, and the choice after a hit."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, cycle, islice

from msgspec.structs import replace

from ledger.dice.cup import Part
from ledger.model.combatant import Combatant
from ledger.model.commands import Attack, Choice, Then
from ledger.model.refusal import Refusal
from ledger.model.value import Id
from ledger.model.words import listed
from ledger.rules import turns
from ledger.rules.core.blow import Blow, arm_for, first_blow, routine
from ledger.rules.core.scene import Scene
from ledger.rules.games import ruleset_of
from ledger.rules.play import advice, powers
from ledger.rules.play.chapters import open_fight


def attack(scene: Scene, command: Attack) -> None:
    open_fight(scene)
    ruleset, attackers = ruleset_of(scene.state.rules), _able(scene, command)
    targets = scene.living(command.targets, "Pick another target; `status` shows who is up.")
    if command.choice is None and (len(attackers) > 1 or len(routine(attackers[0], command)) > 1):
        raise Refusal(
            "--choose is for a single blow.", "Pick one with --with, or choose ahead with --disarm or --break."
        )
    blows: list[Blow] = []
    struck = Counter[tuple[Id, str]]()
    for blow in dealt_out(scene, command, attackers, targets):
        kind = (blow.attacker.id, blow.arm.strike.name if blow.arm.strike else "")
        struck[kind] += 1
        scene.part = Part(*kind, struck[kind])
        is_new = not blows or blows[-1].attacker.id != blow.attacker.id
        if is_new and (early := ruleset.out_of_turn(scene.state, blow.attacker, blow.target)):
            scene.note(early)
        strike(scene, blow, first=not blows)
        blows.append(blow)
    if not blows:
        raise Refusal(f"{attackers[0].name} cannot be their own target.", "For a self-inflicted wound, use `hurt`.")
    if len(command.attackers) == 1:
        advice.on_spare_targets(scene, blows, [one for one in targets if not one.fallen] or targets)
    advice.on_weapon_not_in_hand(scene, blows)


def dealt_out(scene: Scene, command: Attack, attackers: list[Combatant], targets: list[Combatant]) -> Iterator[Blow]:
    """Each blow is to be struck before the next is asked for, since that may need another target."""
    # The fallen are skipped, unless the GM named nobody else. So is anyone whom a power lays low on the way.
    finishing = all(target.fallen for target in targets)
    in_turn = cycle([target.id for target in targets])
    laid_low: set[Id] = set()

    def next_target(attacker: Combatant, kept: list[Id]) -> Combatant | None:
        for who in chain(kept, islice(in_turn, len(targets))):
            one = scene.who(who)
            if not (who == attacker.id or who in laid_low or (one.dead if finishing else one.fallen)):
                return one
        return None

    for attacker in attackers:
        target: Combatant | None = None
        for means in routine(attacker, command):
            # A group keeps each routine on one target. A lone monster spreads its blows.
            target = next_target(attacker, [target.id] if target and len(attackers) > 1 else [])
            if target is None:
                scene.note(f"{attacker.name} has nobody left to attack.")
                break
            now = scene.who(attacker.id)
            yield Blow(now, target, arm_for(now, means), command)
            if scene.who(target.id).helpless and not target.helpless:
                laid_low.add(target.id)


def strike(scene: Scene, blow: Blow, first: bool) -> None:
    if ruleset_of(scene.state.rules).strike(scene, blow, first) and (blow.arm.powers or blow.attacker.conditions):
        powers.after_hit(scene, blow)


def _able(scene: Scene, command: Attack) -> list[Combatant]:
    named = [scene.who(who) for who in command.attackers]
    if able := turns.able_attackers(scene.state, named):
        if not turns.can_strike(scene.state, able[0]):
            scene.note(f"{listed([one.name for one in able])} attacked while routed; `rally` ends that.")
        return able
    if stuck := [one for one in named if turns.is_held_back(one)]:
        for one in stuck:
            label = [mark.label for mark in one.marks if mark.stops_blows][-1]
            scene.forbid("hindered", one, f"{one.name} is {label} and cannot attack.", "If that is over, `unmark` it.")
        return stuck
    for one in named:
        state = "helpless" if one.standing in ("up", "routed") else one.standing
        cause = (
            f"{one.name} is {state} and cannot attack." if len(named) == 1 else "All of them are dead or unconscious."
        )
        scene.forbid("fallen", one, cause, "Check the name with `status`.")
    return named


def then(scene: Scene, choice: Then) -> None:
    pending = scene.state.pending
    if pending is None:
        raise Refusal("No hit is waiting for a choice.", "`then` follows an `attack --choose` that hits.")
    command = replace(pending.attack, aim=choice.aim or pending.attack.aim)
    if choice.choice == "damage":
        command = replace(command, damage_mod=command.damage_mod + choice.mod)
    else:
        command = replace(command, maneuver_mod=command.maneuver_mod + choice.mod)
    follow_through(scene, first_blow(scene.state, command), choice.choice, pending.natural)


def follow_through(scene: Scene, blow: Blow, choice: Choice, natural: int | None) -> None:
    if ruleset_of(scene.state.rules).follow_through(scene, blow, choice, natural):
        powers.after_hit(scene, blow)
