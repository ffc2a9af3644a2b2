"""Describes effects, spells and powers in a few words."""

from ledger.core import wards
from ledger.model.combatant import Sheet
from ledger.model.effects import LARGE, LEVEL, PRESENT_HP, Effect, Power, Regeneration, Span, Spell
from ledger.model.standing import Ability, Condition
from ledger.model.words import counted, listed, singular
from ledger.text.lines import signed

_KINDS = {LARGE: "those larger than an ogre", "elf": "elves", "person": "persons"}


def condition(mark: Condition) -> list[str]:
    """Return a phrase for each thing that a condition does to its bearer."""
    parts = ["helpless"] if mark.helpless else []
    parts += [rule.text for rule in mark.rules if rule.text]
    states = {
        "wards off magic": mark.wards_off_magic,
        "cannot attack": mark.cannot_attack,
        "cannot act": mark.cannot_act,
        "loses its turns": mark.stunned,
    }
    return parts + [words for words, is_so in states.items() if is_so]


def effect(one: Effect) -> str:
    """Return what an effect does, what save applies, and whom it can touch."""
    outcome = listed(_outcomes(one)).replace("and or else", "or else").replace(LEVEL, "(level)")
    if one.quota:
        most = "" if one.quota.most is None else f", none above {one.quota.most} HD"
        outcome = f"{one.quota.dice} HD of creatures{most}: {outcome}"
    if one.save:
        save = f"save against {one.save}"
        if one.save_mod:
            save += f" at {signed(one.save_mod)}"
        if one.alone_mod:
            save += f" ({signed(one.alone_mod)} if alone)"
        outcome = f"{outcome}, {save} for half" if one.half else f"{save} or {outcome}"
    parts = [outcome] if outcome else []
    if one.needs_a_hit:
        parts.append("needs a hit in a fight" if one.needs_a_hit == "melee" else "thrown, and needs a hit")
    if one.targets:
        crowd = "" if one.crowd_hd is None else f", none above {one.crowd_hd} HD unless alone"
        parts.append("one target" if one.targets == "1" else f"up to {one.targets} targets{crowd}")
    if one.only:
        parts.append(f"only {_kinds(one.only)}")
    if one.spares:
        parts.append(f"spares {_kinds(one.spares)}")
    return "; ".join(parts)


def _kinds(words: tuple[str, ...]) -> str:
    return listed([_KINDS.get(word, word) for word in words])


def _outcomes(one: Effect) -> list[str]:
    parts = []
    if one.damage:
        harm = f"{one.kind} damage" if one.kind else "damage"
        parts.append(f"{harm} equal to its hp" if one.damage == PRESENT_HP else f"{one.damage} {harm}")
    if one.heal:
        parts.append(f"heals {one.heal}")
    if one.drain:
        drains = f"drains {counted(one.drain, 'level')}"
        parts.append(f"{drains}, leaving XP halfway" if one.halfway else drains)
    if one.kills:
        parts.append("die")
    if one.routs:
        parts.append("routed")
    if one.ends:
        ends = f"ends {listed(one.ends)}"
        parts.append(f"or else {ends}" if one.heal else ends)
    if one.condition and (text := _lasting(one.condition, one.lasts)):
        parts.append(text)
    return [*parts, one.about] if one.about else parts


def _lasting(mark: Condition, lasts: Span | None) -> str:
    """Return a condition's label, how long it lasts, and what it does."""
    text = f"{mark.label} for {span(lasts)}" if lasts else mark.label
    does = condition(mark)
    if mark.light:
        does.append("gives light")
    return f"{text} ({', '.join(does)})" if does else text


def span(one: Span) -> str:
    length = f"{one.amount} {singular(one.unit) if one.amount == '1' else one.unit}"
    return f"{length} {span(one.plus)}" if one.plus else length


def spell(one: Spell) -> str:
    does = effect(one.effect) if one.effect else ""
    if one.missiles:
        counts = ", ".join(f"{count} from level {start}" for start, count in one.missiles)
        does = f"{does} a missile ({counts})"
    does = "; ".join(filter(None, [does, one.brings and f"brings one {one.brings}"]))
    return "; ".join(filter(None, [does, f"on a foe, {effect(one.on_a_foe)}" if one.on_a_foe else "", one.reminder]))


def power(one: Power) -> str:
    parts = [effect(one.effect) if one.effect else "", f"{one.a_day} a day" if one.a_day else "", one.reminder]
    told = "; ".join(part for part in parts if part and part != one.name)
    return f"{one.name}: {told}" if told else one.name


def regeneration(one: Regeneration) -> str:
    text = f"regenerates {one.hp} a round"
    if one.delay:
        text += f" after {counted(one.delay, 'round')}"
    if one.stopped_by:
        text += f", not {listed(one.stopped_by, 'or')}"
    if one.rises_after:
        text += f", rises {one.rises_after} rounds after it falls"
    return text


def defences(sheet: Sheet) -> list[str]:
    """Return phrases for the sheet's immunities, what alone can harm it, and its regeneration."""
    parts = []
    if immune := [*sheet.immune, *(f"ordinary {kind}" for kind in sheet.immune_unless_magic)]:
        parts.append(f"immune to {listed(immune)}")
    if only := wards.harmed_only_by(sheet):
        parts.append(f"harmed only by {listed(only, 'or')}")
    if sheet.regeneration:
        parts.append(regeneration(sheet.regeneration))
    return parts


def powers_of(sheet: Sheet) -> list[Power]:
    """Return each of the sheet's powers once, whether or not it comes with a blow."""
    return [*dict.fromkeys((*(each for strike in sheet.strikes for each in strike.on_hit), *sheet.powers))]


def ruled(sheet: Sheet) -> list[str]:
    """Return a phrase for each power and defence that Affray applies by itself."""
    powers = [power(each) for each in powers_of(sheet) if each.effect]
    bonus = [f"{signed(sheet.weapon_bonus)} damage with any other weapon"] if sheet.weapon_bonus else []
    return [*powers, *(ability(each) for each in sheet.abilities if not each.is_a_reminder), *bonus, *defences(sheet)]


def ability(one: Ability) -> str:
    return f"{one.name}: {one.about or '; '.join(part.text for part in one.parts)}"


def left_to_the_gm(sheet: Sheet) -> list[str]:
    """Return a phrase for each power that the GM has to rule on."""
    powers = [power(each) for each in powers_of(sheet) if not each.effect]
    return [*powers, *(ability(each) for each in sheet.abilities if each.is_a_reminder)]
