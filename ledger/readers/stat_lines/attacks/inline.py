"""Pairs attacks with damage that is written among them, as in "claw/claw/bite (1d3/1d3/1d6)"."""

from dataclasses import replace
from itertools import takewhile

from ledger.kernel.refusal import Refusal
from ledger.readers.stat_lines.attacks import pairing, words
from ledger.readers.stat_lines.attacks.by_place import by_place
from ledger.readers.stat_lines.attacks.entries import HINT, AttackEntry, Joint


def with_inline_damage(listed: list[AttackEntry], written: str) -> list[AttackEntry]:
    """Return the entries with each figure of damage moved to its attack. `written` is quoted in a refusal."""
    done: list[AttackEntry] = []
    rest = pairing.or_by_weapon(listed, [])
    while rest:
        entry = rest.pop(0)
        waiting = [*takewhile(lambda each: bool(each.name) and not each.deals, reversed(done))][::-1]
        figures = [*takewhile(lambda each: each.damage is not None and not each.name, rest)]
        if entry.damage is None:
            found, used = [*waiting, entry], 0
        elif not entry.name and waiting and entry.joint is Joint.COMMA:
            found, used = pairing.paired(waiting, [entry, *figures]) or [], len(figures)
        else:
            figures = [*takewhile(lambda each: each.joint is Joint.SLASH, figures)] if entry.name else []
            found, used = _with_list(waiting, entry, figures) if entry.more or figures else (_shared(waiting, entry), 0)
        if not found:
            raise Refusal(f'In "{written}" the attacks do not match the damage.', HINT)
        done[len(done) - len(waiting) :] = found
        rest = rest[used:]
    return done


def _with_list(
    waiting: list[AttackEntry], entry: AttackEntry, figures: list[AttackEntry]
) -> tuple[list[AttackEntry], int]:
    """Share out several figures that follow one name. Return the attacks, and how many of `figures` were used."""
    attack = replace(entry, damage=None, times=None, riders=[], by_weapon=False, more=[])
    hits = [AttackEntry(damage=entry.damage, times=entry.times, riders=entry.riders, by_weapon=entry.by_weapon)]
    hits += entry.more + figures
    if entry.count is None and not waiting and entry.name.endswith("s") and entry.more:
        attack = replace(attack, count=len(hits))
    for start in range(len(waiting) + 1):
        if blows := by_place([*waiting[start:], attack], hits):
            return waiting[:start] + blows, len(figures)
    if entry.blows > 1 or waiting:
        return [], 0
    # One blow with two figures: the second is for large foes, or the like.
    others = [" ".join([f"or {each.damage}", *each.riders]) for each in entry.more]
    return [replace(entry, riders=entry.riders + others, more=[])], 0


def _shared(waiting: list[AttackEntry], entry: AttackEntry) -> list[AttackEntry]:
    """Give one figure of damage to each of the names before it.

    Examples are "1 × hoof or horn (1d8)", "1 × tusk/snout (2d4)" and "claws and bite (1d6)".
    """
    found = [entry]
    while waiting and entry.name and not waiting[-1].riders and not words.has(words.POWER, waiting[-1].name):
        before, after = waiting[-1], found[0]
        blow = words.has(words.BLOW, before.name)
        if after.joint is Joint.SLASH and after.count is None and _is_one_attack(waiting):
            found[0] = replace(
                after,
                joint=before.joint,
                count=before.count,
                name=f"{before.name}/{after.name}",
                part=before.part or after.part,
            )
        elif after.joint is Joint.OR and after.count is None:
            found[0] = replace(after, count=before.count, joint=Joint.OR_ATTACK)
            found.insert(0, _with_damage_of(before, entry))
        elif blow and after.joint is not Joint.OR_ROUTINE:
            found.insert(0, _with_damage_of(before, entry))
        else:
            break
        waiting = waiting[:-1]
    return waiting + found


def _is_one_attack(waiting: list[AttackEntry]) -> bool:
    """Return False if names with slashes between are separate blows, as in "claw/claw/bite" or "2 claws/bite"."""
    names = [each.name for each in waiting]
    return len({*names}) == len(names) and not (waiting[-1].blows > 1 and names[-1].endswith("s"))


def _with_damage_of(attack: AttackEntry, other: AttackEntry) -> AttackEntry:
    """Return the attack with the other's damage and riders."""
    return replace(attack, damage=other.damage, times=other.times, riders=other.riders, by_weapon=other.by_weapon)
