"""Carries out an effect. Its dice come in this order: `hd`, `hit`, `damage` or `hp`, each `save`, `duration`."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.decision import Decision, amount_of
from ledger.core.games import ruleset_of
from ledger.dice.notation import parse
from ledger.game.effects import quota, reach
from ledger.game.effects.conditions import Marked, Unmarked
from ledger.game.effects.drain import drain
from ledger.game.effects.spans import rounds_in
from ledger.game.effects.unapplied import Spared
from ledger.game.harm import Cause, Damaged, Died, Routed
from ledger.game.saves import PowerTried, roll_save
from ledger.game.suffering import heal, suffer
from ledger.model.combatant import Combatant
from ledger.model.effects import PRESENT_HP, Effect
from ledger.model.facts import Passes
from ledger.model.ids import Id
from ledger.model.rulings import CERTAIN, modifiers
from ledger.model.standing import Condition, Rule
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.standing.bearing import Borne
from ledger.standing.firing import Firing
from ledger.standing.situation import Situation


class EffectSource(NamedTuple):
    """Says where an effect comes from. One with no name is the GM's own `hurt`, `heal` or `mark`."""

    by: Combatant | None
    name: str | None = None
    cause: Cause = "hurt"
    caster_level: int = 0

    @property
    def id(self) -> Id | None:
        return self.by.id if self.by else None


class _Amount(NamedTuple):
    """An amount of damage or healing, with the id of the roll that gave it, if there was one."""

    points: int
    roll: str | None = None


def apply(decision: Decision, effect: Effect, targets: Sequence[Combatant], source: EffectSource) -> None:
    """Apply the effect to the targets. Damage, healing and duration are each rolled once for them all."""
    if len(targets) == 1:
        effect = replace(effect, save_mod=effect.save_mod + effect.alone_mod)
    dead = [one for one in targets if one.dead and effect.raises]
    touched = within_reach(decision, effect, [one for one in targets if one not in dead], source)
    touched = [one for one in touched if _is_hit(decision, effect, one, source)]
    cured = {one.id for one in touched for label in effect.ends if bearing(one, label)}
    damage = _roll_amount(decision, effect.damage, "damage", source.by) if touched else None
    healing = _roll_amount(decision, effect.heal, "hp", source.by) if len(touched) > len(cured) else None
    affected = []
    for one in touched:
        # A rule that was set off by an earlier target's fate may have killed this one.
        if decision.who(one.id).dead:
            continue
        saved = _saves(decision, effect, one, source)
        if damage and (effect.half or not saved) and not decision.who(one.id).dead:
            _hurt(decision, effect, one, damage, source, halved=saved)
        if not (saved or (one := decision.who(one.id)).dead):
            if healing and one.id not in cured:
                heal(decision, one, healing.points, source.id, healing.roll, effect.magic)
            _apply_outcome(decision, effect, decision.who(one.id), source)
            affected.append(one.id)
    if effect.condition and (bearers := [one for one in map(decision.who, affected) if not one.dead]):
        rounds = rounds_in(decision, effect.lasts) if effect.lasts else None
        for one in bearers:
            costs_turns = rounds == 1 or effect.condition.stunned
            is_early = source.cause == "rule" and decision.state.round.number and not decision.state.round.order
            is_late = costs_turns and not is_early and _would_miss_their_turn(decision.state, effect.condition, one)
            lasts = rounds + 1 if rounds and is_late else rounds
            _mark(decision, effect.condition, one, lasts, source)
    if effect.then and source.by:
        for who in (*affected, *(one.id for one in dead)):
            _firing(decision, source, decision.who(who)).carry_out(effect.then, is_late=True)


def _firing(decision: Decision, source: EffectSource, target: Combatant) -> Firing:
    """Return what takes an effect's own steps, and makes its rolls, against one target."""
    assert source.by
    now = Situation(decision.state, "cast", decision.who(source.by.id), target, decision.remarks.given)
    borne = Borne(source.name or "", 0, Rule("cast", (), ()), is_an_ability=True)
    return Firing(decision, borne, replace(now, magic=True, caster_level=source.caster_level))


def _is_hit(decision: Decision, effect: Effect, one: Combatant, source: EffectSource) -> bool:
    """Roll to hit, if the effect needs that. A touch does only against a foe who is fighting back."""
    if not (effect.needs_a_hit and source.by) or one.id == source.by.id:
        return True
    if effect.needs_a_hit == "melee" and not (decision.state.fight.open and one.fighting):
        return True
    return _firing(decision, source, one).passes(Passes("attack", name=effect.needs_a_hit))


