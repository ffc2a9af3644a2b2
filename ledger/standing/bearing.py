"""Finds the rules that someone bears: those on their marks, and then the house rules."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ledger.model.combatant import Combatant
from ledger.model.facts import Fact, Is
from ledger.model.rulebook import Rulebook
from ledger.model.standing import RULE_KEY, Condition, Moment, NamedRule, PutMark, Rule, nodes_in
from ledger.model.state import State
from ledger.standing.words import CIRCUMSTANCES


class Borne(NamedTuple):
    """One part of a rule, with where it comes from."""

    name: str
    part: int
    rule: Rule
    mark: Condition | None = None
    """The mark that carries it. Its label is then the name."""
    is_a_setting: bool = False
    """It is one of Affray's own rules, which keep their own keys and events."""

    def key_for(self, figure: str) -> str:
        """Return the key that its change to a figure has as a modifier."""
        if self.mark is None:
            return self.name if self.is_a_setting else RULE_KEY + self.name
        protects = self.rule.when == "attacked" and figure in ("to hit", "at worst")
        return "protection" if protects else "condition"


def borne_at(rules: Rulebook, one: Combatant, moment: Moment) -> tuple[Borne, ...]:
    """Return the rules that someone bears for one moment, in the order in which they apply."""
    house = _by_moment(tuple(rules.standing.items())).get(moment, ()) if rules.standing else ()
    if not one.conditions:
        return house
    return (*(each for each in _on_marks(one) if each.rule.when == moment), *house)


def all_borne(state: State) -> Iterator[Borne]:
    """Yield every rule that anyone on stage bears, or that those could put on them."""
    borne = [*_in_order(tuple(state.rules.standing.items()))]
    borne += [each for one in state.on_stage.values() for each in _on_marks(one)]
    for each in borne:
        yield each
        put = (node.condition for node in nodes_in(each.rule.steps) if isinstance(node, PutMark))
        borne += [Borne(mark.label, part, rule, mark) for mark in put for part, rule in enumerate(mark.rules)]


def circumstances_in(rule: Rule | Fact) -> list[str]:
    """Return the circumstances that a rule, or one of its facts, asks about."""
    asked = (node for node in nodes_in([rule]) if isinstance(node, Is) and node.word == "circumstance")
    return [*dict.fromkeys(name for node in asked for name in node.names)]


def circumstances(state: State) -> dict[str, str]:
    """Return each circumstance that a rule in play asks about, with its meaning."""
    meanings = CIRCUMSTANCES | {
        name: text for rule in state.rules.standing.values() for name, text in rule.circumstances
    }
    return {name: meanings.get(name, "") for each in all_borne(state) for name in circumstances_in(each.rule)}


def in_order(rules: Rulebook) -> dict[str, NamedRule]:
    """Return the house rules in the order in which they were written."""
    return dict(sorted(rules.standing.items(), key=lambda each: each[1].order))


def _on_marks(one: Combatant) -> Iterator[Borne]:
    return (Borne(mark.label, part, rule, mark) for mark, _ in one.conditions for part, rule in enumerate(mark.rules))


def _in_order(house: tuple[tuple[str, NamedRule], ...]) -> Iterator[Borne]:
    for name, named in sorted(house, key=lambda each: each[1].order):
        yield from (Borne(name, part, rule) for part, rule in enumerate(named.parts))


@lru_cache(maxsize=64)
def _by_moment(house: tuple[tuple[str, NamedRule], ...]) -> dict[Moment, tuple[Borne, ...]]:
    found: dict[Moment, tuple[Borne, ...]] = {}
    for each in _in_order(house):
        found[each.rule.when] = (*found.get(each.rule.when, ()), each)
    return found
