"""Solves a duel by policy iteration. The first fighter wants the score high, and the second wants it low."""

from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csgraph, csr_array, eye_array
from scipy.sparse.linalg import SuperLU, splu

from analytics.balance.duels.graph import CHANCE, explore
from analytics.balance.duels.tactics import BEST, Tactic
from ledger.kernel.progress import Progress, quietly
from ledger.model.state import State

_LEAK = 1e-11
"""The chance, at each position, that the duel is called off. Without it, one that can go on for ever has no answer."""
_GAIN = 1e-8
"""A smaller gain than this is only rounding, or the leak."""
_ENDLESS = 1e-6

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
_Equations: TypeAlias = "SuperLU[np.float64]"


class Solution(NamedTuple):
    """How a duel goes under one pair of tactics."""

    wins: tuple[float, float]
    both_fall: float
    undecided: float
    rounds: float | None
    """The mean length of the duel, or None if it may never end."""
    visits: Floats
    """For each position, how often it is reached."""
    worth: Floats
    """For each move, the first fighter's score after it."""
    chosen: Indices
    """For each position, the move that is made."""

    @property
    def score(self) -> float:
        """Return the first fighter's chance, counting anything but a win or a loss as half."""
        return (1 + self.wins[0] - self.wins[1]) / 2


class Game:
    """A duel's graph of positions, set up as linear equations."""

    def __init__(
        self, state: State, widest: tuple[Tactic, Tactic] = (BEST, BEST), progress: Progress = quietly
    ) -> None:
        """Explore the duel between the state's two fighters.

        It can then be solved for any tactics that consider no more moves than `widest` does.
        """
        graph = self.graph = explore(state, widest, progress)
        sizes = np.array([len(menu.names) for menu in graph.menus])
        self.chooser = np.array([menu.chooser for menu in graph.menus])[graph.menu_of]
        self.first_move = np.cumsum(sizes[graph.menu_of]) - sizes[graph.menu_of]
        self.position_of = np.repeat(np.arange(len(graph.positions)), sizes[graph.menu_of])
        # Each move's place among all the menus' names.
        within = np.arange(len(self.position_of)) - self.first_move[self.position_of]
        self._entry = (np.cumsum(sizes) - sizes)[graph.menu_of][self.position_of] + within
        self._ends = {at: group.left_fighting for at, (group, _) in enumerate(graph.positions) if group.left_fighting}
        self._lead = np.zeros(len(graph.positions))
        self._lead[[*self._ends]] = [first - second for first, second in self._ends.values()]
        self._order = self._downhill()
        own = eye_array(len(graph.positions), format="csr")[self.position_of]
        self._equations = (own - (1 - _LEAK) * graph.leads)[:, self._order].sorted_indices()
        """There is one for each move. It says that the move's position is worth what the move leads to."""

    def named(self, chooser: int, name: str) -> NDArray[np.bool_]:
        """Return a mask over all moves that marks this fighter's moves of this name."""
        entries = [(menu.chooser, each) == (chooser, name) for menu in self.graph.menus for each in menu.names]
        return np.isin(self._entry, np.flatnonzero(entries))

    def allows(self, chooser: int, name: str) -> bool:
        """Return True if the fighter can make this move in any position."""
        return any(menu.chooser == chooser and name in menu.names for menu in self.graph.menus)

    def solve(self, tactics: tuple[Tactic, Tactic], near: Solution | None = None) -> Solution:
        """Solve the duel for these tactics. It is quicker when `near` is a solution for similar tactics."""
        considered = np.array(
            [
                menu.chooser == CHANCE or name in tactics[menu.chooser].among(menu.names)
                for menu in self.graph.menus
                for name in menu.names
            ]
        )[self._entry]
        barred, sign = np.where(considered, 0, -np.inf), np.where(self.chooser == 1, -1, 1)[self.position_of]
        chosen, tried = self._best(barred + (sign * near.worth if near else 0)), set[bytes]()
        while True:
            system = self._system(chosen)
            lead = self.graph.leads @ self._solved(system, self._lead, "T")
            best = self._best(sign * lead + barred)
            better = (sign * lead)[best] > (sign * lead)[chosen] + _GAIN
            if not better.any():
                return self._solution(system, chosen, (1 + lead) / 2)
            # Changing both sides' moves at once is quickest, but can go round in a circle. One at a time cannot.
            circling = chosen.tobytes() in tried
            if circling and (second := better & (self.chooser == 1)).any():
                better = second
            tried.add(chosen.tobytes())
            chosen = np.where(better, best, chosen)

    def _best(self, worth: Floats) -> Indices:
        """Return the best move for each position, taking the plainest where several are equal."""
        is_best = worth >= np.maximum.reduceat(worth, self.first_move)[self.position_of] - _GAIN / 2
        return np.minimum.reduceat(np.where(is_best, np.arange(len(worth)), len(worth)), self.first_move)

    def _downhill(self) -> Indices:
        """Return the positions ordered from the start of the duel towards its end.

        Hit points seldom come back, so in this order the equations are nearly triangular, and quick to solve.
        """
        leads, size = self.graph.leads.tocoo(), len(self.graph.positions)
        links = csr_array((leads.data, (self.position_of[leads.row], leads.col)), shape=(size, size))
        return np.argsort(csgraph.connected_components(links, connection="strong")[1], kind="stable")[::-1]

    def _system(self, chosen: Indices) -> _Equations:
        """Factor the equations of the chosen moves.

        They are stored in rows, which SuperLU takes for columns. So solving with "T" gives worths, and "N" gives
        visits.
        """
        equations = self._equations[chosen[self._order]].T
        return splu(equations, permc_spec="NATURAL", diag_pivot_thresh=0, relax=1, panel_size=1)

    def _solved(self, system: _Equations, known: Floats, way: Literal["N", "T"]) -> Floats:
        found = np.empty(len(known))
        # Older stubs lack the second argument.
        found[self._order] = system.solve(known[self._order], way)  # type: ignore[call-overload, unused-ignore]
        return found

    def _solution(self, system: _Equations, chosen: Indices, worth: Floats) -> Solution:
        visits = self._solved(system, np.eye(1, len(chosen))[0], "N")
        first, second, neither = (
            float(sum(visits[at] for at, up in self._ends.items() if up == ending))
            for ending in ((True, False), (False, True), (False, False))
        )
        undecided = 1 - first - second - neither
        if undecided > _ENDLESS:
            return Solution((first, second), neither, undecided, None, visits, worth, chosen)
        rounds = float(visits[self.named(CHANCE, "round")[chosen]].sum())
        return Solution((first, second), neither, 0, rounds, visits, worth, chosen)
