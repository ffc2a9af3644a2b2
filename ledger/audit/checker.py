"""The audit: every version of every action, decided again under the rules of its day, with no cache."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ledger.audit.again import decide_again, first_difference
from ledger.history import History, Moment, step, switches
from ledger.model.commands import Set
from ledger.model.events import Key, Overruled
from ledger.model.record import Version
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.rules.decide import REVISION
from ledger.store.faults import Damage
from ledger.store.snapshots import Snapshot

_LANDMARK_EVERY = 100
_UNDO_MEMORY = 100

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


def struck_moments(history: History) -> Iterator[Moment]:
    """Each version that is now struck out, in the history that was live when it was written."""
    struck = {key for key, live in switches(history.corrections().values()).items() if not live}
    state = State()
    # Our own snapshots, made on the way, so that a correction replays only as far back as it reaches.
    landmarks: list[Snapshot] = []
    recent: deque[tuple[Key, State]] = deque(maxlen=_UNDO_MEMORY)
    for seq, version in history.written():
        if not struck:
            return
        if version.is_play:
            recent.append((version.key, state))
            before, state = state, step(state, version)
            if version.key in struck:
                struck.remove(version.key)
                yield Moment(version, before, state)
            if version.action % _LANDMARK_EVERY == 0:
                landmarks.append(Snapshot(history.log.head_at(seq), state))
        elif correction := version.correction:
            if recent and not correction.restore and correction.strike == (recent[-1][0],):
                state = recent.pop()[1]
                continue
            recent.clear()
            reach = min(history.log.version(key).place[0] for key in (*correction.strike, *correction.restore))
            landmarks = [landmark for landmark in landmarks if landmark.head.action < reach]
            start, rest = History(history.log, history.log.head_at(seq)).resume(reversed(landmarks))
            state = start.state
            for each in rest:
                before, state = state, step(state, each)
                if each.key in struck and each.key in correction.restore:
                    struck.remove(each.key)
                    yield Moment(each, before, state)
