"""Reads a list of attacks or of damage into entries, just as it is written.

An entry has the form: [part:] [count] [+1] [name] [(bracket)...] [damage] [× N] [riders]
"""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.readers.stat_lines.attacks import damage, words
from ledger.readers.stat_lines.passages import CLAUSE, TextSpan
from ledger.readers.words.brackets import HIDDEN
from ledger.readers.words.counts import BELOW_A_HUNDRED, in_digits

HINT = "Write attacks like 2 x claw (1d3), bite (1d6), or like 1d3/1d3/1d6."


class Joint(Enum):
    """Says how an entry is joined to the one before it."""

    SLASH = auto()
    COMMA = auto()
    AND = auto()
    PLUS = auto()
    OR = auto()
    """This "or" may yet turn out to offer another whole routine, or only another attack."""
    OR_ROUTINE = auto()
    OR_ATTACK = auto()

    @property
    def is_choice(self) -> bool:
        return self in (Joint.OR, Joint.OR_ROUTINE, Joint.OR_ATTACK)


@dataclass
class AttackEntry:
    """One item in a list of attacks or of damage, before the two lists are paired."""

    joint: Joint = Joint.COMMA
    part: str = ""
    count: int | None = None
    plus: int = 0
    name: str = ""
    damage: str | None = None
    times: int | None = None
    """The 2 of "1d4 × 2", which may be a count or a multiplier."""
    riders: list[str] = field(default_factory=list)
    by_weapon: bool = False
    more: list["AttackEntry"] = field(default_factory=list)
    """Holds the figures after the first, in a bracket such as "(1d4/1d4/1d8)"."""

    @property
    def blows(self) -> int:
        return self.count or 1

    @property
    def deals(self) -> bool:
        """Return True if the entry says what damage it deals."""
        return self.damage is not None or self.by_weapon


_NUMBER = rf"\d{{1,3}}|{BELOW_A_HUNDRED}"
_COUNT = rf"({_NUMBER})(?: ?x(?![a-z])| ?x(?=[a-z]{{3}}|d\d)| (?=[a-z(]|\+\d+ [a-z]|{words.DICE}))"
_SO_MANY_ATTACKS = rf"(?:, )?({_NUMBER}) attacks(?: (?:a|per) round)?"
_LEAD_IN = r"(?:for|doing|dealing|does|at|damage|dmg|dam|@|-|=|:)[ :]*(?=\(?\d|d\d)"
_WORD = rf"(?!d\d|x ?\d|x\b|plus\b|{_LEAD_IN}|{words.BY_WEAPON})[^\W\d]+"
_NAME = rf"{_WORD}(?:[-' ]{_WORD})*"
_PART = rf"({_NAME}): ?(?={_COUNT}[ +\d]*[a-z]|{_NAME} ?\(?{words.DICE})"
_IN_TIME = r"(?:r(?:ou)?nd|rd|turn|day|hit|level|hd|attack)\b"
_SEPARATOR = (
    rf"(?:[,;\n] ?)?\bor\b|(?<!\bon \d\d)(?<!\bw)(?<!level)(?<!levels)/(?! ?{_IN_TIME})"
    r"|(?:[,;\n] ?)?(?:\band\b|&)|[,;\n]"
    rf"|(?:(?<={HIDDEN})|(?<={HIDDEN} ))(?:\+|plus\b)(?= ?(?:\d+ ?x? ?)?[a-z][a-z ]*{HIDDEN})"
    rf"|(?:\+|\bplus\b)(?= (?:\d+ ?x? ?)?{words.BLOW})(?<![^\d{HIDDEN}a-z] \+)(?<!\d \+)(?<!^\+)"
)
_LOOKS_LIKE_ONE = (
    rf"or\b|{words.ALL_PLUS}|(?:{_NAME}: ?)?(?:\d+ ?x ?[a-z]|(?:\d+ )?(?:\+\d )?{_NAME}(?: \+\d)?"
    rf" ?\((?:[-+]\d+, )?(?:{words.DICE}|\d+\)))"
    rf"|(?:{_NAME}: ?)?(?:\d+ )?(?:[a-z]+ )?{words.ANY_ATTACK}(?:[ .]*$|:? ?\(?\d| \()|{damage.ROLLED}"
)
_ANOTHER_LABEL = r"[a-z#][a-z/. ]*[:=]|(?-i:[A-Z][A-Za-z]{0,2}\.? ?\d|[A-Z]{2,3} )"
_A_REMARK = r"\d+ ?(?:hp|hd|xp)\b|[-+]\d+ (?:if|when|to|vs|against|with|on|in)\b"


