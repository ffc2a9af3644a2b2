"""A variant lists only what differs from its parent. These are JSON merge patches: None removes a row."""

from typing import Any, TypeAlias

import msgspec

from ledger.model.rulebook import Rulebook

Patch: TypeAlias = dict[str, Any]


def as_json(value: object) -> Any:
    """Plain lists and dicts, as they would come back from the log."""
    return msgspec.json.decode(msgspec.json.encode(value))


def merged(tree: Patch, patch: Patch) -> Patch:
    result = dict(tree)
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = merged(result.get(key, {}), value) if isinstance(value, dict) else value
    return result


def patched(rules: Rulebook, patch: Patch) -> Rulebook:
    return msgspec.convert(merged(as_json(rules), patch), type(rules))


def difference(old: Rulebook, new: Rulebook) -> Patch:
    return _difference(as_json(old), as_json(new))


def _difference(old: Patch, new: Patch) -> Patch:
    patch: Patch = {key: None for key in old if key not in new}
    for key, value in new.items():
        if old.get(key) != value:
            patch[key] = _difference(old[key], value) if key in old and isinstance(value, dict) else value
    return patch
