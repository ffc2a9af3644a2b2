"""Reads figures that have no label, as terse lines give them: "HD 2 (9hp) AC 7 1d6/1d6 F2"."""

import re

from ledger.kernel.refusal import Refusal
from ledger.readers.stat_lines import figures, saves
from ledger.readers.stat_lines.attacks import words
from ledger.readers.stat_lines.attacks.entries import extent
from ledger.readers.stat_lines.figures import StatFigures
from ledger.readers.stat_lines.labels import PROSE, LabelledText
from ledger.readers.stat_lines.passages import CLAUSE, TextSpan

_SAVE_AS = r"(?<!\S)(?<!area )(?<!room )(?-i:(?:F|C|MU?|T|E|H)\d\d?|N[MH])(?!\S*\w)"
_A_FEW_WORDS = r"(?:[a-z#/.]+ ){0,2}[a-z#/.]+"
_IS_AN_ATTACK = (
    rf"{words.DICE}(?!\d|{words.NOT_DAMAGE})|\d+ ?x ?(?:[a-z]|{words.DICE})"
    rf"|(?:\d+ )?(?:\+\d )?(?:[a-z-]+ )?{words.ANY_ATTACK}(?: \+\d+)?:? ?\(?{words.DICE}"
)


def _clauses(fields: list[LabelledText], prose: bool = False) -> list[tuple[LabelledText, TextSpan]]:
    """Return the unread clauses of each field.

    Fields of prose are skipped. With `prose`, they give the clauses that follow a semicolon or a new line.
    """
    return [
        (field, clause)
        for field in fields
        for run in field.value.unread()
        for before, clause in run.split(CLAUSE)
        if field.kind not in PROSE or (prose and before.text in (";", "\n"))
    ]


def read_figures(fields: list[LabelledText], found: StatFigures) -> None:
    """Add to `found` the hit dice, hit points, saves and class that no label gave."""
    for field, clause in _clauses(fields):
        dice = None if "hit_dice" in found else clause.sees(r"(\d[-+/\d]*) ?(?:hd|hit dice)\b")
        if dice and (read := figures.hit_dice(clause.part(0, dice.end(1)))):
            found |= read
            clause.take(re.escape(dice[0].strip()))
        if field.kind == "name" and (bracket := clause.holds(rf"\([^()]*{figures.HP}")):
            clause = clause.part(bracket.start())
        if "hp" not in found and field.kind != "damage":
            found |= figures.hp_without_label(clause) or {}
        if not {"saves", "save_as"} & {*found} and clause.sees(r"d(?:eath|oom)?:? ?\d"):
            # Commas may part them, so they may run on past the clause.
            rest = field.value.part(clause.start - field.value.start)
            if five := saves.five_by_name(rest):
                found["saves"] = five
    runs = [*re.finditer(saves.BY_INITIAL, fields[0].value.whole, re.IGNORECASE)]
    for field, clause in _clauses(fields, prose=True):
        among_saves = any(run.start() < clause.end and clause.start < run.end() for run in runs)
        if field.kind == "name" or not among_saves:
            _read_class(field, clause, found)


def _read_class(field: LabelledText, clause: TextSpan, found: StatFigures) -> None:
    """Read a code such as F7. With no hit dice it is a class and level, and otherwise what the monster saves as."""
    if not {"hit_dice", "class_name"} & {*found}:
        start = r"(?<![\w/])(?<!area )(?<!room )(?<!/ )" if field.kind == "name" else r"^ *|(?<=\()|(?<=[\d)\]'\"] )"
        if (at := clause.holds(rf"(?:{start})(?:{figures.CLASS_AND_LEVEL})(?! ?/)")) and not re.search(r"\D0$", at[0]):
            found |= figures.class_and_level(clause.part(at.start())) or {}
            return
    at = None if field.kind == "name" or {"saves", "save_as"} & {*found} else clause.holds(_SAVE_AS)
    if at and (field.kind in ("attacks", "damage") or re.search(r"\d|^ *$", clause.text[: at.start()])):
        found |= figures.save(clause.part(at.start())) or {}


def damage(fields: list[LabelledText], attacks: TextSpan | None) -> TextSpan | None:
    """Return the stretch outside the attacks that looks like damage, if any. Refuse the line if that is in doubt."""
    found: list[TextSpan] = []
    doubtful: list[TextSpan] = []
    for field in fields:
        for run in field.value.unread() if field.kind not in (*PROSE, "name") else ():
            for before, clause in run.split(CLAUSE):
                if before.text in (".", "!", "?"):
                    break
                if any(other and other.start <= clause.start < other.end for other in (attacks, *found)):
                    continue
                if (at := _start_of_damage(field, clause, bool(before.text))) is not None:
                    found.append(extent(run.part(clause.start + at - run.start)))
                elif clause.sees(rf"[a-z]+(?<!s):? \(?{words.DICE}(?:[-+]\d+)?\)?[ .]*$") and field.kind != "move":
                    doubtful.append(clause)
    if len(found) > 1:
        raise Refusal(f'Both "{found[0]}" and "{found[1]}" could be the damage.', "Label one with Dmg.")
    if doubtful and not found:
        raise Refusal(f'"{doubtful[0]}" could be the damage.', "If it is, put Dmg before it. If not, put Notes.")
    return found[0] if found else None


def _start_of_damage(field: LabelledText, clause: TextSpan, set_apart: bool) -> int | None:
    """Return the position in the clause at which damage starts, or None if it holds none."""
    if field.kind == "move" and not set_apart:
        pace = clause.sees(r"[\d '\"/()]*? (?=\d*d\d|\d+ ?x|\d+-\d)")
        return pace.end() if pace else None
    if clause.sees(_IS_AN_ATTACK) or (field.kind == "bonus" and clause.sees(rf"\({words.DICE}")):
        return 0
    # An unknown label is that of the damage if it comes straight after the attacks, or is short for "damage".
    label = _A_FEW_WORDS if field.kind == "attacks" else r"d(?:a?m|g)[a-z.]*"
    unknown = clause.sees(rf"{label}[:= ]+(?={words.DICE}(?!\d|{words.NOT_DAMAGE}))")
    return unknown.end() if unknown and not clause.holds(words.CONDITION_BEFORE) else None
