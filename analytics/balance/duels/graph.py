"""Builds the graph of every position that a duel can reach and every move between them, as arrays."""

from array import array
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from analytics.balance.duels.moves import Task
from analytics.balance.duels.positions import Branches, PositionGroup, PositionGroups
from analytics.balance.duels.tactics import Tactic
from analytics.balance.duels.throws import NotExact
from analytics.balance.duels.tracking import HealthFigures, peek
from ledger.kernel.progress import Progress
from ledger.model.state import State

MOST_POSITIONS = 250_000
CHANCE = -1
"""This is the chooser of a position in which neither fighter has a choice."""


class Menu(NamedTuple):
    """The moves that are open in a position, and who chooses among them."""

    chooser: int
    names: tuple[str, ...]
    """The names of the moves, plainest first."""


class Graph(NamedTuple):
    """All the positions of a duel, and where their moves lead."""

    positions: list[tuple[PositionGroup, HealthFigures]]
    """The duel starts at the first of these."""
    menus: list[Menu]
    menu_of: NDArray[np.intp]
    """The index in `menus` of each position's menu."""
    leads: csr_array
    """A row for each move, in the order of the positions, with its chance of leading to each. An end's row is empty."""


def explore(state: State, tactics: tuple[Tactic, Tactic], progress: Progress) -> Graph:
    """Find every position that the duel can reach by the moves that those tactics consider."""
    groups, choosers = PositionGroups(state), {who: at for at, who in enumerate(state.on_stage)}
    figures, _ = peek(state)
    start = groups.group_of(state, (Task("round"),), figures)
    positions, start.numbers[figures] = [(start, figures)], 0
    menus, menu_of, known = dict[Menu, int](), array("q"), dict[object, tuple[int, list[Branches]]]()
    chances, targets, rows = array("d"), array("q"), array("q", [0])
    for at, (group, figures) in enumerate(positions):
        if at % 2048 == 0:
            progress(at)
            if len(positions) > MOST_POSITIONS:
                raise NotExact(f"it has more than {MOST_POSITIONS:,} positions")
        if not (found := known.get(group.key_for(figures))):
            menu, moves = _considered(groups, group, figures, choosers.get(group.chooser, CHANCE), tactics)
            found = known[group.key_for(figures)] = menus.setdefault(menu, len(menus)), moves
        menu_of.append(found[0])
        for branches in found[1]:
            for chance, to, new, pick in branches:
                after = pick(figures + new)
                if (target := to.numbers.get(after)) is None:
                    target = to.numbers[after] = len(positions)
                    positions.append((to, after))
                chances.append(chance)
                targets.append(target)
            rows.append(len(targets))
    leads = csr_array((np.array(chances), np.array(targets), np.array(rows)), shape=(len(rows) - 1, len(positions)))
    return Graph(positions, [*menus], np.array(menu_of), leads)


def _considered(
    groups: PositionGroups, group: PositionGroup, figures: HealthFigures, chooser: int, tactics: tuple[Tactic, Tactic]
) -> tuple[Menu, list[Branches]]:
    """Return a position's menu, and the ways that each move on it can turn out."""
    moves: dict[str, Branches] = {}
    for number, move in enumerate(group.moves):
        # Only one who cannot strike waits.
        if not (move.name == "wait" and moves) and (branches := groups.branches(group, number, figures)):
            moves[move.name or str(number)] = branches
    if chooser == CHANCE:
        either = [(chance / len(moves), to, new, pick) for each in moves.values() for chance, to, new, pick in each]
        return Menu(CHANCE, ("round" if "round" in moves else "",)), [either]
    names = tactics[chooser].among([*moves])
    return Menu(chooser, tuple(names)), [moves[name] for name in names]
