"""One action on a page that a player can follow. It reads what was recorded, and records nothing."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ledger.core.phrases import sheets, sums
from ledger.core.rolls import Rolled, rolls_of
from ledger.core.transition import GameTransition, involved_in
from ledger.game.disputes import waiting
from ledger.model.redacted import SOMETHING, has_figures, has_hp
from ledger.queries import situation
from ledger.queries.audience.view import View, not_for_players
from ledger.queries.disputes import hearings
from ledger.queries.entries import recorded
from ledger.queries.explanation.not_applied import not_applied
from ledger.queries.explanation.working import working
from ledger.queries.narration.actions import tell
from ledger.text.lines import Line

_RESULT, _DISPUTES = "Result", "Disputes"


class Explanation(NamedTuple):
    """An action, and the sections that explain it."""

    step: GameTransition
    sections: dict[str, list[Line]]
    """The lines of each section that has any, by title."""
    awaits_an_answer: bool = False
    """True if a dispute of it is waiting."""

    def document(self) -> dict[str, Any]:
        version = self.step.version
        text = [*map(str, self.lines())]
        return {"action": version.action, "version": version.version, "text": text} | recorded(self.step)

    def result_first(self) -> dict[str, list[Line]]:
        """Return the sections with the result and any disputes ahead of the rest, as a dialog shows them."""
        return dict(sorted(self.sections.items(), key=lambda section: section[0] not in (_RESULT, _DISPUTES)))

    @property
    def when(self) -> str:
        state = self.step.after
        session = f"session {state.session.number}, " if state.session.open else ""
        return session + (f"{situation.where(state)}, " if state.fight.open else "") + self.step.played[:10]

    def lines(self) -> list[Line]:
        step = self.step
        struck = " (STRUCK OUT)" if step.struck else ""
        title = f"Action #{step.version.action}{struck}: {self.when}"
        lines = [Line(title, "heading"), *_typed(step)]
        for title, section in self.sections.items():
            lines += [Line(""), Line(title, "heading"), *section]
        return lines


def explain(view: View, action: int) -> Explanation:
    """Explain an action. Raise Refusal if the view's audience may know nothing of it."""
    step = view.step(action)
    result = tell(step)
    if not (result or step.struck):
        raise not_for_players(action)
    sections = {
        "Before": _situation(step),
        "Dice": _dice(step),
        "Working": working(step),
        "Rules that did not apply": dict.fromkeys(not_applied(step)),
        _RESULT: _indented(result),
        _DISPUTES: _disputes(view, action),
        "Later": _later(view, action),
    }
    filled = {title: lines for title, section in sections.items() if (lines := list(section))}
    return Explanation(step, filled, bool(waiting(view.now(), action)))


def _typed(step: GameTransition, depth: int = 0) -> list[Line]:
    return [Line(f"Typed: {line}", depth=depth)] if (line := step.version.declared.line) else []


def _situation(step: GameTransition) -> Iterator[Line]:
    """Describe everyone involved, as they were before the action."""
    state = step.before
    for one in filter(None, map(state.on_stage.get, involved_in(step.version))):
        facts = [*sheets.troubles(state, one), sheets.gear(state, one)]
        if has_figures(one):
            figures = sheets.figures_of(state.rules, one) | {"hp": f"hp {one.hp}/{one.sheet.max_hp}"}
            shown = ("rank", "hp", "ac", "STR", "DEX", "brawn", "finesse", "armour", "helm", "traits")
            facts.insert(0, ", ".join(figures[part] for part in shown if figures.get(part)))
        elif has_hp(one):
            facts.insert(0, f"hp {one.hp}/{one.sheet.max_hp}")
        told = "; ".join(filter(None, facts))
        yield Line(f"{one.name}: {told}" if told else one.name, depth=1)


def _dice(step: GameTransition) -> Iterator[Line]:
    """Describe each roll, and who rolled it."""
    for roll in rolls_of(step.version):
        one = (
            SOMETHING if roll.roller == SOMETHING.id else step.before.find(roll.roller) or step.after.find(roll.roller)
        )
        sources = {face.source for face in roll.faces}
        how = " and ".join(
            text for source, text in (("table", "at the table"), ("tool", "by Affray")) if source in sources
        )
        whose = f" for {one.name if one else roll.roller}" if roll.roller else ""
        told = f"{sums.shown(roll)}, rolled {how}" if how else f"announced as {_announced(roll)}"
        if seated := step.find(roll.entered_by):
            told += f", entered by {seated.sheet.player or f'the player of {seated.name}'}"
        if roll.faces or roll.announced:
            yield Line(f"{roll.purpose} ({roll.dice}){whose}: {told}", depth=1)


def _announced(roll: Rolled) -> str:
    return f"a total of {roll.total}" if roll.total is not None else "a success" if roll.outcome else "a failure"


def _disputes(view: View, action: int) -> Iterator[Line]:
    for each in hearings(view, lambda dispute: dispute.ruling == action):
        yield Line(f'{each.by} (#{each.dispute.action}): "{each.dispute.text}"', depth=1)
        yield Line(each.ending, "plain" if each.dispute.settlement else "notable", 2)


def _later(view: View, action: int) -> Iterator[Line]:
    """Tell of the action's other versions, the corrections that touched it, and the actions that answer it."""
    for other in view.other_versions(action):
        told = tell(other)
        yield Line(
            f"Version {other.version.version}, now struck out, {'read:' if told else 'is for the GM.'}", "quiet", 1
        )
        yield from _indented(_indented(told) or _dice(other))
    for sequel in view.sequels(action):
        yield from _indented(tell(sequel))
        yield from _typed(sequel, depth=2) if sequel.version.correction else ()


def _indented(lines: Iterable[Line]) -> list[Line]:
    return [line._replace(depth=line.depth + 1) for line in lines]
