"""The event that records the GM's going ahead where a rule said no."""

from collections.abc import Iterator

from ledger.core.event import GameEvent, changes_nothing
from ledger.core.narrator import Narrator
from ledger.core.phrases import rule_texts
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.kernel.events import Event
from ledger.model.ids import Id
from ledger.model.redacted import only


class Overruled(GameEvent, frozen=True, tag="Overruled"):
    """The GM went ahead where a rule said no."""

    rule: str
    who: Id

    apply = changes_nothing

    def for_players(self, redactor: Redactor) -> Event | None:
        secretly = self.rule == "fallen" and any(mark.secret and mark.helpless for mark in redactor.marks(self.who))
        return only(self, "rule who") if redactor.sees(self.who) and not secretly else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        """Yield one sentence for everyone who is let off this rule. Only the first such event yields it."""
        if self is (alike := narrator.once(_by_rule)[self.rule])[0]:
            names = narrator.naming([narrator.one(who) for who in dict.fromkeys(each.who for each in alike)])
            yield Said(f"The GM overrules the rule on {rule_texts.label(self.rule)} for {names}.", "notable")


def _by_rule(narrator: Narrator) -> dict[str, list[Overruled]]:
    found: dict[str, list[Overruled]] = {}
    for event in narrator.all_of(Overruled):
        found.setdefault(event.rule, []).append(event)
    return found
