"""Every position that a duel can reach, and every move between them, as arrays."""

from array import array
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from analytics.balance.duels.moves import Task
from analytics.balance.duels.positions import Branches, Setting, SettingTable
from analytics.balance.duels.tactics import Tactic
from analytics.balance.duels.throws import NotExact
from analytics.balance.duels.tracking import Figures, peek
from ledger.model.progress import Progress
from ledger.model.state import State

MOST_POSITIONS = 250_000
CHANCE = -1
"""The chooser, where there is nothing to choose."""


class Menu(NamedTuple):
    chooser: int
    names: tuple[str, ...]
    """Of the moves, plainest first."""


class Graph(NamedTuple):
    positions: list[tuple[Setting, Figures]]
    """The first is the start."""
    menus: list[Menu]
    menu_of: NDArray[np.intp]
    """For each position."""
    leads: csr_array
    """A row for each move, in the order of the positions, with its chance of leading to each. An end's row is empty."""


def explore(state: State, tactics: tuple[Tactic, Tactic], progress: Progress) -> Graph:
    """Only along the moves that those tactics consider."""
    settings, choosers = SettingTable(), {who: at for at, who in enumerate(state.cast)}
    figures, _ = peek(state)
    start = settings.setting_of(state, (Task("round"),), figures)
    positions, start.numbers[figures] = [(start, figures)], 0
    menus, menu_of, known = dict[Menu, int](), array("q"), dict[object, tuple[int, list[Branches]]]()
    chances, targets, rows = array("d"), array("q"), array("q", [0])
    for at, (setting, figures) in enumerate(positions):
        if at % 2048 == 0:
            progress(at)
            if len(positions) > MOST_POSITIONS:
                raise NotExact(f"it has more than {MOST_POSITIONS:,} positions")
        if not (found := known.get(setting.key_for(figures))):
            menu, moves = _considered(settings, setting, figures, choosers.get(setting.chooser, CHANCE), tactics)
            found = known[setting.key_for(figures)] = menus.setdefault(menu, len(menus)), moves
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
    settings: SettingTable, setting: Setting, figures: Figures, chooser: int, tactics: tuple[Tactic, Tactic]
) -> tuple[Menu, list[Branches]]:
    moves: dict[str, Branches] = {}
    for number, move in enumerate(setting.moves):
        # Only one who cannot strike waits.
        if not (move.name == "wait" and moves) and (branches := settings.branches(setting, number, figures)):
            moves[move.name or str(number)] = branches
    if chooser == CHANCE:
        either = [(chance / len(moves), to, new, pick) for each in moves.values() for chance, to, new, pick in each]
        return Menu(CHANCE, ("round" if "round" in moves else "",)), [either]
    names = tactics[chooser].among([*moves])
    return Menu(chooser, tuple(names)), [moves[name] for name in names]
