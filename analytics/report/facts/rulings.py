"""Collects the GM's rulings, in the log's own words."""

from analytics.report.facts.shapes import RulingKind, RulingSummary
from ledger.history.fold import Step
from ledger.model import commands
from ledger.model.events import Overruled, SheetRevised
from ledger.model.outcomes import outcomes_of
from ledger.views.audience.seen import PublicStep
from ledger.views.sentences.actions import tell
from ledger.views.sentences.changes import without_openings
from ledger.views.sentences.narrator import Naming
from ledger.views.text.lines import Line

_CLERICAL = (commands.Leave, commands.Enter, commands.Reveal, commands.EndFight, commands.StartFight)
_MOST_LINES = 4


def ruling(step: Step, naming: Naming) -> RulingSummary | None:
    """Return the step as a ruling, or None if it is not one that a report lists."""
    remarks, command = step.version.declared.remarks, step.version.declared.command
    overruled = remarks.reason or any(isinstance(each, Overruled) for each in step.version.events)
    if isinstance(command, commands.ChangeRules):
        kind: RulingKind = "rules"
    elif remarks.answers:
        kind = "answer"
    elif _is_clerical(step):
        return None
    elif overruled or isinstance(command, commands.Set):
        kind = "overruled" if overruled else "set"
    else:
        return None
    if not (lines := without_openings(step, tell(step, "", naming))):
        return None
    # The last line is the reason, if there is one.
    kept = lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 1], *(lines[-1:] if remarks.reason else [])]
    action = step.version.action
    return RulingSummary(action, kind, f"#{action} {_in_one_line(kept)}", bool(remarks.reason or remarks.answers))


def _is_clerical(step: Step) -> bool:
    """Return True if, for players, it only sets the stage or brings someone into view."""
    if not isinstance(step, PublicStep):
        return False
    reveals = all(isinstance(each, SheetRevised) and not step.before.find(each.who) for each in step.version.events)
    return reveals or isinstance(step.version.declared.command, _CLERICAL)


def amendment(correction: Step, naming: Naming, same_evening: bool) -> RulingSummary | None:
    """Return a correction as a ruling, or None if it is not worth telling.

    `same_evening` says that it was made in the session that it changed.
    """
    changes, reason = correction.changes(), correction.version.declared.remarks.reason
    if isinstance(correction, PublicStep) and not reason:
        # A slip that is voided on the spot is no more news than an undo.
        is_typo = len(changes) == 1 and changes[0].new is None
        is_typo &= same_evening or not outcomes_of(changes[0].step.version.events)
        if is_typo or all(_is_clerical(change.step) for change in changes):
            return None
    text = _in_one_line(tell(correction, naming=naming))
    return RulingSummary(correction.version.action, "amendment", text, bool(reason))


def _in_one_line(lines: list[Line]) -> str:
    texts = (line.text[:1].upper() + line.text[1:] for line in lines)
    return " ".join(text if text[-1:] in ".!?" else f"{text}." for text in texts)
