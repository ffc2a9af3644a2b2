"""Reads the standing rules in a spell's or an item's entry."""

from msgspec.structs import replace

from ledger.model.book import EffectClauses, EffectFigures, Entry
from ledger.model.facts import AllOf
from ledger.model.standing import Ability, Branch
from ledger.model.state import State
from ledger.readers.catalogue.entries import is_built_in
from ledger.readers.catalogue.written_rules import without_rules
from ledger.readers.effects import effects

WHILE_IN_USE = ("while worn", "while wielded")
"""The headings of the rules that an item gives its bearer."""


def read_entry(state: State, entry: Entry) -> tuple[list[str], EffectFigures]:
    """Return an entry's plain clauses, and the figures that its rules give.

    A rule with no name goes on the effect's mark. One that is called `then` gives steps for each whom it affects.
    """
    plain, written = without_rules(entry.text)
    figures = EffectFigures()
    if not written:
        return effects.clauses(plain), figures
    from ledger.readers.rules.abilities import WrittenAbility, read_abilities
    from ledger.readers.rules.effects import described

    texts = [WrittenAbility(entry.name, inside) for _, inside in written]
    abilities = read_abilities(None if is_built_in(entry) else state, texts, on_a_mark=True)
    for (heading, inside), ability in zip(written, abilities, strict=True):
        if heading.lower() in WHILE_IN_USE:
            continue
        if heading.lower() == "then":
            steps = tuple(Branch(AllOf(each.facts), each.steps) for each in ability.parts)
            figures = replace(figures, then=steps, about=ability.about or inside)
        else:
            figures = replace(figures, rules=(*(figures.rules or ()), *described(ability.parts, ability.about)))
    return effects.clauses(plain), figures


def read_borne(state: State, entry: Entry) -> tuple[Ability, ...]:
    """Return the rules that an item gives whoever wears or wields it, as one ability."""
    written = [inside for heading, inside in without_rules(entry.text)[1] if heading.lower() in WHILE_IN_USE]
    if not written:
        return ()
    from ledger.readers.rules.abilities import WrittenAbility, read_abilities

    return tuple(
        read_abilities(None if is_built_in(entry) else state, [WrittenAbility(entry.name, "; ".join(written))])
    )


def with_rules(does: EffectClauses, rules: EffectFigures) -> EffectClauses:
    """Return the clauses with the figures that the entry's rules give laid over their own."""
    return replace(does, figures=does.figures.overlaid(rules))
