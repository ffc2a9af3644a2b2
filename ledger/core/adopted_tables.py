"""The event that puts the tables of levels, XP and the like into the log."""

from msgspec.structs import replace

from ledger.core.event import GameEvent, hidden, not_told
from ledger.kernel.records import Version
from ledger.model.state import State
from ledger.model.tables import Tables


class TablesAdopted(GameEvent, frozen=True, tag="TablesAdopted"):
    """The tables were copied into the log by the first ruling that needed them, so that it holds every figure used."""

    tables: Tables

    for_players = hidden
    tell = not_told

    def apply(self, state: State) -> State:
        return replace(state, rulebook=replace(state.rules, tables=self.tables))


def tables_adopted_by(version: Version) -> Tables | None:
    """Return the tables that this version of an action copied into the log, if it did."""
    return next((event.tables for event in version.events if isinstance(event, TablesAdopted)), None)
