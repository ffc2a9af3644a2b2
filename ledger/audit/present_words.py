"""Puts the differences between two states into words. A field with no wording of its own is told by its name."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import asdict

from ledger.audit.present import FieldDifference
from ledger.core.patches import difference
from ledger.core.phrases import effects, sheets, supplies, things
from ledger.core.phrases.rules_in_force import changes_in_words
from ledger.game.money.hirelings import wages_owed
from ledger.game.morale import owed_morale
from ledger.game.plans import encounter_in_words
from ledger.model import money
from ledger.model.combatant import Combatant, HitDice, Item
from ledger.model.state import State
from ledger.model.things import things_of
from ledger.model.words import counted
from ledger.queries import situation
from ledger.standing.uses import still_counted
from ledger.text.lines import roster

Facts: TypeAlias = Iterable[str]
"""Short statements. Those that hold in only one of the two states are told."""


def in_words(found: list[FieldDifference], before: State, after: State) -> Iterator[str]:
    """Yield a line for each difference in the campaign, and one for each combatant who differs."""
    for who, group in groupby(found, lambda each: each.who):
        differing = list(group)
        told = dict.fromkeys(_told(each, before, after) for each in differing)
        yield from told if who is None else [f"{differing[0].name}: {'; '.join(told)}"]


def _told(found: FieldDifference, before: State, after: State) -> str:
    if found.field == "rulebook":
        return f"The rules in force are different: {changes_in_words(difference(before.rules, after.rules))}"
    if found.field == "pending":
        waits = "A hit is now waiting for its choice: then damage, disarm or break."
        return waits if after.pending else "No hit is waiting for its choice."
    if found.field == "exists":
        return "now in the story" if found.now else "no longer in the story"
    for topic in _topics(found):
        was, now = (list(filter(None, topic(state))) for state in (before, after))
        if sorted(was) != sorted(now):
            gone, come = ([fact for fact in a if fact not in b] for a, b in ((was, now), (now, was)))
            return f"{', '.join(gone) or 'none'} → {', '.join(come) or 'none'}"
    label = found.field.removeprefix("sheet.").replace("_", " ").replace(".", ", ")
    was_, now_ = _differing_parts(found.was, found.now)
    return f"{label} {_plain(was_, before)} → {_plain(now_, after)}"


def _topics(found: FieldDifference) -> list[Callable[[State], Facts]]:
    """Return the ways of telling a field, of which the first that shows a difference is used."""
    if found.who is None:
        return [_OF_THE_CAMPAIGN[found.field]] if found.field in _OF_THE_CAMPAIGN else []
    topics = _OF_A_COMBATANT.get(found.field) or _OF_A_COMBATANT.get(found.field.partition(".")[0], ())
    return [partial(_about, topic, found.who) for topic in topics]


def _about(topic: Callable[[State, Combatant], Facts], who: str, state: State) -> Facts:
    one = state.find(who)
    return topic(state, one) if one else ()


def _differing_parts(was: Any, now: Any) -> tuple[Any, Any]:
    """Return two values without the keys or fields in which they agree."""
    if isinstance(was, Struct) and type(was) is type(now) and not isinstance(was, Item | HitDice):
        was, now = asdict(was), asdict(now)
    if isinstance(was, Mapping) and isinstance(now, Mapping):
        keys = [key for key in {**was, **now} if was.get(key) != now.get(key)]
        return {key: was.get(key) for key in keys}, {key: now.get(key) for key in keys}
    return was, now


def _plain(value: Any, state: State) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and (one := state.find(value)):
        return one.name
    if isinstance(value, Struct) and not isinstance(value, Item | HitDice):
        value = {name: each for name, each in asdict(value).items() if each}
    if isinstance(value, Mapping):
        return ", ".join(f"{_plain(key, state)} {_plain(each, state)}" for key, each in value.items()) or "none"
    if isinstance(value, tuple | list | frozenset):
        in_order = sorted(value) if isinstance(value, frozenset) else value
        return ", ".join(_plain(each, state) for each in in_order) or "none"
    return "none" if value is None or value == "" else str(value)


def _names(state: State, ids: Iterable[str]) -> str:
    wanted = set(ids)
    return roster(one.name for one in state.everyone if one.id in wanted) or "nobody"


def _time(state: State) -> Facts:
    into_the_turn = state.rules.base.rounds_per_turn - state.rounds_left_in_turn
    return [situation.clock(state) + (f" and {counted(into_the_turn, 'round')}" if into_the_turn else "")]


def _rooms(state: State) -> Iterator[str]:
    for title, room in state.rooms.items():
        contents = [*map(encounter_in_words, room.encounters), *(f"note: {note}" for note in room.notes)]
        yield f"plan {title} ({'; '.join(contents)}{'; met' if room.met else ''})"


_OF_THE_CAMPAIGN: dict[str, Callable[[State], Facts]] = {
    **dict.fromkeys(("session", "fight", "round.number"), lambda state: [situation.where(state)]),
    **dict.fromkeys(("clock", "recounted", "clock_set_by", "exploring.went_in"), _time),
    "round.initiative": lambda state: [f"initiative {_plain(state.round.initiative, state)}"],
    "round.order": lambda state: [
        f"order {'; then '.join(_names(state, step) for step in state.round.order) or 'none'}"
    ],
    "round.acted": lambda state: [f"acted this round: {_names(state, state.round.acted)}"],
    "round.engaged": lambda state: [f"attacked or were attacked this round: {_names(state, state.round.engaged)}"],
    "round.hurt": lambda state: [f"hurt this round: {_names(state, state.round.hurt)}"],
    "round.felled_by": lambda state: [f"fell this round: {_names(state, state.round.felled_by)}"],
    "round.failed_a_save": lambda state: [f"failed a save this round: {_names(state, state.round.failed_a_save)}"],
    "round.sitting_out": lambda state: [f"sitting out: {_names(state, state.round.sitting_out)}"],
    "exploring.turns": lambda state: [f"{counted(state.exploring.turns, 'turn')} explored"],
    "exploring.since_rest": lambda state: [f"{counted(state.exploring.since_rest, 'turn')} since a rest"],
    "exploring.days_on_the_road": lambda state: [f"{counted(state.exploring.days_on_the_road, 'day')} on the road"],
    "spare_lights": lambda state: [situation.spare_lights(state) or "no light put out or dropped"],
    "spoils": lambda state: [f"{state.spoils.xp:,} XP to award, for {counted(state.spoils.foes, 'foe')}"],
    "fund": lambda state: [f"the fund has {money.in_words(state.fund)}"],
    "borne": lambda state: [f"morale due: {_names(state, (one.id for one in owed_morale(state)))}"],
    "in_the_dark": lambda state: ["in the dark"] if state.in_the_dark else [],
    "wanderers": lambda state: (
        ["; ".join(["wandering monsters to meet", *state.wanderers.lines])] if state.wanderers else []
    ),
    "book": lambda state: [f"book entry {each.name} ({each.text})" for each in state.book],
    "rooms": _rooms,
    "clashes": lambda state: [f"{one} and {other} have come to blows" for one, other in sorted(state.clashes)],
}


def _hp(state: State, one: Combatant) -> Facts:
    return [f"hp {one.hp}/{one.sheet.max_hp}"]


def _troubles(state: State, one: Combatant) -> Facts:
    return sheets.troubles(state, one)


def _marks_in_full(state: State, one: Combatant) -> Facts:
    for mark, ends in one.conditions:
        left = [] if ends is None else [sheets.duration(max(0, ends - state.clock), state.rules)]
        yield f"{mark.label} ({', '.join([*effects.condition(mark), *left])})"


def _death(state: State, one: Combatant) -> Facts:
    if not one.dead:
        return ["alive"]
    return [f"dead ({one.died_of or 'by a ruling'}) for {sheets.duration(state.clock - one.died_at, state.rules)}"]


def _gear(state: State, one: Combatant) -> Facts:
    return [sheets.gear(state, one)]


def _items(state: State, one: Combatant) -> Facts:
    return [
        supplies.described(thing) for thing in things_of(one) if thing.item and (thing.item.magic or thing.item.worn)
    ]


def _armament(state: State, one: Combatant) -> Facts:
    return [sheets.armament(state.rules, one)]


def _figures(state: State, one: Combatant) -> Facts:
    return (text for part, text in sheets.figures_of(state.rules, one).items() if part != "hp")


_OF_A_COMBATANT: dict[str, tuple[Callable[[State, Combatant], Facts], ...]] = {
    **dict.fromkeys(("hp", "sheet.max_hp"), (_hp,)),
    **dict.fromkeys(("standing", "wakes_at", "wounds"), (_troubles,)),
    "conditions": (_troubles, _marks_in_full),
    **dict.fromkeys(("hands", "dropped", "broken", "sheet.strikes"), (_gear, _armament, _items)),
    "absence": (lambda state, one: [f"off stage, {one.absence}" if one.absence else "on stage"],),
    "tallies": (lambda state, one: [f"{amount:,} {word}" for word, amount in one.tallies.items()],),
    "items": (lambda state, one: [things.some(count, item) for item, count in one.items.items()],),
    "slots_spent": (lambda state, one: [f"slots {'/'.join(map(str, supplies.slots_left(state.rules, one)))}"],),
    "xp_counted_in": (
        lambda state, one: ["not yet counted for XP" if one.xp_counted_in is None else "counted for XP"],
    ),
    "rule_uses": (
        lambda state, one: [
            f"{counted(n, 'use')} of {rule}"
            for rule, n in Counter(use.rule for use in still_counted(state, one)).items()
        ],
    ),
    "wages": (lambda state, one: [f"owed {money.in_words(money.in_coins(wages_owed(state, one)))} in wages"],),
    "sheet.employer": (lambda state, one: [f"works for {_names(state, [one.sheet.employer or ''])}"],),
    **dict.fromkeys(("died_at", "died_of"), (_death,)),
    "excess": (lambda state, one: [f"{one.excess} damage past 0 hp"],),
    "sheet.name": (lambda state, one: [f"called {one.name}"],),
    "sheet.side": (lambda state, one: [f"on the side of the {one.side}"],),
    "sheet": (_figures,),
}
