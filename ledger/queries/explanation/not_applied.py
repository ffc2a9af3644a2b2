"""The rules that might have applied to an action, and why they did not."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core.dice_supply import DiceSupply
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.phrases import reasons, rule_texts
from ledger.core.rolls import rolls_of
from ledger.core.transition import GameTransition, PublicTransition
from ledger.game.attack.attempts import PassedOver, why_not
from ledger.game.attack.blows import Attacked
from ledger.game.deciding import decide_again
from ledger.game.effects.unapplied import Spared
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.rulebook import Rulebook
from ledger.model.things import held
from ledger.model.words import listed
from ledger.standing import wording
from ledger.standing.bearing import bears_any
from ledger.standing.events import RuleTried
from ledger.text.lines import Line


def not_applied(step: GameTransition) -> Iterator[Line]:
    """Yield a line for each rule that did not apply, with the reason."""
    narrator = Narrator(step)
    for event in narrator:
        if isinstance(event, PassedOver):
            yield Line(f"No {rule_texts.label(event.rule)}: {why_not(narrator, event)}.", depth=1)
        elif isinstance(event, Spared):
            why = reasons.why_not(event.because, narrator.one(event.by), narrator.one(event.who))
            yield Line(f"No {event.what}: {why}.", depth=1)
        elif isinstance(event, Attacked) and event.weapon:
            yield from _never_in_play(step.before.rules, _with_kind_of_weapon(narrator.one(event.who), event))
    yield from _house_rules(step)


def _house_rules(step: GameTransition) -> Iterator[Line]:
    """Tell of the house rules whose moment came, and whose facts did not hold.

    The log has no event for those, so the action is decided again. Their reasons are not for players.
    """
    version = step.version
    if isinstance(step, PublicTransition) or version.correction or not step.before.rulebook:
        return
    if not bears_any(step.before, (), *step.involved()):
        return
    dice = DiceSupply("", recorded=rolls_of(version))
    try:
        decided = decide_again(step.before, version, dice)
    except Refusal:
        return
    tried = {(event.rule, event.who) for event in version.events if isinstance(event, RuleTried)}
    reasons_by_rule: dict[tuple[str, Id], dict[str, None]] = {}
    for name, rule, who, fact in decided.not_applied:
        reason = wording.fact_of(rule, fact, denied=True) if fact else "its uses are spent"
        if (name, who) not in tried:
            reasons_by_rule.setdefault((name, who), {})[reason] = None
    for (name, who), found in reasons_by_rule.items():
        one = step.find(who)
        yield Line(f"No {name}{f' for {one.name}' if one else ''}: {listed([*found])}.", depth=1)


def _with_kind_of_weapon(attacker: Combatant, attack: Attacked) -> Attacked:
    """Return the attack with "sword" where players are shown a sword's disguise, such as "rusty blade"."""
    kinds = {str(item): item.name for item in (*held(attacker), *attacker.hands.carried)}
    return replace(attack, weapon=kinds.get(attack.weapon, attack.weapon))


def _never_in_play(rules: Rulebook, attack: Attacked) -> Iterator[Line]:
    """Tell of the rules that left no event, because they were off or nothing called for them."""
    ruleset = ruleset_of(rules)
    for rule in ruleset.rules_switched_off(attack):
        yield Line(f"No {rule_texts.label(rule)}: that rule was off.", depth=1)
    if not ruleset.outcomes:
        return
    if not attack.ruling.passed:
        yield Line("No damage, disarm or break: they all follow a hit.", depth=1)
    elif attack.weapon not in rules.weapons:
        yield Line("No weapon special: claws, fists and improvised things have none.", depth=1)
