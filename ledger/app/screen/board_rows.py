"""Arranges the board for a crowded table: a kind of foe is one row, and the fallen are set apart."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ledger.core import turns
from ledger.core.games import ruleset_of
from ledger.model.combatant import PARTY, Combatant
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.queries.board import Board, Card
from ledger.text.lines import roster, stem_and_number


class Row(NamedTuple):
    """One combatant, or all of a kind: those of a side whose names differ only in their numbers."""

    key: str
    """What the page calls the kind when it is tapped."""
    name: str
    cards: list[Card]

    @property
    def usual(self) -> Card:
        """One whose gear and AC are the commonest of the kind, to be shown in its heading."""
        counts = Counter((card.gear, card.ac) for card in self.cards)
        return max(self.cards, key=lambda card: counts[card.gear, card.ac])


class Side(NamedTuple):
    name: str
    rows: list[Row]
    fallen: list[Card]
    """Those who need no more looking at: the dead, and unconscious foes."""


class Step(NamedTuple):
    """Those who act together in the round."""

    name: str
    is_next: bool
    is_over: bool


def kind_of(one: Combatant) -> str:
    """Return the key that all of their kind share. No id or side has a comma, so it is never taken for one."""
    return f"{one.side},{stem_and_number(one.name)[0]}"


def sides(state: State, board: Board) -> list[Side]:
    return [_side(state, name, cards) for name, cards in board.sides.items()]


def _side(state: State, name: str, cards: list[Card]) -> Side:
    rows: dict[str, Row] = {}
    fallen = []
    for card in cards:
        one = state.on_stage[card.id]
        if (one.dead if one.side == PARTY else one.fallen) and not card.is_owed_a_blow:
            fallen.append(card)
        else:
            key = kind_of(one) if card.number else card.id
            rows.setdefault(key, Row(key, card.stem.strip(), [])).cards.append(card)
    return Side(name, [*rows.values()], fallen)


def order(state: State, board: Board) -> list[Step]:
    """Return the steps of the round. One that holds a whole side and nobody else goes by the side's name."""
    cards = {card.id: card for side in board.sides.values() for card in side}
    steps, waiting = turns.order(state), {one.id for one in turns.yet_to_act(state)}
    everyone = [one for step in steps for one in step]
    return [
        Step(
            f"{roster(one.name for one in step)} (pole weapons strike first)" if is_early else _name_of(step, everyone),
            any(cards[one.id].is_next for one in step),
            not any(one.id in waiting for one in step),
        )
        for step, is_early in _with_early_strikes(state, steps)
    ]


def _with_early_strikes(state: State, steps: list[list[Combatant]]) -> Iterator[tuple[list[Combatant], bool]]:
    """Yield each step, and whether it is of pole wielders who have moved up ahead of those whom they outreach."""
    ruleset, placed = ruleset_of(state.rules), set[Id]()
    poles = [one for step in steps for one in step if ruleset.reach(one) is not None]
    for step in steps:
        here = [one for one in step if one.id not in placed]
        early = [one for one in poles if one.id not in placed and any(ruleset.outreaches(one, foe) for foe in here)]
        if early:
            yield early, True
        if rest := [one for one in here if one not in early]:
            yield rest, False
        placed.update(one.id for one in (*early, *here))


def _name_of(step: list[Combatant], everyone: list[Combatant]) -> str:
    """Name a step by its sides, saying which members only where most of a side acts at another time."""
    names = []
    for side in dict.fromkeys(one.side for one in step):
        here = [one.name for one in step if one.side == side]
        is_most = 2 * len(here) > sum(one.side == side for one in everyone)
        names.append(side if is_most and len(here) > 1 else roster(here))
    return " and ".join(names)
