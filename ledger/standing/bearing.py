"""Finds the rules that someone bears: those of their marks, abilities and things, and then the house rules."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.blow import Blow
from ledger.core.class_abilities import by_class
from ledger.core.games import ruleset_of
from ledger.model.combatant import Combatant, Item
from ledger.model.facts import Fact, Is
from ledger.model.rulebook import Rulebook
from ledger.model.standing import RULE_KEY, Ability, Condition, Moment, NamedRule, PutMark, Rule, nodes_in
from ledger.model.state import State
from ledger.model.things import item_abilities
from ledger.standing.situation import Situation
from ledger.standing.step_words import WITH_NOBODY_ELSE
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
    is_an_ability: bool = False

    def key_for(self, figure: str) -> str:
        """Return the key that its change to a figure has as a modifier."""
        if self.mark is None:
            return self.name if self.is_a_setting else RULE_KEY + self.name
        protects = self.rule.when == "attacked" and figure in ("to hit", "at worst")
        return "protection" if protects else "condition"


def borne_at(rules: Rulebook, one: Combatant, moment: Moment, blow: Blow | None = None) -> tuple[Borne, ...]:
    """Return the rules that someone bears for one moment, in the order in which they apply.

    For a blow of theirs, they bear its weapon's rules even if it is a stowed one.
    """
    weapon = blow.arm.item if blow and blow.attacker.id == one.id else None
    house = _by_moment(tuple(rules.standing.items())).get(moment, ()) if rules.standing else ()
    own = _abilities_by_moment(abilities_of(rules, one, weapon)).get(moment, ())
    if not one.conditions:
        return own + house
    return (*(each for each in _on_marks(one) if each.rule.when == moment), *own, *house)


def abilities_of(rules: Rulebook, one: Combatant, *drawn: Item | None) -> tuple[Ability, ...]:
    """Return someone's own abilities, their class's, and those of what they wield, wear or have `drawn`."""
    return one.sheet.abilities + ruleset_of(rules).abilities(one.sheet.class_name) + item_abilities(one, *drawn)


def bears_any(state: State, given: tuple[str, ...], *group: Combatant) -> bool:
    """Return True unless it is plain that no rule bears on them, which is the usual case and has to be quick."""
    if given or state.circumstances or state.rules.standing:
        return True
    for one in group:
        if one.conditions or one.sheet.abilities or one.circumstances or one.sheet.class_name in by_class():
            return True
        if item_abilities(one, *one.hands.carried):
            return True
    return False


def as_borne(now: Situation, borne: Borne) -> Situation:
    """Return the situation for one rule. At a moment with nobody else, a mark's other party is whoever it is by."""
    if borne.mark is None or now.moment not in WITH_NOBODY_ELSE:
        return now
    return replace(now, other=now.state.on_stage.get(borne.mark.by or ""))


def all_borne(state: State) -> Iterator[Borne]:
    """Yield every rule that anyone on stage bears, or that those could put on them."""
    borne = [*_in_order(tuple(state.rules.standing.items()))]
    borne += [each for one in state.on_stage.values() for each in _on_marks(one)]
    abilities = (each for one in state.on_stage.values() for each in abilities_of(state.rules, one))
    borne += _of_abilities(tuple(dict.fromkeys(abilities)))
    for each in borne:
        yield each
        put = (node.condition for node in nodes_in(each.rule.steps) if isinstance(node, PutMark))
        borne += [Borne(mark.label, part, rule, mark) for mark in put for part, rule in enumerate(mark.rules)]


@lru_cache(maxsize=4096)
def circumstances_in(rule: Rule | Fact) -> tuple[str, ...]:
    """Return the circumstances that a rule, or one of its facts, asks about."""
    asked = (node for node in nodes_in([rule]) if isinstance(node, Is) and node.word == "circumstance")
    return tuple(dict.fromkeys(name for node in asked for name in node.names))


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
    return _grouped(_in_order(house))


def _of_abilities(abilities: tuple[Ability, ...]) -> Iterator[Borne]:
    for each in abilities:
        yield from (Borne(each.name, part, rule, is_an_ability=True) for part, rule in enumerate(each.parts))


@lru_cache(maxsize=1024)
def _abilities_by_moment(abilities: tuple[Ability, ...]) -> dict[Moment, tuple[Borne, ...]]:
    return _grouped(_of_abilities(abilities))


def _grouped(borne: Iterable[Borne]) -> dict[Moment, tuple[Borne, ...]]:
    found: dict[Moment, tuple[Borne, ...]] = {}
    for each in borne:
        found[each.rule.when] = (*found.get(each.rule.when, ()), each)
    return found
