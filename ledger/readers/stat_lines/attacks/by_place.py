"""Pairs attacks with damage that is listed in the same order: "2 claws/1 bite" with "1-3/1-3/1-6"."""

from dataclasses import replace

from ledger.readers.stat_lines.attacks import damage, words
from ledger.readers.stat_lines.attacks.entries import AttackEntry, Joint
from ledger.readers.stat_lines.attacks.merging import is_remark, joined, with_remarks_folded


def by_place(named: list[AttackEntry], hits: list[AttackEntry]) -> list[AttackEntry] | None:
    """Return the attacks with their damage, or None if the lists do not fit.

    There may be one figure for each blow, one for each kind of blow, or one for them all.
    """
    if len(hits) < len(named) and any(each.joint is Joint.PLUS for each in named):
        hits = [part for hit in hits for part in _dice_apart(hit)]
    for dealt in (hits, with_remarks_folded(hits)):
        singly = [replace(hit, count=1, times=None) for hit in dealt for _ in range(hit.blows * (hit.times or 1))]
        blows = [(each, at) for each in named for at in range(each.blows)]
        if len(singly) == len(blows):
            pairs = list(zip(blows, singly, strict=True))
            if not any(is_remark(hit) and (each.blows > 1 or not each.name) for (each, _), hit in pairs[1:]):
                return [
                    joined(replace(each, count=1 if each.count else None, joint=Joint.COMMA if at else each.joint), hit)
                    for (each, at), hit in pairs
                ]
        elif len(dealt) == len(named) and all(
            hit.blows in (1, each.blows) for each, hit in zip(named, dealt, strict=True)
        ):
            return [*map(joined, named, dealt)]
        elif len(dealt) == 1 and dealt[0].blows == 1:
            return [
                each if at and words.has(words.HARMLESS, each.name) else joined(each, dealt[0])
                for at, each in enumerate(named)
            ]
    return None


def _dice_apart(hit: AttackEntry) -> list[AttackEntry]:
    """Split damage such as "1d6 + 1d4" in two, for attacks such as "1 bite + 1 sting"."""
    extra = damage.extra_dice(hit.riders[-1]) if hit.riders else None
    if extra is None:
        return [hit]
    return [
        replace(hit, riders=hit.riders[:-1]),
        AttackEntry(Joint.PLUS, damage=extra[0], riders=[extra[1]] if extra[1] else []),
    ]
