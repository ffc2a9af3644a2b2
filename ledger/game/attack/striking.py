"""Takes one blow through the moments of standing rules. The ruleset does the rolling in between."""

from msgspec.structs import replace

from ledger.core.blow import Blow, BlowInHand
from ledger.core.decision import Decision
from ledger.core.games import ruleset_of
from ledger.game.powers import after_hit
from ledger.model.attack import MANEUVERS
from ledger.standing.bearing import bears_any
from ledger.standing.chances import ONLY_ON_A_HIT
from ledger.standing.firing import count_as_missed, fire
from ledger.standing.situation import bearer_and_other


def strike(decision: Decision, blow: Blow, first: bool) -> None:
    """Decide one blow, and all that comes of it."""
    in_hand = BlowInHand(blow)
    if bears_any(decision.state, decision.remarks.given, blow.attacker, blow.target):
        own = fire(decision, "attack", blow.attacker, blow.target, in_hand)
        theirs = fire(decision, "attacked", blow.target, blow.attacker, in_hand)
        in_hand.blow = replace(blow, changes=own.changes + theirs.changes)
        in_hand.later += [*own.later, *theirs.later]
    struck_home = ruleset_of(decision.state.rules).strike(decision, in_hand, first)
    if not in_hand.waits:
        finish(decision, in_hand, struck_home)


def finish(decision: Decision, in_hand: BlowInHand, struck_home: bool) -> None:
    """Do what follows a blow's own dice: what rules put off, the powers that come with a hit, and the last rules."""
    blow = in_hand.blow
    has_rules = bears_any(decision.state, decision.remarks.given, blow.attacker, blow.target)
    if has_rules:
        in_hand.do_what_was_put_off()
    if has_rules and struck_home:
        in_hand.moments.append("after hit")
        fire(decision, "after hit", decision.who(blow.attacker.id), decision.who(blow.target.id), in_hand)
    if struck_home and blow.arm.powers:
        part = decision.part
        after_hit(decision, blow)
        decision.part = part
    if not has_rules:
        return
    in_hand.rolls.killed = decision.who(blow.target.id).dead
    _count_the_moments_missed(decision, in_hand)
    fire(decision, "blow over", decision.who(blow.attacker.id), decision.who(blow.target.id), in_hand)
    fire(decision, "blow taken", decision.who(blow.target.id), decision.who(blow.attacker.id), in_hand)


def _count_the_moments_missed(decision: Decision, in_hand: BlowInHand) -> None:
    """Record a try for each rule that reads the attack die and needs a hit, unless no hit could have done damage."""
    blow, rules = in_hand.blow, decision.state.rules
    missed = [moment for moment in ONLY_ON_A_HIT if moment not in in_hand.moments]
    if not (missed and rules.standing) or blow.command.choice in MANEUVERS or ruleset_of(rules).turns_aside(blow):
        return
    for moment in missed:
        bearer, other = bearer_and_other(moment, blow)
        count_as_missed(decision, moment, bearer, other, in_hand)
