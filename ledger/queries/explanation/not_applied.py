"""The rules that might have applied to an action, and why they did not."""

from collections.abc import Iterator

from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.phrases import reasons, rule_texts
from ledger.core.transition import GameTransition
from ledger.game.attack.attempts import PassedOver, why_not
from ledger.game.attack.blows import Attacked
from ledger.game.effects.unapplied import Spared
from ledger.model.rulebook import Rulebook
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
            yield from _never_in_play(step.before.rules, event)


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
