"""Which rulings another house rule would have changed, each in its own situation."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.audit.again import decide_again
from ledger.audit.checker import Difference, Findings, Wanted
from ledger.dice.cup import MissingRoll
from ledger.history import History, Moment
from ledger.intake.rule_changes import from_pairs
from ledger.model.commands import ChangeRules, Init
from ledger.model.events import Event
from ledger.model.refusal import Refusal
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.narration.actions import tell_events
from ledger.rules.reducers import replay


def what_if(history: History, changes: Sequence[str], wanted: Wanted) -> Findings:
    findings, other = Findings(), None
    for moment in history.moments():
        if isinstance(moment.version.declared.command, Init | ChangeRules):
            other = from_pairs(moment.after.rules, changes)
        elif other and wanted(moment):
            findings.checked += 1
            if detail := _otherwise(moment, other):
                version = moment.version
                found = Difference(version.action, version.version, "house rule", True, version.declared.line, detail)
                findings.differences.append(found)
    return findings


def _otherwise(moment: Moment, rules: Rulebook) -> str | None:
    version, before = moment.version, replace(moment.before, rulebook=rules)
    decided = decide_again(version, before)
    if isinstance(decided, MissingRoll):
        now = [*_told(moment, decided.so_far, before), f"and then {decided.ask}, which was never made"]
    elif isinstance(decided, Refusal):
        now = [f"refused: {decided.cause}"]
    elif _outcome(before, decided) != _outcome(moment.before, version.events):
        now = _told(moment, decided, before)
    else:
        return None
    was = _told(moment, version.events, moment.before)
    lines = [f"was:  {line}" for line in was if line not in now] + [f"then: {line}" for line in now if line not in was]
    return "\n".join(lines)


def _told(moment: Moment, events: tuple[Event, ...], before: State) -> list[str]:
    return [line.text for line in tell_events(events, moment.version.declared, before)]


def _outcome(before: State, events: tuple[Event, ...]) -> object:
    """What came of it, apart from the working: another modifier on a roll that fails anyway changes nothing."""
    verdicts = [ruling.passed for event in events if (ruling := getattr(event, "ruling", None))]
    return replace(replay(before, events), rulebook=None), sum(verdicts)
