"""Who is looking. Everything that players must not see is decided here."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.model.combatant import PARTY, Combatant, Condition
from ledger.model.record import Version
from ledger.model.state import Chapter

SOMETHING = "something"


class Audience(NamedTuple):
    players: bool

    def sees(self, one: Combatant) -> bool:
        return not (self.players and one.sheet.secret)

    def seen(self, group: Iterable[Combatant]) -> list[Combatant]:
        return [one for one in group if self.sees(one)]

    def knows(self, *group: Combatant | None) -> bool:
        """Whether their hp, AC and other figures may be shown."""
        return not self.players or all(one and one.side == PARTY and not one.sheet.secret for one in group)

    def name(self, one: Combatant | None) -> str:
        return one.name if one and self.sees(one) else SOMETHING

    def hears(self, version: Version) -> bool:
        return not (self.players and version.declared.remarks.secret)

    def title(self, chapter: Chapter) -> str:
        return "" if self.players and chapter.secret else chapter.title

    def conditions(self, one: Combatant) -> list[tuple[Condition, int | None]]:
        return [each for each in one.conditions if not (self.players and each[0].secret)]


GM = Audience(players=False)
