"""The use case of `amend`, which previews an amendment or records it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ledger.app.context import Context
from ledger.app.result import FollowUp, Result
from ledger.audit.amend import plan
from ledger.audit.amendment import Amendment, CampaignPlan
from ledger.audit.present import differences
from ledger.audit.preview import obstacle
from ledger.audit.preview import preview as effects
from ledger.declaring.requests import Play
from ledger.game.attack.choosing import check_no_choice_waits
from ledger.game.disputes import settled_how, waiting, whose_dispute
from ledger.grammar.parsing import parse_words
from ledger.grammar.requests.corrections import Amend
from ledger.grammar.several_lines import split_lines
from ledger.kernel.corrections import as_secret_as
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.state import State
from ledger.queries.narration.actions import tell
from ledger.text.lines import Line


def amend(context: Context, request: Amend) -> Result:
    return _record(context, request) if request.yes else _preview(context, request)


def _preview(context: Context, request: Amend) -> Result:
    head, now, found = context.campaign.log.head(), context.campaign.state(), planned(context, request)
    obstacles, lines = [*map(obstacle, found.obstacles)], list(effects(found, now))
    ready = not obstacles
    footer = "That was a preview: nothing was recorded."
    if ready:
        footer += " Add --yes to record it."
    return Result(
        {"recorded": False, **_changes(found, now), "obstacles": obstacles},
        [*lines, Line(footer, "quiet")],
        found.notes,
        follow_up=FollowUp(lines, replace(request, yes=True, previewed_at=head)) if ready else None,
    )


def _record(context: Context, request: Amend) -> Result:
    campaign = context.campaign
    with campaign.writing():
        if request.previewed_at not in (None, campaign.log.head()):
            raise Refusal("Another terminal has recorded something since the preview.", "Type the line again.")
        found = planned(context, request)
        if found.obstacles:
            cause = ["The amendment was not recorded.", *map(obstacle, found.obstacles)]
            raise Refusal("\n".join(cause), "Without --yes, it shows a preview.")
        remarks = as_secret_as(request.remarks, found.subject.version)
        step = campaign.correct(request.line, remarks, found.correction(), found.versions)
        told = tell(context.view().with_changes(step))
    data = {
        "action": step.version.action,
        "events": step.version.events,
        "recorded": True,
        **_changes(found, step.before),
    }
    if request.previewed_at:
        return Result(data, told, saved=True, action=step.version.action)
    return Result(
        data, [*effects(found, step.before), *tell(step)], found.notes, saved=True, action=step.version.action
    )


def planned(context: Context, request: Amend) -> CampaignPlan:
    """Plan the amendment. Every check is made here, so that a preview and its recording cannot disagree."""
    amendment = _amendment(context, request)
    context.campaign.check_reference(request.remarks)
    check_no_choice_waits(context.campaign.state())
    with context.reading("Deciding again") as history:
        # The tool's dice follow from the log, so that those which are previewed are those which are recorded.
        found = plan(history, amendment, context.campaign.state(), context.rolling.seed or history.head.hash)
    found.notes += dict.fromkeys(_about_disputes(found, request, context.campaign.state()))
    return found


def _about_disputes(found: CampaignPlan, request: Amend, now: State) -> Iterator[str]:
    """Say what becomes of each waiting dispute whose ruling the amendment changes."""
    changed = {change.action for change in found.changes}
    for each in (each for each in waiting(now) if each.ruling in changed):
        whose = whose_dispute(now, each)
        is_secret = as_secret_as(request.remarks, found.subject.version).secret
        if not is_secret and settled_how(found.correction(), each.ruling):
            yield f"This settles {whose}."
        else:
            yield f"{whose} still waits. Answer it with: uphold {each.ruling} --reason …"


def _changes(found: CampaignPlan, now: State) -> dict[str, Any]:
    present = [] if found.after is None else differences(now, found.after)
    return {
        "changes": [{"action": change.action, "change": change.kind} for change in found.changes],
        "present": [{"who": each.name, "field": each.field} for each in present],
    }


def _amendment(context: Context, request: Amend) -> Amendment:
    """Return the amendment that the request asks for, or refuse if its options do not go together."""
    action, words, mod, void, before = request.action, request.words, request.mod, request.void, request.before
    own: list[str] = []
    later: dict[int, list[str]] = {}
    for word in request.dice:
        numbered = re.fullmatch(r"#?([0-9]{1,12}):(.*)", word)
        # An action is itself a later one, to a command that goes in ahead of it.
        if numbered and (before or int(numbered[1]) != action):
            later.setdefault(int(numbered[1]), []).append(numbered[2])
        else:
            own.append(numbered[2] if numbered else word)
    choices = dict.fromkeys(request.used, True) | dict.fromkeys(request.unused, False)
    if void and (words or before or choices or mod is not None):
        raise Refusal("--void strikes the action out, so it goes with no other change to it.", "Keep one.")
    if before and not words:
        raise Refusal("--before needs the command to put in.", f"For example: amend {action} --before -- heal brom 3")
    if not (void or words or own or choices or mod is not None):
        raise Refusal(f"Say what to change in #{action}.", "Give -d, --mod or --void, or -- and a command.")
    lines = split_lines(words)
    limits.at_most(limits.AMENDMENT_LINES, len(lines), "lines in one amendment")
    if len(lines) > 1 and (not before or mod is not None):
        raise Refusal("Several lines can only be put in, with --before and no --mod.", "Give one, or add --before.")
    commands = [_play(context, line) for line in lines]
    drop, force = frozenset(request.drop), request.remarks.force
    return Amendment(action, own, later, mod, void, commands, before, drop, force, request.roll_missing, choices)


def _play(context: Context, words: list[str]) -> Play:
    try:
        inner = parse_words(words)
    except Refusal as refusal:
        raise Refusal(refusal.cause, f"amend's own options, such as --yes, go before the --. {refusal.hint}") from None
    if not isinstance(inner.request, Play):
        raise Refusal(
            f"`{inner.name}` is not an action that can stand in the history.", "Give a set-up or play command."
        )
    if inner.name in ("dispute", "uphold"):
        cause = f"`{inner.name}` is on record from when it is given, so an amendment cannot put it in."
        raise Refusal(cause, "Give it as a line of its own. To take one back: amend N --void")
    context.campaign.check_reference(inner.request.remarks)
    return replace(inner.request, folder=context.folder)
