"""Turns a stat line's attacks and damage into whole routines to choose from."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from math import prod

from ledger.dice.notation import tidy
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.readers.stat_lines.attacks import completeness, inline, pairing, words
from ledger.readers.stat_lines.attacks import damage as damage_reader
from ledger.readers.stat_lines.attacks.by_place import by_place
from ledger.readers.stat_lines.attacks.entries import HINT, AttackEntry, Joint, entries, varying_attacks
from ledger.readers.stat_lines.attacks.merging import with_follow_ups_folded, with_remarks_folded
from ledger.readers.stat_lines.passages import CLAUSE, TextSpan
from ledger.readers.stat_lines.stat_block import PrintedAttack, Routine

_A_ROUND = r" ?(?:per |/ ?|a )(?:round|rnd|rd)\b"
_ONLY_A_NUMBER = (
    rf"(\d{{1,3}})(?:{_A_ROUND})?(?=[ .]*$| ?[,;:\n(]| ?\+(?!\d+ [a-z])| or\b| plus\b| {words.DICE}(?! ?x))"
)
_NONE = r"(?:0|none|nil|n/a)[ .,;\n]*$"
_ON_EVERY_BLOW = (
    rf"(?:[,;\n] ?|(?=\ball\b)){words.ALL_PLUS}(?P<after>[^,;]+?)[ .,;\n]*$"
    r"|,? ?(?:\+|\bplus\b)(?P<before>[a-z ]+?)\(?(?:(?:on|with|for) )?\b(?:all|any)(?: attacks?| hits?)?\)?[ .,;\n]*$"
)
# Nobody prints ten or more like blows as "1d6 × 10" without saying how many attacks there are.
_LEAST_MULTIPLIER = 10


def read(attacks: TextSpan | None, damage: TextSpan | None) -> tuple[Routine, ...]:
    """Return the usual routine and then its alternatives. Either passage may be missing."""
    (attacks, riders), (damage, more_riders) = _apart_from_shared_riders(attacks), _apart_from_shared_riders(damage)
    passages = [each.part() for each in (attacks, damage) if each]
    listed = with_follow_ups_folded(_read_entries(attacks, damage))
    for entry in listed:
        if not words.has(words.HARMLESS, entry.name):
            entry.riders = entry.riders + [each for each in riders + more_riders if each not in entry.riders]
    found = _routines(listed)
    for passage in passages:
        completeness.check_nothing_lost(passage, found)
    return found


def _apart_from_shared_riders(text: TextSpan | None) -> tuple[TextSpan | None, list[str]]:
    """Cut an ending such as "all plus paralysis" from a list. Return the rest, and the riders for every blow."""
    found = text.holds(_ON_EVERY_BLOW) if text else None
    if not (text and found and text.part(0, found.start())):
        return text, []
    text.part(found.start()).take_all()
    return text.part(0, found.start()), damage_reader.riders(text.part(*found.span(found.lastgroup or 0)))


def _read_entries(attacks: TextSpan | None, damage: TextSpan | None) -> list[AttackEntry]:
    """Return the attacks, each with its damage, in whichever form the stat line gives them."""
    if attacks and attacks.sees(r"\d+/\d+(?![\dd-])"):
        raise Refusal(f'"{attacks}" attacks is not a routine that repeats each round.', "Give a whole number.")
    if attacks and attacks.take(_NONE):
        if damage:
            damage.take(_NONE)
        return []
    if not attacks:
        return pairing.or_by_weapon(with_remarks_folded(_read_damage(damage)), []) if damage else []
    if attacks.sees(_ONLY_A_NUMBER):
        return _read_number_of_attacks(attacks, damage)
    if damage:
        return _read_separate_lists(attacks, damage)
    if attacks.sees(rf"{words.DICE} {words.BLOW}(?<=s)"):
        raise varying_attacks(str(attacks))
    return inline.with_inline_damage(entries(_without_remarks(attacks).part(), dealt=False), str(attacks))


def _read_damage(damage: TextSpan, named: Iterable[AttackEntry] = ()) -> list[AttackEntry]:
    """Read a list of damage. `named` has the attacks that it is for, if they have names."""
    written = str(damage)
    hits = entries(damage.part(), dealt=True)
    for hit in hits[1:]:
        if hit.riders and hit.riders[0].startswith(("vs", "against")):
            hit.joint = Joint.OR_ROUTINE
    return (
        inline.with_inline_damage(hits, written)
        if _names_come_first(hits, named) or any(hit.more for hit in hits)
        else hits
    )


def _names_come_first(hits: list[AttackEntry], named: Iterable[AttackEntry]) -> bool:
    """Return True for a list of damage such as "claw/bite 1d3/1d6", whose first blow waits for its figure."""
    if len(hits) < 2 or hits[0].deals or not words.has(words.BLOW, hits[0].name):
        return False
    # In "1 claw + poison, 1d3 bite" each attack's name follows its damage, so the 1 is a point.
    after_dice = words.stems("" if hits[1].name else "".join(hits[1].riders[:1]))
    return not (hits[0].count and any(after_dice & words.stems(each.name) for each in named))


def _mismatch(attacks: str, damage: TextSpan) -> Refusal:
    return Refusal(f'The attacks "{attacks}" do not match the damage "{damage}".', HINT)


def _read_number_of_attacks(attacks: TextSpan, damage: TextSpan | None) -> list[AttackEntry]:
    """Read attacks that are only a number, as in "#AT 3".

    What follows the number is left as text, unless it is the damage or helps to share that out.
    """
    written, number = str(attacks), attacks.take(_ONLY_A_NUMBER)
    counted = AttackEntry(count=int(number[1]) if number else 0)
    if not counted.count:
        return []
    rest = attacks.part()
    names = rest.bracket()
    if not damage and attacks.holds(words.DICE):
        damage = names if names and names.holds(words.DICE) else rest
        if not damage.take(r"[,;:\n]*(?! ?(?:\+|or\b|plus\b))"):
            raise Refusal(f'Cannot tell which attack the dice in "{written}" are for.', HINT)
    if not damage:
        return [replace(counted, name="weapon")]
    hits = _read_damage(damage)
    if (extra := attacks.sees(r"\+ ?(?:1 )?([a-z]+)")) and hits and any(map(damage_reader.extra_dice, hits[-1].riders)):
        hits[-1] = (by_place([AttackEntry(riders=[extra[1].lower()])], [replace(hits[-1], count=None)]) or hits)[-1]
    if any(hit.joint is Joint.OR_ATTACK for hit in hits) and counted.blows == sum(
        hit.blows for hit in hits if not hit.joint.is_choice
    ):
        return hits
    if counted.blows == 1 and hits[1:] and hits[-1].joint.is_choice:
        # With one attack, all of "1d10, 1d6, or 1d4" are choices.
        hits[1:] = [replace(hit, joint=Joint.OR) if hit.joint is Joint.COMMA and hit.deals else hit for hit in hits[1:]]
    found = pairing.paired([counted], hits)
    if found is None and names and names is not damage:
        found = pairing.paired(entries(names, dealt=False), hits)
    if found is None and extra and len(hits) == counted.blows + 1 and not hits[-1].deals:
        found = pairing.paired([counted, AttackEntry(name=extra[1].lower())], hits)
    if found is None:
        raise _mismatch(written, damage)
    return found


def _read_separate_lists(attacks: TextSpan, damage: TextSpan) -> list[AttackEntry]:
    """Read named attacks whose damage is under a label of its own."""
    written = str(attacks)
    if each_round := attacks.holds(rf"{_A_ROUND}[ .,;\n]*$"):
        attacks.part(each_round.start()).take_all()
        attacks = attacks.part(0, each_round.start())
    named = entries(attacks, dealt=False)
    hits = _read_damage(damage, named)
    # With the damage given apart, dice in place of a name can only be how many attacks there are.
    if any(each.damage and not each.name and not each.count for each in named):
        raise varying_attacks(written)
    if any(each.damage for each in named):
        named = inline.with_inline_damage(named, written)
    found = pairing.paired([replace(each, damage=None) for each in named], hits)
    stated = {each.damage for each in named} - {None}
    if found is None or not stated <= {each.damage for each in found}:
        raise _mismatch(written, damage)
    return found


def _without_remarks(attacks: TextSpan) -> TextSpan:
    """Cut the text at the first clause that has no count, bracket, dice or name of an attack."""
    an_attack = rf"\d|or\b|[^(]*\(|.*(?<! on )(?<! in )\b{damage_reader.ROLLED}|"
    an_attack += rf"(?:and )?(?:[a-z]+:? )?{words.ANY_ATTACK}|.*:|{words.BY_WEAPON}"
    for before, clause in attacks.split(CLAUSE)[1:]:
        so_far = attacks.part(0, before.start - attacks.start)
        if clause and not clause.sees(an_attack) and (so_far.holds(r"\d") or clause.holds(r"\w \w+ \w")):
            return so_far
    return attacks


def _routines(listed: list[AttackEntry]) -> tuple[Routine, ...]:
    """Group the attacks into routines. An "or" within a routine gives a whole routine for each choice."""
    limits.at_most(limits.ROUTINE, sum(each.blows for each in listed), "attacks in a routine")
    routines: list[list[list[PrintedAttack]]] = []
    for at, entry in enumerate(listed):
        joint = _scope_of_or(listed, at) if entry.joint is Joint.OR else entry.joint
        attack = _attack(entry)
        if joint is Joint.OR_ROUTINE or not routines:
            routines.append([[attack]])
        elif joint is Joint.OR_ATTACK:
            routines[-1][-1].append(attack)
        elif len(last := routines[-1][-1]) == 1 and replace(last[0], count=attack.count) == attack:
            last[0] = replace(attack, count=last[0].count + attack.count)
        else:
            routines[-1].append([attack])
    limits.at_most(limits.ROUTINE, sum(prod(map(len, each)) for each in routines), "routines to choose from")
    return tuple(routine for each in routines for routine in product(*each))


def _scope_of_or(listed: list[AttackEntry], at: int) -> Joint:
    """Decide whether an "or" offers another routine, or only another attack.

    In "2 claws, 1 bite or breath, 1 tail" the breath replaces only the bite, since it has no count and more follows.
    """
    following = pairing.choices(listed[at:])[0][1:]
    earlier = {each.name for each in listed[:at]}
    goes_on = any(each.count for each in following) and not any(each.name in earlier for each in following)
    in_place = (listed[at].count, listed[at - 1].count) == (None, 1) or (
        words.has(words.POWER, listed[at].name) and at > 1
    )
    return Joint.OR_ATTACK if at and listed[at].name and in_place and goes_on else Joint.OR_ROUTINE


def _attack(entry: AttackEntry) -> PrintedAttack:
    """Return the finished attack, with "× N" settled as a count or a multiplier, and bare extra dice added on."""
    count, dealt, phrases = entry.blows, entry.damage, list(entry.riders)
    if dealt and entry.times:
        if entry.count is None and entry.times < _LEAST_MULTIPLIER:
            count = entry.times
        elif entry.times != count:
            dealt = tidy(f"({dealt})x{entry.times}")
    while dealt and phrases and (extra := damage_reader.extra_dice(phrases[0])) and not extra[1]:
        dealt, phrases = damage_reader.with_extras(dealt, [extra[0]]), phrases[1:]
    return PrintedAttack(
        entry.name[: limits.NAME], count, dealt, tuple(phrases), entry.by_weapon, entry.plus, entry.part
    )
