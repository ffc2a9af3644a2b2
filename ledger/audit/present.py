"""Finds how two states differ. Every field is compared unless it is named here, so a new one cannot be forgotten."""

from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict, replace

from ledger.core.patches import in_full
from ledger.game.morale import owed_morale
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.state import Chapter, Round, State
from ledger.model.words import normalize
from ledger.standing.uses import still_counted

ABOUT_THE_LOG = ("rules_number", "joined", "scripts", "secrets", "answered", "names", "disputes")
"""Fields of the state that only count or index what has been recorded."""


class FieldDifference(NamedTuple):
    """One field, of the campaign or of a combatant, that differs between two states."""

    who: Id | None
    """None for the campaign as a whole."""
    name: str | None
    field: str
    was: Any
    now: Any


def differences(before: State, after: State) -> list[FieldDifference]:
    """Return each field of the campaign, and then of each combatant, that is not the same in both states."""
    found = [FieldDifference(None, None, *each) for each in _unequal(_campaign(before), _campaign(after))]
    for who, one in {**before.on_stage, **before.offstage, **after.on_stage, **after.offstage}.items():
        old, new = before.find(who), after.find(who)
        if old is None or new is None:
            found.append(FieldDifference(who, one.name, "exists", old is not None, new is not None))
        else:
            unequal = _unequal(_combatant(before, old), _combatant(after, new))
            found += [FieldDifference(who, one.name, *each) for each in unequal]
    return found


def _unequal(old: dict[str, Any], new: dict[str, Any]) -> list[tuple[str, Any, Any]]:
    return [(field, old[field], new[field]) for field in old if old[field] != new[field]]


def _campaign(state: State) -> dict[str, Any]:
    fields = {
        name: value for name, value in asdict(state).items() if name not in (*ABOUT_THE_LOG, "on_stage", "offstage")
    }
    fields |= {
        "rulebook": in_full(state.rules),
        "session": _chapter(state.session),
        "fight": _chapter(state.fight),
        # What is noted outside a round bears on nothing.
        "round": state.round if state.round.number else Round(),
        "recounted": (state.turns, state.rounds_left_in_turn),
        "book": {(entry.section, normalize(entry.name)): entry for entry in state.book},
        "borne": [one.id for one in owed_morale(state)],
    }
    # Who is owed a morale check covers this too.
    del fields["borne_alone"]
    return _opened(fields, "round", "exploring")


def _chapter(chapter: Chapter) -> Chapter:
    return chapter if chapter.open else Chapter(chapter.number)


def _combatant(state: State, one: Combatant) -> dict[str, Any]:
    """Return their fields, with each time counted from now: a clock that has moved does not change what is left."""

    def from_now(time: int | None) -> int | None:
        return None if time is None else time - state.clock

    yesterday = state.clock - state.rounds_in_a_day
    now = replace(
        one,
        joined=0,
        left_fight=one.left_fight if state.fight.open and one.left_fight == state.fight.number else None,
        wakes_at=from_now(one.wakes_at),
        wounded_at=from_now(one.wounded_at),
        conditions=tuple((mark, from_now(ends)) for mark, ends in one.conditions),
        uses=tuple((power, when - state.clock) for power, when in one.uses if when > yesterday),
        rule_uses=tuple(replace(use, at=0) for use in still_counted(state, one)),
    )
    return _opened(asdict(now), "sheet")


def _opened(fields: dict[str, Any], *names: str) -> dict[str, Any]:
    """Return the fields with those of the named structs in their place, as sheet.level."""
    opened: dict[str, Any] = {}
    for name, value in fields.items():
        if name in names and isinstance(value, Struct):
            opened |= {f"{name}.{inner}": each for inner, each in asdict(value).items()}
        else:
            opened[name] = value
    return opened
