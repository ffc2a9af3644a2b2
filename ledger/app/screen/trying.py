"""Tries the line of a button, and records nothing, so that a page need offer only what the rules allow."""

from contextlib import suppress
from functools import lru_cache

from ledger.core.command import GameCommand
from ledger.declaring.requests import Play
from ledger.game.foresight import sure_refusal
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from ledger.model.state import State


def command_of(state: State, line: str) -> GameCommand:
    """Return the command that a line of play gives. Raise Refusal if it would be refused, however the dice fell."""
    command = _request(line).resolve(state).command
    if refusal := sure_refusal(state, command):
        raise refusal
    return command


def is_allowed(state: State, line: str) -> bool:
    with suppress(Refusal):
        command_of(state, line)
        return True
    return False


@lru_cache(maxsize=512)
def _request(line: str) -> Play:
    request = parse_line(line).request
    assert isinstance(request, Play), line
    return request
