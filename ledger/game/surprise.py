"""`surprise`: which sides sit out the first round."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core import knowledge
from ledger.core.changes import last_set, summed_terms
from ledger.core.checks import Check
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.dice_supply import RULE_ROLLS, Ask, Typed
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.phrases import sums
from ledger.core.presets import all_tables_of
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.sides import enemies_of
from ledger.core.transition import GameTransition
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import rule_options, takes_faces
from ledger.dice.formula import D6
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.redacted import only
from ledger.model.rulings import Modifier, Ruling
from ledger.model.standing import Change
from ledger.model.state import State
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import pick_word
from ledger.standing.bearing import Borne
from ledger.standing.firing import Fired, fire
from ledger.standing.forecast import sure_changes
from ledger.standing.situation import Situation


class SurpriseChecked(GameEvent, frozen=True, tag="SurpriseChecked"):
    """A side rolled for surprise. The ruling passes if it is surprised."""

    side: str
    ruling: Ruling

    def apply(self, state: State) -> State:
        others = tuple(side for side in state.surprised if side != self.side)
        return replace(state, surprised=(*others, self.side) if self.ruling.passed else others)

    def for_players(self, redactor: Redactor) -> Event | None:
        seen = any(one.side == self.side and redactor.sees(one.id) for one in redactor.step.after.on_stage.values())
        if not seen:
            return None
        state, ruling = redactor.step.after, self.ruling
        known = knowledge.rulebook(state)
        if known and all_tables_of(known) != all_tables_of(state.rules):
            # The chance may have been changed in secret, so they see only the die and the outcome.
            return only(self, "side", ruling=redactor.outcome(ruling))
        return only(self, "side", ruling=redactor.whole(ruling))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        roll = narrator.rolls[self.ruling.roll or ""]
        face = sums.shown(roll) + (sums.terms(self.ruling.modifiers) if roll.faces else "")
        if self.ruling.passed:
            yield Said(f"{self.side} {face}: SURPRISED", "notable")
        else:
            yield Said(f"{self.side} {face}: not surprised")


class CheckSurprise(GameCommand, frozen=True, tag="surprise"):
    """Roll 1d6 for each side on stage, to see whether it sits out the next round."""

    rolls = ("surprise",)

    def decide(self, decision: Decision) -> None:
        sides = dict.fromkeys(one.side for one in decision.state.on_stage.values() if not one.dead)
        if not sides:
            raise Refusal("Nobody is on stage to be surprised.", "Bring them in with `add` or `meet`.")
        usual = Modifier("surprise", decision.tables().surprise_chance)
        for side in sides:
            check = Check(D6, (), (_by_stealth(decision, side, usual),), under=True)
            fired = _rules_of(decision, side)
            changed = replace(check, modifiers=summed_terms("surprise", 0, [c for each in fired for c in each.changes]))
            decision.emit(SurpriseChecked(side, changed.judge(decision.ask(Ask("surprise", side, side, D6)))))
            for each in fired:
                each.finish()
        if len(sides) == 1:
            decision.note("Only one side is on stage. To roll for the other too, `meet` them first.")

    def roll_named(self, key: str, state: State) -> Typed | None:
        """Return the roll of the side that the key names."""
        if key.lower() in ("surprise", *RULE_ROLLS):
            return None
        return Typed(None, "surprise", pick_word(key, (one.side for one in state.on_stage.values()), "side"))

    def summary(self, step: GameTransition) -> dict[str, object]:
        checks = (event for event in step.version.events if isinstance(event, SurpriseChecked))
        return {"surprised": [check.side for check in checks if check.ruling.passed]}


@play("surprise", "surprise 5 2", listed=Listed("Fighting", "Roll for surprise", "surprise"), position=20)
@takes_faces
@rule_options
def parse_surprise(find: Finder) -> CheckSurprise:
    """Roll 1d6 for each side, in the order added. A side that is surprised sits out the next round."""
    return CheckSurprise()


def _by_stealth(decision: Decision, side: str, usual: Modifier) -> Modifier:
    """Return the chance that a side is surprised. The least stealthy of its foes sets it."""
    state, given = decision.state, decision.remarks.given
    member = next(one for one in state.on_stage.values() if one.side == side)
    chances = []
    for one in enemies_of(state, member):
        change = last_set(
            "foes surprise", sure_changes(Situation(state, "check", one, member, given, check="surprise"))
        )
        chances.append(Modifier(change.rule, change.amount) if change else usual)
    return min(chances, key=lambda chance: chance.amount, default=usual)


def _rules_of(decision: Decision, side: str) -> list[Fired]:
    """Fire the rules of a side's members. They share one die, so a rule changes it only for the first who bears it."""
    fired: list[Fired] = []

    def is_new(borne: Borne, so_far: list[Change]) -> bool:
        return all(change.rule != borne.key_for("surprise") for each in fired for change in each.changes)

    for one in [one for one in decision.state.on_stage.values() if one.side == side and one.fighting]:
        fired.append(fire(decision, "check", one, only=is_new, check="surprise"))
    return fired
