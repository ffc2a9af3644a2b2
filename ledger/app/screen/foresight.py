"""Tries a line as far as its first die, and records nothing, so that a page need offer only what the rules allow."""

from contextlib import suppress
from functools import lru_cache

from ledger.core.command import GameCommand
from ledger.core.dice_supply import DiceSupply, MissingRoll
from ledger.declaring.requests import Play
from ledger.game.deciding import decide
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from ledger.model.state import State


def tried(state: State, line: str) -> GameCommand:
    """Return the command that a line of play gives. Raise Refusal if the rules refuse it before any die is rolled."""
    request = _request(line)
    command = request.resolve(state).command
    with suppress(MissingRoll):
        decide(state, command, DiceSupply("0.1"), 0, request.remarks_for(state, command))
    return command


def is_allowed(state: State, line: str) -> bool:
    with suppress(Refusal):
        tried(state, line)
        return True
    return False


@lru_cache(maxsize=512)
def _request(line: str) -> Play:
    request = parse_line(line).request
    assert isinstance(request, Play), line
    return request
