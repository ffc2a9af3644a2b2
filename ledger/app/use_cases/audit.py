"""The use cases of `audit` and `verify`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ledger.app.context import Context
from ledger.app.result import Result
from ledger.app.terminal_lines import affray_line
from ledger.audit.what_if import what_if
from ledger.core.overruling import Overruled
from ledger.core.transition import GameTransition
from ledger.game.combatants.set import Set
from ledger.grammar.requests.audit import Audit, Verify
from ledger.kernel.audit import Findings
from ledger.kernel.audit import audit as audit_history
from ledger.kernel.records import Version
from ledger.model.words import counted
from ledger.store.files import free_name
from ledger.store.receipts import ActionReceipt, Receipt
from ledger.store.verify import Verdict
from ledger.store.verify import verify as verify_file
from ledger.text.lines import Line


def audit(context: Context, request: Audit) -> Result:
    action, sessions, changes = request.action, request.sessions, request.changes

    def wanted(step: GameTransition) -> bool:
        return action in (None, step.version.action) and (sessions is None or step.session in sessions)

    with context.reading("Auditing") as history:
        if action is not None:
            history.versions_of(action)
        findings = what_if(history, changes, wanted) if changes else audit_history(history, wanted, _is_override)
    overrides = [{"action": each.action, "line": each.declared.line} for each in findings.overrides]
    differences = [each._asdict() for each in findings.differences]
    data = {"checked": findings.checked, "differences": differences, "overrides": overrides}
    if changes:
        return Result(data, list(_otherwise(findings, changes)))
    return Result(data, list(_audited(findings)), ok=not findings.differences)


def _is_override(version: Version) -> bool:
    """Return True if the GM's word stood in for the rules."""
    return isinstance(version.declared.command, Set) or Overruled in map(type, version.events)


def _otherwise(findings: Findings, changes: tuple[str, ...]) -> Iterator[Line]:
    found = f"{len(findings.differences)} of {counted(findings.checked, 'action')}"
    yield Line(f"With {' '.join(changes)}, {found} would have gone otherwise.", "heading")
    for each in findings.differences:
        yield Line(f"#{each.action} {each.line}")
        yield from (Line(text, depth=1) for text in each.detail.split("\n"))


_KINDS = {
    "record": "THE RECORD IS WRONG",
    "rules code": "the rules code has been corrected since",
}


def _audited(findings: Findings) -> Iterator[Line]:
    found = len(findings.differences)
    verdict = counted(found, "difference") if found else "all as recorded"
    yield Line(f"Decided {counted(findings.checked, 'action')} again: {verdict}.", "grim" if found else "good")
    for each in findings.differences:
        yield Line(f"#{each.action}{'' if each.live else ' (struck out)'} {each.line}")
        yield Line(f"{_KINDS[each.kind]}: {each.detail}", "grim", 1)
    if findings.overrides:
        yield Line("The GM's overrides, which are no differences:", "heading")
        yield from (Line(f"#{each.action} {each.declared.line}", depth=1) for each in findings.overrides)


def verify(context: Context, request: Verify) -> Result:
    held = None if request.receipt is None else ActionReceipt.find(request.receipt) or Receipt.read(request.receipt)
    with context.watch("Verifying", 0) as progress:
        verdict = verify_file(context.path, held, progress)
    data: dict[str, Any] = {
        "ok": not verdict.problems,
        "events": verdict.sound.seq,
        "head": verdict.sound.hash,
        "first_bad": verdict.first_bad,
        "problems": verdict.problems,
        "receipt_holds": verdict.receipt_holds,
        "corrected_since": [{"action": by, "kind": each.kind, "of": each.of} for by, each in verdict.corrected_since],
    }
    return Result(data, list(_verified(verdict, held, context.path)), ok=not verdict.problems)


def _verified(verdict: Verdict, receipt: Receipt | ActionReceipt | None, campaign: Path) -> Iterator[Line]:
    sound = verdict.sound
    if not verdict.problems:
        yield Line(f"The chain holds through all {counted(sound.seq, 'event')}. Receipt: {Receipt.of(sound)}", "good")
    for problem in verdict.problems:
        yield Line(f"PROBLEM: {problem}.", "grim")
    if verdict.receipt_holds is False and not verdict.first_bad:
        yield Line("The chain agrees with itself, but this is not the log that the receipt was made from.")
        yield Line("Try an earlier receipt to find how much is unchanged, or open a backup.")
    elif verdict.problems and sound.action:
        # An earlier export may hold more than is sound now.
        rescue = affray_line("export", "-o", free_name(Path("saved.jsonl")), "-c", campaign)
        whole = f"Events 1 to {sound.seq:,}, through action #{sound.action}, are sound."
        yield Line(f"{whole} `{rescue}` rescues them, for `affray import`.")
    elif verdict.problems:
        yield Line("No action is sound.")
    if receipt and verdict.receipt_holds:
        if isinstance(receipt, Receipt):
            covered = f"events 1 to {receipt.seq:,} are as they were when it was printed"
        else:
            covered = f"actions #1 to #{receipt.action} are as they were when the phone saw it"
        yield Line(f"The receipt holds: {covered}.", "good")
        for by, correction in verdict.corrected_since:
            yield Line(f"Corrected openly since, by #{by}: {correction.kind} of #{correction.of}", "notable", 1)