def extent(text: TextSpan) -> TextSpan:
    """Return as much of the text as is a list of attacks or damage, stopping at an unknown label or a sentence."""
    clauses = [(before, clause) for before, clause in text.split(CLAUSE) if clause]
    for (_, last), (before, clause) in pairwise(clauses):
        as_the_last = all(each.sees(rf"{_NAME}: ?{words.DICE}") for each in (last, clause))
        # "DG 1d8" after attacks that have no dice is their damage, and not one more of them.
        their_damage = not text.part(0, last.end - text.start).holds(r"\d*d\d|\d-\d|\(") and clause.sees(
            rf"[a-z/. ]+[:= ]{words.DICE}"
        )
        goes_on = before.text == "," and not clause.sees(f"{_ANOTHER_LABEL}|{_A_REMARK}") and not their_damage
        if before.text in ".!?" or not (goes_on or as_the_last or clause.sees(_LOOKS_LIKE_ONE)):
            return text.part(0, before.start - text.start)
    return text.part()


def entries(text: TextSpan, dealt: bool, depth: int = 0) -> list[AttackEntry]:
    """Read the list. `dealt` says that it is a list of damage, where a bare number is so many points."""
    limits.at_most(limits.NESTING, depth, "brackets inside brackets")
    found: list[AttackEntry] = []
    pieces = _pieces(text)
    limits.at_most(limits.ROUTINE * 2, len(pieces), "attacks in a routine")
    after_group = False
    for at, (joint, piece) in enumerate(pieces):
        group = _group(piece)
        listed = [_entry(piece, dealt)] if group is None else entries(group, dealt, depth + 1)
        if group is not None and any(not other.is_choice for other, _ in pieces[max(at, 1) : at + 2]):
            for each in listed:
                each.joint = Joint.OR_ATTACK if each.joint.is_choice else each.joint
        if listed:
            listed[0].joint = Joint.OR_ROUTINE if joint is Joint.OR and (after_group or group) else joint
        found += listed
        after_group = group is not None
    _settle_choices(found, ends_with_and=bool(text.holds(r"\bor\b[^,;]*[,;] ?(?:and\b|&|plus\b)")))
    return found


def _settle_choices(listed: list[AttackEntry], ends_with_and: bool) -> None:
    """Join the entries of two kinds of list as English means them.

    In "axe, mace, or knife" each weapon is a choice. In "axe or mace, and bite" the bite goes with either.
    """
    chosen = [at for at, each in enumerate(listed) if at and each.joint.is_choice]
    if not chosen:
        return
    first, last = chosen[0], chosen[-1]
    after = listed[last + 1 : last + 2]
    if ends_with_and and after and (after[0].deals or after[0].count or words.has(words.ANY_ATTACK, after[0].name)):
        if last - first + 1 == len(chosen):
            for at in chosen:
                listed[at].joint = Joint.OR_ATTACK
    elif not after and all(each.joint is Joint.COMMA for each in listed[1:first]) and all(map(_is_one_weapon, listed)):
        for each in listed[1:first]:
            each.joint = Joint.OR_ROUTINE


def _is_one_weapon(entry: AttackEntry) -> bool:
    return entry.blows == 1 and words.has(words.WEAPON, entry.name or "".join(entry.riders[:1]))


