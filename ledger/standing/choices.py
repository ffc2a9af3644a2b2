"""Finds out whether someone uses a rule that they may use."""

from ledger.core.decision import Decision
from ledger.kernel.events import Event, Remarks
from ledger.kernel.refusal import MissingInput
from ledger.model.ids import Id
from ledger.model.standing import Rule
from ledger.standing import wording
from ledger.standing.bearing import Borne
from ledger.standing.forecast import EVERY_CHOICE
from ledger.standing.situation import Situation
from ledger.text.quoting import quoted

ALWAYS_YES = Remarks(chosen=(EVERY_CHOICE,))
"""The remarks of an action in a simulated fight or a duel, where every rule that may be used is."""


class MissingChoice(MissingInput):
    """Someone is there to say whether a rule is used, and has not been asked yet."""

    def __init__(self, question: str, occasion: str, who: Id, rule: Rule, so_far: tuple[Event, ...]) -> None:
        super().__init__(question, "Answer yes or no.")
        self.who, self.rule = who, rule
        self.occasion = occasion
        """Among the choices, this is a yes for this blow alone."""
        self.so_far = so_far


def is_chosen(decision: Decision, borne: Borne, now: Situation) -> bool:
    """Return True if the bearer uses the rule. With nobody to ask, they do only if the action said so."""
    part, chosen = decision.part, decision.remarks.chosen
    occasion = "|".join(map(str, (borne.name, borne.part, now.bearer.id, part.attacker, part.attack, part.number)))
    if EVERY_CHOICE in chosen or borne.name in chosen or occasion in chosen:
        return True
    does = wording.gist(borne.rule)
    if decision.declined is None:
        line = f"amend {decision.action} --may {quoted(borne.name)} --yes"
        decision.note(f"{now.bearer.name} may use {borne.name} ({does}). To do so: {line}")
    elif occasion not in decision.declined:
        damage = f" against {now.rolls.damage} damage" if now.moment == "hurt" else ""
        question = f"{now.bearer.name}: use {borne.name}{damage} ({does})?"
        raise MissingChoice(question, occasion, now.bearer.id, borne.rule, tuple(decision.events))
    return False


def rule_of(choice: str) -> str:
    """Return the name of the rule that a choice is about, whether it is for one occasion or for all."""
    return choice.partition("|")[0]
