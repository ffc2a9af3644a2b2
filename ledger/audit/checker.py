"""The audit: every version of every action, decided again under the rules of its day, with no cache."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ledger.audit.again import decide_again, first_difference
from ledger.history import History, Moment, step
from ledger.model.commands import Set
from ledger.model.events import Overruled
from ledger.model.record import Version
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.retracing import struck_moments
from ledger.rules.decide import REVISION
from ledger.store.faults import Damage

Wanted = Callable[[Moment], bool]


class Difference(NamedTuple):
    action: int
    version: int
    kind: Literal["record", "rules code", "house rule"]
    """The record is wrong; or the code has been corrected since; or other rules would have ruled otherwise."""
    live: bool
    line: str
    detail: str


@dataclass
class Findings:
    checked: int = 0
    differences: list[Difference] = field(default_factory=list)
    overrides: list[Version] = field(default_factory=list)
    """Where the GM's word stood in for the rules."""


def audit(history: History, wanted: Wanted = lambda moment: True) -> Findings:
    findings = Findings()
    start, versions = history.resume()
    state = start.state
    for version in versions:
        try:
            after = step(state, version)
        except Damage as damage:
            findings.differences.append(_difference(version, True, f"{damage.what}, so nothing later can be checked"))
            return findings
        if wanted(Moment(version, state, after)):
            _check(findings, version, state, live=True)
            if isinstance(version.declared.command, Set) or any(type(each) is Overruled for each in version.events):
                findings.overrides.append(version)
        state = after
    for moment in struck_moments(history):
        if wanted(moment):
            _check(findings, moment.version, moment.before, live=False)
    findings.differences.sort()
    return findings


def _check(findings: Findings, version: Version, before: State, live: bool) -> None:
    findings.checked += 1
    decided = decide_again(version, before)
    if isinstance(decided, Refusal):
        findings.differences.append(_difference(version, live, f"the rules refuse it: {decided.cause}"))
    elif decided != version.events:
        findings.differences.append(_difference(version, live, first_difference(version.events, decided)))


def _difference(version: Version, live: bool, detail: str) -> Difference:
    kind: Literal["record", "rules code"] = "record" if version.declared.revision == REVISION else "rules code"
    return Difference(version.action, version.version, kind, live, version.declared.line, detail)