def _pieces(text: TextSpan) -> list[tuple[Joint, TextSpan]]:
    """Split the list into the text of each entry, with the joint that comes before it."""
    pieces: list[tuple[Joint, TextSpan]] = []
    for separator, piece in text.split(_SEPARATOR):
        sign = separator.text.lower()
        if pieces and sign == "or" and pieces[-1][1].holds(r"\bsaves?\b(?![^(]*\)| or\b.)(?!.*\bor\b)"):
            pieces[-1][1].end = piece.end  # "Save or die" is no choice of attacks.
        elif piece:
            separator.take_all()
            pieces.append((_joint(sign), piece))
    return pieces


def _joint(sign: str) -> Joint:
    if sign.endswith("or"):
        return Joint.OR if sign == "or" else Joint.OR_ROUTINE
    if sign.endswith(("and", "&")):
        return Joint.AND
    return {"/": Joint.SLASH, "+": Joint.PLUS, "plus": Joint.PLUS}.get(sign, Joint.COMMA)


def _group(piece: TextSpan) -> TextSpan | None:
    """Return the inside of a piece that is wholly in brackets, or else None."""
    rest = piece.part()
    inside = rest.bracket()
    return None if rest else inside


def _entry(text: TextSpan, dealt: bool) -> AttackEntry:
    whole, entry = str(text), AttackEntry()
    if text.sees(rf"\d+ to \d+ ?[a-z]|{words.DICE} ?x(?![a-z]| ?\d)|{words.DICE} {_NAME} ?\({words.DICE}"):
        raise varying_attacks(whole)
    if not (dealt and text.sees(rf"{damage.FIXED}(?! ?\({words.DICE})")):
        _read_count_and_name(text, entry, whole)
        _read_count_in_brackets(text, entry, whole)
    while entry.damage is None:
        _read_times(text, entry)
        is_blow = bool(entry.name) and not words.has(words.POWER, entry.name)
        led_in = bool(text.take(_LEAD_IN) or text.take(":"))
        if (inside := text.bracket()) is not None:
            _read_bracket(inside, entry)
        else:
            entry.damage = damage.amount(text, fixed=dealt or led_in or is_blow)
            break
    _read_times(text, entry)
    _read_riders(text, entry)
    if entry.count == 0:
        raise Refusal(f'"{whole}" is no attack at all.', HINT)
    if not (entry.name or entry.deals or (dealt and words.has("[a-z]{3}", whole))):
        raise Refusal(f'Cannot read the attack "{whole}".', HINT)
    return entry


def varying_attacks(attacks: str) -> Refusal:
    """Return the refusal for a monster whose number of attacks is a range or dice."""
    return Refusal(f'In "{attacks}" the number of attacks varies.', "Write in the number that this monster has.")


def _read_count_and_name(text: TextSpan, entry: AttackEntry, whole: str) -> None:
    """Read the start of an entry: its body part, count, name and any bonus."""
    part = text.take(_PART)
    if not text.sees(rf"\d+{words.DRAINED}\b") and (count := text.take(_COUNT)):
        entry.count = int(count[1] if count[1].isdecimal() else in_digits(count[1]))
    if part := part or text.take(_PART):
        entry.part = part[1].lower()
    if entry.part == "name":
        raise Refusal(f'Cannot read the attack "{whole}".', HINT)
    before = text.take(r"([-+]\d\d?) (?=[a-z])")
    if name := text.take(_NAME):
        entry.name = name[0].strip().lower()
    is_weapon = words.has(words.WEAPON, entry.name)
    if is_weapon and text.sees(rf"[-+] ?\d+ ?\({words.DICE}"):
        hint = 'For a magic weapon, put the bonus first: "+1 sword (1d8+1)". For skill, leave it out and add --thac0.'
        raise Refusal(f'In "{whole}" the bonus could be magic, or only to hit.', hint)
    after = text.take(rf"([-+] ?\d\d?)(?: to hit| melee)?(?=[ .]*$| ?\(| {words.DICE})") if entry.name else None
    for bonus in filter(None, (before, after)):
        if is_weapon and not entry.plus and entry.name != "weapon" and "to hit" not in bonus[0]:
            entry.plus = int(bonus[1].replace(" ", ""))
        elif is_weapon:
            entry.riders.append(f"by weapon {bonus[1]}")
        else:
            entry.riders.append(f"{bonus[1]} to hit")


