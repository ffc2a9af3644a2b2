"""Puts a monster's figures on a draft sheet, with all its powers."""

from collections.abc import Collection

from ledger.model.book import AttackFigures, MonsterFigures, SpecialFigures
from ledger.model.combatant import SaveAs
from ledger.model.effects import Regeneration
from ledger.readers.book import routines
from ledger.readers.book.abilities import Abilities
from ledger.readers.effects.phrases import ELEMENTS
from ledger.readers.sheets.sheet_fields import SheetDraft
from ledger.readers.sheets.stat_blocks import apply_stat_block
from ledger.readers.stat_lines.stat_block import KeptText, StatBlock

_UNDEAD_ARE_IMMUNE_TO = ("poison", "charm", "sleep")


def apply_monster(draft: SheetDraft, monster: MonsterFigures, given: Collection[str], notes: list[str]) -> None:
    """Fill in the draft from a monster's figures. `given` names the options, which the caller applies afterwards."""
    apply_stat_block(draft, _plain_block(monster), given, notes)
    _apply_defences(draft, monster.specials)
    attacks = monster.attacks or AttackFigures()
    abilities = Abilities(attacks, monster.specials)
    routines.arm(draft, attacks, abilities, wielding="wield" in given)
    draft.sheet["powers"] = abilities.for_use()
    if monster.specials.abilities:
        draft.sheet["abilities"] = monster.specials.abilities


def _plain_block(monster: MonsterFigures) -> StatBlock:
    """Return the numbers and remarks, which go on the sheet just as they do for `add`."""
    stated = monster.basics.stated()
    stated.pop("appearing", None)
    if isinstance(save_as := monster.basics.save_as, SaveAs):
        stated["save_as"] = f"{save_as.class_name} {save_as.level}"
    return StatBlock(**stated, kept=tuple(KeptText("remark", "", each.text) for each in monster.remarks))


def _apply_defences(draft: SheetDraft, specials: SpecialFigures) -> None:
    traits = list(specials.traits)
    if "silver" in specials.harmed_only_by:
        traits.append("silver")
    elif "magic" in specials.harmed_only_by:
        traits.append("magic-only")
    if specials.regeneration or any(each.regenerates for each in specials.unruled):
        traits.append("regenerates")
    draft.take("trait", ",".join(traits))
    immune: dict[str, str] = {}
    if "undead" in draft.sheet["traits"]:
        immune = dict.fromkeys(_UNDEAD_ARE_IMMUNE_TO, "always")
    immune.update(specials.immune)
    regeneration = specials.regeneration
    draft.sheet |= {
        "regeneration": Regeneration(**regeneration.stated()) if regeneration and regeneration.hp else None,
        "immune": [kind for kind, when in immune.items() if when == "always"],
        "immune_unless_magic": [kind for kind, when in immune.items() if when == "unless magic"],
        "harmed_only_by": [each for each in specials.harmed_only_by if each in ELEMENTS],
    }
