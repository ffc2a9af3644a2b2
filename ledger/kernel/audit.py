"""The audit: decides every version of every action again, trusting no snapshot, and reports those that differ."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate, zip_longest
from typing import Literal, NamedTuple

import msgspec

from ledger.kernel.as_written import as_written
from ledger.kernel.corrections import earliest_change, live_by_key
from ledger.kernel.domain import Domain
from ledger.kernel.events import Event, Key
from ledger.kernel.fold import DoesNotFollow
from ledger.kernel.history import History
from ledger.kernel.records import Version
from ledger.kernel.refusal import Refusal
from ledger.kernel.transition import S, T


class Difference(NamedTuple):
    """A recorded version that comes out otherwise when it is decided again."""

    action: int
    version: int
    kind: Literal["record", "rules code", "house rule"]
    """The record is wrong; or the deciders have been revised since; or it was decided under other settings."""
    live: bool
    line: str
    detail: str


@dataclass
class Findings:
    checked: int = 0
    differences: list[Difference] = field(default_factory=list)
    overrides: list[Version] = field(default_factory=list)
    """The live versions in which the user's word stood in for the rules."""


class _Verdict(NamedTuple):
    difference: Difference | None
    override: Version | None = None


def audit(
    history: History[S, T],
    wanted: Callable[[T], bool] = lambda step: True,
    is_override: Callable[[Version], bool] = lambda version: False,
) -> Findings:
    """Check each live version where it stands now, and each struck one where it stood when it was written."""
    domain, live = history.domain, live_by_key(history.corrections().values())
    is_final = _finality(history)
    verdicts: dict[Key, _Verdict | None] = {}
    try:
        for writing, step in as_written(history):
            version = step.version
            is_live = live.get(version.key, True)
            is_due = is_final(writing, version) if is_live else version.key not in verdicts
            if is_due and wanted(step):
                override = version if is_live and is_override(version) else None
                verdicts[version.key] = _Verdict(_check(domain, version, step.before, is_live), override)
            elif is_due:
                verdicts[version.key] = None
    except DoesNotFollow as damage:
        version, detail = damage.version, f"{damage.what}, so nothing later can be checked"
        verdicts[version.key] = _Verdict(_difference(domain, version, live.get(version.key, True), detail))
    found = [verdict for verdict in verdicts.values() if verdict]
    return Findings(
        len(found),
        sorted(each.difference for each in found if each.difference),
        sorted((each.override for each in found if each.override), key=lambda version: version.order_key),
    )


def _finality(history: History) -> Callable[[int, Version], bool]:
    """Return a test of whether no correction after some action changes a version's past, so it is checked once."""
    corrections = history.corrections()
    actions = list(corrections)
    changes = [earliest_change(history.log, *each) for each in reversed(corrections.items())]
    earliest_from = [*accumulate([(history.head.action + 1,), *changes], min)][::-1]
    return lambda action, version: version.order_key < earliest_from[bisect_right(actions, action)]


def _check(domain: Domain[S, T], version: Version, state: S, live: bool) -> Difference | None:
    decided = domain.decide_again(version, state)
    if isinstance(decided, Refusal):
        return _difference(domain, version, live, f"the rules refuse it: {decided.cause}")
    if decided != version.events:
        return _difference(domain, version, live, _first_difference(version.events, decided))
    return None


def _difference(domain: Domain, version: Version, live: bool, detail: str) -> Difference:
    is_current = version.declared.revision == domain.revision
    kind: Literal["record", "rules code"] = "record" if is_current else "rules code"
    return Difference(version.action, version.version, kind, live, version.declared.line, detail)


def _first_difference(recorded: tuple[Event, ...], decided: tuple[Event, ...]) -> str:
    for old, new in zip_longest(recorded, decided):
        if old == new:
            continue
        if type(old) is not type(new):
            names = [type(event).__name__ if event else "nothing more" for event in (old, new)]
            return f"the record has {names[0]} where the rules give {names[1]}"
        path, was, now = _first_field(type(old).__name__, msgspec.to_builtins(old), msgspec.to_builtins(new))
        return f"{path} is {was} in the record, and {now} by the rules"
    return ""


def _first_field(path: str, old: object, new: object) -> tuple[str, object, object]:
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        key = next(key for key in old if old[key] != new[key])
        return _first_field(f"{path}.{key}", old[key], new[key])
    return path, old, new
