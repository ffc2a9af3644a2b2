"""Pairs attacks with damage that names them: "2 claws, 1 bite + hug" with "1d8 bite, 1d3 claw, 2d6 hug"."""

import re
from collections.abc import Collection
from dataclasses import replace

from ledger.readers.stat_lines.attacks import damage, words
from ledger.readers.stat_lines.attacks.by_place import by_place
from ledger.readers.stat_lines.attacks.entries import AttackEntry
from ledger.readers.stat_lines.attacks.merging import as_riders, is_remark, only_says


def by_name(named: list[AttackEntry], hits: list[AttackEntry], partly: bool = False) -> list[AttackEntry] | None:
    """Return the `named` attacks with their damage from `hits`, or None if the names do not fit.

    With `partly`, damage that names no attack goes to an attack that nothing names, or else becomes a rider of the
    last.
    """
    own: dict[int, list[AttackEntry]] = {}
    extras: list[list[str]] = [[] for _ in named]
    unclaimed = [at for at, each in enumerate(named) if not any(_label(hit) & words.stems(each.name) for hit in hits)]
    last = 0
    for hit in hits:
        owner = _owner(hit, named, own)
        rider_of = [at for at, each in enumerate(named) if _label(hit) & words.stems(" ".join(each.riders))]
        if owner is not None:
            hit = _as_points(hit, named[owner].name)
            # In "1d8 bite or spit", the spit has the same damage.
            if own and hit.joint.is_choice and not (hit.deals or hit.riders or words.has(words.HARMLESS, hit.name)):
                hit = replace(hit, damage=own[last][-1].damage)
            own.setdefault(owner, []).append(hit)
            last = owner
        elif own and is_remark(hit):
            extras[last] += as_riders(hit)
        elif partly and own and unclaimed and not rider_of:
            last = unclaimed.pop(0)
            own[last] = [hit]
        elif hit.damage and (rider_of or (partly and own and _label(hit))):
            extras[rider_of[0] if rider_of else last] += _as_conditional_riders(hit)
        else:
            return None
    blows = [
        _with_damage(attack, own.get(at) or _damage_of_namesake(attack, named, own), extras[at])
        for at, attack in enumerate(named)
    ]
    return [blow for each in blows for blow in each] if own and all(blows) else None


def contradicts(blows: list[AttackEntry], named: list[AttackEntry]) -> bool:
    """Return True if an attack has been given damage that bears another attack's name."""
    names = words.stems(" ".join(each.name for each in named))
    labels = [(words.stems("".join(each.riders[:1])), words.stems(each.name)) for each in blows if each.damage]
    return any(label and label <= names - own for label, own in labels)


def _with_damage(attack: AttackEntry, hits: list[AttackEntry], extras: list[str]) -> list[AttackEntry]:
    """Return the attack with its damage and extra riders, or an empty list if it needs damage and none fits."""
    if hits:
        return by_place([attack], [*hits[:-1], replace(hits[-1], riders=hits[-1].riders + extras)]) or []
    needs_none = words.has(f"{words.POWER}|{words.WEAPON}", attack.name)
    return [replace(attack, riders=attack.riders + extras)] if needs_none else []


def _damage_of_namesake(
    attack: AttackEntry, named: list[AttackEntry], own: dict[int, list[AttackEntry]]
) -> list[AttackEntry]:
    """Return the damage of another attack of the same name, since one that is in two routines gives it once."""
    return next((hits for at, hits in own.items() if named[at].name == attack.name), [])


def _as_conditional_riders(hit: AttackEntry) -> list[str]:
    """Return the damage as riders, worded so that its dice are not rolled with every hit."""
    first, *others = as_riders(hit)
    return [
        f"{hit.damage} {first}".replace(" /", "/") if words.has(r"^/|^per\b", first) else f"{first} {hit.damage}",
        *others,
    ]


def _label(hit: AttackEntry) -> set[str]:
    """Return the stems of the damage's name, or else of the words straight after its dice."""
    return words.stems(hit.name or "".join(first for first in hit.riders[:1] if not words.has(words.DICE, first)))


def _owner(hit: AttackEntry, named: list[AttackEntry], served: Collection[int]) -> int | None:
    """Return the index of the attack that the damage names most fully. In a tie, prefer one with no damage yet."""
    fits = {at: len(_label(hit) & words.stems(each.name)) for at, each in enumerate(named)}
    return max((at for at in fits if fits[at]), key=lambda at: (fits[at], at not in served), default=None)


def _as_points(hit: AttackEntry, name: str) -> AttackEntry:
    """Read a number before the attack's own name as points of damage, as in "1 barb" or "1d6 + 1 barb"."""
    if hit.count and not hit.deals and not words.has(f"{words.HARMLESS}|{words.WEAPON}", name):
        return replace(hit, count=None, damage=str(hit.count))
    points = re.fullmatch(r"(\d+) (.*)", hit.riders[0]) if hit.riders else None
    if hit.damage and points and only_says(points[2], name):
        return replace(hit, damage=damage.with_extras(hit.damage, [points[1]]), riders=hit.riders[1:])
    return hit
