"""Finds the rulings that another house rule would have changed, each in its own situation."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ledger.core.dice_supply import MissingRoll
from ledger.core.event import replay
from ledger.core.transition import GameTransition
from ledger.game.domain import GAME
from ledger.game.rulebooks import ChangeRules, Init
from ledger.kernel.audit import Difference, Findings
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.queries.narration.actions import tell_events
from ledger.readers.settings.rule_changes import from_pairs
from ledger.store.history import CampaignHistory


def what_if(history: CampaignHistory, changes: Sequence[str], wanted: Callable[[GameTransition], bool]) -> Findings:
    """Decide each wanted action again with those KEY=VALUE changes to its rules, and return what differs."""
    findings, other = Findings(), None
    for step in history.steps():
        if isinstance(step.version.declared.command, Init | ChangeRules):
            other = from_pairs(step.after.rules, changes)
        elif other and wanted(step):
            findings.checked += 1
            if detail := _otherwise(step, other):
                version = step.version
                found = Difference(version.action, version.version, "house rule", True, version.declared.line, detail)
                findings.differences.append(found)
    return findings


def _otherwise(step: GameTransition, rules: Rulebook) -> str | None:
    """Return the lines that say how an action goes differently under those rules, or None if it does not."""
    version, before = step.version, replace(step.before, rulebook=rules)
    decided = GAME.decide_again(version, before)
    if isinstance(decided, MissingRoll):
        now = [*_told(step, decided.so_far, before), f"and then {decided.ask}, which was never made"]
    elif isinstance(decided, Refusal):
        now = [f"refused: {decided.cause}"]
    elif _outcome(before, decided) != _outcome(step.before, version.events):
        now = _told(step, decided, before)
    else:
        return None
    was = _told(step, version.events, step.before)
    lines = [f"was:  {line}" for line in was if line not in now] + [f"then: {line}" for line in now if line not in was]
    return "\n".join(lines)


def _told(step: GameTransition, events: tuple[Event, ...], before: State) -> list[str]:
    return [line.text for line in tell_events(events, step.version.declared, before)]


def _outcome(before: State, events: tuple[Event, ...]) -> object:
    """Return a value that is equal for the same outcome, whatever the working behind it.

    Another modifier on a roll that fails anyway is thus no difference.
    """
    verdicts = [ruling.passed for event in events if (ruling := getattr(event, "ruling", None))]
    return replace(replay(before, events), rulebook=None), sum(verdicts)
