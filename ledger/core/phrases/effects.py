"""Effects and powers, in a few words."""

from ledger.core import wards
from ledger.model.combatant import Sheet
from ledger.model.effects import LARGE, LEVEL, PRESENT_HP, Condition, Effect, Power, Regeneration, Span, Spell
from ledger.model.words import counted, listed, singular
from ledger.text.lines import signed

_KINDS = {LARGE: "those larger than an ogre", "elf": "elves", "person": "persons"}


def condition(mark: Condition) -> list[str]:
    """What it does to its bearer."""
    parts = [
        "helpless" * mark.helpless,
        f"{signed(mark.mod)} to hit" * bool(mark.mod),
        f"AC {abs(mark.ac_mod)} {'better' if mark.ac_mod > 0 else 'worse'}" * bool(mark.ac_mod),
        f"{mark.each_round} {mark.element or 'damage'} a round" * bool(mark.each_round),
        "then dies" * mark.fatal,
        f"heals {mark.heals_each_round} a round" * bool(mark.heals_each_round),
        f"{signed(mark.damage_mod)} damage" * bool(mark.damage_mod),
        f"{signed(mark.morale_mod)} morale" * bool(mark.morale_mod),
        f"{signed(mark.save_mod)} to saves" * bool(mark.save_mod),
        f"foes {signed(mark.foes_mod)} to hit" * bool(mark.foes_mod),
        f"AC {mark.ac_at_worst} at worst" * (mark.ac_at_worst is not None),
        f"AC {mark.missile_ac_at_worst} against missiles" * (mark.missile_ac_at_worst is not None),
        f"{mark.extra_damage} more damage with a weapon" * bool(mark.extra_damage),
        "weapon counts as magic" * mark.counts_as_magic,
        f"{mark.attacks_times} × the attacks" * (mark.attacks_times != 1),
        "cannot attack" * mark.cannot_attack,
        "cannot act" * mark.cannot_act,
    ]
    return [part for part in parts if part]


def effect(one: Effect) -> str:
    outcome = listed(_outcomes(one)).replace("and or else", "or else").replace(LEVEL, "(level)")
    if one.quota:
        most = f", none above {one.quota.most} HD" * (one.quota.most is not None)
        outcome = f"{one.quota.dice} HD of creatures{most}: {outcome}"
    if one.save:
        save = f"save against {one.save}{f' at {signed(one.save_mod)}' * bool(one.save_mod)}"
        save += f" ({signed(one.alone_mod)} if alone)" * bool(one.alone_mod)
        outcome = f"{outcome}, {save} for half" if one.half else f"{save} or {outcome}"
    only, spares = (listed([_KINDS.get(word, word) for word in words]) for words in (one.only, one.spares))
    return "; ".join(filter(None, [outcome, f"only {only}" * bool(only), f"spares {spares}" * bool(spares)]))


def _outcomes(one: Effect) -> list[str]:
    harm = f"{one.kind or ''} damage".strip()
    parts = [
        f"{harm} equal to its hp" if one.damage == PRESENT_HP else f"{one.damage} {harm}" * bool(one.damage),
        f"heals {one.heal}" * bool(one.heal),
        f"drains {counted(one.drain, 'level')}{', leaving XP halfway' * one.halfway}" * bool(one.drain),
        "die" * one.kills,
        "routed" * one.routs,
        f"{'or else ' * bool(one.heal)}ends {listed(one.ends)}" * bool(one.ends),
    ]
    if mark := one.condition:
        does = ", ".join([*condition(mark), *["gives light"] * mark.light])
        parts.append(f"{mark.label}{f' for {span(one.lasts)}' if one.lasts else ''}{f' ({does})' * bool(does)}")
    return [part for part in parts if part]


def span(one: Span) -> str:
    length = f"{one.amount} {singular(one.unit) if one.amount == '1' else one.unit}"
    return f"{length} {span(one.plus)}" if one.plus else length


def spell(one: Spell) -> str:
    does = effect(one.effect) if one.effect else ""
    if one.missiles:
        counts = ", ".join(f"{count} from level {start}" for start, count in one.missiles)
        does = f"{does} a missile ({counts})"
    return "; ".join(filter(None, [does, f"on a foe, {effect(one.on_a_foe)}" if one.on_a_foe else "", one.reminder]))


def power(one: Power) -> str:
    parts = [effect(one.effect) if one.effect else "", f"{one.a_day} a day" * bool(one.a_day), one.reminder]
    told = "; ".join(part for part in parts if part and part != one.name)
    return f"{one.name}: {told}" if told else one.name


def regeneration(one: Regeneration) -> str:
    parts = [
        f"regenerates {one.hp} a round" + f" after {counted(one.delay, 'round')}" * bool(one.delay),
        f"not {listed(one.stopped_by, 'or')}" * bool(one.stopped_by),
        f"rises {one.rises_after} rounds after it falls" * bool(one.rises_after),
    ]
    return ", ".join(filter(None, parts))


def defences(sheet: Sheet) -> list[str]:
    immune = [*sheet.immune, *(f"ordinary {kind}" for kind in sheet.immune_unless_magic)]
    only = listed(wards.harmed_only_by(sheet), "or")
    parts = [f"immune to {listed(immune)}" * bool(immune), f"harmed only by {only}" * bool(only)]
    return [*filter(None, parts), *([regeneration(sheet.regeneration)] if sheet.regeneration else [])]


def powers_of(sheet: Sheet) -> list[Power]:
    """With a blow or without, each once."""
    return [*dict.fromkeys((*(each for strike in sheet.strikes for each in strike.on_hit), *sheet.powers))]


def ruled(sheet: Sheet) -> list[str]:
    """All that Affray rules on by itself."""
    return [*(power(each) for each in powers_of(sheet) if each.effect), *defences(sheet)]


def left_to_the_gm(sheet: Sheet) -> list[str]:
    return [power(each) for each in powers_of(sheet) if not each.effect]
