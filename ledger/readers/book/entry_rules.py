"""Reads the standing rules in a spell's or an item's entry."""

from msgspec.structs import replace

from ledger.model.book import EffectClauses, EffectFigures
from ledger.model.facts import AllOf
from ledger.model.standing import Branch
from ledger.model.state import State
from ledger.readers.catalogue.written_rules import without_rules
from ledger.readers.effects import effects


def read_entry(state: State, text: str, name: str) -> tuple[list[str], EffectFigures]:
    """Return an entry's plain clauses, and the figures that its rules give.

    A rule with no name goes on the effect's mark. One that is called `then` gives steps for each whom it affects.
    """
    plain, written = without_rules(text)
    figures = EffectFigures()
    if not written:
        return effects.clauses(plain), figures
    from ledger.readers.rules.abilities import names_for_an_entry, read_ability

    names = names_for_an_entry(state, [text])
    for heading, inside in written:
        ability = read_ability(name, inside, names, on_a_mark=True)
        if heading.lower() == "then":
            steps = tuple(Branch(AllOf(each.facts), each.steps) for each in ability.parts)
            figures = replace(figures, then=steps, about=ability.about or inside)
        else:
            first, *rest = ability.parts
            parts = (replace(first, text=ability.about), *(replace(each, text="") for each in rest))
            figures = replace(figures, rules=(*(figures.rules or ()), *(parts if ability.about else ability.parts)))
    return effects.clauses(plain), figures


def with_rules(does: EffectClauses, rules: EffectFigures) -> EffectClauses:
    return replace(does, figures=does.figures.overlaid(rules))
