"""What a blow may do besides damage: disarming, breaking, and the weapons' specials."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

from ledger.core.event import GameEvent, changes_nothing, hidden, not_told
from ledger.core.narrator import Narrator
from ledger.core.phrases import reasons, rule_texts, sheets, sums
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.game.attack.blows import redact_blow, ruling_in_words
from ledger.game.hands.losing import WeaponBroke, WeaponDropped
from ledger.game.harm import Died, KnockedOut
from ledger.kernel.events import Event
from ledger.model.attack import Maneuver
from ledger.model.combatant import Item
from ledger.model.ids import Id
from ledger.model.redacted import UNHARMED, only
from ledger.model.rulings import OUTCOMES, Ruling
from ledger.model.state import State

_DAMAGE_RULES = ("damage", "offhand")
_PLAIN_TO_SEE = ("damage", "offhand", "disarm", "break", "breakage", "bypass", "olde_armor")
"""Players may know why one of these rules did not apply, since the reason reveals nobody's figures."""
_WORTH_SAYING = ("damage", "olde_armor")
"""When one of these rules does not apply, the action's own lines say why."""


class Attempt(NamedTuple):
    """One try at a disarm, a break, a special or a breakage, in the shape that statistics count them all."""

    kind: str
    """This is one of the `OUTCOMES`."""
    succeeded: bool
    chance: int | None


class PassedOver(GameEvent, frozen=True, tag="PassedOver"):
    """A rule that is in force did not apply."""

    rule: str
    because: str
    who: Id
    target: Id

    apply = changes_nothing

    def for_players(self, redactor: Redactor) -> Event | None:
        if self.rule == "breakage" and not redactor.knows(self.who):
            return None
        if self.rule in _DAMAGE_RULES and self.because != "face_unknown" and not redactor.knows(self.target):
            seen = redactor.sees(self.who, self.target)
            return only(self, "rule who target", because=UNHARMED) if seen else None
        if redactor.can_add_up(self.who, self.target) or (
            self.rule in _PLAIN_TO_SEE and redactor.sees(self.who, self.target)
        ):
            return only(self, "rule because who target")
        tried = self.rule in OUTCOMES and self.rule not in _PLAIN_TO_SEE
        return _blank_failure(redactor, self.rule, self.who, self.target) if tried else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        if self.rule in _WORTH_SAYING:
            yield Said(f"No {rule_texts.label(self.rule)}: {why_not(narrator, self)}.", "notable")
        elif self.because == "face_unknown":
            yield Said(f"No check for {rule_texts.label(self.rule)}: the face is not known.", "quiet")


class ManeuverTried(GameEvent, frozen=True, tag="ManeuverTried"):
    """Someone tried to disarm their target, or to break its weapon."""

    maneuver: Maneuver
    who: Id
    target: Id
    weapon: str
    item: Item
    ruling: Ruling

    warehouse_table = "attempts"
    apply = changes_nothing

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.maneuver, self.ruling.passed, self.ruling.chance)

    def for_players(self, redactor: Redactor) -> Event | None:
        return redact_blow(redactor, self, "maneuver", ruling=redactor.contest(self.ruling, self.who, self.target))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        verdict = "succeeds" if self.ruling.passed else "fails"
        yield Said(f"{self.maneuver} {verdict}: {ruling_in_words(narrator, self.ruling)}")


class SpecialTried(GameEvent, frozen=True, tag="SpecialTried"):
    """A damage roll could have set off a weapon's special."""

    special: str
    who: Id
    target: Id
    weapon: str
    chance: int | None
    """This is the chance that it would succeed, in the units of `Ruling.chance`."""
    succeeded: bool

    warehouse_table = "attempts"
    apply = changes_nothing
    tell = not_told

    @property
    def attempt(self) -> Attempt:
        return Attempt(self.special, self.succeeded, self.chance)

    def for_players(self, redactor: Redactor) -> Event | None:
        if redactor.can_add_up(self.who, self.target):
            return redact_blow(redactor, self, "special chance succeeded")
        if self.succeeded:
            return redact_blow(redactor, self, "special succeeded")
        return _blank_failure(redactor, self.special, self.who, self.target)


class BreakageTested(GameEvent, frozen=True, tag="BreakageTested"):
    """A weapon was tested for random breakage."""

    who: Id
    target: Id
    weapon: str
    length_in: int
    weight_lb: int
    hardness: int
    ruling: Ruling

    warehouse_table = "attempts"
    apply = changes_nothing

    @property
    def attempt(self) -> Attempt:
        return Attempt("breakage", self.ruling.passed, self.ruling.chance)

    def for_players(self, redactor: Redactor) -> Event | None:
        # A foe's test is shown only if the weapon breaks, since a weapon that is never tested must be magic.
        if not (redactor.knows(self.who) or (self.ruling.passed and redactor.sees(self.who))):
            return None
        if redactor.can_add_up(self.target):
            return redact_blow(redactor, self, "length_in weight_lb hardness", ruling=redactor.whole(self.ruling))
        return redact_blow(
            redactor, self, "length_in weight_lb", ruling=redactor.contest(self.ruling, self.who, self.target)
        )

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        ruling = self.ruling
        number = "" if ruling.needs is None else f", breaks on {ruling.needs} or less"
        face = sums.shown(narrator.rolls[ruling.roll or ""])
        verdict = "gives" if ruling.passed else "holds"
        yield Said(f"the {self.weapon} {verdict}: d1000 {face}{number}", "quiet")


class ReachLost(GameEvent, frozen=True, tag="ReachLost"):
    """A pole weapon no longer strikes first in this fight."""

    who: Id
    against: Id | None = None
    """This is the one foe against whom the reach is lost, or None if it is lost against everyone."""

    for_players = hidden

    def apply(self, state: State) -> State:
        if self.against:
            return changed(state, self.who, reach_lost_to=(*state.on_stage[self.who].reach_lost_to, self.against))
        return changed(state, self.who, reach_lost=True)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        falls = any(narrator.all_of(kind) for kind in (Died, KnockedOut, WeaponDropped, WeaponBroke))
        one = narrator.one(self.who)
        outreached = [] if falls else [*sheets.outreached(narrator.before, one)]
        if self.against is None and outreached:
            yield Said(f"{one.name}'s {one.hands.main} no longer strikes first", "quiet")
        elif self.against and (other := narrator.name(self.against)) in outreached:
            yield Said(f"{one.name}'s {one.hands.main} no longer strikes before {other}", "quiet")


Attempted: TypeAlias = ManeuverTried | SpecialTried | BreakageTested


def why_not(narrator: Narrator, event: PassedOver) -> str:
    """Return the reason why a rule did not apply, in words."""
    return reasons.why_not(event.because, narrator.one(event.who), narrator.one(event.target))


def _blank_failure(redactor: Redactor, special: str, who: Id, target: Id) -> Event | None:
    """Return a failed try with no figures, which players see whether a special failed or never had a chance.

    The difference would reveal a foe's hit dice or hit points.
    """
    return SpecialTried(special, who, target, "", None, False) if redactor.sees(who, target) else None
