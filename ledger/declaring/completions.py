"""The words that a parameter may take in the campaign as it stands, for completion and for forms."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias, get_args

from msgspec import to_builtins

from ledger.core.games import ruleset_of
from ledger.core.presets import adventuring_of, all_tables_of
from ledger.core.prices import price_list
from ledger.model.adventuring import AbilityName
from ledger.model.book import SECTIONS, Section
from ledger.model.combatant import Trait
from ledger.model.state import State
from ledger.readers.words.rule_names import known_circumstances, rules_to_choose
from ledger.standing.bearing import all_borne

Words: TypeAlias = Callable[[State], Iterable[str]]


class Completion(NamedTuple):
    """The functions that list a parameter's possible words."""

    words: Words
    then: Words | None = None
    """For a parameter of many words: what may follow the first."""
    takes_names: bool = False
    """If True, the parameter is a list of combatants and sides."""


def _settings(state: State) -> Iterable[str]:
    from ledger.readers.settings.shapes import figure_names

    settings = to_builtins(ruleset_of(state.rules).settings() or {})
    return (f"{name}=" for name in (*settings, *figure_names()))


def _fields(state: State) -> Iterable[str]:
    from ledger.readers.sheets.sheet_fields import FIELDS

    return (f"{key}=" for key in FIELDS)


def _means(state: State) -> Iterable[str]:
    return [*(strike.name for one in state.on_stage.values() for strike in one.sheet.strikes), *state.rules.weapons]


def _in_the_book(state: State, *sections: Section) -> Iterable[str]:
    from ledger.readers.catalogue.entries import entries

    return [name for section in sections for name in entries(state.book, section)]


def _without_brackets(state: State, *sections: Section) -> Iterable[str]:
    return [name.replace("(", "").replace(")", "") for name in _in_the_book(state, *sections)]


def _encounters(state: State) -> Iterable[str]:
    return [*state.rooms, *_without_brackets(state, "monsters")]


def _usable(state: State) -> Iterable[str]:
    own = (name for one in state.on_stage.values() for name in (*(each.name for each in one.sheet.powers), *one.items))
    return [*own, *(each.rule.called for each in all_borne(state) if each.rule.called)]


def _library(state: State) -> Iterable[str]:
    from ledger.readers.rules.library import names

    return names()


name = Completion(lambda state: (one.name for one in state.on_stage.values() if not one.dead))
names = Completion(
    lambda state: (word for one in state.on_stage.values() if not one.dead for word in (one.name, one.side)),
    takes_names=True,
)
purses = Completion(lambda state: [*names.words(state), "fund"], takes_names=True)
absent = Completion(lambda state: (one.name for one in state.offstage.values()), takes_names=True)
weapon = Completion(lambda state: state.rules.weapons)
means = Completion(_means)
encounter = Completion(_encounters)
using = Completion(_usable, then=names.words)
spell = Completion(lambda state: _in_the_book(state, "spells"))
casting = Completion(spell.words, then=names.words)
table = Completion(lambda state: [*_in_the_book(state, "wandering"), "none"])
check = Completion(lambda state: [*adventuring_of(state.rules).checks, *get_args(AbilityName), "loyalty"])
terrain = Completion(lambda state: adventuring_of(state.rules).terrain)
offhand = Completion(lambda state: [*state.rules.offhand, *state.rules.weapons, "none"])
armor = Completion(lambda state: state.rules.armor)
class_ = Completion(lambda state: ruleset_of(state.rules).classes())
trait = Completion(lambda state: get_args(Trait))
thing = Completion(
    lambda state: [*(name for one in state.on_stage.values() for name in one.items), *state.rules.weapons]
)
goods = Completion(lambda state: [*price_list(state.rules, all_tables_of(state.rules)), *thing.words(state)])
dropped = Completion(lambda state: (each.item.name for one in state.on_stage.values() for each in one.dropped))
label = Completion(lambda state: (each.label for one in state.on_stage.values() for each, _ in one.conditions))
field = Completion(_fields)
setting = Completion(_settings)
room = Completion(lambda state: state.rooms)
monster = Completion(lambda state: (name for name in _encounters(state) if name not in state.rooms))
entry = Completion(lambda state: _without_brackets(state, *SECTIONS))
own_entry = Completion(lambda state: (each.name for each in state.book))
circumstance = Completion(known_circumstances)
choice = Completion(rules_to_choose)
house_rule = Completion(lambda state: state.rules.standing)
library_rule = Completion(_library)
