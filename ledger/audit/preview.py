"""An amendment's effects, in words."""

from collections.abc import Iterator

from ledger.audit.amendment import Change, Obstacle, Plan
from ledger.dice.cup import MissingRoll, Typed
from ledger.history.fold import Step
from ledger.language.words.faces import as_typed
from ledger.model.combatant import Combatant
from ledger.model.events import Rolled
from ledger.model.state import State
from ledger.views.looks import situation
from ledger.views.phrases import sheets
from ledger.views.sentences.actions import tell
from ledger.views.text.lines import Line


def preview(plan: Plan, now: State) -> Iterator[Line]:
    for change in plan.changes:
        yield from _change(change)
    if plan.rolled:
        yield Line(
            "The tool rolled for rolls that were never made. Its dice are the same with --yes as without.", "quiet"
        )
    yield from (Line(obstacle(each), "notable") for each in plan.obstacles)
    if plan.after is not None:
        differences = list(_differences(now, plan.after))
        yield Line("The present, before → after:" if differences else "The present comes out the same.", "heading")
        yield from differences


def obstacle(found: Obstacle) -> str:
    """What stands in the way, and the way round it."""
    later, refusal, typed = found
    whose, prefix = (f"#{later.action} ({later.declared.line})", f"{later.action}:") if later else ("It", "")
    if not isinstance(refusal, MissingRoll):
        assert later is not None
        return f"{whose} no longer works: {refusal.cause} Add --drop {later.action} to strike it out."
    needs = f"{whose} now needs {refusal.ask}, which was never made."
    return f"{needs} {_how_to_give(refusal, typed, prefix)} --roll-missing. What follows hangs on that roll."


def faces_before(missing: MissingRoll, of_any_purpose: bool = False) -> str:
    """Faces go to an action's rolls in order, so these must be given again ahead of the missing one's."""
    rolls = (each for each in missing.so_far if isinstance(each, Rolled))
    earlier = (roll for roll in rolls if of_any_purpose or roll.purpose == missing.ask.purpose)
    return "".join(f"{word}," for roll in earlier for word in as_typed(roll))


def _how_to_give(missing: MissingRoll, typed: tuple[Typed, ...], prefix: str) -> str:
    purpose, given, before = missing.ask.purpose, {each.purpose for each in typed}, faces_before(missing)
    flag = f"-d {prefix}{purpose}"
    if before and None in given:
        every = faces_before(missing, of_any_purpose=True)
        return f"Give -d {prefix}{every}FACES in place of the faces that you typed for it, or add"
    if purpose in given:
        return f"The faces in {flag} ran out: give one for each {purpose} die in order, with commas between, or add"
    return f"Add {flag}={before}FACES{' (the earlier faces come first)' * bool(before)}, or"


def _told(step: Step | None) -> list[str]:
    return [line.text for line in tell(step, number="")] if step else []


def _change(change: Change) -> Iterator[Line]:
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


def _summary(state: State, one: Combatant | None, other: Combatant | None) -> list[str]:
    if one is None:
        return ["out of the story"]
    tallies = ", ".join(f"{amount:,} {word}" for word, amount in one.tallies.items())
    away = "off stage" * bool(one.absence)
    parts = [
        f"hp {one.hp}/{one.sheet.max_hp}",
        *sheets.troubles(state, one),
        sheets.gear(state, one),
        away,
        tallies,
    ]
    # Dice and spare weapons are worth a word only where what is in the hands shows no difference.
    same_grip = other is not None and sheets.held(one.hands) == sheets.held(other.hands)
    figures = sheets.figures_of(state.rules, one).values() if other else ()
    return [part for part in (*parts, *figures, sheets.armament(state.rules, one) * same_grip) if part]


def _differences(before: State, after: State) -> Iterator[Line]:
    if (was := situation.where(before)) != (now := situation.where(after)):
        yield Line(f"{was} → {now}", depth=1)
    if after.pending:
        yield Line("A hit is now waiting for its choice: then damage, disarm or break.", depth=1)
    if before.rules != after.rules:
        yield Line("The rules in force are different.", depth=1)
    for who, one in {**before.cast, **before.offstage, **after.cast, **after.offstage}.items():
        old = _summary(before, before.find(who), after.find(who))
        new = _summary(after, after.find(who), before.find(who))
        if old != new:
            gone, come = ([part for part in a if part not in b] or a[:1] for a, b in ((old, new), (new, old)))
            yield Line(f"{one.name}: {'; '.join(gone)} → {'; '.join(come)}", depth=1)
