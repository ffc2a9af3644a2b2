"""Sums up best play as rules of thumb: for each move, the few conditions that keep most of what it gains."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from analytics.balance.duels.game import Floats, Game, Solution
from analytics.balance.duels.positions import PositionGroup
from analytics.balance.duels.tracking import HealthFigures

_PLAIN = ("strike", "damage", "offensive", "wait")
_TOO_SMALL = 1e-7
_FOR_EACH_CONDITION = 0.95
"""A condition is worth its words only if it adds a twentieth to the gain."""
_FACTS = (
    ("{foe} has acted this round", "{foe} is yet to act"),
    ("{foe} is bleeding", "{foe} is not bleeding"),
    ("{foe}'s hands are empty", "{foe} is armed"),
)


class Advice(NamedTuple):
    """A rule of thumb for when to make one move."""

    move: str
    when: list[str] | None
    """The conditions under which to make it, or None if it is never right."""
    exactly: bool
    """True if the rule has no exceptions."""
    times: float
    """How often best play makes it in a duel."""


def advise(game: Game, solution: Solution, who: int) -> Iterator[Advice]:
    """Yield a rule of thumb for each unusual move that the fighter (0 or 1) gets to choose."""
    menus = (menu for menu in game.graph.menus if menu.chooser == who and menu.names[1:])
    for name in dict.fromkeys(name for menu in menus for name in menu.names if name not in _PLAIN):
        is_it = game.named(who, name)
        worth = solution.worth if who == 0 else 1 - solution.worth
        otherwise = np.maximum.reduceat(np.where(is_it, -np.inf, worth), game.first_move)
        at = game.position_of[is_it]
        met = (solution.visits[at] > 0) & np.isfinite(otherwise[at])
        at, margins = at[met], (worth[is_it] - otherwise[at])[met]
        if at.size:
            facts = np.array([_facts(who, *game.graph.positions[each]) for each in at.tolist()])
            when, exactly = _rule_of_thumb(facts, margins, solution.visits[at])
            names = [one.name for one in game.graph.positions[0][0].state.on_stage.values()]
            when = when and [each.format(own=names[who], foe=names[1 - who]) for each in when]
            yield Advice(name, when, exactly, float(solution.visits[is_it[solution.chosen]].sum()))


def _facts(who: int, group: PositionGroup, figures: HealthFigures) -> tuple[int, ...]:
    """Return the fighter's hit points, the foe's, and then whether each of _FACTS holds."""
    foe, theirs = [*group.state.on_stage.values()][1 - who], 2 - 2 * who
    has_acted = foe.id in group.state.round.acted
    return figures[2 * who], figures[theirs], has_acted, bool(figures[theirs + 1]), not foe.hands.main


def _rule_of_thumb(facts: np.ndarray, margins: Floats, visits: Floats) -> tuple[list[str] | None, bool]:
    """Find the conditions that best pick out where a move gains, and say whether they do so without exception.

    Each row of `facts` is a position, and `margins` has the move's gain there over the best other move.
    """
    right, wrong = margins > _TOO_SMALL, margins < -_TOO_SMALL
    if not right.any() or not wrong.any():
        return ([] if right.any() else None), True
    (own_words, own), (foe_words, foe) = _bounds("{own}", facts[:, 0]), _bounds("{foe}", facts[:, 1])
    most, found = 0.0, (list[str](), right)
    for wanted in product((None, True, False), repeat=len(_FACTS)):
        asked = [(at, so) for at, so in enumerate(wanted) if so is not None]
        holds = np.all([facts[:, 2 + at] == so for at, so in asked], axis=0) & np.ones(len(facts), bool)
        by_hp = np.zeros((own.shape[1], foe.shape[1]))
        np.add.at(by_hp, (facts[holds, 0], facts[holds, 1]), (visits * margins)[holds])
        gains = own @ by_hp @ foe.T * _FOR_EACH_CONDITION ** len(asked)
        gains[1:] *= _FOR_EACH_CONDITION
        gains[:, 1:] *= _FOR_EACH_CONDITION
        row, column = np.unravel_index(gains.argmax(), gains.shape)
        if gains[row, column] > most:
            words = [own_words[row], foe_words[column], *(_FACTS[at][not so] for at, so in asked)]
            most = gains[row, column]
            found = [*filter(None, words)], holds & own[row, facts[:, 0]] & foe[column, facts[:, 1]]
    if not most:
        return ["the moment is just right"], False
    return found[0], not ((found[1] & wrong).any() or (~found[1] & right).any())


def _bounds(whose: str, seen: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Return each possible bound on hit points, in words and as a row marking the totals that it admits.

    The first is no bound at all.
    """
    totals, values = np.arange(seen.max() + 1), np.unique(seen)
    bounds = {"": totals >= 0}
    bounds |= {f"{whose} has {least} hp or more": totals >= least for least in values[1:]}
    bounds |= {f"{whose} has {most} hp{' or less' if most > 1 else ''}": totals <= most for most in values[:-1]}
    return [*bounds], np.array([*bounds.values()])
