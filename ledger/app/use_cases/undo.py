"""The use cases of `undo` and `redo`."""

from ledger.app.context import Context
from ledger.app.result import Result
from ledger.app.use_cases.play import outcome
from ledger.core.transition import GameTransition
from ledger.grammar.requests.corrections import Redo, Undo
from ledger.kernel.refusal import Refusal
from ledger.queries import chances
from ledger.queries.narration.actions import tell
from ledger.queries.narration.disputes import after_undo


def undo(context: Context, request: Undo) -> Result:
    if request.which:
        hint = f"To strike out another: amend {request.which} --void"
        raise Refusal("`undo` takes back only the latest action.", hint)
    return _corrected(context, context.campaign.undo(request.line, request.remarks, is_typo=not request.rolled))


def redo(context: Context, request: Redo) -> Result:
    return _corrected(context, context.campaign.redo(request.line, request.remarks))


def _corrected(context: Context, step: GameTransition) -> Result:
    assert step.version.correction is not None
    line = context.campaign.log.version((step.version.correction.of, 1)).declared.line
    warnings = [*after_undo(step.before, step.after)] if step.version.correction.kind == "undo" else []
    first, *rest = tell(step) + warnings + chances.pending(step.after)
    return outcome(step)._replace(blocks=[first._replace(text=f"{first.text}: {line}"), *rest], saved=True)
