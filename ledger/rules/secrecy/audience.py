"""Whether a new action is for the GM alone. The answer is stored with it, and so never changes."""

from msgspec.structs import replace

from ledger.model.commands import Command, Note, Roll, Tell, Then
from ledger.model.events import Remarks
from ledger.model.state import State


def with_audience(state: State, command: Command, remarks: Remarks) -> Remarks:
    """Return the remarks, made secret if the command is one that players do not see."""
    match command:
        case Note() | Roll(audience="gm"):
            return replace(remarks, secret=True)
        case Then() if state.secrets.waiting_hit:
            return replace(remarks, secret=True)
    return remarks


def is_meant_for_players(command: Command) -> bool:
    """Return True if the GM said in so many words that players are to see it."""
    return isinstance(command, Tell) or (isinstance(command, Roll) and command.audience == "players")
