"""What the amendment dialogs show: an action's dice as fields to change, and then a preview."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from ledger.app.app import App
from ledger.app.no_files import check_no_file
from ledger.app.use_cases.amend import planned
from ledger.audit.parts import parts_of
from ledger.audit.preview import preview as effects
from ledger.core.dice_supply import WHOLE_ACTION, MissingRoll
from ledger.core.rolls import Rolled, rolls_of
from ledger.core.transition import GameTransition
from ledger.dice.formula import dice_in
from ledger.game.attack.blows import Attacked
from ledger.game.rulebooks import Init
from ledger.grammar.parsing import parse_line
from ledger.grammar.recorded_lines import without_dice
from ledger.kernel.amend import Obstacle
from ledger.kernel.refusal import Refusal
from ledger.queries.narration.actions import tell
from ledger.readers.words.faces import as_typed
from ledger.readers.words.splitting import line_of
from ledger.store.receipts import Receipt
from ledger.text.lines import Line

_MOST_FACES = 100


class DieField(NamedTuple):
    """One die of a roll, as the GM can change it."""

    key: str
    value: str
    sides: int | None
    """None if it must be typed: a die with very many faces, or a roll that was only announced."""


class RollFields(NamedTuple):
    """One roll of an action, with a field for each die."""

    purpose: str
    roller: str
    part: str
    """Which blow it is for, where the action has several."""
    formula: str
    dice: list[DieField]


class ActionToAmend(NamedTuple):
    """The action that is being amended."""

    action: int
    line: str
    """The line that was typed, without its dice, which are in `rolls`."""
    told: list[Line]
    rolls: list[RollFields]


class AmendmentDraft(NamedTuple):
    """An amendment as far as the GM has filled it in."""

    action: int
    dice: tuple[str, ...] = ()
    """The changed rolls, each as it would follow -d."""
    drop: tuple[str, ...] = ()
    void: bool = False
    roll_missing: bool = False
    reason: str = ""
    command: str = ""
    """A line to stand in the action's place, or else one or more lines to go in `before` it."""
    before: bool = False

    def line(self, yes: bool = False) -> str:
        """Return the `amend` line that previews it or, with `yes`, records it."""
        words = ["amend", str(self.action)]
        if self.void:
            words.append("--void")
        if self.before:
            words.append("--before")
        for word in self.dice:
            words += ["-d", word]
        for action in self.drop:
            words += ["--drop", action]
        if self.roll_missing:
            words.append("--roll-missing")
        if self.reason:
            words += ["--reason", self.reason]
        if yes:
            words.append("--yes")
        return " -- ".join([line_of(words), *filter(None, map(str.strip, self.command.splitlines()))])


class MissingDice(NamedTuple):
    """A roll that the amended history needs, and that was never made."""

    question: str
    start: str
    """The start of a word for `AmendmentDraft.dice`. The faces go after it."""
    sides: int | None
    """How many sides the die has, if the roll is of one die."""


class Preview(NamedTuple):
    """What an amendment would change, and what stands in its way."""

    seen: str
    lines: list[Line]
    broken: dict[int, str]
    """Later actions that no longer work, and why."""
    missing: MissingDice | None


def can_be_amended(step: GameTransition) -> bool:
    return not (step.struck or step.version.correction or isinstance(step.version.declared.command, Init))


def subject(app: App, action: int) -> ActionToAmend:
    """Return an action with its line and its dice, ready to be changed."""
    step = app.view().step(action)
    rolls, parts = rolls_of(step.version), _parts_in_words(step)
    once_each = {roll.id: roll for roll in reversed(rolls)}
    shown = [
        RollFields(roll.purpose, _name(step, roll.roller), part, roll.dice, _dice(roll))
        for roll, part in zip(rolls, parts, strict=True)
        if once_each[roll.id] is roll and _dice(roll)
    ]
    try:
        line = without_dice(step.version.declared)
    except Refusal:
        line = ""
    return ActionToAmend(action, line, tell(step, ""), shown)


