"""Pairs attacks with damage where the two are given apart, as in "#AT 2 claws/1 bite; D 1-3/1-3/1-6"."""

from dataclasses import replace

from ledger.readers.stat_lines.attacks import words
from ledger.readers.stat_lines.attacks.by_name import by_name, contradicts
from ledger.readers.stat_lines.attacks.by_place import by_place
from ledger.readers.stat_lines.attacks.entries import AttackEntry, Joint
from ledger.readers.stat_lines.attacks.merging import as_riders, joined


def paired(named: list[AttackEntry], hits: list[AttackEntry]) -> list[AttackEntry] | None:
    """Return the attacks with their damage, matched by name or else by place, or None if the lists do not fit."""
    if not named or not hits:
        return None
    written, hits = hits, or_by_weapon(hits, named)
    for attacks in (_two_names(named, hits), named):
        if found := by_name(attacks, hits):
            return found
        for way in (_by_choice, _usual_only, by_place):
            if (found := way(attacks, hits)) and not contradicts(found, attacks):
                return found
    return by_name(named, or_by_weapon(written, []), partly=True) or _last_as_rider(named, hits)


def choices(listed: list[AttackEntry]) -> list[list[AttackEntry]]:
    """Split the entries into groups at each "or"."""
    found: list[list[AttackEntry]] = []
    for entry in listed:
        if entry.joint.is_choice or not found:
            found.append([])
        found[-1].append(entry)
    return found


def or_by_weapon(hits: list[AttackEntry], named: list[AttackEntry]) -> list[AttackEntry]:
    """Merge "1d6 or by weapon" into one entry, unless the attacks also offer a weapon at that place."""
    offered = [words.has(words.WEAPON, choice[0].name) for choice in choices(named)]
    found: list[AttackEntry] = []
    for hit in hits:
        bare = hit.damage is None and ((hit.name == "weapon" and not hit.count) or (hit.by_weapon and not hit.name))
        at = len(choices(found))
        # "1d4/1d4/1d8 or weapon" sets a weapon against all three.
        bare = bare and (hit.by_weapon or len(found) == 1 or any(offered[:at]))
        if bare and found and found[-1].damage and hit.joint.is_choice and not any(offered[at : at + 1]):
            found[-1] = replace(found[-1], by_weapon=True, riders=found[-1].riders + hit.riders)
        else:
            found.append(hit)
    return found


def _two_names(named: list[AttackEntry], hits: list[AttackEntry]) -> list[AttackEntry]:
    """Merge a pair such as "1 tusk/snout" into one attack, if there is no damage for a second."""
    found: list[AttackEntry] = []
    for entry in named:
        if found and entry.joint is Joint.SLASH and entry.count is None and found[-1].count == 1:
            found[-1] = replace(
                found[-1], name=f"{found[-1].name}/{entry.name}", riders=found[-1].riders + entry.riders
            )
        else:
            found.append(entry)
    fits = len(hits) in (1, len(found), sum(each.blows for each in found))
    return found if fits and len(hits) != sum(each.blows for each in named) else named


def _by_choice(named: list[AttackEntry], hits: list[AttackEntry]) -> list[AttackEntry] | None:
    """Pair each "or" among the attacks with one in the damage. Damage left over becomes an attack of its own."""
    attacks, dealt = choices(named), choices(hits)
    found: list[AttackEntry] = []
    if len(dealt) == 1 < len(attacks):
        return None
    for attack, hit in zip(attacks, dealt, strict=False):
        if (blows := by_place(attack, hit)) is None:
            return None
        found += blows
    return found + [each for choice in attacks[len(dealt) :] + dealt[len(attacks) :] for each in choice]


def _usual_only(named: list[AttackEntry], hits: list[AttackEntry]) -> list[AttackEntry] | None:
    """Pair damage that has no "or" with the usual routine. A single figure serves every plain blow on offer."""
    if len(choices(hits)) > 1:
        return None
    usual, *others = choices(named)
    if len(hits) == 1 and hits[0].blows in (1, sum(each.blows for each in usual)):
        deals = [
            not at or not each.joint.is_choice or words.has(words.BLOW, each.name) for at, each in enumerate(named)
        ]
        return [joined(each, hits[0]) if dealing else each for each, dealing in zip(named, deals, strict=True)]
    if blows := by_place(usual, hits):
        return blows + [each for choice in others for each in choice]
    # "1 bite or breath/1 tail", with nothing for the breath.
    gaps = [each for each in named if each.joint.is_choice and words.has(words.POWER, each.name)]
    rest = by_place([each for each in named if each not in gaps], hits) if len(gaps) == 1 else None
    if rest is None:
        return None
    before = named[named.index(gaps[0]) - 1].name
    at = max(at for at, each in enumerate(rest) if each.name == before or not at) + 1
    return rest[:at] + gaps + rest[at:]


def _last_as_rider(named: list[AttackEntry], hits: list[AttackEntry]) -> list[AttackEntry] | None:
    """Give the last figure to the last attack's rider: with "1 bite + squeeze", the 2d4 of "1d6/2d4"."""
    *others, last = named
    if len(hits) < 2 or len(last.riders) != 1 or hits[-1].joint.is_choice:
        return None
    extra = " ".join(filter(None, [last.riders[0].removeprefix("1 "), hits[-1].damage]))
    return by_place([*others, replace(last, riders=[extra, *as_riders(hits[-1])])], hits[:-1])
