"""Puts a monster's figures on a draft sheet, with all its powers."""

from collections.abc import Collection

from ledger.model.book import AttackFigures, MonsterFigures, SpecialFigures
from ledger.model.effects import Regeneration
from ledger.readers.book import routines
from ledger.readers.book.abilities import Abilities
from ledger.readers.book.basics import apply_basics
from ledger.readers.effects.phrases import ELEMENTS
from ledger.readers.sheets.sheet_fields import SheetDraft

_UNDEAD_ARE_IMMUNE_TO = ("poison", "charm", "sleep")


def apply_monster(draft: SheetDraft, monster: MonsterFigures, given: Collection[str], notes: list[str]) -> None:
    """Fill in the draft from a monster's figures. `given` names the options, which the caller applies afterwards."""
    apply_basics(draft, monster, given, notes)
    _apply_defences(draft, monster.specials)
    attacks = monster.attacks or AttackFigures()
    abilities = Abilities(attacks, monster.specials)
    routines.arm(draft, attacks, abilities, wielding="wield" in given)
    draft.sheet["powers"] = abilities.for_use()
    if monster.specials.abilities:
        draft.sheet["abilities"] = monster.specials.abilities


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
