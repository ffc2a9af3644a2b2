"""A command's result, as plain data."""

from dataclasses import dataclass
from typing import Any

from ledger.app.app import App
from ledger.app.result import Result as AppResult
from ledger.app.use_cases.play import outcome
from ledger.core.patches import as_json
from ledger.text.layout import laid_out


@dataclass(frozen=True, kw_only=True)
class Result:
    """The answer to one command."""

    text: str
    """The answer as the terminal shows it, without colour."""
    data: dict[str, Any]
    """The answer as `--json` gives it."""
    notes: list[str]
    ok: bool
    """False if a check, such as `audit`, found something."""

    @property
    def action(self) -> int | None:
        """Return the number of the action that was recorded or explained."""
        return self.data.get("action")


def public(result: AppResult) -> Result:
    text = "\n".join(map(str, laid_out(result.blocks)))
    return Result(text=text, data=as_json(result.data), notes=list(result.notes), ok=result.ok)


def for_the_gm(app: App, result: AppResult) -> Result:
    """Make any backup that is due, and return the result with all that the GM should be told."""
    notes = [*result.notes, *app.back_up_after(result), *map(str, app.new_notices())]
    return public(result._replace(notes=notes))


def of_a_proposal(app: App, result: AppResult | None, players: bool) -> Result | None:
    """Return what a proposal recorded, if it has recorded anything yet, as that audience may see it."""
    if result is None or result.action is None:
        return None
    if not players:
        return for_the_gm(app, result)
    app.back_up_after(result)
    return public(outcome(app.view(players=True).step(result.action)))
