"""Amending by pointer: an action's dice as things to change, and a preview whose obstacles are questions."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from ledger.app.app import App
from ledger.app.no_files import check_no_file
from ledger.app.use_cases.amend import planned
from ledger.audit.amendment import Obstacle
from ledger.audit.preview import faces_before
from ledger.audit.preview import preview as effects
from ledger.dice.cup import MissingRoll
from ledger.dice.formula import dice_in
from ledger.history.fold import Step
from ledger.language.grammar.parsing import parse_line
from ledger.language.words.faces import as_typed
from ledger.language.words.splitting import as_first_typed, line_of
from ledger.model.commands import Init
from ledger.model.events import Rolled
from ledger.model.refusal import Refusal
from ledger.store.chain import Receipt
from ledger.views.sentences.actions import tell
from ledger.views.text.lines import Line

_MOST_FACES = 100


class Die(NamedTuple):
    key: str
    value: str
    sides: int | None
    """None if it must be typed: a die with very many faces, or a roll that was only announced."""


class Roll(NamedTuple):
    purpose: str
    roller: str
    formula: str
    dice: list[Die]


class Subject(NamedTuple):
    action: int
    line: str
    told: list[Line]
    rolls: list[Roll]


class Draft(NamedTuple):
    """An amendment so far."""

    action: int
    dice: tuple[str, ...] = ()
    """Each as it would follow -d."""
    drop: tuple[str, ...] = ()
    void: bool = False
    roll_missing: bool = False
    reason: str = ""
    command: str = ""
    """A line to stand in the action's place, or else `before` it."""
    before: bool = False

    def line(self, yes: bool = False) -> str:
        words = ["amend", str(self.action), *["--void"] * self.void, *["--before"] * self.before]
        # A later word for the same roll holds all the faces of an earlier one.
        for word in {word.partition("=")[0]: word for word in self.dice}.values():
            words += ["-d", word]
        for action in self.drop:
            words += ["--drop", action]
        words += ["--roll-missing"] * self.roll_missing + ["--reason", self.reason] * bool(self.reason)
        options = line_of(words) + " --yes" * yes
        return f"{options} -- {self.command}" if self.command else options


class Missing(NamedTuple):
    question: str
    start: str
    """With the faces after it, a word for `Draft.dice`."""
    sides: int | None
    """If it is one die."""


class Preview(NamedTuple):
    seen: str
    lines: list[Line]
    broken: dict[int, str]
    """Later actions that no longer work, and why."""
    missing: Missing | None


def can_be_amended(step: Step) -> bool:
    return not (step.struck or step.version.correction or isinstance(step.version.declared.command, Init))


def subject(app: App, action: int) -> Subject:
    step = app.view().step(action)
    once_each = {roll.id: roll for roll in reversed(step.version.rolls)}
    rolls = [
        Roll(roll.purpose, _roller(step, roll), roll.dice, _dice(roll))
        for roll in step.version.rolls
        if once_each[roll.id] is roll and _dice(roll)
    ]
    return Subject(action, as_first_typed(step.version.declared.line), tell(step, ""), rolls)


def changed_dice(app: App, action: int, values: Mapping[str, str]) -> tuple[str, ...]:
    """From values by `Die.key`. Faces go to rolls in order, so those before a changed roll are given again."""
    so_far: dict[str, list[str]] = {}
    words = {}
    for roll in app.view().step(action).version.rolls:
        faces = [values.get(die.key, "").strip() or die.value for die in _dice(roll)]
        so_far.setdefault(roll.purpose, []).extend(faces)
        if faces != [die.value for die in _dice(roll)]:
            words[roll.purpose] = f"{roll.purpose}={','.join(so_far[roll.purpose])}"
    return tuple(words.values())


def preview(app: App, draft: Draft) -> Preview:
    if draft.before and not draft.command:
        raise Refusal("Nothing has been given to put in.", "Write what was forgotten in place of the action's line.")
    if not (draft.dice or draft.void or draft.command):
        raise Refusal("Nothing has been changed.", "Choose what a die really showed, change the line, or void it.")
    check_no_file(parsed := parse_line(draft.line()))
    head, now, _ = app.campaign.latest()
    plan = planned(app, parsed.request)
    lines = [*effects(replace(plan, obstacles=[], rolled=False), now), *(Line(note, "quiet") for note in plan.notes)]
    if plan.rolled:
        lines.append(Line("Affray rolled what was never rolled. Those very dice will be recorded.", "quiet"))
    broken = {
        later.action: f"{later.declared.line}: {refusal.cause}"
        for later, refusal, _ in plan.obstacles
        if later and not isinstance(refusal, MissingRoll)
    }
    return Preview(str(Receipt.of(head)), lines, broken, _missing(plan.obstacles))


def _missing(obstacles: Iterable[Obstacle]) -> Missing | None:
    for later, refusal, _ in obstacles:
        if isinstance(refusal, MissingRoll):
            ask = refusal.ask
            faces = faces_before(refusal)
            whose, prefix = (f"#{later.action}", f"{later.action}:") if later else ("It", "")
            is_one_die = sum(dice.count for dice in dice_in(ask.dice)) == 1
            question = f"{whose} now needs {ask}, which was never made."
            return Missing(question, f"{prefix}{ask.purpose}={faces}", refusal.sides if is_one_die else None)
    return None


def _roller(step: Step, roll: Rolled) -> str:
    one = step.before.find(roll.roller) or step.after.find(roll.roller)
    return one.name if one else roll.roller or ""


def _dice(roll: Rolled) -> list[Die]:
    if roll.announced:
        return [Die(roll.id, said, None) for said in as_typed(roll)]
    return [
        Die(f"{roll.id}.{at}", str(face.value), face.sides if face.sides <= _MOST_FACES else None)
        for at, face in enumerate(roll.faces)
    ]
