"""What requests to record something have in common. Each other request is a class in `ledger.grammar.requests`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple

from ledger.core.command import GameCommand
from ledger.core.dice_supply import Typed
from ledger.kernel.events import Remarks
from ledger.model.state import State
from ledger.readers.words.finder import Finder


class Resolved(NamedTuple):
    command: GameCommand
    typed: list[Typed]
    notes: list[str]


@dataclass(frozen=True)
class Recording:
    """A request that becomes an action, which keeps its line and the GM's remarks."""

    line: str
    remarks: Remarks


@dataclass(frozen=True)
class Play(Recording):
    """A request for the rules to decide."""

    use_case: ClassVar[str] = "play:act"
    read: Callable[[Finder], Resolved]
    folder: Path = Path()

    def resolve(self, state: State) -> Resolved:
        """Names mean something only in a state, and that is read under the write lock."""
        return self.read(Finder(state, self.folder))
