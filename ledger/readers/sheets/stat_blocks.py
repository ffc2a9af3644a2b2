"""Puts a stat block's numbers and remarks on a newcomer's sheet."""

from collections.abc import Collection

from ledger.dice.chances import spread
from ledger.dice.notation import parse
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import HitDice, SaveAs
from ledger.readers.sheets.sheet_fields import SheetDraft, save_as
from ledger.readers.stat_lines.stat_block import StatBlock

_HIT_DIE = 8
_AVERAGE_HIT_DIE = 4.5
_MOST_HIT_DICE = 999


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
        dice, why = _likely_hit_dice(block, draft.sheet.get("save_as"))
        draft.sheet["hit_dice"] = HitDice(dice)
        notes.append(f"The line gives no HD, so it is {dice}{why}.")


def _likely_hit_dice(block: StatBlock, saves_as: SaveAs | None) -> tuple[int, str]:
    """Return the hit dice that a block's other figures point to, and the words that say which figure did."""
    hp = sum(map(_average, block.hp)) / len(block.hp) if block.hp else 0
    if hp > _HIT_DIE:
        return min(_MOST_HIT_DICE, round(hp / _AVERAGE_HIT_DIE)), ", going by its hit points"
    if saves_as and saves_as.level > 1 and not block.hp:
        return saves_as.level, ", going by its saves"
    return 1, ""


def _average(amount: str) -> float:
    """Return the middle of the range of a number or some dice."""
    totals = spread(parse(amount))[0]
    return (min(totals) + max(totals)) / 2
