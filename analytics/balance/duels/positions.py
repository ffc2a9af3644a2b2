"""The positions of a duel, and how each move leads from one to others.

Positions are grouped by everything but the four figures that change most: each fighter's hit points and wounds. Within
a group, a move is decided again only for new values of the figures that it reads, as `tracking` finds them.
So an attack roll is made a few times, and not once for every pair of hit points.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from itertools import count
from operator import itemgetter
from typing import TypeAlias

import msgspec
from msgspec.structs import replace

from analytics.balance.duels import moves
from analytics.balance.duels.moves import Agenda, Move
from analytics.balance.duels.rules_in_play import RulesInPlay
from analytics.balance.duels.throws import NotExact, every_way
from analytics.balance.duels.tracking import HealthFigures, Memo, Reads, note_reads, peek
from ledger.game.hands.fetching import rounds_to_fetch
from ledger.model.combatant import Combatant, Dropped
from ledger.model.ids import Id
from ledger.model.state import Round, State
from ledger.standing.uses import still_counted

_MOST_RULINGS = 60_000

Branches: TypeAlias = list[tuple[float, "PositionGroup", HealthFigures, Callable[[HealthFigures], HealthFigures]]]
"""The ways that a move can turn out. Each has its chance, the next group, the figures that the move set, and a
function that picks the next position's figures from the old ones followed by those."""


class PositionGroup:
    """The positions that differ only in their figures, and the moves that are open in them."""

    def __init__(self, state: State, agenda: Agenda, with_figures: State) -> None:
        self.state = state
        """Its hit points and wounds are blank, so it reaches a rule only through a `Memo`."""
        self.moves = moves.moves(with_figures, agenda) if agenda else []
        self.left_fighting = None if agenda else tuple(one.fighting for one in with_figures.on_stage.values())
        """If the duel is over, whether each fighter is still up."""
        self.chooser: Id = agenda[0].who if agenda else ""
        """Who picks the move. It is empty where the moves are all equally likely."""
        self.branches = [Memo[Branches]() for _ in self.moves]
        self.reads: Reads = ()
        """The figures that any of its moves has read so far."""
        self.numbers: dict[HealthFigures, int] = {}
        """The number in the graph of each of its positions."""

    def key_for(self, figures: HealthFigures) -> object:
        """Return a key that is equal for positions whose moves are known to turn out alike."""
        return self, self.reads, *map(figures.__getitem__, self.reads)


class PositionGroups:
    """Holds the groups that one duel has reached, each of them once."""

    def __init__(self, state: State) -> None:
        self._rules = RulesInPlay(state)
        self._found = defaultdict[tuple[bytes, Agenda], Memo[PositionGroup]](Memo)
        self._rulings = 0

    def group_of(self, state: State, agenda: Agenda, figures: HealthFigures) -> PositionGroup:
        """Return the group for a state, whose figures are given."""
        agenda = moves.drop_lapsed(state, agenda)
        bare = _normalized(state, agenda, self._rules)
        key = (msgspec.msgpack.encode((bare.on_stage, bare.round, bare.pending), order="deterministic"), agenda)
        group, reads = self._found[key].answer(partial(PositionGroup, bare, agenda), bare, figures)
        # If a figure decides which moves are open, it also decides where the move before leads.
        note_reads(state, reads)
        return group

    def branches(self, group: PositionGroup, number: int, figures: HealthFigures) -> Branches:
        """Return the ways that the move with this number can turn out. There are none if it is not allowed."""
        decide = partial(self._decide, group.moves[number])
        branches, reads = group.branches[number].answer(decide, group.state, figures)
        group.reads = tuple(sorted({*group.reads, *reads}))
        return branches

    def _decide(self, move: Move, state: State) -> Branches:
        ways = every_way(state, move.decide)
        self._rulings += len(ways)
        if self._rulings > _MOST_RULINGS:
            raise NotExact(f"it needs more than {_MOST_RULINGS:,} rulings")
        chances = defaultdict[tuple[PositionGroup, HealthFigures, tuple[int | None, ...]], float](float)
        for chance, after in ways:
            figures, origins = peek(after)
            chances[self.group_of(after, moves.left_after(move, after), figures), figures, origins] += chance
        return [(chance, to, figures, _picker(origins)) for (to, figures, origins), chance in chances.items()]


@cache
def _picker(origins: tuple[int | None, ...]) -> Callable[[HealthFigures], HealthFigures]:
    """Return a function that takes each untouched figure from the old position, and the rest from the move."""
    return itemgetter(*[len(origins) + index if origin is None else origin for index, origin in enumerate(origins)])


def _normalized(state: State, agenda: Agenda, rules: RulesInPlay) -> State:
    """Blank the figures, and all that cannot bear on the rest of the duel, so that like states become equal."""
    now, pending = state.round, state.pending
    is_under_way = bool(agenda) and agenda[0].kind != "round"
    number = min(now.number, rules.last_round) if rules.last_round and agenda else int(is_under_way)
    if is_under_way:
        now = Round(number, order=now.order, sitting_out=now.sitting_out, acted=now.acted, felled_by=now.felled_by)
    else:
        now = Round(number)
    if pending:
        pending = replace(pending, natural=rules.face_like(pending.natural))
    fighters = {who: _normalized_fighter(state, one, is_under_way) for who, one in state.on_stage.items()}
    return replace(state, on_stage=fighters, round=now, pending=pending, clock=0)


def _normalized_fighter(state: State, one: Combatant, is_under_way: bool) -> Combatant:
    """Blank the fighter's figures, and count their timers from a clock at 0."""
    if one.conditions or one.wounded_at is not None or one.dropped:
        one = replace(
            one,
            conditions=tuple((mark, None if ends is None else ends - state.clock) for mark, ends in one.conditions),
            wounded_at=None if one.wounded_at is None else one.wounded_at - state.clock,
            dropped=tuple(_nearest(state, lying) for lying in one.dropped),
        )
    if one.rule_uses:
        uses = (use for use in still_counted(state, one) if is_under_way or use.per != "round")
        one = replace(one, rule_uses=tuple(replace(use, at=0) if use.per in ("round", "day") else use for use in uses))
    return replace(one, hp=0, wounds=(), wakes_at=None, died_at=0, died_of="", excess=0 if one.fallen else one.excess)


def _nearest(state: State, lying: Dropped) -> Dropped:
    """Move a dropped weapon to the nearest spot from which it takes just as long to fetch."""
    rounds = rounds_to_fetch(state.rules, lying)
    nearer = (replace(lying, direction=1, distance=feet) for feet in count(1))
    return next(each for each in nearer if rounds_to_fetch(state.rules, each) >= rounds)
