"""Everyone on stage as data, for a page to lay out."""

from typing import NamedTuple

from ledger.core import turns
from ledger.core.phrases import sheets, supplies
from ledger.model.combatant import PARTY, Combatant
from ledger.model.ids import Id
from ledger.model.redacted import has_figures, has_hp
from ledger.model.state import State
from ledger.queries import situation
from ledger.queries.audience.view import View
from ledger.standing.forecast import armor_class
from ledger.text.lines import stem_and_number


class Card(NamedTuple):
    """One combatant on the board. A figure is None where the audience or the game has none."""

    id: Id
    name: str
    stem: str
    number: str
    """What ends the name and tells them from others of their kind, if anything does. The stem is the rest."""
    hp: int | None
    max_hp: int | None
    ac: int | None
    points: int | None
    health: str
    standing: str
    fighting: bool
    acted: bool
    is_next: bool
    is_owed_a_blow: bool
    """They fell as their own blow came, and may still strike it."""
    secret: bool
    troubles: list[str]
    gear: str


class Board(NamedTuple):
    """Everyone on stage, with the time and the order of play."""

    campaign: str
    session: int | None
    fight: str | None
    round: int
    clock: str
    light: str
    initiative: list[tuple[str, int]]
    order: list[list[str]]
    sides: dict[str, list[Card]]
    """The cards of each side, the party first."""


def board(view: View) -> Board:
    state, health = view.now(), view.health()
    up_next = view.up_next()
    sides: dict[str, list[Card]] = {}
    for one in sorted(state.on_stage.values(), key=lambda one: one.side != PARTY):
        sides.setdefault(one.side, []).append(_card(state, one, health[one.id], one.id in up_next))
    return Board(
        state.name,
        state.session.number if state.session.open else None,
        state.fight_title if state.fight.open else None,
        state.round.number,
        situation.clock(state),
        situation.light(state),
        [(side, total) for side, total in state.round.initiative if side in sides],
        [[one.name for one in step] for step in turns.order(state)],
        sides,
    )


def _card(state: State, one: Combatant, health: str, is_next: bool) -> Card:
    known, stem = has_figures(one), stem_and_number(one.name)[0]
    gear = [sheets.gear(state, one), *supplies.for_a_fight(state.rules, one)]
    return Card(
        one.id,
        one.name,
        stem,
        one.name.removeprefix(stem),
        one.hp if has_hp(one) else None,
        one.sheet.max_hp if has_hp(one) else None,
        armor_class(state.rules, one) if known else None,
        one.points if known else None,
        health,
        one.standing,
        one.fighting,
        turns.has_acted(state, one) and not is_next,
        is_next,
        one.fallen and one in turns.owed_a_blow(state),
        one.sheet.secret,
        sheets.troubles(state, one),
        "" if one.dead else " · ".join(filter(None, gear)),
    )
