"""Reads a monster's stat line into the figures that are stored."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from ledger.dice.notation import ROLL_PATTERN
from ledger.kernel.refusal import Refusal
from ledger.model.book import (
    AttackFigures,
    BasicFigures,
    BlowFigures,
    BlowlessAttack,
    BlowRider,
    MonsterFigures,
    MonsterRemark,
    PowerFigures,
)
from ledger.model.effects import Effect, Power
from ledger.model.state import State
from ledger.readers.book.abilities import ON_A_HIT
from ledger.readers.book.specials import read_specials
from ledger.readers.catalogue.written_rules import without_rules
from ledger.readers.effects import phrases
from ledger.readers.effects.effects import read_power
from ledger.readers.effects.powers import power_figures
from ledger.readers.sheets import sheet_fields
from ledger.readers.sheets.strikes import names_of
from ledger.readers.stat_lines.attacks.damage import extra_dice, with_extras
from ledger.readers.stat_lines.attacks.words import stems
from ledger.readers.stat_lines.reading import read_stat_block
from ledger.readers.stat_lines.stat_block import PrintedAttack, Routine, StatBlock

_BEFORE_A_DEFENCE = re.compile(
    r"(?i)(?<=[0-9a-z)]),(?= *(?:regenerat|immun|(?:can )?only (?:be )?(?:hit|harmed)|(?:hit|harmed) only))"
    r"|(?<=[0-9)]),(?= *undead)"
)
_BASICS = ("ac", "hit_dice", "hp", "thac0", "saves", "save_as", "class_name", "level", "morale", "xp", "notes")
_APPEARING = re.compile(rf"(?<![\w-])(?:{ROLL_PATTERN}|[1-9]\d*)")
_NO_BLOW = re.compile(r"\b(breath(?=e?s?\b)|gaze|song|aura|lightning bolt|(?:magic|spell)(?=s?$))")
_VENOMOUS = re.compile("bite|sting|fang")
_SEE_BELOW = ("special", "see below")


def read_monster(
    state: State, text: str, given: Collection[str] = (), variant: bool = False, is_built_in: bool = False
) -> MonsterFigures:
    """Return the figures in a stat line. `given` names the fields that options supply, which need not be readable."""
    text, written = without_rules(text)
    # A defence ends a list of attacks, so that in "D 1-6, Regenerate 3" it is not taken for one more of them.
    block = read_stat_block(_BEFORE_A_DEFENCE.sub(";", text), given, variant)
    specials, remarks = read_specials(block.kept)
    if written:
        from ledger.readers.rules.abilities import WrittenAbility, read_abilities

        texts = [WrittenAbility(*each) for each in written]
        specials = replace(specials, abilities=read_abilities(None if is_built_in else state, texts))
    attacks = _attacks(block.routines) if block.routines else None
    return MonsterFigures(_basics(state, block), attacks, specials, remarks + _remarks_on_body_parts(block.routines))


def _basics(state: State, block: StatBlock) -> BasicFigures:
    stated: dict[str, Any] = {name: value for name in _BASICS if (value := getattr(block, name)) not in (None, ())}
    if block.stars:
        stated["stars"] = block.stars
    if block.save_as:
        with suppress(Refusal):
            stated["save_as"] = sheet_fields.save_as(sheet_fields.d20_rules(state), block.save_as)
    if any(each.kind == "appearing" for each in block.kept):
        dice = _APPEARING.search(block.text_of("appearing"))
        stated["appearing"] = dice[0] if dice else None
    return BasicFigures(**stated)


def _each_once(routines: Sequence[Routine]) -> list[PrintedAttack]:
    """Return the attacks as they were printed. One that is printed once is one object, in however many routines."""
    return list({id(attack): attack for routine in routines for attack in routine}.values())


def _attacks(routines: Sequence[Routine]) -> AttackFigures:
    attacks = _each_once(routines)
    blows = [attack for attack in attacks if _is_blow(attack)]
    positions = {id(attack): position for position, attack in enumerate(blows)}
    return AttackFigures(
        tuple(map(_blow, blows, names_of(blows))),
        tuple(_routines_of_blows(routines, positions)),
        tuple(_blowless(attack) for attack in attacks if not _is_blow(attack)),
    )


def _remarks_on_body_parts(routines: Sequence[Routine]) -> tuple[MonsterRemark, ...]:
    """Return a remark for each part of the body, as in "tail: 1 x sting", that its attack's name leaves out."""
    attacks = _each_once(routines)
    named = zip(attacks, names_of(attacks), strict=True)
    left_out = (f"{each.part}: {name}" for each, name in named if each.part and not name.startswith(each.part))
    return tuple(MonsterRemark("attacks", text) for text in left_out)


