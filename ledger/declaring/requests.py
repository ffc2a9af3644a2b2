"""The requests that record something. Each other request is a class in `ledger.grammar.requests`."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.dice_supply import Typed
from ledger.kernel.events import Remarks
from ledger.model.state import State
from ledger.readers.words.finder import Finder
from ledger.readers.words.rule_names import with_names_in_full


class Resolved(NamedTuple):
    """A command with its names resolved, the dice that were typed for it, and any notes for the GM."""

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
    answered: tuple[str, ...] = ()
    """The occasions on which someone was asked whether to use a rule, and said yes."""

    def resolve(self, state: State) -> Resolved:
        """Return the command, with its names looked up in that state. The caller holds the write lock."""
        return self.read(Finder(state, self.folder))

    def remarks_for(self, state: State, command: GameCommand) -> Remarks:
        """Return the remarks to store with the command: its audience settled, and its names spelt in full."""
        remarks = with_names_in_full(state, self.remarks)
        return command.with_audience(state, replace(remarks, chosen=remarks.chosen + self.answered))
