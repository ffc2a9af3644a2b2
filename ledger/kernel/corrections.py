"""What corrections add up to. The undo and redo stacks are not stored: they are read off the end of the log."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.kernel.events import Corrected, Key, OrderKey, Remarks
from ledger.kernel.faults import Damage
from ledger.kernel.log import Log
from ledger.kernel.records import Version


def live_by_key(corrections: Iterable[Corrected]) -> dict[Key, bool]:
    """Return whether each version that the corrections mention is live. The last mention wins."""
    live: dict[Key, bool] = {}
    for correction in corrections:
        live |= dict.fromkeys(correction.strike, False) | dict.fromkeys(correction.restore, True)
    return live


def earliest_change(log: Log, action: int, correction: Corrected) -> OrderKey:
    """Return the earliest point in the history that a correction changes. `action` is the correction's number."""
    keys = (*correction.strike, *correction.restore)
    if not keys or max(keys)[0] >= action:
        raise Damage(f"correction #{action} is of nothing that came before it")
    return min(log.version(key).order_key for key in keys)


def to_undo(backwards: Iterable[Version]) -> int | None:
    """Return the number of the latest action or amendment that has not been undone."""
    undone = 0
    for version in backwards:
        correction = version.correction
        if correction and correction.kind == "undo":
            undone += 1
        elif undone:
            undone -= 1
        else:
            return correction.of if correction and correction.kind == "redo" else version.action
    return None


def to_redo(backwards: Iterable[Version]) -> Corrected | None:
    """Return the latest undo that has not been redone, unless anything new has been recorded since."""
    redone = 0
    for version in backwards:
        correction = version.correction
        if correction is None or correction.kind == "amend":
            return None
        if correction.kind == "redo":
            redone += 1
        elif redone:
            redone -= 1
        else:
            return correction
    return None


def undone(corrections: Iterable[Corrected]) -> set[int]:
    """Return the numbers of the actions that are undone, and not redone."""
    latest = {each.of: each.kind for each in corrections if each.kind != "amend"}
    return {action for action, kind in latest.items() if kind == "undo"}


def as_secret_as(remarks: Remarks, about: Version) -> Remarks:
    """Return a correction's remarks, made secret if the version that it corrects is."""
    return replace(remarks, secret=True) if about.declared.remarks.secret else remarks
