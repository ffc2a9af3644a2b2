"""Reads the newcomers of one `add`, or of one row of a roster."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ledger.kernel.refusal import Refusal
from ledger.model.combatant import BRITTLE, PARTY
from ledger.model.details import Newcomer
from ledger.model.rulebook import D20Rules
from ledger.model.state import State
from ledger.model.words import normalize, singular
from ledger.readers.sheets.sheet_fields import SheetDraft
from ledger.readers.words import values
from ledger.readers.words.names import new_name

_HOW_MANY = re.compile(r"(?i)\s*[(x×]?\s*([0-9]{1,3})\)?(?![^\s,:;])(?!\s*(?:hp|hd)\b)")


def read_newcomers(
    state: State, name: str, count: str | None, stat_line: str, fields: Iterable[tuple[str, str]], notes: list[str]
) -> list[Newcomer]:
    """Return the newcomers that a name, a stat line and some options describe. Options win over the stat line.

    There are several only if the stat line gives each monster its own hit points.
    """
    name, draft, given = new_name(name), SheetDraft(state), list(fields)
    named = {field for field, _ in given}
    each_hp: tuple[str, ...] = ()
    check_for_a_count(count, stat_line)
    if stat_line.strip():
        from ledger.readers.sheets.stat_blocks import apply_stat_block
        from ledger.readers.stat_lines.reading import read_stat_block

        block = read_stat_block(stat_line, named)
        apply_stat_block(draft, block, named, notes)
        each_hp = block.hp
    take_options(draft, name, given)
    return of_draft(draft, name, count, () if "hp" in named else each_hp)


def check_for_a_count(count: str | None, stat_line: str) -> None:
    """Refuse a number straight after the name, which was probably meant as --count."""
    if count is None and (number := _HOW_MANY.match(stat_line)):
        raise Refusal(f"The {number[1]} after the name looks like a count.", f"For that many, add --count {number[1]}.")


def take_options(draft: SheetDraft, name: str, given: Sequence[tuple[str, str]]) -> None:
    """Read the options into the draft, and finish it."""
    for field, text in given:
        draft.take(field, text)
    finish_options(draft, name, {field for field, _ in given})


def finish_options(draft: SheetDraft, name: str, named: set[str]) -> None:
    """Check the options that are now on the draft, whose names are `named`, and fill in what follows from them."""
    if {"ac", "aac"} <= named:
        raise Refusal("Both a descending and an ascending AC are given.", "Keep one.")
    # A class in a stat line is a foe's.
    ours = (
        ("class" in named and draft.sheet.get("class_name")) or draft.sheet.get("player") or draft.sheet.get("hireling")
    )
    if "side" not in named and ours:
        draft.sheet["side"] = PARTY
    if draft.rest.get("hp") == "0" or "standing" in draft.rest:
        raise Refusal(f"{name} must join on their feet, with at least 1 hp.", "Add them, then use `set`.")
    _add_traits_from_name(draft, name)


def of_draft(draft: SheetDraft, name: str, count: str | None, each_hp: Sequence[str]) -> list[Newcomer]:
    """Return the newcomer on the draft, or one for each figure if `each_hp` has several."""
    newcomer = Newcomer(name, None if count is None else values.amount(count, "The count", least=1), draft.done())
    if len(each_hp) < 2:
        return [newcomer]
    if newcomer.count != str(len(each_hp)):
        raise Refusal(f"The stat line gives hit points for {len(each_hp)}.", f"Add --count {len(each_hp)}, or --hp.")
    return [Newcomer(name, "1", replace(newcomer.details, hp=hp)) for hp in each_hp]


def _add_traits_from_name(draft: SheetDraft, name: str) -> None:
    """Give a monster the trait `skeleton` or `zombie` if that is a whole word of its name, singular or plural."""
    is_character = any(draft.sheet.get(key) for key in ("class_name", "player", "hireling"))
    if is_character or not isinstance(draft.state.rules, D20Rules):
        return
    words = {singular(normalize(word)) for word in re.findall(r"[^\W\d_]+", name)}
    traits = draft.sheet.get("traits", [])
    if named := [trait for trait in BRITTLE if trait in words and trait not in traits]:
        draft.sheet["traits"] = [*traits, *named]
