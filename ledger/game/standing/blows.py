"""The deeds that strike another blow."""

from typing import cast

from msgspec.structs import replace

from ledger.core import turns
from ledger.core.blow import Blow, arm_for, routine
from ledger.core.dice_supply import GivenBlow
from ledger.core.sides import enemies_of
from ledger.game.attack.striking import strike
from ledger.game.fights import open_fight
from ledger.kernel.refusal import Refusal
from ledger.model.attack import AttackDetails
from ledger.model.combatant import Combatant
from ledger.model.standing import Deed, Whom
from ledger.standing.firing import Firing


def attack(firing: Firing, deed: Deed, one: Combatant) -> None:
    """Strike one more blow: like the one in hand if that is theirs, and otherwise the first of their routine."""
    decision, last = firing.decision, firing.now.blow
    if not turns.able_attackers(decision.state, [one]) or one.standing == "routed":
        return
    is_theirs = last is not None and last.attacker.id == one.id
    targets = [decision.who(each.id) for each in firing.those_meant(cast(Whom, deed.name), one)]
    if deed.name == "other" and not any(each.fighting for each in targets):
        targets = _next_foe(firing, one)
        if not targets:
            decision.note(f"No blow by {firing.borne.name}: no foe is standing, and no other was named.")
    for target in targets:
        command = replace(last.command.details(), choice="damage") if last and is_theirs else AttackDetails((), ())
        command = replace(command, attackers=(one.id,), targets=(target.id,))
        now = decision.who(one.id)
        try:
            arm = last.arm if last and is_theirs and last.arm.strike else arm_for(now, routine(now, command)[0])
        except Refusal as refusal:
            decision.note(f"No blow by {firing.borne.name}: {refusal.cause}")
            return
        _strike(firing, Blow(now, decision.who(target.id), arm, command))


def stray(firing: Firing, deed: Deed, one: Combatant) -> None:
    """Roll the blow in hand again, against someone else."""
    if (last := firing.now.blow) is None:
        return
    attacker = firing.decision.who(last.attacker.id)
    for target in firing.those_meant(cast(Whom, deed.name), attacker):
        plain = AttackDetails((attacker.id,), (target.id,), last.command.using, damage=last.command.damage)
        command = replace(plain, range=last.command.range, element=last.command.element, kind=last.command.kind)
        _strike(firing, Blow(attacker, firing.decision.who(target.id), last.arm, command, stray=True))


def _strike(firing: Firing, blow: Blow) -> None:
    decision = firing.decision
    if blow.target.dead:
        return
    if against := firing.now.ruleset.against_blow(blow):
        decision.note(f"No blow by {firing.borne.name}: {against.cause}")
        return
    open_fight(decision)
    # It is a part of its own, so that it keeps its dice if an amendment changes another blow of the same rule.
    part, earlier = decision.part, decision.trail.extra_blows
    earlier.append(alike := (blow.attacker.id, part))
    extra = GivenBlow(firing.borne.name, blow.attacker.id, earlier.count(alike))
    decision.part = replace(part, extra_blows=(*part.extra_blows, extra))
    with decision.taking_bare_faces():
        strike(decision, blow, first=False)
    decision.part = part


def _next_foe(firing: Firing, one: Combatant) -> list[Combatant]:
    """Return the foe to turn on: one whom the attack named, or else one who is engaged, or else any in plain sight.

    The helpless are struck only if they were named.
    """
    state, last = firing.decision.state, firing.now.blow
    named = []
    if last and last.attacker.id == one.id:
        named = [who for who in last.command.targets if who not in (one.id, last.target.id)]
    aimed_at = [each for who in named if (each := state.on_stage.get(who)) and not each.fallen]
    seen = [each for each in enemies_of(state, one) if not (each.sheet.secret or each.charmed)]
    return [*aimed_at, *sorted(seen, key=lambda each: each.id not in state.round.engaged)][:1]
