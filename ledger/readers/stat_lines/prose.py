"""Finds the lines of prose under a stat block, so that "Dread: Morale 6 if burnt" gives no figure and no attack."""

import re

from ledger.readers.stat_lines import labels
from ledger.readers.stat_lines.attacks import words
from ledger.readers.stat_lines.labels import LabelledText
from ledger.readers.stat_lines.passages import TextSpan
from ledger.readers.words.brackets import with_brackets_hidden

_HEADED = re.compile(r"([^\W\d][^:,;.]{1,40}): (.+)")
_SENTENCE = re.compile(r"[A-Z][a-z']* (?:\S+ ){3,}\S+[.!]")
_OVER_FIGURES = re.compile(r"(?i)stat(?:s|istics)|combat|(?:of|de)fen[cs]e")
_AN_ATTACK = re.compile(
    rf"(?i)(?:\d+ ?x? ?[a-z]+ ?|(?:[-+]\d+ )?(?:[a-z]+ )?{words.ANY_ATTACK} ?|[-+]\d+(?: to hit)?,? )?"
    rf"\(?{words.DICE}(?!\d|{words.NOT_DAMAGE})|\d+ ?x ?[a-z]"
)
_A_PROVISO = re.compile(r"(?i)\b(?:if|when|while|once|may|can|to (?!hit|stone))\b")
_MOST_WORDS_IN_A_FIGURE = 3


def fields(whole: TextSpan) -> list[LabelledText]:
    """Cut the text into fields as `labels.fields` does, but give each line of prose a field of its own."""
    lines = _lines_of_prose(whole)
    found = labels.fields(whole, skipping=lines)
    for line in lines:
        at = max(at for at, field in enumerate(found) if field.value.start <= line.start)
        kind, label, value = found[at]
        # Under "Special", every line is a power. What follows the prose is still the field's own.
        found[at : at + 1] = [
            LabelledText(kind, label, value.part(0, line.start - value.start)),
            LabelledText("special" if kind == "special" else "remark", line.part(0, 0), line),
            LabelledText(
                kind if kind in labels.PROSE else "trait", line.part(0, 0), value.part(line.end - value.start)
            ),
        ]
    return found


def _lines_of_prose(whole: TextSpan) -> list[TextSpan]:
    lines = [whole.part(*each.span()) for each in re.finditer(".+", whole.text)]
    last_kinds = [labels.kinds_in(line.text)[-1:] for line in lines]
    lists_attacks = any({"attacks", "damage"} & {*labels.kinds_in(line.text)} for line in lines if _is_labelled(line))
    found, begun, among_attacks = [], False, False
    for line, last_kind in zip(lines, last_kinds, strict=True):
        if begun and _is_prose(line, may_be_an_attack=among_attacks or not lists_attacks):
            found.append(line)
            among_attacks = False
        elif last_kind:
            among_attacks = last_kind[0] in ("attacks", "damage")
        begun = begun or labels.gives_ac_or_hd(line.text)
    return found


def _is_labelled(line: TextSpan) -> bool:
    headed = _HEADED.fullmatch(line.text)
    if headed and not labels.starts_with_a_label(line.text):
        return bool(labels.kind_of(headed[1]) or _OVER_FIGURES.fullmatch(headed[1]))
    return (
        not _SENTENCE.fullmatch(line.text) or labels.starts_with_a_label(line.text) or _opens_with_a_prose_label(line)
    )


def _opens_with_a_prose_label(line: TextSpan) -> bool:
    return labels.kind_of(line.text.partition(" ")[0]) in labels.PROSE


def _is_prose(line: TextSpan, may_be_an_attack: bool) -> bool:
    if _is_labelled(line) or _ends_with_figures(line.text):
        return False
    headed = _HEADED.fullmatch(line.text)
    is_an_attack = _AN_ATTACK.match(headed[2] if headed else line.text)
    return not (may_be_an_attack and is_an_attack and not _A_PROVISO.search(with_brackets_hidden(line.text)))


def _ends_with_figures(line: str) -> bool:
    """Return True if it ends as a stat line does that has run on: with a bare figure, or under a heading with two."""
    _, *clauses = re.split(r"[,;.:] ", with_brackets_hidden(line).rstrip(" ."))
    needed = 2 if _HEADED.fullmatch(line) else 1
    last = clauses[-needed:]
    return len(last) == needed and all(
        len(clause.split()) <= _MOST_WORDS_IN_A_FIGURE and labels.starts_with_a_label(clause) for clause in last
    )
