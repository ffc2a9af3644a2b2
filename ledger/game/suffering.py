"""Taking damage and being healed, with all that follows: the victim's rules, and falling at 0 hp."""

from typing import Any

from msgspec.structs import replace

from ledger.core.blow import BlowInHand, Rolls
from ledger.core.changes import changed_figure, changes_to, last_set
from ledger.core.decision import Decision
from ledger.core.games import ruleset_of
from ledger.core.rolls import Rolled
from ledger.dice.formula import dice_in
from ledger.dice.notation import parse
from ledger.game.bleeding import WoundsClosed
from ledger.game.harm import Collapsed, Damaged, Died, Healed, Recovered
from ledger.game.regeneration import survives
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.standing import Change
from ledger.standing.bearing import Borne, bears_any
from ledger.standing.firing import NOTHING, Fired, fire, with_dice_rolled

_STAYS_UP = 2


def suffer(decision: Decision, damaged: Damaged, in_hand: BlowInHand | None = None, magic: bool = False) -> int:
    """Record the damage as the victim's rules leave it, and any fall that it brings. Return how much was taken."""
    victim, hurt = decision.who(damaged.who), NOTHING
    has_rules = bears_any(decision.state, decision.remarks.given, victim)
    if has_rules and damaged.amount:
        damaged, hurt = _softened(decision, damaged, victim, in_hand, magic)
    had = victim.hp
    decision.emit(damaged)
    is_struck_down = decision.who(victim.id).hp == 0 and (had or damaged.amount or victim.sheet.regeneration)
    if not survives(decision, damaged, had) and is_struck_down:
        _fall(decision, damaged, in_hand, magic)
    hurt.finish()
    return damaged.amount


def heal(decision: Decision, one: Combatant, points: int, by: Id | None, roll: str | None, magic: bool = False) -> None:
    """Give back hit points, as the patient's rules leave them, and wake one who was at 0 hp. Magic closes wounds."""
    healed = NOTHING
    if points and bears_any(decision.state, decision.remarks.given, one) and one.hp < one.sheet.max_hp:
        healed = fire(decision, "healed", one, decision.state.on_stage.get(by or ""), healing=points, magic=magic)
        changes = with_dice_rolled(decision, changes_to("healing", healed.changes), "amount", one)
        points = max(0, changed_figure(points, changes))
    decision.emit(Healed(one.id, min(points, one.sheet.max_hp - one.hp), by, roll))
    if magic and one.wounds:
        decision.emit(WoundsClosed(one.id, "magic"))
    if one.hp == 0 and points > 0 and one.standing == "unconscious":
        decision.emit(Recovered(one.id))
    healed.finish()


def _softened(
    decision: Decision, damaged: Damaged, victim: Combatant, in_hand: BlowInHand | None, magic: bool
) -> tuple[Damaged, Fired]:
    """Return the damage after the victim's own rules, with what they have left to do."""
    earlier = changes_to("damage taken", in_hand.blow.changes) if in_hand else []

    def is_worth_it(borne: Borne, so_far: list[Change]) -> bool:
        # Nobody gives up a shield, or their one use of the day, against a blow that is already stopped.
        costs = borne.rule.may or borne.rule.limit
        return not costs or changed_figure(damaged.amount, changes_to("damage taken", (*earlier, *so_far))) > 0

    if in_hand:
        in_hand.moments.append("hurt")
    by, rolls = decision.state.on_stage.get(damaged.by or ""), _with_damage(in_hand, damaged)
    hurt = fire(decision, "hurt", victim, by, in_hand, is_worth_it, rolls=rolls, **_about(damaged, magic))
    by_the_die = [_over_all_dice(decision, damaged, change, by) for change in changes_to("each die", hurt.changes)]
    changes = changes_to("damage taken", (*earlier, *by_the_die, *hurt.changes))
    changes = with_dice_rolled(decision, changes, "amount", victim)
    amount = max(0, changed_figure(damaged.amount, changes))
    return replace(damaged, amount=amount, changes=(*damaged.changes, *changes)), hurt


def _fall(decision: Decision, damaged: Damaged, in_hand: BlowInHand | None, magic: bool) -> None:
    """Let the rules of one who is at 0 hp have their say. If none saves them, they die, or in some games collapse."""
    by, rolls = decision.state.on_stage.get(damaged.by or ""), _with_damage(in_hand, damaged)
    victim = decision.who(damaged.who)
    down = fire(decision, "down", victim, by, in_hand, rolls=rolls, **_about(damaged, magic))
    life, victim = last_set("life", down.changes), decision.who(victim.id)
    if victim.dead or victim.hp or (life and life.amount == _STAYS_UP):
        return
    if not life and ruleset_of(decision.state.rules).at_zero_hp == "dead":
        decision.emit(Died(victim.id, damaged.cause, damaged.by))
    elif victim.standing != "unconscious":
        decision.emit(Collapsed(victim.id, damaged.cause, damaged.by))


def _with_damage(in_hand: BlowInHand | None, damaged: Damaged) -> Rolls:
    return replace(in_hand.rolls, damage=damaged.amount) if in_hand else Rolls(damage=damaged.amount)


def _about(damaged: Damaged, magic: bool) -> dict[str, Any]:
    """Return the fields of a Situation that tell where harm comes from."""
    return {"kind": damaged.element, "magic": magic, "cause": damaged.cause, "means": damaged.weapon or ""}


def _over_all_dice(decision: Decision, damaged: Damaged, change: Change, by: Combatant | None) -> Change:
    """Return a change to each die as one to the damage. No die goes below 1, and a save halves the change too.

    Harm with no faces counts as its dice would or, like a dragon's breath, as one die for each of its source's.
    """
    roll = next((each for each in decision.events if isinstance(each, Rolled) and each.id == damaged.roll), None)
    faces = [face.value for face in roll.faces if face.kept] if roll else []
    if not faces:
        number = sum(each.count for each in dice_in(parse(roll.dice))) if roll else max(1, by.rank if by else 1)
        faces = [damaged.amount // number or 1] * number
    more = sum(max(1, changed_figure(face, [change])) - face for face in faces)
    is_halved = any(term.rule == "half" for term in damaged.modifiers)
    return Change(change.rule, "damage taken", "add", int(more / 2) if is_halved else more)
