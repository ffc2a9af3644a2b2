"""The type of the function by which a reader tries out an `add`, since readers cannot import the game."""

from collections.abc import Callable
from typing import TypeAlias

from ledger.model.details import Newcomer
from ledger.model.state import State

TryAdding: TypeAlias = Callable[[State, list[Newcomer], int], State]
"""Returns the state with the newcomers added, or raises what a real `add` would. The number keeps trials' ids apart."""
