"""The kinds of happening that the log can be searched for, each known by its events' types."""

from collections.abc import Callable
from typing import NamedTuple

from ledger.core.overruling import Overruled
from ledger.core.transition import GameTransition
from ledger.game.attack.blows import Attacked
from ledger.game.bleeding import WoundOpened
from ledger.game.disputes import Disputed, Upheld
from ledger.game.effects.drain import Drained
from ledger.game.experience import Awarded
from ledger.game.exploring import WanderersCame
from ledger.game.fleeing import Fled
from ledger.game.hands.losing import WeaponBroke, WeaponDropped
from ledger.game.harm import Collapsed, Damaged, Died, Healed, KnockedOut, Routed
from ledger.game.level import LevelGained
from ledger.game.money.purses import PurseChanged
from ledger.game.notes import Noted
from ledger.game.rulebooks import RulesAdopted
from ledger.game.saves import SaveRolled
from ledger.game.spells.cast import SpellCast
from ledger.kernel.events import Event


class Happening(NamedTuple):
    """A kind of thing that happens in play."""

    title: str
    words: str
    """What a GM might search for, meaning this."""
    is_one: Callable[[Event], bool]

    def is_in(self, step: GameTransition) -> bool:
        return any(map(self.is_one, step.version.events))


def _any_of(*types: type[Event]) -> Callable[[Event], bool]:
    return lambda event: isinstance(event, types)


def _is_a_disarming(event: Event) -> bool:
    return isinstance(event, WeaponDropped) and event.how == "disarmed"


HAPPENINGS = {
    "deaths": Happening("Deaths", "death deaths dead died dies kill kills killed slain slew", _any_of(Died)),
    "knockouts": Happening("Knockouts", "knockout knockouts knocked unconscious ko", _any_of(KnockedOut, Collapsed)),
    "disarms": Happening("Weapons that flew", "flew flies flying flown disarms disarmed", _is_a_disarming),
    "breaks": Happening("Weapons that broke", "broke broken breaks shattered snapped", _any_of(WeaponBroke)),
    "attacks": Happening("Attacks", "attacks attacked", _any_of(Attacked)),
    "damage": Happening("Damage", "damaged wounded injured", _any_of(Damaged)),
    "bleeding": Happening("Bleeding", "bled bleeding bleeds", _any_of(WoundOpened)),
    "healing": Happening("Healing", "healed healing cured", _any_of(Healed)),
    "spells": Happening("Spells", "spell spells", _any_of(SpellCast)),
    "saves": Happening("Saving throws", "saved saves", _any_of(SaveRolled)),
    "flight": Happening("Routs and flight", "fled ran routed", _any_of(Routed, Fled)),
    "wanderers": Happening("Wandering monsters", "wanderers", _any_of(WanderersCame)),
    "awards": Happening("XP awarded", "awarded awards experience", _any_of(Awarded)),
    "levels": Happening("Levels gained or drained", "levels levelled leveled", _any_of(LevelGained, Drained)),
    "money": Happening("Money", "money", _any_of(PurseChanged)),
    "notes": Happening("Notes", "notes", _any_of(Noted)),
    "disputes": Happening("Disputes", "disputed upheld", _any_of(Disputed, Upheld)),
    "rules": Happening("Rules changed or overruled", "overruled", _any_of(RulesAdopted, Overruled)),
}
"""Each kind, by the name that `log --kind` takes."""

BY_WORD = {word: each for each in HAPPENINGS.values() for word in each.words.split()}
