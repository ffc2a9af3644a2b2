"""Lists the spells and the turning that are open to someone, each with its worth in foes' hit points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from analytics.balance.best_play.appraisal import Appraisal, average, to_fell
from analytics.balance.powers import CAUGHT_IN_A_BLAST
from ledger.core import levels
from ledger.core.command import GameCommand
from ledger.core.presets import tables_of
from ledger.dice.notation import parse
from ledger.game.effects import reach
from ledger.game.effects.applying import bearing
from ledger.game.spells.cast import Cast
from ledger.game.turning import TurnUndead, turning_chance
from ledger.model.combatant import Combatant
from ledger.model.effects import LEVEL, Effect, Spell
from ledger.model.ids import Id
from ledger.model.state import State


class ValuedCommand(NamedTuple):
    """A command that could be given, and what it is worth."""

    worth: float
    command: GameCommand


def _share_taken(effect: Effect) -> float:
    """Return the share of a foe that the effect takes out of the fight. A blinded foe must still be beaten."""
    mark = effect.condition
    if effect.kills or effect.routs or (mark and (mark.helpless or mark.cannot_act)):
        return 1
    return 0.5 if mark and mark.cannot_attack else 0


def _effect_of(spell: Spell) -> Effect | None:
    """Return what the spell does in a fight, which is its effect on a foe if it has one of its own for that."""
    return spell.on_a_foe or spell.effect


def has_any(state: State, one: Combatant) -> bool:
    """Return True if their class and level give them spells or turning, or they are a monster with spells left."""
    if not one.sheet.class_name:
        return bool(one.ready)
    row = levels.level_reached(tables_of(state.rules), one.sheet)
    return row is not None and bool(row.turning or any(row.slots))


def is_played(spell: Spell) -> bool:
    """Return True if the simulator can cast this spell, because it harms, disables or heals."""
    effect = _effect_of(spell)
    return effect is not None and bool(effect.damage or effect.heal or _share_taken(effect))


def spells(
    appraisal: Appraisal, state: State, one: Combatant, foes: Sequence[Combatant], exchange: float
) -> Iterator[ValuedCommand]:
    """Yield each spell that they could usefully cast now. `exchange` is the worth of one friendly hit point."""
    slots = levels.slots_left(tables_of(state.rules), one)
    # A wound may spoil a spell, so nobody risks one.
    if not (any(slots) or one.ready) or one.id in state.round.hurt:
        return
    for spell in appraisal.spells(one):
        effect = _effect_of(spell)
        has_a_slot = not one.sheet.class_name or slots[spell.level - 1]
        if effect and is_played(spell) and has_a_slot and (spell.name in one.ready or not one.prepared):
            worths = _healing(state, effect, one, exchange) if effect.heal else _harm(appraisal, spell, one, foes)
            if worths:
                yield ValuedCommand(sum(worths.values()), Cast(one.id, spell, tuple(worths)))


def _amount(dice: str, caster: Combatant) -> float:
    return average(parse(dice.replace(LEVEL, str(max(1, caster.rank)))))


def _healing(state: State, effect: Effect, one: Combatant, exchange: float) -> dict[Id, float]:
    """Return the friend who would gain most from the healing, with its worth."""
    worths = {}
    for friend in state.on_stage.values():
        if friend.side == one.side and not friend.dead:
            if any(bearing(friend, label) for label in effect.ends):
                worths[friend.id] = exchange * to_fell(friend)
            elif friend.fighting and 2 * friend.hp <= friend.sheet.max_hp:
                worths[friend.id] = exchange * min(_amount(effect.heal or "0", one), friend.sheet.max_hp - friend.hp)
    return _best(worths, 1)


def _harm(appraisal: Appraisal, spell: Spell, one: Combatant, foes: Sequence[Combatant]) -> dict[Id, float]:
    """Return the best targets for a harmful spell, each with the worth of casting it on them."""
    effect = _effect_of(spell)
    assert effect is not None
    missiles = max((count for start, count in spell.missiles if start <= one.rank), default=1)
    damage, share = missiles * _amount(effect.damage, one) if effect.damage else 0, _share_taken(effect)
    worths = {}
    for foe in foes:
        if reach.why_spared(effect, foe, one) or (effect.condition and bearing(foe, effect.condition.label)):
            continue
        chance = appraisal.takes_effect(effect, one, foe)
        saved = min(to_fell(foe), damage / 2) if effect.half else 0
        worths[foe.id] = chance * min(to_fell(foe), damage + share * to_fell(foe)) + (1 - chance) * saved
    if quota := effect.quota:
        small = [foe for foe in foes if foe.id in worths and (quota.most is None or foe.rank <= quota.most)]
        return _within(_amount(quota.dice, one), small, worths)
    return _best(worths, CAUGHT_IN_A_BLAST if effect.half else 1)


def _best(worths: dict[Id, float], most: int) -> dict[Id, float]:
    return dict(sorted(worths.items(), key=lambda each: -each[1])[:most])


def _within(hit_dice: float, foes: Sequence[Combatant], worths: dict[Id, float]) -> dict[Id, float]:
    """Return all the foes as targets, with a worth of 0 for those whom so many hit dice would not reach."""
    reached = {}
    for foe in sorted(foes, key=lambda foe: foe.rank):
        reached[foe.id] = worths[foe.id] if hit_dice > 0 else 0.0
        hit_dice -= max(1, foe.rank)
    return reached


def turning_undead(state: State, one: Combatant, foes: Sequence[Combatant]) -> Iterator[ValuedCommand]:
    """Yield the option of turning the undead among the foes, if there are any and this one can turn."""
    if undead := [foe for foe in foes if "undead" in foe.sheet.traits]:
        tables = tables_of(state.rules)
        if (row := levels.level_reached(tables, one.sheet)) and row.turning:
            worths = {foe.id: to_fell(foe) * float(turning_chance(row.turning, foe)) for foe in undead}
            reached = _within(_amount(tables.turning_hd, one), [foe for foe in undead if worths[foe.id]], worths)
            yield ValuedCommand(sum(reached.values()), TurnUndead(one.id, tuple(reached)))
