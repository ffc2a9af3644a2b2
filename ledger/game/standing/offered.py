"""The actions that rules offer, such as binding wounds. They are typed as `use`."""

from collections.abc import Sequence

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.game.acting import check_able, spend_round
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.standing import wording
from ledger.standing.bearing import Borne, borne_at
from ledger.standing.facts import first_that_fails
from ledger.standing.firing import fire
from ledger.standing.shapes import shape_of
from ledger.standing.situation import Situation
from ledger.standing.uses import is_used_up


class UseRule(GameCommand, frozen=True, tag="use rule"):
    """Take an action that a rule offers, on each target or, if there are none, on oneself."""

    who: Id
    called: str
    targets: tuple[Id, ...] = ()

    def decide(self, decision: Decision) -> None:
        one = decision.who(self.who)
        check_able(decision, one, f"use {self.called}")
        for target in decision.living(self.targets or (one.id,), "Pick another target."):
            one, target = decision.who(one.id), decision.who(target.id)
            if reason := why_not(decision.state, one, self.called, target, decision.remarks.given):
                whom = "" if target.id == one.id else f" on {target.name}"
                raise Refusal(f"{one.name} cannot use {self.called}{whom}: {reason}.", "`rules show` gives the rule.")
            fire(decision, "use", one, target, only=lambda borne, so_far: borne.rule.called == self.called)
        spend_round(decision, one.id)

    def doers(self, state: State) -> Sequence[str | None]:
        return [self.who]


def offers(state: State, one: Combatant) -> dict[str, list[Borne]]:
    """Return the parts of the rules that offer someone each action, by its name."""
    found: dict[str, list[Borne]] = {}
    for borne in borne_at(state.rules, one, "use"):
        found.setdefault(borne.rule.called, []).append(borne)
    return found


def why_not(state: State, one: Combatant, called: str, target: Combatant, given: tuple[str, ...] = ()) -> str | None:
    """Return the reason why someone cannot take that action now, or None if they can."""
    reasons = []
    for borne in offers(state, one).get(called, []):
        if fact := first_that_fails(shape_of(borne.rule).settled, Situation(state, "use", one, target, given)):
            reasons.append(wording.fact_of(borne.rule, fact, denied=True))
        elif borne.rule.limit and is_used_up(state, one, borne):
            reasons.append(f"it is used up for this {borne.rule.limit.per}")
        else:
            return None
    return reasons[0] if reasons else "no rule offers it"
