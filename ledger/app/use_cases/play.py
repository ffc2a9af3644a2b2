"""The use case that records an action."""

from dataclasses import replace
from typing import Any

from ledger.app.campaign import Rolling
from ledger.app.context import Context
from ledger.app.result import Result
from ledger.core.transition import GameTransition, PublicTransition
from ledger.declaring.requests import Play
from ledger.game.sessions import EndSession
from ledger.queries import chances
from ledger.queries.entries import entry_lines
from ledger.queries.narration.actions import reminders
from ledger.store.receipts import Receipt
from ledger.text.lines import Line


def act(context: Context, request: Play, rolling: Rolling | None = None) -> Result:
    """Decide and record a play command, and return its lines with any reminders."""
    request = replace(request, folder=context.folder)
    step, head, notes = context.campaign.act(request, rolling or context.rolling, context.digest)
    data, lines, *_ = outcome(step)
    ends = isinstance(step.version.declared.command, EndSession)
    if ends:
        data["receipt"] = str(Receipt.of(head))
        lines = [*lines, Line(f"Receipt, to paste into the group's chat: {data['receipt']}", "notable", 1)]
    return Result(
        data,
        [*lines, *reminders(step.before, step.after)],
        notes,
        backup_due=ends,
        saved=True,
        action=step.version.action,
        receipt=data.get("receipt"),
    )


def outcome(step: GameTransition) -> Result:
    """Return the result of an action that has just been recorded. For players, pass its public transition."""
    version = step.version
    data: dict[str, Any] = {"action": version.action} | (
        {} if isinstance(step, PublicTransition) else {"events": version.events}
    )
    data |= step.command.summary(step)
    lines = entry_lines(step)
    return Result(data, lines and lines + chances.pending(step.after), action=version.action)
