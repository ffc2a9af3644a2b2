"""A player's objection to a ruling, and how it ended."""

from typing import Literal, TypeAlias

from ledger.kernel.values import Value
from ledger.model.ids import Id

Ending: TypeAlias = Literal["upheld", "amended", "voided"]


class Settlement(Value, frozen=True):
    """The GM's answer to a dispute. Its reason is in that action's remarks."""

    action: int
    how: Ending
    undone: bool = False


class Dispute(Value, frozen=True):
    """One character's objection to one ruling."""

    action: int
    """The action that raised it."""
    ruling: int
    who: Id
    name: str
    """What they were called at the time."""
    text: str
    settlements: tuple[Settlement, ...] = ()
    """Any that is undone is kept, since a `redo` names it only by its number."""

    @property
    def amendments(self) -> list[int]:
        """Return the amendments that have settled it, including any that is undone."""
        return [each.action for each in self.settlements if each.how != "upheld"]

    @property
    def settlement(self) -> Settlement | None:
        """Return what settled it, or None while it waits."""
        return next((each for each in self.settlements if not each.undone), None)
