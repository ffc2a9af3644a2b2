"""A rule's objection to something that the GM asks for."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant

if TYPE_CHECKING:
    from ledger.core.decision import Decision


class Objection(NamedTuple):
    """The reason why a rule forbids something, with a hint for the GM."""

    rule: str | None
    """The key under which --force is recorded, or None if the action would have no meaning."""
    cause: str
    hint: str = ""

    def raise_in(self, decision: Decision, who: Combatant) -> None:
        """Refuse the command or, if the rule can be overruled and --force was given, record that it was."""
        if self.rule is None:
            raise Refusal(self.cause, self.hint)
        decision.forbid(self.rule, who, self.cause, self.hint)
