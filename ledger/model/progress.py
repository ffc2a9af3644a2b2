"""How long work says where it has got to, without knowing who is listening."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import TypeAlias

Progress: TypeAlias = Callable[[int], None]
"""Is told how much is done so far."""


def quietly(done: int) -> None:
    """For when nobody is."""


Watcher: TypeAlias = Callable[[str, int], AbstractContextManager[Progress]]
"""Is told what is starting, and how much of it there is."""


def unwatched(title: str, total: int) -> AbstractContextManager[Progress]:
    return nullcontext(quietly)
