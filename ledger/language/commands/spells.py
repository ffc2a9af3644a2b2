"""`cast` and `prepare`."""

import re
from collections.abc import Sequence

import click
from msgspec.structs import replace

from ledger.language.book import naming
from ledger.language.book.entries import could_be, entries
from ledger.language.book.spells import versions
from ledger.language.grammar import completion
from ledger.language.grammar.declaring import play
from ledger.language.grammar.options import dice_option
from ledger.language.words import values
from ledger.language.words.finder import Finder
from ledger.language.words.matching import did_you_mean
from ledger.model import limits
from ledger.model.combatant import Combatant
from ledger.model.commands import Cast, Prepare
from ledger.model.effects import Spell
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.rules import levels
from ledger.rules.presets import tables_of
from ledger.rules.quoting import quoted

_TIMES_AFTER = re.compile(r"(?i)(?<![0-9])(?<![0-9] )[x×*] ?([0-9]+)\b|\(([0-9]+)\)")
_TIMES_BEFORE = re.compile(r"(?i)(?<![×0-9])([0-9]+) ?(?:[×*]|x\b)|^ *([0-9]+) ")


@play("cast odo cure light wounds brom 4", "cast mira fireball orcs --scroll --level 6", faces_after="words")
@click.argument("name", shell_complete=completion.name)
@click.argument("words", nargs=-1, required=True, metavar="SPELL [TARGETS] [FACES]", shell_complete=completion.casting)
@dice_option
@click.option("--scroll", is_flag=True, help="It is read from a scroll, and spends no slot.")
@click.option("--level", metavar="N", help="The caster's level, if not their own.")
@click.option("--lost", is_flag=True, help="It is spoilt, and spent to no effect.")
def cast(find: Finder, name: str, words: tuple[str, ...], scroll: bool, level: str | None, lost: bool) -> Cast:
    """Cast a spell, which spends a slot. With no targets it falls on the caster.

    Part of its name will do, and a reversed spell goes by its own. Dice come in the order hd, damage or hp, each
    save, duration. `book SPELL` says what Affray rules.
    """
    one, known = find.on_stage.one(name), entries(find.state.book, "spells")
    if not words:
        raise Refusal("No spell is named.", "Put it after the caster: cast mira sleep orcs")
    found, count = naming.leading(words, known, find)
    spell = _meant(find.state, one, found, words[:count] or words, from_memory=not scroll)
    at_level = None if level is None else values.number(level, "The caster's level", 1, limits.CASTER_LEVEL)
    return Cast(one.id, spell, naming.targets(find, words[count:]), at_level, scroll, lost)


@play("prepare odo cure light x2, bless", "prepare mira none")
@click.argument("name", shell_complete=completion.name)
@click.argument("spells", nargs=-1, required=True, metavar="SPELL...", shell_complete=completion.spell)
def prepare(find: Finder, name: str, spells: tuple[str, ...]) -> Prepare:
    """Choose today's spells, within the slots. For two of one, name it twice or add x2.

    It is optional: with no list, or after `none`, they may cast any spell of their class while slots last.
    """
    one, text = find.on_stage.one(name), " ".join(spells)
    if text.lower() in ("none", "nothing"):
        return Prepare(one.id, ())
    afresh = replace(one, prepared=(), ready=(), slots_spent=())
    chosen = [spell for part in re.split(r"[,;]", text) for spell in _listed(find.state, afresh, part)]
    if not chosen:
        raise Refusal("No spell is named.", f"To clear the list: prepare {quoted(name)} none")
    limits.at_most(limits.PREPARED, len(chosen), "spells in a list")
    return Prepare(one.id, tuple(chosen))


def _listed(state: State, one: Combatant, text: str) -> list[Spell]:
    """Names with only spaces between. A count stands before its spell as 2×, or after it as ×2."""
    words = _TIMES_BEFORE.sub(r" \1\2× ", _TIMES_AFTER.sub(r" ×\1\2 ", text)).split()
    known, times = entries(state.book, "spells"), 1
    chosen: list[Spell] = []
    while words:
        count = 1
        if words[0].endswith("×") or (words[0].startswith("×") and chosen):
            times = values.number(words[0].strip("×"), "The count", 1, limits.PREPARED)
            if words[0].startswith("×"):
                chosen, times = chosen + chosen[-1:] * (times - 1), 1
        elif words[0].lower() not in ("and", "&"):
            found, count = naming.leading(words, known)
            chosen, times = chosen + [_meant(state, one, found, words[:count] or words)] * times, 1
        limits.at_most(limits.PREPARED, len(chosen), "spells in a list")
        words = words[count:]
    if times > 1:
        raise Refusal(f"No spell follows {times}×.", f"Put the count after its name, as x{times}.")
    return chosen


def _meant(state: State, one: Combatant, names: list[str], words: Sequence[str], from_memory: bool = True) -> Spell:
    """Of several, the one on the caster's list, and then the one that they have prepared or can cast."""
    known, tables = entries(state.book, "spells"), tables_of(state.rules)
    if not names:
        hint = did_you_mean(naming.likeliest(words, known), known) or "`book spells` lists them."
        raise Refusal(f'There is no spell "{" ".join(words)[: limits.NAME]}" in the book.', hint)
    spells = [spell for name in names for spell in versions(state, known[name])]
    spells = [each for each in spells if each.list == levels.spell_list(tables, one.sheet)] or spells
    if from_memory:
        # What is spent still counts, or the same words would cast another spell the second time.
        slots = levels.slots_left(tables, replace(one, slots_spent=()))
        spells = [each for each in spells if each.name in one.prepared] or spells
        spells = [each for each in spells if each.level <= len(slots)] or spells
    if len(left := [*dict.fromkeys(each.name for each in spells)]) > 1:
        raise could_be(" ".join(words), left, "Type more of the spell's name.")
    return spells[0]
