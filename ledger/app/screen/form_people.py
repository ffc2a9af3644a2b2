"""Whom a form offers: only those of whom its command can be given, by side and by kind."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ledger.app.screen.form_choices import castable, usable
from ledger.core import levels, turns
from ledger.core.games import ruleset_of
from ledger.core.presets import tables_of
from ledger.grammar.forms import Field, Group
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY, Combatant
from ledger.model.money import coins_among, worth
from ledger.model.state import State
from ledger.model.things import things_of
from ledger.model.words import plural
from ledger.readers.words.matching import numbered
from ledger.readers.words.names import on_stage


def _is_alive(state: State, one: Combatant) -> bool:
    return not one.dead


def _is_in_the_party(state: State, one: Combatant) -> bool:
    return one.side == PARTY and not one.dead


def _can_attack(state: State, one: Combatant) -> bool:
    return bool(turns.able_attackers(state, [one]))


def _has_coins(one: Combatant) -> bool:
    return worth(coins_among(one.tallies)) > 0


_WHO: dict[str, Callable[[State, Combatant], object]] = {
    "attack attackers": _can_attack,
    "award names": _is_in_the_party,
    "bandage name": lambda state, one: one.wounds,
    "buy names": _is_in_the_party,
    "cast name": lambda state, one: turns.can_act(state, one) and castable(state, one),
    "drop name": lambda state, one: not one.dead and (one.hands.main or one.hands.offhand),
    "employer": _is_in_the_party,
    "flee blows": lambda state, one: one.side != PARTY and one.fighting and _can_attack(state, one),
    "flee carry": lambda state, one: one.side == PARTY and (one.fallen or one.helpless),
    "give from": lambda state, one: things_of(one) or _has_coins(one),
    "leave names": lambda state, one: True,
    "level name": lambda state, one: levels.can_level_up(tables_of(state.rules), one),
    "light name": lambda state, one: one.side == PARTY and turns.can_act(state, one),
    "morale names": lambda state, one: one.fighting and one.sheet.morale is not None,
    "pay names": lambda state, one: not one.dead and _has_coins(one),
    "pickup name": turns.can_act,
    "prepare name": lambda state, one: not one.dead and _has_slots(state, one),
    "rally names": lambda state, one: one.standing == "routed",
    "react by": _is_in_the_party,
    "react names": lambda state, one: one.side != PARTY and not one.dead,
    "sell names": lambda state, one: _is_in_the_party(state, one) and things_of(one),
    "stance name": lambda state, one: not one.dead and ruleset_of(state.rules).has_stance(one),
    "turn name": lambda state, one: turns.can_act(state, one) and _can_turn(state, one),
    "turn targets": lambda state, one: one.fighting and "undead" in one.sheet.traits,
    "unmark names": lambda state, one: one.marks,
    "use name": lambda state, one: turns.can_act(state, one) and usable(state, one),
    "wield name": turns.can_act,
}
"""Who may be named, by "command field" or else by "field". Any other field takes all the living."""


def _has_slots(state: State, one: Combatant) -> bool:
    row = levels.level_reached(tables_of(state.rules), one.sheet)
    return bool(row and any(row.slots))


def _can_turn(state: State, one: Combatant) -> bool:
    row = levels.level_reached(tables_of(state.rules), one.sheet)
    return bool(row and row.turning)


_OF_ANY_OF_THE_LIVING = ("check", "give", "heal", "hurt", "mark", "save")


def has_nobody_to_name(state: State, command: str) -> bool:
    """Return True if the command's form starts by asking who, and would offer nobody."""
    may_be_named = _WHO.get(f"{command} names") or _WHO.get(f"{command} name")
    if command in _OF_ANY_OF_THE_LIVING:
        may_be_named = _is_alive
    if may_be_named is None or (command == "pay" and worth(state.fund) > 0):
        return False
    return not any(may_be_named(state, one) for one in state.on_stage.values())


def names_people(field: Field, state: State) -> bool:
    return field.kind in ("one", "several") and any(one.name in field.choices for one in state.everyone)


def with_people(field: Field, command: str, state: State, subjects: Sequence[Combatant]) -> Field:
    """Return a field that names people, with only those whom it may name. `subjects` are named already."""
    may_be_named = _WHO.get(f"{command} {field.name}") or _WHO.get(field.name, _is_alive)
    able = [one for one in state.on_stage.values() if may_be_named(state, one)]
    if command == "enter":
        able = [*state.offstage.values()]
    elif field.name in ("from", "to") or (command, field.name) == ("attack", "targets"):
        able = [one for one in able if one not in subjects]
    if field.kind == "one":
        return field._replace(choices=tuple(one.name for one in able))
    sides = [[one for one in able if one.side == side] for side in dict.fromkeys(one.side for one in able)]
    people = tuple(_side(state, members) for members in sides)
    return field._replace(people=people, choices=_instead_of_people(field, state))


def _instead_of_people(field: Field, state: State) -> tuple[str, ...]:
    if field.name == "blows":
        return ("none",)
    has_a_use = "fund" in field.choices and (field.name == "to" or worth(state.fund) > 0)
    return ("fund",) if has_a_use else ()


def _side(state: State, members: list[Combatant]) -> Group | str:
    """Return those of one side. Any who differ only by their numbers, as goblin1 and goblin2 do, are one kind."""
    kinds: dict[str, list[Combatant]] = {}
    for one in members:
        kinds.setdefault(split[0].strip() if (split := numbered(one.name)) else one.name, []).append(one)
    parts = tuple(
        Group(plural(kind), _word_for(state, alike, plural(kind)), tuple(one.name for one in alike))
        if len(alike) > 1
        else alike[0].name
        for kind, alike in kinds.items()
    )
    side = members[0].side
    return Group(side, _word_for(state, members, side), parts) if len(parts) > 1 else parts[0]


def _word_for(state: State, members: list[Combatant], word: str) -> str:
    """Return the word if it names just those, apart from the dead, and otherwise all their names."""
    wanted = {one.id for one in members}
    with suppress(Refusal):
        if wanted == {who for who in on_stage(state).many(word) if who in wanted or not state.on_stage[who].dead}:
            return word
    return ",".join(one.name for one in members)
