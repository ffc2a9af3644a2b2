"""Effects that do not touch their target, or that are left to the GM."""

from collections.abc import Iterator

from ledger.core.event import GameEvent, changes_nothing, hidden
from ledger.core.narrator import Narrator
from ledger.core.phrases import reasons
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.kernel.events import Event
from ledger.model.attack import AttackDetails
from ledger.model.ids import Id
from ledger.model.redacted import UNHARMED, only

_SHARED_REASONS = {
    "hd_ran_out": "the hit dice ran out",
    "too_many": "it reaches no more",
    "wards_off_magic": "no magic reaches them",
    "immobile": "cannot flee",
    "not_undead": "not undead",
    "unharmed": "unaffected",
}
"""These reasons are worded without a name, so that several targets can share one line."""


class Spared(GameEvent, frozen=True, tag="Spared"):
    """An effect could not touch someone."""

    who: Id
    by: Id | None
    what: str
    because: str

    warehouse_table = "effects"
    apply = changes_nothing

    def for_players(self, redactor: Redactor) -> Event | None:
        # An elf does not learn from a ghoul's claw what it would have done to anyone else.
        if not redactor.sees(self.who) or not (self.by is None or redactor.knows(self.by)):
            return None
        return only(self, "who by what", because=self.because if redactor.knows(self.who) else UNHARMED)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        if self.because in _SHARED_REASONS:
            yield from narrator.about(self.who, f": {_SHARED_REASONS[self.because]}", "quiet")
            return
        why = reasons.why_not(self.because, narrator.one(self.by), narrator.one(self.who))
        yield Said(f"No {self.what}: {why}.", "quiet" if isinstance(narrator.command, AttackDetails) else "notable")


class Reminded(GameEvent, frozen=True, tag="Reminded"):
    """The GM was reminded of something that has no figures, and is theirs to rule."""

    who: Id
    text: str
    names_them: bool = False
    """The words alone would not say whom it is about."""

    apply = changes_nothing
    for_players = hidden

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        whom = f", for {narrator.name(self.who)}" if self.names_them else ""
        yield Said(f"Yours to rule{whom}: {self.text}", "notable")
