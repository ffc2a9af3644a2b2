"""`stance`: fighting offensively or defensively with two weapons."""

from collections.abc import Iterator, Sequence
from typing import get_args

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, public_if_seen
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.core.state_changes import changed
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import OneOf, argument
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Stance
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.readers.words.finder import Finder


class StanceTaken(GameEvent, frozen=True, tag="StanceTaken"):
    """Someone with two weapons changed their stance."""

    who: Id
    stance: Stance

    for_players = public_if_seen("stance")

    def apply(self, state: State) -> State:
        return changed(state, self.who, stance=self.stance)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield from narrator.about(self.who, f" fights {self.stance}ly")


class TakeStance(GameCommand, frozen=True, tag="stance"):
    """Choose whether someone with two weapons fights offensively or defensively."""

    who: Id
    stance: Stance

    def decide(self, decision: Decision) -> None:
        (one,) = decision.living((self.who,))
        ruleset = ruleset_of(decision.state.rules)
        if not ruleset.allows_stances():
            raise Refusal("These rules have no stances.", "They come with: rules set two_weapons=stances")
        if not ruleset.has_stance(one):
            raise Refusal(f"{one.name} is not fighting with two weapons.", "Give a second with `wield --offhand`.")
        if self.stance != one.stance and one.id in decision.state.round.engaged:
            cause = f"{one.name} has attacked or been attacked this round, so the stance holds."
            decision.forbid("stance", one, cause, "Change it after the next `round`.")
        decision.emit(StanceTaken(one.id, self.stance))

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.who]


@play("stance", listed=Listed("Fighting", "Use two weapons so", "stance sly defensive"), position=60, by_players=True)
@argument("name", complete=completions.name)
@argument("stance", type=OneOf(get_args(Stance)))
def parse_stance(find: Finder, name: str, stance: Stance) -> TakeStance:
    """With two weapons: roll damage twice and keep the higher, or parry as with a shield."""
    return TakeStance(find.one(name), stance)
