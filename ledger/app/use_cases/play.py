"""Recording an action."""

from dataclasses import replace
from typing import Any

from ledger.app.campaign import Rolling
from ledger.app.context import Context
from ledger.app.result import Result
from ledger.history.fold import Step
from ledger.language.requests import Play
from ledger.model.commands import CheckSurprise, EndSession, Explore, React, Roll, Save
from ledger.model.events import Reacted, SaveRolled, SurpriseChecked, TurnExplored, WanderingChecked
from ledger.store.chain import Receipt
from ledger.views.audience.seen import PublicStep
from ledger.views.looks import chances
from ledger.views.looks.entries import entry_lines
from ledger.views.sentences.actions import reminders
from ledger.views.text.lines import Line


def act(context: Context, request: Play, rolling: Rolling | None = None) -> Result:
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


def outcome(step: Step) -> Result:
    """Of an action that has just been recorded, for whichever audience the step is."""
    version = step.version
    data: dict[str, Any] = {"action": version.action} | (
        {} if isinstance(step, PublicStep) else {"events": version.events}
    )
    match version.declared.command:
        case Save():
            saves = (event for event in version.events if isinstance(event, SaveRolled))
            data["saves"] = [{"name": step.after.cast[save.who].name, "passed": save.ruling.passed} for save in saves]
        case Explore():
            data["turns"] = sum(isinstance(event, TurnExplored) for event in version.events)
            data["wandering"] = any(each.ruling.passed for each in version.events if isinstance(each, WanderingChecked))
        case React():
            data["reaction"] = next((event.reaction for event in version.events if isinstance(event, Reacted)), None)
        case CheckSurprise():
            data["surprised"] = [
                each.side for each in version.events if isinstance(each, SurpriseChecked) and each.ruling.passed
            ]
        case Roll():
            data["total"] = version.rolls[0].total
    lines = entry_lines(step)
    return Result(data, lines and lines + chances.pending(step.after), action=version.action)
