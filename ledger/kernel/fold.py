"""The fold: state is made by applying versions one after another, and in no other way."""

from collections.abc import Callable, Iterable, Iterator

from ledger.kernel.domain import Domain
from ledger.kernel.faults import Damage
from ledger.kernel.records import Version
from ledger.kernel.transition import S, T


class DoesNotFollow(Damage):
    """A recorded version cannot be applied to the state before it."""

    def __init__(self, version: Version) -> None:
        super().__init__(f"action #{version.action} does not follow from those before it")
        self.version = version


def apply(domain: Domain[S, T], state: S, version: Version) -> T:
    """Return the transition that a version makes from a state."""
    try:
        return domain.transition(version, state, domain.evolve(state, version))
    except (LookupError, ValueError):
        raise DoesNotFollow(version) from None


def fold(
    domain: Domain[S, T], state: S, versions: Iterable[Version], is_struck: Callable[[Version], bool]
) -> Iterator[T]:
    """Yield a transition for each version. One that is struck out keeps its place, and changes nothing."""
    for version in versions:
        if is_struck(version):
            yield domain.transition(version, state, state, struck=True)
        else:
            step = apply(domain, state, version)
            yield step
            state = step.after