def _is_blow(attack: PrintedAttack) -> bool:
    return not _NO_BLOW.search(attack.name)


def _routines_of_blows(routines: Sequence[Routine], positions: dict[int, int]) -> Iterator[tuple[int, ...]]:
    """Yield each routine without its breath or gaze. Skip a routine that had nothing else of its own."""
    seen: set[int] = set()
    for routine in routines:
        blows = tuple(positions[id(attack)] for attack in routine if _is_blow(attack))
        if len(blows) == len(routine) or not seen.issuperset(blows):
            seen.update(blows)
            yield blows


def _blow(attack: PrintedAttack, name: str) -> BlowFigures:
    """Return a blow's figures. A rider that gives an element or more dice becomes part of its damage."""
    damage, element = attack.damage, None
    riders: list[str] = []
    for position, rider in enumerate(attack.riders):
        describes_damage = damage and position == 0
        if describes_damage and rider.startswith("hull"):
            damage, riders = None, [f"{damage} {rider}"]
        elif describes_damage and (named := phrases.word_for(rider.removesuffix(" damage"), phrases.ELEMENTS)):
            element = named
        elif damage and (extra := extra_dice(rider)) and not phrases.read(rider):
            dice, words = extra
            damage = with_extras(damage, [dice])
            if words:
                riders.append(f"{dice} of the damage is {words}")
        else:
            riders.append(rider)
    return BlowFigures(
        name,
        attack.count,
        damage,
        element,
        attack.by_weapon,
        attack.plus,
        tuple(_rider(text, name) for text in riders),
        own_power=_power_in(attack.name),
        stems=tuple(sorted(stems(attack.name))),
        unnamed=not attack.name,
        venomous=bool(_VENOMOUS.search(attack.name)),
    )


def _rider(text: str, blow: str) -> BlowRider:
    named = _power_in(text)
    own = None if named else read_power(text, blow)
    if own and own.effect:
        own = replace(own, name=own.effect.condition.label if own.effect.condition else own.effect.kind or "harm")
    bonus = re.fullmatch(r"by weapon ?([-+][0-9]{1,2})", text)
    return BlowRider(text, named, text in _SEE_BELOW, text.startswith("by weapon"), own, int(bonus[1]) if bonus else 0)


def _blowless(attack: PrintedAttack) -> BlowlessAttack:
    found = _NO_BLOW.search(attack.name)
    name = found[1] if found else attack.name
    said = ", ".join(filter(None, [attack.damage, *attack.riders]))
    if figures := _power_in(f"{attack.name}: {said}", (*ON_A_HIT, "breath")):
        return BlowlessAttack(Power(name), figures)
    element = phrases.word_for(attack.name.removesuffix(" aura"), phrases.ELEMENTS)
    if element and attack.damage and not attack.riders:
        return BlowlessAttack(Power(name, Effect(element, damage=attack.damage)))
    if own := read_power(said, name):
        return BlowlessAttack(own)
    return BlowlessAttack(Power(name, None, said if attack.name == name else f"{attack.name} {said}".strip()))


def _power_in(text: str, topics: Collection[str] = ON_A_HIT) -> PowerFigures | None:
    phrase = phrases.read(text)
    return power_figures(phrase) if phrase and phrase.topic in topics else None
