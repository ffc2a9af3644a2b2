"""Tracks the rules as the players believe them to be, once any have been changed in secret."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.core.adopted_tables import TablesAdopted
from ledger.core.patches import patched
from ledger.core.rows import ROW_TABLES, rows_used
from ledger.game.rulebooks import ChangeRules
from ledger.kernel.records import Version
from ledger.model.combatant import PARTY
from ledger.model.rulebook import Rulebook
from ledger.model.state import Secrets, State


def track(secrets: Secrets, before: State, after: State, version: Version) -> Secrets:
    """Return the secrets with an open change of rules applied to the players' rulebook, and a secret one left out."""
    command, known = version.declared.command, secrets.rulebook
    if isinstance(command, ChangeRules) and version.declared.remarks.secret:
        known = known or before.rules
        secrets = replace(secrets, rule_changes=secrets.rule_changes + 1)
    if known is None:
        return secrets
    for event in version.events:
        if isinstance(event, TablesAdopted) and known.tables is None:
            known = replace(known, tables=event.tables)
    if isinstance(command, ChangeRules) and not version.declared.remarks.secret:
        named = ((table, row) for table in ROW_TABLES for row in command.changes.get(table, {}))
        known = patched(_with_rows(known, after.rules, named), command.changes)
    in_use = (row for one in after.on_stage.values() if one.side == PARTY for row in rows_used(one))
    known = _with_rows(known, after.rules, in_use)
    if known.base.rounds_per_turn != after.rules.base.rounds_per_turn:
        # Everyone shares one clock.
        known = replace(known, base=replace(known.base, rounds_per_turn=after.rules.base.rounds_per_turn))
    return secrets if known is secrets.rulebook else replace(secrets, rulebook=known)


def _with_rows(known: Rulebook, true: Rulebook, rows: Iterable[tuple[str, str]]) -> Rulebook:
    """Return the players' rulebook with those of the named rows that it lacks."""
    for table, row in rows:
        if row in getattr(true, table, ()) and row not in getattr(known, table):
            known = replace(known, **{table: {**getattr(known, table), row: getattr(true, table)[row]}})
    return known
