"""Finds how the rules that are to be tried differ from today's."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from ledger.core.patches import Patch, difference
from ledger.core.phrases.rules_in_force import changes_in_words
from ledger.model.rulebook import D20Rules, Rulebook
from ledger.model.standing import Rule

_OUTCOME_OF_SETTING = {
    **dict.fromkeys(["disarm", "disarm_target", "weight", "pickup", "pickup_feet"], "disarm"),
    **dict.fromkeys(["break", "break_target", "break_weight"], "break"),
    **dict.fromkeys(["breakage", "breakage_scale", "breakage_by"], "breakage"),
    "knockout": "knockout",
    "bleeding": "bleed",
}
_SWITCH_OF_OUTCOME = {"bleed": "bleeding"}
"""Each of the others is switched on by the setting of its own name."""


class Proposal(NamedTuple):
    """Today's rules, and those that are proposed in their place."""

    today: Rulebook
    proposed: Rulebook

    @property
    def patch(self) -> Patch:
        return difference(self.today, self.proposed)

    def __str__(self) -> str:
        return changes_in_words(self.patch) or "no change"

    @property
    def rules(self) -> list[str]:
        """Return the names of the house rules that are added, dropped or rewritten."""
        names = dict.fromkeys([*self.proposed.standing, *self.today.standing])
        return [name for name in names if _parts(self.today, name) != _parts(self.proposed, name)]

    @property
    def outcomes(self) -> list[str]:
        """Return the manoeuvres and weapons' specials whose settings change."""
        changed = self.patch.get("settings", {})
        return [*dict.fromkeys(outcome for key, outcome in _OUTCOME_OF_SETTING.items() if key in changed)]

    @property
    def changes_settings_or_tables(self) -> bool:
        return bool(self.patch.keys() - {"standing", "preset"})

    def without_its_rules(self) -> "Proposal":
        """Return the changes to settings and tables alone."""
        return Proposal(self.today, replace(self.proposed, standing=self.today.standing))

    def parts_of(self, name: str) -> Sequence[Rule]:
        """Return a rule's parts as they are proposed or, if it is dropped, as they are today."""
        return _parts(self.proposed, name) or _parts(self.today, name)


def is_switched_on(rules: Rulebook, outcome: str) -> bool:
    """Return True if a manoeuvre or a weapon's special can happen under the rules."""
    settings = to_builtins(rules.settings) if isinstance(rules, D20Rules) else {}
    return settings.get(_SWITCH_OF_OUTCOME.get(outcome, outcome)) not in (False, "off")


def _parts(rules: Rulebook, name: str) -> Sequence[Rule]:
    return rules.standing[name].parts if name in rules.standing else ()
