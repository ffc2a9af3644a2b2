"""The function by which a reader has the rules try out what it has read."""

from collections.abc import Callable
from typing import TypeAlias

from ledger.model.details import Newcomer
from ledger.model.state import State

TryAdding: TypeAlias = Callable[[State, list[Newcomer], int], State]
"""Returns the state with the newcomers added, or raises what a real `add` would. The number keeps trials' ids apart."""
