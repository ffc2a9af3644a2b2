"""Reads the clock as days and hours. A campaign begins at dawn, and each day runs from one dawn to the next."""

from ledger.model.rulebook import TURNS_IN_A_DAY
from ledger.model.state import State

MINUTES_IN_A_TURN = 10
DAWN = 6 * 60
"""In minutes after midnight."""
_MINUTES_IN_A_DAY = TURNS_IN_A_DAY * MINUTES_IN_A_TURN


def day(state: State) -> int:
    return (state.turns + state.clock_set_by) // TURNS_IN_A_DAY + 1


def turns_since_dawn(state: State) -> int:
    return (state.turns + state.clock_set_by) % TURNS_IN_A_DAY


def turn_of_the_day(minutes: int) -> int:
    """Return the whole turns from dawn to a time of day, which is given in minutes after midnight."""
    return (minutes - DAWN) % _MINUTES_IN_A_DAY // MINUTES_IN_A_TURN


def time_of_day(state: State) -> str:
    """Return the time at which the current turn began, as "14:30"."""
    hours, minutes = divmod((DAWN + turns_since_dawn(state) * MINUTES_IN_A_TURN) % _MINUTES_IN_A_DAY, 60)
    return f"{hours}:{minutes:02}"


def day_and_time(state: State) -> str:
    return f"day {day(state)}, {time_of_day(state)}"


def turn_inside(state: State) -> int | None:
    """Return the turn that is under way, counted from when the party went in, or None if they are not exploring."""
    went_in = state.exploring.went_in
    return None if went_in is None else state.turns - went_in + 1
