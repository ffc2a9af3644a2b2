"""Fills in what follows from a newcomer's figures, where the GM has not said: their side, traits and XP."""

import re
from collections.abc import Collection

import msgspec

from ledger.core.levels import level_reached, monster_xp
from ledger.core.presets import tables_of
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import BRITTLE, PARTY, HitDice, Sheet
from ledger.model.rulebook import D20Rules, OldeRules
from ledger.model.words import normalize, singular
from ledger.readers.sheets.sheet_fields import SheetDraft

_LARGEST_PERSON = (4, 1)


def choose_side(draft: SheetDraft, given: Collection[str], met: bool, alone: bool) -> None:
    """Put a hireling in the party, and a character too unless they are met. Anyone else is a foe."""
    sheet, state = draft.sheet, draft.state
    # A class in a stat line is a foe's.
    is_character = ("class" in given and sheet.get("class_name")) or sheet.get("player")
    # These rules have no classes by which to tell a character.
    is_first = isinstance(state.rules, OldeRules) and alone and not state.joined
    if "side" not in given and (sheet.get("hireling") or (not met and (is_character or is_first))):
        sheet["side"] = PARTY


def add_traits_from_name(draft: SheetDraft, name: str) -> None:
    """Give a monster the trait `skeleton` or `zombie` if that is a whole word of its name, singular or plural."""
    is_character = any(draft.sheet.get(key) for key in ("class_name", "player", "hireling"))
    if is_character or not isinstance(draft.state.rules, D20Rules):
        return
    words = {singular(normalize(word)) for word in re.findall(r"[^\W\d_]+", name)}
    traits = draft.sheet.get("traits", [])
    if named := [trait for trait in BRITTLE if trait in words and trait not in traits]:
        draft.sheet["traits"] = [*traits, *named]


def count_as_person_if_armed(draft: SheetDraft) -> None:
    """Make a person of a monster that holds a weapon, has no traits, and is no larger than an ogre."""
    dice, is_plain = _hit_dice(draft), not (draft.sheet.get("traits") or draft.sheet.get("class_name"))
    if is_plain and draft.grasp.get("main") and (dice.whole, dice.plus) <= _LARGEST_PERSON:
        draft.sheet["traits"] = ["person"]


def fill_in_xp(draft: SheetDraft, given: Collection[str]) -> None:
    """Give a foe its worth by hit dice, and a member of the party the XP that their level needs.

    For a member of the party, the option `xp` is what they have earned.
    """
    sheet, rules = draft.sheet, draft.state.rules
    in_party = sheet.get("side") == PARTY
    if in_party and "xp" in given and "xp_value" not in given:
        xp = sheet.pop("xp")
        if draft.details.setdefault("earned", xp) != xp:
            raise Refusal("For a member of the party, --xp and --earned are both their XP so far.", "Keep one.")
    if not isinstance(rules, D20Rules):
        return
    if not in_party and "xp" not in sheet:
        sheet["xp"] = monster_xp(tables_of(rules), _hit_dice(draft), sheet.get("stars", 0))
    elif in_party and "earned" not in draft.details and sheet.get("level", 1) > 1:
        row = level_reached(tables_of(rules), Sheet("", class_name=sheet.get("class_name"), level=sheet["level"]))
        if row:
            draft.details["earned"] = row.xp


def _hit_dice(draft: SheetDraft) -> HitDice:
    """Return the draft's hit dice. One who has a class has a hit die for each level."""
    sheet = draft.sheet
    if name := sheet.get("class_name"):
        row = draft.d20.classes.get(name)
        return HitDice(sheet.get("level", row.levels[0].from_level if row else 1))
    return msgspec.convert(sheet.get("hit_dice") or HitDice(), HitDice)
