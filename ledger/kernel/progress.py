"""Callbacks by which long work reports its progress."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeAlias

Progress: TypeAlias = Callable[[int], None]
"""Is called with how much is done so far."""

Watcher: TypeAlias = Callable[[str, int], AbstractContextManager[Progress]]
"""Is called with the title and the size of a piece of work, and gives the `Progress` for it."""


def quietly(done: int) -> None:
    """Ignore the progress."""


def unwatched(title: str, total: int) -> AbstractContextManager[Progress]:
    """Ignore a piece of work."""
    return nullcontext(quietly)
