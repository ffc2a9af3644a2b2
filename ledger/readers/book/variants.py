"""Builds a monster's whole figures from its entry and the entries that it is like."""

from functools import reduce

from msgspec import UNSET
from msgspec.structs import replace

from ledger.model.book import BasicFigures, Entry, MonsterFigures, SpecialFigures
from ledger.model.state import State
from ledger.readers.book.monster_reading import read_monster
from ledger.readers.catalogue.entries import entries, is_built_in, lineage

_REMARKS_THAT_REPLACE = ("move", "appearing", "treasure")


def figures_of(state: State, entry: Entry) -> MonsterFigures:
    """Return the entry's stored figures, or read its text if it has none."""
    if isinstance(entry.figures, MonsterFigures):
        return entry.figures
    return read_monster(state, entry.text, variant=bool(entry.like), is_built_in=is_built_in(entry))


def whole_monster(state: State, entry: Entry) -> MonsterFigures:
    """Return the entry's figures, laid over those of the entries that it is like."""
    return reduce(varied, (figures_of(state, each) for each in lineage(entry, entries(state.book, "monsters"))))


def varied(model: MonsterFigures, variant: MonsterFigures) -> MonsterFigures:
    """Return the model's figures with the variant's laid over them."""
    replaced = {each.kind for each in variant.remarks if each.kind in _REMARKS_THAT_REPLACE}
    return MonsterFigures(
        _varied_basics(model.basics, variant.basics),
        variant.attacks or model.attacks,
        _varied_specials(model.specials, variant.specials),
        (*(each for each in model.remarks if each.kind not in replaced), *variant.remarks),
    )


def _varied_basics(model: BasicFigures, variant: BasicFigures) -> BasicFigures:
    if variant.hit_dice not in (UNSET, model.hit_dice):
        # These went with the old hit dice.
        model = replace(model, hp=UNSET, thac0=UNSET, xp=UNSET, saves=UNSET, save_as=UNSET)
    if variant.save_as:
        model = replace(model, saves=UNSET)
    return model.overlaid(variant)


def _varied_specials(model: SpecialFigures, variant: SpecialFigures) -> SpecialFigures:
    regeneration = variant.regeneration or model.regeneration
    if model.regeneration and variant.regeneration:
        regeneration = model.regeneration.overlaid(variant.regeneration)
    return SpecialFigures(
        tuple(dict.fromkeys(model.traits + variant.traits)),
        tuple(dict.fromkeys(model.harmed_only_by + variant.harmed_only_by)),
        model.immune | variant.immune,
        regeneration,
        model.powers + variant.powers,
        model.unruled + variant.unruled,
        variant.own_powers + model.own_powers,
        tuple({each.name: each for each in model.abilities + variant.abilities}.values()),
    )
