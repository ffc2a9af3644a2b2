"""Which spells a caster has, and which one their words mean."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.core import levels
from ledger.core.decision import Decision
from ledger.core.games import ruleset_of
from ledger.core.presets import tables_of
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import Combatant
from ledger.model.effects import Spell
from ledger.model.state import State
from ledger.readers.book import naming
from ledger.readers.catalogue.entries import could_be, entries
from ledger.readers.words.matching import did_you_mean


def check_game_has_spells(state: State) -> None:
    """Refuse if the campaign's game has no spells."""
    if not ruleset_of(state.rules).has_spells():
        raise Refusal("Dungeons of Olde has no spells here.", "Rule on magic with `hurt`, `heal` or `mark`.")


def slots_at(slots: Sequence[int], level: int) -> int:
    """Return the number of slots for spells of one level, given the numbers for each level from the first."""
    return slots[level - 1] if level <= len(slots) else 0


def check_list(decision: Decision, one: Combatant, spell: Spell) -> None:
    """Refuse, unless forced, if the spell is not on the list of the caster's class."""
    if levels.spell_list(decision.tables(), one.sheet) != spell.list:
        cause = f"{spell.name} is a {spell.list}'s spell, which a {one.sheet.class_name} cannot cast."
        decision.forbid("slots", one, cause, "If it is read from a scroll, add --scroll.")


def spell_meant(
    state: State, one: Combatant, names: list[str], words: Sequence[str], from_memory: bool = True
) -> Spell:
    """Return the spell that the caster means, out of the `names` that their words could stand for, or refuse.

    It prefers one on their class's list and then, if it is cast from memory, one that they have prepared or have slots
    for.
    """
    from ledger.readers.book.spells import versions

    known, tables = entries(state.book, "spells"), tables_of(state.rules)
    if not names:
        hint = did_you_mean(naming.likeliest(words, known), known) or "`book spells` lists them."
        raise Refusal(f'There is no spell "{" ".join(words)[: limits.NAME]}" in the book.', hint)
    spells = [spell for name in names for spell in versions(state, known[name])]
    spells = [each for each in spells if each.list == levels.spell_list(tables, one.sheet)] or spells
    if from_memory:
        # What is spent still counts, or the same words would cast another spell the second time.
        slots = levels.slots_left(tables, replace(one, slots_spent=()))
        spells = [each for each in spells if {each.name, each.reverse} & {*one.prepared}] or spells
        spells = [each for each in spells if each.level <= len(slots)] or spells
    if len(left := [*dict.fromkeys(each.name for each in spells)]) > 1:
        raise could_be(" ".join(words), left, "Type more of the spell's name.")
    return spells[0]
