"""Reads a whole stat line or block. What cannot be read is refused or kept as text, and is never guessed at."""

import re
from collections.abc import Callable, Collection
from functools import partial

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import HitDice
from ledger.readers.stat_lines import figures, layouts, prose, saves, unlabelled
from ledger.readers.stat_lines.attacks import entries, routines, words
from ledger.readers.stat_lines.figures import StatFigures
from ledger.readers.stat_lines.labels import LabelledText
from ledger.readers.stat_lines.passages import TextSpan
from ledger.readers.stat_lines.stat_block import KeptText, Routine, StatBlock

_HINT = 'One looks like "AC 6, HD 1+1, hp 5, Att 1 x spear (1d6), ML 8". Or give the figures as options.'
# A monster would fight wrongly without these, so they are not kept as text. Each has the options that stand in for it.
_NEEDED = {"ac": {"ac", "aac"}, "aac": {"ac", "aac"}, "hd": {"hd"}, "hp": {"hp"}, "thac0": {"thac0"}}
_STARS = re.compile(r"(?i)(?:hd|hit[ -]?di[ce]+)[:=\s]*[-+/\d d]+?(?:hps?|hit points?)? ?(\*+)")
_BASIC_FANTASY = re.compile(r"(?s)#At\b.*\bDam\b|(?i:no\.? of attacks.*save as)")
_DOLMENWOOD = re.compile(r"(?is)\blevel \d+ ac \d+ hp .*\bd\d+ r\d+ h\d+")


def read_stat_block(text: str, given: Collection[str] = (), variant: bool = False) -> StatBlock:
    """Return what the text says, or raise a Refusal.

    `given` names the fields that options supply, which need not be readable here. A `variant` of another monster need
    not give AC or HD.
    """
    limits.at_most(limits.NOTE, len(text), "characters in a stat line")
    starred = layouts.plain(text)
    whole = TextSpan.of(re.sub(" +", " ", starred.replace("*", "")))
    fields = prose.fields(whole)
    found = _labelled(fields, given, _ac_reader(whole.text))
    unlabelled.read_figures(fields, found)
    _settle_level(fields, found)
    _settle_one_save(found)
    if not variant and "hit_dice" not in found and not {"ac", "aac", "hd"} & {field.kind for field in fields}:
        hint = _HINT if re.search("[0-9]", text) else 'A name or weapon of two words needs quotes: "long bow".'
        raise Refusal(f'The stat line "{str(whole)[:80]}" gives neither AC nor HD.', hint)
    before = whole.taken.copy()
    try:
        found["routines"] = _routines(fields)
    except Refusal:
        if "damage" not in given:
            raise
        whole.taken[:] = before
    stars = _STARS.search(starred)
    return StatBlock(**found, stars=len(stars[1]) if stars else 0, kept=_kept(fields))


def _ac_reader(text: str) -> Callable[[TextSpan], StatFigures | None]:
    """Return the reader for the AC of the game whose form the line has."""
    if _DOLMENWOOD.search(text):
        return figures.dolmenwood_ac
    return partial(figures.ac, basic_fantasy=bool(_BASIC_FANTASY.search(text)))


def _labelled(
    fields: list[LabelledText], given: Collection[str], read_ac: Callable[[TextSpan], StatFigures | None]
) -> StatFigures:
    """Read every figure that has a label. Refuse the line if one that is needed cannot be read."""
    readers = figures.READERS | {"ac": read_ac}
    found: StatFigures = {}
    for kind, label, value in (field for kind in readers for field in fields if field.kind == kind):
        if kind == "level" and "class_name" not in found:
            continue
        needed = kind in _NEEDED and not _NEEDED[kind].intersection(given) and not (kind == "ac" and "ac" in found)
        try:
            read = readers[kind](value.part())
        except Refusal:
            if needed or kind not in _NEEDED:
                raise
            continue
        if read is None and needed and (value or kind in ("ac", "hd")):
            raise Refusal(f'Cannot read "{label.text.strip()} {value}" in the stat line.', _HINT)
        if read and (needed or kind != "ac" or "notes" not in read):
            found |= read | {"notes": found.get("notes", ()) + read.get("notes", ())}
    return found


def _settle_level(fields: list[LabelledText], found: StatFigures) -> None:
    """Take a level for the hit dice, if the line has neither hit dice nor a class."""
    for kind, _, value in fields:
        if kind == "level" and not {"hit_dice", "class_name"} & {*found} and (read := figures.level(value.part())):
            found["hit_dice"] = HitDice(read["level"])


def _settle_one_save(found: StatFigures) -> None:
    if "one_save" in found:
        hit_dice = found["hit_dice"].whole if "hit_dice" in found else found.get("level", 1)
        meant, note = saves.of_one_number(found.pop("one_save"), hit_dice)
        found["save_as" if isinstance(meant, str) else "saves"] = meant
        found["notes"] = (*found.get("notes", ()), *filter(None, [note]))


def _routines(fields: list[LabelledText]) -> tuple[Routine, ...]:
    attacks, damage = (_value(fields, kind) for kind in ("attacks", "damage"))
    if damage is None and not (attacks and attacks.holds(words.DICE)):
        damage = unlabelled.damage(fields, attacks)
    return routines.read(attacks, damage)


def _value(fields: list[LabelledText], kind: str) -> TextSpan | None:
    """Return the unread list of attacks or damage that follows this kind of label, if there is one."""
    runs = [run for field in fields if field.kind == kind for run in field.value.unread()]
    return entries.extent(runs[0]) if runs else None


def _kept(fields: list[LabelledText]) -> tuple[KeptText, ...]:
    """Return whatever no reader took. Its label is kept with it, unless the start of its value was read."""
    kept: list[KeptText] = []
    for kind, label, value in fields:
        for run in value.unread():
            written = label.text.replace("\n", " ") if run.start == value.start else ""
            kept.append(KeptText(kind, written, _balanced(str(run))))
        if label and not value and kind not in (*figures.READERS, "attacks", "damage"):
            kept.append(KeptText(kind, label.text.strip(), ""))
    return tuple(kept)


def _balanced(text: str) -> str:
    """Mend the brackets of text that is left over from a partly read bracket."""
    text = re.sub(r"^[)\]][\s,;.:]*|[\s,;:]*[(\[]$", "", text)
    return f"{text})" if text.count("(") == text.count(")") + 1 else text
