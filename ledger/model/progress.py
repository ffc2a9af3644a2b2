"""How long work says where it has got to, without knowing who is listening."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[int], None]
"""Is told how much is done so far."""


def quietly(done: int) -> None:
    """For when nobody is."""
