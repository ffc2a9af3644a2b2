"""Defines the tactics by which a duellist chooses a move."""

from collections.abc import Sequence
from typing import NamedTuple


class Tactic(NamedTuple):
    """A limit on the moves that a fighter considers."""

    always: str | None = None
    """A move that is made whenever it can be."""
    without: frozenset[str] = frozenset()
    """Moves that are never made."""
    thinks: bool = True
    """If True the fighter makes the best move that is left, and otherwise the plainest."""

    def among(self, names: Sequence[str]) -> Sequence[str]:
        """Return the moves that this tactic considers. `names` are those that the rules allow, plainest first."""
        if self.always and self.always in names:
            return [self.always]
        left = [name for name in names if name not in self.without] or names
        return left if self.thinks else left[:1]


BEST = Tactic()
STRIKE = Tactic(thinks=False)
NAMED = {
    "damage": STRIKE,
    "disarm": Tactic("disarm", thinks=False),
    "break": Tactic("break", thinks=False),
    "best": BEST,
}
