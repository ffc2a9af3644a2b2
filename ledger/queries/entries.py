"""One action as the log shows it."""

from typing import Any, NamedTuple

from ledger.core.phrases import sums
from ledger.core.rolls import rolls_of
from ledger.core.transition import GameTransition, PublicTransition
from ledger.queries.narration.actions import tell
from ledger.text.lines import Line


class LogEntry(NamedTuple):
    """An action, and the lines that tell it."""

    step: GameTransition
    lines: list[Line]

    def texts(self) -> list[str]:
        """Return the texts that a search looks in."""
        return [self.step.version.declared.line, *(line.text for line in self.lines)]

    def document(self) -> dict[str, Any]:
        step, version = self.step, self.step.version
        where = {"action": version.action, "session": step.session, "fight": step.fight, "round": step.round}
        return (
            where
            | {"version": version.version, "struck": step.struck, "text": [*map(str, self.lines)]}
            | recorded(step)
        )


def recorded(step: GameTransition) -> dict[str, Any]:
    """Return the action's line and events for JSON.

    Players get neither, since blanked figures would pass for real ones.
    """
    return (
        {}
        if isinstance(step, PublicTransition)
        else {"line": step.version.declared.line, "events": step.version.events}
    )


def entry_lines(step: GameTransition, numbered: bool = True) -> list[Line]:
    """Return the lines that tell an action. A page shows its number apart, and asks for them without it."""
    number = f"#{step.version.action} " if numbered else ""
    if not step.struck:
        lines = tell(step, number)
    elif not (lines := tell(step, f"{number}STRUCK OUT: ")):
        dice = ", ".join(filter(None, map(sums.shown, rolls_of(step.version))))
        lines = [Line(f"{number}STRUCK OUT{f': its dice were {dice}' if dice else ''}")]
    if lines and step.version.version > 1:
        lines[0] = lines[0]._replace(text=f"{lines[0].text} (amended)")
    return [line._replace(tone="quiet") for line in lines] if step.struck else lines
