"""Checks a draft sheet, and turns it into the newcomers that a command stores."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from ledger.kernel.refusal import Refusal
from ledger.model.details import Newcomer
from ledger.readers.sheets.sheet_fields import SheetDraft
from ledger.readers.words import values

_HOW_MANY = re.compile(r"(?i)\s*[(x×]?\s*([0-9]{1,3})\)?(?![^\s,:;])(?!\s*(?:hp|hd)\b)")


def check_for_a_count(count: str | None, stat_line: str) -> None:
    """Refuse a number straight after the name, which was probably meant as --count."""
    if count is None and (number := _HOW_MANY.match(stat_line)):
        raise Refusal(f"The {number[1]} after the name looks like a count.", f"For that many, add --count {number[1]}.")


def check_options(draft: SheetDraft, name: str, named: set[str]) -> None:
    """Refuse options that no newcomer can have. They are on the draft, and `named` has their names."""
    if {"ac", "aac"} <= named:
        raise Refusal("Both a descending and an ascending AC are given.", "Keep one.")
    if draft.details.get("hp") == "0" or "standing" in draft.details:
        raise Refusal(f"{name} must join on their feet, with at least 1 hp.", "Add them, then use `set`.")


def of_draft(draft: SheetDraft, name: str, count: str | None, each_hp: Sequence[str]) -> list[Newcomer]:
    """Return the newcomer on the draft, or one for each figure if `each_hp` has several."""
    newcomer = Newcomer(name, None if count is None else values.amount(count, "The count", least=1), draft.done())
    if len(each_hp) < 2:
        return [newcomer]
    if newcomer.count not in (None, str(len(each_hp))):
        raise Refusal(f"The stat line gives hit points for {len(each_hp)}.", "Leave out the count, or add --hp.")
    return [Newcomer(name, "1", replace(newcomer.details, hp=hp)) for hp in each_hp]
