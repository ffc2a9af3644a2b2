"""Describes what an amendment would change."""

from collections.abc import Iterator

from ledger.audit.amendment import CampaignPlan
from ledger.audit.present import differences
from ledger.audit.present_words import in_words
from ledger.core.dice_supply import MissingRoll
from ledger.core.rolls import Rolled
from ledger.core.transition import GameTransition
from ledger.kernel.amend import Obstacle, PlannedChange
from ledger.model.state import State
from ledger.queries.narration.actions import tell
from ledger.text.lines import Line


def preview(plan: CampaignPlan, now: State) -> Iterator[Line]:
    """Yield the lines of an amendment's preview: the changed actions, any obstacles, and the changed present."""
    for change in plan.changes:
        yield from _change(change)
    if plan.rolled:
        yield Line(
            "The tool rolled for rolls that were never made. Its dice are the same with --yes as without.", "quiet"
        )
    yield from (Line(obstacle(each), "notable") for each in plan.obstacles)
    if plan.after is not None:
        found = differences(now, plan.after)
        yield Line("The present, before → after:" if found else "The present comes out the same.", "heading")
        yield from (Line(text, depth=1) for text in in_words(found, now, plan.after))


def obstacle(found: Obstacle) -> str:
    """Return a sentence that says what blocks the amendment, and how to get round it."""
    later, refusal = found
    whose, prefix = (f"#{later.action} ({later.declared.line})", f"{later.action}:") if later else ("It", "")
    if not isinstance(refusal, MissingRoll):
        assert later is not None
        return f"{whose} no longer works: {refusal.cause} Add --drop {later.action} to strike it out."
    needs = f"{whose} now needs {refusal.ask}, which was never made."
    return f"{needs} {_how_to_give(refusal, prefix)} --roll-missing. What follows hangs on that roll."


def _how_to_give(missing: MissingRoll, prefix: str) -> str:
    purpose = missing.ask.purpose
    given = [each for each in missing.given if each.purpose == purpose]
    if any(each.number == "new" for each in given):
        return f"The faces in -d {prefix}{purpose}.new ran out: give one more after a comma, or add"
    if missing.begun and given:
        return f"The faces in -d {prefix}{purpose} ran out: give one for each die, with commas between, or add"
    # A plain -d would go to the first roll of that purpose.
    is_first = not any(isinstance(each, Rolled) and each.purpose == purpose for each in missing.so_far)
    return f"Add -d {prefix}{purpose}{'' if is_first and not missing.begun else '.new'}=FACES, or"


def _told(step: GameTransition | None) -> list[str]:
    return [line.text for line in tell(step, number="")] if step else []


def _change(change: PlannedChange) -> Iterator[Line]:
    was, now = _told(change.old), _told(change.new)
    title = {"changed": "changes", "struck": "is struck out", "inserted": "is put in"}[change.kind]
    if change.kind == "changed" and was == now:
        yield Line(f"#{change.action} changes only in its working, such as a chance.", "quiet")
    else:
        yield Line(f"#{change.action} {title}:", "heading")
        yield from (Line(f"{'    ' if at else 'was:'} {text}", "grim", 1) for at, text in enumerate(was))
        yield from (Line(f"{'    ' if at else 'now:'} {text}", "good", 1) for at, text in enumerate(now))
    if change.drifted:
        yield Line(
            "Part of that is not the amendment's doing: today's rules code differs on this action.", "notable", 1
        )
