"""Puts a monster's numbers and remarks on a draft sheet."""

from collections.abc import Collection, Sequence

from msgspec import UNSET

from ledger.dice.chances import spread
from ledger.dice.notation import parse
from ledger.kernel.refusal import Refusal
from ledger.model.book import MonsterFigures
from ledger.model.combatant import HitDice, SaveAs
from ledger.readers.sheets.sheet_fields import SheetDraft, save_as

_HIT_DIE = 8
_AVERAGE_HIT_DIE = 4.5
_MOST_HIT_DICE = 999


def apply_basics(draft: SheetDraft, monster: MonsterFigures, given: Collection[str], notes: list[str]) -> None:
    """Put the monster's numbers on the draft, except for those that the `given` options will supply.

    If it lists hit points for several monsters, this sets the first.
    """
    basics, kept = monster.basics, [each.text.strip(" :") for each in monster.remarks]
    notes += basics.notes or ()
    figures = {"ac": basics.ac, "thac0": basics.thac0, "morale": basics.morale, "xp": basics.xp}
    has_hit_dice = basics.hit_dice or {"hd", "class"}.intersection(given)
    saves_as = basics.save_as
    if isinstance(saves_as, SaveAs):
        # It is read again below, since its class may have left the rules.
        saves_as = f"{saves_as.class_name} {saves_as.level}"
    if basics.class_name and not has_hit_dice:
        draft.take("class", basics.class_name)
        figures["level"] = basics.level
    elif basics.class_name and basics.level is not UNSET and not (saves_as or basics.saves):
        saves_as = f"{basics.class_name} {basics.level}"
    elif basics.class_name:
        kept.append(f"{basics.class_name} {basics.level or ''}".strip())
    for field, figure in figures.items():
        if figure is not UNSET and field not in given:
            draft.take(field, str(figure))
    if basics.hit_dice:
        draft.sheet["hit_dice"] = basics.hit_dice
    if basics.stars:
        draft.sheet["stars"] = basics.stars
    if basics.hp:
        draft.details["hp"] = basics.hp[0]
    if basics.saves:
        draft.sheet["saves"] = basics.saves
    elif saves_as:
        try:
            draft.sheet["save_as"] = save_as(draft.d20, saves_as)
        except Refusal:
            kept.append(f"Save {saves_as}")
    if remarks := "; ".join(kept):
        draft.sheet["remarks"] = remarks
        notes.append(f"Kept as text, with no effect in the rules: {remarks}")
    if not (has_hit_dice or basics.class_name):
        dice, why = _likely_hit_dice(basics.hp or (), draft.sheet.get("save_as"))
        draft.sheet["hit_dice"] = HitDice(dice)
        notes.append(f"The line gives no HD, so it is {dice}{why}.")


def _likely_hit_dice(each_hp: Sequence[str], saves_as: SaveAs | None) -> tuple[int, str]:
    """Return the hit dice that the hit points or saves point to, and the words that say which figure did."""
    hp = sum(map(_average, each_hp)) / len(each_hp) if each_hp else 0
    if hp > _HIT_DIE:
        return min(_MOST_HIT_DICE, round(hp / _AVERAGE_HIT_DIE)), ", going by its hit points"
    if saves_as and saves_as.level > 1 and not each_hp:
        return saves_as.level, ", going by its saves"
    return 1, ""


def _average(amount: str) -> float:
    """Return the middle of the range of a number or some dice."""
    totals = spread(parse(amount))[0]
    return (min(totals) + max(totals)) / 2
