"""Collects the GM's rulings, in the log's own words."""

from analytics.report.english import as_sentence
from analytics.report.facts.shapes import RulingKind, RulingSummary
from ledger.core.narrator import Naming
from ledger.core.overruling import Overruled
from ledger.core.transition import GameTransition, PublicTransition
from ledger.game.combatants.joining import SheetRevised
from ledger.game.combatants.revealing import Reveal
from ledger.game.combatants.set import Set
from ledger.game.combatants.stage import Enter, Leave
from ledger.game.disputes import RaiseDispute, Uphold
from ledger.game.fights import EndFight, StartFight
from ledger.game.rulebooks import ChangeRules
from ledger.model.words import counted
from ledger.queries.disputes import Hearing
from ledger.queries.narration.actions import tell
from ledger.queries.narration.changes import without_openings
from ledger.queries.outcomes import outcomes_of
from ledger.text.lines import Line

_CLERICAL = (Leave, Enter, Reveal, EndFight, StartFight)
_MOST_LINES = 4


def ruling(step: GameTransition, naming: Naming) -> RulingSummary | None:
    """Return the step as a ruling, or None if it is not one that a report lists."""
    remarks, command = step.version.declared.remarks, step.version.declared.command
    overruled = remarks.reason or any(isinstance(each, Overruled) for each in step.version.events)
    if isinstance(command, RaiseDispute | Uphold):
        # A dispute is told together with its answer.
        return None
    if isinstance(command, ChangeRules):
        kind: RulingKind = "rules"
    elif remarks.answers:
        kind = "answer"
    elif _is_clerical(step):
        return None
    elif overruled or isinstance(command, Set):
        kind = "overruled" if overruled else "set"
    else:
        return None
    if not (lines := without_openings(step, tell(step, "", naming))):
        return None
    kept = lines if len(lines) <= _MOST_LINES else _shortened(lines, bool(remarks.reason))
    action = step.version.action
    return RulingSummary(action, kind, f"#{action} {_in_one_line(kept)}", bool(remarks.reason or remarks.answers))


def _shortened(lines: list[Line], ends_with_a_reason: bool) -> list[Line]:
    """Return the first line, the weightiest of the others, a count of the rest, and any reason."""
    first, *middle = lines[:-1] if ends_with_a_reason else lines
    by_weight = sorted(range(len(middle)), key=lambda at: middle[at].tone not in ("grim", "notable"))
    kept = [middle[at] for at in sorted(by_weight[: _MOST_LINES - 1])]
    if left_out := len(middle) - len(kept):
        kept.append(Line(f"And {counted(left_out, 'more line')}"))
    return [first, *kept, *(lines[-1:] if ends_with_a_reason else [])]


def _is_clerical(step: GameTransition) -> bool:
    """Return True if, for players, it only sets the stage or brings someone into view."""
    if not isinstance(step, PublicTransition):
        return False
    reveals = all(isinstance(each, SheetRevised) and not step.before.find(each.who) for each in step.version.events)
    return reveals or isinstance(step.version.declared.command, _CLERICAL)


def amendment(correction: GameTransition, naming: Naming, same_evening: bool) -> RulingSummary | None:
    """Return a correction as a ruling, or None if it is not worth telling.

    `same_evening` says that it was made in the session that it changed.
    """
    changes, reason = correction.changes(), correction.version.declared.remarks.reason
    if isinstance(correction, PublicTransition) and not reason:
        # A slip that is voided on the spot is no more news than an undo.
        is_typo = len(changes) == 1 and changes[0].new is None
        is_typo &= same_evening or not outcomes_of(changes[0].step.version.events)
        if is_typo or all(_is_clerical(change.step) for change in changes):
            return None
    text = _in_one_line(tell(correction, naming=naming))
    return RulingSummary(correction.version.action, "amendment", text, bool(reason))


def dispute(hearing: Hearing) -> RulingSummary:
    """Return a dispute as a ruling, with both sides' words."""
    raised = hearing.dispute
    text = f'#{raised.action} {hearing.by} disputed #{raised.ruling}: "{raised.text}" {hearing.ending}'
    return RulingSummary(raised.action, "dispute", text, has_reason=True)


def _in_one_line(lines: list[Line]) -> str:
    return " ".join(as_sentence(line.text) for line in lines)
