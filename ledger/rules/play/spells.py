"""`prepare` and `cast`."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

from msgspec.structs import replace

from ledger.dice.chances import spread
from ledger.dice.cup import Part
from ledger.dice.formula import Dice, Sum, dice_in, plus
from ledger.dice.notation import parse
from ledger.model.combatant import Combatant
from ledger.model.commands import Cast, Prepare
from ledger.model.effects import LEVEL, Effect, Spell
from ledger.model.events import Payment, Prepared, Reminded, SpellCast
from ledger.model.refusal import Refusal
from ledger.model.words import counted, listed
from ledger.rules import levels
from ledger.rules.core.scene import Scene
from ledger.rules.effects import reach
from ledger.rules.effects.applying import EffectSource, apply
from ledger.rules.games import d20_only
from ledger.rules.play.powers import check_able

NO_SPELLS = Refusal("Dungeons of Olde has no spells here.", "Rule on magic with `hurt`, `heal` or `mark`.")


def prepare(scene: Scene, command: Prepare) -> None:
    d20_only(scene.state.rules, NO_SPELLS)
    (one,) = scene.living((command.who,))
    if one.sheet.class_name is None:
        raise Refusal(f"{one.name} has no class, and casts with no slots or list.", "Just `cast`.")
    for spell in command.spells:
        _check_list(scene, one, spell)
    slots = levels.slots_left(scene.tables(), replace(one, slots_spent=()))
    for level, wanted in sorted(Counter(spell.level for spell in command.spells).items()):
        if wanted > (had := _at(slots, level)):
            cause = f"{one.name} has {counted(had, 'slot')} of level {level}, and that is {counted(wanted, 'spell')}."
            scene.forbid("slots", one, cause, "Leave one out.")
    scene.emit(Prepared(one.id, tuple(spell.name for spell in command.spells)))
    if one.slots_spent:
        scene.note(f"The slots that {one.name} has spent stay spent until `rest night`.")


def cast(scene: Scene, command: Cast) -> None:
    d20_only(scene.state.rules, NO_SPELLS)
    one, spell = scene.who(command.who), command.spell
    check_able(scene, one, "cast a spell")
    by_slot = one.sheet.class_name is not None and not command.scroll
    if by_slot:
        _check_slot(scene, one, spell)
    targets = [] if command.lost else _targets(scene, one, command)
    if one.id in scene.state.round.hurt and not command.lost:
        scene.note(f"{one.name} was hurt earlier this round. If that spoils the spell, `undo` and add --lost.")
    level = max(1, one.rank) if command.level is None else command.level
    paid_with: Payment = "slot" if by_slot else "scroll" if command.scroll else "nothing"
    scene.emit(SpellCast(one.id, spell.name, spell.level, level, paid_with, command.lost))
    scene.acting(one.id)
    for effect, group in _shares(spell, one, targets, level):
        if spell.missiles and len(command.targets) > 1:
            scene.part = Part(target=group[0].id)
        elif spell.on_a_foe and len(command.targets) > 1:
            scene.part = Part(means="on a foe" if effect is spell.on_a_foe else "on a friend")
        apply(scene, _at_level(effect, level), group, EffectSource(one, spell.name, "spell"))
    if spell.reminder and not command.lost:
        scene.emit(Reminded(one.id, spell.reminder))


def _at(slots: Sequence[int], level: int) -> int:
    return slots[level - 1] if level <= len(slots) else 0


def _check_list(scene: Scene, one: Combatant, spell: Spell) -> None:
    if levels.spell_list(scene.tables(), one.sheet) != spell.list:
        cause = f"{spell.name} is a {spell.list}'s spell, which a {one.sheet.class_name} cannot cast."
        scene.forbid("slots", one, cause, "If it is read from a scroll, add --scroll.")


def _check_slot(scene: Scene, one: Combatant, spell: Spell) -> None:
    _check_list(scene, one, spell)
    if not _at(levels.slots_left(scene.tables(), one), spell.level):
        hint = "`rest night` restores them." if spell.level in one.slots_spent else "For a scroll, add --scroll."
        scene.forbid("slots", one, f"{one.name} has no slot of level {spell.level} left for {spell.name}.", hint)
    if one.prepared and spell.name not in one.ready:
        hint = f"Still ready: {listed(one.ready) or 'nothing'}."
        another = "another " * (spell.name in one.prepared)
        scene.forbid("prepared", one, f"{one.name} has not prepared {another}{spell.name}.", hint)


def _targets(scene: Scene, caster: Combatant, command: Cast) -> list[Combatant]:
    effect = command.spell.effect
    if effect is None:
        return [*map(scene.who, command.targets)]
    if command.targets:
        return scene.living(command.targets, "Pick another target.")
    if reach.is_hostile(effect):
        raise Refusal(f"{command.spell.name} needs a target.", "Name whoever it reaches, after the spell.")
    return [caster]


def _shares(
    spell: Spell, caster: Combatant, targets: list[Combatant], level: int
) -> list[tuple[Effect, list[Combatant]]]:
    """What falls on whom."""
    effect = spell.effect
    if effect is None or not targets:
        return []
    if missiles := [count for start, count in spell.missiles if start <= level]:
        each = Counter(one.id for one in islice(cycle(targets), missiles[-1]))
        return [(_times(_at_level(effect, level), each[one.id]), [one]) for one in targets if each[one.id]]
    if spell.on_a_foe is None:
        return [(effect, targets)]
    friends, foes = ([one for one in targets if (one.side == caster.side) == ours] for ours in (True, False))
    return [(effect, friends), (spell.on_a_foe, foes)]


def _times(effect: Effect, missiles: int) -> Effect:
    """Those that strike one target are one roll, so that its total can be announced."""
    match parse(effect.damage or "0"):
        case Sum(((1, Dice() as dice), (1, int(bonus)))) if dice == Dice(dice.count, dice.sides):
            return replace(effect, damage=str(plus(Dice(dice.count * missiles, dice.sides), bonus * missiles)))
    return replace(effect, damage="+".join([f"({effect.damage})"] * missiles)) if effect.damage else effect


def _at_level(effect: Effect, level: int) -> Effect:
    def filled(dice: str) -> str:
        return dice.replace(LEVEL, str(level))

    lasts = effect.lasts and replace(effect.lasts, amount=_summed(filled(effect.lasts.amount)))
    return replace(
        effect, damage=effect.damage and filled(effect.damage), heal=effect.heal and filled(effect.heal), lasts=lasts
    )


def _summed(amount: str) -> str:
    """6+3 turns are 9, with nothing to roll."""
    formula = parse(amount)
    return amount if dice_in(formula) else str(min(spread(formula)[0]))