def within_reach(
    decision: Decision, effect: Effect, targets: Sequence[Combatant], source: EffectSource
) -> list[Combatant]:
    """Return the targets that the effect can touch, and record the others as spared."""
    spared = {one.id: reason for one in targets if (reason := reach.why_spared(effect, one, source.by))}
    if effect.crowd_hd is not None and len(targets) > 1:
        spared |= {one.id: "too_many_hd" for one in targets if one.rank > effect.crowd_hd and one.id not in spared}
    if effect.targets:
        spared |= quota.too_many(decision, effect.targets, [one for one in targets if one.id not in spared], source.by)
    if effect.quota:
        open_to_it = [one for one in targets if one.id not in spared]
        spared |= quota.left_out(decision, effect.quota, open_to_it, source.by, alone=len(targets) == 1)
    for who, reason in spared.items():
        decision.emit(Spared(who, source.id, source.name or effect.kind or "magic", reason))
    return [one for one in targets if one.id not in spared]


def bearing(one: Combatant, label: str) -> tuple[Condition, int | None] | None:
    """Return the combatant's condition of that name, however it is spelt, and the time at which it ends."""
    return next((each for each in one.conditions if normalize(each[0].label) == normalize(label)), None)


def _would_miss_their_turn(state: State, condition: Condition, one: Combatant) -> bool:
    """Return True if a mark of one round would do nothing, since marks run out as the next round begins."""
    # A fire still burns once, and a parry still meets this round's blows.
    guards = any(change.how == "add" for change in condition.changes("ac"))
    works_anyway = any(rule.when == "round" for rule in condition.rules) or (guards and state.round.number)
    aims = any(rule.when == "attack" for rule in condition.rules) and condition.changes("to hit")
    if works_anyway and not (condition.helpless or condition.stunned or aims):
        return False
    return one.fighting and ruleset_of(state.rules).turn_is_over(state, one)


def _apply_outcome(decision: Decision, effect: Effect, one: Combatant, source: EffectSource) -> None:
    """End the conditions that the effect cures, and then kill, drain or rout the target if it does that."""
    for borne in filter(None, (bearing(one, label) for label in effect.ends)):
        decision.emit(Unmarked(one.id, borne[0].label))
    if effect.kills:
        decision.emit(Died(one.id, "poison" if effect.kind == "poison" else source.cause, source.id))
    elif effect.drain:
        drain(decision, effect, one, source.cause, source.id)
    elif effect.routs and one.standing == "up":
        decision.emit(Routed(one.id))


def _roll_amount(decision: Decision, text: str | None, purpose: str, by: Combatant | None) -> _Amount | None:
    """Roll an effect's damage or healing. Return None if it has none."""
    if text is None:
        return None
    dice = by.hp if by and text == PRESENT_HP else parse(text)
    if isinstance(dice, int):
        return _Amount(dice)
    roll = decision.roll(purpose, by, dice)
    return _Amount(max(0, amount_of(roll)), roll.id)


def _saves(decision: Decision, effect: Effect, one: Combatant, source: EffectSource) -> bool:
    """Roll the target's save, if the effect allows one, and return True if it passed."""
    ruling = None
    if effect.save:
        terms = modifiers(**{"power" if source.name else "gm": effect.save_mod})
        ruling = roll_save(decision, one, effect.save, terms, against=source.by, kind=effect.kind, magic=effect.magic)
    saved = ruling is not None and ruling.passed
    if source.by and source.name and (ruling or source.cause == "power"):
        chance_of_save = ruling.chance if ruling and ruling.chance else 0
        decision.emit(PowerTried(source.name, source.by.id, one.id, CERTAIN - chance_of_save, not saved))
    return saved


def _hurt(
    decision: Decision, effect: Effect, one: Combatant, damage: _Amount, source: EffectSource, halved: bool
) -> None:
    """Deal the effect's damage to one target."""
    taken = damage.points // 2 if halved else damage.points
    terms = modifiers(half=taken - damage.points)
    hurt = Damaged(one.id, taken, source.cause, source.id, source.name, damage.roll, terms, element=effect.kind)
    suffer(decision, hurt, magic=effect.magic)


def _mark(decision: Decision, condition: Condition, one: Combatant, rounds: int | None, source: EffectSource) -> None:
    """Put the condition on the target.

    The GM's own mark replaces one of the same name. A power's second dose neither puts off a death nor shortens a
    paralysis. A rule's mark keeps the count that was there.
    """
    label = condition.label
    if borne := bearing(one, label):
        label, ends = borne[0].label, borne[1]
        longer = rounds is None or (ends is not None and decision.state.clock + rounds > ends)
        is_milder = longer if condition.fatal else not longer
        if borne[0].count and source.cause == "rule":
            condition = replace(condition, count=borne[0].count, secret=borne[0].secret)
        elif source.name and borne[0].fatal == condition.fatal and is_milder:
            return
    secret = decision.remarks.secret or condition.secret
    marked = replace(condition, label=label, by=source.id, secret=secret)
    decision.emit(Marked(one.id, marked, rounds))
