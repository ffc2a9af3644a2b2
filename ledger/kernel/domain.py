"""What the kernel needs to know about the domain whose history it keeps."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

from ledger.kernel.codec import Codec
from ledger.kernel.events import Event
from ledger.kernel.records import Version
from ledger.kernel.refusal import Refusal
from ledger.kernel.transition import S, T


def _no_typos(struck: Iterable[Version], restored: Iterable[Version]) -> tuple[str, ...]:
    return ()


@dataclass(frozen=True)
class Domain(Generic[S, T]):
    """A domain is its first state and two pure functions. The rest says how to store it."""

    initial_state: S
    decide: Callable[[S, Version], tuple[Event, ...]]
    """Gives the events of a version's command, or raises a Refusal. Any chance in it comes from the recorded events."""
    evolve: Callable[[S, Version], S]
    """Gives the state after a version's events. It never refuses, and never judges."""
    codec: Codec
    transition: type[T]
    """`Transition`, or a subclass with conveniences of the domain's own."""
    revision: int = 1
    """Rises when `decide` would give other events for the same input, so that an audit can tell old from false."""
    reducer_version: int = 1
    """Rises when `evolve` or the state's shape changes, which voids every snapshot."""
    typos: Callable[[Iterable[Version], Iterable[Version]], tuple[str, ...]] = _no_typos
    """Gives the ids of the typed inputs that go when some versions are struck and others restored."""

    def decide_again(self, version: Version, state: S) -> tuple[Event, ...] | Refusal:
        """Return the events that a recorded command would give in that state, or the refusal."""
        try:
            return self.decide(state, version)
        except Refusal as refusal:
            return refusal
