"""`rules health`: what players see of foes' health."""

from collections.abc import Iterator
from typing import get_args

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, changes_nothing, public
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.declaring.commands import play
from ledger.declaring.parameters import OneOf, argument
from ledger.model.state import FoeHealth
from ledger.readers.words.finder import Finder

_IN_WORDS: dict[FoeHealth, str] = {
    "nothing": "nothing of foes' health",
    "words": "foes' health in words",
    "figures": "foes' hit points",
}


class FoeHealthShown(GameEvent, frozen=True, tag="FoeHealthShown"):
    """Players see this much of foes' health from now on. `secrecy` keeps track of it, and it bears on no ruling."""

    shown: FoeHealth

    apply = changes_nothing
    for_players = public("shown")

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"From now on, players see {_IN_WORDS[self.shown]}", "notable")


class ShowFoeHealth(GameCommand, frozen=True, tag="rules health"):
    """Choose what players see of foes' health."""

    shown: FoeHealth

    phase = "set-up"
    allowed_while_choosing = True

    def decide(self, decision: Decision) -> None:
        decision.emit(FoeHealthShown(self.shown))


@play("rules health", "rules health figures", "rules health nothing", position=78)
@argument("shown", type=OneOf(get_args(FoeHealth)))
def parse_rules_health(find: Finder, shown: FoeHealth) -> ShowFoeHealth:
    """Choose what players see of foes' health from now on: nothing, words such as "badly hurt", or hit points."""
    return ShowFoeHealth(shown)
