"""Reads a seat's line against what the players know, so that no refusal tells them more than a look would."""

from typing import NamedTuple

from msgspec.structs import replace

from ledger.app.players import check_no_gm_options
from ledger.app.seats.seats import characters_of
from ledger.app.seats.stored import Seat
from ledger.core.command import GameCommand
from ledger.core.dice_supply import Typed
from ledger.declaring.requests import Play
from ledger.game.foresight import sure_refusal
from ledger.grammar.index import ENTRIES
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.model.words import listed

COMMANDS = (
    *(name for name, entry in ENTRIES.items() if entry.by_players),
    "cast",
    "use",
    "prepare",
    "turn",
    "wield",
    "light",
)
"""What a seat may propose. It is more than players may record with no seat, since the GM knows who is asking."""


class Vetted(NamedTuple):
    """A line that a seat may propose."""

    command: GameCommand
    typed: list[Typed]
    doers: list[Id]


def vetted(line: str, seat: Seat, known: State) -> Vetted:
    """Return what a line asks for. Raise Refusal if it is not the seat's to give, or the rules plainly forbid it."""
    limits.at_most(limits.SEAT_LINE, len(line), "characters in a line", "Shorten it.")
    parsed = parse_line(line)
    request = parsed.request
    if parsed.name not in COMMANDS or not isinstance(request, Play):
        raise Refusal("That line is for the GM.", f"A seat may give {listed(COMMANDS)}.")
    check_no_gm_options(replace(request.remarks, given=(), chosen=()), parsed.seed)
    command, typed, _ = request.resolve(known)
    doers = _own_doers(command, seat, known)
    remarks = request.remarks_for(known, command)
    if any(each.roller not in (None, *doers) or each.group for each in typed):
        raise Refusal("A seat enters only its own dice.", "Leave the others out.")
    if refusal := sure_refusal(known, command, remarks):
        raise refusal
    return Vetted(command, typed, doers)


def _own_doers(command: GameCommand, seat: Seat, known: State) -> list[Id]:
    """Return those who carry the command out. Refuse unless they are all the seat's."""
    own = {seat.character, *(one.id for one in characters_of(seat, known))}
    player = (one := known.find(seat.character)) and one.sheet.player
    doers = command.doers(known)
    if not doers or not own.union([player, None]).issuperset(doers):
        raise Refusal("A seat acts only for its own character and their hirelings.", "Ask the GM, or that player.")
    return [who for who in doers if who in own]
