"""The chances of an attack, before it is made."""

from fractions import Fraction
from typing import NamedTuple

from ledger.dice.formula import Formula
from ledger.model.commands import Attack
from ledger.model.refusal import Refusal
from ledger.model.rulebook import OldeRules
from ledger.model.state import State
from ledger.rules.blow import Blow, arm_for, routine
from ledger.rules.d20 import damage, strike
from ledger.rules.d20 import odds as d20_odds
from ledger.rules.d20.swing import swing_of
from ledger.rules.objection import Objection
from ledger.rules.olde import damage as olde_damage
from ledger.rules.olde import opposed
from ledger.rules.olde import strike as olde_strike


class Odds(NamedTuple):
    blow: Blow
    hit: Fraction
    damage: Formula | None
    given_hit: dict[str, Fraction | str]
    """By rule: its chance, or the reason why it cannot apply."""


def first_blow(state: State, order: Attack) -> Blow:
    attacker = state.cast[order.attackers[0]]
    return Blow(attacker, state.cast[order.targets[0]], arm_for(attacker, routine(attacker, order)[0]), order)


def odds(state: State, order: Attack, hit_made: bool = False) -> Odds:
    """For the first blow of a routine."""
    rules, blow = state.rules, first_blow(state, order)
    if isinstance(rules, OldeRules):
        _refuse(olde_strike.objection(rules, blow))
        hit = Fraction(1) if blow.target.helpless else opposed.check(rules, blow).chance
        nothing: dict[str, Fraction | str] = dict.fromkeys(("disarm", "break", "knockout", "bleed"), "off")
        return Odds(blow, hit, olde_damage.weapon_dice(rules, blow), nothing)
    swing = swing_of(rules, blow)
    if hit_made:
        return Odds(blow, Fraction(1), damage.dice(swing), d20_odds.after_hit(swing))
    _refuse(strike.objection(swing))
    return Odds(blow, d20_odds.of_hit(swing), damage.dice(swing), d20_odds.given_hit(swing))


def _refuse(objection: Objection | None) -> None:
    if objection:
        raise Refusal(objection.cause, objection.hint)
