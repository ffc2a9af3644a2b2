"""Merges an attack and its damage into one entry. No word of either is lost, and a word in both is kept once."""

import re
from dataclasses import replace

from ledger.readers.stat_lines.attacks import damage, words
from ledger.readers.stat_lines.attacks.entries import AttackEntry, Joint


def joined(attack: AttackEntry, hit: AttackEntry) -> AttackEntry:
    """Return one entry with the attack's name and count, and the hit's damage."""
    name, plus, riders = attack.name or hit.name, attack.plus or hit.plus, list(hit.riders)
    if attack.name in ("weapon", "weapons") and words.has(words.WEAPON, hit.name):
        name = hit.name
    elif attack.name and hit.name and not only_says(hit.name, attack.name):
        riders = as_riders(replace(hit, count=None))
    elif attack.name and riders and only_says(riders[0], f"{name} per each"):
        riders = riders[1:]
    for extra in attack.riders:
        riders = _with_rider(riders, re.sub(r"^1 (?=[a-z])", "", extra))
    return replace(
        attack,
        part=attack.part or hit.part,
        name=name,
        plus=plus,
        damage=hit.damage,
        times=hit.times,
        riders=riders,
        by_weapon=hit.by_weapon or attack.by_weapon,
        more=[],
    )


def _with_rider(riders: list[str], extra: str) -> list[str]:
    """Return the riders with one more, unless they already say it.

    A "+ hug" among the attacks names the "+ 2d8" in the damage, which therefore does not come with every hit.
    """
    for at, rider in enumerate(riders):
        dice = damage.extra_dice(rider)
        if dice and words.stems(dice[1]) <= words.stems(extra) and not words.has(r"\d", extra):
            named = f"{dice[0]} {extra}" if words.has(words.ELEMENT, extra) else f"{extra} {dice[0]}"
            return [*riders[:at], named, *riders[at + 1 :]]
    return riders if only_says(extra, " ".join(riders)) or (extra == "special" and riders) else [*riders, extra]


def only_says(phrase: str, known: str) -> bool:
    """Return True if the phrase has no figures, and no words that are not in `known`."""
    return bool(words.stems(phrase)) and words.stems(phrase) <= words.stems(known) and not words.has(r"\d", phrase)


def with_remarks_folded(hits: list[AttackEntry]) -> list[AttackEntry]:
    """Turn words after a comma, as in "1d10, sticks to blades", into riders of the damage before them."""
    found: list[AttackEntry] = []
    for hit in hits:
        if found and is_remark(hit) and found[-1].deals:
            found[-1] = replace(found[-1], riders=found[-1].riders + as_riders(hit))
        else:
            found.append(hit)
    return found


def with_follow_ups_folded(listed: list[AttackEntry]) -> list[AttackEntry]:
    """Turn an attack such as "hug (2d8 if both claws hit)" into a rider of the blows that it waits for."""
    for entry in listed:
        if awaited := _awaited_by(entry, listed):
            count = entry.blows * (entry.times or 1)
            said = [f"{count} x" if count > 1 else "", entry.name, entry.damage, ", ".join(entry.riders)]
            rider = " ".join(filter(None, said))
            others = [each for each in listed if each is not entry]
            return with_follow_ups_folded(
                [replace(each, riders=[*each.riders, rider]) if each.name == awaited else each for each in others]
            )
    return listed


def _awaited_by(entry: AttackEntry, listed: list[AttackEntry]) -> str | None:
    """Return the name of the other attack whose hits this one waits for, if there is one."""
    condition = re.match(f"(?:only )?{words.IF_OTHERS_HIT}", entry.riders[0]) if entry.riders else None
    if not (condition and entry.name):
        return None
    named = (each.name for each in listed if words.stems(each.name) & words.stems(condition[0]))
    return next((name for name in named if name != entry.name), None)


def is_remark(hit: AttackEntry) -> bool:
    """Return True if the entry is only words after a comma or an "and"."""
    return not hit.deals and hit.joint in (Joint.COMMA, Joint.AND)


def as_riders(hit: AttackEntry) -> list[str]:
    """Return the words of an entry as a list of riders."""
    if not hit.name:
        return hit.riders
    name = " ".join(filter(None, [hit.part, str(hit.count or ""), f"{hit.plus:+}" if hit.plus else "", hit.name]))
    qualifies = hit.riders and hit.riders[0][0].isdigit()
    return [f"{name} ({hit.riders[0]})", *hit.riders[1:]] if qualifies else [name, *hit.riders]
