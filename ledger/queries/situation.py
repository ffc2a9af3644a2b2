"""The time, the light and whatever is due: for the top of `status`, and the shell's bottom line."""

from math import ceil
from typing import Any, NamedTuple

from ledger.core import calendar, turns
from ledger.core.phrases import sheets, sums
from ledger.game import disputes
from ledger.game.burning_lights import Lit, lights
from ledger.game.due import Due, due, due_in_words
from ledger.game.spare_lights import rounds_left
from ledger.model.state import State
from ledger.model.words import counted
from ledger.text.lines import fitted, printable, roster, width_of

BETWEEN = " | "
_SHORTEST_LIST = 30
"""The columns that a list of names keeps before something less pressing is given room."""


class _Part(NamedTuple):
    """A part of the bottom line. An empty one is left out."""

    text: str
    is_list: bool = False
    """True if it is a list of names, which may be cut short."""


def clock(state: State) -> str:
    """Return the day and the time of day, and the turn that is under way if the party is exploring."""
    turn = calendar.turn_inside(state)
    return calendar.day_and_time(state) + (f", turn {turn}" if turn else "")


def spare_lights(state: State) -> str:
    """Name the lights that are put out or on the ground, with the time that each has left."""
    described = [
        f"{owner.name}'s {each.label} ({'out' if each.ends is None else 'on the ground'}, "
        f"{sheets.duration(rounds_left(state, each), state.rules)} left)"
        for each in state.spare_lights
        if (owner := state.on_stage.get(each.owner))
    ]
    return f"Lights: {', '.join(described)}" if described else ""


def light(state: State) -> str:
    """Describe the light that will last longest, or return "" if there is none."""
    if not (lit := next(iter(lights(state)), None)):
        return ""
    left = _turns_left(state, lit)
    return lit.label if left is None else f"{lit.label} {counted(left, 'turn')}"


def _turns_left(state: State, lit: Lit) -> int | None:
    """Return the turns that a light has left, rounded up, or None if it has no end."""
    return None if lit.rounds is None else ceil(lit.rounds / state.rules.base.rounds_per_turn)


def initiative(state: State) -> str:
    """Say what each side rolled for this round, or return "" if sides do not roll."""
    sides = {one.side for one in state.on_stage.values()}
    rolls = [(side, str(total)) for side, total in state.round.initiative if side in sides]
    return sums.initiative(rolls) if rolls else ""


def reminders(state: State) -> list[str]:
    """Return what is waiting for the GM, the most pressing first. Bleeding has a place of its own."""
    return [due_in_words(each) for each in due(state) if each.kind != "bleeding"]


def disputed(state: State) -> str:
    """Name the rulings whose disputes wait for the GM, or return "" if there are none."""
    rulings = dict.fromkeys(each.ruling for each in disputes.waiting(state))
    return f"Disputed: {', '.join(f'#{ruling}' for ruling in rulings)}" if rulings else ""


def _document_of(each: Due) -> dict[str, Any]:
    name = each.who[0].name if len(each.who) == 1 else None
    return {"kind": each.kind, "name": each.what if each.kind == "surprise" else name, "text": due_in_words(each)}


def sitting_out(state: State) -> str:
    """Name those who sit this round out because they were surprised."""
    names = roster(one.name for one in state.on_stage.values() if one.id in state.round.sitting_out and one.fighting)
    return f"Sitting out: {names}" if names and state.fight.open else ""


def circumstances(state: State) -> str:
    """Name the circumstances that are set, on the scene and on anyone."""
    held = dict.fromkeys(name for one in state.on_stage.values() for name in one.circumstances)
    whose = (
        f"{name} ({roster(one.name for one in state.on_stage.values() if name in one.circumstances)})" for name in held
    )
    return f"Circumstances: {', '.join([*state.circumstances, *whose])}" if held or state.circumstances else ""


def document(state: State) -> dict[str, Any]:
    lit = next(iter(lights(state)), None)
    return {
        "turns": state.turns,
        "day": calendar.day(state),
        "time": calendar.time_of_day(state),
        "turn_inside": calendar.turn_inside(state),
        "light": lit and {"name": lit.bearer.name, "source": lit.label, "turns": _turns_left(state, lit)},
        "due": [_document_of(each) for each in due(state)],
        "disputes": [
            {"action": each.ruling, "raised": each.action, "by": disputes.raised_by(state, [each]), "text": each.text}
            for each in disputes.waiting(state)
        ],
    }


def where(state: State) -> str:
    """Say where play stands, in a few words."""
    if state.fight.open:
        return f"{state.fight_title}, round {state.round.number}"
    if state.session.open:
        return f"{state.name}, session {state.session.number}"
    return f"{state.name}, {f'after session {state.session.number}' if state.session.number else 'before play'}"


def bottom_line(state: State, width: int = 80) -> str:
    """Return the shell's bottom line, with as many of its parts as fit in the width."""
    place = _Part(f"Round {state.round.number}" if state.fight.open else where(state))
    wounded = roster(one.name for one in state.on_stage.values() if one.wounds)
    bleeding = _Part(f"BLEEDING: {wounded}" if wounded else "", is_list=True)
    next_up, idle = _Part(_next_up(state), is_list=not state.pending), _Part(sitting_out(state), is_list=True)
    time, lit, due_now = _Part(clock(state)), _Part(light(state)), [*map(_Part, reminders(state))]
    by_need = [next_up, bleeding] if state.pending else [bleeding]
    if state.fight.open:
        by_need.append(place)
    in_dispute = _Part(disputed(state), is_list=True)
    by_need += [in_dispute, *due_now, next_up, idle, lit, time, place]
    return _what_fits(by_need, [place, time, lit, bleeding, in_dispute, *due_now, idle, next_up], width)


def _next_up(state: State) -> str:
    if state.pending:
        return "Choose: then damage, disarm or break"
    if not state.round.number:
        return ""
    waiting = roster(one.name for one in turns.yet_to_act(state))
    return f"Yet to act: {waiting}" if waiting else "All have acted" if state.round.acted else "Nobody can act"


def _what_fits(by_need: list[_Part], in_order: list[_Part], width: int) -> str:
    """Join the parts that fit. They are dropped from the end of `by_need`, and lists are cut to the room left."""
    shown = {
        part: fitted(printable(part.text), _SHORTEST_LIST if part.is_list else width, pad=False)
        for part in by_need
        if part.text
    }

    def spare() -> int:
        return width - width_of(BETWEEN.join(shown.values()))

    while spare() < 0:
        shown.popitem()
    for part, text in shown.items():
        shown[part] = fitted(printable(part.text), width_of(text) + spare(), pad=False)
    return BETWEEN.join(shown[part] for part in dict.fromkeys(in_order) if part in shown)