def _read_count_in_brackets(text: TextSpan, entry: AttackEntry, whole: str) -> None:
    """Read the 2 of "claws (2): 1d4". With no dice after it, such a number is points of damage."""
    if found := text.take(rf"\((\d{{1,3}})\)(?=[ :]*(?:{_LEAD_IN})?\(?{damage.ROLLED})"):
        if entry.count not in (None, int(found[1])):
            raise Refusal(f'In "{whole}" the ({found[1]}) could be a count, or damage.', HINT)
        entry.count = int(found[1])


def _read_times(text: TextSpan, entry: AttackEntry) -> None:
    """Read a "× 2". After a name or a bracket it can only be a count."""
    if found := text.take(r"\((?:x ?(\d{1,3})|(\d{1,3}) ?x)\)"):
        entry.count = entry.blows * int(found[1] or found[2])
    elif entry.times is None and (found := text.take(r"x ?(\d{1,3})(?![\dd-])")):
        if entry.damage is None or text.whole[: text.start - len(found[0])].endswith(")"):
            entry.count = entry.blows * int(found[1])
        else:
            entry.times = int(found[1])


def _read_bracket(inside: TextSpan, entry: AttackEntry) -> None:
    """Read a bracket's damage, which may follow remarks, as in "(+3, 1d6)", or be a list, as in "(1d4/1d4)"."""
    if times := inside.take(rf"(\d{{1,3}}) ?x ?(?={damage.ROLLED})"):
        entry.times = int(times[1])
    lead = rf"(?:{_LEAD_IN}|(?:[a-z]+ )?{words.ANY_ATTACK}:? (?={words.DICE}))?"
    clauses = [clause for _, clause in inside.split("[,;]")]
    dealing = [at for at, each in enumerate(clauses) if each.sees(f"{lead} ?(?:{damage.ROLLED})")]
    if dealing and not inside.sees(damage.FIXED):
        entry.riders += [each.take_all().lower() for each in clauses[: dealing[0]] if each]
        inside = inside.part(clauses[dealing[0]].start - inside.start)
        if not inside.take(_LEAD_IN) and (name := inside.take(_NAME)):
            entry.riders.append(name[0].strip().lower())
    first, *others = (piece for _, piece in inside.split(rf"/(?= ?{words.DICE})|,(?= ?{damage.ROLLED}[ .]*(?:$|[,+]))"))
    for at, piece in enumerate([first, *others]):
        hit = AttackEntry(Joint.SLASH) if at else entry
        hit.damage = damage.amount(piece, fixed=True)
        _read_times(piece, hit)
        _read_riders(piece, hit)
        if hit is not entry:
            entry.more.append(hit)


def _read_riders(text: TextSpan, entry: AttackEntry) -> None:
    text.take(r"(?:each|ea|apiece)\b\.?(?! r(?:ou)?nd| turn)")
    for phrase in damage.riders(text):
        phrase = re.sub(rf"^(?:or )?{words.BY_WEAPON}|^or weapon\b|\bor {words.BY_WEAPON}", "by weapon", phrase)
        entry.by_weapon |= "by weapon" in phrase
        if entry.count is None and (count := re.fullmatch(_SO_MANY_ATTACKS, phrase)):
            entry.count = int(in_digits(count[1]))
        elif phrase not in ("by weapon", "each"):
            entry.riders.append(phrase)
