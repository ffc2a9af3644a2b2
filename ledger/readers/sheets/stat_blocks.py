"""Puts a stat block's numbers and remarks on a newcomer's sheet."""

from collections.abc import Collection

from ledger.kernel.refusal import Refusal
from ledger.readers.sheets.sheet_fields import SheetDraft, save_as
from ledger.readers.stat_lines.stat_block import StatBlock


def apply_stat_block(draft: SheetDraft, block: StatBlock, given: Collection[str], notes: list[str]) -> None:
    """Put the block's figures on the draft, except for those that the `given` options will supply.

    If the block lists hit points for several monsters, this sets the first.
    """
    rules, kept = draft.d20, [str(each) for each in block.kept]
    notes += block.notes
    figures = {"ac": block.ac, "thac0": block.thac0, "morale": block.morale, "xp": block.xp}
    saves_as = block.save_as
    if block.class_name and not (block.hit_dice or {"hd", "class"}.intersection(given)):
        draft.take("class", block.class_name)
        figures["level"] = block.level
    elif block.class_name and block.level is not None and not (saves_as or block.saves):
        saves_as = f"{block.class_name} {block.level}"
    elif block.class_name:
        kept.append(f"{block.class_name} {block.level or ''}".strip())
    for field, figure in figures.items():
        if figure is not None and field not in given:
            draft.take(field, str(figure))
    if block.hit_dice:
        draft.sheet["hit_dice"] = block.hit_dice
    if block.stars:
        draft.sheet["stars"] = block.stars
    if block.hp:
        draft.rest["hp"] = block.hp[0]
    if block.saves:
        draft.sheet["saves"] = block.saves
    elif saves_as:
        try:
            draft.sheet["save_as"] = save_as(rules, saves_as)
        except Refusal:
            kept.append(f"Save {saves_as}")
    if remarks := "; ".join(kept):
        draft.sheet["remarks"] = remarks
        notes.append(f"Kept as text, with no effect in the rules: {remarks}")
    if not (block.hit_dice or block.class_name or {"hd", "class"}.intersection(given)):
        notes.append("The line gives no HD, so it is 1. For more, `undo` and add --hd, or --class and --level.")