def _parts_in_words(step: GameTransition) -> list[str]:
    """Return for each roll the blow, target or condition that it was for, as "claw 2, on Hild"."""
    parts = parts_of(step) or [WHOLE_ACTION] * len(rolls_of(step.version))
    blows = [event for event in step.version.events if isinstance(event, Attacked)]
    rolled_for = {blow.ruling.roll: blow for blow in blows}
    labels: dict[tuple[str | None, str, int], str] = {}
    # A blow that needs no roll has its other dice after it, and any other has its attack roll before.
    latest: Attacked | None = None
    remaining = iter(parts)
    words = []
    for event in step.version.events:
        if isinstance(event, Attacked):
            latest = event
        elif isinstance(event, Rolled):
            part = next(remaining)
            key, blow = (part.attacker, part.attack, part.number), rolled_for.get(event.id, latest)
            if len(blows) > 1 and part.attacker and blow and key not in labels:
                labels[key] = f"{blow.weapon} {part.number}, on {_name(step, blow.target)}"
            target = f"on {_name(step, part.target)}" if part.target else ""
            words.append(", ".join(filter(None, (labels.get(key), target, part.means))))
    return words


def changed_dice(app: App, action: int, values: Mapping[str, str]) -> tuple[str, ...]:
    """Return a word for -d for each roll that differs from the record. `values` are by `DieField.key`."""
    rolls = rolls_of(app.view().step(action).version)
    so_far, words = Counter[str](), []
    for roll in rolls:
        so_far[roll.purpose] += 1
        faces = [values.get(die.key, "").strip() or die.value for die in _dice(roll)]
        if faces != [die.value for die in _dice(roll)]:
            words.append(f"{roll.purpose}.{so_far[roll.purpose]}={','.join(faces)}")
    return tuple(words)


def preview(app: App, draft: AmendmentDraft) -> Preview:
    """Return what the amendment would change. Nothing is recorded."""
    if draft.before and not draft.command:
        raise Refusal("Nothing has been given to put in.", "Write what was forgotten in place of the action's line.")
    if not (draft.dice or draft.void or draft.command):
        raise Refusal("Nothing has been changed.", "Choose what a die really showed, change the line, or void it.")
    # The Record button sends this very line, so what is previewed is what would be recorded.
    check_no_file(parsed := parse_line(draft.line()))
    head, now, _ = app.campaign.latest()
    plan = planned(app, parsed.request)
    lines = [*effects(replace(plan, obstacles=[], rolled=False), now), *(Line(note, "quiet") for note in plan.notes)]
    if plan.rolled:
        lines.append(Line("Affray rolled what was never rolled. Those very dice will be recorded.", "quiet"))
    broken = {
        later.action: f"{later.declared.line}: {refusal.cause}"
        for later, refusal in plan.obstacles
        if later and not isinstance(refusal, MissingRoll)
    }
    return Preview(str(Receipt.of(head)), lines, broken, _missing(plan.obstacles))


def _missing(obstacles: Iterable[Obstacle]) -> MissingDice | None:
    for later, refusal in obstacles:
        if isinstance(refusal, MissingRoll):
            ask = refusal.ask
            whose, prefix = (f"#{later.action}", f"{later.action}:") if later else ("It", "")
            is_one_die = sum(dice.count for dice in dice_in(ask.dice)) == 1
            question = f"{whose} now needs {ask}, which was never made."
            return MissingDice(question, f"{prefix}{ask.purpose}.new=", refusal.sides if is_one_die else None)
    return None


def _name(step: GameTransition, who: str | None) -> str:
    one = step.before.find(who) or step.after.find(who)
    return one.name if one else who or ""


def _dice(roll: Rolled) -> list[DieField]:
    if roll.announced:
        return [DieField(roll.id, said, None) for said in as_typed(roll)]
    return [
        DieField(f"{roll.id}.{at}", str(face.value), face.sides if face.sides <= _MOST_FACES else None)
        for at, face in enumerate(roll.faces)
    ]
