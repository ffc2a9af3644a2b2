"""Describes one rulebook by how it differs from another, as a JSON merge patch, in which None removes a row."""

from typing import Any, TypeAlias

import msgspec
from msgspec.structs import replace

from ledger.core.presets import all_tables_of, completed, own_tables
from ledger.model.rulebook import Rulebook

Patch: TypeAlias = dict[str, Any]


def as_json(value: object) -> Any:
    """Return the value as plain lists and dicts, as it would come back from the log."""
    return msgspec.json.decode(msgspec.json.encode(value))


def in_full(rules: Rulebook) -> Patch:
    """Return the rulebook as JSON, including the tables that it has or would adopt."""
    return {**as_json(rules), "tables": as_json(all_tables_of(rules))}


def merged(tree: Patch, patch: Patch) -> Patch:
    """Return a copy of the tree with the patch applied."""
    result = dict(tree)
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = merged(result.get(key, {}), value) if isinstance(value, dict) else value
    return result


def patched(rules: Rulebook, patch: Patch) -> Rulebook:
    """Return the rulebook with the patch applied. It adopts the tables only if the patch changes them."""
    if not patch.get("tables"):
        return msgspec.convert(merged(as_json(rules), patch), type(rules))
    tables = completed(own_tables(rules), patch["tables"])
    new = msgspec.convert(merged(as_json(replace(rules, tables=tables)), patch), type(rules))
    return replace(new, tables=rules.tables) if new.tables == tables else new


def difference(old: Rulebook, new: Rulebook) -> Patch:
    """Return the patch that turns one rulebook into another. Tables not yet adopted count as the packaged ones."""
    tree = as_json if old.tables == new.tables else in_full
    return _difference(tree(old), tree(new))


def _difference(old: Patch, new: Patch) -> Patch:
    patch: Patch = {key: None for key in old if key not in new}
    for key, value in new.items():
        if old.get(key) != value:
            patch[key] = _difference(old[key], value) if key in old and isinstance(value, dict) else value
    return patch
